#include "editor/files/needs-form.h"

#include "editor/files/chooser.h"
#include "editor/widgets/accessible.h"
#include "editor/widgets/question.h"

/* It belongs to its dialog. */
typedef struct {
  GStrv paths;
  MtLoadFlags flags;
  GPtrArray *entries; /* Each is named for its argument. */
  GPtrArray *arguments;
  GPtrArray *folders;
  MtNeedsFunc answered;
} Form;

static void
form_free (gpointer data)
{
  Form *form = data;

  g_strfreev (form->paths);
  g_ptr_array_unref (form->entries);
  g_ptr_array_unref (form->arguments);
  g_ptr_array_unref (form->folders);
  g_free (form);
}

static GPtrArray *
copy_texts (const char *const *texts)
{
  GPtrArray *copies = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (; texts && *texts; texts++)
    g_ptr_array_add (copies, g_strdup (*texts));
  return copies;
}

static Form *
get_form (gpointer dialog)
{
  return g_object_get_data (dialog, "form");
}

/* An empty field leaves the file's own default. */
static void
on_response (gpointer owner, const char *id, AdwMessageDialog *dialog)
{
  const Form *form = get_form (dialog);

  if (!g_str_equal (id, "go"))
    return;

  for (guint i = 0; i < form->entries->len; i++) {
    g_autofree char *value =
      g_strstrip (g_strdup (gtk_editable_get_text (form->entries->pdata[i])));

    if (*value)
      g_ptr_array_add (form->arguments, g_strconcat (gtk_widget_get_name (form->entries->pdata[i]),
                                                     "=", value, NULL));
  }

  form->answered (owner, (const char *const *) form->paths, form->flags,
                  (MtOpenOptions){ .arguments = (const char *const *) form->arguments->pdata,
                                   .package_paths = (const char *const *) form->folders->pdata });
}

static void
on_folder (gpointer button, const char *const *paths)
{
  g_autofree char *name = *paths ? g_filename_display_basename (*paths) : NULL;

  if (name) {
    g_ptr_array_add (get_form (gtk_widget_get_root (button))->folders, g_strdup (*paths));
    gtk_button_set_label (button, name);
  }
}

static void
on_locate (GtkWidget *button)
{
  GtkRoot *dialog = gtk_widget_get_root (button);

  mt_choose_files (GTK_WINDOW (dialog), MT_CHOOSE_PACKAGE, *get_form (dialog)->paths, on_folder,
                   button);
}

static void
add_row (GtkGrid *grid, int row, const char *title, GtkWidget *field)
{
  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0F, "ellipsize",
                                 PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 28, NULL),
                   0, row, 1, 1);
  gtk_widget_set_hexpand (field, TRUE);
  gtk_grid_attach (grid, field, 1, row, 1, 1);
}

/* @declared is "NAME=DEFAULT". What was given for it moves from the form's list into the field. */
static void
add_argument (Form *form, GtkGrid *grid, int row, const char *declared)
{
  g_auto (GStrv) halves = g_strsplit (declared, "=", 2);
  GtkWidget *entry =
    g_object_new (GTK_TYPE_ENTRY, "name", halves[0], "placeholder-text", halves[1], "tooltip-text",
                  *halves[1] ? halves[1] : NULL, "activates-default", TRUE, NULL);

  for (guint i = form->arguments->len; i-- > 0;) {
    if (strncmp (form->arguments->pdata[i], declared, strlen (halves[0]) + 1) == 0) {
      gtk_editable_set_text (GTK_EDITABLE (entry), strchr (form->arguments->pdata[i], '=') + 1);
      g_ptr_array_remove_index (form->arguments, i);
    }
  }

  mt_accessible_name (entry, halves[0]);
  add_row (grid, row, halves[0], entry);
  g_ptr_array_add (form->entries, g_object_ref (entry));
}

static GtkWidget *
make_rows (Form *form, const MtOpenNeeds *needs)
{
  GtkGrid *grid =
    g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, "margin-end", 12, NULL);
  int row = 0;

  for (guint i = 0; i < needs->packages->len; i++) {
    g_autofree char *title =
      g_strdup_printf (_ ("Package “%s”"), (const char *) needs->packages->pdata[i]);
    GtkWidget *button = gtk_button_new_with_label (_ ("Locate…"));

    g_signal_connect (button, "clicked", G_CALLBACK (on_locate), NULL);
    add_row (grid, row++, title, button);
  }

  for (guint i = 0; i < needs->arguments->len; i++)
    add_argument (form, grid, row++, needs->arguments->pdata[i]);

  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", grid, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "min-content-height",
                       40 * MIN (row, 8), "max-content-height", 320, "width-request", 440, NULL);
}

/* Of an error, the first line without its file. The command line's advice does not hold here. */
static char *
explain (const MtLoad *load)
{
  g_autoptr (GRegex) surplus = g_regex_new ("^/.*?:\\d+: | [^.]*--(arg|package-path).*|\\n.*",
                                            G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);

  if (load->has_failed)
    return g_regex_replace_literal (surplus, load->report->pdata[load->report->len - 1], -1, 0, "",
                                    0, NULL);
  return g_strdup (load->needs.packages->len > 0
                     ? _ ("Some of its meshes are in packages that were not found.")
                     : _ ("An empty field keeps the value that is shown in it."));
}

void
mt_needs_form_ask (GtkWindow *parent, MtNeedsQuestion question, MtNeedsFunc answered,
                   gpointer owner)
{
  const gboolean is_added = (question.flags & (MT_LOAD_AS_PARTS | MT_LOAD_JOINING)) != 0;
  const MtAnswer answers[] = { { "cancel", _ ("_Cancel"), ADW_RESPONSE_DEFAULT },
                               { "go", is_added ? _ ("_Add") : _ ("_Open"),
                                 ADW_RESPONSE_SUGGESTED },
                               { 0 } };
  g_autofree char *name = g_filename_display_basename (question.load->robot_path);
  g_autofree char *body = explain (question.load);
  g_autofree char *valid = g_utf8_make_valid (body, -1);
  AdwMessageDialog *dialog =
    mt_question_ask (parent, name, valid, answers, G_CALLBACK (on_response), owner);
  Form *form = g_new (Form, 1);

  *form = (Form){ g_strdupv ((char **) question.paths),
                  question.flags,
                  g_ptr_array_new_with_free_func (g_object_unref),
                  copy_texts (question.given.arguments),
                  copy_texts (question.given.package_paths),
                  answered };
  g_object_set_data_full (G_OBJECT (dialog), "form", form, form_free);
  adw_message_dialog_set_extra_child (dialog, make_rows (form, &question.load->needs));
  if (form->entries->len > 0)
    gtk_widget_grab_focus (form->entries->pdata[0]);
}

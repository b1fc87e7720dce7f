#include "editor/panels/command-panel.h"

#include "editor/jobs/slow-edit.h"
#include "editor/widgets/parameter-field.h"
#include "model/ids.h"
#include "ops/table.h"

struct _MtCommandPanel {
  MtPanel parent_instance;

  GtkEditable *search;
  GtkListBox *list; /* A row for each operation. */
  GtkWidget *page;
  GtkLabel *summary;
  GtkGrid *form; /* A label and a field for each parameter. */
  GtkWidget *results;
  GtkLabel *answer;
  GtkWidget *run;

  const MtOperation *operation; /* NULL while one is being chosen. */
  GArray *selection;            /* That which the form was filled from. */
};

G_DEFINE_FINAL_TYPE (MtCommandPanel, mt_command_panel, MT_TYPE_PANEL)

/* An answer may be a table, so only a message is wrapped. */
static void
show_answer (MtCommandPanel *self, const char *text, gboolean is_message)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  gtk_label_set_text (self->answer, g_strchomp (valid));
  gtk_label_set_wrap (self->answer, is_message);
  gtk_scrolled_window_set_policy (GTK_SCROLLED_WINDOW (self->results),
                                  is_message ? GTK_POLICY_NEVER : GTK_POLICY_AUTOMATIC,
                                  GTK_POLICY_AUTOMATIC);
  gtk_widget_set_visible (self->results, *valid != '\0');
}

static void
finish (gpointer self, MtWorkbench *workbench, MtRun *run)
{
  g_autofree char *warnings = mt_warnings_join (run->warnings);
  g_autofree char *text =
    g_strconcat (run->error ? run->error->message : run->last->text->str, warnings, NULL);

  if (mt_workbench_is_overtaken (workbench, run))
    show_answer (self,
                 _ ("The assembly was edited meanwhile, so the result was not kept. Run it again."),
                 TRUE);
  else if (run->scene == run->start || mt_workbench_commit (workbench, run, NULL))
    show_answer (self, text, run->error || !strstr (text, "  "));
}

static gboolean
read_form (MtCommandPanel *self, MtScript *script, GError **error)
{
  const MtParameter *parameters = self->operation->parameters;

  mt_script_add (script, NULL, self->operation->name);

  for (int row = 0; parameters[row].name; row++) {
    g_auto (GStrv) values =
      mt_parameter_field_read (gtk_grid_get_child_at (self->form, 1, row), error);
    g_autofree char *option = mt_parameter_spell (&parameters[row]);
    g_autofree char *format =
      g_strconcat (option, parameters[row].type == MT_PARAMETER_SWITCH ? "" : "=%s", NULL);

    if (!values)
      return FALSE;

    for (char **value = values; *value; value++)
      mt_script_extend (script, NULL, parameters[row].flags & MT_POSITIONAL ? "%s" : format,
                        *value);
  }

  return TRUE;
}

static void
on_run (MtCommandPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  g_autoptr (MtScript) script = mt_script_new ();
  g_autoptr (GError) error = NULL;

  if (!self->operation || !mt_panel_is_shown (self))
    return;

  show_answer (self, read_form (self, script, &error) ? "" : error->message, TRUE);
  if (error)
    return;

  g_autoptr (MtRun) run = mt_run_new (script, MT_RUN_ANSWERS);

  if (self->operation->is_slow ||
      !mt_run_try (run, mt_workbench_get_revision (workbench),
                   mt_document_get_path (mt_workbench_get_document (workbench))))
    mt_slow_edit_start (self, workbench, _ ("Working…"), g_steal_pointer (&run), finish);
  else
    finish (self, workbench, run);
}

static void
build_form (MtCommandPanel *self)
{
  const MtParameter *parameters = self->operation->parameters;

  while (gtk_widget_get_first_child (GTK_WIDGET (self->form)))
    gtk_grid_remove (self->form, gtk_widget_get_first_child (GTK_WIDGET (self->form)));

  for (int row = 0; parameters[row].name; row++) {
    GtkWidget *field = mt_parameter_field_new (&parameters[row]);
    g_autofree char *name = mt_parameter_spell (&parameters[row]);

    gtk_grid_attach (self->form,
                     g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0F, "tooltip-text",
                                   gtk_widget_get_tooltip_text (field), NULL),
                     0, row, 1, 1);
    gtk_grid_attach (self->form, field, 1, row, 1, 1);
    if (GTK_IS_ENTRY (field))
      g_signal_connect_swapped (field, "activate", G_CALLBACK (on_run), self);
  }

  gtk_label_set_text (self->summary, _ (self->operation->summary));
}

/* The first argument, if it is a part or a joint, follows the selection. */
static void
fill_in_selection (MtCommandPanel *self, const MtScene *scene)
{
  const MtParameter *first = self->operation->parameters;
  const gboolean is_joint = first->type == MT_PARAMETER_JOINT;
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  if (!(first->flags & MT_POSITIONAL) ||
      (!is_joint && first->type != MT_PARAMETER_PART && !g_str_equal (first->name, "PART")))
    return;

  for (guint i = 0; i < self->selection->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (self->selection, MtPartId, i));

    if (!is_joint || part->joint.name)
      g_ptr_array_add (names, is_joint ? part->joint.name : part->name);
  }

  if (names->len > 0)
    mt_parameter_field_fill (gtk_grid_get_child_at (self->form, 1, 0),
                             (const char *const *) names->pdata);
}

static void
refresh (MtPanel *panel)
{
  MtCommandPanel *self = MT_COMMAND_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const GArray *selection = mt_workbench_get_selection (workbench);

  if (!self->operation || mt_ids_equal (selection, self->selection))
    return;

  g_array_append_vals (g_array_set_size (self->selection, 0), selection->data, selection->len);
  fill_in_selection (self, mt_workbench_get_scene (workbench));
}

static const MtOperation *
operation_of (GtkListBoxRow *row)
{
  return &mt_operations_get ()[gtk_list_box_row_get_index (row)];
}

static gboolean
matches (GtkListBoxRow *row, gpointer self)
{
  return !operation_of (row)->runs_lab &&
         mt_operation_matches (operation_of (row),
                               gtk_editable_get_text (MT_COMMAND_PANEL (self)->search));
}

static void
show_operation (MtCommandPanel *self, const MtOperation *operation)
{
  self->operation = operation;
  gtk_widget_set_visible (GTK_WIDGET (self->list), !operation);
  gtk_widget_set_visible (self->page, operation != NULL);
  show_answer (self, "", TRUE);
}

static void
on_search (MtCommandPanel *self)
{
  show_operation (self, NULL);
  gtk_list_box_invalidate_filter (self->list);
}

static void
on_chosen (MtCommandPanel *self, GtkListBoxRow *row)
{
  gtk_editable_set_text (self->search, operation_of (row)->name);
  show_operation (self, operation_of (row));
  build_form (self);
  g_array_set_size (self->selection, 0);
  mt_panel_refresh (self);
  gtk_widget_grab_focus (
    self->operation->parameters->name ? gtk_grid_get_child_at (self->form, 1, 0) : self->run);
}

/* The command of that very name, or else the first that is listed. */
static void
on_search_done (MtCommandPanel *self)
{
  const MtOperation *named = mt_operation_find (gtk_editable_get_text (self->search), NULL);

  for (int i = 0; gtk_list_box_get_row_at_index (self->list, i); i++) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, i);

    if (named && !named->runs_lab ? operation_of (row) == named : matches (row, self)) {
      on_chosen (self, row);
      return;
    }
  }
}

static void
on_unmap (MtCommandPanel *self)
{
  gtk_editable_set_text (self->search, "");
}

static GtkWidget *
row_new (const MtOperation *operation)
{
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-top",
                              4, "margin-bottom", 4, NULL);

  gtk_box_append (row,
                  g_object_new (GTK_TYPE_LABEL, "label", operation->name, "xalign", 0.0F, NULL));
  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", _ (operation->summary), "xalign",
                                     0.0F, "wrap", TRUE, "css-classes",
                                     (const char *[]){ "unit", NULL }, NULL));
  return GTK_WIDGET (row);
}

static void
mt_command_panel_finalize (GObject *object)
{
  g_array_unref (MT_COMMAND_PANEL (object)->selection);

  G_OBJECT_CLASS (mt_command_panel_parent_class)->finalize (object);
}

static void
mt_command_panel_class_init (MtCommandPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_command_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("command-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtCommandPanel, search);
  gtk_widget_class_bind_template_child (widget_class, MtCommandPanel, list);
  gtk_widget_class_bind_template_child (widget_class, MtCommandPanel, page);
  gtk_widget_class_bind_template_child (widget_class, MtCommandPanel, run);
  gtk_widget_class_bind_template_child (widget_class, MtCommandPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, MtCommandPanel, form);
  gtk_widget_class_bind_template_child (widget_class, MtCommandPanel, results);
  gtk_widget_class_bind_template_child (widget_class, MtCommandPanel, answer);
  gtk_widget_class_bind_template_callback (widget_class, on_search);
  gtk_widget_class_bind_template_callback (widget_class, on_search_done);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_run);
}

static void
mt_command_panel_init (MtCommandPanel *self)
{
  self->selection = mt_ids_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  mt_panel_set_first_focus (self, GTK_WIDGET (self->search));

  for (const MtOperation *operation = mt_operations_get (); operation->name; operation++)
    gtk_list_box_append (self->list, row_new (operation));
  gtk_list_box_set_filter_func (self->list, matches, self, NULL);
  gtk_list_box_set_placeholder (self->list, gtk_label_new (_ ("No command matches.")));
  g_signal_connect (self, "unmap", G_CALLBACK (on_unmap), NULL);
}

#include "editor/widgets/parameter-field.h"

#include "base/error.h"
#include "base/text.h"
#include "editor/files/chooser.h"
#include "editor/widgets/accessible.h"

static const MtParameter *
parameter_of (gpointer field)
{
  return g_object_get_data (field, "parameter");
}

/* Cancelling takes the file away. */
static void
on_chosen (gpointer button, const char *const *paths)
{
  g_autofree char *name = *paths ? g_filename_display_basename (*paths) : g_strdup (_ ("Choose…"));

  g_object_set_data_full (button, "path", g_strdup (*paths), g_free);
  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (button)), name);
}

static void
choose (GtkWidget *button)
{
  mt_choose_files (GTK_WINDOW (gtk_widget_get_root (button)),
                   parameter_of (button)->type == MT_PARAMETER_INPUT ? MT_CHOOSE_ANY
                                                                     : MT_CHOOSE_ANY_NAME,
                   g_object_get_data (G_OBJECT (button), "path"), on_chosen, button);
}

static GtkWidget *
make (const MtParameter *parameter)
{
  g_autofree const char **words = mt_parameter_list_words (parameter);
  g_autofree char *form = mt_parameter_describe_value (parameter);
  GtkStringList *choices;
  GtkWidget *button;

  switch (parameter->type) {
  case MT_PARAMETER_SWITCH:
    return gtk_check_button_new ();
  case MT_PARAMETER_CHOICE:
    choices = gtk_string_list_new (words);
    gtk_string_list_splice (choices, 0, 0,
                            (const char *[]){ parameter->flags & MT_REQUIRED ? NULL : "", NULL });
    return gtk_drop_down_new (G_LIST_MODEL (choices), NULL);
  case MT_PARAMETER_INPUT:
  case MT_PARAMETER_OUTPUT:
    button = gtk_button_new_with_label (_ ("Choose…"));
    gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))),
                             PANGO_ELLIPSIZE_MIDDLE);
    g_signal_connect (button, "clicked", G_CALLBACK (choose), NULL);
    return button;
  default:
    return g_object_new (GTK_TYPE_ENTRY, "placeholder-text",
                         g_str_equal (form, "X") ? _ (parameter->help) : form, "width-chars", 6,
                         NULL);
  }
}

GtkWidget *
mt_parameter_field_new (const MtParameter *parameter)
{
  GtkWidget *field = make (parameter);
  g_autofree char *name = mt_parameter_spell (parameter);

  g_object_set_data (G_OBJECT (field), "parameter", (gpointer) parameter);
  g_object_set (field, "hexpand", TRUE, "tooltip-text",
                parameter->help ? _ (parameter->help) : NULL, NULL);
  mt_accessible_name (field, name);
  return field;
}

void
mt_parameter_field_fill (GtkWidget *field, const char *const *values)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (; *values; values++) {
    g_autofree char *quoted = mt_text_quote (*values);

    if (parameter_of (field)->flags & MT_REPEATED)
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", quoted);
    else
      g_string_assign (text, *values);
  }

  gtk_editable_set_text (GTK_EDITABLE (field), text->str);
}

static const char *
get_text (GtkWidget *field)
{
  if (GTK_IS_DROP_DOWN (field))
    return gtk_string_object_get_string (gtk_drop_down_get_selected_item (GTK_DROP_DOWN (field)));

  return GTK_IS_ENTRY (field) ? gtk_editable_get_text (GTK_EDITABLE (field))
                              : g_object_get_data (G_OBJECT (field), "path");
}

GStrv
mt_parameter_field_read (GtkWidget *field, GError **error)
{
  if (GTK_IS_CHECK_BUTTON (field))
    return g_strdupv ((char *[]){
      gtk_check_button_get_active (GTK_CHECK_BUTTON (field)) ? (char *) "" : NULL, NULL });

  g_autofree char *text = g_strdup (get_text (field));
  GStrv values = NULL;

  if (!text || !*(GTK_IS_ENTRY (field) ? g_strstrip (text) : text))
    return g_new0 (char *, 1);
  if (!GTK_IS_ENTRY (field) || !(parameter_of (field)->flags & MT_REPEATED))
    return g_strdupv ((char *[]){ text, NULL });

  g_shell_parse_argv (text, NULL, &values, error);
  return values;
}

#include "editor/widgets/question.h"

#include "base/error.h"

#include "editor/widgets/accessible.h"

AdwMessageDialog *
mt_question_ask (GtkWindow *parent, const char *heading, const char *body, const MtAnswer *answers,
                 GCallback answered, gpointer owner)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, body));

  for (const MtAnswer *answer = answers; answer->id; answer++) {
    adw_message_dialog_add_response (dialog, answer->id, answer->label);
    adw_message_dialog_set_response_appearance (dialog, answer->id, answer->appearance);
    if (answer->appearance == ADW_RESPONSE_SUGGESTED)
      adw_message_dialog_set_default_response (dialog, answer->id);
  }

  adw_message_dialog_set_close_response (dialog, answers->id);
  if (answered)
    g_signal_connect_object (dialog, "response", answered, owner, G_CONNECT_SWAPPED);
  mt_accessible_fix_names (GTK_WIDGET (dialog));
  gtk_window_present (GTK_WINDOW (dialog));

  return dialog;
}

GtkEditable *
mt_question_add_field (AdwMessageDialog *dialog, const char *id, const char *label,
                       const char *text)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", text, "activates-default", TRUE,
                                   "width-chars", 34, "margin-bottom", 6, NULL);
  const gboolean is_first = !adw_message_dialog_get_extra_child (dialog);

  if (is_first)
    adw_message_dialog_set_extra_child (dialog, gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));

  GtkBox *box = GTK_BOX (adw_message_dialog_get_extra_child (dialog));

  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0F, "css-classes",
                                     (const char *[]){ "section-title", NULL }, NULL));
  gtk_box_append (box, entry);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  g_object_set_data (G_OBJECT (dialog), id, entry);
  if (is_first)
    gtk_widget_grab_focus (entry);
  return GTK_EDITABLE (entry);
}

const char *
mt_question_read_field (AdwMessageDialog *dialog, const char *id)
{
  return gtk_editable_get_text (g_object_get_data (G_OBJECT (dialog), id));
}

void
mt_question_show (GtkWindow *parent, const char *heading, const char *text)
{
  const MtAnswer answers[] = { { "close", _ ("_Close"), ADW_RESPONSE_DEFAULT }, { 0 } };
  AdwMessageDialog *dialog = mt_question_ask (parent, heading, NULL, answers, NULL, NULL);
  GtkWidget *label =
    g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                  "xalign", 0.0F, "yalign", 0.0F, "selectable", TRUE, NULL);

  adw_message_dialog_set_extra_child (
    dialog, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy",
                          GTK_POLICY_NEVER, "width-request", 440, "height-request", 240, NULL));
}

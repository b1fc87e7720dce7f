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

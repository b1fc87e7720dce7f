#include "share/answer.h"

void
mt_lab_answer_clear (MtLabAnswer *answer)
{
  g_free (answer->text);
  g_free (answer->json);
  g_clear_pointer (&answer->warnings, g_ptr_array_unref);
  *answer = (MtLabAnswer){ 0 };
}

void
mt_lab_answer_refuse (MtLabAnswer *answer, const char *reason)
{
  mt_lab_answer_clear (answer);
  *answer = (MtLabAnswer){ .outcome = MT_OUTCOME_REFUSED, .text = g_strdup (reason) };
}

static GVariant *
pack_text (const char *text)
{
  return g_variant_new_take_string (g_utf8_make_valid (text ? text : "", -1));
}

GBytes *
mt_lab_answer_write (const MtLabAnswer *answer)
{
  GVariantBuilder warnings;

  g_variant_builder_init (&warnings, G_VARIANT_TYPE_STRING_ARRAY);
  for (guint i = 0; answer->warnings && i < answer->warnings->len; i++)
    g_variant_builder_add_value (&warnings, pack_text (answer->warnings->pdata[i]));

  return mt_message_write (MT_MESSAGE_ANSWER, g_variant_new ("(y@s@sas)", (guchar) answer->outcome,
                                                             pack_text (answer->text),
                                                             pack_text (answer->json), &warnings));
}

MtLabAnswer
mt_lab_answer_read (GVariant *body)
{
  MtLabAnswer answer = { .warnings = mt_warnings_new () };
  g_autoptr (GVariantIter) warnings = NULL;
  guchar outcome;
  char *warning;

  g_variant_get (body, "(yssas)", &outcome, &answer.text, &answer.json, &warnings);
  answer.outcome = (MtOutcome) MIN (outcome, MT_OUTCOME_REFUSED);
  while (g_variant_iter_next (warnings, "s", &warning))
    g_ptr_array_add (answer.warnings, warning);
  return answer;
}

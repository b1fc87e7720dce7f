/* What a host answers to a request. */
#pragma once

#include "base/error.h"
#include "share/message.h"

/* All zero is a plain yes. */
typedef struct {
  MtOutcome outcome;
  char *text;           /* The answer in words, or why it was refused. */
  char *json;           /* An object, or NULL. */
  MtWarnings *warnings; /* May be NULL. */
} MtLabAnswer;

void mt_lab_answer_clear (MtLabAnswer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtLabAnswer, mt_lab_answer_clear)

/* In place of whatever it said. */
void mt_lab_answer_refuse (MtLabAnswer *answer, const char *reason);

GBytes *mt_lab_answer_write (const MtLabAnswer *answer);
MtLabAnswer mt_lab_answer_read (GVariant *body);

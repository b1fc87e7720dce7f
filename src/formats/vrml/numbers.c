#include "formats/vrml/numbers.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"

/* Enough for a vector or a rotation. */
#define FIRST_ROOM 4

typedef struct {
  double *values;
  gsize count;
  gsize room;
} Run;

gboolean
mt_vrml_at_numbers (const MtVrmlLexer *lexer)
{
  const MtVrmlToken *token = &lexer->token;

  return token->kind == MT_VRML_NUMBER || mt_vrml_token_is (token, "TRUE") ||
         mt_vrml_token_is (token, "FALSE");
}

static gboolean
make_room (Run *run)
{
  if (run->count < run->room)
    return TRUE;

  /* A short list grows in few steps, and a long one with little waste. */
  const gsize room =
    run->room == 0 ? FIRST_ROOM : run->room + MIN (15 * run->room, 4096) + run->room / 2;
  double *values = g_try_renew (double, run->values, room);

  if (values)
    *run = (Run){ mt_memory_prepare (values, room * sizeof (double)), run->count, room };

  return values != NULL;
}

static gboolean
read_run (MtVrmlLexer *lexer, const MtVrmlField *field, Run *run, GError **error)
{
  MtVrmlToken *token = &lexer->token;

  while (mt_vrml_at_numbers (lexer)) {
    if (token->kind == MT_VRML_WORD)
      token->number = mt_vrml_token_is (token, "TRUE");

    if (!isfinite (token->number))
      return mt_fail_at (error, field->file->path, token->line,
                         _ ("A number in “%s” is NaN or infinite."), field->name);
    if (!make_room (run))
      return mt_fail_memory (error, field->file->path);

    run->count +=
      mt_vrml_lexer_take_numbers (lexer, run->values + run->count, run->room - run->count);
  }

  return TRUE;
}

gboolean
mt_vrml_parse_numbers (MtVrmlLexer *lexer, MtVrmlFile *file, MtVrmlField *field, GError **error)
{
  Run run = { 0 };
  const gboolean read = read_run (lexer, field, &run, error);
  double *values = g_renew (double, run.values, run.count);

  g_ptr_array_add (file->numbers, values);
  field->numbers = values;
  field->n_numbers = (guint) run.count;
  return read;
}

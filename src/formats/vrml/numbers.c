#include "formats/vrml/numbers.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"

#define FIRST_ROOM 1024

/* Most lists are short. They are gathered in @first, and get one block of their exact size. */
typedef struct {
  double *values;
  gsize count;
  gsize room;
  double *first;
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

  const gboolean moves = run->values == run->first;
  const gsize room = run->room + run->room / 2;
  double *values = g_try_renew (double, moves ? NULL : run->values, room);

  if (!values)
    return FALSE;

  for (gsize i = 0; moves && i < run->count; i++)
    values[i] = run->first[i];

  run->values = mt_memory_prepare (values, room * sizeof (double));
  run->room = room;
  return TRUE;
}

static gboolean
read_run (MtVrmlLexer *lexer, const MtVrmlField *field, gboolean is_looks, Run *run, GError **error)
{
  MtVrmlToken *token = &lexer->token;

  while (mt_vrml_at_numbers (lexer)) {
    if (token->kind == MT_VRML_WORD)
      token->number = mt_vrml_token_is (token, "TRUE");
    if (is_looks && !isfinite (token->number))
      token->number = 0;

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
mt_vrml_parse_numbers (MtVrmlLexer *lexer, MtVrmlFile *file, MtVrmlField *field, gboolean is_looks,
                       GError **error)
{
  double first[FIRST_ROOM];
  Run run = { .values = first, .room = FIRST_ROOM, .first = first };
  const gboolean read = read_run (lexer, field, is_looks, &run, error);
  double *values = run.values == first ? g_memdup2 (first, run.count * sizeof (double))
                                       : g_renew (double, run.values, run.count);

  g_ptr_array_add (file->numbers, values);
  field->numbers = values;
  field->n_numbers = (guint) run.count;
  return read;
}

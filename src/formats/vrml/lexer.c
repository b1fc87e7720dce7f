#include "formats/vrml/lexer.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

/* DOS ends a text file with this. */
#define END_OF_FILE '\x1a'

/* A line ends with LF, CRLF or a lone CR. */
static void
step (MtVrmlLexer *lexer)
{
  const char c = *lexer->next++;

  lexer->line += c == '\n' || (c == '\r' && *lexer->next != '\n');
}

/* The NUL at the end stops this. */
static inline const char *
skip_space (const char *next, guint *line)
{
  for (;; next++) {
    while (*next == ' ')
      next++;

    if (*next == '\n' || *next == '\r')
      *line += *next == '\n' || next[1] != '\n';
    else if (*next == '#')
      next += strcspn (next, "\r\n") - 1;
    else if (*next != ',' && *next != '\t' && *next != '\f')
      return next;
  }
}

static void
read_string (MtVrmlLexer *lexer)
{
  MtVrmlToken *token = &lexer->token;

  token->start = ++lexer->next;
  while (lexer->next < lexer->end && *lexer->next != '"') {
    if (*lexer->next == '\\' && lexer->next + 1 < lexer->end)
      step (lexer);
    step (lexer);
  }

  token->length = (gsize) (lexer->next - token->start);
  token->kind = lexer->next < lexer->end ? MT_VRML_STRING : MT_VRML_UNCLOSED_STRING;
  lexer->next += token->kind == MT_VRML_STRING;
}

static inline gboolean
ends_word (char c)
{
  return (guchar) c <= ' ' || c == ',' || c == '#' || c == '"' || c == '{' || c == '}' ||
         c == '[' || c == ']';
}

/* Beside decimals there are hexadecimals, and the words that printf has for NaN and infinity. */
static gboolean
convert (const char *start, const char *end, double *number)
{
  const char *unsigned_start = start + (*start == '-' || *start == '+');
  char *stop;

  if (mt_number_scan (start, '.', number) == end)
    return TRUE;
  if (!strchr ("0nNiI", *unsigned_start))
    return FALSE;

  *number = g_ascii_strtod (start, &stop);

  /* An SFInt32 is signed, so 0xFFFFFFFF ends a face. */
  if (*number > G_MAXINT32 && *number <= G_MAXUINT32)
    *number -= G_MAXUINT32 + 1.0;

  return stop == end;
}

static void
read_word_or_number (MtVrmlLexer *lexer)
{
  MtVrmlToken *token = &lexer->token;
  const char *end = lexer->next;

  while (!ends_word (*end))
    end++;

  lexer->next = end;
  token->length = (gsize) (end - token->start);
  token->kind = convert (token->start, end, &token->number) ? MT_VRML_NUMBER : MT_VRML_WORD;

  /* Microsoft's printf spells NaN as 1.#QNAN or 1.#IND, which would pass for 1 and a comment. */
  if (token->kind == MT_VRML_NUMBER && end[-1] == '.' && end[0] == '#' &&
      g_ascii_isupper (end[1])) {
    token->number = NAN;
    for (lexer->next++; !ends_word (*lexer->next);)
      lexer->next++;
  }
}

void
mt_vrml_lexer_advance (MtVrmlLexer *lexer)
{
  static const char punctuation[] = "{}[]";

  lexer->next = skip_space (lexer->next, &lexer->line);
  lexer->token = (MtVrmlToken){ .kind = MT_VRML_END, .start = lexer->next, .line = lexer->line };

  if (lexer->next == lexer->end || (*lexer->next == END_OF_FILE && lexer->next + 1 == lexer->end))
    return;

  if (*lexer->next == '"') {
    read_string (lexer);
  } else if (!ends_word (*lexer->next)) {
    read_word_or_number (lexer);
  } else {
    const char *mark = memchr (punctuation, *lexer->next++, sizeof punctuation - 1);

    lexer->token.kind =
      mark ? (MtVrmlTokenKind) (MT_VRML_OPEN_BRACE + (mark - punctuation)) : MT_VRML_BINARY;
    lexer->token.length = 1;
  }
}

gsize
mt_vrml_lexer_take_numbers (MtVrmlLexer *lexer, double *numbers, gsize room)
{
  const char *next = lexer->next;
  guint line = lexer->line;
  gsize count = 1;

  numbers[0] = lexer->token.number;

  /* Anything but a plain decimal is left for the next token. */
  for (; count < room; count++) {
    next = skip_space (next, &line);

    const char *end = mt_number_scan (next, '.', &numbers[count]);

    if (!end || ((guchar) *end > ' ' && *end != ',') || isinf (numbers[count]))
      break;
    next = end;
  }

  lexer->next = next;
  lexer->line = line;
  mt_vrml_lexer_advance (lexer);
  return count;
}

gboolean
mt_vrml_lexer_has_more_braces (const MtVrmlLexer *lexer, guint limit)
{
  guint count = 0;

  for (const char *at = lexer->token.start; (at = memchr (at, '{', (gsize) (lexer->end - at)));
       at++)
    count++;
  if (count <= limit)
    return FALSE;

  /* That was quick, but counted those in comments and strings too. */
  count = 0;
  for (MtVrmlLexer ahead = *lexer; ahead.token.kind != MT_VRML_END && count <= limit;
       mt_vrml_lexer_advance (&ahead))
    count += ahead.token.kind == MT_VRML_OPEN_BRACE;

  return count > limit;
}

void
mt_vrml_lexer_start (MtVrmlLexer *lexer, const char *text, const char *end)
{
  *lexer = (MtVrmlLexer){ .next = text, .end = end, .line = 1 };
  mt_vrml_lexer_advance (lexer);
}

void
mt_vrml_token_copy_text (const MtVrmlToken *token, GString *text)
{
  g_string_truncate (text, 0);

  for (gsize i = 0; i < token->length; i++) {
    const char *at = token->start + i;

    /* Any other backslash is left in, as in a Windows path. */
    if (token->kind == MT_VRML_STRING && at[0] == '\\' && (at[1] == '"' || at[1] == '\\'))
      i++;
    g_string_append_c (text, token->start[i]);
  }
}

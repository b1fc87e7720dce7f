#include "formats/vrml/lexer.h"

#include <math.h>
#include <string.h>

/* A line ends with LF, CRLF or a lone CR. */
static void
step (MtVrmlLexer *lexer)
{
  const char c = *lexer->next++;

  lexer->line += c == '\n' || (c == '\r' && *lexer->next != '\n');
}

static void
skip_space (MtVrmlLexer *lexer)
{
  while (lexer->next < lexer->end) {
    const char c = *lexer->next;

    if (c == '#')
      lexer->next += strcspn (lexer->next, "\r\n");
    else if (g_ascii_isspace (c) || c == ',')
      step (lexer);
    else
      break;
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

static gboolean
ends_word (char c)
{
  return (guchar) c <= ' ' || c == ',' || c == '#' || c == '"' || c == '{' || c == '}' ||
         c == '[' || c == ']';
}

static void
read_word_or_number (MtVrmlLexer *lexer)
{
  MtVrmlToken *token = &lexer->token;
  char *end;

  while (!ends_word (*lexer->next))
    lexer->next++;

  token->length = (gsize) (lexer->next - token->start);
  token->number = g_ascii_strtod (token->start, &end);
  token->kind = end == lexer->next ? MT_VRML_NUMBER : MT_VRML_WORD;

  /* Microsoft's printf spells NaN as 1.#QNAN or 1.#IND, which would pass for 1 and a comment. */
  if (token->kind == MT_VRML_NUMBER && end[-1] == '.' && end[0] == '#' && g_ascii_isupper (end[1]))
    token->number = NAN;
}

void
mt_vrml_lexer_advance (MtVrmlLexer *lexer)
{
  static const char punctuation[] = "{}[]";

  skip_space (lexer);
  lexer->token = (MtVrmlToken){ .kind = MT_VRML_END, .start = lexer->next, .line = lexer->line };

  if (lexer->next == lexer->end)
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

void
mt_vrml_lexer_start (MtVrmlLexer *lexer, const char *text, const char *end)
{
  *lexer = (MtVrmlLexer){ .next = text, .end = end, .line = 1 };
  mt_vrml_lexer_advance (lexer);
}

gboolean
mt_vrml_token_is (const MtVrmlToken *token, const char *word)
{
  return token->kind == MT_VRML_WORD && token->length == strlen (word) &&
         memcmp (token->start, word, token->length) == 0;
}

char *
mt_vrml_token_text (const MtVrmlToken *token)
{
  GString *text = g_string_sized_new (token->length);

  for (gsize i = 0; i < token->length; i++) {
    const char *at = token->start + i;

    /* Any other backslash is left in, as in a Windows path. */
    if (token->kind == MT_VRML_STRING && at[0] == '\\' && (at[1] == '"' || at[1] == '\\'))
      i++;
    g_string_append_c (text, token->start[i]);
  }

  return g_string_free (text, FALSE);
}

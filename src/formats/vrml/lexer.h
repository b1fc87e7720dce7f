/* Splits VRML text into tokens. Commas and comments count as space. */
#pragma once

#include <glib.h>
#include <string.h>

typedef enum {
  MT_VRML_END,
  MT_VRML_WORD,
  MT_VRML_NUMBER,
  MT_VRML_STRING,
  MT_VRML_OPEN_BRACE,
  MT_VRML_CLOSE_BRACE,
  MT_VRML_OPEN_BRACKET,
  MT_VRML_CLOSE_BRACKET,
  MT_VRML_UNCLOSED_STRING,
  MT_VRML_BINARY, /* A control character. */
} MtVrmlTokenKind;

typedef struct {
  MtVrmlTokenKind kind;
  const char *start; /* Into the text; a string's quotes are left out. */
  gsize length;
  guint line;
  double number; /* May be NaN or infinite. */
} MtVrmlToken;

typedef struct {
  const char *next;
  const char *end;
  guint line;
  MtVrmlToken token; /* The current one. */
} MtVrmlLexer;

/* Reads the first token. There must be a NUL at @end. */
void mt_vrml_lexer_start (MtVrmlLexer *lexer, const char *text, const char *end);

void mt_vrml_lexer_advance (MtVrmlLexer *lexer);

/* Takes the current token, which is a number, and finite ones after it, in all at most @room.
 * Returns how many. It may stop early, but is much quicker than advancing over each. */
gsize mt_vrml_lexer_take_numbers (MtVrmlLexer *lexer, double *numbers, gsize room);

/* Whether more than @limit opening braces lie ahead. */
gboolean mt_vrml_lexer_has_more_braces (const MtVrmlLexer *lexer, guint limit);

static inline gboolean
mt_vrml_token_is (const MtVrmlToken *token, const char *word)
{
  return token->kind == MT_VRML_WORD && token->length == strlen (word) &&
         memcmp (token->start, word, strlen (word)) == 0;
}

/* Sets @text to the token's; that of a string has its escapes undone. */
void mt_vrml_token_copy_text (const MtVrmlToken *token, GString *text);

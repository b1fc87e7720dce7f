/* Splits VRML text into tokens. Commas and comments count as space. */
#pragma once

#include <glib.h>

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

gboolean mt_vrml_token_is (const MtVrmlToken *token, const char *word);

/* The token's text; of a string, with its escapes undone. */
char *mt_vrml_token_text (const MtVrmlToken *token);

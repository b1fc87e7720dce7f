/* Steps through the statements of an OBJ or MTL file, and through their words. */
#pragma once

#include <glib.h>

/* Start with all zero but @next, in text that ends with a NUL. */
typedef struct {
  const char *word; /* The current one, which ends at @next. */
  const char *next;
} MtObjWords;

/* Moves to the keyword of the next statement. FALSE at the end of the text. */
gboolean mt_obj_next_statement (MtObjWords *words);

/* FALSE at the end of the statement. A backslash continues a line, and "#" starts a comment. */
gboolean mt_obj_next_word (MtObjWords *words);

/* Whether the word is @keyword, which is in lower case, in either case. */
gboolean mt_obj_is_at (const MtObjWords *words, const char *keyword);

/* Reads further words while they are numbers, and returns how many it has read. */
guint mt_obj_take_numbers (MtObjWords *words, float *numbers, guint room);

/* The rest of the line, in which a name may have spaces. */
char *mt_obj_take_name (MtObjWords *words);

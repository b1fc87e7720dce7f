/* Names that users type. */
#pragma once

#include <glib.h>

/* The index of @word in the NULL-terminated @words, or -1. */
int mt_text_index (const char *const *words, const char *word);

/* " Did you mean “x”?" for the nearest of the NULL-terminated @names, or "" if there are none. */
char *mt_text_suggest (const char *typed, const char *const *names);

/* Whether XML can hold @text in an attribute unchanged: UTF-8 with no control characters. */
gboolean mt_text_is_printable (const char *text);

/* For formats that cannot name their encoding. What is not UTF-8 is Latin-1, in which spreadsheets
 * on Windows write "°" and "ä". */
char *mt_text_decode (const char *bytes);

/* That made printable, with no space at either end. */
char *mt_text_tidy (const char *bytes);

/* Another reference to the GRefString @text, which may be NULL. */
char *mt_text_share (char *text);

/* As a word of a shell's command: in quotes, unless it needs none. */
char *mt_text_quote (const char *word);

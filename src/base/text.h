/* Names that users type. */
#pragma once

#include <glib.h>

/* The index of @word in the NULL-terminated @words, or -1. */
int mt_text_index (const char *const *words, const char *word);

/* " Did you mean “x”?" for the nearest of the NULL-terminated @names, or "" if there are none. */
char *mt_text_suggest (const char *typed, const char *const *names);

/* Whether XML can hold @text in an attribute unchanged: UTF-8 with no control characters. */
gboolean mt_text_is_printable (const char *text);

/* @text made printable, with no space at either end. Text that is not UTF-8 is read as Latin-1. */
char *mt_text_tidy (const char *text);

/* Another reference to the GRefString @text, which may be NULL. */
char *mt_text_share (char *text);

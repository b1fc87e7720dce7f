/* A text, told by the lines that it shares with an earlier one. */
#pragma once

#include <glib.h>

/* Runs, each an offset in the earlier text and a length; and the bytes of those that are new. */
#define MT_DELTA_TYPE "(a(uu)ay)"

/* Floating. @from may be NULL. */
GVariant *mt_delta_make (GBytes *from, GBytes *to);

/* NULL if it does not suit @from, or would make more than MT_MAX_ASSEMBLY_BYTES. A NUL follows the
 * bytes. */
GBytes *mt_delta_apply (GBytes *from, GVariant *delta);

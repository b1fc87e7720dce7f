/* Results that take long to make, kept in the user's cache folder, with a @shelf for each kind. Any
 * number of threads and processes may use it at once, and nothing that goes wrong with it is an
 * error. */
#pragma once

#include <glib.h>

#define MT_CACHE_BYTES 500000000U

/* NULL if the entry is absent or damaged. @key is any text. */
GBytes *mt_cache_find (const char *shelf, const char *key);

/* Then removes the shelf's entries that were used longest ago, until the rest fit in @capacity
 * bytes. */
void mt_cache_store (const char *shelf, const char *key, GBytes *content, gsize capacity);

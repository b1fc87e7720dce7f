/* Answers of the converter, kept in the user's cache folder. Any number of threads and processes
 * may use it at once, and nothing that goes wrong with it is an error. */
#pragma once

#include <glib.h>

#define MT_CAD_CACHE_BYTES 500000000U

/* NULL if the entry is absent or damaged. @key is any text. */
GBytes *mt_cad_cache_find (const char *key);

/* Then removes the entries that were used longest ago, until the rest fit in @capacity bytes. */
void mt_cad_cache_store (const char *key, GBytes *content, gsize capacity);

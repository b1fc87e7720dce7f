/* Large blocks of memory. */
#pragma once

#include <glib.h>

/* Says that the block from malloc is about to be filled, and returns it; it may be NULL. A large
 * one then gets huge pages, where the faults for small ones would cost as much as the filling. */
gpointer mt_memory_prepare (gpointer block, gsize size);

/* As g_new0 (), for what may be many megabytes. */
#define mt_new_large(type, count)                                                                  \
  ((type *) mt_memory_prepare (g_new0 (type, count), sizeof (type) * (count)))

/* The libraries that the core works with, for a report of a fault. */
#pragma once

#include <glib.h>

typedef struct {
  const char *name;
  char version[32];
} MtLibrary;

/* MtLibrary. The version is that which is loaded, if the library tells it, and else that which
 * Mortise was built with. */
GArray *mt_libraries_list (void);

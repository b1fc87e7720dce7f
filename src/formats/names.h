/* Saved assemblies refer to bodies by name, so every reader of a format that assimp has read takes
 * the same names for made up, whether by assimp or by a program that used it. */
#pragma once

#include <glib.h>

/* @name, or NULL if it is missing or made up, as "<STL_BINARY>" is. */
static inline const char *
mt_filter_made_up_name (const char *name)
{
  const gboolean is_made_up = !name || !*name || *name == '<' ||
                              g_str_equal (name, "defaultobject") ||
                              g_str_has_prefix (name, "nodes[");

  return is_made_up ? NULL : name;
}

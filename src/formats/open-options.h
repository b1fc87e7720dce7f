/* What a robot's file may need from the one who opens it. */
#pragma once

#include <glib.h>

/* What the reader came across, even if it then failed. Each holds strings. */
typedef struct {
  GPtrArray *arguments; /* "NAME=DEFAULT", as a xacro file declares them. */
  GPtrArray *packages;  /* Those that were not found. */
} MtOpenNeeds;

/* All zero will do. The lists are NULL-terminated. */
typedef struct {
  const char *const *arguments; /* "NAME=VALUE" */
  const char *const *package_paths;
  const MtOpenNeeds *needs;
  GHashTable *searched; /* Remembers, for one file, what each search of the disk has found. */
} MtOpenOptions;

static inline MtOpenNeeds
mt_open_needs_new (void)
{
  return (MtOpenNeeds){ g_ptr_array_new_with_free_func (g_free),
                        g_ptr_array_new_with_free_func (g_free) };
}

static inline void
mt_open_needs_clear (MtOpenNeeds *needs)
{
  g_clear_pointer (&needs->arguments, g_ptr_array_unref);
  g_clear_pointer (&needs->packages, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtOpenNeeds, mt_open_needs_clear)

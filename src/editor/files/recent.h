/* The assemblies that were used lately, and the samples. */
#pragma once

#include <gtk/gtk.h>

void mt_recent_add (const char *path);

/* Up to @most paths of files that still exist, the newest first. */
GPtrArray *mt_recent_list (guint most);

/* A menu of them that keeps itself up to date. */
GMenuModel *mt_recent_menu_new (void);

/* The path of a sample, from its path in the "models" folder. */
char *mt_sample_find (const char *name);

/* Samples are opened as new work, so that saving never overwrites them. */
gboolean mt_sample_is (const char *path);

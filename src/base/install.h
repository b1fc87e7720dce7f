/* Where the data and the helpers of the running program, or of the library, are. */
#pragma once

#include <glib.h>

/* The path of @relative, such as "mortise/models", in the "share" folder beside the program's own
 * folder or, if it is not there, in the one that the build was configured with. */
char *mt_install_find (const char *relative);

/* The same for a program of ours in "libexec/mortise". */
char *mt_install_find_helper (const char *name);

#define MT_SAMPLES "mortise/models"

/* @path or, if that was a sample's file in an installation that has moved or gone, the same file in
 * this one. */
char *mt_install_follow_sample (const char *path);

/* Libraries have the path of their data, such as fonts, built in. In the bundle,
 * build-aux/pack-bundle has changed that to a descriptor's; this makes it stand for the bundle's
 * folder. That spares a dozen variables, which would mislead the programs that Mortise starts.
 * FALSE if this is not the bundle. */
gboolean mt_install_open_bundle (void);

/* For main (): takes on the user's locale, and finds the translations. */
void mt_install_set_up_locale (void);

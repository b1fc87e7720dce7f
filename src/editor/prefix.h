/* GTK's settings, icons and fonts, where GTK is not the system's: in a conda environment or in the
 * bundle. */
#pragma once

/* Before anything of GLib or GTK reads the environment. */
void mt_prefix_enter (void);

/* What the graphics driver has, before there is a context. */
#pragma once

#include <glib.h>

/* A system may have OpenGL, make contexts of OpenGL ES, and yet lack its library. libepoxy then
 * ends the program at the first call. */
gboolean mt_driver_has_es (void);

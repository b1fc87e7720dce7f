/* A context of OpenGL 3.3, or else of OpenGL ES 3.0, that needs no display. It is current for as
 * long as it lives. */
#pragma once

#include <glib.h>

typedef struct MtOffscreen MtOffscreen;

MtOffscreen *mt_offscreen_new (GError **error);
void mt_offscreen_free (MtOffscreen *offscreen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtOffscreen, mt_offscreen_free)

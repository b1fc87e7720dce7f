/* Draws into pixels, with or without a display, and makes a PNG file of them. */
#pragma once

#include "render/renderer.h"

#include <cairo.h>

/* An image surface, in CAIRO_FORMAT_RGB24. */
typedef cairo_surface_t MtPicture;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtPicture, cairo_surface_destroy)

/* Draws with @renderer, whose context must be current. */
MtPicture *mt_picture_take (MtRenderer *renderer, const MtDrawing *drawing, const MtCamera *camera,
                            int scale, GError **error);

/* The same in a context of its own, from EGL. */
MtPicture *mt_picture_take_offscreen (const MtDrawing *drawing, const MtCamera *camera,
                                      GError **error);

GBytes *mt_picture_to_png (MtPicture *picture, GError **error);

/* A cairo_write_func_t, for a GByteArray. */
cairo_status_t mt_picture_append (void *bytes, const unsigned char *data, unsigned int length);

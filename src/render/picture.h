/* Draws into a PNG file, with or without a display. */
#pragma once

#include "render/renderer.h"

/* Draws with @renderer, whose context must be current, and returns the bytes of a PNG. */
GBytes *mt_picture_take (MtRenderer *renderer, const MtDrawing *drawing, const MtCamera *camera,
                         int scale, GError **error);

/* The same in a context of its own, from EGL. */
GBytes *mt_picture_take_offscreen (const MtDrawing *drawing, const MtCamera *camera,
                                   GError **error);

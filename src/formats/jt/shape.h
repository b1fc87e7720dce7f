/* The segments of a JT file that hold one level of detail of one shape. */
#pragma once

#include "formats/jt/cursor.h"
#include "formats/jt/surface.h"

/* Every index is that of a point. NULL after a fault. */
MtJtSurface *mt_jt_read_shape (MtJtCursor *cursor);
void mt_jt_surface_free (MtJtSurface *surface);

/* A cube that turns with the camera. A click on a face, an edge or a corner emits
 * "chosen" (MtVec3 *) with the direction to look from. */
#pragma once

#include "math/transform.h"

#include <gtk/gtk.h>

#define MT_TYPE_VIEW_CUBE (mt_view_cube_get_type ())
G_DECLARE_FINAL_TYPE (MtViewCube, mt_view_cube, MT, VIEW_CUBE, GtkDrawingArea)

/* @eye is the camera's frame. */
void mt_view_cube_set_frame (MtViewCube *self, MtTransform eye);

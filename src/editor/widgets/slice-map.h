/* A slice of a workspace as a map, with scales in millimetres. A click on it emits
 * "chosen" (MtVec3 *) with that point of the world. */
#pragma once

#include "render/voxel-view.h"

#include <gtk/gtk.h>

#define MT_TYPE_SLICE_MAP (mt_slice_map_get_type ())
G_DECLARE_FINAL_TYPE (MtSliceMap, mt_slice_map, MT, SLICE_MAP, GtkDrawingArea)

/* @view must have a reach. The arm is drawn as @scene has it. */
void mt_slice_map_show (MtSliceMap *self, const MtVoxelView *view, const MtScene *scene);

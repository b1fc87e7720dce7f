/* What each kind of feature means, as steps of constructive solid geometry. */
#pragma once

#include "cad/csg.h"
#include "model/shape.h"

/* Where the features of one solid stand. */
typedef struct {
  MtTransform map; /* From the part's frame to that of the steps. */
  MtBox reach;     /* In the latter: the matter so far, which a cut that goes through must clear. */
  gboolean has_mesh; /* Its faces are only as flat as single precision. */
  gboolean
    is_nominal; /* Diameters are at their sizes, and not in the middle of their tolerances. */
} MtFeatureSetting;

/* With its row and its circle. It may be beyond any limit. */
double mt_shape_count_copies (const MtShape *shape);

/* From the frame of one copy to that of the part, without the part's scale. */
MtTransform mt_shape_get_copy_transform (const MtShape *shape, guint copy);

/* Appends a step for each copy, and widens the reach by a solid. */
void mt_shape_add_steps (const MtShape *shape, guint feature, MtFeatureSetting *setting,
                         GArray *steps);

/* MtCadCorner, with none repeated. */
GArray *mt_shape_copy_outline (const MtShape *shape);

/* Of a counterbore or a countersink. */
double mt_shape_get_head_depth (const MtShape *shape);

/* How it looks alone, in the part's frame, where it cuts through @reach. NULL for a mesh or a
 * blend. */
MtMesh *mt_shape_sketch (const MtShape *shape, MtVec3 part_scale, MtBox reach);

/* A box that holds all its copies, in the part's frame. What goes through all goes through @reach.
 */
MtBox mt_shape_measure_reach (const MtShape *shape, MtBox reach);

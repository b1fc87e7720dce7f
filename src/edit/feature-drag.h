/* Features under the pointer: where a click puts a new one, and what a drag of its handles comes
 * to. A
 * @grain is the length that places and sizes are to be multiples of, such as that of a few pixels.
 */
#pragma once

#include "model/measures.h"
#include "model/pick.h"

/* One that suits a part of that overall @size, at the origin. */
MtShape mt_feature_new (MtShapeKind kind, double size);

/* Where it is met from above, at its middle: in the frame that its shapes have, before its scale.
 */
MtVec3 mt_part_find_top (const MtPart *part);

/* In the picked part's frame: on its surface, with z out of that. It snaps to the middle of a face.
 */
MtPlacement mt_feature_place (const MtScene *scene, const MtPick *pick, double grain);

/* One that suits the picked part, there. A solid stands on the surface, and a void reaches into it.
 */
MtShape mt_feature_new_at (const MtScene *scene, const MtPick *pick, MtShapeKind kind,
                           gboolean is_void, double grain);

/* Where the handle of a size is, or with MT_MEASURE_AT that of its place. @frame takes the part's
 * shapes to the world. FALSE if it has none, as where a formula gives the number. */
gboolean mt_feature_find_handle (const MtShape *shape, guint measure, MtTransform frame,
                                 MtVec3 *point);

/* Brings that handle as near as it can to @ray. The place stays in the feature's own plane. */
void mt_feature_drag_handle (MtShape *shape, guint measure, MtTransform frame, MtRay ray,
                             double grain);

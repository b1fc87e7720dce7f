/* Makes the coupling that two meshing gears stand for. */
#pragma once

#include "model/scene.h"

/* Works as the edits of edit/part.h do, on the gear slots of two parts, or says why they cannot
 * mesh. Their axes may ride on a moving carrier. One joint becomes a follower, and turns by less
 * than a tooth so that the teeth interleave: that of @b if it can, else a carrier's, else that of
 * @a. Sets *@follower to its part, or to MT_NO_PART if the couplings held the mesh already. */
MtScene *mt_edit_mesh_gears (const MtScene *scene, MtPartId a, MtPartId b, MtPartId *follower,
                             GError **error);

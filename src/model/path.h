/* A part's way out of the assembly, and so its way in. It is kept in the part's own frame, and
 * moves with it. */
#pragma once

#include "model/scene.h"

#define MT_MAX_PATH_STEPS 10000U

/* The frames (MtTransform) of the part in the world: at its seat, and then at each corner of its
 * way out. NULL if it has no path. */
GArray *mt_scene_get_path (const MtScene *scene, MtPartId id);

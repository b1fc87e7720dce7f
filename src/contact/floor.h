/* The floor as a body, for the queries that take two. */
#pragma once

#include "model/scene.h"

/* A thick slab in the world frame that lies under all of @box; or NULL if the scene has no floor.
 */
MtMesh *mt_floor_new (const MtScene *scene, MtBox box);

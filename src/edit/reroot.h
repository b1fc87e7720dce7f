/* Turns a tree round, so that another of its parts is the root. */
#pragma once

#include "model/scene.h"

/* Works as the edits of edit/part.h do, and moves nothing. Each joint on the way keeps its name,
 * its value, its limits and its couplings, and the same values still give the same shape. */
MtScene *mt_edit_reroot (const MtScene *scene, MtPartId id, GError **error);

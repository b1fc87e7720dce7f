/* Lets joints, slots and hinges follow the features that they were made on, after a revision. */
#pragma once

#include "model/scene.h"

/* @scene has the new meshes, where their files put them. @changes has, by MtPartId, the changes
 * that edit/drift.h takes, which this alters. Each part keeps its frame on its own joint. The parts
 * whose joints have moved on their parents are added to @moved, and those whose joints could not be
 * followed to
 * @lost (MtPartId). Otherwise it works as the edits of edit/part.h do. */
MtScene *mt_edit_follow (const MtScene *scene, GHashTable *changes, GArray *moved, GArray *lost,
                         GError **error);

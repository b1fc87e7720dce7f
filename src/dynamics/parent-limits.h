/* Keeps each link out of its own parent. Convex pieces would jam where the two are joined, so
 * MuJoCo never lets them touch. But one joint alone says how they stand to each other: the exact
 * meshes tell where they meet, and that becomes the joint's limit. It is looked for only as far as
 * the joint goes. */
#pragma once

#include "formats/export/export-model.h"

#include <mujoco/mujoco.h>

typedef struct MtParentLimits MtParentLimits;

/* Borrows @robot, whose scene stands as the simulation starts. Adds to @skipped the MtPartPair that
 * overlap there, and so are not kept apart. */
MtParentLimits *mt_parent_limits_new (const MtExportModel *robot, const mjModel *model,
                                      GArray *skipped);
void mt_parent_limits_free (MtParentLimits *self);

/* Before each step. */
void mt_parent_limits_look_ahead (MtParentLimits *self, mjModel *model, const mjData *data);

/* Keeps each link out of its own parent. Convex pieces would jam where the two are joined, so
 * MuJoCo never lets them touch. But one joint alone says how they stand to each other: the exact
 * meshes tell where they meet, and that becomes the joint's limit. It is looked for only as far as
 * the joint goes. */
#pragma once

#include "formats/export/plan.h"

#include <mujoco/mujoco.h>

typedef struct MtParentStops MtParentStops;

/* Borrows @plan, whose scene stands as the simulation starts. Adds to @skipped the MtPartPair that
 * overlap there, and so are not kept apart. */
MtParentStops *mt_parent_stops_new (const MtPlan *plan, const mjModel *model, GArray *skipped);
void mt_parent_stops_free (MtParentStops *self);

/* Before each step. */
void mt_parent_stops_look_ahead (MtParentStops *self, mjModel *model, const mjData *data);

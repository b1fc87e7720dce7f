/* MuJoCo sees a contact only once two parts overlap, and pushes them out the nearer way. A part
 * that gets half way through another in one step comes out behind it. So a step is cut into shorter
 * ones while parts that are near each other move far against their thickness. */
#pragma once

#include "formats/export/export-model.h"

#include <mujoco/mujoco.h>

typedef struct MtSubsteps MtSubsteps;

/* Borrows @robot. */
MtSubsteps *mt_substeps_new (const MtExportModel *robot, const mjModel *model);
void mt_substeps_free (MtSubsteps *self);

/* How many the next step of that @length, in seconds, needs. */
int mt_substeps_count (MtSubsteps *self, const mjModel *model, const mjData *data, double length);

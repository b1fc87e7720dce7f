/* MuJoCo's contacts are soft, to suit robots that walk. These make them more like those of rigid
 * parts. For simulation.c. */
#pragma once

#include <mujoco/mujoco.h>

/* So that a heavy part does not sink through a light one. */
void mt_contacts_harden (mjModel *model);

/* In place of mj_step (), for a model with elliptic cones. */
void mt_contacts_step (const mjModel *model, mjData *data);

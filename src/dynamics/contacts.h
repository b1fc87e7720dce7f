/* MuJoCo's contacts are soft, to suit robots that walk. These make them more like those of rigid
 * parts. For simulation.c. */
#pragma once

#include <mujoco/mujoco.h>

/* So that a heavy part does not sink through a light one. */
void mt_contacts_harden (mjModel *model);

/* Between mj_step1 () and mj_step2 (). */
void mt_contacts_correct (const mjModel *model, mjData *data);

/* What a force-feedback arm does in a window: while its button is down, it holds the selected part.
 */
#pragma once

#include "device/arm.h"
#include "editor/state/workbench.h"

typedef struct MtArmController MtArmController;

/* Takes @arm. When that has gone, @lost must free the controller. */
MtArmController *mt_arm_controller_new (MtWorkbench *workbench, MtArm *arm,
                                        void (*lost) (gpointer owner), gpointer owner);
void mt_arm_controller_free (MtArmController *self);

/* For the holds to come; see MtHoldOptions. */
void mt_arm_controller_set_feel (MtArmController *self, gboolean has_weight, gboolean is_pulled);

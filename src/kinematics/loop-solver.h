/* Keeps a draft's loops closed.  */
#pragma once

#include "model/scene.h"

/* Takes the joints that can be set from where they stood to their new values in small steps, and
 * solves for the passive ones at each. @followers is the order of the couplings. */
gboolean mt_loops_solve (MtScene *draft, const GArray *followers, GError **error);

/* Moves the passive joints until the two axes of the draft's last hinge are one, and then gives the
 * hinge one pivot on it. FALSE if they cannot meet. */
gboolean mt_loops_assemble (MtScene *draft, const GArray *followers);

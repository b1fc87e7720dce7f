/* What a URDF can hold of a joint. */
#pragma once

#include "formats/export/export-types.h"

/* Whether the joint's coupling, if it has one, is one that <mimic> can hold. */
gboolean mt_urdf_holds_coupling (const MtExportModel *robot, const MtJoint *joint);

/* Whether the joint needs a <limit>, and lacks an effort or a speed for it. */
gboolean mt_urdf_fills_in_limit (const MtExportBody *body);

/* Writes URDF; docs/exporting.md says what its consumers need. The plans are of MT_PLAN_URDF. */
#pragma once

#include "base/progress.h"
#include "formats/export/output.h"
#include "formats/export/plan.h"

/* Adds the meshes to @output, and returns the URDF; or NULL if it was cancelled. With a @package it
 * names them by package://, and belongs in the folder "urdf" of that; otherwise beside the folder
 * of meshes. */
GBytes *mt_urdf_write (const MtPlan *plan, const char *name, const char *package, MtOutput *output,
                       const MtProgress *progress);

/* Where the link's origin is in the part's frame: a URDF joint turns about that of its child. */
MtVec3 mt_urdf_get_link_origin (const MtPart *part);

/* Whether the joint's coupling, if it has one, is one that <mimic> can hold. */
gboolean mt_urdf_holds_coupling (const MtPlan *plan, const MtJoint *joint);

/* Whether the joint needs a <limit>, and lacks an effort or a speed for it. */
gboolean mt_urdf_fills_in_limit (const MtPlanBody *body);

/* The body that all others hang on; or NULL if they hang on a link "world" that is made for that. A
 * free robot has no place in a URDF's world, so the frame of this body is the file's. */
const MtPlanBody *mt_urdf_find_root (const MtPlan *plan);

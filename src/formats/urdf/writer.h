/* Writes URDF; docs/exporting.md says what simulators need of it. */
#pragma once

#include "formats/export/output.h"
#include "formats/export/plan.h"

/* Adds the meshes to @output, and returns the URDF. With a @package it names them by package://,
 * and belongs in the folder "urdf" of that; otherwise beside the folder of meshes. */
GBytes *mt_urdf_write (const MtPlan *plan, const char *name, const char *package, MtOutput *output);

/* Where the link's origin is in the part's frame: a URDF joint turns about that of its child. */
MtVec3 mt_urdf_get_link_origin (const MtPart *part);

/* Whether the joint's coupling, if it has one, is one that <mimic> can hold. */
gboolean mt_urdf_holds_coupling (const MtPlan *plan, const MtJoint *joint);

/* Adds the rest of a ROS 2 package whose URDF is at @relative: manifest, build and launch files. */
void mt_urdf_add_package (MtOutput *output, const char *package, const char *relative,
                          const char *root);

/* The name of the link that all others hang on. */
const char *mt_urdf_get_root_name (const MtPlan *plan);

/* A ROS 2 package: the URDF, and all that shows it, controls it, simulates it and plans for it.
 * docs/reference/ros.md lists the files. The export models are of MT_EXPORT_MODEL_URDF. */
#pragma once

#include "contact/collision-matrix.h"
#include "formats/export/export-model.h"
#include "formats/export/output.h"

typedef struct {
  char *name;
  char *urdf; /* Its path within the package. */
} MtRosPackage;

/* A package that is there already has the name in its manifest, and the URDF that its launch file
 * loads. A new one is named after its folder. */
MtRosPackage mt_ros_package_find (const char *folder, const MtOutput *output);
void mt_ros_package_clear (MtRosPackage *package);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtRosPackage, mt_ros_package_clear)

/* Adds the other files to @output, and returns the URDF; or NULL if it was cancelled. With a
 * @matrix it is a configuration for MoveIt too. In files that the user has edited, it only brings
 * the package's name and the fixed frame up to date. */
GBytes *mt_ros_package_write (const MtRosPackage *package, const MtExportModel *robot,
                              const MtCollisionMatrix *matrix, MtOutput *output,
                              const MtProgress *progress);

/* Whether its URDF is there, and is not as Mortise wrote it. */
gboolean mt_ros_package_has_anothers_robot (const MtRosPackage *package, const MtOutput *output);

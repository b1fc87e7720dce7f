/* What makes a folder with a URDF a ROS 2 package, which "ros2 launch" shows with sliders. */
#pragma once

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

/* Adds the manifest and the build, launch and RViz files. In those that are there, as the user may
 * have edited them, it only brings the package's name and the fixed frame up to date. */
void mt_ros_package_add (const MtRosPackage *package, const MtExportModel *robot, MtOutput *output);

/* Whether its URDF is there, and is not one that Mortise wrote. */
gboolean mt_ros_package_has_anothers_robot (const MtRosPackage *package, const MtOutput *output);

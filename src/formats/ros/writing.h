/* The pieces of the writer of ROS 2 packages. */
#pragma once

#include "contact/collision-matrix.h"
#include "formats/export/drive.h"
#include "formats/export/export-model.h"
#include "formats/export/output.h"
#include "kinematics/planning-groups.h"

typedef enum {
  MT_ROS_TRAJECTORY,
  MT_ROS_GRIPPER,
  MT_ROS_VELOCITIES,
  MT_ROS_EFFORTS,
  MT_ROS_DRIVE,
} MtRosControllerType;

typedef struct {
  char *name;
  MtRosControllerType type;
  GPtrArray *joints; /* MtExportBody. */
} MtRosController;

typedef struct {
  const char *package;
  const char *urdf_file; /* Its path within the package. */
  const MtExportModel *robot;
  MtOutput *output;
  xmlNode *urdf;
  const char *root;     /* The name of its first link. */
  const GArray *groups; /* MtPlanningGroup. */
  const MtDifferentialDrive *drive;
  GArray *controllers;
} MtRosWriter;

/* One of the folder "templates", with the package's name and URDF in it. @more has further names,
 * such as "@CELL@", each followed by its value; it ends with NULL, and may be NULL. */
char *mt_ros_fill (const MtRosWriter *writer, const char *template, const char *const *more);

/* Offers it, as filled with nothing more, in @folder. */
void mt_ros_offer_template (const MtRosWriter *writer, const char *folder, const char *template);
void mt_ros_offer_xml (const MtRosWriter *writer, const char *relative, xmlDoc *document);

/* As g_string_append_printf (), for YAML. It knows only %s for what is to stand as it is, %q for
 * text, %f for a double, and %L for the joints' names of a GPtrArray of MtExportBody. */
void mt_yaml_add (GString *yaml, const char *format, ...);

/* Each joint that has a motor is in one. */
GArray *mt_ros_plan_controllers (const MtRosWriter *writer);

/* The first two of these add to the URDF. */
void mt_ros_add_control (const MtRosWriter *writer);
void mt_ros_add_gazebo (const MtRosWriter *writer);
void mt_ros_add_macro (const MtRosWriter *writer);

/* A configuration with that one @display, as lines of YAML, beside the grid. */
char *mt_ros_write_rviz (const MtRosWriter *writer, const char *display);

void mt_ros_add_moveit (const MtRosWriter *writer, const MtCollisionMatrix *matrix);
xmlDoc *mt_ros_write_srdf (const MtRosWriter *writer, const MtCollisionMatrix *matrix);

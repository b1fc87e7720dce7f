/* The pieces of the URDF writer. */
#pragma once

#include "base/progress.h"
#include "formats/export/export-model.h"
#include "formats/export/output.h"
#include "formats/export/servo.h"

typedef struct {
  const MtExportModel *robot;
  MtOutput *output;
  const char *package; /* Or NULL. */
  const MtServo *servos;
  xmlNode *root;
  xmlNode *kept;         /* The robot's own foreign XML, which may be changed. */
  GHashTable *materials; /* See material.h. */
} MtUrdfWriter;

/* Sets "filename" to a file under "meshes". */
void mt_urdf_set_file (const MtUrdfWriter *writer, xmlNode *element, const char *file);

void mt_urdf_add_link (const MtUrdfWriter *writer, const MtExportBody *body,
                       const MtProgress *progress);
void mt_urdf_add_joint (const MtUrdfWriter *writer, const MtExportBody *body);

/* Joins a root to the link "world". */
void mt_urdf_hang_on_world (const MtUrdfWriter *writer, const MtExportBody *body);

/* Among the kept elements. */
void mt_urdf_add_sensors (const MtUrdfWriter *writer);
void mt_urdf_update_controls (const MtUrdfWriter *writer);

/* Once all else is written: what only Gazebo reads, and what only MuJoCo does. */
void mt_urdf_instruct_gazebo (const MtUrdfWriter *writer);
void mt_urdf_instruct_mujoco (const MtUrdfWriter *writer);

/* The pieces of the URDF writer. */
#pragma once

#include "formats/export/servo.h"
#include "formats/urdf/writer.h"

typedef struct {
  const MtPlan *plan;
  MtOutput *output;
  const char *package; /* Or NULL. */
  const MtServo *servos;
  xmlNode *root;
  xmlNode *kept;         /* The robot's own foreign XML, which may be changed. */
  GHashTable *materials; /* See material.h. */
} MtUrdfWriter;

/* @frame is in that of @holder, which may be NULL. */
void mt_urdf_add_origin (xmlNode *parent, MtTransform frame, const MtPart *holder);

/* Sets "filename" to a file under "meshes". */
void mt_urdf_set_file (const MtUrdfWriter *writer, xmlNode *element, const char *file);

void mt_urdf_add_link (const MtUrdfWriter *writer, const MtPlanBody *body,
                       const MtProgress *progress);
void mt_urdf_add_joint (const MtUrdfWriter *writer, const MtPlanBody *body);

/* Joins a root to the link "world". */
void mt_urdf_hang_on_world (const MtUrdfWriter *writer, const MtPlanBody *body);

/* Once all else is written: what only Gazebo reads, and what only MuJoCo does. */
void mt_urdf_instruct_gazebo (const MtUrdfWriter *writer);
void mt_urdf_instruct_mujoco (const MtUrdfWriter *writer);

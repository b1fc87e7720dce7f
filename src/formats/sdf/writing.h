/* The pieces of the SDF writer. */
#pragma once

#include "formats/export/export-model.h"
#include "formats/export/output.h"
#include "formats/export/servo.h"

#define MT_SDF_VERSION "1.9"

typedef struct {
  const MtExportModel *robot;
  MtOutput *output;
  const char *meshes; /* What goes before the name of a mesh's file. */
  xmlNode *model;
  xmlNode *kept; /* The robot's foreign XML, or NULL. */
  const MtServo *servos;
} MtSdfWriter;

/* One of Gazebo's own systems, such as "DiffDrive" from the library "diff-drive". */
xmlNode *mt_sdf_add_system (xmlNode *parent, const char *library, const char *name);

/* With its shapes, at @frame in the model. */
xmlNode *mt_sdf_add_link (const MtSdfWriter *writer, const MtExportBody *body, MtTransform frame);

void mt_sdf_add_inertial (xmlNode *link, MtMass mass);

/* The plugins that were kept, and systems that drive the joints unless those do. */
void mt_sdf_add_controllers (const MtSdfWriter *writer);

/* The joint's own, or else one that suits its load. */
double mt_sdf_get_effort (const MtSdfWriter *writer, const MtExportBody *body);

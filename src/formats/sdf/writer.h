/* Writes SDF for Gazebo; docs/reference/sdf.md says what it holds. The export models are of
 * MT_EXPORT_MODEL_SDF. */
#pragma once

#include "base/progress.h"
#include "formats/export/export-model.h"
#include "formats/export/output.h"

/* Adds the meshes to @output, and returns the model; or NULL if it was cancelled. */
xmlDoc *mt_sdf_write (const MtExportModel *robot, const char *name, MtOutput *output,
                      const MtProgress *progress);

typedef struct {
  xmlDoc *model;      /* The robot's, or NULL if it is to be spawned. */
  const char *meshes; /* The way from the world's file to the folder of meshes. */
} MtSdfWorldOptions;

/* The floor and the obstacles of the robot's scene, and the systems that its sensors need. */
char *mt_sdf_write_world (const MtExportModel *robot, MtSdfWorldOptions options, MtOutput *output);

/* The value at which the part's joint is written, and so is zero in the SDF. A loop is closed as
 * it is written, so its joints are as they are saved; any other is at zero. */
double mt_sdf_get_written_value (const MtScene *scene, const MtPart *part);

/* Whether the joint has a servo and no effort. Gazebo would drive that past its limits. */
gboolean mt_sdf_fills_in_effort (const MtExportModel *robot, const MtExportBody *body);

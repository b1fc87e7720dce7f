/* Writes URDF; docs/reference/exports.md says what its consumers need. The export models are of
 * MT_EXPORT_MODEL_URDF. */
#pragma once

#include "base/progress.h"
#include "formats/export/export-model.h"
#include "formats/export/output.h"

/* Adds the meshes to @output, and returns the URDF; or NULL if it was cancelled. With a @package it
 * names them by package://, and belongs in the folder "urdf" of that; otherwise beside the folder
 * of meshes. */
xmlDoc *mt_urdf_write (const MtExportModel *robot, const char *name, const char *package,
                       MtOutput *output, const MtProgress *progress);

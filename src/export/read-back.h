/* Reads an export with Mortise's own readers, and compares it with the robot that it was made from.
 * Each fails if the file does not open, or lacks a part or a joint. */
#pragma once

#include "export/export-check.h"

/* Frames in random poses, limits and masses. */
gboolean mt_read_back_sdf (MtExportCheck *check, const MtExportModel *robot, const char *path,
                           GError **error);
gboolean mt_read_back_usd (MtExportCheck *check, const MtExportModel *robot, const char *path,
                           GError **error);

/* The box round all that is seen. */
gboolean mt_read_back_gltf (MtExportCheck *check, const MtExportModel *robot, const char *path,
                            GError **error);
gboolean mt_read_back_vrml (MtExportCheck *check, const MtExportModel *robot, const char *path,
                            GError **error);

/* The same in millimetres, as far as other facets of the same surfaces can tell. */
gboolean mt_read_back_solids (MtExportCheck *check, const MtExportModel *robot, const char *path,
                              GError **error);

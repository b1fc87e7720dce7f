/* Opens a robot in any format: an assembly, URDF, xacro, MJCF, SDF, or VRML with OpenHRP's joints.
 * Thread-safe. */
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "formats/open-options.h"
#include "model/scene.h"

/* All zero will do. */
typedef struct {
  const MtProgress *progress; /* Being cancelled is an error. */
  MtWarnings *warnings;
  MtOpenOptions options;
  gboolean *imported; /* Set to whether the file is not an assembly, and so cannot be saved to. */
  gboolean tells_revision; /* The caller does, so that it needs no warning. */
} MtRobotReading;

/* Reads the robot and its meshes. A mesh that cannot be read is a warning, and marks its part. */
MtScene *mt_robot_load (const char *path, MtRobotReading reading, GError **error);

/* The same for @bytes, which are followed by a NUL. Mesh paths are relative to @path. */
MtScene *mt_robot_parse (const char *path, GBytes *bytes, MtRobotReading reading, GError **error);

/* Whether the file is to be opened as a robot rather than added as a part. VRML has to be read. */
gboolean mt_robot_file_is_robot (const char *path);

/* Fails if there is a file, and it holds an assembly, whatever its name. */
gboolean mt_robot_file_check_not_assembly (const char *path, GError **error);

/* Adds to @problems all that is wrong with the schema, the references and the mesh files. Fails
 * only if the file is not one that this version of Mortise can judge. */
gboolean mt_robot_validate (const char *path, MtOpenOptions options, MtWarnings *problems,
                            MtWarnings *warnings, GError **error);

/* By what it holds. */
gboolean mt_robot_file_is_assembly (const char *path);

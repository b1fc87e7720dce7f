/* Writes MJCF, the format of MuJoCo; docs/reference/exports.md says what it needs. */
#pragma once

#include "base/progress.h"
#include "formats/export/export-model.h"
#include "formats/export/output.h"

/* MuJoCo casts each ray at every step, so a lidar has only its level row, thinned to this many. */
#define MT_MJCF_MOST_RAYS 72

typedef struct {
  const char *name;
  guint pieces; /* The most convex ones that a mesh collides as, or 0 for the default. */
} MtMjcfOptions;

/* Adds the meshes to @output, and returns the model; or NULL if it was cancelled. That of our own
 * simulation has nothing that is only seen, room for many contacts, and a tendon of each joint's
 * name in place of its actuator; see dynamics/drives.h. */
GBytes *mt_mjcf_write (const MtExportModel *robot, MtMjcfOptions options, MtOutput *output,
                       const MtProgress *progress);

/* Writes MJCF, the format of MuJoCo; docs/exporting.md says what it needs. */
#pragma once

#include "base/progress.h"
#include "formats/export/output.h"
#include "formats/export/plan.h"

#define MT_DEFAULT_PIECES 32

/* Adds the meshes to @output, and returns the model; or NULL if it was cancelled. Each mesh
 * collides as at most @pieces convex ones. With no @output, what is only seen is left out. */
GBytes *mt_mjcf_write (const MtPlan *plan, const char *name, guint pieces, MtOutput *output,
                       const MtProgress *progress);

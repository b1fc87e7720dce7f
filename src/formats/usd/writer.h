/* Writes USD as text, with UsdPhysics; docs/reference/usd.md says what it holds. The export models
 * are of MT_EXPORT_MODEL_USD. */
#pragma once

#include "base/progress.h"
#include "formats/export/export-model.h"
#include "formats/export/output.h"

/* Adds the textures to @output, and returns the layer; or NULL if it was cancelled. */
GBytes *mt_usd_write (const MtExportModel *robot, const char *name, MtOutput *output,
                      const MtProgress *progress);

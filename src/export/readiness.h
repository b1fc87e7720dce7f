/* The readiness report of an export, and its fixes. */
#pragma once

#include "export/exporters.h"
#include "export/findings.h"
#include "formats/export/export-model.h"

/* MtFinding, the gravest first. Thread-safe. */
GArray *mt_readiness_check (const MtScene *scene, const MtExporter *exporter);

/* Works as the edits of edit/part.h do. */
MtScene *mt_finding_fix (const MtScene *scene, const MtFinding *finding, const MtProgress *progress,
                         GError **error);

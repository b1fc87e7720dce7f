/* Exports an assembly: checks it, writes it, and reads the result back. Thread-safe. */
#pragma once

#include "base/progress.h"
#include "export/export-check.h"
#include "export/exporters.h"

typedef struct {
  const MtExporter *exporter;
  guint pieces;   /* For MJCF: the most to a link, or 0 for the default. */
  gboolean force; /* Replace even an assembly, or the URDF of a package that someone else wrote. */
  const MtProgress *progress;
} MtExportOptions;

typedef struct {
  char *path;             /* Of the main file. */
  GArray *findings;       /* MtFinding: those of the readiness check, and then the check's. */
  guint n_foreseen;       /* How many are the check's. */
  gboolean is_for_mujoco; /* That was to read it back, and not Mortise itself. */
  gboolean tried;         /* It loaded. */
  MtExportCheck check;
  char *check_failure; /* Why it did not. */
  gboolean keeps_mjcf;
} MtExport;

/* @path is that of the main file or, for a ROS 2 package, of its folder. Meshes go in a folder
 * beside it. On failure nothing is left of the export. */
MtExport *mt_export (const MtScene *assembly, const char *path, MtExportOptions options,
                     GError **error);
void mt_export_free (MtExport *export);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtExport, mt_export_free)

/* What came of the check, in a sentence. */
char *mt_export_describe_check (const MtExport *export);

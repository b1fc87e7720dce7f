/* Reads a part file of any format. Thread-safe. */
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "formats/link.h"
#include "model/shape.h"

typedef struct {
  MtMesh *mesh;  /* In raw coordinates: node transforms applied, unit and axes as they are. */
  double unit;   /* Millimetres to one unit, or 0 if the format does not say. */
  MtAxis up;     /* Z if the format does not say. */
  GArray *links; /* MtLink, parents first. NULL unless the file describes joints. */
} MtPartFile;

/* All zero will do. */
typedef struct {
  MtFineness fineness;
  const MtProgress *progress; /* Only a conversion can be cancelled, which is then an error. */
  MtWarnings *warnings;
} MtPartReading;

gboolean mt_part_file_read (const char *path, MtPartFile *file, MtWarnings *warnings,
                            GError **error);
gboolean mt_part_file_read_with (const char *path, MtPartReading reading, MtPartFile *file,
                                 GError **error);
void mt_part_file_clear (MtPartFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtPartFile, mt_part_file_clear)

/* Whether files with this path's extension declare their unit and up axis. */
gboolean mt_part_file_declares_unit (const char *path);

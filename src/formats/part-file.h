/* Reads a part file of any format. Thread-safe. */
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "formats/link.h"
#include "formats/part-reading.h"

gboolean mt_part_file_read (const char *path, MtPartFile *file, MtWarnings *warnings,
                            GError **error);
gboolean mt_part_file_read_with (const char *path, MtPartReading reading, MtPartFile *file,
                                 GError **error);
void mt_part_file_clear (MtPartFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtPartFile, mt_part_file_clear)

/* Whether files with this path's extension declare their unit and up axis. */
gboolean mt_part_file_declares_unit (const char *path);

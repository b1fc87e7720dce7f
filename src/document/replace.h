/* The edits that read mesh files again. Parts keep their places and joints. They work as the edits
 * of edit/part.h do, and are meant for a thread. */
#pragma once

#include "formats/part-file.h"
#include "model/scene.h"

/* Gives the part's main shape the file at @path. Its unit is kept if neither file declares one.
 * If the old file was missing, every part that used it follows, and other missing files are looked
 * for in the same place. */
MtScene *mt_replace_file (const MtScene *scene, MtPartId id, const char *path, MtWarnings *warnings,
                          GError **error);

/* Converts the STEP and IGES files of the parts @ids (MtPartId) anew, at another fineness. */
MtScene *mt_refine_parts (const MtScene *scene, const GArray *ids, MtPartReading reading,
                          GError **error);

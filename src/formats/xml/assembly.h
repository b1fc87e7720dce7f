/* The assembly file; docs/reference/file-format.md describes it. formats/robot-file.h opens one.
 * Thread-safe.
 */
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "base/xml.h"
#include "model/scene.h"

/* Reads the assembly and its meshes, with their paths relative to @path. */
MtScene *mt_assembly_read (const char *path, xmlDoc *document, const MtProgress *progress,
                           MtWarnings *warnings, GError **error);

/* Adds to @problems all that is wrong with the schema and the references, and sets *@scene if it
 * can be read in spite of them. Fails only on a later version of the format. */
gboolean mt_assembly_validate (const char *path, xmlDoc *document, MtScene **scene,
                               MtWarnings *problems, MtWarnings *warnings, GError **error);

/* The bytes of the file, if it were saved at @path. They are checked against the schema. */
GBytes *mt_assembly_serialise (const MtScene *scene, const char *path, GError **error);

/* Atomic. */
gboolean mt_assembly_save (const MtScene *scene, const char *path, GError **error);

/* The assembly file; docs/file-format.md describes it. Thread-safe. */
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "model/scene.h"

/* Reads an assembly and its meshes. A mesh that cannot be read is a warning, and marks its part. */
MtScene *mt_assembly_load (const char *path, MtWarnings *warnings, GError **error);

/* The same, reporting after each part. Being cancelled is an error. */
MtScene *mt_assembly_load_with_progress (const char *path, const MtProgress *progress,
                                         MtWarnings *warnings, GError **error);

/* The same for @bytes, with mesh paths relative to @path. */
MtScene *mt_assembly_parse (const char *path, GBytes *bytes, MtWarnings *warnings, GError **error);

/* Adds to @problems all that is wrong with the schema, the references and the mesh files. Fails
 * only if @bytes are not XML that this version of Mortise can judge. */
gboolean mt_assembly_validate (const char *path, GBytes *bytes, MtWarnings *problems,
                               MtWarnings *warnings, GError **error);

/* The bytes of the file, if it were saved at @path. They are checked against the schema. */
GBytes *mt_assembly_serialise (const MtScene *scene, const char *path, GError **error);

/* Atomic. */
gboolean mt_assembly_save (const MtScene *scene, const char *path, GError **error);

/* The assembly file; docs/reference/file-format.md describes it. formats/robot-file.h opens one.
 * Thread-safe.
 */
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "base/xml.h"
#include "formats/mesh-files.h"

/* Reads the assembly and its meshes, with their paths relative to @path. */
MtScene *mt_assembly_read (const char *path, xmlDoc *document, const MtProgress *progress,
                           MtWarnings *warnings, GError **error);

/* The same for a revision of @earlier, which may be NULL. Its parts keep their ids and, as long as
 * @files is kept too, their meshes. */
MtScene *mt_assembly_read_again (const char *path, xmlDoc *document, const MtScene *earlier,
                                 MtMeshFiles *files, MtWarnings *warnings, GError **error);

/* Adds to @problems all that is wrong with the schema and the references, and sets *@scene if it
 * can be read in spite of them. Fails only on a later version of the format. */
gboolean mt_assembly_validate (const char *path, xmlDoc *document, MtScene **scene,
                               MtWarnings *problems, MtWarnings *warnings, GError **error);

/* The file, if it were saved at @path. */
xmlDoc *mt_assembly_to_document (const MtScene *scene, const char *path);

/* Its bytes, checked against the schema. */
GBytes *mt_assembly_document_to_bytes (xmlDoc *document, const char *path, GError **error);

/* Both steps. */
GBytes *mt_assembly_serialise (const MtScene *scene, const char *path, GError **error);

/* Atomic. Meshes that are borrowed from a lab are copied beside it. */
gboolean mt_assembly_save (const MtScene *scene, const char *path, GError **error);

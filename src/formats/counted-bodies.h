/* Bodies that an assembly knows by name alone, with no inventory. A name such as "Screw 7" only
 * counts, and passes to another body when the file gains or loses one. */
#pragma once

#include "formats/mesh-files.h"

/* Gives each such shape of the file at @path its inventory, where its name can be trusted. If the
 * count has plainly changed, it gets a problem in place of a body. If the file may have changed,
 * the shape keeps the body of its name and is marked as doubted. That is so if the file lacks a
 * name, if a shape is doubted already, or if it is newer than the file @assembly or that is NULL.
 * The names of both kinds are added to @doubted. */
gboolean mt_draft_vet_bodies (MtScene *draft, MtMeshFiles *files, const char *path,
                              const char *assembly, GPtrArray *doubted, GError **error);

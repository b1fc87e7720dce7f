/* Bodies that an assembly knows by name alone, with no inventory. A name such as "Screw 7" only
 * counts, and passes to another body when the file gains or loses one. */
#pragma once

#include "formats/mesh-files.h"

/* Gives each such shape of the file at @path its inventory, where its name can be trusted. If the
 * count has plainly changed, it gets a problem in place of a body. If the file may have changed,
 * because it lacks a name or is newer than the file @assembly, the shape keeps the body of its name
 * and gets no inventory; With a NULL @assembly,
 * it may have. The names of both kinds are added to @doubted. */
gboolean mt_draft_vet_bodies (MtScene *draft, MtMeshFiles *files, const char *path,
                              const char *assembly, GPtrArray *doubted, GError **error);

/* The separate bodies in a mesh that was read from a file.
 *
 * They are those that the file declares. Its other patches are joined where they continue each
 * other's surface. If that leaves one body, its connected shells are taken, and a shell that lines
 * a cavity stays with the one around it. Saved files name bodies, so these rules must not change.
 */
#pragma once

#include "geometry/mesh.h"

typedef struct {
  char *name; /* Unique and printable: the file's name for it, or else its number from 1. */
  gboolean named;
  guint number;         /* That of the declared body that it is, or 0. */
  const MtMeshRun *run; /* Its first, in the whole. */
  MtMesh *mesh;         /* In the same coordinates as the whole. */
} MtMeshBody;

/* Without making their meshes. Thread-safe. */
guint mt_mesh_count_bodies (const MtMesh *mesh);

/* MtMeshBody, owned by the mesh; none if there are more than MT_MAX_BODIES. Thread-safe. */
const GArray *mt_mesh_get_bodies (const MtMesh *mesh);

/* The error suggests the nearest name. */
const MtMeshBody *mt_mesh_find_body (const MtMesh *mesh, const char *name, GError **error);

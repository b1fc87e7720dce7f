/* What a mesh encloses, however its faces are wound, repeated or torn. Collision, volume and convex
 * pieces all take a mesh's inside from here. docs/reference/probing.md states the rules. */
#pragma once

#include "geometry/interior/shells.h"
#include "geometry/mass.h"
#include "geometry/mesh.h"

/* With @bodies_apart, no body that the mesh's runs declare is a cavity in another, or a lid on it.
 */
MtInterior *mt_interior_new (const MtMesh *mesh, gboolean bodies_apart);
void mt_interior_free (MtInterior *interior);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtInterior, mt_interior_free)

/* With the bodies apart, as the shapes of a part are. Owned by the mesh. Thread-safe. */
const MtInterior *mt_mesh_get_interior (const MtMesh *mesh);

/* A closed mesh that winds round just the points inside @mesh. It is often @mesh itself, and NULL
 * if that has no inside. Owned by the mesh. Thread-safe. */
const MtMesh *mt_mesh_get_boundary (const MtMesh *mesh);

/* Quick proofs that two meshes are apart, by convex solids that hold them. Thread-safe. */
#pragma once

#include "collision/kernel/envelope.h"
#include "geometry/mesh.h"

/* Owned by the mesh. */
const MtEnvelope *mt_mesh_get_envelope (const MtMesh *mesh);

/* Whether their gap is sure to be over the reach, which must not be negative. */
gboolean mt_envelopes_are_apart (MtSeparation *query);

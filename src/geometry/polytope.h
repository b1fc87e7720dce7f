/* Half-space bounds: the intersection of the half-spaces behind a mesh's hull triangles. */
#pragma once

#include "geometry/mesh.h"

/* The points with normal · p + offset <= 0: the paper's Ax + By + Cz + D, with a unit normal. */
typedef struct {
  MtVec3 normal;
  double offset;
} MtHalfSpace;

/* How far @point lies outside; negative within. */
static inline double
mt_half_space_height (MtHalfSpace plane, MtVec3 point)
{
  return mt_vec3_dot (plane.normal, point) + plane.offset;
}

typedef struct {
  GArray *planes;    /* MtHalfSpace; coplanar triangles give one. */
  GArray *vertices;  /* MtVec3. */
  GArray *edges;     /* guint32 into the vertices, two to each edge between planes. */
  GArray *triangles; /* Three such indices to an element. */
  MtVec3 centre;     /* A point inside. */
  gboolean exact;    /* The mesh is a convex solid, and so is this very polytope. */
} MtPolytope;

/* Owned by the mesh. Thread-safe. A flat mesh gets a very thin slab. */
const MtPolytope *mt_mesh_get_polytope (const MtMesh *mesh);

/* The hull of one or more MtVec3. If it is thinner than @thickness, which must be positive, it is
 * padded by that much, so that it always has a volume. */
MtPolytope *mt_polytope_new (GArray *points, double thickness);
void mt_polytope_free (MtPolytope *polytope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtPolytope, mt_polytope_free)

double mt_polytope_volume (const MtPolytope *polytope);

/* A closed mesh, with flat shading. */
MtMesh *mt_polytope_to_mesh (const MtPolytope *polytope, MtColour colour);

MtTriangle mt_polytope_triangle (const MtPolytope *polytope, guint index);

/* The vertex for the entry @index of the edges. */
MtVec3 mt_polytope_edge_end (const MtPolytope *polytope, guint index);

/* The vertex furthest along @direction. */
MtVec3 mt_polytope_support (const MtPolytope *polytope, MtVec3 direction);

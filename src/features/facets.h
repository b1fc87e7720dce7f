/* A mesh as flat polygons, so that it no longer matters how each was cut into triangles. */
#pragma once

#include "geometry/mesh.h"

#define MT_NO_FACET G_MAXUINT32

/* One edge of a facet's outline. */
typedef struct {
  guint32 from, to; /* Vertices. */
  guint32 beyond;   /* The facet on its other side, or MT_NO_FACET. */
  float cosine;     /* Of the angle between the two normals; -1 with nothing beyond. */
} MtBorder;

typedef struct {
  MtVec3 normal; /* Outward, even if the mesh is inside out. */
  double area;
  const MtBorder *borders; /* In no order. */
  guint n_borders;
  gboolean sliver; /* It is too thin for its normal to be trusted. */
} MtFacet;

typedef struct {
  const MtMesh *mesh;
  double noise;   /* How far rounding may have moved a vertex. */
  MtFacet *items; /* Roughly the widest first. */
  guint count;
  guint32 *of_face; /* MT_NO_FACET for a triangle with two corners in one place. */
  MtBorder *borders;
} MtFacets;

/* The mesh must outlive them. */
MtFacets *mt_facets_new (const MtMesh *mesh);
void mt_facets_free (MtFacets *facets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtFacets, mt_facets_free)

/* Whether the two facets could be neighbours on a curved surface: they bend by under 37°. */
static inline gboolean
mt_border_is_gentle (const MtBorder *border)
{
  return border->cosine > 0.8F;
}

/* Whether they bend by under 1°. A curve so fine merges into facets of very unequal size. */
static inline gboolean
mt_border_is_faint (const MtBorder *border)
{
  return border->cosine > 0.99985F;
}

static inline MtVec3
mt_border_edge (const MtBorder *border, const MtMesh *mesh)
{
  return mt_vec3_sub (mesh->vertices[border->to], mesh->vertices[border->from]);
}

/* How far the facet reaches along @direction. */
static inline MtSpan
mt_facet_project (const MtFacet *facet, const MtMesh *mesh, MtVec3 direction)
{
  MtSpan span = MT_SPAN_EMPTY;

  for (guint i = 0; i < facet->n_borders; i++)
    span = mt_span_include (span, mt_vec3_dot (mesh->vertices[facet->borders[i].from], direction));

  return span;
}

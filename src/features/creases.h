/* The edges at which a mesh's surface bends or ends, as a graph over its welded vertices. */
#pragma once

#include "geometry/mesh.h"

typedef struct {
  guint32 ends[2];
  MtVec3 outward; /* The sum of the normals of its faces. */
} MtCrease;

typedef struct {
  GArray *creases; /* MtCrease */

  /* Those at the vertex v are at[starts[v]] up to at[starts[v + 1]]. */
  guint32 *starts;
  guint32 *at;
} MtCreases;

/* Those whose faces meet at more than @angle, and those that have only one face. */
MtCreases mt_creases_find (const MtMesh *mesh, double angle);
void mt_creases_clear (MtCreases *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtCreases, mt_creases_clear)

static inline const MtCrease *
mt_creases_get (const MtCreases *self, guint index)
{
  return &g_array_index (self->creases, MtCrease, index);
}

static inline guint32
mt_crease_other_end (const MtCrease *crease, guint32 end)
{
  return crease->ends[crease->ends[0] == end];
}

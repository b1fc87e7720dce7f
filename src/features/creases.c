#include "features/creases.h"

#include "geometry/topology.h"

/* Whether the edge from @corner of @face is a crease, and @face the first of those that share it.
 */
static gboolean
find_crease (const MtMesh *mesh, const MtVec3 *normals, guint face, int corner, double cosine,
             MtCrease *crease)
{
  const MtTopology *topology = mt_mesh_get_topology (mesh);
  const guint32 from = mt_topology_vertex (topology, mesh, face, corner);
  const guint32 to = mt_topology_vertex (topology, mesh, face, corner + 1);
  const guint32 end = mt_topology_quieter_end (topology, from, to);
  guint n_neighbours = 0;
  gboolean bends = FALSE;

  *crease = (MtCrease){ { from, to }, normals[face] };

  for (guint i = topology->fan_starts[end]; i < topology->fan_starts[end + 1]; i++) {
    const guint other = topology->fan_faces[i];

    if (other == face || mt_vec3_equal (normals[other], MT_VEC3_ZERO) ||
        mt_topology_edge_direction (topology, mesh, other, from, to) == 0)
      continue;
    if (other < face)
      return FALSE;

    n_neighbours++;
    bends |= mt_vec3_dot (normals[face], normals[other]) < cosine;
    crease->outward = mt_vec3_add (crease->outward, normals[other]);
  }

  return bends || n_neighbours == 0;
}

static void
index_by_vertex (MtCreases *self, guint n_vertices)
{
  const guint n_ends = 2 * self->creases->len;

  self->starts = g_new0 (guint32, n_vertices + 1);
  self->at = g_new (guint32, n_ends);

  for (guint i = 0; i < n_ends; i++)
    self->starts[mt_creases_get (self, i / 2)->ends[i % 2]]++;
  for (guint v = 0; v < n_vertices; v++)
    self->starts[v + 1] += self->starts[v];
  for (guint i = 0; i < n_ends; i++)
    self->at[--self->starts[mt_creases_get (self, i / 2)->ends[i % 2]]] = i / 2;
}

MtCreases
mt_creases_find (const MtMesh *mesh, double angle)
{
  MtCreases self = { .creases = g_array_new (FALSE, FALSE, sizeof (MtCrease)) };
  g_autofree MtVec3 *normals = g_new (MtVec3, mesh->n_faces);
  const double cosine = cos (angle);

  for (guint face = 0; face < mesh->n_faces; face++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, face);

    normals[face] = mt_triangle_normal (&triangle);
  }

  for (guint face = 0; face < mesh->n_faces; face++)
    for (int corner = 0; corner < 3 && !mt_vec3_equal (normals[face], MT_VEC3_ZERO); corner++) {
      MtCrease crease;

      if (find_crease (mesh, normals, face, corner, cosine, &crease))
        g_array_append_val (self.creases, crease);
    }

  index_by_vertex (&self, mesh->n_vertices);
  return self;
}

void
mt_creases_clear (MtCreases *self)
{
  g_clear_pointer (&self->creases, g_array_unref);
  g_clear_pointer (&self->starts, g_free);
  g_clear_pointer (&self->at, g_free);
}

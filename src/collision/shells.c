#include "collision/shells.h"

#include "base/sets.h"
#include "geometry/topology.h"

/* A forest over the vertices, with a tree for each shell. */
static guint32 *
connect (const MtMesh *mesh)
{
  guint32 *leaders =
    g_memdup2 (mt_mesh_get_topology (mesh)->welded, mesh->n_vertices * sizeof (guint32));

  for (guint face = 0; face < mesh->n_faces; face++) {
    for (int k = 1; k < 3; k++)
      mt_sets_unite (leaders, mesh->faces[face].corners[0].vertex,
                     mesh->faces[face].corners[k].vertex);
  }

  return leaders;
}

static void
include (MtExtremes *shell, const MtMesh *mesh, guint32 face)
{
  const MtTriangle triangle = mt_mesh_triangle (mesh, face);
  const MtTriangle largest = mt_mesh_triangle (mesh, shell->face);

  if (mt_triangle_area (&triangle) > mt_triangle_area (&largest))
    shell->face = face;

  for (int i = 0; i < 6; i++)
    for (int k = 0; k < 3; k++)
      if ((i % 2 ? 1 : -1) *
            mt_vec3_get (mt_vec3_sub (triangle.corners[k], mesh->vertices[shell->extremes[i]]),
                         i / 2) >
          0)
        shell->extremes[i] = mesh->faces[face].corners[k].vertex;
}

static gpointer
shells_new (const MtMesh *mesh)
{
  g_autofree guint32 *leaders = connect (mesh);
  g_autofree guint32 *numbers =
    g_new0 (guint32, mesh->n_vertices); /* Of a leader's shell, from 1. */
  GArray *shells = g_array_new (FALSE, FALSE, sizeof (MtExtremes));

  for (guint32 face = 0; face < mesh->n_faces; face++) {
    const guint32 v = mesh->faces[face].corners[0].vertex;
    guint32 *number = &numbers[mt_sets_find (leaders, v)];

    if (*number == 0)
      *number = g_array_append_vals (shells, &(MtExtremes){ face, { v, v, v, v, v, v } }, 1)->len;
    include (&g_array_index (shells, MtExtremes, *number - 1), mesh, face);
  }

  return shells;
}

const GArray *
mt_mesh_get_shells (const MtMesh *mesh)
{
  return mt_mesh_derive (mesh, MT_MESH_SLOT_SHELLS, shells_new, (GDestroyNotify) g_array_unref);
}

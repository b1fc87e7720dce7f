#include "collision/shells.h"

#include "geometry/topology.h"

static guint32
find_leader (guint32 *leaders, guint32 vertex)
{
  while (leaders[vertex] != vertex)
    vertex = leaders[vertex] = leaders[leaders[vertex]];

  return vertex;
}

/* A forest over the vertices, with a tree for each shell. */
static guint32 *
connect (const MtMesh *mesh)
{
  guint32 *leaders =
    g_memdup2 (mt_mesh_get_topology (mesh)->welded, mesh->n_vertices * sizeof (guint32));

  for (guint face = 0; face < mesh->n_faces; face++) {
    for (int k = 1; k < 3; k++) {
      const guint32 a = find_leader (leaders, mesh->faces[face].corners[0].vertex);
      const guint32 b = find_leader (leaders, mesh->faces[face].corners[k].vertex);

      leaders[MAX (a, b)] = MIN (a, b);
    }
  }

  return leaders;
}

static void
include (MtShell *shell, const MtMesh *mesh, guint32 face)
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
  MtShells *self = g_new0 (MtShells, 1);

  self->shells = g_array_new (FALSE, FALSE, sizeof (MtShell));
  self->closed = mt_mesh_get_topology (mesh)->closed;

  for (guint32 face = 0; face < mesh->n_faces; face++) {
    const guint32 v = mesh->faces[face].corners[0].vertex;
    guint32 *number = &numbers[find_leader (leaders, v)];

    if (*number == 0)
      *number =
        g_array_append_vals (self->shells, &(MtShell){ face, { v, v, v, v, v, v } }, 1)->len;
    include (&g_array_index (self->shells, MtShell, *number - 1), mesh, face);
  }

  if (self->closed && self->shells->len == 1)
    self->inward = -copysign (1, mt_mesh_volume (mesh));
  return self;
}

static void
shells_free (gpointer data)
{
  MtShells *self = data;

  g_array_unref (self->shells);
  g_free (self);
}

const MtShells *
mt_mesh_get_shells (const MtMesh *mesh)
{
  return mt_mesh_derive (mesh, MT_MESH_SLOT_SHELLS, shells_new, shells_free);
}

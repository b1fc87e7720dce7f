#include "geometry/decimate.h"

#include "geometry/builder.h"

#include <meshoptimizer.h>

typedef struct {
  float position[3]; /* From the middle of the mesh. */
  MtColour colour;
} Vertex;

static Vertex *
list_corners (const MtMesh *mesh)
{
  Vertex *corners = g_new (Vertex, 3 * (gsize) mesh->n_faces);

  for (gsize i = 0; i < 3 * (gsize) mesh->n_faces; i++) {
    const MtCorner *corner = &mesh->faces[i / 3].corners[i % 3];
    const MtVec3 at = mt_vec3_sub (mesh->vertices[corner->vertex], mt_box_centre (mesh->bounds));

    /* Adding zero makes a negative zero positive, since vertices are compared as bytes. */
    corners[i] =
      (Vertex){ { (float) at.x + 0.0F, (float) at.y + 0.0F, (float) at.z + 0.0F }, corner->colour };
  }

  return corners;
}

/* @kept holds vertices by their numbers, and @firsts a corner of @mesh for each number. */
static MtMesh *
build (const MtMesh *mesh, const guint *kept, gsize count, const guint *firsts, gsize n_vertices)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  g_autofree guint32 *added = g_new0 (guint32, n_vertices);
  MtCorner corners[3];

  mt_mesh_builder_begin (builder, MT_TRANSFORM_IDENTITY, MT_DEFAULT_CREASE);
  for (gsize i = 0; i < count; i++) {
    const MtCorner *old = &mesh->faces[firsts[kept[i]] / 3].corners[firsts[kept[i]] % 3];

    if (added[kept[i]] == 0)
      added[kept[i]] = mt_mesh_builder_add_vertex (builder, mesh->vertices[old->vertex]) + 1;

    corners[i % 3] = (MtCorner){ .vertex = added[kept[i]] - 1, .colour = old->colour };
    if (i % 3 == 2)
      mt_mesh_builder_add_face (builder, corners[0], corners[1], corners[2]);
  }

  return mt_mesh_builder_finish (builder, NULL, NULL);
}

MtMesh *
mt_mesh_decimate (const MtMesh *mesh, double distance)
{
  if (mesh->maps)
    return mt_mesh_ref (mesh);

  const gsize count = 3 * (gsize) mesh->n_faces;
  g_autofree Vertex *corners = list_corners (mesh);
  g_autofree guint *numbers = g_new (guint, count);
  g_autofree guint *kept = g_new (guint, count);
  const gsize n_vertices =
    meshopt_generateVertexRemap (numbers, NULL, count, corners, count, sizeof (Vertex));
  g_autofree Vertex *vertices = g_new0 (Vertex, n_vertices);
  g_autofree guint *firsts = g_new0 (guint, n_vertices);

  for (gsize i = count; i-- > 0;) {
    vertices[numbers[i]] = corners[i];
    firsts[numbers[i]] = (guint) i;
  }

  const double share = distance / mt_vec3_largest (mt_box_size (mesh->bounds));
  const gsize n_kept = meshopt_simplify (kept, numbers, count, vertices->position, n_vertices,
                                         sizeof (Vertex), 0, (float) mt_min (share, 1), 0, NULL);
  MtMesh *lighter = n_kept > 0 ? build (mesh, kept, n_kept, firsts, n_vertices) : NULL;

  return lighter ? lighter : mt_mesh_ref (mesh);
}

#include "geometry/shading.h"

#include "base/memory.h"
#include "geometry/topology.h"

/* A fan with more faces than this is the middle of a disc or a cone, and is shaded flat. */
#define LARGEST_SMOOTHED_FAN 256

/* How many different looks of one vertex are remembered for sharing. */
#define RECENT 4

typedef struct {
  const MtMesh *mesh;
  const MtTopology *topology;
  MtVec3 *normals; /* Of each face. */
  MtVec3 *means;   /* Of the normals at each welded vertex; or zero, where a crease may run. */
  guint32 *recent; /* For each welded vertex, the indices of its last few shaded ones. */
} Surface;

MtShadedVertex
mt_shaded_vertex (MtVec3 position, MtVec3 normal, MtColour colour)
{
  return (MtShadedVertex){
    .position = { (float) position.x, (float) position.y, (float) position.z },
    .normal = { (float) normal.x, (float) normal.y, (float) normal.z },
    .colour = colour,
  };
}

static double
measure_angle (const MtTriangle *triangle, int corner)
{
  const MtVec3 out = mt_triangle_edge (triangle, corner);
  const MtVec3 in = mt_triangle_edge (triangle, (corner + 2) % 3);

  return atan2 (mt_vec3_length (mt_vec3_cross (in, out)), -mt_vec3_dot (in, out));
}

static double
angle_at (const Surface *surface, guint face, guint32 vertex)
{
  int k = 0;

  while (mt_topology_vertex (surface->topology, surface->mesh, face, k) != vertex)
    k++;

  const MtTriangle triangle = mt_mesh_triangle (surface->mesh, face);

  return measure_angle (&triangle, k);
}

/* Faces within half the crease angle of their mean are all smooth with each other. That holds at
 * most vertices of a large mesh, whose corners then need no search. */
static void
find_means (const Surface *surface)
{
  const MtMesh *mesh = surface->mesh;
  float crease = 0;
  double least = 1;

  for (guint face = 0; face < mesh->n_faces; face++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, face);

    surface->normals[face] = mt_triangle_normal (&triangle);
    for (int k = 0; k < 3; k++) {
      MtVec3 *mean = &surface->means[mt_topology_vertex (surface->topology, mesh, face, k)];

      *mean = mt_vec3_step (*mean, surface->normals[face], measure_angle (&triangle, k));
    }
  }

  for (guint i = 0; i < mesh->n_vertices; i++)
    surface->means[i] = mt_vec3_normalize (surface->means[i]);

  for (guint face = 0; face < mesh->n_faces; face++) {
    if (mesh->faces[face].crease != crease) {
      crease = mesh->faces[face].crease;
      least = cos ((double) crease / 2);
    }

    for (int k = 0; k < 3; k++) {
      MtVec3 *mean = &surface->means[mt_topology_vertex (surface->topology, mesh, face, k)];

      if (mt_vec3_dot (*mean, surface->normals[face]) < least)
        *mean = MT_VEC3_ZERO;
    }
  }
}

/* The file's normal, or else the mean over the faces within the crease angle. Weighting by the
 * angle at the vertex makes it independent of how quads were split. */
static MtVec3
corner_normal (const Surface *surface, guint face, int corner)
{
  const MtTopology *topology = surface->topology;
  const float *given = surface->mesh->faces[face].corners[corner].normal;
  const guint32 vertex = mt_topology_vertex (topology, surface->mesh, face, corner);
  MtVec3 sum = mt_vec3 (given[0], given[1], given[2]);

  if (!mt_vec3_equal (sum, MT_VEC3_ZERO))
    return sum;
  if (topology->fan_starts[vertex + 1] - topology->fan_starts[vertex] > LARGEST_SMOOTHED_FAN)
    return surface->normals[face];
  if (!mt_vec3_equal (surface->means[vertex], MT_VEC3_ZERO))
    return surface->means[vertex];

  const double least = cos ((double) surface->mesh->faces[face].crease) - 1e-6;

  for (guint32 i = topology->fan_starts[vertex]; i < topology->fan_starts[vertex + 1]; i++) {
    const guint32 other = topology->fan_faces[i];

    if (mt_vec3_dot (surface->normals[face], surface->normals[other]) >= least)
      sum = mt_vec3_step (sum, surface->normals[other], angle_at (surface, other, vertex));
  }

  return mt_vec3_normalize (sum);
}

/* Whether no neighbour continues the face smoothly over this edge. Of the faces at a crease, only
 * the first answers TRUE. */
static gboolean
owns_feature_edge (const Surface *surface, guint face, int corner)
{
  const MtTopology *topology = surface->topology;
  const guint32 from = mt_topology_vertex (topology, surface->mesh, face, corner);
  const guint32 to = mt_topology_vertex (topology, surface->mesh, face, corner + 1);
  const guint32 end = mt_topology_quieter_end (topology, from, to);

  for (guint32 i = topology->fan_starts[end]; i < topology->fan_starts[end + 1]; i++) {
    const guint32 other = topology->fan_faces[i];
    const int direction = mt_topology_edge_direction (topology, surface->mesh, other, from, to);
    const double alike = -direction * mt_vec3_dot (surface->normals[face], surface->normals[other]);

    if (other != face && direction != 0 && (other < face || alike > cos (MT_DEFAULT_CREASE)))
      return FALSE;
  }

  return !mt_vec3_equal (surface->normals[face], MT_VEC3_ZERO);
}

/* The index of a vertex equal to @vertex, which is added unless one is at hand. */
static guint32
share_vertex (const Surface *surface, GArray *vertices, guint32 welded,
              const MtShadedVertex *vertex)
{
  guint32 *recent = surface->recent + (gsize) RECENT * welded;

  for (int i = 0; i < RECENT; i++)
    if (recent[i] < vertices->len && memcmp (vertices->data + recent[i] * sizeof *vertex,
                                             (const char *) vertex, sizeof *vertex) == 0)
      return recent[i];

  memmove (recent + 1, recent, (RECENT - 1) * sizeof *recent);
  recent[0] = vertices->len;
  g_array_append_vals (vertices, vertex, 1);

  return recent[0];
}

MtShading *
mt_shading_new (const MtMesh *mesh, gboolean with_edges)
{
  g_autofree MtVec3 *normals = mt_new_large (MtVec3, mesh->n_faces);
  g_autofree MtVec3 *means = mt_new_large (MtVec3, mesh->n_vertices);
  g_autofree guint32 *recent = mt_new_large (guint32, (gsize) RECENT * mesh->n_vertices);
  const Surface surface = { mesh, mt_mesh_get_topology (mesh), normals, means, recent };
  MtShading *shading = g_new0 (MtShading, 1);

  shading->vertices = g_array_new (FALSE, FALSE, sizeof (MtShadedVertex));
  shading->triangles = g_array_sized_new (FALSE, FALSE, sizeof (guint32), 3 * mesh->n_faces);
  shading->edges = g_array_new (FALSE, FALSE, sizeof (MtShadedVertex));

  find_means (&surface);

  for (guint face = 0; face < mesh->n_faces; face++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, face);
    MtShadedVertex vertices[4];

    for (int k = 0; k < 3; k++) {
      const MtColour colour = mesh->faces[face].corners[k].colour;

      vertices[k] =
        mt_shaded_vertex (triangle.corners[k], corner_normal (&surface, face, k), colour);
      if (mt_mesh_get_image (mesh, face))
        vertices[k].spot = g_array_index (mesh->maps, MtFaceMap, face).corners[k];
      shading->translucent |= colour.alpha < 255;
    }
    vertices[3] = vertices[0];

    for (int k = 0; k < 3; k++) {
      const guint32 index =
        share_vertex (&surface, shading->vertices,
                      mt_topology_vertex (surface.topology, mesh, face, k), &vertices[k]);

      g_array_append_val (shading->triangles, index);
      if (with_edges && owns_feature_edge (&surface, face, k))
        g_array_append_vals (shading->edges, &vertices[k], 2);
    }
  }

  return shading;
}

void
mt_shading_free (MtShading *shading)
{
  g_array_unref (shading->vertices);
  g_array_unref (shading->triangles);
  g_array_unref (shading->edges);
  g_free (shading);
}

static gpointer
shade (const MtMesh *mesh)
{
  return mt_shading_new (mesh, TRUE);
}

const MtShading *
mt_mesh_get_shading (const MtMesh *mesh)
{
  return mt_mesh_derive (mesh, MT_MESH_SLOT_SHADING, shade, (GDestroyNotify) mt_shading_free);
}

#include "features/bores.h"

#include "features/features.h"
#include "geometry/topology.h"

/* How far a hole may be off the line, as a share of its diameter. */
#define OFF_LINE 0.01

/* The same for the gap that is left, which covers the rounding of a file's numbers. */
#define PLAY 0.001

typedef struct {
  MtVec3 point;
  MtVec3 axis;
} Line;

static MtVec3
get_radial (Line line, MtVec3 point)
{
  const MtVec3 offset = mt_vec3_sub (point, line.point);

  return mt_vec3_step (offset, line.axis, -mt_vec3_dot (offset, line.axis));
}

static gboolean
is_bore (const MtFeature *feature, Line line)
{
  return feature->type == MT_FEATURE_HOLE &&
         mt_vec3_length (get_radial (line, feature->centre)) +
             mt_vec3_length (mt_vec3_cross (feature->axis, line.axis)) *
               mt_max (feature->length, feature->diameter) <=
           OFF_LINE * feature->diameter;
}

/* For each welded vertex, the factor for its distance from the line, or 0. NULL if all are 0. */
static double *
find_factors (const MtMesh *mesh, Line line)
{
  const MtFeatures *features = mt_mesh_get_features (mesh);
  double *factors = NULL;

  for (guint face = 0; face < mesh->n_faces; face++) {
    const guint32 index = features->of_face[face];
    const MtFeature *hole =
      index != MT_NO_FEATURE ? &g_array_index (features->features, MtFeature, index) : NULL;

    if (!hole || !is_bore (hole, line))
      continue;

    const MtTriangle triangle = mt_mesh_triangle (mesh, face);
    double nearest = hole->diameter / 2;

    for (int k = 0; k < 3; k++)
      nearest = mt_min (
        nearest,
        mt_vec3_length (get_radial (
          line,
          mt_vec3_scale (mt_vec3_add (triangle.corners[k], triangle.corners[(k + 1) % 3]), 0.5))));

    factors = factors ? factors : g_new0 (double, mesh->n_vertices);
    for (int k = 0; k < 3; k++) {
      double *factor = &factors[mt_topology_vertex (mt_mesh_get_topology (mesh), mesh, face, k)];

      *factor = mt_max (*factor, hole->diameter / 2 / mt_max (nearest, hole->diameter / 4) + PLAY);
    }
  }

  return factors;
}

MtMesh *
mt_mesh_round_bores (const MtMesh *mesh, const MtTransform *frame, MtVec3 point, MtVec3 axis)
{
  const Line line = { mt_transform_local_point (frame, point),
                      mt_transform_local_direction (frame, axis) };
  g_autofree double *factors = find_factors (mesh, line);

  if (!factors)
    return mt_mesh_ref (mesh);

  const guint32 *welded = mt_mesh_get_topology (mesh)->welded;
  MtVec3 *vertices = g_memdup2 (mesh->vertices, mesh->n_vertices * sizeof *vertices);

  for (guint i = 0; i < mesh->n_vertices; i++)
    if (factors[welded[i]] > 0)
      vertices[i] =
        mt_vec3_step (vertices[i], get_radial (line, vertices[i]), factors[welded[i]] - 1);

  return mt_mesh_new_take_data (vertices, mesh->n_vertices,
                                g_memdup2 (mesh->faces, mesh->n_faces * sizeof *mesh->faces),
                                mesh->n_faces);
}

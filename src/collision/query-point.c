/* The queries about one body and a point or a ray. */
#include "collision/query.h"

#include "base/tolerance.h"
#include "collision/pair.h"
#include "collision/tree.h"

/* A node this many radii away counts as one small patch in the winding number. */
#define FAR_RADII 4.0

/* A winding number that is roughly this close to a half is worked out in full. */
#define WINDING_DOUBT 0.3

typedef struct {
  const MtMesh *mesh;
  MtRay ray;
  double distance;
  guint face;
} RaySearch;

static gboolean
reaches (const MtMesh *mesh, const MtTreeNode *node, MtVec3 point, double reach)
{
  const MtVec3 outside =
    mt_vec3_sub (mt_vec3_abs (mt_vec3_sub (point, node->centre)), node->half_size);

  if (mt_vec3_largest (outside) > reach)
    return FALSE;

  if (mt_tree_is_leaf (node)) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, node->face);

    return mt_vec3_distance (mt_triangle_closest_point (&triangle, point), point) <= reach;
  }

  return reaches (mesh, mt_tree_child (node, 0), point, reach) ||
         reaches (mesh, mt_tree_child (node, 1), point, reach);
}

gboolean
mt_query_reaches (const MtBody *body, MtVec3 point, double reach)
{
  return reaches (body->mesh, mt_mesh_get_tree (body->mesh),
                  mt_transform_local_point (&body->frame, point), reach);
}

/* Van Oosterom and Strackee's formula. */
static double
triangle_solid_angle (const MtTriangle *triangle, MtVec3 point)
{
  const MtVec3 a = mt_vec3_normalize (mt_vec3_sub (triangle->corners[0], point));
  const MtVec3 b = mt_vec3_normalize (mt_vec3_sub (triangle->corners[1], point));
  const MtVec3 c = mt_vec3_normalize (mt_vec3_sub (triangle->corners[2], point));

  return 2 * atan2 (mt_vec3_dot (a, mt_vec3_cross (b, c)),
                    1 + mt_vec3_dot (a, b) + mt_vec3_dot (b, c) + mt_vec3_dot (c, a));
}

/* Barill's fast winding number, to first order. */
static double
solid_angle (const MtMesh *mesh, const MtTreeNode *node, MtVec3 point, double far_radii)
{
  if (mt_tree_is_leaf (node)) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, node->face);

    return triangle_solid_angle (&triangle, point);
  }

  const MtVec3 towards = mt_vec3_sub (node->centre, point);
  const double distance = mt_vec3_length (towards);

  if (distance > far_radii * mt_vec3_length (node->half_size))
    return mt_vec3_dot (node->area, towards) / (distance * distance * distance);

  return solid_angle (mesh, mt_tree_child (node, 0), point, far_radii) +
         solid_angle (mesh, mt_tree_child (node, 1), point, far_radii);
}

gboolean
mt_query_contains (const MtBody *body, MtVec3 point)
{
  const MtVec3 local = mt_transform_local_point (&body->frame, point);
  const MtTreeNode *root = mt_mesh_get_tree (body->mesh);

  if (mt_box_gap (body->mesh->bounds, (MtBox){ local, local }) > 0)
    return FALSE;

  double winding = fabs (solid_angle (body->mesh, root, local, FAR_RADII)) / (4 * G_PI);

  if (fabs (winding - 0.5) < WINDING_DOUBT)
    winding = fabs (solid_angle (body->mesh, root, local, INFINITY)) / (4 * G_PI);

  return winding > 0.5 + MT_EPSILON;
}

static void
cast (RaySearch *search, const MtTreeNode *node)
{
  MtSpan span = { 0, search->distance };

  for (int axis = 0; axis < 3; axis++) {
    const double apart = mt_vec3_get (mt_vec3_sub (node->centre, search->ray.origin), axis);
    const double reach = mt_vec3_get (node->half_size, axis) + MT_EPSILON;

    span = mt_span_narrow (span, (MtSpan){ apart - reach, apart + reach },
                           mt_vec3_get (search->ray.direction, axis));
  }

  if (mt_span_is_empty (span))
    return;

  if (!mt_tree_is_leaf (node)) {
    cast (search, mt_tree_child (node, 0));
    cast (search, mt_tree_child (node, 1));
    return;
  }

  const MtTriangle triangle = mt_mesh_triangle (search->mesh, node->face);
  const double distance = mt_triangle_ray_distance (&triangle, search->ray);

  if (distance < search->distance) {
    search->distance = distance;
    search->face = node->face;
  }
}

double
mt_query_ray (const MtBody *body, MtRay ray, guint *face)
{
  RaySearch search = {
    .mesh = body->mesh,
    .ray = { mt_transform_local_point (&body->frame, ray.origin),
             mt_transform_local_direction (&body->frame, ray.direction) },
    .distance = INFINITY,
  };

  cast (&search, mt_mesh_get_tree (body->mesh));
  if (face && isfinite (search.distance))
    *face = search.face;

  return search.distance;
}

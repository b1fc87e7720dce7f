/* The queries about one body and a point or a ray. */
#include "collision/query.h"

#include "collision/kernel/kernel.h"
#include "collision/pair.h"
#include "collision/winding.h"
#include "geometry/interior.h"

typedef struct {
  MtRaySearch search;
  guint face;
} HitSearch;

static void
visit_for_reach (MtRaySearch *search, guint face)
{
  const MtTriangle triangle = mt_mesh_triangle (search->mesh, face);
  const MtVec3 point = search->ray.origin;

  if (mt_vec3_distance (mt_triangle_closest_point (&triangle, point), point) <= search->margin)
    search->length = -1;
}

gboolean
mt_query_reaches (const MtBody *body, MtVec3 point, double reach)
{
  MtRaySearch search = { .mesh = body->mesh,
                         .ray = { mt_transform_local_point (&body->frame, point), { 0, 0, 1 } },
                         .margin = reach,
                         .visit = visit_for_reach };

  mt_kernel_get ()->along (&search);
  return search.length < 0;
}

static void
visit_for_nearest (MtRaySearch *search, guint face)
{
  const MtTriangle triangle = mt_mesh_triangle (search->mesh, face);
  const MtVec3 point = search->ray.origin;

  if (mt_box_separation (mt_triangle_bounds (&triangle), (MtBox){ point, point }) > search->margin)
    return;

  const double distance = mt_vec3_distance (mt_triangle_closest_point (&triangle, point), point);

  if (distance <= search->margin) {
    search->margin = distance;
    ((HitSearch *) search)->face = face;
  }
}

double
mt_query_nearest (const MtBody *body, MtVec3 point, double limit, guint *face)
{
  HitSearch self = {
    .search = { .mesh = body->mesh,
                .ray = { mt_transform_local_point (&body->frame, point), { 0, 0, 1 } },
                .margin = limit,
                .visit = visit_for_nearest },
    .face = G_MAXUINT,
  };

  mt_kernel_get ()->along (&self.search);
  if (self.face == G_MAXUINT)
    return INFINITY;

  *face = self.face;
  return self.search.margin;
}

gboolean
mt_query_contains (const MtBody *body, MtVec3 point)
{
  const MtVec3 local = mt_transform_local_point (&body->frame, point);
  const MtMesh *boundary =
    mt_box_holds (body->mesh->bounds, local) ? mt_mesh_get_boundary (body->mesh) : NULL;

  return boundary && mt_winding_number (boundary, local) != 0;
}

static void
visit_for_crossing (MtRaySearch *search, guint face)
{
  const MtTriangle triangle = mt_mesh_triangle (search->mesh, face);

  if (mt_triangle_ray_distance (&triangle, search->ray) <= search->length)
    search->length = -1;
}

gboolean
mt_query_crosses (const MtMesh *mesh, MtVec3 from, MtVec3 to)
{
  MtRaySearch search = { .mesh = mesh,
                         .ray = { from, mt_vec3_normalize (mt_vec3_sub (to, from)) },
                         .length = mt_vec3_distance (from, to),
                         .visit = visit_for_crossing };

  if (search.length > 0)
    mt_kernel_get ()->along (&search);

  return search.length < 0;
}

static void
visit_for_hit (MtRaySearch *search, guint face)
{
  const MtTriangle triangle = mt_mesh_triangle (search->mesh, face);
  const double distance = mt_triangle_ray_distance (&triangle, search->ray);

  if (distance < search->length) {
    search->length = distance;
    ((HitSearch *) search)->face = face;
  }
}

double
mt_query_ray (const MtBody *body, MtRay ray, guint *face)
{
  HitSearch self = { .search = {
                       .mesh = body->mesh,
                       .ray = { mt_transform_local_point (&body->frame, ray.origin),
                                mt_transform_local_direction (&body->frame, ray.direction) },
                       .length = INFINITY,
                       .visit = visit_for_hit,
                     } };

  mt_kernel_get ()->along (&self.search);
  if (face && isfinite (self.search.length))
    *face = self.face;
  return self.search.length;
}

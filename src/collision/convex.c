/* libccd has no distance query, so each polytope is rounded out by half the reach and the two are
 * tested for intersection by Minkowski portal refinement. Its tolerances are absolute, and suit
 * millimetres. */
#include "collision/convex.h"

#include "geometry/polytope.h"

#include <ccd/ccd.h>

typedef struct {
  const MtPolytope *polytope;
  MtTransform frame;
  double margin;
} Rounded;

static void
support (const void *object, const ccd_vec3_t *direction, ccd_vec3_t *result)
{
  const Rounded *shape = object;
  const MtVec3 unit =
    mt_vec3_normalize (mt_vec3 (direction->v[0], direction->v[1], direction->v[2]));
  const MtVec3 vertex =
    mt_polytope_support (shape->polytope, mt_transform_local_direction (&shape->frame, unit));
  const MtVec3 point =
    mt_vec3_step (mt_transform_point (&shape->frame, vertex), unit, shape->margin);

  ccdVec3Set (result, point.x, point.y, point.z);
}

static void
centre (const void *object, ccd_vec3_t *result)
{
  const Rounded *shape = object;
  const MtVec3 point = mt_transform_point (&shape->frame, shape->polytope->centre);

  ccdVec3Set (result, point.x, point.y, point.z);
}

gboolean
mt_convex_within (const MtBody *a, const MtBody *b, double reach)
{
  const Rounded first = { mt_mesh_get_polytope (a->mesh), a->frame, reach / 2 };
  const Rounded second = { mt_mesh_get_polytope (b->mesh), b->frame, reach / 2 };
  ccd_t ccd;

  CCD_INIT (&ccd);
  ccd.support1 = ccd.support2 = support;
  ccd.center1 = ccd.center2 = centre;
  ccd.mpr_tolerance = 1e-5;

  /* The default is unbounded. */
  ccd.max_iterations = 100;

  return ccdMPRIntersect (&first, &second, &ccd) != 0;
}

/* Conservative advancement: no step is longer than the gap that it could close. A pin in its bore
 * would keep the steps tiny all the way, so pairs of triangles that the motion can never bring
 * together are left out. */
#include "collision/passage.h"

#include "base/tolerance.h"
#include "collision/overlap.h"
#include "collision/pair.h"
#include "collision/query.h"

/* Triangles are looked at within at most this share of the smaller body's size. */
#define WIDEST_LOOK 0.01

/* In the still body's frame. */
typedef struct {
  MtScrew screw;
  double step; /* A share of the screw. */
  gboolean is_near;
  gboolean may_touch;
} Look;

static gboolean
are_apart (MtSpan a, MtSpan b)
{
  return a.from >= b.to - MT_TOUCH_TOLERANCE || b.from >= a.to - MT_TOUCH_TOLERANCE;
}

static MtSpan
find_radii (const MtTriangle *triangle, const MtScrew *screw)
{
  MtTriangle seen;
  double most = 0;

  for (int i = 0; i < 3; i++) {
    seen.corners[i] = mt_vec3_cross (mt_vec3_sub (triangle->corners[i], screw->pivot), screw->axis);
    most = mt_max (most, mt_vec3_length (seen.corners[i]));
  }

  return (MtSpan){ mt_vec3_length (mt_triangle_closest_point (&seen, MT_VEC3_ZERO)), most };
}

/* How far the points at which the two could meet go in the whole motion; 0 if there are none. */
static double
find_way (const MtTriangle *moving, const MtTriangle *still, const MtScrew *screw)
{
  if (screw->angle == 0)
    return mt_pair_blocks (moving, still, screw->axis) ? fabs (screw->slide) : 0;

  if (fabs (screw->slide) < MT_SAVED_EPSILON &&
      are_apart (mt_triangle_project (moving, screw->axis),
                 mt_triangle_project (still, screw->axis)))
    return 0;

  const MtSpan radii[] = { find_radii (moving, screw), find_radii (still, screw) };

  return are_apart (radii[0], radii[1])
           ? 0
           : hypot (screw->angle * mt_min (radii[0].to, radii[1].to), screw->slide);
}

static gboolean
shorten_step (const MtTriangle *moving, const MtTriangle *still, gpointer data)
{
  Look *look = data;
  const double way = find_way (moving, still, &look->screw);

  look->is_near = TRUE;

  if (way > 0) {
    const double gap = mt_pair_gap (moving, still).distance;

    look->step = mt_min (look->step, mt_max (gap, MT_PASSAGE_STEP) / way);
    look->may_touch |= gap <= 2 * MT_PASSAGE_STEP;
  }

  return FALSE;
}

double
mt_passage_find (const MtBody *moving, const MtBody *still, const MtScrew *screw, MtVec3 *where)
{
  const MtScrew local = { mt_transform_local_point (&still->frame, screw->pivot),
                          mt_transform_local_direction (&still->frame, screw->axis), screw->angle,
                          screw->slide };
  const double way = mt_screw_measure (screw, moving->mesh->bounds, &moving->frame);
  const double widest = mt_max (WIDEST_LOOK * mt_min (mt_box_diagonal (moving->mesh->bounds),
                                                      mt_box_diagonal (still->mesh->bounds)),
                                4 * MT_PASSAGE_STEP);
  double reach = 4 * MT_PASSAGE_STEP;
  double safe = 0;
  double share = 0;

  while (safe < 1 && way > MT_EPSILON) {
    const MtBody body = { moving->mesh, mt_screw_apply (screw, &moving->frame, share) };
    Look look = { .screw = local, .step = reach / way };

    mt_query_pairs (&body, still, reach, shorten_step, &look);

    if (look.may_touch && share > 0 && mt_overlap_find (&body, still, where))
      return safe;

    if (!look.is_near)
      look.step =
        (mt_query_quick_gap (&body, still, (1 - share) * way + reach).distance - MT_GAP_TOLERANCE) /
        way;

    safe = share;
    share = mt_min (share + look.step, 1);
    reach = CLAMP (4 * look.step * way, 4 * MT_PASSAGE_STEP, widest);
  }

  return 1;
}

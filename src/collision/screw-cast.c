/* Conservative advancement: no step is longer than the gap that it could close. A pin in its bore
 * would keep the steps tiny all the way, so pairs of triangles that the motion can never bring
 * together are left out. */
#include "collision/screw-cast.h"

#include "base/tolerance.h"
#include "collision/ccd-candidates.h"
#include "collision/overlap.h"
#include "collision/pair.h"

/* In millimetres: triangles this near each other call for a test of overlap. */
#define NEAR (2 * MT_SCREW_CAST_STEP)

/* A long look ahead meets many triangles, so it grows by this factor from the last step, and takes
 * in no more than so many radians. */
#define GROWTH 4
#define WIDEST_LOOK 0.1

typedef struct {
  double step; /* A share of the screw. */
  gboolean may_touch;
} Look;

/* Whether @other is further than @gap from the plane of @own, or from a plane that stands on one of
 * its edges. That settles most pairs, far sooner than their true gap would. */
static gboolean
is_beyond (const MtTriangle *own, const MtTriangle *other, double gap)
{
  const MtVec3 normal = mt_triangle_cross (own);

  for (int i = -1; i < 3; i++) {
    const MtVec3 axis = i < 0 ? normal : mt_vec3_cross (mt_triangle_edge (own, i), normal);
    const MtSpan a = mt_triangle_project (own, axis);
    const MtSpan b = mt_triangle_project (other, axis);

    if (mt_max (b.from - a.to, a.from - b.to) > gap * mt_vec3_length (axis))
      return TRUE;
  }

  return FALSE;
}

static double
shorten_step (const MtTriangle *moving, const MtTriangle *still, double way, gpointer data)
{
  Look *look = data;
  const double enough = mt_max (look->step * way, NEAR);

  if (is_beyond (still, moving, enough) || is_beyond (moving, still, enough))
    return look->step;

  const double gap = mt_pair_gap (moving, still).distance;

  look->step = mt_min (look->step, mt_max (gap, MT_SCREW_CAST_STEP) / way);
  look->may_touch |= gap <= NEAR;
  return look->step;
}

double
mt_screw_cast (const MtBody *moving, const MtBody *still, const MtScrew *screw, MtVec3 *where)
{
  const double way = mt_screw_measure (screw, moving->mesh->bounds, &moving->frame);
  const double widest = screw->angle > WIDEST_LOOK ? WIDEST_LOOK / screw->angle : 1;
  double step = widest;
  double safe = 0;
  double share = 0;

  while (safe < 1 && way > MT_EPSILON) {
    const MtBody body = { moving->mesh, mt_screw_apply (screw, &moving->frame, share) };
    Look look = { .step = mt_min (mt_min (GROWTH * step, widest), 1 - share) };

    mt_ccd_find_candidates (&body, still, screw, look.step, NEAR, shorten_step, &look);

    if (look.may_touch && share > 0 && mt_overlap_find (&body, still, where))
      return safe;

    step = look.step;
    safe = share;
    share = step < 1 - share ? share + step : 1;
  }

  return 1;
}

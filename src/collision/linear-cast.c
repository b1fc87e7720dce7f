#include "collision/linear-cast.h"

#include "base/tolerance.h"
#include "collision/kernel/kernel.h"
#include "collision/overlap.h"
#include "collision/pair.h"

/* In touch tolerances: how far to go on to see whether two faces that lie on each other press. */
#define TRIAL_DEPTH 20

/* All but the bodies are in the still one's frame. */
typedef struct {
  MtSearch search;
  const MtBody *bodies[2];
  MtCastHit hit;
  int presses; /* 1 or -1 once that has been tried. */
} Search;

static gboolean
presses (Search *self)
{
  const MtBody *still = self->bodies[1];
  const MtBody further =
    mt_body_moved (self->bodies[0], mt_transform_direction (&still->frame, self->search.direction),
                   TRIAL_DEPTH * MT_TOUCH_TOLERANCE);
  MtVec3 where;

  if (self->presses == 0)
    self->presses = mt_overlap_find (&further, still, &where) ? 1 : -1;

  return self->presses > 0;
}

/* Two triangles that touch already may be going in or coming out. The travels at which they really
 * cross tell which, unless they lie flat on each other and never do. */
static void
visit (MtSearch *search, const MtTriangle *moving, const MtTriangle *still)
{
  Search *self = (Search *) search;
  const MtVec3 direction = search->direction;

  if (!mt_pair_blocks (moving, still, direction))
    return;

  MtVec3 normal;
  const MtSpan touching = mt_pair_entry (moving, still, direction, 0, &normal);

  if (touching.from >= search->cutoff || mt_max (touching.from, touching.to) < -MT_TOUCH_TOLERANCE)
    return;

  if (touching.from <= MT_SAVED_EPSILON) {
    MtVec3 deep_normal;
    const MtSpan crossing =
      mt_pair_entry (moving, still, direction, MT_TOUCH_TOLERANCE, &deep_normal);

    if (mt_span_is_empty (crossing) ? !presses (self) : crossing.to < 0)
      return;

    normal = mt_span_is_empty (crossing) ? normal : deep_normal;
  }

  const double travel = mt_max (touching.from, 0);
  const MtTransform shift = mt_transform_translation (mt_vec3_scale (direction, travel));
  const MtTriangle moved = mt_triangle_transform (moving, &shift);

  self->hit = (MtCastHit){ travel, mt_pair_gap (&moved, still).points[1], normal };
  search->cutoff = travel > 0 ? travel : -INFINITY;
}

MtCastHit
mt_linear_cast (const MtBody *moving, const MtBody *still, MtVec3 direction, double length)
{
  Search self = { mt_search_between (moving, still), { moving, still }, { .travel = INFINITY }, 0 };

  self.search.visit = visit;
  self.search.direction = mt_transform_local_direction (&still->frame, direction);
  self.search.start = -MT_TOUCH_TOLERANCE;
  self.search.cutoff = length;
  mt_kernel_get ()->sweep (&self.search);

  return (MtCastHit){ self.hit.travel, mt_transform_point (&still->frame, self.hit.point),
                      mt_transform_direction (&still->frame, self.hit.normal) };
}

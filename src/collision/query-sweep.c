/* The queries about one body sliding past another. */
#include "collision/query.h"

#include "base/tolerance.h"
#include "collision/kernel/kernel.h"
#include "collision/pair.h"
#include "collision/spans.h"

typedef struct {
  MtSearch search;
  GArray *spans;
} SpanSearch;

typedef struct {
  MtSearch search; /* Its cutoff is the earliest travel found so far, or the end of the range. */
  MtApproachMode mode;
  double first;
} ApproachSearch;

static MtSearch
begin_sweep (const MtBody *moving, const MtBody *still, MtVec3 direction)
{
  MtSearch search = mt_search_between (moving, still);

  search.direction = mt_transform_local_direction (&still->frame, direction);
  search.start = -INFINITY;
  search.cutoff = INFINITY;
  return search;
}

static void
visit_for_spans (MtSearch *search, const MtTriangle *moving, const MtTriangle *still)
{
  const SpanSearch *self = (SpanSearch *) search;

  if (mt_pair_blocks (moving, still, search->direction))
    mt_spans_add (self->spans, mt_pair_contact_span (moving, still, search->direction));
}

GArray *
mt_query_blocked_spans (const MtBody *moving, const MtBody *still, MtVec3 direction)
{
  SpanSearch self = { begin_sweep (moving, still, direction),
                      g_array_new (FALSE, FALSE, sizeof (MtSpan)) };

  self.search.visit = visit_for_spans;
  self.search.covered = self.spans;
  mt_kernel_get ()->sweep (&self.search);

  return self.spans;
}

/* A surface that is touched at the start may as well be one that the body leaves. */
static gboolean
blocks_ahead (const MtTriangle *moving, const MtTriangle *still, MtVec3 direction, double start)
{
  return mt_pair_blocks (moving, still, direction) &&
         mt_pair_contact_span (moving, still, direction).from > start + MT_TOUCH_TOLERANCE;
}

static void
visit_for_approach (MtSearch *search, const MtTriangle *moving, const MtTriangle *still)
{
  ApproachSearch *self = (ApproachSearch *) search;

  if (self->mode == MT_APPROACH_BLOCKING &&
      !blocks_ahead (moving, still, search->direction, search->start))
    return;

  self->first =
    mt_min (self->first, mt_pair_approach (moving, still, search->direction, search->margin,
                                           (MtSpan){ search->start, search->cutoff }));
  search->cutoff = self->first == search->start ? -INFINITY : mt_min (search->cutoff, self->first);
}

double
mt_query_approach (const MtBody *moving, const MtBody *still, MtVec3 direction, double threshold,
                   MtSpan range, MtApproachMode mode)
{
  ApproachSearch self = { begin_sweep (moving, still, direction), mode, INFINITY };

  self.search.visit = visit_for_approach;
  self.search.margin = threshold;
  self.search.start = range.from;
  self.search.cutoff = range.to;
  mt_kernel_get ()->sweep (&self.search);

  return self.first;
}

static void
visit_for_passing (MtSearch *search, const MtTriangle *moving, const MtTriangle *still)
{
  const double gap = mt_pair_passing_gap (moving, still, search->direction);

  search->cutoff = gap > 0 ? mt_min (search->cutoff, gap) : -INFINITY;
}

double
mt_query_passing_gap (const MtBody *moving, const MtBody *still, MtVec3 direction)
{
  MtSearch search = begin_sweep (moving, still, direction);

  search.visit = visit_for_passing;
  mt_kernel_get ()->passing (&search);

  return mt_max (search.cutoff, 0);
}

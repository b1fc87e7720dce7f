/* The queries about one body sliding past another. */
#include "collision/query.h"

#include "base/tolerance.h"
#include "collision/pair.h"
#include "collision/search.h"
#include "collision/spans.h"

typedef struct {
  MtSearch search;
  GArray *spans;
} SpanSearch;

typedef struct {
  MtSearch search; /* Its cutoff is the earliest travel found so far. */
  double threshold;
  double start;
  MtApproachMode mode;
} ApproachSearch;

/* Boxes that meet only while the way is known to be blocked have nothing to add. */
static double
rank_for_spans (const MtSearch *search, const MtTreeNode *moving, const MtTreeNode *still)
{
  const SpanSearch *self = (const SpanSearch *) search;
  const MtSpan span = mt_search_box_span (search, moving, still, MT_EPSILON);

  if (mt_span_is_empty (span) || mt_spans_cover (self->spans, span))
    return INFINITY;

  return span.from - span.to;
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
  SpanSearch self = {
    .search = { .rank = rank_for_spans, .visit = visit_for_spans, .cutoff = INFINITY },
    .spans = g_array_new (FALSE, FALSE, sizeof (MtSpan)),
  };

  mt_search_run (&self.search, moving, still, direction);
  return self.spans;
}

static double
rank_for_approach (const MtSearch *search, const MtTreeNode *moving, const MtTreeNode *still)
{
  const ApproachSearch *self = (const ApproachSearch *) search;
  MtSpan span = mt_search_box_span (search, moving, still, self->threshold + MT_EPSILON);

  span.from = mt_max (span.from, self->start);
  return mt_span_is_empty (span) ? INFINITY : span.from;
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
  const ApproachSearch *self = (ApproachSearch *) search;
  const MtSpan range = { self->start, search->cutoff };

  if (self->mode == MT_APPROACH_ANY || blocks_ahead (moving, still, search->direction, self->start))
    search->cutoff = mt_min (
      search->cutoff, mt_pair_approach (moving, still, search->direction, self->threshold, range));
}

double
mt_query_approach (const MtBody *moving, const MtBody *still, MtVec3 direction, double threshold,
                   double start, MtApproachMode mode)
{
  ApproachSearch self = {
    .search = { .rank = rank_for_approach, .visit = visit_for_approach, .cutoff = INFINITY },
    .threshold = threshold,
    .start = start,
    .mode = mode,
  };

  mt_search_run (&self.search, moving, still, direction);
  return self.search.cutoff;
}

static void
visit_for_passing (MtSearch *search, const MtTriangle *moving, const MtTriangle *still)
{
  search->cutoff = mt_min (search->cutoff, mt_pair_passing_gap (moving, still, search->direction));
}

double
mt_query_passing_gap (const MtBody *moving, const MtBody *still, MtVec3 direction)
{
  MtSearch search = { .rank = mt_search_box_passing_gap,
                      .visit = visit_for_passing,
                      .cutoff = INFINITY };

  mt_search_run (&search, moving, still, direction);
  return search.cutoff;
}

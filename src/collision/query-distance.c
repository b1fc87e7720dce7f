/* The queries about two bodies at rest. */
#include "collision/query.h"

#include "base/tolerance.h"
#include "collision/pair.h"
#include "collision/search.h"

typedef struct {
  MtSearch search;
  MtGap best;
} GapSearch;

typedef struct {
  MtSearch search;
  MtPairFunc func;
  gpointer data;
  gboolean stopped;
} PairSearch;

static void
visit_for_gap (MtSearch *search, const MtTriangle *a, const MtTriangle *b)
{
  GapSearch *self = (GapSearch *) search;
  const MtGap gap = mt_pair_gap (a, b);

  if (gap.distance < search->cutoff) {
    self->best = gap;

    /* Without the epsilon, every tie between parallel faces would be opened. */
    search->cutoff = gap.distance - MT_EPSILON;
  }
}

MtGap
mt_query_gap (const MtBody *a, const MtBody *b, double limit)
{
  GapSearch self = {
    .search = { .rank = mt_search_box_gap, .visit = visit_for_gap, .cutoff = limit },
    .best = { .distance = INFINITY },
  };

  mt_search_run (&self.search, a, b, MT_VEC3_ZERO);
  for (int i = 0; i < 2; i++)
    self.best.points[i] = mt_transform_point (&b->frame, self.best.points[i]);

  return self.best;
}

static void
visit_for_caller (MtSearch *search, const MtTriangle *a, const MtTriangle *b)
{
  PairSearch *self = (PairSearch *) search;
  const MtTriangle world_a = mt_triangle_transform (a, &search->still->frame);
  const MtTriangle world_b = mt_triangle_transform (b, &search->still->frame);

  self->stopped = self->func (&world_a, &world_b, self->data);
  if (self->stopped)
    search->cutoff = -INFINITY;
}

gboolean
mt_query_pairs (const MtBody *a, const MtBody *b, double reach, MtPairFunc func, gpointer data)
{
  PairSearch self = {
    .search = { .rank = mt_search_box_gap,
                .visit = visit_for_caller,
                .cutoff = reach + MT_EPSILON },
    .func = func,
    .data = data,
  };

  mt_search_run (&self.search, a, b, MT_VEC3_ZERO);
  return self.stopped;
}

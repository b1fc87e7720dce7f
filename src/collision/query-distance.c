/* The queries about two bodies at rest. */
#include "collision/query.h"

#include "base/tolerance.h"
#include "collision/kernel/kernel.h"
#include "collision/pair.h"
#include "collision/shells.h"
#include "geometry/interior.h"
#include "geometry/topology.h"

typedef struct {
  MtSearch search;
  double tolerance;
  MtGap best;
} GapSearch;

typedef struct {
  MtSearch search;
  MtPairFunc func;
  gpointer data;
} PairSearch;

void
mt_query_prepare (const MtMesh *mesh)
{
  /* Only an open mesh is slow to mend, and is sure to need a tree for its inside. */
  const MtMesh *boundary = mt_mesh_get_topology (mesh)->closed ? NULL : mt_mesh_get_boundary (mesh);

  mt_mesh_get_tree (mesh);
  mt_mesh_get_shells (mesh);
  if (boundary)
    mt_mesh_get_tree (boundary);
}

static void
visit_for_gap (MtSearch *search, const MtTriangle *a, const MtTriangle *b)
{
  GapSearch *self = (GapSearch *) search;
  const MtGap gap = mt_pair_gap (a, b);

  if (gap.distance < self->best.distance) {
    self->best = gap;
    search->cutoff = gap.distance > self->tolerance ? gap.distance - self->tolerance : -INFINITY;
    search->direction = mt_vec3_normalize (mt_vec3_sub (gap.points[1], gap.points[0]));
  }
}

static MtGap
find_gap (const MtBody *a, const MtBody *b, double limit, double tolerance)
{
  GapSearch self = { mt_search_between (a, b), tolerance, { .distance = limit } };

  self.search.visit = visit_for_gap;
  self.search.cutoff = limit - tolerance;
  mt_kernel_get ()->closest (&self.search);

  if (self.best.distance == limit)
    return (MtGap){ .distance = INFINITY };

  for (int i = 0; i < 2; i++)
    self.best.points[i] = mt_transform_point (&b->frame, self.best.points[i]);
  return self.best;
}

MtGap
mt_query_gap (const MtBody *a, const MtBody *b, double limit)
{
  return find_gap (a, b, limit, 0);
}

MtGap
mt_query_quick_gap (const MtBody *a, const MtBody *b, double limit)
{
  return find_gap (a, b, limit, MT_GAP_TOLERANCE);
}

static void
visit_for_caller (MtSearch *search, const MtTriangle *a, const MtTriangle *b)
{
  const PairSearch *self = (PairSearch *) search;

  if (self->func (a, b, self->data))
    search->cutoff = -INFINITY;
}

gboolean
mt_query_pairs (const MtBody *a, const MtBody *b, double reach, MtPairFunc func, gpointer data)
{
  PairSearch self = { mt_search_between (a, b), func, data };

  self.search.visit = visit_for_caller;
  self.search.cutoff = reach + MT_EPSILON;
  mt_kernel_get ()->near (&self.search);

  return self.search.cutoff == -INFINITY;
}

static gboolean
is_within (const MtTriangle *a, const MtTriangle *b, gpointer reach)
{
  return mt_pair_gap (a, b).distance < *(const double *) reach;
}

gboolean
mt_query_within (const MtBody *a, const MtBody *b, double reach)
{
  return mt_query_pairs (a, b, reach, is_within, &reach);
}

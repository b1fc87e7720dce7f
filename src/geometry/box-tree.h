/* A tree of axis-aligned boxes that is quick to build, for searches that are few. */
#pragma once

#include "math/box.h"

typedef struct MtBoxTree MtBoxTree;

typedef MtBox (*MtBoxFunc) (guint item, gconstpointer data);

/* Returns TRUE to end the search. */
typedef gboolean (*MtBoxVisitFunc) (guint item, gpointer data);

/* Of the items from 0 up to @count, which is at least 1. */
MtBoxTree *mt_box_tree_new (guint count, MtBoxFunc get_box, gconstpointer data);
void mt_box_tree_free (MtBoxTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtBoxTree, mt_box_tree_free)

/* Both visit the items whose boxes are met, and a few others. TRUE if a visit ended the search. */
gboolean mt_box_tree_search (const MtBoxTree *tree, MtBox box, MtBoxVisitFunc visit, gpointer data);
gboolean mt_box_tree_trace (const MtBoxTree *tree, MtRay ray, MtSpan range, MtBoxVisitFunc visit,
                            gpointer data);

/* The part of @range in which @ray is within @box. */
static inline MtSpan
mt_box_clip_ray (MtBox box, MtRay ray, MtSpan range)
{
  const MtVec3 low = mt_vec3_sub (box.min, ray.origin);
  const MtVec3 high = mt_vec3_sub (box.max, ray.origin);

  range = mt_span_narrow (range, (MtSpan){ low.x, high.x }, ray.direction.x);
  range = mt_span_narrow (range, (MtSpan){ low.y, high.y }, ray.direction.y);
  return mt_span_narrow (range, (MtSpan){ low.z, high.z }, ray.direction.z);
}

/* The reciprocals of its direction, which spare the test of many boxes its divisions. */
static inline MtVec3
mt_ray_get_pace (MtRay ray)
{
  const MtVec3 way = ray.direction;

  return mt_vec3 (way.x != 0 ? 1 / way.x : G_MAXFLOAT, way.y != 0 ? 1 / way.y : G_MAXFLOAT,
                  way.z != 0 ? 1 / way.z : G_MAXFLOAT);
}

static inline gboolean
mt_box_meets_ray (const MtBox *box, MtVec3 origin, MtVec3 pace, MtSpan range)
{
  const MtVec3 low = mt_vec3_sub (box->min, origin);
  const MtVec3 high = mt_vec3_sub (box->max, origin);
  const MtVec3 a = { low.x * pace.x, low.y * pace.y, low.z * pace.z };
  const MtVec3 b = { high.x * pace.x, high.y * pace.y, high.z * pace.z };
  const MtVec3 out = mt_vec3_max (a, b);

  return mt_max (mt_vec3_largest (mt_vec3_min (a, b)), range.from) <=
         mt_min (mt_min (out.x, out.y), mt_min (out.z, range.to));
}

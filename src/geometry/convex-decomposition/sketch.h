/* A rough convex hull, for comparing thousands of choices. It may fall short of the true one. */
#pragma once

#include "geometry/polytope.h"

typedef struct {
  GArray *vertices; /* MtVec3, from among the points. All of them if they span no volume. */
  GArray *planes;   /* MtHalfSpace. None if the points span no volume. */
  double volume;
  double blur; /* How far a plane may be from where it belongs. */
} MtSketch;

/* Of one or more MtVec3. It takes in the outermost points first, and no more than @most. */
MtSketch mt_sketch_make (const GArray *points, guint most);
void mt_sketch_clear (MtSketch *sketch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtSketch, mt_sketch_clear)

gboolean mt_sketch_contains (const MtSketch *sketch, MtVec3 point);

/* How far @ray surely runs before it leaves, up to @limit. */
double mt_sketch_run (const MtSketch *sketch, MtRay ray, double limit);

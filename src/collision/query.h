/* Exact questions about the surfaces of bodies, answered through their bounding trees.
 *
 * This is all that the rest of Mortise knows of the trees. Points and directions are in the world
 * frame, directions are unit vectors, and every function is thread-safe. */
#pragma once

#include "collision/body.h"

/* Gets two triangles in the bodies' order, both in the second body's frame. Returns TRUE to stop.
 */
typedef gboolean (*MtPairFunc) (const MtTriangle *a, const MtTriangle *b, gpointer data);

typedef enum {
  MT_APPROACH_ANY,      /* Every surface counts. */
  MT_APPROACH_BLOCKING, /* Only surfaces in the way ahead, and not yet touched, count. */
} MtApproachMode;

/* Works out now what the queries need of a mesh, rather than in the first of them. */
void mt_query_prepare (const MtMesh *mesh);

/* The closest points of the surfaces. The distance is INFINITY if it is not under @limit. */
MtGap mt_query_gap (const MtBody *a, const MtBody *b, double limit);

/* The same, but the gap and the limit may be off by MT_GAP_TOLERANCE. That is much quicker where
 * many pairs of triangles tie, as round a pin in its bore. */
MtGap mt_query_quick_gap (const MtBody *a, const MtBody *b, double limit);

/* Whether the gap is under @reach. */
gboolean mt_query_within (const MtBody *a, const MtBody *b, double reach);

/* Calls @func on at least all pairs of triangles within @reach. TRUE if it stopped the search. */
gboolean mt_query_pairs (const MtBody *a, const MtBody *b, double reach, MtPairFunc func,
                         gpointer data);

/* The travels along the whole line of @direction at which @moving runs into @still's surface,
 * as MtSpan in rising order. Spans that only abut are kept apart: an exact fit may lie between. */
GArray *mt_query_blocked_spans (const MtBody *moving, const MtBody *still, MtVec3 direction);

/* The first travel within @range at which the gap is down to @threshold, or INFINITY. */
double mt_query_approach (const MtBody *moving, const MtBody *still, MtVec3 direction,
                          double threshold, MtSpan range, MtApproachMode mode);

/* The smallest gap on the whole line along @direction. */
double mt_query_passing_gap (const MtBody *moving, const MtBody *still, MtVec3 direction);

/* Whether some of the surface is within @reach of @point. */
gboolean mt_query_reaches (const MtBody *body, MtVec3 point, double reach);

/* How far the surface is from @point; INFINITY if that is over @limit. Otherwise it sets *@face. */
double mt_query_nearest (const MtBody *body, MtVec3 point, double limit, guint *face);

/* Whether @point is inside, as geometry/interior.h has it. */
gboolean mt_query_contains (const MtBody *body, MtVec3 point);

/* Whether the surface lies between two points, which are in the mesh's own frame. */
gboolean mt_query_crosses (const MtMesh *mesh, MtVec3 from, MtVec3 to);

/* How far along @ray the surface is first met, or INFINITY. If it is, sets @face unless NULL. */
double mt_query_ray (const MtBody *body, MtRay ray, guint *face);

/* An overlap shows in one of three ways: two triangles cross; a surface enters the other solid
 * along edges, as happens between boxes of one section; or a whole shell lies inside. */
#include "collision/overlap.h"

#include "base/tolerance.h"
#include "collision/pair.h"
#include "collision/query.h"
#include "geometry/topology.h"

/* How deep to look behind a surface, in tolerances. */
#define SEED_DEPTH 2.0
#define ENTRY_DEPTH 16.0

typedef struct {
  const MtBody *body;
  double inward; /* The sign of the side of its faces that is inside, or 0 if that is unknown. */
} Solid;

typedef struct {
  Solid solids[2];
  MtVec3 where;
} Witness;

static gboolean
is_deep_inside (const MtBody *body, MtVec3 point)
{
  return !mt_query_reaches (body, point, MT_TOUCH_TOLERANCE) && mt_query_contains (body, point);
}

static gboolean
find_crossing (const MtTriangle *a, const MtTriangle *b, gpointer data)
{
  MtVec3 *where = data;

  if (!mt_pair_crosses (a, b, MT_TOUCH_TOLERANCE))
    return FALSE;

  *where = mt_pair_gap (a, b).points[0];
  return TRUE;
}

/* The middle of the piece of @triangle that lies on the side of a plane that @normal points to. */
static MtVec3
middle_beyond (const MtTriangle *triangle, MtVec3 on_plane, MtVec3 normal)
{
  MtVec3 sum = MT_VEC3_ZERO;
  int count = 0;

  for (int i = 0; i < 3; i++) {
    const double here = mt_vec3_dot (normal, mt_vec3_sub (triangle->corners[i], on_plane));
    const double next =
      mt_vec3_dot (normal, mt_vec3_sub (triangle->corners[(i + 1) % 3], on_plane));

    if (here > 0) {
      sum = mt_vec3_add (sum, triangle->corners[i]);
      count++;
    }
    if ((here > 0) != (next > 0)) {
      sum = mt_vec3_add (sum, mt_vec3_step (triangle->corners[i], mt_triangle_edge (triangle, i),
                                            here / (here - next)));
      count++;
    }
  }

  return count > 0 ? mt_vec3_scale (sum, 1.0 / count) : on_plane;
}

/* Whether @triangle, which touches the face @wall of @solid at @contact, goes on into the solid. */
static gboolean
enters (const MtTriangle *triangle, MtVec3 contact, const MtTriangle *wall, const Solid *solid,
        MtVec3 *where)
{
  for (int side = -1; side <= 1; side += 2) {
    const MtVec3 normal = mt_vec3_scale (mt_triangle_normal (wall), side);
    const MtVec3 middle = middle_beyond (triangle, wall->corners[0], normal);
    const double depth = mt_vec3_dot (normal, mt_vec3_sub (middle, wall->corners[0]));

    if (side * solid->inward < 0 || depth <= MT_TOUCH_TOLERANCE)
      continue;

    *where = mt_vec3_mix (contact, middle, mt_min (1, ENTRY_DEPTH * MT_TOUCH_TOLERANCE / depth));
    if (is_deep_inside (solid->body, *where))
      return TRUE;

    *where = middle;
    if (is_deep_inside (solid->body, *where))
      return TRUE;
  }

  return FALSE;
}

static gboolean
find_entry (const MtTriangle *a, const MtTriangle *b, gpointer data)
{
  Witness *witness = data;
  const MtGap gap = mt_pair_gap (a, b);

  return gap.distance <= MT_TOUCH_TOLERANCE &&
         (enters (a, gap.points[0], b, &witness->solids[1], &witness->where) ||
          enters (b, gap.points[1], a, &witness->solids[0], &witness->where));
}

/* Tries one point of each shell of @inner. The point lies just under the surface where there is
 * room, so that a solid is also found inside its own copy. */
static gboolean
find_buried_shell (const MtBody *inner, const MtBody *outer, MtVec3 *where)
{
  const GArray *faces = mt_mesh_get_topology (inner->mesh)->shell_faces;

  for (guint i = 0; i < faces->len; i++) {
    const MtTriangle own = mt_mesh_triangle (inner->mesh, g_array_index (faces, guint32, i));
    const MtTriangle face = mt_triangle_transform (&own, &inner->frame);

    for (int side = -1; side <= 1; side++) {
      *where = mt_vec3_step (mt_triangle_centre (&face), mt_triangle_normal (&face),
                             side * SEED_DEPTH * MT_TOUCH_TOLERANCE);

      if (is_deep_inside (outer, *where) && (side == 0 || is_deep_inside (inner, *where)))
        return TRUE;
    }
  }

  return FALSE;
}

static Solid
solid_of (const MtBody *body)
{
  const MtTopology *topology = mt_mesh_get_topology (body->mesh);
  const gboolean sure = topology->closed && topology->shell_faces->len == 1;

  return (Solid){ body, sure ? -copysign (1, mt_mesh_volume (body->mesh)) : 0 };
}

static gboolean
stop_at_once (const MtTriangle *a, const MtTriangle *b, gpointer data)
{
  return TRUE;
}

gboolean
mt_overlap_find (const MtBody *a, const MtBody *b, MtVec3 *where)
{
  if (mt_query_pairs (a, b, 0, find_crossing, where) || find_buried_shell (a, b, where) ||
      find_buried_shell (b, a, where))
    return TRUE;

  if (!mt_query_pairs (a, b, MT_TOUCH_TOLERANCE, stop_at_once, NULL))
    return FALSE;

  Witness witness = { .solids = { solid_of (a), solid_of (b) } };
  const gboolean found = mt_query_pairs (a, b, MT_TOUCH_TOLERANCE, find_entry, &witness);

  *where = witness.where;
  return found;
}

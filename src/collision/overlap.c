/* An overlap shows in one of three ways: two triangles cross; a surface enters the other solid
 * along edges, as happens between boxes of one section; or a whole shell lies inside. */
#include "collision/overlap.h"

#include "base/tolerance.h"
#include "collision/pair.h"
#include "collision/query.h"
#include "collision/shells.h"
#include "geometry/interior.h"
#include "geometry/topology.h"

/* How deep to look behind a surface, in tolerances. */
#define SEED_DEPTH 2.0
#define ENTRY_DEPTH 16.0

typedef struct {
  MtBody bodies[2];   /* In the second one's frame, as the queries give their triangles. */
  gboolean touching;  /* Some triangles may be within the touch tolerance. */
  gboolean may_enter; /* Closed surfaces cannot, unless they really meet. */
  MtVec3 where;
} Witness;

/* Closing cracks may have moved the inside a little over the true faces. */
static gboolean
is_deep_inside (const MtBody *body, MtVec3 point)
{
  return mt_query_contains (body, point) &&
         !mt_query_reaches (body, point,
                            MT_TOUCH_TOLERANCE + mt_mesh_get_interior (body->mesh)->crack_width);
}

static gboolean
is_closed (const MtBody *body)
{
  return mt_mesh_get_topology (body->mesh)->closed;
}

static gboolean
find_crossing (const MtTriangle *a, const MtTriangle *b, gpointer data)
{
  Witness *witness = data;

  witness->touching = TRUE;
  if (!mt_pair_crosses (a, b, MT_TOUCH_TOLERANCE)) {
    witness->may_enter = witness->may_enter || !is_closed (&witness->bodies[0]) ||
                         !is_closed (&witness->bodies[1]) ||
                         mt_pair_gap (a, b).distance <= MT_SAVED_EPSILON;
    return FALSE;
  }

  witness->where = mt_pair_gap (a, b).points[0];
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

/* The sign of the side of its faces that is outside, or 0 if that is not the same for all. */
static int
find_outside (const MtMesh *mesh)
{
  return mt_mesh_get_shells (mesh)->len == 1 ? mt_mesh_get_interior (mesh)->facing : 0;
}

/* Whether @triangle, which touches the face @wall of @solid at @contact, goes on into the solid. */
static gboolean
enters (const MtTriangle *triangle, MtVec3 contact, const MtTriangle *wall, const MtBody *solid,
        MtVec3 *where)
{
  for (int side = -1; side <= 1; side += 2) {
    const MtVec3 normal = mt_vec3_scale (mt_triangle_normal (wall), side);
    const MtVec3 middle = middle_beyond (triangle, wall->corners[0], normal);
    const double depth = mt_vec3_dot (normal, mt_vec3_sub (middle, wall->corners[0]));

    if (depth <= MT_TOUCH_TOLERANCE || side == find_outside (solid->mesh))
      continue;

    *where = mt_vec3_mix (contact, middle, mt_min (1, ENTRY_DEPTH * MT_TOUCH_TOLERANCE / depth));
    if (is_deep_inside (solid, *where))
      return TRUE;

    *where = middle;
    if (is_deep_inside (solid, *where))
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
         (enters (a, gap.points[0], b, &witness->bodies[1], &witness->where) ||
          enters (b, gap.points[1], a, &witness->bodies[0], &witness->where));
}

static MtVec3
extreme_of (const MtBody *body, const MtExtremes *shell, int index)
{
  return mt_transform_point (&body->frame, body->mesh->vertices[shell->extremes[index]]);
}

static gboolean
sticks_out (const MtBody *inner, const MtExtremes *shell, const MtBody *outer)
{
  for (int i = 0; i < 6; i++)
    if (!mt_box_holds (outer->mesh->bounds,
                       mt_transform_local_point (&outer->frame, extreme_of (inner, shell, i))))
      return TRUE;

  return FALSE;
}

/* Where surfaces touch, it also looks just under them, so that a solid is found in its own copy. */
static gboolean
is_buried (Witness *witness, const MtBody *inner, const MtExtremes *shell, const MtBody *outer)
{
  const gboolean closed = is_closed (outer);

  if (closed && !witness->touching && sticks_out (inner, shell, outer))
    return FALSE;

  const MtTriangle own = mt_mesh_triangle (inner->mesh, shell->face);
  const MtTriangle face = mt_triangle_transform (&own, &inner->frame);

  for (int side = -witness->touching; side <= witness->touching; side++) {
    witness->where = mt_vec3_step (mt_triangle_centre (&face), mt_triangle_normal (&face),
                                   side * SEED_DEPTH * MT_TOUCH_TOLERANCE);
    if (is_deep_inside (outer, witness->where) &&
        (side == 0 || is_deep_inside (inner, witness->where)))
      return TRUE;
  }

  /* A shell can reach into an open mesh through a hole, and touch nothing. */
  for (int i = 0; i < 6 && !closed; i++) {
    witness->where = extreme_of (inner, shell, i);
    if (is_deep_inside (outer, witness->where))
      return TRUE;
  }

  return FALSE;
}

static gboolean
find_buried_shell (Witness *witness, const MtBody *inner, const MtBody *outer)
{
  const GArray *shells = mt_mesh_get_shells (inner->mesh);

  for (guint i = 0; i < shells->len; i++)
    if (is_buried (witness, inner, &g_array_index (shells, MtExtremes, i), outer))
      return TRUE;

  return FALSE;
}

static gboolean
are_boxes_apart (const MtBody *a, const MtBody *b)
{
  const MtTransform relative = mt_transform_relative (&b->frame, &a->frame);

  return mt_box_separation (mt_box_transform (a->mesh->bounds, &relative), b->mesh->bounds) > 0;
}

gboolean
mt_overlap_find (const MtBody *a, const MtBody *b, MtVec3 *where)
{
  if (are_boxes_apart (a, b) || are_boxes_apart (b, a))
    return FALSE;

  Witness witness = { .bodies = { { a->mesh, mt_transform_relative (&b->frame, &a->frame) },
                                  { b->mesh, MT_TRANSFORM_IDENTITY } } };
  const MtBody *first = &witness.bodies[0];
  const MtBody *second = &witness.bodies[1];

  const gboolean found =
    mt_query_pairs (a, b, MT_TOUCH_TOLERANCE, find_crossing, &witness) ||
    find_buried_shell (&witness, first, second) || find_buried_shell (&witness, second, first) ||
    (witness.may_enter && mt_query_pairs (a, b, MT_TOUCH_TOLERANCE, find_entry, &witness));

  *where = mt_transform_point (&b->frame, witness.where);
  return found;
}

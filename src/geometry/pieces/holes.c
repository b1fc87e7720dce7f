#include "geometry/pieces/holes.h"

/* How many steps of a line, and how many lines of the grid, make up the mesh's size. */
#define STEPS 64
#define LINES 32

#define BISECTIONS 12

/* A point just outside the matter, between one inside and one outside. */
static MtVec3
bisect (const MtSolid *solid, MtVec3 inside, MtVec3 outside)
{
  for (int i = 0; i < BISECTIONS; i++) {
    const MtVec3 middle = mt_vec3_mix (inside, outside, 0.5);

    if (mt_solid_contains (solid, middle))
      inside = middle;
    else
      outside = middle;
  }

  return outside;
}

static void
add_end (const MtSolid *solid, MtVec3 inside, MtVec3 outside, GArray *points)
{
  const MtRay ray = { inside, mt_vec3_normalize (mt_vec3_sub (outside, inside)) };
  const double length = mt_vec3_distance (inside, outside);

  /* A face marks the place already. */
  if (mt_solid_cast (solid, ray, length).distance < length)
    return;

  const MtVec3 end = bisect (solid, inside, outside);

  g_array_append_val (points, end);
}

static void
trace_line (const MtSolid *solid, MtVec3 from, MtVec3 to, GArray *points)
{
  const int steps = 1 + (int) (STEPS * mt_vec3_distance (from, to) / solid->size);
  gboolean was_inside = mt_solid_contains (solid, from);
  MtVec3 last = from;

  for (int i = 1; i <= steps; i++) {
    const MtVec3 point = mt_vec3_mix (from, to, (double) i / steps);
    const gboolean inside = mt_solid_contains (solid, point);

    if (inside != was_inside)
      add_end (solid, inside ? point : last, inside ? last : point, points);

    was_inside = inside;
    last = point;
  }
}

static void
trace_along (const MtSolid *solid, int axis, GArray *points)
{
  const MtBox box = solid->mesh->bounds;
  const MtVec3 size = mt_box_size (box);
  MtVec3 sides[3];
  int counts[3];

  for (int k = 0; k < 3; k++) {
    const double length = mt_vec3_get (size, (axis + k) % 3);

    sides[k] = mt_vec3_scale (mt_vec3_unit ((axis + k) % 3), length);
    counts[k] = 1 + (int) (LINES * length / solid->size);
  }

  for (int i = 0; i < counts[1]; i++) {
    for (int j = 0; j < counts[2]; j++) {
      const MtVec3 row = mt_vec3_step (box.min, sides[1], (i + 0.5) / counts[1]);
      const MtVec3 foot = mt_vec3_step (row, sides[2], (j + 0.5) / counts[2]);

      trace_line (solid, mt_vec3_step (foot, sides[0], -0.01), mt_vec3_step (foot, sides[0], 1.01),
                  points);
    }
  }
}

void
mt_holes_trace_all (const MtSolid *solid, GArray *points)
{
  for (int axis = 0; axis < 3; axis++)
    trace_along (solid, axis, points);
}

/* Along the edges, and along spokes from the middle. */
void
mt_holes_trace_polygon (const MtSolid *solid, const GArray *polygon, GArray *points)
{
  const MtVec3 *corners = (const MtVec3 *) polygon->data;
  MtVec3 middle = MT_VEC3_ZERO;

  for (guint i = 0; i < polygon->len; i++)
    middle = mt_vec3_step (middle, corners[i], 1.0 / polygon->len);

  for (guint i = 0; i < polygon->len; i++) {
    const MtVec3 next = corners[(i + 1) % polygon->len];
    const int spokes = 1 + (int) (LINES * mt_vec3_distance (corners[i], next) / solid->size);

    trace_line (solid, corners[i], next, points);
    for (int k = 0; k < spokes; k++)
      trace_line (solid, middle, mt_vec3_mix (corners[i], next, (k + 0.5) / spokes), points);
  }
}

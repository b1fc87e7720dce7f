#include "geometry/polygon.h"

typedef struct {
  const MtVec3 *outline;
  MtVec3 normal;
  guint *next;
} Ring;

/* Positive where the path through @a, @b and @c turns left. */
static double
turn (const Ring *ring, guint a, guint b, guint c)
{
  const MtVec3 *p = ring->outline;

  return mt_vec3_dot (ring->normal,
                      mt_vec3_cross (mt_vec3_sub (p[b], p[a]), mt_vec3_sub (p[c], p[b])));
}

static gboolean
is_convex (const Ring *ring, guint count)
{
  for (guint i = 0; i < count; i++) {
    const guint next = ring->next[i];

    /* A repeated point would hide the turn that is made there. */
    if (turn (ring, i, next, ring->next[next]) < 0 ||
        mt_vec3_equal (ring->outline[i], ring->outline[next]))
      return FALSE;
  }

  return TRUE;
}

static gboolean
can_clip (const Ring *ring, MtEar ear)
{
  const MtVec3 *p = ring->outline;

  if (mt_vec3_equal (p[ear.tip], p[ear.after]))
    return TRUE;
  if (turn (ring, ear.before, ear.tip, ear.after) <= 0)
    return FALSE;

  for (guint i = ring->next[ear.after]; i != ear.before; i = ring->next[i]) {
    /* An outline that is bridged to a hole passes through some points twice. */
    if (mt_vec3_equal (p[i], p[ear.before]) || mt_vec3_equal (p[i], p[ear.tip]) ||
        mt_vec3_equal (p[i], p[ear.after]))
      continue;

    if (turn (ring, ear.before, ear.tip, i) >= 0 && turn (ring, ear.tip, ear.after, i) >= 0 &&
        turn (ring, ear.after, ear.before, i) >= 0)
      return FALSE;
  }

  return TRUE;
}

/* Ear clipping, seen along Newell's normal. */
MtEar *
mt_polygon_triangulate (const MtVec3 *outline, guint count)
{
  g_autofree guint *next = g_new0 (guint, count);
  Ring ring = { outline, MT_VEC3_ZERO, next };
  MtEar *ears = g_new (MtEar, count - 2);
  guint before = 0;
  guint failures = 0;

  for (guint i = 0; i < count; i++) {
    next[i] = (i + 1) % count;
    ring.normal =
      mt_vec3_add (ring.normal, mt_vec3_cross (mt_vec3_sub (outline[i], outline[0]),
                                               mt_vec3_sub (outline[next[i]], outline[0])));
  }

  /* A convex outline needs no tests, and is cut as a fan from its first corner. */
  const gboolean convex = is_convex (&ring, count);

  for (guint left = count; left > 2;) {
    const MtEar ear = { before, next[before], next[next[before]] };

    /* After a whole round without an ear the outline is not simple; clip what comes. */
    if (!convex && failures < left && !can_clip (&ring, ear)) {
      before = ear.tip;
      failures++;
      continue;
    }

    ears[count - left] = ear;
    next[before] = ear.after;
    failures = 0;
    left--;
  }

  return ears;
}

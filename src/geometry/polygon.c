/* Ear clipping. The corners that are left are kept in a tree of boxes, so that an ear is tested
 * only against those near it. */
#include "geometry/polygon.h"

#include "math/box.h"

#include <stdlib.h>

#define LEAF_SIZE 8

typedef struct {
  MtVec3 point; /* With z zero, and the outline running counter-clockwise. */
  guint before, after;
  guint leaf;
  guint ticket; /* Its latest place in the queue. */
  gboolean clipped;
} Corner;

typedef struct {
  Corner *corners;
  guint count;
  guint64 *order; /* A place on a Z-order curve in the upper half, and a corner in the lower. */
  MtBox *boxes;   /* Box i holds 2i and 2i + 1. The leaves start at n_leaves. */
  guint n_leaves;
  GArray *queue; /* Of the corners to try, as guint. */
  MtEar *ears;
  guint n_ears;
  gint64 steps;
} Ring;

MtVec3
mt_polygon_find_normal (const MtVec3 *outline, guint count)
{
  MtVec3 normal = MT_VEC3_ZERO;

  for (guint i = 2; i < count; i++)
    normal = mt_vec3_add (normal, mt_vec3_cross (mt_vec3_sub (outline[i - 1], outline[0]),
                                                 mt_vec3_sub (outline[i], outline[0])));

  return normal;
}

gboolean
mt_polygon_is_convex (const MtVec3 *outline, guint count)
{
  const MtVec3 normal = mt_polygon_find_normal (outline, count);
  MtVec3 arriving = mt_vec3_sub (outline[0], outline[count - 1]);

  for (guint i = 0; i < count; i++) {
    const MtVec3 leaving = mt_vec3_sub (outline[i + 1 < count ? i + 1 : 0], outline[i]);

    /* A repeated point would hide the turn that is made there. */
    if (mt_vec3_dot (normal, mt_vec3_cross (arriving, leaving)) < 0 ||
        mt_vec3_equal (leaving, MT_VEC3_ZERO))
      return FALSE;
    arriving = leaving;
  }

  return TRUE;
}

MtVec3
mt_polygon_flatten (MtVec3 normal, MtVec3 point)
{
  const MtVec3 size = mt_vec3_abs (normal);
  const int axis = size.x > mt_max (size.y, size.z) ? MT_AXIS_X
                   : size.y > size.z                ? MT_AXIS_Y
                                                    : MT_AXIS_Z;
  const double side = mt_vec3_get (normal, axis) < 0 ? -1 : 1;

  return mt_vec3 (mt_vec3_get (point, (axis + 1) % 3), side * mt_vec3_get (point, (axis + 2) % 3),
                  0);
}

static Corner *
flatten (const MtVec3 *outline, guint count)
{
  const MtVec3 normal = mt_polygon_find_normal (outline, count);
  Corner *corners = g_new0 (Corner, count);

  for (guint i = 0; i < count; i++) {
    corners[i].point = mt_polygon_flatten (normal, outline[i]);
    corners[i].before = (i + count - 1) % count;
    corners[i].after = (i + 1) % count;
  }

  return corners;
}

/* A share from 0 to 1 as 16 bits, with a gap after each. */
static guint64
spread (double share)
{
  guint64 bits = share > 0 && share <= 1 ? (guint64) (share * G_MAXUINT16) : 0;

  bits = (bits | bits << 8) & 0x00FF00FF;
  bits = (bits | bits << 4) & 0x0F0F0F0F;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

static int
compare_places (const void *a, const void *b)
{
  return (*(const guint64 *) a > *(const guint64 *) b) -
         (*(const guint64 *) a < *(const guint64 *) b);
}

static guint64 *
sort_corners (const Corner *corners, guint count)
{
  guint64 *order = g_new (guint64, count);
  MtBox bounds = MT_BOX_EMPTY;

  for (guint i = 0; i < count; i++)
    bounds = mt_box_include (bounds, corners[i].point);

  const MtVec3 size = mt_box_size (bounds);

  for (guint i = 0; i < count; i++) {
    const MtVec3 at = mt_vec3_sub (corners[i].point, bounds.min);

    order[i] = spread (at.x / size.x) << 33 | spread (at.y / size.y) << 32 | i;
  }

  qsort (order, count, sizeof *order, compare_places);
  return order;
}

/* The corner in one of a leaf's places, or NULL if that is empty. */
static const Corner *
leaf_corner (const Ring *ring, guint leaf, guint place)
{
  const guint index = (leaf - ring->n_leaves) * LEAF_SIZE + place;
  const Corner *corner = index < ring->count ? &ring->corners[(guint32) ring->order[index]] : NULL;

  return corner && !corner->clipped ? corner : NULL;
}

/* Fits the boxes from @leaf upward to the corners that are left. */
static void
refit (Ring *ring, guint leaf)
{
  MtBox *boxes = ring->boxes;

  boxes[leaf] = MT_BOX_EMPTY;
  for (guint i = 0; i < LEAF_SIZE; i++) {
    const Corner *corner = leaf_corner (ring, leaf, i);

    if (corner)
      boxes[leaf] = mt_box_include (boxes[leaf], corner->point);
  }

  for (gsize i = leaf / 2; i > 0; i /= 2)
    boxes[i] = mt_box_join (boxes[2 * i], boxes[2 * i + 1]);
}

static Ring
ring_new (const MtVec3 *outline, guint count, gint64 steps)
{
  Ring ring = {
    .corners = flatten (outline, count), .count = count, .n_leaves = 1, .steps = steps
  };

  while (ring.n_leaves * LEAF_SIZE < count)
    ring.n_leaves *= 2;

  ring.queue = g_array_new (FALSE, FALSE, sizeof (guint));
  ring.ears = g_new0 (MtEar, count - 2);
  ring.order = sort_corners (ring.corners, count);
  ring.boxes = g_new0 (MtBox, (gsize) 2 * ring.n_leaves);
  for (guint i = 0; i < count; i++)
    ring.corners[(guint32) ring.order[i]].leaf = ring.n_leaves + i / LEAF_SIZE;
  for (guint i = 0; i < ring.n_leaves; i++)
    refit (&ring, ring.n_leaves + i);

  return ring;
}

static void
ring_clear (Ring *ring)
{
  g_free (ring->corners);
  g_free (ring->order);
  g_free (ring->boxes);
  g_array_unref (ring->queue);
  g_free (ring->ears);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Ring, ring_clear)

static inline gboolean
lies_right_of (const MtBox *box, MtVec3 a, MtVec3 b)
{
  const MtVec3 leftmost = { b.y > a.y ? box->min.x : box->max.x,
                            b.x > a.x ? box->max.y : box->min.y, 0 };

  return mt_polygon_turn (a, b, leftmost) < 0;
}

static gboolean
may_touch (const MtVec3 *ear, const MtBox *box)
{
  const MtBox own = mt_box_include (mt_box_include ((MtBox){ ear[0], ear[0] }, ear[1]), ear[2]);

  return own.min.x <= box->max.x && box->min.x <= own.max.x && own.min.y <= box->max.y &&
         box->min.y <= own.max.y && !lies_right_of (box, ear[0], ear[1]) &&
         !lies_right_of (box, ear[1], ear[2]) && !lies_right_of (box, ear[2], ear[0]);
}

/* An outline that is bridged to a hole passes through some points twice, so those of the ear
 * itself do not count. */
static gboolean
covers (const MtVec3 *ear, MtVec3 point)
{
  return mt_polygon_turn (ear[2], ear[0], point) >= 0 &&
         mt_polygon_turn (ear[0], ear[1], point) >= 0 &&
         mt_polygon_turn (ear[1], ear[2], point) >= 0 && !mt_vec3_equal (point, ear[0]) &&
         !mt_vec3_equal (point, ear[1]) && !mt_vec3_equal (point, ear[2]);
}

static gboolean
covers_any (Ring *ring, const MtVec3 *ear, guint box)
{
  ring->steps--;
  if (!may_touch (ear, &ring->boxes[box]))
    return FALSE;
  if (box < ring->n_leaves)
    return covers_any (ring, ear, 2 * box) || covers_any (ring, ear, 2 * box + 1);

  ring->steps -= LEAF_SIZE;
  for (guint i = 0; i < LEAF_SIZE; i++) {
    const Corner *corner = leaf_corner (ring, box, i);

    if (corner && covers (ear, corner->point))
      return TRUE;
  }

  return FALSE;
}

static gboolean
can_clip (Ring *ring, const Corner *tip)
{
  const MtVec3 p[] = { ring->corners[tip->before].point, tip->point,
                       ring->corners[tip->after].point };

  ring->steps--;
  return mt_vec3_equal (p[1], p[2]) ||
         (mt_polygon_turn (p[0], p[1], p[2]) > 0 && !covers_any (ring, p, 1));
}

static void
enqueue (Ring *ring, guint corner)
{
  ring->corners[corner].ticket = ring->queue->len;
  g_array_append_val (ring->queue, corner);
}

/* The neighbours go to the back of the queue. That keeps the ears small, where a fan of long ones
 * would each pass many corners. */
static void
clip (Ring *ring, guint index)
{
  Corner *tip = &ring->corners[index];

  ring->ears[ring->n_ears++] = (MtEar){ tip->before, index, tip->after };
  ring->corners[tip->before].after = tip->after;
  ring->corners[tip->after].before = tip->before;
  tip->clipped = TRUE;

  refit (ring, tip->leaf);
  enqueue (ring, tip->before);
  enqueue (ring, tip->after);
}

static gboolean
goes_on (const Ring *ring)
{
  return ring->n_ears < ring->count - 2 && ring->steps >= 0;
}

/* Tries every corner from @first on, and again whenever it gets a new neighbour. For a simple
 * outline that is enough. */
static void
clip_round (Ring *ring, guint first)
{
  g_array_set_size (ring->queue, 0);
  for (guint i = first; ring->queue->len < ring->count - ring->n_ears; i = ring->corners[i].after)
    enqueue (ring, i);

  for (guint ticket = 0; ticket < ring->queue->len && goes_on (ring); ticket++) {
    const guint index = g_array_index (ring->queue, guint, ticket);

    if (ring->corners[index].ticket == ticket && can_clip (ring, &ring->corners[index]))
      clip (ring, index);
  }
}

MtEar *
mt_polygon_triangulate_within (const MtVec3 *outline, guint count, gint64 *steps)
{
  g_auto (Ring) ring = ring_new (outline, count, *steps);

  while (goes_on (&ring)) {
    const guint n_ears = ring.n_ears;
    const guint first = n_ears > 0 ? ring.ears[n_ears - 1].after : 1;

    /* After a whole round without an ear the outline is not simple; clip what comes. */
    clip_round (&ring, first);
    if (ring.n_ears == n_ears)
      clip (&ring, first);
  }

  *steps = ring.steps;
  return ring.steps >= 0 ? g_steal_pointer (&ring.ears) : NULL;
}

MtEar *
mt_polygon_triangulate (const MtVec3 *outline, guint count)
{
  return mt_polygon_triangulate_within (outline, count, &(gint64){ G_MAXINT64 });
}

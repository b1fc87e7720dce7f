#include "geometry/interior/tears.h"

#define MOST_CORNERS 8

/* Of the free edges at a point, only so many are tried, which keeps the search linear. */
#define MOST_SPOKES 16

/* A cap continues a face if it is in its plane to within 1°, and at most so many times as large.
 * The lip of a bin is too narrow to be continued across its opening. */
#define PARALLEL 0.99985
#define LARGEST_CAP 2.1

/* A gap narrower than this share of its length is left to be stitched as a crack. */
#define SLIVER 2e-3

typedef struct {
  const MtSoup *soup;
  const MtRim *loop;
  guint count;
  MtTriangle beside[MOST_CORNERS];
  GArray *faces;
} Tear;

/* A free edge, as seen from one of its ends. */
typedef struct {
  guint32 half;
  guint32 to;
  guint next; /* At the same point. Spokes count from 1. */
} Spoke;

typedef struct {
  MtSoup *soup;
  GArray *spokes;
  guint *first_spoke; /* For each point. */
  guint8 *is_free;    /* For each half-edge. */
} Restoring;

static gboolean
continues (const MtTriangle *cap, const MtTriangle *face)
{
  const MtVec3 normal = mt_triangle_normal (face);
  const MtVec3 step = mt_vec3_sub (mt_triangle_centre (cap), mt_triangle_centre (face));
  const double rise = mt_vec3_dot (mt_vec3_normalize (step), normal);

  return mt_vec3_dot (mt_triangle_normal (cap), normal) > PARALLEL &&
         1 - rise * rise > PARALLEL * PARALLEL &&
         mt_triangle_area (cap) <= LARGEST_CAP * mt_triangle_area (face);
}

static gboolean
is_flush (const Tear *self, const MtSoupFace *cap)
{
  const MtTriangle triangle = mt_soup_triangle (self->soup, cap);

  for (guint i = 0; i < self->count; i++)
    if (continues (&triangle, &self->beside[i]))
      return TRUE;

  return FALSE;
}

/* Tries each way to cut up the corners from @first to @last. Appends nothing if none will do. */
static gboolean
fill (const Tear *self, guint first, guint last)
{
  const MtRim *loop = self->loop;
  const guint n_faces = self->faces->len;

  for (guint middle = first + 1; middle < last; middle++) {
    const MtSoupFace cap = { .at = { loop[last].from, loop[middle].from, loop[first].from } };

    if (is_flush (self, &cap) && fill (self, first, middle) && fill (self, middle, last)) {
      g_array_append_val (self->faces, cap);
      return TRUE;
    }

    g_array_set_size (self->faces, n_faces);
  }

  return last == first + 1;
}

gboolean
mt_soup_fill_tear (const MtSoup *soup, const MtRim *loop, guint count, GArray *faces)
{
  if (count > MOST_CORNERS)
    return FALSE;

  Tear self = { .soup = soup, .loop = loop, .count = count, .faces = faces };

  for (guint i = 0; i < count; i++) {
    const MtSoupFace face = mt_soup_orient (soup, loop[i].face, loop[i].reversed);

    self.beside[i] = mt_soup_triangle (soup, &face);
  }

  return fill (&self, 0, count - 1);
}

static void
add_spokes (const Restoring *self, guint32 half)
{
  for (guint32 end = 0; end < 2; end++) {
    guint *first = &self->first_spoke[mt_soup_corner (self->soup, half, end)];
    const Spoke spoke = { half, mt_soup_corner (self->soup, half, !end), *first };

    *first = g_array_append_val (self->spokes, spoke)->len;
  }
}

/* Those at the start of @half, or with an @end of 1 at its end, that are still free. */
static guint
list_spokes (const Restoring *self, guint32 half, guint32 end, Spoke *found)
{
  guint next = self->first_spoke[mt_soup_corner (self->soup, half, end)];
  guint count = 0;

  for (guint i = 0; i < MOST_SPOKES && next > 0; i++) {
    found[count] = g_array_index (self->spokes, Spoke, next - 1);
    next = found[count].next;
    count += self->is_free[found[count].half];
  }

  return count;
}

static gboolean
is_sliver (const MtTriangle *triangle)
{
  const double length = mt_box_diagonal (mt_triangle_bounds (triangle));

  return 2 * mt_triangle_area (triangle) < SLIVER * length * length;
}

static gboolean
restore_towards (const Restoring *self, guint32 half, guint32 apex)
{
  MtSoup *soup = self->soup;
  const MtSoupFace *face = mt_soup_face (soup, half / 3);
  const MtSoupFace cap = {
    .at = { mt_soup_corner (soup, half, 1), mt_soup_corner (soup, half, 0), apex },
    .run = face->run,
    .restored = TRUE,
  };
  const MtTriangle lost = mt_soup_triangle (soup, &cap);
  const MtTriangle beside = mt_soup_triangle (soup, face);

  if (is_sliver (&lost) || !continues (&lost, &beside))
    return FALSE;

  g_array_append_val (soup->faces, cap);
  return TRUE;
}

static void
restore_beside (const Restoring *self, guint32 half)
{
  Spoke left[MOST_SPOKES];
  Spoke right[MOST_SPOKES];
  const guint n_left = list_spokes (self, half, 0, left);
  const guint n_right = list_spokes (self, half, 1, right);

  for (guint i = 0; i < n_left; i++)
    for (guint k = 0; k < n_right; k++)
      if (left[i].to == right[k].to && restore_towards (self, half, left[i].to)) {
        self->is_free[half] = self->is_free[left[i].half] = self->is_free[right[k].half] = FALSE;
        return;
      }
}

void
mt_soup_restore_triangles (MtSoup *soup)
{
  const guint n_halves = 3 * soup->faces->len;
  g_autoptr (GArray) spokes = g_array_new (FALSE, FALSE, sizeof (Spoke));
  g_autofree guint *first_spoke = g_new0 (guint, soup->points->len);
  g_autofree guint8 *is_free = g_new0 (guint8, n_halves);
  const Restoring self = { soup, spokes, first_spoke, is_free };

  for (guint32 half = 0; half < n_halves; half++) {
    is_free[half] = soup->ring[half] == half;
    if (is_free[half])
      add_spokes (&self, half);
  }

  for (guint32 half = 0; half < n_halves; half++)
    if (is_free[half])
      restore_beside (&self, half);

  if (3 * soup->faces->len > n_halves)
    mt_soup_connect (soup, MT_SOUP_WHOLE);
}

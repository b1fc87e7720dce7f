#include "geometry/interior/soup.h"

#include "base/memory.h"
#include "geometry/hash.h"

/* The cosine of the angle within which two faces lie on each other. */
#define FOLDED 0.99999

#define NO_PATCH G_MAXUINT32

static void
disconnect (MtSoup *soup)
{
  g_clear_pointer (&soup->ring, g_free);
  g_clear_pointer (&soup->patch_of, g_free);
  g_clear_pointer (&soup->members, g_free);
  g_clear_pointer (&soup->patches, g_array_unref);
}

void
mt_soup_clear (MtSoup *soup)
{
  disconnect (soup);
  g_clear_pointer (&soup->faces, g_array_unref);
}

MtVec3
mt_soup_inward (const MtSoup *soup, guint32 half)
{
  const MtVec3 from = mt_soup_point (soup, mt_soup_corner (soup, half, 0));
  const MtVec3 along = mt_vec3_sub (mt_soup_point (soup, mt_soup_corner (soup, half, 1)), from);
  const MtVec3 across = mt_vec3_sub (mt_soup_point (soup, mt_soup_corner (soup, half, 2)), from);

  return mt_vec3_normalize (mt_vec3_cross (mt_vec3_cross (along, across), along));
}

static void
remove_dropped (MtSoup *soup)
{
  guint kept = 0;

  for (guint i = 0; i < soup->faces->len; i++)
    if (!mt_soup_face (soup, i)->dropped)
      *mt_soup_face (soup, kept++) = mt_soup_orient (soup, i, FALSE);

  g_array_set_size (soup->faces, kept);
}

/* Chains the half-edges by their lower point, through the ring, and returns the start of each
 * chain. Links count from 1. */
static guint32 *
chain_half_edges (MtSoup *soup)
{
  guint32 *starts = mt_new_large (guint32, soup->points->len);

  for (guint32 face = soup->faces->len; face-- > 0;) {
    const guint32 *at = mt_soup_face (soup, face)->at;

    for (guint32 k = 3; k-- > 0;) {
      guint32 *start = &starts[MIN (at[k], at[k == 2 ? 0 : k + 1])];

      soup->ring[3 * face + k] = *start;
      *start = 3 * face + k + 1;
    }
  }

  return starts;
}

static guint64
hash_face (const MtSoupFace *face)
{
  return mt_hash_edge (face->at[0], face->at[1]) + mt_hash_edge (face->at[1], face->at[2]) +
         mt_hash_edge (face->at[2], face->at[0]);
}

/* Numbers the faces so that those which may share an edge have the same number. */
static void
find_ranges (const MtSoup *soup, MtSoupMode mode, guint32 *ranges)
{
  guint64 balance = 0;

  for (guint32 face = 0, range = 0; face < soup->faces->len; face++) {
    const MtSoupFace *own = mt_soup_face (soup, face);

    ranges[face] = mode == MT_SOUP_RUNS_APART ? own->run : range;
    if (mode == MT_SOUP_CLOSED_APART) {
      balance += (guint64) own->votes * hash_face (own);
      range += balance == 0;
    }
  }

  for (guint32 face = 0; balance != 0 && face < soup->faces->len; face++)
    ranges[face] = 0;
}

static void
find_rings (MtSoup *soup, const guint32 *ranges)
{
  g_autofree guint32 *starts = chain_half_edges (soup);

  /* For each higher point, the latest half-edge to it, and the lower point of that, from 1. */
  g_autofree guint32 *latest = mt_new_large (guint32, soup->points->len);
  g_autofree guint32 *lower = mt_new_large (guint32, soup->points->len);

  for (guint32 low = 0; low < soup->points->len; low++) {
    for (guint32 link = starts[low]; link != 0;) {
      const guint32 half = link - 1;
      const guint32 high = mt_soup_corner (soup, half, 0) ^ mt_soup_corner (soup, half, 1) ^ low;
      const guint32 last = latest[high];

      link = soup->ring[half];
      soup->ring[half] = half;
      if (lower[high] == low + 1 && ranges[last / 3] == ranges[half / 3]) {
        soup->ring[half] = soup->ring[last];
        soup->ring[last] = half;
      }

      latest[high] = half;
      lower[high] = low + 1;
    }
  }
}

static gboolean
is_folded (const MtSoup *soup, guint32 half)
{
  return mt_vec3_dot (mt_soup_inward (soup, half), mt_soup_inward (soup, soup->ring[half])) >
         FOLDED;
}

/* Uses the soup's members as its queue. Returns how many faces it reached. */
static guint
flood (MtSoup *soup, guint32 start, gboolean folds_apart)
{
  guint32 *queue = soup->members;
  guint count = 0;

  queue[count++] = start;
  soup->patch_of[start] = soup->patches->len;

  for (guint i = 0; i < count; i++) {
    for (guint32 half = 3 * queue[i]; half < 3 * queue[i] + 3; half++) {
      const guint32 other = soup->ring[half];

      if (soup->patch_of[other / 3] != NO_PATCH || soup->ring[other] != half ||
          (folds_apart && is_folded (soup, half)))
        continue;

      mt_soup_face (soup, other / 3)->turned =
        mt_soup_rises (soup, other) == mt_soup_rises (soup, half);
      soup->patch_of[other / 3] = soup->patches->len;
      queue[count++] = other / 3;
    }
  }

  return count;
}

static void
find_patches (MtSoup *soup, gboolean folds_apart)
{
  const guint n_faces = soup->faces->len;

  for (guint32 face = 0; face < n_faces; face++)
    soup->patch_of[face] = NO_PATCH;

  for (guint32 face = 0, first = 0; face < n_faces; face++) {
    if (soup->patch_of[face] == NO_PATCH) {
      const MtPatch patch = { .first = first };

      first += flood (soup, face, folds_apart);
      g_array_append_val (soup->patches, patch);
    }
  }

  for (guint32 face = 0; face < n_faces; face++) {
    MtPatch *patch = &g_array_index (soup->patches, MtPatch, soup->patch_of[face]);
    const MtSoupFace own = mt_soup_orient (soup, face, FALSE);

    soup->members[patch->first + patch->count++] = face;
    patch->balance += hash_face (&own);
  }
}

void
mt_soup_connect (MtSoup *soup, MtSoupMode mode)
{
  disconnect (soup);
  remove_dropped (soup);

  soup->patches = g_array_new (FALSE, FALSE, sizeof (MtPatch));
  if (soup->faces->len == 0)
    return;

  soup->ring = mt_new_large (guint32, (gsize) 3 * soup->faces->len);
  soup->patch_of = mt_new_large (guint32, soup->faces->len);
  soup->members = mt_new_large (guint32, soup->faces->len);

  /* The members are not needed yet, so their room is borrowed. */
  find_ranges (soup, mode, soup->members);
  find_rings (soup, soup->members);
  find_patches (soup, mode == MT_SOUP_FOLDS_APART);
}

void
mt_soup_copy_patch (const MtSoup *soup, guint patch, gboolean reversed, GArray *faces)
{
  const MtPatch *own = mt_soup_patch (soup, patch);
  const guint start = faces->len;

  g_array_set_size (faces, start + own->count);
  for (guint i = 0; i < own->count; i++)
    g_array_index (faces, MtSoupFace, start + i) =
      mt_soup_orient (soup, soup->members[own->first + i], reversed);
}

void
mt_soup_drop_patch (MtSoup *soup, guint patch)
{
  const MtPatch *own = mt_soup_patch (soup, patch);

  for (guint i = 0; i < own->count; i++)
    mt_soup_face (soup, soup->members[own->first + i])->dropped = TRUE;
}

MtExtent
mt_soup_measure_patch (const MtSoup *soup, guint patch, MtVec3 apex)
{
  const MtPatch *own = mt_soup_patch (soup, patch);
  MtExtent extent = { 0 };

  for (guint i = 0; i < own->count; i++) {
    const MtSoupFace face = mt_soup_orient (soup, soup->members[own->first + i], FALSE);
    const MtTriangle triangle = mt_soup_triangle (soup, &face);
    const MtVec3 cross = mt_triangle_cross (&triangle);
    const double area = mt_vec3_length (cross) / 2;

    extent.area += area;
    extent.votes += area * CLAMP (face.votes, -1, 1);
    extent.volume += mt_vec3_dot (mt_vec3_sub (triangle.corners[0], apex), cross) / 6;
  }

  return extent;
}

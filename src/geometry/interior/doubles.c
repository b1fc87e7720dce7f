#include "geometry/interior/doubles.h"

/* Two ways to cut a warped polygon into triangles differ by less than this share of its area, and
 * of the cube on that area. */
#define WARP_AREA 0.1
#define WARP_VOLUME 0.05

static void
add_votes (MtSoupFace *face, int votes)
{
  face->votes = (gint16) CLAMP (face->votes + votes, -G_MAXINT16, G_MAXINT16);
}

static gboolean
drop_repeated_faces (MtSoup *soup)
{
  gboolean any = FALSE;

  for (guint32 half = 0; half < 3 * soup->faces->len; half += 3) {
    MtSoupFace *face = mt_soup_face (soup, half / 3);

    for (guint32 other = soup->ring[half]; !face->dropped && other > half;
         other = soup->ring[other]) {
      MtSoupFace *copy = mt_soup_face (soup, other / 3);

      if (mt_soup_corner (soup, other, 2) != face->at[2])
        continue;

      add_votes (face, mt_soup_corner (soup, other, 0) == face->at[0] ? copy->votes : -copy->votes);
      copy->dropped = any = TRUE;
    }
  }

  return any;
}

/* Drops @copy if it lies on @patch, whose rim it has. */
static gboolean
merge_patches (MtSoup *soup, guint patch, guint copy)
{
  const MtPatch *kept = mt_soup_patch (soup, patch);
  const int way = kept->balance == mt_soup_patch (soup, copy)->balance ? 1 : -1;
  const MtExtent a = mt_soup_measure_patch (soup, patch, mt_soup_locate_patch (soup, patch));
  const MtExtent b = mt_soup_measure_patch (soup, copy, mt_soup_locate_patch (soup, patch));

  if (kept->count != mt_soup_patch (soup, copy)->count ||
      fabs (a.area - b.area) >= WARP_AREA * a.area ||
      fabs (a.volume - way * b.volume) > WARP_VOLUME * a.area * sqrt (a.area))
    return FALSE;

  for (guint i = 0; i < kept->count; i++) {
    MtSoupFace *face = mt_soup_face (soup, soup->members[kept->first + i]);

    add_votes (face, (face->turned ? -way : way) * (int) lround (b.votes / b.area));
  }

  mt_soup_drop_patch (soup, copy);
  return TRUE;
}

/* Whether all its corners are on its rim, as those of a polygon's triangles are. */
static gboolean
is_polygon (const MtSoup *soup, const MtPatch *patch)
{
  guint sides = 0;

  for (guint i = 0; i < 3 * patch->count; i++)
    sides += mt_soup_is_rim (soup, 3 * soup->members[patch->first + i / 3] + i % 3);

  return sides >= patch->count + 2;
}

/* A polygon and its reverse are seldom cut along the same diagonals. */
static void
drop_repeated_polygons (MtSoup *soup)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autofree guint64 *rims = g_new0 (guint64, soup->patches->len);

  for (guint i = 0; i < soup->patches->len; i++) {
    const MtPatch *patch = mt_soup_patch (soup, i);

    rims[i] = MIN (patch->balance, -patch->balance);
    if (rims[i] == 0 || !is_polygon (soup, patch))
      continue;

    const guint64 *earlier = g_hash_table_lookup (seen, &rims[i]);

    if (!earlier || !merge_patches (soup, (guint) (earlier - rims), i))
      g_hash_table_add (seen, &rims[i]);
  }
}

void
mt_soup_drop_doubles (MtSoup *soup)
{
  mt_soup_connect (soup, MT_SOUP_FOLDS_APART);
  if (drop_repeated_faces (soup))
    mt_soup_connect (soup, MT_SOUP_FOLDS_APART);

  drop_repeated_polygons (soup);
  mt_soup_connect (soup, MT_SOUP_WHOLE);
}

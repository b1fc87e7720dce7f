#include "features/flats.h"

#include "features/wall.h"

/* A flat face is this many times as large as the facets of a curve that runs into it. Beside a wall
 * less will do, since the wall would have taken one of its own; at a faint bend it takes more. */
#define CURVE_RATIO 4.0
#define WALL_RATIO 1.3
#define FAINT_RATIO 100.0

/* Whether it bends gently into two facets that are not much smaller. One would be a mere ridge. */
static gboolean
is_within_curve (const MtFacets *facets, const guint32 *walls, const MtFacet *facet)
{
  guint32 first = MT_NO_FACET;

  for (guint i = 0; i < facet->n_borders; i++) {
    const guint32 beyond = facet->borders[i].beyond;

    if (!mt_border_is_gentle (&facet->borders[i]) || beyond == first)
      continue;

    const double ratio = mt_border_is_faint (&facet->borders[i]) ? FAINT_RATIO
                         : walls[beyond] == MT_NO_WALL           ? CURVE_RATIO
                                                                 : WALL_RATIO;

    /* A lone triangle is hardly ever a face of its own. */
    if (facet->n_borders > 3 && facet->area > ratio * facets->items[beyond].area)
      continue;
    if (first != MT_NO_FACET)
      return TRUE;
    first = beyond;
  }

  return FALSE;
}

/* Whether it is the last facet of a curve, being like the one before. */
static gboolean
ends_curve (const MtFacets *facets, const guint8 *curved, const MtFacet *facet)
{
  for (guint i = 0; i < facet->n_borders; i++) {
    const guint32 beyond = facet->borders[i].beyond;

    if (mt_border_is_gentle (&facet->borders[i]) && curved[beyond] &&
        facet->area <
          (facet->n_borders > 3 ? WALL_RATIO : CURVE_RATIO) * facets->items[beyond].area)
      return TRUE;
  }

  return FALSE;
}

guint8 *
mt_facets_find_flats (const MtFacets *facets, const guint32 *walls)
{
  g_autofree guint8 *curved = g_new0 (guint8, facets->count);
  guint8 *flat = g_new (guint8, facets->count);

  for (guint i = 0; i < facets->count; i++)
    curved[i] = walls[i] != MT_NO_WALL || is_within_curve (facets, walls, &facets->items[i]);

  for (guint i = 0; i < facets->count; i++) {
    const MtFacet *facet = &facets->items[i];

    flat[i] =
      !curved[i] && !facet->sliver && facet->area > 0 && !ends_curve (facets, curved, facet);
  }

  return flat;
}

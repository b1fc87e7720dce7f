/* Recognises the bodies of a file in its revision. docs/internals/methods.md explains the steps. */
#include "geometry/inventory.h"

#include "geometry/product-tree.h"

/* As shares of a body's size: how far it may be from where it is expected and be there, and how far
 * one that has changed or strayed may be. */
#define PLACE_SLACK 0.02
#define FARTHEST 1.0

/* By what factor the area and the radii of a body may change, if only its place speaks for it. */
#define MOST_GROWTH 2.0

/* Bodies are taken from the largest down, in bands of this ratio, so that a motor leads its screws.
 * The last band takes all that are left. */
#define BAND_RATIO 1.5
#define N_BANDS 20

/* How many of the known bodies' motions are tried on one that is not known. */
#define MOTIONS_TRIED 8

/* The neighbours of a body lie within so many of its sizes. */
#define NEIGHBOURHOOD 3
#define MOST_NEIGHBOURS 64

typedef struct {
  const GArray *before;
  const GArray *after;
  MtBodyMatch *matches;
  gboolean *is_taken; /* Of each new body. */

  /* Of each old and each new body: its place, without the numbers that count instances. They are
   * interned, and so compare as pointers. */
  const char **old_kinds;
  const char **new_kinds;
} Matching;

/* A way in which an old body may have moved, and how far away the nearest that did so is. */
typedef struct {
  MtTransform motion;
  double distance;
} Lead;

typedef struct {
  guint from;
  guint to;
  double cost;
} Offer;

/* What it costs to take the new body @to for the old body @from, or INFINITY. */
typedef double (*CostFunc) (const Matching *matching, guint from, guint to, const GArray *leads);

static MtSignature
old_at (const Matching *matching, guint index)
{
  return mt_inventory_at (matching->before, index)->signature;
}

static MtSignature
new_at (const Matching *matching, guint index)
{
  return mt_inventory_at (matching->after, index)->signature;
}

static gboolean
is_matched (const Matching *matching, guint from)
{
  return matching->matches[from].index != MT_NO_BODY;
}

static gboolean
are_like (const Matching *matching, guint from, guint to)
{
  return mt_signature_is_like (old_at (matching, from), new_at (matching, to));
}

static gboolean
are_of_a_kind (const Matching *matching, guint from, guint to)
{
  return matching->old_kinds[from] == matching->new_kinds[to];
}

/* The same place, under a name that somebody chose. */
static gboolean
are_namesakes (const Matching *matching, guint from, guint to)
{
  const char *place = mt_inventory_at (matching->before, from)->place;

  return are_of_a_kind (matching, from, to) && *matching->old_kinds[from] &&
         g_str_equal (place, mt_inventory_at (matching->after, to)->place);
}

static const char **
list_kinds (const GArray *inventory, GStringChunk *chunk)
{
  g_autoptr (GRegex) count = g_regex_new ("[ _.:<(-]*[0-9]+[>)]?$", 0, 0, NULL);
  const char **kinds = g_new0 (const char *, inventory->len + 1);

  for (guint i = 0; i < inventory->len; i++) {
    g_auto (GStrv) names = g_strsplit (mt_inventory_at (inventory, i)->place, "/", -1);
    g_autoptr (GString) kind = g_string_new (NULL);

    for (char **name = names; *name; name++) {
      g_autofree char *stem = g_regex_replace_literal (count, *name, -1, 0, "", 0, NULL);

      if (!mt_name_is_stock (stem))
        g_string_append_printf (kind, "/%s", stem);
    }
    kinds[i] = g_string_chunk_insert_const (chunk, kind->str);
  }

  return kinds;
}

/* How many of the bodies about @from would land on their like. */
static guint
count_landings (const Matching *matching, guint from, const MtTransform *motion)
{
  const MtSignature own = old_at (matching, from);
  guint count = 0;

  for (guint i = 0, n_tried = 0; i < matching->before->len && n_tried < MOST_NEIGHBOURS; i++) {
    const MtSignature *other = &mt_inventory_at (matching->before, i)->signature;

    if (mt_vec3_distance (other->centre, own.centre) > NEIGHBOURHOOD * mt_signature_get_size (own))
      continue;

    const MtVec3 point = mt_transform_point (motion, other->centre);
    const double slack = PLACE_SLACK * mt_signature_get_size (*other);

    n_tried++;
    for (guint to = 0; to < matching->after->len; to++)
      count +=
        mt_vec3_distance (point, mt_inventory_at (matching->after, to)->signature.centre) < slack &&
        are_like (matching, i, to);
  }

  return count;
}

/* A symmetric body that has been turned may have gone either way round. Its neighbours tell. */
static MtTransform
choose_motion (const Matching *matching, guint from, guint to)
{
  const MtSignature old = old_at (matching, from);
  MtTransform motions[4];
  const guint count = mt_signature_list_motions (old, new_at (matching, to), motions);
  guint best = 0;

  if (count == 1 || mt_signature_is_aligned (old, new_at (matching, to)))
    return motions[0];

  for (guint i = 0, most = 0; i < count; i++) {
    const guint landings = count_landings (matching, from, &motions[i]);

    best = landings > most ? i : best;
    most = MAX (most, landings);
  }

  return motions[best];
}

static void
take (const Matching *matching, guint from, guint to)
{
  matching->matches[from].index = to;
  matching->is_taken[to] = TRUE;
  if (are_like (matching, from, to))
    matching->matches[from].motion = choose_motion (matching, from, to);
}

typedef gboolean (*PairTest) (const Matching *matching, guint from, guint to);

/* Matches the bodies that pass @test with each other, and with no other that is left. */
static void
take_unique (const Matching *matching, PairTest test)
{
  g_autofree guint *n_offers = g_new0 (guint, matching->before->len + 1);
  g_autofree guint *offers = g_new0 (guint, matching->before->len + 1);
  g_autofree guint *n_suitors = g_new0 (guint, matching->after->len + 1);

  for (guint from = 0; from < matching->before->len; from++) {
    for (guint to = 0; !is_matched (matching, from) && to < matching->after->len; to++) {
      if (!matching->is_taken[to] && test (matching, from, to)) {
        offers[from] = to;
        n_offers[from]++;
        n_suitors[to]++;
      }
    }
  }

  for (guint from = 0; from < matching->before->len; from++)
    if (n_offers[from] == 1 && n_suitors[offers[from]] == 1)
      take (matching, from, offers[from]);
}

static int
compare_leads (gconstpointer a, gconstpointer b)
{
  const double first = ((const Lead *) a)->distance;
  const double second = ((const Lead *) b)->distance;

  return (first > second) - (first < second);
}

/* How the matched body @from has moved what was at @point, roughly so if it has been stretched. */
static MtTransform
find_motion_at (const Matching *matching, guint from, MtVec3 point)
{
  const MtBodyMatch *match = &matching->matches[from];

  if (are_like (matching, from, match->index))
    return match->motion;
  return mt_transform_translation (mt_vec3_sub (
    mt_signature_stretch (old_at (matching, from), new_at (matching, match->index), point), point));
}

/* The distinct motions of the bodies that are known, from the nearest on; and staying put. */
static GArray *
find_leads (const Matching *matching, guint from)
{
  const MtSignature own = old_at (matching, from);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (Lead));
  GArray *leads = g_array_new (FALSE, FALSE, sizeof (Lead));
  Lead staying = { MT_TRANSFORM_IDENTITY, 0 };

  for (guint i = 0; i < matching->before->len; i++) {
    const double distance = mt_vec3_distance (own.centre, old_at (matching, i).centre);

    staying.distance = mt_max (staying.distance, 2 * distance);
    if (is_matched (matching, i))
      g_array_append_vals (all, (Lead[]){ { find_motion_at (matching, i, own.centre), distance } },
                           1);
  }

  g_array_sort (all, compare_leads);
  for (guint i = 0; i < all->len && leads->len < MOTIONS_TRIED; i++) {
    const Lead *lead = &g_array_index (all, Lead, i);
    gboolean is_new = TRUE;

    for (guint k = 0; k < leads->len; k++)
      is_new &=
        mt_vec3_distance (mt_transform_point (&lead->motion, own.centre),
                          mt_transform_point (&g_array_index (leads, Lead, k).motion, own.centre)) >
        PLACE_SLACK * mt_signature_get_size (own);
    if (is_new)
      g_array_append_vals (leads, lead, 1);
  }

  return g_array_append_val (leads, staying);
}

/* In sizes of the old body: how far the new one is from where @lead would have taken that. */
static double
measure_miss (const Matching *matching, guint from, guint to, const Lead *lead)
{
  const MtSignature own = old_at (matching, from);

  return mt_vec3_distance (mt_transform_point (&lead->motion, own.centre),
                           new_at (matching, to).centre) /
         mt_max (mt_signature_get_size (own), G_MINDOUBLE);
}

static double
measure_least_miss (const Matching *matching, guint from, guint to, const GArray *leads)
{
  double least = INFINITY;

  for (guint i = 0; i < leads->len; i++)
    least = mt_min (least, measure_miss (matching, from, to, &g_array_index (leads, Lead, i)));
  return least;
}

static double
cost_of_going_along (const Matching *matching, guint from, guint to, const GArray *leads)
{
  for (guint i = 0; are_like (matching, from, to) && i < leads->len; i++) {
    const Lead *lead = &g_array_index (leads, Lead, i);
    const double miss = measure_miss (matching, from, to, lead);

    /* Of two that lie in one place, as a body and its mirror image may, the better fit wins. */
    if (miss <= PLACE_SLACK)
      return (lead->distance + mt_signature_get_size (old_at (matching, from))) *
             (1 + miss + !are_of_a_kind (matching, from, to));
  }

  return INFINITY;
}

static double
measure_growth (double a, double b)
{
  return a == b ? 1 : mt_max (a, b) / mt_min (a, b);
}

static gboolean
awaits_its_like (const Matching *matching, guint to)
{
  for (guint from = 0; from < matching->before->len; from++)
    if (!is_matched (matching, from) && are_like (matching, from, to))
      return TRUE;

  return FALSE;
}

static double
cost_of_changing (const Matching *matching, guint from, guint to, const GArray *leads)
{
  const MtSignature a = old_at (matching, from);
  const MtSignature b = new_at (matching, to);
  const double growth =
    mt_max (measure_growth (a.area, b.area),
            mt_max (measure_growth (a.radii.y, b.radii.y), measure_growth (a.radii.z, b.radii.z)));

  if (growth > MOST_GROWTH ||
      !(are_of_a_kind (matching, from, to) || are_like (matching, from, to)))
    return INFINITY;

  const double miss = measure_least_miss (matching, from, to, leads);

  return miss <= FARTHEST && (are_like (matching, from, to) || !awaits_its_like (matching, to))
           ? miss + growth
           : INFINITY;
}

static double
cost_of_straying (const Matching *matching, guint from, guint to, const GArray *leads)
{
  return are_namesakes (matching, from, to) && are_like (matching, from, to)
           ? measure_least_miss (matching, from, to, leads)
           : INFINITY;
}

static int
compare_offers (gconstpointer a, gconstpointer b)
{
  const double first = ((const Offer *) a)->cost;
  const double second = ((const Offer *) b)->cost;

  return (first > second) - (first < second);
}

/* Matches what is left of the old bodies whose sizes are within @band, the cheapest pair first. */
static void
take_cheapest (const Matching *matching, CostFunc cost, MtSpan band)
{
  g_autoptr (GArray) offers = g_array_new (FALSE, FALSE, sizeof (Offer));

  for (guint from = 0; from < matching->before->len; from++) {
    const double size = mt_signature_get_size (old_at (matching, from));
    g_autoptr (GArray) leads = is_matched (matching, from) || size < band.from || size > band.to
                                 ? NULL
                                 : find_leads (matching, from);

    for (guint to = 0; leads && to < matching->after->len; to++) {
      const Offer offer = { from, to,
                            matching->is_taken[to] ? INFINITY : cost (matching, from, to, leads) };

      if (isfinite (offer.cost))
        g_array_append_val (offers, offer);
    }
  }

  g_array_sort (offers, compare_offers);
  for (guint i = 0; i < offers->len; i++) {
    const Offer offer = g_array_index (offers, Offer, i);

    if (!is_matched (matching, offer.from) && !matching->is_taken[offer.to])
      take (matching, offer.from, offer.to);
  }
}

static void
take_by_neighbours (const Matching *matching)
{
  MtSpan band = { 0, 0 };

  for (guint i = 0; i < matching->before->len; i++)
    band.from = mt_max (band.from, mt_signature_get_size (old_at (matching, i)));

  for (int i = 1; i <= N_BANDS; i++) {
    band = (MtSpan){ i < N_BANDS ? band.from / BAND_RATIO : 0, band.from };
    take_cheapest (matching, cost_of_going_along, band);
    take_cheapest (matching, cost_of_changing, band);
  }
}

static gboolean
are_like_and_of_a_kind (const Matching *matching, guint from, guint to)
{
  return are_of_a_kind (matching, from, to) && are_like (matching, from, to);
}

GArray *
mt_inventory_match (const GArray *before, const GArray *after)
{
  GArray *matches = g_array_sized_new (FALSE, FALSE, sizeof (MtBodyMatch), before->len + 1);
  const gboolean is_plain =
    mt_inventory_is_same (before, after) || (before->len == 1 && after->len == 1);
  g_autofree gboolean *is_taken = g_new0 (gboolean, after->len + 1);
  g_autoptr (GStringChunk) chunk = g_string_chunk_new (1024);
  g_autofree const char **old_kinds = is_plain ? NULL : list_kinds (before, chunk);
  g_autofree const char **new_kinds = is_plain ? NULL : list_kinds (after, chunk);

  for (guint i = 0; i < before->len; i++)
    g_array_append_vals (matches, &(MtBodyMatch){ MT_NO_BODY, MT_TRANSFORM_IDENTITY }, 1);

  const Matching matching = { before,   after,     (MtBodyMatch *) matches->data,
                              is_taken, old_kinds, new_kinds };

  if (is_plain) {
    for (guint i = 0; i < before->len; i++)
      take (&matching, i, i);
    return matches;
  }

  take_unique (&matching, are_like_and_of_a_kind);
  take_unique (&matching, are_like);
  take_by_neighbours (&matching);
  take_cheapest (&matching, cost_of_changing, MT_SPAN_ALL);
  take_cheapest (&matching, cost_of_straying, MT_SPAN_ALL);
  take_unique (&matching, are_namesakes);
  return matches;
}

#include "mating/fit-search.h"

#include "base/error.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "mating/pattern.h"
#include "model/mass-properties.h"

#define NO_RANK G_MAXUINT

/* Of a part's faces, the largest so many are tried. */
#define MOST_FACES 24

/* Of the pairs that fit, at least so many of the nearest are kept. */
#define MOST_FITS 32768

typedef struct {
  guint rank;
  gboolean is_loose;
  double volume;
} Tree;

typedef enum {
  FAILED_TYPES,
  FAILED_SIZES,
  FAILED_FREEDOM,
} Failure;

/* The pair that got furthest through the tests, and came nearest to passing. */
typedef struct {
  Failure failure;
  double miss;
  MtFit fit;
} Refusal;

typedef struct {
  const MtScene *scene;
  MtTransform relative; /* The moved part's frame in the other's. */
  GArray *fits;
  double farthest; /* No fit beyond it is kept. */
  Refusal refusal;
} Search;

static Tree
survey_tree (const MtScene *scene, MtPartId id)
{
  const MtPartId root = mt_scene_get_root (scene, id);
  Tree tree = { NO_RANK, mt_scene_get_part (scene, root)->role == MT_ROLE_FLOATING, 0 };

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (mt_scene_get_root (scene, part->id) == root) {
      tree.rank = part->has_rank ? MIN (tree.rank, part->rank) : tree.rank;
      tree.volume += mt_part_get_volume (part).body.mass;
    }
  }

  return tree;
}

/* The last resort is the order of adding, so that the order of naming never matters. */
MtPartId
mt_fit_choose_moved (const MtScene *scene, MtPartId a, MtPartId b)
{
  const Tree first = survey_tree (scene, a);
  const Tree second = survey_tree (scene, b);
  const gboolean both_ranked = first.rank != NO_RANK && second.rank != NO_RANK;

  if (first.rank != second.rank && (both_ranked || first.is_loose == second.is_loose))
    return first.rank > second.rank ? a : b;
  if (first.is_loose != second.is_loose)
    return first.is_loose ? a : b;
  if (fabs (first.volume - second.volume) > MT_SIZE_NOISE * first.volume)
    return first.volume < second.volume ? a : b;
  return MAX (a, b);
}

static double
clearance_of (const MtSlot *a, const MtSlot *b)
{
  const MtSpan hole = mt_slot_get_sides (mt_slot_is_hollow (a) ? a : b);
  const MtSpan shaft = mt_slot_get_sides (mt_slot_is_hollow (a) ? b : a);

  return mt_slot_is_hollow (a) == mt_slot_is_hollow (b)
           ? 0
           : mt_min (hole.from - shaft.from, hole.to - shaft.to);
}

static GArray *
list_usable (const MtScene *scene, MtPartId id, gboolean all_faces)
{
  GArray *slots = mt_part_list_slots (mt_scene_get_part (scene, id));
  guint count = 0;
  guint faces = 0;

  for (guint i = 0; i < slots->len; i++) {
    const MtSlot slot = g_array_index (slots, MtSlot, i);

    if (!slot.hidden && (slot.type != MT_SLOT_FACE || faces++ < MOST_FACES || all_faces))
      g_array_index (slots, MtSlot, count++) = slot;
  }

  return g_array_set_size (slots, count);
}

/* From the stretch of its axis that it covers, or from a face's disc. */
static double
distance_to (const MtSlot *slot, MtVec3 point)
{
  const MtVec3 apart = mt_vec3_sub (point, slot->centre);
  const double along = fabs (mt_vec3_dot (apart, slot->axis));
  const double aside = mt_vec3_length (mt_vec3_cross (apart, slot->axis));

  return hypot (mt_max (along - slot->length / 2, 0),
                slot->type == MT_SLOT_FACE ? mt_max (aside - slot->diameter / 2, 0) : aside) +
         1e-3 * mt_vec3_length (apart);
}

/* Keeps, of the slots that have a counterpart in @others, the nearest to @point. A ring's bore and
 * its outside may be equally near. */
static void
keep_nearest (GArray *slots, const GArray *others, MtMateKind kind, MtVec3 point)
{
  double least = INFINITY;

  for (const MtSlot *slot = (MtSlot *) slots->data; slot < (MtSlot *) slots->data + slots->len;
       slot++)
    for (guint k = 0; k < others->len; k++)
      if (mt_fit_types_match (kind, slot, &g_array_index (others, MtSlot, k)))
        least = mt_min (distance_to (slot, point), least);

  for (guint i = slots->len; i-- > 0;)
    if (fabs (distance_to (&g_array_index (slots, MtSlot, i), point) - least) >
          MT_TOUCH_TOLERANCE &&
        isfinite (least))
      g_array_remove_index (slots, i);
}

gboolean
mt_fit_is_free (const MtScene *scene, const MtFit *fit)
{
  return mt_slot_get_taker (scene, fit->moved, &fit->moved_slot) == MT_NO_PART &&
         mt_slot_get_taker (scene, fit->still, &fit->still_slot) == MT_NO_PART;
}

static int
compare_nearer_first (gconstpointer a, gconstpointer b)
{
  const double first = ((const MtFit *) a)->distance;
  const double second = ((const MtFit *) b)->distance;

  return (first > second) - (first < second);
}

static void
keep_fit (Search *self, MtFit fit)
{
  fit.clearance = clearance_of (&fit.moved_slot, &fit.still_slot);
  fit.distance = mt_vec3_distance (mt_transform_point (&self->relative, fit.moved_slot.centre),
                                   fit.still_slot.centre);
  if (fit.distance <= self->farthest)
    g_array_append_val (self->fits, fit);

  if (self->fits->len == 2 * MOST_FITS) {
    g_array_sort (self->fits, compare_nearer_first);
    g_array_set_size (self->fits, MOST_FITS);
    self->farthest = g_array_index (self->fits, MtFit, MOST_FITS - 1).distance;
  }
}

static void
try_pair (Search *self, const MtFit *fit)
{
  if (!mt_fit_types_match (fit->kind, &fit->moved_slot, &fit->still_slot))
    return;

  const double miss = mt_fit_measure_miss (fit->kind, &fit->moved_slot, &fit->still_slot);
  const Failure failure = miss > MT_SIZE_NOISE ? FAILED_SIZES : FAILED_FREEDOM;
  Refusal *refusal = &self->refusal;

  if (failure == FAILED_FREEDOM && mt_fit_is_free (self->scene, fit))
    keep_fit (self, *fit);
  else if (failure > refusal->failure || (failure == refusal->failure && miss < refusal->miss))
    *refusal = (Refusal){ failure, miss, *fit };
}

/* A pattern has a search of its own, and only needs to know that some pair passes. */
static void
try_pairs (Search *self, MtFit fit, const GArray *moved_slots, const GArray *still_slots)
{
  for (guint i = 0; i < moved_slots->len; i++) {
    fit.moved_slot = g_array_index (moved_slots, MtSlot, i);

    for (guint k = 0; k < still_slots->len; k++) {
      fit.still_slot = g_array_index (still_slots, MtSlot, k);
      try_pair (self, &fit);
    }

    if (fit.kind == MT_MATE_PATTERN && self->fits->len > 0)
      return;
  }
}

static char *
describe_size (const MtSlot *slot)
{
  return g_strjoin (" × ", mt_number_rounded (slot->diameter, 3).text,
                    mt_slot_is_rectangular (slot) ? mt_number_rounded (slot->height, 3).text : NULL,
                    NULL);
}

static gboolean
refuse_sizes (const MtScene *scene, const MtFit *fit, GError **error)
{
  const gboolean moved_is_hollow = mt_slot_is_hollow (&fit->moved_slot);
  g_autofree char *hole = describe_size (moved_is_hollow ? &fit->moved_slot : &fit->still_slot);
  g_autofree char *shaft = describe_size (moved_is_hollow ? &fit->still_slot : &fit->moved_slot);

  const char *inner = mt_scene_get_part (scene, moved_is_hollow ? fit->still : fit->moved)->name;
  const char *outer = mt_scene_get_part (scene, moved_is_hollow ? fit->moved : fit->still)->name;

  if (fit->kind != MT_MATE_FIT)
    return mt_refuse (
      error, _ ("The sizes do not fit: one hole is %s mm, the other %s mm (“%s” and “%s”)."), shaft,
      hole, inner, outer);
  return mt_refuse (
    error,
    mt_slot_is_rectangular (&fit->moved_slot)
      ? _ ("The sizes do not fit: the peg is %s mm, the socket %s mm (“%s” into “%s”).")
      : _ ("The sizes do not fit: the shaft is %s mm, the hole %s mm (“%s” into “%s”)."),
    shaft, hole, inner, outer);
}

static gboolean
refuse (const MtScene *scene, const Refusal *refusal, GError **error)
{
  static const char *const mismatches[] = {
    [MT_MATE_FIT] =
      N_ ("The types do not match: neither of “%s” and “%s” has a shaft for a hole in the other."),
    [MT_MATE_HOLES] = N_ ("The types do not match: “%s” and “%s” do not both have a hole."),
    [MT_MATE_PATTERN] = N_ ("The types do not match: “%s” and “%s” do not both have a hole."),
    [MT_MATE_FACES] = N_ ("The types do not match: “%s” and “%s” do not both have a flat face."),
  };
  const MtFit *fit = &refusal->fit;

  if (refusal->failure == FAILED_TYPES)
    return mt_refuse (error, _ (mismatches[fit->kind]), mt_scene_get_part (scene, fit->moved)->name,
                      mt_scene_get_part (scene, fit->still)->name);
  if (refusal->failure == FAILED_SIZES)
    return refuse_sizes (scene, fit, error);

  const gboolean is_moved = mt_slot_get_taker (scene, fit->still, &fit->still_slot) == MT_NO_PART;
  const MtSlot *slot = is_moved ? &fit->moved_slot : &fit->still_slot;
  g_autofree char *what = mt_slot_describe (slot);

  return mt_refuse (error, _ ("The slot of “%s” (%s) is not free: it is taken by “%s”."),
                    mt_scene_get_part (scene, is_moved ? fit->moved : fit->still)->name, what,
                    mt_scene_get_part (scene, slot->partner)->name);
}

void
mt_fit_sort_around (GArray *fits, const MtScene *scene, MtVec3 point)
{
  for (guint i = 0; i < fits->len; i++) {
    MtFit *fit = &g_array_index (fits, MtFit, i);
    const MtTransform moved = mt_scene_get_frame (scene, fit->moved);
    const MtTransform still = mt_scene_get_frame (scene, fit->still);

    fit->distance = distance_to (&fit->moved_slot, mt_transform_local_point (&moved, point)) +
                    distance_to (&fit->still_slot, mt_transform_local_point (&still, point));
  }

  g_array_sort (fits, compare_nearer_first);
}

static GArray *
find_patterns (const MtScene *scene, const MtFit *pair, const MtVec3 *near, GError **error)
{
  g_autoptr (GArray) fits = mt_pattern_find (scene, pair->moved, pair->still, near);

  if (fits->len > 0)
    return g_steal_pointer (&fits);

  mt_refuse (
    error,
    _ ("The patterns do not match: no two free holes of “%s” line up with free holes of “%s”."),
    mt_scene_get_part (scene, pair->moved)->name, mt_scene_get_part (scene, pair->still)->name);
  return NULL;
}

GArray *
mt_fit_find (const MtScene *scene, MtPartId a, MtPartId b, MtMateKind kind, const MtVec3 *near,
             GError **error)
{
  const MtPartId moved = mt_fit_choose_moved (scene, a, b);
  const MtFit pair = { .kind = kind, .moved = moved, .still = moved == a ? b : a };
  const MtTransform frame = mt_scene_get_frame (scene, pair.still);
  g_autoptr (GArray) moved_slots = list_usable (scene, pair.moved, FALSE);
  g_autoptr (GArray) still_slots = list_usable (scene, pair.still, near != NULL);
  g_autoptr (GArray) fits = g_array_new (FALSE, FALSE, sizeof (MtFit));
  const MtTransform start = mt_scene_get_frame (scene, pair.moved);
  Search search = {
    scene, mt_transform_relative (&frame, &start), fits, INFINITY, { FAILED_TYPES, INFINITY, pair }
  };

  if (near && kind != MT_MATE_PATTERN)
    keep_nearest (still_slots, moved_slots, kind, mt_transform_local_point (&frame, *near));

  try_pairs (&search, pair, moved_slots, still_slots);
  g_array_sort (fits, compare_nearer_first);
  if (fits->len == 0)
    refuse (scene, &search.refusal, error);
  else if (mt_scene_get_root (scene, a) == mt_scene_get_root (scene, b))
    mt_refuse (error, _ ("“%s” and “%s” hang together already. To join them again, close a loop."),
               mt_scene_get_part (scene, a)->name, mt_scene_get_part (scene, b)->name);
  else
    return kind == MT_MATE_PATTERN ? find_patterns (scene, &pair, near, error)
                                   : g_steal_pointer (&fits);

  return NULL;
}

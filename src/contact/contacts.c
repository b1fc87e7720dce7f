#include "contact/contacts.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "collision/query.h"
#include "model/allowed.h"
#include "model/ids.h"

typedef struct {
  MtPartId id;
  MtPartId carrier; /* The topmost moved part that it is or hangs on, or MT_NO_PART. */
  MtBody body;
  MtBox box;
} Placed;

typedef struct {
  const Placed *moving;
  const Placed *other;
  double least_gap; /* That of their boxes. */
} Candidate;

static MtPartId
find_carrier (const MtScene *scene, const GArray *moved, MtPartId id)
{
  MtPartId carrier = MT_NO_PART;

  for (; id != MT_NO_PART; id = mt_scene_get_part (scene, id)->joint.parent)
    if (mt_ids_contain (moved, id))
      carrier = id;

  return carrier;
}

static void
sort_parts (const MtScene *scene, const GArray *moved, GArray *movers, GArray *others)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (!part->solid)
      continue;

    const MtTransform frame = mt_scene_get_frame (scene, part->id);
    const Placed placed = { part->id,
                            find_carrier (scene, moved, part->id),
                            { part->solid, frame },
                            mt_box_transform (part->solid->bounds, &frame) };

    g_array_append_val (placed.carrier != MT_NO_PART ? movers : others, placed);
  }
}

static void
add_candidate (GArray *candidates, const Placed *moving, const Placed *other)
{
  const Candidate candidate = { moving, other, mt_box_gap (moving->box, other->box) };

  if (moving->carrier != other->carrier)
    g_array_append_val (candidates, candidate);
}

static GArray *
list_candidates (const GArray *movers, const GArray *others)
{
  GArray *candidates =
    g_array_sized_new (FALSE, FALSE, sizeof (Candidate), movers->len * others->len);

  for (guint i = 0; i < movers->len; i++) {
    const Placed *moving = &g_array_index (movers, Placed, i);

    for (guint k = 0; k < others->len; k++)
      add_candidate (candidates, moving, &g_array_index (others, Placed, k));
    for (guint k = i + 1; k < movers->len; k++)
      add_candidate (candidates, moving, &g_array_index (movers, Placed, k));
  }

  return candidates;
}

static void
drop_untested (GArray *candidates, const MtScene *scene, const MtCollisionChecker *filter)
{
  for (guint i = candidates->len; i-- > 0;) {
    const MtPartId a = g_array_index (candidates, Candidate, i).moving->id;
    const MtPartId b = g_array_index (candidates, Candidate, i).other->id;

    if (filter ? !mt_collision_checker_tests (filter, a, b) : mt_scene_allows (scene, a, b))
      g_array_remove_index_fast (candidates, i);
  }
}

static void
offer_nearest (const Candidate *candidate, MtPartContact *nearest)
{
  if (candidate->least_gap >= nearest->contact.gap.distance)
    return;

  const MtGap gap =
    mt_query_gap (&candidate->moving->body, &candidate->other->body, nearest->contact.gap.distance);

  if (isfinite (gap.distance))
    *nearest =
      (MtPartContact){ candidate->moving->id, candidate->other->id, { MT_CONTACT_CLEAR, gap } };
}

/* Starts with the nearest boxes, whose gap rules out most other pairs unopened. */
static MtPartContact
find_nearest (const GArray *candidates, GCancellable *cancellable)
{
  const Candidate *all = (const Candidate *) candidates->data;
  MtPartContact nearest = { .contact.gap.distance = INFINITY };
  guint first = 0;

  for (guint i = 1; i < candidates->len; i++)
    if (all[i].least_gap < all[first].least_gap)
      first = i;

  offer_nearest (&all[first], &nearest);
  for (guint i = 0; i < candidates->len; i++)
    if (i != first && !g_cancellable_is_cancelled (cancellable))
      offer_nearest (&all[i], &nearest);

  return nearest;
}

static int
compare_worst_first (gconstpointer a, gconstpointer b)
{
  const MtContact *first = &((const MtPartContact *) a)->contact;
  const MtContact *second = &((const MtPartContact *) b)->contact;

  if (first->state != second->state)
    return (int) second->state - (int) first->state;

  return (first->gap.distance > second->gap.distance) -
         (first->gap.distance < second->gap.distance);
}

GArray *
mt_contacts_find (const MtScene *scene, const GArray *moved, const MtCollisionChecker *filter,
                  GCancellable *cancellable)
{
  const double threshold = mt_scene_get_settings (scene).threshold;
  g_autoptr (GArray) movers = g_array_new (FALSE, FALSE, sizeof (Placed));
  g_autoptr (GArray) others =
    g_array_sized_new (FALSE, FALSE, sizeof (Placed), mt_scene_count_parts (scene));
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (MtPartContact));

  sort_parts (scene, moved, movers, others);

  g_autoptr (GArray) candidates = list_candidates (movers, others);

  drop_untested (candidates, scene, filter);

  for (guint i = 0; i < candidates->len; i++) {
    const Candidate *candidate = &g_array_index (candidates, Candidate, i);
    const MtBody *a = &candidate->moving->body;
    const MtBody *b = &candidate->other->body;

    if (candidate->least_gap <= threshold + MT_TOUCH_TOLERANCE &&
        !g_cancellable_is_cancelled (cancellable) && mt_contact_test (a, b, threshold).within) {
      const MtPartContact pair = { candidate->moving->id, candidate->other->id,
                                   mt_contact_measure (a, b, threshold) };

      g_array_append_val (pairs, pair);
    }
  }

  if (pairs->len == 0 && candidates->len > 0) {
    const MtPartContact nearest = find_nearest (candidates, cancellable);

    g_array_append_val (pairs, nearest);
  }

  g_array_sort (pairs, compare_worst_first);
  return pairs;
}

MtPartId
mt_contacts_find_neighbour (const MtScene *scene, MtPartId id)
{
  const MtBox own = mt_scene_get_bounds (scene, id);
  MtPartId best = MT_NO_PART;
  double least = INFINITY;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPartId other = mt_scene_part_at (scene, i)->id;
    const MtBox box = mt_scene_get_bounds (scene, other);

    /* Among boxes that overlap it, the nearest middle decides. */
    const double distance =
      mt_box_gap (own, box) + 1e-3 * mt_vec3_distance (mt_box_centre (own), mt_box_centre (box));

    if (distance < least && !mt_scene_is_carried_by (scene, other, id)) {
      least = distance;
      best = other;
    }
  }

  return best;
}

MtContactState
mt_contacts_state_of (const GArray *pairs, MtPartId id)
{
  for (guint i = 0; pairs && i < pairs->len; i++) {
    const MtPartContact *pair = &g_array_index (pairs, MtPartContact, i);

    if (pair->moving == id || pair->other == id)
      return pair->contact.state;
  }

  return MT_CONTACT_CLEAR;
}

char *
mt_part_contact_describe (const MtScene *scene, const MtPartContact *pair)
{
  g_autofree char *state = mt_contact_describe (&pair->contact);

  /* Translators: two parts and their state, as in "forearm to upper arm: near, 0.31 mm". */
  return g_strdup_printf (_ ("%s to %s: %s"), mt_scene_get_part (scene, pair->moving)->name,
                          pair->other != MT_NO_PART ? mt_scene_get_part (scene, pair->other)->name
                                                    : _ ("the floor"),
                          state);
}

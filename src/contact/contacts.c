#include "contact/contacts.h"

#include "base/error.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "collision/depth.h"
#include "collision/query.h"
#include "geometry/polytope.h"
#include "model/ids.h"

typedef struct {
  const MtSolid *moving;
  const MtSolid *other;
  double least_gap; /* That of their boxes. */
} Candidate;

static GArray *
list_candidates (const MtCollisionWorld *world)
{
  GArray *candidates = g_array_sized_new (FALSE, FALSE, sizeof (Candidate), world->n_solids);

  for (MtPairIter pair = MT_PAIRS (world, INFINITY); mt_pair_iter_next (&pair);) {
    const Candidate candidate = { pair.moving, pair.other,
                                  mt_box_gap (pair.moving->box, pair.other->box) };

    g_array_append_val (candidates, candidate);
  }

  return candidates;
}

/* Only what goes into it: parts that stand on the floor would hide every other gap. */
static void
add_floor_collisions (const MtCollisionWorld *world, GArray *pairs)
{
  MtVec3 lowest;

  for (const MtSolid *solid = world->solids; solid < world->solids + world->n_solids; solid++) {
    if (!solid->stands_firm &&
        mt_collision_world_measure_height (world, solid, 0, &lowest) < -MT_TOUCH_TOLERANCE) {
      const MtVec3 where = mt_transform_point (&solid->body.frame, lowest);
      const MtPartContact pair = mt_part_contact_colliding (solid->id, MT_NO_PART, where);

      g_array_append_val (pairs, pair);
    }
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
    *nearest = (MtPartContact){
      candidate->moving->id, candidate->other->id, { MT_CONTACT_CLEAR, gap, 0 }, FALSE
    };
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
mt_contacts_find (const MtScene *scene, MtPairFilter filter, GCancellable *cancellable)
{
  const double threshold = mt_scene_get_settings (scene).threshold;
  g_autoptr (MtCollisionWorld) world = mt_collision_world_new (scene, filter);
  g_autoptr (GArray) candidates = list_candidates (world);
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (MtPartContact));

  add_floor_collisions (world, pairs);

  for (guint i = 0; i < candidates->len; i++) {
    const Candidate *candidate = &g_array_index (candidates, Candidate, i);
    const MtBody *a = &candidate->moving->body;
    const MtBody *b = &candidate->other->body;

    if (candidate->least_gap <= threshold + MT_TOUCH_TOLERANCE &&
        !g_cancellable_is_cancelled (cancellable) && mt_contact_test (a, b, threshold).within) {
      const MtPartContact pair = { candidate->moving->id, candidate->other->id,
                                   mt_contact_measure (a, b, threshold), FALSE };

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
mt_contacts_find_neighbour (const MtScene *scene, MtPartId id, const GArray *skipped)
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

    if (distance < least && !mt_scene_is_carried_by (scene, other, id) &&
        !mt_ids_contain (skipped, other)) {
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

    if (!pair->is_designed && (pair->moving == id || pair->other == id))
      return pair->contact.state;
  }

  return MT_CONTACT_CLEAR;
}

char *
mt_part_contact_describe (const MtScene *scene, const MtPartContact *pair)
{
  g_autofree char *plain = mt_contact_describe (&pair->contact);

  /* Translators: a state, such as "touching", that two bodies have in their CAD file too. */
  g_autofree char *state =
    pair->is_designed ? g_strdup_printf (_ ("%s, as designed"), plain) : g_strdup (plain);

  /* Translators: two parts and their state, as in "forearm to upper arm: near, 0.31 mm". */
  return g_strdup_printf (_ ("%s to %s: %s"), mt_scene_get_part (scene, pair->moving)->name,
                          pair->other != MT_NO_PART ? mt_scene_get_part (scene, pair->other)->name
                                                    : _ ("the floor"),
                          state);
}

gboolean
mt_contacts_measure (const MtScene *scene, MtPartId a, MtPartId b, MtContact *contact,
                     GError **error)
{
  MtBody bodies[2];

  if (!mt_scene_get_body (scene, a, &bodies[0], error) ||
      !mt_scene_get_body (scene, b, &bodies[1], error))
    return FALSE;
  if (a == b) {
    mt_refuse (error, _ ("A gap needs two different parts, but “%s” is named twice."),
               mt_scene_get_part (scene, a)->name);
    return FALSE;
  }

  *contact = mt_contact_measure (&bodies[0], &bodies[1], mt_scene_get_settings (scene).threshold);
  if (contact->state == MT_CONTACT_COLLIDING)
    contact->depth = mt_depth_measure (&bodies[0], &bodies[1]);
  return TRUE;
}

double
mt_contacts_measure_depth (const MtScene *scene, MtPartPair pair, MtTransform first,
                           MtTransform second)
{
  const MtBody body = { mt_scene_get_part (scene, pair.second)->solid, second };

  if (pair.first != MT_NO_PART)
    return mt_depth_measure (&body,
                             &(MtBody){ mt_scene_get_part (scene, pair.first)->solid, first });

  const MtVec3 lowest =
    mt_polytope_support (mt_mesh_get_polytope (body.mesh),
                         mt_transform_local_direction (&body.frame, mt_vec3 (0, 0, -1)));

  return mt_scene_get_settings (scene).floor - mt_transform_point (&body.frame, lowest).z;
}

char *
mt_overlap_describe (const MtScene *scene, MtPartPair pair, double depth)
{
  g_autofree char *names = mt_collision_describe (scene, pair);

  /* Translators: two parts that overlap, as in "forearm and base, 2 mm deep". */
  return depth > 0 ? g_strdup_printf (_ ("%s, %s mm deep"), names,
                                      mt_number_significant (depth, MT_DEPTH_DIGITS).text)
                   : g_steal_pointer (&names);
}

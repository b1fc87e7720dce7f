#include "mating/close-loop.h"

#include "base/error.h"
#include "edit/loop.h"
#include "mating/fit.h"
#include "model/loop.h"

/* The sine of the angle up to which axes count as parallel. */
#define PARALLEL 0.02

typedef struct {
  MtSlot slots[2]; /* In the world. */
  gboolean leans;
  double miss;
} Pair;

static GArray *
list_free_round_slots (const MtScene *scene, MtPartId id)
{
  const MtTransform frame = mt_scene_get_frame (scene, id);
  g_autoptr (GArray) all = mt_part_list_slots (mt_scene_get_part (scene, id));
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (MtSlot));

  for (guint i = 0; i < all->len; i++) {
    const MtSlot slot = mt_slot_move (g_array_index (all, MtSlot, i), &frame);

    if (!slot.hidden && (slot.type == MT_SLOT_HOLE || slot.type == MT_SLOT_SHAFT) &&
        mt_slot_get_taker (scene, id, &slot) == MT_NO_PART)
      g_array_append_val (slots, slot);
  }

  return slots;
}

static void
keep_better (Pair *best, const MtSlot *a, const MtSlot *b)
{
  if (!mt_fit_sizes_match (MT_MATE_FIT, a, b) && !mt_fit_sizes_match (MT_MATE_HOLES, a, b))
    return;

  const MtVec3 apart = mt_vec3_sub (b->centre, a->centre);
  const gboolean leans = mt_vec3_length (mt_vec3_cross (a->axis, b->axis)) > PARALLEL;
  const double miss = mt_vec3_length (leans ? apart : mt_vec3_cross (apart, a->axis));

  if (leans != best->leans ? best->leans : miss < best->miss)
    *best = (Pair){ { *a, *b }, leans, miss };
}

static Pair
find_pair (const MtScene *scene, const MtPartId *parts)
{
  g_autoptr (GArray) first = list_free_round_slots (scene, parts[0]);
  g_autoptr (GArray) second = list_free_round_slots (scene, parts[1]);
  Pair best = { .leans = TRUE, .miss = INFINITY };

  for (guint i = 0; i < first->len; i++)
    for (guint k = 0; k < second->len; k++)
      keep_better (&best, &g_array_index (first, MtSlot, i), &g_array_index (second, MtSlot, k));

  if (mt_vec3_dot (best.slots[0].axis, best.slots[1].axis) < 0)
    best.slots[0].axis = mt_vec3_scale (best.slots[0].axis, -1);
  return best;
}

/* The parts go in the order of adding, so that the order of naming never matters. */
MtScene *
mt_edit_close_at_slots (const MtScene *scene, MtPartId a, MtPartId b, const GArray *drivers,
                        GError **error)
{
  MtLoop loop = { .parts = { MIN (a, b), MAX (a, b) } };

  if (!mt_scene_check_closing (scene, a, b, error))
    return NULL;

  const Pair pair = find_pair (scene, loop.parts);

  if (!isfinite (pair.miss)) {
    mt_refuse (error, _ ("“%s” and “%s” have no hole and pin free that could make a hinge."),
               mt_scene_get_part (scene, a)->name, mt_scene_get_part (scene, b)->name);
    return NULL;
  }

  for (int i = 0; i < 2; i++) {
    const MtTransform frame = mt_scene_get_frame (scene, loop.parts[i]);

    loop.lines[i] = (MtJointLine){ mt_transform_local_point (&frame, pair.slots[i].centre),
                                   mt_transform_local_direction (&frame, pair.slots[i].axis) };
  }

  return mt_edit_pull_closed (scene, loop, drivers, error);
}

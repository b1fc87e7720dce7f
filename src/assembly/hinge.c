#include "assembly/hinge.h"

#include "assembly/fit.h"
#include "base/error.h"
#include "base/number.h"

/* How far one slot's ends may lie from the other's axis, as a share of its diameter. */
#define SLACK 0.02

static GArray *
list_round_slots (const MtScene *scene, MtPartId id)
{
  const MtTransform frame = mt_scene_get_frame (scene, id);
  g_autoptr (GArray) all = mt_part_list_slots (mt_scene_get_part (scene, id));
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (MtSlot));

  for (guint i = 0; i < all->len; i++) {
    const MtSlot slot = mt_slot_move (g_array_index (all, MtSlot, i), &frame);

    if (!slot.hidden && (slot.type == MT_SLOT_HOLE || slot.type == MT_SLOT_SHAFT))
      g_array_append_val (slots, slot);
  }

  return slots;
}

static double
measure_miss (const MtSlot *a, const MtSlot *b)
{
  if (!mt_fit_sizes_match (MT_MATE_FIT, a, b) && !mt_fit_sizes_match (MT_MATE_HOLES, a, b))
    return INFINITY;

  return mt_vec3_length (mt_vec3_cross (mt_vec3_sub (b->centre, a->centre), a->axis)) +
         mt_vec3_length (mt_vec3_cross (b->axis, a->axis)) * mt_max (b->length, b->diameter) / 2;
}

gboolean
mt_hinge_find (const MtScene *scene, MtPartId a, MtPartId b, MtJointLine *line, GError **error)
{
  g_autoptr (GArray) first = list_round_slots (scene, a);
  g_autoptr (GArray) second = list_round_slots (scene, b);
  const char *names[] = { mt_scene_get_part (scene, a)->name, mt_scene_get_part (scene, b)->name };
  const MtSlot *best = NULL;
  double least = INFINITY;

  for (guint i = 0; i < first->len; i++) {
    for (guint k = 0; k < second->len; k++) {
      const MtSlot *slot = &g_array_index (first, MtSlot, i);
      const double miss = measure_miss (slot, &g_array_index (second, MtSlot, k));

      if (miss < least) {
        best = slot;
        least = miss;
      }
    }
  }

  if (!best)
    return mt_refuse (error, _ ("“%s” and “%s” have no hole and pin that could make a hinge."),
                      names[0], names[1]);
  if (least > SLACK * best->diameter)
    return mt_refuse (
      error,
      _ (
        "The nearest hole and pin of “%s” and “%s” are %s mm apart. Move the joints until they meet."),
      names[0], names[1], mt_number_rounded (least, 3).text);

  *line = (MtJointLine){ .pivot = best->centre, .axis = best->axis };
  return TRUE;
}

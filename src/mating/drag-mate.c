#include "mating/drag-mate.h"

#include "edit/part.h"
#include "mating/fit-search.h"
#include "model/ids.h"
#include "model/pick.h"

void
mt_drag_mate_follow (MtDragMate *drag, MtRay ray, const GArray *hidden)
{
  const MtScene *scene = drag->start;
  const MtPartId root = mt_scene_get_root (scene, drag->held);
  g_autoptr (GArray) skipped = mt_ids_new ();

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPartId id = mt_scene_part_at (scene, i)->id;

    if (mt_ids_contain (hidden, id) || mt_scene_get_root (scene, id) == root)
      g_array_append_val (skipped, id);
  }

  const MtPick pick = mt_pick_mouth (scene, ray, skipped, mt_pick (scene, ray, skipped));
  const MtPartId met = pick.part;
  const double depth = mt_vec3_dot (mt_vec3_sub (drag->point, ray.origin), ray.direction);
  const gboolean stays = met == MT_NO_PART && drag->touched != MT_NO_PART &&
                         isfinite (mt_pick_box (scene, drag->touched, ray));

  drag->point = mt_vec3_step (ray.origin, ray.direction, met != MT_NO_PART ? pick.distance : depth);
  if (!stays && met != drag->touched) {
    drag->touched = met;
    drag->choice = 0;
  }
}

MtScene *
mt_drag_mate_carry (const MtDragMate *drag, GError **error)
{
  return mt_edit_move (drag->start, mt_scene_get_root (drag->start, drag->held),
                       mt_transform_translation (mt_vec3_sub (drag->point, drag->grip)), error);
}

gboolean
mt_drag_mate_offer (const MtDragMate *drag, MtDragMateOffer *offer, GError **error)
{
  g_autoptr (MtScene) carried = mt_drag_mate_carry (drag, error);
  const gboolean is_pattern = drag->kind == MT_MATE_PATTERN;
  g_autoptr (GArray) fits = carried ? mt_fit_find (carried, drag->held, drag->touched, drag->kind,
                                                   is_pattern ? &drag->point : NULL, error)
                                    : NULL;

  if (!fits)
    return FALSE;

  if (!is_pattern)
    mt_fit_sort_around (fits, carried, drag->point);

  const MtFit fit = g_array_index (fits, MtFit, drag->choice % fits->len);
  const MtScene *scene = fit.moved == drag->held ? carried : drag->start;
  const MtMatePlace place = mt_mate_place (scene, &fit, drag->options);

  *offer = (MtDragMateOffer){ mt_edit_mate (scene, &fit, &place, error), fit, fits->len, place };
  return offer->mated != NULL;
}

#include "assembly/touch.h"

#include "model/edit.h"
#include "model/ids.h"
#include "model/pick.h"

void
mt_touch_follow (MtTouch *touch, MtRay ray, const GArray *hidden)
{
  const MtScene *scene = touch->start;
  const MtPartId root = mt_scene_get_root (scene, touch->held);
  g_autoptr (GArray) skipped = mt_ids_new ();

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPartId id = mt_scene_part_at (scene, i)->id;

    if (mt_ids_contain (hidden, id) || mt_scene_get_root (scene, id) == root)
      g_array_append_val (skipped, id);
  }

  const MtPick pick = mt_pick_mouth (scene, ray, skipped, mt_pick (scene, ray, skipped));
  const MtPartId met = pick.part;
  const double depth = mt_vec3_dot (mt_vec3_sub (touch->point, ray.origin), ray.direction);
  const gboolean stays = met == MT_NO_PART && touch->touched != MT_NO_PART &&
                         isfinite (mt_pick_box (scene, touch->touched, ray));

  touch->point =
    mt_vec3_step (ray.origin, ray.direction, met != MT_NO_PART ? pick.distance : depth);
  if (!stays && met != touch->touched) {
    touch->touched = met;
    touch->choice = 0;
  }
}

MtScene *
mt_touch_carry (const MtTouch *touch, GError **error)
{
  return mt_edit_move (touch->start, mt_scene_get_root (touch->start, touch->held),
                       mt_transform_translation (mt_vec3_sub (touch->point, touch->grip)), error);
}

gboolean
mt_touch_offer (const MtTouch *touch, MtTouchOffer *offer, GError **error)
{
  g_autoptr (MtScene) carried = mt_touch_carry (touch, error);
  const gboolean is_pattern = touch->kind == MT_MATE_PATTERN;
  g_autoptr (GArray) fits = carried
                              ? mt_fit_find (carried, touch->held, touch->touched, touch->kind,
                                             is_pattern ? &touch->point : NULL, error)
                              : NULL;

  if (!fits)
    return FALSE;

  if (!is_pattern)
    mt_fit_sort_around (fits, carried, touch->point);

  const MtFit fit = g_array_index (fits, MtFit, touch->choice % fits->len);
  const MtScene *scene = fit.moved == touch->held ? carried : touch->start;
  const MtMatePlace place = mt_mate_place (scene, &fit, touch->options);

  *offer = (MtTouchOffer){ mt_edit_mate (scene, &fit, &place, error), fit, fits->len, place };
  return offer->mated != NULL;
}

#include "editor/guide.h"

#include "base/tolerance.h"
#include "model/ids.h"
#include "render/guides.h"

/* In pixels. */
#define ARROW_LENGTH 46

void
mt_guide_clear (MtGuide *guide)
{
  mt_guide_let_go (guide, MT_BY_POINTER);
  mt_guide_let_go (guide, MT_BY_DEVICE);
  mt_guide_record (guide, NULL, MT_NO_PART);
}

void
mt_guide_note (MtGuide *guide, MtMover mover, const MtScene *scene, const GArray *ids,
               const MtGuided *guided)
{
  mt_guide_let_go (guide, mover);
  guide->presses[mover] = g_array_ref (guided->presses);

  if (guide->way && mt_ids_carry (ids, scene, guide->recorded)) {
    mt_guided_record (guided, guide->way);
    g_array_set_size (guide->undone, 0);
  }
}

void
mt_guide_let_go (MtGuide *guide, MtMover mover)
{
  g_clear_pointer (&guide->presses[mover], g_array_unref);
}

void
mt_guide_record (MtGuide *guide, const MtScene *scene, MtPartId id)
{
  g_clear_pointer (&guide->way, g_array_unref);
  g_clear_pointer (&guide->undone, g_array_unref);
  g_clear_pointer (&guide->start, mt_scene_unref);
  guide->recorded = id;

  if (id != MT_NO_PART) {
    const MtTransform frame = mt_scene_get_frame (scene, id);

    guide->way = g_array_new (FALSE, FALSE, sizeof (MtTransform));
    guide->undone = g_array_new (FALSE, FALSE, sizeof (MtTransform));
    guide->start = mt_scene_ref (scene);
    g_array_append_val (guide->way, frame);
  }
}

/* How many of @frames there are up to the last that is @frame; 0 if none is. */
static guint
count_up_to (const GArray *frames, const MtTransform *frame)
{
  guint count = frames->len;

  while (count > 0 && !mt_transform_is_near (&g_array_index (frames, MtTransform, count - 1), frame,
                                             MT_SAVED_EPSILON))
    count--;

  return count;
}

void
mt_guide_follow (MtGuide *guide, const MtScene *scene)
{
  if (guide->way && !mt_scene_get_part (scene, guide->recorded))
    mt_guide_record (guide, NULL, MT_NO_PART);
  if (!guide->way || guide->presses[MT_BY_POINTER])
    return;

  const MtTransform frame = mt_scene_get_frame (scene, guide->recorded);
  const guint kept = count_up_to (guide->way, &frame);
  const guint redone = count_up_to (guide->undone, &frame);

  if (kept > 0) {
    g_array_prepend_vals (guide->undone, (const MtTransform *) guide->way->data + kept,
                          guide->way->len - kept);
    g_array_set_size (guide->way, kept);
  } else if (redone > 0) {
    g_array_append_vals (guide->way, guide->undone->data, redone);
    g_array_remove_range (guide->undone, 0, redone);
  } else {
    g_array_append_val (guide->way, frame);
    g_array_set_size (guide->undone, 0);
  }
}

void
mt_guide_draw (const MtGuide *guide, const MtCamera *camera, MtDrawing *drawing)
{
  for (int mover = 0; mover < MT_N_MOVERS; mover++) {
    for (guint i = 0; guide->presses[mover] && i < guide->presses[mover]->len; i++) {
      const MtPress *press = &g_array_index (guide->presses[mover], MtPress, i);

      mt_guides_add_push (
        drawing, press->point,
        mt_vec3_scale (press->normal, ARROW_LENGTH * mt_camera_pixel_size (camera, press->point)));
    }
  }

  if (guide->way)
    mt_guides_add_way (drawing, guide->way, MT_VEC3_ZERO);
}

#include "editor/state/path-recorder.h"

#include "base/tolerance.h"
#include "contact/body-cast.h"
#include "model/ids.h"
#include "render/overlays.h"

/* In pixels. */
#define ARROW_LENGTH 46

void
mt_path_recorder_clear (MtPathRecorder *recorder)
{
  mt_path_recorder_let_go (recorder, MT_BY_POINTER);
  mt_path_recorder_let_go (recorder, MT_BY_DEVICE);
  mt_path_recorder_record (recorder, NULL, MT_NO_PART);
}

void
mt_path_recorder_note (MtPathRecorder *recorder, MtMover mover, const MtScene *scene,
                       const GArray *ids, const MtGuidedMove *guided)
{
  mt_path_recorder_let_go (recorder, mover);
  recorder->presses[mover] = g_array_ref (guided->presses);

  if (recorder->way && mt_ids_carry (ids, scene, recorder->recorded)) {
    mt_guided_record (guided, recorder->way);
    g_array_set_size (recorder->undone, 0);
  }
}

void
mt_path_recorder_let_go (MtPathRecorder *recorder, MtMover mover)
{
  g_clear_pointer (&recorder->presses[mover], g_array_unref);
}

void
mt_path_recorder_record (MtPathRecorder *recorder, const MtScene *scene, MtPartId id)
{
  g_clear_pointer (&recorder->way, g_array_unref);
  g_clear_pointer (&recorder->undone, g_array_unref);
  g_clear_pointer (&recorder->start, mt_scene_unref);
  recorder->recorded = id;

  if (id != MT_NO_PART) {
    const MtTransform frame = mt_scene_get_frame (scene, id);

    recorder->way = g_array_new (FALSE, FALSE, sizeof (MtTransform));
    recorder->undone = g_array_new (FALSE, FALSE, sizeof (MtTransform));
    recorder->start = mt_scene_ref (scene);
    g_array_append_val (recorder->way, frame);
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
mt_path_recorder_follow (MtPathRecorder *recorder, const MtScene *scene)
{
  if (recorder->way && !mt_scene_get_part (scene, recorder->recorded))
    mt_path_recorder_record (recorder, NULL, MT_NO_PART);
  if (!recorder->way || recorder->presses[MT_BY_POINTER])
    return;

  const MtTransform frame = mt_scene_get_frame (scene, recorder->recorded);
  const guint kept = count_up_to (recorder->way, &frame);
  const guint redone = count_up_to (recorder->undone, &frame);

  if (kept > 0) {
    g_array_prepend_vals (recorder->undone, (const MtTransform *) recorder->way->data + kept,
                          recorder->way->len - kept);
    g_array_set_size (recorder->way, kept);
  } else if (redone > 0) {
    g_array_append_vals (recorder->way, recorder->undone->data, redone);
    g_array_remove_range (recorder->undone, 0, redone);
  } else {
    g_array_append_val (recorder->way, frame);
    g_array_set_size (recorder->undone, 0);
  }
}

void
mt_path_recorder_draw (const MtPathRecorder *recorder, const MtCamera *camera, MtDrawing *drawing)
{
  for (int mover = 0; mover < MT_N_MOVERS; mover++) {
    for (guint i = 0; recorder->presses[mover] && i < recorder->presses[mover]->len; i++) {
      const MtPress *press = &g_array_index (recorder->presses[mover], MtPress, i);

      mt_overlay_add_push (
        drawing, press->point,
        mt_vec3_scale (press->normal, ARROW_LENGTH * mt_camera_pixel_size (camera, press->point)));
    }
  }

  if (recorder->way)
    mt_overlay_add_way (drawing, recorder->way, MT_VEC3_ZERO);
}

#include "render/animation.h"

#include "base/error.h"
#include "base/number.h"
#include "edit/timeline.h"
#include "render/gif.h"
#include "render/offscreen.h"

/* The last frame stays this long, in hundredths of a second, before it starts again. */
#define PAUSE 80

#define PALETTE_FRAMES 4

static void
scene_clear (gpointer data)
{
  mt_scene_unref (*(MtScene **) data);
}

guint
mt_animation_count_frames (const MtTimeline *timeline)
{
  const MtSpan span = mt_timeline_get_span (timeline);

  return 1 + (guint) ceil ((span.to - span.from) * MT_FRAMES_A_SECOND - 1e-9);
}

/* A scene for each frame. */
static GArray *
list_poses (const MtScene *scene, const MtTimeline *timeline, GError **error)
{
  const MtSpan span = mt_timeline_get_span (timeline);
  g_autoptr (GArray) poses = g_array_new (FALSE, FALSE, sizeof (MtScene *));

  g_array_set_clear_func (poses, scene_clear);

  if (span.to - span.from > MT_LONGEST_ANIMATION) {
    mt_refuse (error, _ ("The motion takes %s s, and an animation may take at most %d s."),
               mt_number (span.to - span.from).text, MT_LONGEST_ANIMATION);
    return NULL;
  }

  for (guint i = 0; i < mt_animation_count_frames (timeline); i++) {
    scene = mt_timeline_pose (timeline, scene, span.from + (double) i / MT_FRAMES_A_SECOND, error);
    if (!scene)
      return NULL;
    g_array_append_val (poses, scene);
  }

  return g_steal_pointer (&poses);
}

static void
fit (const GArray *poses, MtCamera *camera)
{
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (MtVec3));

  for (guint i = 0; i < poses->len; i += poses->len / 50 + 1) {
    const MtScene *posed = g_array_index (poses, MtScene *, i);

    for (guint k = 0; k < 8 * mt_scene_count_parts (posed); k++)
      g_array_append_vals (
        corners,
        (MtVec3[]){ mt_box_corner (mt_scene_get_bounds (posed, mt_scene_part_at (posed, k / 8)->id),
                                   (int) k % 8) },
        1);
  }

  mt_camera_fit (camera, corners);
}

static MtPicture *
take (MtRenderer *renderer, const MtView *view, const MtScene *posed, const MtCamera *camera,
      GError **error)
{
  g_autoptr (MtDrawing) drawing = mt_view_draw (view, posed, camera);

  return mt_picture_take (renderer, drawing, camera, 1, error);
}

GBytes *
mt_animation_take (const MtView *view, const MtScene *scene, const MtTimeline *timeline,
                   MtCamera camera, const MtProgress *progress, GError **error)
{
  g_autoptr (GArray) poses = list_poses (scene, timeline, error);
  g_autoptr (MtOffscreen) context = poses ? mt_offscreen_new (error) : NULL;
  g_autoptr (MtRenderer) renderer = context ? mt_renderer_new (error) : NULL;
  g_autoptr (MtGif) gif = mt_gif_new ();

  if (!renderer)
    return NULL;

  fit (poses, &camera);

  for (guint i = 0; i < PALETTE_FRAMES; i++) {
    g_autoptr (MtPicture) picture = take (
      renderer, view, g_array_index (poses, MtScene *, i * (poses->len - 1) / (PALETTE_FRAMES - 1)),
      &camera, error);

    if (!picture)
      return NULL;
    mt_gif_learn_colours (gif, picture);
  }

  for (guint i = 0; i < poses->len; i++) {
    g_autoptr (MtPicture) picture =
      take (renderer, view, g_array_index (poses, MtScene *, i), &camera, error);

    if (!picture ||
        !mt_gif_add (gif, picture, i + 1 < poses->len ? 100 / MT_FRAMES_A_SECOND : PAUSE, error) ||
        !(mt_progress_report (progress, i, poses->len) ||
          mt_refuse (error, _ ("It was cancelled."))))
      return NULL;
  }

  return mt_gif_finish (gif);
}

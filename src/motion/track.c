#include "motion/track.h"

#include "analysis/checker.h"
#include "base/error.h"
#include "base/tolerance.h"
#include "math/screw.h"

/* In degrees: no joint, and so nearly no part, turns further from one frame to the next. */
#define LONGEST_TURN 2.0
#define MOST_FRAMES 5000000U

static void
clear_track (gpointer data)
{
  mt_mesh_unref (((MtTrack *) data)->mesh);
  g_array_unref (((MtTrack *) data)->frames);
}

GArray *
mt_tracks_new (void)
{
  GArray *tracks = g_array_new (FALSE, FALSE, sizeof (MtTrack));

  g_array_set_clear_func (tracks, clear_track);
  return tracks;
}

MtTrack *
mt_tracks_add (GArray *tracks, const MtMesh *mesh, MtTransform frame)
{
  const MtTrack track = {
    mt_mesh_ref (mesh), g_array_append_vals (g_array_new (FALSE, FALSE, sizeof frame), &frame, 1)
  };

  g_array_append_val (tracks, track);
  return &g_array_index (tracks, MtTrack, tracks->len - 1);
}

void
mt_track_extend (MtTrack *track, MtTransform frame)
{
  const MtTransform last = g_array_index (track->frames, MtTransform, track->frames->len - 1);
  const MtScrew screw = mt_screw_between (&last, &frame);
  const int steps = (int) ceil (mt_degrees (screw.angle) / (2 * LONGEST_TURN));

  for (int i = 1; i < steps; i++)
    g_array_append_vals (
      track->frames, (const MtTransform[]){ mt_screw_apply (&screw, &last, (double) i / steps) },
      1);

  if (!mt_transform_is_near (&last, &frame, MT_EPSILON))
    g_array_append_val (track->frames, frame);
}

/* Followers count too, as they may turn faster than what leads them. */
static double
count_steps (const MtScene *before, const MtScene *after)
{
  double steps = 1;

  for (guint i = 0; i < mt_scene_count_parts (before); i++) {
    const MtPart *part = mt_scene_part_at (before, i);
    const double change =
      fabs (mt_scene_get_value (after, part->id) - mt_scene_get_value (before, part->id));

    if (mt_joint_type_turns (part->joint.type))
      steps = mt_max (steps, ceil (mt_degrees (change) / LONGEST_TURN));
  }

  return steps;
}

static gboolean
follow_row (GArray *tracks, MtScene **scene, const MtTimeline *timeline, guint row, guint *n_frames,
            GError **error)
{
  g_autoptr (MtScene) end = mt_timeline_pose_between (timeline, *scene, row, 1, error);
  const double steps = end ? count_steps (*scene, end) : 0;

  if (*n_frames + steps * tracks->len > MOST_FRAMES)
    return mt_refuse (
      error, _ ("The motion is too long: its parts would pass through more than %u places."),
      MOST_FRAMES);

  for (guint step = 1; step <= steps; step++) {
    if (!mt_scene_advance (scene, step == steps ? mt_scene_ref (end)
                                                : mt_timeline_pose_between (timeline, *scene, row,
                                                                            step / steps, error)))
      return FALSE;

    *n_frames = 0;
    for (guint i = 0, k = 0; i < mt_scene_count_parts (*scene); i++) {
      if (mt_scene_part_at (*scene, i)->solid) {
        mt_track_extend (&g_array_index (tracks, MtTrack, k),
                         mt_scene_get_frame (*scene, mt_scene_part_at (*scene, i)->id));
        *n_frames += g_array_index (tracks, MtTrack, k++).frames->len;
      }
    }
  }

  return end != NULL;
}

GArray *
mt_tracks_follow (const MtScene *scene, const MtTimeline *timeline, const MtProgress *progress,
                  GError **error)
{
  g_autoptr (GArray) tracks = mt_tracks_new ();
  g_autoptr (MtScene) posed = mt_checker_check_meshes (scene, error)
                                ? mt_timeline_pose (timeline, scene, -INFINITY, error)
                                : NULL;
  guint n_frames = 0;

  if (!posed)
    return NULL;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->solid)
      mt_tracks_add (tracks, mt_scene_part_at (scene, i)->solid,
                     mt_scene_get_frame (posed, mt_scene_part_at (scene, i)->id));

  for (guint row = 1;
       row < timeline->times->len && mt_progress_report (progress, row, timeline->times->len);
       row++)
    if (!follow_row (tracks, &posed, timeline, row, &n_frames, error))
      return NULL;

  for (guint i = tracks->len; i-- > 0;)
    if (g_array_index (tracks, MtTrack, i).frames->len == 1)
      g_array_remove_index (tracks, i);

  if (tracks->len > 0)
    return g_steal_pointer (&tracks);

  mt_refuse (error,
             _ ("No solid part moves, so nothing is swept. A motion needs two poses that differ."));
  return NULL;
}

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

/* The least and the most that a joint turns, of those that do. Followers count too. */
static MtSpan
measure_turns (const MtScene *before, const MtScene *after)
{
  MtSpan turns = MT_SPAN_EMPTY;

  for (guint i = 0; i < mt_scene_count_parts (before); i++) {
    const MtPart *part = mt_scene_part_at (before, i);
    const double change =
      fabs (mt_scene_get_value (after, part->id) - mt_scene_get_value (before, part->id));

    if (mt_joint_type_turns (part->joint.type) && change > 0)
      turns = mt_span_include (turns, change);
  }

  return turns;
}

static gboolean
stand_alike (const MtScene *scene, const MtScene *other)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPartId id = mt_scene_part_at (scene, i)->id;
    const MtTransform frames[] = { mt_scene_get_frame (scene, id), mt_scene_get_frame (other, id) };

    if (!mt_transform_is_near (&frames[0], &frames[1], MT_SAVED_EPSILON))
      return FALSE;
  }

  return TRUE;
}

/* A wheel sweeps nothing new after its first turn. Returns the share of the way to @row that only
 * repeats, if each of the slowest joint's @rounds ends as @scene stands. */
static double
find_repeated_share (const MtScene *scene, const MtTimeline *timeline, guint row, double rounds)
{
  if (rounds < 2 || isinf (rounds))
    return 0;

  g_autoptr (MtScene) once = mt_timeline_pose_between (timeline, scene, row, 1 / rounds, NULL);

  return once && stand_alike (scene, once) ? (floor (rounds) - 1) / rounds : 0;
}

static double
count_frames (const GArray *tracks)
{
  double count = 0;

  for (guint i = 0; i < tracks->len; i++)
    count += g_array_index (tracks, MtTrack, i).frames->len;

  return count;
}

/* There is a track for each solid of @scene, in its order. */
static void
extend_tracks (GArray *tracks, const MtScene *scene)
{
  for (guint i = 0, k = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->solid)
      mt_track_extend (&g_array_index (tracks, MtTrack, k++),
                       mt_scene_get_frame (scene, mt_scene_part_at (scene, i)->id));
}

static gboolean
follow_row (GArray *tracks, MtScene **scene, const MtTimeline *timeline, guint row,
            const MtProgress *progress, GError **error)
{
  g_autoptr (MtScene) end = mt_timeline_pose_between (timeline, *scene, row, 1, error);

  if (!end)
    return FALSE;

  const MtSpan turns = measure_turns (*scene, end);
  const double start = find_repeated_share (*scene, timeline, row, turns.from / (2 * G_PI));
  const double steps = mt_max (ceil ((1 - start) * mt_degrees (turns.to) / LONGEST_TURN), 1);

  if (count_frames (tracks) + steps * tracks->len > MOST_FRAMES)
    return mt_refuse (
      error, _ ("The motion is too long: its parts would pass through more than %u places."),
      MOST_FRAMES);

  for (guint step = 1; step < steps && mt_progress_report (progress, row, timeline->times->len);
       step++) {
    const double share = start + (1 - start) * step / steps;

    if (!mt_scene_advance (scene, mt_timeline_pose_between (timeline, *scene, row, share, error)))
      return FALSE;

    extend_tracks (tracks, *scene);
  }

  extend_tracks (tracks, end);
  return mt_scene_advance (scene, g_steal_pointer (&end));
}

GArray *
mt_tracks_follow (const MtScene *scene, const MtTimeline *timeline, const MtProgress *progress,
                  GError **error)
{
  g_autoptr (GArray) tracks = mt_tracks_new ();
  g_autoptr (MtScene) posed = mt_checker_check_meshes (scene, error)
                                ? mt_timeline_pose (timeline, scene, -INFINITY, error)
                                : NULL;

  if (!posed)
    return NULL;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->solid)
      mt_tracks_add (tracks, mt_scene_part_at (scene, i)->solid,
                     mt_scene_get_frame (posed, mt_scene_part_at (scene, i)->id));

  for (guint row = 1; tracks->len > 0 && row < timeline->times->len &&
                      mt_progress_report (progress, row, timeline->times->len);
       row++)
    if (!follow_row (tracks, &posed, timeline, row, progress, error))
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

#include "motion/body-trajectory.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "contact/collision-world.h"
#include "edit/timeline.h"
#include "math/screw.h"

/* In degrees: no joint, and so nearly no part, turns further from one frame to the next. */
#define LONGEST_TURN 2.0
#define MOST_FRAMES 5000000U

static void
clear_track (gpointer data)
{
  mt_mesh_unref (((MtBodyTrajectory *) data)->mesh);
  g_array_unref (((MtBodyTrajectory *) data)->frames);
}

GArray *
mt_body_trajectories_new (void)
{
  GArray *trajectories = g_array_new (FALSE, FALSE, sizeof (MtBodyTrajectory));

  g_array_set_clear_func (trajectories, clear_track);
  return trajectories;
}

MtBodyTrajectory *
mt_body_trajectories_add (GArray *trajectories, const MtMesh *mesh, MtTransform frame)
{
  const MtBodyTrajectory trajectory = {
    mt_mesh_ref (mesh), g_array_append_vals (g_array_new (FALSE, FALSE, sizeof frame), &frame, 1)
  };

  g_array_append_val (trajectories, trajectory);
  return &g_array_index (trajectories, MtBodyTrajectory, trajectories->len - 1);
}

void
mt_body_trajectory_extend (MtBodyTrajectory *trajectory, MtTransform frame)
{
  const MtTransform last =
    g_array_index (trajectory->frames, MtTransform, trajectory->frames->len - 1);
  const MtScrew screw = mt_screw_between (&last, &frame);
  const int steps = (int) ceil (mt_degrees (screw.angle) / (2 * LONGEST_TURN));

  for (int i = 1; i < steps; i++)
    g_array_append_vals (
      trajectory->frames,
      (const MtTransform[]){ mt_screw_apply (&screw, &last, (double) i / steps) }, 1);

  if (!mt_transform_is_near (&last, &frame, MT_EPSILON))
    g_array_append_val (trajectory->frames, frame);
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
count_frames (const GArray *trajectories)
{
  double count = 0;

  for (guint i = 0; i < trajectories->len; i++)
    count += g_array_index (trajectories, MtBodyTrajectory, i).frames->len;

  return count;
}

/* There is a trajectory for each solid of @scene, in its order. */
static void
extend_tracks (GArray *trajectories, const MtScene *scene)
{
  for (guint i = 0, k = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->solid)
      mt_body_trajectory_extend (&g_array_index (trajectories, MtBodyTrajectory, k++),
                                 mt_scene_get_frame (scene, mt_scene_part_at (scene, i)->id));
}

static gboolean
follow_row (GArray *trajectories, MtScene **scene, const MtTimeline *timeline, guint row,
            const MtProgress *progress, GError **error)
{
  g_autoptr (MtScene) end = mt_timeline_pose_between (timeline, *scene, row, 1, error);

  if (!end)
    return FALSE;

  const MtSpan turns = measure_turns (*scene, end);
  const double start = find_repeated_share (*scene, timeline, row, turns.from / (2 * G_PI));
  const double steps = mt_max (ceil ((1 - start) * mt_degrees (turns.to) / LONGEST_TURN), 1);

  if (count_frames (trajectories) + steps * trajectories->len > MOST_FRAMES)
    return mt_refuse (
      error, _ ("The motion is too long: its parts would pass through more than %u places."),
      MOST_FRAMES);

  for (guint step = 1; step < steps && mt_progress_report (progress, row, timeline->times->len);
       step++) {
    const double share = start + (1 - start) * step / steps;

    if (!mt_scene_advance (scene, mt_timeline_pose_between (timeline, *scene, row, share, error)))
      return FALSE;

    extend_tracks (trajectories, *scene);
  }

  extend_tracks (trajectories, end);
  return mt_scene_advance (scene, g_steal_pointer (&end));
}

GArray *
mt_body_trajectories_follow (const MtScene *scene, const MtTimeline *timeline,
                             const MtProgress *progress, GError **error)
{
  g_autoptr (GArray) trajectories = mt_body_trajectories_new ();
  g_autoptr (MtScene) posed = mt_scene_check_solids (scene, error)
                                ? mt_timeline_pose (timeline, scene, -INFINITY, error)
                                : NULL;

  if (!posed)
    return NULL;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->solid)
      mt_body_trajectories_add (trajectories, mt_scene_part_at (scene, i)->solid,
                                mt_scene_get_frame (posed, mt_scene_part_at (scene, i)->id));

  for (guint row = 1; trajectories->len > 0 && row < timeline->times->len &&
                      mt_progress_report (progress, row, timeline->times->len);
       row++)
    if (!follow_row (trajectories, &posed, timeline, row, progress, error))
      return NULL;

  for (guint i = trajectories->len; i-- > 0;)
    if (g_array_index (trajectories, MtBodyTrajectory, i).frames->len == 1)
      g_array_remove_index (trajectories, i);

  if (trajectories->len > 0)
    return g_steal_pointer (&trajectories);

  mt_refuse (error,
             _ ("No solid part moves, so nothing is swept. A motion needs two poses that differ."));
  return NULL;
}

/* The path is cut into short steps. The pace at each cut is the greatest from which it can still
 * slow down for all that follows, and to which it can speed up from all before. */
#include "planning/timing.h"

/* In seconds: how long a joint takes to get up to its speed on a straight path. A curve may ask as
 * much again of it. */
#define RAMP 0.5

/* In the space's units. */
#define SHORTEST_STEP 1e-9

/* As a share of its top: the pace changes by no more from one row to the next. */
#define LARGEST_CHANGE 0.08

#define FEWEST_STEPS 32
#define MOST_STEPS 2000

/* Keeps a table that rounds its numbers within the speeds. */
#define RESERVE 0.9999

static MtWaypoints *
cut (const MtWaypoints *path)
{
  const guint count = mt_waypoints_count_coordinates (path);
  const double whole = mt_waypoints_measure (path);
  const double step = CLAMP (MT_LONGEST_STEP, whole / MOST_STEPS, whole / FEWEST_STEPS);
  MtWaypoints *cuts = g_array_append_vals (mt_waypoints_new (count), path->data, 1);

  for (guint i = 1; i < path->len; i++) {
    const double length = mt_waypoints_measure_segment (path, i);
    const int steps = length > SHORTEST_STEP ? (int) ceil (length / step) : 0;

    for (int k = 1; k <= steps; k++)
      mt_point_mix (mt_waypoints_at (path, i - 1), mt_waypoints_at (path, i), (double) k / steps,
                    count, mt_waypoints_add (cuts));
  }

  return cuts;
}

/* For each coordinate. A follower whose own speed is known holds its leaders back. */
static double *
find_speeds (const MtJointSpace *space, double share)
{
  double *speeds = g_new0 (double, space->n_coordinates + 1);

  for (guint k = 0; k < space->n_coordinates; k++)
    speeds[k] =
      mt_joint_get_speed (&space->coordinates[k].part->joint) / space->coordinates[k].unit;

  for (guint i = 0; i < space->gains->len; i++) {
    const MtGain gain = g_array_index (space->gains, MtGain, i);
    const MtJoint *joint = &space->tree->links[gain.link].part->joint;

    if (joint->speed > 0 && joint->leaders)
      speeds[gain.coordinate] = mt_min (speeds[gain.coordinate], joint->speed / fabs (gain.gain) /
                                                                   mt_joint_count_leaders (joint));
  }

  for (guint k = 0; k < space->n_coordinates; k++)
    speeds[k] *= share * RESERVE;
  return speeds;
}

/* How much the coordinate changes for a unit of the way that ends at the cut @index. */
static double
get_slope (const MtWaypoints *cuts, guint index, guint coordinate)
{
  return (mt_waypoints_at (cuts, index)[coordinate] -
          mt_waypoints_at (cuts, index - 1)[coordinate]) /
         mt_waypoints_measure_segment (cuts, index);
}

/* Along the step that ends there. */
static double
find_top_pace (const MtWaypoints *cuts, guint index, const double *speeds)
{
  double pace = INFINITY;

  for (guint k = 0; k < mt_waypoints_count_coordinates (cuts); k++)
    pace = mt_min (pace, speeds[k] / fabs (get_slope (cuts, index, k)));
  return pace;
}

static double
find_corner_pace (const MtWaypoints *cuts, guint index, const double *speeds)
{
  const double way = mt_min (mt_waypoints_measure_segment (cuts, index),
                             mt_waypoints_measure_segment (cuts, index + 1));
  double pace =
    mt_min (find_top_pace (cuts, index, speeds), find_top_pace (cuts, index + 1, speeds));

  for (guint k = 0; k < mt_waypoints_count_coordinates (cuts); k++)
    pace = mt_min (pace, sqrt (speeds[k] / RAMP * way /
                               fabs (get_slope (cuts, index + 1, k) - get_slope (cuts, index, k))));
  return pace;
}

/* From @pace at one end of the step, the most that it can be at the other. */
static double
speed_up (const MtWaypoints *cuts, guint index, const double *speeds, double pace)
{
  return sqrt (pace * pace + 2 * find_top_pace (cuts, index, speeds) / RAMP *
                               mt_waypoints_measure_segment (cuts, index));
}

static void
add_row (MtTimeline *motion, const MtJointSpace *space, const double *point, double seconds)
{
  const guint last = motion->times->len - 1;

  g_array_append_vals (motion->times, &(double){ mt_timeline_get_time (motion, last) + seconds },
                       1);

  for (guint column = 0; column < motion->joints->len; column++) {
    double value = mt_timeline_get_value (motion, last, column);

    for (guint k = 0; k < space->n_coordinates; k++)
      if (space->coordinates[k].part->id == g_array_index (motion->joints, MtPartId, column))
        value = mt_joint_clamp (&space->coordinates[k].part->joint,
                                point[k] * space->coordinates[k].unit);

    g_array_append_val (motion->values, value);
  }
}

/* The step that ends at the cut @index, at an even acceleration. */
static void
add_step (MtTimeline *motion, const MtJointSpace *space, const MtWaypoints *cuts, guint index,
          const double *paces, double top)
{
  const double from = paces[index - 1];
  const double to = paces[index];
  const int count = 1 + (int) (fabs (to - from) / top / LARGEST_CHANGE);
  g_autofree double *point = g_new0 (double, space->n_coordinates + 1);

  for (int i = 1; i <= count; i++) {
    const double t = (double) i / count;

    mt_point_mix (mt_waypoints_at (cuts, index - 1), mt_waypoints_at (cuts, index),
                  t * (2 * from + t * (to - from)) / (from + to), space->n_coordinates, point);
    add_row (motion, space, point,
             2 * mt_waypoints_measure_segment (cuts, index) / (from + to) / count);
  }
}

void
mt_path_time (const MtWaypoints *path, const MtJointSpace *space, double share, MtTimeline *motion)
{
  g_autoptr (MtWaypoints) cuts = cut (path);
  g_autofree double *speeds = find_speeds (space, share);
  g_autofree double *paces = g_new0 (double, cuts->len + 1);

  if (cuts->len < 3)
    return;

  for (guint i = cuts->len - 2; i > 0; i--)
    paces[i] =
      mt_min (find_corner_pace (cuts, i, speeds), speed_up (cuts, i + 1, speeds, paces[i + 1]));

  for (guint i = 1; i < cuts->len; i++) {
    paces[i] = mt_min (paces[i], speed_up (cuts, i, speeds, paces[i - 1]));
    add_step (motion, space, cuts, i, paces, find_top_pace (cuts, i, speeds));
  }
}

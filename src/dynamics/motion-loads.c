#include "dynamics/motion-loads.h"

#include "dynamics/footprint.h"
#include "edit/timeline.h"
#include "model/mass-properties.h"

/* Rows are far apart if both this many seconds and this share of the whole lie between them. */
#define FAR_SECONDS 0.25
#define FAR_SHARE 0.01

typedef struct {
  const MtTimeline *timeline;
  const MtKinematicTree *tree;
  MtInverseDynamics *dynamics;
  GArray *rows;      /* Those that count: of several at one time, the last. */
  MtScene *posed[3]; /* At three of those, each in the place of its number modulo 3. */
  double *rates;     /* By link. */
  double *accelerations;
  MtMotionLoads *loads;
} Course;

static guint
get_row (const Course *self, guint number)
{
  return g_array_index (self->rows, guint, number);
}

static double
get_time (const Course *self, guint number)
{
  return mt_timeline_get_time (self->timeline, get_row (self, number));
}

/* From the row @number to the next. */
static double
get_slope (const Course *self, guint number, guint link)
{
  const MtPart *part = self->tree->links[link].part;
  const double change = mt_scene_get_value (self->posed[(number + 1) % 3], part->id) -
                        mt_scene_get_value (self->posed[number % 3], part->id);
  const gboolean may_wrap = part->joint.passive && mt_joint_type_turns (part->joint.type);

  return (may_wrap ? remainder (change, 2 * G_PI) : change) /
         (get_time (self, number + 1) - get_time (self, number));
}

static void
add_instant (Course *self, const MtScene *posed, double time)
{
  const MtKinematicTree *tree = self->tree;
  MtMotionLoads *loads = self->loads;
  const guint first = loads->torques->values->len;
  g_auto (MtFootprint) footprint =
    mt_footprint_find (posed, mt_inverse_dynamics_get_root (self->dynamics));
  const MtGroundLoad load = mt_inverse_dynamics_solve (
    self->dynamics, posed, self->rates, self->accelerations,
    &g_array_index (g_array_set_size (loads->torques->values, first + tree->n_variables), double,
                    first));

  g_array_append_vals (loads->margins, &(double){ mt_footprint_measure_margin (&footprint, &load) },
                       1);
  g_array_append_val (loads->values->times, time);
  g_array_append_val (loads->rates->times, time);
  g_array_append_val (loads->torques->times, time);

  for (guint k = 0; k < tree->n_variables; k++) {
    g_array_append_vals (
      loads->values->values,
      &(double){ mt_scene_get_value (posed, tree->links[tree->driven[k]].part->id) }, 1);
    g_array_append_val (loads->rates->values, self->rates[tree->driven[k]]);
  }
}

/* By the parabola through the rows from @first on, or the line if there are only two. */
static void
add_row (Course *self, guint number, guint first)
{
  const guint count = MIN (self->rows->len, 3);
  const double time = get_time (self, number);

  for (guint link = 0; count > 1 && link < self->tree->n_links; link++) {
    const double slope = get_slope (self, first, link);

    self->accelerations[link] = count < 3 ? 0
                                          : 2 * (get_slope (self, first + 1, link) - slope) /
                                              (get_time (self, first + 2) - get_time (self, first));
    self->rates[link] =
      slope + self->accelerations[link] *
                (time - (get_time (self, first) + get_time (self, first + 1)) / 2);
  }

  add_instant (self, self->posed[number % 3], time);
}

static gboolean
add_between (Course *self, guint number, GError **error)
{
  const MtSpan span = mt_timeline_get_span (self->timeline);
  const double length = get_time (self, number + 1) - get_time (self, number);
  const int count = length > FAR_SECONDS ? (int) (length / (FAR_SHARE * (span.to - span.from))) : 0;

  for (guint link = 0; link < self->tree->n_links; link++) {
    self->rates[link] = get_slope (self, number, link);
    self->accelerations[link] = 0;
  }

  for (int i = 1; i < count; i++) {
    const double time = get_time (self, number) + length * i / count;
    g_autoptr (MtScene) posed =
      mt_timeline_pose (self->timeline, self->posed[number % 3], time, error);

    if (!posed)
      return FALSE;
    add_instant (self, posed, time);
  }

  return TRUE;
}

static gboolean
follow (Course *self, const MtProgress *progress, GError **error)
{
  const guint count = self->rows->len;
  guint n_posed = 0;

  for (guint number = 0; number < count; number++) {
    const guint first = CLAMP (number, 1, MAX (count, 3) - 2) - 1;

    for (; n_posed < MIN (first + 3, count); n_posed++)
      if (!mt_scene_advance (&self->posed[n_posed % 3],
                             mt_timeline_pose_between (self->timeline,
                                                       n_posed > 0 ? self->posed[(n_posed - 1) % 3]
                                                                   : self->tree->scene,
                                                       get_row (self, n_posed), 1, error)))
        return FALSE;

    add_row (self, number, first);
    if (number + 1 < count && !add_between (self, number, error))
      return FALSE;
    if (!mt_progress_report (progress, number, count))
      return mt_refuse (error, _ ("It was cancelled."));
  }

  return TRUE;
}

static MtTimeline *
columns_new (const MtKinematicTree *tree)
{
  MtTimeline *timeline = mt_timeline_new ();

  for (guint k = 0; k < tree->n_variables; k++)
    g_array_append_val (timeline->joints, tree->links[tree->driven[k]].part->id);
  return timeline;
}

MtMotionLoads *
mt_motion_loads_new (const MtScene *scene, const MtTimeline *timeline, MtPayload payload,
                     const MtProgress *progress, GError **error)
{
  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);

  if (tree->n_variables == 0) {
    mt_refuse (error, _ ("No joint moves yet."));
    return NULL;
  }

  g_autoptr (MtInverseDynamics) dynamics = mt_inverse_dynamics_new (tree, payload);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree double *room = g_new0 (double, 2 * (gsize) tree->n_links);
  g_autoptr (MtMotionLoads) loads = g_new (MtMotionLoads, 1);
  Course self = { timeline, tree, dynamics, rows, { NULL }, room, room + tree->n_links, loads };

  *loads = (MtMotionLoads){ columns_new (tree), columns_new (tree), columns_new (tree),
                            g_array_new (FALSE, FALSE, sizeof (double)) };

  for (guint row = 0; row < timeline->times->len; row++)
    if (row + 1 == timeline->times->len ||
        mt_timeline_get_time (timeline, row + 1) > mt_timeline_get_time (timeline, row))
      g_array_append_val (rows, row);

  const gboolean is_done = follow (&self, progress, error);

  for (int i = 0; i < 3; i++)
    g_clear_pointer (&self.posed[i], mt_scene_unref);
  return is_done ? g_steal_pointer (&loads) : NULL;
}

void
mt_motion_loads_free (MtMotionLoads *loads)
{
  mt_timeline_unref (loads->values);
  mt_timeline_unref (loads->rates);
  mt_timeline_unref (loads->torques);
  g_array_unref (loads->margins);
  g_free (loads);
}

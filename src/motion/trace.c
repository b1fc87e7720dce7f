#include "motion/trace.h"

#include "base/error.h"
#include "base/number.h"
#include "motion/stride.h"

#define STEPS 300
#define MOST_HALVINGS 12

typedef struct {
  const MtTimeline *timeline;
  MtPartId tip;
  const MtRig *rig;
  MtChecker *checker;
  MtStrides *strides;
  MtTransform *frames;
  GArray *trace;
} Tracing;

static double
next_time (const MtTimeline *timeline, double time)
{
  const MtSpan span = mt_timeline_get_span (timeline);
  const guint row = mt_timeline_find_row (timeline, nextafter (time, INFINITY));
  const double even = mt_max (time + (span.to - span.from) / STEPS, nextafter (time, INFINITY));

  return row < timeline->times->len ? mt_min (even, mt_timeline_get_time (timeline, row))
                                    : INFINITY;
}

/* Wheels that stand on the floor all the while would hide every other gap. */
static guint *
group_links (const MtRig *rig, const MtTimeline *timeline)
{
  g_autofree double *gains = g_new0 (double, rig->n_links + 1);
  g_autofree double *moved = g_new0 (double, rig->n_links + 1);

  for (guint i = 0; i < timeline->joints->len; i++) {
    const MtPart *part =
      mt_scene_get_part (rig->scene, g_array_index (timeline->joints, MtPartId, i));

    if (!part || !mt_part_is_driven (part) || !mt_timeline_moves (timeline, i))
      continue;

    mt_rig_find_gains (rig, rig->links[rig->seats[part->id].link].setting, gains);
    for (guint link = 0; link < rig->n_links; link++)
      moved[link] += gains[link] != 0;
  }

  return mt_rig_group (rig, moved);
}

/* Sets *@time to when something first meets on the way from @before to @after, if it does. The way
 * is halved until each piece is a stride. */
static gboolean
find_meeting (const Tracing *self, const MtScene *before, const MtScene *after, MtSpan times,
              int depth, double *time)
{
  const double middle = mt_span_middle (times);
  MtPartId met[2];

  if (mt_strides_place (self->strides, before, after) <= mt_radians (MT_LONGEST_TURN) ||
      depth == MOST_HALVINGS) {
    const double share = mt_strides_try (self->strides, met);

    *time = times.from + share * (times.to - times.from);
    return share < 1;
  }

  g_autoptr (MtScene) between = mt_timeline_pose (self->timeline, before, middle, NULL);

  return between &&
         (find_meeting (self, before, between, (MtSpan){ times.from, middle }, depth + 1, time) ||
          find_meeting (self, between, after, (MtSpan){ middle, times.to }, depth + 1, time));
}

static void
add_point (const Tracing *self, const MtScene *posed, double time)
{
  MtTracePoint point = { .time = time, .point = mt_scene_get_frame (posed, self->tip).origin };

  mt_rig_read_frames (self->rig, posed, self->frames);
  point.collides = mt_checker_collides (self->checker, self->frames);
  point.clearance = point.collides ? 0 : mt_checker_measure (self->checker, self->frames);
  g_array_append_val (self->trace, point);
}

/* A collision that begins and ends between two points gets one of its own. */
static void
add_stretch (const Tracing *self, const MtScene *before, const MtScene *after, double time)
{
  const MtTracePoint last = g_array_index (self->trace, MtTracePoint, self->trace->len - 1);
  double meeting;

  if (!last.collides &&
      find_meeting (self, before, after, (MtSpan){ last.time, time }, 0, &meeting)) {
    g_autoptr (MtScene) posed = mt_timeline_pose (self->timeline, before, meeting, NULL);
    const MtTracePoint point = { meeting,
                                 mt_scene_get_frame (posed ? posed : after, self->tip).origin, 0,
                                 TRUE };

    g_array_append_val (self->trace, point);
  }

  add_point (self, after, time);
}

/* How far slides can take a part. Turns keep it near the robot. */
static double
measure_travel (const MtRig *rig)
{
  double travel = 0;

  for (guint i = 0; i < rig->n_links; i++) {
    const MtJoint *joint = &rig->links[i].part->joint;

    travel += joint->type == MT_JOINT_PRISMATIC ? joint->limits.to - joint->limits.from : 0;
  }

  return mt_min (travel, 100 * MT_METRE);
}

GArray *
mt_trace_find (const MtScene *scene, const MtTimeline *timeline, MtPartId tip,
               const MtProgress *progress, GError **error)
{
  const MtSpan span = mt_timeline_get_span (timeline);
  g_autoptr (GArray) trace = g_array_new (FALSE, FALSE, sizeof (MtTracePoint));
  g_autoptr (MtRig) rig = mt_rig_new (scene);
  g_autofree guint *groups = group_links (rig, timeline);
  g_autoptr (MtChecker) checker = mt_checker_new_for_groups (rig, 0, groups);
  g_autoptr (MtStrides) strides = mt_strides_new (rig, groups, checker, measure_travel (rig));
  g_autofree MtTransform *frames = g_new0 (MtTransform, rig->n_links + 1);
  g_autoptr (MtScene) before = mt_scene_ref (scene);
  const Tracing self = { timeline, tip, rig, checker, strides, frames, trace };

  for (double time = timeline->times->len > 0 ? span.from : INFINITY;
       isfinite (time) && mt_progress_report (progress, MIN (trace->len, STEPS), STEPS);) {
    MtScene *after = mt_timeline_pose (timeline, before, time, error);

    if (!after)
      return NULL;

    if (trace->len > 0)
      add_stretch (&self, before, after, time);
    else
      add_point (&self, after, time);

    mt_scene_advance (&before, after);
    time = next_time (timeline, time);
  }

  return g_steal_pointer (&trace);
}

char *
mt_trace_describe (const GArray *trace)
{
  const MtTracePoint *points = (const MtTracePoint *) trace->data;
  MtTracePoint least = { .clearance = INFINITY };

  for (guint i = 0; i < trace->len; i++) {
    if (points[i].collides)
      return g_strdup_printf (_ ("It first collides at %s s."),
                              mt_number_rounded (points[i].time, 2).text);

    least = points[i].clearance < least.clearance ? points[i] : least;
  }

  if (isinf (least.clearance))
    return g_strdup (_ ("There is nothing to collide with."));

  return g_strdup_printf (_ ("The smallest gap is %s mm, at %s s."),
                          mt_number_rounded (least.clearance, 2).text,
                          mt_number_rounded (least.time, 2).text);
}

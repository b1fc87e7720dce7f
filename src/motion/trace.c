#include "motion/trace.h"

#include "analysis/checker.h"
#include "base/error.h"
#include "base/number.h"

#define STEPS 300

static double
next_time (const MtTimeline *timeline, double time)
{
  const MtSpan span = mt_timeline_get_span (timeline);
  const guint row = mt_timeline_find_row (timeline, nextafter (time, INFINITY));
  const double even = mt_max (time + (span.to - span.from) / STEPS, nextafter (time, INFINITY));

  if (row == timeline->times->len)
    return INFINITY;

  return mt_min (even,
                 timeline->times->len <= STEPS ? mt_timeline_get_time (timeline, row) : span.to);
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

GArray *
mt_trace_find (const MtScene *scene, const MtTimeline *timeline, MtPartId tip,
               const MtProgress *progress, GError **error)
{
  g_autoptr (GArray) trace = g_array_new (FALSE, FALSE, sizeof (MtTracePoint));
  g_autoptr (MtRig) rig = mt_rig_new (scene);
  g_autofree guint *groups = group_links (rig, timeline);
  g_autoptr (MtChecker) checker = mt_checker_new_for_groups (rig, 0, groups);
  g_autoptr (MtScene) posed = mt_scene_ref (scene);
  g_autofree MtTransform *frames = g_new0 (MtTransform, rig->n_links + 1);
  MtTracePoint point = { .time = timeline->times->len > 0 ? mt_timeline_get_time (timeline, 0)
                                                          : INFINITY };

  while (isfinite (point.time) && mt_progress_report (progress, MIN (trace->len, STEPS), STEPS)) {
    if (!mt_scene_advance (&posed, mt_timeline_pose (timeline, posed, point.time, error)))
      return NULL;

    mt_rig_read_frames (rig, posed, frames);
    point.point = mt_scene_get_frame (posed, tip).origin;
    point.collides = mt_checker_collides (checker, frames);
    point.clearance = point.collides ? 0 : mt_checker_measure (checker, frames);
    g_array_append_val (trace, point);
    point.time = next_time (timeline, point.time);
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

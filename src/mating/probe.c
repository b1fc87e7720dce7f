#include "mating/probe.h"

#include "base/error.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "collision/overlap.h"
#include "collision/query.h"

const char *const mt_probe_from_names[] = {
  [MT_PROBE_FROM_EITHER] = "either",
  [MT_PROBE_FROM_OUTSIDE] = "outside",
  [MT_PROBE_FROM_INSIDE] = "inside",
  NULL,
};

typedef struct {
  const MtBody *part;
  const MtBody *target;
  MtVec3 axis;
  double threshold;
  GArray *blocked; /* MtSpan. */
} Slide;

static gboolean
overlaps_at (const Slide *slide, double travel)
{
  const MtBody moved = mt_body_moved (slide->part, slide->axis, travel);
  MtVec3 where;

  return mt_overlap_find (&moved, slide->target, &where);
}

/* Zero if the part stands in @gap. */
static double
distance_to (MtSpan gap)
{
  return mt_max (mt_max (gap.from, -gap.to), 0);
}

static int
compare_nearer_first (gconstpointer a, gconstpointer b)
{
  const double first = distance_to (*(const MtSpan *) a);
  const double second = distance_to (*(const MtSpan *) b);

  return (first > second) - (first < second);
}

/* The nearest free stretch between two walls, within @reach. Between two blocked spans no surfaces
 * meet, so the part is either free or buried throughout, and one test tells which. */
static gboolean
find_gap (const Slide *slide, double reach, MtSpan *found)
{
  const MtSpan *blocked = (const MtSpan *) slide->blocked->data;
  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (MtSpan));

  for (guint i = 1; i < slide->blocked->len; i++) {
    const MtSpan gap = { blocked[i - 1].to, blocked[i].from };

    if (distance_to (gap) <= reach)
      g_array_append_val (gaps, gap);
  }

  g_array_sort (gaps, compare_nearer_first);
  for (guint i = 0; i < gaps->len; i++) {
    *found = g_array_index (gaps, MtSpan, i);
    if (!overlaps_at (slide, mt_span_middle (*found)))
      return TRUE;
  }

  return FALSE;
}

/* How far off a gap may lie for the probe to choose it unasked. */
static double
automatic_reach (const Slide *slide)
{
  if (slide->blocked->len < 2 || !overlaps_at (slide, 0))
    return MT_TOUCH_TOLERANCE;

  const MtSpan extent = mt_mesh_project (
    slide->part->mesh, mt_transform_local_direction (&slide->part->frame, slide->axis));

  return extent.to - extent.from + MT_TOUCH_TOLERANCE;
}

/* Where the part trips when it sets out from @start in the sense of @sign. */
static double
trip (const Slide *slide, double start, double sign, MtApproachMode mode)
{
  return sign * mt_query_approach (slide->part, slide->target, mt_vec3_scale (slide->axis, sign),
                                   slide->threshold, (MtSpan){ sign * start, INFINITY }, mode);
}

static void
probe_inside (const Slide *slide, MtSpan gap, MtProbe *probe)
{
  const double start = distance_to (gap) <= MT_TOUCH_TOLERANCE ? 0 : mt_span_middle (gap);
  const MtBody started = mt_body_moved (slide->part, slide->axis, start);

  /* A part that starts close to a surface must not be tripped by sliding along it or leaving it. */
  const gboolean close =
    mt_query_within (&started, slide->target, slide->threshold + MT_SAVED_EPSILON);
  const MtApproachMode mode = close ? MT_APPROACH_BLOCKING : MT_APPROACH_ANY;

  probe->plus = (MtProbeSide){ mt_min (trip (slide, start, 1, mode), gap.to), gap.to };
  probe->minus = (MtProbeSide){ mt_max (trip (slide, start, -1, mode), gap.from), gap.from };
}

static void
probe_outside (const Slide *slide, MtProbe *probe)
{
  const GArray *blocked = slide->blocked;

  probe->plus.trigger = trip (slide, INFINITY, -1, MT_APPROACH_ANY);
  probe->minus.trigger = trip (slide, -INFINITY, 1, MT_APPROACH_ANY);

  if (blocked->len > 0) {
    probe->plus.contact = g_array_index (blocked, MtSpan, blocked->len - 1).to;
    probe->minus.contact = g_array_index (blocked, MtSpan, 0).from;
    probe->plus.trigger = mt_max (probe->plus.trigger, probe->plus.contact);
    probe->minus.trigger = mt_min (probe->minus.trigger, probe->minus.contact);
  } else if (isfinite (probe->plus.trigger) && isfinite (probe->minus.trigger)) {
    probe->plus.contact = probe->plus.trigger - slide->threshold;
    probe->minus.contact = probe->minus.trigger + slide->threshold;
  } else {
    probe->outcome = MT_PROBE_PASSES_BY;
    probe->passing_gap = mt_query_passing_gap (slide->part, slide->target, slide->axis);
  }
}

MtProbe
mt_probe_axis (const MtBody *part, const MtBody *target, MtVec3 axis, double threshold,
               MtProbeFrom from)
{
  g_autoptr (GArray) blocked = mt_query_blocked_spans (part, target, axis);
  const Slide slide = { part, target, axis, threshold, blocked };
  MtProbe probe = { .outcome = MT_PROBE_CENTRED, .from = MT_PROBE_FROM_OUTSIDE, .axis = axis };
  MtSpan gap;

  if (from != MT_PROBE_FROM_OUTSIDE &&
      find_gap (&slide, from == MT_PROBE_FROM_INSIDE ? INFINITY : automatic_reach (&slide), &gap)) {
    probe.from = MT_PROBE_FROM_INSIDE;
    probe_inside (&slide, gap, &probe);
  } else {
    probe_outside (&slide, &probe);
  }

  if (from == MT_PROBE_FROM_INSIDE && probe.from != from) {
    probe.from = from;
    if (probe.outcome == MT_PROBE_CENTRED)
      probe.outcome = MT_PROBE_NO_GAP;
  }

  if (probe.outcome == MT_PROBE_CENTRED)
    probe.offset = (probe.plus.contact + probe.minus.contact) / 2;

  return probe;
}

char *
mt_probe_describe_sum (const MtProbe *probe)
{
  return g_strdup_printf ("(%s + %s) / 2 = %s mm", mt_number_rounded (probe->plus.contact, 3).text,
                          mt_number_rounded (probe->minus.contact, 3).text,
                          mt_number_rounded (probe->offset, 3).text);
}

char *
mt_probe_describe_miss (const MtProbe *probe, const char *part, const char *target)
{
  if (probe->outcome == MT_PROBE_PASSES_BY)
    return g_strdup_printf (
      _ ("“%s” passes “%s” by, %s mm off. Move it closer, or probe along another axis."), part,
      target, mt_number_rounded (probe->passing_gap, 3).text);

  return g_strdup_printf (
    _ ("Along this axis “%s” fits no gap that “%s” closes both ways. Probe from outside instead."),
    part, target);
}

#include "render/diagram.h"

#include "base/error.h"
#include "motion/timeline-check.h"

#define MOST_DRAWN_POINTS 4000

/* A joint that stays still is plotted if its torque varies by this share of the most that any does.
 */
#define NOTABLE_SHARE 0.02

/* A limit comes into view once a curve has this share of it. */
#define NEAR_LIMIT 0.6

const char *const mt_plotted_names[] = { "position", "velocity", "torque", "gap", NULL };

/* From GNOME's palette. */
static MtColour
choose_colour (guint number)
{
  static const MtColour colours[] = { { 53, 132, 228, 255 }, { 255, 120, 0, 255 },
                                      { 38, 162, 105, 255 }, { 224, 27, 36, 255 },
                                      { 145, 65, 172, 255 }, { 152, 106, 68, 255 },
                                      { 229, 165, 10, 255 }, { 119, 118, 123, 255 },
                                      { 33, 190, 200, 255 }, { 230, 110, 190, 255 } };

  return colours[number % G_N_ELEMENTS (colours)];
}

static void
curve_clear (gpointer data)
{
  g_free (((MtCurve *) data)->name);
  g_array_unref (((MtCurve *) data)->points);
}

static void
diagram_clear (gpointer data)
{
  g_array_unref (((MtDiagram *) data)->curves);
}

static void
diagram_unref (gpointer data)
{
  g_atomic_rc_box_release_full (data, diagram_clear);
}

GPtrArray *
mt_diagrams_new (void)
{
  return g_ptr_array_new_with_free_func (diagram_unref);
}

/* The diagrams stay in the order of what they plot. Returns the curve's points. */
static GArray *
add_curve (GPtrArray *diagrams, MtPlotted plotted, gboolean slides, const char *name, guint number,
           double limit)
{
  const MtCurve curve = { g_strdup (name), choose_colour (number),
                          g_array_new (FALSE, FALSE, sizeof (MtCurvePoint)), limit };
  MtDiagram *diagram = NULL;
  guint place = 0;

  for (guint i = 0; i < diagrams->len; i++) {
    MtDiagram *other = diagrams->pdata[i];

    place += other->plotted < plotted || (other->plotted == plotted && slides);
    diagram = other->plotted == plotted && other->slides == slides ? other : diagram;
  }

  if (!diagram) {
    diagram = g_atomic_rc_box_new (MtDiagram);
    *diagram = (MtDiagram){ plotted, slides, g_array_new (FALSE, FALSE, sizeof (MtCurve)) };
    g_array_set_clear_func (diagram->curves, curve_clear);
    g_ptr_array_insert (diagrams, (int) place, diagram);
  }

  g_array_append_val (diagram->curves, curve);
  return curve.points;
}

static void
add_point (GArray *points, double time, double value)
{
  if (isfinite (value))
    g_array_append_vals (points, &(MtCurvePoint){ time, value }, 1);
}

static double
measure_variation (const MtTimeline *timeline, guint column)
{
  MtSpan span = MT_SPAN_EMPTY;

  for (guint row = 0; row < timeline->times->len; row++)
    span = mt_span_include (span, mt_timeline_get_value (timeline, row, column));
  return span.to - span.from;
}

void
mt_diagrams_add_loads (GPtrArray *diagrams, const MtScene *scene, const MtMotionLoads *loads)
{
  const MtTimeline *const tables[] = { loads->values, loads->rates, loads->torques };
  const GArray *joints = loads->values->joints;
  double most = 0;

  for (guint k = 0; k < joints->len; k++)
    most = mt_max (most, measure_variation (loads->torques, k));

  for (guint k = 0, number = 0; k < joints->len; k++) {
    const MtJoint *joint = &mt_scene_get_part (scene, g_array_index (joints, MtPartId, k))->joint;
    const gboolean moves = mt_timeline_moves (loads->values, k);
    const double limits[] = { 0, mt_joint_type_to_user (joint->type, joint->speed), joint->effort };

    if (!moves && measure_variation (loads->torques, k) < NOTABLE_SHARE * most)
      continue;

    for (MtPlotted plotted = moves ? MT_PLOTTED_POSITION : MT_PLOTTED_TORQUE;
         plotted <= MT_PLOTTED_TORQUE; plotted++) {
      GArray *points = add_curve (diagrams, plotted, !mt_joint_type_turns (joint->type),
                                  joint->name, number, limits[plotted]);

      for (guint row = 0; row < loads->values->times->len; row++) {
        const double value = mt_timeline_get_value (tables[plotted], row, k);

        add_point (points, mt_timeline_get_time (loads->values, row),
                   plotted == MT_PLOTTED_TORQUE ? value
                                                : mt_joint_type_to_user (joint->type, value));
      }
    }

    number++;
  }
}

void
mt_diagrams_add_gaps (GPtrArray *diagrams, const GArray *trace, const MtPart *obstacle)
{
  const MtTimelineSample *samples = (const MtTimelineSample *) trace->data;
  GArray *smallest = trace->len > 0 && isfinite (samples->clearance)
                       ? add_curve (diagrams, MT_PLOTTED_GAP, TRUE, _ ("smallest"), 7, 0)
                       : NULL;
  GArray *chosen =
    obstacle ? add_curve (diagrams, MT_PLOTTED_GAP, TRUE, obstacle->name, 3, 0) : NULL;

  for (guint i = 0; i < trace->len; i++) {
    if (smallest)
      add_point (smallest, samples[i].time, samples[i].clearance);
    if (chosen)
      add_point (chosen, samples[i].time, samples[i].obstacle_gap);
  }
}

static void
add_column (GPtrArray *diagrams, const MtLog *log, guint index, guint number, guint stride)
{
  const MtLogColumn *column = &g_array_index (log->columns, MtLogColumn, index);
  const MtJoint *joint = &mt_scene_part_at (log->scene, column->part)->joint;
  const gboolean is_loose = column->kind == MT_LOG_POSITION;
  const gboolean is_force = column->kind == MT_LOG_FORCE;
  const gboolean slides = is_loose || !mt_joint_type_turns (joint->type);
  const char *name = is_loose ? column->title : joint->name;
  GArray *points = add_curve (diagrams, is_force ? MT_PLOTTED_TORQUE : MT_PLOTTED_POSITION, slides,
                              name, number, is_force ? joint->effort : 0);
  GArray *rates =
    is_force ? NULL : add_curve (diagrams, MT_PLOTTED_VELOCITY, slides, name, number, 0);
  const guint n_rows = mt_log_count_rows (log);

  for (guint row = 0; row < n_rows; row += stride) {
    const guint before = MAX (row, 1) - 1;
    const guint after = MIN (row + 1, n_rows - 1);

    add_point (points, mt_log_get (log, row, 0), mt_log_get (log, row, index));
    if (rates)
      add_point (rates, mt_log_get (log, row, 0),
                 (mt_log_get (log, after, index) - mt_log_get (log, before, index)) /
                   (mt_log_get (log, after, 0) - mt_log_get (log, before, 0)));
  }
}

void
mt_diagrams_add_log (GPtrArray *diagrams, const MtLog *log, MtPartId selected, guint most_points)
{
  const MtLogColumn *columns = (const MtLogColumn *) log->columns->data;
  g_autofree guint *numbers = g_new0 (guint, mt_scene_count_parts (log->scene) + 1);
  guint loose = G_MAXUINT;
  guint joint = G_MAXUINT;
  guint count = 0;

  for (guint i = 1; i < log->columns->len; i++) {
    const gboolean is_selected = mt_scene_part_at (log->scene, columns[i].part)->id == selected;

    if (columns[i].kind == MT_LOG_POSITION && (loose == G_MAXUINT || is_selected))
      loose = columns[i].part;
    if (columns[i].kind == MT_LOG_VALUE && is_selected)
      joint = columns[i].part;
  }

  for (guint i = 1; i < log->columns->len; i++) {
    if ((joint != G_MAXUINT && columns[i].part != joint) || columns[i].kind == MT_LOG_TURN ||
        (columns[i].kind == MT_LOG_POSITION && columns[i].part != loose))
      continue;

    if (columns[i].kind != MT_LOG_FORCE)
      numbers[columns[i].part] = count++;
    add_column (diagrams, log, i, numbers[columns[i].part],
                mt_log_count_rows (log) / most_points + 1);
  }
}

GPtrArray *
mt_diagrams_choose (const GPtrArray *diagrams, guint plotted)
{
  GPtrArray *chosen = mt_diagrams_new ();

  for (guint i = 0; i < diagrams->len; i++)
    if (plotted >> ((const MtDiagram *) diagrams->pdata[i])->plotted & 1)
      g_ptr_array_add (chosen, g_atomic_rc_box_acquire (diagrams->pdata[i]));

  return chosen;
}

const char *
mt_diagram_get_label (const MtDiagram *diagram)
{
  static const char *const labels[][2] = {
    { N_ ("Angle (°)"), N_ ("Position (mm)") },
    { N_ ("Velocity (°/s)"), N_ ("Velocity (mm/s)") },
    { N_ ("Torque (N·m)"), N_ ("Force (N)") },
    { N_ ("Gap (mm)"), N_ ("Gap (mm)") },
  };

  return _ (labels[diagram->plotted][diagram->slides != FALSE]);
}

/* On the side of @sign. */
static gboolean
nears_limit (const MtCurve *curve, int sign)
{
  for (guint i = 0; curve->limit > 0 && i < curve->points->len; i++)
    if (sign * g_array_index (curve->points, MtCurvePoint, i).value > NEAR_LIMIT * curve->limit)
      return TRUE;

  return FALSE;
}

gboolean
mt_diagram_shows_limits (const MtDiagram *diagram)
{
  for (guint k = 0; k < 2 * diagram->curves->len; k++)
    if (nears_limit (&g_array_index (diagram->curves, MtCurve, k / 2), k % 2 ? 1 : -1))
      return TRUE;

  return FALSE;
}

MtChart
mt_diagram_get_chart (const MtDiagram *diagram, MtArea area)
{
  MtSpan times = MT_SPAN_EMPTY;
  MtSpan values = diagram->plotted == MT_PLOTTED_POSITION ? MT_SPAN_EMPTY : (MtSpan){ 0, 0 };

  for (guint k = 0; k < diagram->curves->len; k++) {
    const MtCurve *curve = &g_array_index (diagram->curves, MtCurve, k);

    for (guint i = 0; i < curve->points->len; i++) {
      const MtCurvePoint point = g_array_index (curve->points, MtCurvePoint, i);

      times = mt_span_include (times, point.time);
      values = mt_span_include (values, point.value);
      if (curve->limit > 0 && fabs (point.value) > NEAR_LIMIT * curve->limit)
        values = mt_span_include (values, copysign (curve->limit, point.value));
    }
  }

  const double margin = mt_span_is_empty (values) ? 0 : 0.05 * (values.to - values.from);

  return mt_chart_new (area, times, (MtSpan){ values.from - margin, values.to + margin }, FALSE);
}

static void
draw_limits (const MtCurve *curve, const MtChart *chart, cairo_t *cairo)
{
  cairo_save (cairo);
  cairo_set_dash (cairo, (const double[]){ 5, 4 }, 2, 0);
  cairo_set_line_width (cairo, 1);

  for (int sign = -1; sign <= 1; sign += 2) {
    if (nears_limit (curve, sign)) {
      cairo_move_to (cairo, chart->pixels[0].from,
                     mt_chart_to_pixel (chart, 1, sign * curve->limit));
      cairo_rel_line_to (cairo, chart->pixels[0].to - chart->pixels[0].from, 0);
    }
  }

  cairo_stroke (cairo);
  cairo_restore (cairo);
}

void
mt_diagram_draw (const MtDiagram *diagram, const MtChart *chart, const MtCanvas *canvas)
{
  mt_chart_draw_scales (chart, canvas);
  cairo_set_line_width (canvas->cairo, 1.7);
  cairo_set_line_join (canvas->cairo, CAIRO_LINE_JOIN_ROUND);

  for (guint k = 0; k < diagram->curves->len; k++) {
    const MtCurve *curve = &g_array_index (diagram->curves, MtCurve, k);
    const MtCurvePoint *points = (const MtCurvePoint *) curve->points->data;

    mt_canvas_set_colour (canvas, curve->colour);
    draw_limits (curve, chart, canvas->cairo);

    for (guint i = 0; i < curve->points->len; i += curve->points->len / MOST_DRAWN_POINTS + 1)
      cairo_line_to (canvas->cairo, mt_chart_to_pixel (chart, 0, points[i].time),
                     mt_chart_to_pixel (chart, 1, points[i].value));
    cairo_stroke (canvas->cairo);
  }
}

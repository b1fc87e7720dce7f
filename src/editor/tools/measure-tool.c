/* Measures between two clicked points, and the gap between their parts or two selected ones. */
#include "base/error.h"
#include "base/number.h"
#include "contact/contacts.h"
#include "editor/jobs/job.h"
#include "editor/tools/hover-highlight.h"
#include "render/overlays.h"

/* How near a click must be to a corner to land on it, in pixels. */
#define SNAP_REACH 9

/* A point that goes along with its part. */
typedef struct {
  MtPartId part;
  MtVec3 local;
  const char *snap; /* What it landed on. */
} Mark;

/* A question for the job, with its answer. */
typedef struct {
  MtScene *scene;
  MtPartContact pair;
  gboolean measured;
} Clearance;

typedef struct {
  MtTool tool;
  Mark marks[2];
  guint n_marks;

  MtJob *job;
  Clearance asked;
  Clearance *answer;

  MtHoverHighlight *highlight;
} MeasureTool;

static void
clearance_free (gpointer data)
{
  Clearance *clearance = data;

  mt_scene_unref (clearance->scene);
  g_free (clearance);
}

static void
clearance_run (gpointer data, GCancellable *cancellable)
{
  Clearance *clearance = data;
  MtBody a;
  MtBody b;

  clearance->measured = mt_scene_get_body (clearance->scene, clearance->pair.moving, &a, NULL) &&
                        mt_scene_get_body (clearance->scene, clearance->pair.other, &b, NULL);
  if (clearance->measured)
    clearance->pair.contact =
      mt_contact_measure (&a, &b, mt_scene_get_settings (clearance->scene).threshold);
}

static void
take_answer (gpointer owner, gpointer data)
{
  MeasureTool *self = owner;

  g_clear_pointer (&self->answer, clearance_free);
  self->answer = data;
  mt_workbench_notify (self->tool.context->workbench);
}

static const MtScene *
scene_of (const MtTool *tool)
{
  return mt_workbench_get_scene (tool->context->workbench);
}

static void
refresh (MtTool *tool)
{
  MeasureTool *self = (MeasureTool *) tool;
  const GArray *selection = mt_workbench_get_selection (tool->context->workbench);
  const MtScene *scene = scene_of (tool);
  MtPartId ids[] = { MT_NO_PART, MT_NO_PART };

  for (guint i = 0; i < self->n_marks; i++)
    if (!mt_scene_get_part (scene, self->marks[i].part))
      self->n_marks = 0;

  for (int i = 0; i < 2; i++) {
    if (self->n_marks == 2)
      ids[i] = self->marks[i].part;
    else if (self->n_marks == 0 && selection->len == 2)
      ids[i] = g_array_index (selection, MtPartId, i);
  }

  if (scene == self->asked.scene && ids[0] == self->asked.pair.moving &&
      ids[1] == self->asked.pair.other)
    return;

  mt_scene_advance (&self->asked.scene, mt_scene_ref (scene));
  self->asked.pair = (MtPartContact){ .moving = ids[0], .other = ids[1] };

  if (ids[0] == ids[1]) {
    mt_job_cancel (self->job);
    g_clear_pointer (&self->answer, clearance_free);
  } else {
    mt_scene_ref (scene);
    mt_job_request (self->job, g_memdup2 (&self->asked, sizeof self->asked));
  }
}

static gboolean
hover (MtTool *tool, const MtPointer *pointer)
{
  mt_hover_highlight_hover (((MeasureTool *) tool)->highlight, pointer);
  return FALSE;
}

static gboolean
click (MtTool *tool, const MtPointer *pointer)
{
  MeasureTool *self = (MeasureTool *) tool;
  const MtPick pick = mt_tool_pick (tool, pointer);

  if (self->n_marks == 2 || pick.part == MT_NO_PART)
    self->n_marks = 0;

  if (pick.part != MT_NO_PART && !mt_tool_is_exploded (tool)) {
    const MtTransform frame = mt_scene_get_frame (scene_of (tool), pick.part);
    const double reach = SNAP_REACH * mt_camera_pixel_size (tool->context->camera, pick.point);
    const MtVec3 point = mt_pick_snap (scene_of (tool), &pick, reach);

    self->marks[self->n_marks++] = (Mark){ pick.part, mt_transform_local_point (&frame, point),
                                           mt_pick_describe_snap (scene_of (tool), &pick, reach) };
  }

  refresh (tool);
  return TRUE;
}

static gboolean
cancel (MtTool *tool)
{
  MeasureTool *self = (MeasureTool *) tool;
  const gboolean had_marks = self->n_marks > 0;

  self->n_marks = 0;
  refresh (tool);
  return had_marks;
}

/* With one mark, both points are that one. */
static MtGap
span_of_marks (const MeasureTool *self)
{
  MtGap gap;

  for (guint i = 0; i < 2; i++) {
    const Mark *mark = &self->marks[MIN (i, self->n_marks - 1)];
    const MtTransform frame = mt_scene_get_frame (scene_of (&self->tool), mark->part);

    gap.points[i] = mt_transform_point (&frame, mark->local);
  }

  gap.distance = mt_vec3_distance (gap.points[0], gap.points[1]);
  return gap;
}

static void
draw (MtTool *tool, MtDrawing *drawing)
{
  const MeasureTool *self = (MeasureTool *) tool;

  if (mt_tool_is_exploded (tool))
    return;

  mt_hover_highlight_draw (self->highlight, drawing);
  if (self->answer && self->answer->measured)
    mt_overlay_add_gap (drawing, self->answer->pair.contact.gap, MT_COLOUR_GUIDE);
  if (self->n_marks > 0)
    mt_overlay_add_gap (drawing, span_of_marks (self), MT_COLOUR_ACCENT);
}

/* On a line above @rest, which may be NULL. */
static char *
describe_mark (const MeasureTool *self, guint index, const char *rest)
{
  const Mark *mark = &self->marks[index];
  g_autofree char *line =
    g_strdup_printf (index == 0 ? _ ("From “%s”: %s") : _ ("To “%s”: %s"),
                     mt_scene_get_part (scene_of (&self->tool), mark->part)->name, mark->snap);

  return g_strjoin ("\n", line, rest, NULL);
}

static char *
describe (MtTool *tool)
{
  const MeasureTool *self = (MeasureTool *) tool;
  g_autofree char *gap = self->answer && self->answer->measured
                           ? mt_part_contact_describe (self->answer->scene, &self->answer->pair)
                           : NULL;

  if (mt_workbench_get_view (tool->context->workbench)->frames)
    return g_strdup (_ ("Parts cannot be handled while a motion is shown"));
  if (mt_tool_is_exploded (tool))
    return g_strdup (_ ("Nothing can be measured in an exploded view"));
  if (self->n_marks == 1) {
    g_autofree char *hint = describe_mark (self, 0, _ ("Click the second point"));

    return mt_hover_highlight_describe (self->highlight, hint);
  }
  if (self->n_marks == 0)
    return mt_hover_highlight_describe (self->highlight,
                                        gap ? gap : _ ("Click two points, or select two parts"));

  const MtGap span = span_of_marks (self);
  const MtVec3 apart = mt_vec3_abs (mt_vec3_sub (span.points[1], span.points[0]));
  g_autofree char *points =
    g_strdup_printf (_ ("Distance: %s mm (X %s, Y %s, Z %s)"),
                     mt_number_rounded (span.distance, 3).text, mt_number_rounded (apart.x, 3).text,
                     mt_number_rounded (apart.y, 3).text, mt_number_rounded (apart.z, 3).text);
  g_autofree char *second = describe_mark (self, 1, gap);
  g_autofree char *marks = describe_mark (self, 0, second);

  return g_strjoin ("\n", points, marks, NULL);
}

static void
clear (MtTool *tool)
{
  MeasureTool *self = (MeasureTool *) tool;

  mt_job_free (self->job);
  mt_hover_highlight_free (self->highlight);
  g_clear_pointer (&self->asked.scene, mt_scene_unref);
  g_clear_pointer (&self->answer, clearance_free);
}

MtTool *
mt_measure_tool_new (const MtToolContext *context)
{
  static const MtToolClass klass = {
    .cancel = cancel,
    .click = click,
    .hover = hover,
    .refresh = refresh,
    .draw = draw,
    .describe = describe,
    .clear = clear,
  };
  MeasureTool *self = g_new0 (MeasureTool, 1);

  self->tool = (MtTool){ &klass, context };
  self->job = mt_job_new (self, clearance_run, take_answer, clearance_free);
  self->highlight = mt_hover_highlight_new (&self->tool);

  return &self->tool;
}

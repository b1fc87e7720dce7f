#include "editor/tools/axis-picker.h"

#include "articulation/circle-pick.h"
#include "base/error.h"
#include "base/number.h"
#include "editor/jobs/job.h"
#include "render/overlays.h"

/* In pixels. */
#define EDGE_REACH 6
#define AXIS_SIZE 40

/* A question for the job, with its answer. */
typedef struct {
  MtScene *scene;
  GArray *hidden;
  MtRay ray;
  double reach;
  gboolean is_found;
  MtJointLine line;
  double radius;
} Look;

struct MtAxisPicker {
  const MtTool *tool;
  MtLinkFunc link_of;
  MtJob *job;
  Look *look;
};

static void
look_free (gpointer data)
{
  Look *look = data;

  mt_scene_unref (look->scene);
  g_array_unref (look->hidden);
  g_free (look);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Look, look_free)

static Look *
look_new (const MtTool *tool, const MtPointer *pointer)
{
  MtWorkbench *workbench = tool->context->workbench;
  const MtCamera *camera = tool->context->camera;
  const MtPick pick = mt_tool_pick (tool, pointer);
  const Look look = {
    .scene = mt_scene_ref (mt_workbench_get_revision (workbench)),
    .hidden = g_array_copy (mt_workbench_get_view (workbench)->hidden),
    .ray = pointer->ray,
    .reach = EDGE_REACH *
             mt_camera_pixel_size (camera, pick.part != MT_NO_PART ? pick.point : camera->target),
  };

  return g_memdup2 (&look, sizeof look);
}

static void
look_run (gpointer data, GCancellable *cancellable)
{
  Look *look = data;

  look->is_found =
    mt_circle_pick (look->scene, look->ray, look->reach, look->hidden, &look->line, &look->radius);
}

static void
take_look (gpointer owner, gpointer look)
{
  MtAxisPicker *self = owner;

  g_clear_pointer (&self->look, look_free);
  self->look = look;
  mt_workbench_redraw (self->tool->context->workbench);
}

MtAxisPicker *
mt_axis_picker_new (const MtTool *tool, MtLinkFunc link_of)
{
  MtAxisPicker *self = g_new (MtAxisPicker, 1);

  *self = (MtAxisPicker){ tool, link_of, mt_job_new (self, look_run, take_look, look_free), NULL };
  return self;
}

void
mt_axis_picker_free (MtAxisPicker *self)
{
  mt_job_free (self->job);
  g_clear_pointer (&self->look, look_free);
  g_free (self);
}

/* How many links are selected. More than two count as none, for the user to start again. */
static guint
find_links (const MtAxisPicker *self, MtPartId links[2])
{
  const GArray *selection = mt_workbench_get_selection (self->tool->context->workbench);
  guint count = 0;

  links[0] = links[1] = MT_NO_PART;
  for (guint i = 0; i < selection->len; i++) {
    const MtPartId link = self->link_of (self->tool, g_array_index (selection, MtPartId, i));

    if (link == MT_NO_PART || link == links[0] || link == links[1])
      continue;
    if (count == 2)
      return 0;
    links[count++] = link;
  }

  return count;
}

static gboolean
wants_edge (const MtAxisPicker *self)
{
  MtPartId links[2];

  return find_links (self, links) == 2 && !mt_tool_is_exploded (self->tool);
}

gboolean
mt_axis_picker_click (MtAxisPicker *self, const MtPointer *pointer, MtPickedAxis *picked)
{
  MtWorkbench *workbench = self->tool->context->workbench;
  const guint count = find_links (self, picked->links);
  const MtPartId id = mt_tool_pick (self->tool, pointer).part;

  if (count == 0 || (count == 1 && id == MT_NO_PART))
    mt_workbench_select (workbench, id);
  else if (count == 1)
    mt_workbench_toggle (workbench, id);

  if (count < 2 || !wants_edge (self))
    return FALSE;

  g_autoptr (Look) look = look_new (self->tool, pointer);

  look_run (look, NULL);
  if (!look->is_found && id == MT_NO_PART)
    mt_workbench_select (workbench, MT_NO_PART);
  else if (!look->is_found)
    mt_workbench_tell (workbench, "%s", _ ("There is no round edge or hole there."));

  picked->line = look->line;
  return look->is_found;
}

void
mt_axis_picker_hover (MtAxisPicker *self, const MtPointer *pointer)
{
  if (wants_edge (self))
    mt_job_request (self->job, look_new (self->tool, pointer));
}

static const Look *
get_lit (const MtAxisPicker *self)
{
  const Look *look = self->look;

  return look && look->is_found && wants_edge (self) &&
             look->scene == mt_workbench_get_scene (self->tool->context->workbench)
           ? look
           : NULL;
}

void
mt_axis_picker_draw (const MtAxisPicker *self, MtDrawing *drawing)
{
  const Look *look = get_lit (self);

  if (!look)
    return;

  mt_drawing_add_arc (
    drawing, (MtPen){ MT_COLOUR_GUIDE, 3, MT_LAYER_ON_TOP }, look->line.pivot, look->line.axis,
    mt_vec3_scale (mt_vec3_perpendicular (look->line.axis), look->radius), (MtSpan){ 0, 2 * G_PI });
  mt_overlay_add_axis (drawing, look->line, FALSE,
                       AXIS_SIZE *
                         mt_camera_pixel_size (self->tool->context->camera, look->line.pivot));
}

char *
mt_axis_picker_describe (const MtAxisPicker *self)
{
  const char *const steps[] = { _ ("Click the link that holds the joint"),
                                _ ("Click the link that is to turn"),
                                _ ("Click a round edge on the axis, or down a hole") };
  MtPartId links[2];

  if (mt_workbench_get_view (self->tool->context->workbench)->explosion > 0)
    return g_strdup (_ ("No axis can be picked in an exploded view"));
  if (get_lit (self))
    return g_strdup_printf (_ ("Click to turn about this circle, %s mm across"),
                            mt_number_rounded (2 * get_lit (self)->radius, 2).text);

  return g_strdup (steps[find_links (self, links)]);
}

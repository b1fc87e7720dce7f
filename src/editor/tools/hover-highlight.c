#include "editor/tools/hover-highlight.h"

#include "base/error.h"
#include "editor/jobs/job.h"
#include "render/overlays.h"

/* A question for the job, with its answer. */
typedef struct {
  MtScene *scene;
  MtPointer pointer;
  GArray *hidden; /* The parts whose mouths do not count, or NULL if none do. */
  MtPick pick;
  MtSlot slot;
  gboolean is_found;
} Look;

struct MtHoverHighlight {
  const MtTool *tool;
  MtJob *job;
  Look *look;
};

static void
look_free (gpointer data)
{
  Look *look = data;

  mt_scene_unref (look->scene);
  g_clear_pointer (&look->hidden, g_array_unref);
  g_free (look);
}

static void
look_run (gpointer data, GCancellable *cancellable)
{
  Look *look = data;

  if (look->hidden)
    look->pick = mt_pick_mouth (look->scene, look->pointer.ray, look->hidden, look->pick);
  look->is_found = mt_pick_slot (look->scene, &look->pick, &look->slot);
}

static void
take_look (gpointer owner, gpointer data)
{
  MtHoverHighlight *self = owner;
  const gboolean had_part = self->look && self->look->pick.part != MT_NO_PART;

  g_clear_pointer (&self->look, look_free);
  self->look = data;

  if (had_part || self->look->pick.part != MT_NO_PART)
    mt_workbench_notify (self->tool->context->workbench);
}

MtHoverHighlight *
mt_hover_highlight_new (const MtTool *tool)
{
  MtHoverHighlight *self = g_new0 (MtHoverHighlight, 1);

  self->tool = tool;
  self->job = mt_job_new (self, look_run, take_look, look_free);
  return self;
}

void
mt_hover_highlight_free (MtHoverHighlight *self)
{
  mt_job_free (self->job);
  g_clear_pointer (&self->look, look_free);
  g_free (self);
}

static void
ask (MtHoverHighlight *self, const MtPointer *pointer, gboolean mouths)
{
  MtWorkbench *workbench = self->tool->context->workbench;

  if (mt_tool_is_exploded (self->tool))
    return;

  const Look question = {
    .scene = mt_scene_ref (mt_workbench_get_scene (workbench)),
    .pointer = *pointer,
    .hidden = mouths ? g_array_copy (mt_workbench_get_view (workbench)->hidden) : NULL,
    .pick = mt_tool_pick (self->tool, pointer),
  };

  mt_job_request (self->job, g_memdup2 (&question, sizeof question));
}

void
mt_hover_highlight_hover (MtHoverHighlight *self, const MtPointer *pointer)
{
  ask (self, pointer, FALSE);
}

void
mt_hover_highlight_hover_mouths (MtHoverHighlight *self, const MtPointer *pointer)
{
  ask (self, pointer, TRUE);
}

const MtPart *
mt_hover_highlight_get_part (const MtHoverHighlight *self)
{
  const Look *look = self->look;

  if (!look || look->scene != mt_workbench_get_scene (self->tool->context->workbench))
    return NULL;

  const MtRay ray = mt_camera_ray (self->tool->context->camera, look->pointer.pixel);

  return mt_vec3_equal (ray.origin, look->pointer.ray.origin) &&
             mt_vec3_equal (ray.direction, look->pointer.ray.direction)
           ? mt_scene_get_part (look->scene, look->pick.part)
           : NULL;
}

static const MtSlot *
get_lit_slot (const MtHoverHighlight *self)
{
  return mt_hover_highlight_get_part (self) && self->look->is_found ? &self->look->slot : NULL;
}

void
mt_hover_highlight_draw (const MtHoverHighlight *self, MtDrawing *drawing)
{
  if (get_lit_slot (self))
    mt_overlay_add_slot (drawing, get_lit_slot (self));
}

char *
mt_hover_highlight_describe (const MtHoverHighlight *self, const char *hint)
{
  const MtPart *part = mt_hover_highlight_get_part (self);

  if (!part)
    return g_strdup (hint);

  g_autofree char *slot = get_lit_slot (self) ? mt_slot_describe (get_lit_slot (self)) : NULL;
  g_autofree char *line = slot ? g_strdup_printf (_ ("“%s”: %s"), part->name, slot)
                               : g_strdup_printf (_ ("“%s”"), part->name);

  return g_strjoin ("\n", line, hint, NULL);
}

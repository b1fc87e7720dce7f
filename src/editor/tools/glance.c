#include "editor/tools/glance.h"

#include "editor/job.h"
#include "render/guides.h"

/* A question for the job, with its answer. */
typedef struct {
  MtScene *scene;
  MtPick pick;
  MtSlot slot;
  gboolean is_found;
} Look;

struct MtGlance {
  const MtTool *tool;
  MtJob *job;
  Look *look;
};

static void
look_free (gpointer data)
{
  mt_scene_unref (((Look *) data)->scene);
  g_free (data);
}

static void
look_run (gpointer data, GCancellable *cancellable)
{
  Look *look = data;

  look->is_found = mt_pick_slot (look->scene, &look->pick, &look->slot);
}

static void
take_look (gpointer owner, gpointer data)
{
  MtGlance *self = owner;
  const gboolean was_found = self->look && self->look->is_found;

  g_clear_pointer (&self->look, look_free);
  self->look = data;

  if (was_found || self->look->is_found)
    mt_workbench_notify (self->tool->context->workbench);
}

MtGlance *
mt_glance_new (const MtTool *tool)
{
  MtGlance *self = g_new0 (MtGlance, 1);

  self->tool = tool;
  self->job = mt_job_new (self, look_run, take_look, look_free);
  return self;
}

void
mt_glance_free (MtGlance *self)
{
  mt_job_free (self->job);
  g_clear_pointer (&self->look, look_free);
  g_free (self);
}

void
mt_glance_hover (MtGlance *self, const MtPointer *pointer)
{
  if (mt_tool_is_exploded (self->tool))
    return;

  const Look question = { .scene =
                            mt_scene_ref (mt_workbench_get_scene (self->tool->context->workbench)),
                          .pick = mt_tool_pick (self->tool, pointer) };

  mt_job_request (self->job, g_memdup2 (&question, sizeof question));
}

static const MtSlot *
get_lit_slot (const MtGlance *self)
{
  return self->look && self->look->is_found &&
             self->look->scene == mt_workbench_get_scene (self->tool->context->workbench)
           ? &self->look->slot
           : NULL;
}

void
mt_glance_draw (const MtGlance *self, MtDrawing *drawing)
{
  if (get_lit_slot (self))
    mt_guides_add_slot (drawing, get_lit_slot (self));
}

char *
mt_glance_describe (const MtGlance *self, const char *hint)
{
  g_autofree char *slot = get_lit_slot (self) ? mt_slot_describe (get_lit_slot (self)) : NULL;

  return slot ? g_strjoin ("\n", slot, hint, NULL) : g_strdup (hint);
}

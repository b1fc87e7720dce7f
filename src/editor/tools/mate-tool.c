/* Carries a part onto another, shows the nearest fit as a ghost, and mates on release. Between
 * drags, it lights up the hole, shaft or face under the pointer. */
#include "base/error.h"
#include "editor/jobs/job.h"
#include "editor/state/editing.h"
#include "editor/tools/hover-highlight.h"
#include "mating/drag-mate.h"
#include "ops/recording.h"
#include "render/overlays.h"

#define TURN_STEP 15
#define OFFSET_STEP 0.5

/* A question for the job, with its answer. */
typedef struct {
  MtScene *scene;
  MtDragMate drag;
  MtDragMateOffer offer;
  GError *error;
} Trial;

typedef struct {
  MtTool tool;
  MtDragMate drag; /* It holds no part between drags, and a reference to its scene during one. */

  MtJob *trying;
  Trial *trial;
  MtHoverHighlight *highlight;
} MateTool;

static void
trial_free (gpointer data)
{
  Trial *trial = data;

  mt_scene_unref (trial->scene);
  g_clear_pointer (&trial->offer.mated, mt_scene_unref);
  g_clear_error (&trial->error);
  g_free (trial);
}

static void
trial_run (gpointer data, GCancellable *cancellable)
{
  Trial *trial = data;

  mt_drag_mate_offer (&trial->drag, &trial->offer, &trial->error);
}

static void
take_trial (gpointer owner, gpointer data)
{
  MateTool *self = owner;

  g_clear_pointer (&self->trial, trial_free);
  self->trial = data;
  mt_workbench_notify (self->tool.context->workbench);
}

static gboolean
hover (MtTool *tool, const MtPointer *pointer)
{
  mt_hover_highlight_hover_mouths (((MateTool *) tool)->highlight, pointer);
  return FALSE;
}

static void
ask (MateTool *self)
{
  if (self->drag.touched == MT_NO_PART) {
    mt_job_cancel (self->trying);
    g_clear_pointer (&self->trial, trial_free);
    return;
  }

  const Trial question = { .scene = mt_scene_ref (self->drag.start), .drag = self->drag };

  mt_job_request (self->trying, g_memdup2 (&question, sizeof question));
}

static gboolean
press (MtTool *tool, const MtPointer *pointer)
{
  MateTool *self = (MateTool *) tool;
  MtWorkbench *workbench = tool->context->workbench;
  const MtPick pick =
    mt_pick_mouth (mt_workbench_get_scene (workbench), pointer->ray,
                   mt_workbench_get_view (workbench)->hidden, mt_tool_pick (tool, pointer));

  if (pick.part == MT_NO_PART || mt_tool_is_exploded (tool))
    return FALSE;

  mt_workbench_select (workbench, MT_NO_PART);
  self->drag = (MtDragMate){ .start = mt_scene_ref (mt_workbench_get_revision (workbench)),
                             .held = pick.part,
                             .grip = pick.point,
                             .point = pick.point,
                             .kind = tool->context->mate_kind };
  return TRUE;
}

static void
motion (MtTool *tool, const MtPointer *pointer)
{
  MateTool *self = (MateTool *) tool;
  MtWorkbench *workbench = tool->context->workbench;

  if (self->drag.held == MT_NO_PART)
    return;

  mt_drag_mate_follow (&self->drag, pointer->ray, mt_workbench_get_view (workbench)->hidden);
  ask (self);

  g_autoptr (MtScene) carried = mt_drag_mate_carry (&self->drag, NULL);

  if (carried)
    mt_document_preview (mt_workbench_get_document (workbench), carried);
}

static void
let_go (MateTool *self)
{
  if (self->drag.start)
    mt_scene_unref ((MtScene *) self->drag.start);
  self->drag = (MtDragMate){ 0 };
  ask (self);
}

static gboolean
cancel (MtTool *tool)
{
  MateTool *self = (MateTool *) tool;

  if (self->drag.held == MT_NO_PART)
    return FALSE;

  let_go (self);
  mt_document_preview (mt_workbench_get_document (tool->context->workbench), NULL);
  return TRUE;
}

/* The ghost may lag behind a quick hand, so the fit is worked out once more. */
static void
release (MtTool *tool)
{
  const MtDragMate drag = ((MateTool *) tool)->drag;
  MtWorkbench *workbench = tool->context->workbench;
  g_autoptr (GError) error = NULL;
  g_autoptr (MtScript) script = mt_script_new ();

  if (drag.held == MT_NO_PART)
    return;

  mt_record_drag_mate (script, &drag, &error);
  cancel (tool);

  if (error)
    mt_workbench_tell (workbench, "%s", error->message);
  else if (drag.touched != MT_NO_PART)
    mt_workbench_announce (workbench, script);
  else
    mt_workbench_run (workbench, script, NULL);
}

static gboolean
adjust (MtDragMate *drag, guint key)
{
  switch (gdk_keyval_to_lower (key)) {
  case GDK_KEY_space:
    drag->choice++;
    return TRUE;
  case GDK_KEY_f:
    drag->options.flip = !drag->options.flip;
    return TRUE;
  case GDK_KEY_Left:
  case GDK_KEY_Right:
    drag->options.angle += mt_radians (key == GDK_KEY_Left ? TURN_STEP : -TURN_STEP);
    return TRUE;
  case GDK_KEY_Up:
  case GDK_KEY_Down:
    drag->options.offset += key == GDK_KEY_Up ? OFFSET_STEP : -OFFSET_STEP;
    return TRUE;
  default:
    return FALSE;
  }
}

static gboolean
key (MtTool *tool, guint key)
{
  MateTool *self = (MateTool *) tool;

  if (self->drag.held == MT_NO_PART || !adjust (&self->drag, key))
    return FALSE;

  ask (self);
  return TRUE;
}

static void
refresh (MtTool *tool)
{
  MateTool *self = (MateTool *) tool;

  /* As after an undo. */
  if (self->drag.start != mt_workbench_get_revision (tool->context->workbench))
    cancel (tool);

  if (self->drag.kind != tool->context->mate_kind) {
    self->drag.kind = tool->context->mate_kind;
    self->drag.choice = 0;
    ask (self);
  }
}

static void
draw_offer (MtDrawing *drawing, const MtDragMateOffer *offer)
{
  const MtScene *scene = offer->mated;
  const MtTransform frame = mt_scene_get_frame (scene, offer->fit.still);
  const MtSlot slot = mt_slot_move (offer->fit.still_slot, &frame);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (mt_part_get_shown_mesh (part) && mt_scene_is_carried_by (scene, part->id, offer->fit.moved))
      mt_drawing_add_ghost (
        drawing, mt_part_get_shown_mesh (part), mt_scene_get_frame (scene, part->id),
        offer->place.overlap[0] == MT_NO_PART ? MT_COLOUR_ACCENT : MT_COLOUR_COLLIDING);
  }

  mt_overlay_add_slot (drawing, &slot);
}

static void
draw (MtTool *tool, MtDrawing *drawing)
{
  const MateTool *self = (MateTool *) tool;

  if (self->trial && self->trial->offer.mated)
    draw_offer (drawing, &self->trial->offer);
  mt_hover_highlight_draw (self->highlight, drawing);
}

static char *
describe_check (const Trial *trial)
{
  if (trial->error)
    return g_strdup (trial->error->message);

  const MtDragMateOffer *offer = &trial->offer;
  g_autofree char *how = mt_fit_describe (&offer->fit);
  g_autofree char *overlap = mt_mate_describe_overlap (offer->mated, &offer->place);
  g_autofree char *fit = g_strdup_printf (
    _ ("“%s” onto “%s”, %u of %u: %s"), mt_scene_get_part (offer->mated, offer->fit.moved)->name,
    mt_scene_get_part (offer->mated, offer->fit.still)->name,
    trial->drag.choice % offer->n_fits + 1, offer->n_fits, how);

  return g_strjoin ("\n", fit, _ ("Space for the next, F to flip, arrows to turn and offset"),
                    overlap, NULL);
}

static char *
describe (MtTool *tool)
{
  static const char *const invitations[] = {
    [MT_MATE_FIT] = N_ ("Drag a part onto another to fit a shaft in a hole"),
    [MT_MATE_HOLES] = N_ ("Drag a hole onto another to hinge them"),
    [MT_MATE_PATTERN] = N_ ("Drag a part onto the bolt holes that it goes on"),
    [MT_MATE_FACES] = N_ ("Drag a face onto another to lay them flush"),
  };
  const MateTool *self = (MateTool *) tool;

  if (self->trial)
    return describe_check (self->trial);

  const MtPart *part = self->drag.held != MT_NO_PART
                         ? mt_scene_get_part (self->drag.start, self->drag.held)
                         : mt_hover_highlight_get_part (self->highlight);

  return mt_hover_highlight_describe (
    self->highlight, part && !mt_part_is_root (part)
                       ? _ ("Drags all that is joined to it; Detach, in its menu, frees it")
                       : _ (invitations[tool->context->mate_kind]));
}

static void
clear (MtTool *tool)
{
  MateTool *self = (MateTool *) tool;

  let_go (self);
  mt_hover_highlight_free (self->highlight);
  mt_job_free (self->trying);
}

MtTool *
mt_mate_tool_new (const MtToolContext *context)
{
  static const MtToolClass klass = {
    .press = press,
    .motion = motion,
    .release = release,
    .cancel = cancel,
    .key = key,
    .hover = hover,
    .refresh = refresh,
    .draw = draw,
    .describe = describe,
    .clear = clear,
  };
  MateTool *self = g_new0 (MateTool, 1);

  self->tool = (MtTool){ &klass, context };
  self->trying = mt_job_new (self, trial_run, take_trial, trial_free);
  self->highlight = mt_hover_highlight_new (&self->tool);
  return &self->tool;
}

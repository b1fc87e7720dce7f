/* Places a feature where a face is clicked, drags the handles of one, and shows voids as ghosts.
 * Until the solid has been built, the ghost shows what it will be. */
#include "base/number.h"
#include "edit/feature-drag.h"
#include "editor/state/editing.h"
#include "editor/tools/hover-highlight.h"
#include "model/feature-rules.h"
#include "model/feature-steps.h"
#include "ops/recording.h"

/* In pixels. */
#define GRAIN 5
#define HANDLE_REACH 12

#define NO_HANDLE G_MAXUINT

typedef struct {
  MtTool tool;
  MtHoverHighlight *highlight;

  MtPart *shown;
  GPtrArray *ghosts; /* An MtMesh or NULL for each of its shapes. */

  guint handle; /* The MtMeasure of the one that is under the pointer, or is held. */
  gboolean is_held;

  /* A feature of that part as it is dragged or has been placed. */
  MtShape draft;
  MtMesh *draft_ghost;
} FeatureTool;

static MtWorkbench *
workbench_of (const FeatureTool *self)
{
  return self->tool.context->workbench;
}

static MtFeatureFocus *
focus_of (const FeatureTool *self)
{
  return mt_workbench_get_feature_focus (workbench_of (self));
}

static MtTransform
get_frame (const FeatureTool *self)
{
  return mt_scene_get_frame (mt_workbench_get_scene (workbench_of (self)), self->shown->id);
}

/* That of its shapes. */
static MtTransform
get_scaled_frame (const FeatureTool *self)
{
  return mt_transform_compose (get_frame (self), mt_transform_scaling (self->shown->scale));
}

static const MtShape *
get_shape (const FeatureTool *self)
{
  return self->is_held || self->draft_ghost
           ? &self->draft
           : mt_feature_focus_get_shape (focus_of (self), self->shown);
}

static MtMesh *
sketch (const MtPart *part, const MtShape *shape)
{
  const MtMesh *mesh = mt_part_get_shown_mesh (part);

  return mt_shape_check_feature (shape, NULL)
           ? mt_shape_sketch (shape, part->scale, mesh ? mesh->bounds : (MtBox){ 0 })
           : NULL;
}

static void
drop_ghost (gpointer mesh)
{
  if (mesh)
    mt_mesh_unref (mesh);
}

static void
drop_draft (FeatureTool *self)
{
  mt_shape_clear (&self->draft);
  g_clear_pointer (&self->draft_ghost, mt_mesh_unref);
  self->is_held = FALSE;
}

static void
sketch_draft (FeatureTool *self)
{
  drop_ghost (self->draft_ghost);
  self->draft_ghost = sketch (self->shown, &self->draft);
}

static void
refresh (MtTool *tool)
{
  FeatureTool *self = (FeatureTool *) tool;
  const MtPart *part = mt_workbench_get_active (workbench_of (self));

  if (part != self->shown || (!self->is_held && !mt_workbench_is_busy (workbench_of (self))))
    drop_draft (self);
  if (part == self->shown)
    return;

  g_clear_pointer (&self->shown, mt_part_unref);
  self->shown = part ? mt_part_ref (part) : NULL;
  g_ptr_array_set_size (self->ghosts, 0);
  for (guint i = 0; part && i < part->shapes->len; i++)
    g_ptr_array_add (self->ghosts, sketch (part, &g_array_index (part->shapes, MtShape, i)));
}

static guint
next_handle (guint measure)
{
  return measure == MT_MEASURE_AT ? MT_MEASURE_SIZE : measure + 1;
}

static guint
find_handle (const FeatureTool *self, MtPixel pixel)
{
  const MtShape *shape = focus_of (self)->is_placing ? NULL : get_shape (self);
  guint nearest = NO_HANDLE;
  double least = HANDLE_REACH;
  MtVec3 point;

  for (guint measure = MT_MEASURE_AT; shape && measure < MT_MEASURE_ROW;
       measure = next_handle (measure)) {
    if (mt_feature_find_handle (shape, measure, get_scaled_frame (self), &point)) {
      const MtPixel place = mt_camera_project (self->tool.context->camera, point);
      const double distance = hypot (place.x - pixel.x, place.y - pixel.y);

      nearest = distance < least ? measure : nearest;
      least = mt_min (least, distance);
    }
  }

  return nearest;
}

static gboolean
hover (MtTool *tool, const MtPointer *pointer)
{
  FeatureTool *self = (FeatureTool *) tool;
  const guint before = self->handle;

  if (focus_of (self)->is_placing)
    mt_hover_highlight_hover (self->highlight, pointer);
  self->handle = find_handle (self, pointer->pixel);
  return self->handle != before;
}

static gboolean
press (MtTool *tool, const MtPointer *pointer)
{
  FeatureTool *self = (FeatureTool *) tool;

  self->handle = find_handle (self, pointer->pixel);
  if (self->handle == NO_HANDLE)
    return FALSE;

  /* A feature that is still being built has no number yet. */
  if (mt_workbench_is_busy (workbench_of (self)))
    return TRUE;

  const MtShape shape = mt_shape_copy (get_shape (self));

  drop_draft (self);
  self->draft = shape;
  self->is_held = TRUE;
  return TRUE;
}

static double
get_grain (const FeatureTool *self, MtVec3 point)
{
  return GRAIN * mt_camera_pixel_size (self->tool.context->camera, point);
}

static void
motion (MtTool *tool, const MtPointer *pointer)
{
  FeatureTool *self = (FeatureTool *) tool;

  if (!self->is_held)
    return;

  const MtTransform frame = get_scaled_frame (self);

  mt_feature_drag_handle (&self->draft, self->handle, frame, pointer->ray,
                          get_grain (self, mt_transform_point (&frame, self->draft.placement.at)));
  sketch_draft (self);
}

static void
release (MtTool *tool)
{
  FeatureTool *self = (FeatureTool *) tool;
  g_autoptr (MtScript) script = mt_script_new ();

  if (!self->is_held)
    return;

  mt_record_feature_drag (script, mt_workbench_get_revision (workbench_of (self)), self->shown->id,
                          mt_feature_focus_get_index (focus_of (self), self->shown), &self->draft,
                          self->handle);
  self->is_held = FALSE;
  mt_workbench_queue_script (workbench_of (self), script);
}

static gboolean
cancel (MtTool *tool)
{
  FeatureTool *self = (FeatureTool *) tool;

  if (!self->is_held && !focus_of (self)->is_placing)
    return FALSE;

  drop_draft (self);
  mt_feature_focus_stop_placing (focus_of (self));
  mt_workbench_notify (workbench_of (self));
  return TRUE;
}

static void
place (FeatureTool *self, const MtPick *pick)
{
  MtFeatureFocus *focus = focus_of (self);
  const MtScene *scene = mt_workbench_get_revision (workbench_of (self));
  const double grain = get_grain (self, pick->point);
  g_autoptr (MtScript) script = mt_script_new ();

  mt_workbench_select (workbench_of (self), pick->part);
  drop_draft (self);
  if (focus->saved) {
    const MtPlacement spot = mt_feature_place (scene, pick, grain);

    mt_script_add (script, scene, "insert %P %s --at=%V --rotate=%R", pick->part, focus->saved,
                   spot.at, spot.rotate);
  } else {
    self->draft = mt_feature_new_at (scene, pick, focus->kind, focus->is_void, grain);
    sketch_draft (self);
    mt_record_feature (script, self->shown->name, &self->draft);
  }

  mt_feature_focus_clear (focus);
  mt_workbench_queue_script (workbench_of (self), script);
}

/* A click on a hole that a feature has made turns to that feature. */
static gboolean
choose (FeatureTool *self, const MtPick *pick)
{
  const MtScene *scene = mt_workbench_get_scene (workbench_of (self));
  const MtTransform back = mt_transform_invert (get_frame (self));
  g_autoptr (GArray) rounds = mt_part_list_rounds (self->shown);
  MtSlot slot;

  if (!mt_pick_slot (scene, pick, &slot))
    return FALSE;

  slot = mt_slot_move (slot, &back);

  const MtRound *round = mt_slot_find_round (&slot, rounds);

  if (round) {
    focus_of (self)->part = self->shown->id;
    focus_of (self)->index = round->feature;
    mt_workbench_notify (workbench_of (self));
  }

  return round != NULL;
}

static gboolean
click (MtTool *tool, const MtPointer *pointer)
{
  FeatureTool *self = (FeatureTool *) tool;
  const MtPick pick = mt_tool_pick (tool, pointer);

  if (pick.part == MT_NO_PART || mt_tool_is_exploded (tool))
    return TRUE;
  if (!focus_of (self)->is_placing)
    return self->shown && pick.part == self->shown->id && choose (self, &pick);

  place (self, &pick);
  return TRUE;
}

static void
draw_handles (const FeatureTool *self, const MtShape *shape, MtDrawing *drawing)
{
  const MtTransform frame = get_scaled_frame (self);
  const MtTransform first = mt_transform_compose (frame, mt_shape_get_copy_transform (shape, 0));
  const MtColour white = { 255, 255, 255, 255 };
  MtVec3 point;

  for (guint measure = MT_MEASURE_AT; measure < MT_MEASURE_ROW; measure = next_handle (measure)) {
    const MtColour colour = measure == MT_MEASURE_AT ? MT_COLOUR_GUIDE : MT_COLOUR_ACCENT;
    const double width = measure == self->handle ? 14 : 10;

    if (!mt_feature_find_handle (shape, measure, frame, &point))
      continue;

    if (measure != MT_MEASURE_AT)
      mt_drawing_add_line (drawing, (MtPen){ colour, 1.5, MT_LAYER_ON_TOP }, first.origin, point);
    mt_drawing_add_dot (drawing, (MtPen){ white, width + 3, MT_LAYER_ON_TOP }, point);
    mt_drawing_add_dot (drawing, (MtPen){ colour, width, MT_LAYER_ON_TOP }, point);
  }
}

static void
draw (MtTool *tool, MtDrawing *drawing)
{
  const FeatureTool *self = (FeatureTool *) tool;
  const MtShape *chosen = get_shape (self);

  for (guint i = 0; i < self->ghosts->len; i++) {
    const MtShape *shape = &g_array_index (self->shown->shapes, MtShape, i);

    if (self->ghosts->pdata[i] &&
        (shape->is_void ? !shape->is_off || shape == chosen : shape == chosen && i > 0))
      mt_drawing_add_ghost (drawing, self->ghosts->pdata[i], get_frame (self),
                            shape == chosen ? MT_COLOUR_ACCENT : MT_COLOUR_GUIDE);
  }

  if (self->draft_ghost)
    mt_drawing_add_ghost (drawing, self->draft_ghost, get_frame (self), MT_COLOUR_ACCENT);
  if (focus_of (self)->is_placing)
    mt_hover_highlight_draw (self->highlight, drawing);
  else if (chosen)
    draw_handles (self, chosen, drawing);
}

static char *
describe (MtTool *tool)
{
  const FeatureTool *self = (FeatureTool *) tool;
  const MtFeatureFocus *focus = focus_of (self);
  const MtShape *shape = get_shape (self);

  if (focus->is_placing)
    return g_strdup_printf (!focus->saved && mt_shape_kinds[focus->kind].effect == MT_EFFECT_BLENDS
                              ? _ ("%s: click beside an edge")
                              : _ ("%s: click a face"),
                            focus->saved ? focus->saved : _ (mt_shape_kinds[focus->kind].label));
  if (!shape || self->handle == NO_HANDLE)
    return NULL;
  if (self->handle == MT_MEASURE_AT)
    return mt_placement_describe (_ (mt_shape_kinds[shape->kind].label), shape->placement);

  const char *label = mt_shape_kinds[shape->kind].sizes[self->handle - MT_MEASURE_SIZE].label;

  return label ? g_strdup_printf (_ ("%s: %s mm"), _ (label),
                                  mt_number (mt_shape_get_measure (shape, self->handle)).text)
               : NULL;
}

static void
clear (MtTool *tool)
{
  FeatureTool *self = (FeatureTool *) tool;

  drop_draft (self);
  g_clear_pointer (&self->shown, mt_part_unref);
  g_ptr_array_unref (self->ghosts);
  mt_hover_highlight_free (self->highlight);
}

MtTool *
mt_feature_tool_new (const MtToolContext *context)
{
  static const MtToolClass klass = {
    .press = press,
    .motion = motion,
    .release = release,
    .cancel = cancel,
    .click = click,
    .hover = hover,
    .refresh = refresh,
    .draw = draw,
    .describe = describe,
    .clear = clear,
  };
  FeatureTool *self = g_new0 (FeatureTool, 1);

  self->tool = (MtTool){ &klass, context };
  self->highlight = mt_hover_highlight_new (&self->tool);
  self->ghosts = g_ptr_array_new_with_free_func (drop_ghost);
  self->handle = NO_HANDLE;
  refresh (&self->tool);
  return &self->tool;
}

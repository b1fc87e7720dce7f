/* Moves, turns or scales the selection by its gizmo. An amount can also be typed: during a drag,
 * after a click on a handle, or after the key of an axis. */
#include "base/error.h"
#include "base/quantity.h"
#include "editor/tools/gesture.h"
#include "model/ids.h"

typedef struct {
  MtTool tool;
  MtGizmoKind kind;

  MtDrag *drag;
  gboolean held; /* By the pointer; otherwise the drag waits for a number. */
  GString *typed;

  gboolean hovering;
  MtHandle hovered;
} GizmoTool;

static gboolean
get_gizmo (const GizmoTool *self, MtGizmo *gizmo)
{
  const MtToolContext *context = self->tool.context;
  const MtPart *active = mt_workbench_get_active (context->workbench);

  if (!active || mt_view_displaces (mt_workbench_get_view (context->workbench)))
    return FALSE;

  *gizmo = (MtGizmo){ self->kind,
                      mt_scene_get_frame (mt_workbench_get_scene (context->workbench), active->id),
                      context->camera };

  /* A scale is always along the part's own axes. */
  if (!context->part_axes && self->kind != MT_GIZMO_SCALE)
    gizmo->frame = mt_transform_translation (gizmo->frame.origin);

  return TRUE;
}

static gboolean
cancel (MtTool *tool)
{
  return mt_gesture_cancel (tool, &((GizmoTool *) tool)->drag);
}

static void
start (GizmoTool *self, MtHandle handle, gboolean held)
{
  MtWorkbench *workbench = self->tool.context->workbench;

  self->drag = mt_drag_new (mt_workbench_get_revision (workbench),
                            mt_workbench_get_selection (workbench), handle);
  self->held = held;
  g_string_truncate (self->typed, 0);
}

static gboolean
take_handle (GizmoTool *self, const MtPointer *pointer, gboolean held)
{
  MtGizmo gizmo;
  MtHandle handle;

  cancel (&self->tool);
  if (!get_gizmo (self, &gizmo) || !mt_gizmo_find_handle (&gizmo, pointer->pixel, &handle))
    return FALSE;

  if (held || handle.kind != MT_DRAG_ACROSS)
    start (self, handle, held);
  return TRUE;
}

/* With the move tool, a part can also be taken by its body, and slides across the view. */
static gboolean
take_body (GizmoTool *self, const MtPointer *pointer)
{
  const MtToolContext *context = self->tool.context;
  const MtPick pick = mt_tool_pick (&self->tool, pointer);
  MtGizmo gizmo;

  if (self->kind != MT_GIZMO_MOVE || !get_gizmo (self, &gizmo) ||
      !mt_ids_contain (mt_workbench_get_selection (context->workbench), pick.part))
    return FALSE;

  start (self,
         (MtHandle){ MT_DRAG_ACROSS, mt_camera_frame (context->camera), MT_AXIS_Z, pick.point },
         TRUE);
  return TRUE;
}

static gboolean
press (MtTool *tool, const MtPointer *pointer)
{
  return take_handle ((GizmoTool *) tool, pointer, TRUE) || take_body ((GizmoTool *) tool, pointer);
}

static gboolean
click (MtTool *tool, const MtPointer *pointer)
{
  return take_handle ((GizmoTool *) tool, pointer, FALSE);
}

static void
motion (MtTool *tool, const MtPointer *pointer)
{
  GizmoTool *self = (GizmoTool *) tool;

  if (self->drag && self->held)
    mt_gesture_follow (tool, self->drag, pointer);
}

static void
release (MtTool *tool)
{
  GizmoTool *self = (GizmoTool *) tool;

  if (self->held)
    mt_gesture_commit (tool, &self->drag);
}

static gboolean
read_typed (GizmoTool *self, GError **error)
{
  static const MtQuantity quantities[] = { MT_QUANTITY_LENGTH, MT_QUANTITY_ANGLE,
                                           MT_QUANTITY_FACTOR };
  double value;

  if (!mt_quantity_parse (quantities[self->kind], self->typed->str, &value, error))
    return FALSE;

  self->drag->amount = self->kind == MT_GIZMO_ROTATE ? mt_radians (value) : value;
  return TRUE;
}

static gboolean
confirm (GizmoTool *self)
{
  g_autoptr (GError) error = NULL;

  if (self->typed->len == 0 || read_typed (self, &error))
    return mt_gesture_commit (&self->tool, &self->drag);

  mt_workbench_tell (self->tool.context->workbench, "%s", error->message);
  return TRUE;
}

/* A letter is part of the amount only once that has been started, as its unit. */
static gboolean
type (GizmoTool *self, guint key)
{
  const gunichar c = gdk_keyval_to_unicode (key);

  if (key == GDK_KEY_BackSpace)
    g_string_truncate (self->typed, MAX (self->typed->len, 1) - 1);
  else if (c >= ' ' && c <= '~' && (self->typed->len > 0 || strchr ("0123456789.,+-", (int) c)))
    g_string_append_c (self->typed, (char) c);
  else
    return FALSE;

  self->held = FALSE;
  if (self->typed->len == 0)
    mt_drag_reset (self->drag);
  if (self->typed->len == 0 || read_typed (self, NULL))
    mt_gesture_preview (&self->tool, self->drag);

  return TRUE;
}

static gboolean
press_key (MtTool *tool, guint key)
{
  GizmoTool *self = (GizmoTool *) tool;
  const guint letter = gdk_keyval_to_lower (key);
  MtGizmo gizmo;

  if (letter >= GDK_KEY_x && letter <= GDK_KEY_z) {
    cancel (tool);
    if (get_gizmo (self, &gizmo))
      start (self, mt_gizmo_get_handle (&gizmo, (MtAxis) (letter - GDK_KEY_x)), FALSE);
    return TRUE;
  }

  /* A factor with no axis scales evenly. */
  if (!self->drag && self->kind == MT_GIZMO_SCALE &&
      g_unichar_isdigit (gdk_keyval_to_unicode (key)) && get_gizmo (self, &gizmo))
    start (self, (MtHandle){ .kind = MT_DRAG_RESIZE, .frame = gizmo.frame }, FALSE);

  if (!self->drag || self->drag->handle.kind == MT_DRAG_ACROSS)
    return FALSE;

  return key == GDK_KEY_Return || key == GDK_KEY_KP_Enter ? confirm (self) : type (self, key);
}

static gboolean
hover (MtTool *tool, const MtPointer *pointer)
{
  GizmoTool *self = (GizmoTool *) tool;
  const GizmoTool before = *self;
  MtGizmo gizmo;

  self->hovering =
    get_gizmo (self, &gizmo) && mt_gizmo_find_handle (&gizmo, pointer->pixel, &self->hovered);

  return self->hovering != before.hovering || self->hovered.kind != before.hovered.kind ||
         self->hovered.axis != before.hovered.axis;
}

static void
refresh (MtTool *tool)
{
  GizmoTool *self = (GizmoTool *) tool;

  mt_gesture_refresh (tool, &self->drag);
  if (self->drag &&
      !mt_ids_equal (self->drag->parts, mt_workbench_get_selection (tool->context->workbench)))
    cancel (tool);
}

static void
draw (MtTool *tool, MtDrawing *drawing)
{
  GizmoTool *self = (GizmoTool *) tool;
  const MtHandle *hovered = self->hovering ? &self->hovered : NULL;
  MtGizmo gizmo;

  if (self->drag)
    mt_gizmo_draw_drag (self->drag, drawing);
  if (get_gizmo (self, &gizmo))
    mt_gizmo_draw (&gizmo, self->drag ? &self->drag->handle : hovered, drawing);
}

static char *
describe (MtTool *tool)
{
  const GizmoTool *self = (GizmoTool *) tool;
  g_autoptr (GError) error = NULL;
  MtGizmo gizmo;

  if (!mt_view_check_handling (mt_workbench_get_view (tool->context->workbench), &error))
    return g_strdup (error->message);
  if (!get_gizmo (self, &gizmo))
    return g_strdup (_ ("Click a part to select it"));
  if (!self->drag)
    return g_strdup (_ ("Drag a handle, or press X, Y or Z and type an amount"));

  const MtHandle *handle = &self->drag->handle;
  const gboolean has_axis = handle->kind != MT_DRAG_ACROSS && handle->kind != MT_DRAG_RESIZE;
  g_autofree char *axis =
    has_axis ? g_strdup_printf ("%c: ", 'X' + (int) handle->axis) : g_strdup ("");
  g_autofree char *amount = mt_gesture_describe_amount (self->drag);

  if (self->held)
    return g_strconcat (axis, amount, NULL);

  return g_strconcat (axis, self->typed->str, "▏  ", _ ("Type an amount, then press Enter"), NULL);
}

static void
clear (MtTool *tool)
{
  GizmoTool *self = (GizmoTool *) tool;

  g_clear_pointer (&self->drag, mt_drag_free);
  g_string_free (self->typed, TRUE);
}

MtTool *
mt_gizmo_tool_new (const MtToolContext *context, MtGizmoKind kind)
{
  static const MtToolClass klass = {
    .press = press,
    .motion = motion,
    .release = release,
    .cancel = cancel,
    .click = click,
    .key = press_key,
    .hover = hover,
    .refresh = refresh,
    .draw = draw,
    .describe = describe,
    .clear = clear,
  };
  GizmoTool *self = g_new0 (GizmoTool, 1);

  self->tool = (MtTool){ &klass, context };
  self->kind = kind;
  self->typed = g_string_new (NULL);

  return &self->tool;
}

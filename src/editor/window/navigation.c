#include "editor/window/navigation.h"

#include "base/limits.h"
#include "editor/actions/part-menu.h"
#include "render/stereo.h"

/* A press that moves fewer pixels than this is a click. */
#define CLICK_SLOP 4

#define RADIANS_PER_PIXEL 0.008
#define ZOOM_PER_NOTCH 1.15
#define PIXELS_PER_NOTCH 24
#define PIXELS_PER_KEY 32

typedef enum {
  DRAG_UNDECIDED,
  DRAG_TOOL,
  DRAG_ORBIT,
  DRAG_PAN,
  DRAG_BOX,
} DragUse;

struct MtNavigation {
  GtkWidget *area;
  MtCamera *camera;
  MtTool *tool;
  void (*redraw) (gpointer data);
  gpointer data;

  MtPixel pointer; /* Where it was last seen. */
  MtPixel pressed;
  DragUse use;
  MtVec3 anchor; /* What a drag or a pinch holds on to. */
  double pinch;
};

static MtLabSession *
get_lab (const MtNavigation *self)
{
  return mt_workbench_get_lab (self->tool->context->workbench);
}

static MtPointer
pointer_at (const MtNavigation *self, MtPixel pixel, gpointer controller)
{
  return (MtPointer){ pixel, mt_camera_ray (self->camera, pixel),
                      gtk_event_controller_get_current_event_state (controller) };
}

/* The surface under @pixel, or else @fallback. */
static MtVec3
find_anchor (const MtNavigation *self, MtPixel pixel, MtVec3 fallback)
{
  const MtPointer pointer = { .pixel = pixel, .ray = mt_camera_ray (self->camera, pixel) };
  const MtPick pick = mt_tool_pick (self->tool, &pointer);

  return pick.part != MT_NO_PART ? pick.point : fallback;
}

static void
steer (MtNavigation *self, gboolean pan, MtVec3 anchor, double dx, double dy)
{
  if (pan)
    mt_camera_pan (self->camera, anchor, dx, dy);
  else
    mt_camera_orbit (self->camera, anchor, -dx * RADIANS_PER_PIXEL, dy * RADIANS_PER_PIXEL);
}

static DragUse
decide (MtNavigation *self, GtkGestureSingle *gesture)
{
  const MtPointer pointer = pointer_at (self, self->pressed, gesture);
  const guint button = gtk_gesture_single_get_current_button (gesture);

  if (button == GDK_BUTTON_SECONDARY || pointer.modifiers & GDK_SHIFT_MASK)
    return DRAG_PAN;
  if (button == GDK_BUTTON_MIDDLE || pointer.modifiers & GDK_ALT_MASK)
    return DRAG_ORBIT;

  if (self->tool->klass->press && self->tool->klass->press (self->tool, &pointer))
    return DRAG_TOOL;

  return pointer.modifiers & GDK_CONTROL_MASK ? DRAG_BOX : DRAG_ORBIT;
}

/* Either view of a pair that is side by side can be pointed at. Tools work with the camera between
 * the eyes, so they get the pixel at which that sees the same spot. */
static MtPixel
to_pixel (const MtNavigation *self, double x, double y)
{
  const MtCamera *camera = self->camera;

  if (camera->stereo != MT_STEREO_SIDE_BY_SIDE)
    return (MtPixel){ x, y };

  const MtBox bounds =
    mt_scene_get_bounds (mt_workbench_get_scene (self->tool->context->workbench), MT_NO_PART);
  const MtCamera eye = mt_stereo_get_eye (camera, x < camera->width ? MT_EYE_LEFT : MT_EYE_RIGHT,
                                          mt_stereo_get_eye_distance (camera, bounds));
  const MtPixel pixel = { x < camera->width ? x : x - camera->width, y };
  const MtVec3 origin = mt_camera_frame (&eye).origin;
  const MtRay ray = { origin, mt_vec3_normalize (
                                mt_vec3_sub (mt_camera_point_at (camera, pixel), origin)) };
  const MtPick pick = mt_tool_pick (self->tool, &(MtPointer){ .pixel = pixel, .ray = ray });

  return pick.part != MT_NO_PART ? mt_camera_project (camera, pick.point) : pixel;
}

static void
on_drag_begin (GtkGestureSingle *gesture, double x, double y, MtNavigation *self)
{
  gtk_widget_grab_focus (self->area);
  self->pressed = to_pixel (self, x, y);
  self->use = DRAG_UNDECIDED;
}

static void
on_drag_update (GtkGestureSingle *gesture, double dx, double dy, MtNavigation *self)
{
  const MtPointer pointer =
    pointer_at (self, (MtPixel){ self->pressed.x + dx, self->pressed.y + dy }, gesture);

  if (self->use == DRAG_UNDECIDED) {
    if (hypot (dx, dy) < CLICK_SLOP)
      return;

    self->use = decide (self, gesture);
    mt_lab_session_set_dragging (get_lab (self), MT_BY_POINTER, self->use == DRAG_TOOL);
    self->anchor = find_anchor (self, self->pressed, self->camera->target);
    self->pointer = self->pressed;
  }

  if (self->use == DRAG_ORBIT || self->use == DRAG_PAN)
    steer (self, self->use == DRAG_PAN, self->anchor, pointer.pixel.x - self->pointer.x,
           pointer.pixel.y - self->pointer.y);
  else if (self->use == DRAG_TOOL && self->tool->klass->motion)
    self->tool->klass->motion (self->tool, &pointer);

  self->pointer = pointer.pixel;
  self->redraw (self->data);
}

static void
click (MtNavigation *self, GtkGestureSingle *gesture)
{
  MtWorkbench *workbench = self->tool->context->workbench;
  const MtPointer pointer = pointer_at (self, self->pressed, gesture);
  const guint button = gtk_gesture_single_get_current_button (gesture);
  MtPick pick = mt_tool_pick (self->tool, &pointer);

  pick.ray = pointer.ray;

  if (button == GDK_BUTTON_SECONDARY && pick.part != MT_NO_PART)
    mt_part_menu_pop_up (self->area, workbench, pick.part, self->pressed.x, self->pressed.y);

  if (button <= GDK_BUTTON_PRIMARY &&
      !(self->tool->klass->click && self->tool->klass->click (self->tool, &pointer)))
    mt_workbench_click (workbench, &pick,
                        (pointer.modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0);
}

static void
select_box (MtNavigation *self)
{
  MtWorkbench *workbench = self->tool->context->workbench;
  g_autoptr (GArray) ids =
    mt_view_pick_box (mt_workbench_get_view (workbench), mt_workbench_get_scene (workbench),
                      self->camera, self->pressed, self->pointer);

  mt_workbench_select_more (workbench, ids);
}

static void
on_drag_end (GtkGestureSingle *gesture, double dx, double dy, MtNavigation *self)
{
  if (self->use == DRAG_UNDECIDED)
    click (self, gesture);
  if (self->use == DRAG_BOX)
    select_box (self);
  if (self->use == DRAG_TOOL && self->tool->klass->release)
    self->tool->klass->release (self->tool);

  mt_lab_session_set_dragging (get_lab (self), MT_BY_POINTER, FALSE);
  self->use = DRAG_UNDECIDED;
  self->redraw (self->data);
}

static void
on_motion (GtkEventController *controller, double x, double y, MtNavigation *self)
{
  const MtPointer pointer = pointer_at (self, to_pixel (self, x, y), controller);

  if (self->use != DRAG_UNDECIDED)
    return;

  self->pointer = pointer.pixel;
  if (self->tool->klass->hover && self->tool->klass->hover (self->tool, &pointer))
    self->redraw (self->data);
}

/* The tool sees a pointer that points at nothing. */
static void
on_leave (GtkEventController *controller, MtNavigation *self)
{
  const MtTransform eye = mt_camera_frame (self->camera);
  const MtPointer away = { { -G_MAXINT, -G_MAXINT },
                           { mt_vec3_step (eye.origin, eye.axes[MT_AXIS_Z], MT_MAX_MAGNITUDE),
                             eye.axes[MT_AXIS_Z] },
                           0 };

  if (self->use == DRAG_UNDECIDED && self->tool->klass->hover &&
      self->tool->klass->hover (self->tool, &away))
    self->redraw (self->data);
}

static MtVec3
zoom_anchor (const MtNavigation *self)
{
  return find_anchor (self, self->pointer, mt_camera_point_at (self->camera, self->pointer));
}

/* Two fingers zoom as a wheel does; with Shift they pan, and with Alt they orbit. */
static gboolean
on_scroll (GtkEventControllerScroll *controller, double dx, double dy, MtNavigation *self)
{
  const GdkModifierType modifiers =
    gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  const double pixels = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                          ? PIXELS_PER_NOTCH
                          : 1;

  if (modifiers & (GDK_SHIFT_MASK | GDK_ALT_MASK))
    steer (self, (modifiers & GDK_SHIFT_MASK) != 0, self->camera->target, -dx * pixels,
           -dy * pixels);
  else
    mt_camera_zoom (self->camera, zoom_anchor (self),
                    pow (ZOOM_PER_NOTCH, dy * pixels / PIXELS_PER_NOTCH));

  self->redraw (self->data);
  return TRUE;
}

static void
on_pinch_begin (GtkGesture *gesture, GdkEventSequence *sequence, MtNavigation *self)
{
  self->pinch = 1;
  self->anchor = zoom_anchor (self);
}

static void
on_pinch (GtkGesture *gesture, double scale, MtNavigation *self)
{
  mt_camera_zoom (self->camera, self->anchor, self->pinch / scale);
  self->pinch = scale;
  self->redraw (self->data);
}

static gboolean
steer_by_key (MtNavigation *self, guint key, GdkModifierType modifiers)
{
  const int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  const int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  const int away = (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract) -
                   (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add);

  steer (self, (modifiers & GDK_SHIFT_MASK) != 0, self->camera->target, right * PIXELS_PER_KEY,
         down * PIXELS_PER_KEY);
  mt_camera_zoom (self->camera, self->camera->target, pow (ZOOM_PER_NOTCH, 2 * away));

  return right || down || away;
}

static gboolean
on_key (GtkEventController *controller, guint key, guint code, GdkModifierType modifiers,
        MtNavigation *self)
{
  if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;
  if (!(self->tool->klass->key && self->tool->klass->key (self->tool, key)) &&
      !steer_by_key (self, key, modifiers))
    return FALSE;

  self->redraw (self->data);
  return TRUE;
}

static gpointer
add_controller (MtNavigation *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect (controller, signal, handler, self);
  gtk_widget_add_controller (self->area, controller);
  return controller;
}

MtNavigation *
mt_navigation_new (GtkWidget *area, MtCamera *camera, MtTool *tool, void (*redraw) (gpointer data),
                   gpointer data)
{
  MtNavigation *self = g_new (MtNavigation, 1);

  *self =
    (MtNavigation){ .area = area, .camera = camera, .tool = tool, .redraw = redraw, .data = data };

  GtkGestureSingle *drag =
    add_controller (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin));
  GtkGesture *pinch =
    add_controller (self, gtk_gesture_zoom_new (), "begin", G_CALLBACK (on_pinch_begin));

  gtk_gesture_single_set_button (drag, 0);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect (pinch, "scale-changed", G_CALLBACK (on_pinch), self);

  g_signal_connect (
    add_controller (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion)),
    "leave", G_CALLBACK (on_leave), self);
  add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                  "scroll", G_CALLBACK (on_scroll));
  add_controller (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));

  return self;
}

void
mt_navigation_free (MtNavigation *self)
{
  mt_navigation_set_tool (self, NULL);
  g_free (self);
}

void
mt_navigation_draw (const MtNavigation *self, MtDrawing *drawing)
{
  const MtPixel corners[] = { self->pressed,
                              { self->pointer.x, self->pressed.y },
                              self->pointer,
                              { self->pressed.x, self->pointer.y } };

  if (self->tool->klass->draw)
    self->tool->klass->draw (self->tool, drawing);

  for (int i = 0; self->use == DRAG_BOX && i < 4; i++)
    mt_drawing_add_line (drawing, (MtPen){ MT_COLOUR_ACCENT, 1.5, MT_LAYER_ON_TOP },
                         mt_camera_point_at (self->camera, corners[i]),
                         mt_camera_point_at (self->camera, corners[(i + 1) % 4]));
}

MtTool *
mt_navigation_get_tool (const MtNavigation *self)
{
  return self->tool;
}

void
mt_navigation_set_tool (MtNavigation *self, MtTool *tool)
{
  if (self->tool->klass->clear)
    self->tool->klass->clear (self->tool);

  g_free (self->tool);
  self->tool = tool;
}

#include "editor/window/presence-view.h"

#include "editor/state/lab-marks.h"
#include "render/avatar-view.h"

#define TELL_MILLISECONDS 33

/* In pixels. */
#define POINTER_SIZE 11
#define EYE_SIZE 22
#define FINGER_WIDTH 5
#define TAG_OFFSET 9
#define TAG_PADDING 5

struct _MtPresenceView {
  GtkWidget parent_instance;

  MtWorkbench *workbench;
  MtLabSession *lab;
  MtCamera *camera;
  GHashTable *marks;
  guint timer;

  gboolean has_pointer;
  MtPixel pointer;
  GArray *held;         /* What was last told. */
  MtViewpoint followed; /* That which the camera was last given; it has no distance if none. */
};

G_DEFINE_FINAL_TYPE (MtPresenceView, mt_presence_view, GTK_TYPE_WIDGET)

static guint barred_signal;

static MtViewpoint
get_viewpoint (const MtCamera *camera)
{
  return (MtViewpoint){ camera->target, camera->distance, camera->yaw, camera->pitch,
                        camera->orthographic };
}

static MtCamera
look_from (MtCamera camera, MtViewpoint viewpoint)
{
  camera.target = viewpoint.target;
  camera.distance = viewpoint.distance;
  camera.yaw = viewpoint.yaw;
  camera.pitch = viewpoint.pitch;
  return camera;
}

/* The next of the others from *@index on, or NULL. */
static const MtPerson *
next_other (const MtPresenceView *self, guint *index)
{
  const MtLabView *view = mt_lab_session_get_view (self->lab);

  while (view && *index < view->people->len) {
    const MtPerson *person = view->people->pdata[(*index)++];

    if (person->number != view->number)
      return person;
  }

  return NULL;
}

static gboolean
check_may_hold (MtPresenceView *self, const GArray *held, GError **error)
{
  for (guint i = 0; i < held->len; i++) {
    const char *part = g_array_index (held, MtHeldPart, i).name;
    const MtPerson *holder = mt_lab_view_find_holder (mt_lab_session_get_view (self->lab), part);

    if (holder)
      return mt_refuse (error, _ ("%s is holding “%s”."), holder->name, part);
  }

  return held->len == 0 || mt_lab_session_check_can_edit (self->lab, error);
}

/* A part that has been let go is held until its edit is answered, or it would be seen to jump. */
static gboolean
tell (gpointer data)
{
  MtPresenceView *self = data;
  const MtScene *scene = mt_workbench_get_scene (self->workbench);
  const GArray *selection = mt_workbench_get_selection (self->workbench);
  g_auto (MtPresence) presence = mt_presence_new ();
  g_autoptr (GError) error = NULL;

  presence.viewpoint = get_viewpoint (self->camera);
  presence.avatar = mt_lab_session_get_avatar (self->lab);
  presence.has_pointer = self->has_pointer && presence.avatar.scale == 0;
  if (presence.has_pointer) {
    const MtPick pick = mt_view_pick (mt_workbench_get_view (self->workbench), scene,
                                      mt_camera_ray (self->camera, self->pointer));

    presence.pointer =
      pick.part != MT_NO_PART ? pick.point : mt_camera_point_at (self->camera, self->pointer);
  }

  for (guint i = 0; i < selection->len; i++)
    mt_presence_select (&presence,
                        mt_scene_get_part (scene, g_array_index (selection, MtPartId, i))->name);

  mt_presence_hold_moved (&presence, scene, mt_workbench_get_revision (self->workbench));
  if (!check_may_hold (self, presence.held, &error)) {
    g_signal_emit (self, barred_signal, 0, error->message);
    g_array_set_size (presence.held, 0);
  }

  if (presence.held->len > 0 || !self->held || !mt_lab_session_is_sending (self->lab)) {
    g_clear_pointer (&self->held, g_array_unref);
    self->held = g_array_ref (presence.held);
  }

  g_array_unref (presence.held);
  presence.held = g_array_ref (self->held);
  mt_guest_show (mt_lab_session_get_guest (self->lab), &presence);
  return G_SOURCE_CONTINUE;
}

static gboolean
is_same_viewpoint (MtViewpoint a, MtViewpoint b)
{
  return mt_vec3_equal (a.target, b.target) && a.distance == b.distance && a.yaw == b.yaw &&
         a.pitch == b.pitch;
}

/* Following ends once the user moves the view. */
static void
follow (MtPresenceView *self)
{
  const gboolean has_moved = self->followed.distance > 0 &&
                             !is_same_viewpoint (self->followed, get_viewpoint (self->camera));
  const MtPerson *person;

  self->followed = (MtViewpoint){ 0 };
  for (guint i = 0; !has_moved && (person = next_other (self, &i));)
    if (person->number == mt_lab_session_get_followed (self->lab))
      self->followed = person->presence.viewpoint;

  if (self->followed.distance > 0)
    *self->camera = look_from (*self->camera, self->followed);
  else if (mt_lab_session_get_followed (self->lab) != 0)
    mt_lab_session_follow (self->lab, 0);
}

static void
on_lab_changed (MtPresenceView *self)
{
  const MtLabView *view = mt_lab_session_get_view (self->lab);

  if (!view)
    g_clear_handle_id (&self->timer, g_source_remove);
  else if (!self->timer)
    self->timer = g_timeout_add (TELL_MILLISECONDS, tell, self);

  g_hash_table_remove_all (self->marks);
  if (view)
    mt_lab_marks_fill (self->marks, view, mt_workbench_get_revision (self->workbench),
                       !mt_lab_session_is_sending (self->lab));
  follow (self);
  mt_workbench_redraw (self->workbench);
}

/* A small pyramid, as cameras are drawn. It is left out where it would fill the view. */
static void
draw_eye (const MtPresenceView *self, MtDrawing *drawing, const MtPerson *person)
{
  const MtCamera camera = look_from (*self->camera, person->presence.viewpoint);
  const MtTransform eye = mt_camera_frame (&camera);
  const double size = EYE_SIZE * mt_camera_pixel_size (self->camera, eye.origin);
  const MtPen pen = { mt_person_colour (person->colour), 2, MT_LAYER_ON_TOP };
  MtVec3 corners[4];

  if (camera.distance == 0 || mt_vec3_distance (eye.origin, mt_camera_frame (self->camera).origin) <
                                self->camera->distance / 4)
    return;

  for (int i = 0; i < 4; i++)
    corners[i] = mt_transform_point (
      &eye,
      mt_vec3_scale (mt_vec3 (i == 0 || i == 3 ? -0.7 : 0.7, i < 2 ? -0.5 : 0.5, -1.2), size));
  for (int i = 0; i < 4; i++) {
    mt_drawing_add_line (drawing, pen, eye.origin, corners[i]);
    mt_drawing_add_line (drawing, pen, corners[i], corners[(i + 1) % 4]);
  }
}

static void
draw_person (const MtPresenceView *self, MtDrawing *drawing, const MtPerson *person)
{
  const MtPresence *presence = &person->presence;
  const MtColour colour = mt_person_colour (person->colour);

  if (presence->has_pointer)
    mt_drawing_add_dot (drawing, (MtPen){ colour, POINTER_SIZE, MT_LAYER_ON_TOP },
                        presence->pointer);

  if (presence->avatar.scale == 0) {
    draw_eye (self, drawing, person);
    return;
  }

  mt_avatar_view_add_head (drawing, &presence->avatar, colour);
  for (MtSide side = MT_SIDE_LEFT; side < MT_N_SIDES; side++)
    mt_avatar_view_add_hand (drawing, &presence->avatar, side,
                             (MtPen){ colour, FINGER_WIDTH, MT_LAYER_AMONG });
}

static void
on_draw (MtPresenceView *self, MtDrawing *drawing)
{
  const MtPerson *person;

  for (guint i = 0; (person = next_other (self, &i));)
    draw_person (self, drawing, person);
}

static void
draw_tag (MtPresenceView *self, GtkSnapshot *snapshot, const MtPerson *person, MtVec3 point)
{
  const MtTransform eye = mt_camera_frame (self->camera);
  const MtPixel pixel = mt_camera_project (self->camera, point);
  const MtColour own = mt_person_colour (person->colour);
  const GdkRGBA colour = { (float) own.red / 255, (float) own.green / 255, (float) own.blue / 255,
                           1 };
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), person->name);
  GskRoundedRect tag;
  int width;
  int height;

  if (!(pixel.x >= 0 && pixel.x <= self->camera->width && pixel.y >= 0 &&
        pixel.y <= self->camera->height) ||
      (!self->camera->orthographic && mt_transform_local_point (&eye, point).z > 0))
    return;

  pango_layout_get_pixel_size (layout, &width, &height);
  gsk_rounded_rect_init_from_rect (
    &tag, &GRAPHENE_RECT_INIT (-TAG_PADDING, -1, width + 2 * TAG_PADDING, height + 2), TAG_PADDING);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT ((float) round (pixel.x + TAG_OFFSET + TAG_PADDING),
                                                (float) round (pixel.y + TAG_OFFSET)));
  gtk_snapshot_push_rounded_clip (snapshot, &tag);
  gtk_snapshot_append_color (snapshot, &colour, &tag.bounds);
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_append_layout (snapshot, layout, &(GdkRGBA){ 1, 1, 1, 1 });
  gtk_snapshot_restore (snapshot);
}

static void
mt_presence_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  MtPresenceView *self = MT_PRESENCE_VIEW (widget);
  const MtPerson *person;

  for (guint i = 0; (person = next_other (self, &i));)
    if (person->presence.has_pointer)
      draw_tag (self, snapshot, person, person->presence.pointer);
    else if (person->presence.avatar.scale > 0)
      draw_tag (self, snapshot, person, person->presence.avatar.head.origin);
}

static void
on_motion (MtPresenceView *self, double x, double y)
{
  self->has_pointer = TRUE;
  self->pointer = (MtPixel){ x, y };
}

static void
on_leave (MtPresenceView *self)
{
  self->has_pointer = FALSE;
}

GtkWidget *
mt_presence_view_new (MtWorkbench *workbench, GtkWidget *area, MtCamera *camera)
{
  MtPresenceView *self =
    g_object_new (MT_TYPE_PRESENCE_VIEW, "can-target", FALSE, "overflow", GTK_OVERFLOW_HIDDEN,
                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->workbench = workbench;
  self->lab = mt_workbench_get_lab (workbench);
  self->camera = camera;
  self->marks = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  mt_workbench_get_view (workbench)->marks = g_hash_table_ref (self->marks);

  gtk_widget_add_css_class (GTK_WIDGET (self), "caption-heading");
  gtk_event_controller_set_propagation_phase (motion, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (area, motion);
  g_signal_connect_object (motion, "motion", G_CALLBACK (on_motion), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (motion, "leave", G_CALLBACK (on_leave), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->lab, "changed", G_CALLBACK (on_lab_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (workbench, "draw", G_CALLBACK (on_draw), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
mt_presence_view_dispose (GObject *object)
{
  MtPresenceView *self = MT_PRESENCE_VIEW (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->marks, g_hash_table_unref);
  g_clear_pointer (&self->held, g_array_unref);

  G_OBJECT_CLASS (mt_presence_view_parent_class)->dispose (object);
}

static void
mt_presence_view_class_init (MtPresenceViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = mt_presence_view_dispose;
  GTK_WIDGET_CLASS (klass)->snapshot = mt_presence_view_snapshot;

  barred_signal = g_signal_new ("barred", MT_TYPE_PRESENCE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
mt_presence_view_init (MtPresenceView *self)
{
}

#include "editor/window/viewport.h"

#include "base/text.h"
#include "editor/widgets/view-cube.h"
#include "editor/window/navigation.h"
#include "editor/window/presence-view.h"
#include "render/picture.h"
#include "render/sensor-view.h"
#include "render/stereo.h"
#include "render/workspace-figure.h"

#define PICTURE_SCALE 2
#define INSET_SIDE 240
#define ANY_API (GDK_GL_API_GL | GDK_GL_API_GLES)

/* Ghosts that cover less of the view than this are too small to judge. */
#define SMALLEST_SEEN 0.15
#define ROOM_AROUND_GHOSTS 1.35

struct _MtViewport {
  MtPanel parent_instance;

  GtkStack *stack;
  GtkGLArea *area;
  AdwStatusPage *failure;
  GtkLabel *hint;
  GtkPicture *inset;
  MtViewCube *cube;
  GtkDropDown *mate_kind;

  GtkWidget *presence;

  MtRenderer *renderer;
  MtCamera camera;
  MtToolContext context;
  MtNavigation *navigation;
  MtDeviceController controller;
  gboolean fit_when_sized;

  /* What the inset shows, and the idle source that is to draw it. */
  MtScene *inset_scene;
  MtPartId inset_part;
  guint inset_source;
};

G_DEFINE_FINAL_TYPE (MtViewport, mt_viewport, MT_TYPE_PANEL)

enum {
  PROP_SNAP = 1,
  PROP_PART_AXES,
  PROP_ORTHOGRAPHIC,
};

static const char *const gizmos[] = {
  [MT_GIZMO_MOVE] = "move", [MT_GIZMO_ROTATE] = "rotate", [MT_GIZMO_SCALE] = "scale", NULL
};

static void
redraw (gpointer data)
{
  MtViewport *self = data;
  MtTool *tool = mt_navigation_get_tool (self->navigation);
  g_autofree char *hint = tool->klass->describe ? tool->klass->describe (tool) : NULL;

  if (mt_device_controller_get_held (&self->controller)) {
    g_autofree char *held =
      g_strdup_printf (_ ("The 3D mouse holds “%s”. Its buttons let go."),
                       mt_device_controller_get_held (&self->controller)->name);
    g_autofree char *tools = g_steal_pointer (&hint);

    hint = g_strjoin ("\n", held, tools, NULL);
  }

  gtk_label_set_label (self->hint, hint ? hint : "");
  gtk_widget_set_visible (GTK_WIDGET (self->hint), hint != NULL);
  mt_view_cube_set_frame (self->cube, mt_camera_frame (&self->camera));
  gtk_gl_area_queue_render (self->area);
  gtk_widget_queue_draw (self->presence);
}

/* The first of the active part, or NULL. */
static const MtSensor *
find_camera (const MtViewport *self)
{
  const MtPart *part = mt_workbench_get_active (self->context.workbench);

  for (guint i = 0; part && i < mt_part_count_sensors (part); i++)
    if (mt_sensor_is_camera (mt_part_get_sensor (part, i)))
      return mt_part_get_sensor (part, i);

  return NULL;
}

static gboolean
draw_inset (gpointer data)
{
  MtViewport *self = data;
  const MtSensor *sensor = find_camera (self);

  self->inset_source = 0;
  if (!sensor || !self->renderer)
    return G_SOURCE_REMOVE;

  const MtScene *scene = mt_workbench_get_scene (self->context.workbench);
  const MtCamera camera = mt_sensor_view_get_camera (
    scene, mt_workbench_get_active (self->context.workbench), sensor,
    ceil ((double) INSET_SIDE * sensor->width / MAX (sensor->width, sensor->height)));
  g_autoptr (MtDrawing) drawing = mt_sensor_view_draw (scene);

  gtk_gl_area_make_current (self->area);

  g_autoptr (MtPicture) picture = mt_picture_take (self->renderer, drawing, &camera, 1, NULL);
  g_autoptr (GBytes) png = picture ? mt_picture_to_png (picture, NULL) : NULL;
  g_autoptr (GdkTexture) texture = png ? gdk_texture_new_from_bytes (png, NULL) : NULL;

  gtk_picture_set_paintable (self->inset, GDK_PAINTABLE (texture));
  return G_SOURCE_REMOVE;
}

/* What a selected camera sees stands in a corner. */
static void
show_inset (MtViewport *self)
{
  const gboolean has_corner =
    mt_workbench_get_view (self->context.workbench)->stereo != MT_STEREO_SIDE_BY_SIDE;
  const MtScene *scene =
    has_corner && find_camera (self) ? mt_workbench_get_scene (self->context.workbench) : NULL;
  const MtPartId part = scene ? mt_workbench_get_active (self->context.workbench)->id : MT_NO_PART;

  gtk_widget_set_visible (GTK_WIDGET (self->inset), scene != NULL);
  if (scene == self->inset_scene && part == self->inset_part)
    return;

  g_clear_pointer (&self->inset_scene, mt_scene_unref);
  self->inset_scene = scene ? mt_scene_ref (scene) : NULL;
  self->inset_part = part;
  if (scene && self->inset_source == 0)
    self->inset_source = g_idle_add (draw_inset, self);
}

/* An orthographic view has no stereo. */
static void
size_camera (MtViewport *self)
{
  self->camera.stereo = self->camera.orthographic
                          ? MT_STEREO_OFF
                          : mt_workbench_get_view (self->context.workbench)->stereo;

  const int width =
    gtk_widget_get_width (GTK_WIDGET (self->area)) / mt_stereo_count_views (&self->camera);

  self->camera.width = MAX (width, 1);
  self->camera.height = MAX (gtk_widget_get_height (GTK_WIDGET (self->area)), 1);
}

static void
refresh (MtPanel *panel)
{
  MtViewport *self = MT_VIEWPORT (panel);
  MtTool *tool = mt_navigation_get_tool (self->navigation);

  if (tool->klass->refresh)
    tool->klass->refresh (tool);
  show_inset (self);
  redraw (self);
}

static MtTool *
make_tool (const MtToolContext *context, const char *name)
{
  static const struct {
    const char *name;
    MtTool *(*make) (const MtToolContext *context);
  } tools[] = {
    { "features", mt_feature_tool_new }, { "hinge", mt_hinge_tool_new },
    { "mate", mt_mate_tool_new },        { "measure", mt_measure_tool_new },
    { "reach", mt_reach_tool_new },      { "review", mt_review_tool_new },
    { "select", mt_select_tool_new },
  };
  const int gizmo = mt_text_index (gizmos, name);

  if (gizmo >= 0)
    return mt_gizmo_tool_new (context, (MtGizmoKind) gizmo);

  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++)
    if (g_str_equal (name, tools[i].name))
      return tools[i].make (context);

  return mt_pick_tool_new (context);
}

void
mt_viewport_set_tool (MtViewport *self, const char *name)
{
  mt_viewport_cancel (self);
  mt_workbench_get_view (self->context.workbench)->bare_selection =
    mt_text_index (gizmos, name) >= 0 || g_str_equal (name, "review");
  mt_navigation_set_tool (self->navigation, make_tool (&self->context, name));
  gtk_widget_set_visible (GTK_WIDGET (self->mate_kind), g_str_equal (name, "mate"));
  mt_panel_refresh (self);
}

void
mt_viewport_step_mate_kind (MtViewport *self)
{
  const guint next = self->context.mate_kind + 1;

  if (gtk_widget_get_visible (GTK_WIDGET (self->mate_kind)))
    gtk_drop_down_set_selected (self->mate_kind, mt_mate_kind_names[next] ? next : 0);
}

static void
on_mate_kind (MtViewport *self)
{
  self->context.mate_kind = (MtMateKind) gtk_drop_down_get_selected (self->mate_kind);
  mt_panel_refresh (self);
}

gboolean
mt_viewport_cancel (MtViewport *self)
{
  MtTool *tool = mt_navigation_get_tool (self->navigation);
  const gboolean cancelled = tool->klass->cancel && tool->klass->cancel (tool);

  redraw (self);
  return cancelled;
}

static void
fit (MtViewport *self, gboolean everything)
{
  MtView view = *mt_workbench_get_view (self->context.workbench);

  if (everything)
    view.selected = NULL;
  mt_view_fit (&view, mt_workbench_get_scene (self->context.workbench), &self->camera);
}

void
mt_viewport_fit (MtViewport *self, gboolean everything)
{
  if (gtk_widget_get_width (GTK_WIDGET (self->area)) > 0)
    size_camera (self);
  fit (self, everything);
  self->fit_when_sized = gtk_widget_get_width (GTK_WIDGET (self->area)) == 0;
  redraw (self);
}

static void
on_reveal (MtViewport *self)
{
  g_autoptr (MtDrawing) drawing = mt_workbench_draw (self->context.workbench, &self->camera);
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  const MtBox view = { MT_VEC3_ZERO, { self->camera.width, self->camera.height, 0 } };
  MtBox seen = MT_BOX_EMPTY;

  for (guint i = 0; i < 8 * drawing->items->len; i++) {
    const MtDrawItem *item = &g_array_index (drawing->items, MtDrawItem, i / 8);
    const MtVec3 corner =
      mt_transform_point (&item->frame, mt_box_corner (item->mesh->bounds, (int) (i % 8)));
    const MtPixel pixel = mt_camera_project (&self->camera, corner);

    if (item->is_ghost) {
      g_array_append_val (corners, corner);
      seen = mt_box_include (seen, mt_vec3 (pixel.x, pixel.y, 0));
    }
  }

  if (corners->len == 0)
    return;
  if (mt_box_diagonal (mt_box_join (view, seen)) == mt_box_diagonal (view) &&
      mt_box_diagonal (seen) > SMALLEST_SEEN * mt_box_diagonal (view))
    return;

  mt_camera_fit (&self->camera, corners);
  mt_camera_zoom (&self->camera, self->camera.target, ROOM_AROUND_GHOSTS);
  redraw (self);
}

void
mt_viewport_look_from (MtViewport *self, MtVec3 direction)
{
  const MtCamera usual = mt_camera_default (1, 1);

  mt_camera_look_from (&self->camera, mt_vec3_equal (direction, MT_VEC3_ZERO)
                                        ? mt_camera_frame (&usual).axes[MT_AXIS_Z]
                                        : direction);
  redraw (self);
}

MtDeviceController *
mt_viewport_get_device_controller (MtViewport *self)
{
  return &self->controller;
}

GBytes *
mt_viewport_take_picture (MtViewport *self, GError **error)
{
  MtView view = *mt_workbench_get_view (self->context.workbench);

  if (!self->renderer) {
    mt_refuse (error, _ ("Mortise needs OpenGL 3.3 or OpenGL ES 3.0"));
    return NULL;
  }

  view.selected = NULL;
  view.contacts = NULL;
  view.marks = NULL;

  g_autoptr (MtDrawing) drawing =
    mt_view_draw (&view, mt_workbench_get_scene (self->context.workbench), &self->camera);

  gtk_gl_area_make_current (self->area);

  g_autoptr (MtPicture) picture =
    mt_picture_take (self->renderer, drawing, &self->camera, PICTURE_SCALE, error);

  if (picture && view.region.reach)
    mt_workspace_caption (picture, &view.region, mt_workbench_get_scene (self->context.workbench),
                          &self->camera, NULL);
  return picture ? mt_picture_to_png (picture, error) : NULL;
}

static GdkGLContext *
create_context (MtViewport *self, GdkGLAPI apis, GError **error)
{
  g_autoptr (GdkGLContext) context = gdk_surface_create_gl_context (
    gtk_native_get_surface (gtk_widget_get_native (GTK_WIDGET (self))), error);

  if (!context)
    return NULL;

  gdk_gl_context_set_allowed_apis (context, apis);
  if (apis != ANY_API)
    gdk_gl_context_set_required_version (context, 3, apis == GDK_GL_API_GL ? 3 : 0);

  return gdk_gl_context_realize (context, error) ? g_steal_pointer (&context) : NULL;
}

/* The first context only shows which kind GTK has taken. NVIDIA's driver shares nothing between
 * OpenGL and OpenGL ES, and gives no higher version than it is asked for. */
static GdkGLContext *
on_create_context (MtViewport *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkGLContext) first = create_context (self, ANY_API, &error);
  GdkGLContext *context =
    first ? create_context (self, gdk_gl_context_get_api (first), &error) : NULL;

  if (context)
    return context;

  gtk_gl_area_set_error (self->area, error);
  g_signal_stop_emission_by_name (self->area, "create-context");
  return NULL;
}

static void
on_realize (MtViewport *self)
{
  g_autoptr (GError) error =
    gtk_gl_area_get_error (self->area) ? g_error_copy (gtk_gl_area_get_error (self->area)) : NULL;

  if (!error) {
    gtk_gl_area_make_current (self->area);
    self->renderer = mt_renderer_new (&error);
  }

  if (error) {
    g_autofree char *text = g_markup_printf_escaped (
      "%s\n\n%s",
      _ (
        "The graphics driver offers neither, so nothing can be drawn. Update the driver, or start Mortise with LIBGL_ALWAYS_SOFTWARE=1. The panels and mortise-cli work without them."),
      error->message);

    adw_status_page_set_description (self->failure, text);
    gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->failure));
    g_printerr ("%s: %s\n", _ ("Mortise needs OpenGL 3.3 or OpenGL ES 3.0"), error->message);
  }
}

static void
on_unrealize (MtViewport *self)
{
  g_clear_handle_id (&self->inset_source, g_source_remove);
  g_clear_pointer (&self->inset_scene, mt_scene_unref);
  if (!self->renderer)
    return;

  gtk_gl_area_make_current (self->area);
  g_clear_pointer (&self->renderer, mt_renderer_free);
}

static void
on_resize (MtViewport *self)
{
  size_camera (self);
  if (self->fit_when_sized)
    fit (self, TRUE);
  self->fit_when_sized = FALSE;
}

static gboolean
on_render (MtViewport *self)
{
  size_camera (self);

  g_autoptr (MtDrawing) drawing = mt_workbench_draw (self->context.workbench, &self->camera);

  if (!self->renderer)
    return FALSE;

  mt_navigation_draw (self->navigation, drawing);
  mt_renderer_draw (self->renderer, drawing, &self->camera,
                    gtk_widget_get_scale_factor (GTK_WIDGET (self)));
  g_debug ("Drew a frame; %u meshes uploaded so far.", mt_renderer_count_uploads (self->renderer));

  return TRUE;
}

static void
on_cube_chosen (MtViewport *self, const MtVec3 *direction)
{
  mt_viewport_look_from (self, *direction);
}

static void
on_barred (MtViewport *self, const char *reason)
{
  if (mt_viewport_cancel (self))
    mt_workbench_tell (self->context.workbench, "%s", reason);
}

static void
on_style_changed (MtViewport *self)
{
  mt_workbench_get_view (self->context.workbench)->dark =
    adw_style_manager_get_dark (adw_style_manager_get_default ());
  redraw (self);
}

static gboolean *
flag_of (MtViewport *self, guint property)
{
  gboolean *const flags[] = { [PROP_SNAP] = &self->context.snap,
                              [PROP_PART_AXES] = &self->context.part_axes,
                              [PROP_ORTHOGRAPHIC] = &self->camera.orthographic };

  return flags[property];
}

static void
mt_viewport_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, *flag_of (MT_VIEWPORT (object), id));
}

static void
mt_viewport_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  *flag_of (MT_VIEWPORT (object), id) = g_value_get_boolean (value);
  redraw (object);
}

static void
mt_viewport_constructed (GObject *object)
{
  MtViewport *self = MT_VIEWPORT (object);

  G_OBJECT_CLASS (mt_viewport_parent_class)->constructed (object);

  self->context = (MtToolContext){ .widget = GTK_WIDGET (self),
                                   .workbench = mt_panel_get_workbench (self),
                                   .camera = &self->camera };
  self->controller =
    (MtDeviceController){ .workbench = self->context.workbench, .camera = &self->camera };
  self->navigation = mt_navigation_new (GTK_WIDGET (self->area), &self->camera,
                                        mt_select_tool_new (&self->context), redraw, self);

  self->presence =
    mt_presence_view_new (self->context.workbench, GTK_WIDGET (self->area), &self->camera);
  gtk_widget_insert_after (self->presence, gtk_widget_get_parent (GTK_WIDGET (self->area)),
                           GTK_WIDGET (self->area));

  g_signal_connect_swapped (self->presence, "barred", G_CALLBACK (on_barred), self);
  g_signal_connect_object (self->context.workbench, "fit", G_CALLBACK (mt_viewport_fit), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->context.workbench, "redraw", G_CALLBACK (redraw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->context.workbench, "reveal", G_CALLBACK (on_reveal), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (on_style_changed), self, G_CONNECT_SWAPPED);
  on_style_changed (self);
}

static void
mt_viewport_finalize (GObject *object)
{
  mt_navigation_free (MT_VIEWPORT (object)->navigation);

  G_OBJECT_CLASS (mt_viewport_parent_class)->finalize (object);
}

static void
mt_viewport_class_init (MtViewportClass *klass)
{
  static const char *const flags[] = {
    [PROP_SNAP] = "snap", [PROP_PART_AXES] = "part-axes", [PROP_ORTHOGRAPHIC] = "orthographic"
  };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = mt_viewport_get_property;
  object_class->set_property = mt_viewport_set_property;
  object_class->constructed = mt_viewport_constructed;
  object_class->finalize = mt_viewport_finalize;

  MT_PANEL_CLASS (klass)->refresh = refresh;

  for (guint id = PROP_SNAP; id < G_N_ELEMENTS (flags); id++)
    g_object_class_install_property (
      object_class, id,
      g_param_spec_boolean (flags[id], NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("viewport"));
  gtk_widget_class_bind_template_child (widget_class, MtViewport, stack);
  gtk_widget_class_bind_template_child (widget_class, MtViewport, area);
  gtk_widget_class_bind_template_child (widget_class, MtViewport, failure);
  gtk_widget_class_bind_template_child (widget_class, MtViewport, hint);
  gtk_widget_class_bind_template_child (widget_class, MtViewport, inset);
  gtk_widget_class_bind_template_child (widget_class, MtViewport, cube);
  gtk_widget_class_bind_template_child (widget_class, MtViewport, mate_kind);
  gtk_widget_class_bind_template_callback (widget_class, on_create_context);
  gtk_widget_class_bind_template_callback (widget_class, on_realize);
  gtk_widget_class_bind_template_callback (widget_class, on_unrealize);
  gtk_widget_class_bind_template_callback (widget_class, on_resize);
  gtk_widget_class_bind_template_callback (widget_class, on_render);
  gtk_widget_class_bind_template_callback (widget_class, on_cube_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_mate_kind);
}

static void
mt_viewport_init (MtViewport *self)
{
  self->camera = mt_camera_default (720, 620);
  gtk_widget_init_template (GTK_WIDGET (self));
  mt_panel_set_first_focus (self, GTK_WIDGET (self->area));
}

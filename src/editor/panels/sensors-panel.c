#include "editor/panels/sensors-panel.h"

#include "base/number.h"
#include "contact/sweep.h"
#include "editor/state/editing.h"
#include "editor/widgets/property-rows.h"
#include "editor/widgets/vector-field.h"

/* In millimetres: how far above its part a new lidar stands. */
#define LIDAR_HEIGHT 20

struct _MtSensorsPanel {
  MtPanel parent_instance;

  GtkWidget *content;
  GtkDropDown *chooser;
  GtkStringList *names;
  GtkLabel *blocked;
  MtVectorField *position;
  MtVectorField *rotation;
  MtPropertyRows *rows;

  MtPart *shown;
  MtScene *swept; /* What the label of the blocked share is about. */
  guint index;
};

G_DEFINE_FINAL_TYPE (MtSensorsPanel, mt_sensors_panel, MT_TYPE_PANEL)

static const MtSensor *
get_sensor (const MtSensorsPanel *self)
{
  return self->shown && self->index < mt_part_count_sensors (self->shown)
           ? mt_part_get_sensor (self->shown, self->index)
           : NULL;
}

/* A sensor that has just been added is the one to show. */
static void
take_part (MtSensorsPanel *self, const MtPart *part)
{
  const char *const types[] = { _ ("Camera"), _ ("Depth Camera"), _ ("Lidar"), _ ("IMU"),
                                _ ("Force and Torque") };
  const guint count = part ? mt_part_count_sensors (part) : 0;
  const gboolean is_same = part && self->shown && part->id == self->shown->id;

  if (!is_same || count != mt_part_count_sensors (self->shown))
    self->index = is_same && count > 0 ? count - 1 : 0;

  gtk_string_list_splice (self->names, 0, g_list_model_get_n_items (G_LIST_MODEL (self->names)),
                          NULL);
  for (guint i = 0; i < count; i++)
    gtk_string_list_take (self->names, g_strjoin (" · ", mt_part_get_sensor (part, i)->name,
                                                  types[mt_part_get_sensor (part, i)->type], NULL));

  g_clear_pointer (&self->shown, mt_part_unref);
  g_clear_pointer (&self->swept, mt_scene_unref);
  self->shown = part ? mt_part_ref (part) : NULL;
}

static void
show_blocked (MtSensorsPanel *self, const MtScene *scene, const MtSensor *sensor)
{
  gtk_widget_set_visible (GTK_WIDGET (self->blocked), sensor->type == MT_SENSOR_LIDAR);
  if (sensor->type != MT_SENSOR_LIDAR || scene == self->swept)
    return;

  g_autoptr (GArray) rays = mt_sweep_cast (scene, self->shown, sensor);
  g_autofree char *text =
    g_strdup_printf (_ ("The robot blocks %s%% of its sweep."),
                     mt_number_rounded (100 * mt_sweep_get_blocked_share (rays), 1).text);

  gtk_label_set_label (self->blocked, text);
  mt_scene_advance (&self->swept, mt_scene_ref (scene));
}

static void
refresh (MtPanel *panel)
{
  MtSensorsPanel *self = MT_SENSORS_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtPart *part = mt_workbench_get_active (workbench);

  if (part != self->shown)
    take_part (self, part);

  const MtSensor *sensor = get_sensor (self);

  gtk_widget_set_visible (self->content, sensor != NULL);
  if (!sensor)
    return;

  gtk_drop_down_set_selected (self->chooser, self->index);
  mt_vector_field_set_value (self->position, sensor->placement.at);
  mt_vector_field_set_value (self->rotation,
                             mt_vec3_scale (sensor->placement.rotate, mt_degrees (1)));
  mt_property_rows_show (self->rows, workbench,
                         (MtOwner){ MT_OWNER_SENSOR, part->id, self->index });
  show_blocked (self, mt_workbench_get_scene (workbench), sensor);
}

static void
on_chosen (MtSensorsPanel *self)
{
  if (mt_panel_is_refreshing (self) || !self->shown)
    return;

  self->index = gtk_drop_down_get_selected (self->chooser);
  g_clear_pointer (&self->swept, mt_scene_unref);
  mt_panel_refresh (self);
}

static void
on_vector (MtSensorsPanel *self, const MtVec3 *value, MtVectorField *field)
{
  if (!mt_panel_is_refreshing (self) && get_sensor (self))
    mt_workbench_do (mt_panel_get_workbench (self), "sensor %P --name=%s --%s=%V", self->shown->id,
                     get_sensor (self)->name, field == self->position ? "at" : "rotate", *value);
}

static void
on_remove (MtSensorsPanel *self)
{
  if (get_sensor (self))
    mt_workbench_do (mt_panel_get_workbench (self), "sensor %P --name=%s --remove", self->shown->id,
                     get_sensor (self)->name);
}

/* A camera starts on the front of its part and a lidar on top, where the part does not blind them.
 */
static void
add (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const MtPart *part = MT_SENSORS_PANEL (widget)->shown;
  const MtMesh *mesh = part ? mt_part_get_shown_mesh (part) : NULL;
  const char *type = g_variant_get_string (parameter, NULL);
  const gboolean is_lidar = g_str_equal (type, "lidar");
  MtVec3 at = MT_VEC3_ZERO;

  if (mesh && (is_lidar || g_str_equal (type, "camera") || g_str_equal (type, "depth"))) {
    at = mt_box_centre (mesh->bounds);
    at = is_lidar ? mt_vec3 (at.x, at.y, mesh->bounds.max.z + LIDAR_HEIGHT)
                  : mt_vec3 (mesh->bounds.max.x, at.y, at.z);
  }

  if (part)
    mt_workbench_do (mt_panel_get_workbench (widget), "sensor %P --type=%s --at=%V", part->id, type,
                     mt_vec3 (round (at.x), round (at.y), round (at.z)));
}

static void
mt_sensors_panel_finalize (GObject *object)
{
  g_clear_pointer (&MT_SENSORS_PANEL (object)->shown, mt_part_unref);
  g_clear_pointer (&MT_SENSORS_PANEL (object)->swept, mt_scene_unref);

  G_OBJECT_CLASS (mt_sensors_panel_parent_class)->finalize (object);
}

static void
mt_sensors_panel_class_init (MtSensorsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_sensors_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("sensors-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtSensorsPanel, content);
  gtk_widget_class_bind_template_child (widget_class, MtSensorsPanel, chooser);
  gtk_widget_class_bind_template_child (widget_class, MtSensorsPanel, names);
  gtk_widget_class_bind_template_child (widget_class, MtSensorsPanel, blocked);
  gtk_widget_class_bind_template_child (widget_class, MtSensorsPanel, position);
  gtk_widget_class_bind_template_child (widget_class, MtSensorsPanel, rotation);
  gtk_widget_class_bind_template_child (widget_class, MtSensorsPanel, rows);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_vector);
  gtk_widget_class_bind_template_callback (widget_class, on_remove);
  gtk_widget_class_install_action (widget_class, "sensor.add", "s", add);
}

static void
mt_sensors_panel_init (MtSensorsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  mt_vector_field_set_quantity (self->rotation, MT_QUANTITY_ANGLE);
}

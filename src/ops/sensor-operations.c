/* The operations on sensors. */
#include "base/number.h"
#include "contact/sweep.h"
#include "edit/sensor.h"
#include "model/property.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"

static JsonObject *
say_sensor (MtCall *call, const MtPart *part, const MtSensor *sensor)
{
  g_autofree char *title = g_strdup_printf (_ ("%s (%s on %s)"), sensor->name,
                                            mt_sensor_type_names[sensor->type], part->name);
  g_autofree char *place = mt_placement_describe (title, sensor->placement);
  JsonObject *object = json_object_new ();

  mt_call_say (call, "%s", place);
  json_object_set_string_member (object, "name", sensor->name);
  json_object_set_string_member (object, "type", mt_sensor_type_names[sensor->type]);
  json_object_set_string_member (object, "part", part->name);
  json_object_set_array_member (
    object, "frame",
    mt_json_frame (mt_transform_compose (mt_scene_get_frame (call->scene, part->id),
                                         mt_placement_to_frame (sensor->placement))));
  mt_json_add_properties (object, MT_OWNER_SENSOR, sensor);

  if (sensor->type == MT_SENSOR_LIDAR && !call->is_quiet) {
    g_autoptr (GArray) rays = mt_sweep_cast (call->scene, part, sensor);
    const double blocked = mt_sweep_get_blocked_share (rays);

    g_string_append (call->text, "  ");
    mt_call_say (call, _ ("The robot blocks %s%% of its sweep."),
                 mt_number_rounded (100 * blocked, 1).text);
    json_object_set_double_member (object, "blocked", blocked);
  }

  return object;
}

/* All at once, since some figures are only right together. */
static gboolean
set_figures (const MtCall *call, MtSensor *sensor, GError **error)
{
  MT_EACH_PROPERTY (property, MT_OWNER_SENSOR) {
    const char *text = mt_call_text (call, property->name);

    if (!mt_sensor_has_property (sensor, property->name) &&
        !mt_call_check_absent (call, property->name, _ ("A sensor of this type has none."), error))
      return FALSE;
    if (text && !mt_property_parse (property, sensor, text, ","))
      return mt_refuse (error, _ ("“%s” is no value for “%s”."), text, property->name);
  }

  return TRUE;
}

/* With no name, that of its type and a number that makes it the only one. */
static char *
choose_name (const MtCall *call, MtSensorType type)
{
  char *name = g_strdup (mt_call_has (call, "name") ? mt_call_text (call, "name")
                                                    : mt_sensor_type_names[type]);

  for (guint i = 0, number = 1;
       !mt_call_has (call, "name") && i < mt_scene_count_parts (call->scene);) {
    if (!mt_part_find_sensor (mt_scene_part_at (call->scene, i++), name))
      continue;

    g_free (name);
    name = g_strdup_printf ("%s_%u", mt_sensor_type_names[type], ++number);
    i = 0;
  }

  return name;
}

static gboolean
remove_sensor (MtCall *call, MtPartId id, const char *name, GError **error)
{
  if (!mt_call_check_absent (call, "type at rotate fov vertical-fov width height near far rate",
                             _ ("The sensor is removed."), error) ||
      !mt_call_edit (call, mt_edit_remove_sensor (call->scene, id, name, error)))
    return FALSE;

  mt_call_say (call, _ ("Removed “%s”."), name);
  return TRUE;
}

static gboolean
run_sensor (MtCall *call, GError **error)
{
  const MtPartId id = mt_call_part (call, "PART");
  g_autofree char *name =
    choose_name (call, (MtSensorType) mt_call_choice (call, "type", MT_SENSOR_CAMERA));
  const MtSensor *old = mt_part_find_sensor (mt_scene_get_part (call->scene, id), name);
  const MtSensorType type =
    (MtSensorType) mt_call_choice (call, "type", old ? (int) old->type : MT_SENSOR_CAMERA);

  if (mt_call_has (call, "remove") && mt_call_has (call, "name"))
    return remove_sensor (call, id, name, error);
  if (mt_call_has (call, "remove") || (!old && !mt_call_has (call, "type")))
    return mt_refuse (error,
                      _ ("Give --type for a new sensor, or the --name of one that the part has."));

  g_auto (MtSensor) sensor =
    old && old->type == type ? mt_sensor_copy (old) : mt_sensor_new (name, type);

  sensor.placement = mt_call_placement (call, old ? old->placement : (MtPlacement){ 0 });
  if (!set_figures (call, &sensor, error) ||
      !mt_call_edit (call, mt_edit_put_sensor (call->scene, id, &sensor, error)))
    return FALSE;

  json_object_set_object_member (call->json, "sensor",
                                 say_sensor (call, mt_scene_get_part (call->scene, id), &sensor));
  mt_call_say_properties (call, MT_OWNER_SENSOR, &sensor, NULL);
  return TRUE;
}

static gboolean
run_sensors (MtCall *call, GError **error)
{
  JsonArray *list = json_array_new ();

  json_object_set_array_member (call->json, "sensors", list);
  if (!mt_call_apply_pose (call, error))
    return FALSE;

  for (guint i = 0; i < mt_scene_count_parts (call->scene); i++) {
    const MtPart *part = mt_scene_part_at (call->scene, i);

    for (guint k = 0; k < mt_part_count_sensors (part); k++)
      json_array_add_object_element (list, say_sensor (call, part, mt_part_get_sensor (part, k)));
  }

  if (json_array_get_length (list) == 0)
    mt_call_say (call, "%s", _ ("The robot has no sensors."));
  return TRUE;
}

const MtOperation mt_sensor_operations[] = {
  {
    .name = "sensor",
    .summary = N_ ("Add or change a sensor on a part; it looks along its x axis"),
    .label = N_ ("Change Sensor"),
    .example = "robot.xml head --type camera --name eye --at 90,0,40",
    .keys =
      "`sensor`: `name`, `type`, `part`, `frame` in the world, its figures, and for a lidar the share `blocked`",
    MT_PARAMETERS (MT_PART_ARGUMENT,
                   MT_OPTION ("type", CHOICE, N_ ("What it is"), MT_CHOICES (mt_sensor_type_names)),
                   MT_OPTION ("name", TEXT, N_ ("Its name; by default a new one, after its type"),
                              .form = "NAME"),
                   MT_OPTION ("at", POINT, N_ ("Where it is, in the part's frame")),
                   MT_OPTION ("rotate", ROTATION, N_ ("How it is turned, in the part's frame")),
                   MT_OPTION ("remove", SWITCH, N_ ("Take it away")), ),
    .run = run_sensor,
    .robot = MT_ROBOT_EDITED,
    .properties = MT_OWNER_SENSOR,
  },
  {
    .name = "sensors",
    .summary = N_ ("List the sensors, and how much of each lidar's sweep the robot blocks"),
    .example = "robot.xml shoulder=90",
    .keys = "`sensors`: a list, each as `sensor` gives it",
    MT_PARAMETERS (MT_POSE_ARGUMENTS, ),
    .run = run_sensors,
    .robot = MT_ROBOT_READ,
  },
  { 0 },
};

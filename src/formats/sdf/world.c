/* A world for Gazebo. */
#include "formats/export/servo.h"
#include "formats/sdf/values.h"
#include "formats/sdf/writer.h"
#include "formats/sdf/writing.h"

/* In millimetres: a free robot starts this far above a floor that is made for it. */
#define CLEARANCE 0.5

static gboolean
has_sensor (const MtExportModel *robot, MtSensorType first, MtSensorType last)
{
  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++)
    for (guint i = 0; i < mt_part_count_sensors (body->part); i++)
      if (mt_part_get_sensor (body->part, i)->type >= first &&
          mt_part_get_sensor (body->part, i)->type <= last)
        return TRUE;

  return FALSE;
}

/* Of Gazebo's engines only Bullet holds couplings. With ROS, ros2_control does that. */
static void
add_systems (xmlNode *world, const MtExportModel *robot, gboolean is_spawned)
{
  xmlNode *physics = mt_sdf_add_system (world, "physics", "Physics");

  if (!is_spawned && robot->tree->followers->len > 0)
    mt_sdf_set_text (physics, "engine/filename", "gz-physics-bullet-featherstone-plugin");

  mt_sdf_add_system (world, "user-commands", "UserCommands");
  mt_sdf_add_system (world, "scene-broadcaster", "SceneBroadcaster");
  if (has_sensor (robot, MT_SENSOR_CAMERA, MT_SENSOR_LIDAR))
    mt_sdf_set_text (mt_sdf_add_system (world, "sensors", "Sensors"), "render_engine", "ogre2");
  if (has_sensor (robot, MT_SENSOR_IMU, MT_SENSOR_IMU))
    mt_sdf_add_system (world, "imu", "Imu");
  if (has_sensor (robot, MT_SENSOR_FORCE, MT_SENSOR_FORCE))
    mt_sdf_add_system (world, "forcetorque", "ForceTorque");
}

static void
add_sun (xmlNode *world)
{
  xmlNode *sun = mt_xml_add_named (world, "light", "sun");

  mt_xml_set (sun, "type", "directional", NULL);
  mt_sdf_set_text (sun, "cast_shadows", "true");
  mt_sdf_set_text (sun, "diffuse", "0.8 0.8 0.8 1");
  mt_sdf_set_text (sun, "direction", "-0.2 0.3 -1");
}

/* The scene's own or, under a robot that would fall, one at its lowest point; or INFINITY. */
static double
find_floor (const MtExportModel *robot)
{
  const MtSettings settings = mt_scene_get_settings (robot->scene);
  gboolean is_free = FALSE;
  double lowest = INFINITY;

  if (settings.has_floor)
    return settings.floor;

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    const MtTransform frame = mt_scene_get_frame (robot->scene, body->part->id);
    const MtVec3 up = mt_transform_local_direction (&frame, mt_vec3_unit (MT_AXIS_Z));

    is_free |= mt_part_is_root (body->part) && body->part->role == MT_ROLE_FLOATING;
    if (body->part->solid)
      lowest = mt_min (lowest, frame.origin.z + mt_mesh_project (body->part->solid, up).from);
  }

  return is_free ? lowest - CLEARANCE : INFINITY;
}

static void
add_floor (xmlNode *model, double height)
{
  xmlNode *link = mt_xml_add_named (model, "link", "floor");

  mt_sdf_set_pose (link, mt_transform_translation (mt_vec3 (0, 0, height)));
  for (int is_seen = 0; is_seen < 2; is_seen++) {
    const char *tag = is_seen ? "visual" : "collision";
    xmlNode *element = mt_xml_add_named (link, tag, tag);

    mt_sdf_set_text (element, "geometry/plane/normal", "0 0 1");
    mt_sdf_set_text (element, "geometry/plane/size", "100 100");
    if (is_seen)
      mt_sdf_set_text (element, "material/diffuse", "0.8 0.8 0.8 1");
  }
}

/* A robot's model has no hyphen in its name, so these do not clash with it. */
static xmlNode *
add_static_model (xmlNode *world, const char *name)
{
  xmlNode *model = mt_xml_add_named (world, "model", name);

  mt_sdf_set_text (model, "static", "true");
  return model;
}

char *
mt_sdf_write_world (const MtExportModel *robot, MtSdfWorldOptions options, MtOutput *output)
{
  g_autoptr (xmlDoc) document = mt_xml_new_document ("sdf");
  g_autoptr (MtExportModel) obstacles = mt_export_model_new (
    robot->scene, MT_EXPORT_MODEL_SHAPES | MT_EXPORT_MODEL_SDF | MT_EXPORT_MODEL_OBSTACLES);
  xmlNode *world = mt_xml_add_named (xmlDocGetRootElement (document), "world", "default");
  xmlNode *physics = mt_xml_add_named (world, "physics", "physics");
  const double floor = find_floor (robot);

  mt_xml_set (world->parent, "version", MT_SDF_VERSION, NULL);
  mt_xml_set (physics, "type", "ignored", NULL);
  mt_sdf_set_number (physics, "max_step_size", MT_TIME_STEP);
  add_systems (world, robot, !options.model);
  add_sun (world);
  if (isfinite (floor))
    add_floor (add_static_model (world, "the-floor"), floor);

  const MtSdfWriter writer = {
    obstacles,      output,
    options.meshes, obstacles->n_bodies > 0 ? add_static_model (world, "the-obstacles") : NULL,
    NULL,           NULL
  };

  for (guint i = 0; i < obstacles->n_bodies; i++)
    mt_sdf_add_link (&writer, &obstacles->bodies[i],
                     mt_scene_get_frame (robot->scene, obstacles->bodies[i].part->id));

  /* Gazebo does not look for an included file beside the world's. */
  if (options.model)
    xmlAddChild (world,
                 xmlDocCopyNode (xmlDocGetRootElement (options.model)->children, document, 1));

  return mt_xml_to_text (document);
}

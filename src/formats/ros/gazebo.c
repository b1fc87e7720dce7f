/* What runs a package's robot in Gazebo: its world, and the topics and frames of its sensors. */
#include "formats/ros/writing.h"

#include "formats/sdf/values.h"
#include "formats/sdf/writer.h"
#include "formats/urdf/frames.h"
#include "model/foreign.h"

typedef struct {
  const MtRosWriter *writer;
  GString *bridges;
  GString *frames;
  GHashTable *names; /* That are taken. */
} Sensors;

/* The type of each sensor's own messages, in ROS and in Gazebo. */
static const char *const types[][2] = {
  [MT_SENSOR_CAMERA] = { "sensor_msgs/msg/Image", "gz.msgs.Image" },
  [MT_SENSOR_DEPTH] = { "sensor_msgs/msg/Image", "gz.msgs.Image" },
  [MT_SENSOR_LIDAR] = { "sensor_msgs/msg/LaserScan", "gz.msgs.LaserScan" },
  [MT_SENSOR_IMU] = { "sensor_msgs/msg/Imu", "gz.msgs.IMU" },
  [MT_SENSOR_FORCE] = { "geometry_msgs/msg/WrenchStamped", "gz.msgs.Wrench" },
};

static void
bridge (GString *yaml, const char *topic, const char *suffix, const char *ros_type,
        const char *gazebo_type)
{
  g_autofree char *whole = g_strconcat (*topic == '/' ? "" : "/", topic, suffix, NULL);

  mt_yaml_add (
    yaml, "- topic_name: %q\n  ros_type_name: %s\n  gz_type_name: %s\n  direction: GZ_TO_ROS\n",
    whole, ros_type, gazebo_type);
}

/* One that ROS takes for a topic, and that no link or other sensor has. */
static char *
name_sensor (const Sensors *self, const MtSensor *sensor)
{
  g_autofree char *plain = mt_output_plain_name (sensor->name, "sensor");

  for (guint number = 1;; number++) {
    g_autofree char *name = g_strdup_printf (
      number > 1 ? "%s%s_%u" : "%s%s", g_ascii_isalpha (*plain) ? "" : "sensor_", plain, number);
    g_autofree char *frame = g_strconcat (name, "_sensor", NULL);

    if (!mt_scene_find_part (self->writer->robot->scene, frame, NULL) &&
        g_hash_table_add (self->names, g_strdup (name)))
      return g_steal_pointer (&name);
  }
}

static void
add_pose (GString *yaml, const char *format, MtTransform frame)
{
  const MtVec3 at = mt_vec3_scale (frame.origin, 1 / MT_METRE);
  const MtVec3 angles = mt_transform_to_angles (&frame);

  mt_yaml_add (yaml, format, at.x, at.y, at.z, angles.x, angles.y, angles.z);
}

/* ROS has a camera look along z, with y down. */
static void
add_frame (const Sensors *self, const MtExportBody *body, const MtSensor *sensor, const char *child)
{
  static const MtTransform optical = { .axes = { { 0, -1, 0 }, { 0, 0, -1 }, { 1, 0, 0 } } };
  MtTransform frame = mt_placement_to_frame (sensor->placement);

  frame.origin = mt_vec3_sub (frame.origin, mt_urdf_get_link_origin (body->part));
  mt_yaml_add (self->frames, "\n  - {--frame-id: %q, --child-frame-id: %q,\n", body->name, child);
  add_pose (self->frames, "     --x: %f, --y: %f, --z: %f, --roll: %f, --pitch: %f, --yaw: %f}",
            mt_sensor_is_camera (sensor) ? mt_transform_compose (frame, optical) : frame);
}

/* A topic and a frame that came with the sensor stay. Gazebo puts a camera's information beside its
 * picture, but that of a colour and depth camera under its topic. */
static void
add_sensor (const Sensors *self, const MtExportBody *body, const MtSensor *sensor, xmlNode *element)
{
  static const char *const leaves[] = { "/image", "/depth_image", "/scan", "/imu", "/wrench" };
  g_autofree char *name = name_sensor (self, sensor);
  g_autofree char *given = mt_sdf_get_text (element, "topic");
  g_autofree char *topic =
    *given ? g_strdup (given) : g_strconcat (name, leaves[sensor->type], NULL);
  g_autofree char *given_frame = mt_sdf_get_text (element, "gz_frame_id");
  g_autofree char *frame =
    *given_frame ? g_strdup (given_frame) : g_strconcat (name, "_sensor", NULL);
  const gboolean has_both = g_str_has_prefix (mt_xml_get (element, "type"), "rgbd");
  g_autofree char *above =
    g_strndup (topic, strrchr (topic, '/') ? (gsize) (strrchr (topic, '/') - topic) : 0);

  mt_sdf_set_text (element, "topic", topic);
  mt_sdf_set_text (element, "gz_frame_id", frame);
  if (!mt_scene_find_part (self->writer->robot->scene, frame, NULL))
    add_frame (self, body, sensor, frame);

  bridge (self->bridges, topic, has_both ? "/depth_image" : "", types[sensor->type][0],
          types[sensor->type][1]);
  if (has_both)
    bridge (self->bridges, topic, "/image", types[MT_SENSOR_CAMERA][0], types[MT_SENSOR_CAMERA][1]);
  if (mt_sensor_is_camera (sensor))
    bridge (self->bridges, has_both ? topic : above,
            *above || has_both ? "/camera_info" : "camera_info", "sensor_msgs/msg/CameraInfo",
            "gz.msgs.CameraInfo");
  if (sensor->type == MT_SENSOR_LIDAR && sensor->height > 1)
    bridge (self->bridges, topic, "/points", "sensor_msgs/msg/PointCloud2",
            "gz.msgs.PointCloudPacked");
}

void
mt_ros_add_gazebo (const MtRosWriter *writer)
{
  const MtExportModel *robot = writer->robot;
  const MtExportBody *root = mt_urdf_find_root (robot);
  g_autoptr (GString) bridges = g_string_new (NULL);
  g_autoptr (GString) frames = g_string_new (NULL);
  g_autoptr (GString) settings = g_string_new (NULL);
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *world =
    mt_sdf_write_world (robot, (MtSdfWorldOptions){ NULL, "../meshes/" }, writer->output);
  g_autofree char *world_file = g_strconcat ("worlds/", writer->package, ".sdf", NULL);

  bridge (bridges, "clock", "", "rosgraph_msgs/msg/Clock", "gz.msgs.Clock");
  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    for (guint i = 0; i < mt_part_count_sensors (body->part); i++) {
      const MtSensor *sensor = mt_part_get_sensor (body->part, i);

      add_sensor (
        &(Sensors){ writer, bridges, frames, names }, body, sensor,
        mt_foreign_find_sensor (writer->urdf, body->name, body->joint_name, sensor->name));
    }
  }

  add_pose (settings,
            "# In metres and radians.\nspawn: {-x: %f, -y: %f, -z: %f, -R: %f, -P: %f, -Y: %f}\n",
            root ? root->part->origin : MT_TRANSFORM_IDENTITY);
  mt_yaml_add (settings, "sensor_frames:%s\n", frames->len > 0 ? frames->str : " []");

  mt_output_offer_text (writer->output, world_file, world);
  mt_output_offer_text (writer->output, "config/bridge.yaml", bridges->str);
  mt_output_offer_text (writer->output, "config/gazebo.yaml", settings->str);
  mt_ros_offer_template (writer, "launch", "gazebo.launch.py");
}

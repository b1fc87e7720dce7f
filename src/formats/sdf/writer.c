#include "formats/sdf/writer.h"

/* An SDF's <model>, and its joints. */
#include "formats/export/servo.h"
#include "formats/sdf/sensor.h"
#include "formats/sdf/values.h"
#include "formats/sdf/writing.h"
#include "kinematics/planning-groups.h"
#include "model/foreign.h"
#include "model/ids.h"
#include "model/loop.h"

double
mt_sdf_get_written_value (const MtScene *scene, const MtPart *part)
{
  const GArray *loops = mt_scene_get_loops (scene);

  for (guint i = 0; mt_part_moves (part) && i < loops->len; i++) {
    const MtPartId *ends = g_array_index (loops, MtLoop, i).parts;
    g_autoptr (GArray) way = mt_scene_find_way (scene, ends[0], ends[1], NULL);

    if (mt_ids_contain (way, part->id))
      return mt_scene_get_value (scene, part->id);
  }

  return 0;
}

gboolean
mt_sdf_fills_in_effort (const MtExportModel *robot, const MtExportBody *body)
{
  return body->part->joint.effort == 0 && body->control < MT_CONTROL_EFFORT &&
         mt_scene_has_motor (robot->scene, body->part);
}

static xmlNode *
add_joint_between (const MtSdfWriter *writer, const char *name, const char *type,
                   const char *parent, const char *child)
{
  xmlNode *joint = mt_xml_add_named (writer->model, "joint", name);

  mt_xml_set (joint, "type", type, NULL);
  mt_sdf_set_text (joint, "parent", parent);
  mt_sdf_set_text (joint, "child", child);
  return joint;
}

static void
set_line (xmlNode *joint, MtJointLine line)
{
  mt_sdf_set_pose (joint, mt_transform_translation (line.pivot));
  mt_sdf_set_vec3 (joint, "axis/xyz", mt_vec3_normalize (line.axis));
}

static double
get_shift (const MtExportModel *robot, const MtPart *part)
{
  return mt_sdf_get_written_value (robot->scene, part) * mt_joint_si_unit (&part->joint);
}

static void
add_mimic (const MtExportModel *robot, xmlNode *axis, const MtPart *part)
{
  double ratio = 1;
  const MtExportBody *leader = mt_export_model_find_leader (robot, &part->joint, &ratio);
  xmlNode *mimic = leader ? mt_xml_add_child (axis, "mimic") : NULL;

  if (!mimic)
    return;

  mt_xml_set (mimic, "joint", leader->joint_name, NULL);
  mt_sdf_set_number (mimic, "multiplier", ratio);
  mt_sdf_set_number (mimic, "offset",
                     part->joint.offset * mt_joint_si_unit (&part->joint) +
                       ratio * get_shift (robot, leader->part) - get_shift (robot, part));
  mt_sdf_set_number (mimic, "reference", 0);
}

/* A revolute joint without limits is SDF's continuous one, and every engine has it. */
static xmlNode *
add_joint (const MtSdfWriter *writer, const MtExportBody *body)
{
  const MtJoint *joint = &body->part->joint;
  const MtJointType type = joint->type == MT_JOINT_CONTINUOUS ? MT_JOINT_REVOLUTE : joint->type;
  xmlNode *element = add_joint_between (writer, body->joint_name, mt_joint_type_names[type],
                                        writer->robot->by_id[joint->parent]->name, body->name);

  if (!mt_part_moves (body->part))
    return element;

  set_line (element, (MtJointLine){ joint->pivot, joint->axis });
  if (mt_joint_type_has_limits (joint->type)) {
    mt_sdf_set_number (element, "axis/limit/lower",
                       mt_servo_get_limits (joint).from - get_shift (writer->robot, body->part));
    mt_sdf_set_number (element, "axis/limit/upper",
                       mt_servo_get_limits (joint).to - get_shift (writer->robot, body->part));
  }

  if (joint->effort > 0 || mt_sdf_fills_in_effort (writer->robot, body))
    mt_sdf_set_number (element, "axis/limit/effort", mt_sdf_get_effort (writer, body));
  if (joint->speed > 0)
    mt_sdf_set_number (element, "axis/limit/velocity", mt_servo_get_speed (joint));
  if (joint->damping > 0)
    mt_sdf_set_number (element, "axis/dynamics/damping", joint->damping);
  if (joint->friction > 0)
    mt_sdf_set_number (element, "axis/dynamics/friction", joint->friction);

  add_mimic (writer->robot, mt_xml_find_child (element, "axis"), body->part);
  return element;
}

/* A name that is neither a link's nor a joint's. */
static char *
make_up_name (const MtSdfWriter *writer, const char *first, const char *second)
{
  GString *name = g_string_new (NULL);

  g_string_printf (name, "%s_to_%s", first, second);
  for (xmlNode *other = xmlFirstElementChild (writer->model); other;) {
    const gboolean is_taken = g_strcmp0 (mt_xml_get (other, "name"), name->str) == 0;

    if (is_taken)
      g_string_append_c (name, '_');
    other = is_taken ? xmlFirstElementChild (writer->model) : xmlNextElementSibling (other);
  }

  return g_string_free (name, FALSE);
}

static void
add_sensors (const MtSdfWriter *writer, const MtExportBody *body, xmlNode *link, xmlNode *joint)
{
  for (guint i = 0; i < mt_part_count_sensors (body->part); i++) {
    const MtSensor *sensor = mt_part_get_sensor (body->part, i);
    xmlNode *holder = sensor->type == MT_SENSOR_FORCE && joint ? joint : link;
    xmlNode *kept =
      mt_foreign_find_sensor (writer->kept, body->part->name, body->part->joint.name, sensor->name);
    xmlNode *element = kept ? xmlAddChild (holder, xmlDocCopyNode (kept, holder->doc, 1))
                            : mt_xml_add_child (holder, "sensor");

    mt_sdf_write_sensor (element, sensor);
    while (kept && mt_xml_find_child (element, "plugin"))
      mt_xml_remove (mt_xml_find_child (element, "plugin"));
  }
}

static void
close_loops (const MtSdfWriter *writer)
{
  const GArray *loops = mt_scene_get_loops (writer->robot->scene);

  for (guint i = 0; i < loops->len; i++) {
    const MtLoop *loop = &g_array_index (loops, MtLoop, i);
    const MtExportBody *ends[] = { writer->robot->by_id[loop->parts[0]],
                                   writer->robot->by_id[loop->parts[1]] };

    if (!ends[0] || !ends[1])
      continue;

    const int child = !ends[1]->is_world && (ends[0]->is_world || !mt_part_is_root (ends[1]->part));
    g_autofree char *name = make_up_name (writer, ends[1 - child]->name, ends[child]->name);

    set_line (
      add_joint_between (writer, name, "revolute", ends[1 - child]->name, ends[child]->name),
      loop->lines[child]);
  }
}

static void
anchor_roots (const MtSdfWriter *writer)
{
  const MtExportModel *robot = writer->robot;

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    if (mt_part_is_root (body->part) && body->part->role == MT_ROLE_FIXED && !body->is_world) {
      g_autofree char *name = make_up_name (writer, "world", body->name);

      add_joint_between (writer, name, "fixed", "world", body->name);
    }
  }
}

xmlDoc *
mt_sdf_write (const MtExportModel *robot, const char *name, MtOutput *output,
              const MtProgress *progress)
{
  g_autoptr (xmlDoc) document = mt_xml_new_document ("sdf");
  g_autoptr (xmlDoc) kept = mt_foreign_parse (mt_scene_get_foreign (robot->scene));
  g_autofree MtTransform *frames = g_new0 (MtTransform, robot->n_bodies);
  g_autofree MtServo *servos = mt_servos_size (robot);
  g_autofree char *plain = mt_output_plain_name (name, "robot");
  const MtSdfWriter writer = { robot,
                               output,
                               "meshes/",
                               mt_xml_add_named (xmlDocGetRootElement (document), "model",
                                                 g_str_equal (plain, "world") ? "robot" : plain),
                               xmlDocGetRootElement (kept),
                               servos };

  mt_xml_set (writer.model->parent, "version", MT_SDF_VERSION, NULL);
  for (guint i = 0; i < robot->n_bodies; i++) {
    const MtExportBody *body = &robot->bodies[i];
    const MtExportBody *parent = robot->by_id[body->part->joint.parent];

    frames[i] = mt_transform_compose (
      parent ? frames[parent - robot->bodies] : MT_TRANSFORM_IDENTITY,
      mt_part_get_local_frame (body->part, mt_sdf_get_written_value (robot->scene, body->part)));
    if (!mt_progress_report (progress, i, robot->n_bodies))
      return NULL;
    if (body->is_world)
      continue;

    xmlNode *link = mt_sdf_add_link (&writer, body, frames[i]);

    mt_sdf_add_inertial (link, body->mass);
    add_sensors (&writer, body, link, parent ? add_joint (&writer, body) : NULL);
  }

  anchor_roots (&writer);
  close_loops (&writer);
  mt_sdf_add_controllers (&writer);
  return g_steal_pointer (&document);
}

/* What ties an MJCF's bodies together beyond the tree: contacts, couplings, loops, actuators and
 * poses. */
#include "contact/collision-world.h"
#include "edit/pose.h"
#include "formats/mjcf/frames.h"
#include "formats/mjcf/sections.h"

#include "model/poses.h"

/* In millimetres, from the pivot. */
#define HINGE_REACH 10.0

static xmlNode *
add_to_section (const MtMjcfWriter *writer, const char *section, const char *name)
{
  return mt_xml_add_child (mt_xml_find_or_add_child (writer->root, section), name);
}

/* MuJoCo spares links that share a joint, unless the one is fixed to the world. */
static gboolean
hangs_on_world (const MtKinematicTree *tree, const MtPart *child, const MtPart *base)
{
  const guint link = tree->seats[base->id].link;

  return tree->links[link].stays && tree->links[tree->seats[child->id].link].parent == link;
}

static void
add_exclusions (const MtMjcfWriter *writer)
{
  const MtExportModel *robot = writer->robot;
  g_autoptr (MtCollisionWorld) world =
    mt_collision_world_new (robot->scene, (MtPairFilter){ .tree = robot->tree });
  g_autoptr (GArray) pairs = mt_collision_world_list_spared (world);

  for (guint i = 0; i < pairs->len; i++) {
    const MtSparedPair spared = g_array_index (pairs, MtSparedPair, i);
    const MtExportBody *a = robot->by_id[spared.pair.first];
    const MtExportBody *b = robot->by_id[spared.pair.second];

    if (a && b &&
        (spared.reason != MT_SPARED_ADJACENT || hangs_on_world (robot->tree, a->part, b->part) ||
         hangs_on_world (robot->tree, b->part, a->part))) {
      xmlNode *exclude = add_to_section (writer, "contact", "exclude");

      mt_xml_set (exclude, "body1", a->name, NULL);
      mt_xml_set (exclude, "body2", b->name, NULL);
    }
  }
}

static void
add_term (xmlNode *tendon, const MtJoint *joint, double factor)
{
  xmlNode *term = mt_xml_add_child (tendon, "joint");

  mt_xml_set (term, "joint", joint->name, NULL);
  mt_export_set_number (term, "coef", factor);
}

/* A sum of leaders is a tendon that is held at a length. A leader that is left out stands still. */
static void
add_coupling (const MtMjcfWriter *writer, const MtJoint *joint)
{
  const MtExportModel *robot = writer->robot;
  const gboolean is_simple =
    joint->leaders->len == 1 && robot->by_id[mt_joint_leader (joint, 0).leader];
  xmlNode *tendon = is_simple ? NULL : add_to_section (writer, "tendon", "fixed");
  xmlNode *equality = add_to_section (writer, "equality", is_simple ? "joint" : "tendon");
  double polynomial[5] = { joint->offset * mt_joint_si_unit (joint) };

  mt_xml_set (equality, is_simple ? "joint1" : "tendon1", joint->name, NULL);
  if (tendon) {
    mt_xml_set (tendon, "name", joint->name, NULL);
    add_term (tendon, joint, 1);
  }

  for (guint i = 0; i < joint->leaders->len; i++) {
    const MtCouplingTerm term = mt_joint_leader (joint, i);
    const MtJoint *leader = &mt_scene_get_part (robot->scene, term.leader)->joint;
    const double ratio = term.ratio * mt_joint_si_unit (joint) / mt_joint_si_unit (leader);

    if (is_simple) {
      mt_xml_set (equality, "joint2", leader->name, NULL);
      polynomial[1] = ratio;
    } else if (robot->by_id[term.leader]) {
      add_term (tendon, leader, -ratio);
    } else {
      polynomial[0] +=
        ratio * mt_scene_get_value (robot->scene, term.leader) * mt_joint_si_unit (leader);
    }
  }

  /* It counts from the pose that is written. */
  if (mt_mjcf_is_written_posed (writer))
    polynomial[0] = 0;
  mt_export_set_numbers (equality, "polycoef", G_N_ELEMENTS (polynomial), polynomial);
}

/* A hinge is two points on its axis that the bodies share. */
static void
add_loop (const MtMjcfWriter *writer, const MtLoop *loop)
{
  const MtExportBody *a = writer->robot->by_id[loop->parts[0]];
  const MtExportBody *b = writer->robot->by_id[loop->parts[1]];

  for (int side = -1; a && b && side <= 1; side += 2) {
    xmlNode *connect = add_to_section (writer, "equality", "connect");

    mt_xml_set (connect, "body1", a->name, NULL);
    mt_xml_set (connect, "body2", b->name, NULL);
    mt_export_set_lengths (
      connect, "anchor",
      mt_vec3_add (loop->lines[0].pivot, mt_vec3_scale (loop->lines[0].axis, side * HINGE_REACH)));
  }
}

static void
limit_control (xmlNode *actuator, MtSpan range)
{
  if (range.to <= range.from)
    return;

  mt_xml_set (actuator, "ctrllimited", "true", NULL);
  mt_export_set_numbers (actuator, "ctrlrange", 2, (const double[]){ range.from, range.to });
}

/* The servo's damping is the drive's and not the joint's, so that the effort bounds it. */
static void
add_actuator (const MtMjcfWriter *writer, const MtPart *part)
{
  const MtJoint *joint = &part->joint;
  const MtServo *servo = &writer->servos[writer->robot->tree->seats[part->id].link];
  const gboolean holds_position = joint->control == MT_CONTROL_POSITION;
  const double speed = joint->speed * mt_joint_si_unit (joint);

  if (joint->control == MT_CONTROL_NONE)
    return;

  xmlNode *actuator = add_to_section (writer, "actuator", "general");

  mt_xml_set (actuator, "name", joint->name, NULL);
  mt_xml_set (actuator, "joint", joint->name, NULL);

  if (joint->control != MT_CONTROL_EFFORT) {
    mt_xml_set (actuator, "biastype", "affine", NULL);
    mt_export_set_number (actuator, "gainprm", holds_position ? servo->stiffness : servo->damping);
    mt_export_set_numbers (
      actuator, "biasprm", 3,
      (const double[]){ 0, holds_position ? -servo->stiffness : 0, -servo->damping });
  }

  if (holds_position && mt_joint_type_has_limits (joint->type))
    limit_control (actuator, mt_servo_get_limits (joint));
  if (joint->control == MT_CONTROL_VELOCITY)
    limit_control (actuator, (MtSpan){ -speed, speed });

  if (joint->effort > 0) {
    mt_xml_set (actuator, "forcelimited", "true", NULL);
    mt_export_set_numbers (actuator, "forcerange", 2,
                           (const double[]){ -joint->effort, joint->effort });
  }
}

static void
add_drive_tendon (const MtMjcfWriter *writer, const MtPart *part)
{
  xmlNode *tendon = add_to_section (writer, "tendon", "fixed");

  mt_xml_set (tendon, "name", part->joint.name, NULL);
  add_term (tendon, &part->joint, 1);
}

/* MuJoCo has no limit of speed, so it is there for a controller to read. */
static void
add_speed (const MtMjcfWriter *writer, const MtJoint *joint)
{
  xmlNode *numeric = add_to_section (writer, "custom", "numeric");
  g_autofree char *name = g_strconcat (joint->name, "_speed", NULL);

  mt_xml_set (numeric, "name", name, NULL);
  mt_export_set_limit (numeric, "data", joint->speed * mt_joint_si_unit (joint));
}

/* The bodies of the export model are in MuJoCo's own order. */
static void
add_key (const MtMjcfWriter *writer, const MtScene *posed, const char *name)
{
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) controls = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < writer->robot->n_bodies; i++) {
    const MtPart *part = writer->robot->bodies[i].part;
    const double value = mt_scene_get_value (posed, part->id) * mt_joint_si_unit (&part->joint);
    const MtVec3 at = mt_vec3_scale (part->origin.origin, 1 / MT_METRE);
    double place[7] = { at.x, at.y, at.z };

    mt_mjcf_get_quaternion (&part->origin, place + 3);
    if (mt_part_is_root (part) && part->role == MT_ROLE_FLOATING)
      g_array_append_vals (positions, place, G_N_ELEMENTS (place));
    if (mt_part_moves (part))
      g_array_append_val (positions, value);
    if (mt_part_is_driven (part) && part->joint.control != MT_CONTROL_NONE)
      g_array_append_vals (
        controls, (const double[]){ part->joint.control == MT_CONTROL_POSITION ? value : 0 }, 1);
  }

  if (controls->len == 0)
    return;

  xmlNode *key = add_to_section (writer, "keyframe", "key");

  mt_xml_set (key, "name", name, NULL);
  mt_export_set_numbers (key, "qpos", (int) positions->len, (const double *) positions->data);
  mt_export_set_numbers (key, "ctrl", (int) controls->len, (const double *) controls->data);
}

void
mt_mjcf_add_mechanism (const MtMjcfWriter *writer)
{
  const MtScene *scene = writer->robot->scene;

  add_exclusions (writer);

  for (guint i = 0; i < writer->robot->n_bodies; i++)
    if (writer->robot->bodies[i].part->joint.leaders)
      add_coupling (writer, &writer->robot->bodies[i].part->joint);

  for (guint i = 0; i < mt_scene_get_loops (scene)->len; i++)
    add_loop (writer, &g_array_index (mt_scene_get_loops (scene), MtLoop, i));

  for (guint i = 0; i < writer->robot->n_bodies; i++) {
    const MtPart *part = writer->robot->bodies[i].part;

    if (mt_part_is_driven (part))
      (writer->is_simulated ? add_drive_tendon : add_actuator) (writer, part);
    if (part->joint.speed > 0)
      add_speed (writer, &part->joint);
  }

  if (writer->is_simulated)
    return;

  add_key (writer, scene, mt_scene_has_pose (scene, "saved") ? NULL : "saved");
  for (guint i = 0; i < mt_scene_count_poses (scene); i++) {
    g_autoptr (MtScene) posed = mt_edit_take_pose (scene, mt_scene_pose_name (scene, i), NULL);

    if (posed)
      add_key (writer, posed, mt_scene_pose_name (scene, i));
  }
}

#include "export/readiness-format.h"

#include "contact/collision-world.h"
#include "export/readiness-words.h"
#include "formats/export/drive.h"
#include "formats/mjcf/writer.h"
#include "formats/urdf/frames.h"
#include "formats/urdf/joint-write.h"
#include "kinematics/planning-groups.h"
#include "model/control.h"
#include "model/foreign.h"

#include "base/tolerance.h"
#include "formats/urdf/kept.h"
#include "formats/urdf/writer.h"
#include "model/loop.h"

static gboolean
clashes (const MtExportModel *robot, const MtExportBody *body)
{
  return !body->is_within_joint && mt_scene_find_part (robot->scene, body->joint_name, NULL);
}

static gboolean
is_renamed (const MtExportModel *robot, const MtExportBody *body)
{
  return body->first == body->part && !body->is_within_joint &&
         !g_str_equal (body->joint_name, body->part->joint.name);
}

static gboolean
gets_limit (const MtExportModel *robot, const MtExportBody *body)
{
  return mt_urdf_fills_in_limit (body);
}

static gboolean
has_speed (const MtExportModel *robot, const MtExportBody *body)
{
  return body->part->joint.speed > 0;
}

/* Without a bound on its effort, a servo hides its armature. */
static gboolean
feels_armature (const MtExportModel *robot, const MtExportBody *body)
{
  return mt_part_is_driven (body->part) && body->part->joint.effort > 0 &&
         !body->part->joint.mjcf && body->control < MT_CONTROL_EFFORT;
}

static void
check_names (GArray *findings, const MtExportModel *robot)
{
  mt_findings_list_joints (
    findings, robot, clashes, mt_finding_about (MT_FINDING_NAME_CLASH, NULL, MT_FIX_RENAME_JOINTS),
    _ ("Gazebo refuses a joint that is named as a link. These came so, and stay so: %s."));
  mt_findings_list_joints (
    findings, robot, is_renamed, mt_finding_about (MT_FINDING_RENAMED, NULL, MT_FIX_NONE),
    _ ("Gazebo refuses a joint that is named as a link, so these get new names: %s."));
  mt_findings_list_joints (
    findings, robot, gets_limit, mt_finding_about (MT_FINDING_FILLED_IN, NULL, MT_FIX_NONE),
    _ ("URDF needs an effort and a speed. These joints get some that suit their load: %s."));
}

static void
check_place (GArray *findings, const MtExportModel *robot)
{
  const MtExportBody *root = robot->n_bodies > 0 ? mt_urdf_find_root (robot) : NULL;

  if (root && !mt_transform_is_near (&root->part->origin, &MT_TRANSFORM_IDENTITY, MT_EPSILON))
    mt_findings_add (
      findings, mt_finding_about (MT_FINDING_LEFT_OUT, root->part, MT_FIX_NONE),
      _ ("A URDF does not say where a free robot stands. Its origin is that of “%s”."),
      root->part->name);

  for (guint i = 0; i < robot->n_bodies; i++) {
    const MtPart *part = robot->bodies[i].part;

    if ((!root || part != root->part) && mt_part_is_root (part) && part->role == MT_ROLE_FLOATING)
      mt_findings_add (
        findings, mt_finding_about (MT_FINDING_FILLED_IN, part, MT_FIX_NONE),
        _ ("A URDF is one tree, so “%s” hangs on the world by three slides and three turns."),
        part->name);
  }
}

static gboolean
keeps_ill_formed (const MtPart *part)
{
  for (guint i = 0; i < part->shapes->len; i++)
    if (!mt_foreign_is_well_formed (g_array_index (part->shapes, MtShape, i).foreign))
      return TRUE;

  return !mt_foreign_is_well_formed (part->foreign) ||
         !mt_foreign_is_well_formed (part->joint.foreign);
}

/* Only a joint that moves can be driven. */
static gboolean
is_stale (const MtExportModel *robot, const char *name, gboolean drives)
{
  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    const gboolean is_joint =
      g_strcmp0 (body->part->joint.name, name) == 0 || g_strcmp0 (body->joint_name, name) == 0;

    if (drives ? is_joint && mt_part_moves (body->part)
               : is_joint || g_str_equal (body->part->name, name))
      return FALSE;
  }

  return TRUE;
}

static void
check_stale (GArray *findings, const MtExportModel *robot)
{
  g_autoptr (xmlDoc) document = mt_foreign_parse (mt_scene_get_foreign (robot->scene));
  g_autoptr (GHashTable) told = g_hash_table_new (g_str_hash, g_str_equal);

  for (xmlNode *element = xmlDocGetRootElement (document); element;
       element = mt_xml_next_element (element)) {
    const char *name = mt_foreign_get_subject (element);

    if (name && is_stale (robot, name, mt_xml_is (element, "joint")) &&
        g_hash_table_add (told, (char *) name))
      mt_findings_add (
        findings, mt_finding_about (MT_FINDING_STALE, NULL, MT_FIX_NONE),
        _ ("An element kept from the URDF names “%s”, which is gone or does not move."), name);
  }
}

static void
check_loops (GArray *findings, const MtScene *scene)
{
  const GArray *loops = mt_scene_get_loops (scene);

  for (guint i = 0; i < loops->len; i++) {
    const MtPartId *ids = g_array_index (loops, MtLoop, i).parts;
    const MtPart *part = mt_scene_get_part (scene, ids[0]);

    mt_findings_add (
      findings, mt_finding_about (MT_FINDING_LEFT_OUT, part, MT_FIX_NONE),
      _ (
        "URDF cannot hold the hinge that closes the loop between “%s” and “%s”. Its passive joints will be free."),
      part->name, mt_scene_get_part (scene, ids[1])->name);
  }
}

static void
check_urdf (GArray *findings, const MtExportModel *robot, MtHolds holds)
{
  const MtFinding whole = mt_finding_about (MT_FINDING_LEFT_OUT, NULL, MT_FIX_NONE);

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    if (!mt_urdf_holds_coupling (robot, &body->part->joint))
      mt_findings_add (
        findings, mt_finding_about (MT_FINDING_LEFT_OUT, body->part, MT_FIX_NONE),
        _ (
          "URDF cannot hold the coupling of “%s”: a joint can mimic only one other of the robot. It will be free."),
        body->part->joint.name);
    if (keeps_ill_formed (body->part))
      mt_findings_add (findings, mt_finding_about (MT_FINDING_LEFT_OUT, body->part, MT_FIX_NONE),
                       _ ("The URDF elements kept for “%s” are not well-formed, and are left out."),
                       body->part->name);
  }

  if (!mt_foreign_is_well_formed (mt_scene_get_foreign (robot->scene)))
    mt_findings_add (findings, whole,
                     _ ("The URDF elements kept for “%s” are not well-formed, and are left out."),
                     _ ("robot"));

  check_names (findings, robot);
  check_place (findings, robot);
  check_stale (findings, robot);
  check_loops (findings, robot->scene);
  mt_findings_list_unheld (findings, robot, "URDF", holds);
}

void
mt_findings_check_urdf (GArray *findings, const MtExportModel *robot)
{
  check_urdf (findings, robot, 0);
}

static gboolean
is_driven_wheel (const MtExportModel *robot, const MtExportBody *body)
{
  return body->control == MT_CONTROL_VELOCITY &&
         mt_scene_get_wheel_radius (robot->scene, body->part) > 0;
}

static void
check_drive (GArray *findings, const MtExportModel *robot)
{
  g_auto (MtDifferentialDrive) drive = mt_differential_drive_measure (robot);

  if (!drive.base)
    mt_findings_list_joints (
      findings, robot, is_driven_wheel, mt_finding_about (MT_FINDING_FILLED_IN, NULL, MT_FIX_NONE),
      _ ("These wheels are no differential drive, so each takes a velocity of its own: %s."));
  else if (!drive.is_along_x)
    mt_findings_add (
      findings, mt_finding_about (MT_FINDING_FILLED_IN, drive.base->part, MT_FIX_NONE),
      _ (
        "ROS has a robot drive along its x, with z up, and “%s” does not. Hang it on a plain frame that does."),
      drive.base->part->name);
}

void
mt_findings_check_package (GArray *findings, const MtExportModel *robot)
{
  check_urdf (findings, robot, MT_HOLDS_FLOOR);
  check_drive (findings, robot);
}

static gboolean
follows_no_path (const MtExportModel *robot, const MtExportBody *body)
{
  return mt_scene_has_motor (robot->scene, body->part) && body->control != MT_CONTROL_POSITION &&
         mt_scene_get_wheel_radius (robot->scene, body->part) == 0;
}

/* By the overlaps among @findings. The SRDF disables the pairs that a linkage pins. */
static gboolean
starts_in_collision (const GArray *findings, const MtExportModel *robot)
{
  g_autoptr (MtCollisionWorld) world =
    mt_collision_world_new (robot->scene, (MtPairFilter){ .tree = robot->tree });

  for (guint i = 0; i < findings->len; i++) {
    const MtFinding *finding = &g_array_index (findings, MtFinding, i);

    if (finding->kind == MT_FINDING_OVERLAP && finding->other != MT_NO_PART &&
        !mt_collision_world_is_pinned (world, mt_part_pair (finding->part, finding->other)))
      return TRUE;
  }

  return FALSE;
}

void
mt_findings_check_moveit (GArray *findings, const MtExportModel *robot)
{
  const MtFinding whole = mt_finding_about (MT_FINDING_LEFT_OUT, NULL, MT_FIX_NONE);
  g_autoptr (GArray) groups = mt_planning_groups_find (robot->scene);

  check_urdf (findings, robot, MT_HOLDS_FLOOR | MT_HOLDS_ALLOWED | MT_HOLDS_POSES);
  check_drive (findings, robot);
  if (starts_in_collision (findings, robot))
    mt_findings_add (
      findings, whole, "%s",
      _ (
        "MoveIt cannot plan from a pose that collides. Save a free one: a pair that you allow is never tested."));
  if (groups->len == 0)
    mt_findings_add (findings, whole, "%s", _ ("The robot has no arm or gripper."));
  mt_findings_list_joints (
    findings, robot, follows_no_path, whole,
    _ ("MoveIt can plan for these joints, but moves only those that take a position: %s."));
}

static void
check_lidars (GArray *findings, const MtPart *part)
{
  for (guint i = 0; i < mt_part_count_sensors (part); i++) {
    const MtSensor *sensor = mt_part_get_sensor (part, i);

    if (sensor->type == MT_SENSOR_LIDAR &&
        (sensor->width > MT_MJCF_MOST_RAYS || sensor->height > 1))
      mt_findings_add (
        findings, mt_finding_about (MT_FINDING_FILLED_IN, part, MT_FIX_NONE),
        _ ("MuJoCo casts every ray at every step, so “%s” gets one row of at most %d."),
        sensor->name, MT_MJCF_MOST_RAYS);
  }
}

void
mt_findings_check_mjcf (GArray *findings, const MtExportModel *robot)
{
  const MtFinding whole = mt_finding_about (MT_FINDING_LEFT_OUT, NULL, MT_FIX_NONE);

  for (guint i = 0; i < robot->n_bodies; i++)
    check_lidars (findings, robot->bodies[i].part);
  mt_findings_note_foreign (findings, robot, _ ("The elements kept from a URDF are left out."));

  mt_findings_list_joints (
    findings, robot, feels_armature, mt_finding_about (MT_FINDING_FILLED_IN, NULL, MT_FIX_NONE),
    _ (
      "MuJoCo needs an armature to keep a stiff servo stable. It slows these joints at their greatest effort: %s."));
  mt_findings_list_joints (
    findings, robot, has_speed, whole,
    _ ("MuJoCo limits no speed. Those of these joints are only custom numbers in it: %s."));
}

void
mt_findings_check_posed (GArray *findings, const MtExportModel *robot)
{
  if (robot->tree->n_variables > 0)
    mt_findings_add (findings, mt_finding_about (MT_FINDING_LEFT_OUT, NULL, MT_FIX_NONE), "%s",
                     _ ("This format holds only the present pose: no joints, limits or masses."));
}

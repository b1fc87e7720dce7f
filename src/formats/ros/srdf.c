/* MoveIt's description of a robot: its groups, its named poses, and the pairs that it may skip. */
#include "formats/ros/writing.h"

#include "model/ids.h"
#include "model/poses.h"

static const char *const reasons[] = {
  [MT_PAIR_SOMETIMES] = NULL, [MT_PAIR_ADJACENT] = "Adjacent", [MT_PAIR_ALWAYS] = "Always",
  [MT_PAIR_NEVER] = "Never",  [MT_PAIR_ALLOWED] = "User",
};

static gboolean
is_moved_by (const MtExportModel *robot, const MtExportBody *body, const MtPlanningGroup *group)
{
  while (body && body->part->joint.leaders)
    body = mt_export_model_find_leader (robot, &body->part->joint, NULL);
  return body && mt_ids_contain (group->joints, body->part->id);
}

/* A group of joints has their links too, but not the parts that are fixed to those. */
static void
add_group (const MtRosWriter *writer, xmlNode *root, const MtPlanningGroup *group)
{
  const MtExportModel *robot = writer->robot;
  xmlNode *element = mt_xml_add_named (root, "group", group->name);

  if (group->tip != MT_NO_PART) {
    xmlNode *chain = mt_xml_add_child (element, "chain");

    mt_xml_set (chain, "base_link", robot->by_id[group->base]->name, NULL);
    mt_xml_set (chain, "tip_link", robot->by_id[group->tip]->name, NULL);
    return;
  }

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    const MtPart *top = robot->tree->links[robot->tree->seats[body->part->id].link].part;

    if (is_moved_by (robot, robot->by_id[top->id], group) && !body->is_within_joint)
      mt_xml_add_named (element, "joint", body->joint_name);
  }
}

/* @pose is NULL for the saved one. */
static void
add_state (const MtRosWriter *writer, xmlNode *root, const MtPlanningGroup *group, const char *pose)
{
  const MtScene *scene = writer->robot->scene;
  xmlNode *state = mt_xml_add_named (root, "group_state", pose ? pose : "saved");

  mt_xml_set (state, "group", group->name, NULL);
  for (guint i = 0; i < group->joints->len; i++) {
    const MtExportBody *body = writer->robot->by_id[g_array_index (group->joints, MtPartId, i)];
    const MtJoint *joint = &body->part->joint;
    const double value = pose ? mt_scene_get_pose_value (scene, pose, body->part)
                              : mt_scene_get_value (scene, body->part->id);

    mt_export_set_limit (mt_xml_add_named (state, "joint", body->joint_name), "value",
                         mt_joint_clamp (joint, value) * mt_joint_si_unit (joint));
  }
}

static void
add_end_effector (const MtRosWriter *writer, xmlNode *root, const MtPlanningGroup *gripper)
{
  const MtPlanningGroup *arm =
    mt_planning_groups_find_arm (writer->groups, writer->robot->scene, gripper);
  xmlNode *element = mt_xml_add_named (root, "end_effector", gripper->name);

  mt_xml_set (element, "parent_link", writer->robot->by_id[arm ? arm->tip : gripper->base]->name,
              NULL);
  mt_xml_set (element, "group", gripper->name, NULL);
  mt_xml_set (element, "parent_group", arm ? arm->name : NULL, NULL);
}

/* The drive's controller tells where a mobile robot is. */
static void
add_unplanned (const MtRosWriter *writer, xmlNode *root)
{
  const MtExportModel *robot = writer->robot;

  if (writer->drive->base) {
    xmlNode *joint = mt_xml_add_named (root, "virtual_joint", "odom_joint");

    mt_xml_set (joint, "type", "planar", NULL);
    mt_xml_set (joint, "parent_frame", "odom", NULL);
    mt_xml_set (joint, "child_link", writer->root, NULL);
  }

  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++)
    if (mt_part_moves (body->part) && !body->is_within_joint && !body->part->joint.leaders &&
        !mt_scene_has_motor (robot->scene, body->part))
      mt_xml_add_named (root, "passive_joint", body->joint_name);
}

static void
add_matrix (const MtRosWriter *writer, xmlNode *root, const MtCollisionMatrix *matrix)
{
  g_autofree char *note =
    g_strdup_printf (" “Always” and “Never” are from a sample of %u poses. ", matrix->n_poses);

  xmlAddChild (root, xmlNewDocComment (root->doc, (const xmlChar *) note));
  for (guint i = 0; i < matrix->entries->len; i++) {
    const MtMatrixEntry *entry = &g_array_index (matrix->entries, MtMatrixEntry, i);
    xmlNode *element = reasons[entry->state] ? mt_xml_add_child (root, "disable_collisions") : NULL;

    if (element) {
      mt_xml_set (element, "link1", writer->robot->by_id[entry->pair.first]->name, NULL);
      mt_xml_set (element, "link2", writer->robot->by_id[entry->pair.second]->name, NULL);
      mt_xml_set (element, "reason", reasons[entry->state], NULL);
    }
  }
}

xmlDoc *
mt_ros_write_srdf (const MtRosWriter *writer, const MtCollisionMatrix *matrix)
{
  const MtScene *scene = writer->robot->scene;
  const MtPlanningGroup *groups = (const MtPlanningGroup *) writer->groups->data;
  xmlDoc *document = mt_xml_new_document ("robot");
  xmlNode *root = xmlDocGetRootElement (document);

  mt_xml_set (root, "name", mt_xml_get (writer->urdf, "name"), NULL);
  for (guint i = 0; i < writer->groups->len; i++) {
    add_group (writer, root, &groups[i]);
    if (!mt_scene_has_pose (scene, "saved"))
      add_state (writer, root, &groups[i], NULL);
    for (guint k = 0; k < mt_scene_count_poses (scene); k++)
      add_state (writer, root, &groups[i], mt_scene_pose_name (scene, k));
    if (groups[i].is_gripper)
      add_end_effector (writer, root, &groups[i]);
  }

  add_unplanned (writer, root);
  add_matrix (writer, root, matrix);
  return document;
}

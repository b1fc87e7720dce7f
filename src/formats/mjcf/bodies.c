/* One <body> of an export, with its joints and its mass. */
#include "formats/mjcf/sections.h"

#include "formats/mjcf/frames.h"
#include "model/compound.h"
#include "model/foreign-text.h"
#include "model/kept-mjcf.h"

static void
add_inertial (xmlNode *element, const MtMass *mass)
{
  xmlNode *inertial = mt_xml_add_child (element, "inertial");
  MtTransform axes = MT_TRANSFORM_IDENTITY;
  const gboolean is_diagonal =
    mt_vec3_length (mass->inertia.products) <= 1e-14 * mt_vec3_length (mass->inertia.moments);
  const MtVec3 moments =
    mt_vec3_scale (is_diagonal ? mass->inertia.moments : mt_tensor_principal (mass->inertia, &axes),
                   1 / MT_SQUARE_METRE);

  axes.origin = mass->centre;
  mt_mjcf_set_frame (inertial, axes);
  mt_export_set_lengths (inertial, "pos", mass->centre);
  mt_export_set_number (inertial, "mass", mass->mass);
  mt_export_set_numbers (inertial, "diaginertia", 3,
                         (const double[]){ moments.x, moments.y, moments.z });
}

double
mt_mjcf_get_written_value (const MtMjcfWriter *writer, const MtPart *part)
{
  if (mt_mjcf_find_ball (writer->robot, writer->robot->by_id[part->id]))
    return 0;
  if (mt_scene_get_loops (writer->robot->scene)->len > 0)
    return mt_scene_get_value (writer->robot->scene, part->id);

  g_autoptr (xmlDoc) kept =
    writer->is_simulated ? NULL : mt_foreign_parse_to_edit (part->joint.mjcf);

  return mt_mjcf_get_number (xmlFirstElementChild (xmlDocGetRootElement (kept)), "ref", 0, 0) /
         mt_joint_si_unit (&part->joint);
}

/* A frame's only child follows it in the export model. Our own simulation drives each step, and a
 * robot with loops is written in a pose, which a ball cannot be. */
const MtPart *
mt_mjcf_find_ball (const MtExportModel *robot, const MtExportBody *body)
{
  if (robot->flags & MT_EXPORT_MODEL_SIMULATION || mt_scene_get_loops (robot->scene)->len > 0)
    return NULL;

  for (int i = 0; i < 2 && body->is_in_stack && !body->part->joint.compound_name; i++)
    body++;

  return body->part->joint.compound == MT_COMPOUND_BALL &&
             mt_scene_get_compound (robot->scene, body->part).count > 0
           ? body->part
           : NULL;
}

/* A joint that follows has no range, which would fight what leads it, unless it came with one. */
static void
add_range (xmlNode *element, const MtPart *part)
{
  const MtJoint *joint = &part->joint;
  const MtSpan limits = mt_servo_get_limits (joint);
  const gboolean is_endless =
    joint->mjcf && joint->limits.from == -MT_FREE_TRAVEL && joint->limits.to == MT_FREE_TRAVEL;

  if (mt_joint_type_has_limits (joint->type) && !is_endless &&
      (mt_part_is_driven (part) || (joint->mjcf && joint->passive))) {
    mt_xml_set (element, "limited", "true", NULL);
    mt_export_set_numbers (element, "range", 2, (const double[]){ limits.from, limits.to });
  }
}

/* @to_body is from the frame of the joint's own part to that of the body that it is written on. */
static void
add_joint (const MtMjcfWriter *writer, xmlNode *parent, const MtExportBody *body,
           const MtTransform *to_body)
{
  const MtJoint *joint = &body->part->joint;
  const gboolean is_ball = mt_mjcf_find_ball (writer->robot, body) != NULL;
  const gboolean came = joint->mjcf && !writer->is_simulated;
  const double value = mt_mjcf_get_written_value (writer, body->part);
  const double armature = writer->servos[writer->robot->tree->seats[body->part->id].link].armature;
  xmlNode *element = mt_xml_add_child (parent, "joint");

  mt_xml_set (element, "name", is_ball ? joint->compound_name : joint->name, NULL);
  mt_xml_set (element, "class",
              came && mt_scene_get_mjcf (writer->robot->scene) ? MT_MJCF_PLAIN_CLASS : NULL, NULL);
  mt_xml_set (element, "type",
              is_ball                             ? "ball"
              : joint->type == MT_JOINT_PRISMATIC ? "slide"
                                                  : "hinge",
              NULL);
  if (!is_ball)
    mt_export_set_vec3 (element, "axis",
                        mt_vec3_normalize (mt_transform_direction (to_body, joint->axis)));
  mt_mjcf_set_frame (element,
                     mt_transform_translation (mt_transform_point (to_body, joint->pivot)));

  if (value != 0 || strstr (came ? joint->mjcf : "", " ref="))
    mt_export_set_number (element, "ref", value * mt_joint_si_unit (joint));
  add_range (element, body->part);
  if (joint->damping > 0)
    mt_export_set_number (element, "damping", joint->damping);
  if (joint->friction > 0)
    mt_export_set_number (element, "frictionloss", joint->friction);

  mt_mjcf_restore (writer, element, joint->mjcf);
  if (joint->compound_name && !is_ball)
    mt_mjcf_unset_all (element, "range limited");
  if (!came || g_hash_table_contains (writer->driven, body))
    mt_export_set_number (element, "armature",
                          mt_max (armature, mt_mjcf_get_number (element, "armature", 0, 0)));
  if (g_hash_table_contains (writer->driven, body))
    mt_mjcf_unset_all (element, "actuatorfrcrange actuatorfrclimited");
}

static MtTransform
get_local_frame (const MtMjcfWriter *writer, const MtExportBody *body)
{
  return mt_part_get_local_frame (body->part, mt_mjcf_get_written_value (writer, body->part));
}

/* The frames of a stack stand right before their body, and their joints go on it. */
static void
add_joints (const MtMjcfWriter *writer, xmlNode *element, const MtExportBody *body)
{
  const MtExportBody *first = body;
  MtTransform whole = MT_TRANSFORM_IDENTITY;
  MtTransform so_far = MT_TRANSFORM_IDENTITY;

  while (first > writer->robot->bodies && first[-1].is_in_stack)
    first--;
  for (const MtExportBody *step = first; step <= body; step++)
    whole = mt_transform_compose (whole, get_local_frame (writer, step));

  mt_mjcf_set_frame (element, whole);
  for (const MtExportBody *step = first; step <= body && mt_part_moves (step->part); step++) {
    const MtPart *ball = mt_mjcf_find_ball (writer->robot, step);

    so_far = mt_transform_compose (so_far, get_local_frame (writer, step));

    const MtTransform to_body =
      step == body ? MT_TRANSFORM_IDENTITY : mt_transform_relative (&whole, &so_far);

    if (!ball || ball == step->part)
      add_joint (writer, element, step, &to_body);
  }
}

/* A kept free joint has its name, and stands only while the body is free. */
static void
settle_freedom (xmlNode *element, const MtPart *part)
{
  const gboolean is_free = mt_part_is_root (part) && part->role == MT_ROLE_FLOATING;
  xmlNode *kept = mt_xml_find_child (element, "freejoint");

  for (xmlNode *child = element->children; child; child = child->next)
    kept = mt_xml_is (child, "joint") && mt_mjcf_says (child, "type", "free") ? child : kept;

  if (!is_free)
    mt_xml_remove (kept);
  else if (!kept)
    mt_xml_add_child (element, "freejoint");
  if (is_free || !mt_part_is_root (part))
    mt_xml_unset (element, "mocap");
}

static void
add_site (const MtMjcfWriter *writer, xmlNode *parent, const MtPart *part, MtTransform frame)
{
  xmlNode *site = mt_xml_add_child (parent, "site");

  mt_mjcf_restore (writer, site, part->mjcf);
  mt_xml_set (site, "name",
              mt_mjcf_take_name (writer->site_names, mt_xml_get (site, "name")
                                                       ? mt_xml_get (site, "name")
                                                       : part->name),
              NULL);
  mt_mjcf_set_frame (site, frame);
}

static gboolean
is_only_site (const MtMjcfWriter *writer, const MtExportBody *body)
{
  const MtPart *part = body->part;
  const gboolean has_child = body + 1 < writer->robot->bodies + writer->robot->n_bodies &&
                             body[1].part->joint.parent == part->id;

  return mt_part_is_site (part) && !writer->is_simulated && !has_child && !mt_part_is_root (part) &&
         !mt_part_moves (part) && part->shapes->len == 0 && body->mass.mass <= 0 &&
         mt_part_count_sensors (part) == 0;
}

xmlNode *
mt_mjcf_add_body (const MtMjcfWriter *writer, xmlNode *parent, const MtExportBody *body)
{
  const MtPart *part = body->part;

  if (is_only_site (writer, body))
    add_site (writer, parent, part, part->origin);
  if (is_only_site (writer, body) || body->is_in_stack)
    return parent;

  xmlNode *element = mt_xml_add_child (parent, "body");

  mt_xml_set (element, "name", body->name, NULL);
  if (body->mass.mass > 0)
    add_inertial (element, &body->mass);
  add_joints (writer, element, body);

  mt_mjcf_restore (writer, element, part->mjcf);
  settle_freedom (element, part);
  if (mt_part_is_site (part) && !writer->is_simulated)
    add_site (writer, element, part, MT_TRANSFORM_IDENTITY);
  return element;
}

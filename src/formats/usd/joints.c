/* The joints of UsdPhysics, with their drives. Its angles are degrees. */
#include "formats/usd/writing.h"

#include "base/tolerance.h"
#include "formats/export/servo.h"
#include "kinematics/planning-groups.h"
#include "model/loop.h"

static const char *const axis_tokens[] = { "X", "Y", "Z" };

/* USD's units to a radian or a metre. */
static double
get_unit (const MtJoint *joint)
{
  return joint->type == MT_JOINT_PRISMATIC ? 1 : mt_degrees (1);
}

/* A joint moves about one of the axes of its frame. That is the part's own frame, where it can be.
 */
static MtTransform
make_frame (MtJointLine line, int *axis)
{
  const MtVec3 x = mt_vec3_normalize (line.axis);
  const MtVec3 y = mt_vec3_perpendicular (x);

  for (*axis = 0; *axis < 3; ++*axis)
    if (mt_vec3_distance (x, mt_vec3_unit (*axis)) <= MT_EPSILON)
      return mt_transform_translation (line.pivot);

  *axis = MT_AXIS_X;
  return (MtTransform){ { x, y, mt_vec3_cross (x, y) }, line.pivot };
}

/* @frame is in that of the part, or of the world for MT_NO_PART. */
static void
attach (const MtUsdWriter *writer, const char *side, MtPartId id, MtTransform frame)
{
  const MtScene *scene = writer->robot->scene;
  const MtPartId rigid =
    id != MT_NO_PART ? mt_usd_get_link (writer, id)->rigid->part->id : MT_NO_PART;

  for (; id != rigid; id = mt_scene_get_part (scene, id)->joint.parent)
    frame = mt_transform_compose (mt_scene_get_part (scene, id)->origin, frame);

  if (rigid != MT_NO_PART)
    mt_usd_say (writer->text, "rel physics:body%s = </%s/%s>", side, writer->root,
                mt_usd_get_link (writer, rigid)->name);
  mt_usd_say (writer->text, "point3f physics:localPos%s = %p", side, frame.origin);
  mt_usd_say (writer->text, "quatf physics:localRot%s = %r", side, &frame);
}

static gboolean
has_drive (const MtUsdWriter *writer, const MtExportBody *body)
{
  return body->part->joint.damping > 0 || (mt_scene_has_motor (writer->robot->scene, body->part) &&
                                           body->control != MT_CONTROL_EFFORT);
}

/* A joint's own damping is that of a drive that aims to stand still. */
static void
add_drive (const MtUsdWriter *writer, const MtExportBody *body, const char *kind,
           const MtServo *servo)
{
  const MtJoint *joint = &body->part->joint;
  const MtControl control =
    mt_scene_has_motor (writer->robot->scene, body->part) ? body->control : MT_CONTROL_NONE;
  const double value =
    mt_scene_get_value (writer->robot->scene, body->part->id) * mt_joint_si_unit (joint);
  MtUsdText *text = writer->text;

  mt_usd_say (text, "uniform token drive:%s:physics:type = \"force\"", kind);
  mt_usd_say (text, "float drive:%s:physics:stiffness = %f", kind,
              control == MT_CONTROL_POSITION ? servo->stiffness / get_unit (joint) : 0);
  mt_usd_say (text, "float drive:%s:physics:damping = %f", kind,
              (joint->damping + (control < MT_CONTROL_EFFORT ? servo->damping : 0)) /
                get_unit (joint));
  mt_usd_say (text, "float drive:%s:physics:targetPosition = %f", kind,
              control == MT_CONTROL_POSITION ? value * get_unit (joint) : 0);
  if (joint->effort > 0)
    mt_usd_say (text, "float drive:%s:physics:maxForce = %f", kind, joint->effort);
}

/* PhysX holds value + gearing × leader + offset at zero. For a joint of one axis, it ignores which
 * is named. */
static void
add_mimic (const MtUsdWriter *writer, const MtJoint *joint, const MtExportBody *leader,
           double ratio)
{
  mt_usd_say (writer->text, "rel physxMimicJoint:rotX:referenceJoint = </%s/%s/%s>", writer->root,
              writer->joints, mt_usd_get_link (writer, leader->part->id)->joint_name);
  mt_usd_say (writer->text, "float physxMimicJoint:rotX:gearing = %f",
              -ratio * get_unit (joint) / get_unit (&leader->part->joint));
  mt_usd_say (writer->text, "float physxMimicJoint:rotX:offset = %f",
              -joint->offset * mt_joint_si_unit (joint) * get_unit (joint));
}

static void
add_moving_joint (const MtUsdWriter *writer, const MtExportBody *body, const MtServo *servo)
{
  const MtPart *part = body->part;
  const MtJoint *joint = &part->joint;
  const gboolean slides = joint->type == MT_JOINT_PRISMATIC;
  const char *kind = slides ? "linear" : "angular";
  double ratio = 1;
  const MtExportBody *leader = mt_export_model_find_leader (writer->robot, joint, &ratio);
  g_autoptr (GString) schemas = g_string_new (NULL);
  MtUsdText *text = writer->text;
  int axis;
  const MtTransform frame = make_frame ((MtJointLine){ joint->pivot, joint->axis }, &axis);

  g_string_printf (schemas, "PhysicsJointStateAPI:%s PhysxJointAPI%s", kind,
                   leader ? " PhysxMimicJointAPI:rotX" : "");
  if (has_drive (writer, body))
    g_string_append_printf (schemas, " PhysicsDriveAPI:%s", kind);

  mt_usd_begin (text, slides ? "PhysicsPrismaticJoint" : "PhysicsRevoluteJoint",
                mt_usd_get_link (writer, part->id)->joint_name, schemas->str, body->joint_name);
  attach (writer, "0", joint->parent, mt_transform_compose (part->origin, frame));
  attach (writer, "1", part->id, frame);
  mt_usd_say (text, "uniform token physics:axis = %q", axis_tokens[axis]);
  mt_usd_say (text, "float state:%s:physics:position = %f", kind,
              mt_scene_get_value (writer->robot->scene, part->id) * mt_joint_si_unit (joint) *
                get_unit (joint));

  if (mt_joint_type_has_limits (joint->type)) {
    mt_usd_say (text, "float physics:lowerLimit = %f",
                joint->limits.from * mt_joint_si_unit (joint) * get_unit (joint));
    mt_usd_say (text, "float physics:upperLimit = %f",
                joint->limits.to * mt_joint_si_unit (joint) * get_unit (joint));
  }

  if (joint->speed > 0)
    mt_usd_say (text, "float physxJoint:maxJointVelocity = %f",
                mt_servo_get_speed (joint) * get_unit (joint));
  if (has_drive (writer, body))
    add_drive (writer, body, kind, servo);
  if (leader)
    add_mimic (writer, joint, leader, ratio);
  mt_usd_end (text);
}

gboolean
mt_usd_is_articulated (const MtUsdWriter *writer, const MtExportBody *root)
{
  const MtExportModel *robot = writer->robot;

  for (const MtExportBody *body = root + 1;
       body < robot->bodies + robot->n_bodies && !mt_part_is_root (body->part); body++)
    if (mt_usd_get_link (writer, body->part->id)->rigid == body)
      return TRUE;

  return FALSE;
}

/* The articulation of a robot that stands firm begins at the joint that holds it. */
static void
add_fixed_joint (const MtUsdWriter *writer, const MtExportBody *body)
{
  const gboolean begins = mt_part_is_root (body->part) && mt_usd_is_articulated (writer, body);

  mt_usd_begin (writer->text, "PhysicsFixedJoint",
                mt_usd_get_link (writer, body->part->id)->joint_name,
                begins ? "PhysicsArticulationRootAPI" : "", body->joint_name);
  attach (writer, "0", body->part->joint.parent, body->part->origin);
  attach (writer, "1", body->part->id, MT_TRANSFORM_IDENTITY);
  mt_usd_end (writer->text);
}

/* An articulation is a tree, so a loop's hinge stays out of it. */
static void
close_loop (const MtUsdWriter *writer, const MtLoop *loop)
{
  const MtTransform first = mt_scene_get_frame (writer->robot->scene, loop->parts[0]);
  const MtTransform second = mt_scene_get_frame (writer->robot->scene, loop->parts[1]);
  int axis;
  const MtTransform frame = make_frame (loop->lines[1], &axis);

  mt_usd_begin (writer->text, "PhysicsRevoluteJoint",
                mt_usd_take_name (writer->joint_names, "loop"), "", NULL);
  attach (writer, "0", loop->parts[0],
          mt_transform_compose (mt_transform_relative (&first, &second), frame));
  attach (writer, "1", loop->parts[1], frame);
  mt_usd_say (writer->text, "uniform token physics:axis = %q", axis_tokens[axis]);
  mt_usd_say (writer->text, "uniform bool physics:excludeFromArticulation = 1");
  mt_usd_end (writer->text);
}

void
mt_usd_add_joints (const MtUsdWriter *writer)
{
  const MtExportModel *robot = writer->robot;
  const GArray *loops = mt_scene_get_loops (robot->scene);
  g_autofree MtServo *servos = mt_servos_size (robot);

  mt_usd_begin (writer->text, "Scope", writer->joints, "", NULL);
  for (const MtExportBody *body = robot->bodies; body < robot->bodies + robot->n_bodies; body++) {
    if (mt_part_moves (body->part))
      add_moving_joint (writer, body, &servos[robot->tree->seats[body->part->id].link]);
    else if (mt_usd_get_link (writer, body->part->id)->joint_name)
      add_fixed_joint (writer, body);
  }

  for (guint i = 0; i < loops->len; i++) {
    const MtLoop *loop = &g_array_index (loops, MtLoop, i);

    if (robot->by_id[loop->parts[0]] && robot->by_id[loop->parts[1]])
      close_loop (writer, loop);
  }
  mt_usd_end (writer->text);
}

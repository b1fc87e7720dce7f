#include "formats/urdf/free-joint.h"

#include "base/tolerance.h"
#include "formats/urdf/kept.h"
#include "model/draft.h"

/* How far a chain slides each way, in millimetres. */
#define FREE_TRAVEL 5000

typedef struct {
  guint count;
  struct {
    const char *suffix;
    MtJointType type;
    MtVec3 axis;
  } steps[MT_LONGEST_CHAIN];
} Chain;

gboolean
mt_urdf_is_free_type (const char *type)
{
  return g_strcmp0 (type, "planar") == 0 || g_strcmp0 (type, "floating") == 0;
}

static Chain
plan_chain (const char *type, MtVec3 axis)
{
  const MtVec3 normal = mt_vec3_normalize (axis);
  const MtVec3 wanted = mt_vec3_unit (fabs (normal.x) < 0.7 ? MT_AXIS_X : MT_AXIS_Y);
  const MtVec3 along =
    mt_vec3_normalize (mt_vec3_step (wanted, normal, -mt_vec3_dot (wanted, normal)));

  if (g_str_equal (type, "planar"))
    return (Chain){ 3,
                    { { "x", MT_JOINT_PRISMATIC, along },
                      { "y", MT_JOINT_PRISMATIC, mt_vec3_cross (normal, along) },
                      { "theta", MT_JOINT_CONTINUOUS, normal } } };

  return (Chain){ 6,
                  { { "x", MT_JOINT_PRISMATIC, { 1, 0, 0 } },
                    { "y", MT_JOINT_PRISMATIC, { 0, 1, 0 } },
                    { "z", MT_JOINT_PRISMATIC, { 0, 0, 1 } },
                    { "yaw", MT_JOINT_CONTINUOUS, { 0, 0, 1 } },
                    { "pitch", MT_JOINT_CONTINUOUS, { 0, 1, 0 } },
                    { "roll", MT_JOINT_CONTINUOUS, { 1, 0, 0 } } } };
}

void
mt_urdf_unfold (MtScene *draft, MtPart *part, const char *type)
{
  const Chain chain = plan_chain (type, part->joint.axis);
  g_autofree char *stem = g_steal_pointer (&part->joint.name);
  const MtPlacement placement = part->placement;
  MtPartId parent = part->joint.parent;

  for (guint i = 0; i < chain.count; i++) {
    g_autofree char *wanted = g_strconcat (stem, "_", chain.steps[i].suffix, NULL);
    g_autofree char *name = mt_scene_free_part_name (draft, wanted);
    MtPart *step = i + 1 < chain.count ? mt_draft_add_part (draft, name) : part;

    step->joint = (MtJoint){ .name = mt_scene_free_joint_name (draft, wanted, MT_NO_PART),
                             .parent = parent,
                             .type = chain.steps[i].type,
                             .axis = chain.steps[i].axis,
                             .limits = { -FREE_TRAVEL, FREE_TRAVEL },
                             .serial = part->joint.serial + i,
                             .foreign = step->joint.foreign };
    mt_part_set_placement (step, i == 0 ? placement : (MtPlacement){ 0 });
    parent = step->id;
  }
}

static gboolean
is_unchanged (const MtJoint *joint, MtJointType type, MtVec3 axis)
{
  return joint->type == type && mt_vec3_distance (joint->axis, axis) <= MT_SAVED_EPSILON &&
         mt_vec3_length (joint->pivot) <= MT_SAVED_EPSILON && !joint->leaders && !joint->passive &&
         joint->effort + joint->speed + joint->damping + joint->friction == 0 &&
         (type != MT_JOINT_PRISMATIC ||
          (joint->limits.from == -FREE_TRAVEL && joint->limits.to == FREE_TRAVEL));
}

const MtPart *
mt_urdf_find_chain (const MtScene *scene, const MtPart *part, const guint *n_children)
{
  g_autofree char *type = mt_urdf_get_kept (part->joint.foreign, "joint", "type");

  if (!mt_urdf_is_free_type (type))
    return NULL;

  const Chain chain = plan_chain (type, part->joint.axis);

  for (guint i = chain.count - 1;
       is_unchanged (&part->joint, chain.steps[i].type, chain.steps[i].axis); i--) {
    const MtPart *frame = mt_scene_get_part (scene, part->joint.parent);

    if (i == 0)
      return part;
    if (!mt_transform_is_near (&part->origin, &MT_TRANSFORM_IDENTITY, MT_SAVED_EPSILON) ||
        frame->shapes->len > 0 || frame->mass.given.mass > 0 || n_children[frame->id] > 1)
      break;

    part = frame;
  }

  return NULL;
}

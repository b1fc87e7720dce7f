#include "model/compound.h"

#include "base/tolerance.h"
#include "model/draft.h"

typedef struct {
  guint count;
  struct {
    const char *suffix;
    MtJointType type;
    MtVec3 axis;
  } steps[MT_MOST_STEPS];
} Plan;

static Plan
make_plan (MtCompoundType type, MtVec3 axis)
{
  const MtVec3 normal = mt_vec3_normalize (axis);
  const MtVec3 wanted = mt_vec3_unit (fabs (normal.x) < 0.7 ? MT_AXIS_X : MT_AXIS_Y);
  const MtVec3 along =
    mt_vec3_normalize (mt_vec3_step (wanted, normal, -mt_vec3_dot (wanted, normal)));
  const Plan floating = { 6,
                          { { "x", MT_JOINT_PRISMATIC, { 1, 0, 0 } },
                            { "y", MT_JOINT_PRISMATIC, { 0, 1, 0 } },
                            { "z", MT_JOINT_PRISMATIC, { 0, 0, 1 } },
                            { "yaw", MT_JOINT_CONTINUOUS, { 0, 0, 1 } },
                            { "pitch", MT_JOINT_CONTINUOUS, { 0, 1, 0 } },
                            { "roll", MT_JOINT_CONTINUOUS, { 1, 0, 0 } } } };

  if (type == MT_COMPOUND_PLANAR)
    return (Plan){ 3,
                   { { "x", MT_JOINT_PRISMATIC, along },
                     { "y", MT_JOINT_PRISMATIC, mt_vec3_cross (normal, along) },
                     { "theta", MT_JOINT_CONTINUOUS, normal } } };

  return type == MT_COMPOUND_BALL
           ? (Plan){ 3, { floating.steps[3], floating.steps[4], floating.steps[5] } }
           : floating;
}

void
mt_draft_unfold (MtScene *draft, MtPart *part, MtCompoundType type)
{
  const Plan plan = make_plan (type, part->joint.axis);
  const gboolean is_ball = type == MT_COMPOUND_BALL;
  const MtPlacement placement = part->placement;
  MtJoint whole = part->joint;
  MtPartId parent = whole.parent;

  part->joint = (MtJoint){ 0 };
  for (guint i = 0; i < plan.count; i++) {
    g_autofree char *wanted = g_strconcat (whole.name, "_", plan.steps[i].suffix, NULL);
    g_autofree char *name = mt_scene_free_part_name (draft, wanted);
    MtPart *step = i + 1 < plan.count ? mt_draft_add_part (draft, name) : part;

    step->joint = (MtJoint){ .name = mt_scene_free_joint_name (draft, wanted, MT_NO_PART),
                             .parent = parent,
                             .type = plan.steps[i].type,
                             .axis = plan.steps[i].axis,
                             .pivot = is_ball ? whole.pivot : MT_VEC3_ZERO,
                             .limits = { -MT_FREE_TRAVEL, MT_FREE_TRAVEL },
                             .damping = is_ball ? whole.damping : 0,
                             .friction = is_ball ? whole.friction : 0,
                             .control = is_ball ? MT_CONTROL_NONE : MT_CONTROL_AUTO,
                             .serial = whole.serial + i,
                             .is_stacked = i == 0 ? whole.is_stacked : is_ball };
    mt_part_set_placement (step, i == 0 ? placement : (MtPlacement){ 0 });
    parent = step->id;
  }

  part->joint.compound = type;
  part->joint.compound_name = g_ref_string_new (whole.name);
  part->joint.foreign = g_steal_pointer (&whole.foreign);
  part->joint.mjcf = g_steal_pointer (&whole.mjcf);
  mt_joint_clear (&whole);
}

/* The steps of a ball share its pivot and what resists it. */
static gboolean
is_unchanged (const MtJoint *step, const MtJoint *last, MtJointType type, MtVec3 axis)
{
  const MtJoint *like = last->compound == MT_COMPOUND_BALL ? last : &(const MtJoint){ 0 };

  return step->type == type && mt_vec3_distance (step->axis, axis) <= MT_SAVED_EPSILON &&
         mt_vec3_distance (step->pivot, like->pivot) <= MT_SAVED_EPSILON && !step->leaders &&
         !step->passive && step->effort + step->speed == 0 && step->damping == like->damping &&
         step->friction == like->friction &&
         (last->compound != MT_COMPOUND_BALL || step->control == MT_CONTROL_NONE) &&
         (type != MT_JOINT_PRISMATIC ||
          (step->limits.from == -MT_FREE_TRAVEL && step->limits.to == MT_FREE_TRAVEL));
}

static guint
count_dependants (const MtScene *scene, MtPartId id)
{
  guint count = 0;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtJoint *joint = &mt_scene_part_at (scene, i)->joint;

    count += joint->parent == id;
    for (guint k = 0; k < mt_joint_count_leaders (joint); k++)
      count += mt_joint_leader (joint, k).leader == id;
  }

  return count;
}

static gboolean
is_bare (const MtPart *part)
{
  return part && part->shapes->len == 0 && part->mass.given.mass <= 0 &&
         mt_part_count_sensors (part) == 0 && mt_part_moves (part);
}

gboolean
mt_scene_is_between_joints (const MtScene *scene, const MtPart *part)
{
  guint n_children = 0;

  for (guint i = 0; is_bare (part) && i < mt_scene_count_parts (scene); i++)
    n_children += mt_scene_part_at (scene, i)->joint.parent == part->id;

  return n_children == 1;
}

MtCompound
mt_scene_get_compound (const MtScene *scene, const MtPart *part)
{
  const MtJoint *last = &part->joint;

  if (!last->compound_name)
    return (MtCompound){ 0 };

  const Plan plan = make_plan (last->compound, last->axis);
  MtCompound compound = { .count = plan.count };

  for (guint i = plan.count - 1;
       is_unchanged (&part->joint, last, plan.steps[i].type, plan.steps[i].axis); i--) {
    const MtPart *frame = mt_scene_get_part (scene, part->joint.parent);

    compound.steps[i] = part;
    if (i == 0)
      return compound;
    if (!mt_transform_is_near (&part->origin, &MT_TRANSFORM_IDENTITY, MT_SAVED_EPSILON) ||
        !is_bare (frame) || count_dependants (scene, frame->id) > 1)
      break;

    part = frame;
  }

  return (MtCompound){ 0 };
}

MtCompound
mt_scene_find_compound (const MtScene *scene, const char *name)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (g_strcmp0 (mt_scene_part_at (scene, i)->joint.compound_name, name) == 0)
      return mt_scene_get_compound (scene, mt_scene_part_at (scene, i));

  return (MtCompound){ 0 };
}

GHashTable *
mt_scene_list_compound_frames (const MtScene *scene)
{
  GHashTable *frames = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtCompound compound = mt_scene_get_compound (scene, mt_scene_part_at (scene, i));

    for (guint k = 0; k + 1 < compound.count; k++)
      g_hash_table_add (frames, (gpointer) compound.steps[k]);
  }

  return frames;
}

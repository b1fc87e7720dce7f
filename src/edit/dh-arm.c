/* A link is a hub on its joint, and bars that follow the table's d and a to the next. */
#include "edit/dh-arm.h"

#include "edit/seal.h"
#include "model/allowed.h"
#include "model/draft.h"
#include "model/part-pair.h"

/* The first bar's radius as a share of the arm's length, and the last one's as a share of that. */
#define STOUTNESS 0.028
#define TAPER 0.6

/* In radii of a bar. */
#define HUB_RADIUS 1.45
#define HUB_LENGTH 3.2
#define FOOT_HEIGHT 0.5

#define BAR_COLOUR ((MtColour){ 226, 228, 232, 255 })
#define HUB_COLOUR ((MtColour){ 0, 150, 160, 255 })
#define DARK_COLOUR ((MtColour){ 84, 90, 100, 255 })

/* The shapes of one part, which are given in another frame than its own. */
typedef struct {
  GArray *shapes;
  MtTransform into_part;
  double radius;
  double lift; /* Of its hub, along its joint. */
} Sketch;

static void
add_round (const Sketch *sketch, MtShapeKind kind, MtVec3 from, MtVec3 to, double radius,
           MtColour colour)
{
  const double length = mt_vec3_distance (from, to);

  if (length < radius / 20)
    return;

  const MtVec3 z = mt_vec3_normalize (mt_vec3_sub (to, from));
  const MtVec3 x = mt_vec3_perpendicular (z);
  MtShape *shape = mt_shapes_add (sketch->shapes, kind);

  shape->colour = colour;
  shape->size = mt_shape_size_from_numbers (kind, mt_vec3 (radius, length, 0));
  shape->placement = mt_placement_from_frame (
    mt_transform_compose (sketch->into_part, (MtTransform){ { x, mt_vec3_cross (z, x), z },
                                                            mt_vec3_mix (from, to, 0.5) }));
}

static void
add_bar (const Sketch *sketch, MtVec3 from, MtVec3 to)
{
  add_round (sketch, MT_SHAPE_CYLINDER, from, to, sketch->radius, BAR_COLOUR);
}

/* Along the z axis of @frame. */
static void
add_hub (const Sketch *sketch, MtTransform frame, double stoutness, MtColour colour)
{
  const double half = HUB_LENGTH / 2 * sketch->radius;

  add_round (sketch, MT_SHAPE_CYLINDER, mt_vec3_step (frame.origin, frame.axes[2], -half),
             mt_vec3_step (frame.origin, frame.axes[2], half), stoutness * sketch->radius, colour);
}

/* In the frame of the joint, turned by θ: up its z by @d, and along x by @a to the next joint. A
 * slide is a rod that reaches back through its guide at any value. */
static void
sketch_link (const Sketch *sketch, const MtDhJoint *joint, double d, double a)
{
  const MtVec3 bend = mt_vec3 (0, 0, d);

  if (joint->type == MT_JOINT_PRISMATIC) {
    add_round (sketch, MT_SHAPE_CYLINDER,
               mt_vec3 (0, 0, mt_min (d, -joint->limits.to - HUB_LENGTH * sketch->radius / 2)),
               mt_vec3 (0, 0, mt_max (d, -joint->limits.from)), 0.7 * sketch->radius, BAR_COLOUR);
  } else {
    if (joint->type != MT_JOINT_FIXED)
      add_hub (sketch, mt_transform_translation (mt_vec3 (0, 0, sketch->lift)), HUB_RADIUS,
               HUB_COLOUR);
    add_bar (sketch, mt_vec3 (0, 0, sketch->lift), bend);
  }

  if (a != 0 && (fabs (d) > sketch->radius || joint->type == MT_JOINT_PRISMATIC))
    add_hub (sketch, mt_transform_translation (bend), 1.25, BAR_COLOUR);
  add_bar (sketch, bend, mt_vec3 (a, 0, d));
}

static MtPart *
add_part (MtScene *draft, const char *name, MtPartId parent, const char *joint_name)
{
  g_autofree char *free_name = mt_scene_free_part_name (draft, name);
  g_autofree char *free_joint_name =
    joint_name ? mt_scene_free_joint_name (draft, joint_name, MT_NO_PART) : NULL;
  MtPart *part = mt_draft_add_part (draft, free_name);

  if (joint_name)
    part->joint = (MtJoint){ .name = g_steal_pointer (&free_joint_name),
                             .parent = parent,
                             .axis = mt_vec3_unit (MT_AXIS_Z),
                             .serial = part->id };
  return part;
}

static double
choose_radius (const GArray *joints)
{
  double length = 0;

  for (guint i = 0; i < joints->len; i++) {
    const MtDhJoint *joint = &g_array_index (joints, MtDhJoint, i);

    length += hypot (joint->row.a, joint->row.d) +
              (joint->type == MT_JOINT_PRISMATIC ? (joint->limits.to - joint->limits.from) / 2 : 0);
  }

  const double radius = STOUTNESS * (length > 0 ? length : 500);
  const double decade = pow (10, floor (log10 (radius)) - 1);

  return decade * round (radius / decade);
}

/* What carries @next: the guide of a slide. */
static void
sketch_carrier (const Sketch *sketch, const MtDhJoint *next, MtTransform frame)
{
  if (next && next->type == MT_JOINT_PRISMATIC)
    add_hub (sketch, frame, HUB_RADIUS, HUB_COLOUR);
}

/* The foot stands on the plane z = 0 if the first link is high enough for that. */
static double
find_lift (const MtDhJoint *first, double radius)
{
  return first->type == MT_JOINT_PRISMATIC
           ? 0
           : CLAMP (first->row.d, 0, (HUB_LENGTH / 2 + FOOT_HEIGHT) * radius);
}

static MtPart *
add_base (MtScene *draft, const MtDhJoint *first, gboolean is_modified, double radius)
{
  MtPart *base = add_part (draft, "base", MT_NO_PART, NULL);
  const Sketch sketch = { base->shapes, MT_TRANSFORM_IDENTITY, radius, 0 };
  const MtTransform mount = mt_dh_row_to_frame (
    is_modified ? (MtDhRow){ .a = first->row.a, .alpha = first->row.alpha } : (MtDhRow){ 0 }, TRUE);
  const double top = find_lift (first, radius) - HUB_LENGTH / 2 * radius;

  base->role = MT_ROLE_FIXED;
  add_round (&sketch, MT_SHAPE_CYLINDER, mt_vec3 (0, 0, top - FOOT_HEIGHT * radius),
             mt_vec3 (0, 0, top), 3 * radius, DARK_COLOUR);
  add_bar (&sketch, MT_VEC3_ZERO, mount.origin);
  sketch_carrier (&sketch, first, mount);
  return base;
}

/* In a modified table, a link's a and α are in the next row. */
static MtPart *
add_link (MtScene *draft, MtPartId parent, const GArray *joints, guint index, gboolean is_modified,
          double radius)
{
  const MtDhJoint *joint = &g_array_index (joints, MtDhJoint, index);
  const MtDhJoint *next = index + 1 < joints->len ? joint + 1 : NULL;
  const MtDhRow row = joint->row;
  const MtDhRow beyond = !is_modified ? row : next ? next->row : (MtDhRow){ 0 };
  const MtTransform origin = mt_dh_row_to_frame (row, is_modified);
  const MtTransform to_next =
    mt_dh_row_to_frame ((MtDhRow){ .d = row.d, .a = beyond.a, .alpha = beyond.alpha }, FALSE);
  g_autofree char *name = g_strdup_printf ("link%u", index + 1);
  g_autofree char *joint_name = g_strdup_printf ("q%u", index + 1);
  MtPart *part = add_part (draft, name, parent, joint_name);
  const Sketch sketch = { part->shapes,
                          is_modified ? mt_transform_translation (mt_vec3 (0, 0, -row.d))
                                      : mt_transform_invert (to_next),
                          radius * pow (TAPER, (double) index / joints->len),
                          index == 0 ? find_lift (joint, radius) : 0 };

  if (is_modified && row.alpha != 0 && row.theta != 0)
    mt_part_set_origin (part, origin);
  else
    mt_part_set_placement (part, (MtPlacement){ origin.origin, mt_vec3 (row.alpha, 0, row.theta) });

  part->joint.type = joint->type;
  if (joint->type != MT_JOINT_FIXED) {
    part->joint.limits = joint->limits;
    part->joint.axis = sketch.into_part.axes[2];
    part->joint.pivot = is_modified ? MT_VEC3_ZERO : sketch.into_part.origin;
  }

  sketch_link (&sketch, joint, row.d, beyond.a);
  sketch_carrier (&sketch, next, to_next);
  return part;
}

MtScene *
mt_edit_add_dh_arm (const MtScene *scene, const GArray *joints, gboolean is_modified,
                    GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  const guint first = mt_scene_count_parts (scene);
  const double radius = choose_radius (joints);
  MtPart *part = add_base (draft, &g_array_index (joints, MtDhJoint, 0), is_modified, radius);

  for (guint i = 0; i <= joints->len; i++) {
    if (!mt_draft_bake (draft, part, error))
      return NULL;

    for (guint k = 0; k + 1 < i; k++)
      g_array_append_vals (
        pairs, (MtPartPair[]){ mt_part_pair (mt_scene_part_at (draft, first + k)->id, part->id) },
        1);

    part = i < joints->len ? add_link (draft, part->id, joints, i, is_modified, radius)
                           : add_part (draft, "tip", part->id, "tip");
  }

  return mt_draft_allow (draft, pairs, error) ? mt_draft_seal (draft, error) : NULL;
}

#include "edit/follow.h"

#include "base/tolerance.h"
#include "edit/drift.h"
#include "edit/seal.h"
#include "model/draft.h"
#include "model/ids.h"
#include "model/loop.h"

/* In millimetres: two sides of a joint that are this close agree on where it is. */
#define AGREEMENT 0.05

/* How a joint's place has moved on its two parts, each in that part's frame. */
typedef struct {
  MtDrift on_child;
  MtDrift on_parent;
  double turn; /* By how much the revision shows the joint turned. */
} JointDrift;

typedef struct {
  const MtScene *scene;
  GHashTable *changes;
  JointDrift *drifts; /* By the index of the child. */
  MtScene *draft;
} Following;

static const GArray *
get_changes (const Following *following, MtPartId id)
{
  return g_hash_table_lookup (following->changes, GUINT_TO_POINTER (id));
}

static MtJointLine
get_line (const MtPart *part)
{
  return (MtJointLine){ part->joint.pivot, mt_vec3_normalize (part->joint.axis) };
}

static gboolean
lines_agree (MtJointLine a, MtJointLine b)
{
  return mt_vec3_distance (a.pivot, b.pivot) <= AGREEMENT &&
         mt_vec3_distance (a.axis, b.axis) <= AGREEMENT / 100;
}

/* The middle of what is drawn of @other, in the frame of @id. */
static MtVec3
locate (const MtScene *scene, MtPartId id, MtPartId other)
{
  const MtTransform frame = mt_scene_get_frame (scene, id);

  return mt_transform_local_point (&frame, mt_box_centre (mt_scene_get_bounds (scene, other)));
}

/* On @part, of its joint with @other: by the slot that the two were mated at, or else by @line. */
static MtDrift
find_side (const Following *following, const MtPart *part, MtPartId other, MtJointLine line)
{
  const GArray *changes = get_changes (following, part->id);
  const MtSlot *mated = NULL;

  for (guint i = 0; part->slots && i < part->slots->len; i++) {
    const MtSlot *slot = &g_array_index (part->slots, MtSlot, i);

    if (slot->partner == other && (!mated || mated->type == MT_SLOT_FACE))
      mated = slot;
  }

  return mated ? mt_drift_of_slot (changes, mated, locate (following->scene, part->id, other))
               : mt_drift_of_line (changes, line);
}

static const MtShapeChange *
find_body (const GArray *changes)
{
  for (guint i = 0; changes && i < changes->len; i++)
    if (g_array_index (changes, MtShapeChange, i).is_body)
      return &g_array_index (changes, MtShapeChange, i);

  return NULL;
}

/* If the two parts are bodies of one file, which has them joined as they are, sets @map to what
 * takes the child's frame to the parent's there. */
static gboolean
are_joined_in_file (const Following *following, const MtPart *part, MtTransform *map)
{
  const MtShapeChange *own = find_body (get_changes (following, part->id));
  const MtShapeChange *parents = find_body (get_changes (following, part->joint.parent));

  if (!own || !parents)
    return FALSE;

  *map = mt_transform_compose (parents->to_part, mt_transform_invert_affine (own->to_part));
  if (mt_joint_type_turns (part->joint.type))
    return lines_agree (mt_joint_line_move (get_line (part), map),
                        mt_joint_line_move (get_line (part), &part->origin));
  return mt_transform_is_near (map, &part->origin, AGREEMENT / 100);
}

/* The angle of @motion about @axis. */
static double
measure_turn (const MtTransform *motion, MtVec3 axis)
{
  const MtVec3 across = mt_vec3_perpendicular (axis);
  const MtVec3 turned = mt_transform_direction (motion, across);

  return atan2 (mt_vec3_dot (mt_vec3_cross (across, turned), axis), mt_vec3_dot (across, turned));
}

/* The file has the last word on how its bodies stand, so both sides go by the one that is surer. If
 * both are sure and only the angle differs, the designer has posed the joint. */
static void
reconcile (JointDrift *drift, const MtPart *part, MtTransform map)
{
  const MtJointLine line = get_line (part);
  MtDrift parents = drift->on_parent;

  parents.motion = mt_drift_express (parents.motion, mt_transform_invert_affine (map));

  const MtTransform between = mt_transform_relative (&parents.motion, &drift->on_child.motion);
  const gboolean agree = lines_agree (mt_joint_line_move (line, &between), line);

  if (agree && mt_joint_type_turns (part->joint.type) && parents.evidence == MT_DRIFT_RIGID &&
      drift->on_child.evidence == MT_DRIFT_RIGID) {
    drift->turn = measure_turn (&between, line.axis);
    return;
  }

  if (parents.evidence > drift->on_child.evidence)
    drift->on_child = parents;

  /* Where a joint that does not turn lies makes no difference. */
  if (!mt_joint_type_turns (part->joint.type) ||
      (drift->on_child.evidence == MT_DRIFT_GUESSED && agree))
    drift->on_child.evidence = MT_DRIFT_FOUND;
  else if (drift->on_child.evidence < MT_DRIFT_FOUND)
    drift->on_child.evidence = MT_DRIFT_LOST;

  drift->on_parent = drift->on_child;
  drift->on_parent.motion = mt_drift_express (drift->on_child.motion, map);
}

/* A mere guess moves no part that the user has placed. */
static void
distrust (MtDrift *drift)
{
  if (drift->evidence == MT_DRIFT_GUESSED)
    *drift = (MtDrift){ MT_TRANSFORM_IDENTITY, MT_DRIFT_LOST, 0 };
}

static JointDrift
find_drift (const Following *following, const MtPart *part)
{
  const MtPart *parent = mt_scene_get_part (following->scene, part->joint.parent);
  const MtDrift none = { MT_TRANSFORM_IDENTITY, MT_DRIFT_RIGID, 0 };
  MtTransform map;

  if (!parent)
    return (JointDrift){ none, none, 0 };

  JointDrift drift = {
    find_side (following, part, parent->id, get_line (part)),
    find_side (following, parent, part->id, mt_joint_line_move (get_line (part), &part->origin)), 0
  };

  if (are_joined_in_file (following, part, &map)) {
    reconcile (&drift, part, map);

  } else {
    distrust (&drift.on_child);
    distrust (&drift.on_parent);
  }

  return drift;
}

/* From a part's old frame to its new one, which has gone with its own joint. */
static MtTransform
get_change (const Following *following, MtPartId id)
{
  return mt_transform_invert (
    following->drifts[mt_scene_index_of (following->scene, id)].on_child.motion);
}

static gboolean
is_nothing (MtTransform motion)
{
  return mt_transform_is_near (&motion, &MT_TRANSFORM_IDENTITY, MT_SAVED_EPSILON);
}

static void
follow_slots (const Following *following, MtPart *part)
{
  g_autoptr (GArray) shared = part->slots;

  part->slots = shared ? g_array_copy (shared) : NULL;
  for (guint i = 0; shared && i < shared->len; i++) {
    MtSlot *slot = &g_array_index (part->slots, MtSlot, i);
    const gboolean is_taken = mt_scene_get_part (following->scene, slot->partner) != NULL;
    const MtVec3 seat =
      is_taken ? locate (following->scene, part->id, slot->partner) : slot->centre;
    const MtDrift drift = mt_drift_of_slot (get_changes (following, part->id), slot, seat);
    const MtTransform motion =
      mt_transform_compose (get_change (following, part->id), drift.motion);
    const double side = copysign (0.5, mt_vec3_dot (mt_vec3_sub (seat, slot->centre), slot->axis));

    slot->centre = mt_vec3_step (slot->centre, slot->axis, side * (slot->length - drift.length));
    slot->length = drift.length;
    *slot = mt_slot_move (*slot, &motion);
  }
}

/* Its primitives, and a mass that was given, go with its frame. */
static gboolean
follow_contents (const Following *following, MtPartId id, GError **error)
{
  MtPart *part = mt_draft_edit_part (following->draft, id);
  const MtTransform scaling = mt_transform_scaling (part->scale);
  const MtTransform change =
    mt_drift_express (get_change (following, id), mt_transform_invert_affine (scaling));

  follow_slots (following, part);
  if (is_nothing (change))
    return TRUE;

  for (guint i = 0; i < part->shapes->len; i++) {
    MtShape *shape = &g_array_index (part->shapes, MtShape, i);

    if (shape->kind == MT_SHAPE_MESH)
      shape->placement = mt_placement_from_frame (
        mt_transform_compose (change, mt_placement_to_frame (shape->placement)));
  }

  return mt_draft_bake (following->draft, part, error);
}

/* Returns whether the joint has moved on its parent. */
static gboolean
follow_joint (const Following *following, const MtPart *old, const JointDrift *drift)
{
  const MtTransform motion =
    mt_transform_compose (get_change (following, old->joint.parent), drift->on_parent.motion);
  const double value = mt_scene_get_value (following->scene, old->id);

  if (fabs (drift->turn) > MT_SAVED_EPSILON && mt_part_is_driven (old))
    mt_draft_set_value (following->draft, old->id,
                        mt_joint_clamp (&old->joint, value + drift->turn));
  if (is_nothing (motion))
    return FALSE;

  mt_part_set_origin (mt_draft_edit_part (following->draft, old->id),
                      mt_transform_compose (motion, old->origin));
  return TRUE;
}

static void
follow_hinges (const Following *following)
{
  GArray *loops = mt_draft_edit_loops (following->draft);

  for (guint i = 0; i < loops->len; i++) {
    MtLoop *loop = &g_array_index (loops, MtLoop, i);

    for (int end = 0; end < 2; end++) {
      const MtDrift drift =
        mt_drift_of_line (get_changes (following, loop->parts[end]), loop->lines[end]);
      const MtTransform motion =
        mt_transform_compose (get_change (following, loop->parts[end]), drift.motion);

      loop->lines[end] = mt_joint_line_move (loop->lines[end], &motion);
    }
  }
}

MtScene *
mt_edit_follow (const MtScene *scene, GHashTable *changes, GArray *moved, GArray *lost,
                GError **error)
{
  const guint count = mt_scene_count_parts (scene);
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autofree JointDrift *drifts = g_new0 (JointDrift, count + 1);
  const Following following = { scene, changes, drifts, draft };

  for (guint i = 0; i < count; i++)
    drifts[i] = find_drift (&following, mt_scene_part_at (scene, i));

  for (guint i = 0; i < count; i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (get_changes (&following, part->id) && !follow_contents (&following, part->id, error))
      return NULL;
    if (!mt_part_is_root (part) && follow_joint (&following, part, &drifts[i]))
      mt_ids_add (moved, part->id);
    if (drifts[i].on_child.evidence == MT_DRIFT_LOST ||
        drifts[i].on_parent.evidence == MT_DRIFT_LOST)
      mt_ids_add (lost, part->id);
  }

  follow_hinges (&following);
  return mt_draft_seal (draft, error);
}

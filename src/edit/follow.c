#include "edit/follow.h"

#include "base/tolerance.h"
#include "edit/drift.h"
#include "edit/posing.h"
#include "edit/seal.h"
#include "model/draft.h"
#include "model/ids.h"
#include "model/loop.h"

/* In millimetres: two sides of a joint that are this close agree on where it is. */
#define AGREEMENT 0.05

/* In radians or millimetres: less is the rounding of a file of single precision. */
#define NOISE 1e-4

/* How a joint's place has moved on its two parts, each in that part's frame. */
typedef struct {
  MtDrift on_child;
  MtDrift on_parent;
  MtTransform taken_back; /* From the child's changes. */
  double shown;           /* The joint's value in the file, before the revision. */
  double posed;           /* What the revision adds to that. */
} JointDrift;

typedef struct {
  const MtScene *scene;
  GHashTable *changes;
  JointDrift *drifts; /* By the index of the child. */
  MtScene *draft;
} Following;

static GArray *
get_changes (const Following *following, MtPartId id)
{
  return g_hash_table_lookup (following->changes, GUINT_TO_POINTER (id));
}

static JointDrift *
get_drift (const Following *following, MtPartId id)
{
  return &following->drifts[mt_scene_index_of (following->scene, id)];
}

/* With what has been taken back from the part's changes. */
static MtDrift
complete (const Following *following, MtPartId id, MtDrift drift)
{
  drift.motion = mt_transform_compose (get_drift (following, id)->taken_back, drift.motion);
  return drift;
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

  return complete (following, part->id,
                   mated
                     ? mt_drift_of_slot (changes, mated, locate (following->scene, part->id, other))
                     : mt_drift_of_line (changes, line));
}

static const MtShapeChange *
find_body (const GArray *changes)
{
  for (guint i = 0; changes && i < changes->len; i++)
    if (g_array_index (changes, MtShapeChange, i).is_body)
      return &g_array_index (changes, MtShapeChange, i);

  return NULL;
}

/* The value at which the joint makes @motion, or comes nearest to it. */
static double
measure_value (const MtPart *part, const MtTransform *motion)
{
  const MtJointLine line = get_line (part);
  const MtVec3 across = mt_vec3_perpendicular (line.axis);
  const MtVec3 turned = mt_transform_direction (motion, across);

  if (mt_joint_type_turns (part->joint.type))
    return atan2 (mt_vec3_dot (mt_vec3_cross (across, turned), line.axis),
                  mt_vec3_dot (across, turned));
  return mt_part_moves (part) ? mt_vec3_dot (motion->origin, line.axis) : 0;
}

/* Whether the joint can make @motion. */
static gboolean
allows (const MtPart *part, const MtTransform *motion)
{
  const MtTransform made = mt_joint_motion (&part->joint, measure_value (part, motion));

  if (mt_joint_type_turns (part->joint.type))
    return lines_agree (mt_joint_line_move (get_line (part), motion), get_line (part));
  return mt_transform_is_near (motion, &made, AGREEMENT / 100);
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

  const MtTransform shown = mt_transform_relative (&part->origin, map);

  get_drift (following, part->id)->shown = measure_value (part, &shown);
  return allows (part, &shown);
}

/* The file has the last word on how its bodies stand, so both sides go by the one that is surer. If
 * both are sure and the joint explains the difference, the designer has posed it. */
static void
reconcile (JointDrift *drift, const MtPart *part, MtTransform map)
{
  const gboolean turns = mt_joint_type_turns (part->joint.type);
  const MtTransform rest = mt_transform_relative (&drift->taken_back, &drift->on_child.motion);
  const gboolean agree = allows (part, &rest);

  if (agree && drift->on_child.evidence == MT_DRIFT_RIGID &&
      (drift->on_parent.evidence == MT_DRIFT_RIGID ||
       (mt_part_moves (part) && !turns && drift->on_parent.evidence == MT_DRIFT_NEARBY))) {
    drift->posed += measure_value (part, &rest);
    return;
  }

  if (drift->on_parent.evidence > drift->on_child.evidence)
    drift->on_child = (MtDrift){ drift->taken_back, drift->on_parent.evidence, 0 };

  /* Where a joint that does not turn lies makes no difference. */
  if (!turns || (drift->on_child.evidence == MT_DRIFT_GUESSED && agree))
    drift->on_child.evidence = MT_DRIFT_FOUND;
  else if (drift->on_child.evidence < MT_DRIFT_FOUND)
    drift->on_child.evidence = MT_DRIFT_LOST;

  drift->on_parent = drift->on_child;
  drift->on_parent.motion = mt_drift_express (
    mt_transform_compose (drift->on_child.motion, mt_joint_motion (&part->joint, -drift->posed)),
    map);
}

static void
find_drift_in_file (const Following *following, const MtPart *part, MtTransform map)
{
  JointDrift *drift = get_drift (following, part->id);
  GArray *changes = get_changes (following, part->id);
  const MtTransform carried =
    mt_drift_express (drift->on_parent.motion, mt_transform_invert_affine (map));
  const MtPosing posing = mt_joint_type_turns (part->joint.type)
                            ? mt_posing_find (changes, carried, get_line (part))
                            : (MtPosing){ 0, TRUE };

  drift->posed = posing.angle;
  drift->taken_back = mt_transform_compose (carried, mt_joint_motion (&part->joint, posing.angle));
  mt_posing_take_back (changes, drift->taken_back);
  drift->on_child = find_side (following, part, part->joint.parent, get_line (part));

  reconcile (drift, part, map);
  if (!posing.is_sure)
    drift->on_child.evidence = MT_DRIFT_LOST;
}

/* A mere guess moves no part that the user has placed. */
static void
distrust (MtDrift *drift)
{
  if (drift->evidence == MT_DRIFT_GUESSED)
    *drift = (MtDrift){ MT_TRANSFORM_IDENTITY, MT_DRIFT_LOST, 0 };
}

/* What a link has from other files goes with its frame, and says nothing of where that goes. */
static void
keep_only_bodies (GArray *changes)
{
  for (guint i = find_body (changes) ? changes->len : 0; i-- > 0;)
    if (!g_array_index (changes, MtShapeChange, i).is_body)
      g_array_remove_index (changes, i);
}

/* That of its parent must have been found. */
static void
find_drift (const Following *following, const MtPart *part)
{
  const MtPart *parent = mt_scene_get_part (following->scene, part->joint.parent);
  const MtDrift none = { MT_TRANSFORM_IDENTITY, MT_DRIFT_RIGID, 0 };
  JointDrift *drift = get_drift (following, part->id);
  MtTransform map;

  *drift = (JointDrift){ none, none, MT_TRANSFORM_IDENTITY, 0, 0 };
  keep_only_bodies (get_changes (following, part->id));
  if (!parent)
    return;

  drift->on_parent =
    find_side (following, parent, part->id, mt_joint_line_move (get_line (part), &part->origin));

  if (are_joined_in_file (following, part, &map)) {
    find_drift_in_file (following, part, map);
    return;
  }

  drift->on_child = find_side (following, part, parent->id, get_line (part));
  distrust (&drift->on_child);
  distrust (&drift->on_parent);
}

/* From a part's old frame to its new one, which has gone with its own joint. */
static MtTransform
get_change (const Following *following, MtPartId id)
{
  return mt_transform_invert (get_drift (following, id)->on_child.motion);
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
    const MtDrift drift = complete (
      following, part->id, mt_drift_of_slot (get_changes (following, part->id), slot, seat));
    const MtTransform motion =
      mt_transform_compose (get_change (following, part->id), drift.motion);
    const double side = copysign (0.5, mt_vec3_dot (mt_vec3_sub (seat, slot->centre), slot->axis));

    slot->centre = mt_vec3_step (slot->centre, slot->axis, side * (slot->length - drift.length));
    slot->length = drift.length;
    *slot = mt_slot_move (*slot, &motion);
  }
}

static gboolean
is_among (const GArray *changes, const MtShape *shape)
{
  for (guint i = 0; i < changes->len; i++)
    if (g_array_index (changes, MtShapeChange, i).mesh == shape->source)
      return TRUE;

  return FALSE;
}

/* Its other shapes, and a mass that was given, go with its frame. */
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

    if (shape->problem || is_among (get_changes (following, id), shape))
      shape->placement = mt_placement_from_frame (
        mt_transform_compose (change, mt_placement_to_frame (shape->placement)));
  }

  return mt_draft_bake_anyway (following->draft, part, error);
}

/* A joint that stood as its file showed it goes on doing so. FALSE if its limits forbid that. */
static gboolean
follow_value (const Following *following, const MtPart *old, const JointDrift *drift)
{
  const gboolean turns = mt_joint_type_turns (old->joint.type);
  const double value = mt_scene_get_value (following->scene, old->id);
  const double apart = turns ? remainder (value - drift->shown, 2 * G_PI) : value - drift->shown;
  double wanted = value + drift->posed;

  if (fabs (drift->posed) < NOISE || !mt_part_is_driven (old) || fabs (apart) > 10 * NOISE)
    return TRUE;

  if (turns && mt_joint_clamp (&old->joint, wanted) != wanted)
    wanted -= copysign (2 * G_PI, drift->posed);

  const gboolean fits = mt_joint_clamp (&old->joint, wanted) == wanted;

  mt_draft_set_value (following->draft, old->id,
                      fits ? wanted : mt_joint_clamp (&old->joint, value + drift->posed));
  return fits;
}

/* Returns whether the joint has moved on its parent. */
static gboolean
follow_joint (const Following *following, const MtPart *old, const JointDrift *drift)
{
  const MtTransform motion =
    mt_transform_compose (get_change (following, old->joint.parent), drift->on_parent.motion);

  if (mt_transform_is_near (&motion, &MT_TRANSFORM_IDENTITY, NOISE))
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
        complete (following, loop->parts[end],
                  mt_drift_of_line (get_changes (following, loop->parts[end]), loop->lines[end]));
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
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  const Following following = { scene, changes, drifts, draft };

  for (guint i = 0; i < count; i++)
    find_drift (&following, g_array_index (outline, MtOutlineRow, i).part);

  for (guint i = 0; i < count; i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (get_changes (&following, part->id) && !follow_contents (&following, part->id, error))
      return NULL;
    if (!mt_part_is_root (part) && follow_joint (&following, part, &drifts[i]))
      mt_ids_add (moved, part->id);
    if (!follow_value (&following, part, &drifts[i]) ||
        drifts[i].on_child.evidence == MT_DRIFT_LOST ||
        drifts[i].on_parent.evidence == MT_DRIFT_LOST)
      mt_ids_add (lost, part->id);
  }

  follow_hinges (&following);
  return mt_draft_seal (draft, error);
}

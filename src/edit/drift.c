#include "edit/drift.h"

#include "base/tolerance.h"

/* Lines are one within this many millimetres, or this share of the feature's diameter; and within
 * this sine. Diameters are alike within that share too. */
#define LINE_SLACK 0.05
#define SIZE_SLACK 0.02
#define ANGLE_SLACK 0.01

/* As shares of a changed body's size: how far a feature may be from where its stretching has taken
 * the old one, if its size is known and if it is not. */
#define KNOWN_REACH 0.5
#define GUESSED_REACH 0.15

/* The best so far. */
typedef struct {
  MtDrift drift;
  double cost;
} Search;

static const MtShapeChange *
change_at (const GArray *changes, guint index)
{
  return &g_array_index (changes, MtShapeChange, index);
}

static gboolean
is_rigid (const MtShapeChange *change)
{
  return mt_signature_is_congruent (change->before, change->after);
}

static double
get_scale (const MtShapeChange *change)
{
  return cbrt (fabs (mt_transform_determinant (&change->to_part)));
}

static double
get_size (const MtShapeChange *change)
{
  return get_scale (change) * mt_signature_get_size (change->before);
}

MtTransform
mt_drift_express (MtTransform motion, MtTransform map)
{
  return mt_transform_straighten (
    mt_transform_compose (map, mt_transform_compose (motion, mt_transform_invert_affine (map))));
}

static MtTransform
get_motion (const MtShapeChange *change)
{
  return mt_drift_express (change->motion, change->to_part);
}

/* Where a point of the part is expected, if it belongs to this shape. */
static MtVec3
predict (const MtShapeChange *change, MtVec3 point)
{
  const MtTransform to_file = mt_transform_invert_affine (change->to_part);
  const MtVec3 raw = mt_transform_point (&to_file, point);

  return mt_transform_point (&change->to_part,
                             mt_signature_is_like (change->before, change->after)
                               ? mt_transform_point (&change->motion, raw)
                               : mt_signature_stretch (change->before, change->after, raw));
}

static MtSlot
get_feature (const MtShapeChange *change, gboolean is_old, guint index)
{
  const MtMesh *mesh = is_old ? change->old_mesh : change->mesh;
  MtSlot slot = mt_slot_move (
    mt_slot_from_feature (&g_array_index (mt_mesh_get_features (mesh)->features, MtFeature, index)),
    is_old ? &change->to_part : &change->mesh_to_part);

  slot.axis = mt_vec3_normalize (slot.axis);
  slot.diameter *= get_scale (change);
  slot.length *= get_scale (change);
  return slot;
}

static guint
count_features (const MtMesh *mesh)
{
  return mesh ? mt_mesh_get_features (mesh)->features->len : 0;
}

static gboolean
is_parallel (MtVec3 a, MtVec3 b)
{
  return mt_vec3_length (mt_vec3_cross (a, b)) <= ANGLE_SLACK;
}

/* From @point to the slot's axis. */
static MtVec3
get_offset (const MtSlot *slot, MtVec3 point)
{
  const MtVec3 between = mt_vec3_sub (slot->centre, point);

  return mt_vec3_step (between, slot->axis, -mt_vec3_dot (between, slot->axis));
}

static double
get_slack (const MtSlot *slot)
{
  return mt_max (LINE_SLACK, SIZE_SLACK * slot->diameter);
}

static gboolean
is_on_line (const MtSlot *slot, MtJointLine line)
{
  return slot->type != MT_SLOT_FACE && is_parallel (slot->axis, line.axis) &&
         mt_vec3_length (get_offset (slot, line.pivot)) <= get_slack (slot);
}

static void
offer (Search *search, MtDrift drift, double cost)
{
  if (drift.evidence > search->drift.evidence ||
      (drift.evidence == search->drift.evidence && cost < search->cost))
    *search = (Search){ drift, cost };
}

static gboolean
moves_all (const GArray *changes, MtTransform motion)
{
  for (guint i = 0; i < changes->len; i++) {
    const MtShapeChange *change = change_at (changes, i);
    const MtVec3 before = mt_transform_point (&change->to_part, change->before.centre);

    if (!is_rigid (change) ||
        mt_vec3_distance (mt_transform_point (&motion, before),
                          mt_transform_point (&change->to_part, change->after.centre)) > LINE_SLACK)
      return FALSE;
  }

  return TRUE;
}

/* Where the part goes as a whole, or else the body that is nearest to @point. Only the bodies of an
 * assembly's file take anything along: a whole file may have been moved to put its part right. */
static Search
start_search (const GArray *changes, MtVec3 point)
{
  Search whole = { { MT_TRANSFORM_IDENTITY, changes ? MT_DRIFT_NEARBY : MT_DRIFT_RIGID, 0 },
                   INFINITY };
  Search nearest = whole;

  for (guint i = 0; changes && i < changes->len; i++) {
    const MtShapeChange *change = change_at (changes, i);
    const MtTransform motion = change->is_body ? get_motion (change) : MT_TRANSFORM_IDENTITY;
    const MtVec3 expected = predict (change, point);
    const double gap = mt_box_gap (mt_box_transform (change->mesh->bounds, &change->mesh_to_part),
                                   (MtBox){ expected, expected });
    const double cost = gap + SIZE_SLACK * get_size (change);
    const gboolean is_known =
      !change->is_body || mt_signature_is_like (change->before, change->after);

    /* The largest body's axes are the surest. */
    if (moves_all (changes, motion))
      offer (&whole, (MtDrift){ motion, MT_DRIFT_RIGID, 0 }, -get_size (change));
    if (cost < nearest.cost)
      nearest = (Search){ { motion, is_known ? MT_DRIFT_NEARBY : MT_DRIFT_LOST, 0 }, cost };
  }

  return whole.drift.evidence == MT_DRIFT_RIGID ? whole : nearest;
}

/* Takes @slot onto @found, after @motion. */
static MtDrift
land (MtSlot slot, const MtSlot *found, MtTransform motion, MtVec3 seat)
{
  const double side = copysign (0.5, mt_vec3_dot (mt_vec3_sub (seat, slot.centre), slot.axis));

  slot = mt_slot_move (slot, &motion);

  MtVec3 shift = mt_vec3_step (mt_vec3_sub (found->centre, slot.centre), slot.axis,
                               side * (found->length - slot.length));

  /* The middle of a face that has grown says nothing of where a part stood on it. */
  if (slot.type == MT_SLOT_FACE && fabs (found->diameter - slot.diameter) > LINE_SLACK)
    shift = mt_vec3_scale (slot.axis, mt_vec3_dot (shift, slot.axis));
  if (mt_vec3_length (shift) > MT_TOUCH_TOLERANCE)
    motion.origin = mt_vec3_add (motion.origin, shift);

  return (MtDrift){ motion, MT_DRIFT_FOUND, found->length };
}

static void
seek_slot (Search *search, const MtShapeChange *change, const MtSlot *slot, MtVec3 seat)
{
  const MtTransform motion = get_motion (change);
  const MtSlot moved = mt_slot_move (*slot, &motion);
  const MtVec3 expected = predict (change, slot->centre);
  const double reach = is_rigid (change) ? get_slack (slot) : KNOWN_REACH * get_size (change);

  for (guint i = 0; i < count_features (change->mesh); i++) {
    const MtSlot found = get_feature (change, FALSE, i);
    const double miss = mt_vec3_distance (found.centre, expected);
    const gboolean has_stayed = mt_vec3_distance (found.centre, moved.centre) <= LINE_SLACK;
    const gboolean is_like = slot->type == MT_SLOT_FACE
                               ? mt_vec3_dot (found.axis, moved.axis) > 0
                               : fabs (found.diameter - slot->diameter) <= get_slack (slot);

    /* One that lies where the old one did wins, unless the stretching has brought it there. */
    if (found.type == slot->type && is_parallel (found.axis, moved.axis) && is_like &&
        (miss <= reach || has_stayed))
      offer (search, land (*slot, &found, motion, seat), has_stayed ? miss / 4 : miss);
  }
}

MtDrift
mt_drift_of_slot (const GArray *changes, const MtSlot *slot, MtVec3 seat)
{
  Search search = start_search (changes, slot->centre);

  search.drift.length = slot->length;
  if (search.drift.evidence == MT_DRIFT_RIGID || slot->type > MT_SLOT_FACE)
    return search.drift;

  search.drift.evidence = MT_DRIFT_LOST;
  for (guint i = 0; i < changes->len; i++)
    seek_slot (&search, change_at (changes, i), slot, seat);
  return search.drift;
}

/* The round feature on @line that was nearest to its pivot. */
static gboolean
find_old_feature (const GArray *changes, MtJointLine line, MtSlot *slot)
{
  double least = INFINITY;

  for (guint i = 0; i < changes->len; i++) {
    const MtShapeChange *change = change_at (changes, i);

    for (guint k = 0; k < count_features (change->old_mesh); k++) {
      const MtSlot old = get_feature (change, TRUE, k);

      if (is_on_line (&old, line) && mt_vec3_distance (old.centre, line.pivot) < least) {
        least = mt_vec3_distance (old.centre, line.pivot);
        *slot = old;
      }
    }
  }

  return isfinite (least);
}

/* Without the old mesh, all that is known of the feature is that it lay on @line. */
static void
seek_line (Search *search, const MtShapeChange *change, MtJointLine line)
{
  const MtTransform motion = get_motion (change);
  const MtJointLine moved = mt_joint_line_move (line, &motion);
  const MtVec3 expected = predict (change, line.pivot);
  const gboolean is_stretched = !mt_signature_is_like (change->before, change->after);

  for (guint i = 0; i < count_features (change->mesh); i++) {
    const MtSlot found = get_feature (change, FALSE, i);
    const double miss = mt_vec3_length (get_offset (&found, expected));

    if (is_on_line (&found, moved))
      offer (search, (MtDrift){ motion, MT_DRIFT_FOUND, 0 },
             mt_vec3_distance (found.centre, moved.pivot) + miss);
    else if (is_stretched && found.type != MT_SLOT_FACE && is_parallel (found.axis, line.axis) &&
             miss <= GUESSED_REACH * get_size (change))
      offer (search,
             (MtDrift){ mt_transform_translation (get_offset (&found, line.pivot)),
                        MT_DRIFT_GUESSED, 0 },
             miss);
  }
}

MtDrift
mt_drift_of_line (const GArray *changes, MtJointLine line)
{
  Search search = start_search (changes, line.pivot);
  MtSlot old = { 0 };

  if (search.drift.evidence == MT_DRIFT_RIGID)
    return search.drift;
  if (find_old_feature (changes, line, &old))
    return mt_drift_of_slot (changes, &old, line.pivot);

  for (guint i = 0; i < changes->len; i++)
    if (change_at (changes, i)->is_body && !change_at (changes, i)->old_mesh)
      seek_line (&search, change_at (changes, i), line);
  return search.drift;
}

#include "edit/follow-features.h"

#include "base/tolerance.h"
#include "model/draft.h"
#include "model/loop.h"
#include "model/slot.h"

/* As a share of its diameter: how far a slot may be from where it is expected. */
#define SLACK 0.02

typedef struct {
  const MtPart *old;
  const GArray *before; /* MtRound. */
  const GArray *after;
} Change;

/* What happens to the round @was. One that keeps its direction turns nothing about itself. */
static MtTransform
get_motion (const Change *change, const MtRound *was)
{
  const MtRound *is = mt_rounds_find_again (change->after, was);

  if (!is)
    return MT_TRANSFORM_IDENTITY;
  if (mt_vec3_distance (is->frame.axes[MT_AXIS_Z], was->frame.axes[MT_AXIS_Z]) < MT_EPSILON)
    return mt_transform_translation (mt_vec3_sub (is->frame.origin, was->frame.origin));
  return mt_transform_compose (is->frame, mt_transform_invert (was->frame));
}

static MtTransform
get_slot_motion (const Change *change, guint index)
{
  return get_motion (change, mt_slot_find_round (&g_array_index (change->old->slots, MtSlot, index),
                                                 change->before));
}

/* A hole may have become longer or shorter, so the nearest on its axis counts. */
static const MtSlot *
find_successor (const GArray *found, const MtSlot *slot)
{
  const MtSlot *nearest = NULL;
  const double slack = SLACK * slot->diameter;

  for (guint i = 0; i < found->len; i++) {
    const MtSlot *other = &g_array_index (found, MtSlot, i);
    const MtVec3 apart = mt_vec3_sub (other->centre, slot->centre);
    const double aside =
      mt_vec3_length (slot->type == MT_SLOT_FACE ? apart : mt_vec3_cross (apart, slot->axis));

    if (other->type == slot->type && aside <= slack &&
        fabs (other->diameter - slot->diameter) <= slack &&
        fabs (mt_vec3_dot (other->axis, slot->axis)) > cos (SLACK) &&
        (!nearest || mt_vec3_length (apart) < mt_vec3_distance (nearest->centre, slot->centre)))
      nearest = other;
  }

  return nearest;
}

static void
follow_slots (const Change *change, MtPart *part)
{
  g_autoptr (GArray) were_found = mt_part_list_found_slots (change->old);
  g_autoptr (GArray) found = mt_part_list_found_slots (part);
  g_autoptr (GArray) stored = g_steal_pointer (&part->slots);

  for (guint i = 0; i < stored->len; i++) {
    MtSlot slot = g_array_index (stored, MtSlot, i);

    if (mt_slots_find (were_found, &slot) < were_found->len) {
      const MtRound *is =
        mt_rounds_find_again (change->after, mt_slot_find_round (&slot, change->before));
      const MtTransform motion = get_slot_motion (change, i);

      slot = mt_slot_move (slot, &motion);
      slot.diameter = is ? is->diameter : slot.diameter;

      const MtSlot *successor = find_successor (found, &slot);

      if (!successor)
        continue;
      slot.centre = successor->centre;
      slot.length = successor->length;
    }

    mt_part_put_slot (part, slot, NULL);
  }
}

/* Whether the slot at @index is the first of its partner's, and all of those move as one. */
static gboolean
leads_partner (const Change *change, guint index)
{
  const GArray *slots = change->old->slots;
  const MtTransform motion = get_slot_motion (change, index);

  for (guint i = 0; i < slots->len; i++) {
    if (g_array_index (slots, MtSlot, i).partner != g_array_index (slots, MtSlot, index).partner)
      continue;

    const MtTransform other = get_slot_motion (change, i);

    if (i < index || !mt_transform_is_near (&motion, &other, MT_SAVED_EPSILON))
      return FALSE;
  }

  return TRUE;
}

static const MtSlot *
find_taken (const MtPart *part, MtPartId partner)
{
  for (guint i = 0; part->slots && i < part->slots->len; i++)
    if (g_array_index (part->slots, MtSlot, i).partner == partner)
      return &g_array_index (part->slots, MtSlot, i);

  return NULL;
}

/* Of two holes that lie mouth to mouth, that mouth counts, and not the feature's origin. */
static MtTransform
get_partner_motion (const Change *change, const MtScene *draft, guint index)
{
  const MtSlot *slot = &g_array_index (change->old->slots, MtSlot, index);
  const MtPart *partner = mt_scene_get_part (draft, slot->partner);
  const MtSlot *theirs = find_taken (partner, change->old->id);
  const MtTransform motion = get_slot_motion (change, index);

  if (!theirs || theirs->type != MT_SLOT_HOLE || slot->type != MT_SLOT_HOLE)
    return motion;

  g_autoptr (GArray) found = mt_part_list_found_slots (mt_scene_get_part (draft, change->old->id));
  const MtSlot moved = mt_slot_move (*slot, &motion);
  const MtSlot *successor = find_successor (found, &moved);
  const MtVec3 there = partner->id == change->old->joint.parent
                         ? mt_transform_local_point (&change->old->origin, theirs->centre)
                         : mt_transform_point (&partner->origin, theirs->centre);
  const double side = copysign (1, mt_vec3_dot (mt_vec3_sub (there, slot->centre), slot->axis));
  const double lag = successor
                       ? mt_vec3_dot (mt_vec3_sub (successor->centre, moved.centre), moved.axis) +
                           side * (successor->length - slot->length) / 2
                       : 0;

  return mt_transform_compose (mt_transform_translation (mt_vec3_scale (moved.axis, lag)), motion);
}

static void
follow_partner (MtScene *draft, MtPart *part, MtPartId partner, MtTransform motion)
{
  MtPart *child = partner == part->joint.parent ? part : mt_draft_edit_part (draft, partner);

  if (child->joint.formulas ||
      mt_transform_is_near (&motion, &MT_TRANSFORM_IDENTITY, MT_SAVED_EPSILON))
    return;

  if (child == part) {
    part->joint.pivot = mt_transform_point (&motion, part->joint.pivot);
    part->joint.axis = mt_transform_direction (&motion, part->joint.axis);
  }
  mt_part_set_origin (child, child == part
                               ? mt_transform_compose (part->origin, mt_transform_invert (motion))
                               : mt_transform_compose (motion, child->origin));
}

static void
follow_hinges (const Change *change, GArray *loops)
{
  for (guint i = 0; i < 2 * loops->len; i++) {
    MtLoop *loop = &g_array_index (loops, MtLoop, i / 2);
    MtJointLine *line = &loop->lines[i % 2];

    if (loop->parts[i % 2] == change->old->id) {
      const MtTransform motion = get_motion (
        change, mt_rounds_find (change->before, line->pivot, mt_vec3_normalize (line->axis), 0));
      const MtJointLine moved = mt_joint_line_move (*line, &motion);
      const MtVec3 axis = mt_vec3_normalize (moved.axis);

      /* The two ends must stay level with each other. */
      line->pivot = mt_vec3_step (moved.pivot, axis,
                                  mt_vec3_dot (mt_vec3_sub (line->pivot, moved.pivot), axis));
      line->axis = moved.axis;
    }
  }
}

void
mt_draft_follow_features (MtScene *draft, const MtPart *old, gboolean keeps_order)
{
  MtPart *part = mt_draft_edit_part (draft, old->id);
  g_autoptr (GArray) before = mt_part_list_rounds (old);
  g_autoptr (GArray) after = keeps_order ? mt_part_list_rounds (part) : g_array_ref (before);
  const Change change = { old, before, after };

  if (mt_scene_get_loops (draft)->len > 0 && before->len > 0)
    follow_hinges (&change, mt_draft_edit_loops (draft));
  if (!old->slots || part->failure || part->problem)
    return;

  for (guint i = 0; i < old->slots->len; i++) {
    const MtPartId partner =
      mt_slot_get_taker (draft, old->id, &g_array_index (old->slots, MtSlot, i));

    if (partner != MT_NO_PART && leads_partner (&change, i))
      follow_partner (draft, part, partner, get_partner_motion (&change, draft, i));
  }

  follow_slots (&change, part);
}

/* Between the diameters by which the part is mated to its parent; NAN if it is not. */
static double
measure_play (const MtScene *scene, const MtPart *part)
{
  const MtSlot *own = mt_part_is_root (part) ? NULL : find_taken (part, part->joint.parent);
  const MtSlot *other =
    own ? find_taken (mt_scene_get_part (scene, part->joint.parent), part->id) : NULL;

  return !other                                                  ? NAN
         : own->type == MT_SLOT_FACE || own->type == other->type ? 0
                                                                 : own->diameter - other->diameter;
}

static gboolean
is_reshaped (const MtScene *before, const MtScene *after, MtPartId id)
{
  const MtPart *was = mt_scene_get_part (before, id);
  const MtPart *is = mt_scene_get_part (after, id);

  return !mt_shapes_equal (was->shapes, is->shapes) && !is->members &&
         mt_vec3_distance (was->scale, is->scale) == 0;
}

void
mt_scene_warn_of_broken_mates (const MtScene *before, const MtScene *after, MtWarnings *warnings)
{
  for (guint i = 0; i < mt_scene_count_parts (after); i++) {
    const MtPart *is = mt_scene_part_at (after, i);
    const MtPart *was = mt_scene_get_part (before, is->id);
    const MtPartId parent = is->joint.parent;
    const double play = was && was->joint.parent == parent ? measure_play (before, was) : NAN;

    if (!isnan (play) && !(fabs (measure_play (after, is) - play) <= MT_TOUCH_TOLERANCE) &&
        (is_reshaped (before, after, is->id) || is_reshaped (before, after, parent)))
      mt_warn_at (warnings, NULL, 0,
                  _ ("“%s” no longer fits “%s” as it was mated. Their joint stays."), is->name,
                  mt_scene_get_part (after, parent)->name);
  }
}

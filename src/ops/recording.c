#include "ops/recording.h"

#include "base/tolerance.h"
#include "edit/path.h"
#include "model/compound.h"
#include "model/measures.h"
#include "model/part-pair.h"
#include "model/slot.h"

static gboolean
differs (MtVec3 a, MtVec3 b)
{
  return mt_vec3_length (mt_vec3_sub (a, b)) > MT_EPSILON;
}

static void
record_place (MtScript *script, const MtScene *scene, const MtPart *wanted)
{
  const MtPart *part = mt_scene_get_part (scene, wanted->id);
  const MtPlacement placement = wanted->placement;

  if (!mt_vec3_equal (part->scale, wanted->scale))
    mt_script_add (script, scene, "place %P --scale=%V", part->id, wanted->scale);
  if (!differs (part->placement.at, placement.at) &&
      !differs (part->placement.rotate, placement.rotate))
    return;

  mt_script_add (script, scene, "place %P --at=%V --rotate=%R", part->id, placement.at,
                 placement.rotate);
  if (!mt_part_is_root (part))
    mt_script_extend (script, scene, "--in-parent");
}

void
mt_record_pose (MtScript *script, const MtScene *scene, const MtScene *wanted)
{
  gboolean has_begun = FALSE;

  for (guint i = 0; i < mt_scene_count_parts (wanted); i++)
    record_place (script, scene, mt_scene_part_at (wanted, i));

  for (guint i = 0; i < mt_scene_count_parts (wanted); i++) {
    const MtPart *part = mt_scene_part_at (wanted, i);
    const double value = mt_scene_get_value (wanted, part->id);

    if (part->joint.leaders || value == mt_scene_get_value (scene, part->id))
      continue;

    if (!has_begun)
      mt_script_add (script, scene, "pose --at-once --save");
    mt_script_extend (script, scene, "%J=%f", part->id,
                      mt_joint_type_to_user (part->joint.type, value));
    has_begun = TRUE;
  }
}

/* Only what differs from the default, or from the joint that is there, is said. */
void
mt_record_joint (MtScript *script, const MtScene *scene, MtPartId id, MtJointSpec spec)
{
  const MtPart *part = mt_scene_get_part (scene, id);
  MtJointSpec base = mt_part_is_root (part)
                       ? mt_joint_spec_default (scene, id, MT_NO_PART, MT_JOINT_FIXED)
                       : mt_joint_spec_current (scene, id);
  g_autofree char *usual = g_strconcat (part->name, "_joint", NULL);
  g_autofree char *name =
    spec.name || !base.name ? g_strdup (spec.name) : mt_scene_free_joint_name (scene, usual, id);

  mt_script_add (script, scene, mt_part_is_root (part) ? "attach %P" : "joint %J", id);
  if (spec.parent != base.parent)
    mt_script_extend (script, scene, "--to=%P", spec.parent);
  if (spec.type != base.type || mt_part_is_root (part))
    mt_script_extend (script, scene, "--joint=%s", mt_joint_type_names[spec.type]);
  if (g_strcmp0 (name, base.name) != 0)
    mt_script_extend (script, scene, "--name=%s", name);
  if (differs (spec.line.axis, base.line.axis))
    mt_script_extend (script, scene, "--axis=%V", spec.line.axis);
  if (differs (spec.line.pivot, base.line.pivot))
    mt_script_extend (script, scene, "--pivot=%V", spec.line.pivot);

  mt_joint_spec_set_type (&base, spec.type);
  if (mt_joint_type_has_limits (spec.type) &&
      (spec.limits.from != base.limits.from || spec.limits.to != base.limits.to))
    mt_script_extend (script, scene, "--limits=%f,%f",
                      mt_joint_type_to_user (spec.type, spec.limits.from),
                      mt_joint_type_to_user (spec.type, spec.limits.to));
}

void
mt_record_slot (MtScript *script, const MtScene *scene, MtPartId id, const MtSlot *old,
                const MtSlot *slot)
{
  g_autoptr (GArray) slots = mt_part_list_slots (mt_scene_get_part (scene, id));

  if (old)
    mt_script_add (script, scene, slot ? "slots %P --edit=%u" : "slots %P --hide=%u", id,
                   mt_slots_find (slots, old) + 1);
  else
    mt_script_add (script, scene, "slots %P --add=%s", id, mt_slot_type_names[slot->type]);
  if (!slot)
    return;

  mt_script_extend (script, scene, "--in-part --at=%V --axis=%V --length=%f", slot->centre,
                    slot->axis, slot->length);
  if (mt_slot_is_gear (slot))
    mt_script_extend (script, scene, "--across=%V --teeth=%u --module=%f", slot->across,
                      slot->teeth, slot->module);
  else if (mt_slot_is_rectangular (slot))
    mt_script_extend (script, scene, "--across=%V --size=%f,%f", slot->across, slot->diameter,
                      slot->height);
  else
    mt_script_extend (script, scene, "--diameter=%f", slot->diameter);
}

void
mt_record_new_joint (MtScript *script, const MtScene *scene, MtPartId id, MtJointSpec spec,
                     const char *type)
{
  const MtPart *part = mt_scene_get_part (scene, id);

  if (mt_part_is_root (part))
    mt_script_add (script, scene, "attach %P", id);
  else
    mt_script_add (script, scene, "joint %s",
                   mt_scene_get_compound (scene, part).count > 0 ? part->joint.compound_name
                                                                 : part->joint.name);

  mt_script_extend (script, scene, "--to=%P --joint=%s --axis=%V --pivot=%V", spec.parent, type,
                    spec.line.axis, spec.line.pivot);
  if (spec.name)
    mt_script_extend (script, scene, "--name=%s", spec.name);
  if (mt_joint_type_has_limits (spec.type))
    mt_script_extend (script, scene, "--limits=%f,%f",
                      mt_joint_type_to_user (spec.type, spec.limits.from),
                      mt_joint_type_to_user (spec.type, spec.limits.to));
}

void
mt_record_owner (MtScript *script, const MtScene *scene, MtOwner owner)
{
  static const char *const commands[] = {
    [MT_OWNER_ASSEMBLY] = "settings",
    [MT_OWNER_PART] = "set %P",
    [MT_OWNER_JOINT] = "joint %J",
    [MT_OWNER_SHAPE] = "shape %P --edit=%u",
  };

  if (owner.kind == MT_OWNER_SENSOR)
    mt_script_add (script, scene, "sensor %P --name=%s", owner.part,
                   ((const MtSensor *) mt_owner_find (scene, owner))->name);
  else
    mt_script_add (script, scene, commands[owner.kind], owner.part, owner.index + 1);
}

void
mt_record_allowed (MtScript *script, const MtScene *scene, const GArray *pairs)
{
  for (guint i = 0; i < pairs->len; i++) {
    const MtPartPair pair = mt_part_pair_at (pairs, i);

    if (pair.first != MT_NO_PART)
      mt_script_add (script, scene, "allow %P %P", pair.first, pair.second);
  }
}

gboolean
mt_record_path (MtScript *script, const MtScene *scene, const MtScene *start, MtPartId id,
                const GArray *way, gboolean was_put_in, GError **error)
{
  g_autoptr (MtScene) seated =
    was_put_in ? mt_scene_ref (scene) : mt_edit_put_back (scene, start, id, error);

  if (!seated)
    return FALSE;

  mt_record_pose (script, scene, seated);
  mt_script_add (script, scene, was_put_in ? "path %P --last" : "path %P", id);

  /* The seat is left out, unless it is all that there is. */
  for (guint i = MIN (1, way->len - 1); i < way->len; i++) {
    const MtPlacement corner =
      mt_placement_from_frame (g_array_index (way, MtTransform, was_put_in ? way->len - 1 - i : i));

    mt_script_extend (script, scene, "--through=%V,%R", corner.at, corner.rotate);
  }

  return TRUE;
}

static void
record_shift (MtScript *script, const MtDrag *drag)
{
  const MtTransform motion = drag->is_guided ? drag->reached : mt_drag_get_motion (drag);
  const MtVec3 pivot = drag->handle.frame.origin;
  const MtVec3 by = mt_vec3_sub (mt_transform_point (&motion, pivot), pivot);
  const MtQuaternion turn = mt_transform_to_quaternion (&motion);
  const MtVec3 axis = mt_vec3 (turn.x, turn.y, turn.z);
  const gboolean turns = differs (axis, MT_VEC3_ZERO);

  if (turns || differs (by, MT_VEC3_ZERO))
    mt_script_add (script, drag->start, "shift %L", drag->parts);
  if (turns)
    mt_script_extend (script, drag->start, "--angle=%f --axis=%V --pivot=%V",
                      mt_degrees (2 * atan2 (mt_vec3_length (axis), turn.w)),
                      mt_vec3_normalize (axis), pivot);
  if (differs (by, MT_VEC3_ZERO))
    mt_script_extend (script, drag->start, "--by=%V", by);
}

/* It takes @moved, which is NULL if the edit failed. */
static gboolean
record_moved (MtScript *script, const MtScene *scene, MtScene *moved)
{
  g_autoptr (MtScene) taken = moved;

  if (taken)
    mt_record_pose (script, scene, taken);
  return taken != NULL;
}

gboolean
mt_record_drag (MtScript *script, const MtDrag *drag, GError **error)
{
  if (drag->handle.kind == MT_DRAG_JOINT || mt_drag_scales (drag))
    return record_moved (script, drag->start, mt_drag_apply (drag, error));

  record_shift (script, drag);
  return TRUE;
}

gboolean
mt_record_drag_mate (MtScript *script, const MtDragMate *drag, GError **error)
{
  const MtScene *scene = drag->start;

  if (drag->touched == MT_NO_PART)
    return record_moved (script, scene, mt_drag_mate_carry (drag, error));

  mt_script_add (script, scene, "mate %P %P --by=%s --grip=%V --near=%V", drag->held, drag->touched,
                 mt_mate_kind_names[drag->kind], drag->grip, drag->point);
  if (drag->choice > 0)
    mt_script_extend (script, scene, "--choice=%u", drag->choice + 1);
  if (drag->options.flip)
    mt_script_extend (script, scene, "--flip");
  if (drag->options.angle != 0)
    mt_script_extend (script, scene, "--angle=%f", mt_degrees (drag->options.angle));
  if (drag->options.offset != 0)
    mt_script_extend (script, scene, "--offset=%f", drag->options.offset);
  return TRUE;
}

static char *
spell_sizes (const MtShape *shape)
{
  return mt_shape_spell_measures (shape, MT_MEASURE_SIZE,
                                  (guint) mt_shape_kind_count_sizes (shape->kind), ",");
}

void
mt_record_feature (MtScript *script, const char *part, const MtShape *shape)
{
  g_autofree char *sizes = spell_sizes (shape);
  g_autofree char *at = mt_shape_spell_measures (shape, MT_MEASURE_AT, 3, ",");
  g_autofree char *rotate = mt_shape_spell_measures (shape, MT_MEASURE_ROTATE, 3, ",");
  g_autofree char *outline = mt_shape_spell_outline (shape);

  mt_script_add (script, NULL, "shape %s --add=%s --%s=%s --at=%s --rotate=%s", part,
                 mt_shape_kind_names[shape->kind], shape->screw ? "screw" : "size",
                 shape->screw ? shape->screw : sizes, at, rotate);
  if (outline)
    mt_script_extend (script, NULL, "--outline=%s", outline);
  if (shape->is_void && mt_shape_kinds[shape->kind].effect == MT_EFFECT_ADDS)
    mt_script_extend (script, NULL, "--void");
}

void
mt_record_feature_drag (MtScript *script, const MtScene *scene, MtPartId id, guint index,
                        const MtShape *shape, guint measure)
{
  g_auto (MtShape) settled = mt_shape_copy (shape);

  mt_formulas_settle (&settled.formulas, settled.placement, mt_scene_get_dimensions (scene));

  g_autofree char *text = measure == MT_MEASURE_AT
                            ? mt_shape_spell_measures (&settled, MT_MEASURE_AT, 3, ",")
                            : spell_sizes (shape);

  mt_script_add (script, scene, "shape %P --edit=%u --%s=%s", id, index + 1,
                 measure == MT_MEASURE_AT ? "at" : "size", text);
}

#include "edit/copy.h"

#include "base/error.h"
#include "base/text.h"
#include "edit/seal.h"
#include "model/allowed.h"
#include "model/draft.h"
#include "model/loop.h"
#include "model/measures.h"
#include "model/part-pair.h"
#include "model/slot.h"

typedef struct {
  const MtScene *scene;
  MtScene *draft;
  GHashTable *copies;        /* The id of each original's copy. */
  const MtTransform *mirror; /* In the world; NULL for a plain copy. */
  MtVec3 normal;             /* Of the mirror. */
} Copying;

static gboolean
swap_side (const GMatchInfo *match, GString *result, gpointer data)
{
  static const char *const sides[] = {
    "left", "right", "Left",  "Right",  "LEFT", "RIGHT", "l",  "r",
    "L",    "R",     "links", "rechts", "左",   "右",    NULL,
  };
  g_autofree char *found = g_match_info_fetch (match, 0);

  g_string_append (result, sides[mt_text_index (sides, found) ^ 1]);
  return FALSE;
}

static char *
copied_name (const Copying *copying, const char *name)
{
  if (!copying->mirror)
    return g_strdup (name);

  g_autoptr (GRegex) side = g_regex_new (
    "(?<!\\p{L})(left|right|LEFT|RIGHT|links|rechts|[lrLR])(?!\\p{L})|(Left|Right)(?!\\p{Ll})|[左右]",
    0, 0, NULL);
  g_autofree char *swapped = g_regex_replace_eval (side, name, -1, 0, 0, swap_side, NULL, NULL);

  return g_str_equal (swapped, name) ? g_strdup_printf (_ ("%s mirrored"), name)
                                     : g_steal_pointer (&swapped);
}

static MtAxis
find_squarest_axis (const Copying *copying, MtTransform frame)
{
  const MtVec3 leaning = mt_vec3_abs (mt_transform_local_direction (&frame, copying->normal));
  int axis = 0;

  while (axis < 2 && mt_vec3_get (leaning, axis) < mt_vec3_largest (leaning))
    axis++;
  return (MtAxis) axis;
}

/* The part's parent stands where it will already. @original is the parent that it had. */
static void
mirror_formulas (const Copying *copying, MtPart *part, MtPartId original)
{
  const MtTransform change = mt_transform_compose (
    mt_transform_invert (mt_scene_get_frame (copying->draft, part->joint.parent)),
    mt_transform_compose (*copying->mirror, mt_scene_get_frame (copying->scene, original)));

  mt_formulas_turn (&part->joint.formulas, &change);
}

/* A mirrored frame is left-handed. Reversing one @axis makes it right-handed again, and the part's
 * scale takes the reflection over. */
static MtTransform
reflect (const Copying *copying, MtPart *part, const MtPart *original, MtAxis axis)
{
  const MtTransform frame = mt_scene_get_frame (copying->scene, original->id);
  const MtTransform flip =
    mt_transform_scaling (mt_vec3_step (MT_VEC3_ONE, mt_vec3_unit (axis), -2));

  /* A mirror reverses the sense of every turn. */
  part->scale = mt_transform_direction (&flip, part->scale);
  part->joint.pivot = mt_transform_direction (&flip, part->joint.pivot);
  part->joint.axis = mt_vec3_scale (mt_transform_direction (&flip, part->joint.axis),
                                    mt_joint_type_turns (part->joint.type) ? -1 : 1);

  mirror_formulas (copying, part, original->joint.parent);
  mt_part_move_masses (part, &flip);
  mt_part_move_sensors (part, &flip);
  g_clear_pointer (&part->path, g_array_unref);
  for (guint i = 0; part->slots && i < part->slots->len; i++)
    g_array_index (part->slots, MtSlot, i) =
      mt_slot_move (g_array_index (part->slots, MtSlot, i), &flip);

  return mt_transform_compose (*copying->mirror, mt_transform_compose (frame, flip));
}

static void
own_slots (MtPart *part)
{
  g_autoptr (GArray) shared = part->slots;

  part->slots = shared ? g_array_copy (shared) : NULL;
}

static gboolean
copy_part (Copying *copying, const MtPart *original, GError **error)
{
  g_autofree char *wanted = copied_name (copying, original->name);
  g_autofree char *name = mt_scene_free_part_name (copying->draft, wanted);
  MtPart *part = mt_draft_add_copy (copying->draft, original, name);
  const MtPartId copied_parent = GPOINTER_TO_UINT (
    g_hash_table_lookup (copying->copies, GUINT_TO_POINTER (original->joint.parent)));

  g_hash_table_insert (copying->copies, GUINT_TO_POINTER (original->id),
                       GUINT_TO_POINTER (part->id));
  mt_draft_set_value (copying->draft, part->id, mt_scene_get_value (copying->scene, original->id));

  own_slots (part);
  g_clear_pointer (&part->planning_group, g_ref_string_release);
  if (part->role == MT_ROLE_FIXED)
    part->role = MT_ROLE_FLOATING;
  if (copied_parent != MT_NO_PART)
    part->joint.parent = copied_parent;

  if (part->joint.name) {
    g_autofree char *own = g_steal_pointer (&part->joint.name);
    g_autofree char *joint_name = copied_name (copying, own);

    part->joint.name = mt_scene_free_joint_name (copying->draft, joint_name, MT_NO_PART);
  }

  if (part->joint.compound_name) {
    g_autoptr (GRefString) own = part->joint.compound_name;
    g_autofree char *whole = g_strconcat (part->name, "_joint", NULL);

    part->joint.compound_name = g_ref_string_new (whole);
  }

  if (!copying->mirror)
    return TRUE;

  const MtTransform frame = mt_scene_get_frame (copying->scene, original->id);

  mt_draft_stand_at (copying->draft, part->id,
                     reflect (copying, part, original, find_squarest_axis (copying, frame)));
  return mt_draft_bake (copying->draft, part, error);
}

/* @id itself if that part has no copy. */
static MtPartId
copy_of (MtPartId id, gpointer copying)
{
  gconstpointer copy =
    g_hash_table_lookup (((const Copying *) copying)->copies, GUINT_TO_POINTER (id));

  return copy ? GPOINTER_TO_UINT (copy) : id;
}

/* A copy follows the copy of its leader, and is mated with the copy of its partner. */
static void
tie_copies (Copying *copying)
{
  for (guint i = mt_scene_count_parts (copying->scene); i < mt_scene_count_parts (copying->draft);
       i++) {
    MtPart *part = mt_draft_edit_part (copying->draft, mt_scene_part_at (copying->draft, i)->id);

    mt_joint_rename_leaders (&part->joint, copy_of, copying);
    for (guint k = 0; part->slots && k < part->slots->len; k++)
      g_array_index (part->slots, MtSlot, k).partner =
        copy_of (g_array_index (part->slots, MtSlot, k).partner, copying);
  }
}

/* Each copy is its original flipped by the ratio of their scales. */
static gboolean
close_copies (Copying *copying, GError **error)
{
  const GArray *loops = mt_scene_get_loops (copying->scene);

  for (guint i = 0; i < loops->len; i++) {
    MtLoop loop = g_array_index (loops, MtLoop, i);
    int copied = 0;

    for (int k = 0; k < 2; k++) {
      const MtVec3 before = mt_scene_get_part (copying->scene, loop.parts[k])->scale;
      const MtPart *copy = mt_scene_get_part (copying->draft, copy_of (loop.parts[k], copying));
      const MtTransform flip = mt_transform_scaling (
        mt_vec3 (copy->scale.x / before.x, copy->scale.y / before.y, copy->scale.z / before.z));

      copied += copy->id != loop.parts[k];
      loop.parts[k] = copy->id;
      loop.lines[k] = (MtJointLine){ mt_transform_point (&flip, loop.lines[k].pivot),
                                     mt_transform_direction (&flip, loop.lines[k].axis) };
    }

    if (copied == 2 && !mt_draft_add_loop (copying->draft, loop, error))
      return FALSE;
  }

  return TRUE;
}

/* What may overlap in the original may in the copy. */
static gboolean
allow_copies (Copying *copying, GError **error)
{
  const GArray *allowed = mt_scene_get_allowed (copying->scene);
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));

  for (guint i = 0; i < allowed->len; i++) {
    const MtPartPair pair = g_array_index (allowed, MtPartPair, i);
    const MtPartPair copy =
      mt_part_pair (copy_of (pair.first, copying), copy_of (pair.second, copying));

    g_array_append_val (pairs, copy);
  }

  return mt_draft_allow (copying->draft, pairs, error);
}

static MtScene *
copy_limb (Copying copying, MtPartId id, gboolean limb, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (copying.scene);
  g_autoptr (GHashTable) copies = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) outline = mt_scene_outline (copying.scene);

  copying.draft = draft;
  copying.copies = copies;

  for (guint i = 0; i < outline->len; i++) {
    const MtPart *part = g_array_index (outline, MtOutlineRow, i).part;

    if ((limb ? mt_scene_is_carried_by (copying.scene, part->id, id) : part->id == id) &&
        !copy_part (&copying, part, error))
      return NULL;
  }

  tie_copies (&copying);
  return allow_copies (&copying, error) && close_copies (&copying, error)
           ? mt_draft_seal (draft, error)
           : NULL;
}

MtScene *
mt_edit_duplicate (const MtScene *scene, MtPartId id, gboolean limb, GError **error)
{
  return copy_limb ((Copying){ .scene = scene }, id, limb, error);
}

MtScene *
mt_edit_mirror (const MtScene *scene, MtPartId id, MtAxis axis, GError **error)
{
  const MtPartId root = mt_scene_get_root (scene, id);
  const MtTransform frame = mt_scene_get_frame (scene, root == id ? MT_NO_PART : root);
  const MtTransform flip =
    mt_transform_scaling (mt_vec3_step (MT_VEC3_ONE, mt_vec3_unit (axis), -2));
  const MtTransform mirror =
    mt_transform_compose (frame, mt_transform_compose (flip, mt_transform_invert (frame)));

  return copy_limb ((Copying){ .scene = scene, .mirror = &mirror, .normal = frame.axes[axis] }, id,
                    TRUE, error);
}

/* Tools and flanges point along z or x, so it is y that turns round. */
MtScene *
mt_edit_reflect (const MtScene *scene, MtAxis axis, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  const MtTransform mirror =
    mt_transform_scaling (mt_vec3_step (MT_VEC3_ONE, mt_vec3_unit (axis), -2));
  const Copying copying = {
    .scene = scene, .draft = draft, .mirror = &mirror, .normal = mt_vec3_unit (axis)
  };

  for (guint i = 0; i < outline->len; i++) {
    const MtPart *was = g_array_index (outline, MtOutlineRow, i).part;
    MtPart *part = mt_draft_edit_part (draft, was->id);

    own_slots (part);
    mt_draft_stand_at (draft, part->id,
                       reflect (&copying, part, was, mt_part_is_root (part) ? axis : MT_AXIS_Y));
    mt_draft_scale_hinges (draft, part->id,
                           mt_vec3 (part->scale.x / was->scale.x, part->scale.y / was->scale.y,
                                    part->scale.z / was->scale.z));
    if (!mt_draft_bake (draft, part, error))
      return NULL;
  }

  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_isolate (const MtScene *scene, MtPartId id, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_new ();
  const MtPart *original = mt_scene_get_part (scene, id);
  MtPart *part = mt_draft_add_copy (draft, original, original->name);

  mt_joint_clear (&part->joint);
  mt_part_set_placement (part, (MtPlacement){ 0 });
  part->role = MT_ROLE_FIXED;
  g_clear_pointer (&part->path, g_array_unref);
  g_clear_pointer (&part->planning_group, g_ref_string_release);

  mt_draft_describe (draft, original->name, NULL);
  if (mt_scene_get_dimensions (scene))
    mt_draft_set_dimensions (draft, (GArray *) mt_scene_get_dimensions (scene));
  if (mt_scene_get_textures (scene))
    mt_draft_set_textures (draft, mt_scene_get_textures (scene));
  return mt_draft_seal (draft, error);
}

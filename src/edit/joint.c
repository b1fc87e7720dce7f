#include "edit/joint.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "edit/seal.h"
#include "model/compound.h"
#include "model/coupling.h"
#include "model/draft.h"
#include "model/foreign.h"
#include "model/ids.h"
#include "model/kept-mjcf.h"
#include "model/poses.h"
#include "model/property.h"

MtJointSpec
mt_joint_spec_default (const MtScene *scene, MtPartId id, MtPartId parent, MtJointType type)
{
  const MtTransform frame = mt_scene_get_frame (scene, id);

  return (MtJointSpec){
    NULL, parent, type, { frame.origin, frame.axes[MT_AXIS_Z] }, mt_joint_type_default_limits (type)
  };
}

MtJointSpec
mt_joint_spec_current (const MtScene *scene, MtPartId id)
{
  const MtJoint *joint = &mt_scene_get_part (scene, id)->joint;

  return (MtJointSpec){ joint->name, joint->parent, joint->type,
                        mt_scene_get_joint_line (scene, id), joint->limits };
}

void
mt_joint_spec_set_type (MtJointSpec *spec, MtJointType type)
{
  if (spec->type != type)
    spec->limits = mt_joint_type_default_limits (type);
  spec->type = type;
}

/* Keeps @typed if @wanted is the same but for rounding. */
static MtVec3
keep_typed (MtVec3 typed, MtVec3 meant, MtVec3 wanted)
{
  return mt_vec3_distance (meant, wanted) <= MT_EPSILON ? typed : wanted;
}

static guint
find_next_serial (const MtScene *scene)
{
  guint last = 0;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    last = MAX (last, mt_scene_part_at (scene, i)->joint.serial);
  return last + 1;
}

static MtScene *
set_joint (const MtScene *scene, MtPartId id, MtJointSpec spec, MtRemap remap, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);
  MtJoint *joint = &part->joint;
  const MtTransform frame = mt_scene_get_frame (scene, id);
  const MtVec3 axis = mt_vec3_normalize (mt_transform_local_direction (&frame, spec.line.axis));
  g_autofree char *default_name = g_strconcat (part->name, "_joint", NULL);
  const MtPartId new_root = mt_scene_get_root (scene, spec.parent);
  const double value = mt_remap_apply (remap, mt_scene_get_value (scene, id));

  /* What stood firm still does when it is hung on something loose. */
  if (part->role == MT_ROLE_FIXED && mt_scene_get_part (scene, new_root)->role == MT_ROLE_FLOATING)
    mt_draft_edit_part (draft, new_root)->role = MT_ROLE_FIXED;
  part->role = MT_ROLE_FLOATING;

  mt_draft_remap_couplings (draft, id, remap);
  if (!joint->name)
    joint->serial = find_next_serial (scene);

  char *name =
    spec.name ? g_strdup (spec.name) : mt_scene_free_joint_name (scene, default_name, id);

  mt_draft_rename_in_foreign (draft, MT_NAME_OF_JOINT, joint->name, name);
  g_free (joint->name);
  joint->name = name;

  mt_draft_remap_foreign (draft, id, remap);
  mt_draft_remap_mjcf (draft, id, remap);
  if (remap.factor == 0) {
    g_clear_pointer (&joint->compound_name, g_ref_string_release);
    g_clear_pointer (&joint->mjcf, g_ref_string_release);
    g_clear_pointer (&joint->foreign, g_ref_string_release);
    mt_properties_reset (MT_OWNER_JOINT, joint);
    joint->passive = FALSE;
  }

  if (joint->parent != spec.parent)
    g_clear_pointer (&joint->formulas, g_ptr_array_unref);
  joint->is_stacked &= joint->parent == spec.parent;
  joint->parent = spec.parent;
  joint->type = spec.type;
  joint->axis = keep_typed (joint->axis, mt_vec3_normalize (joint->axis), axis);
  joint->pivot = mt_transform_local_point (&frame, spec.line.pivot);
  joint->limits =
    mt_joint_type_has_limits (spec.type) ? spec.limits : mt_joint_type_default_limits (spec.type);

  if (!joint->leaders && !joint->passive && !mt_span_is_empty (joint->limits) &&
      !mt_joint_check_value (joint, value, error)) {
    g_prefix_error (error, "%s ", _ ("The limits must include where the part stands."));
    return NULL;
  }

  mt_draft_set_value (draft, id, value);
  mt_draft_remap_poses (draft, id, remap);
  mt_draft_stand_at (draft, id, frame);

  return mt_draft_seal (draft, error);
}

static gboolean
check_attached (const MtScene *scene, MtPartId id, GError **error)
{
  const MtPart *part = mt_scene_get_part (scene, id);

  return !mt_part_is_root (part) ||
         mt_refuse (error, _ ("“%s” is not attached to anything."), part->name);
}

/* Takes away the frames within the part's joint, if that is a compound one, and fixes it. */
static MtScene *
collapse (const MtScene *scene, MtPartId id, GError **error)
{
  const MtCompound compound = mt_scene_get_compound (scene, mt_scene_get_part (scene, id));

  if (compound.count == 0)
    return mt_scene_ref (scene);

  g_autoptr (MtScene) fixed = set_joint (
    scene, id, mt_joint_spec_default (scene, id, compound.steps[0]->joint.parent, MT_JOINT_FIXED),
    (MtRemap){ .factor = 0 }, error);
  g_autoptr (MtScene) draft = fixed ? mt_draft_fork (fixed) : NULL;

  for (guint i = compound.count - 1; draft && i-- > 0;)
    mt_draft_remove_part (draft, compound.steps[i]->id);

  return draft ? mt_draft_seal (draft, error) : NULL;
}

MtScene *
mt_edit_attach (const MtScene *scene, MtPartId id, MtJointSpec spec, GError **error)
{
  g_autoptr (MtScene) simple = collapse (scene, id, error);

  if (simple && !mt_scene_get_part (simple, spec.parent))
    mt_refuse (error, _ ("“%s” is only a frame within the joint that this would replace."),
               mt_scene_get_part (scene, spec.parent)->name);
  else if (simple)
    return set_joint (simple, id, spec, (MtRemap){ .factor = 0 }, error);

  return NULL;
}

MtScene *
mt_edit_attach_compound (const MtScene *scene, MtPartId id, MtJointSpec spec, MtCompoundType type,
                         GError **error)
{
  mt_joint_spec_set_type (&spec, MT_JOINT_CONTINUOUS);

  g_autoptr (MtScene) simple = mt_edit_attach (scene, id, spec, error);
  g_autoptr (MtScene) draft = simple ? mt_draft_fork (simple) : NULL;

  if (draft)
    mt_draft_unfold (draft, mt_draft_edit_part (draft, id), type);
  return draft ? mt_draft_seal (draft, error) : NULL;
}

MtScene *
mt_edit_joint (const MtScene *scene, MtPartId id, MtJointSpec spec, GError **error)
{
  const MtJointType old_type = mt_scene_get_part (scene, id)->joint.type;
  MtRemap remap = { .factor = 1 };

  if (spec.type != old_type && mt_joint_type_turns (spec.type) && mt_joint_type_turns (old_type))
    remap.wraps = TRUE;
  else if (spec.type != old_type)
    remap.factor = 0;

  return check_attached (scene, id, error) ? set_joint (scene, id, spec, remap, error) : NULL;
}

static MtScene *
reparent (const MtScene *scene, MtPartId id, MtPartId parent, GError **error)
{
  const MtCompound compound = mt_scene_get_compound (scene, mt_scene_get_part (scene, id));

  if (compound.count > 0 && parent != MT_NO_PART)
    id = compound.steps[0]->id;

  MtJointSpec spec = mt_joint_spec_current (scene, id);

  if (spec.parent == parent)
    return mt_scene_ref (scene);
  if (parent == MT_NO_PART)
    return mt_edit_detach (scene, id, error);
  if (spec.parent == MT_NO_PART)
    return mt_edit_attach (scene, id, mt_joint_spec_default (scene, id, parent, MT_JOINT_FIXED),
                           error);

  spec.parent = parent;
  return mt_edit_joint (scene, id, spec, error);
}

MtScene *
mt_edit_reparent (const MtScene *scene, const GArray *ids, MtPartId parent, GError **error)
{
  g_autoptr (GArray) moved =
    parent == MT_NO_PART ? g_array_copy ((GArray *) ids) : mt_ids_topmost (ids, scene);
  g_autoptr (MtScene) edited = mt_scene_ref (scene);

  for (guint i = 0; i < moved->len; i++)
    if (!mt_scene_advance (&edited,
                           reparent (edited, g_array_index (moved, MtPartId, i), parent, error)))
      return NULL;

  return g_steal_pointer (&edited);
}

MtScene *
mt_edit_flip_joint (const MtScene *scene, MtPartId id, GError **error)
{
  MtJointSpec spec = mt_joint_spec_current (scene, id);

  spec.line.axis = mt_vec3_scale (spec.line.axis, -1);
  spec.limits = (MtSpan){ -spec.limits.to, -spec.limits.from };

  return check_attached (scene, id, error)
           ? set_joint (scene, id, spec, (MtRemap){ .factor = -1 }, error)
           : NULL;
}

MtScene *
mt_edit_zero_joint (const MtScene *scene, MtPartId id, GError **error)
{
  MtJointSpec spec = mt_joint_spec_current (scene, id);
  const double value = mt_scene_get_value (scene, id);

  spec.limits = (MtSpan){ spec.limits.from - value, spec.limits.to - value };
  return check_attached (scene, id, error)
           ? set_joint (scene, id, spec, (MtRemap){ .factor = 1, .offset = -value }, error)
           : NULL;
}

MtScene *
mt_edit_detach (const MtScene *scene, MtPartId id, GError **error)
{
  g_autoptr (MtScene) simple =
    check_attached (scene, id, error) ? collapse (scene, id, error) : NULL;

  if (!simple)
    return NULL;

  g_autoptr (MtScene) draft = mt_draft_fork (simple);
  MtPart *part = mt_draft_edit_part (draft, id);

  mt_draft_remap_couplings (draft, id, (MtRemap){ .factor = 0 });
  mt_joint_clear (&part->joint);
  mt_draft_set_value (draft, id, 0);
  mt_draft_stand_at (draft, id, mt_scene_get_frame (scene, id));

  return mt_draft_seal (draft, error);
}

#include "edit/reroot.h"

#include "edit/seal.h"
#include "model/draft.h"
#include "model/measures.h"
#include "model/poses.h"

/* The part that the joint of @holder is held by afterwards. */
static MtPartId
find_heir (MtPartId holder, gpointer heirs)
{
  gconstpointer heir = g_hash_table_lookup (heirs, GUINT_TO_POINTER (holder));

  return heir ? GPOINTER_TO_UINT (heir) : holder;
}

/* Seen from the child, the parent moves about the same line the other way. */
static void
reverse_joint (MtScene *draft, const MtScene *scene, const MtPart *child)
{
  MtPart *parent = mt_draft_edit_part (draft, child->joint.parent);

  mt_joint_clear (&parent->joint);
  parent->joint = mt_joint_copy (&child->joint);
  parent->joint.parent = child->id;
  parent->joint.axis =
    mt_vec3_scale (mt_transform_direction (&child->origin, child->joint.axis), -1);
  parent->joint.pivot = mt_transform_point (&child->origin, child->joint.pivot);
  parent->role = MT_ROLE_FLOATING;

  mt_part_set_origin (parent, mt_transform_invert (child->origin));

  const MtTransform back =
    mt_transform_compose (mt_transform_scaling (mt_vec3 (-1, -1, -1)), parent->origin);

  mt_formulas_turn (&parent->joint.formulas, &back);
  mt_draft_set_value (draft, parent->id, mt_scene_get_value (scene, child->id));
}

MtScene *
mt_edit_reroot (const MtScene *scene, MtPartId id, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (GHashTable) heirs = g_hash_table_new (NULL, NULL);
  const MtPart *part = mt_scene_get_part (scene, id);
  MtPart *root = mt_draft_edit_part (draft, id);

  for (; !mt_part_is_root (part); part = mt_scene_get_part (scene, part->joint.parent)) {
    reverse_joint (draft, scene, part);
    g_hash_table_insert (heirs, GUINT_TO_POINTER (part->id), GUINT_TO_POINTER (part->joint.parent));
  }

  mt_joint_clear (&root->joint);
  root->role = part->role;
  mt_draft_set_value (draft, id, 0);
  mt_part_set_origin (root, mt_scene_get_frame (scene, id));

  for (guint i = 0; i < mt_scene_count_parts (draft); i++)
    if (mt_scene_part_at (draft, i)->joint.leaders)
      mt_joint_rename_leaders (&mt_draft_edit_part (draft, mt_scene_part_at (draft, i)->id)->joint,
                               find_heir, heirs);
  mt_draft_rename_in_poses (draft, part->id, find_heir, heirs);

  return mt_draft_seal (draft, error);
}

#include "kinematics/rig.h"

#include "model/coupling.h"
#include "model/draft.h"
#include "model/loop.h"

/* The link's frame in that of its topmost part. */
static MtTransform
joint_frame (const MtPart *part)
{
  if (!mt_part_moves (part))
    return MT_TRANSFORM_IDENTITY;

  const MtVec3 z = mt_vec3_normalize (part->joint.axis);
  const MtVec3 x = mt_vec3_perpendicular (z);

  return (MtTransform){ { x, mt_vec3_cross (z, x), z }, part->joint.pivot };
}

static void
add_part (MtRig *rig, const MtPart *part)
{
  const MtRigSeat *above = &rig->seats[part->joint.parent];
  const MtTransform origin = mt_transform_compose (above->offset, part->origin);

  if (!mt_part_is_root (part) && !mt_part_moves (part)) {
    rig->seats[part->id] = (MtRigSeat){ above->link, origin };
    return;
  }

  rig->seats[part->id] = (MtRigSeat){ rig->n_links, mt_transform_invert (joint_frame (part)) };
  rig->links[rig->n_links] = (MtRigLink){
    .part = part,
    .parent = above->link,
    .rest = mt_transform_compose (origin, joint_frame (part)),
    .setting = rig->n_settings,
    .stays = mt_part_is_root (part) && part->role != MT_ROLE_FLOATING,
  };

  if (mt_part_is_driven (part)) {
    rig->driven[rig->n_settings] = rig->n_links;
    rig->saved[rig->n_settings++] = mt_scene_get_value (rig->scene, part->id);
  }
  rig->n_links++;
}

MtRig *
mt_rig_new (const MtScene *scene)
{
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  const guint count = outline->len;
  MtRig *rig = g_new0 (MtRig, 1);

  rig->scene = mt_scene_ref (scene);
  rig->links = g_new0 (MtRigLink, count + 1);
  rig->driven = g_new0 (guint, count + 1);
  rig->saved = g_new0 (double, count + 1);
  rig->seats = g_new0 (MtRigSeat, (count > 0 ? mt_scene_part_at (scene, count - 1)->id : 0) + 1);
  rig->seats[MT_NO_PART] = (MtRigSeat){ MT_NO_LINK, MT_TRANSFORM_IDENTITY };

  for (guint i = 0; i < count; i++)
    add_part (rig, g_array_index (outline, MtOutlineRow, i).part);

  rig->followers = mt_couplings_order (scene, NULL);
  for (guint i = 0; i < rig->followers->len; i++)
    g_array_index (rig->followers, guint, i) =
      rig->seats[g_array_index (rig->followers, MtPartId, i)].link;

  return rig;
}

void
mt_rig_free (MtRig *rig)
{
  mt_scene_unref (rig->scene);
  g_free (rig->links);
  g_free (rig->driven);
  g_free (rig->saved);
  g_free (rig->seats);
  g_array_unref (rig->followers);
  g_free (rig);
}

gboolean
mt_rig_are_hinged (const MtRig *rig, guint a, guint b)
{
  const GArray *loops = mt_scene_get_loops (rig->scene);

  for (guint i = 0; i < loops->len; i++) {
    const MtPartId *parts = g_array_index (loops, MtLoop, i).parts;
    const guint links[] = { rig->seats[parts[0]].link, rig->seats[parts[1]].link };

    if ((links[0] == a && links[1] == b) || (links[0] == b && links[1] == a))
      return TRUE;
  }

  return FALSE;
}

MtSpan
mt_rig_get_range (const MtRig *rig, guint setting)
{
  const MtJoint *joint = mt_rig_get_joint (rig, setting);

  return joint->type == MT_JOINT_CONTINUOUS ? (MtSpan){ -G_PI, G_PI } : joint->limits;
}

void
mt_rig_draw_settings (const MtRig *rig, GRand *random, double *settings)
{
  for (guint i = 0; i < rig->n_settings; i++)
    settings[i] =
      g_rand_double_range (random, mt_rig_get_range (rig, i).from, mt_rig_get_range (rig, i).to);
}

MtScene *
mt_rig_take_pose (const MtRig *rig, const double *settings, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (rig->scene);

  for (guint i = 0; i < rig->n_settings; i++)
    mt_draft_set_value (draft, rig->links[rig->driven[i]].part->id, settings[i]);

  return mt_draft_seal (draft, error);
}

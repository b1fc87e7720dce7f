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
    .value = mt_scene_get_value (rig->scene, part->id),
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

static void
pass_to_followers (const MtRig *rig, double *gains)
{
  for (guint i = 0; i < rig->followers->len; i++) {
    const guint link = g_array_index (rig->followers, guint, i);
    const MtJoint *joint = &rig->links[link].part->joint;

    gains[link] = 0;
    for (guint k = 0; k < mt_joint_count_leaders (joint); k++)
      gains[link] += gains[rig->seats[mt_joint_leader (joint, k).leader].link] *
                     mt_joint_leader (joint, k).ratio;
  }
}

/* Whether any passive joint was not known to move before. */
static gboolean
pass_round_loop (const MtRig *rig, const MtLoop *loop, double *gains)
{
  g_autoptr (GArray) way = mt_scene_find_way (rig->scene, loop->parts[0], loop->parts[1], NULL);
  gboolean moves = FALSE;
  gboolean is_news = FALSE;

  for (guint i = 0; i < way->len; i++)
    moves |= gains[rig->seats[g_array_index (way, MtPartId, i)].link] != 0;

  for (guint i = 0; moves && i < way->len; i++) {
    const guint link = rig->seats[g_array_index (way, MtPartId, i)].link;

    if (rig->links[link].part->joint.passive && gains[link] == 0) {
      gains[link] = NAN;
      is_news = TRUE;
    }
  }

  return is_news;
}

void
mt_rig_find_gains (const MtRig *rig, guint setting, double *gains)
{
  const GArray *loops = mt_scene_get_loops (rig->scene);
  gboolean is_news = TRUE;

  for (guint link = 0; link < rig->n_links; link++)
    gains[link] = link == rig->driven[setting];

  while (is_news) {
    is_news = FALSE;
    pass_to_followers (rig, gains);

    for (guint i = 0; i < loops->len; i++)
      is_news |= pass_round_loop (rig, &g_array_index (loops, MtLoop, i), gains);
  }
}

guint *
mt_rig_group (const MtRig *rig, const double *gains)
{
  guint *groups = g_new0 (guint, rig->n_links + 1);

  for (guint link = 0; link < rig->n_links; link++) {
    const guint parent = rig->links[link].parent;
    const guint above = parent != MT_NO_LINK ? groups[parent] : MT_GROUP_STILL;

    groups[link] = gains[link] != 0 ? link : above;
  }

  return groups;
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

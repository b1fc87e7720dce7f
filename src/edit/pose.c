#include "edit/pose.h"

#include "base/text.h"
#include "edit/seal.h"
#include "model/coupling.h"
#include "model/draft.h"
#include "model/poses.h"
#include "model/rules.h"
#include "model/scene-private.h"

/* In degrees or millimetres: how closely the end of a linkage's travel is found, and how far short
 * of it the joint stops. At the very end, the way back could take either branch. */
#define END_MARGIN 0.02

static gboolean
check_settable (const MtScene *scene, const MtPart *part, double value, GError **error)
{
  if (!mt_part_moves (part))
    return mt_refuse (error, _ ("“%s” has no joint that moves."), part->name);
  if (part->joint.passive)
    return mt_refuse (error,
                      _ ("The joint “%s” cannot be set: it is passive, and follows its loop."),
                      part->joint.name);
  if (!part->joint.leaders)
    return mt_joint_check_value (&part->joint, value, error);

  g_autofree char *sum = mt_coupling_describe (scene, part->id);

  return mt_refuse (error, _ ("The joint “%s” cannot be set: it follows %s."), part->joint.name,
                    sum);
}

MtScene *
mt_edit_drive (const MtScene *scene, MtPartId id, double value, GError **error)
{
  if (!check_settable (scene, mt_scene_get_part (scene, id), value, error))
    return NULL;

  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  mt_draft_set_value (draft, id, value);
  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_reset_pose (const MtScene *scene, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    mt_draft_set_value (draft, mt_scene_part_at (scene, i)->id, 0);

  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_name_pose (const MtScene *scene, const char *name, const MtScene *posed, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (MtPoseValue));

  if (!mt_rules_check_name (name, error))
    return NULL;

  for (guint i = 0; i < mt_scene_count_parts (posed); i++) {
    const MtPartId id = mt_scene_part_at (posed, i)->id;
    const MtPoseValue setting = { id, mt_scene_get_value (posed, id) };

    if (setting.value != 0 && !mt_scene_part_at (posed, i)->joint.leaders)
      g_array_append_val (values, setting);
  }

  mt_draft_put_pose (draft, name, values);
  return mt_draft_seal (draft, error);
}

static gboolean
check_exists (const MtScene *scene, const char *name, GError **error)
{
  if (mt_scene_has_pose (scene, name))
    return TRUE;

  g_autofree const char **names = g_new0 (const char *, mt_scene_count_poses (scene) + 1);

  for (guint i = 0; i < mt_scene_count_poses (scene); i++)
    names[i] = mt_scene_pose_name (scene, i);

  g_autofree char *hint = mt_text_suggest (name, names);

  return mt_refuse (error, _ ("There is no pose “%s”.%s"), name, hint);
}

MtScene *
mt_edit_take_pose (const MtScene *scene, const char *name, GError **error)
{
  if (!check_exists (scene, name, error))
    return NULL;

  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  mt_draft_take_pose (draft, mt_scene_get_pose (scene, name));
  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_forget_pose (const MtScene *scene, const char *name, GError **error)
{
  if (!check_exists (scene, name, error))
    return NULL;

  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  mt_draft_forget_pose (draft, name);
  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_drive_towards (const MtScene *scene, MtPartId id, double value, GError **error)
{
  const MtPart *part = mt_scene_get_part (scene, id);

  if (scene->loops->len == 0 || !mt_part_is_driven (part) ||
      !mt_joint_check_value (&part->joint, value, NULL))
    return mt_edit_drive (scene, id, value, error);

  const double margin = mt_joint_type_from_user (part->joint.type, END_MARGIN);
  const double start = mt_scene_get_value (scene, id);
  MtScene *reached = mt_edit_drive (scene, id, value, NULL);
  double good = start;

  while (!reached && fabs (value - good) > margin) {
    g_autoptr (MtScene) trial = mt_edit_drive (scene, id, (good + value) / 2, NULL);

    *(trial ? &good : &value) = (good + value) / 2;
  }

  if (!reached && fabs (good - start) > margin)
    reached = mt_edit_drive (scene, id, good - copysign (margin, good - start), NULL);
  return reached ? reached : mt_scene_ref (scene);
}

MtScene *
mt_edit_set_values (const MtScene *scene, const GArray *values, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  for (guint i = 0; i < values->len; i++) {
    const MtPoseValue setting = g_array_index (values, MtPoseValue, i);
    const MtPart *part = mt_scene_get_part (scene, setting.part);

    if (!part->joint.passive && !check_settable (scene, part, setting.value, error))
      return NULL;
    mt_draft_set_value (draft, setting.part, setting.value);
  }

  return mt_draft_seal (draft, error);
}

#include "edit/planning-group.h"

#include "base/error.h"
#include "edit/seal.h"
#include "kinematics/planning-groups.h"
#include "model/draft.h"

static void
mark (MtScene *draft, MtPartId id, const char *name)
{
  if (g_strcmp0 (mt_scene_get_part (draft, id)->planning_group, name) == 0)
    return;

  MtPart *part = mt_draft_edit_part (draft, id);

  g_clear_pointer (&part->planning_group, g_ref_string_release);
  part->planning_group = name ? g_ref_string_new (name) : NULL;
}

/* A draft in which each group that was found is spelt out, and @name has become @new_name. */
static MtScene *
spell_out (const MtScene *scene, const GArray *groups, const char *name, const char *new_name)
{
  MtScene *draft = mt_draft_fork (scene);

  for (guint i = 0; i < groups->len; i++) {
    const MtPlanningGroup *group = &g_array_index (groups, MtPlanningGroup, i);

    for (guint k = 0; k < group->joints->len; k++)
      mark (draft, g_array_index (group->joints, MtPartId, k), group->name);
  }

  for (guint i = 0; i < mt_scene_count_parts (draft); i++)
    if (g_strcmp0 (mt_scene_part_at (draft, i)->planning_group, name) == 0)
      mark (draft, mt_scene_part_at (draft, i)->id, new_name);

  return draft;
}

static gboolean
check_name (const char *name, GError **error)
{
  return (g_regex_match_simple ("^[A-Za-z][A-Za-z0-9_]*\\z", name, G_REGEX_RAW, 0) &&
          !g_str_equal (name, MT_NO_PLANNING_GROUP)) ||
         mt_refuse (
           error,
           _ (
             "ROS needs a group's name to be letters, digits and underscores, with a letter first. It cannot be “none”."));
}

static gboolean
check_exists (const GArray *groups, const char *name, GError **error)
{
  return mt_planning_groups_get (groups, name) ||
         mt_refuse (error, _ ("There is no planning group “%s”."), name);
}

MtScene *
mt_edit_set_planning_group (const MtScene *scene, const char *name, const GArray *ids,
                            GError **error)
{
  g_autoptr (GArray) groups = mt_planning_groups_find (scene);
  g_autoptr (MtScene) draft = spell_out (scene, groups, name, MT_NO_PLANNING_GROUP);
  guint n_tips = 0;

  for (guint i = 0; i < ids->len; i++) {
    n_tips +=
      !mt_scene_has_motor (scene, mt_scene_get_part (scene, g_array_index (ids, MtPartId, i)));
    mark (draft, g_array_index (ids, MtPartId, i), name);
  }

  if (ids->len > 0 && (n_tips > 1 || n_tips == ids->len)) {
    mt_refuse (
      error,
      _ (
        "A planning group takes parts whose joints have motors, and at most one other as its tip."));
    return NULL;
  }

  return (ids->len > 0 ? check_name (name, error) : check_exists (groups, name, error))
           ? mt_draft_seal (draft, error)
           : NULL;
}

MtScene *
mt_edit_rename_planning_group (const MtScene *scene, const char *name, const char *new_name,
                               GError **error)
{
  g_autoptr (GArray) groups = mt_planning_groups_find (scene);
  g_autoptr (MtScene) draft = spell_out (scene, groups, name, new_name);

  return check_exists (groups, name, error) && check_name (new_name, error) &&
             (g_str_equal (name, new_name) || !mt_planning_groups_get (groups, new_name) ||
              mt_refuse (error, _ ("There is a planning group “%s” already."), new_name))
           ? mt_draft_seal (draft, error)
           : NULL;
}

MtScene *
mt_edit_forget_planning_groups (const MtScene *scene, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    mark (draft, mt_scene_part_at (scene, i)->id, NULL);

  return mt_draft_seal (draft, error);
}

#include "model/poses.h"

#include "base/error.h"
#include "base/text.h"
#include "model/draft.h"
#include "model/scene-private.h"
#include "model/scene-timeline.h"

typedef struct {
  char *name;
  GArray *values; /* MtPoseValue. It may still name parts that have been removed. */
} Pose;

static Pose *
pose_new (const char *name, const GArray *values)
{
  Pose *pose = g_new (Pose, 1);

  *pose = (Pose){ g_strdup (name), g_array_copy ((GArray *) values) };
  return pose;
}

static void
pose_free (gpointer data)
{
  Pose *pose = data;

  g_free (pose->name);
  g_array_unref (pose->values);
  g_free (pose);
}

static const Pose *
pose_at (const MtScene *scene, guint index)
{
  return g_ptr_array_index (scene->poses, index);
}

/* The number of poses if there is none of that name. */
static guint
find (const MtScene *scene, const char *name)
{
  guint index = 0;

  while (index < scene->poses->len && !g_str_equal (pose_at (scene, index)->name, name))
    index++;

  return index;
}

/* Gives the draft poses of its own. */
static GPtrArray *
edit_poses (MtScene *draft)
{
  GPtrArray *own = g_ptr_array_new_with_free_func (pose_free);

  for (guint i = 0; i < draft->poses->len; i++)
    g_ptr_array_add (own, pose_new (pose_at (draft, i)->name, pose_at (draft, i)->values));

  g_ptr_array_unref (draft->poses);
  draft->poses = own;
  return own;
}

guint
mt_scene_count_poses (const MtScene *scene)
{
  return scene->poses->len;
}

const char *
mt_scene_pose_name (const MtScene *scene, guint index)
{
  return pose_at (scene, index)->name;
}

double
mt_scene_get_pose_value (const MtScene *scene, const char *name, const MtPart *part)
{
  const GArray *values = pose_at (scene, find (scene, name))->values;

  for (guint i = 0; i < values->len; i++)
    if (g_array_index (values, MtPoseValue, i).part == part->id)
      return g_array_index (values, MtPoseValue, i).value;

  return 0;
}

void
mt_scene_warn_of_pose (const MtScene *scene, const char *name, MtWarnings *warnings)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const double value = mt_scene_get_pose_value (scene, name, part);
    g_autoptr (GError) error = NULL;

    if (mt_part_is_driven (part) && !mt_joint_check_value (&part->joint, value, &error))
      mt_warn_at (warnings, NULL, 0, _ ("%s It stops at the limit."), error->message);
  }
}

gboolean
mt_scene_has_pose (const MtScene *scene, const char *name)
{
  return find (scene, name) < scene->poses->len;
}

void
mt_draft_put_pose (MtScene *draft, const char *name, const GArray *values)
{
  const guint index = find (draft, name);
  GPtrArray *poses = edit_poses (draft);

  if (index < poses->len)
    g_ptr_array_remove_index (poses, index);
  g_ptr_array_insert (poses, (int) index, pose_new (name, values));
}

void
mt_draft_take_pose (MtScene *draft, const GArray *values)
{
  for (guint i = 0; i < mt_scene_count_parts (draft); i++)
    mt_draft_set_value (draft, mt_scene_part_at (draft, i)->id, 0);

  for (guint i = 0; i < values->len; i++) {
    const MtPoseValue setting = g_array_index (values, MtPoseValue, i);

    if (mt_scene_get_part (draft, setting.part))
      mt_draft_set_value (draft, setting.part, setting.value);
  }
}

void
mt_draft_remap_poses (MtScene *draft, MtPartId id, MtRemap remap)
{
  const GPtrArray *poses = edit_poses (draft);

  for (guint i = 0; i < poses->len; i++) {
    GArray *values = pose_at (draft, i)->values;
    guint index = 0;

    while (index < values->len && g_array_index (values, MtPoseValue, index).part != id)
      index++;

    if (index == values->len)
      g_array_append_vals (values, &(const MtPoseValue){ id, 0 }, 1);

    double *value = &g_array_index (values, MtPoseValue, index).value;

    *value = mt_remap_apply (remap, *value);
  }

  mt_draft_remap_timeline (draft, id, remap);
}

void
mt_draft_rename_in_poses (MtScene *draft, MtPartId old_root, MtRenameFunc rename, gpointer data)
{
  const GPtrArray *poses = edit_poses (draft);

  for (guint i = 0; i < poses->len; i++) {
    GArray *values = pose_at (draft, i)->values;

    for (guint k = values->len; k-- > 0;) {
      MtPartId *part = &g_array_index (values, MtPoseValue, k).part;

      if (*part == old_root)
        g_array_remove_index (values, k);
      else
        *part = rename (*part, data);
    }
  }

  mt_draft_rename_in_timeline (draft, old_root, rename, data);
}

const GArray *
mt_scene_get_pose (const MtScene *scene, const char *name)
{
  return pose_at (scene, find (scene, name))->values;
}

void
mt_draft_forget_pose (MtScene *draft, const char *name)
{
  const guint index = find (draft, name);

  g_ptr_array_remove_index (edit_poses (draft), index);
}

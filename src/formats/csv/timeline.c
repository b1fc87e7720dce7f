#include "formats/csv/timeline.h"

#include "base/limits.h"
#include "base/number.h"
#include "formats/csv/csv.h"
#include "formats/csv/poses.h"

static gboolean
add_row (MtTimeline *timeline, const MtPoseTable *table, const char *path, double time,
         const double *settings, const GArray *named, GError **error)
{
  const guint count = timeline->times->len;

  if (count > 0 && time < mt_timeline_get_time (timeline, count - 1))
    return mt_fail_at (error, path, 0, _ ("Row %u: the time goes back from %s s to %s s."),
                       mt_pose_table_get_row_number (table),
                       mt_number (mt_timeline_get_time (timeline, count - 1)).text,
                       mt_number (time).text);
  if (count + timeline->values->len >= MT_MAX_TIMELINE_VALUES)
    return mt_fail_at (error, path, 0, _ ("The table has more values than the limit of %u."),
                       MT_MAX_TIMELINE_VALUES);

  g_array_append_val (timeline->times, time);
  for (guint i = 0; i < named->len; i++)
    g_array_append_val (timeline->values, settings[g_array_index (named, guint, i)]);

  return TRUE;
}

MtTimeline *
mt_timeline_load (const char *path, const MtScene *scene, MtWarnings *warnings, GError **error)
{
  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);
  g_autoptr (MtPoseTable) table = mt_pose_table_open (path, tree, warnings, error);
  g_autoptr (GArray) named = table ? mt_pose_table_list_settings (table) : NULL;
  g_autoptr (MtTimeline) timeline = mt_timeline_new ();
  g_autofree double *settings = g_new0 (double, tree->n_variables + 1);

  if (!table)
    return NULL;

  for (guint i = 0; i < named->len; i++)
    g_array_append_val (timeline->joints,
                        tree->links[tree->driven[g_array_index (named, guint, i)]].part->id);

  for (guint count = 1; count > 0;) {
    double time = timeline->times->len;

    if (!mt_pose_table_read_timed (table, settings, &time, &count, error) ||
        (count > 0 && !add_row (timeline, table, path, time, settings, named, error)))
      return NULL;
  }

  if (timeline->times->len > 0)
    return g_steal_pointer (&timeline);

  mt_fail_at (error, path, 0, _ ("The table has no pose under its header."));
  return NULL;
}

/* A joint that has since been removed or coupled is left out. */
static const MtJoint *
get_joint (const MtTimeline *timeline, const MtScene *scene, guint column)
{
  const MtPart *part =
    mt_scene_get_part (scene, g_array_index (timeline->joints, MtPartId, column));

  return part && mt_part_is_driven (part) ? &part->joint : NULL;
}

GBytes *
mt_timeline_to_csv (const MtTimeline *timeline, const MtScene *scene)
{
  GString *text = g_string_new (mt_scene_find_joint (scene, "time", NULL) ? "time (s)" : "time");

  for (guint i = 0; i < timeline->joints->len; i++)
    if (get_joint (timeline, scene, i))
      mt_csv_append_text (text, get_joint (timeline, scene, i)->name);

  for (guint row = 0; row < timeline->times->len; row++) {
    mt_csv_append_number (g_string_append_c (text, '\n'), mt_timeline_get_time (timeline, row));

    for (guint i = 0; i < timeline->joints->len; i++)
      if (get_joint (timeline, scene, i))
        mt_csv_append_number (
          text, mt_joint_type_to_user (get_joint (timeline, scene, i)->type,
                                       mt_joint_clamp (get_joint (timeline, scene, i),
                                                       mt_timeline_get_value (timeline, row, i))));
  }

  return g_string_free_to_bytes (g_string_append_c (text, '\n'));
}

#include "model/scene-timeline.h"

#include "base/tolerance.h"
#include "model/ids.h"
#include "model/scene-private.h"

static void
append_row (MtTimeline *timeline, const MtScene *scene, double time, const MtTimeline *source,
            guint row)
{
  g_array_append_val (timeline->times, time);

  for (guint i = 0; i < timeline->joints->len; i++) {
    const MtPartId id = g_array_index (timeline->joints, MtPartId, i);
    double value = mt_scene_get_value (scene, id);

    for (guint k = 0; source && k < source->joints->len; k++)
      value = g_array_index (source->joints, MtPartId, k) == id
                ? mt_timeline_get_value (source, row, k)
                : value;

    g_array_append_val (timeline->values, value);
  }
}

MtTimeline *
mt_timeline_put (const MtTimeline *timeline, const MtScene *scene, double time)
{
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  const guint place = mt_timeline_find_row (timeline, time - MT_SAVED_EPSILON);
  MtTimeline *result = mt_timeline_new ();

  for (guint i = 0; i < outline->len; i++) {
    const MtPart *part = g_array_index (outline, MtOutlineRow, i).part;

    if (mt_part_is_driven (part) || mt_ids_contain (timeline->joints, part->id))
      g_array_append_val (result->joints, part->id);
  }

  for (guint row = 0; row <= timeline->times->len; row++) {
    if (row == place)
      append_row (result, scene, time, NULL, 0);
    if (row < timeline->times->len &&
        fabs (mt_timeline_get_time (timeline, row) - time) > MT_SAVED_EPSILON)
      append_row (result, scene, mt_timeline_get_time (timeline, row), timeline, row);
  }

  return result;
}

MtTimeline *
mt_timeline_append (const MtTimeline *timeline, const MtScene *scene, const MtTimeline *motion)
{
  const double end = mt_timeline_get_span (timeline).to;
  MtTimeline *result = mt_timeline_put (timeline, scene, end);

  for (guint row = 1; row < motion->times->len; row++)
    append_row (result, scene, end + mt_timeline_get_time (motion, row), motion, row);
  return result;
}

const MtTimeline *
mt_scene_get_timeline (const MtScene *scene)
{
  return scene->timeline;
}

void
mt_draft_set_timeline (MtScene *draft, const MtTimeline *timeline)
{
  g_autoptr (MtTimeline) old = draft->timeline;

  draft->timeline = mt_timeline_ref (timeline);
}

void
mt_scene_warn_of_timeline (const MtScene *scene, MtWarnings *warnings)
{
  const MtTimeline *timeline = scene->timeline;

  for (guint i = 0; i < timeline->joints->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (timeline->joints, MtPartId, i));
    g_autoptr (GError) error = NULL;

    for (guint row = 0; part && mt_part_is_driven (part) && !error && row < timeline->times->len;
         row++)
      if (!mt_joint_check_value (&part->joint, mt_timeline_get_value (timeline, row, i), &error))
        mt_warn_at (warnings, NULL, 0, _ ("%s It stops at the limit."), error->message);
  }
}

void
mt_scene_warn_of_lost_columns (const MtScene *before, const MtScene *after, MtWarnings *warnings)
{
  const GArray *joints = before->timeline->joints;

  for (guint i = 0; i < joints->len; i++) {
    const MtPartId id = g_array_index (joints, MtPartId, i);
    const MtPart *was = mt_scene_get_part (before, id);
    const MtPart *is = mt_scene_get_part (after, id);

    if (was && is && after->timeline->times->len > 0 && mt_timeline_moves (before->timeline, i) &&
        mt_part_moves (was) &&
        !(mt_part_moves (is) && mt_ids_contain (after->timeline->joints, id)))
      mt_warn_at (warnings, NULL, 0, _ ("The timeline no longer moves “%s”."), was->joint.name);
  }
}

/* Whole turns are never taken off, for they are motion. */
void
mt_draft_remap_timeline (MtScene *draft, MtPartId id, MtRemap remap)
{
  const MtTimeline *old = draft->timeline;

  if ((remap.factor == 1 && remap.offset == 0) || !mt_ids_contain (old->joints, id))
    return;

  g_autoptr (MtTimeline) remapped = mt_timeline_new ();

  g_array_append_vals (remapped->times, old->times->data, old->times->len);
  g_array_append_vals (remapped->joints, old->joints->data, old->joints->len);
  if (remap.factor == 0)
    mt_ids_remove (remapped->joints, id);

  for (guint i = 0; i < old->values->len; i++) {
    const gboolean is_remapped = g_array_index (old->joints, MtPartId, i % old->joints->len) == id;
    double value = g_array_index (old->values, double, i);

    value = is_remapped ? remap.factor * value + remap.offset : value;
    if (!is_remapped || remap.factor != 0)
      g_array_append_val (remapped->values, value);
  }

  mt_draft_set_timeline (draft, remapped);
}

void
mt_draft_rename_in_timeline (MtScene *draft, MtPartId old_root, MtRenameFunc rename, gpointer data)
{
  mt_draft_remap_timeline (draft, old_root, (MtRemap){ .factor = 0 });

  g_autoptr (MtTimeline) renamed = mt_timeline_copy (draft->timeline);

  for (guint i = 0; i < renamed->joints->len; i++)
    g_array_index (renamed->joints, MtPartId, i) =
      rename (g_array_index (renamed->joints, MtPartId, i), data);

  mt_draft_set_timeline (draft, renamed);
}

#include "model/timeline.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/tolerance.h"
#include "model/draft.h"
#include "model/ids.h"
#include "model/scene-private.h"

MtTimeline *
mt_timeline_new (void)
{
  MtTimeline *timeline = g_atomic_rc_box_new (MtTimeline);

  *timeline = (MtTimeline){ mt_ids_new (), g_array_new (FALSE, FALSE, sizeof (double)),
                            g_array_new (FALSE, FALSE, sizeof (double)) };
  return timeline;
}

MtTimeline *
mt_timeline_ref (const MtTimeline *timeline)
{
  return g_atomic_rc_box_acquire ((MtTimeline *) timeline);
}

static void
clear_timeline (gpointer data)
{
  MtTimeline *timeline = data;

  g_array_unref (timeline->joints);
  g_array_unref (timeline->times);
  g_array_unref (timeline->values);
}

void
mt_timeline_unref (MtTimeline *timeline)
{
  g_atomic_rc_box_release_full (timeline, clear_timeline);
}

MtSpan
mt_timeline_get_span (const MtTimeline *timeline)
{
  const guint count = timeline->times->len;

  return count > 0 ? (MtSpan){ mt_timeline_get_time (timeline, 0),
                               mt_timeline_get_time (timeline, count - 1) }
                   : (MtSpan){ 0, 0 };
}

guint
mt_timeline_find_row (const MtTimeline *timeline, double time)
{
  guint from = 0;
  guint to = timeline->times->len;

  while (from < to) {
    const guint middle = from + (to - from) / 2;

    if (mt_timeline_get_time (timeline, middle) < time)
      from = middle + 1;
    else
      to = middle;
  }

  return from;
}

gboolean
mt_timeline_moves (const MtTimeline *timeline, guint column)
{
  for (guint row = 1; row < timeline->times->len; row++)
    if (mt_timeline_get_value (timeline, row, column) !=
        mt_timeline_get_value (timeline, 0, column))
      return TRUE;

  return FALSE;
}

/* Sets *@row, and returns the share of the way to it. */
static double
locate (const MtTimeline *timeline, double time, guint *row)
{
  *row = MIN (mt_timeline_find_row (timeline, time), timeline->times->len - 1);

  const double end = mt_timeline_get_time (timeline, *row);

  return *row == 0 || time >= end
           ? 1
           : 1 - (end - time) / (end - mt_timeline_get_time (timeline, *row - 1));
}

static double
mix (const MtTimeline *timeline, guint row, double share, guint column)
{
  const double end = mt_timeline_get_value (timeline, row, column);

  return row == 0 ? end
                  : end + (1 - share) * (mt_timeline_get_value (timeline, row - 1, column) - end);
}

double
mt_timeline_interpolate (const MtTimeline *timeline, guint column, double time)
{
  guint row;
  const double share = locate (timeline, time, &row);

  return mix (timeline, row, share, column);
}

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

static MtTimeline *
copy_timeline (const MtTimeline *timeline)
{
  MtTimeline *copy = g_atomic_rc_box_new (MtTimeline);

  *copy = (MtTimeline){ g_array_copy (timeline->joints), g_array_copy (timeline->times),
                        g_array_copy (timeline->values) };
  return copy;
}

MtTimeline *
mt_timeline_remove (const MtTimeline *timeline, guint row)
{
  MtTimeline *result = copy_timeline (timeline);

  g_array_remove_index (result->times, row);
  if (timeline->joints->len > 0)
    g_array_remove_range (result->values, row * timeline->joints->len, timeline->joints->len);

  return result;
}

MtScene *
mt_timeline_pose_between (const MtTimeline *timeline, const MtScene *scene, guint row, double share,
                          GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  for (guint i = 0; i < timeline->joints->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (timeline->joints, MtPartId, i));

    if (part && mt_part_is_driven (part))
      mt_draft_set_value (draft, part->id, mix (timeline, row, share, i));
  }

  return mt_draft_seal (draft, error);
}

MtScene *
mt_timeline_pose (const MtTimeline *timeline, const MtScene *scene, double time, GError **error)
{
  guint row;

  if (timeline->times->len == 0)
    return mt_scene_ref (scene);

  const double share = locate (timeline, time, &row);

  return mt_timeline_pose_between (timeline, scene, row, share, error);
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

gboolean
mt_timeline_check_size (const MtTimeline *timeline, GError **error)
{
  return timeline->times->len + timeline->values->len <= MT_MAX_KEPT_TIMELINE_VALUES ||
         mt_refuse (error,
                    _ ("An assembly's timeline can hold at most %u numbers. Take fewer rows."),
                    MT_MAX_KEPT_TIMELINE_VALUES);
}

MtScene *
mt_edit_set_timeline (const MtScene *scene, const MtTimeline *timeline, GError **error)
{
  if (!mt_timeline_check_size (timeline, error))
    return NULL;

  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  mt_draft_set_timeline (draft, timeline);
  return mt_draft_seal (draft, error);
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

  g_autoptr (MtTimeline) renamed = copy_timeline (draft->timeline);

  for (guint i = 0; i < renamed->joints->len; i++)
    g_array_index (renamed->joints, MtPartId, i) =
      rename (g_array_index (renamed->joints, MtPartId, i), data);

  mt_draft_set_timeline (draft, renamed);
}

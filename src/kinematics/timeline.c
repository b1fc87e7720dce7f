#include "kinematics/timeline.h"

#include "base/tolerance.h"
#include "model/draft.h"
#include "model/ids.h"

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
  g_autoptr (MtRig) rig = mt_rig_new (scene);
  const guint place = mt_timeline_find_row (timeline, time - MT_SAVED_EPSILON);
  MtTimeline *result = mt_timeline_new ();

  for (guint i = 0; i < rig->n_settings; i++)
    g_array_append_val (result->joints, rig->links[rig->driven[i]].part->id);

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
mt_timeline_remove (const MtTimeline *timeline, guint row)
{
  MtTimeline *result = g_atomic_rc_box_new (MtTimeline);

  *result = (MtTimeline){ g_array_copy (timeline->joints),
                          g_array_remove_index (g_array_copy (timeline->times), row),
                          g_array_copy (timeline->values) };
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

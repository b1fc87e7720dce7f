#include "model/timeline.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/tolerance.h"
#include "model/joint.h"

MtTimeline *
mt_timeline_new (void)
{
  MtTimeline *timeline = g_atomic_rc_box_new (MtTimeline);

  *timeline = (MtTimeline){ g_array_new (FALSE, FALSE, sizeof (MtPartId)),
                            g_array_new (FALSE, FALSE, sizeof (double)),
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

double
mt_timeline_locate (const MtTimeline *timeline, double time, guint *row)
{
  *row = MIN (mt_timeline_find_row (timeline, time), timeline->times->len - 1);

  const double end = mt_timeline_get_time (timeline, *row);

  return *row == 0 || time >= end
           ? 1
           : 1 - (end - time) / (end - mt_timeline_get_time (timeline, *row - 1));
}

double
mt_timeline_mix (const MtTimeline *timeline, guint row, double share, guint column)
{
  const double end = mt_timeline_get_value (timeline, row, column);

  return row == 0 ? end
                  : end + (1 - share) * (mt_timeline_get_value (timeline, row - 1, column) - end);
}

double
mt_timeline_interpolate (const MtTimeline *timeline, guint column, double time)
{
  guint row;
  const double share = mt_timeline_locate (timeline, time, &row);

  return mt_timeline_mix (timeline, row, share, column);
}

MtTimeline *
mt_timeline_copy (const MtTimeline *timeline)
{
  MtTimeline *copy = g_atomic_rc_box_new (MtTimeline);

  *copy = (MtTimeline){ g_array_copy (timeline->joints), g_array_copy (timeline->times),
                        g_array_copy (timeline->values) };
  return copy;
}

MtTimeline *
mt_timeline_remove (const MtTimeline *timeline, guint row)
{
  MtTimeline *result = mt_timeline_copy (timeline);

  g_array_remove_index (result->times, row);
  if (timeline->joints->len > 0)
    g_array_remove_range (result->values, row * timeline->joints->len, timeline->joints->len);

  return result;
}

gboolean
mt_timeline_check_size (const MtTimeline *timeline, GError **error)
{
  return timeline->times->len + timeline->values->len <= MT_MAX_KEPT_TIMELINE_VALUES ||
         mt_refuse (error,
                    _ ("An assembly's timeline can hold at most %u numbers. Take fewer rows."),
                    MT_MAX_KEPT_TIMELINE_VALUES);
}

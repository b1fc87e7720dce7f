/* Poses at times. Between two of them, each joint moves evenly. A timeline is immutable and
 * reference-counted; a joint that it does not name stays as a scene has it. */
#pragma once

#include "math/box.h"

typedef struct {
  GArray *joints; /* MtPartId. */
  GArray *times;  /* Doubles: seconds, never falling. */
  GArray *values; /* Doubles: for each time, one for each joint. */
} MtTimeline;

/* An empty one, which may be filled until it is shared. */
MtTimeline *mt_timeline_new (void);
MtTimeline *mt_timeline_ref (const MtTimeline *timeline);
void mt_timeline_unref (MtTimeline *timeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtTimeline, mt_timeline_unref)

static inline double
mt_timeline_get_time (const MtTimeline *timeline, guint row)
{
  return g_array_index (timeline->times, double, row);
}

static inline double
mt_timeline_get_value (const MtTimeline *timeline, guint row, guint column)
{
  return g_array_index (timeline->values, double, (gsize) row * timeline->joints->len + column);
}

/* From the first time to the last; at zero if there are none. */
MtSpan mt_timeline_get_span (const MtTimeline *timeline);

/* The first row that is not before @time, or the number of rows. */
guint mt_timeline_find_row (const MtTimeline *timeline, double time);

/* Whether a joint's value ever changes. */
gboolean mt_timeline_moves (const MtTimeline *timeline, guint column);

/* A joint's value at any time. Before the first row and after the last, it stands still. */
double mt_timeline_interpolate (const MtTimeline *timeline, guint column, double time);

MtTimeline *mt_timeline_remove (const MtTimeline *timeline, guint row);

/* Fails if it is too long for a scene to keep. */
gboolean mt_timeline_check_size (const MtTimeline *timeline, GError **error);

/* Sets *@row, and returns the share of the way to it at @time. */
double mt_timeline_locate (const MtTimeline *timeline, double time, guint *row);

/* A joint's value that @share of the way from the row before @row to it. */
double mt_timeline_mix (const MtTimeline *timeline, guint row, double share, guint column);

MtTimeline *mt_timeline_copy (const MtTimeline *timeline);

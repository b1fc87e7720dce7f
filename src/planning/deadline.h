/* When a search must end. */
#pragma once

#include "base/progress.h"

/* In seconds. */
#define MT_DEFAULT_TIME_LIMIT 10.0

typedef struct {
  gint64 time; /* Monotonic, in microseconds. */
  GCancellable *cancellable;
} MtDeadline;

/* So many seconds from now, or when @progress is cancelled. That may be NULL. */
static inline MtDeadline
mt_deadline_after (double seconds, const MtProgress *progress)
{
  return (MtDeadline){ g_get_monotonic_time () + (gint64) (seconds * G_USEC_PER_SEC),
                       progress ? progress->cancellable : NULL };
}

static inline gboolean
mt_deadline_has_passed (const MtDeadline *deadline)
{
  return g_get_monotonic_time () > deadline->time ||
         g_cancellable_is_cancelled (deadline->cancellable);
}

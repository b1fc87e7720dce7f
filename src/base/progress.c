#include "base/progress.h"

MtProgress
mt_progress_stage (const MtProgress *progress, double from, double to)
{
  MtProgress stage = progress ? *progress : (MtProgress){ 0 };
  const double length = 1 - stage.before - stage.after;

  stage.before += length * from;
  stage.after += length * (1 - to);
  return stage;
}

gboolean
mt_progress_report (const MtProgress *progress, guint done, guint total)
{
  if (!progress)
    return TRUE;

  if (progress->report)
    progress->report (progress->before +
                        (1 - progress->before - progress->after) * done / MAX (total, 1),
                      progress->data);

  return !g_cancellable_is_cancelled (progress->cancellable);
}

MtCancelScope *
mt_progress_enter (const MtProgress *progress)
{
  if (!progress || !progress->cancellable)
    return NULL;

  g_cancellable_push_current (progress->cancellable);
  return (MtCancelScope *) progress->cancellable;
}

void
mt_progress_leave (MtCancelScope *scope)
{
  g_cancellable_pop_current ((GCancellable *) scope);
}

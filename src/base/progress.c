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

#include "cli/progress-line.h"

#include "base/error.h"

#include <stdio.h>
#include <unistd.h>

#define WIPE "\r\033[K"

static void
report (double share, gpointer data)
{
  MtProgressLine *line = data;
  const int percent = (int) (100 * share);

  if (percent == line->percent || g_get_monotonic_time () - line->start < G_USEC_PER_SEC)
    return;

  line->percent = percent;
  (void) fprintf (stderr, WIPE "%s %d%%", _ ("Working…"), percent);
}

MtProgress
mt_progress_line_begin (MtProgressLine *line)
{
  *line = (MtProgressLine){ g_get_monotonic_time (), -1 };
  return (MtProgress){ .report = isatty (STDERR_FILENO) ? report : NULL, .data = line };
}

void
mt_progress_line_end (MtProgressLine *line)
{
  if (line->percent >= 0)
    (void) fputs (WIPE, stderr);
}

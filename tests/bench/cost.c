#include "bench/cost.h"

#include <glib.h>
#include <sys/resource.h>
#include <sys/wait.h>

static double
to_seconds (struct timeval time)
{
  return (double) time.tv_sec + (double) time.tv_usec / 1e6;
}

void
cost_run (const char *const *words, Cost *least)
{
  g_autoptr (GError) error = NULL;
  struct rusage usage;
  GPid child;
  int status;

  g_spawn_async (NULL, (char **) words, NULL,
                 G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL,
                 NULL, &child, &error);
  g_assert_no_error (error);
  g_assert_cmpint (wait4 (child, &status, 0, &usage), ==, child);
  g_assert_cmpint (status, ==, 0);

  const double seconds = to_seconds (usage.ru_utime) + to_seconds (usage.ru_stime);

  if (seconds < least->seconds)
    *least = (Cost){ seconds, (double) usage.ru_maxrss / 1024 };
}

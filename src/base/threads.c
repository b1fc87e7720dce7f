#include "base/threads.h"

void
mt_threads_run (guint count, GThreadFunc work, gpointer data)
{
  GThread *threads[MT_MAX_THREADS];

  count = MIN (count > 0 ? count : g_get_num_processors (), MT_MAX_THREADS);
  for (guint i = 1; i < count; i++)
    threads[i] = g_thread_try_new ("mortise", work, data, NULL);

  work (data);

  for (guint i = 1; i < count; i++)
    if (threads[i])
      g_thread_join (threads[i]);
}

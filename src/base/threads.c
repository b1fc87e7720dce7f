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

struct MtShares {
  void (*work) (MtShares *shares, gpointer data);
  gpointer data;
  const MtProgress *progress;
  gsize count;
  gsize length;
  guint n_runs;
  int next; /* Atomic. */
};

gboolean
mt_shares_take (MtShares *shares, gsize *from, gsize *to)
{
  const guint run = (guint) g_atomic_int_add (&shares->next, 1);

  *from = run * shares->length;
  *to = MIN (*from + shares->length, shares->count);
  return run < shares->n_runs && mt_progress_report (shares->progress, run, shares->n_runs);
}

static gpointer
run_share (gpointer data)
{
  MtShares *shares = data;

  shares->work (shares, shares->data);
  return NULL;
}

gboolean
mt_threads_share (guint threads, gsize count, gsize length,
                  void (*work) (MtShares *shares, gpointer data), gpointer data,
                  const MtProgress *progress)
{
  MtShares shares = { work, data, progress, count, length, (guint) ((count + length - 1) / length),
                      0 };

  mt_threads_run (CLAMP (shares.n_runs, 1, threads > 0 ? threads : g_get_num_processors ()),
                  run_share, &shares);
  return mt_progress_report (progress, 1, 1);
}

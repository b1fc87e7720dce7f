/* Work that several threads share. */
#pragma once

#include "base/progress.h"

#define MT_MAX_THREADS 256

/* Runs @work (@data) in @count threads at once, the caller's among them, and waits for them all.
 * Zero means one for each processor. If the system grants fewer, those do the work. */
void mt_threads_run (guint count, GThreadFunc work, gpointer data);

/* The numbers under some count, handed out in runs. */
typedef struct MtShares MtShares;

/* Sets the next run. FALSE at the end, or once the job is cancelled. */
gboolean mt_shares_take (MtShares *shares, gsize *from, gsize *to);

/* Runs @work in up to @threads threads, which take runs of @length from the numbers under @count.
 * The runs are the same for any number of threads. FALSE if it was cancelled. */
gboolean mt_threads_share (guint threads, gsize count, gsize length,
                           void (*work) (MtShares *shares, gpointer data), gpointer data,
                           const MtProgress *progress);

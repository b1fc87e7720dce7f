/* Work that several threads share. */
#pragma once

#include <glib.h>

#define MT_MAX_THREADS 256

/* Runs @work (@data) in @count threads at once, the caller's among them, and waits for them all.
 * Zero means one for each processor. If the system grants fewer, those do the work. */
void mt_threads_run (guint count, GThreadFunc work, gpointer data);

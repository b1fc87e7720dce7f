/* A thread with a main loop of its own, so that a connection lives whatever its owner is doing. */
#pragma once

#include <glib.h>

typedef struct MtLoopThread MtLoopThread;
typedef void (*MtLoopFunc) (gpointer data);

MtLoopThread *mt_loop_thread_new (const char *name);

/* From any other thread. What has been posted runs first. */
void mt_loop_thread_free (MtLoopThread *self);

/* Has the thread run @func, after all that was posted earlier. @free may be NULL. */
void mt_loop_thread_post (MtLoopThread *self, MtLoopFunc func, gpointer data, GDestroyNotify free);

/* The same, and waits for it. */
void mt_loop_thread_call (MtLoopThread *self, MtLoopFunc func, gpointer data);

/* In such a thread: as g_timeout_add (). */
GSource *mt_timer_start (guint milliseconds, GSourceFunc func, gpointer data);

/* Stops and clears it, unless it is NULL. */
void mt_timer_clear (GSource **timer);

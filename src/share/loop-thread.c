#include "share/loop-thread.h"

struct MtLoopThread {
  GMainContext *context;
  GMainLoop *loop;
  GThread *thread;
};

typedef struct {
  MtLoopFunc func;
  gpointer data;
  GDestroyNotify free;
  GAsyncQueue *done; /* Or NULL. */
} Call;

/* Connections that have been closed still have their last callbacks to run. */
static gpointer
run (gpointer data)
{
  const MtLoopThread *self = data;

  g_main_context_push_thread_default (self->context);
  g_main_loop_run (self->loop);
  while (g_main_context_iteration (self->context, FALSE))
    continue;
  g_main_context_pop_thread_default (self->context);
  return NULL;
}

MtLoopThread *
mt_loop_thread_new (const char *name)
{
  MtLoopThread *self = g_new (MtLoopThread, 1);

  self->context = g_main_context_new ();
  self->loop = g_main_loop_new (self->context, FALSE);
  self->thread = g_thread_new (name, run, self);
  return self;
}

void
mt_loop_thread_free (MtLoopThread *self)
{
  mt_loop_thread_post (self, (MtLoopFunc) g_main_loop_quit, self->loop, NULL);
  g_thread_join (self->thread);
  g_main_loop_unref (self->loop);
  g_main_context_unref (self->context);
  g_free (self);
}

static gboolean
dispatch (gpointer data)
{
  const Call *call = data;

  call->func (call->data);
  if (call->free)
    call->free (call->data);
  if (call->done)
    g_async_queue_push (call->done, call->done);
  return G_SOURCE_REMOVE;
}

static void
post (MtLoopThread *self, Call call)
{
  g_autoptr (GSource) source = g_idle_source_new ();

  g_source_set_priority (source, G_PRIORITY_DEFAULT);
  g_source_set_callback (source, dispatch, g_memdup2 (&call, sizeof call), g_free);
  g_source_attach (source, self->context);
}

void
mt_loop_thread_post (MtLoopThread *self, MtLoopFunc func, gpointer data, GDestroyNotify free)
{
  post (self, (Call){ func, data, free, NULL });
}

void
mt_loop_thread_call (MtLoopThread *self, MtLoopFunc func, gpointer data)
{
  g_autoptr (GAsyncQueue) done = g_async_queue_new ();

  post (self, (Call){ func, data, NULL, done });
  g_async_queue_pop (done);
}

GSource *
mt_timer_start (guint milliseconds, GSourceFunc func, gpointer data)
{
  GSource *timer = g_timeout_source_new (milliseconds);

  g_source_set_callback (timer, func, data, NULL);
  g_source_attach (timer, g_main_context_get_thread_default ());
  return timer;
}

void
mt_timer_clear (GSource **timer)
{
  if (*timer)
    g_source_destroy (*timer);
  g_clear_pointer (timer, g_source_unref);
}

#include "editor/jobs/job.h"

struct MtJob {
  gpointer owner;
  MtJobRunFunc run;
  MtJobDoneFunc done;
  GDestroyNotify free_question;

  GCancellable *running; /* NULL while idle. */
  gpointer waiting;
};

MtJob *
mt_job_new (gpointer owner, MtJobRunFunc run, MtJobDoneFunc done, GDestroyNotify free_question)
{
  MtJob *job = g_rc_box_new0 (MtJob);

  *job = (MtJob){ .owner = owner, .run = run, .done = done, .free_question = free_question };
  return job;
}

void
mt_job_free (MtJob *job)
{
  mt_job_cancel (job);
  g_rc_box_release (job);
}

/* A question on its way through the thread. It keeps the job alive. */
typedef struct {
  MtJob *job;
  gpointer question;
} Request;

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;

  request->job->run (request->question, cancellable);
  g_task_return_boolean (task, TRUE);
}

static void
finish (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Request *request = data;
  MtJob *job = request->job;
  g_autoptr (GCancellable) cancellable = g_steal_pointer (&job->running);

  if (job->waiting)
    mt_job_request (job, g_steal_pointer (&job->waiting));

  if (g_cancellable_is_cancelled (cancellable))
    job->free_question (request->question);
  else
    job->done (job->owner, request->question);

  g_rc_box_release (job);
}

void
mt_job_request (MtJob *job, gpointer question)
{
  g_clear_pointer (&job->waiting, job->free_question);

  if (job->running) {
    job->waiting = question;
    return;
  }

  Request *request = g_new (Request, 1);

  *request = (Request){ g_rc_box_acquire (job), question };
  job->running = g_cancellable_new ();

  g_autoptr (GTask) task = g_task_new (NULL, job->running, finish, request);

  g_task_set_task_data (task, request, NULL);
  g_task_run_in_thread (task, run_in_thread);
}

void
mt_job_cancel (MtJob *job)
{
  g_clear_pointer (&job->waiting, job->free_question);
  g_cancellable_cancel (job->running);
}

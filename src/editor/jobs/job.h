/* Answers a stream of questions in a thread, one at a time. A question that is overtaken by a newer
 * one while it waits is dropped, so answers keep up with a drag. */
#pragma once

#include <gio/gio.h>

typedef struct MtJob MtJob;

/* In the thread: writes the answer into @question. */
typedef void (*MtJobRunFunc) (gpointer question, GCancellable *cancellable);

/* In the main loop: takes the answered @question. */
typedef void (*MtJobDoneFunc) (gpointer owner, gpointer question);

MtJob *mt_job_new (gpointer owner, MtJobRunFunc run, MtJobDoneFunc done,
                   GDestroyNotify free_question);

/* Cancels it. */
void mt_job_free (MtJob *job);

/* Takes @question. */
void mt_job_request (MtJob *job, gpointer question);

/* No question that has been asked so far will be answered. */
void mt_job_cancel (MtJob *job);

/* How a long job tells how far it is, and learns that it should stop. */
#pragma once

#include <gio/gio.h>

typedef struct {
  GCancellable *cancellable;                    /* May be NULL. */
  void (*report) (double share, gpointer data); /* May be NULL. It is called in the job's thread. */
  gpointer data;

  /* The shares of the whole job that lie before this stage and after it. */
  double before;
  double after;
} MtProgress;

/* Both take a NULL @progress. */

/* The stage of @progress between two of its shares. */
MtProgress mt_progress_stage (const MtProgress *progress, double from, double to);

/* Returns FALSE if the job has been cancelled. */
gboolean mt_progress_report (const MtProgress *progress, guint done, guint total);

/* Until it is left, the job's cancellable is the thread's current one, for steps that are too deep
 * down to be handed it. It is NULL if there is none. */
typedef struct MtCancelScope MtCancelScope;

MtCancelScope *mt_progress_enter (const MtProgress *progress);
void mt_progress_leave (MtCancelScope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtCancelScope, mt_progress_leave)

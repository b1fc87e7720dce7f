#include "editor/jobs/workspace-job.h"

#include "editor/jobs/job.h"
#include "model/compare.h"
#include "model/ids.h"

#define TICK_MS 200

/* One step of the work, with its answer. */
typedef struct {
  MtScene *scene;
  MtJointGroupSpec spec;
  GArray *locked;
  double cell;
  MtColouring colouring;
  gboolean is_rough;
  int *thousandths; /* Atomic, and shared with the workspace job. */

  MtWorkspace *workspace;
  MtReach *reach;
  MtMesh *surface;
  GError *error;
} Step;

struct MtWorkspaceJob {
  void (*changed) (gpointer owner);
  gpointer owner;
  MtJob *job;
  MtWorkspaceJobState state;
  int *thousandths;
  guint tick;

  MtScene *scene;
  MtJointGroupSpec spec;
  GArray *locked;
  double cell;
  MtColouring colouring;
  MtWorkspace *workspace; /* Between steps. */
};

static void
step_free (gpointer data)
{
  Step *step = data;

  mt_scene_unref (step->scene);
  g_array_unref (step->locked);
  g_atomic_rc_box_release (step->thousandths);
  g_clear_pointer (&step->workspace, mt_workspace_free);
  g_clear_pointer (&step->reach, mt_reach_unref);
  g_clear_pointer (&step->surface, mt_mesh_unref);
  g_clear_error (&step->error);
  g_free (step);
}

static void
report (double share, gpointer thousandths)
{
  g_atomic_int_set ((int *) thousandths, (int) (1000 * share));
}

static void
step_run (gpointer data, GCancellable *cancellable)
{
  static const MtWorkspaceOptions rough = { .coarseness = 2.5, .samples = 4000 };
  Step *step = data;
  MtProgress progress = { .cancellable = cancellable };

  if (!step->workspace)
    step->workspace = mt_workspace_new (
      step->scene, step->spec, step->is_rough ? rough : (MtWorkspaceOptions){ .cell = step->cell },
      &step->error);
  if (!step->workspace)
    return;

  if (mt_workspace_get_progress (step->workspace) < 1) {
    mt_workspace_refine (step->workspace, &progress, &step->error);
    report (step->is_rough ? 0.05 : mt_workspace_get_progress (step->workspace), step->thousandths);
  } else {
    progress.report = report;
    progress.data = step->thousandths;
    mt_workspace_try_directions (step->workspace, &progress);
  }

  if (g_cancellable_is_cancelled (cancellable))
    return;

  step->reach = mt_workspace_get_reach (step->workspace);
  step->surface = mt_surface_of_reach (step->reach, step->colouring);
}

static gboolean
on_tick (gpointer data)
{
  MtWorkspaceJob *self = data;

  self->state.progress = g_atomic_int_get (self->thousandths) / 1000.0;
  self->changed (self->owner);
  return G_SOURCE_CONTINUE;
}

static void
start_step (MtWorkspaceJob *self, gboolean is_rough)
{
  Step *step = g_new (Step, 1);

  *step = (Step){ .scene = mt_scene_ref (self->scene),
                  .spec = self->spec,
                  .locked = g_array_ref (self->locked),
                  .cell = self->cell,
                  .colouring = self->colouring,
                  .is_rough = is_rough,
                  .thousandths = g_atomic_rc_box_acquire (self->thousandths),
                  .workspace = g_steal_pointer (&self->workspace) };

  self->state.is_busy = TRUE;
  self->tick = self->tick != 0 ? self->tick : g_timeout_add (TICK_MS, on_tick, self);
  mt_job_request (self->job, step);
}

static void
drop_results (MtWorkspaceJob *self)
{
  g_clear_pointer (&self->state.reach, mt_reach_unref);
  g_clear_pointer (&self->state.surface, mt_mesh_unref);
  g_clear_pointer (&self->state.failure, g_free);
  g_clear_pointer (&self->workspace, mt_workspace_free);
}

static void
repaint (MtWorkspaceJob *self)
{
  g_clear_pointer (&self->state.surface, mt_mesh_unref);
  self->state.surface =
    self->state.reach ? mt_surface_of_reach (self->state.reach, self->colouring) : NULL;
}

static gboolean
lacks_directions (const MtWorkspaceJob *self)
{
  return self->colouring == MT_COLOURING_DIRECTIONS && self->state.reach &&
         !self->state.reach->has_directions;
}

static void
take_step (gpointer owner, gpointer data)
{
  MtWorkspaceJob *self = owner;
  Step *step = data;

  drop_results (self);
  self->state.reach = g_steal_pointer (&step->reach);
  self->state.surface = g_steal_pointer (&step->surface);
  self->state.failure = step->error ? g_strdup (step->error->message) : NULL;
  self->workspace = step->is_rough ? NULL : g_steal_pointer (&step->workspace);

  if (step->colouring != self->colouring)
    repaint (self);

  if (!step->error && (step->is_rough || mt_workspace_get_progress (self->workspace) < 1 ||
                       lacks_directions (self)))
    start_step (self, FALSE);
  else
    mt_workspace_job_stop (self);

  step_free (step);
  self->changed (self->owner);
}

MtWorkspaceJob *
mt_workspace_job_new (void (*changed) (gpointer owner), gpointer owner)
{
  MtWorkspaceJob *self = g_new (MtWorkspaceJob, 1);

  *self = (MtWorkspaceJob){ changed, owner, mt_job_new (self, step_run, take_step, step_free),
                            .thousandths = g_atomic_rc_box_new0 (int) };
  return self;
}

void
mt_workspace_job_free (MtWorkspaceJob *self)
{
  mt_workspace_job_forget (self);
  mt_job_free (self->job);
  g_atomic_rc_box_release (self->thousandths);
  g_free (self);
}

const MtWorkspaceJobState *
mt_workspace_job_get_state (const MtWorkspaceJob *self)
{
  return &self->state;
}

static gboolean
is_same_question (const MtWorkspaceJob *self, const MtScene *scene, MtJointGroupSpec spec)
{
  return self->scene && spec.tip == self->spec.tip && spec.partner == self->spec.partner &&
         mt_ids_equal (spec.locked, self->locked) &&
         mt_scene_is_posed_from (scene, self->scene,
                                 self->state.reach ? self->state.reach->joints : NULL);
}

void
mt_workspace_job_ask (MtWorkspaceJob *self, const MtScene *scene, MtJointGroupSpec spec,
                      double cell, MtColouring colouring)
{
  const gboolean is_repainted = colouring != self->colouring;

  self->colouring = colouring;

  if (cell != self->cell || !is_same_question (self, scene, spec)) {
    mt_workspace_job_forget (self);
    self->scene = mt_scene_ref (scene);
    self->cell = cell;
    self->locked = g_array_copy ((GArray *) spec.locked);
    self->spec = (MtJointGroupSpec){ spec.tip, self->locked, spec.partner };
    report (0, self->thousandths);
    start_step (self, TRUE);
  } else if (is_repainted) {
    repaint (self);
    if (!self->state.is_busy && lacks_directions (self))
      start_step (self, FALSE);
  }
}

void
mt_workspace_job_stop (MtWorkspaceJob *self)
{
  mt_job_cancel (self->job);
  g_clear_handle_id (&self->tick, g_source_remove);
  self->state.is_busy = FALSE;
  self->state.progress = 0;
}

void
mt_workspace_job_forget (MtWorkspaceJob *self)
{
  mt_workspace_job_stop (self);
  drop_results (self);
  g_clear_pointer (&self->scene, mt_scene_unref);
  g_clear_pointer (&self->locked, g_array_unref);
}

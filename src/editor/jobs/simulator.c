#include "editor/jobs/simulator.h"

#include "editor/jobs/job.h"

#define FRAME_MS 16

/* In seconds. A simulation that is slower than the clock does not try to catch up. */
#define LONGEST_STRIDE 0.05

typedef struct {
  MtPartId id;
  double value;
} Aim;

/* It goes back and forth between the main loop and the thread. */
typedef struct {
  MtScene *scene;
  MtTimeline *timeline;
  gboolean holds;
  GArray *aims; /* Aim. */
  double until;

  MtSimulation *simulation;
  MtLog *log; /* Without one, it starts from the beginning. */
  MtInstant instant;
  GError *error;
} Run;

struct MtSimulator {
  void (*changed) (gpointer owner);
  gpointer owner;
  MtJob *job;

  MtScene *scene;
  MtTimeline *timeline;
  gboolean holds;
  GArray *aims;

  Run *run; /* NULL while it is away, and before the first. */
  gboolean is_away;
  gboolean is_reset; /* Since it left. */
  char *remark;
  guint owed_steps; /* They were asked for while the run was away. */
  MtInstant instant;

  guint timer;
  gint64 last_tick;
  double wanted; /* The time that it should have reached. */
};

static void
run_free (gpointer data)
{
  Run *run = data;

  mt_scene_unref (run->scene);
  g_clear_pointer (&run->timeline, mt_timeline_unref);
  g_clear_pointer (&run->aims, g_array_unref);
  g_clear_pointer (&run->simulation, mt_simulation_free);
  g_clear_pointer (&run->log, mt_log_free);
  mt_instant_clear (&run->instant);
  g_clear_error (&run->error);
  g_free (run);
}

static void
run_on (gpointer data, GCancellable *cancellable)
{
  Run *run = data;

  if (!run->simulation)
    run->simulation = mt_simulation_new (
      run->scene, (MtSimulationOptions){ .timeline = run->timeline, .holds = run->holds },
      &(MtProgress){ .cancellable = cancellable }, &run->error);
  if (!run->simulation)
    return;

  if (!run->log) {
    mt_simulation_reset (run->simulation);
    run->log = mt_log_new (run->scene);
  }

  for (guint i = 0; i < run->aims->len; i++)
    mt_simulation_aim (run->simulation, g_array_index (run->aims, Aim, i).id,
                       g_array_index (run->aims, Aim, i).value);

  if (mt_log_run (run->log, run->simulation, run->until, &run->error))
    run->instant = mt_simulation_look (run->simulation);
}

static void
rewind_run (Run *run)
{
  g_clear_pointer (&run->log, mt_log_free);
  mt_instant_clear (&run->instant);
  g_clear_error (&run->error);
}

static void
take_run (gpointer owner, gpointer data)
{
  MtSimulator *self = owner;

  self->run = data;
  self->is_away = FALSE;

  if (!self->instant.frames && self->run->simulation) {
    g_free (self->remark);
    self->remark = mt_simulation_describe_changes (self->run->simulation);
  }

  if (self->is_reset)
    rewind_run (self->run);
  if (self->run->error)
    mt_simulator_pause (self);

  if (self->run->instant.frames) {
    mt_instant_clear (&self->instant);
    self->instant = self->run->instant;
    self->run->instant = (MtInstant){ 0 };
  }

  self->changed (self->owner);
  if (self->owed_steps > 0 && self->run && !self->run->error) {
    const guint others = self->owed_steps - 1;

    mt_simulator_step (self);
    self->owed_steps = others;
  }
}

static void
send_run (MtSimulator *self, double until)
{
  Run *run = g_steal_pointer (&self->run);

  if (!run) {
    run = g_new0 (Run, 1);
    *run = (Run){ .scene = mt_scene_ref (self->scene),
                  .timeline = self->timeline ? mt_timeline_ref (self->timeline) : NULL,
                  .holds = self->holds };
  }

  g_clear_pointer (&run->aims, g_array_unref);
  run->aims = g_array_copy (self->aims);
  run->until = until;
  self->is_away = TRUE;
  self->is_reset = FALSE;
  mt_job_request (self->job, run);
}

static gboolean
tick (gpointer data)
{
  MtSimulator *self = data;
  const gint64 now = g_get_monotonic_time ();

  self->wanted = mt_min (self->wanted + (double) (now - self->last_tick) / G_USEC_PER_SEC,
                         self->instant.time + LONGEST_STRIDE);
  self->last_tick = now;

  if (!self->is_away && self->wanted >= self->instant.time + MT_LOG_INTERVAL)
    send_run (self, MT_LOG_INTERVAL * round (self->wanted / MT_LOG_INTERVAL));

  return G_SOURCE_CONTINUE;
}

/* After an error, it starts again. */
static void
recover (MtSimulator *self)
{
  if (self->run && self->run->error)
    mt_simulator_reset (self);
}

void
mt_simulator_play (MtSimulator *self)
{
  recover (self);
  mt_simulator_pause (self);
  self->wanted = self->instant.time;
  self->last_tick = g_get_monotonic_time ();
  self->timer = g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, FRAME_MS, tick, self, NULL);
}

void
mt_simulator_pause (MtSimulator *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->owed_steps = 0;
}

void
mt_simulator_step (MtSimulator *self)
{
  const guint owed = self->owed_steps;

  recover (self);
  mt_simulator_pause (self);
  self->owed_steps = self->is_away ? owed + 1 : 0;
  if (!self->is_away)
    send_run (self, self->instant.time + MT_LOG_INTERVAL);
}

void
mt_simulator_reset (MtSimulator *self)
{
  mt_simulator_pause (self);
  mt_instant_clear (&self->instant);
  g_array_set_size (self->aims, 0);
  self->instant.time = 0;
  self->is_reset = TRUE;

  if (self->run)
    rewind_run (self->run);
}

static void
forget (MtSimulator *self)
{
  mt_simulator_reset (self);
  mt_job_cancel (self->job);
  self->is_away = FALSE;
  g_clear_pointer (&self->remark, g_free);
  g_clear_pointer (&self->run, run_free);
  g_clear_pointer (&self->scene, mt_scene_unref);
  g_clear_pointer (&self->timeline, mt_timeline_unref);
}

gboolean
mt_simulator_set_up (MtSimulator *self, const MtScene *scene, MtSimulationOptions options)
{
  if (scene == self->scene && options.timeline == self->timeline && options.holds == self->holds)
    return FALSE;

  forget (self);
  self->scene = mt_scene_ref (scene);
  self->timeline = options.timeline ? mt_timeline_ref (options.timeline) : NULL;
  self->holds = options.holds;
  return TRUE;
}

static Aim *
find_aim (const MtSimulator *self, MtPartId id)
{
  for (guint i = 0; i < self->aims->len; i++)
    if (g_array_index (self->aims, Aim, i).id == id)
      return &g_array_index (self->aims, Aim, i);

  return NULL;
}

void
mt_simulator_aim (MtSimulator *self, MtPartId id, double value)
{
  const Aim aim = { id, value };
  Aim *old = find_aim (self, id);

  if (old)
    *old = aim;
  else
    g_array_append_val (self->aims, aim);
}

double
mt_simulator_get_aim (const MtSimulator *self, MtPartId id)
{
  const Aim *aim = find_aim (self, id);

  return aim ? aim->value : mt_scene_get_value (self->scene, id);
}

MtSimulatorState
mt_simulator_get_state (const MtSimulator *self)
{
  const Run *run = self->run;

  return (MtSimulatorState){
    .is_playing = self->timer != 0,
    .is_preparing = !self->instant.frames && (self->timer != 0 || self->owed_steps > 0 ||
                                              (self->is_away && !self->is_reset)),
    .instant = self->instant.frames ? &self->instant : NULL,
    .log = run ? run->log : NULL,
    .problem = run && run->error ? run->error->message : NULL,
    .remark = self->remark,
  };
}

MtSimulator *
mt_simulator_new (void (*changed) (gpointer owner), gpointer owner)
{
  MtSimulator *self = g_new (MtSimulator, 1);

  *self = (MtSimulator){ changed, owner, mt_job_new (self, run_on, take_run, run_free),
                         .aims = g_array_new (FALSE, FALSE, sizeof (Aim)) };
  return self;
}

void
mt_simulator_free (MtSimulator *self)
{
  forget (self);
  mt_job_free (self->job);
  g_array_unref (self->aims);
  g_free (self);
}

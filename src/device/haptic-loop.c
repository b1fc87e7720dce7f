#include "device/haptic-loop.h"

/* In microseconds. */
#define PERIOD 1000
#define WATCH_PERIOD 5000

struct MtHapticLoop {
  MtArm *arm;
  GThread *threads[3];
  int is_ending; /* Atomic. */

  GMutex lock; /* Of the rest. It is only held to copy them. */
  MtHapticNews news;
  MtTransform hand;
  gint64 updated; /* When the force last was. */

  guint n_holds;
  MtGrasp *taken; /* Until the collision thread has it. */
  MtHeldState held;
  gint64 followed; /* When that was found; 0 until it is, which keeps the force off. */
};

static double
to_seconds (gint64 microseconds)
{
  return (double) microseconds / G_USEC_PER_SEC;
}

/* Sleeps until @period after *@tick. Time that is lost is not made up for. */
static gboolean
go_on (MtHapticLoop *self, gint64 *tick, gint64 period)
{
  const gint64 now = g_get_monotonic_time ();

  *tick = MAX (*tick + period, now);
  if (*tick > now)
    g_usleep ((gulong) (*tick - now));
  return !g_atomic_int_get (&self->is_ending);
}

/* The number of the present hold, or 0. @handle is NULL if the arm has gone. */
static guint
exchange (MtHapticLoop *self, const MtArmReading *handle, MtHeldState *held, double *seconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const gint64 now = g_get_monotonic_time ();
  const gboolean is_pressed = handle && handle->is_pressed;

  self->news.is_lost = !handle;
  self->news.n_presses += is_pressed && !self->news.is_pressed;
  self->news.is_pressed = is_pressed;
  self->news.is_holding &= is_pressed;
  if (handle)
    self->hand = handle->frame;

  *held = (MtHeldState){ self->held.frame, self->held.weight, to_seconds (now - self->followed) };
  *seconds = to_seconds (now - self->updated);
  self->updated = now;
  return self->news.is_holding ? self->n_holds : 0;
}

static gpointer
run_forces (gpointer data)
{
  MtHapticLoop *self = data;
  MtArm *arm = self->arm;
  MtVirtualCoupling coupling = { 0 };
  guint last_hold = 0;
  gboolean is_there = TRUE;
  MtArmReading handle;
  MtHeldState held;
  double seconds;

  for (gint64 tick = 0;
       is_there && go_on (self, &tick, PERIOD) && arm->klass->read (arm, &handle);) {
    const guint hold = exchange (self, &handle, &held, &seconds);

    if (hold != last_hold)
      coupling = mt_virtual_coupling_new (handle.frame);
    last_hold = hold;
    is_there = arm->klass->exert (
      arm, hold > 0 ? mt_virtual_coupling_update (&coupling, handle.frame, &held, seconds)
                    : (MtWrench){ 0 });
  }

  arm->klass->exert (arm, (MtWrench){ 0 });
  exchange (self, NULL, &held, &seconds);
  return NULL;
}

/* What comes of a step is dropped if the hold has ended meanwhile. */
static gpointer
run_collisions (gpointer data)
{
  MtHapticLoop *self = data;
  g_autoptr (MtGrasp) part = NULL;

  for (gint64 tick = 0; go_on (self, &tick, PERIOD);) {
    g_mutex_lock (&self->lock);

    MtGrasp *taken = g_steal_pointer (&self->taken);
    const guint hold = self->news.is_holding ? self->n_holds : 0;
    const MtTransform hand = self->hand;

    g_mutex_unlock (&self->lock);
    if (taken || hold == 0) {
      g_clear_pointer (&part, mt_grasp_free);
      part = taken;
    }
    if (hold == 0 || !part)
      continue;

    const MtHeldState held = mt_grasp_follow (part, hand);
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

    if (self->news.is_holding && self->n_holds == hold) {
      self->held = held;
      self->followed = g_get_monotonic_time ();
      self->news.frame = mt_grasp_get_frame (part);
    }
  }

  return NULL;
}

static gpointer
run_watchdog (gpointer data)
{
  MtHapticLoop *self = data;

  for (gint64 tick = 0; go_on (self, &tick, WATCH_PERIOD);) {
    g_mutex_lock (&self->lock);

    const gboolean has_stalled =
      !self->news.is_lost &&
      to_seconds (g_get_monotonic_time () - self->updated) > MT_STALL_SECONDS;

    g_mutex_unlock (&self->lock);
    if (has_stalled)
      self->arm->klass->exert (self->arm, (MtWrench){ 0 });
  }

  return NULL;
}

MtHapticLoop *
mt_haptic_loop_new (MtArm *arm)
{
  MtHapticLoop *self = g_new0 (MtHapticLoop, 1);

  self->arm = arm;
  self->hand = MT_TRANSFORM_IDENTITY;
  self->threads[0] = g_thread_new ("forces", run_forces, self);
  self->threads[1] = g_thread_new ("collisions", run_collisions, self);
  self->threads[2] = g_thread_new ("watchdog", run_watchdog, self);
  return self;
}

void
mt_haptic_loop_free (MtHapticLoop *self)
{
  g_atomic_int_set (&self->is_ending, TRUE);
  self->arm->klass->exert (self->arm, (MtWrench){ 0 });
  for (gsize i = 0; i < G_N_ELEMENTS (self->threads); i++)
    g_thread_join (self->threads[i]);

  g_clear_pointer (&self->taken, mt_grasp_free);
  self->arm->klass->free (self->arm);
  g_free (self);
}

static MtTransform
get_hand (MtHapticLoop *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->hand;
}

void
mt_haptic_loop_hold (MtHapticLoop *self, const MtScene *scene, MtPartId id, MtHoldOptions options)
{
  const MtTransform hand = get_hand (self);
  MtGrasp *part = mt_grasp_new (scene, id, hand, options);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_clear_pointer (&self->taken, mt_grasp_free);
  self->taken = part;
  self->n_holds++;
  self->held = (MtHeldState){ .frame = hand };
  self->followed = 0;
  self->news.is_holding = self->news.is_pressed;
  self->news.frame = mt_scene_get_frame (scene, id);
}

void
mt_haptic_loop_let_go (MtHapticLoop *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->news.is_holding = FALSE;
}

MtHapticNews
mt_haptic_loop_get_news (MtHapticLoop *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->news;
}

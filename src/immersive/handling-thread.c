#include "immersive/handling-thread.h"

typedef struct {
  MtHeadsetReading reading;
  gboolean is_change;
} Entry;

struct MtHandlingThread {
  GThread *thread;

  GMutex lock; /* For all below. */
  GCond wake;
  gboolean is_ending;
  gboolean is_busy;

  MtHandlingTerms *terms; /* Reference-counted. NULL while it waits for them. */
  GQueue entries;
  MtHeadsetReading last;

  MtHandled state;
  MtScript *script;
};

static const GArray *
copy_ids (const GArray *ids)
{
  return ids ? g_array_copy ((GArray *) ids) : NULL;
}

static void
clear_terms (gpointer data)
{
  const MtHandlingTerms *terms = data;
  const GArray *lists[] = { terms->rules.hidden, terms->rules.barred, terms->rules.arm.locked };

  mt_scene_unref ((MtScene *) terms->revision);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    if (lists[i])
      g_array_unref ((GArray *) lists[i]);
}

static void
release_terms (MtHandlingTerms *terms)
{
  g_atomic_rc_box_release_full (terms, clear_terms);
}

/* The lock is held on entry and on return. */
static void
take_step (MtHandlingThread *self, MtHandling *handling)
{
  g_autofree Entry *entry = g_queue_pop_head (&self->entries);
  MtHandlingTerms *terms = g_atomic_rc_box_acquire (self->terms);

  self->is_busy = TRUE;
  g_mutex_unlock (&self->lock);

  MtScript *script = mt_handling_follow (handling, terms, &entry->reading);

  release_terms (terms);
  g_mutex_lock (&self->lock);
  self->is_busy = FALSE;
  self->script = script;
  if (script)
    g_clear_pointer (&self->terms, release_terms);

  mt_handled_clear (&self->state);
  self->state = mt_handled_copy (mt_handling_get_state (handling));
}

static gpointer
run (gpointer data)
{
  MtHandlingThread *self = data;
  g_autoptr (MtHandling) handling = mt_handling_new ();

  g_mutex_lock (&self->lock);
  while (!self->is_ending)
    if (self->terms && self->entries.length > 0)
      take_step (self, handling);
    else
      g_cond_wait (&self->wake, &self->lock);

  g_mutex_unlock (&self->lock);
  return NULL;
}

MtHandlingThread *
mt_handling_thread_new (void)
{
  MtHandlingThread *self = g_new0 (MtHandlingThread, 1);

  g_mutex_init (&self->lock);
  g_cond_init (&self->wake);
  self->thread = g_thread_new ("hands", run, self);
  return self;
}

void
mt_handling_thread_free (MtHandlingThread *self)
{
  g_mutex_lock (&self->lock);
  self->is_ending = TRUE;
  g_cond_signal (&self->wake);
  g_mutex_unlock (&self->lock);
  g_thread_join (self->thread);

  g_clear_pointer (&self->terms, release_terms);
  g_clear_pointer (&self->script, g_ptr_array_unref);
  g_queue_clear_full (&self->entries, g_free);
  mt_handled_clear (&self->state);
  g_cond_clear (&self->wake);
  g_mutex_clear (&self->lock);
  g_free (self);
}

void
mt_handling_thread_set_terms (MtHandlingThread *self, const MtHandlingTerms *terms)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->script)
    return;

  MtHandlingTerms copy = *terms;

  copy.revision = mt_scene_ref (terms->revision);
  copy.rules.hidden = copy_ids (terms->rules.hidden);
  copy.rules.barred = copy_ids (terms->rules.barred);
  copy.rules.arm.locked = copy_ids (terms->rules.arm.locked);

  g_clear_pointer (&self->terms, release_terms);
  self->terms = g_atomic_rc_box_dup (sizeof copy, &copy);
  g_cond_signal (&self->wake);
}

void
mt_handling_thread_add_reading (MtHandlingThread *self, const MtHeadsetReading *reading)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const Entry *waiting = g_queue_peek_tail (&self->entries);
  Entry entry = { *reading, reading->resizes };

  for (int side = 0; side < MT_N_SIDES; side++)
    entry.is_change |=
      reading->wearer.hands[side].is_closed != self->last.wearer.hands[side].is_closed;

  /* The last place before a hand opens is where its part is to stay. */
  if (waiting && !waiting->is_change && !entry.is_change)
    g_free (g_queue_pop_tail (&self->entries));

  self->last = *reading;
  g_queue_push_tail (&self->entries, g_memdup2 (&entry, sizeof entry));
  g_cond_signal (&self->wake);
}

MtHandled
mt_handling_thread_get_state (MtHandlingThread *self, MtScript **script)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (script)
    *script = g_steal_pointer (&self->script);
  return mt_handled_copy (&self->state);
}

gboolean
mt_handling_thread_is_idle (MtHandlingThread *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return !self->is_busy && !self->script && self->entries.length == 0;
}

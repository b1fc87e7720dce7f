#include "share/guest.h"

#include "base/user.h"
#include "share/delta.h"
#include "share/keys.h"
#include "share/limits.h"
#include "share/replica.h"

/* Between tries at connecting; it doubles up to the second. */
#define FIRST_PAUSE (50 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_PAUSE (2 * G_TIME_SPAN_SECOND)

/* How long a request waits for a connection. */
#define PATIENCE (5 * G_TIME_SPAN_SECOND)

/* So many messages may be taken together, and only the last revision among them read. */
#define MOST_AT_ONCE 200

struct MtGuest {
  MtInvitation invitation;
  MtGuestOptions options; /* With a name and an identity of its own. */
  guint64 run;
  MtReplica replica;
  GBytes *read; /* The text of the last scene; that thread's alone. */
  GCancellable *leaving;
  GThread *thread;
  GMutex asking; /* It is held from a request to its answer, and taken before the other. */

  GMutex lock; /* Of the rest. */
  GCond changed;
  MtLabView *view;
  MtLine *line; /* Or NULL. */
  GVariant *presence;
  MtGuestFunc listener;
  gpointer data;
  MtLabAnswer *answer; /* Where the next is to go, until it has come. */
};

/* What the guest's thread has heard over one line. */
typedef struct {
  MtGuest *guest;
  MtLine *line;
  MtLabView *view;
  GBytes *text;
  guint64 revision;
  gboolean is_ready; /* The answer to its own first request has come. */
} Hearing;

static void
publish (MtGuest *self, const MtLabView *draft, GVariant *answer)
{
  g_autoptr (MtLabView) view = mt_lab_view_new (draft);

  g_mutex_lock (&self->lock);

  const MtGuestFunc listener = self->listener;
  g_autoptr (MtLabView) old = g_steal_pointer (&self->view);

  self->view = mt_lab_view_ref (view);
  if (answer && self->answer)
    *(MtLabAnswer *) g_steal_pointer (&self->answer) = mt_lab_answer_read (answer);
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);

  if (listener)
    listener (self->data, view);
}

static gboolean
hear_state (Hearing *self, GVariant *body, GError **error)
{
  g_autoptr (GBytes) old = self->text;
  g_autoptr (GVariant) delta = NULL;

  g_variant_get (body, "(t@" MT_DELTA_TYPE ")", &self->revision, &delta);
  self->text = mt_delta_apply (old, delta);
  return self->text || mt_refuse (error, _ ("The host has sent something that makes no sense."));
}

static gboolean
read_text (Hearing *self, GError **error)
{
  MtGuest *guest = self->guest;

  if (!self->text)
    return mt_refuse (error, _ ("The host has sent something that makes no sense."));

  if (!guest->read || !g_bytes_equal (guest->read, self->text)) {
    if (!mt_scene_advance (
          &self->view->scene,
          mt_replica_read (&guest->replica, self->text, self->view->scene, self->line, error)))
      return FALSE;

    g_clear_pointer (&guest->read, g_bytes_unref);
    guest->read = g_bytes_ref (self->text);
  }

  self->view->revision = self->revision;
  return TRUE;
}

/* @answer may be NULL. The first is to the guest's own request, and means that it is in. */
static gboolean
show (Hearing *self, GVariant *answer, GError **error)
{
  if ((answer || self->guest->options.keeps_up) && !read_text (self, error))
    return FALSE;

  g_clear_pointer (&self->view->text, g_bytes_unref);
  self->view->text = g_bytes_ref (self->text);
  self->view->text_revision = self->revision;
  mt_lab_view_set_problem (self->view, NULL);
  publish (self->guest, self->view, self->is_ready ? answer : NULL);
  self->is_ready = TRUE;
  return TRUE;
}

/* Until the line ends. What has been heard by then is read, for a copy to be saved. */
static void
hear (Hearing *self, GError **error)
{
  for (guint count = 1;; count++) {
    g_auto (MtMessage) message = mt_line_receive (self->line);
    const gboolean is_answer = message.kind == MT_MESSAGE_ANSWER;

    mt_lab_view_hear (self->view, &message);
    if (message.kind == MT_MESSAGE_NONE || message.kind == MT_MESSAGE_BYE)
      break;
    if (message.kind == MT_MESSAGE_STATE && !hear_state (self, message.body, error))
      return;

    const gboolean is_due =
      self->is_ready && (!mt_line_has_more (self->line) || count % MOST_AT_ONCE == 0);

    if ((is_answer || is_due) && !show (self, is_answer ? message.body : NULL, error))
      return;
  }

  if (self->is_ready)
    read_text (self, NULL);
}

static void
set_line (MtGuest *self, MtLine *line)
{
  g_autoptr (MtLine) old = self->line;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->line = line ? mt_line_ref (line) : NULL;
  if (line && self->presence)
    mt_line_send (line, MT_MESSAGE_PRESENCE, self->presence);
  if (line && g_cancellable_is_cancelled (self->leaving))
    mt_line_close (line);
}

/* Returns whether it got in. */
static gboolean
visit (MtGuest *self, MtLabView *view)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MtLine) line = mt_line_open (&self->invitation, self->leaving, &error);
  Hearing hearing = { .guest = self, .line = line, .view = view };

  if (line) {
    mt_line_send (line, MT_MESSAGE_HELLO,
                  g_variant_new ("(sst)", self->options.name, self->options.identity, self->run));
    mt_line_send (line, MT_MESSAGE_SYNC, g_variant_new ("()"));
    set_line (self, line);
    hear (&hearing, &error);
    g_clear_pointer (&hearing.text, g_bytes_unref);
  }

  view->is_over |= !view->scene || (error && error->domain == MT_ERROR) ||
                   g_cancellable_is_cancelled (self->leaving);
  if (!view->problem || (error && view->is_over))
    mt_lab_view_set_problem (view,
                             error ? error->message : _ ("The connection to the host is lost."));

  publish (self, view, NULL);
  set_line (self, NULL);
  return hearing.is_ready;
}

static gpointer
follow (gpointer data)
{
  MtGuest *self = data;
  g_autoptr (MtLabView) view = mt_lab_view_new (NULL);

  for (gint64 pause = FIRST_PAUSE; !view->is_over; pause = MIN (2 * pause, LONGEST_PAUSE)) {
    if (visit (self, view))
      pause = FIRST_PAUSE;

    const gint64 end = g_get_monotonic_time () + pause;
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

    while (!view->is_over && !g_cancellable_is_cancelled (self->leaving) &&
           g_cond_wait_until (&self->changed, &self->lock, end))
      continue;
  }

  return NULL;
}

static void
hang_up (GCancellable *unused, gpointer data)
{
  MtGuest *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_cancellable_cancel (self->leaving);
  if (self->line)
    mt_line_close (self->line);
  g_cond_broadcast (&self->changed);
}

MtGuest *
mt_guest_join (const MtInvitation *invitation, MtGuestOptions options, GError **error)
{
  g_autoptr (MtGuest) self = g_atomic_rc_box_new0 (MtGuest);

  self->invitation = *invitation;
  self->options = options;
  self->options.name = options.name ? mt_user_tidy_name (options.name) : mt_user_get_name ();
  self->options.identity = options.identity
                             ? g_strdup (options.identity)
                             : mt_keys_get_own_identity (invitation, self->options.name);
  self->run = (guint64) g_random_int () << 32 | g_random_int ();
  self->replica = mt_replica_new (options.own_path);
  self->leaving = g_cancellable_new ();
  self->thread = g_thread_new ("guest", follow, self);

  const gulong handler =
    options.cancellable
      ? g_cancellable_connect (options.cancellable, G_CALLBACK (hang_up), self, NULL)
      : 0;

  g_mutex_lock (&self->lock);
  while (!self->view)
    g_cond_wait (&self->changed, &self->lock);
  g_mutex_unlock (&self->lock);
  g_cancellable_disconnect (options.cancellable, handler);

  g_autoptr (MtLabView) view = mt_guest_look (self);

  if (view->scene)
    return g_steal_pointer (&self);

  mt_refuse (error, "%s", view->problem);
  return NULL;
}

void
mt_guest_listen (MtGuest *guest, MtGuestFunc listener, gpointer data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&guest->lock);

  guest->listener = listener;
  guest->data = data;
}

void
mt_guest_leave (MtGuest *guest)
{
  hang_up (NULL, guest);
  g_clear_pointer (&guest->thread, g_thread_join);
}

MtGuest *
mt_guest_ref (MtGuest *guest)
{
  return g_atomic_rc_box_acquire (guest);
}

static void
clear_guest (gpointer data)
{
  MtGuest *self = data;

  mt_guest_leave (self);
  g_free ((char *) self->options.name);
  g_free ((char *) self->options.identity);
  mt_replica_clear (&self->replica);
  g_clear_pointer (&self->read, g_bytes_unref);
  g_object_unref (self->leaving);
  mt_lab_view_unref (self->view);
  g_clear_pointer (&self->presence, g_variant_unref);
}

void
mt_guest_unref (MtGuest *guest)
{
  g_atomic_rc_box_release_full (guest, clear_guest);
}

MtLabView *
mt_guest_look (MtGuest *guest)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&guest->lock);

  return mt_lab_view_ref (guest->view);
}

const char *
mt_guest_get_name (const MtGuest *guest)
{
  return guest->options.name;
}

void
mt_guest_show (MtGuest *guest, const MtPresence *presence)
{
  g_autoptr (GVariant) packed = g_variant_ref_sink (mt_presence_pack (presence));
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&guest->lock);

  if (guest->presence && g_variant_equal (guest->presence, packed))
    return;

  g_clear_pointer (&guest->presence, g_variant_unref);
  guest->presence = g_variant_ref (packed);
  if (guest->line)
    mt_line_send (guest->line, MT_MESSAGE_PRESENCE, packed);
}

static gboolean
check_size (const MtLabView *view, GVariant *body, GError **error)
{
  if (view->right == MT_RIGHT_WATCH && g_variant_get_size (body) >= MT_MAX_SMALL_MESSAGE_BYTES)
    return mt_refuse (error, _ ("Your invitation is only to watch."));

  return view->right == MT_RIGHT_OWN || g_variant_get_size (body) < MT_MAX_MESSAGE_BYTES ||
         mt_refuse (error, _ ("The edit is larger than the limit of %u bytes."),
                    MT_MAX_MESSAGE_BYTES);
}

/* Takes a floating @body. */
static gboolean
ask (MtGuest *self, MtMessageKind kind, GVariant *body, MtLabAnswer *answer, GError **error)
{
  const gint64 end = g_get_monotonic_time () + (kind == MT_MESSAGE_SYNC ? 0 : PATIENCE);
  g_autoptr (GVariant) own = g_variant_ref_sink (body);
  g_autoptr (GMutexLocker) asking = g_mutex_locker_new (&self->asking);
  g_autoptr (MtLine) line = NULL;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (self->view->problem)
    if (self->view->is_over || !g_cond_wait_until (&self->changed, &self->lock, end))
      return mt_refuse (error, "%s", self->view->problem);
  if (!check_size (self->view, own, error))
    return FALSE;

  line = mt_line_ref (self->line);
  self->answer = answer;
  mt_line_send (line, kind, own);
  while (self->answer && !self->view->problem && self->line == line)
    g_cond_wait (&self->changed, &self->lock);

  if (g_steal_pointer (&self->answer))
    return mt_refuse (
      error,
      _ ("The connection was lost before the host answered. Look whether that has been done."));
  return answer->outcome != MT_OUTCOME_REFUSED || mt_refuse (error, "%s", answer->text);
}

static gboolean
ask_plainly (MtGuest *self, MtMessageKind kind, GVariant *body, GError **error)
{
  g_auto (MtLabAnswer) answer = { 0 };

  return ask (self, kind, body, &answer, error);
}

gboolean
mt_guest_run (MtGuest *guest, const MtScript *script, guint64 seen, guint64 gesture,
              MtLabAnswer *answer, GError **error)
{
  g_auto (GVariantBuilder) commands = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aas"));

  for (guint i = 0; i < script->len; i++) {
    for (char **word = script->pdata[i]; *word; word++)
      if (!g_utf8_validate (*word, -1, NULL))
        return mt_refuse (error, _ ("A command for a lab must be in UTF-8."));
    g_variant_builder_add (&commands, "^as", script->pdata[i]);
  }

  return ask (guest, MT_MESSAGE_COMMANDS, g_variant_new ("(ttaas)", seen, gesture, &commands),
              answer, error);
}

/* The host says no to one that it has. */
static gboolean
upload (MtGuest *self, const char *name, GError **error)
{
  g_autoptr (GBytes) bytes = mt_stock_find (self->replica.stock, name);
  const guint32 size = (guint32) g_bytes_get_size (bytes);

  for (guint32 offset = 0; offset < size; offset += MT_CHUNK_BYTES) {
    g_auto (MtLabAnswer) answer = { 0 };

    if (!ask (self, MT_MESSAGE_PUT,
              g_variant_new ("(suu@ay)", name, size, offset,
                             mt_message_pack_bytes (bytes, offset, MT_CHUNK_BYTES)),
              &answer, error))
      return FALSE;
    if (answer.outcome == MT_OUTCOME_NO)
      break;
  }

  return TRUE;
}

gboolean
mt_guest_change (MtGuest *guest, const MtScene *before, const MtScene *after, const char *label,
                 GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  GVariant *body = mt_replica_write_change (&guest->replica, before, after, label, files, error);
  g_autoptr (GVariant) change = body ? g_variant_ref_sink (body) : NULL;

  for (guint i = 0; change && i < files->len; i++)
    if (!upload (guest, files->pdata[i], error))
      return FALSE;

  return change && ask_plainly (guest, MT_MESSAGE_CHANGE, change, error);
}

gboolean
mt_guest_undo (MtGuest *guest, gboolean is_redo, GError **error)
{
  return ask_plainly (guest, MT_MESSAGE_UNDO, g_variant_new ("(b)", is_redo), error);
}

gboolean
mt_guest_say (MtGuest *guest, const char *line, GError **error)
{
  g_autofree char *valid =
    g_utf8_make_valid (line, (gssize) strnlen (line, MT_MAX_SMALL_MESSAGE_BYTES / 4));

  return ask_plainly (guest, MT_MESSAGE_CHAT, g_variant_new ("(s)", valid), error);
}

gboolean
mt_guest_catch_up (MtGuest *guest, GError **error)
{
  return ask_plainly (guest, MT_MESSAGE_SYNC, g_variant_new ("()"), error);
}

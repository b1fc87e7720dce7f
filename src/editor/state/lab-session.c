#include "editor/state/lab-session.h"

#include "document/load.h"
#include "formats/robot-file.h"
#include "model/loop.h"
#include "ops/lab-calls.h"

/* A request to the host. */
typedef struct {
  MtMessageKind kind;
  MtGuest *guest;
  MtScript *script;
  guint64 seen;
  guint64 gesture;
  gboolean has_failed; /* Here already: it is an attempt, which the host is to record. */
  MtScene *before;
  MtScene *after;
  char *text; /* The label of a change, or a line of the chat. */
  gboolean is_redo;
} Request;

struct _MtLabSession {
  GObject parent_instance;

  MtDocument *document;
  MtGuest *guest;
  MtHost *host;
  MtLabView *view;
  GSource *news;
  const MtScene *prepared; /* The guest's thread's, and only compared. */

  GQueue waiting;
  gboolean is_asking;
  guint n_sent;
  guint64 seen;
  guint64 gesture;
  gboolean is_dragging[MT_N_MOVERS];
  guint followed;
  MtAvatar avatar;
};

G_DEFINE_FINAL_TYPE (MtLabSession, mt_lab_session, G_TYPE_OBJECT)

static guint coming_signal;
static guint changed_signal;
static guint message_signal;

static void
request_free (gpointer data)
{
  Request *request = data;

  mt_guest_unref (request->guest);
  g_clear_pointer (&request->script, g_ptr_array_unref);
  g_clear_pointer (&request->before, mt_scene_unref);
  g_clear_pointer (&request->after, mt_scene_unref);
  g_free (request->text);
  g_free (request);
}

static gboolean
can_follow (MtLabSession *self)
{
  return !mt_lab_session_is_sending (self) && !self->is_dragging[MT_BY_POINTER] &&
         !self->is_dragging[MT_BY_DEVICE] && !self->is_dragging[MT_BY_HANDS];
}

static void
catch_up (MtLabSession *self)
{
  g_autoptr (MtLabView) old = self->view;

  self->view = mt_guest_look (self->guest);
  if (self->view->is_over) {
    g_autofree char *text =
      g_strjoin (" ", self->view->problem, _ ("You can still save your own copy."), NULL);

    mt_lab_session_leave (self);
    g_signal_emit (self, message_signal, 0, text);
    return;
  }

  if (can_follow (self))
    g_signal_emit (self, coming_signal, 0, self->view->scene);

  if (can_follow (self)) {
    self->seen = self->view->revision;
    if (self->view->scene != mt_document_get_revision (self->document))
      mt_document_follow_lab (self->document, self->view->scene);
  }

  g_signal_emit (self, changed_signal, 0);
}

static gboolean
dispatch_news (GSource *source, GSourceFunc unused, gpointer self)
{
  g_source_set_ready_time (source, -1);
  catch_up (self);
  return G_SOURCE_CONTINUE;
}

/* In the guest's thread. */
static void
on_view (gpointer data, const MtLabView *view)
{
  MtLabSession *self = data;

  if (view->scene != self->prepared)
    mt_load_prepare (view->scene, NULL);
  self->prepared = view->scene;
  g_source_set_ready_time (self->news, 0);
}

static gboolean
run_commands (const Request *request, GError **error)
{
  g_auto (MtLabAnswer) answer = { 0 };

  return mt_guest_run (request->guest, request->script, request->seen, request->gesture, &answer,
                       error) &&
         (answer.outcome == MT_OUTCOME_DONE || request->has_failed ||
          mt_refuse (error, "%s", g_strchomp (answer.text)));
}

static void
ask (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GError *error = NULL;

  if (request->kind == MT_MESSAGE_COMMANDS)
    run_commands (request, &error);
  else if (request->kind == MT_MESSAGE_CHANGE)
    mt_guest_change (request->guest, request->before, request->after, request->text, &error);
  else if (request->kind == MT_MESSAGE_UNDO)
    mt_guest_undo (request->guest, request->is_redo, &error);
  else
    mt_guest_say (request->guest, request->text, &error);

  g_task_return_pointer (task, error, (GDestroyNotify) g_error_free);
}

static void ask_next (MtLabSession *self);

static void
on_answered (GObject *object, GAsyncResult *result, gpointer data)
{
  MtLabSession *self = MT_LAB_SESSION (object);
  g_autoptr (GError) error = g_task_propagate_pointer (G_TASK (result), NULL);
  const gboolean has_left = ((const Request *) data)->guest != self->guest;

  request_free (data);
  if (has_left)
    return;

  g_autoptr (MtLabView) view = mt_guest_look (self->guest);

  /* Or each of those that wait would fail in its turn, seconds apart. */
  if (view->problem && self->waiting.length > 0) {
    g_queue_clear_full (&self->waiting, request_free);
    g_clear_error (&error);
    mt_refuse (&error, "%s %s", view->problem,
               _ ("Your last edits may not have reached the host."));
  }

  self->is_asking = FALSE;
  self->seen = view->revision;
  ask_next (self);
  catch_up (self);
  if (error)
    g_signal_emit (self, message_signal, 0, error->message);
}

static void
ask_next (MtLabSession *self)
{
  Request *request = self->is_asking ? NULL : g_queue_pop_head (&self->waiting);

  if (!request)
    return;

  g_autoptr (GTask) task = g_task_new (self, NULL, on_answered, request);

  self->is_asking = TRUE;
  request->seen = self->seen;
  g_task_set_task_data (task, request, NULL);
  g_task_run_in_thread (task, ask);
}

static void
enqueue (MtLabSession *self, Request request)
{
  request.guest = mt_guest_ref (self->guest);
  self->n_sent += request.kind != MT_MESSAGE_CHAT;
  g_queue_push_tail (&self->waiting, g_memdup2 (&request, sizeof request));
  ask_next (self);
}

void
mt_lab_session_send (MtLabSession *self, const MtRun *run, gconstpointer gesture)
{
  const MtScript *script = run->edits->len > 0 ? run->edits : run->script;
  const Request *last = g_queue_peek_tail (&self->waiting);

  self->gesture += !mt_document_continues (self->document, gesture);
  if (!mt_script_can_cross (script)) {
    enqueue (self, (Request){ MT_MESSAGE_CHANGE, .before = mt_scene_ref (run->start),
                              .after = mt_scene_ref (run->scene), .text = g_strdup (run->label) });
  } else if (last && last->script && last->gesture == self->gesture) {
    mt_script_join (last->script, script, mt_scene_get_loops (run->scene)->len == 0);
  } else {
    MtScript *copy = mt_script_new ();

    mt_script_join (copy, script, FALSE);
    enqueue (self, (Request){ MT_MESSAGE_COMMANDS, .script = copy, .gesture = self->gesture,
                              .has_failed = run->edits->len == 0 });
  }
}

void
mt_lab_session_undo (MtLabSession *self, gboolean is_redo)
{
  mt_document_end_gesture (self->document);
  enqueue (self, (Request){ MT_MESSAGE_UNDO, .is_redo = is_redo });
}

void
mt_lab_session_say (MtLabSession *self, const char *line)
{
  enqueue (self, (Request){ MT_MESSAGE_CHAT, .text = g_strdup (line) });
}

gboolean
mt_lab_session_check_can_edit (MtLabSession *self, GError **error)
{
  if (self->view->right == MT_RIGHT_WATCH)
    return mt_refuse (error, _ ("Your invitation is only to watch."));

  return !self->view->problem ||
         mt_refuse (
           error,
           _ (
             "The host cannot be reached. Wait for it, or leave the lab to work on your own copy."));
}

void
mt_lab_session_enter (MtLabSession *self, MtGuest *guest, MtHost *host)
{
  static GSourceFuncs functions = { .dispatch = dispatch_news };

  self->guest = guest;
  self->host = host;
  self->news = g_source_new (&functions, sizeof (GSource));
  g_source_set_priority (self->news, G_PRIORITY_DEFAULT_IDLE);
  g_source_set_callback (self->news, NULL, self, NULL);
  g_source_attach (self->news, NULL);
  mt_guest_listen (guest, on_view, self);

  self->view = mt_guest_look (guest);
  mt_document_follow_lab (self->document, self->view->scene);
  catch_up (self);
}

static void
hang_up (MtLabSession *self)
{
  if (self->guest)
    mt_guest_leave (self->guest);
  if (self->news)
    g_source_destroy (self->news);

  g_queue_clear_full (&self->waiting, request_free);
  g_clear_pointer (&self->news, g_source_unref);
  g_clear_pointer (&self->guest, mt_guest_unref);
  g_clear_pointer (&self->host, mt_host_free);
  g_clear_pointer (&self->view, mt_lab_view_unref);
  self->is_asking = FALSE;
  self->followed = 0;
}

/* The host may have stored a guest's last edit and told nobody, so its file is read again. */
void
mt_lab_session_leave (MtLabSession *self)
{
  g_autofree char *path = self->host ? g_strdup (mt_host_get_path (self->host)) : NULL;
  g_autoptr (GBytes) text = g_bytes_ref (self->view->text);
  const gboolean is_read = self->view->revision == self->view->text_revision;
  g_autoptr (MtScene) scene =
    mt_scene_ref (path ? self->view->scene : mt_document_get_revision (self->document));

  hang_up (self);

  g_autofree char *fingerprint = path ? mt_file_fingerprint (path) : NULL;

  if (path && (!is_read || !mt_file_holds (path, text)))
    mt_scene_advance (&scene, mt_robot_load (path, (MtRobotReading){ 0 }, NULL));
  mt_document_reset (self->document, scene,
                     (MtDocumentSource){ path, path, fingerprint, .is_recovered = !fingerprint });
  g_signal_emit (self, changed_signal, 0);
}

const MtLabView *
mt_lab_session_get_view (MtLabSession *self)
{
  return self->view;
}

MtGuest *
mt_lab_session_get_guest (MtLabSession *self)
{
  return self->guest;
}

MtHost *
mt_lab_session_get_host (MtLabSession *self)
{
  return self->host;
}

gboolean
mt_lab_session_is_sending (MtLabSession *self)
{
  return self->is_asking;
}

guint
mt_lab_session_count_sent (MtLabSession *self)
{
  return self->n_sent;
}

void
mt_lab_session_set_dragging (MtLabSession *self, MtMover mover, gboolean is_dragging)
{
  if (self->news && self->is_dragging[mover] && !is_dragging)
    g_source_set_ready_time (self->news, 0);
  self->is_dragging[mover] = is_dragging;
}

MtAvatar
mt_lab_session_get_avatar (MtLabSession *self)
{
  return self->avatar;
}

void
mt_lab_session_set_avatar (MtLabSession *self, MtAvatar avatar)
{
  self->avatar = avatar;
}

guint
mt_lab_session_get_followed (MtLabSession *self)
{
  return self->followed;
}

void
mt_lab_session_follow (MtLabSession *self, guint number)
{
  self->followed = number;
  g_signal_emit (self, changed_signal, 0);
}

MtLabSession *
mt_lab_session_new (MtDocument *document)
{
  MtLabSession *self = g_object_new (MT_TYPE_LAB_SESSION, NULL);

  self->document = g_object_ref (document);
  return self;
}

static void
mt_lab_session_dispose (GObject *object)
{
  hang_up (MT_LAB_SESSION (object));
  g_clear_object (&MT_LAB_SESSION (object)->document);

  G_OBJECT_CLASS (mt_lab_session_parent_class)->dispose (object);
}

static void
mt_lab_session_class_init (MtLabSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = mt_lab_session_dispose;

  coming_signal = g_signal_new ("coming", MT_TYPE_LAB_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  changed_signal = g_signal_new ("changed", MT_TYPE_LAB_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  message_signal = g_signal_new ("message", MT_TYPE_LAB_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
mt_lab_session_init (MtLabSession *self)
{
}

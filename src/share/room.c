#include "share/room.h"

#include "base/file.h"
#include "formats/xml/assembly.h"
#include "share/limits.h"

/* Requests that are waiting are saved together, for as long as this takes. */
#define BATCH_MICROSECONDS 10000

#define POLL_MICROSECONDS 500000

struct MtRoom {
  MtRoomOptions options; /* With a path of its own. */
  GThread *thread;
  GAsyncQueue *requests; /* The room itself is the last. */
  MtSteps *steps;
  guint64 stamp; /* Of the file, when it was last read or written. */

  GMutex lock; /* Of the rest. */
  MtRoomState *state;
  GCancellable *running;
  gint64 running_since;
};

MtRoomState *
mt_room_state_ref (const MtRoomState *state)
{
  return g_atomic_rc_box_acquire ((MtRoomState *) state);
}

static void
clear_state (gpointer data)
{
  MtRoomState *state = data;

  mt_scene_unref (state->scene);
  g_clear_pointer (&state->own, g_bytes_unref);
  g_clear_pointer (&state->travelling, g_bytes_unref);
}

void
mt_room_state_unref (MtRoomState *state)
{
  g_atomic_rc_box_release_full (state, clear_state);
}

static MtRoomState *
make_state (const MtRoom *room, const MtScene *scene, GError **error)
{
  const char *path = room->options.path;
  g_autoptr (xmlDoc) document = mt_assembly_to_document (scene, path);
  g_autoptr (MtRoomState) state = g_atomic_rc_box_new0 (MtRoomState);

  state->revision = room->state ? room->state->revision + 1 : (guint64) g_get_real_time ();
  state->scene = mt_scene_ref (scene);
  state->own = mt_assembly_document_to_bytes (document, path, error);
  if (!state->own || !mt_stock_name_by_content (room->options.stock, document, path, error))
    return NULL;

  state->travelling = mt_xml_to_bytes (document);
  if (MAX (g_bytes_get_size (state->own), g_bytes_get_size (state->travelling)) <
      MT_MAX_ASSEMBLY_BYTES)
    return g_steal_pointer (&state);

  mt_refuse (error, _ ("The assembly would be larger than the limit of %u bytes."),
             MT_MAX_ASSEMBLY_BYTES);
  return NULL;
}

static void
set_state (MtRoom *room, const MtRoomState *state)
{
  g_autoptr (MtRoomState) old = room->state;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&room->lock);

  room->state = mt_room_state_ref (state);
}

static gboolean
load (MtRoom *room, const MtScene *earlier, MtWarnings *warnings, GError **error)
{
  const char *path = room->options.path;
  const guint64 stamp = mt_file_get_stamp (path);
  g_autoptr (GBytes) bytes = mt_file_read (path, error);
  g_autoptr (xmlDoc) document = bytes ? mt_xml_parse (path, bytes, MT_XML_STRICT, error) : NULL;
  g_autoptr (MtScene) scene =
    document ? mt_stock_read (room->options.stock, path, document, earlier, warnings, error) : NULL;
  g_autoptr (MtRoomState) state = scene ? make_state (room, scene, error) : NULL;

  if (!state)
    return FALSE;

  room->stamp = stamp;
  set_state (room, state);
  return TRUE;
}

/* A file that has gone is written anew by the next edit. */
static gboolean
is_file_changed (const MtRoom *room)
{
  const guint64 stamp = mt_file_get_stamp (room->options.path);

  return stamp != room->stamp && stamp != 0;
}

static gboolean
follow_file (MtRoom *room, GError **error)
{
  return !is_file_changed (room) || load (room, room->state->scene, NULL, error);
}

/* MT_ERROR_CHANGED if another program has written first. */
static gboolean
store (MtRoom *room, const MtScene *scene, GError **error)
{
  g_autoptr (MtRoomState) state = make_state (room, scene, error);
  g_auto (MtFileLock) lock = MT_NO_LOCK;

  if (!state || !mt_file_lock (room->options.path, &lock, error))
    return FALSE;

  if (is_file_changed (room)) {
    g_set_error_literal (error, MT_ERROR, MT_ERROR_CHANGED,
                         _ ("Another program keeps changing the host’s file."));
    return FALSE;
  }

  if (!mt_file_write (room->options.path, state->own, error))
    return FALSE;

  room->stamp = mt_file_get_stamp (room->options.path);
  set_state (room, state);
  return TRUE;
}

static void
set_running (MtRoom *room, GCancellable *cancellable)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&room->lock);

  room->running = cancellable;
  room->running_since = g_get_monotonic_time ();
}

static void
apply (MtRoom *room, MtRequest *request, MtRoomDraft *draft)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  draft->cancellable = cancellable;
  set_running (room, cancellable);
  mt_request_apply (request, draft);
  set_running (room, NULL);
}

/* Adds the next one to @requests, if one is waiting. */
static void
take_more (MtRoom *room, GPtrArray *requests)
{
  gpointer next = g_async_queue_try_pop (room->requests);

  if (next == room)
    g_async_queue_push_front (room->requests, room);
  else if (next)
    g_ptr_array_add (requests, next);
}

/* On failure, nothing has come of any. */
static gboolean
apply_and_store (MtRoom *room, GPtrArray *requests, gboolean takes_more, GError **error)
{
  if (!follow_file (room, error))
    return FALSE;

  const gint64 end = g_get_monotonic_time () + BATCH_MICROSECONDS;
  g_autoptr (MtSteps) steps = mt_steps_new (room->steps);
  MtRoomDraft draft = { room->options.path, room->options.stock, room->options.run,
                        .scene = mt_scene_ref (room->state->scene), .steps = steps };

  for (guint i = 0; i < requests->len; i++) {
    apply (room, requests->pdata[i], &draft);
    if (takes_more && g_get_monotonic_time () < end)
      take_more (room, requests);
  }

  g_autoptr (MtScene) scene = draft.scene;

  if (scene != room->state->scene && !store (room, scene, error))
    return FALSE;

  g_ptr_array_unref (room->steps);
  room->steps = g_steal_pointer (&steps);
  return TRUE;
}

static void
hide_paths (const MtRoom *room, char **text)
{
  g_autofree char *plain = *text;

  *text = plain ? mt_stock_hide_paths (room->options.stock, plain, room->options.path) : NULL;
}

static void
finish (const MtRoom *room, MtRequest *request, const GError *error)
{
  MtLabAnswer *answer = &request->answer;

  if (error && request->message.kind != MT_MESSAGE_SYNC)
    mt_lab_answer_refuse (answer, error->message);
  for (int is_redo = 0; is_redo < 2; is_redo++)
    request->labels[is_redo] =
      g_strdup (mt_steps_get_label (room->steps, request->person, is_redo));

  if (request->is_owner)
    return;

  hide_paths (room, &answer->text);
  hide_paths (room, &answer->json);
  for (guint i = 0; answer->warnings && i < answer->warnings->len; i++)
    hide_paths (room, (char **) &answer->warnings->pdata[i]);
}

/* If several cannot be stored together, each is tried alone: one may be the cause. */
static void
serve (MtRoom *room, MtRequest *first, gboolean takes_more)
{
  GPtrArray *requests = g_ptr_array_new_with_free_func ((GDestroyNotify) mt_request_free);
  g_autoptr (GError) error = NULL;

  g_ptr_array_add (requests, first);
  for (int n_tries = 5; !apply_and_store (room, requests, takes_more, &error) && --n_tries > 0 &&
                        g_error_matches (error, MT_ERROR, MT_ERROR_CHANGED);)
    g_clear_error (&error);

  if (error && requests->len > 1) {
    while (requests->len > 0)
      serve (room, g_ptr_array_steal_index (requests, 0), FALSE);
  }

  for (guint i = 0; i < requests->len; i++)
    finish (room, requests->pdata[i], error);
  room->options.tell (room->options.owner, room->state, requests);
}

static gpointer
run (gpointer data)
{
  MtRoom *room = data;
  gpointer next;

  while ((next = g_async_queue_timeout_pop (room->requests, POLL_MICROSECONDS)) != room) {
    if (next)
      serve (room, next, TRUE);
    else if (is_file_changed (room) && follow_file (room, NULL))
      room->options.tell (room->options.owner, room->state, g_ptr_array_new ());
  }

  return NULL;
}

MtRoom *
mt_room_open (MtRoomOptions options, MtWarnings *warnings, GError **error)
{
  MtRoom *room = g_new0 (MtRoom, 1);

  room->options = options;
  room->options.path = g_strdup (options.path);
  room->requests = g_async_queue_new_full ((GDestroyNotify) mt_request_free);
  room->steps = mt_steps_new (NULL);

  if (!load (room, options.like, warnings, error)) {
    mt_room_free (room);
    return NULL;
  }

  return room;
}

void
mt_room_start (MtRoom *room)
{
  room->thread = g_thread_new ("room", run, room);
}

void
mt_room_free (MtRoom *room)
{
  if (room->thread) {
    g_async_queue_push_front (room->requests, room);
    g_mutex_lock (&room->lock);
    g_cancellable_cancel (room->running);
    g_mutex_unlock (&room->lock);
    g_thread_join (room->thread);
  }

  g_async_queue_unref (room->requests);
  g_ptr_array_unref (room->steps);
  g_clear_pointer (&room->state, mt_room_state_unref);
  g_free ((char *) room->options.path);
  g_free (room);
}

void
mt_room_ask (MtRoom *room, MtRequest *request)
{
  g_async_queue_push (room->requests, request);
}

MtRoomState *
mt_room_get_state (MtRoom *room)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&room->lock);

  return mt_room_state_ref (room->state);
}

void
mt_room_check_patience (MtRoom *room)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&room->lock);

  if (g_get_monotonic_time () - room->running_since > MT_EDIT_SECONDS * G_TIME_SPAN_SECOND)
    g_cancellable_cancel (room->running);
}

#include "share/line.h"

#include "base/error.h"
#include "share/certificate.h"
#include "share/limits.h"
#include "share/loop-thread.h"

#include <libsoup/soup.h>

struct MtLine {
  MtInvitation invitation;
  MtLoopThread *thread;
  GAsyncQueue *messages; /* MtMessage. */
  GAsyncQueue *chunks;
  GMutex sending;
  MtRateLimit rate;

  /* That thread's alone. */
  SoupSession *session;
  SoupWebsocketConnection *websocket;
  GSource *watchdog;
  gint64 heard;
};

/* While it is being opened. */
typedef struct {
  MtLine *line;
  SoupMessage *request;
  GCancellable *cancellable;

  /* Neither, if no certificate has been seen. OpenSSL gets so far on a line that has been cut. */
  gboolean is_host;
  gboolean is_impostor;

  gboolean is_done;
  GError *error;
} Opening;

static void
message_free (gpointer message)
{
  mt_message_clear (message);
  g_free (message);
}

static void
push (GAsyncQueue *queue, MtMessage message)
{
  g_async_queue_push (queue, g_memdup2 (&message, sizeof message));
}

/* The end is left there for whoever asks next. */
static MtMessage
pop (GAsyncQueue *queue)
{
  g_autofree MtMessage *message = g_async_queue_pop (queue);

  if (message->kind == MT_MESSAGE_NONE)
    push (queue, *message);
  return *message;
}

static void
transmit (const MtLine *self, GBytes *message)
{
  if (self->watchdog &&
      soup_websocket_connection_get_state (self->websocket) == SOUP_WEBSOCKET_STATE_OPEN)
    soup_websocket_connection_send_message (self->websocket, SOUP_WEBSOCKET_DATA_BINARY, message);
}

static void
hang_up (gpointer data)
{
  MtLine *self = data;

  if (!self->watchdog)
    return;

  mt_timer_clear (&self->watchdog);
  g_signal_handlers_disconnect_by_data (self->websocket, self);
  push (self->messages, (MtMessage){ .kind = MT_MESSAGE_NONE });
  push (self->chunks, (MtMessage){ .kind = MT_MESSAGE_NONE });
}

static gboolean
watch (gpointer data)
{
  MtLine *self = data;

  if (g_get_monotonic_time () - self->heard > MT_SILENCE_SECONDS * G_TIME_SPAN_SECOND)
    hang_up (self);
  return G_SOURCE_CONTINUE;
}

static void
on_message (MtLine *self, int type, GBytes *bytes)
{
  MtMessage message = mt_message_read (bytes, TRUE);

  self->heard = g_get_monotonic_time ();
  if (message.kind == MT_MESSAGE_PING) {
    g_autoptr (GBytes) echo = mt_message_write (MT_MESSAGE_ECHO, message.body);

    transmit (self, echo);
    mt_message_clear (&message);
  } else if (message.kind == MT_MESSAGE_NONE) {
    hang_up (self);
  } else {
    push (message.kind == MT_MESSAGE_CHUNK ? self->chunks : self->messages, message);
  }
}

static gboolean
accept_certificate (Opening *opening, GTlsCertificate *certificate)
{
  g_autofree char *fingerprint = certificate ? mt_certificate_get_fingerprint (certificate) : NULL;

  opening->is_host =
    fingerprint && g_str_equal (fingerprint, opening->line->invitation.fingerprint);
  opening->is_impostor = fingerprint && !opening->is_host;
  return opening->is_host;
}

/* libsoup asks only about a certificate that it doubts, so it is looked at again. */
static void
show_secret (Opening *opening)
{
  g_autofree char *shown = g_strconcat ("Bearer ", opening->line->invitation.secret, NULL);

  if (accept_certificate (opening, soup_message_get_tls_peer_certificate (opening->request)))
    soup_message_headers_replace (soup_message_get_request_headers (opening->request),
                                  "Authorization", shown);
}

static void
on_connected (GObject *session, GAsyncResult *result, gpointer data)
{
  Opening *opening = data;
  MtLine *self = opening->line;

  opening->is_done = TRUE;
  self->websocket = soup_session_websocket_connect_finish (self->session, result, &opening->error);
  if (!self->websocket || !opening->is_host)
    return;

  self->heard = g_get_monotonic_time ();
  self->watchdog = mt_timer_start (1000, watch, self);
  soup_websocket_connection_set_max_incoming_payload_size (self->websocket,
                                                           MT_MAX_HOST_MESSAGE_BYTES);
  g_signal_connect_swapped (self->websocket, "message", G_CALLBACK (on_message), self);
  g_signal_connect_swapped (self->websocket, "error", G_CALLBACK (hang_up), self);
  g_signal_connect_swapped (self->websocket, "closed", G_CALLBACK (hang_up), self);
}

/* No proxy is asked and no redirection followed: it speaks to the invitation's address alone. */
static void
dial (gpointer data)
{
  Opening *opening = data;
  MtLine *self = opening->line;
  const char *protocols[] = { MT_LAB_PROTOCOL, NULL };
  g_autoptr (GUri) uri = g_uri_build (SOUP_HTTP_URI_FLAGS, "wss", NULL, self->invitation.address,
                                      self->invitation.port, "/", NULL, NULL);

  self->session = soup_session_new_with_options ("proxy-resolver", NULL, "tls-database", NULL,
                                                 "timeout", MT_GREETING_SECONDS, NULL);
  soup_session_remove_feature_by_type (self->session, SOUP_TYPE_WEBSOCKET_EXTENSION_MANAGER);

  opening->request = soup_message_new_from_uri (SOUP_METHOD_GET, uri);
  soup_message_add_flags (opening->request, SOUP_MESSAGE_NO_REDIRECT);
  g_signal_connect_swapped (opening->request, "accept-certificate", G_CALLBACK (accept_certificate),
                            opening);
  g_signal_connect_swapped (opening->request, "starting", G_CALLBACK (show_secret), opening);
  soup_session_websocket_connect_async (self->session, opening->request, NULL, (char **) protocols,
                                        G_PRIORITY_DEFAULT, opening->cancellable, on_connected,
                                        opening);
  while (!opening->is_done)
    g_main_context_iteration (g_main_context_get_thread_default (), TRUE);
  g_signal_handlers_disconnect_by_data (opening->request, opening);
}

static void
explain (const Opening *opening, GError **error)
{
  const SoupStatus status =
    opening->is_host ? soup_message_get_status (opening->request) : SOUP_STATUS_NONE;
  const MtInvitation *invitation = &opening->line->invitation;

  if (opening->is_impostor)
    mt_refuse (error, _ ("The host at %s is not the one that gave the invitation."),
               invitation->address);
  else if (status == SOUP_STATUS_FORBIDDEN)
    mt_refuse (error, _ ("The host does not know this invitation. It may have been withdrawn."));
  else if (status == SOUP_STATUS_NOT_ACCEPTABLE)
    mt_refuse (error, _ ("The host has another version of Mortise."));
  else if (status == SOUP_STATUS_SERVICE_UNAVAILABLE)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_BUSY, _ ("The lab has its limit of %u guests."),
                 MT_MAX_GUESTS);
  else
    g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_FAILED,
      g_str_has_prefix (invitation->address, "127.")
        ? _ (
            "No host answers at %s, port %u. This invitation works only on the host’s own computer, while it is sharing.")
        : _ ("No host answers at %s, port %u. Is it sharing, and open to the network?"),
      invitation->address, invitation->port);
}

MtLine *
mt_line_open (const MtInvitation *invitation, GCancellable *cancellable, GError **error)
{
  if (!mt_tls_check (error))
    return NULL;

  g_autoptr (MtLine) self = g_atomic_rc_box_new0 (MtLine);
  Opening opening = { .line = self, .cancellable = cancellable };

  self->invitation = *invitation;
  self->messages = g_async_queue_new_full (message_free);
  self->chunks = g_async_queue_new_full (message_free);
  self->thread = mt_loop_thread_new ("line");
  mt_loop_thread_call (self->thread, dial, &opening);

  g_autoptr (SoupMessage) request = opening.request;
  g_autoptr (GError) cause = opening.error;

  if (!cause && opening.is_host)
    return g_steal_pointer (&self);

  explain (&opening, error);
  return NULL;
}

MtLine *
mt_line_ref (MtLine *line)
{
  return g_atomic_rc_box_acquire (line);
}

/* libsoup would close it in a thread, which may still be in OpenSSL as that is cleaned up at the
 * program's end. A close that is cancelled waits for no peer. */
static void
close_now (SoupWebsocketConnection *websocket)
{
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  g_cancellable_cancel (cancelled);
  g_io_stream_close (soup_websocket_connection_get_io_stream (websocket), cancelled, NULL);
}

static void
tear_down (gpointer data)
{
  MtLine *self = data;

  hang_up (self);
  if (self->websocket)
    close_now (self->websocket);
  g_clear_object (&self->websocket);
  soup_session_abort (self->session);
  g_object_unref (self->session);
}

static void
clear_line (gpointer data)
{
  MtLine *self = data;

  mt_loop_thread_call (self->thread, tear_down, self);
  mt_loop_thread_free (self->thread);
  g_async_queue_unref (self->messages);
  g_async_queue_unref (self->chunks);
}

void
mt_line_unref (MtLine *line)
{
  g_atomic_rc_box_release_full (line, clear_line);
}

void
mt_line_close (MtLine *line)
{
  mt_loop_thread_post (line->thread, hang_up, line, NULL);
}

typedef struct {
  MtLine *line;
  GBytes *message;
} Sending;

static void
send_now (gpointer data)
{
  const Sending *sending = data;

  transmit (sending->line, sending->message);
  g_bytes_unref (sending->message);
}

/* It keeps to half the limit, since a network bunches messages. */
void
mt_line_send (MtLine *line, MtMessageKind kind, GVariant *body)
{
  const Sending sending = { line, mt_message_write (kind, body) };
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&line->sending);
  gint64 early;

  while ((early = mt_rate_limit_take (&line->rate, MT_MESSAGE_RATE / 2)) > 0)
    g_usleep ((gulong) early);
  mt_loop_thread_post (line->thread, send_now, g_memdup2 (&sending, sizeof sending), g_free);
}

MtMessage
mt_line_receive (MtLine *line)
{
  return pop (line->messages);
}

MtMessage
mt_line_receive_chunk (MtLine *line)
{
  return pop (line->chunks);
}

gboolean
mt_line_has_more (MtLine *line)
{
  return g_async_queue_length (line->messages) > 0;
}

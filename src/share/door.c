#include "share/door.h"

#include "base/error.h"
#include "share/limits.h"
#include "share/loop-thread.h"
#include "share/message.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

/* Below those that systems give to outgoing connections, so that it is still free after a restart.
 */
#define FIRST_PORT 20000
#define LAST_PORT 32767

/* GIO shakes hands in a small pool of threads, which a few silent connections would use up. So a
 * handshake starts only once its first bytes have come, and gives way if it keeps others waiting.
 */
#define MOST_HANDSHAKES 6
#define HANDSHAKE_MICROSECONDS 2000000

struct MtDoor {
  GTlsCertificate *certificate;
  const MtDoorClass *klass;
  gpointer owner;
  GSocket *socket;
  GSource *accepting;
  GSource *sweeping;
  GQueue strangers; /* The oldest first. */
  guint n_shaking;  /* The handshakes that have not ended. */
};

/* A connection that has not been let in. It has a server to itself, whose callbacks so know it. */
typedef struct {
  MtDoor *door;
  MtEntry entry;
  GIOStream *tls;
  SoupServer *server;
  gint64 deadline;
  GSource *silence;     /* Until its first bytes have come. */
  gboolean is_in_line;  /* For a handshake. */
  gint64 shaking_since; /* Or 0. */
  gboolean is_sent_away;
} Stranger;

void
mt_entry_clear (MtEntry *entry)
{
  if (entry->socket)
    g_socket_shutdown (entry->socket, TRUE, TRUE, NULL);
  g_clear_object (&entry->websocket);
  g_clear_object (&entry->meter);
  g_clear_object (&entry->socket);
}

static void
stranger_free (gpointer data)
{
  Stranger *self = data;

  mt_timer_clear (&self->silence);
  if (self->server)
    soup_server_disconnect (self->server);
  g_clear_object (&self->server);
  mt_entry_clear (&self->entry);
  g_clear_object (&self->tls);
  g_free (self);
}

/* A handshake runs in another thread, and ends as soon as its socket is shut. */
static void
send_away (Stranger *self)
{
  g_queue_remove (&self->door->strangers, self);
  self->is_sent_away = TRUE;
  if (self->entry.socket)
    g_socket_shutdown (self->entry.socket, TRUE, TRUE, NULL);
  if (self->shaking_since == 0)
    stranger_free (self);
}

/* The newest, since those who stall have come earlier. */
static Stranger *
find_next_in_line (const MtDoor *door)
{
  for (const GList *link = door->strangers.tail; link; link = link->prev)
    if (((Stranger *) link->data)->is_in_line)
      return link->data;

  return NULL;
}

static gboolean
sweep (gpointer data)
{
  MtDoor *door = data;
  const gboolean are_others_waiting = find_next_in_line (door) != NULL;
  const gint64 now = g_get_monotonic_time ();

  for (const GList *link = door->strangers.head; link;) {
    Stranger *stranger = link->data;

    link = link->next;
    if (stranger->deadline < now || (are_others_waiting && stranger->shaking_since != 0 &&
                                     now - stranger->shaking_since > HANDSHAKE_MICROSECONDS))
      send_away (stranger);
  }

  return G_SOURCE_CONTINUE;
}

/* A browser always names the page's origin, and cannot show a secret in this way. Whatever is
 * wrong with a request that has no secret, it gets the same answer. */
static void
on_headers (SoupServer *server, SoupServerMessage *message, const char *path, GHashTable *query,
            gpointer data)
{
  Stranger *self = data;
  SoupMessageHeaders *headers = soup_server_message_get_request_headers (message);
  const char *shown = soup_message_headers_get_one (headers, "Authorization");
  SoupStatus status = SOUP_STATUS_FORBIDDEN;

  if (shown && g_str_has_prefix (shown, "Bearer ") &&
      !soup_message_headers_get_one (headers, "Origin"))
    status =
      self->door->klass->judge (self->door->owner, strchr (shown, ' ') + 1, &self->entry.pass);
  if (status == SOUP_STATUS_OK &&
      !soup_message_headers_header_equals (headers, "Sec-WebSocket-Protocol", MT_LAB_PROTOCOL))
    status = SOUP_STATUS_NOT_ACCEPTABLE;

  if (status != SOUP_STATUS_OK) {
    soup_message_headers_replace (soup_server_message_get_response_headers (message), "Connection",
                                  "close");
    soup_server_message_set_status (message, status, NULL);
    self->deadline = MIN (self->deadline, g_get_monotonic_time () + G_TIME_SPAN_SECOND);
  }
}

static void
on_websocket (SoupServer *server, SoupServerMessage *message, const char *path,
              SoupWebsocketConnection *websocket, gpointer data)
{
  Stranger *self = data;
  MtEntry entry = self->entry;

  entry.websocket = g_object_ref (websocket);
  self->entry = (MtEntry){ 0 };
  self->deadline = 0;
  self->door->klass->admit (self->door->owner, entry);
}

static gboolean
serve (Stranger *self)
{
  const char *protocols[] = { MT_LAB_PROTOCOL, NULL };
  g_autoptr (GSocketAddress) local = g_socket_get_local_address (self->entry.socket, NULL);
  g_autoptr (GSocketAddress) remote = g_socket_get_remote_address (self->entry.socket, NULL);

  self->entry.meter =
    mt_meter_new (g_io_stream_get_input_stream (self->tls), MT_MAX_GREETING_BYTES);

  g_autoptr (GIOStream) stream = g_simple_io_stream_new (G_INPUT_STREAM (self->entry.meter),
                                                         g_io_stream_get_output_stream (self->tls));

  g_object_set_data_full (G_OBJECT (stream), "tls", g_object_ref (self->tls), g_object_unref);
  self->server = soup_server_new (NULL, NULL);

  /* What is compressed has no limit of size. */
  soup_server_remove_websocket_extension (self->server, SOUP_TYPE_WEBSOCKET_EXTENSION_DEFLATE);
  soup_server_add_early_handler (self->server, NULL, on_headers, self, NULL);
  soup_server_add_websocket_handler (self->server, NULL, NULL, (char **) protocols, on_websocket,
                                     self, NULL);
  return local && remote && soup_server_accept_iostream (self->server, stream, local, remote, NULL);
}

static void shake_hands (MtDoor *door);

static void
on_handshake (GObject *tls, GAsyncResult *result, gpointer data)
{
  Stranger *self = data;
  MtDoor *door = self->door;
  const gboolean is_secure =
    g_tls_connection_handshake_finish (G_TLS_CONNECTION (tls), result, NULL);

  self->shaking_since = 0;
  door->n_shaking--;
  if (self->is_sent_away || !is_secure || !serve (self))
    send_away (self);
  shake_hands (door);
}

static void
shake_hands (MtDoor *door)
{
  Stranger *self = door->n_shaking < MOST_HANDSHAKES ? find_next_in_line (door) : NULL;

  if (!self)
    return;

  g_autoptr (GSocketConnection) plain =
    g_socket_connection_factory_create_connection (self->entry.socket);

  self->is_in_line = FALSE;
  self->tls = g_tls_server_connection_new (G_IO_STREAM (plain), door->certificate, NULL);
  if (!self->tls)
    return;

  self->shaking_since = g_get_monotonic_time ();
  door->n_shaking++;
  g_tls_connection_set_database (G_TLS_CONNECTION (self->tls), NULL);
  g_tls_connection_handshake_async (G_TLS_CONNECTION (self->tls), G_PRIORITY_DEFAULT, NULL,
                                    on_handshake, self);
}

static gboolean
on_first_bytes (GSocket *socket, GIOCondition condition, gpointer data)
{
  Stranger *self = data;

  mt_timer_clear (&self->silence);
  self->is_in_line = TRUE;
  shake_hands (self->door);
  return G_SOURCE_REMOVE;
}

static GSource *
watch_socket (GSocket *socket, GSocketSourceFunc readable, gpointer data)
{
  GSource *source = g_socket_create_source (socket, G_IO_IN, NULL);

  g_source_set_callback (source, G_SOURCE_FUNC (readable), data, NULL);
  g_source_attach (source, g_main_context_get_thread_default ());
  return source;
}

static guint
count_waiting (const MtDoor *door)
{
  guint count = 0;

  for (const GList *link = door->strangers.head; link; link = link->next)
    count += ((const Stranger *) link->data)->entry.socket != NULL;
  return count;
}

static gboolean
on_knock (GSocket *listener, GIOCondition condition, gpointer data)
{
  MtDoor *door = data;
  GSocket *socket = g_socket_accept (listener, NULL, NULL);

  if (!socket)
    return G_SOURCE_CONTINUE;

  Stranger *self = g_new (Stranger, 1);

  while (count_waiting (door) >= MT_MAX_STRANGERS)
    send_away (g_queue_peek_head (&door->strangers));

  g_socket_set_option (socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
  *self = (Stranger){
    .door = door,
    .entry.socket = socket,
    .silence = watch_socket (socket, on_first_bytes, self),
    .deadline = g_get_monotonic_time () + MT_GREETING_SECONDS * G_TIME_SPAN_SECOND,
  };
  g_queue_push_tail (&door->strangers, self);
  return G_SOURCE_CONTINUE;
}

MtDoor *
mt_door_new (GTlsCertificate *certificate, const MtDoorClass *klass, gpointer owner)
{
  MtDoor *door = g_new (MtDoor, 1);

  *door = (MtDoor){ g_object_ref (certificate), klass, owner,
                    .sweeping = mt_timer_start (500, sweep, door) };
  return door;
}

static void
stop_listening (MtDoor *door)
{
  mt_timer_clear (&door->accepting);
  if (door->socket)
    g_socket_close (door->socket, NULL);
  g_clear_object (&door->socket);

  while (door->strangers.head)
    send_away (door->strangers.head->data);
}

void
mt_door_free (MtDoor *door)
{
  stop_listening (door);
  mt_timer_clear (&door->sweeping);
  while (door->n_shaking > 0)
    g_main_context_iteration (g_main_context_get_thread_default (), TRUE);

  g_object_unref (door->certificate);
  g_free (door);
}

static GSocket *
open_port (GInetAddress *address, guint16 port, GError **error)
{
  g_autoptr (GSocketAddress) place = g_inet_socket_address_new (address, port);
  g_autoptr (GSocket) socket = g_socket_new (g_inet_address_get_family (address),
                                             G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);

  if (!socket)
    return NULL;

  g_socket_set_blocking (socket, FALSE);
  g_socket_set_listen_backlog (socket, MT_MAX_GUESTS);
  return g_socket_bind (socket, place, TRUE, error) && g_socket_listen (socket, error)
           ? g_steal_pointer (&socket)
           : NULL;
}

gboolean
mt_door_listen (MtDoor *door, GInetAddress *address, guint16 *port, GError **error)
{
  const int n_tries = *port == 0 ? 100 : 1;

  stop_listening (door);
  for (int i = 1; i <= n_tries && !door->socket; i++) {
    if (n_tries > 1)
      *port = (guint16) g_random_int_range (FIRST_PORT, LAST_PORT + 1);
    door->socket = open_port (address, *port, i == n_tries ? error : NULL);
  }

  if (!door->socket)
    return FALSE;

  door->accepting = watch_socket (door->socket, on_knock, door);
  return TRUE;
}

char *
mt_address_get_public (GInetAddress *address)
{
  struct ifaddrs *all = NULL;
  g_autoptr (GInetAddress) found = NULL;

  if (!g_inet_address_get_is_any (address))
    return g_inet_address_to_string (address);

  (void) getifaddrs (&all);
  for (const struct ifaddrs *each = all; each && !found; each = each->ifa_next)
    if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
        (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING)
      found = g_inet_address_new_from_bytes (
        (const guint8 *) &((const struct sockaddr_in *) each->ifa_addr)->sin_addr,
        G_SOCKET_FAMILY_IPV4);

  if (all)
    freeifaddrs (all);
  return found ? g_inet_address_to_string (found) : g_strdup ("127.0.0.1");
}

#include "share/relay.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>

struct MtRelay {
  GSocket *listener;
  guint16 port; /* The host's. */
  GThread *thread;
  int is_cut, is_stalled, is_over;
};

static GSocket *
socket_new (void)
{
  return g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
}

static gboolean
pass_on (GSocket *from, GSocket *to)
{
  char buffer[1 << 15];
  const gssize length = g_socket_receive (from, buffer, sizeof buffer, NULL, NULL);
  gssize count = 1;

  for (gssize sent = 0; sent < length && count > 0; sent += count)
    count = g_socket_send (to, buffer + sent, (gsize) (length - sent), NULL, NULL);
  return length > 0 && count > 0;
}

static void
relay (MtRelay *self, GSocket *guest)
{
  g_autoptr (GSocketAddress) address =
    g_inet_socket_address_new_from_string ("127.0.0.1", self->port);
  g_autoptr (GSocket) host = socket_new ();
  gboolean is_open = g_socket_connect (host, address, NULL, NULL);

  g_socket_set_option (host, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
  g_socket_set_option (guest, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
  while (is_open && !g_atomic_int_exchange (&self->is_cut, FALSE) &&
         !g_atomic_int_get (&self->is_over)) {
    struct pollfd ends[] = {
      { .fd = g_socket_get_fd (guest), .events = POLLIN },
      { .fd = g_atomic_int_get (&self->is_stalled) ? -1 : g_socket_get_fd (host),
        .events = POLLIN },
    };

    poll (ends, 2, 20);
    is_open =
      (!ends[0].revents || pass_on (guest, host)) && (!ends[1].revents || pass_on (host, guest));
  }
}

static gpointer
run (gpointer data)
{
  MtRelay *self = data;

  while (!g_atomic_int_get (&self->is_over)) {
    g_autoptr (GSocket) guest =
      g_socket_condition_timed_wait (self->listener, G_IO_IN, 20000, NULL, NULL)
        ? g_socket_accept (self->listener, NULL, NULL)
        : NULL;

    if (guest)
      relay (self, guest);
  }

  return NULL;
}

MtRelay *
mt_relay_new (MtInvitation *invitation)
{
  g_autoptr (GSocketAddress) any = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  MtRelay *self = g_new (MtRelay, 1);

  *self = (MtRelay){ .listener = socket_new (), .port = invitation->port };
  g_assert_true (g_socket_bind (self->listener, any, FALSE, NULL) &&
                 g_socket_listen (self->listener, NULL));

  g_autoptr (GSocketAddress) own = g_socket_get_local_address (self->listener, NULL);

  invitation->port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (own));
  self->thread = g_thread_new ("relay", run, self);
  return self;
}

void
mt_relay_free (MtRelay *relay)
{
  g_atomic_int_set (&relay->is_over, TRUE);
  g_thread_join (relay->thread);
  g_object_unref (relay->listener);
  g_free (relay);
}

void
mt_relay_cut (MtRelay *relay)
{
  g_atomic_int_set (&relay->is_cut, TRUE);
}

void
mt_relay_stall (MtRelay *relay, gboolean is_stalled)
{
  g_atomic_int_set (&relay->is_stalled, is_stalled);
}

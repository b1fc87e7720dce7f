#include "share/channel.h"

#include "base/error.h"
#include "share/limits.h"
#include "share/loop-thread.h"

#include <sys/random.h>

#define BYTES_TO_A_PING 65536
#define BEHIND_BYTES 262144

/* Beside the largest message, which is the whole assembly. */
#define MOST_UNREAD_BYTES 4000000

typedef struct {
  guint64 number;
  gsize sent; /* Up to it. */
  gint64 time;
} Ping;

struct MtChannel {
  MtEntry entry;
  const MtChannelClass *klass;
  gpointer owner;
  gsize limit;
  MtRateLimit rate;

  gsize sent;
  gsize pinged;
  gsize read;
  gsize largest;
  GArray *pings;   /* Those that have had no echo. */
  GSource *ending; /* Once it is closed. */
};

static gboolean
end (gpointer data)
{
  const MtChannel *self = data;

  self->klass->end (self->owner);
  return G_SOURCE_REMOVE;
}

static void
transmit (MtChannel *self, GBytes *message)
{
  self->sent += g_bytes_get_size (message);
  self->largest = MAX (self->largest, g_bytes_get_size (message));
  if (!self->ending &&
      soup_websocket_connection_get_state (self->entry.websocket) == SOUP_WEBSOCKET_STATE_OPEN)
    soup_websocket_connection_send_message (self->entry.websocket, SOUP_WEBSOCKET_DATA_BINARY,
                                            message);
  g_bytes_unref (message);
}

void
mt_channel_close (MtChannel *channel, gboolean is_final, const char *reason)
{
  if (reason)
    transmit (channel, mt_message_write (MT_MESSAGE_BYE, g_variant_new ("(bs)", is_final, reason)));
  if (!channel->ending)
    channel->ending = mt_timer_start (0, end, channel);
}

static void
ping (MtChannel *self)
{
  Ping ping = { .sent = self->sent, .time = g_get_monotonic_time () };

  (void) getentropy (&ping.number, sizeof ping.number);
  g_array_append_val (self->pings, ping);
  self->pinged = self->sent;
  transmit (self, mt_message_write (MT_MESSAGE_PING, g_variant_new ("(t)", ping.number)));
}

void
mt_channel_send (MtChannel *channel, GBytes *message)
{
  transmit (channel, message);
  if (channel->sent - channel->read > MOST_UNREAD_BYTES + 2 * channel->largest)
    mt_channel_close (channel, FALSE, NULL);
  else if (channel->sent - channel->pinged >= BYTES_TO_A_PING)
    ping (channel);
}

gboolean
mt_channel_is_behind (const MtChannel *channel)
{
  return channel->sent - channel->read > BEHIND_BYTES;
}

static void
take_echo (MtChannel *self, GVariant *body)
{
  const gboolean was_behind = mt_channel_is_behind (self);
  guint64 number;

  g_variant_get (body, "(t)", &number);
  if (self->pings->len == 0 || g_array_index (self->pings, Ping, 0).number != number) {
    mt_channel_close (self, TRUE, _ ("The host did not understand a message."));
    return;
  }

  self->read = g_array_index (self->pings, Ping, 0).sent;
  g_array_remove_index (self->pings, 0);
  if (was_behind && !mt_channel_is_behind (self))
    self->klass->catch_up (self->owner);
}

static void
on_message (MtChannel *self, int type, GBytes *bytes)
{
  const gsize size = g_bytes_get_size (bytes);

  if (self->ending)
    return;

  g_auto (MtMessage) message = size <= self->limit && type == SOUP_WEBSOCKET_DATA_BINARY
                                 ? mt_message_read (bytes, FALSE)
                                 : (MtMessage){ .kind = MT_MESSAGE_NONE };

  mt_meter_account (self->entry.meter, size);
  if (message.kind == MT_MESSAGE_ECHO)
    take_echo (self, message.body);
  else if (message.kind == MT_MESSAGE_NONE)
    mt_channel_close (self, TRUE, _ ("The host did not understand a message."));
  else if (mt_rate_limit_take (&self->rate, MT_MESSAGE_RATE) > 0)
    mt_channel_close (self, FALSE, _ ("The host was sent too many messages."));
  else
    self->klass->receive (self->owner, &message);
}

static void
on_closing (MtChannel *self)
{
  mt_channel_close (self, FALSE, NULL);
}

MtChannel *
mt_channel_new (MtEntry entry, const MtChannelClass *klass, gpointer owner)
{
  static const gsize limits[] = { [MT_RIGHT_WATCH] = MT_MAX_SMALL_MESSAGE_BYTES,
                                  [MT_RIGHT_EDIT] = MT_MAX_MESSAGE_BYTES,
                                  [MT_RIGHT_OWN] = MT_MAX_HOST_MESSAGE_BYTES };
  static const char *const endings[] = { "error", "closing", "closed" };
  MtChannel *self = g_new (MtChannel, 1);

  *self = (MtChannel){ entry, klass, owner, limits[entry.pass.right],
                       .pings = g_array_new (FALSE, FALSE, sizeof (Ping)) };
  mt_meter_set_limit (entry.meter, self->limit);
  soup_websocket_connection_set_max_incoming_payload_size (entry.websocket, self->limit + 1);
  g_signal_connect_swapped (entry.websocket, "message", G_CALLBACK (on_message), self);
  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    g_signal_connect_swapped (entry.websocket, endings[i], G_CALLBACK (on_closing), self);
  return self;
}

void
mt_channel_free (MtChannel *channel)
{
  g_signal_handlers_disconnect_by_data (channel->entry.websocket, channel);
  mt_entry_clear (&channel->entry);
  mt_timer_clear (&channel->ending);
  g_array_unref (channel->pings);
  g_free (channel);
}

const MtPass *
mt_channel_get_pass (const MtChannel *channel)
{
  return &channel->entry.pass;
}

gboolean
mt_channel_is_local (const MtChannel *channel)
{
  g_autoptr (GSocketAddress) own = g_socket_get_local_address (channel->entry.socket, NULL);

  return own && g_inet_address_get_is_loopback (
                  g_inet_socket_address_get_address (G_INET_SOCKET_ADDRESS (own)));
}

void
mt_channel_check (MtChannel *channel)
{
  if (channel->pings->len == 0)
    ping (channel);
  else if (g_get_monotonic_time () - g_array_index (channel->pings, Ping, 0).time >
           MT_SILENCE_SECONDS * G_TIME_SPAN_SECOND)
    mt_channel_close (channel, FALSE, NULL);
}

/* A guest's connection, as the host has it. It serves the host's thread.
 *
 * libsoup queues without limit whatever is sent. So after every so many bytes comes a ping with a
 * random number, and only its echo shows that they have been read. */
#pragma once

#include "share/door.h"
#include "share/message.h"

typedef struct MtChannel MtChannel;

typedef struct {
  void (*receive) (gpointer owner, MtMessage *message);

  /* It has stopped being behind. */
  void (*catch_up) (gpointer owner);

  /* It is to be freed. This is never called from within another call. */
  void (*end) (gpointer owner);
} MtChannelClass;

/* Takes @entry. */
MtChannel *mt_channel_new (MtEntry entry, const MtChannelClass *klass, gpointer owner);
void mt_channel_free (MtChannel *channel);

const MtPass *mt_channel_get_pass (const MtChannel *channel);
gboolean mt_channel_is_local (const MtChannel *channel);

/* Takes @message. */
void mt_channel_send (MtChannel *channel, GBytes *message);

/* Whether so much is unread that only what has been asked for should be sent. */
gboolean mt_channel_is_behind (const MtChannel *channel);

/* Says why, unless @reason is NULL, and takes no more messages. With @is_final, the guest is not
 * to come back. */
void mt_channel_close (MtChannel *channel, gboolean is_final, const char *reason);

/* For once a second: it pings, and closes a channel that has stopped answering. */
void mt_channel_check (MtChannel *channel);

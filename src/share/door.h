/* Where guests come in: it listens, speaks TLS, and turns away all but a WebSocket that shows a
 * secret. It serves the MtLoopThread that makes it. */
#pragma once

#include "share/keys.h"
#include "share/meter.h"

#include <libsoup/soup.h>

typedef struct MtDoor MtDoor;

/* A connection that has been let in. It holds its references. */
typedef struct {
  MtPass pass;
  GSocket *socket;
  MtMeter *meter;
  SoupWebsocketConnection *websocket;
} MtEntry;

typedef struct {
  /* Fills @pass and returns SOUP_STATUS_OK, or returns why not. */
  SoupStatus (*judge) (gpointer owner, const char *secret, MtPass *pass);

  /* It takes the entry. */
  void (*admit) (gpointer owner, MtEntry entry);
} MtDoorClass;

MtDoor *mt_door_new (GTlsCertificate *certificate, const MtDoorClass *klass, gpointer owner);
void mt_door_free (MtDoor *door);

/* In place of where it listened before. A *@port of 0 is set to a free one. */
gboolean mt_door_listen (MtDoor *door, GInetAddress *address, guint16 *port, GError **error);

/* Ends the connection at once. */
void mt_entry_clear (MtEntry *entry);

/* How others reach a host that listens on @address: for any address, by that of its first network.
 */
char *mt_address_get_public (GInetAddress *address);

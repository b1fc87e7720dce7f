/* One assembly of a lab, and its file. A thread of its own puts the requests in one order, and has
 * saved what comes of each before that is answered. It also follows other programs' changes to the
 * file. */
#pragma once

#include "share/request.h"

typedef struct MtRoom MtRoom;

/* One revision. Immutable and reference-counted. */
typedef struct {
  guint64 revision; /* It rises, even from one run of the host to the next. */
  MtScene *scene;
  GBytes *own;        /* As it is saved, */
  GBytes *travelling; /* and as guests get it. */
} MtRoomState;

MtRoomState *mt_room_state_ref (const MtRoomState *state);
void mt_room_state_unref (MtRoomState *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtRoomState, mt_room_state_unref)

typedef struct {
  const char *path;
  const MtScene *like; /* One whose meshes it can share, or NULL. */
  MtStock *stock;      /* It is borrowed. */
  MtLabRunFunc run;

  /* Is called in the room's thread, and takes the @requests, which are now answered. */
  void (*tell) (gpointer owner, const MtRoomState *state, GPtrArray *requests);
  gpointer owner;
} MtRoomOptions;

MtRoom *mt_room_open (MtRoomOptions options, MtWarnings *warnings, GError **error);

/* Until then it tells nothing. */
void mt_room_start (MtRoom *room);

/* Requests that have not been begun are dropped. */
void mt_room_free (MtRoom *room);

/* The rest are thread-safe. */

/* Takes @request. */
void mt_room_ask (MtRoom *room, MtRequest *request);

MtRoomState *mt_room_get_state (MtRoom *room);

/* Cancels a request that has run for MT_EDIT_SECONDS. */
void mt_room_check_patience (MtRoom *room);

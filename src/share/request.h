/* A guest's request to a room, and how it changes the assembly there. */
#pragma once

#include "document/script.h"
#include "share/answer.h"
#include "share/steps.h"
#include "share/stock.h"

#include <gio/gio.h>

/* The commands of one edit. */
typedef struct {
  const MtScript *script;
  const MtScene *seen; /* The assembly as their sender saw it. */
  const char *who;
  GCancellable *cancellable;

  MtScene *scene;    /* It is replaced by what comes of them. */
  const char *label; /* To be set, static, if there is anything to undo. */
  MtLabAnswer *answer;
} MtLabCommands;

/* The table of operations is a later layer, so a host is given this. */
typedef gboolean (*MtLabRunFunc) (MtLabCommands *commands, GError **error);

typedef struct {
  MtMessage message; /* A whole file, if it is MT_MESSAGE_PUT. */
  guint member;
  char *person;
  char *name;
  gboolean is_owner;
  MtScene *seen;
  GHashTable *holders; /* The name of whoever else holds a part, by that part's. */

  MtLabAnswer answer;
  char *labels[2]; /* Of the person's undo and redo afterwards. */
} MtRequest;

void mt_request_free (MtRequest *request);

/* What requests work on. */
typedef struct {
  const char *path;
  MtStock *stock;
  MtLabRunFunc run;
  GCancellable *cancellable;
  MtScene *scene;
  MtSteps *steps;
} MtRoomDraft;

/* Sets the request's answer and, unless that refuses it, changes @draft. */
void mt_request_apply (MtRequest *request, MtRoomDraft *draft);

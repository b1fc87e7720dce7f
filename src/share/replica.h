/* A guest's copy of the host's assembly: from its bytes to a scene, and from an edited scene to a
 * change that can travel. Thread-safe. */
#pragma once

#include "share/line.h"
#include "share/stock.h"

typedef struct {
  MtStock *stock;
  char *path;      /* Where the assembly is taken to lie. */
  gboolean is_own; /* It is this program's own host, and that is its file. */
} MtReplica;

/* @own_path is NULL for any other host. */
MtReplica mt_replica_new (const char *own_path);
void mt_replica_clear (MtReplica *replica);

/* Fetches the files that it lacks over @line. @earlier may be NULL. */
MtScene *mt_replica_read (const MtReplica *replica, GBytes *text, const MtScene *earlier,
                          MtLine *line, GError **error);

/* A floating body of MT_MESSAGE_CHANGE. Appends the names of the files that it uses to @files. */
GVariant *mt_replica_write_change (const MtReplica *replica, const MtScene *before,
                                   const MtScene *after, const char *label, GPtrArray *files,
                                   GError **error);

/* The host of a lab. It runs in threads of its own; its functions serve any one other. */
#pragma once

#include "share/keys.h"
#include "share/request.h"

typedef struct MtHost MtHost;

typedef struct {
  const char *address; /* A number; NULL for loopback. */
  guint16 port;        /* 0 for that of its last run, or else a free one. */
  guint n_groups;      /* Of an exercise. Those of an earlier run are opened in any case. */
  MtLabRunFunc run;
} MtHostOptions;

/* Every room has an invitation to edit and one to watch. Earlier ones still hold. */
MtHost *mt_host_start (const char *path, MtHostOptions options, MtWarnings *warnings,
                       GError **error);
void mt_host_free (MtHost *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtHost, mt_host_free)

/* Absolute. */
const char *mt_host_get_path (const MtHost *host);

/* Listens on another @address, as in MtHostOptions. */
gboolean mt_host_listen (MtHost *host, const char *address, GError **error);

/* Whether it listens on more than loopback. */
gboolean mt_host_is_open (const MtHost *host);

/* Gives groups their rooms, until there are as many. */
gboolean mt_host_add_groups (MtHost *host, guint n_groups, MtWarnings *warnings, GError **error);
guint mt_host_count_groups (const MtHost *host);

/* The assembly of that group now. */
MtScene *mt_host_get_scene (const MtHost *host, guint group);

/* MtGroupRecord: of each group or, if there are none, of the one room. */
GArray *mt_host_list_records (const MtHost *host);

/* For this program itself. It is kept nowhere, and is not to be shown. */
MtInvitation mt_host_get_own_invitation (const MtHost *host);

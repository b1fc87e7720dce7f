/* Someone in a lab. A thread of its own follows the host, and comes back whenever the connection is
 * lost. Thread-safe. */
#pragma once

#include "document/script.h"
#include "share/answer.h"
#include "share/lab-view.h"

typedef struct MtGuest MtGuest;

/* All zero will do. */
typedef struct {
  const char *name;     /* By default the user's. */
  const char *identity; /* A secret, by which the host knows whose edits are whose. By default it is
                         * the same for all of this user's programs that give that name. */
  const char *own_path; /* With the host's own invitation: its file. */
  GCancellable *cancellable; /* Of joining. */

  /* It reads each revision as it comes, for a window; and not only before an answer. */
  gboolean keeps_up;
} MtGuestOptions;

/* Waits until it has the assembly. */
MtGuest *mt_guest_join (const MtInvitation *invitation, MtGuestOptions options, GError **error);

/* Is called in the guest's thread whenever there is a new view. */
typedef void (*MtGuestFunc) (gpointer data, const MtLabView *view);

void mt_guest_listen (MtGuest *guest, MtGuestFunc listener, gpointer data);

/* Hangs up, and fails any request. After it, the listener is called no more. */
void mt_guest_leave (MtGuest *guest);

MtGuest *mt_guest_ref (MtGuest *guest);
void mt_guest_unref (MtGuest *guest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtGuest, mt_guest_unref)

MtLabView *mt_guest_look (MtGuest *guest);
const char *mt_guest_get_name (const MtGuest *guest);

/* It does not wait, and is told again after the connection was lost. */
void mt_guest_show (MtGuest *guest, const MtPresence *presence);

/* The rest wait for the host, and for some seconds for a connection that is lost. When they return,
 * the view has all that the host had done by then. A refusal is an error. A request is never sent
 * twice, so if the connection breaks meanwhile, it fails whether or not it has been done. */

/* @seen is the revision that @script was written for. See MtStep for @gesture. */
gboolean mt_guest_run (MtGuest *guest, const MtScript *script, guint64 seen, guint64 gesture,
                       MtLabAnswer *answer, GError **error);

/* Has the host change its assembly as @before was changed into @after, and sends it any meshes. */
gboolean mt_guest_change (MtGuest *guest, const MtScene *before, const MtScene *after,
                          const char *label, GError **error);

gboolean mt_guest_undo (MtGuest *guest, gboolean is_redo, GError **error);
gboolean mt_guest_say (MtGuest *guest, const char *line, GError **error);

/* It fails at once while there is no connection. */
gboolean mt_guest_catch_up (MtGuest *guest, GError **error);

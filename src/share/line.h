/* A guest's connection to a host. A thread of its own answers the host's pings, however long the
 * guest takes over a message. Thread-safe. */
#pragma once

#include "share/invitation.h"
#include "share/message.h"

typedef struct MtLine MtLine;

/* The secret is shown only to a host with the invitation's certificate. MT_ERROR_REFUSED means that
 * it is no use trying again. */
MtLine *mt_line_open (const MtInvitation *invitation, GCancellable *cancellable, GError **error);

MtLine *mt_line_ref (MtLine *line);
void mt_line_unref (MtLine *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtLine, mt_line_unref)

void mt_line_close (MtLine *line);

/* Takes a floating @body. It waits where the host's limit of rate demands that. */
void mt_line_send (MtLine *line, MtMessageKind kind, GVariant *body);

/* Both wait. MT_MESSAGE_NONE comes once it is closed, and chunks only from the second. */
MtMessage mt_line_receive (MtLine *line);
MtMessage mt_line_receive_chunk (MtLine *line);

gboolean mt_line_has_more (MtLine *line);

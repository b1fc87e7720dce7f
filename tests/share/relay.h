/* Stands between a guest and a host on loopback, as a network that can fail. */
#pragma once

#include "share/invitation.h"

typedef struct MtRelay MtRelay;

/* Changes @invitation to lead through it. */
MtRelay *mt_relay_new (MtInvitation *invitation);
void mt_relay_free (MtRelay *relay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtRelay, mt_relay_free)

/* Breaks the present connection. */
void mt_relay_cut (MtRelay *relay);

/* While it is stalled, nothing is read from the host. */
void mt_relay_stall (MtRelay *relay, gboolean is_stalled);

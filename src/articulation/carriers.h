/* A mechanism that has joints already is one body to the search. This tells on which of its moving
 * parts the loose ones around it belong. */
#pragma once

#include "articulation/proposal.h"

/* By the id of each loose part of a link, the part that carries it if that hangs on a moving joint.
 * For the first part of a link, @parents has the same on the link before it. */
typedef struct {
  GHashTable *of_parts;
  GHashTable *parents;
} MtCarriers;

MtCarriers mt_carriers_find (const MtProposal *proposal);
void mt_carriers_clear (MtCarriers *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtCarriers, mt_carriers_clear)

/* MT_NO_PART if there is none. */
static inline MtPartId
mt_carriers_get (GHashTable *table, MtPartId id)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (table, GUINT_TO_POINTER (id)));
}

/* Watches a whole robot for collisions while it is driven. It remembers the last scene, so that
 * only the pairs that have moved since are tested. For one thread at a time. */
#pragma once

#include "analysis/contacts.h"

typedef struct MtVigil MtVigil;

MtVigil *mt_vigil_new (void);
MtVigil *mt_vigil_ref (MtVigil *vigil);
void mt_vigil_unref (MtVigil *vigil);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtVigil, mt_vigil_unref)

/* Every collision that a checker with @flags finds, as MtPartContact. If there is none, what
 * mt_contacts_find () gives for @moved among the pairs that such a checker tests. */
GArray *mt_vigil_look (MtVigil *vigil, const MtScene *scene, const GArray *moved,
                       MtCheckFlags flags, GCancellable *cancellable);

/* Watches a whole robot for collisions while it is driven. It remembers the last scene, so that
 * only the pairs that have moved since are tested. For one thread at a time. */
#pragma once

#include "contact/collision-world.h"

#include <gio/gio.h>

typedef struct MtCollisionCache MtCollisionCache;

MtCollisionCache *mt_collision_cache_new (void);
MtCollisionCache *mt_collision_cache_ref (MtCollisionCache *cache);
void mt_collision_cache_unref (MtCollisionCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtCollisionCache, mt_collision_cache_unref)

/* Every collision that a checker with @flags finds, as MtPartContact. If there is none, what
 * mt_contacts_find () gives for @moved among the pairs that such a checker tests. */
GArray *mt_collision_cache_find (MtCollisionCache *cache, const MtScene *scene, const GArray *moved,
                                 MtCheckFlags flags, GCancellable *cancellable);

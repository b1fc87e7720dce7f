#include "contact/collision-cache.h"

#include "contact/collision-checker.h"
#include "contact/contacts.h"

struct MtCollisionCache {
  MtKinematicTree *tree;
  MtCollisionChecker *checker;
};

MtCollisionCache *
mt_collision_cache_new (void)
{
  return g_atomic_rc_box_new0 (MtCollisionCache);
}

MtCollisionCache *
mt_collision_cache_ref (MtCollisionCache *cache)
{
  return g_atomic_rc_box_acquire (cache);
}

static void
clear_collision_cache (gpointer data)
{
  MtCollisionCache *cache = data;

  g_clear_pointer (&cache->checker, mt_collision_checker_free);
  g_clear_pointer (&cache->tree, mt_kinematic_tree_free);
}

void
mt_collision_cache_unref (MtCollisionCache *cache)
{
  g_atomic_rc_box_release_full (cache, clear_collision_cache);
}

static void
move_on (MtCollisionCache *cache, const MtScene *scene, MtCheckFlags flags)
{
  MtKinematicTree *tree = mt_kinematic_tree_new (scene);
  MtCollisionChecker *checker = mt_collision_checker_new (tree, flags);

  if (cache->checker)
    mt_collision_checker_inherit (checker, cache->checker);

  clear_collision_cache (cache);
  *cache = (MtCollisionCache){ tree, checker };
}

GArray *
mt_collision_cache_find (MtCollisionCache *cache, const MtScene *scene, const GArray *moved,
                         MtCheckFlags flags, GCancellable *cancellable)
{
  move_on (cache, scene, flags);

  g_autoptr (GArray) collisions = mt_collision_checker_list_at (cache->checker, cache->tree->saved);

  if (collisions->len == 0)
    return mt_contacts_find (
      scene, (MtPairFilter){ .tree = cache->tree, .flags = flags, .moved = moved }, cancellable);

  GArray *contacts = g_array_new (FALSE, FALSE, sizeof (MtPartContact));

  for (guint i = 0; i < collisions->len; i++) {
    const MtCollision found = g_array_index (collisions, MtCollision, i);
    const MtPartContact contact =
      mt_part_contact_colliding (found.pair.second, found.pair.first, found.where);

    g_array_append_val (contacts, contact);
  }

  return contacts;
}

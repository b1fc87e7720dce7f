#include "model/chains.h"

#include "model/ids.h"

static void
chain_free (gpointer data)
{
  MtChain *chain = data;

  g_free (chain->title);
  g_array_unref (chain->parts);
  g_free (chain);
}

/* The nearest part above that moves on a joint of its own, or else the root. */
static MtPartId
find_mover (const MtScene *scene, const MtPart *part)
{
  do {
    part = mt_scene_get_part (scene, part->joint.parent);
  } while (!mt_part_is_root (part) && !mt_part_is_driven (part));

  return part->id;
}

/* For each part, how many joints hang on its rigid body. */
static GHashTable *
count_branches (const MtScene *scene)
{
  GHashTable *counts = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    if (mt_part_is_driven (mt_scene_part_at (scene, i))) {
      gpointer key = GUINT_TO_POINTER (find_mover (scene, mt_scene_part_at (scene, i)));

      g_hash_table_insert (
        counts, key, GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, key)) + 1));
    }
  }

  return counts;
}

static const MtPart *
part_in (const MtScene *scene, const MtChain *chain, guint index)
{
  return mt_scene_get_part (scene, g_array_index (chain->parts, MtPartId, index));
}

static gboolean
continues (const MtScene *scene, GHashTable *branches, const MtChain *chain, const MtPart *part)
{
  const MtPart *first = part_in (scene, chain, 0);
  const MtPart *last = part_in (scene, chain, chain->parts->len - 1);

  if (find_mover (scene, part) == last->id)
    return GPOINTER_TO_UINT (g_hash_table_lookup (branches, GUINT_TO_POINTER (last->id))) == 1;

  return part->joint.parent == first->joint.parent && last->joint.parent == first->joint.parent &&
         !g_hash_table_contains (branches, GUINT_TO_POINTER (part->id));
}

static char *
make_title (const MtScene *scene, const MtChain *chain)
{
  const MtPartId start = part_in (scene, chain, 0)->joint.parent;
  const MtPart *last = part_in (scene, chain, chain->parts->len - 1);

  return g_strjoin (" → ", mt_scene_get_part (scene, start)->name,
                    last->joint.parent == start && chain->parts->len > 1 ? NULL : last->name, NULL);
}

GPtrArray *
mt_scene_list_chains (const MtScene *scene)
{
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  g_autoptr (GHashTable) branches = count_branches (scene);
  GPtrArray *chains = g_ptr_array_new_with_free_func (chain_free);
  MtChain *chain = NULL;

  for (guint i = 0; i < outline->len; i++) {
    const MtPart *part = g_array_index (outline, MtOutlineRow, i).part;

    if (!mt_part_is_driven (part))
      continue;

    if (!chain || !continues (scene, branches, chain, part)) {
      chain = g_new0 (MtChain, 1);
      chain->parts = mt_ids_new ();
      g_ptr_array_add (chains, chain);
    }

    g_array_append_val (chain->parts, part->id);
    g_free (chain->title);
    chain->title = make_title (scene, chain);
  }

  return chains;
}

gboolean
mt_scene_is_one_mechanism (const MtScene *scene)
{
  gboolean moves = FALSE;
  guint roots = 0;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    roots += mt_part_is_root (part) && part->role != MT_ROLE_ENVIRONMENT;
    moves |= mt_part_moves (part);
  }

  return roots == 1 && moves;
}

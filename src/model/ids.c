#include "model/ids.h"

GArray *
mt_ids_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (MtPartId));
}

static guint
find (const GArray *ids, MtPartId id)
{
  guint index = 0;

  while (index < ids->len && g_array_index (ids, MtPartId, index) != id)
    index++;

  return index;
}

gboolean
mt_ids_contain (const GArray *ids, MtPartId id)
{
  return ids && find (ids, id) < ids->len;
}

gboolean
mt_ids_equal (const GArray *a, const GArray *b)
{
  return a->len == b->len &&
         (a->len == 0 || memcmp (a->data, b->data, a->len * sizeof (MtPartId)) == 0);
}

void
mt_ids_add (GArray *ids, MtPartId id)
{
  if (!mt_ids_contain (ids, id))
    g_array_append_val (ids, id);
}

gboolean
mt_ids_remove (GArray *ids, MtPartId id)
{
  const guint index = find (ids, id);

  if (index == ids->len)
    return FALSE;

  g_array_remove_index (ids, index);
  return TRUE;
}

void
mt_ids_keep_present (GArray *ids, const MtScene *scene)
{
  for (guint i = ids->len; i-- > 0;)
    if (!mt_scene_get_part (scene, g_array_index (ids, MtPartId, i)))
      g_array_remove_index (ids, i);
}

gboolean
mt_ids_carry (const GArray *ids, const MtScene *scene, MtPartId id)
{
  while (id != MT_NO_PART && !mt_ids_contain (ids, id))
    id = mt_scene_get_part (scene, id)->joint.parent;

  return id != MT_NO_PART;
}

GArray *
mt_ids_topmost (const GArray *ids, const MtScene *scene)
{
  GArray *topmost = mt_ids_new ();

  for (guint i = 0; i < ids->len; i++) {
    const MtPartId id = g_array_index (ids, MtPartId, i);

    if (!mt_ids_carry (ids, scene, mt_scene_get_part (scene, id)->joint.parent))
      g_array_append_val (topmost, id);
  }

  return topmost;
}

GHashTable *
mt_id_set_new (const GArray *ids)
{
  GHashTable *set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < ids->len; i++)
    g_hash_table_add (set, GUINT_TO_POINTER (g_array_index (ids, MtPartId, i)));

  return set;
}

guint
mt_id_set_count (GHashTable *set, const GArray *ids)
{
  guint count = 0;

  for (guint i = 0; i < ids->len; i++)
    count += g_hash_table_contains (set, GUINT_TO_POINTER (g_array_index (ids, MtPartId, i)));

  return count;
}

MtPartId *
mt_ids_pass_on (const MtScene *scene, const GPtrArray *names)
{
  g_autoptr (GHashTable) had = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) stays = g_hash_table_new (g_str_hash, g_str_equal);
  const guint count = mt_scene_count_parts (scene);
  MtPartId *ids = g_new0 (MtPartId, names->len + 1);
  MtPartId last = MT_NO_PART;

  for (guint i = 0; i < count; i++)
    g_hash_table_insert (had, mt_scene_part_at (scene, i)->name,
                         GUINT_TO_POINTER (mt_scene_part_at (scene, i)->id));
  for (guint i = 0; i < names->len; i++)
    g_hash_table_add (stays, names->pdata[i]);

  for (guint i = 0, next = 0; i < names->len; i++) {
    MtPartId id = GPOINTER_TO_UINT (g_hash_table_lookup (had, names->pdata[i]));

    while (next < count && mt_scene_part_at (scene, next)->id <= last)
      next++;

    if (id == MT_NO_PART && next == count)
      id = mt_scene_get_last_id (scene) + 1;
    else if (id == MT_NO_PART &&
             !g_hash_table_contains (stays, mt_scene_part_at (scene, next)->name))
      id = mt_scene_part_at (scene, next)->id;

    ids[i] = last = MAX (id, last + 1);
  }

  return ids;
}

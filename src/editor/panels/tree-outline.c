#include "editor/panels/tree-outline.h"

#include "model/compound.h"
#include "model/ids.h"
#include "model/inclusion.h"

static void
entry_free (gpointer data)
{
  MtTreeEntry *entry = data;

  g_free (entry->key);
  g_free (entry->name);
  g_array_unref (entry->parts);
  g_free (entry);
}

/* Children are kept last to first. It takes @key and @name. */
static GNode *
add_node (GNode *parent, MtPartId id, char *key, char *name)
{
  MtTreeEntry *entry = g_new (MtTreeEntry, 1);

  *entry = (MtTreeEntry){ .id = id, .parts = mt_ids_new () };
  entry->key = key;
  entry->name = name;
  return g_node_prepend_data (parent, entry);
}

/* Enters the part in each group of its path under @holder, and returns the innermost. */
static GNode *
enter_groups (GHashTable *groups, GNode *holder, const MtPart *part, const char *path)
{
  g_auto (GStrv) names = g_strsplit (path, "/", -1);
  g_autoptr (GString) key = g_string_new (NULL);

  g_string_printf (key, "%u:%u", part->joint.parent, part->role == MT_ROLE_ENVIRONMENT);

  for (char **name = names; *name; name++) {
    g_string_append_printf (key, "/%s", *name);

    GNode *group = g_hash_table_lookup (groups, key->str);

    if (!group) {
      group = add_node (holder, MT_NO_PART, g_strdup (key->str), g_strdup (*name));
      g_hash_table_insert (groups, ((MtTreeEntry *) group->data)->key, group);
    }

    g_array_append_val (((MtTreeEntry *) group->data)->parts, part->id);
    holder = group;
  }

  return holder;
}

/* Moves the entries under @node to @entries. A group of one part is left out. */
static void
flatten (GNode *node, const MtTreeEntry *parent, gboolean are_loose, GPtrArray *entries)
{
  g_node_reverse_children (node);

  for (GNode *child = node->children; child; child = child->next) {
    MtTreeEntry *entry = child->data;
    const gboolean is_listed = entry->id != MT_NO_PART || entry->parts->len > 1;

    entry->parent = parent;
    entry->depth = parent ? parent->depth + 1 : 0;
    entry->has_children = child->children != NULL;
    entry->is_loose = are_loose;

    if (is_listed)
      g_ptr_array_add (entries, entry);
    else
      entry_free (entry);
    flatten (child, is_listed ? entry : parent, are_loose, entries);
  }
}

/* A body that stands firm, as the first of a file does, stays with its group. */
static gboolean
is_loose (const MtPart *part)
{
  return part->role == MT_ROLE_FLOATING || (part->role == MT_ROLE_FIXED && part->group);
}

/* The MtInclusion of each part that came with one, by its MtPartId. */
static GHashTable *
list_included (const MtScene *scene)
{
  g_autoptr (GPtrArray) inclusions = mt_scene_list_inclusions (scene);
  GHashTable *included = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < inclusions->len; i++) {
    const MtInclusion *inclusion = inclusions->pdata[i];

    for (guint k = 0; k < inclusion->links->len; k++)
      if (g_array_index (inclusion->links, MtIncludedLink, k).part != MT_NO_PART)
        g_hash_table_insert (
          included, GUINT_TO_POINTER (g_array_index (inclusion->links, MtIncludedLink, k).part),
          (gpointer) inclusion);
  }

  return included;
}

/* An included robot is a group around its topmost part, and holds all of it that hangs below. */
static GNode *
enter_robot (GHashTable *groups, GNode *holder, const MtPart *part, GHashTable *included)
{
  const MtInclusion *robot = g_hash_table_lookup (included, GUINT_TO_POINTER (part->id));
  GNode *group = holder;

  if (robot != g_hash_table_lookup (included, GUINT_TO_POINTER (part->joint.parent))) {
    group = enter_groups (groups, holder, part, robot->name);
    ((MtTreeEntry *) group->data)->is_robot = TRUE;
    return group;
  }

  while (group->data && ((const MtTreeEntry *) group->data)->id != MT_NO_PART)
    group = group->parent;
  if (group->data)
    g_array_append_val (((MtTreeEntry *) group->data)->parts, part->id);
  return holder;
}

GPtrArray *
mt_tree_outline_new (const MtScene *scene)
{
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  const MtOutlineRow *rows = (const MtOutlineRow *) outline->data;
  g_autoptr (GHashTable) groups = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) included = list_included (scene);
  g_autoptr (GHashTable) frames = mt_scene_list_compound_frames (scene);
  g_autofree GNode **carriers = g_new (GNode *, outline->len); /* By depth. */
  g_autoptr (GNode) trees = g_node_new (NULL);
  g_autoptr (GNode) loose = g_node_new (NULL);
  GPtrArray *entries = g_ptr_array_new_with_free_func (entry_free);

  for (guint i = 0; i < outline->len; i++) {
    const MtPart *part = rows[i].part;
    const guint depth = rows[i].depth;
    const gboolean carries = i + 1 < outline->len && rows[i + 1].depth > depth;
    GNode *section = carries || !is_loose (part) ? trees : loose;
    GNode *holder = depth > 0 ? carriers[depth - 1] : section;

    if (g_hash_table_contains (included, GUINT_TO_POINTER (part->id)))
      holder = enter_robot (groups, holder, part, included);
    else if (part->group && !carries && !mt_part_moves (part))
      holder = enter_groups (groups, holder, part, part->group);

    carriers[depth] = holder;
    if (g_hash_table_contains (frames, part))
      continue;

    carriers[depth] = add_node (holder, part->id, NULL, g_strdup (part->name));
    g_array_append_val (((MtTreeEntry *) carriers[depth]->data)->parts, part->id);
  }

  flatten (trees, NULL, FALSE, entries);
  flatten (loose, NULL, TRUE, entries);
  return entries;
}

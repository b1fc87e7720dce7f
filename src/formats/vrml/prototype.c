/* Only the nodes with an IS in or below them are copied; the rest of a body is shared. An instance
 * inside another PROTO's body is expanded like any other: where it is given an IS, the copy keeps
 * that, and is copied again for each instance of the outer one. */
#include "formats/vrml/prototype.h"

#include "base/limits.h"

/* As many take the room of one node, and count as one against the limit. */
#define CHILDREN_TO_A_NODE 32

typedef struct {
  MtVrmlFile *file;
  const MtVrmlNode *instance;
  const MtVrmlNode *prototype;
  GHashTable *copies; /* So that a node that the body uses twice stays one. */
  GError **error;
} Expansion;

static MtVrmlNode *substitute (Expansion *expansion, MtVrmlNode *node, guint depth);

/* An IS that names an event has no value, and leaves the field at its default. */
static gboolean
copy_field (Expansion *expansion, MtVrmlNode *copy, const MtVrmlField *field, guint depth)
{
  const MtVrmlField *given =
    field->is ? mt_vrml_node_get_field (expansion->instance, field->is) : field;
  const MtVrmlField *value =
    given ? given : mt_vrml_node_get_field (expansion->prototype, field->is);

  if (!value)
    return TRUE;

  MtVrmlField *own = mt_vrml_node_add_field (copy, field->name, value->line);

  own->file = value->file;
  own->is = value->is;
  own->numbers = value->numbers;
  own->n_numbers = value->n_numbers;
  own->strings = value->strings ? g_ptr_array_ref (value->strings) : NULL;
  copy->has_is |= own->is != NULL;

  if (value->nodes)
    expansion->file->n_copies += value->nodes->len / CHILDREN_TO_A_NODE;

  for (guint i = 0; value->nodes && i < value->nodes->len; i++) {
    MtVrmlNode *original = g_ptr_array_index (value->nodes, i);

    /* What an instance was given belongs to the scope outside, and is not looked into. */
    MtVrmlNode *child = field->is ? original : substitute (expansion, original, depth + 1);

    if (!child || !mt_vrml_node_add_child (copy, own, child, expansion->error))
      return FALSE;
  }

  return TRUE;
}

static gboolean
check_room (const Expansion *expansion, guint depth)
{
  const MtVrmlNode *instance = expansion->instance;

  if (depth > MT_MAX_NESTING)
    return mt_fail_nesting (expansion->error, instance->file->path, instance->line);
  if (expansion->file->n_copies > MT_MAX_PROTOTYPE_NODES)
    return mt_fail_node_count (expansion->error, instance->file->path, instance->line,
                               MT_MAX_PROTOTYPE_NODES);

  return TRUE;
}

static MtVrmlNode *
substitute (Expansion *expansion, MtVrmlNode *node, guint depth)
{
  MtVrmlNode *copy = node->has_is ? g_hash_table_lookup (expansion->copies, node) : node;

  if (copy)
    return copy;

  expansion->file->n_copies += mt_vrml_node_weigh (node);
  if (!check_room (expansion, depth))
    return NULL;

  copy = mt_vrml_file_add_node (expansion->file, node->type, node->line);
  copy->file = node->file;
  copy->name = node->name;
  copy->prototype = node->prototype;
  copy->complete = TRUE;
  g_hash_table_insert (expansion->copies, node, copy);

  for (guint i = 0; i < node->fields->len; i++)
    if (!copy_field (expansion, copy, &g_array_index (node->fields, MtVrmlField, i), depth))
      return NULL;

  if (!node->expansion)
    return copy;

  copy->expansion = substitute (expansion, node->expansion, depth + 1);
  if (!copy->expansion)
    return NULL;

  copy->instances = 1 + copy->expansion->instances;
  return copy;
}

gboolean
mt_vrml_expand (MtVrmlFile *file, MtVrmlNode *instance, const MtVrmlNode *prototype, GError **error)
{
  g_autoptr (GHashTable) copies = g_hash_table_new (NULL, NULL);
  Expansion expansion = { file, instance, prototype, copies, error };
  const MtVrmlField *body = mt_vrml_node_get_field (prototype, "");

  /* Of a body, only the first node is drawn. */
  if (!body->nodes)
    return TRUE;

  instance->expansion = substitute (&expansion, g_ptr_array_index (body->nodes, 0), 0);
  if (!instance->expansion)
    return FALSE;

  instance->instances = 1 + instance->expansion->instances;
  return TRUE;
}

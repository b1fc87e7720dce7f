#include "formats/vrml/node.h"

#include "base/error.h"
#include "base/limits.h"

#define FIELDS_TO_A_NODE 8

static void
clear_field (gpointer data)
{
  MtVrmlField *field = data;

  g_clear_pointer (&field->strings, g_ptr_array_unref);
  g_clear_pointer (&field->nodes, g_ptr_array_unref);
}

static void
free_node (gpointer data)
{
  MtVrmlNode *node = data;

  g_array_unref (node->fields);
  g_free (node);
}

MtVrmlFile *
mt_vrml_file_new (const char *path)
{
  MtVrmlFile *file = g_new0 (MtVrmlFile, 1);

  file->nodes = g_ptr_array_new_with_free_func (free_node);
  file->numbers = g_ptr_array_new_with_free_func (g_free);
  file->texts = g_string_chunk_new (1024);
  file->prototypes = g_hash_table_new (g_str_hash, g_str_equal);
  file->path = g_string_chunk_insert (file->texts, path);
  file->root = mt_vrml_file_add_node (file, "Group", 1);

  return file;
}

void
mt_vrml_file_free (MtVrmlFile *file)
{
  g_ptr_array_unref (file->nodes);
  g_ptr_array_unref (file->numbers);
  g_hash_table_unref (file->prototypes);
  g_string_chunk_free (file->texts);
  g_free (file);
}

MtVrmlNode *
mt_vrml_file_add_node (MtVrmlFile *file, const char *type, guint line)
{
  MtVrmlNode *node = g_new (MtVrmlNode, 1);

  *node = (MtVrmlNode){ .file = file,
                        .line = line,
                        .type = type,
                        .fields = g_array_new (FALSE, FALSE, sizeof (MtVrmlField)),
                        .instances = 1 };
  g_array_set_clear_func (node->fields, clear_field);
  g_ptr_array_add (file->nodes, node);

  return node;
}

MtVrmlField *
mt_vrml_node_add_field (MtVrmlNode *node, const char *name, guint line)
{
  const MtVrmlField field = { .name = name, .file = node->file, .line = line };

  g_array_append_val (node->fields, field);
  return &g_array_index (node->fields, MtVrmlField, node->fields->len - 1);
}

gboolean
mt_vrml_node_add_child (MtVrmlNode *parent, MtVrmlField *field, MtVrmlNode *child, GError **error)
{
  if (!field->nodes)
    field->nodes = g_ptr_array_new ();
  g_ptr_array_add (field->nodes, child);
  parent->has_is |= child->has_is;
  parent->instances += child->instances;

  return parent->instances <= MT_MAX_INSTANCES ||
         mt_fail_node_count (error, parent->file->path, parent->line, MT_MAX_INSTANCES);
}

guint
mt_vrml_node_weigh (const MtVrmlNode *node)
{
  return 1 + node->fields->len / FIELDS_TO_A_NODE;
}

/* Most names that are compared differ in their first letter. */
static inline gboolean
names_equal (const char *a, const char *b)
{
  return *a == *b && g_str_equal (a, b);
}

gboolean
mt_vrml_node_is (const MtVrmlNode *node, const char *type)
{
  return node && names_equal (node->type, type);
}

const MtVrmlField *
mt_vrml_node_get_field (const MtVrmlNode *node, const char *name)
{
  for (guint i = node ? node->fields->len : 0; i-- > 0;)
    if (names_equal (g_array_index (node->fields, MtVrmlField, i).name, name))
      return &g_array_index (node->fields, MtVrmlField, i);

  return NULL;
}

const MtVrmlNode *
mt_vrml_node_get_child (const MtVrmlNode *node, const char *name, guint index)
{
  const MtVrmlField *field = mt_vrml_node_get_field (node, name);
  const MtVrmlNode *child = field && field->nodes && index < field->nodes->len
                              ? g_ptr_array_index (field->nodes, index)
                              : NULL;

  while (child && child->expansion)
    child = child->expansion;

  return child;
}

const MtVrmlNode *
mt_vrml_node_get_node (const MtVrmlNode *node, const char *name)
{
  return mt_vrml_node_get_child (node, name, 0);
}

gboolean
mt_vrml_node_get_numbers (const MtVrmlNode *node, const char *name, guint count, double *values,
                          GError **error)
{
  const MtVrmlField *field = mt_vrml_node_get_field (node, name);

  if (!field)
    return TRUE;

  if (field->n_numbers != count)
    return mt_fail_at (error, node->file->path, field->line,
                       g_dngettext (GETTEXT_PACKAGE, "The field “%s” takes %u value.",
                                    "The field “%s” takes %u numbers.", count),
                       name, count);

  for (guint i = 0; i < count; i++)
    values[i] = field->numbers[i];

  return TRUE;
}

gboolean
mt_vrml_node_get_vec3 (const MtVrmlNode *node, const char *name, MtVec3 *value, GError **error)
{
  double values[] = { value->x, value->y, value->z };
  const gboolean read = mt_vrml_node_get_numbers (node, name, 3, values, error);

  *value = mt_vec3 (values[0], values[1], values[2]);
  return read;
}

gboolean
mt_vrml_node_get_flag (const MtVrmlNode *node, const char *name, gboolean *value, GError **error)
{
  double number = *value;
  const gboolean read = mt_vrml_node_get_numbers (node, name, 1, &number, error);

  *value = number != 0;
  return read;
}

gboolean
mt_vrml_node_get_list (const MtVrmlNode *node, const char *name, guint group_size, MtVrmlList *list,
                       GError **error)
{
  const MtVrmlField *field = mt_vrml_node_get_field (node, name);

  *list = (MtVrmlList){ .name = name };
  if (!field)
    return TRUE;

  if (field->strings || field->nodes)
    return mt_fail_at (error, node->file->path, field->line, _ ("The field “%s” takes numbers."),
                       name);
  if (!field->numbers)
    return TRUE;
  if (field->n_numbers % group_size != 0)
    return mt_fail_at (error, node->file->path, field->line,
                       _ ("The count of numbers in “%s” is %u, which is no multiple of %u."), name,
                       field->n_numbers, group_size);

  *list = (MtVrmlList){ field->numbers, field->n_numbers / group_size, field->line, name };
  return TRUE;
}

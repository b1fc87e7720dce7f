#include "formats/xacro/yaml.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "math/vec3.h"

#include <yaml.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (yaml_event_t, yaml_event_delete)

typedef struct {
  MtValue *value;
  guint size; /* Its nodes, with every alias written out. */
} Anchor;

typedef struct {
  MtExpansion *expansion;
  const char *path;
  MtEvaluateFunc evaluate;
  yaml_parser_t parser;
  GHashTable *anchors;
  guint size;
  guint depth;
} Loader;

static const struct {
  const char *tag;
  double factor;
} units[] = { { "!radians", 1 },         { "!degrees", G_PI / 180 }, { "!meters", 1 },
              { "!millimeters", 0.001 }, { "!foot", 0.3048 },        { "!inches", 0.0254 } };

static gpointer
fail (const Loader *self, yaml_mark_t mark, const char *cause)
{
  return mt_expansion_fail (self->expansion, "%s:%zu: %s", self->path, mark.line + 1, cause);
}

static gboolean
next (Loader *self, yaml_event_t *event)
{
  yaml_event_delete (event);
  if (!self->expansion->error && !yaml_parser_parse (&self->parser, event)) {
    g_autofree char *cause = g_strdup_printf (_ ("This is not YAML: %s."),
                                              self->parser.problem ? self->parser.problem : "");

    fail (self, self->parser.problem_mark, cause);
  }

  return !self->expansion->error;
}

/* A number needs a point to have an exponent: "1e-3" is a text. */
static MtValue *
resolve_plain (MtExpansion *expansion, const char *text)
{
  static const char *const nothing[] = { "", "~", "null", "Null", "NULL", NULL };
  static const char *const truths[] = { "true", "false", "True", "False", "TRUE", "FALSE", "yes",
                                        "no",   "Yes",   "No",   "YES",   "NO",   "on",    "off",
                                        "On",   "Off",   "ON",   "OFF",   NULL };
  const char *digits = text + (*text == '-' || *text == '+');
  const char *exponent = strpbrk (digits, "eE");

  if (mt_text_index (nothing, text) >= 0)
    return mt_value_new (expansion, MT_VALUE_NONE);
  if (mt_text_index (truths, text) >= 0)
    return mt_value_new_bool (expansion, mt_text_index (truths, text) % 2 == 0);
  if (g_ascii_strcasecmp (digits, ".inf") == 0 || g_ascii_strcasecmp (text, ".nan") == 0)
    return mt_value_new_number (expansion, MT_VALUE_FLOAT,
                                g_ascii_strtod (digits + 1, NULL) * (*text == '-' ? -1 : 1));

  MtValue *number = (g_ascii_isdigit (*digits) || *digits == '.') &&
                        (!exponent || (strchr (digits, '.') && strchr ("+-", exponent[1])))
                      ? mt_value_parse_number (expansion, text)
                      : NULL;

  return number ? number : mt_value_new_text (expansion, text);
}

static MtValue *
load_scalar (const Loader *self, const yaml_event_t *event)
{
  const char *text = (const char *) event->data.scalar.value;
  const char *tag = (const char *) event->data.scalar.tag;

  for (gsize i = 0; tag && i < G_N_ELEMENTS (units); i++) {
    const MtValue *amount =
      g_str_equal (tag, units[i].tag) ? self->evaluate (self->expansion, text) : NULL;

    if (amount && mt_value_is_number (amount))
      return mt_value_new_number (self->expansion, MT_VALUE_FLOAT,
                                  amount->number * units[i].factor);
  }

  if (tag ? g_str_equal (tag, YAML_STR_TAG) : event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
    return mt_value_new_text (self->expansion, text);
  if (tag && g_str_equal (tag, YAML_FLOAT_TAG) && mt_value_parse_number (self->expansion, text))
    return mt_value_new_number (self->expansion, MT_VALUE_FLOAT, g_ascii_strtod (text, NULL));
  if (!tag || (g_str_has_prefix (tag, "tag:yaml.org,2002:") && !strstr (tag, "python")))
    return resolve_plain (self->expansion, text);
  return fail (self, event->start_mark, _ ("This tag is not known, or its value is not a number."));
}

/* "<<" takes in the keys of other dicts. */
static void
merge (MtExpansion *expansion, const MtValue *dict, const MtValue *others)
{
  for (guint k = 0; k < (others->type == MT_VALUE_LIST ? others->items->len : 1); k++) {
    const MtValue *other = others->type == MT_VALUE_LIST ? mt_value_at (others, k) : others;

    for (guint i = 0; other->type == MT_VALUE_DICT && i < other->items->len; i++)
      if (!mt_value_look_up (expansion, dict, mt_value_at (other, i)))
        mt_value_put (expansion, dict, mt_value_at (other, i),
                      mt_value_look_up (expansion, other, mt_value_at (other, i)));
  }
}

static MtValue *load_node (Loader *self, const yaml_event_t *event);

static MtValue *
load_collection (Loader *self, MtValueType type)
{
  MtValue *whole = mt_value_new (self->expansion, type);
  g_auto (yaml_event_t) event = { 0 };

  while (next (self, &event) && event.type != YAML_SEQUENCE_END_EVENT &&
         event.type != YAML_MAPPING_END_EVENT) {
    MtValue *first = load_node (self, &event);
    MtValue *second =
      first && type == MT_VALUE_DICT && next (self, &event) ? load_node (self, &event) : NULL;

    if (type == MT_VALUE_LIST)
      mt_value_append (self->expansion, whole, first);
    else if (second && g_strcmp0 (first->text, "<<") == 0)
      merge (self->expansion, whole, second);
    else if (second)
      mt_value_put (self->expansion, whole, first, second);
  }

  return self->expansion->error ? NULL : whole;
}

static MtValue *
load_alias (Loader *self, const yaml_event_t *event)
{
  const Anchor *anchor = g_hash_table_lookup (self->anchors, event->data.alias.anchor);

  self->size += anchor ? anchor->size : 0;
  return anchor ? anchor->value
                : fail (self, event->start_mark, _ ("This alias has no anchor before it."));
}

static MtValue *
load_node (Loader *self, const yaml_event_t *event)
{
  const gboolean is_scalar = event->type == YAML_SCALAR_EVENT;
  const char *name =
    (const char *) (is_scalar ? event->data.scalar.anchor : event->data.mapping_start.anchor);
  const guint before = self->size++;

  if (self->size > MT_MAX_YAML_NODES || self->depth == MT_MAX_NESTING) {
    g_autofree char *cause = g_strdup_printf (
      _ ("With its aliases written out, the YAML is past the limit of %u values or %u levels."),
      MT_MAX_YAML_NODES, MT_MAX_NESTING);

    return fail (self, event->start_mark, cause);
  }

  if (event->type == YAML_ALIAS_EVENT)
    return load_alias (self, event);
  if (!mt_expansion_enter (self->expansion))
    return NULL;

  self->depth++;
  MtValue *value =
    is_scalar ? load_scalar (self, event)
              : load_collection (self, event->type == YAML_MAPPING_START_EVENT ? MT_VALUE_DICT
                                                                               : MT_VALUE_LIST);
  self->depth--;
  mt_expansion_leave (self->expansion);

  if (name)
    g_hash_table_insert (self->anchors, g_strdup (name),
                         g_memdup2 (&(Anchor){ value, self->size - before }, sizeof (Anchor)));
  return value;
}

/* Programs keep their secrets in hidden folders, often as YAML or JSON. The robot's own folders
 * may be hidden too. */
static gboolean
may_read (const MtExpansion *expansion, const char *path)
{
  const char *hidden = g_strrstr (path, "/.");
  g_autofree char *folder =
    hidden ? g_strndup (path, (gsize) (hidden - path) + 1 + strcspn (hidden + 1, "/") + 1) : NULL;
  g_autofree char *root = mt_path_absolute (expansion->root_path);
  g_autoptr (GList) own = g_list_prepend (g_hash_table_get_values (expansion->packages), root);
  gboolean is_open = !hidden;

  for (const GList *each = own; folder && each; each = each->next)
    is_open |= g_str_has_prefix (each->data, folder);

  return is_open && (mt_path_has_extension (path, ".yaml") || mt_path_has_extension (path, ".yml"));
}

MtValue *
mt_yaml_load (MtExpansion *expansion, const char *path, MtEvaluateFunc evaluate)
{
  if (!may_read (expansion, path))
    return mt_expansion_fail (
      expansion, _ ("“%s” is not read: it must end in .yaml or .yml, and not be hidden."), path);

  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = mt_file_read_within (path, MT_MAX_EXPANSION_BYTES / 10, &error);
  g_autoptr (GHashTable) anchors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_auto (yaml_event_t) event = { 0 };
  Loader self = { .expansion = expansion, .path = path, .evaluate = evaluate, .anchors = anchors };
  MtValue *value = NULL;

  if (!bytes)
    return mt_expansion_fail (expansion, "%s", error->message);

  mt_expansion_spend (expansion, 4.0 * (double) g_bytes_get_size (bytes));
  yaml_parser_initialize (&self.parser);
  yaml_parser_set_input_string (&self.parser, g_bytes_get_data (bytes, NULL),
                                g_bytes_get_size (bytes));

  while (!value && next (&self, &event))
    if (event.type != YAML_STREAM_START_EVENT && event.type != YAML_DOCUMENT_START_EVENT)
      value = event.type == YAML_STREAM_END_EVENT ? mt_value_new (expansion, MT_VALUE_NONE)
                                                  : load_node (&self, &event);

  yaml_parser_delete (&self.parser);
  return expansion->error ? NULL : value;
}

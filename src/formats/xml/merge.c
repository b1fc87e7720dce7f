#include "formats/xml/merge.h"

#include "base/error.h"

/* The attributes that name an element. With none, there is only one of its tag. */
static const struct {
  const char *tag;
  const char *attributes[2];
} names[] = {
  { "part", { "name" } },      { "joint", { "name" } },         { "coupling", { "joint" } },
  { "dimension", { "name" } }, { "pose", { "name" } },          { "set", { "joint" } },
  { "sensor", { "name" } },    { "texture", { "name" } },       { "include", { "name" } },
  { "source", { "file" } },    { "allow", { "part", "with" } }, { "timeline", { NULL } },
  { "placed-for", { NULL } },  { "exercise", { NULL } },        { "urdf", { NULL } },
  { "mjcf", { NULL } },
};

/* The children of an element. */
typedef struct {
  GPtrArray *keys;   /* Of those that are named, in order. */
  GHashTable *named; /* By those. */
  GPtrArray *others;
} Children;

static int
find_tag (const xmlNode *element)
{
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (mt_xml_is (element, names[i].tag))
      return (int) i;

  return -1;
}

static const char *
get_name (const xmlNode *element, int index)
{
  const int tag = find_tag (element);
  const char *attribute = tag >= 0 ? names[tag].attributes[index] : NULL;

  return attribute && mt_xml_get (element, attribute) ? mt_xml_get (element, attribute) : "";
}

static Children
list_children (xmlNode *element)
{
  const Children children = { g_ptr_array_new_with_free_func (g_free),
                              g_hash_table_new (g_str_hash, g_str_equal), g_ptr_array_new () };

  for (xmlNode *child = xmlFirstElementChild (element); child;
       child = xmlNextElementSibling (child)) {
    g_autofree char *key =
      g_strjoin ("\n", (const char *) child->name, get_name (child, 0), get_name (child, 1), NULL);

    if (find_tag (child) < 0 || g_hash_table_contains (children.named, key)) {
      g_ptr_array_add (children.others, child);
    } else {
      g_hash_table_insert (children.named, key, child);
      g_ptr_array_add (children.keys, g_steal_pointer (&key));
    }
  }

  return children;
}

static void
clear_children (Children *children)
{
  g_hash_table_unref (children->named);
  g_ptr_array_unref (children->keys);
  g_ptr_array_unref (children->others);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Children, clear_children)

static gboolean
has_attributes_of (const xmlNode *element, const xmlNode *other)
{
  for (const xmlAttr *each = other->properties; each; each = each->next)
    if (g_strcmp0 (mt_xml_get (element, (const char *) each->name),
                   mt_xml_get (other, (const char *) each->name)) != 0)
      return FALSE;

  return TRUE;
}

static gboolean
is_foreign (const xmlNode *element)
{
  return mt_xml_is (element, "urdf") || mt_xml_is (element, "mjcf");
}

/* Comments do not count. Either may be NULL. */
static gboolean
is_same (xmlNode *a, xmlNode *b)
{
  if (!a || !b)
    return a == b;
  if (!mt_xml_is (a, (const char *) b->name) || !has_attributes_of (a, b) ||
      !has_attributes_of (b, a))
    return FALSE;

  if (is_foreign (a)) {
    g_autofree char *first = mt_xml_get_content (a);
    g_autofree char *second = mt_xml_get_content (b);

    return g_str_equal (first, second);
  }

  for (a = xmlFirstElementChild (a), b = xmlFirstElementChild (b); a && b;
       a = xmlNextElementSibling (a), b = xmlNextElementSibling (b))
    if (!is_same (a, b))
      return FALSE;

  return a == b;
}

static gboolean
are_same (const GPtrArray *a, const GPtrArray *b)
{
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    if (!is_same (a->pdata[i], b->pdata[i]))
      return FALSE;

  return a->len == b->len;
}

static gboolean
refuse (const xmlNode *element, GError **error)
{
  return *get_name (element, 0)
           ? mt_refuse (error, _ ("“%s” has been changed since."), get_name (element, 0))
           : mt_refuse (error, _ ("The assembly has been changed there since."));
}

/* Those that @owner, which is one of the last two, has. */
static gboolean
merge_attributes (xmlNode *now, const xmlNode *before, const xmlNode *after, const xmlNode *owner)
{
  for (const xmlAttr *each = owner->properties; each; each = each->next) {
    const char *name = (const char *) each->name;
    const char *wanted = mt_xml_get (after, name);

    if (g_strcmp0 (mt_xml_get (before, name), wanted) == 0 ||
        g_strcmp0 (mt_xml_get (now, name), wanted) == 0)
      continue;
    if (g_strcmp0 (mt_xml_get (now, name), mt_xml_get (before, name)) != 0)
      return FALSE;

    if (wanted)
      mt_xml_set (now, name, wanted, NULL);
    else
      mt_xml_unset (now, name);
  }

  return TRUE;
}

static gboolean
merge_others (xmlNode *element, const Children *now, const Children *before, const Children *after)
{
  if (are_same (before->others, after->others))
    return TRUE;
  if (!are_same (now->others, before->others))
    return FALSE;

  for (guint i = 0; i < now->others->len; i++)
    mt_xml_remove (now->others->pdata[i]);
  for (guint i = 0; i < after->others->len; i++)
    xmlAddChild (element, xmlDocCopyNode (after->others->pdata[i], element->doc, 1));
  return TRUE;
}

static gboolean merge_element (xmlNode *now, xmlNode *before, xmlNode *after, GError **error);

/* A pose with no name is left out while it has no values, so there none is like an empty one. */
static gboolean
merge_present_pose (xmlNode *parent, xmlNode *now, xmlNode *before, xmlNode *after, GError **error)
{
  xmlNode *empty = xmlNewDocNode (parent->doc, NULL, (const xmlChar *) "pose", NULL);
  const gboolean merged = merge_element (now ? now : mt_xml_add_child (parent, "pose"),
                                         before ? before : empty, after ? after : empty, error);

  xmlFreeNode (empty);
  return merged;
}

/* A new one goes before @next, or else last. Any of the four may be NULL. */
static gboolean
merge_child (xmlNode *parent, xmlNode **now, xmlNode *before, xmlNode *after, xmlNode *next,
             GError **error)
{
  xmlNode *either = after ? after : before;

  if (is_same (before, after))
    return TRUE;
  if (mt_xml_is (either, "pose") && !*get_name (either, 0))
    return merge_present_pose (parent, *now, before, after, error);
  if (*now && before && after && !is_foreign (either))
    return merge_element (*now, before, after, error);
  if (!is_same (*now, before))
    return (mt_xml_is (either, "source") && is_same (*now, after)) || refuse (either, error);

  mt_xml_remove (*now);
  *now = after ? xmlDocCopyNode (after, parent->doc, 1) : NULL;
  if (*now)
    (next ? xmlAddPrevSibling : xmlAddChild) (next ? next : parent, *now);
  return TRUE;
}

static gboolean
merge_named (xmlNode *parent, const Children *now, const Children *before, const Children *after,
             GError **error)
{
  xmlNode *next = NULL;

  for (guint i = 0; i < before->keys->len; i++) {
    const char *key = before->keys->pdata[i];
    xmlNode *present = g_hash_table_lookup (now->named, key);

    if (!g_hash_table_contains (after->named, key) &&
        !merge_child (parent, &present, g_hash_table_lookup (before->named, key), NULL, NULL,
                      error))
      return FALSE;
  }

  for (guint i = after->keys->len; i-- > 0;) {
    const char *key = after->keys->pdata[i];
    xmlNode *wanted = g_hash_table_lookup (after->named, key);
    xmlNode *present = g_hash_table_lookup (now->named, key);

    if (!mt_xml_is (next, (const char *) wanted->name))
      next = NULL;
    if (!merge_child (parent, &present, g_hash_table_lookup (before->named, key), wanted, next,
                      error))
      return FALSE;
    next = present ? present : next;
  }

  return TRUE;
}

static gboolean
merge_element (xmlNode *now, xmlNode *before, xmlNode *after, GError **error)
{
  g_auto (Children) present = list_children (now);
  g_auto (Children) old = list_children (before);
  g_auto (Children) wanted = list_children (after);

  if (!merge_attributes (now, before, after, before) ||
      !merge_attributes (now, before, after, after) || !merge_others (now, &present, &old, &wanted))
    return refuse (now, error);

  return merge_named (now, &present, &old, &wanted, error);
}

gboolean
mt_xml_merge (xmlDoc *now, xmlDoc *before, xmlDoc *after, GError **error)
{
  return merge_element (xmlDocGetRootElement (now), xmlDocGetRootElement (before),
                        xmlDocGetRootElement (after), error);
}

static void
make_stub (xmlNode *element)
{
  const char *const *attributes = names[find_tag (element)].attributes;
  xmlNode *stub = xmlNewDocNode (element->doc, NULL, element->name, NULL);

  for (int i = 0; i < 2 && attributes[i]; i++)
    mt_xml_set (stub, attributes[i], mt_xml_get (element, attributes[i]), NULL);
  xmlFreeNode (xmlReplaceNode (element, stub));
}

void
mt_xml_merge_trim (xmlDoc *before, xmlDoc *after)
{
  g_auto (Children) old = list_children (xmlDocGetRootElement (before));
  g_auto (Children) wanted = list_children (xmlDocGetRootElement (after));

  for (guint i = 0; i < old.keys->len; i++) {
    xmlNode *first = g_hash_table_lookup (old.named, old.keys->pdata[i]);
    xmlNode *second = g_hash_table_lookup (wanted.named, old.keys->pdata[i]);

    if (is_same (first, second)) {
      make_stub (first);
      make_stub (second);
    }
  }
}

gboolean
mt_xml_have_same (xmlDoc *a, xmlDoc *b, const char *tag, const char *name)
{
  g_auto (Children) first = list_children (xmlDocGetRootElement (a));
  g_auto (Children) second = list_children (xmlDocGetRootElement (b));
  g_autofree char *key = g_strjoin ("\n", tag, name, "", NULL);

  return is_same (g_hash_table_lookup (first.named, key), g_hash_table_lookup (second.named, key));
}

#include "formats/collada/preflight.h"

#include "base/limits.h"

#define MOST_WARNINGS 20

typedef struct {
  const char *path;
  GHashTable *named; /* Elements by their id. */
  guint instances;
  GError **error;
} Check;

xmlNode *
mt_collada_follow (GHashTable *named, const xmlNode *element, const char *name)
{
  const char *url = mt_xml_get (element, name);

  return url && *url == '#' ? g_hash_table_lookup (named, url + 1) : NULL;
}

/* assimp never gets past anything else in a list of indices, and fills the memory. */
static gboolean
check_indices (const Check *check, const xmlNode *element)
{
  for (const xmlNode *child = element->children; child; child = child->next) {
    const char *text = child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE
                         ? (const char *) child->content
                         : "";

    if (text[strspn (text, "0123456789- \t\r\n")])
      return mt_fail_at (check->error, check->path, mt_xml_line (element),
                         _ ("An index is not a whole number."));
  }

  return TRUE;
}

static double
get_count (const xmlNode *element, const char *name, double fallback)
{
  const char *text = mt_xml_get (element, name);

  return text ? g_ascii_strtod (text, NULL) : fallback;
}

/* assimp sets aside room for whatever is announced. */
static gboolean
check_count (const Check *check, const xmlNode *element)
{
  const double most =
    mt_xml_is (element, "float_array") ? 12.0 * MT_MAX_TRIANGLES : 3.0 * MT_MAX_TRIANGLES;

  return get_count (element, "count", 0) <= most ||
         mt_fail_triangle_count (check->error, check->path, mt_xml_line (element));
}

static gboolean
check_accessor (const Check *check, const xmlNode *element)
{
  const xmlNode *array = mt_collada_follow (check->named, element, "source");
  const double end = get_count (element, "offset", 0) +
                     get_count (element, "count", 0) * get_count (element, "stride", 1);

  return !mt_xml_is (array, "float_array") || end <= get_count (array, "count", 0) ||
         mt_fail_at (check->error, check->path, mt_xml_line (element),
                     _ ("An index is out of range: the accessor reads past its array."));
}

/* A node that includes itself shows as nesting without end. */
static gboolean
check_nodes (Check *check, const xmlNode *element, guint depth)
{
  if (depth > MT_MAX_NESTING)
    return mt_fail_at (
      check->error, check->path, mt_xml_line (element),
      _ ("A node includes itself, or nodes are nested deeper than the limit of %u."),
      MT_MAX_NESTING);
  if (++check->instances > MT_MAX_SCENE_NODES)
    return mt_fail_node_count (check->error, check->path, mt_xml_line (element),
                               MT_MAX_SCENE_NODES);

  for (const xmlNode *child = element->children; child; child = child->next) {
    const xmlNode *node =
      mt_xml_is (child, "instance_node") ? mt_collada_follow (check->named, child, "url") : child;

    if ((mt_xml_is (node, "node") || mt_xml_is (node, "visual_scene")) &&
        !check_nodes (check, node, depth + 1))
      return FALSE;
  }

  return TRUE;
}

static gboolean
is_instance (const xmlNode *element)
{
  return mt_xml_is (element, "instance_geometry") || mt_xml_is (element, "instance_controller") ||
         mt_xml_is (element, "instance_node");
}

static gboolean
check_instance (const Check *check, const xmlNode *element)
{
  const char *url = mt_xml_get (element, "url");

  return !url || *url == '#' || mt_xml_is (element, "instance_node") ||
         mt_fail_at (check->error, check->path, mt_xml_line (element),
                     _ ("The geometry “%s” is in another file. Export the model as one file."),
                     url);
}

/* assimp aborts on one. */
static gboolean
check_not_skew (const Check *check, const xmlNode *element)
{
  return !mt_xml_is (element, "skew") ||
         mt_fail_at (check->error, check->path, mt_xml_line (element),
                     _ ("Mortise does not read <skew>. Export the transforms as matrices."));
}

static void
warn_if_skipped (const Check *check, const xmlNode *element, MtWarnings *warnings)
{
  const char *url = mt_xml_get (element, "url");
  const xmlNode *target = mt_collada_follow (check->named, element, "url");

  if (url && !target && is_instance (element))
    mt_warn_at (warnings, check->path, mt_xml_line (element),
                _ ("Skipped “%s”, which is not in this file."), url);
  else if (mt_xml_is (element, "instance_geometry") && mt_xml_is (element->parent, "node") &&
           target && !mt_xml_find_child (target, "mesh"))
    mt_warn_at (warnings, check->path, mt_xml_line (element),
                _ ("Skipped the geometry “%s”, which is not a mesh."), url);
}

gboolean
mt_collada_preflight (const char *path, xmlNode *root, MtWarnings *warnings, GError **error)
{
  g_autoptr (GHashTable) named = g_hash_table_new (g_str_hash, g_str_equal);
  Check check = { .path = path, .named = named, .error = error };

  for (xmlNode *element = root; element; element = mt_xml_next_element (element))
    if (mt_xml_get (element, "id"))
      g_hash_table_insert (named, (gpointer) mt_xml_get (element, "id"), element);

  for (xmlNode *element = root; element; element = mt_xml_next_element (element)) {
    if (warnings->len < MOST_WARNINGS)
      warn_if_skipped (&check, element, warnings);

    if (!check_count (&check, element) || !check_not_skew (&check, element) ||
        (is_instance (element) && !check_instance (&check, element)) ||
        ((mt_xml_is (element, "p") || mt_xml_is (element, "vcount")) &&
         !check_indices (&check, element)) ||
        (mt_xml_is (element, "accessor") && !check_accessor (&check, element)) ||
        ((mt_xml_is (element, "visual_scene") || mt_xml_is (element, "library_nodes")) &&
         !check_nodes (&check, element, 0)))
      return FALSE;
  }

  return TRUE;
}

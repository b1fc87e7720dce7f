#include "formats/assimp/preflight.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/xml.h"

typedef struct {
  const char *path;
  GHashTable *named; /* Elements by their id. */
  guint instances;
  GError **error;
} Check;

/* The element that the attribute names as "#id", or NULL. */
static const xmlNode *
follow (const Check *check, const xmlNode *element, const char *name)
{
  const char *url = mt_xml_get (element, name);

  return url && *url == '#' ? g_hash_table_lookup (check->named, url + 1) : NULL;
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
  const xmlNode *array = follow (check, element, "source");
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
    const xmlNode *node = mt_xml_is (child, "instance_node") ? follow (check, child, "url") : child;

    if ((mt_xml_is (node, "node") || mt_xml_is (node, "visual_scene")) &&
        !check_nodes (check, node, depth + 1))
      return FALSE;
  }

  return TRUE;
}

static gboolean
check_elements (const char *path, xmlNode *root, GError **error)
{
  g_autoptr (GHashTable) named = g_hash_table_new (g_str_hash, g_str_equal);
  Check check = { .path = path, .named = named, .error = error };

  for (xmlNode *element = root; element; element = mt_xml_next_element (element))
    if (mt_xml_get (element, "id"))
      g_hash_table_insert (named, (gpointer) mt_xml_get (element, "id"), element);

  for (xmlNode *element = root; element; element = mt_xml_next_element (element)) {
    if (!check_count (&check, element) ||
        ((mt_xml_is (element, "p") || mt_xml_is (element, "vcount")) &&
         !check_indices (&check, element)) ||
        (mt_xml_is (element, "accessor") && !check_accessor (&check, element)) ||
        ((mt_xml_is (element, "visual_scene") || mt_xml_is (element, "library_nodes")) &&
         !check_nodes (&check, element, 0)))
      return FALSE;
  }

  return TRUE;
}

gboolean
mt_preflight_collada (const char *path, GBytes *bytes, MtPartFile *file, GError **error)
{
  g_autoptr (xmlDoc) document = mt_xml_parse (path, bytes, MT_XML_LONG_TEXT, error);
  double metres = 1;

  if (!document)
    return FALSE;
  if (!mt_xml_is (xmlDocGetRootElement (document), "COLLADA"))
    return mt_fail_at (error, path, 0, _ ("This XML is not COLLADA."));

  const xmlNode *asset = mt_xml_find_child (xmlDocGetRootElement (document), "asset");
  const xmlNode *unit = mt_xml_find_child (asset, "unit");
  const xmlNode *up = mt_xml_find_child (asset, "up_axis");
  const char *size = mt_xml_get (unit, "meter");
  const char *axis =
    up && up->children && up->children->content ? (const char *) up->children->content : "";

  if (size && !(mt_number_parse (size, &metres) && metres * 1000 >= MT_MIN_SCALE))
    return mt_fail_at (error, path, mt_xml_line (unit),
                       _ ("The unit “%s” is not a positive number."), size);

  file->unit = metres * 1000;
  file->up = MT_AXIS_Y;
  if (strstr (axis, "X_UP"))
    file->up = MT_AXIS_X;
  if (strstr (axis, "Z_UP"))
    file->up = MT_AXIS_Z;

  return check_elements (path, xmlDocGetRootElement (document), error);
}

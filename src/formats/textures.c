#include "formats/textures.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/xml.h"
#include "formats/format.h"

#include <json-glib/json-glib.h>

static void
list_in_gltf (GPtrArray *names, GBytes *bytes)
{
  gsize size;
  const char *json = mt_format_find_gltf_json (bytes, &size);
  g_autofree char *text = g_strndup (json, size);
  g_autoptr (JsonNode) root = text ? json_from_string (text, NULL) : NULL;
  g_autoptr (JsonNode) found = root ? json_path_query ("$.images[*]", root, NULL) : NULL;

  for (guint i = 0; found && i < json_array_get_length (json_node_get_array (found)); i++) {
    JsonNode *image = json_array_get_element (json_node_get_array (found), i);
    JsonNode *uri = JSON_NODE_HOLDS_OBJECT (image)
                      ? json_object_get_member (json_node_get_object (image), "uri")
                      : NULL;

    g_ptr_array_add (names, g_strdup (uri && json_node_get_value_type (uri) == G_TYPE_STRING
                                        ? json_node_get_string (uri)
                                        : ""));
  }
}

static void
list_in_collada (GPtrArray *names, const char *path, GBytes *bytes)
{
  g_autoptr (xmlDoc) document = strstr (mt_format_text_start (bytes), "<image")
                                  ? mt_xml_parse (path, bytes, MT_XML_LONG_TEXT, NULL)
                                  : NULL;

  for (xmlNode *node = xmlDocGetRootElement (document); node; node = mt_xml_next_element (node))
    if (mt_xml_is (node, "image"))
      g_ptr_array_add (names,
                       g_strstrip (mt_xml_get_content (mt_xml_find_child (node, "init_from"))));
}

/* The name follows any options, which each have a word or some numbers. */
static void
list_in_mtl (GPtrArray *names, GBytes *bytes)
{
  g_autoptr (GRegex) map = g_regex_new (
    "^[ \\t]*(?:map_\\w+|bump|disp|norm)(?:[ \\t]+-\\w+[ \\t]+\\S+(?:[ \\t]+[-\\d.]+(?=\\s))*)*"
    "[ \\t]+(.*\\S)",
    G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (map, mt_format_text_start (bytes), 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    g_ptr_array_add (names, g_match_info_fetch (match, 1));
}

GPtrArray *
mt_textures_list (const char *path, GBytes *bytes)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  const MtFormat format = mt_format_from_path (path);

  if (format == MT_FORMAT_GLTF || format == MT_FORMAT_GLB)
    list_in_gltf (names, bytes);
  else if (format == MT_FORMAT_DAE)
    list_in_collada (names, path, bytes);
  else if (mt_path_has_extension (path, ".mtl"))
    list_in_mtl (names, bytes);

  return names;
}

GHashTable *
mt_images_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) mt_image_unref);
}

const MtImage *
mt_images_load (GHashTable *images, const char *path)
{
  if (!g_hash_table_contains (images, path) && g_hash_table_size (images) < 4 * MT_MAX_IMAGES)
    g_hash_table_insert (images, g_strdup (path), mt_image_load (path));
  return g_hash_table_lookup (images, path);
}

const MtImage *
mt_images_find (GHashTable *images, const char *referrer, const char *name)
{
  g_autofree char *slashed = g_strdelimit (g_strdup (name), "\\", '/');
  g_autofree char *path = mt_path_find (referrer, slashed);
  g_autofree char *last = g_path_get_basename (slashed);
  g_autofree char *beside = mt_path_resolve (referrer, last);

  return mt_images_load (images, path && g_file_test (path, G_FILE_TEST_EXISTS) ? path : beside);
}

gboolean
mt_texture_is_picture (const char *path)
{
  return g_regex_match_simple ("\\.(png|jpe?g|bmp|gif|tga|tiff?|dds|ktx2?|webp)$", path,
                               G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

#include "formats/companions.h"

#include "base/file.h"
#include "formats/cad/references.h"
#include "formats/format.h"
#include "formats/jt/reader.h"
#include "formats/textures.h"
#include "formats/vrml/library.h"

#include <json-glib/json-glib.h>

/* Adds the file that @reference names, if it is on this computer. */
static gboolean
add (GPtrArray *files, const char *referrer, const char *reference, GError **error)
{
  g_autofree char *path = mt_path_resolve_url (referrer, reference);

  if (!path || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return TRUE;

  if (g_path_is_absolute (reference) || g_uri_peek_scheme (reference))
    return mt_fail_at (
      error, referrer, 0,
      _ ("The file names “%s” by an absolute path, so a copy of it would not be portable."),
      reference);

  if (!g_ptr_array_find_with_equal_func (files, path, g_str_equal, NULL))
    g_ptr_array_add (files, g_steal_pointer (&path));

  return TRUE;
}

static gboolean
add_inlines (GPtrArray *files, const char *path, GBytes *bytes, GError **error)
{
  g_autoptr (MtVrmlLibrary) library = mt_vrml_library_new (NULL);
  const MtVrmlFile *file = mt_vrml_library_parse (library, path, bytes, error);

  for (guint i = 0; file && i < file->nodes->len; i++) {
    const MtVrmlField *urls = mt_vrml_node_get_urls (g_ptr_array_index (file->nodes, i));

    for (guint k = 0; urls && k < urls->strings->len; k++) {
      g_autofree char *url = mt_vrml_url_strip (urls, k);

      if (!add (files, urls->file->path, url, error))
        return FALSE;
    }
  }

  return file != NULL;
}

static gboolean
add_buffers (GPtrArray *files, const char *path, GBytes *bytes, GError **error)
{
  g_autoptr (JsonNode) root = json_from_string (mt_format_text_start (bytes), NULL);

  if (!root)
    return mt_fail_at (error, path, 0, _ ("The file is cut off or is not glTF."));

  g_autoptr (JsonNode) found = json_path_query ("$.buffers[*].uri", root, NULL);
  JsonArray *uris = json_node_get_array (found);

  for (guint i = 0; i < json_array_get_length (uris); i++) {
    JsonNode *uri = json_array_get_element (uris, i);

    if (json_node_get_value_type (uri) == G_TYPE_STRING &&
        !add (files, path, json_node_get_string (uri), error))
      return FALSE;
  }

  return TRUE;
}

static gboolean
add_materials (GPtrArray *files, const char *path, GBytes *bytes, GError **error)
{
  for (const char *at = strstr (mt_format_text_start (bytes), "mtllib"); at;
       at = strstr (at, "mtllib")) {
    at += strlen ("mtllib");

    g_autofree char *name = g_strndup (at, strcspn (at, "\r\n"));

    if (!add (files, path, g_strstrip (name), error))
      return FALSE;
  }

  return TRUE;
}

static gboolean
add_components (GPtrArray *files, const char *path, GBytes *bytes, GError **error)
{
  g_auto (GStrv) names = mt_format_from_path (path) == MT_FORMAT_JT
                           ? mt_jt_list_references (path, bytes, error)
                           : mt_step_list_references (mt_format_text_start (bytes));

  for (char **name = names; name && *name; name++)
    if (!add (files, path, *name, error))
      return FALSE;

  return names != NULL;
}

/* An image that a copy could not follow is left behind, since looks never cost the geometry. */
static guint
add_textures (GPtrArray *files, const char *path, GBytes *bytes)
{
  g_autoptr (GPtrArray) names = mt_textures_list (path, bytes);

  for (guint i = 0; i < names->len; i++)
    add (files, path, g_strdelimit (names->pdata[i], "\\", '/'), NULL);

  return names->len;
}

GPtrArray *
mt_companions_list (const char *path, gboolean *has_textures, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  const MtFormat format = mt_format_from_path (path);
  const gboolean has_components = format == MT_FORMAT_STEP || format == MT_FORMAT_JT;
  const gboolean nests = format == MT_FORMAT_VRML || has_components;
  guint n_textures = 0;

  g_ptr_array_add (files, g_strdup (path));

  for (guint i = 0; i < files->len; i++) {
    const char *file = g_ptr_array_index (files, i);

    if (i > 0 && !nests && !mt_path_has_extension (file, ".mtl"))
      continue;

    g_autoptr (GBytes) bytes = mt_file_read (file, error);

    if (!bytes || (format == MT_FORMAT_VRML && !add_inlines (files, file, bytes, error)) ||
        (format == MT_FORMAT_GLTF && !add_buffers (files, file, bytes, error)) ||
        (has_components && !add_components (files, file, bytes, error)) ||
        (format == MT_FORMAT_OBJ && !add_materials (files, file, bytes, error)))
      return NULL;

    n_textures += add_textures (files, file, bytes);
  }

  if (has_textures)
    *has_textures = n_textures > 0;
  return g_steal_pointer (&files);
}

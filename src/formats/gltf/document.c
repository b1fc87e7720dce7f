#include "formats/gltf/document.h"

#include "base/limits.h"
#include "formats/gltf/draco-mesh.h"

#include <math.h>

#define GLB_CHUNK_HEADER_SIZE 8

/* The JSON parser recurses without a limit. */
static gboolean
check_depth (const char *path, const char *json, gsize size, GError **error)
{
  gboolean in_string = FALSE;
  gint64 depth = 0;

  for (gsize i = 0; i < size; i++) {
    if (in_string && json[i] == '\\')
      i++;
    else if (json[i] == '"')
      in_string = !in_string;
    else if (!in_string)
      depth += (json[i] == '[' || json[i] == '{') - (json[i] == ']' || json[i] == '}');

    if (depth > MT_MAX_NESTING)
      return mt_fail_nesting (error, path, 0);
  }

  return TRUE;
}

static gboolean
check_extensions (const MtGltf *gltf, GError **error)
{
  JsonNode *names = mt_gltf_get (gltf->root, "extensionsRequired");

  for (guint i = 0; i < mt_gltf_get_length (names); i++) {
    JsonNode *node = mt_gltf_get_element (names, i);
    const char *name =
      json_node_get_value_type (node) == G_TYPE_STRING ? json_node_get_string (node) : "?";

    /* Materials, textures and lights cannot change the solid. */
    if (!g_regex_match_simple ("^(KHR_draco_mesh_compression|KHR_mesh_quantization|"
                               "(EXT|KHR)_meshopt_compression|EXT_mesh_gpu_instancing)$|"
                               "_(materials|texture|lights|techniques|animation|xmp)_",
                               name, 0, 0))
      return mt_fail_at (
        error, gltf->path, 0,
        _ (
          "The file requires the glTF extension %s, which Mortise does not read. Export it without."),
        name);
  }

  return TRUE;
}

/* The parser knows its line only while it is at work. */
static void
note_line (JsonParser *parser, gpointer cause, guint *line)
{
  *line = json_parser_get_current_line (parser);
}

static gboolean
parse (MtGltf *gltf, const char *json, gsize size, GError **error)
{
  const char *path = gltf->path;
  g_autoptr (JsonParser) parser = json_parser_new_immutable ();
  g_autoptr (GError) cause = NULL;
  guint line = 0;

  /* Some writers pad the chunk with zeros, not spaces. */
  size = strnlen (json, size);
  if (!check_depth (path, json, size, error))
    return FALSE;

  g_signal_connect (parser, "error", G_CALLBACK (note_line), &line);
  if (!json_parser_load_from_data (parser, json, (gssize) size, &cause)) {
    g_autofree char *last = g_strchomp (g_strndup (json, size));
    const char *detail = strstr (cause->message, ": ");

    return mt_fail_at (error, path, line,
                       g_str_has_suffix (last, "}") ? _ ("This is not valid JSON: %s")
                                                    : _ ("The file is cut off or is not glTF: %s"),
                       detail ? detail + 2 : cause->message);
  }

  JsonNode *root = json_parser_get_root (parser);

  if (!mt_gltf_get (root, "asset"))
    return mt_fail_at (error, path, 0, _ ("This is not glTF: it has no “asset”."));
  if (!mt_gltf_get (root, "meshes"))
    return mt_fail_at (error, path, 0, _ ("The file holds no triangles."));
  if (JSON_NODE_HOLDS_OBJECT (mt_gltf_get (root, "meshes")))
    return mt_fail_at (error, path, 0, _ ("This is glTF 1.0. Export the file as glTF 2.0."));

  gltf->root = json_node_ref (root);
  return check_extensions (gltf, error);
}

/* The chunk at @start, or NULL. Views are checked against what there is of it. */
static GBytes *
find_binary (GBytes *bytes, gsize start)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  if (start + GLB_CHUNK_HEADER_SIZE > size || strncmp (data + start + 4, "BIN", 3) != 0)
    return NULL;

  const gsize announced = mt_format_read_uint32 (data + start);

  start += GLB_CHUNK_HEADER_SIZE;
  return g_bytes_new_from_bytes (bytes, start, MIN (announced, size - start));
}

gboolean
mt_gltf_open (MtGltf *gltf, const char *path, MtFormat format, GBytes *bytes, MtWarnings *warnings,
              GError **error)
{
  const char *data = g_bytes_get_data (bytes, NULL);
  gsize size;
  const char *json = mt_format_find_gltf_json (bytes, &size);

  *gltf = (MtGltf){
    .path = path,
    .files =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref),
    .meshes = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) mt_draco_mesh_free),
    .loaded = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref),
    .warnings = warnings,
  };

  if (format == MT_FORMAT_GLB && strncmp (data, "glTF", 4) != 0)
    return mt_fail_at (error, path, 0, _ ("This is not GLB: it does not start with “glTF”."));
  if (!json)
    return mt_fail_at (error, path, 0, _ ("The file is cut off."));

  if (format == MT_FORMAT_GLB)
    gltf->binary = find_binary (bytes, (gsize) (json - data) + size);
  return parse (gltf, json, size, error);
}

void
mt_gltf_clear (MtGltf *gltf)
{
  g_clear_pointer (&gltf->images, g_hash_table_unref);
  g_clear_pointer (&gltf->root, json_node_unref);
  g_clear_pointer (&gltf->binary, g_bytes_unref);
  g_clear_pointer (&gltf->files, g_hash_table_unref);
  g_clear_pointer (&gltf->meshes, g_hash_table_unref);
  g_clear_pointer (&gltf->loaded, g_hash_table_unref);
}

gboolean
mt_gltf_fail_property (const MtGltf *gltf, const char *name, GError **error)
{
  return mt_fail_at (error, gltf->path, 0,
                     _ ("The property “%s” is missing, or has a wrong value or index."), name);
}

JsonNode *
mt_gltf_get (JsonNode *object, const char *name)
{
  JsonNode *member = object && JSON_NODE_HOLDS_OBJECT (object)
                       ? json_object_get_member (json_node_get_object (object), name)
                       : NULL;

  return member && !JSON_NODE_HOLDS_NULL (member) ? member : NULL;
}

JsonNode *
mt_gltf_get_extension (JsonNode *object, const char *name)
{
  return mt_gltf_get (mt_gltf_get (object, "extensions"), name);
}

guint
mt_gltf_get_length (JsonNode *array)
{
  return array && JSON_NODE_HOLDS_ARRAY (array)
           ? json_array_get_length (json_node_get_array (array))
           : 0;
}

JsonNode *
mt_gltf_get_element (JsonNode *array, guint index)
{
  return index < mt_gltf_get_length (array)
           ? json_array_get_element (json_node_get_array (array), index)
           : NULL;
}

static gboolean
has_type (JsonNode *value, GType type)
{
  return value && json_node_get_value_type (value) == type;
}

gboolean
mt_gltf_get_flag (JsonNode *object, const char *name)
{
  JsonNode *value = mt_gltf_get (object, name);

  return has_type (value, G_TYPE_BOOLEAN) && json_node_get_boolean (value);
}

double
mt_gltf_to_number (JsonNode *value, double fallback)
{
  return has_type (value, G_TYPE_INT64) || has_type (value, G_TYPE_DOUBLE)
           ? json_node_get_double (value)
           : fallback;
}

static gint64
to_size (JsonNode *value)
{
  const double number = mt_gltf_to_number (value, -1);

  return number >= 0 && number <= G_MAXUINT32 && number == floor (number) ? (gint64) number : -1;
}

gint64
mt_gltf_get_size (JsonNode *object, const char *name, gint64 fallback)
{
  JsonNode *value = mt_gltf_get (object, name);

  return value ? to_size (value) : fallback;
}

const char *
mt_gltf_get_text (JsonNode *object, const char *name)
{
  JsonNode *value = mt_gltf_get (object, name);

  return has_type (value, G_TYPE_STRING) ? json_node_get_string (value) : "";
}

gboolean
mt_gltf_get_numbers (JsonNode *object, const char *name, guint count, double *values)
{
  JsonNode *array = mt_gltf_get (object, name);

  if (mt_gltf_get_length (array) != count)
    return !array;

  for (guint i = 0; i < count; i++)
    if (!isfinite (mt_gltf_to_number (mt_gltf_get_element (array, i), NAN)))
      return FALSE;

  for (guint i = 0; i < count; i++)
    values[i] = mt_gltf_to_number (mt_gltf_get_element (array, i), 0);

  return TRUE;
}

JsonNode *
mt_gltf_follow (const MtGltf *gltf, const char *list, JsonNode *index)
{
  const gint64 place = to_size (index);

  return place >= 0 ? mt_gltf_get_element (mt_gltf_get (gltf->root, list), (guint) place) : NULL;
}

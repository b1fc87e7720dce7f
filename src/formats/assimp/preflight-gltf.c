#include "formats/assimp/preflight.h"

#include "base/limits.h"
#include "formats/assimp/gltf-scene.h"

#define GLB_JSON_START 20

/* Exporters round a quaternion's components to a few digits. */
#define QUATERNION_SLACK 0.01

/* The JSON parsers recurse without a limit. */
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

/* assimp would make a stretch of a rotation that is not of unit length. */
static gboolean
check_rotations (const char *path, JsonNode *root, GError **error)
{
  g_autoptr (JsonNode) found = json_path_query ("$.nodes[*].rotation", root, NULL);
  JsonArray *rotations = json_node_get_array (found);

  for (guint i = 0; i < json_array_get_length (rotations); i++) {
    JsonNode *rotation = json_array_get_element (rotations, i);
    JsonArray *components =
      JSON_NODE_HOLDS_ARRAY (rotation) ? json_node_get_array (rotation) : NULL;
    double squared = 0;

    for (guint k = 0; components && k < json_array_get_length (components); k++)
      if (JSON_NODE_HOLDS_VALUE (json_array_get_element (components, k)))
        squared += pow (json_array_get_double_element (components, k), 2);

    if (fabs (sqrt (squared) - 1) > QUATERNION_SLACK)
      return mt_fail_at (error, path, 0, _ ("The rotation of a node is not a unit quaternion."));
  }

  return TRUE;
}

static gboolean
check_extensions (const char *path, JsonNode *root, GError **error)
{
  g_autoptr (JsonNode) required = json_path_query ("$.extensionsRequired[*]", root, NULL);
  JsonArray *names = json_node_get_array (required);

  for (guint i = 0; i < json_array_get_length (names); i++) {
    JsonNode *node = json_array_get_element (names, i);
    const char *name =
      json_node_get_value_type (node) == G_TYPE_STRING ? json_node_get_string (node) : "?";

    /* Materials, textures and lights cannot change the solid. */
    if (!g_regex_match_simple (
          "^KHR_draco_mesh_compression$|^(KHR|EXT)_(materials|texture|lights)_", name, 0, 0))
      return mt_gltf_refuse_extension (path, name, error);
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
check_gltf (const char *path, const char *json, gsize size, MtWarnings *warnings, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new_immutable ();
  g_autoptr (GError) cause = NULL;
  guint line = 0;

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

  if (!root || !JSON_NODE_HOLDS_OBJECT (root) ||
      !json_object_has_member (json_node_get_object (root), "asset"))
    return mt_fail_at (error, path, 0, _ ("This is not glTF: it has no “asset”."));
  if (!json_object_has_member (json_node_get_object (root), "meshes"))
    return mt_fail_at (error, path, 0, _ ("The file holds no triangles."));

  return check_extensions (path, root, error) && check_rotations (path, root, error) &&
         mt_gltf_check_scene (path, root, warnings, error);
}

static gboolean
check_glb (const char *path, GBytes *bytes, MtWarnings *warnings, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  if (strncmp (data, "glTF", 4) != 0)
    return mt_fail_at (error, path, 0, _ ("This is not GLB: it does not start with “glTF”."));
  if (size < GLB_JSON_START || mt_format_read_uint32 (data + 8) > size ||
      mt_format_read_uint32 (data + 12) > size - GLB_JSON_START)
    return mt_fail_at (error, path, 0, _ ("The file is cut off."));

  return check_gltf (path, data + GLB_JSON_START, mt_format_read_uint32 (data + 12), warnings,
                     error);
}

gboolean
mt_preflight_gltf (const char *path, MtFormat format, GBytes *bytes, MtWarnings *warnings,
                   GError **error)
{
  const char *text = mt_format_text_start (bytes);

  return format == MT_FORMAT_GLB ? check_glb (path, bytes, warnings, error)
                                 : check_gltf (path, text, strlen (text), warnings, error);
}

#include "formats/assimp/preflight.h"

#include "base/limits.h"
#include "base/number.h"
#include "formats/xml/dom.h"

#include <json-glib/json-glib.h>

#define GLB_JSON_START 20

static guint32
read_uint32 (const char *at)
{
  const guint8 *bytes = (const guint8 *) at;

  return bytes[0] | (guint32) bytes[1] << 8 | (guint32) bytes[2] << 16 | (guint32) bytes[3] << 24;
}

/* The last line that is not blank, stripped. */
static char *
last_line (const char *text, gsize size)
{
  while (size > 0 && (guchar) text[size - 1] <= ' ')
    size--;

  gsize start = size;

  while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r')
    start--;

  return g_strchug (g_strndup (text + start, size - start));
}

static gboolean
check_stl (const char *path, GBytes *bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  const char *text = mt_format_text_start (bytes);

  if (mt_format_is_binary_stl (bytes))
    return read_uint32 (data + 80) > 0 ||
           mt_fail_at (error, path, 0, _ ("The file holds no triangles."));

  if (memchr (data, '\0', size) && size >= 84)
    return mt_fail_at (
      error, path, 0,
      _ (
        "The file is cut off or is not STL: its length does not fit the %u triangles that it announces."),
      read_uint32 (data + 80));
  if (strncmp (text + strspn (text, " \t\r\n"), "solid", strlen ("solid")) != 0)
    return mt_fail_at (error, path, 0, _ ("The file is cut off or is not STL."));

  g_autofree char *last = last_line (data, size);

  return strstr (last, "endsolid") ||
         mt_fail_at (error, path, 0, _ ("The file is cut off: “endsolid” is missing."));
}

/* OBJ has no end mark, so only a cut within the last statement shows. */
static gboolean
check_obj (const char *path, GBytes *bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autofree char *last = last_line (data, size);

  if (memchr (data, '\0', size))
    return mt_fail_at (error, path, 0, _ ("This is binary data, not OBJ text."));
  if (g_regex_match_simple ("^(v|vn|f)(\\s+\\S+){0,2}$|^f\\s.*/$", last, G_REGEX_RAW, 0))
    return mt_fail_at (error, path, 0, _ ("The file is cut off in its last line, “%s”."), last);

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
      return mt_fail_at (
        error, path, 0,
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
check_gltf (const char *path, const char *json, gsize size, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new_immutable ();
  g_autoptr (GError) cause = NULL;
  guint line = 0;

  g_signal_connect (parser, "error", G_CALLBACK (note_line), &line);
  if (!json_parser_load_from_data (parser, json, (gssize) size, &cause)) {
    g_autofree char *last = last_line (json, size);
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

  return check_extensions (path, root, error);
}

static gboolean
check_glb (const char *path, GBytes *bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  if (strncmp (data, "glTF", 4) != 0)
    return mt_fail_at (error, path, 0, _ ("This is not GLB: it does not start with “glTF”."));
  if (size < GLB_JSON_START || read_uint32 (data + 8) > size ||
      read_uint32 (data + 12) > size - GLB_JSON_START)
    return mt_fail_at (error, path, 0, _ ("The file is cut off."));

  return check_gltf (path, data + GLB_JSON_START, read_uint32 (data + 12), error);
}

static gboolean
read_collada_asset (const char *path, GBytes *bytes, MtPartFile *file, GError **error)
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

  return TRUE;
}

gboolean
mt_preflight (const char *path, MtFormat format, GBytes *bytes, MtPartFile *file, GError **error)
{
  if (format == MT_FORMAT_STL)
    return check_stl (path, bytes, error);
  if (format == MT_FORMAT_OBJ)
    return check_obj (path, bytes, error);
  if (format == MT_FORMAT_DAE)
    return read_collada_asset (path, bytes, file, error);

  const char *text = mt_format_text_start (bytes);

  file->unit = 1000;
  file->up = MT_AXIS_Y;
  return format == MT_FORMAT_GLB ? check_glb (path, bytes, error)
                                 : check_gltf (path, text, strlen (text), error);
}

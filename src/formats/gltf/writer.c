#include "formats/gltf/writer.h"

#include "base/json.h"
#include "formats/export/bytes.h"
#include "formats/export/posed.h"
#include "formats/gltf/accessor.h"

#include <json-glib/json-glib.h>

/* The numbers of OpenGL and of the GLB container. */
enum {
  ARRAY_BUFFER = 34962,
  ELEMENT_ARRAY_BUFFER = 34963,
  GLB_MAGIC = 0x46546C67,
  JSON_CHUNK = 0x4E4F534A,
  BINARY_CHUNK = 0x004E4942,
};

typedef struct {
  JsonObject *root;
  GByteArray *data;
  GPtrArray *images; /* MtImage, by the index of its texture. */
} Writer;

typedef MtVec3 (*VertexFunc) (const MtShadedVertex *vertex);

static JsonArray *
get_list (JsonObject *parent, const char *name)
{
  if (!json_object_has_member (parent, name))
    json_object_set_array_member (parent, name, json_array_new ());
  return json_object_get_array_member (parent, name);
}

/* Appends an object to one of the parent's lists. Unless it is NULL, *@index gets its place. */
static JsonObject *
add_entry (JsonObject *parent, const char *list, guint *index)
{
  JsonObject *entry = json_object_new ();

  if (index)
    *index = json_array_get_length (get_list (parent, list));
  json_array_add_object_element (get_list (parent, list), entry);
  return entry;
}

static JsonObject *
add_member (JsonObject *parent, const char *name)
{
  JsonObject *member = json_object_new ();

  json_object_set_object_member (parent, name, member);
  return member;
}

static void
add_vec3 (JsonObject *parent, const char *name, MtVec3 v)
{
  for (int i = 0; i < 3; i++)
    json_array_add_double_element (get_list (parent, name), mt_vec3_get (v, i) + 0.0);
}

static MtVec3
to_y_up (MtVec3 v)
{
  return mt_vec3 (v.x, v.z, -v.y);
}

static double
to_linear (guint8 byte)
{
  const double value = byte / 255.0;

  return value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4);
}

static MtVec3
get_position (const MtShadedVertex *v)
{
  return to_y_up (mt_vec3 ((float) (v->position[0] / 1000.0), (float) (v->position[1] / 1000.0),
                           (float) (v->position[2] / 1000.0)));
}

/* A face with no area has none, but glTF wants a unit vector all the same. */
static MtVec3
get_normal (const MtShadedVertex *v)
{
  const MtVec3 normal = mt_vec3_normalize (mt_vec3 (v->normal[0], v->normal[1], v->normal[2]));

  return to_y_up (mt_vec3_equal (normal, MT_VEC3_ZERO) ? mt_vec3_unit (MT_AXIS_Z) : normal);
}

static MtVec3
get_colour (const MtShadedVertex *v)
{
  return mt_vec3 (to_linear (v->colour.red), to_linear (v->colour.green),
                  to_linear (v->colour.blue));
}

/* For the data from @start on: @count vectors, or as many indices. */
static JsonObject *
add_accessor (const Writer *writer, guint start, guint count, gboolean of_vectors, guint *index)
{
  guint view_index;
  JsonObject *view = add_entry (writer->root, "bufferViews", &view_index);
  JsonObject *accessor = add_entry (writer->root, "accessors", index);

  json_object_set_int_member (view, "buffer", 0);
  json_object_set_int_member (view, "byteOffset", start);
  json_object_set_int_member (view, "byteLength", writer->data->len - start);
  json_object_set_int_member (view, "target", of_vectors ? ARRAY_BUFFER : ELEMENT_ARRAY_BUFFER);

  json_object_set_int_member (accessor, "bufferView", view_index);
  json_object_set_int_member (accessor, "componentType",
                              of_vectors ? MT_GLTF_FLOAT : MT_GLTF_UNSIGNED_INT);
  json_object_set_int_member (accessor, "count", count);
  json_object_set_string_member (accessor, "type", of_vectors ? "VEC3" : "SCALAR");
  return accessor;
}

static void
add_attribute (const Writer *writer, JsonObject *attributes, const char *name,
               const GArray *vertices, VertexFunc get)
{
  const guint start = writer->data->len;
  MtBox box = MT_BOX_EMPTY;
  guint index;

  for (guint i = 0; i < vertices->len; i++) {
    const MtVec3 value = get (&g_array_index (vertices, MtShadedVertex, i));

    mt_bytes_append_floats (writer->data, value);
    box = mt_box_include (box, value);
  }

  JsonObject *accessor = add_accessor (writer, start, vertices->len, TRUE, &index);

  json_object_set_int_member (attributes, name, index);
  if (get == get_position) {
    add_vec3 (accessor, "min", box.min);
    add_vec3 (accessor, "max", box.max);
  }
}

static void
add_spots (const Writer *writer, JsonObject *attributes, const GArray *vertices)
{
  const guint start = writer->data->len;
  guint index;

  for (guint i = 0; i < 2 * vertices->len; i++) {
    const MtUv spot = g_array_index (vertices, MtShadedVertex, i / 2).spot;
    const union {
      float value;
      guint32 bits;
    } both = { i % 2 == 0 ? spot.u : spot.v };

    mt_bytes_append_uint32 (writer->data, both.bits);
  }

  json_object_set_string_member (add_accessor (writer, start, vertices->len, TRUE, &index), "type",
                                 "VEC2");
  json_object_set_int_member (attributes, "TEXCOORD_0", index);
}

static guint
add_texture (const Writer *writer, const MtImage *image)
{
  guint index;
  guint view_index;

  if (g_ptr_array_find (writer->images, image, &index))
    return index;

  JsonObject *view = add_entry (writer->root, "bufferViews", &view_index);
  JsonObject *entry = add_entry (writer->root, "images", &index);
  const guint size = (guint) g_bytes_get_size (image->bytes);

  json_object_set_int_member (view, "buffer", 0);
  json_object_set_int_member (view, "byteOffset", writer->data->len);
  json_object_set_int_member (view, "byteLength", size);
  g_byte_array_append (writer->data, g_bytes_get_data (image->bytes, NULL), size);
  g_byte_array_append (writer->data, (const guint8[3]){ 0 }, -size % 4);

  json_object_set_int_member (entry, "bufferView", view_index);
  json_object_set_string_member (entry, "mimeType", image->is_png ? "image/png" : "image/jpeg");
  json_object_set_int_member (add_entry (writer->root, "textures", NULL), "source", index);
  g_ptr_array_add (writer->images, (gpointer) image);
  return index;
}

static guint
add_material (const Writer *writer, const MtPosedPatch *patch)
{
  const MtColour colour =
    patch->image ? (MtColour){ 255, 255, 255, patch->colour.alpha } : patch->colour;
  guint index;
  JsonObject *material = add_entry (writer->root, "materials", &index);
  JsonObject *surface = add_member (material, "pbrMetallicRoughness");

  add_vec3 (surface, "baseColorFactor", get_colour (&(MtShadedVertex){ .colour = colour }));
  json_array_add_double_element (get_list (surface, "baseColorFactor"), colour.alpha / 255.0);
  if (patch->image)
    json_object_set_int_member (add_member (surface, "baseColorTexture"), "index",
                                add_texture (writer, patch->image));
  json_object_set_double_member (surface, "metallicFactor", 0);
  json_object_set_double_member (surface, "roughnessFactor", 0.5);

  json_object_set_boolean_member (material, "doubleSided", TRUE);
  if (colour.alpha < 255)
    json_object_set_string_member (material, "alphaMode", "BLEND");
  return index;
}

static void
add_mesh (const Writer *writer, const MtPosedLook *look)
{
  g_autoptr (JsonObject) attributes = json_object_new ();
  JsonObject *mesh = add_entry (writer->root, "meshes", NULL);

  add_attribute (writer, attributes, "POSITION", look->vertices, get_position);
  add_attribute (writer, attributes, "NORMAL", look->vertices, get_normal);
  if (look->by_vertex)
    add_attribute (writer, attributes, "COLOR_0", look->vertices, get_colour);

  for (guint i = 0; i < look->patches->len; i++) {
    const MtPosedPatch *patch = &g_array_index (look->patches, MtPosedPatch, i);
    JsonObject *primitive = add_entry (mesh, "primitives", NULL);

    if (patch->image && !json_object_has_member (attributes, "TEXCOORD_0"))
      add_spots (writer, attributes, look->vertices);

    const guint start = writer->data->len;
    guint indices;

    for (guint k = 0; k < patch->indices->len; k++)
      mt_bytes_append_uint32 (writer->data, g_array_index (patch->indices, guint32, k));
    add_accessor (writer, start, patch->indices->len, FALSE, &indices);

    json_object_set_object_member (primitive, "attributes", json_object_ref (attributes));
    json_object_set_int_member (primitive, "indices", indices);
    json_object_set_int_member (primitive, "material", add_material (writer, patch));
  }
}

static void
add_nodes (const Writer *writer, const GArray *nodes)
{
  g_autofree JsonObject **parents = g_new0 (JsonObject *, nodes->len + 2);

  parents[0] = add_entry (writer->root, "scenes", NULL);
  json_object_set_int_member (writer->root, "scene", 0);

  for (guint i = 0; i < nodes->len; i++) {
    const MtPosedNode *node = &g_array_index (nodes, MtPosedNode, i);
    const MtQuaternion q = mt_transform_to_quaternion (&node->frame);
    JsonObject *entry = parents[node->depth + 1] = add_entry (writer->root, "nodes", NULL);

    json_array_add_int_element (
      get_list (parents[node->depth], node->depth > 0 ? "children" : "nodes"), i);
    json_object_set_string_member (entry, "name", node->part->name);
    add_vec3 (entry, "translation", to_y_up (mt_vec3_scale (node->frame.origin, 1 / 1000.0)));
    add_vec3 (entry, "rotation", to_y_up (mt_vec3 (q.x, q.y, q.z)));
    json_array_add_double_element (get_list (entry, "rotation"), q.w);

    if (node->look >= 0)
      json_object_set_int_member (entry, "mesh", node->look);
  }
}

static void
add_buffer (const Writer *writer, gboolean binary)
{
  JsonObject *buffer = add_entry (writer->root, "buffers", NULL);
  g_autofree char *encoded =
    binary ? NULL : g_base64_encode (writer->data->data, writer->data->len);
  g_autofree char *uri = g_strconcat ("data:application/octet-stream;base64,", encoded, NULL);

  json_object_set_int_member (buffer, "byteLength", writer->data->len);
  if (!binary)
    json_object_set_string_member (buffer, "uri", uri);
}

static void
append_chunk (GByteArray *bytes, guint32 type, const void *data, guint length)
{
  mt_bytes_append_uint32 (bytes, length);
  mt_bytes_append_uint32 (bytes, type);
  g_byte_array_append (bytes, data, length);
}

static GBytes *
to_glb (const char *json, const GByteArray *data)
{
  g_autofree char *padded = g_strdup_printf ("%s%*s", json, (int) (-strlen (json) % 4), "");
  const guint length = (guint) strlen (padded);
  GByteArray *bytes = g_byte_array_new ();

  mt_bytes_append_uint32 (bytes, GLB_MAGIC);
  mt_bytes_append_uint32 (bytes, 2);
  mt_bytes_append_uint32 (bytes, 20 + length + (data->len > 0 ? 8 + data->len : 0));

  append_chunk (bytes, JSON_CHUNK, padded, length);
  if (data->len > 0)
    append_chunk (bytes, BINARY_CHUNK, data->data, data->len);
  return g_byte_array_free_to_bytes (bytes);
}

GBytes *
mt_gltf_write (const MtScene *scene, gboolean binary)
{
  g_auto (MtPosed) posed = mt_posed_new (scene);
  g_autoptr (JsonObject) root = json_object_new ();
  g_autoptr (GByteArray) data = g_byte_array_new ();
  g_autoptr (GPtrArray) images = g_ptr_array_new ();
  const Writer writer = { root, data, images };
  JsonObject *asset = add_member (root, "asset");

  json_object_set_string_member (asset, "version", "2.0");
  json_object_set_string_member (asset, "generator", "Mortise");

  add_nodes (&writer, posed.nodes);
  for (guint i = 0; i < posed.looks->len; i++)
    add_mesh (&writer, &g_array_index (posed.looks, MtPosedLook, i));
  if (data->len > 0)
    add_buffer (&writer, binary);

  g_autofree char *json = mt_json_to_text (root, !binary);

  return binary ? to_glb (json, data) : g_bytes_new (json, strlen (json));
}

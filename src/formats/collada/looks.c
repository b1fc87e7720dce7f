#include "formats/collada/looks.h"

#include "formats/collada/primitive.h"

static void
keep_only_positions (xmlNode *primitive)
{
  const MtColladaLayout layout = mt_collada_read_layout (primitive);

  for (xmlNode *child = primitive->children; child; child = child->next) {
    if (mt_collada_is_input (child, "VERTEX"))
      mt_xml_set (child, "offset", "0", NULL);
    if (!mt_xml_is (child, "p") || layout.stride == 1)
      continue;

    g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint));
    g_autoptr (GString) text = g_string_new (NULL);

    mt_collada_read_indices (child, layout, indices);
    for (guint i = layout.vertex; i < indices->len; i += layout.stride)
      g_string_append_printf (text, "%u ", g_array_index (indices, guint, i));
    mt_xml_set_content (child, text->str);
  }
}

/* @wanted holds the ids of the sources of positions. */
static gboolean
is_looks (const xmlNode *element, GHashTable *wanted)
{
  static const char *const names[] = {
    "bind_material",           "extra",
    "instance_camera",         "instance_light",
    "library_animation_clips", "library_animations",
    "library_cameras",         "library_effects",
    "library_images",          "library_lights",
    "library_materials",       NULL,
  };
  const char *id = mt_xml_get (element, "id");

  if (mt_xml_is (element, "input"))
    return !mt_collada_is_input (element, "VERTEX") && !mt_collada_is_input (element, "POSITION") &&
           mt_xml_is (element->parent->parent, "mesh");
  if (mt_xml_is (element, "source"))
    return mt_xml_is (element->parent, "mesh") && !(id && g_hash_table_contains (wanted, id));

  return g_strv_contains (names, (const char *) element->name);
}

void
mt_collada_drop_looks (xmlNode *root)
{
  g_autoptr (GHashTable) wanted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (xmlNode *element = root; element; element = mt_xml_next_element (element)) {
    const char *source =
      mt_collada_is_input (element, "POSITION") ? mt_xml_get (element, "source") : NULL;

    if (source)
      g_hash_table_add (wanted, g_strdup (source + (*source == '#')));
    if (mt_xml_is (element->parent, "mesh"))
      keep_only_positions (element);
  }

  for (xmlNode *element = root; element; element = mt_xml_next_element (element)) {
    for (xmlNode *child = xmlFirstElementChild (element), *next; child; child = next) {
      next = xmlNextElementSibling (child);
      if (is_looks (child, wanted))
        mt_xml_remove (child);
    }
  }
}

#include "formats/urdf/material.h"

#include "formats/format.h"
#include "formats/xml/attributes.h"

GHashTable *
mt_urdf_materials_new (const xmlNode *root)
{
  GHashTable *materials = g_hash_table_new (g_str_hash, g_str_equal);

  for (const xmlNode *child = root->children; child; child = child->next)
    if (mt_xml_is (child, "material"))
      mt_urdf_materials_define (materials, child);

  return materials;
}

void
mt_urdf_materials_define (GHashTable *materials, const xmlNode *material)
{
  const char *name = mt_xml_get (material, "name");

  if (name && *name && !g_hash_table_contains (materials, name) &&
      (mt_xml_find_child (material, "color") || mt_xml_find_child (material, "texture")))
    g_hash_table_insert (materials, (gpointer) name, (gpointer) material);
}

gboolean
mt_urdf_materials_get_colour (GHashTable *materials, const xmlNode *material, MtColour *colour,
                              GError **error)
{
  const char *name = mt_xml_get (material, "name");
  const xmlNode *defined = name ? g_hash_table_lookup (materials, name) : NULL;
  const xmlNode *element = mt_xml_find_child (defined ? defined : material, "color");
  double rgba[4];

  *colour = (MtColour){ 0 };
  if (!mt_xml_get (element, "rgba"))
    return TRUE;
  if (!mt_xml_read_numbers (element, "rgba", 4, rgba, error))
    return FALSE;

  /* An alpha of zero hides a visual, but to the model it means no colour. */
  *colour = mt_colour_from_shares (rgba[0], rgba[1], rgba[2], rgba[3]);
  colour->alpha = MAX (colour->alpha, 1);
  return TRUE;
}

gboolean
mt_urdf_has_own_colours (const MtShape *shape)
{
  const MtFormat format = shape->path ? mt_format_from_path (shape->path) : MT_FORMAT_STL;

  return format == MT_FORMAT_OBJ
           ? shape->source && (shape->source->images || mt_mesh_has_many_colours (shape->source))
           : format != MT_FORMAT_STL;
}

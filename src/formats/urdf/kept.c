#include "formats/urdf/kept.h"

static xmlDoc *
parse_foreign (const char *foreign)
{
  char *text = g_strconcat ("<kept>", foreign, "</kept>", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));

  return mt_xml_parse ("", bytes, MT_XML_PLAIN, NULL);
}

gboolean
mt_urdf_is_well_formed (const char *foreign)
{
  g_autoptr (xmlDoc) document = foreign ? parse_foreign (foreign) : NULL;

  return !foreign || document;
}

void
mt_urdf_add_kept (xmlNode *parent, const char *foreign)
{
  g_autoptr (xmlDoc) document = foreign ? parse_foreign (foreign) : NULL;

  for (xmlNode *child = xmlFirstElementChild (xmlDocGetRootElement (document)); child;
       child = xmlNextElementSibling (child))
    xmlAddChild (parent, xmlDocCopyNode (child, parent->doc, 1));
}

/* The name of the link or joint that @element is about, or NULL. */
static const char *
get_subject (const xmlNode *element)
{
  if (mt_xml_is (element, "gazebo"))
    return mt_xml_get (element, "reference");

  return mt_xml_is (element, "joint") && (mt_xml_is (element->parent, "transmission") ||
                                          mt_xml_is (element->parent, "ros2_control"))
           ? mt_xml_get (element, "name")
           : NULL;
}

GPtrArray *
mt_urdf_list_stale_names (const MtScene *scene)
{
  const char *foreign = mt_scene_get_foreign (scene);
  g_autoptr (xmlDoc) document = foreign ? parse_foreign (foreign) : NULL;
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (xmlNode *element = xmlDocGetRootElement (document); element;
       element = mt_xml_next_element (element)) {
    const char *name = get_subject (element);

    if (name && !mt_scene_find_part (scene, name, NULL) &&
        !mt_scene_find_joint (scene, name, NULL) &&
        !g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
      g_ptr_array_add (names, g_strdup (name));
  }

  return names;
}

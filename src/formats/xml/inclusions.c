#include "formats/xml/inclusions.h"

#include "base/file.h"
#include "formats/xml/attributes.h"
#include "model/inclusion.h"

static gboolean
read_link (const MtXmlReading *reading, const xmlNode *element, MtInclusion *inclusion,
           GError **error)
{
  const char *name = mt_xml_get (element, "part");
  const MtPart *part = name ? mt_scene_find_part (reading->draft, name, NULL) : NULL;
  MtIncludedLink *link =
    mt_inclusion_add_link (inclusion, mt_xml_get (element, "name"), mt_xml_get (element, "joint"),
                           part ? part->id : MT_NO_PART);

  return mt_xml_read_numbers (element, "sums", MT_N_ASPECTS, link->sums, error);
}

gboolean
mt_xml_read_inclusion (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  g_autofree char *path = mt_path_resolve (reading->path, mt_xml_get (element, "file"));
  g_autoptr (MtInclusion) inclusion =
    mt_inclusion_new (mt_xml_get (element, "name"), path, mt_xml_get (element, "prefix"));

  if (!mt_xml_read_word (element, "mirror", mt_axis_names, &inclusion->mirror, error))
    return FALSE;

  for (const xmlNode *child = element->children; child; child = child->next) {
    g_autofree char *text = mt_xml_get_content (child);

    if (mt_xml_is (child, "arg"))
      g_ptr_array_add (inclusion->arguments, g_steal_pointer (&text));
    else if (mt_xml_is (child, "package-path"))
      g_ptr_array_add (inclusion->package_paths, mt_path_resolve (reading->path, text));
    else if (mt_xml_is (child, "link") && !read_link (reading, child, inclusion, error))
      return FALSE;
  }

  mt_draft_put_inclusion (reading->draft, inclusion);
  return TRUE;
}

static void
write_inclusion (xmlNode *element, const MtScene *scene, const MtInclusion *inclusion,
                 const char *path)
{
  g_autofree char *file = mt_path_relate (path, inclusion->path);

  mt_xml_set (element, "name", inclusion->name, NULL);
  mt_xml_set (element, "file", file, NULL);
  mt_xml_set (element, "prefix", inclusion->prefix, "");
  mt_xml_set (element, "mirror",
              inclusion->mirror != MT_NO_MIRROR ? mt_axis_names[inclusion->mirror] : NULL, NULL);

  for (guint i = 0; i < inclusion->arguments->len; i++)
    mt_xml_set_content (mt_xml_add_child (element, "arg"), inclusion->arguments->pdata[i]);
  for (guint i = 0; i < inclusion->package_paths->len; i++) {
    g_autofree char *folder = mt_path_relate (path, inclusion->package_paths->pdata[i]);

    mt_xml_set_content (mt_xml_add_child (element, "package-path"), folder);
  }

  for (guint i = 0; i < inclusion->links->len; i++) {
    const MtIncludedLink *link = &g_array_index (inclusion->links, MtIncludedLink, i);
    const MtPart *part = mt_scene_get_part (scene, link->part);
    xmlNode *child = mt_xml_add_child (element, "link");

    mt_xml_set (child, "name", link->name, NULL);
    mt_xml_set (child, "joint", link->joint, NULL);
    mt_xml_set (child, "part", part ? part->name : NULL, NULL);
    mt_xml_write_factors (child, "sums", MT_N_ASPECTS, link->sums, NULL);
  }
}

void
mt_xml_write_inclusions (xmlNode *root, const MtScene *scene, const char *path)
{
  g_autoptr (GPtrArray) inclusions = mt_scene_list_inclusions (scene);

  for (guint i = 0; i < inclusions->len; i++)
    write_inclusion (mt_xml_add_child (root, "include"), scene, inclusions->pdata[i], path);
}

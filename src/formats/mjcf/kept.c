/* Puts back what was kept of an MJCF; model/kept-mjcf.h tells its form. */
#include "formats/mjcf/sections.h"

#include "formats/mjcf/frames.h"
#include "formats/textures.h"
#include "model/foreign-text.h"
#include "model/inclusion.h"
#include "model/kept-mjcf.h"

void
mt_mjcf_restore (const MtMjcfWriter *writer, xmlNode *element, const char *mjcf)
{
  g_autoptr (xmlDoc) document = writer->is_simulated ? NULL : mt_foreign_parse_to_edit (mjcf);
  xmlNode *kept = mt_xml_find_child (xmlDocGetRootElement (document), (const char *) element->name);

  mt_mjcf_fill_attributes (element, kept);
  for (xmlNode *child = xmlFirstElementChild (kept); child; child = xmlNextElementSibling (child))
    xmlAddChild (element, xmlDocCopyNode (child, element->doc, 1));
}

/* FALSE if it cannot be read. A height field is looked for among the meshes. */
static gboolean
copy_file (const MtMjcfWriter *writer, xmlNode *asset)
{
  GHashTable *files = mt_scene_get_textures (writer->robot->scene);
  const char *path = files ? g_hash_table_lookup (files, mt_xml_get (asset, "file")) : NULL;
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  g_ptr_array_add (paths, (gpointer) path);

  g_autofree char *copy = path && mt_texture_is_picture (path)
                            ? mt_output_add_copies (writer->output, "textures", paths)
                            : NULL;
  g_autofree char *file =
    copy ? g_strconcat (mt_xml_is (asset, "texture") ? "meshes/" : "", copy, NULL) : NULL;

  mt_xml_set (asset, "file", file, NULL);
  return file != NULL;
}

/* The kept plane takes the place of the plain one, at that one's height. */
static gboolean
replace_floor (xmlNode *world, xmlNode *kept)
{
  xmlNode *plain = mt_xml_find_child (world, "geom");
  MtTransform frame = mt_mjcf_get_frame (kept);

  if (!mt_mjcf_says (plain, "type", "plane"))
    return FALSE;

  frame.origin.z = mt_mjcf_get_frame (plain).origin.z;
  mt_mjcf_set_frame (kept, frame);
  mt_xml_unset (kept, MT_MJCF_FLOOR_MARK);
  mt_xml_remove (plain);
  return TRUE;
}

static void
add_section (const MtMjcfWriter *writer, xmlNode *kept)
{
  xmlNode *section = mt_xml_find_or_add_child (writer->root, (const char *) kept->name);

  for (const xmlAttr *each = kept->properties; each; each = each->next)
    if (!g_str_equal (each->name, MT_INCLUSION_MARK))
      mt_xml_set (section, (const char *) each->name, mt_xml_get (kept, (const char *) each->name),
                  NULL);

  for (xmlNode *child = xmlFirstElementChild (kept); child; child = xmlNextElementSibling (child)) {
    xmlNode *setting = mt_mjcf_is_one_of (section, "option visual")
                         ? mt_xml_find_child (section, (const char *) child->name)
                         : NULL;

    if ((mt_xml_get (child, MT_MJCF_FLOOR_MARK) && !replace_floor (section, child)) ||
        (mt_xml_is (section, "asset") && mt_xml_get (child, "file") && !copy_file (writer, child)))
      continue;

    mt_mjcf_fill_attributes (child, setting);
    mt_xml_remove (setting);
    if (mt_xml_is (section, "equality") || mt_xml_is (child, "geom"))
      mt_xml_set (child, "class", MT_MJCF_PLAIN_CLASS, NULL);
    xmlAddChild (section, xmlDocCopyNode (child, section->doc, 1));
  }
}

static char *
make_key (const MtMjcfName *name)
{
  return g_strconcat (name->kind, " ", mt_xml_get (name->element, name->attribute), NULL);
}

/* A name that comes again, as on a copy of a part, is taken off. */
static GHashTable *
list_defined (const GArray *names)
{
  GHashTable *defined = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_hash_table_add (defined, g_strdup ("body world"));
  for (guint i = 0; i < names->len; i++) {
    const MtMjcfName *name = &g_array_index (names, MtMjcfName, i);

    if (name->defines && !g_hash_table_add (defined, make_key (name)) &&
        !mt_xml_is (name->element->parent, "asset"))
      xmlSetProp (name->element, (const xmlChar *) "name", (const xmlChar *) "");
  }

  return defined;
}

/* Takes out what names anything that is not there, and returns whether there was any. A look that
 * is missing costs only its attribute. */
static gboolean
prune (xmlNode *root)
{
  g_autoptr (GArray) names = mt_mjcf_list_names (root);
  g_autoptr (GHashTable) defined = list_defined (names);
  g_autoptr (GPtrArray) doomed = g_ptr_array_new ();

  for (guint i = 0; i < names->len; i++) {
    const MtMjcfName *name = &g_array_index (names, MtMjcfName, i);
    g_autofree char *key = make_key (name);
    xmlNode *item = mt_mjcf_is_one_of (name->element->parent, "fixed spatial tuple flex")
                      ? name->element->parent
                      : name->element;

    if (name->defines || g_hash_table_contains (defined, key))
      continue;
    if (g_str_equal (name->attribute, "material") ||
        (g_str_equal (name->attribute, "texture") && mt_xml_is (item, "material")))
      mt_xml_unset (name->element, name->attribute);
    else if (doomed->len == 0 || doomed->pdata[doomed->len - 1] != item)
      g_ptr_array_add (doomed, item);
  }

  for (guint i = doomed->len; i-- > 0;)
    mt_xml_remove (doomed->pdata[i]);
  return doomed->len > 0;
}

/* Our own servos need our own time step. */
void
mt_mjcf_add_kept (const MtMjcfWriter *writer)
{
  xmlNode *option = mt_xml_find_child (writer->root, "option");
  const double step = mt_mjcf_get_number (option, "timestep", 0, MT_TIME_STEP);

  if (!mt_scene_get_mjcf (writer->robot->scene))
    return;

  for (xmlNode *kept = xmlFirstElementChild (writer->kept); kept;
       kept = xmlNextElementSibling (kept))
    if (!mt_xml_is (kept, "keyframe"))
      add_section (writer, kept);

  if (g_hash_table_size (writer->driven) > 0 || mt_scene_get_loops (writer->robot->scene)->len > 0)
    mt_export_set_number (option, "timestep",
                          mt_min (step, mt_mjcf_get_number (option, "timestep", 0, step)));

  /* A sensor may read an actuator that pulls a tendon that passes a site. */
  for (int depth = 0; depth < 4 && prune (writer->root); depth++)
    continue;
}

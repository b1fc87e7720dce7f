#include "model/kept-mjcf.h"

#include "base/number.h"
#include "base/text.h"
#include "model/draft.h"
#include "model/foreign-text.h"
#include "model/scene-private.h"

const char *
mt_scene_get_mjcf (const MtScene *scene)
{
  return scene->mjcf;
}

void
mt_draft_set_mjcf (MtScene *draft, const char *mjcf)
{
  g_autoptr (GRefString) old = draft->mjcf;

  draft->mjcf = mjcf ? g_ref_string_new (mjcf) : NULL;
}

static const char *const kinds[] = { "body",   "joint",    "site",    "geom",     "camera",
                                     "light",  "material", "texture", "mesh",     "hfield",
                                     "tendon", "actuator", "sensor",  "equality", "numeric",
                                     "text",   "pair",     NULL };

/* The one in that list, or NULL. */
static const char *
find_kind (const char *word)
{
  const int index = word ? mt_text_index (kinds, word) : -1;

  return index >= 0 ? kinds[index] : NULL;
}

/* In a section such as <actuator>, an element is named for its sort. */
static const char *
get_own_kind (const xmlNode *element)
{
  const char *section = element->parent->type == XML_ELEMENT_NODE
                          ? find_kind ((const char *) element->parent->name)
                          : NULL;

  if (section && !g_str_equal (section, "body"))
    return section;
  return mt_xml_is (element, "freejoint") ? find_kind ("joint")
                                          : find_kind ((const char *) element->name);
}

static const char *
get_kind (const xmlNode *element, const char *attribute)
{
  g_autofree char *stem = g_strndup (attribute, strcspn (attribute, "12"));

  if (g_str_equal (attribute, "name"))
    return get_own_kind (element);
  if (g_str_equal (attribute, "objname") || g_str_equal (attribute, "refname")) {
    const char *type = mt_xml_get (element, *attribute == 'o' ? "objtype" : "reftype");

    return find_kind (g_strcmp0 (type, "xbody") == 0 ? "body" : type);
  }

  if (g_str_equal (attribute, "target") || g_str_equal (stem, "subtree"))
    return find_kind ("body");
  if (g_str_equal (attribute, "jointinparent"))
    return find_kind ("joint");
  return find_kind (g_str_has_suffix (attribute, "site") ? "site" : stem);
}

/* The attributes of <flag> and the like are settings, whatever they are called. */
GArray *
mt_mjcf_list_names (xmlNode *root)
{
  GArray *names = g_array_new (FALSE, FALSE, sizeof (MtMjcfName));
  const xmlNode *end = root;

  while (xmlLastElementChild ((xmlNode *) end))
    end = xmlLastElementChild ((xmlNode *) end);

  for (xmlNode *element = root; element;
       element = element == end ? NULL : mt_xml_next_element (element)) {
    const gboolean is_setting =
      mt_xml_is (element->parent, "option") || mt_xml_is (element->parent, "visual");

    for (const xmlAttr *each = element->properties; each && !is_setting; each = each->next) {
      const char *attribute = (const char *) each->name;
      const MtMjcfName name = { element, attribute, get_kind (element, attribute),
                                g_str_equal (attribute, "name") };

      if (name.kind && mt_xml_get (element, attribute) && *mt_xml_get (element, attribute))
        g_array_append_val (names, name);
    }
  }

  return names;
}

gboolean
mt_part_is_site (const MtPart *part)
{
  return part->mjcf && g_str_has_prefix (part->mjcf, "<site");
}

void
mt_mjcf_prefix (char **mjcf, const char *prefix, gboolean has_world)
{
  g_autoptr (xmlDoc) document = mt_foreign_parse_to_edit (*mjcf);
  g_autoptr (GArray) names = document ? mt_mjcf_list_names (xmlDocGetRootElement (document)) : NULL;

  for (guint i = 0; names && i < names->len; i++) {
    const MtMjcfName name = g_array_index (names, MtMjcfName, i);
    const char *old = mt_xml_get (name.element, name.attribute);
    g_autofree char *longer = g_strconcat (prefix, old, NULL);

    if (has_world || !g_str_equal (old, "world") || !g_str_equal (name.kind, "body"))
      mt_xml_set (name.element, name.attribute, longer, NULL);
  }

  if (document)
    mt_foreign_set (mjcf, xmlDocGetRootElement (document));
}

static void
rename_in (char **mjcf, const char *kind, const char *old_name, const char *new_name)
{
  g_autoptr (xmlDoc) document = mt_foreign_parse_to_edit (*mjcf);
  g_autoptr (GArray) names = document ? mt_mjcf_list_names (xmlDocGetRootElement (document)) : NULL;

  for (guint i = 0; names && i < names->len; i++) {
    const MtMjcfName name = g_array_index (names, MtMjcfName, i);

    if (g_str_equal (name.kind, kind) &&
        g_str_equal (mt_xml_get (name.element, name.attribute), old_name))
      mt_xml_set (name.element, name.attribute, new_name, NULL);
  }

  if (document)
    mt_foreign_set (mjcf, xmlDocGetRootElement (document));
}

/* Within a body, only a camera or a light names another, as its target. */
void
mt_draft_rename_in_mjcf (MtScene *draft, const char *kind, const char *name, const char *new_name)
{
  rename_in (&draft->mjcf, kind, name, new_name);

  for (guint i = 0; draft->mjcf && i < mt_scene_count_parts (draft); i++) {
    const MtPart *part = mt_scene_part_at (draft, i);

    if (part->mjcf && strstr (part->mjcf, " target="))
      rename_in (&mt_draft_edit_part (draft, part->id)->mjcf, kind, name, new_name);
  }
}

static void
remap_attribute (xmlNode *element, const char *name, MtRemap remap)
{
  double value = 0;

  if (mt_xml_get (element, name))
    mt_number_parse (mt_xml_get (element, name), &value);
  mt_xml_set (element, name, mt_number_significant (mt_remap_apply (remap, value), 15).text, NULL);
}

/* The joint's actuators go, and an export makes one from what the joint has taken over of them. */
static void
remap_in_sections (xmlNode *root, const char *joint, MtRemap remap)
{
  for (xmlNode *element = root, *next; element; element = next) {
    next = mt_xml_next_element (element);
    if (g_strcmp0 (mt_xml_get (element, "joint"), joint) != 0)
      continue;

    if (mt_xml_is (element->parent, "fixed"))
      remap_attribute (element, "coef", (MtRemap){ .factor = remap.factor });
    else if (mt_xml_is (element->parent, "actuator") && !element->children)
      mt_xml_remove (element);
  }
}

void
mt_draft_remap_mjcf (MtScene *draft, MtPartId id, MtRemap remap)
{
  MtJoint *joint = &mt_draft_edit_part (draft, id)->joint;

  if (!joint->mjcf || (remap.factor == 1 && remap.offset == 0))
    return;

  g_autoptr (xmlDoc) own = mt_foreign_parse (joint->mjcf);
  g_autoptr (xmlDoc) sections = mt_foreign_parse_to_edit (draft->mjcf);
  xmlNode *element = mt_xml_find_child (xmlDocGetRootElement (own), "joint");

  remap.offset /= joint->type == MT_JOINT_PRISMATIC ? MT_METRE : 1;
  if (element) {
    remap_attribute (element, "ref", remap);
    remap_attribute (element, "springref", remap);
    mt_foreign_set (&joint->mjcf, element->parent);
  }

  if (sections) {
    remap_in_sections (xmlDocGetRootElement (sections), joint->name, remap);
    mt_foreign_set (&draft->mjcf, xmlDocGetRootElement (sections));
  }
}

#include "model/foreign.h"

#include "base/text.h"
#include "model/kept-mjcf.h"
#include "model/scene-private.h"

const char *
mt_foreign_get_subject (const xmlNode *element)
{
  if (mt_xml_is (element, "gazebo"))
    return mt_xml_get (element, "reference");

  return mt_xml_is (element, "joint") && (mt_xml_is_within (element, "transmission") ||
                                          mt_xml_is_within (element, "ros2_control"))
           ? mt_xml_get (element, "name")
           : NULL;
}

/* Plugins name joints and links in elements of their own, such as <left_joint> and <bodyName>. */
static gboolean
holds_name_of (const xmlNode *element, MtNameKind kind)
{
  if (mt_xml_is_named (element, "param", "mimic"))
    return kind == MT_NAME_OF_JOINT;

  return mt_xml_is_within (element, "gazebo") && !xmlFirstElementChild ((xmlNode *) element) &&
         g_regex_match_simple (kind == MT_NAME_OF_JOINT ? "joint" : "link|body|frame|parent|child",
                               (const char *) element->name, G_REGEX_CASELESS, 0);
}

/* It holds one name, or several with commas between. Gazebo calls a link's shape LINK_collision. */
static void
rename_in_text (xmlNode *element, MtNameKind kind, const char *name, const char *new_name)
{
  const gboolean is_shape = kind == MT_NAME_OF_PART && mt_xml_is (element, "collision") &&
                            mt_xml_is (element->parent, "contact");

  if (!is_shape && !holds_name_of (element, kind))
    return;

  g_autofree char *text = mt_xml_get_content (element);
  g_autofree char *escaped = g_regex_escape_string (name, -1);
  g_autofree char *pattern =
    g_strdup_printf ("(^|,)\\s*\\K%s(?=%s\\s*(,|$))", escaped, is_shape ? "_collision" : "");
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autofree char *renamed =
    regex ? g_regex_replace_literal (regex, text, -1, 0, new_name, 0, NULL) : NULL;

  if (renamed && !g_str_equal (renamed, text))
    mt_xml_set_content (element, renamed);
}

void
mt_foreign_rename (xmlNode *root, MtNameKind kind, const char *name, const char *new_name,
                   gboolean shares_name)
{
  for (xmlNode *element = root; element; element = mt_xml_next_element (element)) {
    const gboolean is_subject = g_strcmp0 (mt_foreign_get_subject (element), name) == 0;

    if (is_subject && mt_xml_is (element, "joint") && kind == MT_NAME_OF_JOINT)
      mt_xml_set (element, "name", new_name, NULL);
    else if (is_subject && mt_xml_is (element, "gazebo") && !shares_name)
      mt_xml_set (element, "reference", new_name, NULL);
    else
      rename_in_text (element, kind, name, new_name);
  }
}

/* A site that has kept a name of its own does not go by its part's. */
static const char *
get_mjcf_kind (const MtScene *draft, MtNameKind kind, const char *name)
{
  const MtPart *part = kind == MT_NAME_OF_PART ? mt_scene_find_part (draft, name, NULL) : NULL;

  if (part && mt_part_is_site (part) && !strstr (part->mjcf, " name="))
    return "site";
  return kind == MT_NAME_OF_PART ? "body" : "joint";
}

void
mt_draft_rename_in_foreign (MtScene *draft, MtNameKind kind, const char *name, const char *new_name)
{
  if (!name || g_str_equal (name, new_name) || !mt_text_is_printable (new_name))
    return;

  g_autoptr (xmlDoc) document = mt_foreign_parse_to_edit (draft->foreign);

  if (draft->mjcf)
    mt_draft_rename_in_mjcf (draft, get_mjcf_kind (draft, kind, name), name, new_name);
  if (!document)
    return;

  mt_foreign_rename (xmlDocGetRootElement (document), kind, name, new_name,
                     kind == MT_NAME_OF_JOINT && mt_scene_find_part (draft, name, NULL));
  mt_foreign_set (&draft->foreign, xmlDocGetRootElement (document));
}

void
mt_joint_adopt_compound (MtJoint *joint)
{
  g_autoptr (xmlDoc) document = joint->foreign && strstr (joint->foreign, " type=")
                                  ? mt_foreign_parse_to_edit (joint->foreign)
                                  : NULL;
  xmlNode *mark = mt_xml_find_child (xmlDocGetRootElement (document), "joint");
  const int type = mt_xml_get (mark, "type")
                     ? mt_text_index (mt_compound_type_names, mt_xml_get (mark, "type"))
                     : -1;

  if (type < 0 || joint->compound_name)
    return;

  joint->compound = (MtCompoundType) type;
  joint->compound_name =
    g_ref_string_new (mt_xml_get (mark, "name") ? mt_xml_get (mark, "name") : joint->name);
  mt_xml_unset (mark, "name");
  mt_xml_unset (mark, "type");
  mt_foreign_set (&joint->foreign, mark->parent);
}

void
mt_draft_forget_foreign_sensor (MtScene *draft, const MtPart *part, const char *name)
{
  g_autoptr (xmlDoc) document = mt_foreign_parse_to_edit (draft->foreign);
  xmlNode *sensor = document ? mt_foreign_find_sensor (xmlDocGetRootElement (document), part->name,
                                                       part->joint.name, name)
                             : NULL;

  if (sensor) {
    mt_xml_remove (sensor);
    mt_foreign_set (&draft->foreign, xmlDocGetRootElement (document));
  }
}

xmlNode *
mt_foreign_find_sensor (xmlNode *root, const char *link, const char *joint, const char *name)
{
  for (xmlNode *gazebo = xmlFirstElementChild (root); gazebo;
       gazebo = xmlNextElementSibling (gazebo)) {
    const char *subject = mt_foreign_get_subject (gazebo);

    if (subject && (g_str_equal (subject, link) || g_strcmp0 (subject, joint) == 0))
      for (xmlNode *child = gazebo->children; child; child = child->next)
        if (mt_xml_is_named (child, "sensor", name))
          return child;
  }

  return NULL;
}

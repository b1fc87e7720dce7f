#include "model/foreign.h"

#include "base/text.h"
#include "model/scene-private.h"

static xmlDoc *
parse (const char *foreign)
{
  char *text = g_strconcat ("<kept>", foreign ? foreign : "", "</kept>", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));

  return mt_xml_parse ("", bytes, MT_XML_PLAIN, NULL);
}

xmlDoc *
mt_foreign_parse (const char *foreign)
{
  xmlDoc *document = parse (foreign);

  return document ? document : parse (NULL);
}

gboolean
mt_foreign_is_well_formed (const char *foreign)
{
  g_autoptr (xmlDoc) document = foreign ? parse (foreign) : NULL;

  return !foreign || document;
}

void
mt_foreign_set (char **foreign, const xmlNode *parent)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const xmlNode *child = parent->children; child; child = child->next) {
    if (child->type == XML_ELEMENT_NODE || child->type == XML_COMMENT_NODE) {
      g_autofree char *kept = mt_xml_node_to_text (child);

      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", kept);
    }
  }

  g_clear_pointer (foreign, g_ref_string_release);
  *foreign = text->len > 0 ? g_ref_string_new (text->str) : NULL;
}

xmlDoc *
mt_foreign_parse_to_edit (const char *foreign)
{
  return foreign ? parse (foreign) : NULL;
}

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

void
mt_draft_rename_in_foreign (MtScene *draft, MtNameKind kind, const char *name, const char *new_name)
{
  g_autoptr (xmlDoc) document =
    name && !g_str_equal (name, new_name) && mt_text_is_printable (new_name)
      ? mt_foreign_parse_to_edit (draft->foreign)
      : NULL;

  if (!document)
    return;

  mt_foreign_rename (xmlDocGetRootElement (document), kind, name, new_name,
                     kind == MT_NAME_OF_JOINT && mt_scene_find_part (draft, name, NULL));
  mt_foreign_set (&draft->foreign, xmlDocGetRootElement (document));
}

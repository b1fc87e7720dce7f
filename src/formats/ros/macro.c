/* The URDF as a xacro macro, which others call with a prefix, a parent and an origin. */
#include "formats/ros/writing.h"

#include "base/text.h"
#include "model/foreign.h"

/* It stands for the prefix until all that xacro would act on has been escaped. XML cannot hold it,
 * so no text of a user's does. */
#define MARK "\x01"

static void
mark_attribute (xmlNode *element, const char *name)
{
  g_autofree char *marked = g_strconcat (MARK, mt_xml_get (element, name), NULL);

  if (mt_xml_get (element, name))
    mt_xml_set (element, name, marked, NULL);
}

/* What is wanted once in a robot, or ties it to the world, is the caller's to say. */
static gboolean
is_callers (const xmlNode *element)
{
  const xmlNode *anchor =
    mt_xml_is (element, "gazebo") ? mt_xml_find_child (element, "joint") : NULL;
  g_autofree char *parent = mt_xml_get_content (mt_xml_find_child (anchor, "parent"));

  return mt_xml_is (element, "mujoco") || g_str_equal (parent, "world");
}

static void
mark_references (xmlNode *macro)
{
  g_autoptr (xmlDoc) before = xmlCopyDoc (macro->doc, 1);

  for (xmlNode *element =
         xmlFirstElementChild (xmlFirstElementChild (xmlDocGetRootElement (before)));
       element; element = xmlNextElementSibling (element)) {
    const char *name = mt_xml_get (element, "name");
    g_autofree char *marked = g_strconcat (MARK, name, NULL);

    if (name && (mt_xml_is (element, "link") || mt_xml_is (element, "joint")))
      mt_foreign_rename (macro, mt_xml_is (element, "link") ? MT_NAME_OF_PART : MT_NAME_OF_JOINT,
                         name, marked, FALSE);
  }
}

static void
mark_names (xmlNode *macro)
{
  static const char *const named[] = { "link", "joint", "transmission", "ros2_control", NULL };

  mark_references (macro);
  for (xmlNode *element = macro; element; element = mt_xml_next_element (element)) {
    const gboolean is_in_joint =
      element->parent->parent == macro && mt_xml_is (element->parent, "joint");
    g_autofree char *text =
      mt_xml_get_content (mt_xml_is (element->parent, "sensor") ? element : NULL);
    g_autofree char *marked = g_strconcat (MARK, text + (*text == '/'), NULL);

    if (mt_xml_is (element, "sensor") ||
        (element->parent == macro && mt_text_index (named, (const char *) element->name) >= 0))
      mark_attribute (element, "name");
    if (is_in_joint)
      mark_attribute (element, mt_xml_is (element, "mimic") ? "joint" : "link");
    if (*text && !g_str_has_prefix (text, MARK) &&
        (mt_xml_is (element, "topic") || mt_xml_is (element, "gz_frame_id")))
      mt_xml_set_content (element, marked);
  }
}

static void
escape (xmlNode *text)
{
  g_autofree char *content = mt_xml_get_content (text);
  g_autoptr (GRegex) active = g_regex_new ("\\$+[{(]", G_REGEX_RAW, 0, NULL);
  g_autofree char *quiet = g_regex_replace (active, content, -1, 0, "$\\0", 0, NULL);
  g_autoptr (GString) whole = g_string_new (quiet);

  g_string_replace (whole, MARK, "${prefix}", 0);
  xmlNodeSetContent (text, (const xmlChar *) whole->str);
}

static void
escape_all (xmlNode *macro)
{
  for (xmlNode *element = macro; element; element = mt_xml_next_element (element)) {
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
      if (attribute->children)
        escape (attribute->children);
    for (xmlNode *child = element->children; child; child = child->next)
      if (child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE)
        escape (child);
  }
}

static void
add_mount (xmlNode *macro, const char *root)
{
  g_autofree char *link = g_strconcat (MARK, root, NULL);
  g_autofree char *name = g_strconcat (link, "_mount", NULL);
  xmlNode *joint = mt_xml_add_named (macro, "joint", name);

  mt_xml_set (joint, "type", "fixed", NULL);
  mt_xml_set (mt_xml_add_child (joint, "child"), "link", link, NULL);
  escape_all (macro);
  mt_xml_set (mt_xml_add_child (joint, "parent"), "link", "${parent}", NULL);
  mt_xml_add_named (joint, "xacro:insert_block", "origin");
}

void
mt_ros_add_macro (const MtRosWriter *writer)
{
  g_autoptr (xmlDoc) document = mt_xml_new_document ("robot");
  g_autofree char *name = g_strdelimit (g_strdup (writer->package), "-", '_');
  g_autofree char *relative = g_strconcat ("xacro/", writer->package, ".xacro", NULL);
  xmlNode *macro = mt_xml_add_named (xmlDocGetRootElement (document), "xacro:macro", name);

  mt_xml_set (macro->parent, "xmlns:xacro", "http://www.ros.org/wiki/xacro", NULL);
  mt_xml_set (macro, "params", "prefix parent *origin", NULL);
  for (xmlNode *child = xmlFirstElementChild (writer->urdf); child;
       child = xmlNextElementSibling (child))
    if (!is_callers (child))
      xmlAddChild (macro, xmlDocCopyNode (child, document, 1));

  mark_names (macro);
  add_mount (macro, writer->root);
  mt_ros_offer_xml (writer, relative, document);
}

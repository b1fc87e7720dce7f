#include "formats/urdf/kept.h"

#include "base/text.h"
#include "model/foreign.h"

/* The elements that the writer makes at most one of in their parent. */
static const char *const singles[] = { "origin",   "parent",   "child", "axis",    "limit",
                                       "mimic",    "dynamics", "mass",  "inertia", "inertial",
                                       "geometry", "material", NULL };

char *
mt_urdf_get_kept (const char *foreign, const char *tag, const char *attribute)
{
  g_autoptr (xmlDoc) document = foreign ? mt_foreign_parse (foreign) : NULL;

  return g_strdup (
    mt_xml_get (mt_xml_find_child (xmlDocGetRootElement (document), tag), attribute));
}

gboolean
mt_urdf_keeps_elements (const char *foreign, const char *tag)
{
  g_autoptr (xmlDoc) document = foreign ? mt_foreign_parse (foreign) : NULL;
  xmlNode *kept = xmlDocGetRootElement (document);

  return xmlChildElementCount (kept) > (mt_xml_find_child (kept, tag) ? 1 : 0);
}

static void
merge_attributes (xmlNode *element, const xmlNode *kept)
{
  for (xmlAttr *attribute = kept->properties; attribute; attribute = attribute->next) {
    if (xmlHasNsProp (element, attribute->name, attribute->ns ? attribute->ns->href : NULL))
      continue;

    /* The copy has its namespace declared on the element, but is not yet among its attributes. */
    xmlAttr *copy = xmlCopyProp (element, attribute);

    copy->parent = NULL;
    xmlAddChild (element, (xmlNode *) copy);
  }
}

/* Where a kept element belongs among those that are written; NULL if it is a new one. */
static xmlNode *
find_counterpart (const xmlNode *element, const xmlNode *kept)
{
  const char *name = (const char *) kept->name;
  const gboolean is_single = mt_xml_is (element, "geometry") ||
                             (mt_text_index (singles, name) >= 0 && !mt_xml_is (element, "robot"));

  return is_single && mt_xml_is (kept, name) ? mt_xml_find_child (element, name) : NULL;
}

/* A <geometry> has room for one shape, and what was said of another goes. */
static void
merge_children (xmlNode *element, const xmlNode *first)
{
  for (const xmlNode *child = first; child; child = child->next) {
    xmlNode *counterpart =
      child->type == XML_ELEMENT_NODE ? find_counterpart (element, child) : NULL;

    if (counterpart) {
      merge_attributes (counterpart, child);
      merge_children (counterpart, child->children);
    } else if (!xmlIsBlankNode (child) && !mt_xml_is (element, "geometry")) {
      xmlAddChild (element, xmlDocCopyNode ((xmlNode *) child, element->doc, 1));
    }
  }
}

void
mt_urdf_merge_kept (xmlNode *element, const xmlNode *kept)
{
  const xmlNode *mark = xmlFirstElementChild ((xmlNode *) kept);

  if (!mt_xml_is (mark, (const char *) element->name)) {
    merge_children (element, kept->children);
    return;
  }

  for (xmlNode *before = kept->children; before != mark; before = before->next)
    if (before->type == XML_COMMENT_NODE)
      xmlAddPrevSibling (element, xmlDocCopyNode (before, element->doc, 1));

  merge_attributes (element, mark);
  merge_children (element, mark->next);
}

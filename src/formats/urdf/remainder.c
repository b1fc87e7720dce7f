#include "formats/urdf/remainder.h"

#include "model/foreign.h"

MtRemainder
mt_remainder_begin (const xmlNode *element)
{
  return (MtRemainder){ element, xmlDocCopyNode ((xmlNode *) element, element->doc, 1) };
}

static gboolean
is_empty (const xmlNode *element)
{
  for (const xmlNode *child = element->children; child; child = child->next)
    if (!xmlIsBlankNode (child))
      return FALSE;

  return !element->properties;
}

void
mt_remainder_take (const MtRemainder *self, const char *path, const char *attributes)
{
  g_auto (GStrv) steps = g_strsplit (path, "/", -1);
  g_auto (GStrv) names = g_strsplit (attributes, " ", -1);
  xmlNode *element = self->copy;

  for (char **step = steps; *step; step++)
    element = mt_xml_find_child (element, *step);
  for (char **name = names; element && *name; name++)
    mt_xml_unset (element, *name);

  while (element && element != self->copy && is_empty (element)) {
    xmlNode *parent = element->parent;

    mt_xml_remove (element);
    element = parent;
  }
}

static gboolean
is_preamble (const xmlNode *node)
{
  return node && (node->type == XML_COMMENT_NODE || xmlIsBlankNode (node));
}

void
mt_remainder_take_child (xmlNode *child)
{
  while (is_preamble (child->prev))
    mt_xml_remove (child->prev);

  mt_xml_remove (child);
}

static void
prepend (xmlNode *parent, xmlNode *node)
{
  if (parent->children)
    xmlAddPrevSibling (parent->children, node);
  else
    xmlAddChild (parent, node);
}

void
mt_remainder_end (MtRemainder *self, gboolean marks, char **foreign)
{
  xmlNode *copy = self->copy;
  xmlNode *mark = xmlNewDocNode (copy->doc, NULL, copy->name, NULL);

  mark->properties = xmlCopyPropList (mark, copy->properties);
  prepend (copy, mark);

  for (xmlNode *before = self->source->prev; is_preamble (before); before = before->prev)
    if (before->type == XML_COMMENT_NODE)
      prepend (copy, xmlDocCopyNode (before, copy->doc, 1));

  if (!marks && !mark->properties && !mark->prev)
    mt_xml_remove (mark);

  mt_foreign_set (foreign, copy);
  g_clear_pointer (&self->copy, xmlFreeNode);
}

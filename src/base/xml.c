#include "base/xml.h"

#include "base/error.h"
#include "base/xml-repair.h"

#include <libxml/parser.h>

typedef struct {
  const char *path;
  GError *error; /* The first. */
} Report;

/* Stops at the DOCTYPE, before any entity can be declared. */
static void
refuse_dtd (void *data, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
  xmlParserCtxt *context = data;
  Report *report = context->_private;

  if (!report->error)
    mt_fail_at (&report->error, report->path, (guint) context->input->line,
                _ ("The XML has a DTD, which Mortise does not read. Remove the DOCTYPE."));
  xmlStopParser (context);
}

static void
keep_error (void *data, MtXmlError *error)
{
  const xmlParserCtxt *context = data;
  Report *report = context->_private;
  g_autofree char *cause = g_strdelimit (g_strchomp (g_strdup (error->message)), "\n", ' ');
  const gboolean at_end = context->input && context->input->cur >= context->input->end;

  if (!report->error && error->level >= XML_ERR_ERROR && error->domain != XML_FROM_NAMESPACE)
    mt_fail_at (&report->error, report->path, (guint) error->line,
                at_end ? _ ("The XML is cut off: %s") : _ ("This is not well-formed XML: %s"),
                cause);
}

static void
trim_attributes (xmlNode *node)
{
  for (xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
    const char *value = attribute->children ? (const char *) attribute->children->content : "";
    g_autofree char *trimmed = g_strstrip (g_strdup (value));

    if (!g_str_equal (value, trimmed))
      xmlSetNsProp (node, attribute->ns, attribute->name, (const xmlChar *) trimmed);
  }
}

static xmlDoc *
parse_strictly (const char *path, const char *text, gsize size, MtXmlKind kind, GError **error)
{
  Report report = { .path = path };

  xmlInitParser ();

  xmlParserCtxt *context = xmlNewParserCtxt ();

  context->_private = &report;
  context->sax->internalSubset = refuse_dtd;
  context->sax->serror = keep_error;

  g_autoptr (xmlDoc) document = xmlCtxtReadMemory (
    context, text, (int) MIN (size, G_MAXINT), NULL, NULL,
    XML_PARSE_NONET | XML_PARSE_BIG_LINES | (kind == MT_XML_LONG_TEXT ? XML_PARSE_HUGE : 0));

  xmlFreeParserCtxt (context);

  if (!document && !report.error)
    mt_fail_at (&report.error, path, 0, _ ("This is not XML."));
  if (report.error) {
    g_propagate_error (error, report.error);
    return NULL;
  }

  for (xmlNode *node = xmlDocGetRootElement (document); node; node = mt_xml_next_element (node))
    trim_attributes (node);

  return g_steal_pointer (&document);
}

xmlDoc *
mt_xml_parse (const char *path, GBytes *bytes, MtXmlKind kind, GError **error)
{
  gsize size;
  const char *text = g_bytes_get_data (bytes, &size);

  /* UTF-16 is full of zero bytes, and is not repaired. */
  const gboolean is_repairable =
    kind != MT_XML_STRICT && size > 0 && !memchr (text, '\0', MIN (size, 8));
  xmlDoc *document = parse_strictly (path, text, size, kind, is_repairable ? NULL : error);

  if (document || !is_repairable)
    return document;

  g_autofree char *repaired = mt_xml_repair (text);

  return parse_strictly (path, repaired, strlen (repaired), kind, error);
}

gboolean
mt_xml_is (const xmlNode *node, const char *name)
{
  return node && node->type == XML_ELEMENT_NODE && !mt_xml_has_prefix (node) &&
         g_str_equal ((const char *) node->name, name);
}

gboolean
mt_xml_is_named (const xmlNode *element, const char *tag, const char *name)
{
  return mt_xml_is (element, tag) && g_strcmp0 (mt_xml_get (element, "name"), name) == 0;
}

gboolean
mt_xml_is_within (const xmlNode *element, const char *tag)
{
  while (element && !mt_xml_is (element, tag))
    element = element->parent;

  return element != NULL;
}

xmlNode *
mt_xml_find_child (const xmlNode *node, const char *name)
{
  xmlNode *child = node ? node->children : NULL;

  while (child && !mt_xml_is (child, name))
    child = child->next;

  return child;
}

xmlNode *
mt_xml_next_element (xmlNode *node)
{
  xmlNode *next = xmlFirstElementChild (node);

  for (; !next && node; node = node->parent)
    next = xmlNextElementSibling (node);

  return next;
}

const char *
mt_xml_get (const xmlNode *node, const char *name)
{
  const xmlAttr *attribute = node ? xmlHasNsProp (node, (const xmlChar *) name, NULL) : NULL;

  if (!attribute)
    return NULL;

  /* With no entities, a value is a single text node. */
  return attribute->children ? (const char *) attribute->children->content : "";
}

const char *
mt_xml_require (const xmlNode *element, const char *name, GError **error)
{
  const char *value = mt_xml_get (element, name);

  if (!value)
    mt_refuse (error, _ ("This <%s> has no “%s”."), element->name, name);
  return value;
}

char *
mt_xml_get_content (const xmlNode *node)
{
  xmlChar *content = node ? xmlNodeGetContent (node) : NULL;
  char *copy = g_strdup (content ? (const char *) content : "");

  xmlFree (content);
  return copy;
}

gboolean
mt_xml_has_prefix (const xmlNode *node)
{
  return node && node->ns && node->ns->prefix;
}

char *
mt_xml_node_to_text (const xmlNode *node)
{
  g_autoptr (xmlDoc) own = xmlNewDoc ((const xmlChar *) "1.0");
  xmlBuffer *buffer = xmlBufferCreate ();

  own->encoding = xmlStrdup ((const xmlChar *) "UTF-8");
  xmlNodeDump (buffer, own,
               xmlAddChild ((xmlNode *) own, xmlDocCopyNode ((xmlNode *) node, own, 1)), 0, 0);

  char *text = g_strdup ((const char *) xmlBufferContent (buffer));

  xmlBufferFree (buffer);
  return text;
}

guint
mt_xml_line (const xmlNode *node)
{
  return (guint) MAX (xmlGetLineNo (node), 0);
}

const char *
mt_xml_get_file (const xmlNode *node, const char *usual)
{
  const char *of_document = node && node->doc ? node->doc->_private : NULL;

  return node && node->_private ? node->_private : of_document ? of_document : usual;
}

void
mt_xml_set_file (xmlDoc *document, const char *path)
{
  document->_private = (gpointer) g_intern_string (path);
}

void
mt_xml_set_origin (xmlNode *element, const char *path, guint line)
{
  element->_private = (gpointer) g_intern_string (path);
  element->line = line < G_MAXUINT16 ? (unsigned short) line : 0;
}

xmlNode *
mt_xml_copy_from (xmlNode *element, const char *path, xmlDoc *document)
{
  xmlNode *copy = xmlDocCopyNode (element, document, 1);

  for (xmlNode *each = copy; each; each = mt_xml_next_element (each)) {
    mt_xml_set_origin (each, mt_xml_get_file (element, path), mt_xml_line (element));
    element = mt_xml_next_element (element);
  }

  return copy;
}

xmlNode *
mt_xml_add_child (xmlNode *parent, const char *name)
{
  return xmlNewChild (parent, NULL, (const xmlChar *) name, NULL);
}

xmlNode *
mt_xml_find_or_add_child (xmlNode *parent, const char *name)
{
  xmlNode *found = mt_xml_find_child (parent, name);

  return found ? found : mt_xml_add_child (parent, name);
}

void
mt_xml_remove (xmlNode *node)
{
  xmlUnlinkNode (node);
  xmlFreeNode (node);
}

void
mt_xml_unset (xmlNode *node, const char *name)
{
  xmlUnsetProp (node, (const xmlChar *) name);
}

void
mt_xml_set_content (xmlNode *element, const char *text)
{
  xmlNodeSetContent (element, NULL);
  xmlNodeAddContent (element, (const xmlChar *) text);
}

void
mt_xml_set (xmlNode *node, const char *name, const char *value, const char *fallback)
{
  if (g_strcmp0 (value, fallback) != 0)
    xmlSetProp (node, (const xmlChar *) name, (const xmlChar *) value);
}

GBytes *
mt_xml_to_bytes (xmlDoc *document)
{
  xmlChar *text;
  int size;

  xmlDocDumpFormatMemoryEnc (document, &text, &size, "UTF-8", 1);
  return g_bytes_new_with_free_func (text, (gsize) size, xmlFree, text);
}

char *
mt_xml_to_text (xmlDoc *document)
{
  g_autoptr (GBytes) bytes = mt_xml_to_bytes (document);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

xmlNode *
mt_xml_add_named (xmlNode *parent, const char *tag, const char *name)
{
  xmlNode *element = mt_xml_add_child (parent, tag);

  mt_xml_set (element, "name", name, NULL);
  return element;
}

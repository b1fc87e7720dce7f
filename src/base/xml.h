/* Safe use of libxml2: no network, no DTD, and errors with their lines. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>
#include <libxml/xmlerror.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)

/* What a handler of errors is given. */
#if LIBXML_VERSION >= 21200
typedef const xmlError MtXmlError;
#else
typedef xmlError MtXmlError;
#endif

typedef enum {
  MT_XML_STRICT,
  MT_XML_PLAIN,     /* May have the slips that xml-repair.h lists. */
  MT_XML_LONG_TEXT, /* May too, and text of more than 10 MB in one element, as meshes have. */
} MtXmlKind;

/* A NUL must follow @bytes. Space around the values of attributes is dropped. As ROS does, it lets
 * pass the prefixes of undeclared namespaces. */
xmlDoc *mt_xml_parse (const char *path, GBytes *bytes, MtXmlKind kind, GError **error);

/* The functions below take a NULL node, which has no name, children or attributes. */

gboolean mt_xml_is (const xmlNode *node, const char *name);

/* Whether it is a <@tag> whose attribute "name" is @name; and whether it is a <@tag> or lies in
 * one. */
gboolean mt_xml_is_named (const xmlNode *element, const char *tag, const char *name);
gboolean mt_xml_is_within (const xmlNode *element, const char *tag);

xmlNode *mt_xml_find_child (const xmlNode *node, const char *name);

/* The element after @node, which must be one, in document order; or NULL. */
xmlNode *mt_xml_next_element (xmlNode *node);

/* An attribute's value, owned by the document, or NULL. */
const char *mt_xml_get (const xmlNode *node, const char *name);

/* The same, for one that must be there. The error names no file. */
const char *mt_xml_require (const xmlNode *element, const char *name, GError **error);

/* The text inside the element, or "". */
char *mt_xml_get_content (const xmlNode *node);

/* Whether the element's name has the prefix of a namespace. */
gboolean mt_xml_has_prefix (const xmlNode *node);

/* An element or a comment as XML that stands on its own, with its namespaces declared. */
char *mt_xml_node_to_text (const xmlNode *node);

guint mt_xml_line (const xmlNode *node);

/* Where a document is made of several files, each element can know its own. @usual is for those
 * that do not. */
const char *mt_xml_get_file (const xmlNode *node, const char *usual);
void mt_xml_set_file (xmlDoc *document, const char *path);
void mt_xml_set_origin (xmlNode *element, const char *path, guint line);

/* A copy for @document, whose elements know their lines and, unless they know another, @path. */
xmlNode *mt_xml_copy_from (xmlNode *element, const char *path, xmlDoc *document);

xmlNode *mt_xml_add_child (xmlNode *parent, const char *name);

/* The same, with the attribute "name". */
xmlNode *mt_xml_add_named (xmlNode *parent, const char *tag, const char *name);

xmlNode *mt_xml_find_or_add_child (xmlNode *parent, const char *name);

/* Takes it out of its document, and frees it. It may be NULL. */
void mt_xml_remove (xmlNode *node);

void mt_xml_unset (xmlNode *node, const char *name);

/* Makes @text all that the element holds. */
void mt_xml_set_content (xmlNode *element, const char *text);

/* Leaves the attribute out if @value is @fallback, which may be NULL. */
void mt_xml_set (xmlNode *node, const char *name, const char *value, const char *fallback);

/* Indented UTF-8. */
GBytes *mt_xml_to_bytes (xmlDoc *document);
char *mt_xml_to_text (xmlDoc *document);

/* Puts included files in their places. */
#include "formats/mjcf/plain.h"

#include "base/file.h"
#include "base/limits.h"
#include "formats/mjcf/values.h"

/* About what libxml2 takes for an element or an attribute, in bytes. */
#define NODE_COST 200

gboolean
mt_mjcf_spend (MtMjcfRewriting *self, const xmlNode *element, gboolean is_deep, GError **error)
{
  const xmlNode *end = mt_mjcf_skip ((xmlNode *) element);

  for (xmlNode *each = (xmlNode *) element; each != end;
       each = is_deep ? mt_xml_next_element (each) : (xmlNode *) end) {
    self->spent += NODE_COST;
    for (const xmlNode *child = is_deep ? each->children : NULL; child; child = child->next)
      self->spent += child->type == XML_ELEMENT_NODE
                       ? 0
                       : NODE_COST + (double) xmlStrlen (
                                       child->type == XML_ENTITY_REF_NODE ? NULL : child->content);
    for (const xmlAttr *attribute = each->properties; attribute; attribute = attribute->next)
      self->spent +=
        NODE_COST + (attribute->children ? (double) xmlStrlen (attribute->children->content) : 0);
  }

  return self->spent <= MT_MAX_EXPANSION_BYTES ||
         mt_refuse (error, _ ("Written out, the model is larger than the limit of %u bytes."),
                    MT_MAX_EXPANSION_BYTES);
}

/* A name counts from the main file or, failing that, from the one that has it. */
static char *
locate (const MtXmlReading *reading, const xmlNode *element, const char *name)
{
  g_autofree char *slashed = g_strdelimit (g_strdup (name), "\\", '/');
  g_autofree char *from_main = mt_path_resolve (reading->path, slashed);

  return g_file_test (from_main, G_FILE_TEST_EXISTS)
           ? g_steal_pointer (&from_main)
           : mt_path_resolve (mt_xml_get_file (element, reading->path), slashed);
}

/* The file's elements follow @element. As in MuJoCo, no file comes twice. */
static gboolean
include (MtMjcfRewriting *self, xmlNode *element, GHashTable *seen, GError **error)
{
  const char *name = mt_xml_require (element, "file", error);
  char *path = name ? locate (self->reading, element, name) : NULL;

  if (!path)
    return FALSE;
  if (!g_hash_table_add (seen, path))
    return mt_refuse (error, _ ("“%s” is included twice."), name);

  g_autoptr (GBytes) bytes = mt_file_read_within (path, MT_MAX_EXPANSION_BYTES / 10, error);
  g_autoptr (xmlDoc) document = bytes ? mt_xml_parse (path, bytes, MT_XML_PLAIN, error) : NULL;
  xmlNode *root = xmlDocGetRootElement (document);

  if (!root || !mt_mjcf_spend (self, root, TRUE, error))
    return FALSE;

  for (xmlNode *child = xmlLastElementChild (root); child;
       child = xmlPreviousElementSibling (child))
    xmlAddNextSibling (element, mt_xml_copy_from (child, path, element->doc));
  return TRUE;
}

static gboolean
is_too_deep (const xmlNode *element)
{
  guint depth = 0;

  for (; element; element = element->parent)
    depth++;
  return depth > MT_MAX_EXPANSION_DEPTH;
}

static gboolean
join_compilers (MtMjcfRewriting *self, GError **error)
{
  self->compiler = mt_xml_add_child (self->root, "compiler");
  for (xmlNode *each = self->compiler->prev, *before; each; each = before) {
    before = each->prev;
    if (mt_xml_is (each, "compiler")) {
      mt_mjcf_fill_attributes (self->compiler, each);
      mt_xml_set_origin (self->compiler, mt_xml_get_file (each, self->reading->path),
                         mt_xml_line (each));
      mt_xml_remove (each);
    }
  }

  self->reading->current = self->compiler;
  return !mt_mjcf_says (self->compiler, "coordinate", "global") ||
         mt_refuse (
           error,
           _ (
             "Global coordinates are not read. Save the model again with MuJoCo 2.3.3 or earlier."));
}

gboolean
mt_mjcf_expand_includes (MtMjcfRewriting *self, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_hash_table_add (seen, mt_path_absolute (self->reading->path));
  for (xmlNode *element = self->root, *next; element; element = next) {
    self->reading->current = element;
    if (mt_xml_is (element, "attach"))
      return mt_refuse (error,
                        _ ("<attach> is not read. Open each model, and join them with “include”."));
    if (!mt_xml_is (element, "include")) {
      next = mt_xml_next_element (element);
      continue;
    }

    if (is_too_deep (element))
      return mt_refuse (error, _ ("The result is nested deeper than the limit of %u."),
                        MT_MAX_EXPANSION_DEPTH);
    if (!include (self, element, seen, error))
      return FALSE;

    next = mt_mjcf_skip (element);
    mt_xml_remove (element);
  }

  return join_compilers (self, error);
}

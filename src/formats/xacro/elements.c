/* Copies a file's elements to the result, and carries out those that are xacro's own. */
#include "formats/xacro/elements.h"

#include "base/file.h"
#include "base/limits.h"
#include "formats/xacro/arguments.h"
#include "formats/xacro/xacro.h"

#include <glob.h>

#include <libxml/chvalid.h>

/* What follows "xacro:", or NULL. An undeclared prefix is part of the name. */
static const char *
get_own_name (const xmlNs *space, const xmlChar *name)
{
  if (space && space->prefix)
    return g_str_equal (space->prefix, "xacro") ? (const char *) name : NULL;
  return g_str_has_prefix ((const char *) name, "xacro:") ? (const char *) name + strlen ("xacro:")
                                                          : NULL;
}

static const char *
get_text (const xmlAttr *attribute)
{
  return attribute->children ? (const char *) attribute->children->content : "";
}

/* Evaluated, or "" after a failure. */
static const char *
require (MtExpanding here, const xmlNode *element, const char *name)
{
  const char *text = mt_xml_get (element, name);

  if (!text)
    mt_expansion_fail (here.expansion, _ ("This <%s> has no “%s”."), element->name, name);
  return text ? mt_evaluate_to_text (here.expansion, text, here.scope) : "";
}

static gboolean
is_true (MtExpanding here, const xmlNode *element, const char *name)
{
  const char *text = mt_xml_get (element, name);
  const MtValue *value = mt_scope_read_literal (
    here.expansion, text ? mt_evaluate_text (here.expansion, text, here.scope) : NULL);

  if (value && value->type == MT_VALUE_TEXT)
    mt_expansion_fail (
      here.expansion, _ ("The condition “%.200s” gives “%.200s”, which is neither true nor false."),
      text, value->text);
  return value && mt_value_is_true (value);
}

static xmlNs *
copy_namespace (xmlNode *element, const xmlNs *space)
{
  xmlNs *known = space && space->prefix ? xmlSearchNs (NULL, element, space->prefix) : NULL;

  return known || !space || !space->prefix ? known : xmlNewNs (element, space->href, space->prefix);
}

/* YAML can spell characters that XML cannot hold. */
static gboolean
check_characters (MtExpansion *expansion, const char *text)
{
  for (; *text; text = g_utf8_next_char (text))
    if (!xmlIsCharQ (g_utf8_get_char (text)))
      return mt_expansion_fail (expansion,
                                _ ("The result has a character that XML cannot hold.")) != NULL;

  return TRUE;
}

static void
set_attribute (MtExpansion *expansion, xmlNode *element, xmlNs *space, const char *name,
               const char *text)
{
  g_autofree char *trimmed = mt_expansion_spend (expansion, 300 + (double) strlen (text)) &&
                                 check_characters (expansion, text)
                               ? g_strstrip (g_strdup (text))
                               : NULL;

  if (trimmed)
    xmlSetNsProp (element, space, (const xmlChar *) name, (const xmlChar *) trimmed);
}

static void
copy_attributes (MtExpanding here, const xmlNode *source)
{
  here.expansion->current = source;
  for (const xmlAttr *attribute = source->properties; attribute; attribute = attribute->next)
    if (!get_own_name (attribute->ns, attribute->name))
      set_attribute (here.expansion, here.target, copy_namespace (here.target, attribute->ns),
                     (const char *) attribute->name,
                     mt_evaluate_to_text (here.expansion, get_text (attribute), here.scope));
}

static gboolean
check_name (MtExpansion *expansion, const char *name)
{
  if (xmlValidateName ((const xmlChar *) name, 0) != 0)
    mt_expansion_fail (expansion, _ ("“%.100s” is no name for an element or an attribute."), name);
  return !expansion->error;
}

static void
copy_element (MtExpanding here, const xmlNode *source, const char *name, const xmlNs *space)
{
  MtExpanding inside = here;
  guint depth = 1;

  for (const xmlNode *above = here.target->parent; above; above = above->parent)
    depth++;
  if (depth > MT_MAX_NESTING)
    mt_expansion_fail (here.expansion, _ ("The result is nested deeper than the limit of %u."),
                       MT_MAX_NESTING);
  if (!mt_expansion_spend (here.expansion, 200 + (double) strlen (name)))
    return;

  inside.target =
    xmlAddChild (here.target, xmlNewDocNode (here.target->doc, NULL, (const xmlChar *) name, NULL));
  xmlSetNs (inside.target, copy_namespace (inside.target, space));
  mt_xml_set_origin (inside.target, mt_xml_get_file (source, here.expansion->root_path),
                     mt_xml_line (source));
  copy_attributes (inside, source);
  mt_xacro_expand_children (inside, source);
}

static MtScope *
choose_scope (MtScope *scope, const char *wanted)
{
  const gboolean is_global = g_strcmp0 (wanted, "global") == 0;
  const gboolean passes_namespaces = !scope->is_namespace;

  if (!is_global && g_strcmp0 (wanted, "parent") != 0)
    return scope;

  while (scope->parent) {
    scope = scope->parent;
    if (!is_global && !(passes_namespaces && scope->is_namespace))
      break;
  }

  return scope;
}

static void
define_property (MtExpanding here, const xmlNode *element)
{
  MtExpansion *expansion = here.expansion;
  const char *name = mt_expansion_keep_text (expansion, require (here, element, "name"));
  const char *usual = mt_xml_get (element, "default");
  const char *text = usual ? usual : mt_xml_get (element, "value");
  MtScope *scope = choose_scope (here.scope, mt_xml_get (element, "scope"));
  const gboolean is_lazy = scope == here.scope && (!mt_xml_get (element, "lazy_eval") ||
                                                   is_true (here, element, "lazy_eval"));

  if (is_true (here, element, "remove")) {
    for (MtScope *holder = here.scope; holder; holder = holder->parent)
      g_hash_table_remove (holder->properties, name);
  } else if (!text) {
    g_autofree char *starred = g_strconcat ("**", name, NULL);
    MtValue *block = mt_value_new (expansion, MT_VALUE_BLOCK);

    block->pointer = (gpointer) element;
    mt_scope_set (expansion, scope, mt_expansion_keep_text (expansion, starred), block, FALSE);
  } else if (!usual || !mt_scope_find (here.scope, name)) {
    mt_scope_set (expansion, scope, name,
                  is_lazy ? mt_value_new_text (expansion, text)
                          : mt_evaluate_text (expansion, text, here.scope),
                  is_lazy);
  }
}

static void
define_macro (MtExpanding here, const xmlNode *element)
{
  const char *name = mt_expansion_keep_text (here.expansion, require (here, element, "name"));
  const char *plain = get_own_name (NULL, (const xmlChar *) name);

  g_hash_table_insert (here.scope->macros, (gpointer) (plain ? plain : name), (gpointer) element);
}

static void
define_argument (MtExpanding here, const xmlNode *element)
{
  const char *name = mt_expansion_keep_text (here.expansion, require (here, element, "name"));

  if (mt_argument_declare (here.expansion, name, mt_xml_get (element, "default")))
    g_hash_table_insert (
      here.expansion->arguments, (gpointer) name,
      (gpointer) mt_expansion_keep_text (here.expansion, require (here, element, "default")));
}

static void expand_element (MtExpanding here, const xmlNode *element);

static void
insert_block (MtExpanding here, const xmlNode *element)
{
  g_autofree char *name = g_strconcat ("**", require (here, element, "name"), NULL);
  const MtBinding *contents = mt_scope_find (here.scope, name);
  const MtBinding *block = contents ? contents : mt_scope_find (here.scope, name + 1);

  if (!block || !block->value || block->value->type != MT_VALUE_BLOCK)
    mt_expansion_fail (here.expansion, _ ("There is no block “%s”."), name + 2);
  else if (contents)
    mt_xacro_expand_children (here, block->value->pointer);
  else
    expand_element (here, block->value->pointer);
}

static void
include_file (MtExpanding here, const char *path)
{
  MtExpansion *expansion = here.expansion;
  const char *outer = expansion->path;
  xmlDoc *document = g_hash_table_lookup (expansion->files, path);
  g_autoptr (GError) error = NULL;

  if (!document) {
    g_autoptr (GBytes) bytes = mt_file_read_within (path, MT_MAX_EXPANSION_BYTES / 50, &error);

    if (bytes && mt_expansion_spend (expansion, 20.0 * (double) g_bytes_get_size (bytes)))
      document = mt_xml_parse (path, bytes, MT_XML_PLAIN, &error);
    if (!document) {
      mt_expansion_fail (expansion, "%s", error ? error->message : "");
      return;
    }

    mt_xml_set_file (document, path);
    g_hash_table_insert (expansion->files, (gpointer) path,
                         mt_expansion_own (expansion, document, (GDestroyNotify) xmlFreeDoc));
  }

  expansion->path = path;
  mt_xacro_expand_children (here, xmlDocGetRootElement (document));
  expansion->path = outer;
}

static void
include (MtExpanding here, const xmlNode *element)
{
  MtExpansion *expansion = here.expansion;
  const gboolean is_optional = is_true (here, element, "optional");
  const char *name = require (here, element, "filename");
  const char *path = is_optional && g_str_has_prefix (name, "package://")
                       ? NULL
                       : mt_expansion_locate (expansion, name);
  glob_t found = { 0 };

  if (mt_xml_get (element, "ns")) {
    MtValue *space = mt_value_new (expansion, MT_VALUE_SCOPE);

    mt_scope_set (expansion, here.scope,
                  mt_expansion_keep_text (expansion, require (here, element, "ns")), space, FALSE);
    space->pointer = here.scope = mt_scope_new (expansion, here.scope);
    here.scope->is_namespace = TRUE;
  }

  if (!path || !mt_expansion_spend (expansion, 5000))
    return;

  /* Only a file's own name may be a pattern, so that none walks the whole disk. */
  if (g_file_test (path, G_FILE_TEST_EXISTS) ||
      strcspn (path, "*[?") <= (gsize) (strrchr (path, '/') - path) || !strpbrk (path, "*[?")) {
    if (!is_optional || g_file_test (path, G_FILE_TEST_EXISTS))
      include_file (here, path);
    return;
  }

  glob (path, 0, NULL, &found);
  for (gsize i = 0; i < found.gl_pathc && mt_expansion_spend (expansion, 5000); i++)
    include_file (here, mt_expansion_keep_text (expansion, found.gl_pathv[i]));
  globfree (&found);
}

static void
expand_condition (MtExpanding here, const xmlNode *element)
{
  if (!mt_xml_get (element, "value"))
    require (here, element, "value");
  if (is_true (here, element, "value") == g_str_has_suffix ((const char *) element->name, "if"))
    mt_xacro_expand_children (here, element);
}

static void
expand_named_element (MtExpanding here, const xmlNode *element)
{
  const char *name = "";

  for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
    if (g_strcmp0 (get_own_name (attribute->ns, attribute->name), "name") == 0)
      name = mt_evaluate_to_text (here.expansion, get_text (attribute), here.scope);

  if (check_name (here.expansion, name))
    copy_element (here, element, name, NULL);
}

static void
expand_attribute (MtExpanding here, const xmlNode *element)
{
  const char *name = require (here, element, "name");
  guint count = 0;

  for (const xmlAttr *attribute = here.target->properties; attribute; attribute = attribute->next)
    count++;
  if (check_name (here.expansion, name) && mt_expansion_spend (here.expansion, 10.0 * count))
    set_attribute (here.expansion, here.target, NULL, name, require (here, element, "value"));
}

static void
call_by_name (MtExpanding here, const xmlNode *element)
{
  mt_xacro_call_macro (here, element, require (here, element, "macro"));
}

static void
expand_element (MtExpanding here, const xmlNode *element)
{
  static const struct {
    const char *name;
    void (*expand) (MtExpanding here, const xmlNode *element);
  } own[] = {
    { "arg", define_argument },       { "attribute", expand_attribute },
    { "call", call_by_name },         { "element", expand_named_element },
    { "if", expand_condition },       { "include", include },
    { "insert_block", insert_block }, { "macro", define_macro },
    { "property", define_property },  { "unless", expand_condition },
  };
  const char *name = get_own_name (element->ns, element->name);
  gsize index = 0;

  here.expansion->current = element;
  if (!mt_expansion_enter (here.expansion))
    return;

  while (name && index < G_N_ELEMENTS (own) && !g_str_equal (own[index].name, name))
    index++;

  if (!name)
    copy_element (here, element, (const char *) element->name, element->ns);
  else if (index < G_N_ELEMENTS (own))
    own[index].expand (here, element);
  else
    mt_xacro_call_macro (here, element, name);

  mt_expansion_leave (here.expansion);
}

/* Comments are about the macros, and are left out. */
void
mt_xacro_expand_children (MtExpanding here, const xmlNode *parent)
{
  for (const xmlNode *child = parent->children; child && mt_expansion_spend (here.expansion, 8);
       child = child->next) {
    if (child->type == XML_ELEMENT_NODE) {
      expand_element (here, child);
    } else if ((child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE) &&
               !xmlIsBlankNode (child)) {
      const char *content = (const char *) child->content;

      here.expansion->current = parent;

      const char *text = child->type == XML_TEXT_NODE
                           ? mt_evaluate_to_text (here.expansion, content, here.scope)
                           : content;
      const xmlNode *last = here.target->last;

      /* libxml2 measures the text that this is joined to. */
      if (*text && check_characters (here.expansion, text) &&
          mt_expansion_spend (
            here.expansion,
            150 + (double) (strlen (text) +
                            (last && last->content ? strlen ((const char *) last->content) : 0))))
        xmlNodeAddContent (here.target, (const xmlChar *) text);
    }
  }
}

static gboolean
has_substitution (const xmlNode *element)
{
  for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
    if (strstr (get_text (attribute), "${") || strstr (get_text (attribute), "$(arg "))
      return TRUE;

  return FALSE;
}

/* Other tools' elements may have substitutions of their own. */
gboolean
mt_xacro_is_in (xmlDoc *document)
{
  xmlNode *root = xmlDocGetRootElement (document);
  const xmlNode *section = root;

  for (xmlNode *element = root; element; element = mt_xml_next_element (element)) {
    section = element->parent == root ? element : section;
    if (get_own_name (element->ns, element->name) ||
        (mt_xml_is (root, "robot") &&
         (section == root || mt_xml_is (section, "link") || mt_xml_is (section, "joint")) &&
         has_substitution (element)))
      return TRUE;
  }

  return FALSE;
}

/* The root's attributes come last, since they often use an argument that is declared inside. */
xmlDoc *
mt_xacro_expand (const char *path, xmlDoc *document, MtOpenOptions options, MtWarnings *warnings,
                 GError **error)
{
  g_autoptr (xmlDoc) result = xmlNewDoc ((const xmlChar *) "1.0");
  g_autoptr (MtExpansion) expansion = mt_expansion_new (path, options, warnings);
  const xmlNode *root = xmlDocGetRootElement (document);
  const MtExpanding here = { expansion, mt_scope_new (expansion, NULL),
                             xmlNewDocNode (result, NULL, root->name, NULL) };

  xmlDocSetRootElement (result, here.target);
  mt_xml_set_origin (here.target, path, mt_xml_line (root));
  if (mt_arguments_start (expansion)) {
    mt_xacro_expand_children (here, root);
    copy_attributes (here, root);
  }

  if (!xmlFirstElementChild (here.target) && g_hash_table_size (here.scope->macros) > 0)
    mt_expansion_fail (expansion,
                       _ ("This file only defines macros. Open the one that calls them."));
  if (expansion->error) {
    mt_arguments_explain (expansion);
    g_propagate_error (error, g_steal_pointer (&expansion->error));
    return NULL;
  }

  mt_arguments_finish (expansion);
  return g_steal_pointer (&result);
}

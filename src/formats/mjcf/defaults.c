/* Writes each element's class of defaults into it. */
#include "formats/mjcf/plain.h"

#include "base/text.h"
#include "formats/mjcf/actuator.h"
#include "formats/mjcf/values.h"

/* No element of MJCF has a quarter as many. */
#define MOST_ATTRIBUTES 200

/* A short list leaves the rest of the inherited one standing. */
static void
extend_list (xmlNode *element, const xmlNode *inherited, const char *name)
{
  double values[MT_MJCF_MOST_NUMBERS];
  int count = 0;

  for (; count < MT_MJCF_MOST_NUMBERS && mt_xml_get (element, name) && mt_xml_get (inherited, name);
       count++) {
    values[count] =
      mt_mjcf_get_number (element, name, count, mt_mjcf_get_number (inherited, name, count, NAN));
    if (isnan (values[count]))
      break;
  }

  if (count > 0 && !isnan (mt_mjcf_get_number (element, name, 0, NAN)))
    mt_export_set_numbers (element, name, count, values);
}

static gboolean
check_size (const xmlNode *element, GError **error)
{
  guint count = 0;

  for (const xmlAttr *each = element->properties; each; each = each->next)
    count++;
  return count <= MOST_ATTRIBUTES ||
         mt_refuse (error, _ ("This <%s> has more attributes than the limit of %d."), element->name,
                    MOST_ATTRIBUTES);
}

/* @inherited may be NULL. A turn that is not a quaternion wins over one that is, as in MuJoCo. */
static gboolean
inherit (MtMjcfRewriting *self, xmlNode *element, const xmlNode *inherited, GError **error)
{
  static const char *const lists[] = { "size",           "friction",       "solref",
                                       "solimp",         "solreflimit",    "solimplimit",
                                       "solreffriction", "solimpfriction", "gear",
                                       "dynprm",         "gainprm",        "biasprm" };
  static const char *const turns[] = { "euler", "axisangle", "xyaxes", "zaxis" };
  gboolean has_turn = FALSE;
  gboolean had[G_N_ELEMENTS (turns)];

  self->reading->current = element;
  if (!check_size (element, error) || (inherited && !mt_mjcf_spend (self, inherited, FALSE, error)))
    return FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    extend_list (element, inherited, lists[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (turns); i++)
    has_turn |= had[i] = mt_xml_get (element, turns[i]) != NULL;

  mt_mjcf_fill_attributes (element, inherited);
  for (gsize i = 0; i < G_N_ELEMENTS (turns); i++)
    if (has_turn && !had[i])
      mt_xml_unset (element, turns[i]);

  return !mt_mjcf_is_actuator (element) || mt_mjcf_generalise (element, error);
}

/* One <default> holds the records of a class, each made whole. The actuators share one. */
static gboolean
add_record (MtMjcfRewriting *self, xmlNode *class, xmlNode *element, GError **error)
{
  xmlNode *old = mt_xml_find_child (
    class, mt_mjcf_is_actuator (element) ? "general" : (const char *) element->name);

  if (!mt_mjcf_is_actuator (element) &&
      !mt_mjcf_is_one_of (element,
                          "mesh material joint geom site camera light pair equality tendon"))
    return TRUE;
  if (!inherit (self, element, old, error))
    return FALSE;

  mt_xml_remove (old);
  xmlAddChild (class, xmlDocCopyNode (element, class->doc, 2));
  return TRUE;
}

static const char *
get_class_name (const xmlNode *element)
{
  return mt_xml_is (element->parent, "default") ? mt_xml_get (element, "class") : "main";
}

static gboolean
define_class (MtMjcfRewriting *self, GHashTable *classes, xmlNode *element, GError **error)
{
  const char *name = get_class_name (element);
  xmlNode *class = g_hash_table_lookup (classes, name ? name : "");

  self->reading->current = element;
  if (!name)
    return mt_xml_require (element, "class", error) != NULL;
  if (class && mt_xml_is (element->parent, "default"))
    return mt_refuse (error, _ ("The class “%s” is defined twice."), name);

  if (!class) {
    xmlNode *parent = g_hash_table_lookup (classes, get_class_name (element->parent));

    if (!mt_mjcf_spend (self, parent, TRUE, error))
      return FALSE;
    class = xmlDocCopyNode (parent, element->doc, 1);
    g_hash_table_insert (classes, g_strdup (name), class);
  }

  for (xmlNode *child = xmlFirstElementChild (element); child;
       child = xmlNextElementSibling (child))
    if (!add_record (self, class, child, error))
      return FALSE;

  return TRUE;
}

/* The tag of the record that the element inherits from, or NULL. */
static const char *
get_record_name (const xmlNode *element)
{
  const xmlNode *parent = element->parent;

  if (mt_xml_is (parent, "actuator"))
    return mt_mjcf_is_actuator (element) ? "general" : NULL;
  if (mt_mjcf_is_one_of (parent, "equality tendon"))
    return (const char *) parent->name;

  return mt_mjcf_is_one_of (parent, "worldbody body frame replicate asset contact") &&
             mt_mjcf_is_one_of (element, "joint geom site camera light mesh material pair")
           ? (const char *) element->name
           : NULL;
}

static void
settle_limit (const MtMjcfRewriting *self, xmlNode *element, const char *flag, const char *range)
{
  const gboolean has_range =
    mt_mjcf_get_number (element, range, 0, 0) < mt_mjcf_get_number (element, range, 1, 0);

  if (mt_mjcf_says (element, flag, "auto") || (!mt_xml_get (element, flag) && has_range))
    mt_xml_set (
      element, flag,
      has_range && !mt_mjcf_says (self->compiler, "autolimits", "false") ? "true" : "false", NULL);
}

static gboolean
apply_class (MtMjcfRewriting *self, GHashTable *classes, xmlNode *element, GError **error)
{
  const char *record = get_record_name (element);
  const char *around = mt_xml_get (element->parent, "childclass");
  const char *name = mt_xml_get (element, "class") ? mt_xml_get (element, "class") : around;
  const xmlNode *class = g_hash_table_lookup (classes, name ? name : "main");

  if (mt_mjcf_is_one_of (element, "body frame replicate") && !mt_xml_get (element, "childclass")) {
    mt_xml_set (element, "childclass", around, NULL);
    if (!mt_mjcf_spend (self, element, FALSE, error))
      return FALSE;
  }
  if (!record)
    return TRUE;

  self->reading->current = element;
  if (!class) {
    g_autofree gpointer *names = g_hash_table_get_keys_as_array (classes, NULL);
    g_autofree char *hint = mt_text_suggest (name, (const char *const *) names);

    return mt_refuse (error, _ ("There is no class “%s”.%s"), name, hint);
  }

  if (!inherit (self, element, mt_xml_find_child (class, record), error))
    return FALSE;

  mt_mjcf_unset_all (element, mt_xml_is (element, "fixed") ? "class width material rgba" : "class");
  settle_limit (self, element, "limited", "range");
  settle_limit (self, element, "ctrllimited", "ctrlrange");
  settle_limit (self, element, "forcelimited", "forcerange");
  settle_limit (self, element, "actlimited", "actrange");
  return TRUE;
}

gboolean
mt_mjcf_apply_defaults (MtMjcfRewriting *self, GError **error)
{
  g_autoptr (GHashTable) classes =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) xmlFreeNode);

  g_hash_table_insert (classes, g_strdup ("main"),
                       xmlNewDocNode (self->root->doc, NULL, (const xmlChar *) "default", NULL));
  for (xmlNode *element = xmlFirstElementChild (self->root); element;
       element = mt_xml_is (element, "default") ? mt_xml_next_element (element)
                                                : mt_mjcf_skip (element))
    if (mt_xml_is (element, "default") && !define_class (self, classes, element, error))
      return FALSE;

  for (xmlNode *element = self->root; element; element = mt_xml_is (element, "default")
                                                           ? mt_mjcf_skip (element)
                                                           : mt_xml_next_element (element))
    if (element != self->root && !apply_class (self, classes, element, error))
      return FALSE;

  return TRUE;
}

#include "formats/mjcf/values.h"

#include "base/error.h"
#include "base/number.h"

gboolean
mt_mjcf_read_list (const xmlNode *element, const char *name, int most, double *values,
                   GError **error)
{
  const char *text = mt_xml_get (element, name);

  return !text || mt_number_parse_list (text, " \t\r\n", values, most) >= 0 ||
         mt_refuse (error,
                    _ ("%s=\"%s\" must be up to %d finite numbers, with spaces between them."),
                    name, text, most);
}

double
mt_mjcf_get_number (const xmlNode *element, const char *name, int index, double usual)
{
  const char *text = mt_xml_get (element, name);
  double values[MT_MJCF_MOST_NUMBERS];

  return text && mt_number_parse_list (text, " \t\r\n", values, MT_MJCF_MOST_NUMBERS) > index
           ? values[index]
           : usual;
}

void
mt_mjcf_fill_attributes (xmlNode *to, const xmlNode *from)
{
  for (const xmlAttr *each = from ? from->properties : NULL; each; each = each->next)
    if (!each->ns && !mt_xml_get (to, (const char *) each->name))
      mt_xml_set (to, (const char *) each->name, mt_xml_get (from, (const char *) each->name),
                  NULL);
}

void
mt_mjcf_unset_all (xmlNode *element, const char *names)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);

  for (char **name = list; *name; name++)
    mt_xml_unset (element, *name);
}

gboolean
mt_mjcf_is_one_of (const xmlNode *element, const char *tags)
{
  const char *name =
    element && element->type == XML_ELEMENT_NODE ? (const char *) element->name : NULL;

  for (gsize length; name && *tags; tags += length + (tags[length] == ' ')) {
    length = strcspn (tags, " ");
    if (strncmp (name, tags, length) == 0 && !name[length])
      return TRUE;
  }

  return FALSE;
}

xmlNode *
mt_mjcf_skip (xmlNode *element)
{
  xmlNode *next = NULL;

  for (; !next && element; element = element->parent)
    next = xmlNextElementSibling (element);

  return next;
}

GPtrArray *
mt_mjcf_list_section (const xmlNode *root, const char *section)
{
  GPtrArray *elements = g_ptr_array_new ();

  for (xmlNode *each = root->children; each; each = each->next)
    for (xmlNode *child = mt_xml_is (each, section) ? xmlFirstElementChild (each) : NULL; child;
         child = xmlNextElementSibling (child))
      g_ptr_array_add (elements, child);

  return elements;
}

/* The set remembers for each stem how far the numbers have got. */
const char *
mt_mjcf_take_name (GHashTable *taken, const char *stem)
{
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (taken, stem));
  char *name = g_strdup (stem);

  while (g_hash_table_contains (taken, name)) {
    g_free (name);
    name = g_strdup_printf ("%s_%u", stem, ++number + 1);
  }

  if (number > 0)
    g_hash_table_insert (taken, g_strdup (stem), GUINT_TO_POINTER (number));
  g_hash_table_insert (taken, name, NULL);
  return name;
}

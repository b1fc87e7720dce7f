#include "model/foreign-text.h"

#include <string.h>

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

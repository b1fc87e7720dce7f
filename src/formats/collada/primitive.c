#include "formats/collada/primitive.h"

/* No primitive has anything like as many inputs. */
#define MOST_OFFSET 1000

guint
mt_collada_get_whole (const xmlNode *element, const char *name, guint fallback, guint most)
{
  const char *text = mt_xml_get (element, name);

  return text ? (guint) MIN (g_ascii_strtoull (text, NULL, 10), most) : fallback;
}

gboolean
mt_collada_is_input (const xmlNode *element, const char *semantic)
{
  return mt_xml_is (element, "input") &&
         g_strcmp0 (mt_xml_get (element, "semantic"), semantic) == 0;
}

MtColladaLayout
mt_collada_read_layout (const xmlNode *primitive)
{
  MtColladaLayout layout = { .stride = 1 };

  for (const xmlNode *child = primitive->children; child; child = child->next) {
    const guint offset =
      mt_xml_is (child, "input") ? mt_collada_get_whole (child, "offset", 0, MOST_OFFSET) : 0;

    layout.stride = MAX (layout.stride, offset + 1);
    if (mt_collada_is_input (child, "VERTEX")) {
      layout.vertex = offset;
      layout.input = child;
    }
  }

  return layout;
}

void
mt_collada_read_indices (const xmlNode *list, MtColladaLayout layout, GArray *indices)
{
  g_autofree char *text = mt_xml_get_content (list);

  for (const char *at = text + strspn (text, MT_COLLADA_SPACE); *at;
       at += strspn (at, MT_COLLADA_SPACE)) {
    const gsize length = strcspn (at, MT_COLLADA_SPACE);
    const gsize sign = *at == '-';
    const gint64 number =
      sign + strspn (at + sign, "0123456789") == length ? g_ascii_strtoll (at, NULL, 10) : G_MAXINT;
    const guint index = (guint) CLAMP (number, 0, G_MAXINT);

    g_array_append_val (indices, index);
    at += length;
  }

  g_array_set_size (indices, indices->len - indices->len % layout.stride);
}

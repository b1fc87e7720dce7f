#include "share/travelling.h"

#include "base/error.h"
#include "formats/packed-mesh.h"
#include "geometry/image.h"

/* Of a SHA-256, in hexadecimal. */
#define HASH_LENGTH 32

char *
mt_content_get_name (GBytes *bytes)
{
  g_autofree char *hash = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  g_autoptr (MtImage) image = mt_image_new (bytes);
  const char *picture = image && image->is_png ? ".png" : ".jpg";

  hash[HASH_LENGTH] = '\0';
  return g_strconcat (hash, image ? picture : MT_PACKED_EXTENSION, NULL);
}

gboolean
mt_content_is_name (const char *name)
{
  static const char *const extensions[] = { MT_PACKED_EXTENSION, ".png", ".jpg", NULL };

  return strspn (name, "0123456789abcdef") == HASH_LENGTH &&
         g_strv_contains (extensions, name + HASH_LENGTH);
}

GPtrArray *
mt_travelling_list_files (xmlDoc *document)
{
  GPtrArray *elements = g_ptr_array_new ();

  for (xmlNode *node = xmlDocGetRootElement (document); node; node = mt_xml_next_element (node))
    if (mt_xml_get (node, "file"))
      g_ptr_array_add (elements, node);

  return elements;
}

gboolean
mt_travelling_stays_at_home (const xmlNode *element)
{
  return mt_xml_is (element, "source") || mt_xml_is (element, "include");
}

void
mt_travelling_strip (xmlDoc *document)
{
  g_autoptr (GPtrArray) elements = mt_travelling_list_files (document);

  for (guint i = 0; i < elements->len; i++) {
    if (mt_travelling_stays_at_home (elements->pdata[i]))
      mt_xml_remove (elements->pdata[i]);
    else
      mt_xml_unset (elements->pdata[i], "source");
  }
}

xmlDoc *
mt_travelling_parse (GBytes *bytes, GError **error)
{
  g_autoptr (xmlDoc) document = mt_xml_parse (_ ("The lab"), bytes, MT_XML_STRICT, error);

  for (xmlNode *node = xmlDocGetRootElement (document); node; node = mt_xml_next_element (node)) {
    const char *file = mt_xml_get (node, "file");

    if (mt_travelling_stays_at_home (node) ||
        (file && !mt_content_is_name (file) && !g_str_equal (file, MT_MISSING_MESH) &&
         !g_str_equal (file, MT_MISSING_TEXTURE))) {
      mt_refuse (error, _ ("No path can be named in a lab."));
      return NULL;
    }
  }

  return g_steal_pointer (&document);
}

static GHashTable *
list_foreign (xmlDoc *document)
{
  GHashTable *texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (xmlNode *node = xmlDocGetRootElement (document); node; node = mt_xml_next_element (node))
    if (mt_xml_is (node, "urdf") || mt_xml_is (node, "mjcf"))
      g_hash_table_add (texts, mt_xml_get_content (node));

  return texts;
}

static gboolean
is_new_and_names_files (gpointer text, gpointer unused, gpointer known)
{
  return !g_hash_table_contains (known, text) &&
         g_regex_match_simple (
           "file|\\wdir\\b|\\bur[il]\\b|(?<!mortise-)include|xacro|plugin|[$&]|[\"'>]\\s*[.~]*/(?!>)",
           text, G_REGEX_CASELESS, 0);
}

gboolean
mt_travelling_check_foreign (xmlDoc *document, xmlDoc *known, GError **error)
{
  g_autoptr (GHashTable) texts = list_foreign (document);
  g_autoptr (GHashTable) known_texts = list_foreign (known);

  return !g_hash_table_find (texts, is_new_and_names_files, known_texts) ||
         mt_refuse (
           error,
           _ ("That has settings for other tools that name files. Only the host can add it."));
}

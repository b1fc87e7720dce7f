#include "formats/xml/sources.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "geometry/inventory.h"

#define N_NUMBERS 13
#define DIGITS 9

/* Less than this share of the largest that it could be, a number is rounding noise. */
#define NOISE 1e-9

typedef struct {
  char *path;
  char *reference; /* As it is to be written. */
  GArray *inventory;
} Source;

struct MtSources {
  GPtrArray *all;       /* Source. */
  GHashTable *by_path;  /* A GPtrArray of those. */
  GHashTable *unlisted; /* The borrowed path of each <mesh> that has no inventory. */
};

static void
source_free (gpointer data)
{
  Source *source = data;

  g_free (source->path);
  g_free (source->reference);
  g_array_unref (source->inventory);
  g_free (source);
}

MtSources *
mt_sources_new (void)
{
  MtSources *sources = g_new (MtSources, 1);

  sources->all = g_ptr_array_new_with_free_func (source_free);
  sources->by_path =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  sources->unlisted = g_hash_table_new (NULL, NULL);
  return sources;
}

void
mt_sources_free (MtSources *sources)
{
  g_hash_table_unref (sources->unlisted);
  g_hash_table_unref (sources->by_path);
  g_ptr_array_unref (sources->all);
  g_free (sources);
}

static void
add_source (MtSources *sources, const char *path, const char *reference, GArray *inventory)
{
  Source *source = g_new (Source, 1);

  *source = (Source){ g_strdup (path), g_strdup (reference), g_array_ref (inventory) };
  g_ptr_array_add (sources->all, source);
  if (!g_hash_table_contains (sources->by_path, path))
    g_hash_table_insert (sources->by_path, source->path, g_ptr_array_new ());
  g_ptr_array_add (g_hash_table_lookup (sources->by_path, path), source);
}

/* The file's inventory of that @number, from 1; or NULL. */
static GArray *
get_inventory (const MtSources *sources, const char *path, guint number)
{
  const GPtrArray *own = g_hash_table_lookup (sources->by_path, path);

  return own && number >= 1 && number <= own->len
           ? ((const Source *) own->pdata[number - 1])->inventory
           : NULL;
}

static gboolean
read_record (const xmlNode *element, GArray *inventory, GError **error)
{
  g_autoptr (GRefString) name = mt_xml_read_text (element, "name");
  g_autoptr (GRefString) place = mt_xml_read_text (element, "place");
  double n[N_NUMBERS] = { 0 };

  if (inventory->len == MT_MAX_BODIES)
    return mt_refuse (error, _ ("There are more bodies than the limit of %u."), MT_MAX_BODIES);
  if (!mt_xml_read_numbers (element, "signature", N_NUMBERS, n, error))
    return FALSE;

  const MtTensor spread = { { n[4], n[5], n[6] }, { n[7], n[8], n[9] } };

  mt_inventory_add (
    inventory, name, place ? place : "",
    mt_signature (n[0], mt_vec3 (n[1], n[2], n[3]), spread, mt_vec3 (n[10], n[11], n[12])));
  return TRUE;
}

gboolean
mt_sources_read (MtSources *sources, const xmlNode *element, const char *path, GError **error)
{
  g_autoptr (GArray) inventory = mt_inventory_new ();
  const gboolean is_whole = mt_xml_get (element, "signature") != NULL;

  if (is_whole && !read_record (element, inventory, error))
    return FALSE;
  for (const xmlNode *child = element->children; child && !is_whole; child = child->next)
    if (mt_xml_is (child, "body") && !read_record (child, inventory, error))
      return FALSE;

  add_source (sources, path, NULL, inventory);
  return TRUE;
}

gboolean
mt_sources_assign (const MtSources *sources, const xmlNode *element, MtShape *shape, GError **error)
{
  double number = 1;

  if (!mt_xml_read_numbers (element, "source", 1, &number, error))
    return FALSE;

  GArray *inventory = get_inventory (sources, shape->path, (guint) CLAMP (number, 0, G_MAXINT));

  if (inventory && mt_inventory_find (inventory, shape->body) != MT_NO_BODY)
    shape->inventory = g_array_ref (inventory);
  shape->is_doubted = number == 0 && shape->body;
  return TRUE;
}

void
mt_sources_note (MtSources *sources, xmlNode *element, const MtShape *shape)
{
  const GArray *known = get_inventory (sources, shape->path, 1);
  guint number = 1;

  if (!shape->inventory) {
    if (shape->is_doubted)
      mt_xml_set (element, "source", "0", NULL);
    g_hash_table_insert (sources->unlisted, element, shape->path);
    return;
  }

  while (known && !mt_inventory_is_same (known, shape->inventory))
    known = get_inventory (sources, shape->path, ++number);

  if (!known)
    add_source (sources, shape->path, mt_xml_get (element, "file"), shape->inventory);
  mt_xml_write_numbers (element, "source", 1, &(double){ number }, "1");
}

static void
append_numbers (GString *text, MtVec3 numbers, double largest)
{
  for (int i = 0; i < 3; i++) {
    const double number = mt_vec3_get (numbers, i);

    g_string_append_printf (
      text, " %s",
      mt_number_significant (fabs (number) > NOISE * largest ? number : 0, DIGITS).text);
  }
}

static void
write_record (xmlNode *element, const MtBodyRecord *record)
{
  const MtSignature signature = record->signature;
  const double size = mt_signature_get_size (signature);
  g_autoptr (GString) text = g_string_new (mt_number_significant (signature.area, DIGITS).text);

  append_numbers (text, signature.centre, size);
  append_numbers (text, signature.spread.moments, size * size);
  append_numbers (text, signature.spread.products, size * size);
  append_numbers (text, signature.skew, size * size * size);

  mt_xml_set (element, "name", record->name, NULL);
  mt_xml_set (element, "place", record->place, "");
  mt_xml_set (element, "signature", text->str, NULL);
}

void
mt_sources_write (const MtSources *sources, xmlNode *root)
{
  GHashTableIter unlisted;
  gpointer mesh;
  gpointer path;

  g_hash_table_iter_init (&unlisted, sources->unlisted);
  while (g_hash_table_iter_next (&unlisted, &mesh, &path))
    if (g_hash_table_contains (sources->by_path, path))
      mt_xml_set (mesh, "source", "0", NULL);

  for (guint i = 0; i < sources->all->len; i++) {
    const Source *source = sources->all->pdata[i];
    xmlNode *element = mt_xml_add_child (root, "source");

    mt_xml_set (element, "file", source->reference, NULL);
    for (guint k = 0; k < source->inventory->len; k++) {
      const MtBodyRecord *record = mt_inventory_at (source->inventory, k);

      write_record (record->name ? mt_xml_add_child (element, "body") : element, record);
    }
  }
}

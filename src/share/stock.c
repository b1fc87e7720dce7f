#include "share/stock.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/format.h"
#include "formats/packed-mesh.h"
#include "formats/xml/assembly.h"
#include "share/limits.h"
#include "share/travelling.h"

/* A file that has been taken in. */
typedef struct {
  char *path;
  GBytes *bytes;
} Item;

struct MtStock {
  GMutex reading; /* Of the files. It may be held for long, and is taken before the other. */
  MtMeshFiles *files;

  GMutex lock;
  GHashTable *items; /* By their names. */
  GHashTable *names; /* By a digit for the fineness, and the path. */
  gsize brought;     /* By guests, as it is unpacked. */
};

static void
item_free (gpointer data)
{
  Item *item = data;

  g_free (item->path);
  g_bytes_unref (item->bytes);
  g_free (item);
}

MtStock *
mt_stock_new (void)
{
  MtStock *stock = g_new0 (MtStock, 1);

  stock->files = mt_mesh_files_new (NULL, NULL);
  stock->items = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, item_free);
  stock->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return stock;
}

void
mt_stock_free (MtStock *stock)
{
  mt_mesh_files_free (stock->files);
  g_hash_table_unref (stock->items);
  g_hash_table_unref (stock->names);
  g_free (stock);
}

MtScene *
mt_stock_read (MtStock *stock, const char *path, xmlDoc *document, const MtScene *earlier,
               MtWarnings *warnings, GError **error)
{
  g_autoptr (GMutexLocker) reading = g_mutex_locker_new (&stock->reading);

  if (mt_mesh_files_forget_changed (stock->files)) {
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&stock->lock);

    g_hash_table_remove_all (stock->names);
  }

  return mt_assembly_read_again (path, document, earlier, stock->files, warnings, error);
}

/* With the lock held. Of two files with the same content, the first stands for both. */
static void
enter (MtStock *stock, const char *name, const char *path, GBytes *bytes)
{
  const Item *known = g_hash_table_lookup (stock->items, name);

  if (!known || mt_file_get_stamp (known->path) == 0)
    g_hash_table_insert (
      stock->items, g_strdup (name),
      g_memdup2 (&(Item){ g_strdup (path), g_bytes_ref (bytes) }, sizeof (Item)));
}

/* Sets *@bytes to NULL if it cannot be read. */
static gboolean
pack_mesh (MtStock *stock, const MtShape *shape, GBytes **bytes, GError **error)
{
  g_autoptr (GMutexLocker) reading = g_mutex_locker_new (&stock->reading);
  const MtPartFile *file = mt_mesh_files_read (stock->files, shape, NULL);

  if (!file)
    return TRUE;

  *bytes = mt_format_from_path (shape->path) == MT_FORMAT_PACKED
             ? mt_file_read (shape->path, error)
             : mt_packed_mesh_write (file, shape->path, error);
  return *bytes != NULL;
}

static char *
recall_name (MtStock *stock, const char *key)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&stock->lock);

  return g_strdup (g_hash_table_lookup (stock->names, key));
}

static char *
take_in (MtStock *stock, const xmlNode *element, char *path, GError **error)
{
  const char *word = mt_xml_get (element, "fineness");
  const MtFineness fineness = word ? mt_text_index (mt_fineness_names, word) : MT_FINENESS_NORMAL;
  const gboolean is_mesh = mt_xml_is (element, "mesh");
  g_autofree char *key = g_strdup_printf ("%d%s", fineness, path);
  char *name = recall_name (stock, key);

  if (name)
    return name;

  g_autoptr (MtImage) image = is_mesh ? NULL : mt_image_load (path);
  g_autoptr (GBytes) bytes = image ? g_bytes_ref (image->bytes) : NULL;

  if (is_mesh &&
      !pack_mesh (stock, &(MtShape){ .path = path, .fineness = fineness }, &bytes, error))
    return NULL;

  name =
    bytes ? mt_content_get_name (bytes) : g_strdup (is_mesh ? MT_MISSING_MESH : MT_MISSING_TEXTURE);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&stock->lock);

  if (bytes)
    enter (stock, name, path, bytes);
  g_hash_table_insert (stock->names, g_steal_pointer (&key), g_strdup (name));
  return name;
}

gboolean
mt_stock_name_by_content (MtStock *stock, xmlDoc *document, const char *path, GError **error)
{
  mt_travelling_strip (document);

  g_autoptr (GPtrArray) elements = mt_travelling_list_files (document);
  g_autofree char *folder = mt_path_resolve (path, ".");

  for (guint i = 0; i < elements->len; i++) {
    g_autofree char *file =
      g_canonicalize_filename (mt_xml_get (elements->pdata[i], "file"), folder);
    g_autofree char *name = take_in (stock, elements->pdata[i], file, error);

    if (!name)
      return FALSE;
    mt_xml_set (elements->pdata[i], "file", name, NULL);
  }

  return TRUE;
}

/* A file's @name, with that of the part or texture that has it, as a key that is not in @taken. */
static char *
make_key (const xmlNode *element, const char *name, GHashTable *taken)
{
  while (element->parent->parent && element->parent->parent->parent)
    element = element->parent;

  GString *key = g_string_new (mt_xml_get (element, "name"));

  g_string_append_printf (key, "\n%s", name);
  while (g_hash_table_contains (taken, key->str))
    g_string_append_c (key, '+');
  return g_string_free (key, FALSE);
}

/* The elements of @known that name files, by such keys. */
static GHashTable *
index_files (MtStock *stock, xmlDoc *known, const char *path)
{
  g_autoptr (GPtrArray) elements = mt_travelling_list_files (known);
  g_autofree char *folder = mt_path_resolve (path, ".");
  GHashTable *index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < elements->len; i++) {
    xmlNode *element = elements->pdata[i];
    g_autofree char *file = g_canonicalize_filename (mt_xml_get (element, "file"), folder);
    g_autofree char *name =
      mt_travelling_stays_at_home (element) ? NULL : take_in (stock, element, file, NULL);

    if (name)
      g_hash_table_insert (index, make_key (element, name, index), element);
  }

  return index;
}

gboolean
mt_stock_name_by_path (MtStock *stock, xmlDoc *document, xmlDoc *known, const char *path,
                       GError **error)
{
  g_autoptr (GPtrArray) elements = mt_travelling_list_files (document);
  g_autoptr (GHashTable) originals = index_files (stock, known, path);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&stock->lock);

  for (guint i = 0; i < elements->len; i++) {
    xmlNode *element = elements->pdata[i];
    const char *name = mt_xml_get (element, "file");
    char *key = make_key (element, name, taken);
    const xmlNode *original = g_hash_table_lookup (originals, key);
    const Item *item = g_hash_table_lookup (stock->items, name);
    g_autofree char *file = item ? mt_path_relate (path, item->path) : NULL;

    g_hash_table_add (taken, key);
    if (original)
      mt_xml_set (element, "source", mt_xml_get (original, "source"), NULL);
    if (original || item)
      mt_xml_set (element, "file", original ? mt_xml_get (original, "file") : file, NULL);
    else if (mt_content_is_name (name))
      return mt_refuse (error, _ ("The host does not have the file “%s”."), name);
  }

  return TRUE;
}

gboolean
mt_stock_make_room (MtStock *stock, GBytes *bytes, GError **error)
{
  const gsize size = MAX (mt_packed_mesh_measure (bytes), g_bytes_get_size (bytes));
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&stock->lock);

  if (stock->brought + size > MT_MAX_UNPACKED_UPLOADS_BYTES)
    return mt_refuse (error, _ ("Guests have brought as many files as the limit of %u bytes."),
                      MT_MAX_UNPACKED_UPLOADS_BYTES);

  stock->brought += size;
  return TRUE;
}

GBytes *
mt_stock_find (MtStock *stock, const char *name)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&stock->lock);
  const Item *item = g_hash_table_lookup (stock->items, name);

  return item ? g_bytes_ref (item->bytes) : NULL;
}

gboolean
mt_stock_receive (MtStock *stock, const char *name, GBytes *bytes, const char *folder,
                  GError **error)
{
  g_autofree char *true_name = mt_content_get_name (bytes);
  g_autofree char *path = g_build_filename (folder, true_name, NULL);
  g_auto (MtPartFile) file = { 0 };

  if (!g_str_equal (name, true_name))
    return mt_refuse (error, _ ("A file has come that is not what its name says."));
  if ((g_str_has_suffix (name, MT_PACKED_EXTENSION) &&
       !mt_packed_mesh_read (name, bytes, &file, error)) ||
      !mt_file_write_in_folder (path, bytes, error))
    return FALSE;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&stock->lock);

  enter (stock, name, path, bytes);
  return TRUE;
}

char *
mt_stock_hide_paths (MtStock *stock, const char *text, const char *path)
{
  GString *hidden = g_string_new (text);
  g_autofree char *folder = g_strndup (path, (gsize) (strrchr (path, '/') - path) + 1);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&stock->lock);
  GHashTableIter names;
  gpointer key;
  gpointer name;

  g_hash_table_iter_init (&names, stock->names);
  while (strchr (hidden->str, '/') && g_hash_table_iter_next (&names, &key, &name))
    g_string_replace (hidden, (const char *) key + 1, name, 0);

  if (strlen (folder) > 1)
    g_string_replace (hidden, folder, "", 0);
  return g_string_free (hidden, FALSE);
}

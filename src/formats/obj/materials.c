#include "formats/obj/materials.h"

#include "base/file.h"
#include "formats/format.h"
#include "formats/obj/words.h"
#include "formats/textures.h"

#include <limits.h>

struct MtObjMaterials {
  GHashTable *colours; /* MtVec3, by name. */
  GHashTable *maps;    /* MtImage, by the same. They are borrowed from the images. */
  GHashTable *images;
  GHashTable *loaded; /* Paths. */
  GStringChunk *names;
  const char *last; /* Among those. */
};

MtObjMaterials *
mt_obj_materials_new (void)
{
  MtObjMaterials *materials = g_new0 (MtObjMaterials, 1);

  materials->colours = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  materials->maps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  materials->images = mt_images_new ();
  materials->loaded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  materials->names = g_string_chunk_new (256);
  return materials;
}

void
mt_obj_materials_free (MtObjMaterials *materials)
{
  g_hash_table_unref (materials->colours);
  g_hash_table_unref (materials->maps);
  g_hash_table_unref (materials->images);
  g_hash_table_unref (materials->loaded);
  g_string_chunk_free (materials->names);
  g_free (materials);
}

/* Options such as "-s 1 1 1" may stand before the file's name. */
static const MtImage *
find_map (const MtObjMaterials *materials, const char *library, MtObjWords *words)
{
  g_autofree char *rest = mt_obj_take_name (words);

  return mt_images_find (materials->images, library,
                         *rest == '-' && strrchr (rest, ' ') ? strrchr (rest, ' ') + 1 : rest);
}

static void
read_library (MtObjMaterials *materials, const char *path, GBytes *bytes)
{
  MtObjWords words = { .next = mt_format_text_start (bytes) };
  g_autofree char *name = NULL;

  while (mt_obj_next_statement (&words)) {
    if (mt_obj_is_at (&words, "newmtl")) {
      g_free (name);
      name = mt_obj_take_name (&words);
      materials->last = g_string_chunk_insert_const (materials->names, name);
    } else if (name && mt_obj_is_at (&words, "map_kd")) {
      g_hash_table_insert (materials->maps, g_strdup (name),
                           (gpointer) find_map (materials, path, &words));
    } else if (name && mt_obj_is_at (&words, "kd")) {
      float rgb[3] = { 0 };
      const guint count = mt_obj_take_numbers (&words, rgb, 3);
      const MtVec3 colour = { rgb[0], rgb[count == 3 ? 1 : 0], rgb[count == 3 ? 2 : 0] };

      if (count > 0)
        g_hash_table_insert (materials->colours, g_strdup (name),
                             g_memdup2 (&colour, sizeof colour));
    }
  }
}

/* Returns whether there is such a file. */
static gboolean
load (MtObjMaterials *materials, const char *referrer, const char *name)
{
  g_autofree char *path = mt_path_find (referrer, name);

  if (!path || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return FALSE;

  if (g_hash_table_add (materials->loaded, g_strdup (path))) {
    g_autoptr (GBytes) bytes = mt_file_read (path, NULL);

    if (bytes)
      read_library (materials, path, bytes);
  }

  return TRUE;
}

/* A path from another computer leads nowhere here, but its last steps may, from @referrer. */
static gboolean
load_moved (MtObjMaterials *materials, const char *referrer, const char *path)
{
  for (const char *at = path + MIN (strlen (path), PATH_MAX); at > path; at--)
    if ((at[-1] == '/' || at[-1] == '\\') && load (materials, referrer, at))
      return TRUE;

  return FALSE;
}

/* Spaces part several names, but are more often within one. A library that was renamed along with
 * its OBJ file has that file's name. */
const char *
mt_obj_materials_load (MtObjMaterials *materials, const char *referrer, const char *names)
{
  if (load (materials, referrer, names))
    return materials->last;

  g_auto (GStrv) each = g_strsplit (names, " ", -1);
  g_autofree char *own = g_path_get_basename (referrer);
  g_autofree char *namesake =
    g_strdup_printf ("%.*smtl", (int) (strlen (own) - strlen ("obj")), own);
  gboolean found = FALSE;

  for (char **name = each; *name; name++)
    found |= load (materials, referrer, *name);

  if (!found && !load_moved (materials, referrer, names))
    load (materials, referrer, namesake);

  return materials->last;
}

const MtVec3 *
mt_obj_materials_find (const MtObjMaterials *materials, const char *name)
{
  return g_hash_table_lookup (materials->colours, name);
}

const MtImage *
mt_obj_materials_find_image (const MtObjMaterials *materials, const char *name)
{
  return g_hash_table_lookup (materials->maps, name);
}

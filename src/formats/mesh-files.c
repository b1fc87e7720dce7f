#include "formats/mesh-files.h"

#include "base/file.h"
#include "edit/seal.h"
#include "formats/textures.h"
#include "geometry/bodies.h"
#include "geometry/inventory.h"
#include "model/draft.h"

struct MtMeshFiles {
  GHashTable *attempts; /* By fineness and absolute path. */
  GHashTable *images;
  GHashTable *surfaces;         /* MtMesh, by a digest of the numbers that spell it. */
  GHashTable *earlier_surfaces; /* Those of the reading before. */
  const MtProgress *progress;
  MtWarnings *warnings;
};

/* What came of reading a file. */
typedef struct {
  char *path;
  guint64 stamp;
  MtPartFile file;
  GError *error;
  GHashTable *matches; /* By the inventory that was matched with it. */
} Attempt;

static void
attempt_free (gpointer data)
{
  Attempt *attempt = data;

  g_free (attempt->path);
  mt_part_file_clear (&attempt->file);
  g_clear_error (&attempt->error);
  g_hash_table_unref (attempt->matches);
  g_free (attempt);
}

MtMeshFiles *
mt_mesh_files_new (const MtProgress *progress, MtWarnings *warnings)
{
  MtMeshFiles *files = g_new (MtMeshFiles, 1);

  *files = (MtMeshFiles){
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, attempt_free),
    mt_images_new (),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) mt_mesh_unref),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) mt_mesh_unref),
    progress,
    warnings
  };
  return files;
}

void
mt_mesh_files_free (MtMeshFiles *files)
{
  g_hash_table_unref (files->attempts);
  g_hash_table_unref (files->images);
  g_hash_table_unref (files->surfaces);
  g_hash_table_unref (files->earlier_surfaces);
  g_free (files);
}

static gboolean
is_stale (gpointer key, gpointer value, gpointer unused)
{
  const Attempt *attempt = value;

  return mt_file_get_stamp (attempt->path) != attempt->stamp;
}

gboolean
mt_mesh_files_forget_changed (MtMeshFiles *files)
{
  GHashTable *unused = files->earlier_surfaces;

  g_hash_table_remove_all (unused);
  files->earlier_surfaces = files->surfaces;
  files->surfaces = unused;
  return g_hash_table_foreach_remove (files->attempts, is_stale, NULL) > 0;
}

static gboolean
fill_by_name (MtShape *shape, const MtPartFile *file, const char *name)
{
  g_autoptr (GError) error = NULL;
  const MtMeshBody *body = name ? mt_mesh_find_body (file->mesh, name, &error) : NULL;

  if (error) {
    g_prefix_error (&error, "%s: ", shape->path);
    mt_shape_set_problem (shape, error->message);
    return FALSE;
  }

  mt_shape_set_problem (shape, NULL);
  shape->source = mt_mesh_ref (body ? body->mesh : file->mesh);
  shape->declares_unit = mt_part_file_declares_unit (shape->path);

  if (shape->unit_from_file)
    shape->unit = file->unit > 0 ? file->unit : 1;
  if (shape->up_from_file)
    shape->up = file->up;
  return TRUE;
}

gboolean
mt_shape_fill (MtShape *shape, const MtPartFile *file)
{
  return fill_by_name (shape, file, shape->body);
}

static Attempt *
get_attempt (MtMeshFiles *files, const MtShape *shape)
{
  g_autofree char *key = g_strconcat (mt_fineness_names[shape->fineness], shape->path, NULL);
  Attempt *attempt = g_hash_table_lookup (files->attempts, key);

  if (!attempt) {
    attempt = g_new0 (Attempt, 1);
    attempt->path = g_strdup (shape->path);
    attempt->stamp = mt_file_get_stamp (shape->path);
    attempt->matches = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) g_array_unref,
                                              (GDestroyNotify) g_array_unref);
    mt_part_file_read_with (
      shape->path, (MtPartReading){ shape->fineness, files->progress, files->warnings, TRUE },
      &attempt->file, &attempt->error);
    g_hash_table_insert (files->attempts, g_steal_pointer (&key), attempt);
  }

  return attempt;
}

const MtPartFile *
mt_mesh_files_read (MtMeshFiles *files, const MtShape *shape, GError **error)
{
  const Attempt *attempt = get_attempt (files, shape);

  if (attempt->error)
    g_propagate_error (error, g_error_copy (attempt->error));
  return attempt->error ? NULL : &attempt->file;
}

const GArray *
mt_mesh_files_match (MtMeshFiles *files, const MtShape *shape)
{
  const Attempt *attempt = get_attempt (files, shape);

  if (!g_hash_table_contains (attempt->matches, shape->inventory)) {
    g_autoptr (GArray) now = mt_mesh_take_inventory (attempt->file.mesh, shape->body != NULL);

    g_hash_table_insert (attempt->matches, g_array_ref (shape->inventory),
                         mt_inventory_match (shape->inventory, now));
  }

  return g_hash_table_lookup (attempt->matches, shape->inventory);
}

gboolean
mt_mesh_files_has_changed (MtMeshFiles *files, const MtShape *shape)
{
  g_autoptr (GArray) now =
    mt_mesh_take_inventory (get_attempt (files, shape)->file.mesh, shape->body != NULL);

  return !mt_inventory_is_same (shape->inventory, now);
}

/* Sets *@name to what the file calls the shape's body now. FALSE if it has gone. */
static gboolean
recognise (MtMeshFiles *files, const MtShape *shape, const char **name)
{
  *name = shape->body;
  if (!shape->body || !shape->inventory)
    return TRUE;

  const guint index = g_array_index (mt_mesh_files_match (files, shape), MtBodyMatch,
                                     mt_inventory_find (shape->inventory, shape->body))
                        .index;

  if (index != MT_NO_BODY)
    *name =
      g_array_index (mt_mesh_get_bodies (get_attempt (files, shape)->file.mesh), MtMeshBody, index)
        .name;
  return index != MT_NO_BODY;
}

gboolean
mt_mesh_files_fill (MtMeshFiles *files, MtShape *shape)
{
  g_autoptr (GError) error = NULL;
  const MtPartFile *file = mt_mesh_files_read (files, shape, &error);
  const char *name = NULL;

  if (file && recognise (files, shape, &name))
    return fill_by_name (shape, file, name);

  if (file)
    mt_fail_at (&error, shape->path, 0,
                _ ("The file has changed, and no longer holds the body “%s”."), shape->body);
  mt_shape_set_problem (shape, error->message);
  return FALSE;
}

void
mt_mesh_files_adopt (MtMeshFiles *files, MtShape *shape)
{
  const char *name;

  recognise (files, shape, &name);
  mt_shape_set_body (shape, name, get_attempt (files, shape)->file.mesh);
}

GPtrArray *
mt_scene_list_files (const MtScene *scene)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *paths = g_ptr_array_new ();

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const GArray *shapes = mt_scene_part_at (scene, i)->shapes;

    for (guint k = 0; k < shapes->len; k++) {
      char *path = g_array_index (shapes, MtShape, k).path;

      if (path && g_hash_table_add (seen, path))
        g_ptr_array_add (paths, path);
    }
  }

  return paths;
}

static const char *
get_copy (GHashTable *copies, const char *path)
{
  return g_hash_table_contains (copies, path) ? g_hash_table_lookup (copies, path) : path;
}

MtScene *
mt_scene_point_at_copies (const MtScene *scene, GHashTable *copies, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (GHashTable) textures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  GHashTable *own = mt_scene_get_textures (scene);
  g_autoptr (GList) names = own ? g_hash_table_get_keys (own) : NULL;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const GArray *shapes = mt_draft_edit_part (draft, mt_scene_part_at (scene, i)->id)->shapes;

    for (guint k = 0; k < shapes->len; k++) {
      MtShape *shape = &g_array_index (shapes, MtShape, k);
      g_autoptr (GRefString) old = shape->path;

      shape->path = old ? g_ref_string_new (get_copy (copies, old)) : NULL;
    }
  }

  for (const GList *name = names; name; name = name->next)
    if (get_copy (copies, g_hash_table_lookup (own, name->data)))
      g_hash_table_insert (textures, g_strdup (name->data),
                           g_strdup (get_copy (copies, g_hash_table_lookup (own, name->data))));

  mt_draft_set_textures (draft, textures);
  return mt_draft_seal (draft, error);
}

gboolean
mt_scene_check_not_a_source (const MtScene *scene, const char *path, GError **error)
{
  g_autoptr (GPtrArray) files = mt_scene_list_files (scene);

  for (guint i = 0; i < files->len; i++)
    if (mt_file_is_same (path, g_ptr_array_index (files, i)))
      return mt_fail_at (error, path, 0,
                         _ ("A part of the assembly is made of that file. Choose another name."));

  return TRUE;
}

MtImage *
mt_mesh_files_get_image (MtMeshFiles *files, const char *path)
{
  return path ? mt_image_ref (mt_images_load (files->images, path)) : NULL;
}

gboolean
mt_mesh_files_fill_surface (MtMeshFiles *files, MtShape *shape, const char *points,
                            const char *triangles, GError **error)
{
  g_autofree char *numbers = g_strjoin ("/", points, triangles, NULL);
  g_autofree char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, numbers, -1);
  const MtMesh *known = g_hash_table_lookup (files->surfaces, key);

  if (!known)
    known = g_hash_table_lookup (files->earlier_surfaces, key);
  if (known)
    shape->surface = mt_mesh_ref (known);
  if (known || (triangles ? mt_shape_set_polyhedron (shape, points, triangles, error)
                          : mt_shape_set_hull (shape, points, 1, error)))
    g_hash_table_insert (files->surfaces, g_steal_pointer (&key), mt_mesh_ref (shape->surface));

  return shape->surface != NULL;
}

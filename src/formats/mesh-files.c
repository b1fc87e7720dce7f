#include "formats/mesh-files.h"

#include "geometry/bodies.h"

struct MtMeshFiles {
  GHashTable *attempts; /* By fineness and absolute path. */
  const MtProgress *progress;
  MtWarnings *warnings;
};

/* What came of reading a file. */
typedef struct {
  MtPartFile file;
  GError *error;
} Attempt;

static void
attempt_free (gpointer data)
{
  Attempt *attempt = data;

  mt_part_file_clear (&attempt->file);
  g_clear_error (&attempt->error);
  g_free (attempt);
}

MtMeshFiles *
mt_mesh_files_new (const MtProgress *progress, MtWarnings *warnings)
{
  MtMeshFiles *files = g_new (MtMeshFiles, 1);

  *files = (MtMeshFiles){ g_hash_table_new_full (g_str_hash, g_str_equal, g_free, attempt_free),
                          progress, warnings };
  return files;
}

void
mt_mesh_files_free (MtMeshFiles *files)
{
  g_hash_table_unref (files->attempts);
  g_free (files);
}

gboolean
mt_shape_fill (MtShape *shape, const MtPartFile *file)
{
  g_autoptr (GError) error = NULL;
  const MtMeshBody *body = shape->body ? mt_mesh_find_body (file->mesh, shape->body, &error) : NULL;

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
mt_mesh_files_fill (MtMeshFiles *files, MtShape *shape)
{
  g_autofree char *key = g_strconcat (mt_fineness_names[shape->fineness], shape->path, NULL);
  Attempt *attempt = g_hash_table_lookup (files->attempts, key);

  if (!attempt) {
    attempt = g_new0 (Attempt, 1);
    mt_part_file_read_with (shape->path,
                            (MtPartReading){ shape->fineness, files->progress, files->warnings },
                            &attempt->file, &attempt->error);
    g_hash_table_insert (files->attempts, g_steal_pointer (&key), attempt);
  }

  if (attempt->error)
    mt_shape_set_problem (shape, attempt->error->message);
  return !attempt->error && mt_shape_fill (shape, &attempt->file);
}

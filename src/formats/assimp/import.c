#include "formats/assimp/import.h"

#include "base/error.h"
#include "base/limits.h"

#include <assimp/config.h>
#include <locale.h>

/* assimp keeps its log and its last error in globals. */
G_LOCK_DEFINE_STATIC (assimp);

/* glTF faces with a bad index are dropped with no more than a line in the log. */
static void
watch_log (const char *message, char *dropped_faces)
{
  if (strstr (message, "out-of-range indices"))
    *dropped_faces = TRUE;
}

MtAssimpScene *
mt_assimp_import (const char *path, GBytes *bytes, const char *extension, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  struct aiPropertyStore *properties = aiCreatePropertyStore ();
  char dropped_faces = FALSE;
  const struct aiLogStream log = { watch_log, &dropped_faces };
  locale_t plain = newlocale (LC_ALL_MASK, "C", NULL);
  locale_t before = uselocale (plain);

  aiSetImportPropertyInteger (properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);

  /* No post-processing: the mesh builder cuts polygons, and welding in assimp is very slow. */
  G_LOCK (assimp);
  aiAttachLogStream (&log);

  MtAssimpScene *scene = aiImportFileFromMemoryWithProperties (data, (guint) MIN (size, G_MAXUINT),
                                                               0, extension, properties);

  if (dropped_faces)
    mt_fail_at (error, path, 0,
                _ ("An index is out of range: a face names a vertex that does not exist."));
  else if (!scene && strstr (aiGetErrorString (), "bad_alloc"))
    mt_fail_memory (error, path);
  else if (!scene)
    mt_fail_at (error, path, 0, _ ("The file cannot be read: %s"), aiGetErrorString ());

  aiDetachLogStream (&log);
  G_UNLOCK (assimp);

  uselocale (before);
  freelocale (plain);
  aiReleasePropertyStore (properties);

  if (dropped_faces)
    g_clear_pointer (&scene, aiReleaseImport);

  return scene;
}

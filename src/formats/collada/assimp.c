#include "formats/collada/assimp.h"

#include "base/error.h"
#include "base/limits.h"

#include <assimp/config.h>
#include <locale.h>

/* assimp keeps its last error in a global. */
G_LOCK_DEFINE_STATIC (assimp);

MtAssimpScene *
mt_assimp_import (const char *path, GBytes *bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  struct aiPropertyStore *properties = aiCreatePropertyStore ();
  locale_t plain = newlocale (LC_ALL_MASK, "C", NULL);
  locale_t before = uselocale (plain);

  aiSetImportPropertyInteger (properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);

  /* No post-processing: the mesh builder cuts polygons, and welding in assimp is very slow. */
  G_LOCK (assimp);

  MtAssimpScene *scene = aiImportFileFromMemoryWithProperties (data, (guint) MIN (size, G_MAXUINT),
                                                               0, "dae", properties);

  if (!scene && strstr (aiGetErrorString (), "bad_alloc"))
    mt_fail_memory (error, path);
  else if (!scene)
    mt_fail_at (error, path, 0, _ ("The file cannot be read: %s"), aiGetErrorString ());

  G_UNLOCK (assimp);

  uselocale (before);
  freelocale (plain);
  aiReleasePropertyStore (properties);

  return scene;
}

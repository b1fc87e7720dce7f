#include "render/mesh-store.h"

/* Mesa's software renderer keeps several hundred bytes for each triangle that it has yet to draw.
 */
#define MOST_QUEUED_IN_SOFTWARE 50000

static void
free_stored (gpointer data)
{
  MtGlMesh *stored = data;

  mt_gl_vertices_clear (&stored->triangles);
  mt_gl_vertices_clear (&stored->edges);
  g_free (stored);
}

void
mt_mesh_store_init (MtMeshStore *store)
{
  *store = (MtMeshStore){
    .meshes = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) mt_mesh_unref, free_stored),
    .in_software = strstr ((const char *) glGetString (GL_RENDERER), "llvmpipe") != NULL,
  };
}

void
mt_mesh_store_clear (MtMeshStore *store)
{
  g_clear_pointer (&store->meshes, g_hash_table_unref);
}

const MtGlMesh *
mt_mesh_store_get (MtMeshStore *store, const MtMesh *mesh)
{
  MtGlMesh *stored = g_hash_table_lookup (store->meshes, mesh);

  if (!stored) {
    const MtShading *shading = mt_mesh_get_shading (mesh);

    stored = g_new0 (MtGlMesh, 1);
    mt_gl_vertices_upload (&stored->triangles, shading->vertices, GL_STATIC_DRAW);
    mt_gl_vertices_set_order (&stored->triangles, shading->triangles);
    mt_gl_vertices_upload (&stored->edges, shading->edges, GL_STATIC_DRAW);
    g_hash_table_insert (store->meshes, mt_mesh_ref (mesh), stored);
    store->uploads++;
  }

  if (store->in_software && store->queued > MOST_QUEUED_IN_SOFTWARE) {
    glFinish ();
    store->queued = 0;
  }

  store->queued += mesh->n_faces;
  stored->used = TRUE;
  return stored;
}

static gboolean
take_unused (gpointer mesh, gpointer value, gpointer data)
{
  MtGlMesh *stored = value;
  const gboolean unused = !stored->used;

  stored->used = FALSE;
  return unused;
}

void
mt_mesh_store_end_frame (MtMeshStore *store)
{
  store->queued = 0;
  g_hash_table_foreach_remove (store->meshes, take_unused, NULL);
}

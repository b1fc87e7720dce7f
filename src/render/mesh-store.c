#include "render/mesh-store.h"

/* Mesa's software renderer keeps several hundred bytes for each triangle that it has yet to draw.
 */
#define MOST_QUEUED_IN_SOFTWARE 50000

/* In pixels. Every OpenGL ES 3.0 takes this size. */
#define LARGEST_TEXTURE 2048

typedef struct {
  GLuint name; /* 0 if the image cannot be decoded. */
  gboolean used;
} Texture;

static void
free_texture (gpointer data)
{
  glDeleteTextures (1, &((Texture *) data)->name);
  g_free (data);
}

static GLuint
upload_image (const MtImage *image)
{
  int width;
  int height;
  g_autoptr (GBytes) pixels = mt_image_decode (image, LARGEST_TEXTURE, &width, &height);
  GLuint name = 0;

  if (!pixels)
    return 0;

  glGenTextures (1, &name);
  glBindTexture (GL_TEXTURE_2D, name);
  glPixelStorei (GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGB8, width, height, 0, GL_RGB, GL_UNSIGNED_BYTE,
                g_bytes_get_data (pixels, NULL));
  glPixelStorei (GL_UNPACK_ALIGNMENT, 4);
  glGenerateMipmap (GL_TEXTURE_2D);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  return name;
}

gboolean
mt_mesh_store_bind_image (MtMeshStore *store, const MtImage *image)
{
  Texture *texture = g_hash_table_lookup (store->textures, image);

  if (!image)
    return FALSE;
  if (!texture) {
    texture = g_memdup2 (&(Texture){ .name = upload_image (image) }, sizeof (Texture));
    g_hash_table_insert (store->textures, mt_image_ref (image), texture);
  }

  texture->used = TRUE;
  glBindTexture (GL_TEXTURE_2D, texture->name);
  return texture->name != 0;
}

static GArray *
find_spans (const MtMesh *mesh)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (MtGlSpan));
  guint first = 0;

  for (guint face = mesh->images ? 1 : mesh->n_faces; face <= mesh->n_faces; face++) {
    if (face == mesh->n_faces ||
        mt_mesh_get_image (mesh, face) != mt_mesh_get_image (mesh, first)) {
      g_array_append_vals (spans,
                           &(MtGlSpan){ mt_mesh_get_image (mesh, first), first, face - first }, 1);
      first = face;
    }
  }

  return spans;
}

static void
free_stored (gpointer data)
{
  MtGlMesh *stored = data;

  mt_gl_vertices_clear (&stored->triangles);
  mt_gl_vertices_clear (&stored->edges);
  g_array_unref (stored->spans);
  g_free (stored);
}

void
mt_mesh_store_init (MtMeshStore *store)
{
  *store = (MtMeshStore){
    .meshes = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) mt_mesh_unref, free_stored),
    .textures = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) mt_image_unref, free_texture),
    .in_software = strstr ((const char *) glGetString (GL_RENDERER), "llvmpipe") != NULL,
  };
}

void
mt_mesh_store_clear (MtMeshStore *store)
{
  g_clear_pointer (&store->meshes, g_hash_table_unref);
  g_clear_pointer (&store->textures, g_hash_table_unref);
}

const MtGlMesh *
mt_mesh_store_get (MtMeshStore *store, const MtMesh *mesh)
{
  MtGlMesh *stored = g_hash_table_lookup (store->meshes, mesh);

  if (!stored) {
    const MtShading *shading = mt_mesh_get_shading (mesh);

    stored = g_new0 (MtGlMesh, 1);
    stored->spans = find_spans (mesh);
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

/* @offset is that of the flag in @value. */
static gboolean
take_unused (gpointer key, gpointer value, gpointer offset)
{
  gboolean *used = G_STRUCT_MEMBER_P (value, GPOINTER_TO_INT (offset));
  const gboolean unused = !*used;

  *used = FALSE;
  return unused;
}

void
mt_mesh_store_end_frame (MtMeshStore *store)
{
  store->queued = 0;
  g_hash_table_foreach_remove (store->meshes, take_unused,
                               GINT_TO_POINTER (offsetof (MtGlMesh, used)));
  g_hash_table_foreach_remove (store->textures, take_unused,
                               GINT_TO_POINTER (offsetof (Texture, used)));
}

#include "formats/assimp/reader.h"

#include "base/limits.h"
#include "formats/assimp/preflight.h"
#include "geometry/builder.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/scene.h>
#include <locale.h>

typedef const struct aiScene ImportedScene;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ImportedScene, aiReleaseImport)

typedef struct {
  const char *path;
  MtFormat format;
  const struct aiScene *scene;
  MtMeshBuilder *builder;
  gboolean has_lines;
  guint n_nodes;
  GError **error;
} Walk;

/* assimp keeps its log and its last error in globals. */
G_LOCK_DEFINE_STATIC (assimp);

/* glTF faces with a bad index are dropped with no more than a line in the log. */
static void
watch_log (const char *message, char *dropped_faces)
{
  if (strstr (message, "out-of-range indices"))
    *dropped_faces = TRUE;
}

static const struct aiScene *
import (const char *path, GError **error)
{
  struct aiPropertyStore *properties = aiCreatePropertyStore ();
  char dropped_faces = FALSE;
  const struct aiLogStream log = { watch_log, &dropped_faces };
  locale_t plain = newlocale (LC_ALL_MASK, "C", NULL);
  locale_t before = uselocale (plain);

  aiSetImportPropertyInteger (properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);

  /* No post-processing: the mesh builder cuts polygons, and welding in assimp is very slow. */
  G_LOCK (assimp);
  aiAttachLogStream (&log);

  const struct aiScene *scene = aiImportFileExWithProperties (path, 0, NULL, properties);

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

static double
linear_to_srgb (double value)
{
  return value <= 0.0031308 ? 12.92 * value : 1.055 * pow (value, 1 / 2.4) - 0.055;
}

/* glTF's colours are linear; the other formats' are as shown. */
static MtColour
to_colour (const Walk *walk, struct aiColor4D c)
{
  if (walk->format == MT_FORMAT_GLTF || walk->format == MT_FORMAT_GLB)
    return mt_colour_from_shares (linear_to_srgb (c.r), linear_to_srgb (c.g), linear_to_srgb (c.b),
                                  c.a);

  return mt_colour_from_shares (c.r, c.g, c.b, 1);
}

static struct aiColor4D
material_colour (const Walk *walk, const struct aiMesh *mesh)
{
  struct aiColor4D colour = { 0.8F, 0.8F, 0.8F, 1 };
  struct aiString alpha_mode;

  if (walk->format == MT_FORMAT_STL || mesh->mMaterialIndex >= walk->scene->mNumMaterials)
    return colour;

  const struct aiMaterial *material = walk->scene->mMaterials[mesh->mMaterialIndex];

  aiGetMaterialColor (material, AI_MATKEY_COLOR_DIFFUSE, &colour);
  if (aiGetMaterialString (material, "$mat.gltf.alphaMode", 0, 0, &alpha_mode) !=
        aiReturn_SUCCESS ||
      !g_str_equal (alpha_mode.data, "BLEND"))
    colour.a = 1;

  return colour;
}

static MtCorner
read_corner (const Walk *walk, const struct aiMesh *mesh, guint32 vertex, struct aiColor4D material,
             MtColour plain)
{
  MtCorner corner = { .vertex = vertex, .colour = plain };

  /* STL has only the normals of its facets, which would hide that a surface is round. */
  if (walk->format == MT_FORMAT_STL)
    return corner;

  if (mesh->mNormals) {
    corner.normal[0] = mesh->mNormals[vertex].x;
    corner.normal[1] = mesh->mNormals[vertex].y;
    corner.normal[2] = mesh->mNormals[vertex].z;
  }

  if (mesh->mColors[0]) {
    const struct aiColor4D own = mesh->mColors[0][vertex];

    corner.colour = to_colour (walk, (struct aiColor4D){ own.r * material.r, own.g * material.g,
                                                         own.b * material.b, material.a });
  }

  return corner;
}

/* A face with too few corners takes time as well, and so counts as one. */
static guint64
count_mesh (const struct aiMesh *mesh)
{
  guint64 triangles = 0;

  for (guint i = 0; i < mesh->mNumFaces; i++)
    triangles += MAX (mesh->mFaces[i].mNumIndices, 3) - 2;

  return triangles;
}

static guint32
add_vertex (const Walk *walk, struct aiVector3D vertex)
{
  return mt_mesh_builder_add_vertex (walk->builder, mt_vec3 (vertex.x, vertex.y, vertex.z));
}

static gboolean
add_mesh (Walk *walk, const struct aiMesh *mesh, MtTransform transform)
{
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (MtCorner));
  const struct aiColor4D material = material_colour (walk, mesh);
  const MtColour plain = to_colour (walk, material);

  if (mt_transform_determinant (&transform) == 0)
    return mt_fail_at (walk->error, walk->path, 0,
                       _ ("A scale of zero would flatten the geometry."));

  /* Thousands of meshes may each use a little of one long list of vertices. */
  const gboolean uses_few = mesh->mNumVertices > 4 * count_mesh (mesh);

  mt_mesh_builder_begin (walk->builder, transform, MT_DEFAULT_CREASE);
  for (guint i = 0; !uses_few && i < mesh->mNumVertices; i++)
    add_vertex (walk, mesh->mVertices[i]);

  for (guint i = 0; i < mesh->mNumFaces; i++) {
    const struct aiFace *face = &mesh->mFaces[i];

    walk->has_lines |= face->mNumIndices < 3;
    g_array_set_size (corners, face->mNumIndices);

    for (guint k = 0; k < face->mNumIndices; k++) {
      if (face->mIndices[k] >= mesh->mNumVertices)
        return mt_fail_at (
          walk->error, walk->path, 0,
          _ ("An index is out of range: a face names a vertex that does not exist."));

      g_array_index (corners, MtCorner, k) =
        read_corner (walk, mesh, face->mIndices[k], material, plain);
      if (uses_few)
        g_array_index (corners, MtCorner, k).vertex =
          add_vertex (walk, mesh->mVertices[face->mIndices[k]]);
    }

    mt_mesh_builder_add_polygon (walk->builder, (const MtCorner *) corners->data, corners->len);
  }

  return TRUE;
}

static MtTransform
to_transform (const struct aiMatrix4x4 *m)
{
  return (
    MtTransform){ { { m->a1, m->b1, m->c1 }, { m->a2, m->b2, m->c2 }, { m->a3, m->b3, m->c3 } },
                  { m->a4, m->b4, m->c4 } };
}

/* Stops once past the limit. */
static gboolean
count_node (const Walk *walk, const struct aiNode *node, guint depth, guint64 *triangles)
{
  if (depth > MT_MAX_NESTING)
    return mt_fail_nesting (walk->error, walk->path, 0);

  for (guint i = 0; i < node->mNumMeshes && *triangles <= MT_MAX_TRIANGLES; i++)
    if (node->mMeshes[i] < walk->scene->mNumMeshes)
      *triangles += count_mesh (walk->scene->mMeshes[node->mMeshes[i]]);

  for (guint i = 0; i < node->mNumChildren; i++)
    if (!count_node (walk, node->mChildren[i], depth + 1, triangles))
      return FALSE;

  return TRUE;
}

static gboolean
add_node (Walk *walk, const struct aiNode *node, MtTransform transform, guint depth)
{
  /* For COLLADA, assimp's root holds nothing but the unit and the up axis. */
  if (depth > 0 || walk->format != MT_FORMAT_DAE)
    transform = mt_transform_compose (transform, to_transform (&node->mTransformation));

  /* A group of OBJ or a solid of STL may be only a piece of a surface. Names that assimp has made
   * up are in angle brackets, or are its default. */
  const char *name = node->mName.data;
  const gboolean named =
    *name != '<' && !g_str_equal (name, "defaultobject") && !g_str_has_prefix (name, "nodes[");

  mt_mesh_builder_mark (
    walk->builder,
    walk->format == MT_FORMAT_OBJ || walk->format == MT_FORMAT_STL ? 0 : ++walk->n_nodes,
    named ? name : NULL);
  for (guint i = 0; i < node->mNumMeshes && !mt_mesh_builder_is_full (walk->builder); i++)
    if (node->mMeshes[i] < walk->scene->mNumMeshes &&
        !add_mesh (walk, walk->scene->mMeshes[node->mMeshes[i]], transform))
      return FALSE;

  for (guint i = 0; i < node->mNumChildren; i++)
    if (!add_node (walk, node->mChildren[i], transform, depth + 1))
      return FALSE;

  return TRUE;
}

static gboolean
add_root (Walk *walk, const struct aiNode *root)
{
  guint64 triangles = 0;

  return count_node (walk, root, 0, &triangles) &&
         mt_mesh_builder_reserve (walk->builder, triangles, walk->path, walk->error) &&
         add_node (walk, root, MT_TRANSFORM_IDENTITY, 0);
}

gboolean
mt_assimp_read (const char *path, MtFormat format, GBytes *bytes, MtPartFile *file,
                MtWarnings *warnings, GError **error)
{
  if (!mt_preflight (path, format, bytes, file, warnings, error))
    return FALSE;

  g_autoptr (ImportedScene) scene = import (path, error);
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  Walk walk = {
    .path = path, .format = format, .scene = scene, .builder = builder, .error = error
  };

  if (!scene || (scene->mRootNode && !add_root (&walk, scene->mRootNode)))
    return FALSE;
  if (walk.has_lines)
    mt_warn_at (warnings, path, 0, _ ("Skipped lines and points: they have no surface."));

  file->mesh = mt_mesh_builder_finish (builder, path, error);
  return file->mesh != NULL;
}

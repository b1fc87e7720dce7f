#include "formats/collada/reader.h"

#include "base/limits.h"
#include "base/number.h"
#include "formats/collada/assimp.h"
#include "formats/collada/looks.h"
#include "formats/collada/preflight.h"
#include "formats/collada/repair.h"
#include "formats/names.h"
#include "formats/textures.h"
#include "geometry/builder.h"

#include <assimp/material.h>

typedef struct {
  const char *path;
  const struct aiScene *scene;
  MtMeshBuilder *builder;
  GHashTable *images;
  gboolean has_lines;
  guint n_nodes;
  GError **error;
} Walk;

static struct aiColor4D
material_colour (const Walk *walk, const struct aiMesh *mesh)
{
  struct aiColor4D colour = { 0.8F, 0.8F, 0.8F, 1 };

  if (mesh->mMaterialIndex < walk->scene->mNumMaterials)
    aiGetMaterialColor (walk->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_COLOR_DIFFUSE,
                        &colour);

  return colour;
}

static const MtImage *
find_image (const Walk *walk, const struct aiMesh *mesh)
{
  struct aiString name;

  return mesh->mMaterialIndex < walk->scene->mNumMaterials &&
             aiGetMaterialString (walk->scene->mMaterials[mesh->mMaterialIndex],
                                  AI_MATKEY_TEXTURE_DIFFUSE (0), &name) == aiReturn_SUCCESS
           ? mt_images_find (walk->images, walk->path, name.data)
           : NULL;
}

static MtCorner
read_corner (const struct aiMesh *mesh, guint32 vertex, struct aiColor4D material, MtColour plain)
{
  MtCorner corner = { .vertex = vertex, .colour = plain };

  if (mesh->mNormals) {
    corner.normal[0] = mesh->mNormals[vertex].x;
    corner.normal[1] = mesh->mNormals[vertex].y;
    corner.normal[2] = mesh->mNormals[vertex].z;
  }

  if (mesh->mColors[0]) {
    const struct aiColor4D own = mesh->mColors[0][vertex];

    corner.colour =
      mt_colour_from_shares (own.r * material.r, own.g * material.g, own.b * material.b, 1);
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
  g_autoptr (GArray) spots = g_array_new (FALSE, FALSE, sizeof (MtUv));
  const struct aiVector3D *uvs = mesh->mTextureCoords[0];
  const struct aiColor4D material = material_colour (walk, mesh);
  const MtColour plain = mt_colour_from_shares (material.r, material.g, material.b, 1);

  if (mt_transform_determinant (&transform) == 0)
    return mt_fail_at (walk->error, walk->path, 0,
                       _ ("A scale of zero would flatten the geometry."));

  /* Thousands of meshes may each use a little of one long list of vertices. */
  const gboolean uses_few = mesh->mNumVertices > 4 * count_mesh (mesh);

  mt_mesh_builder_begin (walk->builder, transform, MT_DEFAULT_CREASE);
  mt_mesh_builder_set_image (walk->builder, uvs ? find_image (walk, mesh) : NULL);
  for (guint i = 0; !uses_few && i < mesh->mNumVertices; i++)
    add_vertex (walk, mesh->mVertices[i]);

  for (guint i = 0; i < mesh->mNumFaces; i++) {
    const struct aiFace *face = &mesh->mFaces[i];

    walk->has_lines |= face->mNumIndices < 3;
    g_array_set_size (corners, face->mNumIndices);
    if (uvs)
      g_array_set_size (spots, face->mNumIndices);

    for (guint k = 0; k < face->mNumIndices; k++) {
      if (face->mIndices[k] >= mesh->mNumVertices)
        return mt_fail_at (
          walk->error, walk->path, 0,
          _ ("An index is out of range: a face names a vertex that does not exist."));

      g_array_index (corners, MtCorner, k) = read_corner (mesh, face->mIndices[k], material, plain);
      if (uvs)
        g_array_index (spots, MtUv, k) =
          (MtUv){ uvs[face->mIndices[k]].x, 1 - uvs[face->mIndices[k]].y };
      if (uses_few)
        g_array_index (corners, MtCorner, k).vertex =
          add_vertex (walk, mesh->mVertices[face->mIndices[k]]);
    }

    mt_mesh_builder_add_mapped_polygon (walk->builder, (const MtCorner *) corners->data,
                                        uvs ? (const MtUv *) spots->data : NULL, corners->len);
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
add_node (Walk *walk, const struct aiNode *node, MtTransform transform, guint depth, guint group)
{
  const char *name = mt_filter_made_up_name (node->mName.data);

  /* assimp's root holds nothing but the unit and the up axis. */
  if (depth > 0)
    transform = mt_transform_compose (transform, to_transform (&node->mTransformation));

  if (node->mNumChildren > 0)
    group = mt_mesh_builder_add_group (walk->builder, group, name);

  mt_mesh_builder_mark (walk->builder, ++walk->n_nodes, name);
  mt_mesh_builder_set_group (walk->builder, group);
  for (guint i = 0; i < node->mNumMeshes && !mt_mesh_builder_is_full (walk->builder); i++)
    if (node->mMeshes[i] < walk->scene->mNumMeshes &&
        !add_mesh (walk, walk->scene->mMeshes[node->mMeshes[i]], transform))
      return FALSE;

  for (guint i = 0; i < node->mNumChildren; i++)
    if (!add_node (walk, node->mChildren[i], transform, depth + 1, group))
      return FALSE;

  return TRUE;
}

static gboolean
add_root (Walk *walk, const struct aiNode *root)
{
  guint64 triangles = 0;

  return count_node (walk, root, 0, &triangles) &&
         mt_mesh_builder_reserve (walk->builder, triangles, walk->path, walk->error) &&
         add_node (walk, root, MT_TRANSFORM_IDENTITY, 0, 0);
}

/* Takes the unit out of the document, since assimp fails on one with a decimal comma. */
static gboolean
take_asset (const char *path, xmlNode *root, MtPartFile *file, GError **error)
{
  const xmlNode *asset = mt_xml_find_child (root, "asset");
  xmlNode *unit = mt_xml_find_child (asset, "unit");
  g_autofree char *size = g_strdup (mt_xml_get (unit, "meter"));
  g_autofree char *written = mt_xml_get_content (mt_xml_find_child (asset, "up_axis"));
  g_autofree char *axis = g_ascii_strup (written, -1);
  double metres = 1;

  if (size &&
      !(mt_number_parse (g_strdelimit (size, ",", '.'), &metres) && metres * 1000 >= MT_MIN_SCALE))
    return mt_fail_at (error, path, mt_xml_line (unit),
                       _ ("The unit “%s” is not a positive number."), mt_xml_get (unit, "meter"));

  file->unit = metres * 1000;
  file->up = MT_AXIS_Y;
  if (strstr (axis, "X_UP"))
    file->up = MT_AXIS_X;
  if (strstr (axis, "Z_UP"))
    file->up = MT_AXIS_Z;

  mt_xml_remove (unit);
  return TRUE;
}

static MtAssimpScene *
import (const char *path, xmlDoc *document, MtWarnings *warnings, GError **error)
{
  xmlNode *root = xmlDocGetRootElement (document);
  g_autoptr (MtWarnings) skipped = mt_warnings_new ();

  if (!mt_collada_preflight (path, root, skipped, error))
    return NULL;

  for (guint i = 0; i < skipped->len; i++)
    mt_warn_at (warnings, NULL, 0, "%s", (const char *) g_ptr_array_index (skipped, i));

  g_autoptr (GBytes) bytes = mt_xml_to_bytes (document);

  return mt_assimp_import (path, bytes, error);
}

/* assimp refuses the whole file for a fault in a normal, a material or a light. */
static MtAssimpScene *
import_geometry (const char *path, xmlDoc *document, MtWarnings *warnings, GError **error)
{
  MtAssimpScene *scene = import (path, document, warnings, NULL);

  if (scene)
    return scene;

  mt_collada_drop_looks (xmlDocGetRootElement (document));
  scene = import (path, document, warnings, error);
  if (scene)
    mt_warn_at (warnings, path, 0,
                _ ("Ignored the normals, colours and materials, since some of them are damaged."));

  return scene;
}

gboolean
mt_collada_read (const char *path, GBytes *bytes, MtPartFile *file, MtWarnings *warnings,
                 GError **error)
{
  g_autoptr (xmlDoc) document = mt_xml_parse (path, bytes, MT_XML_LONG_TEXT, error);
  xmlNode *root = document ? xmlDocGetRootElement (document) : NULL;

  if (!document)
    return FALSE;
  if (!mt_xml_is (root, "COLLADA"))
    return mt_fail_at (error, path, 0, _ ("This XML is not COLLADA."));
  if (!take_asset (path, root, file, error) || !mt_collada_repair_polygons (path, root, error))
    return FALSE;

  g_autoptr (MtAssimpScene) scene = import_geometry (path, document, warnings, error);
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  g_autoptr (GHashTable) images = mt_images_new ();
  Walk walk = {
    .path = path, .scene = scene, .builder = builder, .images = images, .error = error
  };

  g_clear_pointer (&document, xmlFreeDoc);
  if (!scene || (scene->mRootNode && !add_root (&walk, scene->mRootNode)))
    return FALSE;

  file->has_lines = walk.has_lines;
  file->mesh = mt_mesh_builder_finish (builder, path, error);
  return file->mesh != NULL;
}

/* A first walk counts and places the nodes, since a small file can stand for gigabytes of
 * triangles, and a skin needs its joints. The second adds the meshes. */
#include "formats/gltf/reader.h"

#include "base/limits.h"
#include "formats/gltf/accessor.h"
#include "formats/gltf/primitive.h"
#include "formats/names.h"

/* Exporters round a quaternion's components to a few digits. */
#define QUATERNION_SLACK 0.01

/* Each morph target in use takes another pass over the triangles of its primitive. */
#define MOST_MORPHED_TRIANGLES (10 * (guint64) MT_MAX_TRIANGLES)

typedef struct {
  MtGltf *gltf;
  MtMeshBuilder *builder; /* NULL on the first walk. */
  GHashTable *frames;     /* MtTransform in the scene, by node. */
  GHashTable *skins;      /* GArray of MtTransform, by skin. */
  guint64 n_nodes;
  guint64 n_primitives;
  guint64 triangles;
  guint64 morphed_triangles;
  guint n_bodies;
  guint group; /* The one that is being walked. */
  GError **error;
} Walk;

/* The copies of EXT_mesh_gpu_instancing. */
typedef struct {
  MtGltfAccessor translations, rotations, scales;
  guint count;
} Copies;

static MtTransform
from_matrix (const double *m)
{
  return (MtTransform){ { { m[0], m[1], m[2] }, { m[4], m[5], m[6] }, { m[8], m[9], m[10] } },
                        { m[12], m[13], m[14] } };
}

/* @q is x, y, z and w, of any length but zero. */
static MtTransform
from_steps (MtVec3 translation, const double *q, MtVec3 scale)
{
  const MtVec3 axis = { q[0], q[1], q[2] };
  const double twice = 2 / (mt_vec3_dot (axis, axis) + q[3] * q[3]);
  MtTransform transform = mt_transform_translation (translation);

  for (int i = 0; i < 3; i++) {
    const MtVec3 across = mt_vec3_scale (mt_vec3_cross (axis, transform.axes[i]), twice);
    const MtVec3 turned =
      mt_vec3_add (mt_vec3_step (transform.axes[i], across, q[3]), mt_vec3_cross (axis, across));

    transform.axes[i] = mt_vec3_scale (turned, mt_vec3_get (scale, i));
  }

  return transform;
}

static gboolean
check_rotation (const Walk *walk, const double *q)
{
  return fabs (hypot (hypot (q[0], q[1]), hypot (q[2], q[3])) - 1) <= QUATERNION_SLACK ||
         mt_fail_at (walk->error, walk->gltf->path, 0,
                     _ ("The rotation of a node is not a unit quaternion."));
}

/* An empty list leaves @values as they are. */
static gboolean
get_numbers (const Walk *walk, JsonNode *node, const char *name, guint count, double *values)
{
  JsonNode *list = mt_gltf_get (node, name);

  return (list && JSON_NODE_HOLDS_ARRAY (list) && mt_gltf_get_length (list) == 0) ||
         mt_gltf_get_numbers (node, name, count, values) ||
         mt_gltf_fail_property (walk->gltf, name, walk->error);
}

static gboolean
apply_transform (const Walk *walk, JsonNode *node, MtTransform *transform)
{
  double matrix[] = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 };
  double t[] = { 0, 0, 0 };
  double q[] = { 0, 0, 0, 1 };
  double s[] = { 1, 1, 1 };

  if (!get_numbers (walk, node, "matrix", 16, matrix) ||
      !get_numbers (walk, node, "translation", 3, t) ||
      !get_numbers (walk, node, "rotation", 4, q) || !get_numbers (walk, node, "scale", 3, s) ||
      !check_rotation (walk, q))
    return FALSE;

  *transform = mt_transform_compose (
    *transform, mt_gltf_get (node, "matrix")
                  ? from_matrix (matrix)
                  : from_steps (mt_vec3 (t[0], t[1], t[2]), q, mt_vec3 (s[0], s[1], s[2])));
  return TRUE;
}

static gboolean
open_copies (const Walk *walk, JsonNode *node, Copies *copies)
{
  JsonNode *attributes =
    mt_gltf_get (mt_gltf_get_extension (node, "EXT_mesh_gpu_instancing"), "attributes");

  if (!mt_gltf_accessor_open (walk->gltf, attributes, "TRANSLATION", 3, &copies->translations,
                              walk->error) ||
      !mt_gltf_accessor_open (walk->gltf, attributes, "ROTATION", 4, &copies->rotations,
                              walk->error) ||
      !mt_gltf_accessor_open (walk->gltf, attributes, "SCALE", 3, &copies->scales, walk->error))
    return FALSE;

  copies->count = MAX (copies->translations.count, copies->rotations.count);
  copies->count = MAX (copies->count, MAX (copies->scales.count, 1));
  return TRUE;
}

/* Leaves *@joints NULL if the node has no skin. A joint outside the scene stays where it was bound.
 */
static gboolean
pose_skin (const Walk *walk, JsonNode *node, GArray **joints)
{
  JsonNode *skin = mt_gltf_follow (walk->gltf, "skins", mt_gltf_get (node, "skin"));
  JsonNode *indices = mt_gltf_get (skin, "joints");
  MtGltfAccessor inverses;

  *joints = g_hash_table_lookup (walk->skins, skin);
  if (*joints || !skin)
    return TRUE;
  if (!mt_gltf_accessor_open (walk->gltf, skin, "inverseBindMatrices", 16, &inverses, walk->error))
    return FALSE;

  *joints = g_array_new (FALSE, FALSE, sizeof (MtTransform));
  g_hash_table_insert (walk->skins, skin, *joints);

  for (guint i = 0; i < mt_gltf_get_length (indices); i++) {
    const MtTransform *frame = g_hash_table_lookup (
      walk->frames, mt_gltf_follow (walk->gltf, "nodes", mt_gltf_get_element (indices, i)));
    double inverse[] = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 };

    mt_gltf_accessor_read (&inverses, i, 16, inverse);

    const MtTransform joint =
      frame ? mt_transform_compose (*frame, from_matrix (inverse)) : MT_TRANSFORM_IDENTITY;

    g_array_append_val (*joints, joint);
  }

  return TRUE;
}

static gboolean
count_mesh (Walk *walk, JsonNode *primitives, JsonNode *weights, guint copies)
{
  const char *path = walk->gltf->path;
  guint in_use = 0;

  walk->n_nodes += copies - 1;
  walk->n_primitives += (guint64) copies * mt_gltf_get_length (primitives) *
                        (1 + MIN (mt_gltf_get_length (weights), G_MAXUINT16) / 100);
  if (walk->n_nodes > MT_MAX_SCENE_NODES)
    return mt_fail_node_count (walk->error, path, 0, MT_MAX_SCENE_NODES);
  if (walk->n_primitives > MT_MAX_INSTANCES || mt_gltf_get_length (weights) > MT_MAX_FIELD_ITEMS)
    return mt_fail_node_count (walk->error, path, 0, MT_MAX_INSTANCES);

  for (guint i = 0; i < mt_gltf_get_length (weights); i++)
    in_use += mt_gltf_to_number (mt_gltf_get_element (weights, i), 0) != 0;

  for (guint i = 0; i < mt_gltf_get_length (primitives); i++) {
    const guint64 triangles =
      copies * mt_gltf_primitive_count_triangles (walk->gltf, mt_gltf_get_element (primitives, i));

    walk->triangles += triangles;
    walk->morphed_triangles += triangles * in_use;
    if (walk->triangles > MT_MAX_TRIANGLES || walk->morphed_triangles > MOST_MORPHED_TRIANGLES)
      return mt_fail_triangle_count (walk->error, path, 0);
  }

  return TRUE;
}

/* Each copy is a body. */
static gboolean
add_copy (Walk *walk, JsonNode *node, JsonNode *primitives, MtGltfPlacement placement,
          const Copies *copies, guint index)
{
  const char *name = mt_gltf_get_text (node, "name");
  double q[] = { 0, 0, 0, 1 };

  mt_gltf_accessor_read (&copies->rotations, index, 4, q);
  if (!check_rotation (walk, q))
    return FALSE;

  placement.transform = mt_transform_compose (
    placement.transform,
    from_steps (mt_gltf_accessor_get_vec3 (&copies->translations, index, MT_VEC3_ZERO), q,
                mt_gltf_accessor_get_vec3 (&copies->scales, index, MT_VEC3_ONE)));

  mt_mesh_builder_mark (walk->builder, ++walk->n_bodies, mt_filter_made_up_name (name));
  mt_mesh_builder_set_group (walk->builder, walk->group);
  for (guint i = 0; i < mt_gltf_get_length (primitives); i++)
    if (!mt_gltf_primitive_add (walk->gltf, mt_gltf_get_element (primitives, i), &placement,
                                walk->builder, walk->error))
      return FALSE;

  return TRUE;
}

static gboolean
walk_mesh (Walk *walk, JsonNode *node, MtTransform transform)
{
  JsonNode *mesh = mt_gltf_follow (walk->gltf, "meshes", mt_gltf_get (node, "mesh"));
  JsonNode *primitives = mt_gltf_get (mesh, "primitives");
  MtGltfPlacement placement = {
    .transform = transform,
    .weights = mt_gltf_get (mt_gltf_get (node, "weights") ? node : mesh, "weights"),
  };
  Copies copies;

  if (!mesh)
    return mt_gltf_fail_property (walk->gltf, "mesh", walk->error);
  if (!open_copies (walk, node, &copies))
    return FALSE;
  if (!walk->builder)
    return count_mesh (walk, primitives, placement.weights, copies.count);
  if (!pose_skin (walk, node, &placement.joints))
    return FALSE;

  for (guint i = 0; i < copies.count; i++)
    if (!add_copy (walk, node, primitives, placement, &copies, i))
      return FALSE;

  return TRUE;
}

static gboolean walk_nodes (Walk *walk, JsonNode *indices, MtTransform transform, guint depth);

/* A node that includes itself shows as nesting without end. */
static gboolean
walk_node (Walk *walk, JsonNode *node, MtTransform transform, guint depth)
{
  if (!node)
    return mt_gltf_fail_property (walk->gltf, depth > 1 ? "children" : "nodes", walk->error);
  if (depth > MT_MAX_NESTING)
    return mt_fail_nesting (walk->error, walk->gltf->path, 0);
  if (!walk->builder && ++walk->n_nodes > MT_MAX_SCENE_NODES)
    return mt_fail_node_count (walk->error, walk->gltf->path, 0, MT_MAX_SCENE_NODES);
  if (!apply_transform (walk, node, &transform))
    return FALSE;

  if (!walk->builder)
    g_hash_table_insert (walk->frames, node, g_memdup2 (&transform, sizeof transform));

  JsonNode *children = mt_gltf_get (node, "children");
  const guint parent = walk->group;

  if (walk->builder && mt_gltf_get_length (children) > 0)
    walk->group = mt_mesh_builder_add_group (
      walk->builder, parent, mt_filter_made_up_name (mt_gltf_get_text (node, "name")));

  const gboolean walked = (!mt_gltf_get (node, "mesh") || walk_mesh (walk, node, transform)) &&
                          walk_nodes (walk, children, transform, depth + 1);

  walk->group = parent;
  return walked;
}

static gboolean
walk_nodes (Walk *walk, JsonNode *indices, MtTransform transform, guint depth)
{
  for (guint i = 0; i < mt_gltf_get_length (indices); i++)
    if (!walk_node (walk, mt_gltf_follow (walk->gltf, "nodes", mt_gltf_get_element (indices, i)),
                    transform, depth))
      return FALSE;

  return TRUE;
}

/* For a file with no scene: every node that is not a child. */
static gboolean
walk_orphans (Walk *walk)
{
  JsonNode *nodes = mt_gltf_get (walk->gltf->root, "nodes");
  g_autoptr (GHashTable) children = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < mt_gltf_get_length (nodes); i++) {
    JsonNode *indices = mt_gltf_get (mt_gltf_get_element (nodes, i), "children");

    for (guint k = 0; k < mt_gltf_get_length (indices); k++)
      g_hash_table_add (children,
                        mt_gltf_follow (walk->gltf, "nodes", mt_gltf_get_element (indices, k)));
  }

  for (guint i = 0; i < mt_gltf_get_length (nodes); i++)
    if (!g_hash_table_contains (children, mt_gltf_get_element (nodes, i)) &&
        !walk_node (walk, mt_gltf_get_element (nodes, i), MT_TRANSFORM_IDENTITY, 1))
      return FALSE;

  return TRUE;
}

static gboolean
walk_scene (Walk *walk)
{
  JsonNode *scenes = mt_gltf_get (walk->gltf->root, "scenes");
  const gint64 chosen = mt_gltf_get_size (walk->gltf->root, "scene", 0);

  if (mt_gltf_get_length (scenes) == 0)
    return walk_orphans (walk);
  if (chosen < 0 || chosen >= mt_gltf_get_length (scenes))
    return mt_gltf_fail_property (walk->gltf, "scene", walk->error);

  return walk_nodes (walk, mt_gltf_get (mt_gltf_get_element (scenes, (guint) chosen), "nodes"),
                     MT_TRANSFORM_IDENTITY, 1);
}

gboolean
mt_gltf_read (const char *path, MtFormat format, GBytes *bytes, MtPartFile *file,
              MtWarnings *warnings, GError **error)
{
  g_auto (MtGltf) gltf = { 0 };
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  g_autoptr (GHashTable) frames = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) skins =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  Walk walk = { .gltf = &gltf, .frames = frames, .skins = skins, .error = error };

  if (!mt_gltf_open (&gltf, path, format, bytes, warnings, error) || !walk_scene (&walk) ||
      !mt_mesh_builder_reserve (builder, walk.triangles, path, error))
    return FALSE;

  walk.builder = builder;
  if (!walk_scene (&walk))
    return FALSE;

  file->has_lines = gltf.has_lines;
  file->unit = 1000;
  file->up = MT_AXIS_Y;
  file->mesh = mt_mesh_builder_finish (builder, path, error);
  return file->mesh != NULL;
}

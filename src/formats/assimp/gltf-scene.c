/* What is missing or of the wrong type counts as nothing here: assimp will name it. */
#include "formats/assimp/gltf-scene.h"

#include "base/limits.h"

#define COMPONENT_FLOAT 5126
#define MODE_TRIANGLE_STRIP 5

typedef struct {
  const char *path;
  JsonNode *root;
  guint instances;
  double triangles; /* Of each mesh once. */
  double vertices;
  MtWarnings *warnings;
  GError **error;
} Check;

static JsonNode *
get_member (JsonNode *object, const char *name)
{
  return object && JSON_NODE_HOLDS_OBJECT (object)
           ? json_object_get_member (json_node_get_object (object), name)
           : NULL;
}

static double
get_number (JsonNode *value, double fallback)
{
  return value && JSON_NODE_HOLDS_VALUE (value) ? json_node_get_double (value) : fallback;
}

/* An element of the array that is the member @name of @object. */
static JsonNode *
get_element (JsonNode *object, const char *name, double index)
{
  JsonNode *member = get_member (object, name);
  JsonArray *array = member && JSON_NODE_HOLDS_ARRAY (member) ? json_node_get_array (member) : NULL;

  return array && index >= 0 && index < json_array_get_length (array)
           ? json_array_get_element (array, (guint) index)
           : NULL;
}

/* The element of a top-level list that @index stands for. */
static JsonNode *
follow (const Check *check, const char *list, JsonNode *index)
{
  return get_element (check->root, list, get_number (index, -1));
}

static double
count_of (JsonNode *accessor)
{
  return MAX (get_number (get_member (accessor, "count"), 0), 0);
}

static gboolean
check_primitive (Check *check, JsonNode *primitive)
{
  JsonNode *positions =
    follow (check, "accessors", get_member (get_member (primitive, "attributes"), "POSITION"));
  JsonNode *indices = follow (check, "accessors", get_member (primitive, "indices"));
  const double corners = count_of (indices ? indices : positions);

  if (get_number (get_member (positions, "componentType"), COMPONENT_FLOAT) != COMPONENT_FLOAT)
    return mt_gltf_refuse_extension (check->path, "KHR_mesh_quantization", check->error);

  check->vertices += count_of (positions);
  check->triangles +=
    get_number (get_member (primitive, "mode"), 0) >= MODE_TRIANGLE_STRIP ? corners : corners / 3;

  return (check->triangles <= MT_MAX_TRIANGLES && check->vertices <= 3 * MT_MAX_TRIANGLES) ||
         mt_fail_triangle_count (check->error, check->path, 0);
}

static gboolean
check_meshes (Check *check)
{
  JsonNode *mesh;
  JsonNode *primitive;

  for (guint i = 0; (mesh = get_element (check->root, "meshes", i)); i++)
    for (guint k = 0; (primitive = get_element (mesh, "primitives", k)); k++)
      if (!check_primitive (check, primitive))
        return FALSE;

  return TRUE;
}

static gboolean
has_weights (JsonNode *holder)
{
  JsonNode *weight;

  for (guint i = 0; (weight = get_element (holder, "weights", i)); i++)
    if (get_number (weight, 0) != 0)
      return TRUE;

  return FALSE;
}

/* The standard lets a reader do without these, but the solid is then not the one that was meant. */
static void
warn_of_omissions (const Check *check, JsonNode *node)
{
  JsonNode *mesh = follow (check, "meshes", get_member (node, "mesh"));

  if (get_member (get_member (node, "extensions"), "EXT_mesh_gpu_instancing"))
    mt_warn_at (
      check->warnings, check->path, 0,
      _ (
        "Skipped the copies of a mesh that EXT_mesh_gpu_instancing makes. Export the file without it."));
  if (has_weights (get_member (node, "weights") ? node : mesh))
    mt_warn_at (check->warnings, check->path, 0,
                _ ("Ignored the weights of morph targets: a mesh has its base shape."));
}

/* The levels from @node down, counting no further than one past the limit. A node that includes
 * itself shows as nesting without end. */
static guint
measure_height (const Check *check, GHashTable *heights, JsonNode *node, guint depth)
{
  guint height = GPOINTER_TO_UINT (g_hash_table_lookup (heights, node));
  JsonNode *index;

  if (height > 0 || depth > MT_MAX_NESTING)
    return height > 0 ? height : depth;

  for (guint i = 0; height < MT_MAX_NESTING && (index = get_element (node, "children", i)); i++) {
    const guint below = measure_height (check, heights, follow (check, "nodes", index), depth + 1);

    height = MAX (height, below);
  }

  g_hash_table_insert (heights, node, GUINT_TO_POINTER (height + 1));
  return height + 1;
}

/* Skins and animations lead assimp to nodes outside any scene, and it recurses without a limit. */
static gboolean
check_nesting (const Check *check)
{
  g_autoptr (GHashTable) heights = g_hash_table_new (NULL, NULL);
  JsonNode *node;

  for (guint i = 0; (node = get_element (check->root, "nodes", i)); i++)
    if (measure_height (check, heights, node, 1) > MT_MAX_NESTING)
      return mt_fail_nesting (check->error, check->path, 0);

  return TRUE;
}

static gboolean
check_nodes (Check *check, JsonNode *parent, const char *list)
{
  JsonNode *index;

  for (guint i = 0; (index = get_element (parent, list, i)); i++) {
    JsonNode *node = follow (check, "nodes", index);

    if (++check->instances > MT_MAX_SCENE_NODES)
      return mt_fail_node_count (check->error, check->path, 0, MT_MAX_SCENE_NODES);

    warn_of_omissions (check, node);
    if (!check_nodes (check, node, "children"))
      return FALSE;
  }

  return TRUE;
}

gboolean
mt_gltf_refuse_extension (const char *path, const char *name, GError **error)
{
  return mt_fail_at (
    error, path, 0,
    _ ("The file requires the glTF extension %s, which Mortise does not read. Export it without."),
    name);
}

gboolean
mt_gltf_check_scene (const char *path, JsonNode *root, MtWarnings *warnings, GError **error)
{
  Check check = { .path = path, .root = root, .warnings = warnings, .error = error };
  JsonNode *scene = get_element (root, "scenes", get_number (get_member (root, "scene"), 0));

  return check_nesting (&check) && check_nodes (&check, scene, "nodes") && check_meshes (&check);
}

/* The pass that gives parsed nodes their meaning: it walks the groups and collects the shapes. */
#include "formats/vrml/reader.h"

#include "base/file.h"
#include "base/limits.h"
#include "formats/vrml/fields.h"
#include "formats/vrml/geometry.h"
#include "formats/vrml/parser.h"

typedef struct {
  MtMeshBuilder *builder;
  GHashTable *files;   /* MtVrmlFile by absolute path: each is parsed once. */
  GHashTable *open;    /* The files that are being walked. */
  GHashTable *skipped; /* The nodes that have been looked at and left out. */
  guint depth;
  guint instances;
  MtWarnings *warnings;
  GError **error;
} Walk;

static gboolean walk_node (Walk *walk, const MtVrmlNode *node, MtTransform transform);

static gboolean
skip (Walk *walk, const MtVrmlNode *node)
{
  if (g_hash_table_add (walk->skipped, (gpointer) node) && mt_vrml_holds_geometry (node))
    mt_warn_at (walk->warnings, node->file->path, node->line,
                _ ("Skipped the %s node and its geometry: Mortise does not read that kind."),
                node->type);

  return TRUE;
}

static gboolean
walk_children (Walk *walk, const MtVrmlNode *node, MtTransform transform)
{
  const MtVrmlField *children = mt_vrml_node_get_field (node, "children");

  for (guint i = 0; children && children->nodes && i < children->nodes->len; i++)
    if (!walk_node (walk, g_ptr_array_index (children->nodes, i), transform))
      return FALSE;

  return TRUE;
}

static gboolean
get_rotation (const MtVrmlNode *node, const char *name, MtTransform *rotation, GError **error)
{
  double values[] = { 0, 0, 1, 0 };
  const gboolean read = mt_vrml_node_get_numbers (node, name, 4, values, error);

  *rotation = mt_transform_rotation (mt_vec3 (values[0], values[1], values[2]), values[3]);
  return read;
}

static gboolean
walk_transform (Walk *walk, const MtVrmlNode *node, MtTransform transform)
{
  MtVec3 translation = MT_VEC3_ZERO;
  MtVec3 centre = MT_VEC3_ZERO;
  MtVec3 scale = MT_VEC3_ONE;
  MtTransform rotation;
  MtTransform scale_axes;

  if (!mt_vrml_node_get_vec3 (node, "translation", &translation, walk->error) ||
      !mt_vrml_node_get_vec3 (node, "center", &centre, walk->error) ||
      !mt_vrml_node_get_vec3 (node, "scale", &scale, walk->error) ||
      !get_rotation (node, "rotation", &rotation, walk->error) ||
      !get_rotation (node, "scaleOrientation", &scale_axes, walk->error))
    return FALSE;

  if (scale.x == 0 || scale.y == 0 || scale.z == 0)
    return !mt_vrml_holds_geometry (node) ||
           mt_fail_at (walk->error, node->file->path, mt_vrml_node_get_field (node, "scale")->line,
                       _ ("A scale of zero would flatten the geometry."));

  const MtTransform steps[] = {
    mt_transform_translation (mt_vec3_add (translation, centre)),
    rotation,
    scale_axes,
    mt_transform_scaling (scale),
    mt_transform_invert (scale_axes),
    mt_transform_translation (mt_vec3_scale (centre, -1)),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    transform = mt_transform_compose (transform, steps[i]);

  return walk_children (walk, node, transform);
}

static gboolean
read_colour (const MtVrmlNode *shape, MtColour *colour, GError **error)
{
  const MtVrmlNode *material =
    mt_vrml_node_get_node (mt_vrml_node_get_node (shape, "appearance"), "material");
  MtVec3 diffuse = { 0.8, 0.8, 0.8 };
  MtVec3 emissive = MT_VEC3_ZERO;
  double transparency = 0;

  if (!mt_vrml_node_get_vec3 (material, "diffuseColor", &diffuse, error) ||
      !mt_vrml_node_get_vec3 (material, "emissiveColor", &emissive, error) ||
      !mt_vrml_node_get_numbers (material, "transparency", 1, &transparency, error))
    return FALSE;

  const MtVec3 lit = mt_vec3_max (diffuse, emissive);

  *colour =
    material ? mt_colour_from_shares (lit.x, lit.y, lit.z, 1 - transparency) : MT_COLOUR_DEFAULT;
  return TRUE;
}

static gboolean
walk_shape (Walk *walk, const MtVrmlNode *node, MtTransform transform)
{
  const MtVrmlNode *geometry = mt_vrml_node_get_node (node, "geometry");
  const MtVrmlGeometryFunc add = mt_vrml_geometry_lookup (geometry);
  MtVrmlPatch patch = { .builder = walk->builder, .transform = transform };

  if (!add)
    return !geometry || skip (walk, geometry);

  return read_colour (node, &patch.colour, walk->error) && add (geometry, &patch, walk->error);
}

/* Of an Inline's alternatives, the first that exists, or else the first that is local. */
static char *
choose_path (const MtVrmlNode *node, const GPtrArray *urls)
{
  g_autofree char *first = NULL;

  for (guint i = 0; i < urls->len; i++) {
    g_autofree char *path = mt_path_resolve_url (node->file->path, g_ptr_array_index (urls, i));

    if (path && g_file_test (path, G_FILE_TEST_EXISTS))
      return mt_path_absolute (path);
    if (!first)
      first = g_steal_pointer (&path);
  }

  return g_steal_pointer (&first);
}

static const MtVrmlFile *
parse_once (Walk *walk, const char *path, GBytes *bytes)
{
  MtVrmlFile *file = mt_vrml_parse (path, bytes, walk->warnings, walk->error);

  if (file) {
    mt_vrml_warn_of_unknown_fields (file, walk->warnings);
    g_hash_table_insert (walk->files, mt_path_absolute (path), file);
  }

  return file;
}

static gboolean
walk_file (Walk *walk, const MtVrmlFile *file, MtTransform transform)
{
  g_hash_table_add (walk->open, (gpointer) file);

  const gboolean walked = walk_children (walk, file->root, transform);

  g_hash_table_remove (walk->open, file);
  return walked;
}

static gboolean
walk_inline (Walk *walk, const MtVrmlNode *node, MtTransform transform)
{
  const MtVrmlField *urls = mt_vrml_node_get_field (node, "url");

  if (!urls || !urls->strings)
    return TRUE;

  const char *url = g_ptr_array_index (urls->strings, 0);
  g_autofree char *path = choose_path (node, urls->strings);

  if (!path)
    return mt_fail_at (
      walk->error, node->file->path, urls->line,
      _ ("The Inline names “%s”. Mortise fetches no URL: save that file and name it by its path."),
      url);

  const MtVrmlFile *file = g_hash_table_lookup (walk->files, path);

  if (g_hash_table_contains (walk->open, file))
    return mt_fail_at (walk->error, node->file->path, urls->line,
                       _ ("The Inline of “%s” includes itself."), url);

  if (!file) {
    g_autoptr (GBytes) bytes = mt_file_read (path, walk->error);

    file = bytes ? parse_once (walk, path, bytes) : NULL;
  }

  if (!file) {
    g_autofree char *shown = g_filename_display_name (node->file->path);

    g_prefix_error (walk->error, _ ("%s:%u: The Inline cannot be read: "), shown, urls->line);
    return FALSE;
  }

  return walk_file (walk, file, transform);
}

static gboolean
walk_node (Walk *walk, const MtVrmlNode *node, MtTransform transform)
{
  static const struct {
    const char *type;
    gboolean (*walk) (Walk *walk, const MtVrmlNode *node, MtTransform transform);
  } kinds[] = {
    { "Shape", walk_shape },
    { "Transform", walk_transform },
    { "Group", walk_children },
    { "Inline", walk_inline },
  };

  /* The parser keeps each file within these limits, but USE and Inline can still pass them. */
  if (walk->depth >= MT_MAX_NESTING)
    return mt_fail_at (walk->error, node->file->path, node->line,
                       _ ("Nodes are nested deeper than the limit of %u."), MT_MAX_NESTING);
  if (++walk->instances > MT_MAX_INSTANCES)
    return mt_fail_at (walk->error, node->file->path, node->line,
                       _ ("Written out, the file has more nodes than the limit of %u."),
                       MT_MAX_INSTANCES);
  if (mt_mesh_builder_is_full (walk->builder))
    return TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++) {
    if (mt_vrml_node_is (node, kinds[i].type)) {
      walk->depth++;

      const gboolean walked = kinds[i].walk (walk, node, transform);

      walk->depth--;
      return walked;
    }
  }

  return skip (walk, node);
}

MtMesh *
mt_vrml_read (const char *path, GBytes *bytes, MtWarnings *warnings, GError **error)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  g_autoptr (GHashTable) files =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) mt_vrml_file_free);
  g_autoptr (GHashTable) open = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) skipped = g_hash_table_new (NULL, NULL);
  Walk walk = { .builder = builder,
                .files = files,
                .open = open,
                .skipped = skipped,
                .warnings = warnings,
                .error = error };
  const MtVrmlFile *file = parse_once (&walk, path, bytes);

  if (!file || !walk_file (&walk, file, MT_TRANSFORM_IDENTITY))
    return NULL;

  return mt_mesh_builder_finish (builder, path, error);
}

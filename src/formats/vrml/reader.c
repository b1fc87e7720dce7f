#include "formats/vrml/reader.h"

#include "base/limits.h"
#include "formats/vrml/geometry.h"
#include "formats/vrml/walk.h"

#define MOST_WARNINGS 20

/* The parser keeps each file within these limits, but USE and Inline can still pass them. */
static gboolean
count_node (MtVrmlWalk *walk, const MtVrmlNode *node)
{
  walk->instances += mt_vrml_node_weigh (node);

  if (walk->instances > MT_MAX_INSTANCES)
    return mt_fail_node_count (walk->error, node->file->path, node->line, MT_MAX_INSTANCES);
  if (walk->triangles > MT_MAX_TRIANGLES)
    return mt_fail_triangle_count (walk->error, node->file->path, 0);

  return TRUE;
}

gboolean
mt_vrml_walk_enter (MtVrmlWalk *walk, const MtVrmlNode *node)
{
  if (++walk->depth > MT_MAX_NESTING)
    return mt_fail_nesting (walk->error, node->file->path, node->line);

  return count_node (walk, node);
}

void
mt_vrml_walk_mark (MtVrmlWalk *walk, const MtVrmlNode *shape)
{
  const char *name = walk->name ? walk->name : shape->name;

  if (walk->link > 0)
    name = g_array_index (walk->links, MtLinkDescription, walk->link - 1).joint_name;
  if (walk->builder)
    mt_mesh_builder_mark (walk->builder, walk->link, name);
}

static gboolean
skip (MtVrmlWalk *walk, const MtVrmlNode *node, gboolean is_geometry)
{
  if (!walk->builder)
    return count_node (walk, node);

  if (!g_hash_table_add (walk->skipped, (gpointer) node) || walk->n_skipped > MOST_WARNINGS ||
      !(is_geometry || mt_vrml_holds_geometry (node)))
    return TRUE;

  if (walk->n_skipped++ == MOST_WARNINGS)
    mt_warn_at (walk->warnings, node->file->path, node->line,
                _ ("From here on, skipped nodes are not listed."));
  else
    mt_warn_at (walk->warnings, node->file->path, node->line,
                _ ("Skipped the %s node and its geometry: Mortise does not read that kind."),
                node->type);

  return TRUE;
}

gboolean
mt_vrml_walk_skip (MtVrmlWalk *walk, const MtVrmlNode *node)
{
  return skip (walk, node, FALSE);
}

gboolean
mt_vrml_walk_skip_geometry (MtVrmlWalk *walk, const MtVrmlNode *node)
{
  return skip (walk, node, TRUE);
}

static gboolean
get_rotation (const MtVrmlNode *node, const char *name, MtTransform *rotation, GError **error)
{
  double values[] = { 0, 0, 1, 0 };
  const gboolean read = mt_vrml_node_get_numbers (node, name, 4, values, error);

  *rotation = mt_transform_rotation (mt_vec3 (values[0], values[1], values[2]), values[3]);
  return read;
}

gboolean
mt_vrml_walk_apply_transform (MtVrmlWalk *walk, const MtVrmlNode *node, const char *scale_name,
                              MtTransform *transform)
{
  MtVec3 translation = MT_VEC3_ZERO;
  MtVec3 centre = MT_VEC3_ZERO;
  MtVec3 scale = MT_VEC3_ONE;
  MtTransform rotation;
  MtTransform scale_axes;

  if (!mt_vrml_node_get_vec3 (node, "translation", &translation, walk->error) ||
      !mt_vrml_node_get_vec3 (node, "center", &centre, walk->error) ||
      !mt_vrml_node_get_vec3 (node, scale_name, &scale, walk->error) ||
      !get_rotation (node, "rotation", &rotation, walk->error) ||
      !get_rotation (node, "scaleOrientation", &scale_axes, walk->error))
    return FALSE;

  if ((scale.x == 0 || scale.y == 0 || scale.z == 0) &&
      (node->file->is_version_1 || mt_vrml_holds_geometry (node)))
    return mt_fail_at (walk->error, node->file->path,
                       mt_vrml_node_get_field (node, scale_name)->line,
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
    *transform = mt_transform_compose (*transform, steps[i]);

  return TRUE;
}

gboolean
mt_vrml_walk_file (MtVrmlWalk *walk, const MtVrmlFile *file, MtTransform transform)
{
  g_hash_table_add (walk->open, (gpointer) file);

  const gboolean walked = (file->is_version_1 ? mt_vrml_walk_version_1 : mt_vrml_walk_version_2) (
    walk, file->root, transform);

  g_hash_table_remove (walk->open, file);
  return walked;
}

gboolean
mt_vrml_walk_inline (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform)
{
  const MtVrmlField *urls = mt_vrml_node_get_urls (node);

  if (!urls)
    return TRUE;

  const MtVrmlFile *file = g_hash_table_lookup (walk->inlined, urls->strings);

  if (!file) {
    file = mt_vrml_library_follow (walk->library, urls, NULL, walk->error);
    g_hash_table_insert (walk->inlined, urls->strings, (gpointer) file);
  }

  if (g_hash_table_contains (walk->open, file))
    return mt_fail_at (walk->error, urls->file->path, urls->line,
                       _ ("The Inline of “%s” includes itself."),
                       (const char *) g_ptr_array_index (urls->strings, 0));

  return file && mt_vrml_walk_file (walk, file, transform);
}

static void
clear_link (gpointer data)
{
  const MtLinkDescription *link = data;

  g_free (link->name);
  g_free (link->joint_name);
}

/* A small file can stand for gigabytes of triangles, so a walk of its own counts them first. */
static gboolean
reserve (MtVrmlWalk walk, const MtVrmlFile *file, MtMeshBuilder *builder)
{
  const gboolean counted = mt_vrml_walk_file (&walk, file, MT_TRANSFORM_IDENTITY);

  g_array_set_size (walk.links, 0);
  return counted && mt_mesh_builder_reserve (builder, walk.triangles, file->path, walk.error);
}

gboolean
mt_vrml_read (const char *path, GBytes *bytes, MtPartFile *file, MtWarnings *warnings,
              GError **error)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  g_autoptr (MtVrmlLibrary) library = mt_vrml_library_new (warnings);
  g_autoptr (GHashTable) open = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) inlined = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) skipped = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (MtLinkDescription));
  MtVrmlWalk walk = { .library = library,
                      .open = open,
                      .inlined = inlined,
                      .skipped = skipped,
                      .links = links,
                      .warnings = warnings,
                      .error = error };
  const MtVrmlFile *parsed = mt_vrml_library_parse (library, path, bytes, error);

  g_array_set_clear_func (links, clear_link);
  if (!parsed || !reserve (walk, parsed, builder))
    return FALSE;

  walk.builder = builder;
  if (!mt_vrml_walk_file (&walk, parsed, MT_TRANSFORM_IDENTITY))
    return FALSE;

  file->links = links->len > 0 ? g_steal_pointer (&links) : NULL;
  file->mesh = mt_mesh_builder_finish (builder, path, error);
  return file->mesh != NULL;
}

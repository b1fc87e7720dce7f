#include "formats/jt/reader.h"

#include "base/file.h"
#include "base/limits.h"
#include "formats/jt/file.h"
#include "formats/jt/packet.h"
#include "geometry/builder.h"

/* With three points of its own. */
#define NUMBERS_A_TRIANGLE 13

typedef struct {
  const char *path;
  MtPartFile *result;
  MtWarnings *warnings;
  MtMeshBuilder *builder;
  GHashTable *files; /* MtJtFile, by their paths. */
  guint n_nodes;
  guint64 n_numbers; /* Of points and polygons, whether or not they come to triangles. */
  guint n_bodies;
  guint n_shapes;
  guint n_bare_parts;
} Reading;

/* What a node has from those above it. */
typedef struct {
  MtJtFile *file;
  guint depth;
  MtTransform transform;
  MtTransform scaled; /* The same, with a factor wherever the unit changes. */
  double unit;        /* 0 until a node says. */
  MtColour colour;
  gboolean is_colour_final;
  const char *name; /* Of an instance or a partition, for what it leads to. */
  guint group;
  guint body; /* 0 outside a part. */
} Context;

static gboolean visit (Reading *self, guint32 number, Context context, GError **error);

static gboolean
has_area (const MtJtSurface *surface, const MtCorner *corners, guint count)
{
  for (guint k = 0; count == 3 && k < 3; k++)
    if (mt_vec3_equal (g_array_index (surface->points, MtVec3, corners[k].vertex),
                       g_array_index (surface->points, MtVec3, corners[(k + 1) % 3].vertex)))
      return FALSE;

  return count >= 3;
}

/* Where the unit changes, some writers put the factor into a transform and some do not. */
static MtTransform
choose_transform (const Context *context)
{
  const double written = mt_vec3_length (context->transform.axes[0]);
  const double factor = mt_vec3_length (context->scaled.axes[0]) / written;

  return fabs (log (written / factor)) < fabs (log (written)) ? context->transform
                                                              : context->scaled;
}

static void
add_surface (MtMeshBuilder *builder, const MtJtSurface *surface, const Context *context)
{
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (MtCorner));

  mt_mesh_builder_begin (builder, choose_transform (context), MT_DEFAULT_CREASE);
  for (guint i = 0; i < surface->points->len; i++)
    mt_mesh_builder_add_vertex (builder, g_array_index (surface->points, MtVec3, i));

  for (guint at = 0; at < surface->polygons->len && !mt_mesh_builder_is_full (builder);
       at += 1 + corners->len) {
    g_array_set_size (corners, mt_jt_word (surface->polygons, at));
    for (guint k = 0; k < corners->len; k++)
      g_array_index (corners, MtCorner, k) =
        (MtCorner){ .vertex = mt_jt_word (surface->polygons, at + 1 + k),
                    .colour = context->colour };
    if (has_area (surface, (const MtCorner *) corners->data, corners->len))
      mt_mesh_builder_add_polygon (builder, (const MtCorner *) corners->data, corners->len);
  }
}

static void
start_body (Reading *self, Context *context)
{
  context->body = ++self->n_bodies;
  mt_mesh_builder_mark (self->builder, context->body, context->name);
  mt_mesh_builder_set_group (self->builder, context->group);
}

static gboolean
add_shape (Reading *self, const MtJtNode *node, Context context, GError **error)
{
  if (!node->has_segment)
    return TRUE;

  const MtJtSurface *surface = mt_jt_file_get_surface (context.file, node, error);

  if (!surface)
    return FALSE;

  self->n_numbers += 3 * (guint64) surface->points->len + surface->polygons->len;
  if (self->n_numbers > NUMBERS_A_TRIANGLE * (guint64) MT_MAX_TRIANGLES)
    return mt_fail_triangle_count (error, self->path, 0);
  if (!mt_mesh_builder_reserve (self->builder, surface->polygons->len / 4, self->path, error))
    return FALSE;

  if (surface->has_colours)
    mt_warn_at (self->warnings, context.file->path, 0, _ ("The colours of vertices are not read."));
  if (context.body == 0)
    start_body (self, &context);
  if (surface->polygons->len > 0)
    add_surface (self->builder, surface, &context);
  self->n_shapes++;
  return TRUE;
}

static gboolean
enter_file (Reading *self, const char *name, Context context, GError **error)
{
  g_autofree char *path = mt_path_resolve (context.file->path, name);

  if (!g_hash_table_contains (self->files, path)) {
    g_autoptr (GBytes) bytes =
      mt_path_has_extension (path, ".jt") ? mt_file_read (path, NULL) : NULL;
    MtJtFile *file = bytes ? mt_jt_file_open (path, bytes, error) : NULL;

    self->result->lacks_files |= !bytes;
    if (!bytes)
      mt_warn_at (self->warnings, context.file->path, 0,
                  _ ("Skipped “%s”, which is not a local file that can be read."), name);
    if (!file)
      return !bytes;
    g_hash_table_insert (self->files, file->path, file);
  }

  context.file = g_hash_table_lookup (self->files, path);
  return visit (self, context.file->graph.root, context, error);
}

/* The first unit that is met is the whole's. */
static void
take_unit (Reading *self, double unit, Context *context)
{
  if (self->result->unit == 0)
    self->result->unit = unit;

  const double factor = unit / (context->unit > 0 ? context->unit : self->result->unit);

  context->scaled = mt_transform_compose (
    context->scaled, mt_transform_scaling (mt_vec3_scale (MT_VEC3_ONE, factor)));
  context->unit = unit;
}

static void
inherit (Reading *self, const MtJtNode *node, Context *context)
{
  context->transform = mt_transform_compose (context->transform, node->transform);
  context->scaled = mt_transform_compose (context->scaled, node->transform);
  if (node->unit > 0)
    take_unit (self, node->unit, context);
  if (node->name && context->body == 0)
    context->name = node->name;

  if (node->has_colour && !context->is_colour_final) {
    context->colour = node->colour;
    context->is_colour_final = node->is_colour_final;
  }
}

static gboolean
visit_children (Reading *self, const MtJtNode *node, Context context, GError **error)
{
  const gboolean starts_body = node->kind == MT_JT_PART && context.body == 0;
  const guint n_earlier = self->n_shapes;

  if (starts_body) {
    start_body (self, &context);
  } else if (node->kind == MT_JT_ASSEMBLY && context.body == 0) {
    context.group = mt_mesh_builder_add_group (self->builder, context.group, context.name);
    context.name = NULL;
  }

  for (guint i = 0; i < node->children->len; i++) {
    if (!visit (self, mt_jt_word (node->children, i), context, error))
      return FALSE;
    if (node->kind == MT_JT_LEVELS && self->n_shapes > n_earlier)
      break;
  }

  if (starts_body && self->n_shapes == n_earlier) {
    mt_warn_at (self->warnings, context.file->path, 0,
                _ ("Skipped the part “%s”, which has no tessellation."),
                context.name ? context.name : "");
    self->n_bare_parts++;
  }

  return TRUE;
}

static gboolean
visit (Reading *self, guint32 number, Context context, GError **error)
{
  if (++context.depth > MT_MAX_NESTING)
    return mt_fail_nesting (error, context.file->path, 0);
  if (++self->n_nodes > MT_MAX_INSTANCES)
    return mt_fail_node_count (error, self->path, 0, MT_MAX_INSTANCES);

  const MtJtNode *node = mt_jt_file_get_node (context.file, number, error);

  if (!node)
    return FALSE;

  inherit (self, node, &context);
  self->result->has_lines |= node->kind == MT_JT_LINES;
  if (node->kind == MT_JT_SHAPE)
    return add_shape (self, node, context, error);
  return node->file ? enter_file (self, node->file, context, error)
                    : visit_children (self, node, context, error);
}

gboolean
mt_jt_read (const char *path, GBytes *bytes, MtPartFile *file, MtWarnings *warnings, GError **error)
{
  g_autoptr (MtJtFile) top = mt_jt_file_open (path, bytes, error);
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  g_autoptr (GHashTable) files =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) mt_jt_file_free);
  g_autoptr (MtWarnings) found = mt_warnings_new ();
  Reading self = { path, file, found, builder, .files = files };
  const Context context = { top, .transform = MT_TRANSFORM_IDENTITY,
                            .scaled = MT_TRANSFORM_IDENTITY, .colour = MT_COLOUR_DEFAULT };

  if (!top || !visit (&self, top->graph.root, context, error))
    return FALSE;
  if (self.n_shapes == 0 && self.n_bare_parts == 0 && found->len > 0)
    return mt_fail_at (error, path, 0, _ ("The files of its parts are missing. %s"),
                       (const char *) found->pdata[0]);
  if (self.n_shapes == 0)
    return mt_fail_at (
      error, path, 0, _ ("The JT file has no tessellation. Export it again with one, or as STEP."));

  for (guint i = 0; i < found->len; i++)
    mt_warn_at (warnings, NULL, 0, "%s", (const char *) found->pdata[i]);
  if (file->unit == 0)
    mt_warn_at (warnings, path, 0,
                _ ("The file names no unit, so it is taken to be in millimetres."));

  file->unit = file->unit > 0 ? file->unit : 1;
  file->mesh = mt_mesh_builder_finish (builder, path, error);
  return file->mesh != NULL;
}

GStrv
mt_jt_list_references (const char *path, GBytes *bytes, GError **error)
{
  g_autoptr (MtJtFile) file = mt_jt_file_open (path, bytes, error);
  g_autoptr (GList) nodes = file ? g_hash_table_get_values (file->graph.nodes) : NULL;
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (const GList *node = nodes; node; node = node->next) {
    const char *name = ((const MtJtNode *) node->data)->file;

    if (name)
      g_strv_builder_add (names, name);
  }

  return file ? g_strv_builder_end (names) : NULL;
}

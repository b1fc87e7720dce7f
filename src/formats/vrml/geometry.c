#include "formats/vrml/geometry.h"

#define MOST_WARNINGS 10

void
mt_vrml_patch_warn (const MtVrmlPatch *patch, const char *path, guint line, const char *text)
{
  if (patch->builder && patch->warnings && patch->warnings->len < MOST_WARNINGS)
    mt_warn_at (patch->warnings, path, line, "%s", text);
}

static gboolean
check_size (const MtVrmlNode *node, double size, GError **error)
{
  return size >= 0 || mt_fail_at (error, node->file->path, node->line,
                                  _ ("The %s has a negative size."), node->type);
}

static gboolean
get_size (const MtVrmlNode *node, const char *name, double *size, GError **error)
{
  return mt_vrml_node_get_numbers (node, name, 1, size, error) && check_size (node, *size, error);
}

static gboolean
add_box (const MtVrmlNode *node, const MtVrmlPatch *patch, GError **error)
{
  MtVec3 size = { 2, 2, 2 };

  if (!mt_vrml_node_get_vec3 (node, "size", &size, error) ||
      !check_size (node, -mt_vec3_largest (mt_vec3_scale (size, -1)), error))
    return FALSE;

  if (!mt_vrml_patch_count (patch, MT_BOX_TRIANGLES))
    mt_primitive_add_box (patch->builder, patch->transform, patch->colour, size);
  return TRUE;
}

static gboolean
add_sphere (const MtVrmlNode *node, const MtVrmlPatch *patch, GError **error)
{
  double radius = 1;

  if (!get_size (node, "radius", &radius, error))
    return FALSE;

  if (!mt_vrml_patch_count (patch, MT_SPHERE_TRIANGLES))
    mt_primitive_add_sphere (patch->builder, patch->transform, patch->colour, radius);
  return TRUE;
}

static gboolean
add_cylinder_or_cone (const MtVrmlNode *node, const MtVrmlPatch *patch, GError **error)
{
  static const MtTransform y_up = { .axes = { { 1, 0, 0 }, { 0, 0, -1 }, { 0, 1, 0 } } };
  static const char *const surface_fields[] = { "side", "bottom", "top" };
  const gboolean is_cone = mt_vrml_node_is (node, "Cone");
  MtFrustum frustum = { .bottom_radius = 1, .height = 2 };

  if (!get_size (node, is_cone ? "bottomRadius" : "radius", &frustum.bottom_radius, error) ||
      !get_size (node, "height", &frustum.height, error))
    return FALSE;

  frustum.top_radius = is_cone ? 0 : frustum.bottom_radius;
  for (gsize i = 0; i < G_N_ELEMENTS (surface_fields); i++) {
    gboolean shown = !(patch->left_out & MT_SURFACE_SIDE << i);

    if (!mt_vrml_node_get_flag (node, surface_fields[i], &shown, error))
      return FALSE;
    if (shown)
      frustum.surfaces |= MT_SURFACE_SIDE << i;
  }

  if (!mt_vrml_patch_count (patch, mt_frustum_count_triangles (frustum)))
    mt_primitive_add_frustum (patch->builder, mt_transform_compose (patch->transform, y_up),
                              patch->colour, frustum);
  return TRUE;
}

MtVrmlGeometryFunc
mt_vrml_geometry_lookup (const MtVrmlNode *node)
{
  static const struct {
    const char *type;
    MtVrmlGeometryFunc add;
  } kinds[] = {
    { "IndexedFaceSet", mt_vrml_add_face_set },
    { "Extrusion", mt_vrml_add_extrusion },
    { "ElevationGrid", mt_vrml_add_elevation_grid },
    { "Box", add_box },
    { "Cylinder", add_cylinder_or_cone },
    { "Cone", add_cylinder_or_cone },
    { "Sphere", add_sphere },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (mt_vrml_node_is (node, kinds[i].type))
      return kinds[i].add;

  return NULL;
}

/* The kinds of other standards and of vendors show by their names or their fields. */
static gboolean
is_geometry (const MtVrmlNode *node)
{
  static const char *const others[] = {
    "Cube", "AsciiText", "WWWInline", "PointSet", "Text", "Inline", "EXTERNPROTO", NULL,
  };
  static const char *const endings[] = { "FaceSet", "LineSet", "TriangleSet", "StripSet", "FanSet",
                                         "QuadSet", "Mesh",    "Surface",     "Grid" };

  for (gsize i = 0; !node->prototype && i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (node->type, endings[i]))
      return TRUE;

  return mt_vrml_geometry_lookup (node) || g_strv_contains (others, node->type) ||
         mt_vrml_node_get_node (node, "geometry") || mt_vrml_node_get_field (node, "coordIndex");
}

/* Visits each node once and without recursion, since USE can make the graph both deep and wide. */
gboolean
mt_vrml_holds_geometry (const MtVrmlNode *node)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  g_ptr_array_add (pending, (gpointer) node);
  while (pending->len > 0) {
    const MtVrmlNode *next = g_ptr_array_steal_index (pending, pending->len - 1);

    if (!next || mt_vrml_node_is (next, "Script") || !g_hash_table_add (seen, (gpointer) next))
      continue;
    if (is_geometry (next))
      return TRUE;

    g_ptr_array_add (pending, (gpointer) (next->expansion ? next->expansion : next->prototype));
    for (guint i = 0; i < next->fields->len; i++)
      if (g_array_index (next->fields, MtVrmlField, i).nodes)
        g_ptr_array_extend (pending, g_array_index (next->fields, MtVrmlField, i).nodes, NULL,
                            NULL);
  }

  return FALSE;
}

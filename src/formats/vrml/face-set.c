/* IndexedFaceSet: polygons, with colours and normals bound by face or by vertex. */
#include "formats/vrml/face-set.h"

#include "base/error.h"
#include "base/number.h"

static gboolean
read_binding (const MtVrmlNode *node, const char *name, const char *values, const char *indices,
              const char *per_vertex, MtVrmlBinding *binding, GError **error)
{
  binding->per_vertex = TRUE;

  return mt_vrml_node_get_list (mt_vrml_node_get_node (node, name), values, 3, &binding->values,
                                error) &&
         mt_vrml_node_get_list (node, indices, 1, &binding->indices, error) &&
         mt_vrml_node_get_flag (node, per_vertex, &binding->per_vertex, error);
}

gboolean
mt_vrml_face_set_read (const MtVrmlNode *node, MtVrmlFaceSet *set, GError **error)
{
  *set = (MtVrmlFaceSet){ .path = node->file->path, .ccw = TRUE };

  return mt_vrml_node_get_list (mt_vrml_node_get_node (node, "coord"), "point", 3, &set->points,
                                error) &&
         mt_vrml_node_get_list (node, "coordIndex", 1, &set->indices, error) &&
         read_binding (node, "color", "color", "colorIndex", "colorPerVertex", &set->colours,
                       error) &&
         read_binding (node, "normal", "vector", "normalIndex", "normalPerVertex", &set->normals,
                       error) &&
         mt_vrml_node_get_flag (node, "ccw", &set->ccw, error) &&
         mt_vrml_node_get_numbers (node, "creaseAngle", 1, &set->crease, error);
}

static gboolean
fail_index (const MtVrmlFaceSet *set, double index, const MtVrmlList *values, guint line,
            GError **error)
{
  return mt_fail_at (error, set->path, line,
                     _ ("The index %s is out of range: the length of “%s” is %u."),
                     mt_number (index).text, values->name, values->count);
}

static inline gboolean
is_index (double index, const MtVrmlList *values)
{
  return index >= 0 && index < values->count && index == (guint) index;
}

/* The three numbers for the corner at @place of coordIndex, or NULL on an error. */
static inline const double *
look_up (const MtVrmlFaceSet *set, const MtVrmlBinding *binding, guint face, guint place,
         GError **error)
{
  const MtVrmlList *indices = &binding->indices;
  const guint position = binding->per_vertex ? place : face;
  double index = binding->per_vertex ? set->indices.values[place] : face;

  if (indices->count > 0 && position >= indices->count) {
    fail_index (set, position, indices, indices->line, error);
    return NULL;
  }

  if (indices->count > 0)
    index = indices->values[position];
  if (binding->in_turn)
    index = place - face;
  if (binding->cyclic)
    index = fmod (index, binding->values.count);

  if (is_index (index, &binding->values))
    return &binding->values.values[3 * (gsize) index];

  fail_index (set, index, &binding->values,
              indices->count > 0 ? indices->line : binding->values.line, error);
  return NULL;
}

static inline gboolean
read_corner (const MtVrmlFaceSet *set, guint face, guint place, MtCorner *corner, GError **error)
{
  const double index = set->indices.values[place];

  if (!is_index (index, &set->points))
    return fail_index (set, index, &set->points, set->indices.line, error);
  corner->vertex = (guint32) index;

  if (set->colours.values.count > 0) {
    const double *colour = look_up (set, &set->colours, face, place, error);

    if (!colour)
      return FALSE;
    corner->colour =
      mt_colour_from_shares (colour[0], colour[1], colour[2], corner->colour.alpha / 255.0);
  }

  if (set->normals.values.count > 0) {
    const double *normal = look_up (set, &set->normals, face, place, error);

    if (!normal)
      return FALSE;
    for (int i = 0; i < 3; i++)
      corner->normal[i] = (float) normal[i];
  }

  return TRUE;
}

/* How many corners the face has that begins at @start. */
static inline guint
count_corners (const MtVrmlList *indices, guint start)
{
  guint end = start;

  while (end < indices->count && indices->values[end] != -1)
    end++;

  return end - start;
}

/* A face with too few corners takes time as well, and so counts as one. */
static guint
count_triangles (const MtVrmlList *indices)
{
  guint triangles = 0;

  for (guint start = 0; start < indices->count;) {
    const guint count = count_corners (indices, start);

    triangles += MAX (count, 3) - 2;
    start += count + 1;
  }

  return triangles;
}

static guint32
add_point (const MtVrmlFaceSet *set, MtMeshBuilder *builder, gsize index)
{
  const double *point = &set->points.values[3 * index];

  return mt_mesh_builder_add_vertex (builder, mt_vec3 (point[0], point[1], point[2]));
}

static gboolean
add_faces (const MtVrmlFaceSet *set, const MtVrmlPatch *patch, GError **error)
{
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (MtCorner));

  /* Thousands of face sets may each use a little of one long list of points. */
  const gboolean uses_few = set->points.count > set->indices.count;

  for (gsize i = 0; !uses_few && i < set->points.count; i++)
    add_point (set, patch->builder, i);

  for (guint start = 0, face = 0; start < set->indices.count; face++) {
    const guint count = count_corners (&set->indices, start);

    if (corners->len < count)
      g_array_set_size (corners, count);

    for (guint k = 0; k < count; k++) {
      MtCorner *corner = &g_array_index (corners, MtCorner, set->ccw || k == 0 ? k : count - k);

      *corner = (MtCorner){ .colour = patch->colour };
      if (!read_corner (set, face, start + k, corner, error))
        return FALSE;
      if (uses_few)
        corner->vertex = add_point (set, patch->builder, corner->vertex);
    }

    mt_mesh_builder_add_polygon (patch->builder, (const MtCorner *) corners->data, count);
    start += count + 1;
  }

  return TRUE;
}

gboolean
mt_vrml_face_set_add (const MtVrmlFaceSet *set, const MtVrmlPatch *patch, GError **error)
{
  if (!patch->builder)
    return mt_vrml_patch_count (patch, count_triangles (&set->indices));

  mt_mesh_builder_begin (patch->builder, patch->transform, set->crease);
  return add_faces (set, patch, error);
}

gboolean
mt_vrml_add_face_set (const MtVrmlNode *node, const MtVrmlPatch *patch, GError **error)
{
  MtVrmlFaceSet set;

  return mt_vrml_face_set_read (node, &set, error) && mt_vrml_face_set_add (&set, patch, error);
}

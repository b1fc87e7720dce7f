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
check_index (const MtVrmlFaceSet *set, double index, const MtVrmlList *values, guint line,
             GError **error)
{
  return (index >= 0 && index < values->count && index == floor (index)) ||
         mt_fail_at (error, set->path, line,
                     _ ("The index %s is out of range: the length of “%s” is %u."),
                     mt_number (index).text, values->name, values->count);
}

/* Sets @value to the three numbers for the corner at @place of coordIndex, or NULL if none are
 * bound. */
static gboolean
look_up (const MtVrmlFaceSet *set, const MtVrmlBinding *binding, guint face, guint place,
         const double **value, GError **error)
{
  const guint position = binding->per_vertex ? place : face;
  double index = binding->per_vertex ? set->indices.values[place] : face;
  guint line = binding->values.line;

  *value = NULL;
  if (binding->values.count == 0)
    return TRUE;

  if (binding->indices.count > 0) {
    line = binding->indices.line;
    if (!check_index (set, position, &binding->indices, line, error))
      return FALSE;
    index = binding->indices.values[position];
  }

  if (!check_index (set, index, &binding->values, line, error))
    return FALSE;

  *value = &binding->values.values[3 * (gsize) index];
  return TRUE;
}

static gboolean
read_corner (const MtVrmlFaceSet *set, guint face, guint place, MtCorner *corner, GError **error)
{
  const double index = set->indices.values[place];
  const double *colour;
  const double *normal;

  if (!check_index (set, index, &set->points, set->indices.line, error) ||
      !look_up (set, &set->colours, face, place, &colour, error) ||
      !look_up (set, &set->normals, face, place, &normal, error))
    return FALSE;

  corner->vertex = (guint32) index;
  if (colour)
    corner->colour =
      mt_colour_from_shares (colour[0], colour[1], colour[2], corner->colour.alpha / 255.0);
  for (int i = 0; normal && i < 3; i++)
    corner->normal[i] = (float) normal[i];

  return TRUE;
}

gboolean
mt_vrml_face_set_add (const MtVrmlFaceSet *set, const MtVrmlPatch *patch, GError **error)
{
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (MtCorner));

  mt_mesh_builder_begin (patch->builder, patch->transform, set->crease);
  for (gsize i = 0; i < set->points.count; i++) {
    const double *point = &set->points.values[3 * i];

    mt_mesh_builder_add_vertex (patch->builder, mt_vec3 (point[0], point[1], point[2]));
  }

  for (guint start = 0, face = 0; start < set->indices.count; face++) {
    guint end = start;

    while (end < set->indices.count && set->indices.values[end] != -1)
      end++;

    g_array_set_size (corners, end - start);
    for (guint place = start; place < end; place++) {
      MtCorner *corner = &g_array_index (corners, MtCorner,
                                         set->ccw ? place - start : (end - place) % (end - start));

      *corner = (MtCorner){ .colour = patch->colour };
      if (!read_corner (set, face, place, corner, error))
        return FALSE;
    }

    mt_mesh_builder_add_polygon (patch->builder, (const MtCorner *) corners->data, corners->len);
    start = end + 1;
  }

  return TRUE;
}

gboolean
mt_vrml_add_face_set (const MtVrmlNode *node, const MtVrmlPatch *patch, GError **error)
{
  MtVrmlFaceSet set;

  return mt_vrml_face_set_read (node, &set, error) && mt_vrml_face_set_add (&set, patch, error);
}

/* IndexedFaceSet: polygons, with colours and normals bound by face or by vertex. */
#include "formats/vrml/face-set.h"

#include "base/error.h"
#include "base/number.h"

static void
read_binding (const MtVrmlNode *node, const char *name, const char *values, const char *indices,
              const char *per_vertex, MtVrmlBinding *binding)
{
  binding->per_vertex = TRUE;
  binding->damaged = !mt_vrml_node_get_list (mt_vrml_node_get_node (node, name), values, 3,
                                             &binding->values, NULL) ||
                     !mt_vrml_node_get_list (node, indices, 1, &binding->indices, NULL) ||
                     !mt_vrml_node_get_flag (node, per_vertex, &binding->per_vertex, NULL);
}

gboolean
mt_vrml_face_set_read (const MtVrmlNode *node, MtVrmlFaceSet *set, GError **error)
{
  *set = (MtVrmlFaceSet){ .path = node->file->path, .line = node->line, .ccw = TRUE };

  read_binding (node, "color", "color", "colorIndex", "colorPerVertex", &set->colours);
  read_binding (node, "normal", "vector", "normalIndex", "normalPerVertex", &set->normals);
  mt_vrml_node_get_numbers (node, "creaseAngle", 1, &set->crease, NULL);

  return mt_vrml_node_get_list (mt_vrml_node_get_node (node, "coord"), "point", 3, &set->points,
                                error) &&
         mt_vrml_node_get_list (node, "coordIndex", 1, &set->indices, error) &&
         mt_vrml_node_get_flag (node, "ccw", &set->ccw, error);
}

static inline gboolean
is_index (double index, const MtVrmlList *values)
{
  return index >= 0 && index < values->count && index == (guint) index;
}

/* The three numbers for the corner at @place of coordIndex, or NULL if there are none. */
static inline const double *
look_up (const MtVrmlFaceSet *set, const MtVrmlBinding *binding, guint face, guint place)
{
  const MtVrmlList *indices = &binding->indices;
  const guint position = binding->per_vertex ? place : face;
  double index = binding->per_vertex ? set->indices.values[place] : face;

  if (binding->values.count == 0 || (indices->count > 0 && position >= indices->count))
    return NULL;

  if (indices->count > 0)
    index = indices->values[position];
  if (binding->in_turn)
    index = place - face;
  if (binding->cyclic)
    index = fmod (index, binding->values.count);

  return is_index (index, &binding->values) ? &binding->values.values[3 * (gsize) index] : NULL;
}

/* Empties a binding that leaves some corner without a value: it is then likely to be meant for
 * other faces altogether. Returns whether it was sound. */
static gboolean
check_binding (const MtVrmlFaceSet *set, MtVrmlBinding *binding)
{
  gboolean fits = !binding->damaged;

  for (guint place = 0, face = 0; fits && binding->values.count > 0 && place < set->indices.count;
       place++) {
    if (set->indices.values[place] == -1)
      face++;
    else
      fits = look_up (set, binding, face, place) != NULL;
  }

  if (!fits)
    binding->values.count = 0;
  return fits;
}

static inline gboolean
read_corner (const MtVrmlFaceSet *set, guint face, guint place, MtCorner *corner, GError **error)
{
  const double index = set->indices.values[place];
  const double *colour = look_up (set, &set->colours, face, place);
  const double *normal = look_up (set, &set->normals, face, place);

  if (!is_index (index, &set->points))
    return mt_fail_at (error, set->path, set->indices.line,
                       _ ("The index %s is out of range: the length of “%s” is %u."),
                       mt_number (index).text, set->points.name, set->points.count);

  corner->vertex = (guint32) index;
  if (colour)
    corner->colour =
      mt_colour_from_shares (colour[0], colour[1], colour[2], corner->colour.alpha / 255.0);
  for (int i = 0; normal && i < 3; i++)
    corner->normal[i] = (float) normal[i];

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

  MtVrmlFaceSet sound = *set;

  if (!check_binding (set, &sound.colours))
    mt_vrml_patch_warn (patch, set->path, set->line,
                        _ ("Ignored colours that do not match the faces."));
  if (!check_binding (set, &sound.normals))
    mt_vrml_patch_warn (patch, set->path, set->line,
                        _ ("Ignored normals that do not match the faces."));

  mt_mesh_builder_begin (patch->builder, patch->transform, set->crease);
  return add_faces (&sound, patch, error);
}

gboolean
mt_vrml_add_face_set (const MtVrmlNode *node, const MtVrmlPatch *patch, GError **error)
{
  MtVrmlFaceSet set;

  return mt_vrml_face_set_read (node, &set, error) && mt_vrml_face_set_add (&set, patch, error);
}

#include "formats/export/mesh-file.h"

#include "base/number.h"
#include "formats/export/bytes.h"
#include "geometry/mass.h"

#define METRE 1000.0
#define MOST_STL_FACES 200000
#define MOST_COLOURS 12

/* In millimetres: a surface that strays less from one plane is flat, and its back lies this far
 * off. */
#define FLATNESS 0.02
#define THICKNESS 0.1

/* Faces of one colour. */
typedef struct {
  MtColour colour;
  GArray *faces; /* guint32. */
  MtMass spread; /* Of the corners, each weighted by its face's area. */
} Patch;

static void
clear_patch (gpointer data)
{
  g_array_unref (((Patch *) data)->faces);
}

static void
add_face (Patch *patch, const MtMesh *mesh, guint32 face)
{
  const MtTriangle triangle = mt_mesh_triangle (mesh, face);

  g_array_append_val (patch->faces, face);
  for (int k = 0; k < 3; k++)
    patch->spread = mt_mass_join (patch->spread, (MtMass){ .mass = mt_triangle_area (&triangle),
                                                           .centre = triangle.corners[k] });
}

/* Sets *@normal, unless that is NULL, to the direction in which it is thinnest. */
static gboolean
is_flat (const Patch *patch, MtVec3 *normal)
{
  MtTransform axes;
  const MtVec3 moments = mt_tensor_principal (patch->spread.inertia, &axes);

  if (normal)
    *normal = axes.axes[2];
  return (moments.x + moments.y - moments.z) / 2 <= FLATNESS * FLATNESS * patch->spread.mass;
}

static int
compare_larger_first (gconstpointer a, gconstpointer b)
{
  const double first = ((const Patch *) a)->spread.mass;
  const double second = ((const Patch *) b)->spread.mass;

  return (first < second) - (first > second);
}

static int
contrast (MtColour a, MtColour b)
{
  return ABS (a.red - b.red) + ABS (a.green - b.green) + ABS (a.blue - b.blue) +
         ABS (a.alpha - b.alpha);
}

/* The patch of that very colour or, once there are many, of the nearest. */
static Patch *
find_patch (GArray *patches, MtColour colour)
{
  Patch *nearest = NULL;

  for (guint i = 0; i < patches->len; i++)
    if (!nearest || contrast (g_array_index (patches, Patch, i).colour, colour) <
                      contrast (nearest->colour, colour))
      nearest = &g_array_index (patches, Patch, i);

  if (nearest && (contrast (nearest->colour, colour) == 0 || patches->len == 4 * MOST_COLOURS))
    return nearest;

  g_array_append_vals (
    patches, &(Patch){ .colour = colour, .faces = g_array_new (FALSE, FALSE, sizeof (guint32)) },
    1);
  return &g_array_index (patches, Patch, patches->len - 1);
}

static GArray *
divide (const MtMesh *mesh, gboolean by_colour)
{
  GArray *patches = g_array_new (FALSE, FALSE, sizeof (Patch));

  g_array_set_clear_func (patches, clear_patch);
  for (guint32 face = 0; face < mesh->n_faces; face++)
    add_face (find_patch (patches, mesh->faces[by_colour ? face : 0].corners[0].colour), mesh,
              face);
  g_array_sort (patches, compare_larger_first);

  for (guint i = patches->len; i-- > 1;) {
    Patch *largest = &g_array_index (patches, Patch, 0);
    const Patch *patch = &g_array_index (patches, Patch, i);

    if (i >= MOST_COLOURS || is_flat (patch, NULL) || is_flat (largest, NULL)) {
      g_array_append_vals (largest->faces, patch->faces->data, patch->faces->len);
      largest->spread = mt_mass_join (largest->spread, patch->spread);
      g_array_remove_index (patches, i);
    }
  }

  return patches;
}

static GArray *
list_triangles (const MtMesh *mesh, const Patch *patch)
{
  GArray *triangles = g_array_sized_new (FALSE, FALSE, sizeof (MtTriangle), patch->faces->len);
  MtVec3 normal;
  const gboolean flat = is_flat (patch, &normal);

  for (guint i = 0; i < patch->faces->len; i++) {
    const MtTriangle front = mt_mesh_triangle (mesh, g_array_index (patch->faces, guint32, i));
    MtTriangle back;

    g_array_append_val (triangles, front);
    for (int k = 0; k < 3 && flat; k++)
      back.corners[2 - k] =
        mt_vec3_step (front.corners[k], normal,
                      -copysign (THICKNESS, mt_vec3_dot (normal, mt_triangle_cross (&front))));
    if (flat)
      g_array_append_val (triangles, back);
  }

  return triangles;
}

static const char *
name_unit (double unit)
{
  return unit == METRE ? "metres" : "millimetres";
}

static GBytes *
to_stl (const GArray *triangles, double unit)
{
  char header[80] = { 0 };

  g_snprintf (header, sizeof header, "Binary STL from Mortise, in %s", name_unit (unit));

  GByteArray *bytes =
    g_byte_array_append (g_byte_array_new (), (const guint8 *) header, sizeof header);

  mt_bytes_append_uint32 (bytes, triangles->len);
  for (guint i = 0; i < triangles->len; i++) {
    const MtTriangle *triangle = &g_array_index (triangles, MtTriangle, i);

    mt_bytes_append_floats (bytes, mt_triangle_normal (triangle));
    for (int k = 0; k < 3; k++)
      mt_bytes_append_floats (bytes, mt_vec3_scale (triangle->corners[k], 1 / unit));
    g_byte_array_append (bytes, (const guint8[2]){ 0 }, 2);
  }

  return g_byte_array_free_to_bytes (bytes);
}

/* Corners that print alike share a vertex. */
static GBytes *
to_obj (const GArray *triangles, double unit)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) faces = g_string_new (NULL);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "# From Mortise, in %s\n", name_unit (unit));

  for (gsize i = 0; i < 3 * (gsize) triangles->len; i++) {
    const MtVec3 p =
      mt_vec3_scale (g_array_index (triangles, MtTriangle, i / 3).corners[i % 3], 1 / unit);
    g_autofree char *line =
      g_strjoin (" ", "v", mt_number_significant (p.x, 9).text, mt_number_significant (p.y, 9).text,
                 mt_number_significant (p.z, 9).text, NULL);
    guint number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, line));

    if (number == 0) {
      number = g_hash_table_size (numbers) + 1;
      g_string_append_printf (text, "%s\n", line);
      g_hash_table_insert (numbers, g_steal_pointer (&line), GUINT_TO_POINTER (number));
    }
    g_string_append_printf (faces, "%s %u%s", i % 3 == 0 ? "f" : "", number,
                            i % 3 == 2 ? "\n" : "");
  }

  return g_string_free_to_bytes (g_string_append (text, faces->str));
}

GArray *
mt_mesh_file_add (MtOutput *output, const char *stem, const MtMesh *mesh, gboolean by_colour)
{
  g_autoptr (GArray) patches = divide (mesh, by_colour);
  GArray *files = g_array_new (FALSE, FALSE, sizeof (MtMeshFile));

  for (guint i = 0; i < patches->len; i++) {
    const Patch *patch = &g_array_index (patches, Patch, i);
    g_autoptr (GArray) triangles = list_triangles (mesh, patch);
    const gboolean is_stl = triangles->len <= MOST_STL_FACES;
    g_autoptr (GBytes) bytes = is_stl ? to_stl (triangles, METRE) : to_obj (triangles, METRE);

    g_array_append_vals (
      files,
      &(MtMeshFile){ mt_output_add_mesh (output, stem, is_stl ? ".stl" : ".obj", bytes),
                     patch->colour },
      1);
  }

  return files;
}

GBytes *
mt_mesh_file_encode (const MtMesh *mesh, gboolean as_stl)
{
  g_autoptr (GArray) triangles =
    g_array_sized_new (FALSE, FALSE, sizeof (MtTriangle), mesh->n_faces);

  for (guint i = 0; i < mesh->n_faces; i++)
    g_array_append_vals (triangles, (const MtTriangle[]){ mt_mesh_triangle (mesh, i) }, 1);

  return as_stl ? to_stl (triangles, 1) : to_obj (triangles, 1);
}

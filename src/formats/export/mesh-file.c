#include "formats/export/mesh-file.h"

#include "formats/export/bytes.h"
#include "formats/export/obj.h"
#include "geometry/builder.h"
#include "geometry/mass.h"
#include "geometry/topology.h"

/* How many colours are told apart, and how many of them get a file of their own. */
#define MOST_COLOURS 48
#define MOST_FILES 12

/* In millimetres: a surface that strays less from one plane is flat, and its back lies this far
 * off. */
#define FLATNESS 0.02
#define THICKNESS 0.1

static void
clear_group (gpointer data)
{
  g_array_unref (((MtObjGroup *) data)->faces);
}

/* Of the corners, each weighted by its face's area. */
static MtMass
measure_spread (const MtMesh *mesh, const MtObjGroup *group)
{
  const MtVec3 middle = mt_box_centre (mesh->bounds);
  MtMass spread = { 0 };

  for (guint i = 0; i < group->faces->len; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, g_array_index (group->faces, guint32, i));
    const double area = mt_triangle_area (&triangle);

    for (int k = 0; k < 3; k++) {
      const MtVec3 corner = mt_vec3_sub (triangle.corners[k], middle);

      spread.mass += area;
      spread.centre = mt_vec3_step (spread.centre, corner, area);
      spread.inertia =
        mt_tensor_add (spread.inertia, mt_tensor_scale (mt_tensor_of_point (corner), area));
    }
  }

  spread.centre = mt_vec3_scale (spread.centre, spread.mass > 0 ? 1 / spread.mass : 0);
  spread.inertia = mt_tensor_add (
    spread.inertia, mt_tensor_scale (mt_tensor_of_point (spread.centre), -spread.mass));
  return spread;
}

/* Sets *@normal, unless that is NULL, to the direction in which it is thinnest. */
static gboolean
is_flat (MtMass spread, MtVec3 *normal)
{
  MtTransform axes;
  const MtVec3 moments = mt_tensor_principal (spread.inertia, &axes);

  if (normal)
    *normal = axes.axes[2];
  return (moments.x + moments.y - moments.z) / 2 <= FLATNESS * FLATNESS * spread.mass;
}

static int
contrast (MtColour a, MtColour b)
{
  return ABS (a.red - b.red) + ABS (a.green - b.green) + ABS (a.blue - b.blue) +
         ABS (a.alpha - b.alpha);
}

/* The group of that image; or of that very colour or, once there are many, of the nearest. */
static MtObjGroup *
find_group (GArray *groups, MtColour colour, const MtImage *image)
{
  MtObjGroup *nearest = NULL;

  for (guint i = 0; i < groups->len; i++) {
    MtObjGroup *group = &g_array_index (groups, MtObjGroup, i);

    if (group->image == image &&
        (!nearest || contrast (group->colour, colour) < contrast (nearest->colour, colour)))
      nearest = group;
  }

  if (nearest && (image || contrast (nearest->colour, colour) == 0 || groups->len >= MOST_COLOURS))
    return nearest;

  g_array_append_vals (groups,
                       &(MtObjGroup){ .colour = colour,
                                      .faces = g_array_new (FALSE, FALSE, sizeof (guint32)),
                                      .image = image },
                       1);
  return &g_array_index (groups, MtObjGroup, groups->len - 1);
}

/* By the faces' own colours and images, unless the alpha of @colour is more than zero. */
static GArray *
group_faces (const MtMesh *mesh, MtColour colour)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (MtObjGroup));

  g_array_set_clear_func (groups, clear_group);
  for (guint32 face = 0; face < mesh->n_faces; face++)
    g_array_append_val ((colour.alpha > 0 ? find_group (groups, colour, NULL)
                                          : find_group (groups, mesh->faces[face].corners[0].colour,
                                                        mt_mesh_get_image (mesh, face)))
                          ->faces,
                        face);

  return groups;
}

static MtMesh *
give_back_if_flat (const MtMesh *mesh)
{
  /* A slab that is thicker than this on average cannot be flat. */
  if (mt_mesh_get_topology (mesh)->closed &&
      fabs (mt_mesh_volume (mesh)) > 2 * FLATNESS * mt_mesh_area (mesh))
    return mt_mesh_ref (mesh);

  g_autoptr (GArray) whole = group_faces (mesh, MT_COLOUR_DEFAULT);
  MtVec3 normal;

  if (!is_flat (measure_spread (mesh, (const MtObjGroup *) whole->data), &normal))
    return mt_mesh_ref (mesh);

  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  mt_mesh_builder_add_mesh (builder, mesh, MT_TRANSFORM_IDENTITY);
  mt_mesh_builder_begin (builder, MT_TRANSFORM_IDENTITY, MT_DEFAULT_CREASE);

  for (guint face = 0; face < mesh->n_faces; face++) {
    const MtTriangle front = mt_mesh_triangle (mesh, face);
    const double depth = -copysign (THICKNESS, mt_vec3_dot (normal, mt_triangle_cross (&front)));
    MtCorner back[3];
    MtUv spots[3];

    for (int k = 0; k < 3; k++)
      spots[2 - k] =
        mesh->maps ? g_array_index (mesh->maps, MtFaceMap, face).corners[k] : (MtUv){ 0 };
    for (int k = 0; k < 3; k++)
      back[2 - k] = (MtCorner){ .vertex = mt_mesh_builder_add_vertex (
                                  builder, mt_vec3_step (front.corners[k], normal, depth)),
                                .colour = mesh->faces[face].corners[k].colour };

    mt_mesh_builder_set_image (builder, mt_mesh_get_image (mesh, face));
    mt_mesh_builder_add_mapped_polygon (builder, back, mesh->maps ? spots : NULL, 3);
  }

  MtMesh *backed = mt_mesh_builder_finish (builder, NULL, NULL);

  return backed ? backed : mt_mesh_ref (mesh);
}

static const char *
describe_unit (double unit)
{
  return unit == MT_METRE ? "From Mortise, in metres" : "From Mortise, in millimetres";
}

static GBytes *
to_stl (const MtMesh *mesh, const GArray *faces, double unit)
{
  char header[80] = { 0 };

  g_strlcpy (header, describe_unit (unit), sizeof header);

  GByteArray *bytes =
    g_byte_array_append (g_byte_array_new (), (const guint8 *) header, sizeof header);

  mt_bytes_append_uint32 (bytes, faces->len);
  for (guint i = 0; i < faces->len; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, g_array_index (faces, guint32, i));

    mt_bytes_append_floats (bytes, mt_triangle_normal (&triangle));
    for (int k = 0; k < 3; k++)
      mt_bytes_append_floats (bytes, mt_vec3_scale (triangle.corners[k], 1 / unit));
    g_byte_array_append (bytes, (const guint8[2]){ 0 }, 2);
  }

  return g_byte_array_free_to_bytes (bytes);
}

static const char *
add_group (MtOutput *output, const char *stem, const MtMesh *mesh, const MtObjGroup *group,
           const MtProgress *progress)
{
  const gboolean is_stl = group->faces->len <= MT_MOST_STL_FACES && !group->image;
  const MtObjOptions options = { describe_unit (MT_METRE), MT_METRE, NULL, progress };
  g_autoptr (GBytes) bytes =
    is_stl ? to_stl (mesh, group->faces, MT_METRE) : mt_obj_encode (mesh, group, 1, options);

  return mt_output_add_mesh (output, stem, is_stl ? ".stl" : ".obj", bytes);
}

const char *
mt_mesh_file_add (MtOutput *output, const char *stem, const MtMesh *mesh,
                  const MtProgress *progress)
{
  g_autoptr (MtMesh) solid = give_back_if_flat (mesh);
  g_autoptr (GArray) whole = group_faces (solid, MT_COLOUR_DEFAULT);

  return add_group (output, stem, solid, (const MtObjGroup *) whole->data, progress);
}

typedef struct {
  MtObjGroup *group;
  MtMass spread;
} Patch;

static int
compare_larger_first (gconstpointer a, gconstpointer b)
{
  const double first = ((const Patch *) a)->spread.mass;
  const double second = ((const Patch *) b)->spread.mass;

  return (first < second) - (first > second);
}

/* The faces that have this image, which may be NULL; or NULL if they have no area. */
static MtMesh *
select_faces (const MtMesh *mesh, const MtImage *image)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  mt_mesh_builder_set_image (builder, image);
  for (guint i = 0; i < mesh->n_vertices; i++)
    mt_mesh_builder_add_vertex (builder, mesh->vertices[i]);
  for (guint face = 0; face < mesh->n_faces; face++)
    if (mt_mesh_get_image (mesh, face) == image)
      mt_mesh_builder_add_mapped_polygon (
        builder, mesh->faces[face].corners,
        image ? g_array_index (mesh->maps, MtFaceMap, face).corners : NULL, 3);

  return mt_mesh_builder_finish (builder, NULL, NULL);
}

/* All of @mesh has one image, or none. */
static void
add_patches (MtOutput *output, const char *stem, const MtMesh *mesh, GArray *files)
{
  g_autoptr (MtMesh) solid = give_back_if_flat (mesh);
  g_autoptr (GArray) groups = group_faces (solid, (MtColour){ 0 });
  g_autoptr (GArray) patches = g_array_new (FALSE, FALSE, sizeof (Patch));

  for (guint i = 0; i < groups->len; i++) {
    MtObjGroup *group = &g_array_index (groups, MtObjGroup, i);

    g_array_append_vals (patches, &(Patch){ group, measure_spread (solid, group) }, 1);
  }
  g_array_sort (patches, compare_larger_first);

  for (guint i = patches->len; i-- > 1;) {
    Patch *largest = &g_array_index (patches, Patch, 0);
    const Patch *patch = &g_array_index (patches, Patch, i);

    if (i >= MOST_FILES || is_flat (patch->spread, NULL) || is_flat (largest->spread, NULL)) {
      g_array_append_vals (largest->group->faces, patch->group->faces->data,
                           patch->group->faces->len);
      largest->spread = mt_mass_join (largest->spread, patch->spread);
      g_array_remove_index (patches, i);
    }
  }

  for (guint i = 0; i < patches->len; i++) {
    const MtObjGroup *group = g_array_index (patches, Patch, i).group;

    g_array_append_vals (
      files,
      &(MtMeshFile){ add_group (output, stem, solid, group, NULL), group->colour, group->image },
      1);
  }
}

GArray *
mt_mesh_file_add_by_colour (MtOutput *output, const char *stem, const MtMesh *mesh)
{
  GArray *files = g_array_new (FALSE, FALSE, sizeof (MtMeshFile));

  for (guint i = 0; i <= (mesh->images ? mesh->images->len : 0); i++) {
    g_autoptr (MtMesh) some = mesh->images
                                ? select_faces (mesh, i > 0 ? mesh->images->pdata[i - 1] : NULL)
                                : mt_mesh_ref (mesh);

    if (some)
      add_patches (output, stem, some, files);
  }

  return files;
}

const char *
mt_mesh_file_add_coloured (MtOutput *output, const char *stem, const MtMesh *mesh, MtColour colour,
                           const MtProgress *progress)
{
  g_autoptr (MtMesh) solid = give_back_if_flat (mesh);
  g_autoptr (GArray) groups = group_faces (solid, colour);
  MtObjGroup *all = (MtObjGroup *) groups->data;
  g_autofree char *image_stem = g_strconcat (stem, "_texture", NULL);

  for (guint i = 0; i < groups->len; i++)
    if (all[i].image)
      all[i].image_file = mt_output_add_mesh (
        output, image_stem, all[i].image->is_png ? ".png" : ".jpg", all[i].image->bytes);

  g_autoptr (GBytes) library = mt_obj_encode_library (all, groups->len);
  g_autofree char *library_stem = g_strconcat (stem, "_colours", NULL);
  const MtObjOptions options = { describe_unit (MT_METRE), MT_METRE,
                                 mt_output_add_mesh (output, library_stem, ".mtl", library),
                                 progress };
  g_autoptr (GBytes) bytes = mt_obj_encode (solid, all, groups->len, options);

  return mt_output_add_mesh (output, stem, ".obj", bytes);
}

GBytes *
mt_mesh_file_encode (const MtMesh *mesh, gboolean as_stl)
{
  g_autoptr (GArray) groups = group_faces (mesh, MT_COLOUR_DEFAULT);
  const MtObjGroup *whole = (const MtObjGroup *) groups->data;

  return as_stl ? to_stl (mesh, whole->faces, 1)
                : mt_obj_encode (mesh, whole, 1,
                                 (MtObjOptions){ .comment = describe_unit (1), .unit = 1 });
}

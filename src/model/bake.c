/* Makes one mesh of a list of shapes. */
#include "model/shape.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/tolerance.h"
#include "geometry/decimate.h"
#include "geometry/primitive.h"

static void
add_mesh (MtMeshBuilder *builder, const MtShape *shape, MtShapeUse use, MtVec3 part_scale)
{
  const MtMesh *mesh = shape->surface ? shape->surface : shape->source;
  const MtTransform map = shape->surface ? mt_shape_get_transform (shape, part_scale)
                                         : mt_shape_get_file_transform (shape, part_scale);
  const double growth = mt_vec3_largest (mt_vec3 (
    mt_vec3_length (map.axes[0]), mt_vec3_length (map.axes[1]), mt_vec3_length (map.axes[2])));
  g_autoptr (MtMesh) lighter =
    use == MT_SHAPE_FOR_LOOKS && shape->decimation > 0 && (shape->source || shape->digest)
      ? mt_mesh_decimate (mesh, shape->decimation / growth)
      : NULL;

  mt_mesh_builder_add_mesh (builder, lighter ? lighter : mesh, map);
}

static void
add_shape (MtMeshBuilder *builder, const MtShape *shape, MtShapeUse use, MtVec3 part_scale)
{
  const MtTransform transform = mt_shape_get_transform (shape, part_scale);
  const double radius =
    (shape->kind == MT_SHAPE_CYLINDER ? mt_shape_get_mean_diameter (shape) : shape->size.x) / 2;

  switch (shape->kind) {
  case MT_SHAPE_BOX:
    mt_primitive_add_box (builder, transform, MT_COLOUR_DEFAULT, shape->size);
    break;
  case MT_SHAPE_CYLINDER:
    mt_primitive_add_frustum (builder, transform, MT_COLOUR_DEFAULT,
                              (MtFrustum){ radius, radius, shape->size.z, MT_SURFACE_ALL });
    break;
  case MT_SHAPE_SPHERE:
    mt_primitive_add_sphere (builder, transform, MT_COLOUR_DEFAULT, radius);
    break;
  case MT_SHAPE_CAPSULE:
    mt_primitive_add_capsule (builder, transform, MT_COLOUR_DEFAULT, radius, shape->size.z);
    break;
  case MT_SHAPE_ELLIPSOID:
    mt_primitive_add_sphere (builder,
                             mt_transform_compose (transform, mt_transform_scaling (shape->size)),
                             MT_COLOUR_DEFAULT, 0.5);
    break;
  default:
    add_mesh (builder, shape, use, part_scale);
    break;
  }
}

/* At most. None if the shape is missing, or does not serve @use. */
static guint
count_triangles (const MtShape *shape, MtShapeUse use)
{
  if (!mt_shape_serves (shape, use) || shape->problem)
    return 0;
  if (mt_shape_kind_is_imported (shape->kind))
    return (shape->surface ? shape->surface : shape->source)->n_faces;
  if (shape->kind == MT_SHAPE_BOX)
    return 12;
  return MT_ROUND_SIDES * (shape->kind == MT_SHAPE_CYLINDER ? 4 : MT_ROUND_SIDES);
}

guint64
mt_shapes_count_triangles (const GArray *shapes, MtShapeUse use)
{
  guint64 triangles = 0;

  for (guint i = 0; i < shapes->len; i++)
    triangles += count_triangles (&g_array_index (shapes, MtShape, i), use);

  return triangles;
}

/* A face that its file has not mapped shows the image as the nearest side of the shape's box would.
 */
static void
project (MtMesh *mesh, guint first, guint end, const MtTransform *unmap)
{
  MtBox box = MT_BOX_EMPTY;

  for (guint face = first; face < end; face++)
    for (int k = 0; k < 3; k++)
      box =
        mt_box_include (box, mt_transform_point (unmap, mt_mesh_triangle (mesh, face).corners[k]));

  for (guint face = first; face < end; face++) {
    MtFaceMap *map = &g_array_index (mesh->maps, MtFaceMap, face);
    MtTriangle triangle = mt_mesh_triangle (mesh, face);
    int axis = 0;

    for (int k = 0; k < 3; k++)
      triangle.corners[k] = mt_vec3_sub (mt_transform_point (unmap, triangle.corners[k]), box.min);

    const MtVec3 leaning = mt_vec3_abs (mt_triangle_cross (&triangle));
    const MtVec3 size = mt_vec3_max (mt_box_size (box), mt_vec3_scale (MT_VEC3_ONE, MT_EPSILON));

    while (axis < 2 && mt_vec3_get (leaning, axis) < mt_vec3_largest (leaning))
      axis++;

    const int across = axis == MT_AXIS_X ? MT_AXIS_Y : MT_AXIS_X;
    const int up = axis == MT_AXIS_Z ? MT_AXIS_Y : MT_AXIS_Z;

    for (int k = 0; k < 3 && !map->is_mapped; k++)
      map->corners[k] =
        (MtUv){ (float) (mt_vec3_get (triangle.corners[k], across) / mt_vec3_get (size, across)),
                (float) (1 - mt_vec3_get (triangle.corners[k], up) / mt_vec3_get (size, up)) };
    map->is_mapped = TRUE;
  }
}

/* A shape's own image or colour covers the images of its file. */
static void
cover (MtMesh *mesh, guint first, guint end, const MtShape *shape, MtVec3 scale)
{
  const guint16 image = mt_images_add (&mesh->images, shape->image);
  const MtTransform unmap = mt_transform_invert_affine (mt_shape_get_transform (shape, scale));

  if (shape->image && !mesh->maps)
    mesh->maps = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (MtFaceMap)), mesh->n_faces);
  if (shape->image)
    project (mesh, first, end, &unmap);

  for (guint face = first; mesh->maps && face < end; face++)
    g_array_index (mesh->maps, MtFaceMap, face).image = image;
}

/* Each run of @mesh is the shape of its number. */
static void
paint (MtMesh *mesh, const GArray *shapes, MtVec3 scale)
{
  for (guint i = mesh->runs->len, end = mesh->n_faces; i-- > 0;) {
    const MtMeshRun run = g_array_index (mesh->runs, MtMeshRun, i);
    const MtShape *shape = &g_array_index (shapes, MtShape, run.body - 1);

    for (guint face = run.first_face; face < end && shape->colour.alpha > 0; face++)
      for (int k = 0; k < 3; k++)
        mesh->faces[face].corners[k].colour = shape->colour;
    if (shape->image || shape->colour.alpha > 0)
      cover (mesh, run.first_face, end, shape, scale);
    end = run.first_face;
  }
}

gboolean
mt_shapes_bake (const GArray *shapes, MtShapeUse use, MtVec3 scale, MtMesh **mesh, GError **error)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  const guint64 triangles = mt_shapes_count_triangles (shapes, use);

  *mesh = NULL;
  if (triangles > MT_MAX_TRIANGLES)
    return mt_refuse (error, _ ("There are more triangles than the limit of %u."),
                      MT_MAX_TRIANGLES);
  if (triangles == 0)
    return TRUE;

  for (guint i = 0; i < shapes->len; i++) {
    if (count_triangles (&g_array_index (shapes, MtShape, i), use) > 0) {
      mt_mesh_builder_mark (builder, i + 1, NULL);
      add_shape (builder, &g_array_index (shapes, MtShape, i), use, scale);
    }
  }

  *mesh = mt_mesh_builder_finish (builder, NULL, error);
  if (*mesh)
    paint (*mesh, shapes, scale);

  return *mesh != NULL;
}

gboolean
mt_shapes_bake_matter (const GArray *shapes, MtVec3 scale, MtMesh **mesh, GError **error)
{
  if (mt_shapes_count_triangles (shapes, MT_SHAPE_FOR_MASS) > 0)
    return mt_shapes_bake (shapes, MT_SHAPE_FOR_MASS, scale, mesh, error);

  g_autoptr (GArray) seen = mt_shapes_copy (shapes);

  for (guint i = 0; i < seen->len; i++)
    g_array_index (seen, MtShape, i).decimation = 0;
  return mt_shapes_bake (seen, MT_SHAPE_FOR_LOOKS, scale, mesh, error);
}

#include "geometry/primitive.h"

/* A circle about the z axis. With no radius it is a single vertex. */
typedef struct {
  guint32 first;
  guint32 count;
  MtColour colour;
} Circle;

void
mt_primitive_add_box (MtMeshBuilder *builder, MtTransform transform, MtColour colour, MtVec3 size)
{
  static const guint32 sides[6][4] = {
    { 0, 4, 6, 2 }, { 1, 3, 7, 5 }, { 0, 1, 5, 4 }, { 2, 6, 7, 3 }, { 0, 2, 3, 1 }, { 4, 5, 7, 6 },
  };
  const MtBox box = { mt_vec3_scale (size, -0.5), mt_vec3_scale (size, 0.5) };

  mt_mesh_builder_begin (builder, transform, MT_DEFAULT_CREASE);
  for (int i = 0; i < 8; i++)
    mt_mesh_builder_add_vertex (builder, mt_box_corner (box, i));

  for (int side = 0; side < 6; side++) {
    MtCorner corners[4];

    for (int i = 0; i < 4; i++)
      corners[i] = (MtCorner){ .vertex = sides[side][i], .colour = colour };
    mt_mesh_builder_add_polygon (builder, corners, 4);
  }
}

static Circle
add_circle (MtMeshBuilder *builder, MtColour colour, double radius, double z)
{
  const Circle circle = { mt_mesh_builder_add_vertex (builder, mt_vec3 (radius, 0, z)),
                          radius > 0 ? MT_ROUND_SIDES : 1, colour };

  for (guint32 i = 1; i < circle.count; i++) {
    const double angle = 2 * G_PI * i / MT_ROUND_SIDES;

    mt_mesh_builder_add_vertex (builder, mt_vec3 (radius * cos (angle), radius * sin (angle), z));
  }

  return circle;
}

static MtCorner
corner_of (Circle circle, guint32 index)
{
  return (MtCorner){ .vertex = circle.first + index % circle.count, .colour = circle.colour };
}

/* The circles follow the solid's profile from the bottom up. */
static void
add_band (MtMeshBuilder *builder, Circle lower, Circle upper)
{
  for (guint32 i = 0; i < MT_ROUND_SIDES; i++) {
    if (lower.count > 1)
      mt_mesh_builder_add_face (builder, corner_of (lower, i), corner_of (lower, i + 1),
                                corner_of (upper, i + 1));
    if (upper.count > 1)
      mt_mesh_builder_add_face (builder, corner_of (lower, i), corner_of (upper, i + 1),
                                corner_of (upper, i));
  }
}

guint
mt_frustum_count_triangles (MtFrustum frustum)
{
  return MT_ROUND_SIDES * (frustum.top_radius > 0 ? 4 : 2);
}

void
mt_primitive_add_frustum (MtMeshBuilder *builder, MtTransform transform, MtColour colour,
                          MtFrustum frustum)
{
  const double half = frustum.height / 2;

  mt_mesh_builder_begin (builder, transform, MT_DEFAULT_CREASE);

  const Circle bottom = add_circle (builder, colour, frustum.bottom_radius, -half);
  const Circle top = add_circle (builder, colour, frustum.top_radius, half);

  if (frustum.surfaces & MT_SURFACE_BOTTOM)
    add_band (builder, add_circle (builder, colour, 0, -half), bottom);
  if (frustum.surfaces & MT_SURFACE_SIDE)
    add_band (builder, bottom, top);
  if (frustum.surfaces & MT_SURFACE_TOP)
    add_band (builder, top, add_circle (builder, colour, 0, half));
}

void
mt_primitive_add_capsule (MtMeshBuilder *builder, MtTransform transform, MtColour colour,
                          double radius, double length)
{
  const int bands = MT_ROUND_SIDES / 2;
  double centre = -length / 2;

  mt_mesh_builder_begin (builder, transform, MT_DEFAULT_CREASE);

  Circle lower = add_circle (builder, colour, 0, centre - radius);

  for (int i = 1; i <= bands; i++) {
    const double angle = G_PI * i / bands;
    const Circle upper = add_circle (builder, colour, i < bands ? radius * sin (angle) : 0,
                                     centre - radius * cos (angle));

    add_band (builder, lower, upper);
    lower = upper;
    if (i == bands / 2 && length > 0) {
      const Circle rim = add_circle (builder, colour, radius, length / 2);

      add_band (builder, lower, rim);
      centre = length / 2;
      lower = rim;
    }
  }
}

void
mt_primitive_add_sphere (MtMeshBuilder *builder, MtTransform transform, MtColour colour,
                         double radius)
{
  mt_primitive_add_capsule (builder, transform, colour, radius, 0);
}

#include "support/solids.h"

#include "geometry/hull.h"
#include "geometry/primitive.h"
#include "support/random.h"

static MtMesh *
finish (MtMeshBuilder *builder)
{
  MtMesh *mesh = mt_mesh_builder_finish (builder, NULL, NULL);

  g_assert_nonnull (mesh);
  return mesh;
}

static void
add_triangle (MtMeshBuilder *builder, MtVec3 a, MtVec3 b, MtVec3 c)
{
  const MtCorner first = { .vertex = mt_mesh_builder_add_vertex (builder, a) };
  const MtCorner second = { .vertex = mt_mesh_builder_add_vertex (builder, b) };
  const MtCorner third = { .vertex = mt_mesh_builder_add_vertex (builder, c) };

  mt_mesh_builder_add_face (builder, first, second, third);
}

static void
add_quad (MtMeshBuilder *builder, MtVec3 a, MtVec3 b, MtVec3 c, MtVec3 d)
{
  if (!mt_vec3_equal (a, b))
    add_triangle (builder, a, b, c);
  if (!mt_vec3_equal (c, d))
    add_triangle (builder, a, c, d);
}

MtMesh *
mt_solid_box (MtVec3 min, MtVec3 max)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  mt_primitive_add_box (builder, mt_transform_translation (mt_vec3_mix (min, max, 0.5)),
                        MT_COLOUR_DEFAULT, mt_vec3_sub (max, min));
  return finish (builder);
}

MtMesh *
mt_solid_open_box (MtVec3 min, MtVec3 max)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  g_autoptr (MtMesh) box = mt_solid_box (min, max);

  for (guint i = 0; i < box->n_faces; i++) {
    const MtTriangle face = mt_mesh_triangle (box, i);

    if (mt_triangle_normal (&face).z < 0.5)
      add_triangle (builder, face.corners[0], face.corners[1], face.corners[2]);
  }

  return finish (builder);
}

MtMesh *
mt_solid_sheet (double half)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  add_quad (builder, mt_vec3 (-half, -half, 0), mt_vec3 (half, -half, 0), mt_vec3 (half, half, 0),
            mt_vec3 (-half, half, 0));
  return finish (builder);
}

/* @point, in the plane y = 0, turned about z by @step out of @steps. */
static MtVec3
turned (MtVec3 point, guint step, guint steps)
{
  const double angle = 2 * G_PI * (step % steps) / steps;

  return mt_vec3 (point.x * cos (angle), point.x * sin (angle), point.z);
}

/* Turns an outline of @segments + 1 points about z. Its outer side must run upward. */
static MtMesh *
revolve (const MtVec3 *outline, guint segments, guint around)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  for (guint i = 0; i < segments; i++)
    for (guint k = 0; k < around; k++)
      add_quad (builder, turned (outline[i], k, around), turned (outline[i], k + 1, around),
                turned (outline[i + 1], k + 1, around), turned (outline[i + 1], k, around));

  return finish (builder);
}

MtMesh *
mt_solid_torus (double radius, double tube, guint around, guint across)
{
  g_autofree MtVec3 *outline = g_new (MtVec3, across + 1);

  for (guint i = 0; i <= across; i++) {
    const double angle = 2 * G_PI * (i % across) / across;

    outline[i] = mt_vec3 (radius + tube * cos (angle), 0, tube * sin (angle));
  }

  return revolve (outline, across, around);
}

MtMesh *
mt_solid_tube (double bore, double radius, double length, guint sides)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  const double radii[] = { radius, radius, bore, bore };
  const double heights[] = { -length / 2, length / 2, length / 2, -length / 2 };

  for (guint i = 0; i < sides; i++) {
    MtVec3 rings[2][4];

    for (guint k = 0; k < 8; k++) {
      const double angle = 2 * G_PI * ((i + k / 4) % sides) / sides;

      rings[k / 4][k % 4] =
        mt_vec3 (radii[k % 4] * cos (angle), radii[k % 4] * sin (angle), heights[k % 4]);
    }
    for (guint k = 0; k < 4; k++)
      add_quad (builder, rings[0][k], rings[1][k], rings[1][(k + 1) % 4], rings[0][(k + 1) % 4]);
  }

  return finish (builder);
}

MtMesh *
mt_solid_move (MtMesh *mesh, MtTransform by)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  mt_mesh_builder_add_mesh (builder, mesh, by);
  mt_mesh_unref (mesh);
  return finish (builder);
}

MtMesh *
mt_solid_ball (double radius, guint around, guint rings)
{
  g_autofree MtVec3 *outline = g_new (MtVec3, rings + 1);

  for (guint i = 0; i <= rings; i++)
    outline[i] =
      mt_vec3 (radius * sin (G_PI * (i % rings) / rings), 0, -radius * cos (G_PI * i / rings));

  return revolve (outline, rings, around);
}

MtMesh *
mt_solid_pebble (GRand *random, MtVec3 half_axes, guint count)
{
  const MtTransform stretch = mt_transform_scaling (half_axes);
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MtVec3));

  for (guint i = 0; i < count; i++) {
    const MtVec3 point = mt_transform_point (&stretch, mt_random_direction (random));

    g_array_append_val (points, point);
  }

  g_autoptr (GArray) hull = mt_hull_triangulate (points, FALSE);
  const MtVec3 *all = (const MtVec3 *) points->data;

  for (guint i = 0; i < hull->len; i++) {
    const guint *corners = g_array_index (hull, MtHullTriangle, i).corners;

    add_triangle (builder, all[corners[0]], all[corners[1]], all[corners[2]]);
  }

  return finish (builder);
}

MtMesh *
mt_solid_inside_out (MtMesh *mesh)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle face = mt_mesh_triangle (mesh, i);

    add_triangle (builder, face.corners[0], face.corners[2], face.corners[1]);
  }

  mt_mesh_unref (mesh);
  return finish (builder);
}

MtMesh *
mt_solid_join (MtMesh *a, MtMesh *b)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  mt_mesh_builder_add_mesh (builder, a, MT_TRANSFORM_IDENTITY);
  mt_mesh_builder_add_mesh (builder, b, MT_TRANSFORM_IDENTITY);
  mt_mesh_unref (a);
  mt_mesh_unref (b);

  return finish (builder);
}

MtBody
mt_solid_place (const MtMesh *mesh, MtTransform scene, MtTransform frame)
{
  return (MtBody){ mesh, mt_transform_compose (scene, frame) };
}

MtTriangle
mt_solid_triangle (const MtBody *body, guint face)
{
  const MtTriangle own = mt_mesh_triangle (body->mesh, face);

  return mt_triangle_transform (&own, &body->frame);
}

MtMesh *
mt_solid_soup (const GArray *corners)
{
  MtFace *faces = g_new0 (MtFace, corners->len / 3);

  for (guint i = 0; i < corners->len; i++)
    faces[i / 3].corners[i % 3].vertex = i;

  return mt_mesh_new_take_data (g_memdup2 (corners->data, corners->len * sizeof (MtVec3)),
                                corners->len, faces, corners->len / 3);
}

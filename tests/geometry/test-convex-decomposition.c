/* With -m thorough, each property is tried on many more shapes. */
#include "collision/query.h"
#include "geometry/builder.h"
#include "geometry/convex-decomposition.h"
#include "support/check.h"
#include "support/files.h"
#include "support/random.h"
#include "support/solids.h"

#define INTERIOR_SAMPLES 1500

typedef struct {
  double pin, bore, outside, length; /* Across the bore's flats, and the outside's. */
  guint sides;                       /* A multiple of 8. */
  gboolean square;
  guint most;
} Bush;

typedef struct {
  const char *name;
  MtMesh *(*make) (void);
} Shape;

static guint
rounds (guint count)
{
  return g_test_thorough () ? 10 * count : count;
}

static void
add_triangle (MtMeshBuilder *builder, MtVec3 a, MtVec3 b, MtVec3 c)
{
  const guint32 first = mt_mesh_builder_add_vertex (builder, a);

  mt_mesh_builder_add_vertex (builder, b);
  mt_mesh_builder_add_vertex (builder, c);
  mt_mesh_builder_add_face (builder, (MtCorner){ .vertex = first },
                            (MtCorner){ .vertex = first + 1 }, (MtCorner){ .vertex = first + 2 });
}

static MtMeshBuilder *
begin (void)
{
  MtMeshBuilder *builder = mt_mesh_builder_new ();

  mt_mesh_builder_begin (builder, MT_TRANSFORM_IDENTITY, 0);
  return builder;
}

static MtVec3
in_single_precision (MtVec3 p)
{
  const volatile float rounded[] = { (float) p.x, (float) p.y, (float) p.z };

  return mt_vec3 (rounded[0], rounded[1], rounded[2]);
}

static void
add_quartered (MtMeshBuilder *builder, MtVec3 a, MtVec3 b, MtVec3 c, guint times)
{
  const MtVec3 ab = mt_vec3_scale (mt_vec3_add (a, b), 0.5);
  const MtVec3 bc = mt_vec3_scale (mt_vec3_add (b, c), 0.5);
  const MtVec3 ca = mt_vec3_scale (mt_vec3_add (c, a), 0.5);

  if (times == 0) {
    add_triangle (builder, in_single_precision (a), in_single_precision (b),
                  in_single_precision (c));
    return;
  }

  add_quartered (builder, a, ab, ca, times - 1);
  add_quartered (builder, b, bc, ab, times - 1);
  add_quartered (builder, c, ca, bc, times - 1);
  add_quartered (builder, ab, bc, ca, times - 1);
}

/* @mesh at @frame as an STL file would have it, with each face quartered so many @times. */
static MtMesh *
exported (const MtMesh *mesh, MtTransform frame, guint times)
{
  g_autoptr (MtMeshBuilder) builder = begin ();

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle local = mt_mesh_triangle (mesh, i);
    const MtTriangle t = mt_triangle_transform (&local, &frame);

    add_quartered (builder, t.corners[0], t.corners[1], t.corners[2], times);
  }

  return mt_mesh_builder_finish (builder, NULL, NULL);
}

static MtVec3
bush_corner (const Bush *bush, guint side, guint corner)
{
  const double angle = 2 * G_PI * (side % bush->sides) / bush->sides;
  const MtVec3 out = { cos (angle), sin (angle), 0 };
  const double outer = bush->outside / 2 / (bush->square ? mt_vec3_largest (mt_vec3_abs (out)) : 1);
  const double inner = bush->bore / 2 / cos (G_PI / bush->sides);

  return mt_vec3_step (mt_vec3 (0, 0, corner % 4 < 2 ? 0 : bush->length), out,
                       corner % 4 == 1 || corner % 4 == 2 ? outer : inner);
}

static MtMesh *
make_bush (const Bush *bush)
{
  g_autoptr (MtMeshBuilder) builder = begin ();

  for (guint i = 0; i < bush->sides; i++) {
    for (guint k = 0; k < 4; k++) {
      const MtVec3 a = bush_corner (bush, i, k);
      const MtVec3 c = bush_corner (bush, i + 1, k + 1);

      add_triangle (builder, a, bush_corner (bush, i + 1, k), c);
      add_triangle (builder, a, c, bush_corner (bush, i, k + 1));
    }
  }

  return mt_mesh_builder_finish (builder, NULL, NULL);
}

static double
total_volume (const GPtrArray *pieces)
{
  double volume = 0;

  for (guint i = 0; i < pieces->len; i++)
    volume += mt_polytope_volume (pieces->pdata[i]);

  return volume;
}

/* How far @point is outside the planes of the piece that it is least outside. */
static double
find_exposure (const GPtrArray *pieces, MtVec3 point)
{
  double least = INFINITY;

  for (guint i = 0; i < pieces->len && least > 0; i++) {
    const GArray *planes = ((const MtPolytope *) pieces->pdata[i])->planes;
    double height = 0;

    for (guint k = 0; k < planes->len && height < least; k++)
      height = fmax (height, mt_half_space_height (g_array_index (planes, MtHalfSpace, k), point));
    least = fmin (least, height);
  }

  return least;
}

static void
assert_covered (const MtMesh *mesh, const GPtrArray *pieces, GRand *random)
{
  const double tolerance = 1e-6 * mt_box_diagonal (mesh->bounds);
  const MtVec3 half = mt_vec3_scale (mt_box_size (mesh->bounds), 0.5);
  const MtTransform stretch = mt_transform_scaling (half);
  const MtBody body = { mesh, MT_TRANSFORM_IDENTITY };

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);

    mt_assert_near (find_exposure (pieces, mt_triangle_centre (&triangle)), 0, tolerance);
    for (int k = 0; k < 3; k++)
      mt_assert_near (find_exposure (pieces, triangle.corners[k]), 0, tolerance);
  }

  for (guint i = 0; i < INTERIOR_SAMPLES; i++) {
    const MtVec3 point = mt_vec3_add (mt_box_centre (mesh->bounds),
                                      mt_transform_point (&stretch, mt_random_point (random, 1)));

    if (find_exposure (pieces, point) > tolerance)
      g_assert_false (mt_query_contains (&body, point));
  }
}

static GPtrArray *
find_checked (const MtMesh *mesh, guint most, GRand *random)
{
  GPtrArray *pieces = mt_convex_decompose (mesh, most, NULL);

  g_assert_cmpuint (pieces->len, >=, 1);
  g_assert_cmpuint (pieces->len, <=, most);
  assert_covered (mesh, pieces, random);

  for (guint i = 0; i < pieces->len; i++) {
    g_autoptr (MtMesh) solid = mt_polytope_to_mesh (pieces->pdata[i], MT_COLOUR_DEFAULT);
    const double volume = mt_mesh_volume (solid);

    g_assert_cmpfloat (volume / mt_mesh_area (solid), >, 1e-5 * mt_box_diagonal (mesh->bounds));
    mt_assert_near (mt_polytope_volume (pieces->pdata[i]), volume, 1e-6 * volume);
  }

  return pieces;
}

static void
test_convex (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  MtMesh *solids[] = { mt_solid_box (MT_VEC3_ZERO, mt_vec3 (200, 100, 1)),
                       mt_solid_ball (10, 40, 20),
                       mt_solid_pebble (random, mt_vec3 (9, 5, 2), 60) };

  for (guint i = 0; i < G_N_ELEMENTS (solids); i++) {
    g_autoptr (MtMesh) solid = solids[i];
    g_autoptr (MtMesh) mesh = exported (solid, mt_random_frame (random, 500), 1);
    g_autoptr (GPtrArray) pieces = find_checked (mesh, 32, random);

    g_assert_cmpuint (pieces->len, ==, 1);
    mt_assert_near (total_volume (pieces) / mt_mesh_volume (solid), 1, 1e-3);
  }
}

static void
test_one_is_the_hull (void)
{
  g_autoptr (MtMesh) fork = mt_test_read_case ("fork");
  g_autoptr (GPtrArray) pieces = mt_convex_decompose (fork, 1, NULL);

  g_assert_cmpuint (pieces->len, ==, 1);
  g_assert_cmpuint (((MtPolytope *) pieces->pdata[0])->planes->len, ==, 6);
  mt_assert_near (total_volume (pieces), 150 * 100 * 60, 1e-6);
}

/* Stretched, in any unit, mirrored or inside out, coarse or fine, and with pieces to spare. */
static void
test_fork (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtMesh) fork = mt_test_read_case ("fork");

  for (guint i = 0; i < rounds (24); i++) {
    const MtVec3 stretch = mt_vec3_step (MT_VEC3_ONE, mt_random_point (random, 0.85), i > 3);
    const double unit = (i % 3 ? 1 : 0.001) * (i % 5 == 4 ? -1 : 1);
    const MtTransform frame =
      mt_transform_compose (i ? mt_random_frame (random, 300 * fabs (unit)) : MT_TRANSFORM_IDENTITY,
                            mt_transform_scaling (mt_vec3_scale (stretch, unit)));
    g_autoptr (MtMesh) mesh = exported (fork, frame, i % 4);
    g_autoptr (GPtrArray) pieces = find_checked (mesh, i % 7 < 4 ? 3 : 16, random);

    g_assert_cmpuint (pieces->len, ==, 3);
    mt_assert_near (total_volume (pieces) / fabs (mt_mesh_volume (mesh)), 1, 0.002);
  }
}

/* How near the edges of the pieces come to the z axis of @frame, seen along it. */
static double
find_free_radius (const GPtrArray *pieces, const MtTransform *frame)
{
  double least = INFINITY;

  for (guint i = 0; i < pieces->len; i++) {
    const MtPolytope *piece = pieces->pdata[i];

    for (guint k = 0; k < piece->triangles->len * 3; k++) {
      const MtTriangle triangle = mt_polytope_triangle (piece, k / 3);
      MtVec3 a = mt_transform_local_point (frame, triangle.corners[k % 3]);
      MtVec3 b = mt_transform_local_point (frame, triangle.corners[(k + 1) % 3]);

      a.z = b.z = 0;

      const MtVec3 edge = mt_vec3_sub (b, a);
      const double share = -mt_vec3_dot (a, edge) / (mt_vec3_dot (edge, edge) + 1e-30);

      least = fmin (least, mt_vec3_length (mt_vec3_mix (a, b, CLAMP (share, 0, 1))));
    }
  }

  return least;
}

static void
test_bore (void)
{
  static const Bush bushes[] = {
    { 20, 20.4, 40, 30, 64, FALSE, 64 },  { 20, 20.4, 40, 30, 32, TRUE, 64 },
    { 20, 20.4, 23, 150, 96, FALSE, 64 }, { 20, 20.4, 150, 3, 128, TRUE, 64 },
    { 5, 5.4, 60, 40, 24, TRUE, 64 },     { 50, 50.4, 70, 20, 256, FALSE, 64 },
    { 80, 80.4, 120, 40, 120, TRUE, 64 }, { 20, 21, 40, 30, 48, FALSE, 24 },
    { 20, 21, 40, 30, 72, TRUE, 32 },     { 20, 20.4, 30, 30, 600, FALSE, 64 },
  };
  g_autoptr (GRand) random = mt_random_new ();

  for (guint i = 0; i < rounds (G_N_ELEMENTS (bushes)); i++) {
    const Bush *bush = &bushes[i % G_N_ELEMENTS (bushes)];
    const MtTransform frame = i ? mt_random_frame (random, 100) : MT_TRANSFORM_IDENTITY;
    g_autoptr (MtMesh) upright = make_bush (bush);
    g_autoptr (MtMesh) mesh = exported (upright, frame, 0);
    g_autoptr (GPtrArray) pieces = find_checked (mesh, bush->most, random);
    const MtVec3 middle = mt_transform_point (&frame, mt_vec3 (0, 0, bush->length / 2));

    g_assert_cmpfloat (find_exposure (pieces, middle), >, 0);
    g_assert_cmpfloat (find_free_radius (pieces, &frame), >, bush->pin / 2);
  }
}

static MtMesh *
make_ring (void)
{
  return mt_solid_torus (20, 12, 16, 8);
}

/* A ring whose faces have each been kept, dropped, turned round or moved by @change. */
static MtMesh *
spoil_ring (gboolean (*change) (MtTriangle *triangle, guint index))
{
  g_autoptr (MtMesh) ring = make_ring ();
  g_autoptr (MtMeshBuilder) builder = begin ();

  for (guint i = 0; i < ring->n_faces; i++) {
    MtTriangle t = mt_mesh_triangle (ring, i);

    if (change (&t, i))
      add_triangle (builder, t.corners[0], t.corners[1], t.corners[2]);
  }

  return mt_mesh_builder_finish (builder, NULL, NULL);
}

static gboolean
tear (MtTriangle *triangle, guint index)
{
  const MtVec3 centre = mt_triangle_centre (triangle);

  return index % 11 != 0 && (centre.z < 4 || centre.x < 0);
}

static gboolean
crack (MtTriangle *triangle, guint index)
{
  const MtVec3 centre = mt_triangle_centre (triangle);

  for (int k = 0; k < 3; k++)
    triangle->corners[k] = mt_vec3_mix (triangle->corners[k], centre, 1e-3);

  return TRUE;
}

static gboolean
jumble (MtTriangle *t, guint index)
{
  if (index % 2)
    *t = (MtTriangle){ { t->corners[0], t->corners[2], t->corners[1] } };

  return TRUE;
}

static MtMesh *
make_torn (void)
{
  return spoil_ring (tear);
}

static MtMesh *
make_cracked (void)
{
  return spoil_ring (crack);
}

static MtMesh *
make_overlapping (void)
{
  return mt_solid_join (mt_solid_join (make_ring (), mt_solid_ball (15, 10, 6)),
                        mt_solid_inside_out (mt_solid_box (MT_VEC3_ZERO, mt_vec3 (50, 30, 30))));
}

static MtMesh *
make_cavity (void)
{
  return mt_solid_join (
    make_ring (), mt_solid_inside_out (mt_solid_box (mt_vec3 (16, -3, -3), mt_vec3 (24, 3, 3))));
}

static MtMesh *
make_open_boxes (void)
{
  return mt_solid_join (mt_solid_open_box (MT_VEC3_ZERO, mt_vec3 (60, 20, 20)),
                        mt_solid_open_box (mt_vec3 (20, -20, 5), mt_vec3 (40, 50, 40)));
}

static MtMesh *
make_sheet (void)
{
  return mt_solid_sheet (30);
}

static MtMesh *
make_finned (void)
{
  return mt_solid_join (mt_solid_sheet (60), make_ring ());
}

static MtMesh *
make_slivers (void)
{
  g_autoptr (MtMeshBuilder) builder = begin ();

  add_triangle (builder, MT_VEC3_ZERO, mt_vec3 (0, 0, 90), mt_vec3 (1e-4, 0, 40));
  add_triangle (builder, MT_VEC3_ZERO, MT_VEC3_ZERO, mt_vec3 (70, 70, 0));
  return mt_solid_join (mt_mesh_builder_finish (builder, NULL, NULL), make_ring ());
}

static MtMesh *
make_scattered (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  MtMesh *mesh = make_ring ();

  for (int i = 0; i < 30; i++) {
    const MtVec3 at = mt_random_point (random, 60);

    mesh = mt_solid_join (mesh, mt_solid_box (at, mt_vec3_step (at, MT_VEC3_ONE, 1 + i)));
  }

  return mesh;
}

static void
test_cover (gconstpointer data)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtMesh) shape = ((const Shape *) data)->make ();

  for (guint i = 0; i < rounds (2); i++) {
    const MtTransform frame = i ? mt_random_frame (random, 100) : MT_TRANSFORM_IDENTITY;
    g_autoptr (MtMesh) mesh = exported (shape, frame, 0);

    g_ptr_array_unref (find_checked (mesh, 24 >> (i % 4), random));
  }
}

/* The ring is covered as if it were sound, and its hole stays open. */
static void
test_spoilt (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtMesh) ring = make_ring ();
  MtMesh *meshes[] = { spoil_ring (jumble), mt_solid_inside_out (make_ring ()),
                       mt_solid_join (make_ring (), mt_solid_inside_out (make_ring ())) };

  for (guint i = 0; i < G_N_ELEMENTS (meshes); i++) {
    g_autoptr (MtMesh) mesh = meshes[i];
    g_autoptr (GPtrArray) pieces = mt_convex_decompose (mesh, 16, NULL);

    assert_covered (ring, pieces, random);
    mt_assert_near (total_volume (pieces) / mt_mesh_volume (ring), 1.02, 0.021);
  }
}

static void
test_same_every_time (void)
{
  g_autoptr (MtMesh) mesh = make_overlapping ();
  g_autoptr (GPtrArray) first = mt_convex_decompose (mesh, 8, NULL);
  g_autoptr (GPtrArray) second = mt_convex_decompose (mesh, 8, NULL);

  g_assert_cmpuint (first->len, ==, second->len);
  g_assert_cmpfloat (total_volume (first), ==, total_volume (second));
}

static void
cancel_late (double share, gpointer cancellable)
{
  if (share > 0.9)
    g_cancellable_cancel (cancellable);
}

static void
test_cancel (void)
{
  g_autoptr (MtMesh) mesh = make_ring ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  const MtProgress progress = { cancellable, cancel_late, cancellable, 0, 0 };

  /* First while merging, and then from the start. */
  g_assert_null (mt_convex_decompose (mesh, 4, &progress));
  g_assert_null (mt_convex_decompose (mesh, 4, &progress));
}

int
main (int argc, char **argv)
{
  static const Shape shapes[] = {
    { "ring", make_ring },       { "torn", make_torn },
    { "cracked", make_cracked }, { "overlapping", make_overlapping },
    { "cavity", make_cavity },   { "open-boxes", make_open_boxes },
    { "sheet", make_sheet },     { "finned", make_finned },
    { "slivers", make_slivers }, { "scattered", make_scattered },
  };

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pieces/convex", test_convex);
  g_test_add_func ("/pieces/one-is-the-hull", test_one_is_the_hull);
  g_test_add_func ("/pieces/fork", test_fork);
  g_test_add_func ("/pieces/bore", test_bore);
  g_test_add_func ("/pieces/spoilt", test_spoilt);
  g_test_add_func ("/pieces/same-every-time", test_same_every_time);
  g_test_add_func ("/pieces/cancel", test_cancel);
  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    mt_test_add_case ("/pieces/cover", shapes[i].name, &shapes[i], test_cover);

  return g_test_run ();
}

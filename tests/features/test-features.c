#include "features/features.h"
#include "support/awkward.h"
#include "support/check.h"
#include "support/random.h"
#include "support/solids.h"
#include "support/soups.h"

#define TRIALS 6
#define ANY G_MAXUINT

/* A cylinder about z, or at (@x, 0). A list ends with one of no diameter. */
typedef struct {
  MtFeatureType type;
  double diameter, from, to;
  double x;
} Wanted;

typedef struct {
  const char *name;
  MtStation profile[12];
  guint count;
  guint faces;
  Wanted wanted[4];
} Turned;

#define HOLE MT_FEATURE_HOLE
#define SHAFT MT_FEATURE_SHAFT

/* clang-format off */
static const Turned turned[] = {
  { "rod", { { 0, 0 }, { 4, 0 }, { 4, 30 }, { 0, 30 } }, 4, 2, { { SHAFT, 8, 0, 30, 0 } } },
  { "washer", { { 3, 0 }, { 6, 0 }, { 6, 1 }, { 3, 1 }, { 3, 0 } }, 5, 2,
    { { SHAFT, 12, 0, 1, 0 }, { HOLE, 6, 0, 1, 0 } } },
  { "stepped", { { 0, 0 }, { 5, 0 }, { 5, 8 }, { 4.9, 8 }, { 4.9, 20 }, { 2, 20 }, { 2, 25 }, { 0, 25 } },
    8, 4, { { SHAFT, 10, 0, 8, 0 }, { SHAFT, 9.8, 8, 20, 0 }, { SHAFT, 4, 20, 25, 0 } } },
  { "blind", { { 0, 0 }, { 9, 0 }, { 9, 20 }, { 2, 20 }, { 2, 8 }, { 0, 6.8 } }, 6, 2,
    { { SHAFT, 18, 0, 20, 0 }, { HOLE, 4, 8, 20, 0 } } },
  { "counterbore", { { 2, 0 }, { 9, 0 }, { 9, 10 }, { 4, 10 }, { 4, 6 }, { 2, 6 }, { 2, 0 } }, 7, 3,
    { { SHAFT, 18, 0, 10, 0 }, { HOLE, 8, 6, 10, 0 }, { HOLE, 4, 0, 6, 0 } } },
  { "chamfers", { { 4, 0 }, { 9, 0 }, { 9, 10 }, { 3.5, 10 }, { 3, 9 }, { 3, 1 }, { 4, 0 } }, 7, 2,
    { { SHAFT, 18, 0, 10, 0 }, { HOLE, 6, 1, 9, 0 } } },
  { "rings", { { 0, 0 }, { 5, 0 }, { 5, 1 }, { 5, 2.5 }, { 5, 3.5 }, { 5, 6 }, { 5, 7 }, { 0, 7 } }, 8, 2,
    { { SHAFT, 10, 0, 7, 0 } } },
  { "cheeks", { { 2, 0 }, { 9, 0 }, { 9, 12 }, { 2, 12 }, { 2, 8 }, { 7, 8 }, { 7, 4 }, { 2, 4 }, { 2, 0 } },
    9, 4, { { SHAFT, 18, 0, 12, 0 }, { HOLE, 4, 0, 4, 0 }, { HOLE, 4, 8, 12, 0 }, { HOLE, 14, 4, 8, 0 } } },
  { "cone", { { 0, 0 }, { 5, 0 }, { 4.7, 10 }, { 0, 10 } }, 4, 2, { { 0 } } },
};
/* clang-format on */

static guint
count_type (const MtMesh *mesh, MtFeatureType type)
{
  const GArray *features = mt_mesh_get_features (mesh)->features;
  guint count = 0;

  for (guint i = 0; i < features->len; i++)
    count += g_array_index (features, MtFeature, i).type == type;

  return count;
}

static const MtFeature *
feature_at (const MtMesh *mesh, guint index)
{
  return &g_array_index (mt_mesh_get_features (mesh)->features, MtFeature, index);
}

/* The triangles that name a feature add up to its area, and the list is in order. */
static void
check_consistent (const MtMesh *mesh)
{
  const MtFeatures *found = mt_mesh_get_features (mesh);
  g_autofree double *areas = g_new0 (double, found->features->len + 1);

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);

    areas[MIN (found->of_face[i], found->features->len)] += mt_triangle_area (&triangle);
  }

  for (guint i = 0; i < found->features->len; i++) {
    const MtFeature *feature = feature_at (mesh, i);
    const MtFeature *last = feature_at (mesh, MAX (i, 1) - 1);

    mt_assert_near (areas[i] / feature->area, 1, 1e-2);
    mt_assert_near (mt_vec3_length (feature->axis), 1, 1e-9);
    if ((last->type == MT_FEATURE_FACE) == (feature->type == MT_FEATURE_FACE))
      g_assert_cmpfloat (last->area, >=, feature->area);
    else
      g_assert_cmpint (feature->type, ==, MT_FEATURE_FACE);
  }
}

static void
check_found (const MtMesh *mesh, MtTransform frame, double unit, Wanted wanted)
{
  const MtVec3 centre = mt_vec3_scale (
    mt_transform_point (&frame, mt_vec3 (wanted.x, 0, (wanted.from + wanted.to) / 2)), unit);
  guint matches = 0;

  for (guint i = 0; i < mt_mesh_get_features (mesh)->features->len; i++) {
    const MtFeature *feature = feature_at (mesh, i);

    matches += feature->type == wanted.type &&
               fabs (feature->diameter / (unit * wanted.diameter) - 1) < 0.005 &&
               fabs (feature->length / (unit * (wanted.to - wanted.from)) - 1) < 0.005 &&
               mt_vec3_distance (feature->centre, centre) < 0.01 * unit &&
               mt_vec3_length (mt_vec3_cross (feature->axis, frame.axes[2])) < 1e-3;
  }

  g_assert_cmpuint (matches, ==, 1);
}

/* Turned at random, in millimetres and metres, and if @closed also inside out. */
static void
check_soup (const GArray *soup, gboolean closed, const Wanted *wanted, guint count, guint faces,
            GRand *random)
{
  for (int trial = 0; trial < TRIALS; trial++) {
    const MtTransform frame = trial == 0 ? MT_TRANSFORM_IDENTITY : mt_random_frame (random, 100);
    const double unit = trial % 2 ? 0.001 : 1;
    MtMesh *plain = mt_soup_finish (
      soup, mt_transform_compose (mt_transform_scaling (mt_vec3 (unit, unit, unit)), frame));
    g_autoptr (MtMesh) mesh = closed && trial % 3 == 2 ? mt_solid_inside_out (plain) : plain;

    g_assert_cmpuint (count_type (mesh, HOLE) + count_type (mesh, SHAFT), ==, count);
    if (faces != ANY)
      g_assert_cmpuint (count_type (mesh, MT_FEATURE_FACE), ==, faces);
    for (guint i = 0; i < count; i++)
      check_found (mesh, frame, unit, wanted[i]);
    check_consistent (mesh);
  }
}

static void
test_turned (gconstpointer data)
{
  static const MtTurning turnings[] = {
    { .sides = 12 },
    { .sides = 13 },
    { .sides = 32 },
    { .sides = 360 },
    { .sides = 12, .twist = 0.5 },
    { .sides = 64, .twist = 0.5 },
    { .sides = 24, .twist = 0.3, .jitter = 0.3 },
  };
  const Turned *solid = data;
  g_autoptr (GRand) random = mt_random_new ();
  guint count = 0;

  while (count < G_N_ELEMENTS (solid->wanted) && solid->wanted[count].diameter > 0)
    count++;

  for (gsize i = 0; i < G_N_ELEMENTS (turnings); i++) {
    g_autoptr (GArray) soup = mt_soup_new ();
    const gboolean ruled = turnings[i].twist == 0;

    g_test_message ("%u sides, twisted by %g", turnings[i].sides, turnings[i].twist);
    mt_soup_add_turned (soup, solid->profile, solid->count, turnings[i], random);
    check_soup (soup, TRUE, solid->wanted, count, ruled ? solid->faces : ANY, random);
  }
}

/* So fine that rounding makes neighbours coplanar, and a few of them say little of the radius. */
static void
test_fine_irregular (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (GArray) soup = mt_soup_new ();
  MtStation profile[16];

  for (gsize i = 0; i < G_N_ELEMENTS (profile); i++)
    profile[i] = (MtStation){ 10, 0.2 * (double) i };

  mt_soup_add_turned (soup, profile, G_N_ELEMENTS (profile),
                      (MtTurning){ .sides = 700, .jitter = 0.3 }, random);
  check_soup (soup, FALSE, &(Wanted){ SHAFT, 20, 0, 3, 0 }, 1, 0, random);
}

static void
test_nut (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (GArray) soup = mt_soup_new ();

  mt_soup_add_turned (soup, turned[1].profile, turned[1].count, (MtTurning){ .sides = 6 }, NULL);
  check_soup (soup, TRUE, NULL, 0, 14, random);
}

static void
test_sweeps (void)
{
  static const MtStation profile[] = { { 5, 0 }, { 5, 8 } };
  g_autoptr (GRand) random = mt_random_new ();

  for (guint sides = 12; sides <= 192; sides *= 4)
    for (guint quarters = 1; quarters <= 4; quarters++) {
      g_autoptr (GArray) soup = mt_soup_new ();

      mt_soup_add_turned (soup, profile, 2,
                          (MtTurning){ .sides = sides, .used = sides / 4 * quarters }, NULL);
      check_soup (soup, FALSE, &(Wanted){ SHAFT, 10, 0, 8, 0 }, quarters > 1, 0, random);

      g_autoptr (MtMesh) mesh = mt_soup_finish (soup, mt_random_frame (random, 100));

      if (quarters > 1)
        mt_assert_near (feature_at (mesh, 0)->sweep, quarters * G_PI / 2, 1e-3);
    }
}

/* Two half-cylinders, and the planes that run into them without a crease. */
static void
test_link (void)
{
  static const Wanted ends[] = { { SHAFT, 10, 0, 3, 20 }, { SHAFT, 10, 0, 3, -20 } };
  g_autoptr (GRand) random = mt_random_new ();

  for (guint half = 6; half <= 96; half *= 4) {
    g_autoptr (GArray) soup = mt_soup_new ();
    MtVec3 outline[2 * 97];

    for (guint i = 0; i <= half; i++) {
      outline[i] = mt_vec3 (20 + 5 * sin (G_PI * i / half), -5 * cos (G_PI * i / half), 0);
      outline[half + 1 + i] = mt_vec3_scale (outline[i], -1);
    }

    mt_soup_add_prism (soup, outline, 2 * half + 2, 3);
    check_soup (soup, FALSE, ends, 2, 2, random);
  }
}

static void
test_rounded_ends (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (guint steps = 3; steps <= 12; steps *= 2)
    for (int twisted = 0; twisted < 2; twisted++) {
      g_autoptr (GArray) soup = mt_soup_new ();
      MtStation profile[2 * 14] = { { 0, 0 } };

      for (guint i = 0; i <= steps; i++)
        profile[i + 1] = (MtStation){ 5 + sin (G_PI_2 * i / steps), 1 - cos (G_PI_2 * i / steps) };
      for (guint i = 0; i < steps + 2; i++)
        profile[2 * steps + 3 - i] = (MtStation){ profile[i].radius, 10 - profile[i].z };

      g_test_message ("%u steps, twisted %d", steps, twisted);
      mt_soup_add_turned (soup, profile, 2 * steps + 4,
                          (MtTurning){ .sides = 40, .twist = 0.5 * twisted }, NULL);
      check_soup (soup, TRUE, &(Wanted){ SHAFT, 12, 1, 9, 0 }, 1, 2, random);
    }
}

static void
test_cross_drilled (void)
{
  static const MtStation bore[] = { { 5, 12 }, { 5, -10 } };
  g_autoptr (GRand) random = mt_random_new ();

  for (guint sides = 12; sides <= 48; sides *= 2)
    for (int radius = 2; radius <= 4; radius++) {
      g_autoptr (GArray) soup = mt_soup_new ();

      g_test_message ("%u sides, drilled at %d", sides, radius);
      mt_soup_add_turned (soup, bore, 2, (MtTurning){ .sides = sides }, NULL);
      mt_soup_drill (soup, radius, 16);
      check_soup (soup, FALSE, &(Wanted){ HOLE, 10, -10, 12, 0 }, 1, ANY, random);
    }
}

/* A collet: four slits leave pieces of 75°, each of which alone would be a fillet. */
static void
test_slit (void)
{
  static const MtStation bore[] = { { 5, 8 }, { 5, 0 } };
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (GArray) soup = mt_soup_new ();

  for (int piece = 0; piece < 4; piece++) {
    mt_soup_add_turned (soup, bore, 2, (MtTurning){ .sides = 48, .used = 10 }, NULL);
    for (guint i = 0; i < soup->len; i++) {
      MtVec3 *corner = &g_array_index (soup, MtVec3, i);

      *corner = mt_vec3 (-corner->y, corner->x, corner->z);
    }
  }

  check_soup (soup, FALSE, &(Wanted){ HOLE, 10, 0, 8, 0 }, 1, 0, random);
}

/* So fine that facets merge raggedly, and shreds of them come within the tolerance of a cylinder.
 */
static void
test_fine_ring (void)
{
  enum {
    STEPS = 100
  };
  g_autoptr (GArray) soup = mt_soup_new ();
  MtStation profile[STEPS + 1];

  for (guint i = 0; i <= STEPS; i++) {
    const double angle = 2 * G_PI * (i % STEPS) / STEPS;

    profile[i] = (MtStation){ 100 + 2 * cos (angle), 2 * sin (angle) };
  }

  mt_soup_add_turned (soup, profile, STEPS + 1, (MtTurning){ .sides = 4000, .used = 1000 }, NULL);

  g_autoptr (MtMesh) mesh = mt_soup_finish (soup, MT_TRANSFORM_IDENTITY);

  g_assert_cmpuint (count_type (mesh, HOLE) + count_type (mesh, SHAFT), ==, 0);
}

static void
test_balls_and_rings (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (guint steps = 12; steps < 130; steps = 2 * steps - 1)
    for (int kind = 0; kind < 8; kind++) {
      const gboolean ball = kind & 1;
      const double turn = (ball ? 1 : 2) * G_PI / steps;
      g_autoptr (GArray) soup = mt_soup_new ();
      MtStation profile[131];

      for (guint i = 0; i <= steps; i++)
        profile[i] =
          (MtStation){ (ball ? 0 : 20) + 5 * sin (turn * (i % steps)), -5 * cos (turn * i) };

      g_test_message ("%u steps, kind %d", steps, kind);
      mt_soup_add_turned (soup, profile, steps + 1,
                          (MtTurning){ .sides = 2 * steps,
                                       .used = kind & 2 ? steps : 0,
                                       .twist = kind & 4 ? 0.5 : 0 },
                          NULL);
      check_soup (soup, FALSE, NULL, 0, ANY, random);
    }
}

/* Involute teeth of module 2, with arcs for their tips and roots. */
static void
test_gear (void)
{
  enum {
    TEETH = 18,
    FLANK = 8,
    POINTS = 2 * FLANK + 4
  };
  const double base = TEETH * cos (mt_radians (20));
  const double half = G_PI_2 / TEETH + tan (mt_radians (20)) - mt_radians (20);
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (GArray) soup = mt_soup_new ();
  MtVec3 outline[TEETH * POINTS];

  for (int i = 0; i < TEETH * POINTS; i++) {
    const int tooth = i / POINTS;
    const int step = MIN (i % POINTS, POINTS - 1 - i % POINTS);
    const double radius = base + (TEETH + 2 - base) * CLAMP (step - 1, 0, FLANK - 1) / (FLANK - 1);
    const double pressure = acos (base / radius);
    const double flank = half - tan (pressure) + pressure;
    const double off = step == 0 ? (half + 2 * G_PI / TEETH) / 3 : step > FLANK ? flank / 3 : flank;
    const double angle = 2 * G_PI * tooth / TEETH + (i % POINTS == step ? -off : off);

    outline[i] = mt_vec3 (radius * cos (angle), radius * sin (angle), 0);
  }

  mt_soup_add_prism (soup, outline, TEETH * POINTS, 6);
  check_soup (soup, FALSE, NULL, 0, ANY, random);
}

static void
test_faces (void)
{
  g_autoptr (MtMesh) box = mt_solid_inside_out (mt_solid_box (MT_VEC3_ZERO, mt_vec3 (2, 4, 6)));
  g_autoptr (MtMesh) ball = mt_solid_ball (5, 24, 12);
  g_autoptr (MtMesh) ring = mt_solid_torus (20, 5, 48, 24);

  g_assert_cmpuint (mt_mesh_get_features (box)->features->len, ==, 6);
  for (guint i = 0; i < 6; i++) {
    const MtFeature *face = feature_at (box, i);
    const guint depth = i / 2 + 1;

    mt_assert_vec3 (face->centre, mt_vec3_step (mt_vec3 (1, 2, 3), face->axis, depth), 1e-9);
    mt_assert_near (face->area, 24.0 / depth, 1e-9);
    mt_assert_near (G_PI * face->diameter * face->diameter / 4, face->area, 1e-9);
    mt_assert_near (face->length, 0, 0);
  }

  g_assert_cmpuint (mt_mesh_get_features (ball)->features->len, ==, 0);
  g_assert_cmpuint (mt_mesh_get_features (ring)->features->len, ==, 0);
}

static void
test_awkward (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (MtAwkwardKind kind = 0; kind < MT_AWKWARD_N_KINDS; kind++) {
    g_autoptr (MtMesh) mesh = mt_awkward_new (kind, random, 500, 10, MT_VEC3_ONE);

    for (guint i = 0; i < mt_mesh_get_features (mesh)->features->len; i++) {
      g_assert_true (mt_box_gap (mesh->bounds, (MtBox){ feature_at (mesh, i)->centre,
                                                        feature_at (mesh, i)->centre }) < 1e-6);
      g_assert_cmpfloat (feature_at (mesh, i)->diameter, >, 0);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (turned); i++)
    mt_test_add_case ("/features/turned", turned[i].name, &turned[i], test_turned);
  g_test_add_func ("/features/fine-irregular", test_fine_irregular);
  g_test_add_func ("/features/nut", test_nut);
  g_test_add_func ("/features/sweeps", test_sweeps);
  g_test_add_func ("/features/link", test_link);
  g_test_add_func ("/features/rounded-ends", test_rounded_ends);
  g_test_add_func ("/features/cross-drilled", test_cross_drilled);
  g_test_add_func ("/features/slit", test_slit);
  g_test_add_func ("/features/balls-and-rings", test_balls_and_rings);
  g_test_add_func ("/features/fine-ring", test_fine_ring);
  g_test_add_func ("/features/gear", test_gear);
  g_test_add_func ("/features/faces", test_faces);
  g_test_add_func ("/features/awkward", test_awkward);

  return g_test_run ();
}

#include "geometry/polygon.h"
#include "geometry/triangle.h"
#include "support/check.h"
#include "support/random.h"

#define MOST_CORNERS 40

typedef struct {
  const char *name;
  double area; /* Negative if the outline runs clockwise. */
  guint count;
  double corners[MOST_CORNERS][2];
} Outline;

static const Outline outlines[] = {
  { "square", 4, 4, { { 0, 0 }, { 2, 0 }, { 2, 2 }, { 0, 2 } } },
  { "clockwise", -4, 4, { { 0, 0 }, { 0, 2 }, { 2, 2 }, { 2, 0 } } },
  { "dart", 4, 4, { { 0, 0 }, { 2, 1 }, { 4, 0 }, { 2, 3 } } },
  { "fork",
    7,
    8,
    { { 0, 0 }, { 3, 0 }, { 3, 3 }, { 2, 3 }, { 2, 1 }, { 1, 1 }, { 1, 3 }, { 0, 3 } } },
  { "corner-on-a-diagonal", 3, 6, { { 0, 0 }, { 2, 0 }, { 2, 1 }, { 1, 1 }, { 1, 2 }, { 0, 2 } } },
  { "collinear", 6, 6, { { 0, 0 }, { 1, 0 }, { 2, 0 }, { 3, 0 }, { 3, 2 }, { 0, 2 } } },
  { "repeated-corners", 4, 6, { { 0, 0 }, { 2, 0 }, { 2, 0 }, { 2, 2 }, { 0, 2 }, { 0, 0 } } },
  { "keyhole",
    8,
    10,
    { { 0, 0 },
      { 3, 0 },
      { 3, 3 },
      { 0, 3 },
      { 0, 0 },
      { 1, 1 },
      { 1, 2 },
      { 2, 2 },
      { 2, 1 },
      { 1, 1 } } },
};

/* The signed areas always add up. The unsigned ones do only if no triangle lies outside. */
static void
check_cover (const Outline *outline, guint first, MtTransform frame)
{
  MtVec3 points[MOST_CORNERS];
  double area = 0;
  double signed_area = 0;

  for (guint i = 0; i < outline->count; i++) {
    const double *corner = outline->corners[(first + i) % outline->count];

    points[i] = mt_transform_point (&frame, mt_vec3 (corner[0], corner[1], 0));
  }

  g_autofree MtEar *ears = mt_polygon_triangulate (points, outline->count);

  for (guint i = 0; i < outline->count - 2; i++) {
    const MtTriangle ear = { { points[ears[i].before], points[ears[i].tip],
                               points[ears[i].after] } };

    area += mt_triangle_area (&ear);
    signed_area += mt_vec3_dot (mt_triangle_cross (&ear), frame.axes[2]) / 2;
  }

  mt_assert_near (signed_area, outline->area, 1e-8);
  mt_assert_near (area, fabs (outline->area), 1e-8);
}

static void
test_outline (gconstpointer data)
{
  const Outline *outline = data;
  g_autoptr (GRand) random = mt_random_new ();

  for (guint first = 0; first < outline->count; first++) {
    check_cover (outline, first, MT_TRANSFORM_IDENTITY);
    for (int i = 0; i < 20; i++)
      check_cover (outline, first, mt_random_frame (random, 100));
  }
}

static void
test_stars (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (guint count = 4; count <= MOST_CORNERS; count++) {
    const double step = 2 * G_PI / count;
    Outline star = { .count = count };
    double radii[MOST_CORNERS];

    for (guint i = 0; i < count; i++) {
      radii[i] = g_rand_double_range (random, 1, 10);
      star.corners[i][0] = radii[i] * cos (i * step);
      star.corners[i][1] = radii[i] * sin (i * step);
    }
    for (guint i = 0; i < count; i++)
      star.area += radii[i] * radii[(i + 1) % count] * sin (step) / 2;

    check_cover (&star, 0, mt_random_frame (random, 100));
  }
}

static void
test_crossed_outline (void)
{
  const MtVec3 bow_tie[] = { { 0, 0, 0 }, { 2, 2, 0 }, { 2, 0, 0 }, { 0, 2, 0 } };
  g_autofree MtEar *ears = mt_polygon_triangulate (bow_tie, 4);
  guint used = 0;

  for (int i = 0; i < 2; i++)
    used |= 1U << ears[i].before | 1U << ears[i].tip | 1U << ears[i].after;

  g_assert_cmpuint (used, ==, 0xF);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (outlines); i++)
    mt_test_add_case ("/polygon/covers", outlines[i].name, &outlines[i], test_outline);
  g_test_add_func ("/polygon/stars", test_stars);
  g_test_add_func ("/polygon/crossed-outline", test_crossed_outline);

  return g_test_run ();
}

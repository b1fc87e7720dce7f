/* Every query on awkward meshes, of all sizes and far from the origin, against trying every
 * triangle. "-m thorough" runs fifty times as many trials. */
#include "base/tolerance.h"
#include "collision/contact.h"
#include "collision/pair.h"
#include "collision/query.h"
#include "collision/spans.h"
#include "geometry/polytope.h"
#include "support/awkward.h"
#include "support/check.h"
#include "support/random.h"
#include "support/solids.h"

#define FACES 40

/* Far under the noise of a float, so that a filter that is too bold shows. */
#define EXACT 1e-8

typedef struct {
  double sizes[2];
  double frame_distance; /* From the world's origin. */
  double mesh_distance;  /* From the mesh's own. */
} Scale;

static const Scale scales[] = {
  { { 0.1, 0.1 }, 0, 0 }, { { 50, 80 }, 0, 0 },   { { 1e4, 1e4 }, 0, 0 },  { { 0.1, 1e4 }, 0, 0 },
  { { 1e4, 1 }, 0, 0 },   { { 20, 30 }, 1e5, 0 }, { { 0.5, 30 }, 0, 1e5 },
};

typedef struct {
  GRand *random;
  MtBody a;
  MtBody b;
  double size;      /* Of the smaller. */
  MtVec3 direction; /* In the world. */
  MtVec3 way;       /* The same in b's frame, as the triangles are. */
  GArray *faces[2]; /* MtTriangle. */
} Trial;

typedef struct {
  double gap;
  double passing_gap;
  double approach;
  gboolean crosses;
  int close_pairs;
  GArray *spans;
} Truth;

typedef struct {
  double reach;
  int count;
} Tally;

static GArray *
list_faces (const MtMesh *mesh, MtTransform frame)
{
  GArray *faces = g_array_new (FALSE, FALSE, sizeof (MtTriangle));

  for (guint i = 0; i < mesh->n_faces; i++)
    g_array_append_vals (faces, (MtTriangle[]){ mt_solid_triangle (&(MtBody){ mesh, frame }, i) },
                         1);

  return faces;
}

static const MtTriangle *
face_at (const GArray *faces, guint index)
{
  return &g_array_index (faces, MtTriangle, index);
}

static MtVec3
draw_corner (GRand *random, const MtBody *body)
{
  const guint face = (guint) g_rand_int_range (random, 0, (gint32) body->mesh->n_faces);

  return mt_solid_triangle (body, face).corners[g_rand_int_range (random, 0, 3)];
}

/* In turn: anywhere near, corner on corner with parallel axes, middle in middle, and a hair apart.
 */
static void
arrange (Trial *trial, guint manner)
{
  MtVec3 from = draw_corner (trial->random, &trial->a);
  MtVec3 to = draw_corner (trial->random, &trial->b);

  trial->direction = mt_random_direction (trial->random);

  if (manner == 1) {
    trial->a.frame = trial->b.frame;
    trial->direction = trial->b.frame.axes[g_rand_int_range (trial->random, 0, 3)];
    from = draw_corner (trial->random, &trial->a);
  } else if (manner == 2) {
    from = mt_transform_point (&trial->a.frame, mt_box_centre (trial->a.mesh->bounds));
    to = mt_transform_point (&trial->b.frame, mt_box_centre (trial->b.mesh->bounds));
  } else {
    to = mt_vec3_add (to, mt_random_point (trial->random, manner == 0 ? 1.5 * trial->size : 0));
  }
  trial->a = mt_body_moved (&trial->a, mt_vec3_sub (to, from), 1);

  if (manner == 3) {
    const double travel = mt_query_approach (&trial->a, &trial->b, trial->direction, 0.002,
                                             MT_SPAN_ALL, MT_APPROACH_ANY);

    g_assert_cmpfloat (travel, <, 0);
    trial->a = mt_body_moved (&trial->a, trial->direction, travel);
  }
}

static Truth
try_every_pair (const Trial *trial, double threshold, MtSpan range)
{
  Truth truth = { INFINITY, INFINITY, INFINITY,
                  .spans = g_array_new (FALSE, FALSE, sizeof (MtSpan)) };

  for (guint i = 0; i < trial->faces[0]->len; i++) {
    for (guint k = 0; k < trial->faces[1]->len; k++) {
      const MtTriangle *a = face_at (trial->faces[0], i);
      const MtTriangle *b = face_at (trial->faces[1], k);
      const double gap = mt_pair_gap (a, b).distance;

      truth.gap = mt_min (truth.gap, gap);
      truth.close_pairs += gap <= threshold;
      truth.crosses |= gap <= MT_TOUCH_TOLERANCE && mt_pair_crosses (a, b, MT_TOUCH_TOLERANCE);
      truth.approach =
        mt_min (truth.approach, mt_pair_approach (a, b, trial->way, threshold, range));
      if (truth.passing_gap > 0)
        truth.passing_gap = mt_min (truth.passing_gap, mt_pair_passing_gap (a, b, trial->way));
      if (mt_pair_blocks (a, b, trial->way))
        g_array_append_vals (truth.spans, (MtSpan[]){ mt_pair_contact_span (a, b, trial->way) }, 1);
    }
  }

  return truth;
}

/* The size of the winding number, as the sum of every face's solid angle. */
static double
winding_round (const GArray *faces, MtVec3 point)
{
  double sum = 0;

  for (guint i = 0; i < faces->len; i++) {
    MtVec3 v[3];

    for (int k = 0; k < 3; k++)
      v[k] = mt_vec3_normalize (mt_vec3_sub (face_at (faces, i)->corners[k], point));
    sum +=
      atan2 (mt_vec3_dot (v[0], mt_vec3_cross (v[1], v[2])),
             1 + mt_vec3_dot (v[0], v[1]) + mt_vec3_dot (v[1], v[2]) + mt_vec3_dot (v[2], v[0]));
  }

  return fabs (sum) / (2 * G_PI);
}

/* test-contact.c has the surfaces that only touch. Near a hole, inside is a matter of degree. */
static void
check_collides (const Trial *trial, const Truth *truth)
{
  MtVec3 where;
  const gboolean collides = mt_contact_collides (&trial->a, &trial->b, &where);
  gboolean enclosed = FALSE;
  gboolean outside = TRUE;

  for (int side = 0; side < 2; side++) {
    for (guint i = 0; i < trial->faces[side]->len; i++) {
      const double winding =
        winding_round (trial->faces[!side], face_at (trial->faces[side], i)->corners[0]);

      enclosed |= fabs (winding - 1) < 1e-6;
      outside &= winding < 1e-6;
    }
  }

  if (truth->crosses)
    g_assert_true (collides);
  else if (truth->gap > MT_TOUCH_TOLERANCE && (enclosed || outside))
    g_assert_cmpint (collides, ==, enclosed);
}

static gboolean
count_close_pair (const MtTriangle *a, const MtTriangle *b, gpointer data)
{
  Tally *tally = data;

  tally->count += mt_pair_gap (a, b).distance <= tally->reach;
  return FALSE;
}

static void
check_gaps (const Trial *trial, const Truth *truth, double threshold)
{
  const MtBody *a = &trial->a;
  const MtBody *b = &trial->b;
  const MtGap gap = mt_query_gap (a, b, INFINITY);
  const double quick = mt_query_quick_gap (a, b, INFINITY).distance;
  Tally tally = { threshold, 0 };

  mt_assert_near (gap.distance, truth->gap, EXACT);
  mt_assert_near (mt_vec3_distance (gap.points[0], gap.points[1]), truth->gap, EXACT);
  mt_assert_near (mt_query_gap (a, b, truth->gap + EXACT).distance, truth->gap, EXACT);
  g_assert_cmpfloat (quick, >=, truth->gap);
  g_assert_cmpfloat (quick, <=, truth->gap + 0.001);

  g_assert_true (mt_query_within (a, b, truth->gap + EXACT));
  g_assert_false (mt_query_within (a, b, truth->gap - EXACT));
  mt_query_pairs (a, b, threshold, count_close_pair, &tally);
  g_assert_cmpint (tally.count, ==, truth->close_pairs);
}

static gboolean
has_end_at (const GArray *spans, double travel)
{
  for (guint i = 0; i < spans->len; i++)
    if (g_array_index (spans, MtSpan, i).from == travel ||
        g_array_index (spans, MtSpan, i).to == travel)
      return TRUE;

  return FALSE;
}

/* Every pair's span lies within what was found, and that ends only where a pair's span does. */
static void
check_spans (const Trial *trial, const Truth *truth)
{
  g_autoptr (GArray) spans = mt_query_blocked_spans (&trial->a, &trial->b, trial->direction);

  for (guint i = 0; i < truth->spans->len; i++)
    g_assert_true (mt_spans_cover (spans, g_array_index (truth->spans, MtSpan, i)));

  for (guint i = 0; i < spans->len; i++) {
    g_assert_true (has_end_at (truth->spans, g_array_index (spans, MtSpan, i).from));
    g_assert_true (has_end_at (truth->spans, g_array_index (spans, MtSpan, i).to));
  }
}

static gboolean
is_in_hull (const MtMesh *mesh, MtVec3 point)
{
  const GArray *planes = mt_mesh_get_polytope (mesh)->planes;
  double height = -INFINITY;

  for (guint i = 0; i < planes->len; i++)
    height = mt_max (height, mt_half_space_height (g_array_index (planes, MtHalfSpace, i), point));

  return height <= 0;
}

static void
check_point_and_ray (const Trial *trial)
{
  const GArray *faces = trial->faces[1];
  const MtBox box = trial->b.mesh->bounds;
  const MtVec3 origin =
    mt_vec3_add (mt_box_centre (box), mt_random_point (trial->random, mt_box_diagonal (box) / 3));
  const MtVec3 aim = mt_triangle_centre (face_at (faces, g_rand_int (trial->random) % faces->len));
  const MtRay ray = {
    origin,
    mt_vec3_normalize (mt_vec3_sub (
      mt_vec3_add (aim, mt_random_point (trial->random, mt_box_diagonal (box) / 50)), origin))
  };
  const MtBody body = { trial->b.mesh, MT_TRANSFORM_IDENTITY };
  const double winding = winding_round (faces, origin);
  double first = INFINITY;
  double nearest = INFINITY;

  for (guint i = 0; i < faces->len; i++) {
    first = mt_min (first, mt_triangle_ray_distance (face_at (faces, i), ray));
    nearest = mt_min (
      nearest, mt_vec3_distance (mt_triangle_closest_point (face_at (faces, i), origin), origin));
  }

  mt_assert_near (mt_query_ray (&body, ray, NULL), first, EXACT);
  g_assert_true (mt_query_reaches (&body, origin, nearest + EXACT));
  g_assert_false (mt_query_reaches (&body, origin, nearest - EXACT));

  /* Near a hole the sum of solid angles fades, where the inside ends at a cap. */
  if (fabs (winding - 0.5) > 0.3)
    g_assert_cmpint (mt_query_contains (&body, origin), ==,
                     winding > 0.5 && is_in_hull (trial->b.mesh, origin));
}

static void
check_all (Trial *trial)
{
  g_autoptr (GArray) moving =
    list_faces (trial->a.mesh, mt_transform_relative (&trial->b.frame, &trial->a.frame));
  g_autoptr (GArray) still = list_faces (trial->b.mesh, MT_TRANSFORM_IDENTITY);
  const double threshold = g_rand_boolean (trial->random) ? 0 : trial->size / 10;
  const MtSpan range = { g_rand_boolean (trial->random) ? -INFINITY : -trial->size, INFINITY };

  trial->faces[0] = moving;
  trial->faces[1] = still;
  trial->way = mt_transform_local_direction (&trial->b.frame, trial->direction);

  const Truth truth = try_every_pair (trial, threshold, range);

  check_collides (trial, &truth);
  check_gaps (trial, &truth, threshold);
  check_spans (trial, &truth);
  mt_assert_near (
    mt_query_approach (&trial->a, &trial->b, trial->direction, threshold, range, MT_APPROACH_ANY),
    truth.approach, 1e-6);
  mt_assert_near (mt_query_passing_gap (&trial->a, &trial->b, trial->direction), truth.passing_gap,
                  EXACT);
  for (int i = 0; i < 8; i++)
    check_point_and_ray (trial);

  g_array_unref (truth.spans);
}

static void
test_kind (gconstpointer data)
{
  const MtAwkwardKind kind = (MtAwkwardKind) ((const char *const *) data - mt_awkward_names);
  g_autoptr (GRand) random = mt_random_new ();

  for (guint i = 0; i < G_N_ELEMENTS (scales) * (g_test_thorough () ? 100 : 2); i++) {
    const Scale *scale = &scales[i % G_N_ELEMENTS (scales)];
    const MtAwkwardKind other = i % 3 == 0 ? kind : g_rand_int (random) % MT_AWKWARD_N_KINDS;
    const MtVec3 middle = mt_vec3_scale (mt_random_direction (random), scale->mesh_distance);
    g_autoptr (MtMesh) a = mt_awkward_new (other, random, FACES, scale->sizes[0], middle);
    g_autoptr (MtMesh) b = mt_awkward_new (kind, random, FACES, scale->sizes[1], middle);
    Trial trial = { .random = random,
                    .a = { a, mt_random_frame (random, 0) },
                    .b = { b, i % 5 == 1 ? MT_TRANSFORM_IDENTITY : mt_random_frame (random, 0) },
                    .size = mt_min (scale->sizes[0], scale->sizes[1]) };

    trial.b = mt_body_moved (&trial.b, mt_random_direction (random), scale->frame_distance);
    arrange (&trial, (i + kind) % 4);
    check_all (&trial);
  }
}

/* A speck anywhere in a part of several shells is buried exactly where the part has material. */
static void
test_buried (void)
{
  static const MtAwkwardKind kinds[] = { MT_AWKWARD_RING, MT_AWKWARD_BLOCKS, MT_AWKWARD_HOLLOW,
                                         MT_AWKWARD_INSIDE_OUT, MT_AWKWARD_OPEN };
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtMesh) speck = mt_awkward_new (MT_AWKWARD_RING, random, FACES, 0.1, MT_VEC3_ZERO);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++) {
    g_autoptr (MtMesh) mesh = mt_awkward_new (kinds[i], random, 200, 1e4, MT_VEC3_ZERO);
    const MtBody part = { mesh, mt_random_frame (random, 1e5) };
    g_autoptr (GArray) faces = list_faces (mesh, part.frame);
    int counts[2] = { 0, 0 };

    for (int k = 0; k < 60; k++) {
      const MtBody body = { speck,
                            mt_transform_compose (part.frame, mt_random_frame (random, 4500)) };
      const gboolean buried = winding_round (faces, body.frame.origin) > 0.5;
      MtVec3 where;

      g_assert_cmpint (mt_contact_collides (&body, &part, &where), ==, buried);
      g_assert_cmpint (mt_contact_collides (&part, &body, &where), ==, buried);
      g_assert_true (!buried || mt_vec3_distance (where, body.frame.origin) < 0.1);
      counts[buried]++;
    }

    g_assert_cmpint (MIN (counts[0], counts[1]), >, 0);
  }
}

/* Whatever the size and the place, the touch tolerance tells flush from pressed in. */
static void
test_flush (void)
{
  static const struct {
    double gap;
    MtContactState state;
  } steps[] = { { 0.003, MT_CONTACT_NEAR },
                { 0, MT_CONTACT_TOUCHING },
                { -0.0005, MT_CONTACT_TOUCHING },
                { -0.01, MT_CONTACT_COLLIDING } };
  g_autoptr (GRand) random = mt_random_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (scales) * G_N_ELEMENTS (steps); i++) {
    const Scale *scale = &scales[i / G_N_ELEMENTS (steps)];
    const double gap = steps[i % G_N_ELEMENTS (steps)].gap;
    const MtVec3 corner = mt_vec3_scale (mt_random_direction (random), scale->mesh_distance);
    g_autoptr (MtMesh) low =
      mt_solid_box (corner, mt_vec3_step (corner, MT_VEC3_ONE, scale->sizes[0]));
    g_autoptr (MtMesh) high =
      mt_solid_box (corner, mt_vec3_step (corner, MT_VEC3_ONE, scale->sizes[1]));
    const MtBody a = { low, mt_random_frame (random, scale->frame_distance) };
    const MtBody b =
      mt_body_moved (&(MtBody){ high, a.frame }, a.frame.axes[2], scale->sizes[0] + gap);
    const MtContact contact = mt_contact_measure (&a, &b, 0.5);

    g_assert_cmpint (contact.state, ==, steps[i % G_N_ELEMENTS (steps)].state);
    mt_assert_near (contact.gap.distance, mt_max (gap, 0), EXACT);
    g_assert_true (mt_contact_test (&a, &b, 0.5).within);
    g_assert_cmpint (mt_contact_test (&a, &b, 0.002).within, ==, gap < 0.002);
  }
}

/* Such an edge, left over from cos 90°, has no direction that a float could square. */
static void
test_vanishing_edge (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (int i = 0; i < 200; i++) {
    const MtVec3 way = mt_random_direction (random);
    const MtVec3 aside = mt_vec3_perpendicular (way);
    const MtVec3 corners[] = { MT_VEC3_ZERO, mt_vec3_scale (way, 1e-17), aside, MT_VEC3_ZERO,
                               MT_VEC3_ZERO, mt_vec3_scale (aside, -1) };
    g_autoptr (GArray) list =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (MtVec3)), corners, 6);
    g_autoptr (MtMesh) needle = mt_solid_soup (list);
    const MtBody still = { needle, MT_TRANSFORM_IDENTITY };
    const MtVec3 at = mt_vec3_step (mt_vec3_step (mt_vec3_scale (way, 1000), aside, 1.5),
                                    mt_vec3_cross (way, aside), 1);

    mt_assert_near (
      mt_query_passing_gap (&(MtBody){ needle, mt_transform_translation (at) }, &still, way), 1,
      EXACT);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (int kind = 0; kind < MT_AWKWARD_N_KINDS; kind++)
    mt_test_add_case ("/awkward", mt_awkward_names[kind], &mt_awkward_names[kind], test_kind);
  g_test_add_func ("/awkward/buried", test_buried);
  g_test_add_func ("/awkward/flush", test_flush);
  g_test_add_func ("/awkward/vanishing-edge", test_vanishing_edge);

  return g_test_run ();
}

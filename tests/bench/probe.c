/* Times a probe between two meshes of 5,000 triangles against the same probe done by testing every
 * pair of triangles. Fails if the answers differ, but never on account of a time. */
#include "mating/probe.h"
#include "collision/pair.h"
#include "support/solids.h"

#define THRESHOLD 0.5
#define AGREEMENT 1e-3
#define RUNS 9
#define SLOW_RUNS 2

enum {
  EVERY_PAIR,
  CULLED_PAIRS,
  NEW_TREES,
  BUILT_TREES,
  N_METHODS,
};

typedef struct {
  MtProbe answer;
  double milliseconds;
} Timing;

typedef struct {
  const char *name;
  MtProbeFrom from;
  MtMesh *(*make_part) (void);
  MtVec3 at;
} Setting;

/* What the baseline knows of one of the two slides: the earliest travels so far. */
typedef struct {
  MtVec3 direction;
  double start;
  MtProbeSide first;
} Slide;

static const MtVec3 axis = { 1, 0, 0 };

static MtMesh *
make_ring (void)
{
  return mt_solid_torus (60, 20, 50, 50);
}

static MtMesh *
make_ball (void)
{
  return mt_solid_ball (30, 50, 51);
}

static void
offer_approach (Slide *slide, const MtTriangle *moving, const MtTriangle *still)
{
  const MtSpan range = { slide->start, slide->first.trigger };

  slide->first.trigger =
    mt_min (range.to, mt_pair_approach (moving, still, slide->direction, THRESHOLD, range));
}

static void
offer_contact (Slide *slide, double travel)
{
  if (travel >= slide->start)
    slide->first.contact = mt_min (slide->first.contact, travel);
}

/* Whether the two stay further apart than the threshold across the axis. */
static gboolean
pass_by (const MtTriangle *moving, const MtTriangle *still)
{
  const MtBox a = mt_triangle_bounds (moving);
  const MtBox b = mt_triangle_bounds (still);

  return a.min.y > b.max.y + THRESHOLD || b.min.y > a.max.y + THRESHOLD ||
         a.min.z > b.max.z + THRESHOLD || b.min.z > a.max.z + THRESHOLD;
}

static MtProbeSide
reversed (MtProbeSide side)
{
  return (MtProbeSide){ -side.trigger, -side.contact };
}

/* The baseline places each triangle once, serves both sides in one pass, and is told whether it
 * starts inside. Its tests stop at the first axis that parts a pair. With @cull it is no longer
 * a test of every pair: boxes drop most of them first. */
static MtProbe
probe_every_pair (const MtBody *part, const MtBody *target, MtProbeFrom from, gboolean cull)
{
  const gboolean inside = from == MT_PROBE_FROM_INSIDE;
  g_autofree MtTriangle *stills = g_new (MtTriangle, target->mesh->n_faces);
  Slide forth = { axis, inside ? 0 : -INFINITY, { INFINITY, INFINITY } };
  Slide back = { mt_vec3_scale (axis, -1), forth.start, forth.first };

  for (guint k = 0; k < target->mesh->n_faces; k++)
    stills[k] = mt_solid_triangle (target, k);

  for (guint i = 0; i < part->mesh->n_faces; i++) {
    const MtTriangle moving = mt_solid_triangle (part, i);

    for (guint k = 0; k < target->mesh->n_faces; k++) {
      if (cull && pass_by (&moving, &stills[k]))
        continue;

      offer_approach (&forth, &moving, &stills[k]);
      offer_approach (&back, &moving, &stills[k]);

      if (mt_pair_blocks (&moving, &stills[k], axis)) {
        const MtSpan span = mt_pair_contact_span (&moving, &stills[k], axis);

        offer_contact (&forth, span.from);
        offer_contact (&back, -span.to);
      }
    }
  }

  return (MtProbe){ .from = from,
                    .plus = inside ? forth.first : reversed (back.first),
                    .minus = inside ? reversed (back.first) : forth.first };
}

static gboolean
sides_agree (MtProbeSide a, MtProbeSide b)
{
  return fabs (a.trigger - b.trigger) <= AGREEMENT && fabs (a.contact - b.contact) <= AGREEMENT;
}

static gboolean
probes_agree (const MtProbe *a, const MtProbe *b)
{
  return a->outcome == b->outcome && a->from == b->from && sides_agree (a->plus, b->plus) &&
         sides_agree (a->minus, b->minus);
}

/* Keeps the best time: other work on the machine only ever adds to it. */
static void
record (Timing *timing, MtProbe answer, GTimer *timer)
{
  *timing = (Timing){ answer, mt_min (timing->milliseconds, 1000 * g_timer_elapsed (timer, NULL)) };
  g_timer_start (timer);
}

static void
measure (const Setting *setting, Timing *timings)
{
  g_autoptr (GTimer) timer = g_timer_new ();

  for (int method = 0; method < N_METHODS; method++)
    timings[method].milliseconds = INFINITY;

  for (int i = 0; i < RUNS; i++) {
    /* New meshes have no trees yet. Both are turned, so that no box lines up with the axis. */
    g_autoptr (MtMesh) ring = make_ring ();
    g_autoptr (MtMesh) mesh = setting->make_part ();
    const MtBody target = { ring,
                            mt_transform_from_angles (MT_VEC3_ZERO, mt_vec3 (0.2, 0.1, 0.3)) };
    const MtBody part = { mesh, mt_transform_from_angles (setting->at, mt_vec3 (0.9, 0.4, 0.2)) };
    const MtProbeFrom from = setting->from;

    g_assert_cmpuint (ring->n_faces, ==, 5000);
    g_assert_cmpuint (mesh->n_faces, ==, 5000);

    g_timer_start (timer);
    record (&timings[NEW_TREES], mt_probe_axis (&part, &target, axis, THRESHOLD, from), timer);
    record (&timings[BUILT_TREES], mt_probe_axis (&part, &target, axis, THRESHOLD, from), timer);
    record (&timings[CULLED_PAIRS], probe_every_pair (&part, &target, from, TRUE), timer);
    if (i < SLOW_RUNS)
      record (&timings[EVERY_PAIR], probe_every_pair (&part, &target, from, FALSE), timer);
  }
}

static gboolean
run (const Setting *setting)
{
  static const char *const labels[] = { "every pair", "every pair, culled by boxes",
                                        "trees, with building", "trees, built already" };
  Timing timings[N_METHODS];
  gboolean agreed = TRUE;

  measure (setting, timings);
  g_print ("%s, 5000 triangles each\n", setting->name);
  g_print ("  %-28s %10s %9s %20s %20s\n", "method", "ms", "speed-up", "triggers", "contacts");

  for (int method = 0; method < N_METHODS; method++) {
    const MtProbe *answer = &timings[method].answer;
    const double time = timings[method].milliseconds;

    g_print ("  %-28s %10.2f %9.0f %10.4f %9.4f %10.4f %9.4f\n", labels[method], time,
             timings[EVERY_PAIR].milliseconds / time, answer->plus.trigger, answer->minus.trigger,
             answer->plus.contact, answer->minus.contact);
    agreed &= probes_agree (answer, &timings[EVERY_PAIR].answer);
  }

  return agreed;
}

int
main (void)
{
  static const Setting settings[] = {
    { "A ring on a ring from outside", MT_PROBE_FROM_OUTSIDE, make_ring, { 7, 5, 3 } },
    { "A ball in a ring from inside", MT_PROBE_FROM_INSIDE, make_ball, { 4, 2, 1 } },
  };
  gboolean agreed = TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    agreed &= run (&settings[i]);

  if (!agreed)
    g_printerr ("The answers differ.\n");

  return agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}

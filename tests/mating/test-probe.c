/* The centring probe, on the cases of docs/reference/probing.md and on walls, fits and misses. */
#include "mating/probe.h"
#include "support/check.h"
#include "support/files.h"
#include "support/random.h"
#include "support/solids.h"

#define TOLERANCE 1e-3
#define THRESHOLD 0.5
#define PLACINGS 25

#define EITHER MT_PROBE_FROM_EITHER
#define OUTSIDE MT_PROBE_FROM_OUTSIDE
#define INSIDE MT_PROBE_FROM_INSIDE

typedef struct {
  const char *name;
  struct {
    const char *target;
    const char *part;
    MtVec3 at;
    double turn; /* Degrees about x. */
    MtProbeFrom asked;
  } given;
  struct {
    MtProbeFrom from;
    double triggers[2]; /* Plus, then minus. */
    double contacts[2];
    double offset;
  } wanted;
} Case;

typedef struct {
  const char *name;
  const char *target;
  const char *part;
  MtVec3 at;
  MtProbeFrom asked;
  MtProbeOutcome outcome;
  double passing_gap;
} Miss;

/* Along x, the cube spans ±10, the tongue ±20, j3 -40 to 100, and the fork -50 to 100 with its
 * gap from -30 to 70. */
static const Case cases[] = {
  { "paper",
    { "j3", "j4", { 0, 0, 0 }, -90, EITHER },
    { OUTSIDE, { 140.5, -80.5 }, { 140, -80 }, 30 } },
  { "cap",
    { "j3", "cap", { 0, 0, 60.3 }, 0, EITHER },
    { OUTSIDE, { 120.4, -60.4 }, { 119.9, -59.9 }, 30 } },
  { "ramp",
    { "ramp", "cube", { 0, 0, 0 }, 0, EITHER },
    { OUTSIDE, { 70.707, -10.5 }, { 70, -10 }, 30 } },
  { "fork",
    { "fork", "tongue", { 0, 10, 0 }, 0, EITHER },
    { INSIDE, { 49.5, -9.5 }, { 50, -10 }, 20 } },
  { "fork-floor",
    { "fork", "tongue", { 0, 0, 0 }, 0, EITHER },
    { INSIDE, { 49.5, -9.5 }, { 50, -10 }, 20 } },
  { "fork-cheek",
    { "fork", "tongue", { -15, 10, 0 }, 0, EITHER },
    { INSIDE, { 64.5, 5.5 }, { 65, 5 }, 35 } },
  { "bush",
    { "bush", "pin", { 0.03, 0, 0 }, 0, EITHER },
    { INSIDE, { 0, 0 }, { 0.02, -0.08 }, -0.03 } },
  { "bush-wall",
    { "bush", "pin", { 0.2, 0, 0 }, 0, EITHER },
    { INSIDE, { -0.2, -0.2 }, { -0.15, -0.25 }, -0.2 } },

  { "cap-resting",
    { "j3", "cap", { 0, 0, 60 }, 0, EITHER },
    { OUTSIDE, { 120.5, -60.5 }, { 120, -60 }, 30 } },
  { "thin-wall",
    { "wall", "cube", { -500, 0, 0 }, 0, EITHER },
    { OUTSIDE, { 547.55, 526.5 }, { 547.05, 527 }, 537.025 } },
  { "between-thin-walls",
    { "walls", "cube", { 0, 0, 0 }, 0, EITHER },
    { INSIDE, { 26.5, -2.5 }, { 27, -3 }, 12 } },
  { "astride-a-thin-wall",
    { "walls", "cube", { 30, 0, 0 }, 0, EITHER },
    { INSIDE, { -3.5, -32.5 }, { -3, -33 }, -18 } },
  { "exact-fit", { "fork", "plug", { 20, 10, 0 }, 0, EITHER }, { INSIDE, { 0, 0 }, { 0, 0 }, 0 } },
  { "exact-fit-missed",
    { "fork", "plug", { 23, 10, 0 }, 0, EITHER },
    { INSIDE, { -3, -3 }, { -3, -3 }, -3 } },
  { "leaving-a-cheek",
    { "fork", "tongue", { -10, 10, 0 }, 0, EITHER },
    { INSIDE, { 59.5, 0 }, { 60, 0 }, 30 } },
  { "forced-outside",
    { "fork", "tongue", { 0, 10, 0 }, 0, OUTSIDE },
    { OUTSIDE, { 120.5, -70.5 }, { 120, -70 }, 25 } },
  { "beside-the-fork",
    { "fork", "tongue", { 300, 10, 0 }, 0, EITHER },
    { OUTSIDE, { -179.5, -370.5 }, { -180, -370 }, -275 } },
  { "forced-inside",
    { "fork", "tongue", { 300, 10, 0 }, 0, INSIDE },
    { INSIDE, { -250.5, -309.5 }, { -250, -310 }, -280 } },
  { "buried-is-no-gap",
    { "j3", "cube", { 0, 0, 0 }, 0, EITHER },
    { OUTSIDE, { 110.5, -50.5 }, { 110, -50 }, 30 } },
};

static const Miss misses[] = {
  { "above", "j3", "cube", { 0, 0, 82 }, EITHER, MT_PROBE_PASSES_BY, 12 },
  { "past-an-edge", "j3", "cube", { 900, 63, 74 }, EITHER, MT_PROBE_PASSES_BY, 5 },
  { "barely", "j3", "cap", { 0, 0, 60.502 }, EITHER, MT_PROBE_PASSES_BY, 0.502 },
  { "inside-a-solid", "j3", "cube", { 0, 0, 0 }, INSIDE, MT_PROBE_NO_GAP, 0 },
  { "one-wall", "wall", "cube", { 0, 0, 0 }, INSIDE, MT_PROBE_NO_GAP, 0 },
  { "too-wide", "walls", "plug", { 0, 0, 0 }, INSIDE, MT_PROBE_NO_GAP, 0 },
};

static MtMesh *
thin_wall (double x)
{
  return mt_solid_box (mt_vec3 (x, -100, -100), mt_vec3 (x + 0.05, 100, 100));
}

static MtMesh *
make_mesh (const char *name)
{
  if (g_str_equal (name, "wall"))
    return thin_wall (37);
  if (g_str_equal (name, "walls"))
    return mt_solid_join (thin_wall (-13.05), thin_wall (37));
  if (g_str_equal (name, "plug"))
    return mt_solid_box (mt_vec3 (-50, 0, -20), mt_vec3 (50, 40, 20));

  return mt_test_read_case (name);
}

/* The first placing is the scene as it is written down. */
static MtProbe
probe_placed (const MtMesh *target, const MtBody *part, MtProbeFrom from, int placing,
              GRand *random)
{
  const MtTransform scene = placing == 0 ? MT_TRANSFORM_IDENTITY : mt_random_frame (random, 5000);
  const MtBody moving = mt_solid_place (part->mesh, scene, part->frame);
  const MtBody still = { target, scene };

  return mt_probe_axis (&moving, &still, scene.axes[MT_AXIS_X], THRESHOLD, from);
}

static void
test_case (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtMesh) target = make_mesh (c->given.target);
  g_autoptr (MtMesh) mesh = make_mesh (c->given.part);
  const MtBody part = { mesh, mt_transform_from_angles (
                                c->given.at, mt_vec3 (mt_radians (c->given.turn), 0, 0)) };

  for (int i = 0; i < PLACINGS; i++) {
    const MtProbe probe = probe_placed (target, &part, c->given.asked, i, random);

    g_assert_cmpint (probe.outcome, ==, MT_PROBE_CENTRED);
    g_assert_cmpint (probe.from, ==, c->wanted.from);
    mt_assert_near (probe.plus.trigger, c->wanted.triggers[0], TOLERANCE);
    mt_assert_near (probe.minus.trigger, c->wanted.triggers[1], TOLERANCE);
    mt_assert_near (probe.plus.contact, c->wanted.contacts[0], TOLERANCE);
    mt_assert_near (probe.minus.contact, c->wanted.contacts[1], TOLERANCE);
    mt_assert_near (probe.offset, c->wanted.offset, TOLERANCE);
  }
}

static void
test_miss (gconstpointer data)
{
  const Miss *miss = data;
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtMesh) target = make_mesh (miss->target);
  g_autoptr (MtMesh) mesh = make_mesh (miss->part);
  const MtBody part = { mesh, mt_transform_translation (miss->at) };

  for (int i = 0; i < PLACINGS; i++) {
    const MtProbe probe = probe_placed (target, &part, miss->asked, i, random);

    g_assert_cmpint (probe.outcome, ==, miss->outcome);
    if (miss->outcome == MT_PROBE_PASSES_BY)
      mt_assert_near (probe.passing_gap, miss->passing_gap, TOLERANCE);
  }
}

static void
test_threshold_moves_only_triggers (void)
{
  static const double thresholds[] = { 0, 0.01, 2, 250 };
  g_autoptr (MtMesh) ramp = mt_test_read_case ("ramp");
  g_autoptr (MtMesh) cube = mt_test_read_case ("cube");
  const MtBody target = { ramp, MT_TRANSFORM_IDENTITY };
  const MtBody part = { cube, MT_TRANSFORM_IDENTITY };

  for (gsize i = 0; i < G_N_ELEMENTS (thresholds); i++) {
    const MtProbe probe = mt_probe_axis (&part, &target, mt_vec3 (1, 0, 0), thresholds[i], EITHER);

    mt_assert_near (probe.minus.trigger, -10 - thresholds[i], TOLERANCE);
    mt_assert_near (probe.minus.contact, -10, TOLERANCE);
    mt_assert_near (probe.plus.contact, 70, TOLERANCE);
  }
}

static void
test_descriptions (void)
{
  const MtProbe centred = { .plus.contact = 140, .minus.contact = -80, .offset = 30 };
  const MtProbe missed = { .outcome = MT_PROBE_PASSES_BY, .passing_gap = 12.25 };
  g_autofree char *sum = mt_probe_describe_sum (&centred);
  g_autofree char *miss = mt_probe_describe_miss (&missed, "cube", "j3");

  g_assert_cmpstr (sum, ==, "(140 + -80) / 2 = 30 mm");
  mt_assert_contains (miss, "“cube” passes “j3” by, 12.25 mm");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    mt_test_add_case ("/probe/centres", cases[i].name, &cases[i], test_case);
  for (gsize i = 0; i < G_N_ELEMENTS (misses); i++)
    mt_test_add_case ("/probe/misses", misses[i].name, &misses[i], test_miss);
  g_test_add_func ("/probe/threshold-moves-only-triggers", test_threshold_moves_only_triggers);
  g_test_add_func ("/probe/descriptions", test_descriptions);

  return g_test_run ();
}

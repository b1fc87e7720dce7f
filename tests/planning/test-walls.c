/* Thin walls, and the bounds that keep a plan from crossing them. The checks share no code with the
 * planner: a wall is a plane, and a body's corners are followed in small steps. */
#include "collision/envelopes.h"
#include "collision/query.h"
#include "edit/dh-arm.h"
#include "edit/part.h"
#include "geometry/polytope.h"
#include "planning/motion-bound.h"
#include "planning/planner.h"
#include "support/random.h"
#include "support/scenes.h"

#define N_PROBLEMS 1000

/* A speck at the end of a bare arm, and a square wall about its own origin, across its own x. */
#define HALF_WALL 150

static const char *const arm_text =
  "<part name='base' role='fixed'/>"
  "<part name='turret'/><part name='boom'/>"
  "<part name='speck'><box size='0.2 0.2 0.2'/></part>"
  "<part name='wall' role='environment'><box size='0.1 300 300'/></part>"
  "<joint name='pan' type='revolute' parent='base' child='turret' limits='-170 170'/>"
  "<joint name='tilt' type='revolute' parent='turret' child='boom' axis='0 1 0' limits='-80 80'/>"
  "<joint name='out' type='prismatic' parent='boom' child='speck' axis='1 0 0' limits='200 900'/>";

static MtVec3
locate_speck (const double *pose)
{
  return mt_vec3_scale (
    mt_vec3 (cos (pose[0]) * cos (pose[1]), sin (pose[0]) * cos (pose[1]), -sin (pose[1])),
    pose[2]);
}

/* Whether the speck's middle goes from one side of the wall to the other. */
static gboolean
crosses (const MtTimeline *motion, const MtTransform *wall)
{
  const double *values = (const double *) motion->values->data;
  const int steps = motion->times->len == 2 ? 2000 : 8;
  MtVec3 last = mt_transform_local_point (wall, locate_speck (values));

  for (const double *row = values + 3; row < values + motion->values->len; row += 3) {
    for (int i = 1; i <= steps; i++) {
      const MtVec3 mixed = mt_vec3_mix (mt_vec3 (row[-3], row[-2], row[-1]),
                                        mt_vec3 (row[0], row[1], row[2]), (double) i / steps);
      const MtVec3 next = mt_transform_local_point (
        wall, locate_speck ((const double[]){ mixed.x, mixed.y, mixed.z }));

      if ((last.x < 0) != (next.x < 0) &&
          mt_vec3_is_within (mt_vec3_mix (last, next, last.x / (last.x - next.x)), HALF_WALL))
        return TRUE;
      last = next;
    }
  }

  return FALSE;
}

/* The wall is put across the straight way between two random poses. */
static MtTimeline *
draw_problem (const MtScene *scene, GRand *random, MtTransform *wall)
{
  static const char *const names[] = { "turret", "boom", "speck" };
  const double share = g_rand_double_range (random, 0.2, 0.8);
  MtTimeline *ends = mt_timeline_new ();
  double values[9];

  for (int k = 0; k < 3; k++) {
    const MtPart *part = mt_test_part (scene, names[k]);

    g_array_append_val (ends->joints, part->id);
    values[k] = g_rand_double_range (random, part->joint.limits.from, part->joint.limits.to);
    values[k + 3] = g_rand_double_range (random, part->joint.limits.from, part->joint.limits.to);
    values[k + 6] = values[k] + share * (values[k + 3] - values[k]);
  }

  g_array_append_vals (ends->times, (const double[]){ 0, 1 }, 2);
  g_array_append_vals (ends->values, values, 6);
  *wall = mt_random_frame (random, 0);
  wall->origin =
    mt_vec3_sub (locate_speck (values + 6),
                 mt_transform_direction (wall, mt_vec3 (0, g_rand_double_range (random, -140, 140),
                                                        g_rand_double_range (random, -140, 140))));
  return ends;
}

static void
test_a_thin_wall_is_never_crossed (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtScene) scene = mt_test_parse_scene (arm_text);
  guint n_found = 0;

  for (guint seed = 0; seed < N_PROBLEMS; seed++) {
    MtTransform wall;
    g_autoptr (MtTimeline) ends = draw_problem (scene, random, &wall);
    g_auto (MtPlan) plan = { 0 };

    mt_test_edit (scene, mt_edit_place, mt_test_part (scene, "wall")->id,
                  mt_placement_from_frame (wall));
    g_assert_true (crosses (ends, &wall));
    g_assert_true (mt_plan_through (
      scene, ends, (MtPlanOptions){ .seed = seed, .threads = 1, .time_limit = 100 }, &plan, NULL));

    n_found += plan.verdict == MT_PLAN_FOUND;
    g_assert_false (crosses (plan.motion, &wall));
  }

  /* The speck may start or end in the wall. */
  g_assert_cmpuint (n_found, >=, N_PROBLEMS * 99 / 100);
}

static MtScene *
draw_two_arms (GRand *random)
{
  MtScene *scene = mt_scene_new ();

  for (int arm = 0; arm < 2; arm++) {
    g_autoptr (GArray) joints = g_array_new (FALSE, FALSE, sizeof (MtDhJoint));

    for (int i = 0; i < 3; i++) {
      const MtVec3 lengths = mt_random_point (random, 200);
      const MtVec3 angles = mt_random_point (random, 3);
      const gboolean slides = g_rand_int_range (random, 0, 4) == 0;

      g_array_append_vals (joints,
                           &(MtDhJoint){ { NULL, angles.x, lengths.x, lengths.y, angles.y },
                                         slides ? MT_JOINT_PRISMATIC : MT_JOINT_REVOLUTE,
                                         slides ? (MtSpan){ -50, 300 } : (MtSpan){ -3, 3 } },
                           1);
    }

    mt_test_edit (scene, mt_edit_add_dh_arm, joints, FALSE);
  }

  return scene;
}

/* The point of @link, as seen from @other, that @share of the way. */
static MtVec3
follow (const MtJointSpace *space, const double *ends, double share, const guint links[2],
        MtVec3 point)
{
  const MtKinematicTree *tree = space->tree;
  MtTransform frames[8];
  double variables[6];

  for (int k = 0; k < 6; k++)
    variables[k] = ends[k] + share * (ends[6 + k] - ends[k]);

  mt_kinematic_tree_pose (tree, variables, 1, frames);
  return mt_transform_local_point (&frames[links[1]],
                                   mt_transform_point (&frames[links[0]], point));
}

static void
test_no_point_strays_further_than_its_bound (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  double tightest = 0;

  for (int i = 0; i < 300; i++) {
    g_autoptr (MtScene) scene = draw_two_arms (random);
    g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);
    g_autoptr (GArray) parts = mt_test_ids (scene, "link1,link2,link3,link1 2,link2 2,link3 2");
    g_autoptr (MtJointSpace) space = mt_joint_space_new (tree, parts, NULL, 0);
    g_autoptr (GArray) levers = g_array_new (FALSE, FALSE, sizeof (MtLever));
    const guint links[] = { (guint) g_rand_int_range (random, 0, 8),
                            (guint) g_rand_int_range (random, 0, 8) };
    const MtVec3 point = mt_random_point (random, 100);
    const MtBall room = mt_levers_find (space, links[0], (MtBall){ point, 0 }, links[1], levers);
    double ends[12];
    double points[12];
    double changes[8];

    mt_kinematic_tree_sample (tree, random, ends);
    mt_kinematic_tree_sample (tree, random, ends + 6);
    for (int k = 0; k < 6; k++)
      ends[6 + k] = ends[k] + (ends[6 + k] - ends[k]) / 10;

    mt_joint_space_locate (space, ends, points);
    mt_joint_space_locate (space, ends + 6, points + 6);
    mt_joint_space_find_changes (space, points, points + 6, changes);

    const double bulge =
      mt_levers_bound ((const MtLever *) levers->data, levers->len, changes).bulge;

    for (int step = 1; step < 10; step++) {
      const MtVec3 place = follow (space, ends, step / 10.0, links, point);
      const double stray =
        mt_vec3_distance (place, mt_vec3_mix (follow (space, ends, 0, links, point),
                                              follow (space, ends, 1, links, point), step / 10.0));

      g_assert_cmpfloat (stray, <=, bulge + 1e-9);
      g_assert_cmpfloat (mt_vec3_distance (place, room.centre), <=, room.radius + 1e-9);
      tightest = bulge > 1 ? mt_max (tightest, stray / bulge) : tightest;
    }
  }

  g_assert_cmpfloat (tightest, >, 0.99);
}

static MtMesh *
draw_convex (GRand *random)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  const MtTransform stretch =
    mt_transform_scaling (mt_vec3_add (mt_random_point (random, 40), mt_vec3 (41, 41, 41)));

  for (int left = 1 << g_rand_int_range (random, 2, 10); left > 0; left--)
    g_array_append_vals (
      points, (MtVec3[]){ mt_transform_point (&stretch, mt_random_direction (random)) }, 1);

  g_autoptr (MtPolytope) hull = mt_polytope_new (points, 0.1);

  return mt_polytope_to_mesh (hull, MT_COLOUR_DEFAULT);
}

static void
test_envelopes_prove_no_more_than_the_gap_and_nearly_that (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (int i = 0; i < 150; i++) {
    g_autoptr (MtMesh) a = draw_convex (random);
    g_autoptr (MtMesh) b = draw_convex (random);
    MtTransform frame = mt_random_frame (random, 0);

    frame.origin = mt_vec3_scale (mt_random_direction (random), 170);

    const double gap =
      mt_query_gap (&(MtBody){ a, frame }, &(MtBody){ b, MT_TRANSFORM_IDENTITY }, INFINITY)
        .distance;
    MtSeparation query = { mt_mesh_get_envelope (a),
                           mt_mesh_get_envelope (b),
                           { &frame },
                           gap,
                           mt_random_direction (random) };

    g_assert_false (mt_envelopes_are_apart (&query));
    query.reach = 0.99 * gap - query.moving->padding - query.still->padding;
    g_assert_true (mt_envelopes_are_apart (&query));
    g_assert_cmpfloat (query.moving->padding, <, 0.05 * query.moving->radius);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/walls/a-thin-wall-is-never-crossed", test_a_thin_wall_is_never_crossed);
  g_test_add_func ("/walls/no-point-strays-further-than-its-bound",
                   test_no_point_strays_further_than_its_bound);
  g_test_add_func ("/walls/envelopes-prove-no-more-than-the-gap-and-nearly-that",
                   test_envelopes_prove_no_more_than_the_gap_and_nearly_that);
  return g_test_run ();
}

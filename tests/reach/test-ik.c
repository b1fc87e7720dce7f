/* The Jacobian, inverse kinematics and workspaces, on arms for which theory has them. */
#include "reach/ik.h"
#include "reach/manipulability.h"
#include "reach/workspace.h"
#include "support/check.h"
#include "support/random.h"
#include "support/scenes.h"

#define UPPER 300.0
#define FORE 200.0

#define TWO_LINKS(limits, more)                                                                    \
  "<part name='base' role='fixed'/><part name='upper'/><part name='fore'/>"                        \
  "<part name='tip'><sphere radius='5'/></part>"                                                   \
  "<joint name='shoulder' type='continuous' parent='base' child='upper'/>"                         \
  "<joint name='elbow' type='revolute' parent='upper' child='fore' at='300 0 0' limits='" limits   \
  "'/>"                                                                                            \
  "<joint name='tip' parent='fore' child='tip' at='200 0 0'/>" more

#define WALL "<part name='wall' role='environment' at='0 500 0'><box size='2000 400 50'/></part>"

static MtJointGroup *
make_arm (const char *elements)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (elements);

  return mt_joint_group_new (scene, (MtJointGroupSpec){ .tip = mt_test_id (scene, "tip") }, NULL);
}

static MtMiss
solve (const MtJointGroup *arm, MtVec3 point, double *pose)
{
  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);

  return mt_ik_solve (state, &(MtGoal){ MT_AIM_POSITION, mt_transform_translation (point) }, pose);
}

static void
test_jacobian (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtJointGroup) arm = make_arm (TWO_LINKS ("-180 180", ""));
  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);

  for (int i = 0; i < 100; i++) {
    const double q[] = { g_rand_double_range (random, -3, 3), g_rand_double_range (random, -3, 3) };
    const MtVec3 fore = mt_vec3 (-FORE * sin (q[0] + q[1]), FORE * cos (q[0] + q[1]), 0);

    mt_robot_state_move (state, q);
    mt_assert_vec3 (mt_robot_state_get_jacobian (state)[1].linear, fore, 1e-9);
    mt_assert_vec3 (mt_robot_state_get_jacobian (state)[0].linear,
                    mt_vec3_add (fore, mt_vec3 (-UPPER * sin (q[0]), UPPER * cos (q[0]), 0)), 1e-9);
    mt_assert_near (mt_manipulability_measure (state, 2), UPPER * FORE * fabs (sin (q[1])), 1e-4);
  }

  g_assert_cmpuint (mt_robot_state_find_rank (state, FALSE), ==, 2);
  g_assert_true (mt_robot_state_is_singular (state, (const double[]){ 1, 0 }, FALSE));
  g_assert_false (mt_robot_state_is_singular (state, (const double[]){ 1, 1 }, FALSE));
}

/* The limits leave one of the two solutions. */
static void
test_law_of_cosines (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtJointGroup) arm = make_arm (TWO_LINKS ("0 180", ""));

  for (int i = 0; i < 50; i++) {
    const double distance = g_rand_double_range (random, 120, 480);
    const double bearing = g_rand_double_range (random, -G_PI, G_PI);
    const double elbow =
      acos ((distance * distance - UPPER * UPPER - FORE * FORE) / (2 * UPPER * FORE));
    const double shoulder = bearing - atan2 (FORE * sin (elbow), UPPER + FORE * cos (elbow));
    double pose[2] = { 0 };

    g_assert_true (mt_miss_is_reached (
      solve (arm, mt_vec3 (distance * cos (bearing), distance * sin (bearing), 0), pose)));
    mt_assert_near (pose[1], elbow, 1e-3);
    mt_assert_near (remainder (pose[0] - shoulder, 2 * G_PI), 0, 1e-3);
  }
}

static void
test_out_of_reach (void)
{
  g_autoptr (MtJointGroup) arm = make_arm (TWO_LINKS ("-180 180", ""));
  double pose[2] = { 0 };

  mt_assert_near (solve (arm, mt_vec3 (0, -700, 0), pose).distance, 700 - UPPER - FORE, 0.1);
  mt_assert_near (solve (arm, mt_vec3 (30, 0, 0), pose).distance, UPPER - FORE - 30, 0.1);
}

/* The wall begins at y = 300, and the tip's ball has a radius of 5. */
static void
test_following_stops_at_a_wall (void)
{
  g_autoptr (MtJointGroup) arm = make_arm (TWO_LINKS ("-180 180", WALL));
  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);
  double pose[2] = { -0.5, 1.5 };

  mt_ik_follow (
    state, &(MtGoal){ MT_AIM_POSITION, mt_transform_translation (mt_vec3 (200, 400, 0)) }, pose);
  g_assert_true (mt_robot_state_is_free (state, pose));
  mt_assert_near (mt_robot_state_get_tip (state).origin.y, 290, 5.1);
}

static void
test_workspace_is_a_ring (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (TWO_LINKS ("0 90", ""));
  g_autoptr (MtWorkspace) workspace =
    mt_workspace_new (scene, (MtJointGroupSpec){ .tip = mt_test_id (scene, "tip") },
                      (MtWorkspaceOptions){ .cell = 10 }, NULL);

  while (mt_workspace_get_progress (workspace) < 1)
    g_assert_true (mt_workspace_refine (workspace, NULL, NULL));

  g_autoptr (MtReach) reach = mt_workspace_get_reach (workspace);

  mt_assert_near (reach->measure / (G_PI * 2 * UPPER * FORE), 1, 0.01);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/ik/jacobian", test_jacobian);
  g_test_add_func ("/ik/law-of-cosines", test_law_of_cosines);
  g_test_add_func ("/ik/out-of-reach", test_out_of_reach);
  g_test_add_func ("/ik/following-stops-at-a-wall", test_following_stops_at_a_wall);
  g_test_add_func ("/ik/workspace-is-a-ring", test_workspace_is_a_ring);

  return g_test_run ();
}

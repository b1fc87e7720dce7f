/* Whole robots, against measuring every pair of parts. */
#include "base/number.h"
#include "base/tolerance.h"
#include "collision/contact.h"
#include "contact/batch-check.h"
#include "contact/collision-checker.h"
#include "edit/copy.h"
#include "model/allowed.h"
#include "support/check.h"
#include "support/random.h"
#include "support/scenes.h"

#define FLOOR (-20)

/* A base, three limbs with a tool fixed to the last, and two obstacles that overlap. */
static const char arm[] =
  "<part name='base' role='fixed'><box size='60 60 50'/></part>"
  "<part name='upper'><box size='16 16 90' at='0 0 45'/></part>"
  "<part name='lower'><box size='12 12 80' at='0 0 42'/></part>"
  "<part name='hand'><box size='10 30 40' at='0 0 30'/></part>"
  "<part name='tool'><box size='4 4 50'/><box size='30 4 4' at='0 0 27'/></part>"
  "<part name='wall' role='environment' at='110 0 40'><box size='10 200 200'/></part>"
  "<part name='shelf' role='environment' at='90 0 120'><box size='60 200 6'/></part>"
  "<joint name='a' type='revolute' parent='base' child='upper' at='0 0 28' axis='0 1 0' limits='-100 100'/>"
  "<joint name='b' type='continuous' parent='upper' child='lower' at='0 0 95' axis='0 1 0.2'/>"
  "<joint name='c' type='revolute' parent='lower' child='hand' at='0 0 80' axis='0.3 1 0'/>"
  "<joint name='weld' parent='hand' child='tool' at='0 0 60'/>"
  "<allow part='tool' with='upper'/>";

static const char *const never_tested[] = { "hand tool", "wall shelf", "upper tool" };
static const char *const adjacent[] = { "base upper", "upper lower", "lower hand", "lower tool" };

static MtScene *
make_arm (void)
{
  MtScene *scene = mt_test_parse_scene (arm);

  mt_test_edit (scene, mt_test_set, MT_NO_PART, "floor", mt_number (FLOOR).text);
  return scene;
}

static gboolean
is_tested (const MtPart *a, const MtPart *b, MtCheckFlags flags)
{
  g_autofree char *names = g_strjoin (" ", a->name, b->name, NULL);
  gboolean tested = TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (never_tested); i++)
    tested &= !g_str_equal (names, never_tested[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (adjacent) && !(flags & MT_CHECK_ADJACENT); i++)
    tested &= !g_str_equal (names, adjacent[i]);

  return tested;
}

static MtBody
body_of (const MtScene *scene, const MtPart *part)
{
  return (MtBody){ part->solid, mt_scene_get_frame (scene, part->id) };
}

static double
height_of (MtBody body)
{
  const MtVec3 up = mt_transform_local_direction (&body.frame, mt_vec3 (0, 0, 1));

  return mt_mesh_project (body.mesh, up).from + body.frame.origin.z - FLOOR;
}

/* Adds the pairs that collide to @pairs, and returns the smallest gap. */
static double
measure_every_pair (const MtScene *scene, MtCheckFlags flags, GArray *pairs)
{
  double least = INFINITY;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *a = mt_scene_part_at (scene, i);
    const MtBody body = body_of (scene, a);
    const double height = i >= 1 && i <= 4 ? height_of (body) : INFINITY;

    least = mt_min (least, height);
    if (height < -MT_TOUCH_TOLERANCE)
      g_array_append_vals (pairs, &(MtPartPair){ MT_NO_PART, a->id }, 1);

    for (guint k = i + 1; k < mt_scene_count_parts (scene); k++) {
      const MtPart *b = mt_scene_part_at (scene, k);
      const MtBody other = body_of (scene, b);

      if (!is_tested (a, b, flags))
        continue;

      const MtContact contact = mt_contact_measure (&body, &other, 0.5);

      least = mt_min (least, contact.gap.distance);
      if (contact.state == MT_CONTACT_COLLIDING)
        g_array_append_vals (pairs, &(MtPartPair){ a->id, b->id }, 1);
    }
  }

  g_array_sort (pairs, mt_part_pair_compare);
  return least;
}

static gboolean
check_pose (const MtKinematicTree *tree, MtCollisionChecker *checker, MtCheckFlags flags,
            const double *settings)
{
  g_autoptr (MtScene) posed = mt_kinematic_tree_take_pose (tree, settings, NULL);
  g_autoptr (GArray) wanted = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  const double gap = measure_every_pair (posed, flags, wanted);
  MtTransform frames[8];

  mt_kinematic_tree_pose (tree, settings, 1, frames);
  g_assert_cmpint (mt_collision_checker_collides (checker, frames), ==, wanted->len > 0);
  if (wanted->len == 0)
    mt_assert_near (mt_collision_checker_measure (checker, frames), gap, 0.001);

  g_autoptr (GArray) found = mt_collision_checker_list (checker, frames);

  g_assert_cmpuint (found->len, ==, wanted->len);
  for (guint i = 0; i < found->len; i++)
    g_assert_cmpint (mt_part_pair_compare (&g_array_index (found, MtCollision, i).pair,
                                           &g_array_index (wanted, MtPartPair, i)),
                     ==, 0);

  return wanted->len > 0;
}

/* One joint moves at a time, so that some pairs are remembered and some are not. */
static void
test_every_pair (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtScene) scene = make_arm ();
  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);

  for (MtCheckFlags flags = 0; flags <= MT_CHECK_ADJACENT; flags++) {
    g_autoptr (MtCollisionChecker) checker = mt_collision_checker_new (tree, flags);
    double settings[3] = { 0 };
    int counts[2] = { 0, 0 };

    for (guint i = 0; i < 120; i++) {
      double drawn[3];

      mt_kinematic_tree_sample (tree, random, drawn);
      settings[i % 3] = drawn[i % 3] * (i % 2 ? 1 : 0.3);
      counts[check_pose (tree, checker, flags, settings)]++;
    }

    g_assert_cmpint (MIN (counts[0], counts[1]), >, 5);
  }
}

static guint64
count_tests_at (MtCollisionChecker *checker, double carriage, double slider)
{
  const guint64 before = mt_collision_checker_count_tests (checker);

  g_array_unref (mt_collision_checker_list_at (checker, (double[]){ carriage, slider }));
  return mt_collision_checker_count_tests (checker) - before;
}

/* Three blocks in a chain overlap each other. */
static void
test_unmoved_pairs (void)
{
  g_autoptr (MtScene) scene =
    mt_test_parse_scene ("<part name='a'><box size='50 50 50'/></part>"
                         "<part name='b'><box size='40 60 40'/></part>"
                         "<part name='c'><box size='30 30 70'/></part>"
                         "<joint name='carriage' type='revolute' parent='a' child='b'/>"
                         "<joint name='slider' type='prismatic' parent='b' child='c'/>");
  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);
  g_autoptr (MtCollisionChecker) checker = mt_collision_checker_new (tree, MT_CHECK_ADJACENT);
  g_autoptr (MtCollisionChecker) heir = mt_collision_checker_new (tree, MT_CHECK_ADJACENT);

  g_assert_cmpuint (count_tests_at (checker, 0, 0), ==, 3);
  g_assert_cmpuint (count_tests_at (checker, 0, 0), ==, 0);
  g_assert_cmpuint (count_tests_at (checker, 1, 0), ==, 2);
  g_assert_cmpuint (count_tests_at (checker, 1, 1e-6), ==, 2);

  mt_collision_checker_inherit (heir, checker);
  g_assert_cmpuint (count_tests_at (heir, 1, 1e-6), ==, 0);
  mt_collision_checker_forget (heir);
  g_assert_cmpuint (count_tests_at (heir, 1, 1e-6), ==, 3);
}

/* A motion of 1100 poses, in which the shoulder rests for long stretches. */
static gboolean
read_motion (gpointer source, double *settings, guint *count, GError **error)
{
  guint *next = source;

  *count = MIN (*count, 1100 - *next);
  for (gsize i = 0; i < *count; i++, ++*next) {
    settings[3 * i] = sin (floor (*next / 100.0));
    settings[3 * i + 1] = *next * 0.02;
    settings[3 * i + 2] = 2 * sin (*next * 0.1);
  }

  return TRUE;
}

static MtBatchCheck *
survey_motion (const MtKinematicTree *tree, guint threads)
{
  return mt_batch_check_run (tree, (MtBatchCheckOptions){ 0, TRUE, threads }, read_motion,
                             &(guint){ 0 }, NULL);
}

static void
test_threads (void)
{
  static const guint counts[] = { 7, 3, 2 };
  g_autoptr (MtScene) scene = make_arm ();
  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);
  g_autoptr (MtBatchCheck) alone = survey_motion (tree, 1);

  g_assert_cmpuint (alone->collides->len, ==, 1100);
  g_assert_nonnull (memchr (alone->collides->data, FALSE, 1100));
  g_assert_nonnull (alone->first);

  for (gsize i = 0; i < G_N_ELEMENTS (counts); i++) {
    g_autoptr (MtBatchCheck) shared = survey_motion (tree, counts[i]);

    g_assert_cmpmem (shared->collides->data, shared->collides->len, alone->collides->data, 1100);
    g_assert_cmpmem (shared->gaps->data, shared->gaps->len * sizeof (double), alone->gaps->data,
                     1100 * sizeof (double));
    g_assert_cmpmem (shared->first, 3 * sizeof (double), alone->first, 3 * sizeof (double));
  }
}

static void
test_allowed_in_a_copy (void)
{
  g_autoptr (MtScene) scene = make_arm ();
  const guint count = mt_scene_count_parts (scene);

  mt_test_edit (scene, mt_edit_duplicate, mt_test_id (scene, "upper"), TRUE);

  const MtPartId upper = mt_scene_part_at (scene, count)->id;
  const MtPartId tool = mt_scene_part_at (scene, count + 3)->id;
  g_autoptr (MtScene) reread = mt_test_reread (scene);

  g_assert_true (mt_scene_allows (scene, tool, upper));
  g_assert_false (mt_scene_allows (scene, tool, mt_test_id (scene, "upper")));
  g_assert_cmpuint (mt_scene_get_allowed (reread)->len, ==, 2);

  mt_test_edit (scene, mt_edit_duplicate, tool, FALSE);
  g_assert_true (mt_scene_allows (scene, mt_scene_part_at (scene, count + 4)->id, upper));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/checker/every-pair", test_every_pair);
  g_test_add_func ("/checker/unmoved-pairs", test_unmoved_pairs);
  g_test_add_func ("/checker/threads", test_threads);
  g_test_add_func ("/checker/allowed-in-a-copy", test_allowed_in_a_copy);

  return g_test_run ();
}

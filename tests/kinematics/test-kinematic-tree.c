/* The kinematic tree's frames against the scene's, which are worked out one joint at a time with
 * libm. */
#include "edit/part.h"
#include "kinematics/kinematic-tree.h"
#include "support/check.h"
#include "support/random.h"
#include "support/scenes.h"

/* Not a whole number of batches. */
#define POSES 7

static void
append_vector (GString *text, const char *name, MtVec3 v)
{
  g_string_append_printf (text, " %s='%d %d %d'", name, (int) v.x, (int) v.y, (int) v.z);
}

/* Two trees with joints of every type. Some follow two others, of which one may follow in turn. */
static MtScene *
draw_scene (GRand *random, int count)
{
  static const char *const types[] = { "revolute", "fixed", "fixed", "prismatic", "continuous" };
  g_autoptr (GString) text =
    g_string_new ("<part name='0' at='5 6 7' rotate='10 20 30'/><part name='1' role='fixed'/>");

  for (int i = 2; i < count; i++) {
    g_string_append_printf (text,
                            "<part name='%d'/><joint name='%d' child='%d' parent='%d' type='%s'", i,
                            i, i, g_rand_int_range (random, MAX (i - 3, 0), i), types[i % 5]);
    append_vector (text, "at", mt_random_point (random, 100));
    append_vector (text, "rotate", mt_random_point (random, 180));
    if (i % 5 != 1 && i % 5 != 2) {
      append_vector (text, "axis", mt_vec3_scale (mt_random_direction (random), 9));
      append_vector (text, "pivot", mt_random_point (random, 50));
    }
    g_string_append (text, "/>");

    if (i % 5 == 4 && i > 5 && i + 5 < count)
      g_string_append_printf (
        text,
        "<coupling joint='%d' offset='12'><leader joint='%d' ratio='-0.5'/><leader joint='%d' ratio='3'/></coupling>",
        i, i + 5, i - 1);
  }

  return mt_test_parse_scene (text->str);
}

static void
check_poses (const MtKinematicTree *tree, const double *variables, guint count, double tolerance)
{
  g_autofree MtTransform *frames = g_new (MtTransform, (gsize) count * tree->n_links);

  mt_kinematic_tree_pose (tree, variables, count, frames);

  for (gsize pose = 0; pose < count; pose++) {
    g_autoptr (MtScene) scene =
      mt_kinematic_tree_take_pose (tree, variables + pose * tree->n_variables, NULL);

    for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
      const MtPartId id = mt_scene_part_at (scene, i)->id;

      mt_assert_frame (mt_kinematic_tree_get_frame (tree, frames + pose * tree->n_links, id),
                       mt_scene_get_frame (scene, id), tolerance);
    }
  }
}

/* The last has too many links for the stack. */
static void
test_random (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (int count = 2; count < 120; count += 19) {
    g_autoptr (MtScene) scene = draw_scene (random, count);
    g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);
    g_autofree double *variables = g_new (double, POSES * tree->n_variables + 1);

    for (gsize i = 0; i < POSES; i++)
      mt_kinematic_tree_sample (tree, random, variables + i * tree->n_variables);

    check_poses (tree, tree->saved, 1, 1e-9);
    check_poses (tree, variables, POSES, 1e-8);
  }
}

static void
test_large_angles (void)
{
  static const double angles[] = { 0,     G_PI,    -G_PI,      G_PI / 2, 3 * G_PI,
                                   1e-12, -1000.5, 123456.789, 1.7e7 };
  g_autoptr (MtScene) scene = mt_test_parse_scene (
    "<part name='a'/><part name='b'/><joint name='j' type='continuous' parent='a' child='b'/>");
  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);

  check_poses (tree, angles, G_N_ELEMENTS (angles), 1e-13);
}

/* The follower's own limits are narrower than what its leader asks of it. */
static void
test_follower_past_its_limits (void)
{
  g_autoptr (MtScene) scene =
    mt_test_parse_scene ("<part name='a'/><part name='b'/><part name='c'/>"
                         "<joint name='j' type='prismatic' parent='a' child='b'/>"
                         "<joint name='k' type='prismatic' parent='a' child='c' limits='-5 5'/>"
                         "<coupling joint='k'><leader joint='j' ratio='2'/></coupling>");
  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);

  check_poses (tree, (double[]){ 1, 50, -50 }, 3, 1e-12);
}

/* Ids have gaps once a part is removed. */
static void
test_links (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (
    "<part name='gone'/><part name='tip'/><part name='arm'/><part name='base'/>"
    "<joint name='j' type='revolute' parent='base' child='arm'/>"
    "<joint name='weld' parent='arm' child='tip' at='9 0 0'/>");

  mt_test_edit (scene, mt_edit_remove, mt_test_id (scene, "gone"));

  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);

  g_assert_cmpuint (tree->n_links, ==, 2);
  g_assert_cmpuint (tree->n_variables, ==, 1);
  g_assert_cmpuint (tree->seats[mt_test_id (scene, "tip")].link, ==, tree->driven[0]);
  check_poses (tree, (double[]){ 1 }, 1, 1e-12);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/kinematic-tree/random", test_random);
  g_test_add_func ("/kinematic-tree/large-angles", test_large_angles);
  g_test_add_func ("/kinematic-tree/follower-past-its-limits", test_follower_past_its_limits);
  g_test_add_func ("/kinematic-tree/links", test_links);

  return g_test_run ();
}

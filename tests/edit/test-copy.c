#include "edit/copy.h"
#include "edit/part.h"
#include "edit/pose.h"
#include "support/check.h"
#include "support/random.h"
#include "support/scenes.h"

static const char robot[] =
  "<part name='torso' role='fixed'><box size='50 80 200'/></part>"
  "<part name='left arm' scale='1 2 1'><box size='10 20 30' at='3 4 5' rotate='10 20 30'/></part>"
  "<part name='slide_L'><mesh file='cases/ramp.wrl' at='1 2 3'/></part>"
  "<part name='handLeft' scale='-1 1 1'><cylinder radius='4' length='9' at='7 1 0'/></part>"
  "<joint name='left shoulder' type='revolute' parent='torso' child='left arm' at='5 60 90'"
  " rotate='20 30 70' axis='1 2 3' pivot='4 -5 6' limits='-30 120'/>"
  "<joint name='rail' type='prismatic' parent='left arm' child='slide_L' at='0 9 -40'"
  " rotate='80 0 10' axis='1 -1 2' limits='-5 40'/>"
  "<joint name='l_wrist' type='continuous' parent='slide_L' child='handLeft' at='1 2 3' pivot='2 3 0'/>";

static const char *const lefts[] = { "left arm", "slide_L", "handLeft" };
static const char *const rights[] = { "right arm", "slide_R", "handRight" };

static void
drive_at_random (MtScene **scene, GRand *random, const char *const *twins)
{
  for (int i = 0; i < 3; i++) {
    const MtSpan limits = mt_test_part (*scene, lefts[i])->joint.limits;
    const double value = g_rand_double_range (random, limits.from, limits.to);

    mt_test_edit (*scene, mt_edit_drive, mt_test_id (*scene, lefts[i]), value);
    if (twins)
      mt_test_edit (*scene, mt_edit_drive, mt_test_id (*scene, twins[i]), value);
  }
}

static void
check_reflection (const MtScene *scene, const char *name, const char *twin, MtTransform mirror,
                  int axis)
{
  const MtPart *part = mt_test_part (scene, name);
  const MtPart *copy = mt_test_part (scene, twin);
  const MtTransform frame = mt_test_frame (scene, name);
  const MtTransform copy_frame = mt_test_frame (scene, twin);

  mt_assert_near (copy->joint.limits.from, part->joint.limits.from, 0);
  mt_assert_near (copy->joint.limits.to, part->joint.limits.to, 0);
  mt_assert_near (mt_transform_determinant (&copy_frame), 1, 1e-9);
  g_assert_cmpfloat (mt_mesh_volume (copy->solid), >, 0);
  g_assert_cmpuint (copy->solid->n_vertices, ==, part->solid->n_vertices);

  for (guint i = 0; i < part->solid->n_vertices; i++) {
    const MtVec3 point = mt_transform_point (&frame, part->solid->vertices[i]);
    const double height = mt_vec3_get (mt_transform_local_point (&mirror, point), axis);

    mt_assert_vec3 (mt_transform_point (&copy_frame, copy->solid->vertices[i]),
                    mt_vec3_step (point, mirror.axes[axis], -2 * height), 1e-6);
  }
}

static void
test_mirrored_limb_moves_as_a_reflection (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (int trial = 0; trial < 30; trial++) {
    g_autoptr (MtScene) scene = mt_test_parse_scene (robot);
    const MtTransform root = mt_random_frame (random, 300);

    mt_test_edit (scene, mt_edit_move, mt_test_id (scene, "torso"), root);
    drive_at_random (&scene, random, NULL);
    mt_test_edit (scene, mt_edit_mirror, mt_test_id (scene, "left arm"), (MtAxis) (trial % 3));

    for (int pose = 0; pose < 4; pose++) {
      for (int i = 0; i < 3; i++)
        check_reflection (scene, lefts[i], rights[i], root, trial % 3);
      drive_at_random (&scene, random, rights);
    }
  }
}

static void
test_root_is_mirrored_in_the_world (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtScene) scene = mt_test_parse_scene (robot);

  mt_test_edit (scene, mt_edit_move, mt_test_id (scene, "torso"), mt_random_frame (random, 300));
  mt_test_edit (scene, mt_edit_mirror, mt_test_id (scene, "torso"), MT_AXIS_X);

  check_reflection (scene, "torso", "torso mirrored", MT_TRANSFORM_IDENTITY, MT_AXIS_X);
  check_reflection (scene, "handLeft", "handRight", MT_TRANSFORM_IDENTITY, MT_AXIS_X);
  g_assert_cmpint (mt_test_part (scene, "torso mirrored")->role, ==, MT_ROLE_FLOATING);
  g_assert_cmpstr (mt_test_part (scene, "right arm")->joint.name, ==, "right shoulder");
  g_assert_cmpstr (mt_test_part (scene, "slide_R")->joint.name, ==, "rail mirrored");
  g_assert_cmpstr (mt_test_part (scene, "handRight")->joint.name, ==, "r_wrist");
}

static void
test_duplicate (void)
{
  static const char *const copies[] = { "left arm 2", "slide_L 2", "handLeft 2" };
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtScene) scene = mt_test_parse_scene (robot);

  drive_at_random (&scene, random, NULL);
  mt_test_edit (scene, mt_edit_duplicate, mt_test_id (scene, "left arm"), TRUE);

  for (int i = 0; i < 3; i++) {
    mt_assert_frame (mt_test_frame (scene, copies[i]), mt_test_frame (scene, lefts[i]), 1e-9);
    g_assert_true (mt_test_part (scene, copies[i])->solid == mt_test_part (scene, lefts[i])->solid);
    g_assert_cmpuint (mt_test_part (scene, copies[i])->joint.parent, ==,
                      mt_test_id (scene, i == 0 ? "torso" : copies[i - 1]));
  }

  mt_test_edit (scene, mt_edit_duplicate, mt_test_id (scene, "left arm"), FALSE);
  g_assert_cmpuint (mt_scene_count_parts (scene), ==, 8);
  g_assert_cmpstr (mt_scene_part_at (scene, 7)->joint.name, ==, "left shoulder 3");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/copy/mirrored-limb-moves-as-a-reflection",
                   test_mirrored_limb_moves_as_a_reflection);
  g_test_add_func ("/copy/root-is-mirrored-in-the-world", test_root_is_mirrored_in_the_world);
  g_test_add_func ("/copy/duplicate", test_duplicate);

  return g_test_run ();
}

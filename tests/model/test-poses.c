#include "base/error.h"
#include "edit/joint.h"
#include "edit/part.h"
#include "edit/pose.h"
#include "model/poses.h"
#include "support/check.h"
#include "support/scenes.h"

static const char robot[] =
  "<part name='base'/><part name='arm'/><part name='tip'/>"
  "<joint name='turn' type='revolute' parent='base' child='arm' limits='-30 120'/>"
  "<joint name='slide' type='prismatic' parent='arm' child='tip' at='100 0 0' axis='1 0 0'/>"
  "<pose><set joint='turn' value='40'/><set joint='slide' value='-7'/></pose>"
  "<pose name='out'><set joint='turn' value='90'/><set joint='slide' value='20'/></pose>"
  "<pose name='home'/>";

static void
check_poses (const MtScene *scene)
{
  g_autoptr (MtScene) posed = mt_test_reread (scene);

  mt_test_edit (posed, mt_edit_take_pose, "out");
  mt_assert_vec3 (mt_test_frame (posed, "tip").origin, mt_vec3 (0, 120, 0), 1e-6);
  mt_test_edit (posed, mt_edit_take_pose, "home");
  mt_assert_vec3 (mt_test_frame (posed, "tip").origin, mt_vec3 (100, 0, 0), 1e-6);
}

static void
test_look_the_same_after_flip_and_zero (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (robot);

  for (int i = 0; i < 2; i++) {
    const MtPartId id = mt_test_id (scene, i == 0 ? "arm" : "tip");

    mt_test_edit (scene, mt_edit_flip_joint, id);
    check_poses (scene);
    mt_test_edit (scene, mt_edit_zero_joint, id);
    check_poses (scene);
    mt_assert_near (mt_scene_get_value (scene, id), 0, 0);
  }
}

/* A wheel that has gone round once loses that turn when it gets limits. */
static void
test_look_the_same_after_limiting_a_wheel (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (robot);
  const MtPartId id = mt_test_id (scene, "arm");
  MtJointSpec spec = mt_joint_spec_current (scene, id);

  mt_joint_spec_set_type (&spec, MT_JOINT_CONTINUOUS);
  mt_test_edit (scene, mt_edit_joint, id, spec);
  mt_test_edit (scene, mt_edit_drive, id, mt_radians (400));
  spec = mt_joint_spec_current (scene, id);
  mt_joint_spec_set_type (&spec, MT_JOINT_REVOLUTE);
  mt_test_edit (scene, mt_edit_joint, id, spec);

  mt_assert_near (mt_scene_get_value (scene, id), mt_radians (40), 1e-9);
  check_poses (scene);
}

static void
test_name_and_forget (void)
{
  g_autoptr (MtScene) original = mt_test_parse_scene (robot);
  g_autoptr (MtScene) scene = mt_scene_ref (original);
  g_autoptr (GError) error = NULL;

  mt_test_edit (scene, mt_edit_name_pose, "out", original);
  g_assert_cmpstr (mt_scene_pose_name (scene, 0), ==, "out");
  mt_test_edit (scene, mt_edit_take_pose, "home");
  mt_test_edit (scene, mt_edit_remove, mt_test_id (scene, "tip"));
  mt_test_edit (scene, mt_edit_take_pose, "out");
  mt_assert_near (mt_scene_get_value (scene, mt_test_id (scene, "arm")), mt_radians (40), 1e-9);

  mt_test_edit (scene, mt_edit_forget_pose, "out");
  g_assert_cmpuint (mt_scene_count_poses (scene), ==, 1);
  g_assert_null (mt_edit_take_pose (scene, "out", &error));
  g_assert_error (error, MT_ERROR, MT_ERROR_REFUSED);
  check_poses (original);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/poses/look-the-same-after-flip-and-zero",
                   test_look_the_same_after_flip_and_zero);
  g_test_add_func ("/poses/look-the-same-after-limiting-a-wheel",
                   test_look_the_same_after_limiting_a_wheel);
  g_test_add_func ("/poses/name-and-forget", test_name_and_forget);

  return g_test_run ();
}

/* The edits, on an arm that stands at no special angle and is not in its zero pose. */
#include "base/error.h"
#include "edit/joint.h"
#include "edit/part.h"
#include "edit/pose.h"
#include "support/check.h"
#include "support/files.h"

#define TOLERANCE 1e-7

typedef struct {
  MtScene *scene;
  MtScene *edited;
  GError *error;
  MtPartId base, upper, fore, hand, loose;
} Arm;

static void
set_up (Arm *arm, gconstpointer data)
{
  arm->scene = mt_test_parse_scene (
    "<part name='base' at='5 -7 11' rotate='10 20 30'/>"
    "<part name='upper'><box size='10 20 30'/></part>"
    "<part name='fore'><box size='1 2 3'/></part>"
    "<part name='hand'/>"
    "<part name='loose' at='300 40 -5' rotate='-70 15 140'/>"
    "<joint name='shoulder' type='revolute' parent='base' child='upper' at='0 9 50'"
    " rotate='5 0 40' axis='1 2 3' pivot='4 5 6' limits='-30 120'/>"
    "<joint name='rail' type='prismatic' parent='upper' child='fore' at='80 0 0' axis='0 3 4'/>"
    "<joint name='wrist' type='continuous' parent='fore' child='hand' rotate='0 90 0'/>"
    "<pose><set joint='shoulder' value='50'/><set joint='rail' value='12'/>"
    "<set joint='wrist' value='-200'/></pose>");
  arm->edited = mt_scene_ref (arm->scene);
  arm->base = mt_test_id (arm->scene, "base");
  arm->upper = mt_test_id (arm->scene, "upper");
  arm->fore = mt_test_id (arm->scene, "fore");
  arm->hand = mt_test_id (arm->scene, "hand");
  arm->loose = mt_test_id (arm->scene, "loose");
}

static void
tear_down (Arm *arm, gconstpointer data)
{
  mt_scene_unref (arm->scene);
  mt_scene_unref (arm->edited);
}

static void
keep (Arm *arm, MtScene *edited)
{
  g_assert_no_error (arm->error);
  g_assert_true (mt_scene_advance (&arm->edited, edited));
}

static void
keep_unmoved (Arm *arm, MtScene *edited)
{
  keep (arm, edited);

  for (guint i = 0; i < mt_scene_count_parts (edited); i++) {
    const MtPartId id = mt_scene_part_at (edited, i)->id;

    mt_assert_frame (mt_scene_get_frame (edited, id), mt_scene_get_frame (arm->scene, id),
                     TOLERANCE);
  }
}

static void
check_refused (Arm *arm, const MtScene *edited, const char *cause)
{
  g_assert_null (edited);
  g_assert_error (arm->error, MT_ERROR, MT_ERROR_REFUSED);
  mt_assert_contains (arm->error->message, cause);
  g_clear_error (&arm->error);
}

/* Asserts that the last edit moved @id by @motion, in the world. */
static void
check_moved (const Arm *arm, MtPartId id, MtTransform motion)
{
  mt_assert_frame (mt_scene_get_frame (arm->edited, id),
                   mt_transform_compose (motion, mt_scene_get_frame (arm->scene, id)), TOLERANCE);
}

static void
check_shoulder (const Arm *arm, double lower, double value, double upper)
{
  const MtSpan limits = mt_scene_get_part (arm->edited, arm->upper)->joint.limits;

  mt_assert_near (mt_degrees (limits.from), lower, TOLERANCE);
  mt_assert_near (mt_degrees (mt_scene_get_value (arm->edited, arm->upper)), value, TOLERANCE);
  mt_assert_near (mt_degrees (limits.to), upper, TOLERANCE);
}

static MtScene *
attach (Arm *arm, MtPartId id, MtPartId parent, MtJointType type)
{
  MtJointSpec spec = mt_joint_spec_default (arm->scene, id, parent, type);

  spec.line = (MtJointLine){ { 1, 2, 3 }, { 0, 6, 8 } };
  return mt_edit_attach (arm->scene, id, spec, &arm->error);
}

static void
test_attach (Arm *arm, gconstpointer data)
{
  for (int type = MT_JOINT_FIXED; type <= MT_JOINT_PRISMATIC; type++) {
    keep_unmoved (arm, attach (arm, arm->loose, arm->hand, (MtJointType) type));
    g_assert_cmpuint (mt_scene_get_root (arm->edited, arm->loose), ==, arm->base);
    g_assert_cmpstr (mt_scene_get_part (arm->edited, arm->loose)->joint.name, ==, "loose_joint");
  }

  g_assert_true (mt_part_is_root (mt_scene_get_part (arm->scene, arm->loose)));
}

static void
test_joints_move_on_their_world_line (Arm *arm, gconstpointer data)
{
  keep (arm, attach (arm, arm->loose, arm->hand, MT_JOINT_REVOLUTE));
  keep (arm, mt_edit_drive (arm->edited, arm->loose, 1, &arm->error));
  check_moved (arm, arm->loose,
               mt_transform_rotation_about (mt_vec3 (1, 2, 3), mt_vec3 (0, 6, 8), 1));

  keep (arm, attach (arm, arm->loose, arm->hand, MT_JOINT_PRISMATIC));
  keep (arm, mt_edit_drive (arm->edited, arm->loose, 5, &arm->error));
  check_moved (arm, arm->loose, mt_transform_translation (mt_vec3 (0, 3, 4)));
}

static void
test_reparent (Arm *arm, gconstpointer data)
{
  MtJointSpec spec = mt_joint_spec_current (arm->scene, arm->upper);

  keep_unmoved (arm, attach (arm, arm->upper, arm->loose, MT_JOINT_REVOLUTE));
  check_shoulder (arm, -180, 0, 180);

  spec.parent = arm->loose;
  keep_unmoved (arm, mt_edit_joint (arm->scene, arm->upper, spec, &arm->error));
  check_shoulder (arm, -30, 50, 120);
  g_assert_cmpuint (mt_scene_get_root (arm->edited, arm->hand), ==, arm->loose);
}

static void
test_change_joint (Arm *arm, gconstpointer data)
{
  for (int type = MT_JOINT_FIXED; type <= MT_JOINT_PRISMATIC; type++) {
    MtJointSpec spec = mt_joint_spec_current (arm->scene, arm->upper);

    mt_joint_spec_set_type (&spec, (MtJointType) type);
    spec.line = (MtJointLine){ { -40, 0, 9 }, { 1, 0, 0 } };
    keep_unmoved (arm, mt_edit_joint (arm->scene, arm->upper, spec, &arm->error));
    mt_assert_near (mt_scene_get_value (arm->edited, arm->upper),
                    mt_joint_type_turns (spec.type) ? mt_radians (50) : 0, TOLERANCE);
  }
}

static void
test_detach (Arm *arm, gconstpointer data)
{
  keep_unmoved (arm, mt_edit_detach (arm->scene, arm->fore, &arm->error));
  g_assert_cmpuint (mt_scene_get_root (arm->edited, arm->hand), ==, arm->fore);
  check_refused (arm, mt_edit_detach (arm->scene, arm->loose, &arm->error), "not attached");
}

static void
test_remove (Arm *arm, gconstpointer data)
{
  keep_unmoved (arm, mt_edit_remove (arm->scene, arm->upper, &arm->error));
  g_assert_null (mt_scene_get_part (arm->edited, arm->upper));
  g_assert_cmpuint (mt_scene_get_root (arm->edited, arm->hand), ==, arm->fore);
}

static void
test_flip (Arm *arm, gconstpointer data)
{
  keep_unmoved (arm, mt_edit_flip_joint (arm->scene, arm->upper, &arm->error));
  check_shoulder (arm, -120, -50, 30);
  mt_assert_vec3 (mt_scene_get_joint_line (arm->edited, arm->upper).axis,
                  mt_vec3_scale (mt_scene_get_joint_line (arm->scene, arm->upper).axis, -1),
                  TOLERANCE);
}

static void
test_zero (Arm *arm, gconstpointer data)
{
  keep_unmoved (arm, mt_edit_zero_joint (arm->scene, arm->upper, &arm->error));
  check_shoulder (arm, -80, 0, 70);
}

static void
test_cycles (Arm *arm, gconstpointer data)
{
  MtJointSpec spec = mt_joint_spec_current (arm->scene, arm->upper);

  spec.parent = arm->hand;
  check_refused (arm, mt_edit_joint (arm->scene, arm->upper, spec, &arm->error), "cycle");
  check_refused (arm, attach (arm, arm->base, arm->hand, MT_JOINT_FIXED), "cycle");
  check_refused (arm, attach (arm, arm->upper, arm->fore, MT_JOINT_FIXED), "cycle");
  check_refused (arm, attach (arm, arm->loose, arm->loose, MT_JOINT_FIXED), "cycle");
}

static void
test_children_follow (Arm *arm, gconstpointer data)
{
  const MtTransform motion = mt_transform_from_angles (mt_vec3 (9, 8, 7), mt_vec3 (1, -1, 2));

  keep (arm, mt_edit_move (arm->scene, arm->upper, motion, &arm->error));
  check_moved (arm, arm->upper, motion);
  check_moved (arm, arm->hand, motion);
  check_moved (arm, arm->base, MT_TRANSFORM_IDENTITY);
  check_shoulder (arm, -30, 50, 120);
}

static void
test_place (Arm *arm, gconstpointer data)
{
  const MtPlacement place = { { 9, 8, 7 }, { 1, -1, 2 } };

  keep (arm, mt_edit_place (arm->scene, arm->upper, place, &arm->error));
  mt_assert_frame (mt_scene_get_frame (arm->edited, arm->upper),
                   mt_transform_from_angles (place.at, place.rotate), TOLERANCE);
  check_shoulder (arm, -30, 50, 120);
}

static void
test_scale (Arm *arm, gconstpointer data)
{
  keep_unmoved (arm, mt_edit_scale (arm->scene, arm->upper, mt_vec3 (-2, 1, 3), &arm->error));
  mt_assert_near (mt_mesh_volume (mt_scene_get_part (arm->edited, arm->upper)->solid), 36000,
                  TOLERANCE);
  g_assert_true (mt_scene_get_part (arm->edited, arm->fore) ==
                 mt_scene_get_part (arm->scene, arm->fore));

  check_refused (arm, mt_edit_scale (arm->scene, arm->upper, mt_vec3 (1, 0, 1), &arm->error),
                 "zero");
}

static void
test_limits (Arm *arm, gconstpointer data)
{
  MtJointSpec spec = mt_joint_spec_current (arm->scene, arm->upper);

  keep (arm, mt_edit_drive (arm->scene, arm->upper, mt_radians (120), &arm->error));
  check_refused (arm, mt_edit_drive (arm->scene, arm->upper, mt_radians (120.01), &arm->error),
                 "limits");

  spec.limits = (MtSpan){ 0, mt_radians (40) };
  check_refused (arm, mt_edit_joint (arm->scene, arm->upper, spec, &arm->error), "limits");

  spec.limits = (MtSpan){ mt_radians (20), mt_radians (60) };
  keep (arm, mt_edit_joint (arm->scene, arm->upper, spec, &arm->error));
  keep (arm, mt_edit_reset_pose (arm->edited, &arm->error));
  check_shoulder (arm, 20, 20, 60);
}

int
main (int argc, char **argv)
{
  static const struct {
    const char *path;
    void (*func) (Arm *arm, gconstpointer data);
  } tests[] = {
    { "/edit/attach", test_attach },
    { "/edit/joints-move-on-their-world-line", test_joints_move_on_their_world_line },
    { "/edit/reparent", test_reparent },
    { "/edit/change-joint", test_change_joint },
    { "/edit/detach", test_detach },
    { "/edit/remove", test_remove },
    { "/edit/flip", test_flip },
    { "/edit/zero", test_zero },
    { "/edit/cycles", test_cycles },
    { "/edit/children-follow", test_children_follow },
    { "/edit/place", test_place },
    { "/edit/scale", test_scale },
    { "/edit/limits", test_limits },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Arm, NULL, set_up, tests[i].func, tear_down);

  return g_test_run ();
}

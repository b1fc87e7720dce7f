#include "edit/part.h"
#include "features/axis.h"
#include "geometry/primitive.h"
#include "model/pick.h"
#include "support/check.h"
#include "support/random.h"
#include "support/scenes.h"
#include "support/solids.h"

static void
check_parallel (MtVec3 a, MtVec3 b)
{
  mt_assert_near (fabs (mt_vec3_dot (a, b)), 1, 1e-6);
}

/* Every other cylinder is turned inside out, and so is a bore. */
static void
test_cylinders (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (int trial = 0; trial < 20; trial++) {
    g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
    const MtTransform frame = mt_random_frame (random, 500);
    const double radius = g_rand_double_range (random, 1, 50);
    const double length = trial < 4 ? radius / 50 : g_rand_double_range (random, 1, 200);

    mt_primitive_add_frustum (builder, frame, MT_COLOUR_DEFAULT,
                              (MtFrustum){ radius, radius, length, MT_SURFACE_ALL });

    MtMesh *shaft = mt_mesh_builder_finish (builder, NULL, NULL);
    g_autoptr (MtMesh) mesh = trial % 2 ? mt_solid_inside_out (shaft) : shaft;

    for (guint face = 0; face < mesh->n_faces; face++) {
      const MtTriangle triangle = mt_mesh_triangle (mesh, face);
      const double height = mt_transform_local_point (&frame, mt_triangle_centre (&triangle)).z;
      const gboolean on_end = fabs (height) > 0.49 * length;
      const MtRay line = mt_surface_find_axis (mesh, face);

      check_parallel (line.direction, frame.axes[2]);
      mt_assert_vec3 (line.origin, mt_vec3_step (frame.origin, frame.axes[2], on_end ? height : 0),
                      1e-6);
    }
  }
}

static void
test_flat_face (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtScene) scene = mt_test_parse_scene ("<part name='a'><box size='10 20 30'/></part>");
  const MtTransform frame = mt_random_frame (random, 500);
  const MtRay ray = { mt_transform_point (&frame, mt_vec3 (4, -50, 14)), frame.axes[1] };

  mt_test_edit (scene, mt_edit_move, mt_test_id (scene, "a"), frame);

  const MtPick pick = mt_pick (scene, ray, NULL);
  const MtJointLine line = mt_pick_joint_line (scene, &pick);

  mt_assert_vec3 (line.pivot, mt_transform_point (&frame, mt_vec3 (0, -10, 0)), 1e-9);
  mt_assert_vec3 (line.axis, mt_vec3_scale (frame.axes[1], -1), 1e-9);
  mt_assert_vec3 (mt_pick_snap (scene, &pick, 2), mt_transform_point (&frame, mt_vec3 (5, -10, 15)),
                  1e-9);
  mt_assert_vec3 (mt_pick_snap (scene, &pick, 1), pick.point, 0);
}

static void
test_snap_to_a_shaft (void)
{
  g_autoptr (MtScene) scene =
    mt_test_parse_scene ("<part name='a' at='1 2 3'><cylinder radius='5' length='40'/></part>");
  const MtPick pick = mt_pick (scene, (MtRay){ { 50, 3, -4 }, { -1, 0, 0 } }, NULL);

  mt_assert_vec3 (mt_pick_snap (scene, &pick, 0), mt_vec3 (1, 2, -17), 1e-6);
}

/* A ray that leaves a link's hinge sideways meets its bore. */
static void
test_sample_bores (void)
{
  static const char *const links[] = { "upper arm", "forearm", "cuff" };
  g_autoptr (MtScene) scene =
    mt_test_load (MT_TESTS_FOLDER "/../models/service-robot/service-robot.xml");

  for (gsize i = 0; i < G_N_ELEMENTS (links); i++) {
    const MtPartId id = mt_test_id (scene, links[i]);
    const MtJointLine hinge = mt_scene_get_joint_line (scene, id);
    g_autoptr (GArray) others = mt_test_ids (scene, "shoulder,elbow fork,wrist fork");

    for (int turn = 0; turn < 12; turn++) {
      const MtTransform spin = mt_transform_rotation (hinge.axis, turn / 2.0);
      const MtRay ray = { hinge.pivot,
                          mt_transform_direction (&spin, mt_vec3_perpendicular (hinge.axis)) };
      const MtPick pick = mt_pick (scene, ray, others);
      const MtJointLine line = mt_pick_joint_line (scene, &pick);

      g_assert_cmpuint (pick.part, ==, id);
      check_parallel (line.axis, hinge.axis);
      mt_assert_vec3 (line.pivot, hinge.pivot, 1e-3);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/axis/cylinders", test_cylinders);
  g_test_add_func ("/axis/flat-face", test_flat_face);
  g_test_add_func ("/axis/sample-bores", test_sample_bores);
  g_test_add_func ("/axis/snap-to-a-shaft", test_snap_to_a_shaft);

  return g_test_run ();
}

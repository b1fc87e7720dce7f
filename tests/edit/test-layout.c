#include "edit/layout.h"
#include "support/check.h"
#include "support/scenes.h"

static const char parts[] =
  "<part name='a'><box size='100 100 100'/></part>"
  "<part name='far' at='1000 0 0'><box size='100 100 100'/></part>"
  "<part name='b' at='0 7 0'><box size='20 20 20'/></part><part name='tail'><box size='20 20 20'/></part>"
  "<joint name='j' parent='b' child='tail' at='-80 0 0'/>";

/* The limb is 100 mm long, so it gets 20 mm of space. */
static void
test_limb_clears_others (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (parts);

  mt_test_edit (scene, mt_layout_set_aside, mt_test_id (scene, "b"));
  mt_assert_vec3 (mt_test_frame (scene, "tail").origin, mt_vec3 (1080, 7, 0), 1e-9);
  mt_test_edit (scene, mt_layout_set_beside, mt_test_id (scene, "b"), mt_test_id (scene, "a"));
  mt_assert_vec3 (mt_test_frame (scene, "tail").origin, mt_vec3 (80, 7, 0), 1e-9);
}

static void
test_primitives_suit_the_scene (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene ("<part name='a'><box size='2 2 2'/></part>");

  mt_test_edit (scene, mt_layout_add_primitive, MT_SHAPE_SPHERE, "a");
  mt_test_edit (scene, mt_layout_add_primitive, MT_SHAPE_MESH, "frame");

  const MtBox ball = mt_scene_get_bounds (scene, mt_test_id (scene, "a 2"));

  mt_assert_vec3 (mt_box_size (ball), MT_VEC3_ONE, 1e-9);
  g_assert_cmpfloat (ball.min.x, >, 1);
  g_assert_null (mt_test_part (scene, "frame")->solid);

  mt_test_edit (scene, mt_test_set, MT_NO_PART, "floor", "0");
  mt_test_edit (scene, mt_layout_add_primitive, MT_SHAPE_BOX, "b");
  mt_assert_near (mt_scene_get_bounds (scene, mt_test_id (scene, "b")).min.z, 0, 1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/layout/limb-clears-others", test_limb_clears_others);
  g_test_add_func ("/layout/primitives-suit-the-scene", test_primitives_suit_the_scene);

  return g_test_run ();
}

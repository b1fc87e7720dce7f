/* Lists of parts, the edits that take them, and chains. */
#include "base/error.h"
#include "edit/joint.h"
#include "edit/part.h"
#include "model/chains.h"
#include "model/ids.h"
#include "support/check.h"
#include "support/scenes.h"

static const char robot[] =
  "<part name='base'/><part name='arm'/><part name='plate'/><part name='hand'/>"
  "<part name='finger'/><part name='thumb'/><part name='loose' at='0 50 0'/>"
  "<joint name='a' type='revolute' parent='base' child='arm' at='10 0 0'/>"
  "<joint name='b' parent='arm' child='plate' at='10 0 0'/>"
  "<joint name='c' type='revolute' parent='plate' child='hand' at='10 0 0' limits='-5 50'/>"
  "<joint name='d' type='prismatic' parent='hand' child='finger'/>"
  "<joint name='e' type='prismatic' parent='hand' child='thumb'/>"
  "<pose><set joint='c' value='30'/></pose>";

static void
test_ids (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (robot);
  g_autoptr (GArray) ids = mt_test_ids (scene, "thumb,plate,loose,plate");
  g_autoptr (GArray) topmost = mt_ids_topmost (ids, scene);
  g_autoptr (GArray) wanted = mt_test_ids (scene, "plate,loose");

  g_assert_true (mt_ids_equal (topmost, wanted));
  g_assert_false (mt_ids_equal (ids, wanted));
  g_assert_true (mt_ids_carry (ids, scene, mt_test_id (scene, "finger")));
  g_assert_false (mt_ids_carry (ids, scene, mt_test_id (scene, "arm")));

  mt_test_edit (scene, mt_edit_remove, mt_test_id (scene, "thumb"));
  mt_ids_keep_present (ids, scene);
  g_assert_true (mt_ids_equal (ids, wanted));
  g_assert_true (mt_ids_remove (ids, mt_test_id (scene, "loose")));
  g_assert_false (mt_ids_remove (ids, mt_test_id (scene, "loose")));
}

static void
test_chains_end_at_branches (void)
{
  static const char *const expected[][2] = { { "base → hand", "arm,hand" },
                                             { "hand", "finger,thumb" } };
  g_autoptr (MtScene) scene = mt_test_parse_scene (robot);
  g_autoptr (GPtrArray) chains = mt_scene_list_chains (scene);

  g_assert_cmpuint (chains->len, ==, 2);
  for (guint i = 0; i < 2; i++) {
    const MtChain *chain = g_ptr_array_index (chains, i);
    g_autoptr (GArray) parts = mt_test_ids (scene, expected[i][1]);

    g_assert_cmpstr (chain->title, ==, expected[i][0]);
    g_assert_true (mt_ids_equal (chain->parts, parts));
  }
}

static void
test_move_all_moves_each_once (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (robot);
  g_autoptr (GArray) ids = mt_test_ids (scene, "hand,arm,loose");

  mt_test_edit (scene, mt_edit_move_all, ids, mt_transform_rotation (mt_vec3 (0, 0, 1), G_PI_2));
  mt_assert_vec3 (mt_test_frame (scene, "hand").origin, mt_vec3 (0, 30, 0), 1e-9);
  mt_assert_vec3 (mt_test_frame (scene, "loose").origin, mt_vec3 (-50, 0, 0), 1e-9);
  mt_assert_frame (mt_test_frame (scene, "base"), MT_TRANSFORM_IDENTITY, 0);
}

static void
test_reparent (void)
{
  g_autoptr (MtScene) before = mt_test_parse_scene (robot);
  g_autoptr (MtScene) scene = mt_scene_ref (before);
  g_autoptr (GArray) ids = mt_test_ids (scene, "finger,hand,loose");
  const MtPartId base = mt_test_id (scene, "base");
  g_autoptr (GError) error = NULL;

  mt_test_edit (scene, mt_edit_reparent, ids, base);
  for (MtPartId id = 1; id <= mt_scene_count_parts (scene); id++)
    mt_assert_frame (mt_scene_get_frame (scene, id), mt_scene_get_frame (before, id), 1e-9);
  g_assert_cmpuint (mt_test_part (scene, "hand")->joint.parent, ==, base);
  g_assert_cmpuint (mt_test_part (scene, "loose")->joint.parent, ==, base);
  g_assert_cmpuint (mt_test_part (scene, "finger")->joint.parent, ==, mt_test_id (scene, "hand"));
  mt_assert_near (mt_test_part (scene, "hand")->joint.limits.to, mt_radians (50), 1e-9);
  mt_assert_near (mt_scene_get_value (scene, mt_test_id (scene, "hand")), mt_radians (30), 1e-9);

  g_assert_null (mt_edit_reparent (scene, ids, mt_test_id (scene, "thumb"), &error));
  mt_assert_contains (error->message, "cycle");

  mt_test_edit (scene, mt_edit_reparent, ids, MT_NO_PART);
  g_assert_true (mt_part_is_root (mt_test_part (scene, "hand")));
}

static void
test_set_unit_keeps_a_row (void)
{
  g_autoptr (MtScene) scene =
    mt_test_parse_scene ("<part name='a' at='5 0 0'><mesh file='cases/cube.wrl'/></part>"
                         "<part name='b' at='205 0 0'><mesh file='cases/cube.wrl'/></part>");
  g_autoptr (GArray) ids = mt_test_ids (scene, "a,b");
  const double volume = mt_mesh_volume (mt_test_part (scene, "b")->solid);

  mt_test_edit (scene, mt_edit_set_unit, ids, 10);
  mt_assert_near (mt_mesh_volume (mt_test_part (scene, "b")->solid) / volume, 1000, 1e-9);
  mt_assert_vec3 (mt_test_frame (scene, "a").origin, mt_vec3 (5, 0, 0), 1e-9);
  mt_assert_vec3 (mt_test_frame (scene, "b").origin, mt_vec3 (2005, 0, 0), 1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/groups/ids", test_ids);
  g_test_add_func ("/groups/chains-end-at-branches", test_chains_end_at_branches);
  g_test_add_func ("/groups/move-all-moves-each-once", test_move_all_moves_each_once);
  g_test_add_func ("/groups/reparent", test_reparent);
  g_test_add_func ("/groups/set-unit-keeps-a-row", test_set_unit_keeps_a_row);

  return g_test_run ();
}

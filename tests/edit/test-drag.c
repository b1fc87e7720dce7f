#include "edit/drag.h"
#include "support/check.h"
#include "support/scenes.h"

static const char robot[] =
  "<part name='base'><box size='10 10 10'/></part><part name='arm'/><part name='tip'/>"
  "<joint name='turn' type='revolute' parent='base' child='arm' limits='-30 120'/>"
  "<joint name='weld' parent='arm' child='tip' at='100 0 0'/>";

static MtRay
down_at (double x, double y)
{
  return (MtRay){ { x, y, 500 }, { 0, 0, -1 } };
}

/* Takes hold of the base at (50, 0, 0). */
static MtDrag *
grip (MtDragKind kind, MtAxis axis)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (robot);
  g_autoptr (GArray) parts = mt_test_ids (scene, "base");

  return mt_drag_new (scene, parts, (MtHandle){ kind, MT_TRANSFORM_IDENTITY, axis, { 50, 0, 0 } });
}

static MtVec3
tip_after (MtDrag *drag, MtRay ray, double step)
{
  mt_drag_follow (drag, ray, step);

  g_autoptr (MtScene) scene = mt_drag_apply (drag, NULL);

  return mt_test_frame (scene, "tip").origin;
}

static void
test_moves (void)
{
  g_autoptr (MtDrag) along = grip (MT_DRAG_ALONG, MT_AXIS_X);
  g_autoptr (MtDrag) across = grip (MT_DRAG_ACROSS, MT_AXIS_Z);

  mt_assert_vec3 (tip_after (along, down_at (73, 9), 0), mt_vec3 (123, 0, 0), 1e-9);
  mt_assert_vec3 (tip_after (along, down_at (73, 9), 10), mt_vec3 (120, 0, 0), 1e-9);
  mt_assert_vec3 (tip_after (along, down_at (53, 9), 10), mt_vec3 (100, 0, 0), 1e-9);
  g_assert_false (mt_drag_has_moved (along));

  mt_assert_vec3 (tip_after (across, down_at (50, 9), 0), mt_vec3 (100, 9, 0), 1e-9);
  g_assert_true (mt_drag_has_moved (across));
}

static void
test_turn_goes_round_more_than_once (void)
{
  g_autoptr (MtDrag) drag = grip (MT_DRAG_AROUND, MT_AXIS_Z);

  for (int angle = 1; angle <= 8; angle++)
    mt_assert_vec3 (tip_after (drag, down_at (20 * cos (angle), 20 * sin (angle)), 0),
                    mt_vec3 (100 * cos (angle), 100 * sin (angle), 0), 1e-9);
  mt_assert_near (drag->amount, 8, 1e-9);
}

static void
test_turn_seen_edge_on (void)
{
  g_autoptr (MtDrag) drag = grip (MT_DRAG_AROUND, MT_AXIS_Z);

  mt_drag_follow (drag, (MtRay){ { 500, 25, 0 }, { -1, 0, 0 } }, 0);
  mt_assert_near (drag->amount, 0.5, 1e-9);
}

static void
test_scaling (void)
{
  for (int even = 0; even < 2; even++) {
    g_autoptr (MtDrag) drag = grip (even ? MT_DRAG_RESIZE : MT_DRAG_STRETCH, MT_AXIS_X);

    mt_drag_follow (drag, down_at (150, 0), 0);

    g_autoptr (MtScene) scene = mt_drag_apply (drag, NULL);

    mt_assert_near (mt_mesh_volume (mt_test_part (scene, "base")->solid), even ? 27000 : 3000,
                    1e-6);
    mt_drag_follow (drag, down_at (-150, 0), 0);
    g_assert_cmpfloat (drag->amount, >, 0);
  }
}

static void
test_link_stops_at_its_limit (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (robot);
  g_autoptr (MtDrag) drag =
    mt_drag_new_for_link (scene, mt_test_id (scene, "tip"), mt_vec3 (100, 0, 5));

  mt_assert_vec3 (tip_after (drag, down_at (0, 30), 0), mt_vec3 (0, 100, 0), 1e-9);
  mt_assert_vec3 (tip_after (drag, down_at (-30, 1), 0), mt_vec3 (-50, 50 * sqrt (3), 0), 1e-9);
  g_assert_null (mt_drag_new_for_link (scene, mt_test_id (scene, "base"), MT_VEC3_ZERO));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/drag/moves", test_moves);
  g_test_add_func ("/drag/turn-goes-round-more-than-once", test_turn_goes_round_more_than_once);
  g_test_add_func ("/drag/turn-seen-edge-on", test_turn_seen_edge_on);
  g_test_add_func ("/drag/scaling", test_scaling);
  g_test_add_func ("/drag/link-stops-at-its-limit", test_link_stops_at_its_limit);

  return g_test_run ();
}

#include "model/ids.h"
#include "render/view.h"
#include "support/check.h"
#include "support/scenes.h"

static const char parts[] = "<part name='a' at='-20 0 0'><box size='10 10 10'/></part>"
                            "<part name='b' at='20 0 0'><box size='10 10 10'/></part>";

static const MtRay along_x = { { -500, 1, 2 }, { 1, 0, 0 } };
static const MtRay against_x = { { 500, 1, 2 }, { -1, 0, 0 } };

static void
test_hidden_parts (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (parts);
  g_autoptr (GArray) hidden = mt_test_ids (scene, "a");
  const MtView view = { .hidden = hidden };
  MtCamera camera = mt_camera_default (800, 600);
  g_autoptr (MtDrawing) drawing = mt_view_draw (&view, scene, &camera);

  g_assert_cmpuint (mt_view_pick (&view, scene, along_x).part, ==, mt_test_id (scene, "b"));
  mt_assert_vec3 (mt_drawing_get_bounds (drawing).min, mt_vec3 (15, -5, -5), 1e-9);
  mt_view_fit (&view, scene, &camera);
  mt_assert_vec3 (camera.target, mt_vec3 (20, 0, 0), 1e-9);
}

static void
test_section (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (parts);
  MtView view = { .section = { .shown = TRUE, .axis = MT_AXIS_X, .place = 0 } };
  const MtRay through_b = { { 20, 1, 500 }, { 0, 0, -1 } };

  mt_assert_vec3 (mt_view_pick (&view, scene, against_x).point, mt_vec3 (-15, 1, 2), 1e-9);
  g_assert_cmpuint (mt_view_pick (&view, scene, through_b).part, ==, MT_NO_PART);

  view.section.flipped = TRUE;
  mt_assert_vec3 (mt_view_pick (&view, scene, along_x).point, mt_vec3 (15, 1, 2), 1e-9);
  g_assert_cmpuint (mt_view_pick (&view, scene, through_b).part, ==, mt_test_id (scene, "b"));
}

static void
test_explosion (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (parts);
  const MtView view = { .explosion = 1 };
  const MtCamera camera = mt_camera_default (800, 600);
  g_autoptr (MtDrawing) drawing = mt_view_draw (&view, scene, &camera);

  mt_assert_vec3 (mt_view_pick (&view, scene, along_x).point, mt_vec3 (-45, 1, 2), 1e-9);
  mt_assert_vec3 (mt_drawing_get_bounds (drawing).max, mt_vec3 (45, 5, 10), 1e-9);
}

static void
test_box (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (parts);
  g_autoptr (GArray) a = mt_test_ids (scene, "a");
  MtView view = { 0 };
  MtCamera camera = mt_camera_default (800, 600);

  mt_view_fit (&view, scene, &camera);

  const MtPixel ends[] = { mt_camera_project (&camera, mt_vec3 (-20, 0, 0)),
                           mt_camera_project (&camera, mt_vec3 (20, 0, 0)) };
  const MtPixel corner = { ends[0].x < ends[1].x ? 0 : 800, 600 };

  /* The box goes through the middle of "b". */
  g_autoptr (GArray) found =
    mt_view_pick_box (&view, scene, &camera, corner, (MtPixel){ ends[1].x, 0 });

  g_assert_true (mt_ids_equal (found, a));

  view.hidden = a;

  g_autoptr (GArray) shown =
    mt_view_pick_box (&view, scene, &camera, (MtPixel){ 0, 0 }, (MtPixel){ 800, 600 });
  g_autoptr (GArray) b = mt_test_ids (scene, "b");

  g_assert_true (mt_ids_equal (shown, b));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/view/hidden-parts", test_hidden_parts);
  g_test_add_func ("/view/box", test_box);
  g_test_add_func ("/view/section", test_section);
  g_test_add_func ("/view/explosion", test_explosion);

  return g_test_run ();
}

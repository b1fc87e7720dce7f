#include "render/gizmo.h"
#include "support/check.h"

/* From above, with x to the right, y up, and the origin at the pixel (400, 300). */
static gboolean
find_from_above (MtGizmoKind kind, double right, double up, MtHandle *handle)
{
  MtCamera camera = mt_camera_default (800, 600);

  mt_camera_look_from (&camera, mt_vec3 (0, 0, 1));
  return mt_gizmo_find_handle (&(MtGizmo){ kind, MT_TRANSFORM_IDENTITY, &camera },
                               (MtPixel){ 400 + right, 300 - up }, handle);
}

static void
check_handle (MtGizmoKind kind, double right, double up, MtDragKind wanted, MtAxis axis)
{
  MtHandle handle;

  g_assert_true (find_from_above (kind, right, up, &handle));
  g_assert_cmpint (handle.kind, ==, wanted);
  g_assert_cmpint (handle.axis, ==, axis);
}

static void
test_handles (void)
{
  check_handle (MT_GIZMO_MOVE, 70, 3, MT_DRAG_ALONG, MT_AXIS_X);
  check_handle (MT_GIZMO_MOVE, -3, 70, MT_DRAG_ALONG, MT_AXIS_Y);
  check_handle (MT_GIZMO_MOVE, 35, 35, MT_DRAG_ACROSS, MT_AXIS_Z);
  check_handle (MT_GIZMO_MOVE, 0, 0, MT_DRAG_ACROSS, MT_AXIS_Z);
  check_handle (MT_GIZMO_ROTATE, -55, 55, MT_DRAG_AROUND, MT_AXIS_Z);
  check_handle (MT_GIZMO_ROTATE, 0, 40, MT_DRAG_AROUND, MT_AXIS_X);
  check_handle (MT_GIZMO_SCALE, 0, 90, MT_DRAG_STRETCH, MT_AXIS_Y);
  check_handle (MT_GIZMO_SCALE, -81, -81, MT_DRAG_RESIZE, MT_AXIS_X);
}

static void
test_misses (void)
{
  MtHandle handle;

  g_assert_false (find_from_above (MT_GIZMO_MOVE, -70, 0, &handle));
  g_assert_false (find_from_above (MT_GIZMO_MOVE, 70, 15, &handle));
  g_assert_false (find_from_above (MT_GIZMO_ROTATE, 30, 30, &handle));

  /* The z shaft is seen end-on. */
  g_assert_false (find_from_above (MT_GIZMO_SCALE, 0, 0, &handle));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/gizmo/handles", test_handles);
  g_test_add_func ("/gizmo/misses", test_misses);

  return g_test_run ();
}

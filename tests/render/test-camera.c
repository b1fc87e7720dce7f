#include "render/camera.h"
#include "support/check.h"
#include "support/random.h"

#define TRIALS 100

static MtCamera
random_camera (GRand *random)
{
  MtCamera camera = mt_camera_default (g_rand_int_range (random, 200, 900), 600);

  camera.target = mt_random_point (random, 100);
  camera.orthographic = g_rand_boolean (random);
  mt_camera_look_from (&camera, mt_random_direction (random));

  return camera;
}

static void
check_seen_at (const MtCamera *camera, MtVec3 point, MtPixel pixel)
{
  mt_assert_near (mt_camera_project (camera, point).x, pixel.x, 1e-6);
  mt_assert_near (mt_camera_project (camera, point).y, pixel.y, 1e-6);
}

static void
test_ray_undoes_project (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (int trial = 0; trial < TRIALS; trial++) {
    const MtCamera camera = random_camera (random);
    const MtVec3 point = mt_random_point (random, 300);
    const MtRay ray = mt_camera_ray (&camera, mt_camera_project (&camera, point));

    mt_assert_vec3 (mt_vec3_step (ray.origin, ray.direction, mt_vec3_distance (ray.origin, point)),
                    point, 1e-6);
  }
}

static void
test_moves_keep_their_anchor (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (int trial = 0; trial < TRIALS; trial++) {
    MtCamera camera = random_camera (random);
    const MtVec3 anchor = mt_random_point (random, 300);
    const MtPixel pixel = mt_camera_project (&camera, anchor);
    const double size = mt_camera_pixel_size (&camera, anchor);
    const double yaw = camera.yaw;

    mt_camera_orbit (&camera, anchor, 0.7, -0.9);
    check_seen_at (&camera, anchor, pixel);
    mt_assert_near (camera.yaw, yaw + 0.7, 1e-9);

    mt_camera_zoom (&camera, anchor, 0.5);
    check_seen_at (&camera, anchor, pixel);
    mt_assert_near (mt_camera_pixel_size (&camera, anchor), size / 2, 1e-9);

    mt_camera_pan (&camera, anchor, 30, -40);
    check_seen_at (&camera, anchor, (MtPixel){ pixel.x + 30, pixel.y - 40 });
  }
}

static void
test_fit_fills_the_view (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (int trial = 0; trial < TRIALS; trial++) {
    MtCamera camera = random_camera (random);
    g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MtVec3));
    double reach = 0;

    for (int i = 0; i < 8; i++)
      g_array_append_vals (points, (MtVec3[]){ mt_random_point (random, trial + 1) }, 1);
    mt_camera_fit (&camera, points);

    for (guint i = 0; i < points->len; i++) {
      const MtPixel seen = mt_camera_project (&camera, g_array_index (points, MtVec3, i));

      reach = mt_max (reach, mt_max (fabs (2 * seen.x / camera.width - 1),
                                     fabs (2 * seen.y / camera.height - 1)));
    }

    mt_assert_near (reach, 0.9, 0.1);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/camera/ray-undoes-project", test_ray_undoes_project);
  g_test_add_func ("/camera/moves-keep-their-anchor", test_moves_keep_their_anchor);
  g_test_add_func ("/camera/fit-fills-the-view", test_fit_fills_the_view);

  return g_test_run ();
}

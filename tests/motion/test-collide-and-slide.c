#include "motion/collide-and-slide.h"

#include "collision/contact.h"
#include "collision/screw-cast.h"
#include "edit/part.h"
#include "model/ids.h"
#include "support/check.h"
#include "support/random.h"
#include "support/scenes.h"
#include "support/solids.h"

/* It takes @mesh. */
static MtPartId
add (MtScene **scene, const char *name, MtMesh *mesh, MtTransform frame)
{
  g_auto (MtShape) shape = mt_shape_default (MT_SHAPE_MESH);

  shape.source = mesh;
  mt_test_edit (*scene, mt_edit_add, name, &shape);

  const MtPartId id = mt_test_part (*scene, name)->id;

  mt_test_edit (*scene, mt_edit_move, id, frame);
  return id;
}

static MtContact
measure (const MtScene *scene, MtPartId a, MtPartId b)
{
  MtBody bodies[2];

  g_assert_true (mt_scene_get_body (scene, a, &bodies[0], NULL));
  g_assert_true (mt_scene_get_body (scene, b, &bodies[1], NULL));
  return mt_contact_measure (&bodies[0], &bodies[1], 1);
}

/* Returns whether it is held back at the end. */
static gboolean
drag (MtScene **scene, MtPartId id, MtVec3 shift, MtVec3 turn)
{
  g_autoptr (GArray) ids = mt_ids_new ();
  const MtVec3 centre = mt_scene_get_frame (*scene, id).origin;
  const MtTransform wanted =
    mt_transform_compose (mt_transform_translation (shift),
                          mt_transform_rotation_about (centre, turn, mt_vec3_length (turn)));
  g_auto (MtGuidedMove) guided =
    mt_guided_move (*scene, g_array_append_val (ids, id), wanted, centre);

  mt_test_edit (*scene, mt_edit_move, id, guided.motion);
  return guided.presses->len > 0;
}

static void
test_nothing_passes_a_thin_wall (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (int round = 0; round < 12; round++) {
    g_autoptr (MtScene) scene = mt_scene_new ();
    const MtTransform frame = mt_random_frame (random, 500);
    MtTransform start = mt_random_frame (random, 10);

    start.origin.z = 100;

    const MtPartId wall =
      add (&scene, "wall", mt_solid_box (mt_vec3 (-5e4, -5e4, -0.1), mt_vec3 (5e4, 5e4, 0)), frame);
    const MtPartId id = add (&scene, "part",
                             round % 2 ? mt_solid_torus (20, 5, 16, 8)
                                       : mt_solid_pebble (random, mt_vec3 (30, 10, 5), 30),
                             mt_transform_compose (frame, start));

    for (int i = 0; i < 10; i++) {
      const MtVec3 shift = mt_vec3_scale (mt_random_direction (random), i % 3 == 0 ? 5000 : 60);
      const MtVec3 wanted = mt_transform_local_point (
        &frame, mt_vec3_add (mt_scene_get_frame (scene, id).origin, shift));
      const gboolean is_held =
        drag (&scene, id, shift, mt_vec3_scale (mt_random_direction (random), i % 2));
      const MtVec3 reached =
        mt_transform_local_point (&frame, mt_scene_get_frame (scene, id).origin);
      const MtContact contact = measure (scene, id, wall);

      g_assert_cmpint (contact.state, !=, MT_CONTACT_COLLIDING);
      g_assert_cmpfloat (reached.z, >, 0);
      mt_assert_vec3 (reached, mt_vec3 (wanted.x, wanted.y, is_held ? reached.z : wanted.z), 0.01);
      g_assert_true (!is_held || contact.gap.distance < 0.01);
    }
  }
}

static void
test_clutter_is_never_entered (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtScene) scene = mt_scene_new ();
  const MtPartId id = add (&scene, "part", mt_solid_torus (12, 4, 12, 6), MT_TRANSFORM_IDENTITY);
  guint held = 0;

  for (int i = 0; i < 14; i++) {
    g_autofree char *name = g_strdup_printf ("other %d", i);
    MtTransform frame = mt_random_frame (random, 0);

    frame.origin = mt_vec3_scale (mt_random_direction (random), 50);
    add (&scene, name,
         i % 2 ? mt_solid_tube (10, 22, 20, 12)
               : mt_solid_pebble (random, mt_vec3 (30, 25, 20), 20),
         frame);
  }

  for (int i = 0; i < 120; i++) {
    held += drag (&scene, id,
                  mt_vec3_sub (mt_random_point (random, 55), mt_scene_get_frame (scene, id).origin),
                  mt_vec3_scale (mt_random_direction (random), i % 4 == 0 ? 0.5 : 0));

    for (guint k = 1; k < mt_scene_count_parts (scene); k++)
      g_assert_cmpint (measure (scene, id, mt_scene_part_at (scene, k)->id).state, !=,
                       MT_CONTACT_COLLIDING);
  }

  g_assert_cmpuint (held, >, 30);
}

static void
test_a_bar_that_is_turned_on_a_table_rises (void)
{
  g_autoptr (MtScene) scene = mt_scene_new ();
  const MtPartId id = add (&scene, "bar", mt_solid_box (mt_vec3 (-50, -5, -5), mt_vec3 (50, 5, 5)),
                           mt_transform_translation (mt_vec3 (0, 0, 5)));

  add (&scene, "table", mt_solid_box (mt_vec3 (-200, -200, -10), mt_vec3 (200, 200, 0)),
       MT_TRANSFORM_IDENTITY);
  g_assert_true (drag (&scene, id, MT_VEC3_ZERO, mt_vec3 (0, G_PI / 6, 0)));

  mt_assert_vec3 (mt_scene_get_frame (scene, id).origin,
                  mt_vec3 (0, 0, 50 * sin (G_PI / 6) + 5 * cos (G_PI / 6)), 0.002);
}

static gboolean
collides_at (const MtBody *moving, const MtBody *still, const MtScrew *screw, double share)
{
  MtVec3 where;

  return mt_contact_collides (
    &(MtBody){ moving->mesh, mt_screw_apply (screw, &moving->frame, share) }, still, &where);
}

/* Turns, slides and screws, against poses that are tried one by one. */
static void
test_a_passage_ends_at_the_first_collision (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtMesh) ring = mt_solid_torus (20, 3, 24, 8);
  g_autoptr (MtMesh) tube = mt_solid_tube (14, 15, 30, 20);
  guint stopped = 0;

  for (int round = 0; round < 150; round++) {
    const MtBody moving = { ring, mt_random_frame (random, 30) };
    const MtBody still = { tube, mt_random_frame (random, 30) };
    const MtScrew screw = { mt_random_point (random, 30), mt_random_direction (random),
                            round % 3 == 0 ? 0 : 3, round % 3 == 1 ? 0 : 90 };
    MtVec3 where;

    if (collides_at (&moving, &still, &screw, 0))
      continue;

    const double share = mt_screw_cast (&moving, &still, &screw, &where);

    for (int i = 1; i <= 200; i++)
      g_assert_false (collides_at (&moving, &still, &screw, share * i / 200));

    g_assert_true (share == 1 || collides_at (&moving, &still, &screw, share + 1e-3));
    stopped += share < 1;
  }

  g_assert_cmpuint (stopped, >, 15);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/guided/nothing-passes-a-thin-wall", test_nothing_passes_a_thin_wall);
  g_test_add_func ("/guided/clutter-is-never-entered", test_clutter_is_never_entered);
  g_test_add_func ("/guided/a-bar-that-is-turned-on-a-table-rises",
                   test_a_bar_that_is_turned_on_a_table_rises);
  g_test_add_func ("/guided/a-passage-ends-at-the-first-collision",
                   test_a_passage_ends_at_the_first_collision);

  return g_test_run ();
}

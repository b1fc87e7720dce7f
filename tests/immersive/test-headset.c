/* The whole way through the real OpenXR loader, with no window. The wearer finds parts by looking.
 */
#include "device/hand.h"
#include "immersive/immersion.h"
#include "ops/run.h"
#include "render/view.h"
#include "support/check.h"
#include "support/scenes.h"
#include "theatre.h"

#define BALLS                                                                                      \
  "<part name='red' colour='#ff0000' at='0 0 %g'><sphere radius='%g'/></part>"                     \
  "<part name='green' colour='#00ff00' at='%g %g %g'><sphere radius='%g'/></part>"

enum {
  RED,
  GREEN
};

/* Does what the editor does. */
typedef struct {
  volatile MtPuppet *puppet;
  MtImmersion *immersion;
  MtScene *revision;
  MtHandlingTerms terms;
  MtImmersionNews news;
  guint n_steps;
  guint n_undos;
} Desk;

static Desk
open_desk (MtScene *scene, MtPuppetState state)
{
  volatile MtPuppet *puppet = mt_theatre_make_puppet (state);

  return (Desk){ puppet, mt_immersion_new (), .revision = scene };
}

static void
close_desk (Desk *desk)
{
  mt_immersion_free (desk->immersion);
  mt_immersion_news_clear (&desk->news);
  mt_scene_unref (desk->revision);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Desk, close_desk)

static const MtImmersionNews *
attend (Desk *desk)
{
  const MtCamera camera = mt_camera_default (100, 100);

  mt_immersion_news_clear (&desk->news);
  desk->news = mt_immersion_take_news (desk->immersion);
  desk->n_undos += desk->news.n_undos;
  if (desk->news.script) {
    g_autoptr (MtRun) run = mt_run_new (desk->news.script, 0);

    mt_run_execute (run, desk->revision, NULL, NULL);
    g_assert_no_error (run->error);
    mt_scene_advance (&desk->revision, mt_scene_ref (run->scene));
    desk->n_steps++;
  }

  desk->terms.revision = desk->revision;
  mt_immersion_show (desk->immersion, mt_view_draw (&(MtView){ 0 }, desk->revision, &camera));
  mt_immersion_set_terms (desk->immersion, &desk->terms);
  return &desk->news;
}

static void
pass_frames (Desk *desk, int count)
{
  const int end = desk->puppet->n_frames + count;

  WAIT_FOR (attend (desk)->is_over || desk->puppet->n_frames >= end);
  g_assert_no_error (desk->news.error);
}

/* The tangents, to the right and up, at which an eye sees the middle of a pure colour. */
static MtPixel
sight (const Desk *desk, int eye, int channel)
{
  const double left = eye == 0 ? MT_PUPPET_OUTWARDS : MT_PUPPET_INWARDS;
  MtVec3 sum = MT_VEC3_ZERO;

  for (int y = 0; y < MT_PUPPET_HEIGHT; y++)
    for (int x = 0; x < MT_PUPPET_WIDTH; x++) {
      const volatile guint8 *pixel = desk->puppet->pictures[eye][y][x];

      if (pixel[channel] > 2 * MAX (pixel[1 - channel], pixel[2]))
        sum = mt_vec3_add (sum, mt_vec3 (x + 0.5, y + 0.5, 1));
    }

  g_assert_cmpfloat (sum.z, >, 10);
  return (
    MtPixel){ sum.x / sum.z / MT_PUPPET_WIDTH * (MT_PUPPET_OUTWARDS + MT_PUPPET_INWARDS) - left,
              sum.y / sum.z / MT_PUPPET_HEIGHT * (MT_PUPPET_DOWN + MT_PUPPET_UP) - MT_PUPPET_DOWN };
}

/* Where both eyes' pictures say that it is, in millimetres along OpenXR's axes. */
static MtVec3
triangulate (const Desk *desk, int channel)
{
  const MtPixel left = sight (desk, 0, channel);
  const MtPixel right = sight (desk, 1, channel);
  const double depth = 1000 * MT_PUPPET_EYE_DISTANCE / (left.x - right.x);
  MtTransform head = mt_transform_rotation (mt_vec3_unit (MT_AXIS_X), desk->puppet->pitch);

  mt_assert_near (left.y, right.y, 0.002);
  head.origin = mt_vec3_scale (
    mt_vec3 (desk->puppet->head[0], desk->puppet->head[1], desk->puppet->head[2]), 1000);
  return mt_transform_point (&head,
                             mt_vec3_scale (mt_vec3 ((left.x + right.x) / 2, left.y, -1), depth));
}

static MtScene *
make_balls (double size)
{
  g_autofree char *parts = g_strdup_printf (BALLS, size, size, 3 * size, 4 * size, 5 * size, size);

  return mt_test_parse_scene (parts);
}

static void
press (Desk *desk, volatile int *button)
{
  for (int is_down = 1; is_down >= 0; is_down--) {
    *button = is_down;
    pass_frames (desk, 4);
  }
}

/* Seen from the world's +x, its y is to the right. */
static void
test_both_eyes_see_the_true_size (gconstpointer state)
{
  g_auto (Desk) desk = open_desk (make_balls (30), (MtPuppetState) GPOINTER_TO_INT (state));

  pass_frames (&desk, 3);
  mt_assert_vec3 (mt_vec3_sub (triangulate (&desk, GREEN), triangulate (&desk, RED)),
                  mt_vec3 (120, 120, 90), 10);

  /* It stays where it is in the room as the head moves. */
  const MtVec3 before = triangulate (&desk, RED);

  desk.puppet->head[0] = 0.2F;
  desk.puppet->head[2] = -0.15F;
  desk.puppet->pitch = -0.9F;
  pass_frames (&desk, 3);
  mt_assert_vec3 (triangulate (&desk, RED), before, 12);
}

static void
test_a_button_puts_it_on_a_table (void)
{
  g_auto (Desk) desk = open_desk (make_balls (200), MT_PUPPET_WORN);

  desk.puppet->pitch = -0.5F;
  pass_frames (&desk, 3);
  mt_assert_near (triangulate (&desk, RED).y, 200, 50);

  press (&desk, &desk.puppet->resizes);
  WAIT_FOR (attend (&desk)->handled.stage.size == MT_STAGE_TABLE);
  pass_frames (&desk, 3);

  const MtVec3 red = triangulate (&desk, RED);
  const MtVec3 way = mt_vec3_sub (triangulate (&desk, GREEN), red);

  g_assert_cmpfloat (red.y, >, 1000);
  g_assert_cmpfloat (mt_vec3_length (way), <, 800);
  mt_assert_vec3 (mt_vec3_normalize (way), mt_vec3_normalize (mt_vec3 (4, 4, 3)), 0.04);

  press (&desk, &desk.puppet->undoes);
  g_assert_cmpuint (desk.n_undos, ==, 1);
}

/* Takes a hand to a @point of the world, and waits until that has been dealt with. */
static void
reach (Desk *desk, MtSide side, MtVec3 point, gboolean is_closed)
{
  const MtVec3 at = mt_transform_local_point (&desk->news.handled.stage.room, point);
  const MtAvatarHand *known = &desk->news.handled.wearer.hands[side];
  volatile MtPuppetHand *hand = &desk->puppet->hands[side];

  hand->at[0] = (float) at.x / 1000;
  hand->at[1] = (float) at.z / 1000;
  hand->at[2] = (float) -at.y / 1000;
  WAIT_FOR (attend (desk) && mt_vec3_distance (known->frame.origin, point) < 1e-3);
  hand->is_closed = is_closed;
  WAIT_FOR (attend (desk) && known->is_closed == is_closed);
  pass_frames (desk, 2);
}

static MtVec3
find_held (const Desk *desk, const char *name)
{
  return mt_test_frame (desk->news.handled.scene, name).origin;
}

/* The block's top is at 0, and the pin's foot 45 above it. */
static void
test_a_pin_goes_into_a_held_block (gconstpointer source)
{
  g_auto (Desk) desk = open_desk (mt_hand_make_pin_and_bore (24, 60), MT_PUPPET_WORN);
  const gboolean can_feel = GPOINTER_TO_INT (source) == MT_PUPPET_CONTROLLER;

  desk.puppet->hands[MT_SIDE_LEFT].source = MT_PUPPET_CONTROLLER;
  desk.puppet->hands[MT_SIDE_RIGHT].source = GPOINTER_TO_INT (source);
  pass_frames (&desk, 3);

  reach (&desk, MT_SIDE_LEFT, mt_vec3 (0, -25, -15), TRUE);
  reach (&desk, MT_SIDE_LEFT, mt_vec3 (0, -125, -15), TRUE);
  mt_assert_vec3 (find_held (&desk, "block"), mt_vec3 (0, -100, -15), 0.01);

  /* Beside the bore, the block stops the pin. */
  reach (&desk, MT_SIDE_RIGHT, mt_vec3 (0, 0, 60), TRUE);
  reach (&desk, MT_SIDE_RIGHT, mt_vec3 (0, -87, 60), TRUE);
  g_assert_cmpfloat (desk.puppet->hands[MT_SIDE_RIGHT].vibration, ==, 0);
  reach (&desk, MT_SIDE_RIGHT, mt_vec3 (0, -87, 10), TRUE);
  mt_assert_near (find_held (&desk, "pin").z, 15, 0.01);
  g_assert_true (!can_feel || desk.puppet->hands[MT_SIDE_RIGHT].vibration > 0.25);
  g_assert_cmpfloat (desk.puppet->hands[MT_SIDE_LEFT].vibration, ==, 0);

  /* A hand that is 2 mm off finds a clearance of 0.05 mm. */
  reach (&desk, MT_SIDE_RIGHT, mt_vec3 (1, -98, 20), TRUE);
  reach (&desk, MT_SIDE_RIGHT, mt_vec3 (1, -98, -5), TRUE);
  mt_assert_vec3 (find_held (&desk, "pin"), mt_vec3 (0, -100, -5), 0.01);
  g_assert_cmpuint (desk.n_steps, ==, 0);

  reach (&desk, MT_SIDE_RIGHT, mt_vec3 (1, -98, -5), FALSE);
  g_assert_cmpuint (desk.n_steps, ==, 1);
  g_assert_cmpuint (mt_test_part (desk.revision, "pin")->joint.parent, ==,
                    mt_test_id (desk.revision, "block"));

  /* The left hand has both now, and keeps its work if the headset is unplugged. */
  reach (&desk, MT_SIDE_LEFT, mt_vec3 (50, -125, 85), TRUE);
  desk.puppet->state = MT_PUPPET_UNPLUGGED;
  WAIT_FOR (attend (&desk)->is_over);
  mt_assert_contains (desk.news.error->message, "has gone");
  mt_assert_vec3 (mt_test_frame (desk.revision, "pin").origin, mt_vec3 (50, -100, 85), 0.01);
}

static void
test_the_wearer_may_leave (void)
{
  g_auto (Desk) desk = open_desk (mt_scene_new (), MT_PUPPET_WORN);

  pass_frames (&desk, 1);

  g_auto (Desk) second = { .immersion = mt_immersion_new (), .revision = mt_scene_new () };

  WAIT_FOR (attend (&second)->is_over);
  mt_assert_contains (second.news.error->message, "Another window");

  desk.puppet->state = MT_PUPPET_LEFT;
  WAIT_FOR (attend (&desk)->is_over);
  g_assert_no_error (desk.news.error);
}

static void
test_what_is_missing_is_named (void)
{
  g_autofree char *manifest = g_strdup (g_getenv ("XR_RUNTIME_JSON"));
  g_autofree char *nowhere = mt_test_path ("none.json");

  for (int has_runtime = 0; has_runtime < 2; has_runtime++) {
    g_setenv ("XR_RUNTIME_JSON", has_runtime ? manifest : nowhere, TRUE);

    g_auto (Desk) desk = open_desk (mt_scene_new (), MT_PUPPET_UNPLUGGED);

    WAIT_FOR (attend (&desk)->is_over);
    g_assert_false (desk.news.has_begun);
    mt_assert_contains (desk.news.error->message, has_runtime ? "no headset" : "No OpenXR runtime");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  mt_theatre_start_server ();

  g_test_add_func ("/headset/missing", test_what_is_missing_is_named);
  g_test_add_data_func ("/headset/true-size", GINT_TO_POINTER (MT_PUPPET_WORN),
                        test_both_eyes_see_the_true_size);
  g_test_add_data_func ("/headset/no-floor", GINT_TO_POINTER (MT_PUPPET_FLOORLESS),
                        test_both_eyes_see_the_true_size);
  g_test_add_func ("/headset/table", test_a_button_puts_it_on_a_table);
  g_test_add_data_func ("/headset/pin/controller", GINT_TO_POINTER (MT_PUPPET_CONTROLLER),
                        test_a_pin_goes_into_a_held_block);
  g_test_add_data_func ("/headset/pin/bare-hand", GINT_TO_POINTER (MT_PUPPET_BARE),
                        test_a_pin_goes_into_a_held_block);
  g_test_add_func ("/headset/leave", test_the_wearer_may_leave);

  return mt_test_run_apart ();
}

/* What hands do, reading by reading and with no headset. Places are given in the world. */
#include "device/hand.h"
#include "edit/part.h"
#include "immersive/handling.h"
#include "ops/run.h"
#include "support/check.h"
#include "support/scenes.h"

#define LEFT MT_SIDE_LEFT
#define RIGHT MT_SIDE_RIGHT

#define CUBE "<part name='cube' at='0 0 100'><box size='40 40 40'/></part>"

/* Two links of 200 mm along x, which turn about z. */
#define ARM                                                                                           \
  "<part name='base' role='fixed'><box size='40 40 10' at='0 0 -20'/></part>"                         \
  "<part name='upper'><box size='190 10 10' at='100 0 0'/></part>"                                    \
  "<part name='fore'><box size='190 10 10' at='100 0 20'/></part><part name='tip'/>"                  \
  "<joint name='shoulder' type='revolute' parent='base' child='upper' axis='0 0 1' limits='-120 120'" \
  "/>"                                                                                                \
  "<joint name='elbow' type='continuous' parent='upper' child='fore' axis='0 0 1' at='200 0 0'/>"     \
  "<joint name='end' type='fixed' parent='fore' child='tip' at='200 0 20'/>"

/* Its face is the plane y = 100. */
#define WALL "<part name='wall' role='environment' at='300 105 0'><box size='200 10 100'/></part>"

typedef struct {
  MtHandling *handling;
  MtScene *revision;
  MtHandlingTerms terms;
  MtHeadsetReading reading;
  const MtHandled *state;
  guint n_steps;
} Wearer;

static void
read_once (Wearer *self)
{
  self->terms.revision = self->revision;

  g_autoptr (MtScript) script = mt_handling_follow (self->handling, &self->terms, &self->reading);
  g_autoptr (MtRun) run = script ? mt_run_new (script, 0) : NULL;

  if (run) {
    mt_run_execute (run, self->revision, NULL, NULL);
    g_assert_no_error (run->error);
    mt_scene_advance (&self->revision, mt_scene_ref (run->scene));
    self->n_steps++;
  }
}

static Wearer
enter (MtScene *scene, MtStageSize size)
{
  Wearer self = { mt_handling_new (), scene, .terms = { .size = size, .yaw = 1 } };

  self.state = mt_handling_get_state (self.handling);
  self.terms.rules.arm.tip = mt_joint_group_guess_tip (scene);
  self.reading.wearer = (MtAvatar){ 1, .head = mt_transform_from_angles (mt_vec3 (9, 9, 1700),
                                                                         mt_vec3 (G_PI_2, 0, 2)) };
  read_once (&self);
  return self;
}

static void
leave (Wearer *self)
{
  mt_handling_free (self->handling);
  mt_scene_unref (self->revision);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Wearer, leave)

/* The hand is turned about z by @degrees. */
static void
place_hand (Wearer *self, MtSide side, MtVec3 at, double degrees)
{
  const MtTransform wanted = mt_transform_from_angles (at, mt_vec3 (0, 0, mt_radians (degrees)));
  MtAvatarHand *hand = &self->reading.wearer.hands[side];

  hand->is_tracked = TRUE;
  hand->frame = mt_transform_relative (&self->state->stage.room, &wanted);
  hand->frame.origin = mt_vec3_scale (hand->frame.origin, 1 / self->state->stage.scale);
}

static void
move (Wearer *self, MtSide side, MtVec3 at, double degrees)
{
  place_hand (self, side, at, degrees);
  for (int i = 0; i < 3; i++)
    read_once (self);
}

static void
grab (Wearer *self, MtSide side, MtVec3 at)
{
  self->reading.wearer.hands[side].is_closed = TRUE;
  move (self, side, at, 0);
}

static void
let_go (Wearer *self, MtSide side)
{
  self->reading.wearer.hands[side].is_closed = FALSE;
  read_once (self);
  read_once (self);
}

static MtVec3
find (const Wearer *self, const char *name)
{
  return mt_test_frame (self->state->scene, name).origin;
}

static double
get_degrees (const Wearer *self, const char *name)
{
  return mt_degrees (mt_scene_get_value (self->state->scene, mt_test_id (self->revision, name)));
}

static void
test_a_part_goes_with_the_hand (gconstpointer size)
{
  g_auto (Wearer) self = enter (mt_test_parse_scene (CUBE), (MtStageSize) GPOINTER_TO_INT (size));

  grab (&self, RIGHT, mt_vec3 (20, 0, 100));
  move (&self, RIGHT, mt_vec3 (300, 50, 200), 90);
  g_assert_cmpuint (self.n_steps, ==, 0);
  let_go (&self, RIGHT);

  g_assert_cmpuint (self.n_steps, ==, 1);
  mt_assert_frame (mt_test_frame (self.revision, "cube"),
                   mt_transform_from_angles (mt_vec3 (300, 30, 200), mt_vec3 (0, 0, G_PI_2)), 1e-5);
}

static void
test_nothing_passes_a_thin_wall (void)
{
  g_auto (Wearer) self = enter (
    mt_test_parse_scene (CUBE "<part name='foil' at='100.05 0 0'><box size='0.1 900 900'/></part>"),
    MT_STAGE_TRUE_SIZE);

  grab (&self, LEFT, mt_vec3 (0, 0, 100));
  move (&self, LEFT, mt_vec3 (85, 0, 100), 0);

  const double gentle = self.state->hands[LEFT].vibration;

  move (&self, LEFT, mt_vec3 (400, 0, 100), 0);
  mt_assert_vec3 (find (&self, "cube"), mt_vec3 (80, 0, 100), 0.01);
  g_assert_cmpfloat (gentle, >, 0);
  g_assert_cmpfloat (gentle, <, self.state->hands[LEFT].vibration);
}

static void
test_some_parts_are_not_taken (void)
{
  g_auto (Wearer) self = enter (mt_test_parse_scene (CUBE WALL), MT_STAGE_TRUE_SIZE);
  g_autoptr (GArray) cube = mt_test_ids (self.revision, "cube");
  const MtHandlingTerms usual = self.terms;

  for (int reason = 0; reason < 4; reason++) {
    self.terms = usual;
    self.terms.rules.hidden = reason == 0 ? cube : NULL;
    self.terms.rules.barred = reason == 1 ? cube : NULL;
    self.terms.is_frozen = reason == 2;

    grab (&self, RIGHT, reason == 3 ? mt_vec3 (300, 100, 0) : mt_vec3 (0, 0, 100));
    g_assert_false (mt_handled_is_holding (self.state));
    let_go (&self, RIGHT);
  }

  /* Nor is one that a closed hand merely comes to. */
  grab (&self, RIGHT, mt_vec3 (0, 0, 300));
  move (&self, RIGHT, mt_vec3 (0, 0, 100), 0);
  g_assert_false (mt_handled_is_holding (self.state));
}

static void
test_a_hold_outlives_an_edit_but_not_its_part (void)
{
  g_auto (Wearer) self = enter (mt_test_parse_scene (CUBE WALL), MT_STAGE_TRUE_SIZE);

  grab (&self, LEFT, mt_vec3 (0, 0, 100));
  move (&self, LEFT, mt_vec3 (0, 0, 200), 0);
  mt_test_edit (self.revision, mt_edit_remove, mt_test_id (self.revision, "wall"));
  read_once (&self);
  g_assert_cmpuint (mt_scene_count_parts (self.state->scene), ==, 1);
  mt_assert_vec3 (find (&self, "cube"), mt_vec3 (0, 0, 200), 1e-6);

  /* The other hand takes it over. */
  grab (&self, RIGHT, mt_vec3 (0, 20, 200));
  move (&self, RIGHT, mt_vec3 (0, 120, 200), 0);
  g_assert_false (self.state->hands[LEFT].is_holding);
  mt_assert_vec3 (find (&self, "cube"), mt_vec3 (0, 100, 200), 1e-6);

  mt_test_edit (self.revision, mt_edit_remove, mt_test_id (self.revision, "cube"));
  let_go (&self, RIGHT);
  g_assert_cmpuint (self.n_steps, ==, 0);
}

static void
test_a_link_turns_its_joint (void)
{
  g_auto (Wearer) self = enter (mt_test_parse_scene (ARM), MT_STAGE_TRUE_SIZE);

  grab (&self, LEFT, mt_vec3 (100, 0, 0));
  move (&self, LEFT, mt_vec3 (150, 150, 40), 0);
  mt_assert_near (get_degrees (&self, "upper"), 45, 1e-6);
  g_assert_cmpfloat (self.state->hands[LEFT].vibration, ==, 0);

  move (&self, LEFT, mt_vec3 (-100, 20, 0), 0);
  mt_assert_near (get_degrees (&self, "upper"), 120, 1e-6);
  g_assert_cmpfloat (self.state->hands[LEFT].vibration, >, 0);
  let_go (&self, LEFT);
  mt_assert_near (get_degrees (&self, "upper"), 120, 1e-6);
}

static void
test_the_wrist_turns_a_knob_round_and_round (void)
{
  g_auto (Wearer) self = enter (mt_test_parse_scene (ARM), MT_STAGE_TRUE_SIZE);

  grab (&self, RIGHT, mt_vec3 (200, 0, 30));
  for (int degrees = 50; degrees <= 400; degrees += 50)
    move (&self, RIGHT, mt_vec3 (200, 0, 30), degrees);
  mt_assert_near (get_degrees (&self, "fore"), 400, 1e-6);
}

static void
test_a_joint_stops_at_contact (void)
{
  g_auto (Wearer) self = enter (mt_test_parse_scene (ARM WALL), MT_STAGE_TRUE_SIZE);

  /* The corner at (195, 5) from the elbow comes to y = 100. */
  grab (&self, RIGHT, mt_vec3 (300, 0, 20));
  move (&self, RIGHT, mt_vec3 (200, 100, 20), 0);
  mt_assert_near (get_degrees (&self, "fore"),
                  mt_degrees (asin (100 / hypot (195, 5)) - atan2 (5, 195)), 0.05);
  g_assert_cmpfloat (self.state->hands[RIGHT].vibration, >, 0);
}

static void
test_the_arm_follows_its_tip (void)
{
  g_auto (Wearer) self = enter (mt_test_parse_scene (ARM WALL), MT_STAGE_TRUE_SIZE);

  /* A flat arm that cannot leave its plane has met nothing. */
  grab (&self, RIGHT, mt_vec3 (400, 0, 30));
  move (&self, RIGHT, mt_vec3 (390, 10, 60), 0);
  move (&self, RIGHT, mt_vec3 (330, 60, 60), 0);
  mt_assert_vec3 (find (&self, "tip"), mt_vec3 (330, 60, 20), 0.1);
  g_assert_cmpfloat (self.state->hands[RIGHT].vibration, ==, 0);

  move (&self, RIGHT, mt_vec3 (330, 160, 30), 0);
  g_assert_cmpfloat (find (&self, "tip").y, <, 107);
  g_assert_cmpfloat (self.state->hands[RIGHT].vibration, >, 0);

  const MtVec3 held = find (&self, "tip");

  let_go (&self, RIGHT);
  mt_assert_vec3 (mt_test_frame (self.revision, "tip").origin, held, 1e-4);
}

/* Whichever hand lets go first. */
static void
test_engaged_parts_go_together_and_mate (gconstpointer first)
{
  g_auto (Wearer) self = enter (mt_hand_make_pin_and_bore (24, 60), MT_STAGE_TRUE_SIZE);

  grab (&self, LEFT, mt_vec3 (0, 0, 60));
  grab (&self, RIGHT, mt_vec3 (20, 0, -15));
  move (&self, LEFT, mt_vec3 (2, 0, 20), 0);
  move (&self, LEFT, mt_vec3 (2, 0, 0), 0);

  for (int y = 20; y <= 200; y += 20) {
    place_hand (&self, LEFT, mt_vec3 (2, y, 0), 0);
    place_hand (&self, RIGHT, mt_vec3 (20, y, -15), 0);
    read_once (&self);
  }

  mt_assert_vec3 (find (&self, "pin"), mt_vec3 (0, 200, 0), 0.01);
  let_go (&self, (MtSide) GPOINTER_TO_INT (first));
  g_assert_cmpuint (mt_test_part (self.revision, "pin")->joint.parent, ==,
                    mt_test_id (self.revision, "block"));
  mt_assert_vec3 (mt_test_frame (self.revision, "pin").origin, mt_vec3 (0, 200, -15), 0.01);
}

/* A bush of 19.9 mm above a ring whose bore of 20 mm has the same middle as its outside; twice. */
static MtScene *
make_bushes (void)
{
  g_autoptr (GString) parts = g_string_new (NULL);

  mt_hand_write_tube ("ring.obj", 10, 20, 24);
  mt_hand_write_tube ("bush.obj", 4, 9.95, 24);
  for (int i = 0; i < MT_N_SIDES; i++)
    g_string_append_printf (
      parts,
      "<part name='ring%d' at='%d 0 0'><mesh file='ring.obj' unit='mm'/></part>"
      "<part name='bush%d' at='%d 0 80'><mesh file='bush.obj' unit='mm'/></part>",
      i, 200 * i, i, 200 * i);

  g_autofree char *text = g_strconcat ("<assembly version='1'>", parts->str, "</assembly>", NULL);
  g_autofree char *path = mt_test_write ("bushes.xml", text);

  return mt_test_load (path);
}

static void
test_both_hands_mate_at_once_with_what_is_seen (gconstpointer hides)
{
  g_auto (Wearer) self = enter (make_bushes (), MT_STAGE_TRUE_SIZE);
  g_autoptr (GArray) ring = mt_test_ids (self.revision, "ring1");

  self.terms.rules.hidden = hides ? ring : NULL;
  for (MtSide side = LEFT; side < MT_N_SIDES; side++) {
    grab (&self, side, mt_vec3 (200 * side, 0, 80));
    move (&self, side, mt_vec3 (200 * side + 3, 0, 35), 0);
  }

  self.reading.wearer.hands[LEFT].is_closed = FALSE;
  let_go (&self, RIGHT);
  read_once (&self);
  mt_assert_vec3 (find (&self, "bush0"), MT_VEC3_ZERO, 1e-3);
  mt_assert_vec3 (find (&self, "bush1"), hides ? mt_vec3 (203, 0, 35) : mt_vec3 (200, 0, 0), 1e-3);
}

static void
test_a_link_that_carries_a_barred_part_stays (void)
{
  g_auto (Wearer) self = enter (mt_test_parse_scene (ARM), MT_STAGE_TRUE_SIZE);
  g_autoptr (GArray) fore = mt_test_ids (self.revision, "fore");

  self.terms.rules.barred = fore;
  grab (&self, LEFT, mt_vec3 (100, 0, 0));
  grab (&self, RIGHT, mt_vec3 (400, 0, 20));
  g_assert_false (mt_handled_is_holding (self.state));
}

static void
test_two_empty_hands_move_the_stage (void)
{
  g_auto (Wearer) self = enter (mt_test_parse_scene (CUBE), MT_STAGE_TRUE_SIZE);
  const MtVec3 anchors[] = { { -200, 300, 500 }, { 200, 300, 500 } };
  const MtTransform stride = mt_transform_from_angles (mt_vec3 (500, 0, -99), mt_vec3 (0, 0, 0.7));

  grab (&self, LEFT, anchors[LEFT]);
  grab (&self, RIGHT, anchors[RIGHT]);
  for (int side = 0; side < MT_N_SIDES; side++)
    self.reading.wearer.hands[side].frame =
      mt_transform_compose (stride, self.reading.wearer.hands[side].frame);
  read_once (&self);

  for (int side = 0; side < MT_N_SIDES; side++)
    mt_assert_vec3 (self.state->wearer.hands[side].frame.origin, anchors[side], 1e-6);
  g_assert_true (self.state->scene == self.revision);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_data_func ("/handling/carry/true-size", GINT_TO_POINTER (MT_STAGE_TRUE_SIZE),
                        test_a_part_goes_with_the_hand);
  g_test_add_data_func ("/handling/carry/table", GINT_TO_POINTER (MT_STAGE_TABLE),
                        test_a_part_goes_with_the_hand);
  g_test_add_func ("/handling/wall", test_nothing_passes_a_thin_wall);
  g_test_add_func ("/handling/not-taken", test_some_parts_are_not_taken);
  g_test_add_func ("/handling/edits", test_a_hold_outlives_an_edit_but_not_its_part);
  g_test_add_func ("/handling/joint/crank", test_a_link_turns_its_joint);
  g_test_add_func ("/handling/joint/knob", test_the_wrist_turns_a_knob_round_and_round);
  g_test_add_func ("/handling/joint/contact", test_a_joint_stops_at_contact);
  g_test_add_func ("/handling/tip", test_the_arm_follows_its_tip);
  g_test_add_data_func ("/handling/mate/pin-first", GINT_TO_POINTER (LEFT),
                        test_engaged_parts_go_together_and_mate);
  g_test_add_data_func ("/handling/mate/block-first", GINT_TO_POINTER (RIGHT),
                        test_engaged_parts_go_together_and_mate);
  g_test_add_data_func ("/handling/mate/both", NULL,
                        test_both_hands_mate_at_once_with_what_is_seen);
  g_test_add_data_func ("/handling/mate/hidden", "",
                        test_both_hands_mate_at_once_with_what_is_seen);
  g_test_add_func ("/handling/barred", test_a_link_that_carries_a_barred_part_stays);
  g_test_add_func ("/handling/stage", test_two_empty_hands_move_the_stage);

  return mt_test_run_apart ();
}

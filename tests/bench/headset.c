/* Mortise's own time for a frame in a headset, apart from drawing: all that its three threads do,
 * added up. The baseline is the frame's length at 90 Hz. */
#include "immersive/handling.h"
#include "immersive/theatre.h"
#include "immersive/wearer-view.h"
#include "render/view.h"
#include "support/clock.h"
#include "support/scenes.h"

#define N_PARTS 500
#define N_FRAMES 400
#define PERIOD (1000.0 / 90)
#define SPACING 60

typedef enum {
  TASK_LOOK,
  TASK_CARRY,
  TASK_PRESS,
  TASK_JOINT,
  TASK_TIP,
  N_TASKS,
} Task;

/* Each hand closes at its start, and then circles above its goal. */
static const struct {
  const char *name;
  MtVec3 starts[MT_N_SIDES];
  double lift;
  MtHoldKind kind;
} tasks[N_TASKS] = {
  [TASK_LOOK] = { "open hands among the parts", { { 300, 300, 20 }, { 600, 300, 20 } }, 0 },
  [TASK_CARRY] = { "a part in each hand",
                   { { 300, 300, 20 }, { 600, 300, 20 } },
                   80,
                   MT_HOLD_PART },
  [TASK_PRESS] = { "both pressed on others",
                   { { 300, 300, 20 }, { 600, 300, 20 } },
                   0,
                   MT_HOLD_PART },
  [TASK_JOINT] = { "a joint", { { 0, 0, 900 }, { -500, 0, 400 } }, 0, MT_HOLD_JOINT },
  [TASK_TIP] = { "the tip of six joints", { { 0, 0, 900 }, { -260, 0, 860 } }, -60, MT_HOLD_TIP },
};

/* An arm, and cylinders in rows. */
static MtScene *
make_scene (void)
{
  static const char *const axes[] = { "0 0 1", "0 1 0", "0 1 0", "1 0 0", "0 1 0", "1 0 0" };
  static const char *const origins[] = { "0 0 100", "0 0 100", "0 0 600",
                                         "80 0 60", "80 0 0",  "80 0 0" };
  g_autoptr (GString) text =
    g_string_new ("<part name='link0' role='fixed' at='-500 0 0'><box size='40 40 40'/></part>");

  for (int i = 1; i <= 6; i++)
    g_string_append_printf (
      text, "<part name='link%d'><cylinder radius='20' length='%d' at='0 0 %d'/></part>", i,
      i == 2 ? 500 : 40, i == 2 ? 300 : 0);
  for (int i = 0; i < N_PARTS - 7; i++)
    g_string_append_printf (
      text, "<part name='part%d' at='%d %d 20'><cylinder radius='20' length='40'/></part>", i,
      i % 25 * SPACING, i / 25 * SPACING);
  for (int i = 1; i <= 6; i++)
    g_string_append_printf (
      text,
      "<joint name='joint%d' type='continuous' parent='link%d' child='link%d' axis='%s' at='%s'/>",
      i, i - 1, i, axes[i - 1], origins[i - 1]);

  return mt_test_parse_scene (text->str);
}

static void
pull_strings (volatile MtPuppet *puppet, const MtStage *stage, Task task, int frame)
{
  const double share = MIN (MAX (frame - 5, 0) / 20.0, 1);
  const double radius = 25 * share;

  for (int side = 0; side < MT_N_SIDES; side++) {
    const MtVec3 way = { radius * cos (frame / 20.0), radius * sin (frame / 20.0),
                         tasks[task].lift * MIN (4 * share, 1) };
    const MtVec3 at =
      mt_transform_local_point (&stage->room, mt_vec3_add (tasks[task].starts[side], way));

    puppet->hands[side] =
      (MtPuppetHand){ MT_PUPPET_CONTROLLER, task != TASK_LOOK && frame > 2,
                      .at = { (float) at.x / 1000, (float) at.z / 1000, (float) -at.y / 1000 } };
  }
}

static int
compare (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
measure (MtHeadset *headset, volatile MtPuppet *puppet, const MtScene *scene, Task task)
{
  const MtHandlingTerms terms = { scene, .rules.arm.tip = mt_test_id (scene, "link6") };
  const MtCamera camera = { .distance = 2500, .width = 2000, .height = 2000, .spread = 1 };
  g_autoptr (MtHandling) handling = mt_handling_new ();
  const MtHandled *state = mt_handling_get_state (handling);
  double times[N_FRAMES];
  guint n_felt = 0;

  for (int frame = 0; frame < N_FRAMES; frame++) {
    MtHeadsetReading reading;

    pull_strings (puppet, &state->stage, task, frame);

    const double start = mt_test_read_clock ();

    g_assert_true (mt_headset_begin_frame (headset, &reading, NULL));
    g_assert_null (mt_handling_follow (handling, &terms, &reading));

    MtDrawing *drawing = mt_view_draw (&(MtView){ 0 }, state->scene, &camera);

    for (int eye = 0; eye < MT_N_SIDES; eye++)
      mt_drawing_free (
        mt_wearer_view_draw (&(MtWearerView){ drawing, state, .wearer = reading.wearer }, &camera));
    mt_drawing_free (drawing);
    g_assert_true (mt_headset_end_frame (headset, NULL, NULL, NULL));
    times[frame] = (mt_test_read_clock () - start) / 1000;
    n_felt += state->hands[MT_SIDE_RIGHT].vibration > 0;
  }

  g_assert_true (task == TASK_LOOK || state->hands[MT_SIDE_RIGHT].hold.kind == tasks[task].kind);
  qsort (times, N_FRAMES, sizeof *times, compare);
  g_print ("%-28s median %.2f ms, 99%% %.2f ms, which is %.2f of a frame; contact in %u%%\n",
           tasks[task].name, times[N_FRAMES / 2], times[N_FRAMES * 99 / 100],
           times[N_FRAMES * 99 / 100] / PERIOD, 100 * n_felt / N_FRAMES);
}

static void
run (void)
{
  volatile MtPuppet *puppet = mt_theatre_make_puppet (MT_PUPPET_WORN);
  g_autoptr (GError) error = NULL;
  g_autoptr (MtHeadset) headset = mt_headset_open (&error);
  g_autoptr (MtScene) scene = make_scene ();

  g_assert_no_error (error);
  for (Task task = TASK_LOOK; task < N_TASKS; task++)
    measure (headset, puppet, scene, task);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  mt_theatre_start_server ();
  g_test_add_func ("/headset", run);
  return mt_test_run_apart ();
}

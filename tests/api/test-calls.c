#include "support/check.h"
#include "support/files.h"

#include <mortise.h>

#define assert_fails(call, reason)                                                                 \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_cmpint (call, ==, -1);                                                                \
    mt_assert_contains (mortise_error (), reason);                                                 \
  }                                                                                                \
  G_STMT_END

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MortiseRobot, mortise_close)

enum {
  TIP,
  BASE,
  ARM,
  WALL,
  WHEEL,
  N_PARTS
};

/* The arm starts half within its base, and meets the wall after 20 mm. */
static const char slider[] =
  "<part name='tip'/>"
  "<part name='base' role='fixed'><box size='10 10 10'/></part>"
  "<part name='рука'><box size='10 10 10'/></part>"
  "<part name='wall' role='environment' at='35 0 0'><box size='10 10 10'/></part>"
  "<part name='wheel'/>"
  "<joint name='slide' type='prismatic' parent='base' child='рука' at='5 0 0' axis='1 0 0'"
  "  limits='-10 40'/>"
  "<joint name='lift' type='prismatic' parent='рука' child='tip'/>"
  "<joint name='spin' type='continuous' parent='base' child='wheel'/>"
  "<coupling joint='lift' offset='1'><leader joint='slide' ratio='2'/></coupling>";

static MortiseRobot *
open_assembly (const char *elements)
{
  g_autofree char *text = g_strdup_printf ("<assembly version='1'>%s</assembly>", elements);
  g_autofree char *path = mt_test_write ("robot.xml", text);
  MortiseRobot *robot = mortise_open (path);

  g_assert_nonnull (robot);
  return robot;
}

static void
set (MortiseRobot *robot, const char *joint, double value)
{
  g_assert_cmpint (mortise_set_joint (robot, mortise_find_joint (robot, joint), value), ==, 0);
}

static MtVec3
position_of (const MortiseRobot *robot, int part)
{
  double frame[7];

  g_assert_cmpint (mortise_get_frame (robot, part, frame), ==, 0);
  return mt_vec3 (frame[0], frame[1], frame[2]);
}

static void
test_structure (void)
{
  g_autoptr (MortiseRobot) robot = open_assembly (slider);
  const int slide = mortise_find_joint (robot, "slide");
  const int spin = mortise_find_joint (robot, "spin");
  double limits[2];

  g_assert_cmpstr (mortise_version (), ==, MT_VERSION);
  g_assert_cmpstr (mortise_warnings (robot), ==, "");
  g_assert_cmpint (mortise_part_count (robot), ==, N_PARTS);
  for (int part = 0; part < N_PARTS; part++)
    g_assert_cmpint (mortise_find_part (robot, mortise_part_name (robot, part)), ==, part);
  g_assert_cmpint (mortise_part_parent (robot, TIP), ==, ARM);
  g_assert_cmpint (mortise_part_parent (robot, BASE), ==, MORTISE_WORLD);

  g_assert_cmpint (mortise_joint_count (robot), ==, 2);
  g_assert_cmpstr (mortise_joint_name (robot, slide), ==, "slide");
  g_assert_cmpint (mortise_joint_type (robot, slide), ==, MORTISE_PRISMATIC);
  g_assert_cmpint (mortise_joint_type (robot, spin), ==, MORTISE_CONTINUOUS);

  g_assert_cmpint (mortise_joint_limits (robot, slide, limits), ==, 0);
  g_assert_true (limits[0] == -10 && limits[1] == 40);
  g_assert_cmpint (mortise_joint_limits (robot, spin, limits), ==, 0);
  g_assert_true (limits[0] == -INFINITY && limits[1] == INFINITY);
}

static void
test_driving (void)
{
  g_autoptr (MortiseRobot) robot = open_assembly (slider);
  const char *name = mortise_part_name (robot, ARM);
  double frame[7];
  double value;

  set (robot, "slide", 7);
  set (robot, "spin", 60);

  mt_assert_vec3 (position_of (robot, TIP), mt_vec3 (12, 0, 15), 1e-9);
  g_assert_cmpint (mortise_get_frame (robot, WHEEL, frame), ==, 0);
  mt_assert_near (frame[5], 0.5, 1e-12);
  mt_assert_near (frame[6], sqrt (0.75), 1e-12);
  g_assert_cmpint (mortise_get_joint (robot, mortise_find_joint (robot, "spin"), &value), ==, 0);
  mt_assert_near (value, 60, 1e-12);
  g_assert_cmpstr (name, ==, "рука");
}

static void
test_collisions (void)
{
  g_autoptr (MortiseRobot) robot = open_assembly (slider);
  double points[6];
  double gap;
  int parts[2];

  g_assert_cmpint (mortise_check (robot, 0), ==, 0);
  g_assert_cmpint (mortise_check (robot, MORTISE_CHECK_ADJACENT), ==, 1);
  g_assert_cmpint (mortise_clearance (robot, ARM, WALL, &gap, points), ==, MORTISE_CLEAR);
  mt_assert_vec3 (mt_vec3 (gap, points[0], points[3]), mt_vec3 (20, 10, 30), 1e-6);

  set (robot, "slide", 19.75);
  g_assert_cmpint (mortise_clearance (robot, ARM, WALL, NULL, NULL), ==, MORTISE_NEAR);
  set (robot, "slide", 20);
  g_assert_cmpint (mortise_clearance (robot, ARM, WALL, NULL, NULL), ==, MORTISE_TOUCHING);
  set (robot, "slide", 22);
  g_assert_cmpint (mortise_clearance (robot, ARM, WALL, &gap, NULL), ==, MORTISE_COLLIDING);
  mt_assert_near (gap, 0, 0);

  g_assert_cmpint (mortise_check (robot, 0), ==, 1);
  g_assert_cmpint (mortise_get_collision (robot, 0, parts, points), ==, 0);
  g_assert_true (MIN (parts[0], parts[1]) == ARM && MAX (parts[0], parts[1]) == WALL);
  mt_assert_near (points[0], 31, 1.001);
}

static void
test_bad_values (void)
{
  g_autoptr (MortiseRobot) robot = open_assembly (slider);
  const int slide = mortise_find_joint (robot, "slide");

  assert_fails (mortise_set_joint (robot, slide, 41), "past the limits");
  assert_fails (mortise_set_joint (robot, slide, NAN), "finite");
  assert_fails (mortise_set_joint (robot, mortise_find_joint (robot, "spin"), INFINITY), "finite");
  mt_assert_vec3 (position_of (robot, ARM), mt_vec3 (5, 0, 0), 0);

  assert_fails (mortise_find_joint (robot, "lift"), "follows others");
  assert_fails (mortise_find_joint (robot, "absent"), "absent");
  assert_fails (mortise_find_part (robot, "caf\xe9"), "caf");
  g_assert_true (g_utf8_validate (mortise_error (), -1, NULL));

  assert_fails (mortise_part_parent (robot, N_PARTS), "out of range");
  assert_fails (mortise_joint_type (robot, -1), "out of range");
  assert_fails (mortise_get_collision (robot, 0, (int[2]){ 0 }, NULL), "out of range");
  assert_fails (mortise_check (robot, 2), "flags");
  assert_fails (mortise_clearance (robot, ARM, ARM, NULL, NULL), "twice");
  assert_fails (mortise_clearance (robot, ARM, TIP, NULL, NULL), "tip");
}

static void
test_null (void)
{
  g_autoptr (MortiseRobot) robot = open_assembly (slider);
  double numbers[7];
  const int results[] = {
    mortise_part_count (NULL),
    mortise_joint_count (NULL),
    mortise_find_part (NULL, "tip"),
    mortise_find_part (robot, NULL),
    mortise_find_joint (NULL, "spin"),
    mortise_find_joint (robot, NULL),
    mortise_joint_limits (robot, 0, NULL),
    mortise_get_joint (robot, 0, NULL),
    mortise_set_joint (NULL, 0, 0),
    mortise_get_frame (NULL, 0, numbers),
    mortise_get_frame (robot, 0, NULL),
    mortise_check (NULL, 0),
    mortise_get_collision (robot, 0, NULL, NULL),
    mortise_clearance (NULL, 0, 1, NULL, NULL),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (results); i++)
    assert_fails (results[i], "NULL");

  g_assert_null (mortise_open (NULL));
  g_assert_null (mortise_copy (NULL));
  g_assert_null (mortise_warnings (NULL));
  g_assert_null (mortise_part_name (NULL, 0));
  g_assert_null (mortise_joint_name (NULL, 0));
  mortise_close (NULL);
}

static void
test_lacking_files (void)
{
  g_autofree char *absent = mt_test_path ("absent.xml");
  g_autoptr (MortiseRobot) empty = open_assembly ("");
  g_autoptr (MortiseRobot) robot = open_assembly ("<part name='a'><mesh file='lost.stl'/></part>");

  g_assert_null (mortise_open (absent));
  mt_assert_contains (mortise_error (), "absent.xml");
  g_assert_cmpint (mortise_check (empty, 0), ==, 0);
  mt_assert_contains (mortise_warnings (robot), "lost.stl");
  assert_fails (mortise_check (robot, 0), "lost.stl");
}

/* Takes the robot. */
static gpointer
slide_into_the_wall (gpointer data)
{
  g_autoptr (MortiseRobot) robot = data;

  g_assert_cmpstr (mortise_error (), ==, "");
  mt_assert_vec3 (position_of (robot, ARM), mt_vec3 (8, 0, 0), 1e-9);

  for (int value = 0; value < 40; value++) {
    set (robot, "slide", value);
    g_assert_cmpint (mortise_check (robot, 0), ==, value > 20);
  }

  return NULL;
}

static void
test_copies_in_threads (void)
{
  MortiseRobot *robot = open_assembly (slider);
  GThread *threads[4];

  set (robot, "slide", 3);
  assert_fails (mortise_find_part (robot, "absent"), "absent");

  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new (NULL, slide_into_the_wall, mortise_copy (robot));
  mortise_close (robot);

  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
}

static void
test_batches (void)
{
  g_autoptr (MortiseRobot) robot = open_assembly (slider);
  const double values[] = { 0, 0, 12, 90, 30, 0, 41, 0 };
  double frames[3][N_PARTS][7];
  unsigned char collides[4];
  double gaps[3];

  g_assert_cmpint (mortise_frames (robot, values, 3, frames[0][0]), ==, 0);
  g_assert_cmpint (mortise_collides (robot, values, 3, 0, collides), ==, 0);
  g_assert_cmpint (mortise_distances (robot, values, 3, 0, gaps), ==, 0);

  mt_assert_vec3 (mt_vec3 (frames[1][TIP][0], frames[1][TIP][2], frames[1][WHEEL][5]),
                  mt_vec3 (17, 25, sqrt (0.5)), 1e-9);
  g_assert_cmpmem (collides, 3, "\0\0\1", 3);
  mt_assert_vec3 (mt_vec3 (gaps[0], gaps[1], gaps[2]), mt_vec3 (20, 8, 0), 1e-3);

  assert_fails (mortise_collides (robot, values, 4, 0, collides),
                "Row 3, counted from 0: The value 41 mm");
  assert_fails (mortise_frames (robot, (const double[]){ 0, NAN }, 1, frames[0][0]),
                "“spin” is not a finite");
  assert_fails (mortise_distances (robot, values, 1, 0, NULL), "NULL");
}

static void
test_running (void)
{
  g_autoptr (MortiseRobot) robot = open_assembly (slider);
  g_autofree char *path = mt_test_path ("edited.xml");
  const char *name = mortise_part_name (robot, TIP);

  g_assert_cmpint (mortise_run (robot, (const char *[]){ "remove", "tip", NULL }), ==, 0);
  mt_assert_contains (mortise_answer (MORTISE_ANSWER_TEXT), "Removed “tip”.");
  g_assert_cmpstr (name, ==, "tip");
  g_assert_cmpint (mortise_find_part (robot, "wall"), ==, WALL - 1);

  g_assert_cmpint (mortise_run (robot, (const char *[]){ "check", "slide=30", NULL }), ==, 1);
  mt_assert_contains (mortise_answer (MORTISE_ANSWER_JSON), "\"wall\"");
  g_assert_cmpint (mortise_check (robot, 0), ==, 0);

  assert_fails (mortise_run (robot, (const char *[]){ "remove", "tip", NULL }), "“tip”");
  assert_fails (mortise_run (NULL, (const char *[]){ "tree", NULL }), "NULL");
  assert_fails (mortise_run (robot, (const char *[]){ NULL }), "NULL");
  g_assert_cmpstr (mortise_answer (MORTISE_ANSWER_JSON), ==, "");
  g_assert_cmpint (mortise_save (robot, path, 0), ==, 0);

  g_autoptr (MortiseRobot) saved = mortise_open (path);

  g_assert_cmpint (mortise_part_count (saved), ==, N_PARTS - 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/api/structure", test_structure);
  g_test_add_func ("/api/driving", test_driving);
  g_test_add_func ("/api/collisions", test_collisions);
  g_test_add_func ("/api/bad-values", test_bad_values);
  g_test_add_func ("/api/batches", test_batches);
  g_test_add_func ("/api/running", test_running);
  g_test_add_func ("/api/null", test_null);
  g_test_add_func ("/api/lacking-files", test_lacking_files);
  g_test_add_func ("/api/copies-in-threads", test_copies_in_threads);

  return g_test_run ();
}

/* Commands as words: recording them, running them, and telling the history as Python. */
#include "base/file.h"
#include "edit/pose.h"
#include "edit/slot.h"
#include "ops/python-script.h"
#include "ops/recording.h"
#include "ops/run.h"
#include "support/check.h"
#include "support/random.h"
#include "support/scenes.h"

static const char arm[] =
  "<part name='base' role='fixed'><box size='10 10 10'/></part><part name='--arm' /><part name='a=b'/>"
  "<joint name='-turn' type='revolute' parent='base' child='--arm' at='5 0 0' rotate='10 20 30'/>"
  "<joint name='x=1' type='prismatic' parent='--arm' child='a=b'/>";

static MtRun *
execute (const MtScript *script, const MtScene *scene)
{
  MtRun *run = mt_run_new (script, 0);

  mt_run_execute (run, scene, NULL, NULL);
  return run;
}

static void
edit (MtDocument *document, gconstpointer gesture, const char *format, ...)
{
  g_autoptr (MtScript) script = mt_script_new ();
  va_list arguments;

  va_start (arguments, format);
  mt_script_add_valist (script, NULL, format, arguments);
  va_end (arguments);

  g_autoptr (MtRun) run = execute (script, mt_document_get_revision (document));

  g_assert_no_error (run->error);
  mt_document_commit (document, run->scene, run->edits, run->label, gesture);
}

static void
check_python (MtDocument *document, const char *wanted)
{
  g_autofree char *code = mt_python_script_write (document, NULL);

  mt_assert_contains (code, wanted);
}

static void
check_same_places (const MtScript *script, const MtScene *scene, const MtScene *wanted)
{
  g_autoptr (MtRun) run = execute (script, scene);

  g_assert_no_error (run->error);
  for (guint i = 0; i < mt_scene_count_parts (wanted); i++) {
    const MtPart *part = mt_scene_part_at (wanted, i);

    mt_assert_frame (mt_scene_get_frame (run->scene, part->id),
                     mt_scene_get_frame (wanted, part->id), 1e-8);
    mt_assert_vec3 (mt_scene_get_part (run->scene, part->id)->scale, part->scale, 1e-9);
  }
}

static void
test_a_drag_is_recorded (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtScene) scene = mt_test_parse_scene (arm);

  for (int i = 0; i < 120; i++) {
    const MtHandle handle = { (MtDragKind) (i % 6), mt_random_frame (random, 100),
                              (MtAxis) (i / 6 % 3), MT_VEC3_ZERO };
    g_autoptr (GArray) ids = mt_test_ids (scene, i % 12 < 6 ? "--arm" : "a=b,base");
    g_autoptr (MtDrag) drag = mt_drag_new (scene, ids, handle);
    g_autoptr (MtScript) script = mt_script_new ();

    drag->amount = g_rand_double_range (random, 0.5, 2);
    drag->second_amount = g_rand_double_range (random, -9, 9);
    g_assert_true (mt_record_drag (script, drag, NULL));

    MtScene *dragged = mt_drag_apply (drag, NULL);

    check_same_places (script, scene, dragged);
    mt_scene_advance (&scene, dragged);
  }
}

/* Its passive joints choose the branch. */
static void
test_the_pose_of_a_linkage_is_recorded (void)
{
  g_autoptr (MtScene) scene =
    mt_test_load (MT_TESTS_FOLDER "/../models/slider-crank/slider-crank.xml");
  g_autoptr (MtScene) posed = mt_edit_drive (scene, mt_test_id (scene, "crank"), 4, NULL);
  g_autoptr (MtScript) script = mt_script_new ();

  mt_record_pose (script, scene, posed);
  check_same_places (script, scene, posed);
}

/* @edited is taken. */
static void
check_same_file (const MtScript *script, const MtScene *scene, MtScene *edited)
{
  g_autoptr (MtRun) run = execute (script, scene);
  g_autofree char *got = mt_test_serialise (run->scene);
  g_autofree char *wanted = mt_test_serialise (edited);

  g_assert_no_error (run->error);
  g_assert_cmpstr (got, ==, wanted);
  mt_scene_unref (edited);
}

static void
test_joints_and_slots_are_recorded (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (arm);
  const MtPartId id = mt_test_id (scene, "a=b");

  for (MtJointType type = 0; mt_joint_type_names[type]; type++) {
    g_autoptr (MtScript) script = mt_script_new ();
    MtJointSpec spec = mt_joint_spec_default (scene, id, mt_test_id (scene, "base"), type);

    spec.line.pivot = mt_vec3 (1, 2, 3);
    spec.limits.to = 2;
    mt_record_joint (script, scene, id, spec);
    check_same_file (script, scene, mt_edit_joint (scene, id, spec, NULL));
  }

  for (MtSlotType type = 0; mt_slot_type_names[type]; type++) {
    g_autoptr (MtScript) script = mt_script_new ();
    const MtSlot slot = mt_slot_new (type, NULL);

    mt_record_slot (script, scene, id, NULL, &slot);
    check_same_file (script, scene, mt_edit_slot (scene, id, NULL, &slot, NULL));
  }
}

static void
test_a_failure_edits_nothing (void)
{
  g_autoptr (MtScene) scene = mt_test_parse_scene (arm);
  g_autoptr (MtScript) script = mt_script_new ();

  mt_script_add (script, NULL, "remove base");
  mt_script_add (script, NULL, "remove base");

  g_autoptr (MtRun) run = execute (script, scene);

  mt_assert_contains (run->error->message, "“base”");
  g_assert_true (run->scene == scene && run->edits->len == 0);
}

static void
test_names_stay_text (void)
{
  g_autoptr (MtDocument) document = mt_document_new ();

  edit (document, NULL, "frame %s --at=007,1e2,.5", "-a \"b\" \\ %s 名");
  check_python (
    document,
    "robot = mortise.new()\nrobot.frame(\"-a \\\"b\\\" \\\\ %s 名\", at=(7, 100, 0.5))\n");
  g_assert_cmpstr (mt_document_get_undo_label (document), ==, "Add Part");
}

static void
test_a_gesture_keeps_its_last_command (void)
{
  g_autoptr (MtDocument) document = mt_document_new ();
  g_autoptr (MtScene) scene = mt_test_parse_scene (arm);

  mt_document_reset (document, scene, (MtDocumentSource){ .origin = "/a\n\xff.urdf" });
  for (guint angle = 1; angle <= 30; angle++)
    edit (document, document, "pose %s=%u --save", "-turn", angle);
  edit (document, document, "pose %s=%u --save", "x=1", 2);

  check_python (
    document,
    "open(\"/a\\U0000000a\\udcff.urdf\")\nrobot.pose(\"-turn=30\", save=True)\nrobot.pose(\"x=1=2\", save=True)\nrobot.save(");
}

static void
test_a_script_starts_from_what_its_file_holds (void)
{
  g_autoptr (MtDocument) document = mt_document_new ();
  g_autofree char *path = mt_test_write ("robot.xml", "<assembly version='1'/>");
  g_autoptr (MtScene) scene = mt_test_load (path);
  g_autoptr (GError) error = NULL;

  g_autofree char *fingerprint = mt_file_fingerprint (path);

  mt_document_reset (document, scene,
                     (MtDocumentSource){ .origin = path, .fingerprint = fingerprint });
  edit (document, NULL, "frame a");
  g_assert_true (mt_document_save (document, path, TRUE, NULL));
  edit (document, NULL, "frame b");
  check_python (document, "\n# robot.frame(\"a\")\nrobot.frame(\"b\")\n");

  mt_document_undo (document);
  mt_document_undo (document);
  edit (document, NULL, "frame c");
  g_assert_null (mt_python_script_write (document, &error));
  mt_assert_contains (error->message, "Save first");

  g_assert_true (mt_document_save (document, path, TRUE, NULL));
  check_python (document, "\n# robot.frame(\"c\")\nrobot.save(");

  g_free (mt_test_write ("robot.xml", "<assembly version='1' name='theirs'/>"));
  g_assert_null (mt_python_script_write (document, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/scripts/a-drag-is-recorded", test_a_drag_is_recorded);
  g_test_add_func ("/scripts/the-pose-of-a-linkage-is-recorded",
                   test_the_pose_of_a_linkage_is_recorded);
  g_test_add_func ("/scripts/joints-and-slots-are-recorded", test_joints_and_slots_are_recorded);
  g_test_add_func ("/scripts/a-failure-edits-nothing", test_a_failure_edits_nothing);
  g_test_add_func ("/scripts/names-stay-text", test_names_stay_text);
  g_test_add_func ("/scripts/a-gesture-keeps-its-last-command",
                   test_a_gesture_keeps_its_last_command);
  g_test_add_func ("/scripts/a-script-starts-from-what-its-file-holds",
                   test_a_script_starts_from_what_its_file_holds);

  return g_test_run ();
}

/* Loading part files, and reading them again. */
#include "document/load.h"
#include "document/replace.h"
#include "document/update.h"
#include "formats/robot-file.h"
#include "formats/xml/assembly.h"
#include "ops/run.h"
#include "support/check.h"
#include "support/scenes.h"

static const char robot[] =
  "<assembly version='1'>"
  "<part name='a'><mesh file='old/a.wrl' unit='cm'/></part>"
  "<part name='twin'><mesh file='old/a.wrl' unit='mm'/></part>"
  "<part name='b'><mesh file='old/sub/b.wrl' unit='mm'/></part>"
  "<joint name='j' type='revolute' parent='b' child='a' at='1 2 3'/></assembly>";

static double
width_of (const MtScene *scene, const char *name)
{
  return mt_box_size (mt_scene_get_bounds (scene, mt_test_id (scene, name))).x;
}

static void
test_folder_side_by_side (void)
{
  g_autofree char *folder = mt_test_path ("parts");
  g_autoptr (MtScene) empty = mt_scene_new ();

  g_free (mt_test_write_cube ("parts/link10.wrl", 30));
  g_free (mt_test_write_cube ("parts/link2.wrl", 20));
  g_free (mt_test_write_cube ("parts/.hidden.wrl", 20));
  g_free (mt_test_write_cube ("parts/more/tip.wrl", 10));
  g_free (mt_test_write ("parts/broken.wrl", "#VRML V2.0 utf8\nShape {"));
  g_free (mt_test_write ("parts/notes.txt", "Not a part."));

  g_autoptr (MtLoad) load =
    mt_load_files ((const char *[]){ folder, NULL }, MT_LOAD_SIDE_BY_SIDE, NULL);
  g_autoptr (MtRun) run = mt_run_new (load->additions, MT_RUN_GOES_ON);

  mt_run_execute (run, empty, NULL, NULL);
  g_assert_cmpuint (mt_scene_count_parts (run->scene), ==, 3);
  g_assert_cmpuint (run->edits->len, ==, 3);
  g_assert_cmpstr (mt_scene_part_at (run->scene, 0)->name, ==, "link2");

  /* The failure, and a guessed unit for each of the others. */
  g_assert_cmpuint (run->warnings->len, ==, 4);
  mt_assert_contains (run->warnings->pdata[0], "broken.wrl");
  for (MtPartId id = 1; id < 3; id++)
    g_assert_cmpfloat (mt_scene_get_bounds (run->scene, id).max.x, <,
                       mt_scene_get_bounds (run->scene, id + 1).min.x);
}

static void
test_assembly_with_a_part (void)
{
  g_autofree char *assembly = mt_test_write ("robot.xml", robot);
  g_autofree char *part = mt_test_write_cube ("a.wrl", 10);
  g_autoptr (MtLoad) load =
    mt_load_files ((const char *[]){ part, assembly, assembly, NULL }, 0, NULL);
  g_autoptr (MtRun) run = mt_run_new (load->additions, 0);

  g_assert_cmpstr (load->assembly_path, ==, assembly);
  g_assert_cmpuint (mt_scene_count_parts (load->scene), ==, 3);
  mt_assert_contains (load->report->pdata[0], "Only one assembly");

  mt_run_execute (run, load->scene, NULL, NULL);
  mt_assert_frame (mt_test_frame (run->scene, "a 2"), MT_TRANSFORM_IDENTITY, 0);
}

static void
cancel_once_begun (double share, gpointer data)
{
  if (share > 0)
    g_cancellable_cancel (data);
}

static void
test_cancel (void)
{
  g_autofree char *path = mt_test_write_cube ("a.wrl", 10);
  g_autoptr (MtScene) empty = mt_scene_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  const MtProgress progress = { .cancellable = cancellable,
                                .report = cancel_once_begun,
                                .data = cancellable };

  g_autoptr (MtLoad) load =
    mt_load_files ((const char *[]){ path, path, NULL }, MT_LOAD_SIDE_BY_SIDE, NULL);
  g_autoptr (MtRun) run = mt_run_new (load->additions, MT_RUN_GOES_ON);

  mt_run_execute (run, empty, NULL, &progress);
  g_assert_nonnull (run->error);
  g_assert_true (run->scene == empty);
}

static void
test_locate_finds_the_rest (void)
{
  g_autofree char *path = mt_test_write ("robot.xml", robot);
  g_autofree char *found = mt_test_write_cube ("new/a.wrl", 10);
  g_autoptr (MtScene) scene = mt_robot_load (path, (MtRobotReading){ .warnings = NULL }, NULL);

  g_free (mt_test_write_cube ("new/sub/b.wrl", 20));
  mt_test_edit (scene, mt_replace_file, mt_test_id (scene, "a"), found, NULL);

  mt_assert_near (width_of (scene, "a"), 100, 1e-9);
  mt_assert_near (width_of (scene, "twin"), 10, 1e-9);
  mt_assert_near (width_of (scene, "b"), 20, 1e-9);
}

static void
test_replace_and_reload (void)
{
  g_autofree char *path = mt_test_write ("robot.xml", robot);
  g_autofree char *a = mt_test_write_cube ("old/a.wrl", 10);
  g_autofree char *b = mt_test_write_cube ("old/sub/b.wrl", 20);
  g_autoptr (MtScene) scene = mt_test_load (path);
  g_autoptr (GPtrArray) changed = g_ptr_array_new ();
  g_autoptr (MtRevision) revision = mt_revision_new ();
  g_autoptr (GError) error = NULL;

  mt_test_edit (scene, mt_replace_file, mt_test_id (scene, "a"), b, NULL);
  mt_assert_near (width_of (scene, "a"), 200, 1e-9);
  mt_assert_near (width_of (scene, "twin"), 10, 1e-9);
  g_assert_cmpstr (mt_test_part (scene, "a")->joint.name, ==, "j");
  mt_assert_vec3 (mt_test_frame (scene, "a").origin, mt_vec3 (1, 2, 3), 0);

  g_free (mt_test_write_cube ("old/sub/b.wrl", 7));
  g_ptr_array_add (changed, b);
  mt_test_edit (scene, mt_update_files, changed, (MtPartReading){ 0 }, revision);
  mt_assert_near (width_of (scene, "a"), 70, 1e-9);
  mt_assert_near (width_of (scene, "b"), 7, 1e-9);

  g_free (mt_test_write ("old/sub/b.wrl", "#VRML V2.0 utf8\nShape {"));
  g_assert_null (mt_update_files (scene, changed, (MtPartReading){ 0 }, revision, &error));
  mt_assert_contains (error->message, "b.wrl");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/load/folder-side-by-side", test_folder_side_by_side);
  g_test_add_func ("/load/assembly-with-a-part", test_assembly_with_a_part);
  g_test_add_func ("/load/cancel", test_cancel);
  g_test_add_func ("/load/locate-finds-the-rest", test_locate_finds_the_rest);
  g_test_add_func ("/load/replace-and-reload", test_replace_and_reload);

  return g_test_run ();
}

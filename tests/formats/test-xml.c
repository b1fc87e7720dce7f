/* The assembly file. Between them, the files assembly-1*.xml have every element and attribute of
 * format version 1: they must stay as they are, and every later Mortise must read them. */
#include "base/file.h"
#include "edit/joint.h"
#include "edit/part.h"
#include "edit/pose.h"
#include "formats/xml/assembly.h"
#include "support/check.h"
#include "support/random.h"
#include "support/scenes.h"

#define VERSION_1 MT_TESTS_FOLDER "/formats/assembly-1.xml"
#define VERSION_1_ADDITIONS MT_TESTS_FOLDER "/formats/assembly-1-additions.xml"
#define ARM "前腕 & <ä>"
#define TOLERANCE 1e-9

static void
check_saves_as_it_is (const MtScene *scene, const char *path)
{
  g_autoptr (GBytes) on_disk = mt_file_read (path, NULL);
  g_autoptr (GBytes) bytes = mt_assembly_serialise (scene, path, NULL);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_assert_cmpstr (text, ==, g_bytes_get_data (on_disk, NULL));
}

static MtVec3
origin_of (const MtScene *scene, const char *name)
{
  return mt_scene_get_frame (scene, mt_test_id (scene, name)).origin;
}

/* The base's x is the world's y. The elbow lays the arm's z along the world's x, and its y along
 * the world's z, where the wheel's x points after 30° and 420°. */
static void
test_version_1_frames (void)
{
  g_autoptr (MtScene) scene = mt_test_load (VERSION_1);

  mt_assert_vec3 (origin_of (scene, ARM), mt_vec3 (110, 0, 90), TOLERANCE);
  mt_assert_vec3 (origin_of (scene, "slider"), mt_vec3 (180, 0, 90), TOLERANCE);
  mt_assert_vec3 (origin_of (scene, "tool point"), mt_vec3 (180, 0, 98), TOLERANCE);
}

static void
test_version_1_shapes (void)
{
  g_autoptr (MtScene) scene = mt_test_load (VERSION_1);
  const MtPart *arm = mt_scene_find_part (scene, ARM, NULL);
  const MtPart *slider = mt_scene_find_part (scene, "slider", NULL);

  /* The cap's 100 by 100 by 25 mm is stood up, stretched, turned, moved and then mirrored. */
  mt_assert_vec3 (arm->solid->bounds.min, mt_vec3 (-35, -100, -100), TOLERANCE);
  mt_assert_vec3 (arm->solid->bounds.max, mt_vec3 (-10, 100, 100), TOLERANCE);
  mt_assert_near (mt_mesh_volume (arm->solid), 25 * 200 * 200, 1e-6);

  mt_assert_vec3 (slider->looks->bounds.max, mt_vec3 (5, 10, 30), TOLERANCE);
  mt_assert_vec3 (slider->solid->bounds.max, mt_vec3 (20, 5, 5), TOLERANCE);
  mt_assert_vec3 (mt_scene_find_part (scene, "wheel", NULL)->solid->bounds.max, mt_vec3 (8, 4, 8),
                  TOLERANCE);
  g_assert_null (mt_scene_find_part (scene, "tool point", NULL)->solid);
}

static void
test_version_1_settings (void)
{
  g_autoptr (MtScene) scene = mt_test_load (VERSION_1);
  const MtSettings settings = mt_scene_get_settings (scene);
  const MtJoint *elbow = &mt_scene_find_joint (scene, "elbow", NULL)->joint;

  mt_assert_near (settings.threshold, 0.25, 0);
  g_assert_true (settings.has_floor);
  mt_assert_near (settings.floor, -60, 0);
  mt_assert_near (elbow->limits.from, -G_PI / 6, TOLERANCE);
  mt_assert_near (elbow->limits.to, 2 * G_PI / 3, TOLERANCE);
  g_assert_cmpint (mt_scene_find_part (scene, "base", NULL)->role, ==, MT_ROLE_FIXED);
  g_assert_cmpint (mt_scene_find_part (scene, "table", NULL)->role, ==, MT_ROLE_ENVIRONMENT);
  g_assert_cmpint (mt_scene_find_part (scene, "spare", NULL)->role, ==, MT_ROLE_FLOATING);
}

static void
test_version_1_colour_and_pose (void)
{
  g_autoptr (MtScene) scene = mt_test_load (VERSION_1);
  const MtColour blue = { 0x35, 0x84, 0xe4, 255 };

  g_assert_cmpmem (&mt_test_part (scene, "wheel")->colour, sizeof blue, &blue, sizeof blue);
  g_assert_cmpuint (mt_test_part (scene, "base")->colour.alpha, ==, 0);

  mt_test_edit (scene, mt_edit_take_pose, "folded");
  mt_assert_near (mt_scene_get_value (scene, mt_test_id (scene, ARM)), -G_PI / 6, TOLERANCE);
  mt_assert_near (mt_scene_get_value (scene, mt_test_id (scene, "slider")), 5, 0);
}

static void
test_version_1_mechanics (void)
{
  g_autoptr (MtScene) scene = mt_test_load (VERSION_1);
  const MtPart *slider = mt_test_part (scene, "slider");

  mt_assert_near (mt_scene_get_value (scene, mt_test_id (scene, "finger")), 0.1 * 90 + 20 - 3,
                  TOLERANCE);
  mt_assert_near (slider->joint.effort, 200, 0);
  mt_assert_near (slider->joint.speed, 50, 0);
  mt_assert_near (slider->mass.given.mass, 1.5, 0);
  mt_assert_vec3 (slider->mass.given.inertia.products, mt_vec3 (100, 0, -200), TOLERANCE);
  mt_assert_near (slider->joint.damping, 0.7, 0);
  g_assert_cmpstr (slider->foreign, ==, "<contact stiffness=\"3\"/>");
}

/* But for a kept damping, which has become the joint's own. */
static void
check_saves_as_version_1 (const MtScene *scene)
{
  g_autoptr (GBytes) on_disk = mt_file_read (VERSION_1, NULL);
  g_autoptr (GString) wanted = g_string_new (g_bytes_get_data (on_disk, NULL));
  g_autoptr (GBytes) bytes = mt_assembly_serialise (scene, VERSION_1, NULL);
  g_autoptr (GRegex) source = g_regex_new ("  <source .*</source>\n", G_REGEX_DOTALL, 0, NULL);
  g_autofree char *saved =
    g_regex_replace_literal (source, g_bytes_get_data (bytes, NULL), -1, 0, "", 0, NULL);

  g_string_replace (wanted,
                    ">\n    <urdf><![CDATA[<dynamics damping=\"0.7\"/>]]></urdf>\n  </joint>",
                    " damping=\"0.7\"/>", 1);
  g_assert_cmpstr (saved, ==, wanted->str);
}

static void
test_version_1_saves_as_it_is (void)
{
  g_autoptr (MtScene) scene = mt_test_load (VERSION_1);
  g_autoptr (MtScene) later = mt_test_load (VERSION_1_ADDITIONS);

  check_saves_as_version_1 (scene);
  check_saves_as_it_is (later, VERSION_1_ADDITIONS);
}

static void
test_save_as_keeps_paths (void)
{
  g_autoptr (MtScene) scene = mt_test_load (VERSION_1);
  g_autofree char *path = mt_test_path ("deep/down/copy.xml");

  mt_test_save (scene, path);

  g_autoptr (MtScene) copy = mt_test_load (path);

  check_saves_as_version_1 (copy);
}

static void
grow_at_random (MtScene **scene, guint index, GRand *random)
{
  g_autofree char *name = g_strdup_printf ("link %u", index);

  g_assert_true (mt_scene_advance (scene, mt_edit_add (*scene, name, NULL, NULL)));

  const MtPartId id = mt_test_id (*scene, name);

  g_assert_true (
    mt_scene_advance (scene, mt_edit_move (*scene, id, mt_random_frame (random, 500), NULL)));
  if (index == 0)
    return;

  const MtPart *parent = mt_scene_part_at (*scene, g_rand_int (random) % index);
  MtJointSpec spec = mt_joint_spec_default (*scene, id, parent->id, (MtJointType) (index % 4));

  spec.line.pivot = mt_random_point (random, 500);
  spec.line.axis = mt_random_direction (random);
  g_assert_true (mt_scene_advance (scene, mt_edit_attach (*scene, id, spec, NULL)));

  if (spec.type != MT_JOINT_FIXED)
    g_assert_true (mt_scene_advance (
      scene, mt_edit_drive (*scene, id, g_rand_double_range (random, -3, 3), NULL)));
}

static void
test_random_robots_come_back (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autofree char *path = mt_test_path ("robot.xml");

  for (int trial = 0; trial < 10; trial++) {
    g_autoptr (MtScene) scene = mt_scene_new ();

    for (guint i = 0; i < 20; i++)
      grow_at_random (&scene, i, random);
    mt_test_save (scene, path);

    g_autoptr (MtScene) loaded = mt_test_load (path);

    check_saves_as_it_is (loaded, path);
    for (guint i = 0; i < 20; i++)
      mt_assert_frame (mt_scene_get_frame (loaded, mt_scene_part_at (loaded, i)->id),
                       mt_scene_get_frame (scene, mt_scene_part_at (scene, i)->id), 1e-5);
  }
}

static void
test_shared_file_is_loaded_once (void)
{
  g_autoptr (MtScene) scene =
    mt_test_parse_scene ("<part name='a'><mesh file='cases/j3.wrl'/></part>"
                         "<part name='b'><mesh file='./cases/j3.wrl'/></part>");

  g_assert_nonnull (mt_scene_part_at (scene, 0)->solid);
  g_assert_true (mt_scene_part_at (scene, 0)->solid == mt_scene_part_at (scene, 1)->solid);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/xml/version-1/frames", test_version_1_frames);
  g_test_add_func ("/xml/version-1/shapes", test_version_1_shapes);
  g_test_add_func ("/xml/version-1/settings", test_version_1_settings);
  g_test_add_func ("/xml/version-1/colour-and-pose", test_version_1_colour_and_pose);
  g_test_add_func ("/xml/version-1/mechanics", test_version_1_mechanics);
  g_test_add_func ("/xml/version-1/saves-as-it-is", test_version_1_saves_as_it_is);
  g_test_add_func ("/xml/save-as-keeps-paths", test_save_as_keeps_paths);
  g_test_add_func ("/xml/random-robots-come-back", test_random_robots_come_back);
  g_test_add_func ("/xml/shared-file-is-loaded-once", test_shared_file_is_loaded_once);

  return g_test_run ();
}

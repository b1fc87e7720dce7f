/* Parts that are bodies of one file stand where that file has them, however they are saved. */
#include "document/bundle.h"
#include "edit/split.h"
#include "formats/robot-file.h"
#include "support/check.h"
#include "support/scenes.h"

#include <json-glib/json-glib.h>

#define CORPUS MT_TESTS_FOLDER "/../../shared/corpus/"

static MtScene *
save_with_parts (const MtScene *scene)
{
  g_autofree char *folder = mt_test_path ("portable");
  g_autoptr (GError) error = NULL;
  g_autofree char *path = mt_bundle_save (scene, folder, NULL, &error);

  g_assert_no_error (error);
  return mt_robot_load (path, (MtRobotReading){ 0 }, NULL);
}

static void
test_split_parts_are_portable (void)
{
  g_autofree char *cube = mt_test_write_cube ("cube.wrl", 2);
  g_autofree char *pair = mt_test_write (
    "pair.wrl", "#VRML V2.0 utf8\n"
                "Inline { url \"cube.wrl\" }\n"
                "Transform { translation 9 0 0 children Inline { url \"cube.wrl\" } }");
  g_autofree char *path = mt_test_write (
    "pair.xml",
    "<assembly version='1'><part name='pair' at='0 5 0'><mesh file='pair.wrl'/></part></assembly>");
  g_autoptr (MtScene) scene = mt_test_load (path);

  mt_test_edit (scene, mt_edit_split, mt_test_id (scene, "pair"));

  g_autoptr (MtScene) copy = save_with_parts (scene);

  g_assert_cmpuint (mt_test_count_files ("portable/parts"), ==, 2);
  mt_assert_vec3 (mt_scene_get_bounds (copy, mt_test_id (copy, "pair 1")).max, mt_vec3 (1, 6, 1),
                  0);
  mt_assert_vec3 (mt_scene_get_bounds (copy, mt_test_id (copy, "pair 2")).min, mt_vec3 (8, 4, -1),
                  0);
}

static MtVec3
get_point (JsonObject *entry, const char *name)
{
  JsonArray *metres = json_object_get_array_member (entry, name);

  return mt_vec3_scale (mt_vec3 (json_array_get_double_element (metres, 0),
                                 json_array_get_double_element (metres, 1),
                                 json_array_get_double_element (metres, 2)),
                        1000);
}

static void
check_assembled (const MtScene *scene, JsonObject *entry)
{
  const MtBox wanted = { get_point (entry, "min"), get_point (entry, "max") };
  const double tolerance = json_object_get_double_member (entry, "tolerance");
  MtBox box = MT_BOX_EMPTY;
  double area = 0;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const MtTransform frame = mt_scene_get_frame (scene, part->id);

    g_assert_nonnull (part->looks);
    area += mt_mesh_area (part->looks) / MT_SQUARE_METRE;
    for (guint k = 0; k < part->looks->n_vertices; k++) {
      const MtVec3 point = mt_transform_point (&frame, part->looks->vertices[k]);

      box = mt_box_join (box, (MtBox){ point, point });
    }
  }

  mt_assert_vec3 (box.min, wanted.min, tolerance * mt_vec3_length (mt_box_size (wanted)));
  mt_assert_vec3 (box.max, wanted.max, tolerance * mt_vec3_length (mt_box_size (wanted)));
  mt_assert_near (area, json_object_get_double_member (entry, "area"), tolerance * area);
}

static JsonObject *
find_entry (JsonArray *entries, const char *file)
{
  guint i = 0;

  while (!g_str_equal (
    json_object_get_string_member (json_array_get_object_element (entries, i), "file"), file))
    i++;

  return json_array_get_object_element (entries, i);
}

static void
test_real_robot (gconstpointer file)
{
  g_autoptr (JsonParser) answers = json_parser_new ();

  if (!json_parser_load_from_file (answers, CORPUS "parts.json", NULL)) {
    g_test_skip ("the corpus of real robots is absent");
    return;
  }

  JsonObject *entry = find_entry (json_node_get_array (json_parser_get_root (answers)), file);
  g_autofree char *path = g_strconcat (CORPUS, file, NULL);
  g_autoptr (MtScene) scene = mt_robot_load (path, (MtRobotReading){ 0 }, NULL);
  g_autoptr (MtScene) copy = save_with_parts (scene);

  check_assembled (scene, entry);
  check_assembled (copy, entry);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/robots/split-parts-are-portable", test_split_parts_are_portable);
  g_test_add_data_func ("/robots/pa10", "robots/pa10/pa10.main.wrl", test_real_robot);
  g_test_add_data_func ("/robots/rh2", "robots/rh2/RH2_WithArm_withoutSensor.wrl", test_real_robot);

  return g_test_run ();
}

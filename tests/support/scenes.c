#include "support/scenes.h"

#include "edit/property.h"
#include "formats/robot-file.h"
#include "formats/xml/assembly.h"
#include "model/ids.h"
#include "model/property.h"

#define SCENE_PATH MT_TESTS_FOLDER "/scene.xml"

const MtPart *
mt_test_part (const MtScene *scene, const char *name)
{
  return mt_scene_get_part (scene, mt_test_id (scene, name));
}

MtTransform
mt_test_frame (const MtScene *scene, const char *name)
{
  return mt_scene_get_frame (scene, mt_test_id (scene, name));
}

GArray *
mt_test_ids (const MtScene *scene, const char *names)
{
  g_auto (GStrv) list = g_strsplit (names, ",", -1);
  GArray *ids = mt_ids_new ();

  for (char **name = list; *name; name++)
    mt_ids_add (ids, mt_test_id (scene, *name));

  return ids;
}

char *
mt_test_serialise (const MtScene *scene)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = mt_assembly_serialise (scene, SCENE_PATH, &error);

  g_assert_no_error (error);
  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

MtScene *
mt_test_reread (const MtScene *scene)
{
  g_autofree char *text = mt_test_serialise (scene);
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (GError) error = NULL;
  MtScene *reread =
    mt_robot_parse (SCENE_PATH, bytes, (MtRobotReading){ .warnings = NULL }, &error);

  g_assert_no_error (error);
  return reread;
}

MtScene *
mt_test_load (const char *path)
{
  g_autoptr (MtWarnings) warnings = mt_warnings_new ();
  g_autoptr (GError) error = NULL;
  MtScene *scene = mt_robot_load (path, (MtRobotReading){ .warnings = warnings }, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (warnings->len > 0 ? warnings->pdata[0] : NULL, ==, NULL);
  return scene;
}

char *
mt_test_write_cube (const char *name, int size)
{
  g_autofree char *text = g_strdup_printf (
    "#VRML V2.0 utf8\nShape { geometry Box { size %d %d %d } }\n", size, size, size);

  return mt_test_write (name, text);
}

guint
mt_test_count_files (const char *name)
{
  g_autofree char *path = mt_test_path (name);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint count = 0;

  g_assert_nonnull (folder);
  while (g_dir_read_name (folder))
    count++;

  return count;
}

MtScene *
mt_test_set (const MtScene *scene, MtPartId id, const char *name, const char *text, GError **error)
{
  const MtOwner owner = { id != MT_NO_PART ? MT_OWNER_PART : MT_OWNER_ASSEMBLY, id, 0 };

  return mt_edit_set_property (scene, owner, mt_property_find (owner.kind, name), text, error);
}

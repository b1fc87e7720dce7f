#include "fuzz/exercise.h"

#include "exercise/judge.h"
#include "formats/format.h"
#include "formats/jt/reader.h"
#include "formats/part-file.h"
#include "formats/robot-file.h"
#include "formats/vrml/reader.h"
#include "formats/xml/assembly.h"

static GBytes *
copy_with_nul (const void *data, gsize size)
{
  char *text = g_malloc0 (size + 1);

  memcpy (text, data, size);
  return g_bytes_new_take (text, size);
}

static void
check_saving (const MtScene *scene, const char *source)
{
  g_autofree char *path = g_strconcat (source, ".xml", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) saved = mt_assembly_serialise (scene, path, &error);

  g_assert_no_error (error);

  g_autoptr (GBytes) bytes =
    copy_with_nul (g_bytes_get_data (saved, NULL), g_bytes_get_size (saved));
  g_autoptr (MtScene) again = mt_robot_parse (path, bytes, (MtRobotReading){ 0 }, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (mt_scene_count_parts (again), ==, mt_scene_count_parts (scene));
}

static gboolean
read_robot (const char *path, GBytes *bytes, MtWarnings *warnings, GError **error)
{
  g_autoptr (MtScene) scene =
    mt_robot_parse (path, bytes, (MtRobotReading){ .warnings = warnings }, error);

  if (scene && mt_scene_get_goal (scene))
    g_free (mt_exercise_judge (scene).reason);
  if (scene)
    check_saving (scene, path);
  return scene != NULL;
}

static gboolean
read_vrml (const char *path, GBytes *bytes, MtWarnings *warnings, GError **error)
{
  g_auto (MtPartFile) file = { 0 };

  if (!mt_vrml_read (path, bytes, &file, warnings, error))
    return FALSE;

  g_assert_cmpuint (file.mesh->n_faces, >, 0);
  return !file.links || read_robot (path, bytes, warnings, error);
}

static gboolean
read_jt (const char *path, GBytes *bytes, MtWarnings *warnings, GError **error)
{
  g_auto (MtPartFile) file = { 0 };

  return mt_jt_read (path, bytes, &file, warnings, error);
}

gboolean
mt_fuzz_exercise (const char *path, const void *data, gsize size, GError **error)
{
  g_autoptr (GBytes) bytes = copy_with_nul (data, size);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  GError *cause = NULL;
  const MtFormat format = mt_format_from_path (path);
  const gboolean accepted = (format == MT_FORMAT_VRML ? read_vrml
                             : format == MT_FORMAT_JT ? read_jt
                                                      : read_robot) (path, bytes, warnings, &cause);

  g_assert_cmpint (accepted, ==, cause == NULL);
  if (cause)
    g_propagate_error (error, cause);
  return accepted;
}

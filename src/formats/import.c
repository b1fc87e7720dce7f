#include "formats/import.h"

#include "base/file.h"
#include "base/number.h"
#include "formats/mesh-files.h"
#include "model/rules.h"

/* A file that spans fewer units than this is taken to be in metres. */
#define LARGEST_SPAN_IN_METRES 5

typedef gboolean (*ShapeTest) (const MtShape *shape, const char *path);

/* The mesh shape that was added last, of those that pass @test. */
static const MtShape *
find_shape (const MtScene *scene, ShapeTest test, const char *path)
{
  for (guint i = mt_scene_count_parts (scene); i-- > 0;) {
    const GArray *shapes = mt_scene_part_at (scene, i)->shapes;

    for (guint k = 0; k < shapes->len; k++) {
      const MtShape *shape = &g_array_index (shapes, MtShape, k);

      if (shape->path && test (shape, path))
        return shape;
    }
  }

  return NULL;
}

/* Only a shape that overrides nothing still knows what its file declares. */
static gboolean
has_read (const MtShape *shape, const char *path)
{
  return shape->source && !shape->body && shape->fineness == MT_FINENESS_NORMAL &&
         g_str_equal (shape->path, path) &&
         (!mt_part_file_declares_unit (path) || (shape->unit_from_file && shape->up_from_file));
}

/* A glTF file is in metres whatever its neighbours are in, so it sets no example. */
static gboolean
sets_example (const MtShape *shape, const char *path)
{
  g_autofree char *its_folder = g_path_get_dirname (shape->path);
  g_autofree char *folder = g_path_get_dirname (path);

  return g_str_equal (its_folder, folder) && !mt_part_file_declares_unit (shape->path);
}

static char *
guess_unit (const MtScene *scene, MtShape *shape, const MtMesh *whole)
{
  const MtShape *example = find_shape (scene, sets_example, shape->path);
  const double span = mt_vec3_largest (mt_box_size (whole->bounds));
  g_autofree char *file_name = g_filename_display_basename (shape->path);

  if (example) {
    const char *name = mt_unit_name (example->unit);
    g_autofree char *unit =
      name ? g_strdup (name) : g_strdup_printf ("%s mm", mt_number (example->unit).text);

    shape->unit = example->unit;
    return g_strdup_printf (
      _ ("%s names no unit. Guessed %s, as for the other parts from its folder."), file_name, unit);
  }

  shape->unit = span < LARGEST_SPAN_IN_METRES ? 1000 : 1;
  return g_strdup_printf (_ ("%s names no unit. Guessed %s, since it spans %s units."), file_name,
                          mt_unit_name (shape->unit), mt_number (span).text);
}

gboolean
mt_import_shape (const MtScene *scene, const char *path, MtImportOptions options, MtShape *shape,
                 char **guess, MtWarnings *warnings, GError **error)
{
  g_autofree char *absolute = mt_path_absolute (path);
  const MtShape *known =
    options.fineness == MT_FINENESS_NORMAL ? find_shape (scene, has_read, absolute) : NULL;
  const gboolean declared = mt_part_file_declares_unit (path);
  g_auto (MtPartFile) file = { 0 };

  *guess = NULL;
  if (known)
    file = (MtPartFile){ .mesh = mt_mesh_ref (known->source),
                         .unit = known->unit,
                         .up = declared ? known->up : MT_AXIS_Z };
  else if (!mt_part_file_read_with (path,
                                    (MtPartReading){ .fineness = options.fineness,
                                                     .progress = options.progress,
                                                     .warnings = warnings },
                                    &file, error))
    return FALSE;

  *shape = mt_shape_default (MT_SHAPE_MESH);
  shape->path = g_ref_string_new (absolute);
  shape->unit = options.unit;
  shape->up = options.up;
  shape->unit_from_file = declared && options.unit == 0;
  shape->up_from_file = !options.has_up;
  shape->fineness = options.fineness;
  shape->body = options.body ? g_ref_string_new (options.body) : NULL;

  if (!mt_shape_fill (shape, &file))
    return mt_fail_at (error, NULL, 0, "%s", shape->problem);

  mt_shape_set_body (shape, options.body, file.mesh);
  if (shape->unit == 0)
    *guess = guess_unit (scene, shape, file.mesh);

  return TRUE;
}

char *
mt_import_suggest_name (const MtScene *scene, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  char *dot = strrchr (name, '.');

  if (dot)
    *dot = '\0';
  g_strstrip (name);

  return mt_scene_free_part_name (scene, mt_rules_check_name (name, NULL) ? name : _ ("part"));
}

#include "formats/robot-file.h"

#include "base/file.h"
#include "formats/format.h"
#include "formats/mjcf/reader.h"
#include "formats/part-file.h"
#include "formats/sdf/reader.h"
#include "formats/urdf/urdf.h"
#include "formats/vrml/reader.h"
#include "formats/vrml/robot.h"
#include "formats/xacro/xacro.h"
#include "formats/xml/assembly.h"
#include "model/revision.h"

/* The formats of other tools, by their roots. */
static const struct {
  const char *root;
  MtScene *(*read) (MtXmlReading reading, xmlDoc *document, GError **error);
} readers[] = { { "robot", mt_urdf_read }, { "mujoco", mt_mjcf_read }, { "sdf", mt_sdf_read } };

/* Its index there, or -1. */
static int
find_reader (xmlDoc *document)
{
  for (gsize i = 0; i < G_N_ELEMENTS (readers); i++)
    if (mt_xml_is (xmlDocGetRootElement (document), readers[i].root))
      return (int) i;

  return -1;
}

static MtScene *
import (const char *path, xmlDoc *document, MtRobotReading reading, GError **error)
{
  g_autoptr (GHashTable) searched = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  MtXmlReading settings = { .path = path,
                            .options = reading.options,
                            .warnings = reading.warnings,
                            .progress = reading.progress };
  const gboolean has_arguments = reading.options.arguments && *reading.options.arguments;
  g_autoptr (xmlDoc) expanded = NULL;

  settings.options.searched = searched;
  if (has_arguments || g_str_has_suffix (path, ".xacro") || mt_xacro_is_in (document)) {
    expanded = mt_xacro_expand (path, document, settings.options, reading.warnings, error);
    if (!expanded)
      return NULL;
  }

  return readers[find_reader (document)].read (settings, expanded ? expanded : document, error);
}

static MtScene *
parse_part (const char *path, GBytes *bytes, MtWarnings *warnings, GError **error)
{
  g_auto (MtPartFile) file = { .up = MT_AXIS_Z };

  if (mt_format_from_path (path) == MT_FORMAT_VRML &&
      !mt_vrml_read (path, bytes, &file, warnings, error))
    return NULL;
  if (file.links)
    return mt_vrml_build_robot (path, &file, warnings, error);

  mt_fail_at (error, path, 0, _ ("This is a part file, not an assembly."));
  return NULL;
}

/* A URDF may have the slips that ROS lets pass. An assembly must be XML to any other program too.
 */
static xmlDoc *
parse_xml (const char *path, GBytes *bytes, GError **error)
{
  g_autoptr (GError) slip = NULL;
  g_autoptr (xmlDoc) document = mt_xml_parse (path, bytes, MT_XML_STRICT, &slip);

  if (!document)
    document = mt_xml_parse (path, bytes, MT_XML_PLAIN, error);
  if (!document || !slip || find_reader (document) >= 0)
    return g_steal_pointer (&document);

  g_propagate_error (error, g_steal_pointer (&slip));
  return NULL;
}

static MtScene *
read_assembly (const char *path, xmlDoc *document, MtRobotReading reading, GError **error)
{
  if (reading.options.arguments && *reading.options.arguments)
    mt_warn_at (reading.warnings, path, 0, _ ("An assembly has no arguments."));

  MtScene *scene = mt_assembly_read (path, document, reading.progress, reading.warnings, error);

  if (scene && !reading.tells_revision)
    mt_revision_warn (mt_scene_get_revision (scene), reading.warnings);
  return scene;
}

MtScene *
mt_robot_parse (const char *path, GBytes *bytes, MtRobotReading reading, GError **error)
{
  const gboolean is_part = mt_format_is_part (mt_format_from_path (path));
  g_autoptr (xmlDoc) document = is_part ? NULL : parse_xml (path, bytes, error);

  if (reading.imported)
    *reading.imported = is_part || find_reader (document) >= 0;
  if (is_part)
    return parse_part (path, bytes, reading.warnings, error);
  if (!document)
    return NULL;

  if (find_reader (document) >= 0)
    return import (path, document, reading, error);
  if (mt_format_from_path (path) != MT_FORMAT_ROBOT ||
      mt_xml_is (xmlDocGetRootElement (document), "assembly"))
    return read_assembly (path, document, reading, error);

  mt_fail_at (error, path, mt_xml_line (xmlDocGetRootElement (document)),
              _ ("This is no robot: it starts with <%s>, not with <robot>, <mujoco> or <sdf>."),
              xmlDocGetRootElement (document)->name);
  return NULL;
}

MtScene *
mt_robot_load (const char *path, MtRobotReading reading, GError **error)
{
  g_autoptr (GBytes) bytes = mt_file_read (path, error);

  return bytes ? mt_robot_parse (path, bytes, reading, error) : NULL;
}

/* Spares most VRML files a second reading. */
static gboolean
may_have_joints (GBytes *bytes)
{
  const char *text = g_bytes_get_data (bytes, NULL);

  return g_str_has_prefix (text, "\x1f\x8b") || strstr (text, "jointType");
}

gboolean
mt_robot_file_is_robot (const char *path)
{
  const MtFormat format = mt_format_from_path (path);
  g_autoptr (GBytes) bytes = format == MT_FORMAT_VRML ? mt_file_read (path, NULL) : NULL;
  g_auto (MtPartFile) file = { 0 };

  if (bytes && may_have_joints (bytes) && mt_vrml_read (path, bytes, &file, NULL, NULL))
    return file.links && file.links->len > 1;
  return mt_format_is_robot (format);
}

gboolean
mt_robot_file_is_assembly (const char *path)
{
  g_autoptr (GBytes) bytes =
    mt_format_is_part (mt_format_from_path (path)) ? NULL : mt_file_read (path, NULL);
  g_autoptr (xmlDoc) document = bytes ? mt_xml_parse (path, bytes, MT_XML_PLAIN, NULL) : NULL;

  return mt_xml_is (xmlDocGetRootElement (document), "assembly");
}

gboolean
mt_robot_file_check_not_assembly (const char *path, GError **error)
{
  return !mt_robot_file_is_assembly (path) ||
         mt_fail_at (error, path, 0, _ ("That file is an assembly. Choose another name."));
}

static void
list_missing_meshes (const MtScene *scene, const char *path, MtWarnings *problems)
{
  const MtRevision *revision = mt_scene_get_revision (scene);

  for (guint i = 0; revision && i < revision->names[MT_REVISED_REMOVED]->len; i++)
    mt_warn_at (problems, path, 0, _ ("The body “%s” is no longer in its file."),
                (const char *) revision->names[MT_REVISED_REMOVED]->pdata[i]);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (part->failure)
      mt_warn_at (problems, path, 0, "%s", part->failure);
    for (guint k = 0; k < part->shapes->len; k++)
      if (g_array_index (part->shapes, MtShape, k).problem)
        mt_warn_at (problems, path, 0, _ ("The mesh of “%s” is missing. %s"), part->name,
                    g_array_index (part->shapes, MtShape, k).problem);
  }
}

gboolean
mt_robot_validate (const char *path, MtOpenOptions options, MtWarnings *problems,
                   MtWarnings *warnings, GError **error)
{
  g_autoptr (GBytes) bytes = mt_file_read (path, error);
  g_autoptr (MtScene) scene = NULL;
  g_autoptr (GError) cause = NULL;

  if (bytes && mt_format_is_part (mt_format_from_path (path)))
    return mt_scene_advance (&scene, parse_part (path, bytes, warnings, error));

  g_autoptr (xmlDoc) document = bytes ? parse_xml (path, bytes, error) : NULL;

  if (find_reader (document) >= 0)
    scene =
      import (path, document, (MtRobotReading){ .warnings = warnings, .options = options }, &cause);
  else if (!document || !mt_assembly_validate (path, document, &scene, problems, warnings, error))
    return FALSE;

  if (cause)
    g_ptr_array_add (problems, g_strdup (cause->message));
  if (scene)
    list_missing_meshes (scene, path, problems);
  return TRUE;
}

#include "formats/xml/assembly.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/format.h"
#include "formats/import.h"
#include "formats/xml/attributes.h"
#include "formats/xml/schema.h"
#include "model/draft.h"
#include "model/poses.h"
#include "model/rules.h"

/* What came of reading a mesh file. */
typedef struct {
  MtPartFile file;
  GError *error;
} Attempt;

typedef struct {
  const char *path;
  MtScene *draft;
  GHashTable *attempts;      /* By absolute path. */
  GHashTable *part_elements; /* By MtPartId. */
  GArray *values;            /* MtPoseValue, of the pose that is being read. */
  gboolean has_saved_pose;
  MtWarnings *warnings;
  const MtProgress *progress;
  guint n_parts;
  const xmlNode *current; /* The element that an error is about. */
} Reader;

typedef gboolean (*ElementFunc) (Reader *reader, const xmlNode *element, GError **error);

static void
attempt_free (gpointer data)
{
  Attempt *attempt = data;

  mt_part_file_clear (&attempt->file);
  g_clear_error (&attempt->error);
  g_free (attempt);
}

static gboolean
read_each (Reader *reader, const xmlNode *parent, const char *name, ElementFunc read,
           GError **error)
{
  for (const xmlNode *child = parent->children; child; child = child->next) {
    if (mt_xml_is (child, name)) {
      reader->current = child;
      if (!read (reader, child, error))
        return FALSE;
    }
  }

  return TRUE;
}

/* Backslashes separate folders, unless a file really has one in its name. */
static char *
resolve_mesh (const Reader *reader, const char *reference)
{
  g_autofree char *as_written = mt_path_resolve (reader->path, reference);
  g_autofree char *with_slashes = g_strdelimit (g_strdup (reference), "\\", '/');

  if (g_file_test (as_written, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&as_written);

  return mt_path_resolve (reader->path, with_slashes);
}

static void
load_mesh (Reader *reader, const MtPart *part, MtShape *shape)
{
  Attempt *attempt = g_hash_table_lookup (reader->attempts, shape->path);

  if (!attempt) {
    attempt = g_new0 (Attempt, 1);
    mt_part_file_read (shape->path, &attempt->file, reader->warnings, &attempt->error);
    g_hash_table_insert (reader->attempts, g_strdup (shape->path), attempt);
  }

  if (attempt->error) {
    shape->problem = g_ref_string_new (attempt->error->message);
    mt_warn_at (reader->warnings, reader->path, mt_xml_line (reader->current),
                _ ("The mesh of “%s” is missing. %s"), part->name, shape->problem);
  } else {
    mt_import_fill_shape (shape, &attempt->file);
  }
}

static gboolean
read_mesh (Reader *reader, const xmlNode *element, const MtPart *part, MtShape *shape,
           GError **error)
{
  const char *file = mt_xml_get (element, "file");
  const char *unit = mt_xml_get (element, "unit");
  int up = MT_AXIS_Z;

  if (unit && !mt_unit_parse (unit, &shape->unit))
    return mt_refuse (
      error, _ ("The unit “%s” is not mm, cm, m, in or a positive number of millimetres."), unit);
  if (!mt_xml_read_word (element, "up", mt_axis_names, &up, error))
    return FALSE;

  /* Read as a path, a URL would be saved back as something else. */
  if (strstr (file, "://"))
    return mt_refuse (
      error, _ ("The mesh “%s” is a URL. Mortise fetches none: name a file by its path."), file);

  g_autofree char *path = resolve_mesh (reader, file);

  shape->path = g_ref_string_new (path);
  shape->up = (MtAxis) up;
  shape->unit_from_file = !unit;
  shape->up_from_file = !mt_xml_get (element, "up");
  load_mesh (reader, part, shape);

  return TRUE;
}

static gboolean
read_primitive (const xmlNode *element, MtShape *shape, GError **error)
{
  double radius = 0;
  double length = 0;

  if (shape->kind == MT_SHAPE_BOX)
    return mt_xml_read_vec3 (element, "size", &shape->size, error);
  if (!mt_xml_read_numbers (element, "radius", 1, &radius, error) ||
      !mt_xml_read_numbers (element, "length", 1, &length, error))
    return FALSE;

  shape->size =
    mt_vec3 (2 * radius, 2 * radius, shape->kind == MT_SHAPE_SPHERE ? 2 * radius : length);
  return TRUE;
}

static gboolean
read_shape (Reader *reader, const xmlNode *element, MtPart *part, GError **error)
{
  const MtShape blank = mt_shape_default (
    (MtShapeKind) mt_text_index (mt_shape_kind_names, (const char *) element->name));
  MtShape *shape =
    &g_array_index (g_array_append_val (part->shapes, blank), MtShape, part->shapes->len - 1);
  int use = MT_SHAPE_FOR_BOTH;

  reader->current = element;
  if (!mt_xml_read_placement (element, &shape->placement, error) ||
      !mt_xml_read_vec3 (element, "scale", &shape->scale, error) ||
      !mt_xml_read_word (element, "for", mt_shape_use_names, &use, error))
    return FALSE;

  shape->use = (MtShapeUse) use;
  return (shape->kind == MT_SHAPE_MESH ? read_mesh (reader, element, part, shape, error)
                                       : read_primitive (element, shape, error)) &&
         mt_rules_check_shapes (part, error);
}

static gboolean
read_part (Reader *reader, const xmlNode *element, GError **error)
{
  MtPart *part = mt_draft_add_part (reader->draft, mt_xml_get (element, "name"));
  MtPlacement placement = { 0 };
  int role = MT_ROLE_FLOATING;

  if (!mt_xml_read_placement (element, &placement, error) ||
      !mt_xml_read_vec3 (element, "scale", &part->scale, error) ||
      !mt_xml_read_word (element, "role", mt_role_names, &role, error) ||
      !mt_xml_read_colour (element, &part->colour, error))
    return FALSE;

  part->role = (MtRole) role;
  mt_part_set_placement (part, placement);
  g_hash_table_insert (reader->part_elements, GUINT_TO_POINTER (part->id), (gpointer) element);

  if (!mt_rules_check_part (reader->draft, part, error) || !mt_rules_check_shapes (part, error))
    return FALSE;

  for (xmlNode *child = xmlFirstElementChild ((xmlNode *) element); child;
       child = xmlNextElementSibling (child))
    if (!read_shape (reader, child, part, error))
      return FALSE;

  return mt_draft_bake (reader->draft, part, error) &&
         (mt_progress_report (reader->progress, part->id, reader->n_parts) ||
          mt_refuse (error, _ ("Loading was cancelled.")));
}

static gboolean
check_child_is_free (const Reader *reader, const MtPart *child, GError **error)
{
  const xmlNode *element =
    g_hash_table_lookup (reader->part_elements, GUINT_TO_POINTER (child->id));

  if (!mt_part_is_root (child))
    return mt_refuse (error, _ ("“%s” is already the child of the joint “%s”."), child->name,
                      child->joint.name);

  if (mt_xml_get (element, "at") || mt_xml_get (element, "rotate") || mt_xml_get (element, "role"))
    return mt_refuse (
      error,
      _ (
        "This joint places “%s”, so that part cannot have its own “at”, “rotate” or “role” (line %u)."),
      child->name, mt_xml_line (element));

  return TRUE;
}

static gboolean
read_limits (const xmlNode *element, MtJoint *joint, GError **error)
{
  double limits[2];

  joint->limits = mt_joint_type_default_limits (joint->type);
  if (!mt_xml_get (element, "limits"))
    return TRUE;

  if (!mt_joint_type_has_limits (joint->type))
    return mt_refuse (error, _ ("Only revolute and prismatic joints have limits."));
  if (!mt_xml_read_numbers (element, "limits", 2, limits, error))
    return FALSE;

  joint->limits = (MtSpan){ mt_joint_type_from_user (joint->type, limits[0]),
                            mt_joint_type_from_user (joint->type, limits[1]) };
  return TRUE;
}

static gboolean
read_joint (Reader *reader, const xmlNode *element, GError **error)
{
  const MtPart *parent = mt_scene_find_part (reader->draft, mt_xml_get (element, "parent"), error);
  const MtPart *child =
    parent ? mt_scene_find_part (reader->draft, mt_xml_get (element, "child"), error) : NULL;
  MtPlacement placement = { 0 };
  int type = MT_JOINT_FIXED;

  if (!child || !check_child_is_free (reader, child, error) ||
      !mt_xml_read_word (element, "type", mt_joint_type_names, &type, error) ||
      !mt_xml_read_placement (element, &placement, error))
    return FALSE;

  MtPart *part = mt_draft_edit_part (reader->draft, child->id);

  part->joint = (MtJoint){ .name = g_strdup (mt_xml_get (element, "name")),
                           .parent = parent->id,
                           .type = (MtJointType) type,
                           .axis = { 0, 0, 1 } };
  mt_part_set_placement (part, placement);

  return mt_xml_read_vec3 (element, "axis", &part->joint.axis, error) &&
         mt_xml_read_vec3 (element, "pivot", &part->joint.pivot, error) &&
         read_limits (element, &part->joint, error) &&
         mt_rules_check_part (reader->draft, part, error);
}

static gboolean
read_setting (Reader *reader, const xmlNode *element, GError **error)
{
  const MtPart *part = mt_scene_find_joint (reader->draft, mt_xml_get (element, "joint"), error);
  double value = 0;

  if (!part || !mt_xml_read_numbers (element, "value", 1, &value, error))
    return FALSE;

  for (guint i = 0; i < reader->values->len; i++)
    if (g_array_index (reader->values, MtPoseValue, i).part == part->id)
      return mt_refuse (error, _ ("The joint “%s” is set twice."), part->joint.name);

  const MtPoseValue setting = { part->id, mt_joint_type_from_user (part->joint.type, value) };

  g_array_append_val (reader->values, setting);
  return mt_joint_check_value (&part->joint, setting.value, error);
}

static gboolean
read_pose (Reader *reader, const xmlNode *element, GError **error)
{
  const char *name = mt_xml_get (element, "name");

  if (!name && reader->has_saved_pose)
    return mt_refuse (error, _ ("Only one pose can be without a name."));
  if (name && mt_scene_has_pose (reader->draft, name))
    return mt_refuse (error, _ ("There is already a pose named “%s”."), name);
  if (name && !mt_rules_check_name (name, error))
    return FALSE;

  g_array_set_size (reader->values, 0);
  if (!read_each (reader, element, "set", read_setting, error))
    return FALSE;

  if (name)
    mt_draft_put_pose (reader->draft, name, reader->values);
  else
    mt_draft_take_pose (reader->draft, reader->values);

  reader->has_saved_pose |= !name;
  return TRUE;
}

static gboolean
read_assembly (Reader *reader, const xmlNode *root, GError **error)
{
  MtSettings settings = mt_scene_get_settings (reader->draft);

  settings.has_floor = mt_xml_get (root, "floor") != NULL;
  if (!mt_xml_read_numbers (root, "threshold", 1, &settings.threshold, error) ||
      !mt_xml_read_numbers (root, "floor", 1, &settings.floor, error) ||
      !mt_rules_check_settings (settings, error))
    return FALSE;

  mt_draft_set_settings (reader->draft, settings);
  return read_each (reader, root, "part", read_part, error) &&
         read_each (reader, root, "joint", read_joint, error) &&
         read_each (reader, root, "pose", read_pose, error);
}

/* The document's elements and attributes must be those of the schema. Its values need not be. */
static MtScene *
read_document (const char *path, xmlDoc *document, const MtProgress *progress, MtWarnings *warnings,
               GError **error)
{
  g_autoptr (MtScene) empty = mt_scene_new ();
  g_autoptr (MtScene) draft = mt_draft_fork (empty);
  g_autoptr (GHashTable) attempts =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, attempt_free);
  g_autoptr (GHashTable) part_elements = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (MtPoseValue));
  g_autoptr (GError) cause = NULL;
  Reader reader = {
    .path = path,
    .draft = draft,
    .attempts = attempts,
    .part_elements = part_elements,
    .values = values,
    .warnings = warnings,
    .progress = progress,
    .current = xmlDocGetRootElement (document),
  };

  for (const xmlNode *child = reader.current->children; child; child = child->next)
    reader.n_parts += mt_xml_is (child, "part");

  MtScene *scene =
    read_assembly (&reader, reader.current, &cause) ? mt_draft_seal (draft, &cause) : NULL;

  if (!scene)
    mt_fail_at (error, path, mt_xml_line (reader.current), "%s", cause->message);

  return scene;
}

static MtScene *
parse (const char *path, GBytes *bytes, const MtProgress *progress, MtWarnings *warnings,
       GError **error)
{
  g_autoptr (xmlDoc) document = mt_xml_parse (path, bytes, MT_XML_PLAIN, error);
  g_autoptr (MtWarnings) problems = mt_warnings_new ();
  g_autoptr (MtScene) scene = NULL;

  if (!document)
    return NULL;

  /* A bad value is left to the reader first, which has plainer words for it than the validator. */
  if (mt_schema_check (document, path, problems) <= MT_SCHEMA_BAD_VALUES) {
    scene = read_document (path, document, progress, warnings, error);
    if (!scene || problems->len == 0)
      return g_steal_pointer (&scene);
  }

  g_set_error_literal (error, MT_ERROR, MT_ERROR_CONTENT, g_ptr_array_index (problems, 0));
  return NULL;
}

MtScene *
mt_assembly_parse (const char *path, GBytes *bytes, MtWarnings *warnings, GError **error)
{
  return parse (path, bytes, NULL, warnings, error);
}

MtScene *
mt_assembly_load (const char *path, MtWarnings *warnings, GError **error)
{
  return mt_assembly_load_with_progress (path, NULL, warnings, error);
}

MtScene *
mt_assembly_load_with_progress (const char *path, const MtProgress *progress, MtWarnings *warnings,
                                GError **error)
{
  g_autoptr (GBytes) bytes = mt_file_read (path, error);

  if (bytes && mt_format_is_part (mt_format_from_path (path))) {
    mt_fail_at (error, path, 0, _ ("This is a part file, not an assembly."));
    return NULL;
  }

  return bytes ? parse (path, bytes, progress, warnings, error) : NULL;
}

gboolean
mt_assembly_validate (const char *path, GBytes *bytes, MtWarnings *problems, MtWarnings *warnings,
                      GError **error)
{
  g_autoptr (xmlDoc) document = mt_xml_parse (path, bytes, MT_XML_PLAIN, error);
  g_autoptr (GError) cause = NULL;

  if (!document)
    return FALSE;

  const MtSchemaVerdict verdict = mt_schema_check (document, path, problems);

  if (verdict == MT_SCHEMA_TOO_NEW)
    return mt_fail_at (error, NULL, 0, "%s", (const char *) g_ptr_array_index (problems, 0));
  if (verdict == MT_SCHEMA_BAD_STRUCTURE)
    return TRUE;

  g_autoptr (MtScene) scene = read_document (path, document, NULL, warnings, &cause);

  if (!scene)
    g_ptr_array_insert (problems, 0, g_strdup (cause->message));

  for (guint i = 0; scene && i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (mt_part_get_problem (part))
      mt_warn_at (problems, path, 0, _ ("The mesh of “%s” is missing. %s"), part->name,
                  mt_part_get_problem (part));
  }

  return TRUE;
}

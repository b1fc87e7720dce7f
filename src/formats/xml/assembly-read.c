/* An assembly's joints and couplings, and the checks of the whole file. */
#include "formats/xml/assembly.h"
#include "model/draft.h"
#include "model/part-pair.h"

#include "base/file.h"
#include "edit/dimensions.h"
#include "formats/counted-bodies.h"
#include "formats/xml/comments.h"
#include "formats/xml/exercise.h"
#include "formats/xml/features.h"
#include "formats/xml/inclusions.h"
#include "formats/xml/mechanism.h"
#include "formats/xml/motion.h"
#include "formats/xml/schema.h"
#include "model/allowed.h"
#include "model/foreign.h"
#include "model/ids.h"
#include "model/kept-mjcf.h"
#include "model/rules.h"

static gboolean
check_child_is_free (const MtXmlReading *reading, const MtPart *child, GError **error)
{
  const xmlNode *element =
    g_hash_table_lookup (reading->part_elements, GUINT_TO_POINTER (child->id));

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
read_joint (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  const MtPart *parent = mt_scene_find_part (reading->draft, mt_xml_get (element, "parent"), error);
  const MtPart *child =
    parent ? mt_scene_find_part (reading->draft, mt_xml_get (element, "child"), error) : NULL;
  int type = MT_JOINT_FIXED;
  int compound = MT_COMPOUND_BALL;

  if (!child || !check_child_is_free (reading, child, error) ||
      !mt_xml_read_word (element, "type", mt_joint_type_names, &type, error) ||
      !mt_xml_read_word (element, "compound", mt_compound_type_names, &compound, error))
    return FALSE;

  MtPart *part = mt_draft_edit_part (reading->draft, child->id);

  part->joint = (MtJoint){ .name = g_strdup (mt_xml_get (element, "name")),
                           .parent = parent->id,
                           .type = (MtJointType) type,
                           .axis = { 0, 0, 1 } };

  part->joint.foreign = mt_xml_read_foreign (element, "urdf");
  part->joint.mjcf = mt_xml_read_foreign (element, "mjcf");
  part->joint.passive = mt_xml_is_true (element, "passive");
  part->joint.serial = ++reading->n_joints;
  part->joint.is_stacked = mt_xml_is_true (element, "stacked");
  part->joint.compound = (MtCompoundType) compound;
  part->joint.compound_name = mt_xml_read_text (element, "compound-name");
  mt_joint_adopt_compound (&part->joint);
  mt_joint_adopt_dynamics (&part->joint);

  return mt_xml_read_origin (element, part, mt_scene_get_dimensions (reading->draft), error) &&
         mt_xml_read_properties (element, MT_OWNER_JOINT, &part->joint, error) &&
         mt_xml_read_vec3 (element, "axis", &part->joint.axis, error) &&
         mt_xml_read_vec3 (element, "pivot", &part->joint.pivot, error) &&
         read_limits (element, &part->joint, error) &&
         mt_rules_check_part (reading->draft, part, error);
}

static gboolean
read_coupling (MtXmlReading *reading, const xmlNode *element, GError **error)
{
  const MtPart *part = mt_xml_find_joint (reading, element, error);
  g_autoptr (GArray) terms = g_array_new (FALSE, FALSE, sizeof (MtCouplingTerm));
  double offset = 0;

  if (!part || !mt_xml_read_numbers (element, "offset", 1, &offset, error))
    return FALSE;
  if (part->joint.leaders)
    return mt_refuse (error, _ ("The joint “%s” is coupled twice."), part->joint.name);

  for (xmlNode *child = xmlFirstElementChild ((xmlNode *) element); child;
       child = xmlNextElementSibling (child)) {
    const MtPart *leader = mt_xml_find_joint (reading, child, error);
    double ratio = 1;

    if (!leader || !mt_xml_read_numbers (child, "ratio", 1, &ratio, error))
      return FALSE;

    const MtCouplingTerm term = { leader->id,
                                  ratio * mt_coupling_unit (part->joint.type, leader->joint.type) };

    g_array_append_val (terms, term);
  }

  reading->current = element;
  mt_joint_set_coupling (&mt_draft_edit_part (reading->draft, part->id)->joint, terms,
                         mt_joint_type_from_user (part->joint.type, offset));
  return mt_rules_check_part (reading->draft, part, error);
}

static gboolean
read_allowed (MtXmlReading *reading, const xmlNode *root, GError **error)
{
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));

  for (const xmlNode *child = root->children; child; child = child->next) {
    if (!mt_xml_is (child, "allow"))
      continue;

    reading->current = child;

    const MtPart *a = mt_scene_find_part (reading->draft, mt_xml_get (child, "part"), error);
    const MtPart *b =
      a ? mt_scene_find_part (reading->draft, mt_xml_get (child, "with"), error) : NULL;

    if (!b)
      return FALSE;
    g_array_append_vals (pairs, (MtPartPair[]){ mt_part_pair (a->id, b->id) }, 1);
    if (a == b)
      break;
  }

  return mt_draft_allow (reading->draft, pairs, error);
}

static void
read_textures (const MtXmlReading *reading, const xmlNode *root)
{
  for (const xmlNode *child = root->children; child; child = child->next)
    if (mt_xml_is (child, "texture"))
      g_hash_table_insert (reading->textures, g_strdup (mt_xml_get (child, "name")),
                           mt_path_resolve (reading->path, mt_xml_get (child, "file")));
}

static gboolean
vet_bodies (const MtXmlReading *reading, GError **error)
{
  g_autoptr (GPtrArray) paths = mt_scene_list_files (reading->draft);

  for (guint i = 0; i < paths->len; i++) {
    g_autoptr (GPtrArray) doubted = g_ptr_array_new_with_free_func (g_free);

    if (!mt_draft_vet_bodies (reading->draft, reading->files, paths->pdata[i], reading->path,
                              doubted, error))
      return FALSE;
    if (doubted->len > 0)
      mt_warn_at (
        reading->warnings, paths->pdata[i], 0,
        _ (
          "The file may have changed, and the assembly knows some of its bodies only by their numbers (%u, such as “%s”). Give “update” the earlier file as OLD or, if they are right, this one as both OLD and NEW."),
        doubted->len, (const char *) doubted->pdata[0]);
  }

  return TRUE;
}

static gboolean
read_assembly (MtXmlReading *reading, const xmlNode *root, GError **error)
{
  MtSettings settings = mt_scene_get_settings (reading->draft);
  g_autoptr (GRefString) foreign = mt_xml_read_foreign (root, "urdf");
  g_autoptr (GRefString) mjcf = mt_xml_read_foreign (root, "mjcf");

  if (!mt_xml_read_properties (root, MT_OWNER_ASSEMBLY, &settings, error) ||
      !mt_rules_check_settings (settings, error))
    return FALSE;

  g_autoptr (GArray) dimensions = reading->format
                                    ? g_array_ref (reading->format)
                                    : mt_xml_read_dimensions (root, &reading->current, error);

  if (!dimensions)
    return FALSE;

  mt_draft_set_dimensions (reading->draft, dimensions);
  mt_draft_set_settings (reading->draft, settings);
  mt_draft_describe (reading->draft, mt_xml_get (root, "name"), foreign);
  mt_draft_set_mjcf (reading->draft, mjcf);

  read_textures (reading, root);

  const gboolean read =
    mt_xml_read_each (reading, root, "source", mt_xml_read_source, error) &&
    mt_xml_read_each (reading, root, "part", mt_xml_read_part, error) &&
    vet_bodies (reading, error) && mt_xml_read_each (reading, root, "joint", read_joint, error) &&
    mt_xml_read_each (reading, root, "coupling", read_coupling, error) &&
    mt_xml_read_each (reading, root, "loop", mt_xml_read_loop, error) &&
    mt_xml_read_each (reading, root, "part", mt_xml_read_slots, error) &&
    mt_xml_read_each (reading, root, "include", mt_xml_read_inclusion, error) &&
    mt_xml_read_each (reading, root, "exercise", mt_xml_read_exercise, error) &&
    read_allowed (reading, root, error) && mt_xml_read_motion (reading, root, error);

  if (read)
    mt_xml_read_comments (root->doc, reading->draft);
  return read;
}

/* A file whose dimensions were edited by hand is read with the former ones, and then given the new
 * ones by an edit, so that all follows that would. NULL if it is no such file, or if that fails. */
static MtScene *
read_and_follow (MtXmlReading reading, xmlDoc *document)
{
  const xmlNode *root = xmlDocGetRootElement (document);
  g_autoptr (GArray) dimensions = mt_xml_read_dimensions (root, &reading.current, NULL);
  g_autoptr (GArray) former = dimensions ? mt_xml_read_placed_for (root, dimensions) : NULL;
  g_autoptr (GError) error = NULL;

  reading.format = former;

  g_autoptr (MtScene) scene =
    former ? mt_xml_read_robot (reading, document, "part", read_assembly, &error) : NULL;

  return scene && mt_scene_check_built (scene, NULL)
           ? mt_edit_set_dimensions (scene, dimensions, &error)
           : NULL;
}

/* The document's elements and attributes must be those of the schema. Its values need not be. */
static MtScene *
read_document (MtXmlReading reading, xmlDoc *document, GError **error)
{
  const guint n_warnings = reading.warnings ? reading.warnings->len : 0;
  MtScene *scene = read_and_follow (reading, document);

  if (!scene && reading.warnings)
    g_ptr_array_set_size (reading.warnings, (int) n_warnings);
  return scene ? scene : mt_xml_read_robot (reading, document, "part", read_assembly, error);
}

static MtScene *
check_and_read (MtXmlReading reading, xmlDoc *document, GError **error)
{
  g_autoptr (MtWarnings) problems = mt_warnings_new ();
  g_autoptr (MtScene) scene = NULL;

  /* A bad value is left to the reader first, which has plainer words for it than the validator. */
  if (mt_schema_check (document, reading.path, problems) <= MT_SCHEMA_BAD_VALUES) {
    scene = read_document (reading, document, error);
    if (!scene || problems->len == 0)
      return g_steal_pointer (&scene);
  }

  g_set_error_literal (error, MT_ERROR, MT_ERROR_CONTENT, g_ptr_array_index (problems, 0));
  return NULL;
}

MtScene *
mt_assembly_read (const char *path, xmlDoc *document, const MtProgress *progress,
                  MtWarnings *warnings, GError **error)
{
  return check_and_read ((MtXmlReading){ .path = path, .progress = progress, .warnings = warnings },
                         document, error);
}

MtScene *
mt_assembly_read_again (const char *path, xmlDoc *document, const MtScene *earlier,
                        MtMeshFiles *files, MtWarnings *warnings, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (const xmlNode *child = xmlDocGetRootElement (document)->children; child; child = child->next)
    if (mt_xml_is (child, "part") && mt_xml_get (child, "name"))
      g_ptr_array_add (names, (gpointer) mt_xml_get (child, "name"));

  g_autofree MtPartId *ids = earlier ? mt_ids_pass_on (earlier, names) : NULL;

  return check_and_read (
    (MtXmlReading){
      .path = path, .files = files, .earlier = earlier, .ids = ids, .warnings = warnings },
    document, error);
}

gboolean
mt_assembly_validate (const char *path, xmlDoc *document, MtScene **scene, MtWarnings *problems,
                      MtWarnings *warnings, GError **error)
{
  const MtSchemaVerdict verdict = mt_schema_check (document, path, problems);
  g_autoptr (GError) cause = NULL;

  if (verdict == MT_SCHEMA_TOO_NEW)
    return mt_fail_at (error, NULL, 0, "%s", (const char *) g_ptr_array_index (problems, 0));

  if (verdict != MT_SCHEMA_BAD_STRUCTURE)
    *scene = read_document ((MtXmlReading){ .path = path, .warnings = warnings }, document, &cause);
  if (cause)
    g_ptr_array_insert (problems, 0, g_strdup (cause->message));
  return TRUE;
}

/* The operation that imports and exports robots. */
#include "base/file.h"
#include "edit/copy.h"
#include "edit/mass.h"
#include "export/export.h"
#include "export/readiness.h"
#include "formats/format.h"
#include "formats/mesh-files.h"
#include "formats/robot-file.h"
#include "formats/xml/assembly.h"
#include "geometry/convex-decomposition.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/groups.h"

/* NULL stands for an assembly. */
static gboolean
get_exporter (const MtCall *call, const char *path, const MtExporter **exporter, GError **error)
{
  const int index = mt_call_choice (call, "to", -1);

  *exporter = index >= 0 ? &mt_exporters[index] : NULL;
  if (mt_call_has (call, "to"))
    return TRUE;

  *exporter = mt_exporter_guess (path);
  return *exporter || mt_format_from_path (path) == MT_FORMAT_ASSEMBLY ||
         mt_fail_at (
           error, path, 0,
           _ (
             "The name does not tell the format. End it in .xml, .urdf, .mjcf, .sdf, .usda, .gltf, .glb, .wrl, .step or .stl, or give --to."));
}

static void
list_repaired (MtCall *call)
{
  JsonArray *names = json_array_new ();

  for (guint i = 0; i < mt_scene_count_parts (call->scene); i++) {
    const MtPart *part = mt_scene_part_at (call->scene, i);

    if (!mt_tensor_is_possible (part->mass.given.inertia)) {
      mt_call_say (call, _ ("Repaired the inertia of “%s”."), part->name);
      json_array_add_string_element (names, part->name);
    }
  }

  json_object_set_array_member (call->json, "repaired", names);
}

/* In any format but URDF, it is repaired in any case. */
static gboolean
repair_inertia (MtCall *call, const MtExporter *exporter, GError **error)
{
  const gboolean is_asked = mt_call_has (call, "repair-inertia");

  if (is_asked ||
      (exporter && mt_exporter_is_physical (exporter) && !(exporter->flags & MT_EXPORT_MODEL_URDF)))
    list_repaired (call);
  return !is_asked || mt_call_edit (call, mt_edit_repair_inertia (call->scene, MT_NO_PART, error));
}

static void
list_findings (MtCall *call, const GArray *findings)
{
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < findings->len; i++) {
    const MtFinding *finding = &g_array_index (findings, MtFinding, i);
    JsonObject *object = json_object_new ();

    json_object_set_string_member (object, "kind", mt_finding_kind_names[finding->kind]);
    json_object_set_string_member (
      object, "part",
      finding->part != MT_NO_PART ? mt_scene_get_part (call->scene, finding->part)->name : NULL);
    json_object_set_string_member (object, "text", finding->text);
    json_object_set_boolean_member (object, "fixable", mt_finding_has_fix (finding));
    json_array_add_object_element (list, object);
  }

  json_object_set_array_member (call->json, "findings", list);
}

static void
say_findings (MtCall *call, const GArray *findings)
{
  for (guint i = 0; i < findings->len; i++)
    mt_warn_at (call->warnings, NULL, 0, "%s", g_array_index (findings, MtFinding, i).text);

  list_findings (call, findings);
}

static void
say_check (MtCall *call, const MtExport *export)
{
  g_autofree char *text = mt_export_describe_check (export);
  JsonObject *object = json_object_new ();

  if (export->tried && mt_export_check_agrees (&export->check))
    mt_call_say (call, "%s", text);
  else
    mt_warn_at (call->warnings, NULL, 0, "%s", text);

  json_object_set_boolean_member (object, "loaded", export->tried);
  if (export->tried) {
    json_object_set_double_member (object, "position", export->check.position);
    json_object_set_double_member (object, "angle", mt_degrees (export->check.angle));
    json_object_set_double_member (object, "mass", export->check.mass);
    json_object_set_double_member (object, "inertia", export->check.inertia);
  } else {
    json_object_set_string_member (object, "reason", export->check_failure);
  }
  json_object_set_object_member (call->json, export->is_for_mujoco ? "mujoco" : "read_back",
                                 object);
}

static gboolean
report_only (MtCall *call, const MtExporter *exporter)
{
  g_autoptr (GArray) findings =
    exporter ? mt_readiness_check (call->scene, exporter) : mt_findings_new ();

  say_findings (call, findings);
  mt_call_say (call, "%s", _ ("This was a dry run: nothing was saved."));
  return findings->len == 0 ||
         g_array_index (findings, MtFinding, 0).kind != MT_FINDING_IMPOSSIBLE_INERTIA ||
         mt_call_answer_no (call);
}

/* An assembly replaces only its very like. */
static gboolean
check_nothing_lost (const MtCall *call, const char *path, GError **error)
{
  if (mt_call_has (call, "force") || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return TRUE;

  g_autoptr (GBytes) bytes = mt_assembly_serialise (call->scene, path, NULL);

  return (bytes && mt_file_holds (path, bytes)) ||
         mt_fail_at (error, path, 0, _ ("The file already exists. Add --force to replace it."));
}

static gboolean
check_options (const MtCall *call, const MtExporter *exporter, GError **error)
{
  return ((exporter && exporter->has_pieces) ||
          mt_call_check_absent (call, "pieces", _ ("Only MJCF is written with convex pieces."),
                                error)) &&
         (!exporter || mt_exporter_is_physical (exporter) ||
          mt_call_check_absent (call, "repair-inertia", _ ("This format holds no inertia."),
                                error));
}

static gboolean
save_assembly (MtCall *call, const char *path, GError **error)
{
  g_auto (MtFileLock) lock = MT_NO_LOCK;

  if (!mt_file_lock (path, &lock, error) || !check_nothing_lost (call, path, error) ||
      !mt_assembly_save (call->scene, path, error))
    return FALSE;

  mt_call_say_written (call, path);
  return TRUE;
}

/* The files of the other parts are spared too. */
static gboolean
take_part (MtCall *call, const char *path, GError **error)
{
  return !mt_call_has (call, "part") ||
         (mt_scene_check_not_a_source (call->scene, path, error) &&
          mt_call_edit (call, mt_edit_isolate (call->scene, mt_call_part (call, "part"), error)));
}

static gboolean
run_convert (MtCall *call, GError **error)
{
  const char *path = mt_call_text (call, "OUT");
  const MtExporter *exporter = NULL;

  if (!get_exporter (call, path, &exporter, error) || !check_options (call, exporter, error) ||
      !mt_call_check_other_file (call, path, error) || !take_part (call, path, error) ||
      !repair_inertia (call, exporter, error))
    return FALSE;

  json_object_set_string_member (call->json, "format", exporter ? exporter->name : "assembly");
  json_object_set_int_member (call->json, "parts", mt_scene_count_parts (call->scene));
  if (mt_call_has (call, "dry-run"))
    return report_only (call, exporter);
  if (!exporter)
    return save_assembly (call, path, error);

  const MtExportOptions options = { exporter, (guint) mt_call_number (call, "pieces", 0),
                                    mt_call_has (call, "force"), &call->progress };
  g_autoptr (MtExport) export = mt_export (call->scene, path, options, error);

  if (!export)
    return FALSE;

  say_findings (call, export->findings);
  mt_call_say_written (call, export->path);
  say_check (call, export);
  return TRUE;
}

static gboolean
fix (MtCall *call, const MtExporter *exporter, guint number, GError **error)
{
  g_autoptr (GArray) findings = mt_readiness_check (call->scene, exporter);
  const MtFinding *finding =
    number <= findings->len ? &g_array_index (findings, MtFinding, number - 1) : NULL;

  if (!finding || !mt_finding_has_fix (finding))
    return mt_refuse (error, _ ("There is no finding %u that Mortise can fix by itself."), number);
  mt_call_say (call, _ ("Fixed: %s"), finding->text);
  return mt_call_edit (call, mt_finding_fix (call->scene, finding, &call->progress, error));
}

static gboolean
run_readiness (MtCall *call, GError **error)
{
  const MtExporter *exporter = &mt_exporters[mt_call_choice (call, "to", 0)];

  if (mt_call_has (call, "fix") &&
      !fix (call, exporter, (guint) mt_call_number (call, "fix", 1), error))
    return FALSE;
  if (call->is_quiet)
    return TRUE;

  g_autoptr (GArray) findings = mt_readiness_check (call->scene, exporter);

  for (guint i = 0; i < findings->len; i++) {
    const MtFinding *finding = &g_array_index (findings, MtFinding, i);

    mt_call_say (call, "%u: %s", i + 1, finding->text);
    if (mt_finding_has_fix (finding))
      mt_call_say (call, "   --fix %u: %s", i + 1, _ (mt_fix_labels[finding->fix]));
  }

  if (findings->len == 0)
    mt_call_say (call, "%s", _ ("It is ready."));
  list_findings (call, findings);
  return TRUE;
}

const MtOperation mt_convert_operations[] = {
  {
    .name = "readiness",
    .summary = N_ ("List the problems that an export would have, or fix one"),
    .label = N_ ("Repair"),
    .example = "arm.xml --to mjcf --fix 1",
    .keys = "`findings`: a list of `kind`, `part`, `text`, `fixable`",
    MT_PARAMETERS (MT_OPTION ("to", CHOICE, N_ ("The format that it is meant for; by default urdf"),
                              MT_CHOICES (mt_exporters)),
                   MT_OPTION ("fix", COUNT, N_ ("Fix the finding with this number")), ),
    .run = run_readiness,
    .robot = MT_ROBOT_EDITED,
    .is_slow = TRUE,
  },
  {
    .name = "convert",
    .summary = N_ (
      "Import a robot, or export it for ROS, MoveIt, Gazebo, MuJoCo or Isaac, or as glTF, VRML, STEP or STL"),
    .example = "arm.xml export/arm.urdf",
    .keys =
      "`file`, `format`, `parts`, `repaired`; `findings`: a list of `kind`, `part`, `text`; `mujoco` or `read_back`: `loaded`, and `position`, `angle`, `mass`, `inertia` or `reason`",
    MT_PARAMETERS (
      MT_ARGUMENT ("OUT", OUTPUT, MT_REQUIRED),
      MT_OPTION (
        "to", CHOICE,
        N_ (
          "The format to write; by default that of OUT's extension. For ros2 and moveit, OUT is a folder"),
        MT_CHOICES (mt_exporters), .also = "assembly"),
      MT_OPTION ("part", PART, N_ ("Only this part, in its own frame")),
      MT_OPTION ("repair-inertia", SWITCH,
                 N_ ("Make each impossible inertia the nearest possible one")),
      MT_OPTION ("pieces", COUNT, N_ ("For MJCF, the most convex pieces to a link; by default 32"),
                 .range = { 1, MT_MAX_PIECES }),
      MT_OPTION ("force", SWITCH,
                 N_ ("Replace an assembly, or a package's robot that Mortise did not write")),
      MT_OPTION ("dry-run", SWITCH, N_ ("Only report whether the robot is ready")), ),
    .run = run_convert,
    .robot = MT_ROBOT_READ,
    .takes_failures = TRUE,
    .is_slow = TRUE,
  },
  { 0 },
};

/* The command that imports and exports robots. */
#include "base/file.h"
#include "cli/call.h"
#include "edit/mass.h"
#include "export/export.h"
#include "formats/format.h"
#include "formats/robot-file.h"
#include "formats/xml/assembly.h"
#include "geometry/convex-decomposition.h"

/* Those of MtExportFormat, and then our own. */
static const char *const format_names[] = {
  "urdf", "ros2", "mjcf", "gltf", "vrml", "assembly", NULL
};

#define ASSEMBLY (MT_EXPORT_VRML + 1)

static gboolean
get_format (const MtCall *call, const char *path, int *format, GError **error)
{
  MtExportFormat guessed;

  if (mt_call_option (call, "to"))
    return mt_call_get_word (call, "to", format_names, format, error);

  *format = mt_export_guess_format (path, &guessed) ? (int) guessed : ASSEMBLY;
  return *format != ASSEMBLY || mt_format_from_path (path) == MT_FORMAT_ASSEMBLY ||
         mt_fail_at (
           error, path, 0,
           _ (
             "The name does not tell the format. End it in .xml, .urdf, .mjcf, .gltf, .glb or .wrl, or give --to."));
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

/* An MJCF's is repaired in any case. */
static gboolean
repair_inertia (MtCall *call, int format, GError **error)
{
  const gboolean is_asked = mt_call_option (call, "repair-inertia") != NULL;

  if (is_asked || format == MT_EXPORT_MJCF)
    list_repaired (call);
  return !is_asked || mt_call_edit (call, mt_edit_repair_inertia (call->scene, MT_NO_PART, error));
}

static void
say_findings (MtCall *call, const GArray *findings)
{
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < findings->len; i++) {
    const MtFinding *finding = &g_array_index (findings, MtFinding, i);
    JsonObject *object = json_object_new ();

    mt_warn_at (call->warnings, NULL, 0, "%s", finding->text);
    json_object_set_string_member (object, "kind", mt_finding_kind_names[finding->kind]);
    json_object_set_string_member (
      object, "part",
      finding->part != MT_NO_PART ? mt_scene_get_part (call->scene, finding->part)->name : NULL);
    json_object_set_string_member (object, "text", finding->text);
    json_array_add_object_element (list, object);
  }

  json_object_set_array_member (call->json, "findings", list);
}

static void
say_check (MtCall *call, const MtExport *export)
{
  g_autofree char *text = mt_export_describe_check (export);

  if (!text)
    return;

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
  json_object_set_object_member (call->json, "mujoco", object);
}

static MtExit
say_written (MtCall *call, const char *path)
{
  g_autofree char *shown = g_filename_display_name (path);

  mt_call_say (call, _ ("Wrote %s."), shown);
  json_object_set_string_member (call->json, "file", shown);
  return MT_EXIT_DONE;
}

static MtExit
report_only (MtCall *call, int format)
{
  g_autoptr (GArray) findings = format == ASSEMBLY
                                  ? mt_findings_new ()
                                  : mt_readiness_check (call->scene, (MtExportFormat) format);

  say_findings (call, findings);
  mt_call_say (call, "%s", _ ("This was a dry run: nothing was saved."));
  return findings->len > 0 &&
             g_array_index (findings, MtFinding, 0).kind == MT_FINDING_IMPOSSIBLE_INERTIA
           ? MT_EXIT_NO
           : MT_EXIT_DONE;
}

/* An assembly replaces only its very like. */
static gboolean
check_nothing_lost (const MtCall *call, const char *path, GError **error)
{
  if (mt_call_option (call, "force") || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return TRUE;

  g_autoptr (GBytes) bytes = mt_assembly_serialise (call->scene, path, NULL);

  return (bytes && mt_file_holds (path, bytes)) ||
         mt_fail_at (error, path, 0, _ ("The file already exists. Add --force to replace it."));
}

static gboolean
check_options (const MtCall *call, int format, GError **error)
{
  return (format == MT_EXPORT_MJCF ||
          mt_call_check_absent (call, (const char *[]){ "pieces", NULL },
                                _ ("Only MJCF is written with convex pieces."), error)) &&
         (format == ASSEMBLY || mt_export_format_is_physical ((MtExportFormat) format) ||
          mt_call_check_absent (call, (const char *[]){ "repair-inertia", NULL },
                                _ ("This format holds no inertia."), error));
}

static MtExit
save_assembly (MtCall *call, const char *path, GError **error)
{
  g_auto (MtFileLock) lock = MT_NO_LOCK;

  return mt_file_lock (path, &lock, error) && check_nothing_lost (call, path, error) &&
             mt_assembly_save (call->scene, path, error)
           ? say_written (call, path)
           : MT_EXIT_BAD;
}

static MtExit
run_convert (MtCall *call, GError **error)
{
  const char *path = mt_call_argument (call, 1);
  MtExportOptions options = { .progress = &call->progress };
  int format = ASSEMBLY;

  if (!get_format (call, path, &format, error) || !check_options (call, format, error) ||
      !mt_call_get_count (call, "pieces", MT_MAX_PIECES, &options.pieces, error) ||
      !mt_call_check_other_file (call, path, error) || !repair_inertia (call, format, error))
    return MT_EXIT_BAD;

  json_object_set_string_member (call->json, "format", format_names[format]);
  json_object_set_int_member (call->json, "parts", mt_scene_count_parts (call->scene));

  if (mt_call_option (call, "dry-run"))
    return report_only (call, format);
  if (format == ASSEMBLY)
    return save_assembly (call, path, error);

  options.format = (MtExportFormat) format;
  options.force = mt_call_option (call, "force") != NULL;

  g_autoptr (MtExport) export = mt_export (call->scene, path, options, error);

  if (!export)
    return MT_EXIT_BAD;

  say_findings (call, export->findings);
  say_written (call, export->path);
  say_check (call, export);
  return MT_EXIT_DONE;
}

static const MtOption convert_options[] = {
  { "to", "assembly|urdf|ros2|mjcf|gltf|vrml",
    N_ ("The format to write; by default that of OUT's extension. For ros2, OUT is a folder"),
    MT_OPTION_ONCE },
  { "repair-inertia", NULL, N_ ("Make each impossible inertia the nearest possible one"),
    MT_OPTION_ONCE },
  { "pieces", "N", N_ ("For MJCF, the most convex pieces to a mesh; by default 32"),
    MT_OPTION_ONCE },
  { "force", NULL, N_ ("Replace an assembly, or a package's robot that Mortise did not write"),
    MT_OPTION_ONCE },
  { "dry-run", NULL, N_ ("Only report whether the robot is ready"), MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_convert_commands[] = {
  {
    .name = "convert",
    .arguments = "IN OUT",
    .summary = N_ ("Import a robot, or export it as URDF, MJCF, glTF or VRML"),
    .example = "arm.xml export/arm.urdf",
    .robot = MT_ROBOT_READ,
    .options = convert_options,
    .run = run_convert,
  },
  { 0 },
};

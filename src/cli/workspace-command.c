/* The command that finds where a tip can go. */
#include "base/file.h"
#include "base/number.h"
#include "base/threads.h"
#include "cli/arm-options.h"
#include "cli/call.h"
#include "cli/describe.h"
#include "formats/export/surface-file.h"
#include "model/ids.h"
#include "render/picture.h"
#include "render/view.h"

static gboolean
get_options (const MtCall *call, MtWorkspaceOptions *options, GError **error)
{
  const char *seed = mt_call_option (call, "seed");
  guint64 number = 0;

  if (seed && !g_ascii_string_to_unsigned (seed, 10, 0, G_MAXUINT, &number, NULL))
    return mt_refuse (error, _ ("--seed takes a whole number from 0 to %u, not “%s”."), G_MAXUINT,
                      seed);

  options->seed = (guint) number;
  return mt_call_get_size (call, "cell", "MM", &options->cell, error) &&
         mt_call_get_count (call, "samples", G_MAXINT, &options->samples, error) &&
         mt_call_get_count (call, "threads", MT_MAX_THREADS, &options->threads, error);
}

static gboolean
check_output (const MtCall *call, const char *path, GError **error)
{
  if ((!path || mt_path_has_extension (path, ".stl") || mt_path_has_extension (path, ".obj")) &&
      !mt_call_check_absent (
        call, (const char *[]){ "colour", NULL },
        _ ("It needs -o with a file that can show it: .png, .csv, .glb, .gltf or .wrl."), error))
    return FALSE;

  return !path ||
         (mt_call_check_output (call, path, error) &&
          (mt_path_has_extension (path, ".csv") || mt_path_has_extension (path, ".png") ||
           mt_surface_file_check_name (path, NULL) ||
           mt_fail_at (error, path, 0,
                       _ ("The name must end in .csv, .png, .stl, .obj, .glb, .gltf or .wrl."))));
}

static GBytes *
take_picture (const MtScene *scene, MtVoxelView region, GError **error)
{
  const MtView view = { .region = region };
  MtCamera camera = mt_camera_default (1280, 960);

  mt_view_fit (&view, scene, &camera);

  g_autoptr (MtDrawing) drawing = mt_view_draw (&view, scene, &camera);

  return mt_picture_take_offscreen (drawing, &camera, error);
}

static gboolean
save (const MtCall *call, const MtReach *reach, MtColouring colouring, const char *path,
      GError **error)
{
  const gboolean is_table = mt_path_has_extension (path, ".csv");
  g_autoptr (MtMesh) surface = is_table ? NULL : mt_surface_of_reach (reach, colouring);

  if (!is_table && !mt_path_has_extension (path, ".png"))
    return mt_surface_file_save (surface, "workspace", path, error);

  g_autoptr (GBytes) bytes =
    is_table
      ? mt_reach_to_csv (reach, call->scene)
      : take_picture (call->scene,
                      (MtVoxelView){ .surface = surface, .reach = reach, .colouring = colouring },
                      error);

  return bytes && mt_file_write (path, bytes, error);
}

static void
say_reach (MtCall *call, const MtReach *reach)
{
  const MtVoxelGrid *region = reach->region;
  const MtBox box = region->bounds;
  g_autofree char *measure = mt_reach_describe (reach);

  mt_call_say (call, "%s", measure);
  json_object_set_double_member (call->json, region->lattice.is_flat ? "area" : "volume",
                                 reach->measure);
  json_object_set_double_member (call->json, "uncertainty", reach->doubt);
  json_object_set_double_member (call->json, "cell", region->lattice.cell);
  json_object_set_int_member (call->json, "samples", reach->samples);

  if (mt_box_is_empty (box)) {
    json_object_set_null_member (call->json, "min");
    json_object_set_null_member (call->json, "max");
    return;
  }

  for (int axis = 0; axis < 3; axis++)
    mt_call_say (call, _ ("%c from %s to %s mm"), 'x' + axis,
                 mt_number_rounded (mt_vec3_get (box.min, axis), 1).text,
                 mt_number_rounded (mt_vec3_get (box.max, axis), 1).text);

  mt_call_say (call, _ ("Grown from %u random poses, in cells of %s mm"), reach->samples,
               mt_number (region->lattice.cell).text);
  json_object_set_array_member (call->json, "min", mt_json_vec3 (box.min));
  json_object_set_array_member (call->json, "max", mt_json_vec3 (box.max));
}

static MtExit
run_workspace (MtCall *call, GError **error)
{
  const char *path = mt_call_option (call, "o");
  g_autoptr (GArray) locked = mt_ids_new ();
  MtWorkspaceOptions options = { 0 };
  int colouring = MT_COLOURING_PLAIN;
  MtJointGroupSpec spec;

  if (!mt_call_get_arm (call, &spec, locked, error) || !get_options (call, &options, error) ||
      !mt_call_get_word (call, "colour", mt_colouring_names, &colouring, error) ||
      !check_output (call, path, error))
    return MT_EXIT_BAD;

  g_autoptr (MtWorkspace) workspace = mt_workspace_new (call->scene, spec, options, error);

  if (!workspace)
    return MT_EXIT_BAD;

  while (mt_workspace_get_progress (workspace) < 1)
    if (!mt_progress_report (&call->progress, (guint) (100 * mt_workspace_get_progress (workspace)),
                             100) ||
        !mt_workspace_refine (workspace, NULL, error))
      return MT_EXIT_BAD;

  if (colouring == MT_COLOURING_DIRECTIONS)
    mt_workspace_try_directions (workspace, &call->progress);

  g_autoptr (MtReach) reach = mt_workspace_get_reach (workspace);
  const gboolean is_empty = mt_box_is_empty (reach->region->bounds);

  say_reach (call, reach);
  mt_call_say_faults (call, &reach->faults,
                      is_empty && (spec.partner == MT_NO_PART || reach->faults.is_common));

  if (is_empty)
    return MT_EXIT_NO;

  return !path || save (call, reach, (MtColouring) colouring, path, error) ? MT_EXIT_DONE
                                                                           : MT_EXIT_BAD;
}

static const MtOption workspace_options[] = {
  { "cell", "MM", N_ ("The side of a cell; by default it suits the robot"), MT_OPTION_ONCE },
  { "samples", "N", N_ ("How many random poses the region grows from"), MT_OPTION_ONCE },
  { "seed", "N", N_ ("The same seed gives the same result"), MT_OPTION_ONCE },
  { "threads", "N", N_ ("By default one for each processor"), MT_OPTION_ONCE },
  MT_LOCK_OPTION,
  { "with", "TIP", N_ ("Only what this other tip reaches too"), MT_OPTION_ONCE },
  { "colour", "plain|manipulability|directions", N_ ("What the file shows in each place"),
    MT_OPTION_ONCE },
  { "o", "FILE", N_ ("A table of the cells (.csv), a picture (.png) or a mesh"), MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_workspace_commands[] = {
  {
    .name = "workspace",
    .arguments = "ROBOT TIP",
    .summary = N_ ("Measure where a part can go without a collision"),
    .example = "arm.xml hand -o workspace.stl",
    .robot = MT_ROBOT_READ,
    .tests_collisions = TRUE,
    .options = workspace_options,
    .run = run_workspace,
  },
  { 0 },
};

/* The operation that finds where a tip can go. */
#include "base/file.h"
#include "base/number.h"
#include "base/threads.h"
#include "formats/export/surface-file.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"
#include "ops/joint-group-options.h"
#include "render/view.h"
#include "render/workspace-figure.h"

static gboolean
has_extension (const char *path, const char *extension)
{
  return path && mt_path_has_extension (path, extension);
}

static gboolean
is_figure (const MtCall *call, const char *path)
{
  return has_extension (path, ".svg") || mt_call_has (call, "slice");
}

static gboolean
check_output (const MtCall *call, const char *path, GError **error)
{
  const gboolean is_picture = has_extension (path, ".png") || has_extension (path, ".svg");

  if (((!path || has_extension (path, ".stl") || has_extension (path, ".obj")) &&
       !mt_call_check_absent (
         call, "colour",
         _ ("It needs -o with a file that can show it: .png, .svg, .csv, .glb, .gltf or .wrl."),
         error)) ||
      (!is_picture &&
       !mt_call_check_absent (call, has_extension (path, ".csv") ? "title" : "title slice",
                              _ ("It needs -o with a picture: .png or .svg."), error)) ||
      (!mt_call_has (call, "slice") &&
       !mt_call_check_absent (call, "place", _ ("It needs --slice."), error)))
    return FALSE;

  return !path ||
         (mt_call_check_output (call, path, error) &&
          (mt_figure_check_name (path, NULL) || mt_surface_file_check_name (path, NULL) ||
           mt_fail_at (
             error, path, 0,
             _ ("The name must end in .csv, .png, .svg, .stl, .obj, .glb, .gltf or .wrl."))));
}

/* By default the slice goes through the middle. A flat region is its own slice. */
static gboolean
save_slice (MtCall *call, MtVoxelView view, GError **error)
{
  const MtBox box = view.reach->region->bounds;
  const MtAxis axis = (MtAxis) mt_call_choice (call, "slice", MT_AXIS_Z);
  const MtSpan span = { mt_vec3_get (box.min, axis), mt_vec3_get (box.max, axis) };
  const double cell = view.reach->region->lattice.cell;

  view.has_slice = mt_call_has (call, "slice");
  view.slice =
    (MtSlice){ axis, mt_call_number (call, "place", cell * round (mt_span_middle (span) / cell)) };

  if (view.reach->region->lattice.is_flat) {
    if (!mt_call_check_absent (call, "place", _ ("The tip stays in one plane."), error))
      return FALSE;
  } else if (view.has_slice &&
             (view.slice.place < span.from - cell || view.slice.place > span.to + cell)) {
    return mt_refuse (error, _ ("The slice misses the workspace, which lies between %s and %s mm."),
                      mt_number_rounded (span.from, 1).text, mt_number_rounded (span.to, 1).text);
  }

  g_autoptr (MtFigure) figure = mt_workspace_figure_new (view, call->scene);

  return mt_call_save_figure (call, figure, error);
}

static GBytes *
take_picture (const MtCall *call, MtVoxelView region, GError **error)
{
  const MtView view = { .region = region };
  MtCamera camera = mt_camera_default (1280, 960);

  mt_view_fit (&view, call->scene, &camera);

  g_autoptr (MtDrawing) drawing = mt_view_draw (&view, call->scene, &camera);
  g_autoptr (MtPicture) picture = mt_picture_take_offscreen (drawing, &camera, error);

  if (!picture)
    return NULL;

  mt_workspace_caption (picture, &region, call->scene, &camera, mt_call_text (call, "title"));
  return mt_picture_to_png (picture, error);
}

static gboolean
save (MtCall *call, const MtReach *reach, MtColouring colouring, const char *path, GError **error)
{
  MtVoxelView view = { .reach = reach, .colouring = colouring };

  if (is_figure (call, path))
    return save_slice (call, view, error);

  const gboolean is_table = has_extension (path, ".csv");
  g_autoptr (MtMesh) surface = is_table ? NULL : mt_surface_of_reach (reach, colouring);

  if (!is_table && !has_extension (path, ".png"))
    return mt_surface_file_save (surface, "workspace", path, error);

  view.surface = surface;

  g_autoptr (GBytes) bytes =
    is_table ? mt_reach_to_csv (reach, call->scene) : take_picture (call, view, error);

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

static gboolean
run_workspace (MtCall *call, GError **error)
{
  const char *path = mt_call_text (call, "o");
  g_autoptr (GArray) locked = mt_call_parts (call, "lock");
  const MtWorkspaceOptions options = { .cell = mt_call_number (call, "cell", 0),
                                       .samples = (guint) mt_call_number (call, "samples", 0),
                                       .seed = (guint) mt_call_number (call, "seed", 0),
                                       .threads = (guint) mt_call_number (call, "threads", 0) };
  const MtColouring colouring = (MtColouring) mt_call_choice (call, "colour", MT_COLOURING_PLAIN);
  MtJointGroupSpec spec;

  if (!mt_call_get_arm (call, &spec, locked, error) || !check_output (call, path, error))
    return FALSE;

  g_autoptr (MtWorkspace) workspace = mt_workspace_new (call->scene, spec, options, error);

  if (!workspace)
    return FALSE;

  while (mt_workspace_get_progress (workspace) < 1)
    if (!mt_call_go_on (call, mt_workspace_get_progress (workspace), error) ||
        !mt_workspace_refine (workspace, &(MtProgress){ .cancellable = call->progress.cancellable },
                              error))
      return FALSE;

  if (colouring == MT_COLOURING_DIRECTIONS)
    mt_workspace_try_directions (workspace, &call->progress);

  g_autoptr (MtReach) reach = mt_workspace_get_reach (workspace);
  const gboolean is_empty = mt_box_is_empty (reach->region->bounds);

  say_reach (call, reach);
  mt_call_say_faults (call, &reach->faults,
                      is_empty && (spec.partner == MT_NO_PART || reach->faults.is_common));

  if (is_empty)
    return mt_call_answer_no (call);

  return !path || save (call, reach, colouring, path, error);
}

const MtOperation mt_workspace_operations[] = {
  {
    .name = "workspace",
    .summary = N_ ("Measure where an end effector can go without a collision"),
    .example = "arm.xml hand -o workspace.stl",
    .keys =
      "`volume` in mm³ or `area` in mm², `uncertainty`, `min`, `max`, `cell`, `samples`, `pairs` at fault. With no free pose `reason`",
    MT_PARAMETERS (
      MT_ARGUMENT ("TIP", PART, MT_REQUIRED), MT_CELL_OPTION,
      MT_OPTION ("samples", COUNT, N_ ("How many random poses the region grows from")),
      MT_SEED_OPTION, MT_THREADS_OPTION, MT_LOCK_OPTION,
      MT_OPTION ("with", PART, N_ ("Only what this other tip reaches too"), .form = "TIP"),
      MT_OPTION ("colour", CHOICE, N_ ("What the file shows in each place"),
                 MT_CHOICES (mt_colouring_names)),
      MT_OPTION ("slice", CHOICE, N_ ("The file shows a slice square to this axis"),
                 MT_CHOICES (mt_axis_names)),
      MT_OPTION ("place", LENGTH, N_ ("Where on that axis; by default in the middle")),
      MT_TITLE_OPTION,
      MT_OPTION ("o", OUTPUT,
                 N_ ("A table of the cells (.csv), a picture (.png), a slice (.svg) or a mesh")), ),
    .run = run_workspace,
    .robot = MT_ROBOT_READ,
    .tests_collisions = TRUE,
    .is_slow = TRUE,
  },
  { 0 },
};

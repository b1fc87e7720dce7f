/* The command that draws an assembly. */
#include "base/file.h"
#include "cli/call.h"
#include "render/picture.h"
#include "render/view.h"

#define LARGEST_SIDE 8192

static gboolean
get_camera (const MtCall *call, MtCamera *camera, GError **error)
{
  double size[] = { 1280, 960 };

  if (!mt_call_get_numbers (call, "size", "W,H", size, error))
    return FALSE;

  *camera = mt_camera_default (round (size[0]), round (size[1]));
  camera->orthographic = mt_call_option (call, "orthographic") != NULL;

  MtVec3 from = mt_camera_frame (camera).axes[MT_AXIS_Z];

  if (!mt_call_get_vec3 (call, "from", &from, error))
    return FALSE;
  if (mt_vec3_equal (from, MT_VEC3_ZERO))
    return mt_refuse (error, _ ("--from is zero, and so has no direction."));
  if (mt_min (size[0], size[1]) < 1 || mt_max (size[0], size[1]) > LARGEST_SIDE)
    return mt_refuse (error, _ ("--size takes 1 to %d pixels a side."), LARGEST_SIDE);

  mt_camera_look_from (camera, from);
  return TRUE;
}

static MtExit
run_render (MtCall *call, GError **error)
{
  const char *path = mt_call_option (call, "o");
  const MtView view = {
    .dark = mt_call_option (call, "dark") != NULL,
    .show_bounds = mt_call_option (call, "bounds") != NULL,
    .show_joints = mt_call_option (call, "joints") != NULL,
  };
  MtCamera camera;

  /* This also keeps a slip of the hand from replacing the assembly with its picture. */
  if (!mt_path_has_extension (path, ".png")) {
    mt_fail_at (error, path, 0, _ ("The picture's name must end in .png."));
    return MT_EXIT_BAD;
  }

  if (!mt_call_apply_pose (call, 1, error) || !get_camera (call, &camera, error))
    return MT_EXIT_BAD;

  mt_view_fit (&view, call->scene, &camera);

  g_autoptr (MtDrawing) drawing = mt_view_draw (&view, call->scene, &camera);
  g_autoptr (GBytes) png = mt_picture_take_offscreen (drawing, &camera, error);

  if (!png || !mt_file_write (path, png, error))
    return MT_EXIT_BAD;

  mt_call_say (call, _ ("%s: %d × %d pixels"), path, (int) camera.width, (int) camera.height);
  json_object_set_int_member (call->json, "width", (int) camera.width);
  json_object_set_int_member (call->json, "height", (int) camera.height);

  return MT_EXIT_DONE;
}

static const MtOption render_options[] = {
  { "o", "PNG", N_ ("The file to write"), MT_OPTION_REQUIRED },
  { "size", "W,H", N_ ("In pixels; by default 1280,960"), MT_OPTION_ONCE },
  { "from", "X,Y,Z", N_ ("The direction in which the viewer stands"), MT_OPTION_ONCE },
  { "orthographic", NULL, N_ ("Draw without perspective"), MT_OPTION_ONCE },
  { "dark", NULL, N_ ("Use a dark background"), MT_OPTION_ONCE },
  { "bounds", NULL, N_ ("Show the half-space bounds"), MT_OPTION_ONCE },
  { "joints", NULL, N_ ("Show the joints' axes and limits"), MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_render_commands[] = {
  {
    .name = "render",
    .arguments = "ROBOT [JOINT=VALUE...]",
    .summary = N_ ("Draw an assembly, with no display"),
    .example = "arm.xml elbow=30 -o arm.png",
    .robot = MT_ROBOT_READ,
    .options = render_options,
    .run = run_render,
  },
  { 0 },
};

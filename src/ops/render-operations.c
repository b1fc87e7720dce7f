/* The operations that draw an assembly: in one pose, or in motion. */
#include "base/file.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/groups.h"
#include "render/animation.h"
#include "render/picture.h"
#include "render/sensor-view.h"
#include "render/stereo.h"
#include "render/view.h"

#define LARGEST_SIDE 8192
#define LARGEST_ANIMATED_SIDE 1920

#define VIEW_OPTIONS                                                                               \
  MT_OPTION ("from", DIRECTION, N_ ("The direction in which the viewer stands")),                  \
    MT_OPTION ("orthographic", SWITCH, N_ ("Draw without perspective")),                           \
    MT_OPTION ("dark", SWITCH, N_ ("Use a dark background")),                                      \
    MT_OPTION ("joints", SWITCH, N_ ("Show the joints' axes and limits")),                         \
    MT_OPTION ("frames", SWITCH, N_ ("Show the frame of each link that a joint moves"))

static MtView
get_view (const MtCall *call)
{
  return (MtView){
    .dark = mt_call_has (call, "dark"),
    .show_bounds = mt_call_has (call, "bounds"),
    .show_solids = mt_call_has (call, "collision"),
    .show_joints = mt_call_has (call, "joints"),
    .show_frames = mt_call_has (call, "frames"),
    .show_sensors = mt_call_has (call, "sensors"),
  };
}

/* By default it is @width wide, and three quarters as high. */
static gboolean
get_camera (const MtCall *call, double width, int largest, MtCamera *camera, GError **error)
{
  double size[MT_MOST_NUMBERS] = { width, 0.75 * width };

  mt_call_numbers (call, "size", 0, size);
  *camera = mt_camera_default (round (size[0]), round (size[1]));
  camera->orthographic = mt_call_has (call, "orthographic");

  const MtVec3 from = mt_call_vec3 (call, "from", mt_camera_frame (camera).axes[MT_AXIS_Z]);

  if (mt_vec3_equal (from, MT_VEC3_ZERO))
    return mt_refuse (error, _ ("--%s is zero, and so has no direction."), "from");
  if (mt_min (size[0], size[1]) < 1 || mt_max (size[0], size[1]) > largest)
    return mt_refuse (error, _ ("--size takes 1 to %d pixels a side."), largest);

  mt_camera_look_from (camera, from);
  return TRUE;
}

static gboolean
get_stereo (const MtCall *call, MtCamera *camera, GError **error)
{
  camera->stereo = (MtStereo) mt_call_choice (call, "stereo", MT_STEREO_OFF);
  camera->eye_distance = mt_call_number (call, "eye-distance", 0);

  if (camera->stereo == MT_STEREO_OFF)
    return mt_call_check_absent (call, "eye-distance", _ ("It goes with --stereo."), error);
  if (mt_call_has (call, "eye-distance") && camera->eye_distance <= 0)
    return mt_refuse (error, _ ("The eyes must be more than 0 mm apart."));
  return !camera->orthographic || mt_refuse (error, _ ("Stereo needs perspective."));
}

/* NULL on failure. */
static MtDrawing *
draw_sensor_view (const MtCall *call, MtCamera *camera, GError **error)
{
  const char *name = mt_call_text (call, "sensor");

  if (!mt_call_check_absent (call,
                             "size from orthographic dark bounds joints frames sensors stereo",
                             _ ("The camera decides what is seen."), error))
    return NULL;

  for (guint i = 0; i < mt_scene_count_parts (call->scene); i++) {
    const MtPart *part = mt_scene_part_at (call->scene, i);
    const MtSensor *sensor = mt_part_find_sensor (part, name);

    if (sensor && mt_sensor_is_camera (sensor)) {
      *camera = mt_sensor_view_get_camera (call->scene, part, sensor, sensor->width);
      return mt_sensor_view_draw (call->scene);
    }
  }

  mt_refuse (error, _ ("There is no camera “%s”."), name);
  return NULL;
}

static gboolean
run_render (MtCall *call, GError **error)
{
  const char *path = mt_call_text (call, "o");
  const MtView view = get_view (call);
  MtCamera camera;

  /* This also keeps a slip of the hand from replacing the assembly with its picture. */
  if (!mt_path_has_extension (path, ".png"))
    return mt_fail_at (error, path, 0, _ ("The picture's name must end in .png."));

  if (!mt_call_apply_pose (call, error) || !get_camera (call, 1280, LARGEST_SIDE, &camera, error) ||
      !get_stereo (call, &camera, error))
    return FALSE;

  mt_view_fit (&view, call->scene, &camera);

  g_autoptr (MtDrawing) drawing = mt_call_has (call, "sensor")
                                    ? draw_sensor_view (call, &camera, error)
                                    : mt_view_draw (&view, call->scene, &camera);
  g_autoptr (MtPicture) picture =
    drawing ? mt_picture_take_offscreen (drawing, &camera, error) : NULL;
  g_autoptr (GBytes) png = picture ? mt_picture_to_png (picture, error) : NULL;

  if (!png || !mt_file_write (path, png, error))
    return FALSE;

  const int width = cairo_image_surface_get_width (picture);

  mt_call_say (call, _ ("%s: %d × %d pixels"), path, width, (int) camera.height);
  json_object_set_int_member (call->json, "width", width);
  json_object_set_int_member (call->json, "height", (int) camera.height);

  return TRUE;
}

static gboolean
run_animate (MtCall *call, GError **error)
{
  const char *path = mt_call_text (call, "o");
  const MtView view = get_view (call);
  MtCamera camera;

  if (!mt_path_has_extension (path, ".gif"))
    return mt_fail_at (error, path, 0, _ ("The animation's name must end in .gif."));

  g_autoptr (MtTimeline) timeline =
    mt_call_check_output (call, path, error) &&
        get_camera (call, 800, LARGEST_ANIMATED_SIDE, &camera, error)
      ? mt_call_get_timeline (call, error)
      : NULL;
  g_autoptr (GBytes) gif =
    timeline ? mt_animation_take (&view, call->scene, timeline, camera, &call->progress, error)
             : NULL;

  if (!gif || !mt_file_write (path, gif, error))
    return FALSE;

  mt_call_say_written (call, path);
  json_object_set_int_member (call->json, "frames", mt_animation_count_frames (timeline));
  return TRUE;
}

const MtOperation mt_render_operations[] = {
  {
    .name = "render",
    .summary = N_ ("Draw an assembly, with no display"),
    .example = "arm.xml elbow=30 -o arm.png",
    .keys = "`width`, `height`",
    MT_PARAMETERS (
      MT_POSE_ARGUMENTS,
      MT_OPTION ("o", OUTPUT, N_ ("The file to write"), .form = "PNG", .flags = MT_REQUIRED),
      MT_OPTION ("size", NUMBER, N_ ("In pixels; by default 1280,960"), .form = "W,H"),
      VIEW_OPTIONS, MT_OPTION ("bounds", SWITCH, N_ ("Show the half-space bounds")),
      MT_OPTION ("collision", SWITCH, N_ ("Show the collision shapes over the looks")),
      MT_OPTION ("sensors", SWITCH, N_ ("Show the sensors' fields of view")),
      MT_OPTION ("sensor", TEXT, N_ ("Draw what this camera of the robot sees"), .form = "NAME"),
      MT_OPTION ("stereo", CHOICE, N_ ("Draw for two eyes, each at --size"),
                 MT_CHOICES (mt_stereo_names)),
      MT_OPTION ("eye-distance", LENGTH,
                 N_ ("How far apart they are; by default what suits the scene")), ),
    .run = run_render,
    .robot = MT_ROBOT_READ,
    .takes_failures = TRUE,
    .is_slow = TRUE,
  },
  {
    .name = "animate",
    .summary = N_ ("Draw a motion as an animated GIF, with no display"),
    .example = "arm.xml --poses motion.csv --size 320,240 -o motion.gif",
    .keys = "`file`, `frames`",
    MT_PARAMETERS (
      MT_MOTION_OPTION,
      MT_OPTION ("o", OUTPUT, N_ ("The file to write"), .form = "GIF", .flags = MT_REQUIRED),
      MT_OPTION ("size", NUMBER, N_ ("In pixels; by default 800,600"), .form = "W,H"),
      VIEW_OPTIONS, ),
    .run = run_animate,
    .robot = MT_ROBOT_READ,
    .is_slow = TRUE,
  },
  { 0 },
};

#include "render/sensor-view.h"

#include "contact/sweep.h"
#include "render/overlays.h"

static MtTransform
get_frame (const MtScene *scene, const MtPart *part, const MtSensor *sensor)
{
  return mt_transform_compose (mt_scene_get_frame (scene, part->id),
                               mt_placement_to_frame (sensor->placement));
}

/* The renderer draws nothing nearer than a two-hundredth of the way to the target. */
MtCamera
mt_sensor_view_get_camera (const MtScene *scene, const MtPart *part, const MtSensor *camera,
                           double width)
{
  const MtTransform frame = get_frame (scene, part, camera);
  MtCamera view = { .distance = 200 * mt_max (camera->near, 1),
                    .width = width,
                    .height = mt_max (round (width * camera->height / camera->width), 1),
                    .spread = tan (mt_radians (mt_sensor_get_vertical_fov (camera)) / 2) };

  mt_camera_set_frame (
    &view, (MtTransform){ { mt_vec3_scale (frame.axes[MT_AXIS_Y], -1), frame.axes[MT_AXIS_Z],
                            mt_vec3_scale (frame.axes[MT_AXIS_X], -1) },
                          frame.origin });
  return view;
}

MtDrawing *
mt_sensor_view_draw (const MtScene *scene)
{
  const MtSettings settings = mt_scene_get_settings (scene);
  MtDrawing *drawing = mt_drawing_new ();

  drawing->floor = settings.has_floor ? settings.floor : 0;
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (mt_part_get_shown_mesh (part))
      mt_drawing_add_item (drawing, mt_part_get_shown_mesh (part),
                           mt_scene_get_frame (scene, part->id))
        ->paint = part->colour;
  }

  return drawing;
}

static void
add_pyramid (MtDrawing *drawing, MtTransform frame, const MtSensor *camera, double length)
{
  const MtPen edge = { MT_COLOUR_GUIDE, 1.5, MT_LAYER_AMONG };
  const MtPen side = { mt_colour_with_alpha (MT_COLOUR_GUIDE, 0.1), 0, MT_LAYER_AMONG };
  const double across = tan (mt_radians (camera->fov) / 2);
  const double up = across * camera->height / camera->width;
  MtVec3 corners[4];

  for (int i = 0; i < 4; i++)
    corners[i] = mt_transform_point (
      &frame,
      mt_vec3_scale (
        mt_vec3_normalize (mt_vec3 (1, i % 3 == 0 ? across : -across, i < 2 ? up : -up)), length));

  for (int i = 0; i < 4; i++) {
    mt_drawing_add_line (drawing, edge, frame.origin, corners[i]);
    mt_drawing_add_line (drawing, (MtPen){ edge.colour, i == 0 ? 3.5 : edge.width, edge.layer },
                         corners[i], corners[(i + 1) % 4]);
    mt_drawing_add_triangle (drawing, side,
                             (MtTriangle){ { frame.origin, corners[i], corners[(i + 1) % 4] } });
  }
}

/* A blocked ray is drawn on, as the shadow that the robot casts. */
static void
add_sweep (MtDrawing *drawing, const GArray *rays, double length)
{
  for (guint i = 0; i < rays->len; i++) {
    const MtSweepRay each = g_array_index (rays, MtSweepRay, i);
    const gboolean is_blocked = isfinite (each.distance);
    const MtPen pen = { mt_colour_with_alpha (is_blocked ? MT_COLOUR_COLLIDING : MT_COLOUR_GUIDE,
                                              is_blocked ? 0.7 : 0.2),
                        1, MT_LAYER_AMONG };

    mt_drawing_add_line (drawing, pen, each.ray.origin,
                         mt_vec3_step (each.ray.origin, each.ray.direction,
                                       is_blocked ? mt_max (length, each.distance) : length));
  }
}

void
mt_sensor_view_add_field (MtDrawing *drawing, const MtScene *scene, const MtPart *part,
                          const MtSensor *sensor, double length)
{
  const MtTransform frame = get_frame (scene, part, sensor);
  g_autoptr (GArray) rays =
    sensor->type == MT_SENSOR_LIDAR ? mt_sweep_cast (scene, part, sensor) : NULL;

  mt_drawing_add_dot (drawing, (MtPen){ MT_COLOUR_GUIDE, 8, MT_LAYER_ON_TOP }, frame.origin);
  if (rays)
    add_sweep (drawing, rays, mt_min (length, sensor->far));
  else if (mt_sensor_is_camera (sensor))
    add_pyramid (drawing, frame, sensor, mt_min (length, sensor->far));
  else
    mt_overlay_add_frame (drawing, frame, length / 4);
}

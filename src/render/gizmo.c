#include "render/gizmo.h"

/* In pixels. */
#define SIZE 92
#define GRAB_REACH 10

/* In shares of the size. */
#define SHAFT_START 0.18
#define TILE_MIDDLE 0.38
#define TILE_HALF 0.1
#define RING 0.85
#define OUTER_RING 1.25

#define RING_POINTS 96

/* A handle that is seen more end-on or edge-on than this is left out. */
#define LEAST_SHOWING 0.2

typedef struct {
  const MtGizmo *gizmo;
  MtPixel pixel;
  double nearest;
  MtHandle handle;
} Search;

static double
size_of (const MtGizmo *gizmo)
{
  return SIZE * mt_camera_pixel_size (gizmo->camera, gizmo->frame.origin);
}

/* A point given in the gizmo's size along @axis and the two that follow it. */
static MtVec3
place (const MtGizmo *gizmo, MtAxis axis, double along, double second, double third)
{
  const MtVec3 *axes = gizmo->frame.axes;
  const MtTransform rolled = { { axes[axis], axes[(axis + 1) % 3], axes[(axis + 2) % 3] },
                               gizmo->frame.origin };

  return mt_transform_point (&rolled,
                             mt_vec3_scale (mt_vec3 (along, second, third), size_of (gizmo)));
}

static double
facing (const MtGizmo *gizmo, MtAxis axis)
{
  return fabs (mt_vec3_dot (
    gizmo->frame.axes[axis],
    mt_camera_ray (gizmo->camera, mt_camera_project (gizmo->camera, gizmo->frame.origin))
      .direction));
}

static gboolean
shows_shaft (const MtGizmo *gizmo, MtAxis axis)
{
  return gizmo->kind != MT_GIZMO_ROTATE &&
         1 - pow (facing (gizmo, axis), 2) > LEAST_SHOWING * LEAST_SHOWING;
}

static gboolean
shows_tile (const MtGizmo *gizmo, MtAxis axis)
{
  return gizmo->kind == MT_GIZMO_MOVE && facing (gizmo, axis) > LEAST_SHOWING;
}

static MtVec3
ring_point (const MtGizmo *gizmo, MtAxis axis, double radius, int index)
{
  const double angle = 2 * G_PI * index / RING_POINTS;

  return place (gizmo, axis, 0, radius * cos (angle), radius * sin (angle));
}

/* The same gizmo with the viewer's axes, z pointing at them. */
static MtGizmo
facing_viewer (const MtGizmo *gizmo)
{
  MtGizmo turned = { gizmo->kind, mt_camera_frame (gizmo->camera), gizmo->camera };

  turned.frame.origin = gizmo->frame.origin;
  return turned;
}

MtHandle
mt_gizmo_get_handle (const MtGizmo *gizmo, MtAxis axis)
{
  static const MtDragKind kinds[] = { MT_DRAG_ALONG, MT_DRAG_AROUND, MT_DRAG_STRETCH };

  return (MtHandle){ kinds[gizmo->kind], gizmo->frame, axis,
                     gizmo->kind == MT_GIZMO_ROTATE ? ring_point (gizmo, axis, RING, 0)
                                                    : place (gizmo, axis, 1, 0, 0) };
}

static void
offer_point (Search *search, MtHandle handle, MtVec3 point, double radius)
{
  const MtPixel seen = mt_camera_project (search->gizmo->camera, point);
  const double distance = hypot (seen.x - search->pixel.x, seen.y - search->pixel.y) - radius;

  if (distance < search->nearest) {
    search->nearest = distance;
    search->handle = handle;
    search->handle.grip = point;
  }
}

static void
offer_axis (Search *search, MtAxis axis)
{
  const MtGizmo *gizmo = search->gizmo;
  const MtHandle handle = mt_gizmo_get_handle (gizmo, axis);

  /* A scale goes by the pull as a share of the lever, so a short lever would be too lively. */
  const double start = gizmo->kind == MT_GIZMO_SCALE ? 0.5 : SHAFT_START;

  for (int pixel = (int) (start * SIZE); shows_shaft (gizmo, axis) && pixel <= SIZE; pixel++)
    offer_point (search, handle, place (gizmo, axis, (double) pixel / SIZE, 0, 0), 0);

  for (int i = 0; gizmo->kind == MT_GIZMO_ROTATE && i < RING_POINTS; i++)
    offer_point (search, handle, ring_point (gizmo, axis, RING, i), 0);

  if (shows_tile (gizmo, axis))
    offer_point (search, (MtHandle){ .kind = MT_DRAG_ACROSS, .frame = gizmo->frame, .axis = axis },
                 place (gizmo, axis, 0, TILE_MIDDLE, TILE_MIDDLE), TILE_HALF * SIZE / 2);
}

gboolean
mt_gizmo_find_handle (const MtGizmo *gizmo, MtPixel pixel, MtHandle *handle)
{
  const MtGizmo flat = facing_viewer (gizmo);
  Search search = { .gizmo = gizmo, .pixel = pixel, .nearest = GRAB_REACH };

  for (int axis = 0; axis < 3; axis++)
    offer_axis (&search, (MtAxis) axis);

  if (gizmo->kind == MT_GIZMO_MOVE)
    offer_point (&search,
                 (MtHandle){ .kind = MT_DRAG_ACROSS, .frame = flat.frame, .axis = MT_AXIS_Z },
                 flat.frame.origin, 4);

  for (int i = 0; gizmo->kind == MT_GIZMO_SCALE && i < RING_POINTS; i++) {
    const MtVec3 point = ring_point (&flat, MT_AXIS_Z, OUTER_RING, i);
    MtHandle outward = { .kind = MT_DRAG_RESIZE, .frame = flat.frame, .axis = MT_AXIS_X };

    outward.frame.axes[MT_AXIS_X] = mt_vec3_normalize (mt_vec3_sub (point, flat.frame.origin));
    offer_point (&search, outward, point, 0);
  }

  *handle = search.handle;
  return search.nearest < GRAB_REACH;
}

static gboolean
is_lit (const MtGizmo *gizmo, const MtHandle *lit, MtDragKind kind, MtAxis axis)
{
  return lit && lit->kind == kind && lit->axis == axis &&
         mt_vec3_equal (lit->frame.axes[axis], gizmo->frame.axes[axis]);
}

static MtPen
pen_for (MtColour colour, gboolean lit)
{
  return lit ? (MtPen){ { 246, 190, 0, 255 }, 4.5, MT_LAYER_ON_TOP }
             : (MtPen){ colour, 3, MT_LAYER_ON_TOP };
}

static void
draw_tile (const MtGizmo *gizmo, MtAxis axis, MtPen pen, MtDrawing *drawing)
{
  const MtPen wash = { mt_colour_with_alpha (pen.colour, 0.45), 0, pen.layer };
  const MtVec3 middle = place (gizmo, axis, 0, TILE_MIDDLE, TILE_MIDDLE);
  MtVec3 corners[5];

  for (int i = 0; i < 5; i++)
    corners[i] = place (gizmo, axis, 0, TILE_MIDDLE + (i % 4 < 2 ? -TILE_HALF : TILE_HALF),
                        TILE_MIDDLE + ((i + 1) % 4 < 2 ? -TILE_HALF : TILE_HALF));

  pen.width /= 2;
  for (int i = 0; i < 4; i++) {
    mt_drawing_add_triangle (drawing, wash, (MtTriangle){ { middle, corners[i], corners[i + 1] } });
    mt_drawing_add_line (drawing, pen, corners[i], corners[i + 1]);
  }
}

static void
draw_ring (const MtGizmo *gizmo, MtAxis axis, double radius, MtPen pen, MtDrawing *drawing)
{
  for (int i = 0; i < RING_POINTS; i++)
    mt_drawing_add_line (drawing, pen, ring_point (gizmo, axis, radius, i),
                         ring_point (gizmo, axis, radius, i + 1));
}

static void
draw_axis (const MtGizmo *gizmo, MtAxis axis, const MtHandle *lit, MtDrawing *drawing)
{
  const MtPen pen = pen_for (mt_axis_colour (axis),
                             is_lit (gizmo, lit, mt_gizmo_get_handle (gizmo, axis).kind, axis));
  const MtVec3 start = place (gizmo, axis, SHAFT_START, 0, 0);
  const MtVec3 end = place (gizmo, axis, 1, 0, 0);

  if (gizmo->kind == MT_GIZMO_ROTATE)
    draw_ring (gizmo, axis, RING, pen, drawing);
  if (shows_tile (gizmo, axis))
    draw_tile (gizmo, axis,
               pen_for (mt_axis_colour (axis), is_lit (gizmo, lit, MT_DRAG_ACROSS, axis)), drawing);
  if (!shows_shaft (gizmo, axis))
    return;

  if (gizmo->kind == MT_GIZMO_MOVE) {
    mt_drawing_add_arrow (drawing, pen, start, end, 0.22 * size_of (gizmo));
  } else {
    mt_drawing_add_line (drawing, pen, start, end);
    mt_drawing_add_dot (drawing, (MtPen){ pen.colour, 14, pen.layer }, end);
  }
}

void
mt_gizmo_draw (const MtGizmo *gizmo, const MtHandle *lit, MtDrawing *drawing)
{
  static const MtColour grey = { 140, 144, 152, 255 };
  const MtGizmo flat = facing_viewer (gizmo);

  for (int axis = 0; axis < 3; axis++)
    draw_axis (gizmo, (MtAxis) axis, lit, drawing);

  if (gizmo->kind == MT_GIZMO_SCALE)
    draw_ring (&flat, MT_AXIS_Z, OUTER_RING, pen_for (grey, lit && lit->kind == MT_DRAG_RESIZE),
               drawing);
  if (gizmo->kind == MT_GIZMO_MOVE)
    draw_ring (&flat, MT_AXIS_Z, 0.08,
               pen_for (grey, is_lit (&flat, lit, MT_DRAG_ACROSS, MT_AXIS_Z)), drawing);
}

void
mt_gizmo_draw_drag (const MtDrag *drag, MtDrawing *drawing)
{
  const MtHandle *handle = &drag->handle;
  const MtVec3 axis = handle->frame.axes[handle->axis];
  const MtVec3 origin = handle->frame.origin;
  const MtPen pen = { mt_axis_colour (handle->axis), 1.5, MT_LAYER_ON_TOP };

  if (handle->kind == MT_DRAG_ALONG) {
    mt_drawing_add_dot (drawing, (MtPen){ pen.colour, 7, pen.layer }, origin);
    mt_drawing_add_line (drawing, pen, origin, mt_vec3_step (origin, axis, drag->amount));
  } else if (handle->kind == MT_DRAG_AROUND) {
    const MtPen wash = { mt_colour_with_alpha (pen.colour, 0.3), 0, pen.layer };

    mt_drawing_add_sector (drawing, wash, origin, axis, mt_vec3_sub (handle->grip, origin),
                           (MtSpan){ 0, drag->amount });
  }
}

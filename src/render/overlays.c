#include "render/overlays.h"

#include "base/tolerance.h"
#include "geometry/builder.h"

static const MtColour white = { 255, 255, 255, 255 };

static void
add_ringed_dot (MtDrawing *drawing, MtVec3 at, MtColour colour)
{
  mt_drawing_add_dot (drawing, (MtPen){ white, 11, MT_LAYER_ON_TOP }, at);
  mt_drawing_add_dot (drawing, (MtPen){ colour, 8, MT_LAYER_ON_TOP }, at);
}

void
mt_overlay_add_frame (MtDrawing *drawing, MtTransform frame, double length)
{
  for (int axis = 0; axis < 3; axis++) {
    const MtPen pen = { mt_axis_colour ((MtAxis) axis), 2, MT_LAYER_ON_TOP };

    mt_drawing_add_arrow (drawing, pen, frame.origin,
                          mt_vec3_step (frame.origin, frame.axes[axis], length), length / 4);
  }
}

/* Points from the axis towards the bulk of the part, so that it reads as the link itself. */
static MtVec3
find_spoke (const MtPart *part, MtVec3 axis)
{
  const MtVec3 middle = part->looks ? mt_box_centre (part->looks->bounds) : part->joint.pivot;
  const MtVec3 lever = mt_vec3_sub (middle, part->joint.pivot);
  const MtVec3 across = mt_vec3_step (lever, axis, -mt_vec3_dot (lever, axis));

  return mt_vec3_length (across) > MT_TOUCH_TOLERANCE ? mt_vec3_normalize (across)
                                                      : mt_vec3_perpendicular (axis);
}

void
mt_overlay_add_joint (MtDrawing *drawing, const MtPart *part, MtTransform frame, double value,
                      double size)
{
  const MtJoint *joint = &part->joint;
  const MtVec3 own_axis = mt_vec3_normalize (joint->axis);
  const MtVec3 axis = mt_transform_direction (&frame, own_axis);
  const MtVec3 pivot = mt_transform_point (&frame, joint->pivot);
  const MtPen pen = { MT_COLOUR_GUIDE, 2, MT_LAYER_ON_TOP };
  const MtPen wash = { mt_colour_with_alpha (MT_COLOUR_GUIDE, 0.16), 0, MT_LAYER_ON_TOP };

  /* The limits, from where the part stands. */
  const MtSpan travel = joint->type == MT_JOINT_CONTINUOUS
                          ? (MtSpan){ 0, 2 * G_PI }
                          : (MtSpan){ joint->limits.from - value, joint->limits.to - value };

  if (joint->type == MT_JOINT_FIXED)
    return;

  mt_drawing_add_arrow (drawing, pen, mt_vec3_step (pivot, axis, -size),
                        mt_vec3_step (pivot, axis, 1.3 * size), size / 5);

  if (joint->type == MT_JOINT_PRISMATIC) {
    const MtVec3 ends[] = { mt_vec3_step (pivot, axis, travel.from),
                            mt_vec3_step (pivot, axis, travel.to) };

    mt_drawing_add_line (
      drawing, (MtPen){ mt_colour_with_alpha (MT_COLOUR_GUIDE, 0.35), 9, MT_LAYER_ON_TOP }, ends[0],
      ends[1]);
  } else {
    const MtVec3 spoke =
      mt_transform_direction (&frame, mt_vec3_scale (find_spoke (part, own_axis), size));

    mt_drawing_add_sector (drawing, wash, pivot, axis, spoke, travel);
    mt_drawing_add_arc (drawing, pen, pivot, axis, spoke, travel);
    mt_drawing_add_line (drawing, pen, pivot, mt_vec3_add (pivot, spoke));
    add_ringed_dot (drawing, mt_vec3_add (pivot, spoke), MT_COLOUR_GUIDE);
  }

  add_ringed_dot (drawing, pivot, MT_COLOUR_GUIDE);
}

void
mt_overlay_add_axis (MtDrawing *drawing, MtJointLine line, gboolean turns, double size)
{
  const MtPen pen = { MT_COLOUR_GUIDE, 2.5, MT_LAYER_ON_TOP };

  mt_drawing_add_arrow (drawing, pen, mt_vec3_step (line.pivot, line.axis, -size),
                        mt_vec3_step (line.pivot, line.axis, 1.3 * size), size / 4);
  if (turns)
    mt_drawing_add_arc (drawing, pen, line.pivot, line.axis,
                        mt_vec3_scale (mt_vec3_perpendicular (line.axis), size / 2),
                        (MtSpan){ 0, 2 * G_PI });
  add_ringed_dot (drawing, line.pivot, MT_COLOUR_GUIDE);
}

void
mt_overlay_add_slot (MtDrawing *drawing, const MtSlot *slot)
{
  const MtPen pen = { MT_COLOUR_GUIDE, 2.5, MT_LAYER_ON_TOP };
  const gboolean is_face = slot->type == MT_SLOT_FACE;
  const double radius = slot->diameter / (is_face ? 8 : 2);
  const double reach = slot->length / 2 + radius;

  for (int side = is_face ? 1 : -1; side <= 1; side += 2)
    mt_drawing_add_arc (drawing, pen,
                        mt_vec3_step (slot->centre, slot->axis, side * slot->length / 2),
                        slot->axis, mt_vec3_scale (slot->across, radius), (MtSpan){ 0, 2 * G_PI });
  mt_drawing_add_line (drawing, pen, mt_vec3_step (slot->centre, slot->axis, is_face ? 0 : -reach),
                       mt_vec3_step (slot->centre, slot->axis, reach));
}

void
mt_overlay_add_bounds (MtDrawing *drawing, const MtMesh *mesh, MtTransform frame)
{
  static const MtColour teal = { 0, 160, 150, 255 };
  const MtPolytope *polytope = mt_mesh_get_polytope (mesh);
  const MtPen wash = { mt_colour_with_alpha (teal, 0.12), 0, MT_LAYER_AMONG };
  const MtPen pen = { teal, polytope->edges->len < 200 ? 2.5 : 1, MT_LAYER_AMONG };

  for (guint i = 0; i < polytope->triangles->len; i++) {
    const MtTriangle triangle = mt_polytope_triangle (polytope, i);

    mt_drawing_add_triangle (drawing, wash, mt_triangle_transform (&triangle, &frame));
  }

  for (guint i = 0; i < polytope->edges->len; i += 2)
    mt_drawing_add_line (drawing, pen,
                         mt_transform_point (&frame, mt_polytope_edge_end (polytope, i)),
                         mt_transform_point (&frame, mt_polytope_edge_end (polytope, i + 1)));
}

void
mt_overlay_add_gap (MtDrawing *drawing, MtGap gap, MtColour colour)
{
  mt_drawing_add_line (drawing, (MtPen){ colour, 2, MT_LAYER_ON_TOP }, gap.points[0],
                       gap.points[1]);
  for (int i = 0; i < 2; i++)
    add_ringed_dot (drawing, gap.points[i], colour);
}

/* Steps of the golden angle keep any few hues apart. */
MtMesh *
mt_overlay_colour_pieces (const GPtrArray *pieces)
{
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  for (guint i = 0; i < pieces->len; i++) {
    const double hue = i * G_PI * (3 - sqrt (5)) + 4;
    const MtColour colour =
      mt_colour_from_shares (0.66 + 0.26 * cos (hue), 0.68 + 0.22 * cos (hue - 2 * G_PI / 3),
                             0.66 + 0.26 * cos (hue + 2 * G_PI / 3), 1);
    g_autoptr (MtMesh) mesh = mt_polytope_to_mesh (g_ptr_array_index (pieces, i), colour);

    mt_mesh_builder_add_mesh (builder, mesh, MT_TRANSFORM_IDENTITY);
  }

  return mt_mesh_builder_finish (builder, NULL, NULL);
}

void
mt_overlay_add_centre (MtDrawing *drawing, MtVec3 centre, double size)
{
  mt_drawing_add_dot (drawing, (MtPen){ { 36, 31, 49, 255 }, size, MT_LAYER_ON_TOP }, centre);
  mt_drawing_add_dot (drawing, (MtPen){ { 246, 211, 45, 255 }, 0.6 * size, MT_LAYER_ON_TOP },
                      centre);
}

void
mt_overlay_add_inertia (MtDrawing *drawing, const MtMass *body)
{
  MtTransform frame;
  const MtVec3 moments = mt_tensor_principal (body->inertia, &frame);
  const MtPen pen = { mt_tensor_is_possible (body->inertia) ? MT_COLOUR_GUIDE : MT_COLOUR_COLLIDING,
                      1.5, MT_LAYER_ON_TOP };
  const MtBox box = { { -1, -1, -1 }, { 1, 1, 1 } };

  frame.origin = body->centre;
  for (int i = 0; i < 3; i++)
    frame.axes[i] = mt_vec3_scale (
      frame.axes[i],
      sqrt (mt_max (
        1.5 * (moments.x + moments.y + moments.z - 2 * mt_vec3_get (moments, i)) / body->mass, 0)));

  for (int corner = 0; corner < 8; corner++)
    for (int bit = 1; bit < 8; bit *= 2)
      if (!(corner & bit))
        mt_drawing_add_line (drawing, pen, mt_transform_point (&frame, mt_box_corner (box, corner)),
                             mt_transform_point (&frame, mt_box_corner (box, corner | bit)));
}

void
mt_overlay_add_push (MtDrawing *drawing, MtVec3 point, MtVec3 push)
{
  mt_drawing_add_dot (drawing, (MtPen){ MT_COLOUR_COLLIDING, 9, MT_LAYER_ON_TOP }, point);
  mt_drawing_add_arrow (drawing, (MtPen){ MT_COLOUR_COLLIDING, 3, MT_LAYER_ON_TOP }, point,
                        mt_vec3_add (point, push), 0.3 * mt_vec3_length (push));
}

void
mt_overlay_add_way (MtDrawing *drawing, const GArray *frames, MtVec3 point)
{
  for (guint i = 1; i < frames->len; i++)
    mt_drawing_add_line (drawing, (MtPen){ MT_COLOUR_GUIDE, 2.5, MT_LAYER_ON_TOP },
                         mt_transform_point (&g_array_index (frames, MtTransform, i - 1), point),
                         mt_transform_point (&g_array_index (frames, MtTransform, i), point));
}

void
mt_overlay_add_solid (MtDrawing *drawing, const MtPart *part, MtTransform frame)
{
  static const MtColour green = { 38, 162, 105, 255 };

  if (!part->solid || part->solid == mt_part_get_shown_mesh (part))
    return;

  MtDrawItem *item = mt_drawing_add_item (drawing, part->solid, frame);

  item->paint = item->edges = green;
  item->opacity = 0.3;
}

/* At five heights along each axis. */
void
mt_overlay_add_ellipsoid (MtDrawing *drawing, MtTransform ellipsoid)
{
  for (int ring = 0; ring < 15; ring++) {
    const int axis = ring % 3;
    const int level = ring / 3 - 2;
    const double radius = sqrt (1 - level * level / 6.25);
    const MtPen pen = { mt_colour_with_alpha (MT_COLOUR_GUIDE, level == 0 ? 1 : 0.3),
                        level == 0 ? 2 : 1, MT_LAYER_ON_TOP };
    const MtVec3 centre = mt_vec3_step (ellipsoid.origin, ellipsoid.axes[axis], level / 2.5);
    MtVec3 last = mt_vec3_step (centre, ellipsoid.axes[(axis + 1) % 3], radius);

    for (int i = 1; i <= 48; i++) {
      const MtVec3 next = mt_vec3_step (
        mt_vec3_step (centre, ellipsoid.axes[(axis + 1) % 3], radius * cos (i * G_PI / 24)),
        ellipsoid.axes[(axis + 2) % 3], radius * sin (i * G_PI / 24));

      mt_drawing_add_line (drawing, pen, last, next);
      last = next;
    }
  }
}

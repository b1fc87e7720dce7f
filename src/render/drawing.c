#include "render/drawing.h"

#define ARC_STEP (G_PI / 36)
#define CONE_SIDES 16

MtDrawing *
mt_drawing_new (void)
{
  MtDrawing *drawing = g_new0 (MtDrawing, 1);

  drawing->items = g_array_new (FALSE, FALSE, sizeof (MtDrawItem));
  for (int layer = 0; layer < MT_N_LAYERS; layer++) {
    drawing->lines[layer] = g_array_new (FALSE, FALSE, sizeof (MtShadedVertex));
    drawing->triangles[layer] = g_array_new (FALSE, FALSE, sizeof (MtShadedVertex));
  }

  return drawing;
}

MtDrawing *
mt_drawing_copy (const MtDrawing *drawing)
{
  MtDrawing *copy = g_memdup2 (drawing, sizeof *drawing);

  copy->items = g_array_copy (drawing->items);
  for (int layer = 0; layer < MT_N_LAYERS; layer++) {
    copy->lines[layer] = g_array_copy (drawing->lines[layer]);
    copy->triangles[layer] = g_array_copy (drawing->triangles[layer]);
  }

  return copy;
}

void
mt_drawing_free (MtDrawing *drawing)
{
  g_array_unref (drawing->items);
  for (int layer = 0; layer < MT_N_LAYERS; layer++) {
    g_array_unref (drawing->lines[layer]);
    g_array_unref (drawing->triangles[layer]);
  }

  g_free (drawing);
}

MtColour
mt_axis_colour (MtAxis axis)
{
  static const MtColour colours[] = { { 237, 51, 59, 255 },
                                      { 38, 180, 105, 255 },
                                      { 53, 132, 228, 255 } };

  return colours[axis];
}

MtColour
mt_colour_with_alpha (MtColour colour, double alpha)
{
  colour.alpha = (guint8) lround (255 * alpha);
  return colour;
}

MtDrawItem *
mt_drawing_add_item (MtDrawing *drawing, const MtMesh *mesh, MtTransform frame)
{
  const MtDrawItem item = { .mesh = mesh, .frame = frame, .opacity = 1 };

  g_array_append_val (drawing->items, item);
  return &g_array_index (drawing->items, MtDrawItem, drawing->items->len - 1);
}

void
mt_drawing_add_ghost (MtDrawing *drawing, const MtMesh *mesh, MtTransform frame, MtColour colour)
{
  MtDrawItem *item = mt_drawing_add_item (drawing, mesh, frame);

  item->paint = item->edges = colour;
  item->opacity = 0.16;
  item->is_ghost = TRUE;
}

static void
add_vertex (GArray *vertices, MtPen pen, MtVec3 position)
{
  const MtShadedVertex vertex = mt_shaded_vertex (position, mt_vec3 (pen.width, 0, 0), pen.colour);

  g_array_append_val (vertices, vertex);
}

void
mt_drawing_add_line (MtDrawing *drawing, MtPen pen, MtVec3 from, MtVec3 to)
{
  add_vertex (drawing->lines[pen.layer], pen, from);
  add_vertex (drawing->lines[pen.layer], pen, to);
}

void
mt_drawing_add_dot (MtDrawing *drawing, MtPen pen, MtVec3 at)
{
  mt_drawing_add_line (drawing, pen, at, at);
}

void
mt_drawing_add_triangle (MtDrawing *drawing, MtPen pen, MtTriangle triangle)
{
  for (int i = 0; i < 3; i++)
    add_vertex (drawing->triangles[pen.layer], pen, triangle.corners[i]);
}

/* The end of @spoke after @step of @steps through @angles. */
static MtVec3
rim_point (MtVec3 centre, MtVec3 axis, MtVec3 spoke, MtSpan angles, int step, int steps)
{
  const MtTransform turn =
    mt_transform_rotation (axis, angles.from + (angles.to - angles.from) * step / steps);

  return mt_vec3_add (centre, mt_transform_direction (&turn, spoke));
}

void
mt_drawing_add_arrow (MtDrawing *drawing, MtPen pen, MtVec3 from, MtVec3 to, double head)
{
  const MtVec3 axis = mt_vec3_normalize (mt_vec3_sub (to, from));
  const MtVec3 neck = mt_vec3_step (to, axis, -head);
  const MtVec3 spoke = mt_vec3_scale (mt_vec3_perpendicular (axis), head / 3);
  const MtSpan turn = { 0, 2 * G_PI };

  mt_drawing_add_line (drawing, pen, from, neck);
  for (int i = 0; i < CONE_SIDES; i++) {
    const MtVec3 a = rim_point (neck, axis, spoke, turn, i, CONE_SIDES);
    const MtVec3 b = rim_point (neck, axis, spoke, turn, i + 1, CONE_SIDES);

    mt_drawing_add_triangle (drawing, pen, (MtTriangle){ { a, b, to } });
  }
}

/* Cuts @angles down to one turn, and returns how many steps they take. */
static int
count_steps (MtSpan *angles)
{
  angles->to = angles->from + mt_min (mt_max (angles->to - angles->from, -2 * G_PI), 2 * G_PI);

  return (int) ceil (fabs (angles->to - angles->from) / ARC_STEP);
}

void
mt_drawing_add_arc (MtDrawing *drawing, MtPen pen, MtVec3 centre, MtVec3 axis, MtVec3 spoke,
                    MtSpan angles)
{
  const int steps = count_steps (&angles);

  for (int i = 0; i < steps; i++)
    mt_drawing_add_line (drawing, pen, rim_point (centre, axis, spoke, angles, i, steps),
                         rim_point (centre, axis, spoke, angles, i + 1, steps));
}

void
mt_drawing_add_sector (MtDrawing *drawing, MtPen pen, MtVec3 centre, MtVec3 axis, MtVec3 spoke,
                       MtSpan angles)
{
  const int steps = count_steps (&angles);

  for (int i = 0; i < steps; i++)
    mt_drawing_add_triangle (
      drawing, pen,
      (MtTriangle){ { centre, rim_point (centre, axis, spoke, angles, i, steps),
                      rim_point (centre, axis, spoke, angles, i + 1, steps) } });
}

MtBox
mt_drawing_get_bounds (const MtDrawing *drawing)
{
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < drawing->items->len; i++) {
    const MtDrawItem *item = &g_array_index (drawing->items, MtDrawItem, i);

    box = mt_box_join (box, mt_box_transform (item->mesh->bounds, &item->frame));
  }

  return box;
}

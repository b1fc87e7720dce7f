#include "editor/widgets/matrix-grid.h"

#include "base/error.h"
#include "editor/widgets/canvas.h"
#include "render/drawing.h"

/* In pixels. */
#define LARGEST_CELL 26
#define SMALLEST_CELL 14
#define ROOM_FOR_CELLS 200
#define ROOM_FOR_NAMES 120

struct _MtMatrixGrid {
  GtkDrawingArea parent_instance;

  const MtCollisionMatrix *matrix;
  const MtScene *scene;
  int row; /* Of the cell that is chosen. It is always greater than the column. */
  int column;
};

G_DEFINE_FINAL_TYPE (MtMatrixGrid, mt_matrix_grid, GTK_TYPE_DRAWING_AREA)

static guint chosen_signal;
static guint activated_signal;

/* Each has a sign too, for those who cannot tell the colours apart. */
static const struct {
  MtColour colour;
  const char *sign;
  const char *name;
} looks[] = {
  [MT_PAIR_SOMETIMES] = { { 245, 168, 17, 255 }, "×", N_ ("can collide") },
  [MT_PAIR_ADJACENT] = { { 192, 191, 188, 255 }, "+", N_ ("adjacent") },
  [MT_PAIR_ALWAYS] = { { 246, 97, 81, 255 }, "#", N_ ("always") },
  [MT_PAIR_NEVER] = { { 143, 240, 164, 255 }, "·", N_ ("never") },
  [MT_PAIR_ALLOWED] = { { 153, 193, 241, 255 }, "✓", N_ ("allowed") },
};

char *
mt_matrix_grid_describe_legend (void)
{
  GString *markup = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (looks); i++) {
    g_autofree char *item = g_markup_printf_escaped (
      "<span background='#%02x%02x%02x' foreground='black'>\u00a0%s\u00a0</span>\u00a0%s   ",
      looks[i].colour.red, looks[i].colour.green, looks[i].colour.blue, looks[i].sign,
      _ (looks[i].name));

    g_string_append (markup, item);
  }

  return g_string_free (markup, FALSE);
}

static int
count_parts (MtMatrixGrid *self)
{
  return self->matrix ? (int) self->matrix->parts->len : 0;
}

static int
get_cell_size (MtMatrixGrid *self)
{
  return CLAMP (ROOM_FOR_CELLS / MAX (count_parts (self) - 1, 1), SMALLEST_CELL, LARGEST_CELL);
}

static MtPartId
id_at (MtMatrixGrid *self, int index)
{
  return g_array_index (self->matrix->parts, MtPartId, index);
}

static const MtMatrixEntry *
entry_at (MtMatrixGrid *self, int row, int column)
{
  return column >= 0 && column < row && row < count_parts (self)
           ? mt_collision_matrix_find (self->matrix,
                                       mt_part_pair (id_at (self, row), id_at (self, column)))
           : NULL;
}

const MtMatrixEntry *
mt_matrix_grid_get_chosen (MtMatrixGrid *self)
{
  return entry_at (self, self->row, self->column);
}

/* Centred in its height, and with @is_centred in the width of a cell. */
static void
draw_text (cairo_t *cairo, PangoLayout *layout, const char *text, GdkRectangle cell,
           gboolean is_centred)
{
  int width;
  int height;

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_move_to (cairo, cell.x + (is_centred ? (cell.width - width) / 2.0 : 4),
                 cell.y + (cell.height - height) / 2.0);
  pango_cairo_show_layout (cairo, layout);
}

static void
draw_row (MtMatrixGrid *self, cairo_t *cairo, PangoLayout *layout, int row)
{
  const MtCanvas canvas = mt_canvas_for_widget (GTK_WIDGET (self), cairo);
  const int size = get_cell_size (self);
  const gboolean is_chosen =
    mt_matrix_grid_get_chosen (self) && (row == self->row || row == self->column);

  for (int column = 0; column < row; column++) {
    const GdkRectangle cell = { column * size, row * size, size - 1, size - 1 };
    const MtPairState state = entry_at (self, row, column)->state;

    mt_canvas_set_colour (&canvas, looks[state].colour);
    gdk_cairo_rectangle (cairo, &cell);
    cairo_fill (cairo);
    cairo_set_source_rgba (cairo, 0, 0, 0, 0.7);
    draw_text (cairo, layout, looks[state].sign, cell, TRUE);
  }

  if (is_chosen)
    mt_canvas_set_colour (&canvas, MT_COLOUR_ACCENT);
  else
    mt_canvas_set_ink (&canvas, 1);
  draw_text (cairo, layout, mt_scene_get_part (self->scene, id_at (self, row))->name,
             (GdkRectangle){ row * size, row * size, size, size }, FALSE);
}

static void
draw (GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
  const MtCanvas canvas = mt_canvas_for_widget (GTK_WIDGET (area), cairo);
  MtMatrixGrid *self = MT_MATRIX_GRID (area);
  const int size = get_cell_size (self);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (size > 18 ? 0.9 : 0.75));
  pango_layout_set_attributes (layout, attributes);
  for (int row = 0; row < count_parts (self); row++)
    draw_row (self, cairo, layout, row);

  if (mt_matrix_grid_get_chosen (self)) {
    mt_canvas_set_ink (&canvas, 1);
    cairo_set_line_width (cairo, 2);
    cairo_rectangle (cairo, self->column * size + 1, self->row * size + 1, size - 3, size - 3);
    cairo_stroke (cairo);
  }
}

static gboolean
choose (MtMatrixGrid *self, int row, int column)
{
  if (!entry_at (self, row, column))
    return FALSE;

  self->row = row;
  self->column = column;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, chosen_signal, 0);
  return TRUE;
}

static void
on_pressed (MtMatrixGrid *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (choose (self, (int) y / get_cell_size (self), (int) x / get_cell_size (self)) &&
      n_presses == 2)
    g_signal_emit (self, activated_signal, 0);
}

static gboolean
on_key (MtMatrixGrid *self, guint key)
{
  const int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  const int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  const gboolean activates = key == GDK_KEY_space || key == GDK_KEY_Return;

  if (activates)
    g_signal_emit (self, activated_signal, 0);
  else if (!mt_matrix_grid_get_chosen (self) && (down != 0 || right != 0))
    choose (self, 1, 0);
  else if (down != 0 || right != 0)
    choose (self, self->row + down, self->column + right);

  return activates || down != 0 || right != 0;
}

void
mt_matrix_grid_show (MtMatrixGrid *self, const MtCollisionMatrix *matrix, const MtScene *scene)
{
  self->matrix = matrix;
  self->scene = scene;
  gtk_drawing_area_set_content_width (GTK_DRAWING_AREA (self),
                                      MAX (count_parts (self) - 1, 0) * get_cell_size (self) +
                                        ROOM_FOR_NAMES);
  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (self),
                                       count_parts (self) * get_cell_size (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
mt_matrix_grid_class_init (MtMatrixGridClass *klass)
{
  chosen_signal = g_signal_new ("chosen", MT_TYPE_MATRIX_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  activated_signal = g_signal_new ("activated", MT_TYPE_MATRIX_GRID, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
mt_matrix_grid_init (MtMatrixGrid *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
}

#include "render/figure.h"

#include "base/error.h"
#include "base/file.h"
#include "base/install.h"
#include "render/picture.h"

#include <cairo-svg.h>

#define FONT "Sans 14px"
#define TITLE_SIZE 1.45
#define PNG_SCALE 2

/* In pixels. */
#define MARGIN 18
#define TITLE_HEIGHT 32
#define REMARK_HEIGHT 24

void
mt_figure_free (MtFigure *figure)
{
  figure->clear (figure);
  g_free (figure->title);
  g_free (figure->remark);
  g_free (figure);
}

void
mt_figure_set_title (MtFigure *figure, const char *title)
{
  if (!title)
    return;

  g_free (figure->title);
  figure->title = g_utf8_make_valid (title, -1);
}

/* With no hinting, text is laid out alike at any size. */
MtCanvas
mt_figure_canvas_new (cairo_t *cairo)
{
  mt_install_open_bundle ();

  PangoContext *text = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (FONT);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (text, options);
  cairo_font_options_destroy (options);
  pango_context_set_font_description (text, font);
  pango_context_set_round_glyph_positions (text, FALSE);

  return (MtCanvas){ cairo, text, { 20, 20, 24, 255 } };
}

void
mt_figure_draw (const MtFigure *figure, cairo_t *cairo)
{
  const MtCanvas canvas = mt_figure_canvas_new (cairo);
  const double top = MARGIN + TITLE_HEIGHT + (figure->remark ? REMARK_HEIGHT : 0);
  const MtArea area = { MARGIN, top, figure->width - 2 * MARGIN, figure->height - top - MARGIN };
  MtLettering lettering = { figure->width / 2, MARGIN, 0.5, 0, TITLE_SIZE, area.width, FALSE };

  cairo_set_source_rgb (cairo, 1, 1, 1);
  cairo_rectangle (cairo, 0, 0, figure->width, figure->height);
  cairo_fill (cairo);

  mt_canvas_set_ink (&canvas, 1);
  mt_canvas_write (&canvas, figure->title, lettering);

  lettering.y += TITLE_HEIGHT;
  lettering.size = 1;
  mt_canvas_set_ink (&canvas, 0.7);
  mt_canvas_write (&canvas, figure->remark ? figure->remark : "", lettering);

  figure->draw (figure, &canvas, area);
  g_object_unref (canvas.text);
}

gboolean
mt_figure_check_name (const char *path, GError **error)
{
  return mt_path_has_extension (path, ".png") || mt_path_has_extension (path, ".svg") ||
         mt_path_has_extension (path, ".csv") ||
         mt_fail_at (error, path, 0, _ ("The name must end in .png, .svg or .csv."));
}

static void
draw_on (const MtFigure *figure, cairo_surface_t *surface, double scale)
{
  cairo_t *cairo = cairo_create (surface);

  cairo_scale (cairo, scale, scale);
  mt_figure_draw (figure, cairo);
  cairo_destroy (cairo);
}

static GBytes *
to_png (const MtFigure *figure, GError **error)
{
  g_autoptr (MtPicture) picture = cairo_image_surface_create (
    CAIRO_FORMAT_RGB24, (int) (PNG_SCALE * figure->width), (int) (PNG_SCALE * figure->height));

  draw_on (figure, picture, PNG_SCALE);
  return mt_picture_to_png (picture, error);
}

static GBytes *
to_svg (const MtFigure *figure)
{
  GByteArray *bytes = g_byte_array_new ();
  cairo_surface_t *surface =
    cairo_svg_surface_create_for_stream (mt_picture_append, bytes, figure->width, figure->height);

  cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
  draw_on (figure, surface, 1);
  cairo_surface_destroy (surface);
  return g_byte_array_free_to_bytes (bytes);
}

static GBytes *
to_csv (const MtFigure *figure)
{
  GString *table = g_string_new (NULL);

  figure->tabulate (figure, table);
  return g_string_free_to_bytes (g_string_append_c (table, '\n'));
}

gboolean
mt_figure_save (const MtFigure *figure, const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;

  if (mt_path_has_extension (path, ".csv"))
    bytes = to_csv (figure);
  else if (mt_path_has_extension (path, ".svg"))
    bytes = to_svg (figure);
  else if (mt_figure_check_name (path, error))
    bytes = to_png (figure, error);

  return bytes && mt_file_write (path, bytes, error);
}

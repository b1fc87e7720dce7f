#include "editor/widgets/canvas.h"

/* In pixels. */
#define LEFT_MARGIN 38
#define BOTTOM_MARGIN 16
#define MARGIN 6

MtCanvas
mt_canvas_for_widget (GtkWidget *widget, cairo_t *cairo)
{
  GdkRGBA ink;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &ink);
  return (MtCanvas){ cairo, gtk_widget_get_pango_context (widget),
                     mt_colour_from_shares (ink.red, ink.green, ink.blue, ink.alpha) };
}

MtArea
mt_area_of_widget (GtkWidget *widget)
{
  return (MtArea){ LEFT_MARGIN, MARGIN, gtk_widget_get_width (widget) - LEFT_MARGIN - 2 * MARGIN,
                   gtk_widget_get_height (widget) - BOTTOM_MARGIN - MARGIN };
}

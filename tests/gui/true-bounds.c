/* Preloaded into the editor by the tests. From version 4.10, GTK tells assistive technology where a
 * widget is by a sum that leaves out the padding of its ancestors, and counts a page of a stack
 * twice. A click would miss by up to 20 pixels. This gives it terms that add up. */
#include <gtk/gtk.h>

#if GTK_CHECK_VERSION(4, 10, 0)

/* Where its contents begin, within those of the window. */
static graphene_point_t
find_corner (GtkWidget *widget)
{
  GtkRoot *window = gtk_widget_get_root (widget);
  graphene_point_t corner;

  if (!window ||
      !gtk_widget_compute_point (widget, GTK_WIDGET (window), &GRAPHENE_POINT_INIT (0, 0), &corner))
    return GRAPHENE_POINT_INIT (0, 0);

  return corner;
}

static gboolean
get_widget_bounds (GtkAccessible *self, int *x, int *y, int *width, int *height)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkWidget *parent = gtk_widget_get_parent (widget);
  const graphene_point_t own = find_corner (widget);
  const graphene_point_t outer = parent ? find_corner (parent) : own;

  *x = (int) own.x - (int) outer.x;
  *y = (int) own.y - (int) outer.y;
  *width = gtk_widget_get_mapped (widget) ? gtk_widget_get_width (widget) : 0;
  *height = gtk_widget_get_height (widget);
  return TRUE;
}

static gboolean
get_page_bounds (GtkAccessible *self, int *x, int *y, int *width, int *height)
{
  get_widget_bounds (GTK_ACCESSIBLE (gtk_stack_page_get_child (GTK_STACK_PAGE (self))), x, y, width,
                     height);
  *x = 0;
  *y = 0;
  return TRUE;
}

static GtkAccessibleInterface *
get_interface (GType type)
{
  return g_type_interface_peek (g_type_class_ref (type), GTK_TYPE_ACCESSIBLE);
}

__attribute__ ((constructor)) static void
replace_bounds (void)
{
  g_unsetenv ("LD_PRELOAD");
  get_interface (GTK_TYPE_WIDGET)->get_bounds = get_widget_bounds;
  get_interface (GTK_TYPE_STACK_PAGE)->get_bounds = get_page_bounds;
}

#endif

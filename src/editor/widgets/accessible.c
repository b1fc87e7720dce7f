#include "editor/widgets/accessible.h"

static gboolean
wraps_button (GtkWidget *widget)
{
  return GTK_IS_DROP_DOWN (widget) || GTK_IS_MENU_BUTTON (widget) || GTK_IS_COLOR_BUTTON (widget);
}

void
mt_accessible_name (GtkWidget *widget, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);

  /* The button in a menu button takes its name from that. */
  if (wraps_button (widget) && !GTK_IS_MENU_BUTTON (widget))
    mt_accessible_name (gtk_widget_get_first_child (widget), name);
}

void
mt_accessible_name_from_tooltips (GtkWidget *root)
{
  const char *tooltip = gtk_widget_get_tooltip_text (root);

  if (tooltip && wraps_button (root))
    mt_accessible_name (root, tooltip);

  for (GtkWidget *child = gtk_widget_get_first_child (root); child;
       child = gtk_widget_get_next_sibling (child))
    mt_accessible_name_from_tooltips (child);
}

#include "editor/widgets/accessible.h"

#include "base/error.h"

static gboolean
wraps_button (GtkWidget *widget)
{
  return GTK_IS_DROP_DOWN (widget) || GTK_IS_MENU_BUTTON (widget) || GTK_IS_COLOR_BUTTON (widget);
}

static gboolean
has_short_label (GtkWidget *widget)
{
  const char *label = GTK_IS_BUTTON (widget) ? gtk_button_get_label (GTK_BUTTON (widget)) : NULL;

  return label && g_ascii_isalpha (*label) && g_utf8_strlen (label, -1) <= 2;
}

void
mt_accessible_name (GtkWidget *widget, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);

  /* The button in a menu button takes its name from that. */
  if (wraps_button (widget) && !GTK_IS_MENU_BUTTON (widget))
    mt_accessible_name (gtk_widget_get_first_child (widget), name);
}

void
mt_accessible_fix_names (GtkWidget *root)
{
  const char *tooltip = gtk_widget_get_tooltip_text (root);

  if (tooltip && wraps_button (root))
    mt_accessible_name (root, tooltip);

  if (GTK_IS_EXPANDER (root))
    mt_accessible_name (root, gtk_expander_get_label (GTK_EXPANDER (root)));

  /* These would be read twice, the first time with the underscore of their mnemonic. */
  if (GTK_IS_BUTTON (root) && gtk_button_get_use_underline (GTK_BUTTON (root)))
    gtk_accessible_reset_property (GTK_ACCESSIBLE (root), GTK_ACCESSIBLE_PROPERTY_LABEL);

  /* Newer GTK would prefer a short label, such as “cm”, to the name that a template gives. */
  if (has_short_label (root))
    gtk_accessible_reset_relation (GTK_ACCESSIBLE (root), GTK_ACCESSIBLE_RELATION_LABELLED_BY);

  /* libadwaita 1.2 has no name for the button that closes a toast. */
  if (GTK_IS_BUTTON (root) && !tooltip &&
      g_strcmp0 (gtk_button_get_icon_name (GTK_BUTTON (root)), "window-close-symbolic") == 0)
    mt_accessible_name (root, _ ("Close"));

  for (GtkWidget *child = gtk_widget_get_first_child (root); child;
       child = gtk_widget_get_next_sibling (child))
    mt_accessible_fix_names (child);
}

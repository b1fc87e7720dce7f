#include "editor/actions/part-menu.h"

#include "editor/panels/panel.h"
#include "model/ids.h"

GMenuModel *
mt_part_menu_new (void)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (MT_TEMPLATE ("part-menu"));

  return G_MENU_MODEL (g_object_ref (gtk_builder_get_object (builder, "menu")));
}

static gboolean
remove_menu (gpointer menu)
{
  gtk_widget_unparent (menu);
  return G_SOURCE_REMOVE;
}

/* The menu closes before it runs the chosen action, which it can find only through its parent. */
static void
on_closed (GtkPopover *menu)
{
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, remove_menu, g_object_ref (menu), g_object_unref);
}

void
mt_part_menu_pop_up (GtkWidget *widget, MtWorkbench *workbench, MtPartId id, double x, double y)
{
  g_autoptr (GMenuModel) model = mt_part_menu_new ();
  GtkWidget *menu = gtk_popover_menu_new_from_model (model);
  GtkWidget *panel = gtk_widget_get_ancestor (widget, MT_TYPE_PANEL);

  if (!mt_ids_contain (mt_workbench_get_selection (workbench), id))
    mt_workbench_select (workbench, id);

  gtk_widget_translate_coordinates (widget, panel, x, y, &x, &y);
  gtk_widget_set_parent (menu, panel);
  gtk_widget_set_halign (menu, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (menu), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (menu), &(const GdkRectangle){ (int) x, (int) y, 1, 1 });
  g_signal_connect (menu, "closed", G_CALLBACK (on_closed), NULL);
  gtk_popover_popup (GTK_POPOVER (menu));
}

#include "editor/panels/welcome-page.h"

#include "editor/files/recent.h"

#define RECENT_FILES 3

struct _MtWelcomePage {
  MtPanel parent_instance;

  GtkWidget *recent_box;
  GtkListBox *recent;
};

G_DEFINE_FINAL_TYPE (MtWelcomePage, mt_welcome_page, MT_TYPE_PANEL)

static GtkWidget *
row_new (const char *path)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                 "title-lines", 1, "subtitle-lines", 1, NULL);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *shown_folder = g_filename_display_name (folder);

  g_object_set (row, "title", name, "subtitle", shown_folder, NULL);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "^ay", path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "open.path");

  return row;
}

static void
mt_welcome_page_class_init (MtWelcomePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("welcome-page"));
  gtk_widget_class_bind_template_child (widget_class, MtWelcomePage, recent_box);
  gtk_widget_class_bind_template_child (widget_class, MtWelcomePage, recent);
}

static void
mt_welcome_page_init (MtWelcomePage *self)
{
  g_autoptr (GPtrArray) paths = mt_recent_list (RECENT_FILES);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_visible (self->recent_box, paths->len > 0);

  for (guint i = 0; i < paths->len; i++)
    gtk_list_box_append (self->recent, row_new (g_ptr_array_index (paths, i)));
}

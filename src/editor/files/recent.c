#include "editor/files/recent.h"

#include "base/error.h"
#include "base/file.h"
#include "base/install.h"

#define MIME_TYPE "application/x-mortise-assembly+xml"
#define MENU_LENGTH 10

void
mt_recent_add (const char *path)
{
  g_autofree char *absolute = mt_path_absolute (path);
  g_autofree char *uri = g_filename_to_uri (absolute, NULL, NULL);
  const GtkRecentData data = { .mime_type = (char *) MIME_TYPE,
                               .app_name = (char *) "Mortise",
                               .app_exec = (char *) "mortise %f" };

  gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

static int
compare_newer_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

GPtrArray *
mt_recent_list (guint most)
{
  GList *items = g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()),
                              compare_newer_first);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (const GList *link = items; link && paths->len < most; link = link->next)
    if (g_str_equal (gtk_recent_info_get_mime_type (link->data), MIME_TYPE) &&
        gtk_recent_info_exists (link->data))
      g_ptr_array_add (paths,
                       g_filename_from_uri (gtk_recent_info_get_uri (link->data), NULL, NULL));

  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);
  return paths;
}

static void
fill_menu (GMenu *menu)
{
  g_autoptr (GPtrArray) paths = mt_recent_list (MENU_LENGTH);

  g_menu_remove_all (menu);
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *name = g_filename_display_basename (g_ptr_array_index (paths, i));
    g_autoptr (GString) label = g_string_new (name);

    /* A single underscore would mark a mnemonic. */
    g_string_replace (label, "_", "__", 0);

    g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);

    g_menu_item_set_action_and_target (item, "open.path", "^ay", g_ptr_array_index (paths, i));
    g_menu_append_item (menu, item);
  }
}

GMenuModel *
mt_recent_menu_new (void)
{
  GMenu *menu = g_menu_new ();

  fill_menu (menu);
  g_signal_connect_object (gtk_recent_manager_get_default (), "changed", G_CALLBACK (fill_menu),
                           menu, G_CONNECT_SWAPPED);

  return G_MENU_MODEL (menu);
}

char *
mt_sample_find (const char *name)
{
  g_autofree char *folder = mt_install_find (MT_SAMPLES);

  return g_build_filename (folder, name, NULL);
}

gboolean
mt_sample_is (const char *path)
{
  g_autofree char *inside = mt_sample_find ("any");
  g_autofree char *absolute = mt_path_absolute (path);
  g_autofree char *relative = mt_path_relate (inside, absolute);

  return !g_str_has_prefix (relative, "../");
}

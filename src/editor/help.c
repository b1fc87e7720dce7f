#include "editor/help.h"

#include "base/error.h"
#include "base/install.h"
#include "document/libraries.h"

#include <adwaita.h>

static void
explain (GtkWindow *parent, const char *text)
{
  GtkWidget *dialog = adw_message_dialog_new (parent, _ ("The Manual Cannot Be Opened"), text);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_shown (GObject *parent, GAsyncResult *result, gpointer data)
{
  g_autofree char *path = data;
  g_autoptr (GError) error = NULL;

  if (gtk_show_uri_full_finish (GTK_WINDOW (parent), result, &error) ||
      g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_autofree char *text =
    g_strdup_printf (_ ("No web browser could be started. Open this file in one:\n%s"), path);

  explain (GTK_WINDOW (parent), text);
}

void
mt_help_show_manual (GtkWindow *parent)
{
  g_autofree char *path = mt_install_find ("doc/mortise/index.html");
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    gtk_show_uri_full (parent, uri, GDK_CURRENT_TIME, NULL, on_shown, g_steal_pointer (&path));
  else
    explain (parent,
             _ ("Mortise was installed without it. It is the folder “docs” of the source."));
}

void
mt_help_show_about (GtkWindow *parent)
{
  g_autofree char *versions = mt_help_describe_versions ();

  adw_show_about_window (
    parent, "application-name", "Mortise", "application-icon", MT_APP_ID, "version", MT_VERSION,
    "license-type", GTK_LICENSE_MIT_X11, "developer-name", _ ("The Mortise contributors"),
    "comments",
    _ (
      "Assemble robots from VRML and glTF parts. The centring probe follows Chen et al., “Robot Virtual Assembly Based on Collision Detection in Java3D”."),
    "translator-credits", _ ("translator-credits"), "debug-info", versions, NULL);
}

char *
mt_help_describe_versions (void)
{
  g_autoptr (GArray) libraries = mt_libraries_list ();
  GString *text = g_string_new ("mortise " MT_VERSION "\n");

  g_string_append_printf (text, "GTK %u.%u.%u\n", gtk_get_major_version (),
                          gtk_get_minor_version (), gtk_get_micro_version ());
  g_string_append_printf (text, "libadwaita %u.%u.%u\n", adw_get_major_version (),
                          adw_get_minor_version (), adw_get_micro_version ());

  for (guint i = 0; i < libraries->len; i++)
    g_string_append_printf (text, "%s %s\n", g_array_index (libraries, MtLibrary, i).name,
                            g_array_index (libraries, MtLibrary, i).version);

  return g_string_free (text, FALSE);
}

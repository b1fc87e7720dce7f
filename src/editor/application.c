#include "editor/application.h"

#include "base/error.h"
#include "base/install.h"
#include "editor/actions/shortcuts.h"
#include "editor/device-input.h"
#include "editor/help.h"
#include "editor/window/window.h"
#include "formats/format.h"
#include "render/renderer.h"

struct _MtApplication {
  AdwApplication parent_instance;

  GSettingsSchema *schema;
  GSettings *settings;
  MtDeviceInput *device_input;
};

G_DEFINE_FINAL_TYPE (MtApplication, mt_application, ADW_TYPE_APPLICATION)

static MtWindow *
add_window (MtApplication *self)
{
  MtWindow *window = mt_window_new (GTK_APPLICATION (self), self->settings);

  gtk_window_present (GTK_WINDOW (window));
  return window;
}

/* Each piece of work that a crash left behind gets a window. Returns whether there was any. */
static gboolean
offer_recovery (MtApplication *self)
{
  gboolean any = FALSE;

  for (MtRecovery *recovery = mt_recovery_claim (); recovery; recovery = mt_recovery_claim ()) {
    mt_window_offer_recovery (add_window (self), recovery);
    any = TRUE;
  }

  return any;
}

static void
mt_application_activate (GApplication *application)
{
  if (!offer_recovery (MT_APPLICATION (application)))
    add_window (MT_APPLICATION (application));
}

/* Each assembly gets a window; the parts join the last of them. */
static void
mt_application_open (GApplication *application, GFile **files, int count, const char *hint)
{
  MtApplication *self = MT_APPLICATION (application);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *assembly = NULL;

  for (int i = 0; i < count; i++) {
    /* Read as a path, a URL is reported as a file that does not exist, and is not fetched. */
    char *path =
      g_file_is_native (files[i]) ? g_file_get_path (files[i]) : g_file_get_uri (files[i]);

    if (!mt_format_is_robot (mt_format_from_path (path))) {
      g_ptr_array_add (paths, path);
      continue;
    }

    if (assembly)
      mt_window_open (add_window (self), (const char *[]){ assembly, NULL });
    g_free (assembly);
    assembly = path;
  }

  g_ptr_array_add (paths, g_steal_pointer (&assembly));
  g_ptr_array_add (paths, NULL);
  mt_window_open (add_window (self), (const char *const *) paths->pdata);
  offer_recovery (self);
}

static void
new_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  add_window (self);
}

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  for (const GList *link = windows; link; link = link->next)
    gtk_window_close (link->data);
}

static void
help (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mt_help_show_manual (gtk_application_get_active_window (self));
}

static void
about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  mt_help_show_about (gtk_application_get_active_window (self));
}

static void
apply_style (GSettings *settings)
{
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      (AdwColorScheme) g_settings_get_enum (settings, "style"));
}

/* Without a graphics card, GTK draws its widgets faster by itself. Under X11 it would otherwise
 * also leave new windows black. */
static void
choose_widget_renderer (GdkDisplay *display)
{
  g_autoptr (GdkGLContext) context = gdk_display_create_gl_context (display, NULL);

  if (g_getenv ("GSK_RENDERER") || !context || !gdk_gl_context_realize (context, NULL))
    return;

  gdk_gl_context_make_current (context);

  g_autofree char *driver = mt_renderer_describe_driver ();

  gdk_gl_context_clear_current ();
  if (strstr (driver, "llvmpipe"))
    g_object_set_data (G_OBJECT (display), "gsk-renderer", (gpointer) "cairo");
}

static void
mt_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = {
    { .name = "new-window", .activate = new_window },
    { .name = "quit", .activate = quit },
    { .name = "help", .activate = help },
    { .name = "about", .activate = about },
  };
  MtApplication *self = MT_APPLICATION (application);

  if (!gtk_init_check ()) {
    g_printerr ("%s\n", _ ("The editor needs a display. “mortise-cli” works without one."));
    exit (EXIT_FAILURE);
  }

  G_APPLICATION_CLASS (mt_application_parent_class)->startup (application);
  choose_widget_renderer (gdk_display_get_default ());

  self->settings = g_settings_new_full (self->schema, NULL, NULL);
  g_signal_connect (self->settings, "changed::style", G_CALLBACK (apply_style), NULL);
  apply_style (self->settings);

  g_autoptr (GAction) style = g_settings_create_action (self->settings, "style");

  g_action_map_add_action (G_ACTION_MAP (self), style);
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  mt_shortcuts_add_accelerators (GTK_APPLICATION (self));
  gtk_window_set_default_icon_name (MT_APP_ID);
  self->device_input = mt_device_input_new (GTK_APPLICATION (self));
}

static int
mt_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;

  g_autofree char *versions = mt_help_describe_versions ();

  g_print ("%s", versions);
  return EXIT_SUCCESS;
}

/* GLib looks for schemas only under the system's prefixes, so a compiled one comes with our data.
 */
MtApplication *
mt_application_new (GError **error)
{
  g_autofree char *folder = mt_install_find ("mortise/settings");
  g_autoptr (GSettingsSchemaSource) source =
    g_settings_schema_source_new_from_directory (folder, NULL, FALSE, error);

  if (!source)
    return NULL;

  MtApplication *self = g_object_new (MT_TYPE_APPLICATION, "application-id", MT_APP_ID, "flags",
                                      G_APPLICATION_HANDLES_OPEN, NULL);

  self->schema = g_settings_schema_source_lookup (source, MT_APP_ID, FALSE);
  g_application_add_main_option (G_APPLICATION (self), "version", 0, G_OPTION_FLAG_NONE,
                                 G_OPTION_ARG_NONE,
                                 _ ("Print the version, and those of the libraries"), NULL);
  g_application_set_option_context_parameter_string (G_APPLICATION (self), _ ("[FILE…]"));
  g_application_set_option_context_summary (
    G_APPLICATION (self), _ ("Open an assembly, a URDF, or part files in the editor."));

  return self;
}

static void
mt_application_finalize (GObject *object)
{
  MtApplication *self = MT_APPLICATION (object);

  g_clear_pointer (&self->device_input, mt_device_input_free);
  g_clear_object (&self->settings);
  g_settings_schema_unref (self->schema);

  G_OBJECT_CLASS (mt_application_parent_class)->finalize (object);
}

static void
mt_application_class_init (MtApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_application_finalize;
  application_class->startup = mt_application_startup;
  application_class->activate = mt_application_activate;
  application_class->open = mt_application_open;
  application_class->handle_local_options = mt_application_handle_local_options;
}

static void
mt_application_init (MtApplication *self)
{
}

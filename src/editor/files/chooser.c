#include "editor/files/chooser.h"

#include "base/error.h"
#include "base/file.h"
#include "base/install.h"
#include "formats/export/surface-file.h"
#include "formats/format.h"
#include "render/figure.h"

typedef struct {
  const char *title;
  const char *accept;
  const char *extension; /* Of what is saved; NULL if files are opened. */
} Wording;

static const Wording wordings[] = {
  [MT_CHOOSE_TO_OPEN] = { N_ ("Open"), N_ ("_Open"), NULL },
  [MT_CHOOSE_PARTS] = { N_ ("Add Parts"), N_ ("_Add"), NULL },
  [MT_CHOOSE_ONE_PART] = { N_ ("Choose the Part's File"), N_ ("_Select"), NULL },
  [MT_CHOOSE_ONE_ROBOT] = { N_ ("Choose the Robot's File"), N_ ("_Select"), NULL },
  [MT_CHOOSE_PACKAGE] = { N_ ("Choose the Package's Folder"), N_ ("_Select"), NULL },
  [MT_CHOOSE_ASSEMBLY_NAME] = { N_ ("Save As"), N_ ("_Save"), ".xml" },
  [MT_CHOOSE_FOLDER_NAME] = { N_ ("Save with Parts in a New Folder"), N_ ("_Save"), "" },
  [MT_CHOOSE_PICTURE_NAME] = { N_ ("Save a Picture"), N_ ("_Save"), ".png" },
  [MT_CHOOSE_FIGURE_NAME] = { N_ ("Save as PNG, SVG or CSV"), N_ ("_Save"), ".png" },
  [MT_CHOOSE_ANIMATION_NAME] = { N_ ("Save an Animation"), N_ ("_Save"), ".gif" },
  [MT_CHOOSE_TABLE] = { N_ ("Load a Table of Poses"), N_ ("_Open"), NULL },
  [MT_CHOOSE_TABLE_NAME] = { N_ ("Save a Table"), N_ ("_Save"), ".csv" },
  [MT_CHOOSE_MESH_NAME] = { N_ ("Save a Mesh"), N_ ("_Save"), ".stl" },
  [MT_CHOOSE_SOLID_NAME] = { N_ ("Save as STEP, or as STL"), N_ ("_Save"), ".step" },
  [MT_CHOOSE_ANY] = { N_ ("Choose a File"), N_ ("_Select"), NULL },
  [MT_CHOOSE_ANY_NAME] = { N_ ("Save As"), N_ ("_Select"), "" },
};

typedef struct {
  Wording wording;
  const MtExporter *exporter; /* Or NULL. */
  MtChoice choice;
  MtChosenFunc chosen;
  GWeakRef owner;
} Request;

static void
add_filters (GtkFileChooser *chooser, MtChoice choice)
{
  g_autoptr (GtkFileFilter) known = gtk_file_filter_new ();
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();

  gtk_file_filter_set_name (known,
                            choice != MT_CHOOSE_ONE_PART ? _ ("Robots and parts") : _ ("Parts"));
  for (const char *const *extension = mt_part_extensions; *extension; extension++)
    gtk_file_filter_add_suffix (known, *extension + 1);
  for (const char *const *extension = mt_robot_extensions;
       choice != MT_CHOOSE_ONE_PART && *extension; extension++)
    gtk_file_filter_add_suffix (known, *extension + 1);
  if (choice != MT_CHOOSE_ONE_PART)
    gtk_file_filter_add_suffix (known, "xml");

  gtk_file_filter_set_name (all, _ ("All files"));
  gtk_file_filter_add_pattern (all, "*");

  gtk_file_chooser_add_filter (chooser, known);
  gtk_file_chooser_add_filter (chooser, all);
  gtk_file_chooser_set_select_multiple (chooser, choice < MT_CHOOSE_ONE_PART);
}

static void
propose_name (GtkFileChooser *chooser, const char *near, const char *extension)
{
  g_autofree char *stem = near ? g_filename_display_basename (near) : g_strdup (_ ("robot"));

  if (*extension && g_str_has_suffix (stem, extension))
    stem[strlen (stem) - strlen (extension)] = '\0';
  else if (strrchr (stem, '.'))
    *strrchr (stem, '.') = '\0';

  g_autofree char *name = g_strconcat (stem, extension, NULL);

  gtk_file_chooser_set_current_name (chooser, name);
}

/* Of ".mjcf.xml", the last ending will do. */
static gboolean
is_complete (const Request *request, const char *path)
{
  const char *extension = request->wording.extension;

  return !extension || !*extension || mt_path_has_extension (path, strrchr (extension, '.')) ||
         (request->exporter && mt_exporter_claims (request->exporter, path)) ||
         (request->choice == MT_CHOOSE_MESH_NAME && mt_surface_file_check_name (path, NULL)) ||
         (request->choice == MT_CHOOSE_SOLID_NAME && mt_exporter_guess (path)) ||
         (request->choice == MT_CHOOSE_FIGURE_NAME && mt_figure_check_name (path, NULL));
}

/* The dialog has only asked about replacing the name as it was typed, so a completed name must be
 * free. */
static char *
complete_name (const Request *request, const char *path)
{
  const char *extension = request->wording.extension;

  if (is_complete (request, path))
    return g_strdup (path);

  char *completed = g_strconcat (path, extension, NULL);

  for (guint number = 2; g_file_test (completed, G_FILE_TEST_EXISTS); number++) {
    g_free (completed);
    completed = g_strdup_printf ("%s %u%s", path, number, extension);
  }

  return completed;
}

static void
on_response (GtkFileChooser *chooser, int response, gpointer data)
{
  g_autofree Request *request = data;
  g_autoptr (GObject) owner = g_weak_ref_get (&request->owner);
  g_autoptr (GListModel) files =
    response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (chooser) : NULL;
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; files && i < g_list_model_get_n_items (files); i++) {
    g_autoptr (GFile) file = g_list_model_get_item (files, i);

    if (g_file_peek_path (file))
      g_ptr_array_add (paths, complete_name (request, g_file_peek_path (file)));
  }

  g_ptr_array_add (paths, NULL);
  g_weak_ref_clear (&request->owner);
  gtk_native_dialog_destroy (GTK_NATIVE_DIALOG (chooser));
  g_object_unref (chooser);

  if (owner)
    request->chosen (owner, (const char *const *) paths->pdata);
}

/* Never the bundle's folder, from which it is often started: that is deleted to remove it. */
static char *
find_first_folder (void)
{
  g_autofree char *top = mt_install_find ("..");
  g_autoptr (GFile) installation = g_file_new_for_path (top);
  g_autoptr (GFile) here = g_file_new_for_path (".");

  return g_file_equal (here, installation) || g_file_has_prefix (here, installation)
           ? g_strdup (g_get_home_dir ())
           : g_file_get_path (here);
}

static void
offer_samples (GtkFileChooser *dialog)
{
  g_autofree char *path = mt_install_find (MT_SAMPLES);
  g_autoptr (GFile) folder = g_file_new_for_path (path);

  gtk_file_chooser_add_shortcut_folder (dialog, folder, NULL);
}

static void
ask (GtkWindow *parent, MtChoice choice, Request *request, const char *near, gpointer owner)
{
  const Wording *wording = &request->wording;
  const GtkFileChooserAction reading = choice == MT_CHOOSE_PACKAGE
                                         ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                         : GTK_FILE_CHOOSER_ACTION_OPEN;
  const GtkFileChooserAction action = wording->extension ? GTK_FILE_CHOOSER_ACTION_SAVE : reading;
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (_ (wording->title), parent, action,
                                                              _ (wording->accept), _ ("_Cancel"));
  g_autofree char *folder_path =
    near && g_path_is_absolute (near) ? g_path_get_dirname (near) : find_first_folder ();

  g_weak_ref_init (&request->owner, owner);

  if (action == GTK_FILE_CHOOSER_ACTION_OPEN)
    offer_samples (GTK_FILE_CHOOSER (dialog));

  /* Left to itself, and with no GVfs to list recent files, the dialog would show nothing. */
  if (g_file_test (folder_path, G_FILE_TEST_IS_DIR)) {
    g_autoptr (GFile) folder = g_file_new_for_path (folder_path);

    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  }

  if (wording->extension)
    propose_name (GTK_FILE_CHOOSER (dialog), near, wording->extension);
  else if (choice <= MT_CHOOSE_ONE_ROBOT)
    add_filters (GTK_FILE_CHOOSER (dialog), choice);

  g_signal_connect (dialog, "response", G_CALLBACK (on_response), request);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

void
mt_choose_files (GtkWindow *parent, MtChoice choice, const char *near, MtChosenFunc chosen,
                 gpointer owner)
{
  const Request request = { .wording = wordings[choice], .choice = choice, .chosen = chosen };

  ask (parent, choice, g_memdup2 (&request, sizeof request), near, owner);
}

void
mt_choose_export_name (GtkWindow *parent, const MtExporter *exporter, const char *near,
                       MtChosenFunc chosen, gpointer owner)
{
  const Request request = {
    .wording = { exporter->dialog_title, N_ ("_Export"),
                 exporter->proposed ? exporter->proposed : "" },
    .exporter = exporter,
    .chosen = chosen,
  };

  ask (parent, MT_CHOOSE_ANY_NAME, g_memdup2 (&request, sizeof request), near, owner);
}

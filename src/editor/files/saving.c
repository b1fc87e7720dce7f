#include "editor/files/saving.h"

#include "base/file.h"
#include "document/bundle.h"
#include "editor/files/chooser.h"
#include "editor/files/recent.h"
#include "editor/widgets/activity.h"
#include "editor/widgets/question.h"
#include "formats/xml/assembly.h"

struct _MtSaving {
  GSimpleActionGroup parent_instance;

  GtkWindow *window;
  MtViewport *viewport;
  MtWorkbench *workbench;
  MtDocument *document;

  char *template_name;
  gboolean is_owed; /* The last save lacks an edit that was still being built. */
  guint bundlings;  /* That are under way. */

  /* What the save that is under way is for, or NULL. */
  MtSavedFunc then;
  gpointer owner;
};

G_DEFINE_FINAL_TYPE (MtSaving, mt_saving, G_TYPE_SIMPLE_ACTION_GROUP)

static guint may_close_signal;

static void choose_name (MtSaving *self);
static void save_to (MtSaving *self, const char *given, gboolean overwrite);

static const char *
get_nearby_file (MtSaving *self)
{
  const char *path = mt_document_get_path (self->document);

  return path ? path : self->template_name;
}

static void
on_failure_answered (MtSaving *self, const char *answer)
{
  if (g_str_equal (answer, "overwrite"))
    save_to (self, mt_document_get_path (self->document), TRUE);
  else if (g_str_equal (answer, "save-as"))
    choose_name (self);
  else
    self->then = NULL;
}

static void
ask_after_failure (MtSaving *self, const GError *error)
{
  const gboolean changed = g_error_matches (error, MT_ERROR, MT_ERROR_CHANGED);
  const MtAnswer answers[] = {
    { "cancel", _ ("_Cancel"), ADW_RESPONSE_DEFAULT },
    { "save-as", _ ("Save _As…"), ADW_RESPONSE_SUGGESTED },
    { changed ? "overwrite" : NULL, _ ("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE },
    { 0 },
  };
  g_autofree char *body = g_strjoin (
    "\n\n", error->message, _ ("Your work is still open, and the file is as it was."), NULL);

  mt_question_ask (self->window,
                   changed ? _ ("Overwrite the Other Changes?") : _ ("The Assembly Was Not Saved"),
                   body, answers, G_CALLBACK (on_failure_answered), self);
}

/* In a lab, the host's own file is always current, and any other is a copy. */
static gboolean
write_file (MtSaving *self, const char *path, gboolean overwrite, GError **error)
{
  MtLabSession *lab = mt_workbench_get_lab (self->workbench);
  const MtHost *host = mt_lab_session_get_host (lab);

  if (!mt_lab_session_get_view (lab))
    return mt_document_save (self->document, path, overwrite, error);

  return (host && mt_file_is_same (path, mt_host_get_path (host))) ||
         mt_assembly_save (mt_document_get_revision (self->document), path, error);
}

static void
save_to (MtSaving *self, const char *given, gboolean overwrite)
{
  g_autofree char *path = g_strdup (given);
  g_autofree char *title = g_filename_display_basename (path);
  g_autoptr (GError) error = NULL;

  if (!write_file (self, path, overwrite, &error)) {
    ask_after_failure (self, error);
    return;
  }

  const MtSavedFunc then = self->then;

  mt_recent_add (path);
  mt_workbench_tell (self->workbench, _ ("Saved “%s”"), title);
  self->is_owed = mt_workbench_is_busy (self->workbench) && mt_document_get_path (self->document);
  if (then && !self->is_owed) {
    self->then = NULL;
    then (self->owner);
  }
}

static void
catch_up (MtSaving *self)
{
  if (!self->is_owed || mt_workbench_is_busy (self->workbench))
    return;

  self->is_owed = FALSE;
  save_to (self, mt_document_get_path (self->document), FALSE);
}

/* The dialog has already asked about replacing a file. */
static void
on_name_chosen (gpointer owner, const char *const *paths)
{
  MtSaving *self = owner;

  if (*paths)
    save_to (self, *paths, TRUE);
  else
    self->then = NULL;
}

static void
choose_name (MtSaving *self)
{
  mt_choose_files (self->window, MT_CHOOSE_ASSEMBLY_NAME, get_nearby_file (self), on_name_chosen,
                   self);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MtSaving *self = data;
  const gboolean anew = g_str_equal (g_action_get_name (G_ACTION (action)), "as");

  mt_confirm_typing (self->window);
  mt_workbench_settle (self->workbench);

  if (anew || !mt_document_get_path (self->document))
    choose_name (self);
  else
    save_to (self, mt_document_get_path (self->document), FALSE);
}

void
mt_saving_save_then (MtSaving *self, MtSavedFunc then, gpointer owner)
{
  self->then = then;
  self->owner = owner;
  g_action_group_activate_action (G_ACTION_GROUP (self), "now", NULL);
}

static void
let_close (gpointer self)
{
  g_signal_emit (self, may_close_signal, 0);
}

static void
on_close_answered (MtSaving *self, const char *answer)
{
  self->then = NULL;
  if (g_str_equal (answer, "save"))
    mt_saving_save_then (self, let_close, self);
  if (g_str_equal (answer, "discard")) {
    self->is_owed = FALSE;
    g_signal_emit (self, may_close_signal, 0);
  }
}

void
mt_saving_ask_to_close (MtSaving *self)
{
  const MtAnswer answers[] = {
    { "cancel", _ ("_Cancel"), ADW_RESPONSE_DEFAULT },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED },
    { 0 },
  };
  g_autofree char *title = mt_saving_get_title (self);
  g_autofree char *body =
    g_strdup_printf (_ ("“%s” has changes that will be lost unless they are saved."), title);

  mt_confirm_typing (self->window);
  mt_workbench_settle (self->workbench);

  if (self->bundlings > 0)
    mt_workbench_tell (self->workbench, "%s",
                       _ ("Parts are still being copied. Wait for that, or cancel it."));
  else if (mt_lab_session_is_sending (mt_workbench_get_lab (self->workbench)))
    mt_workbench_tell (self->workbench, "%s", _ ("An edit is still on its way to the host."));
  else if (mt_document_is_modified (self->document) || mt_workbench_is_busy (self->workbench))
    mt_question_ask (self->window, _ ("Save Changes?"), body, answers,
                     G_CALLBACK (on_close_answered), self);
  else
    g_signal_emit (self, may_close_signal, 0);
}

typedef struct {
  MtSaving *self;
  MtScene *scene;
  char *folder;
  GError *error;
} Bundling;

static void
run_bundle (gpointer data, const MtProgress *progress)
{
  Bundling *bundling = data;

  g_free (mt_bundle_save (bundling->scene, bundling->folder, progress, &bundling->error));
}

static void
finish_bundle (gpointer data)
{
  const Bundling *bundling = data;
  g_autofree char *name = g_filename_display_basename (bundling->folder);

  if (bundling->error)
    mt_workbench_tell (bundling->self->workbench, "%s", bundling->error->message);
  else
    mt_workbench_tell (bundling->self->workbench,
                       _ ("Saved a copy with its parts in the folder “%s”"), name);
}

static void
bundling_free (gpointer data)
{
  Bundling *bundling = data;

  bundling->self->bundlings--;
  g_object_unref (bundling->self);
  mt_scene_unref (bundling->scene);
  g_free (bundling->folder);
  g_clear_error (&bundling->error);
  g_free (bundling);
}

static void
on_folder_chosen (gpointer owner, const char *const *paths)
{
  static const MtActivityTask task = { run_bundle, finish_bundle, bundling_free, NULL };
  MtSaving *self = owner;

  if (!*paths)
    return;

  Bundling *bundling = g_new (Bundling, 1);

  self->bundlings++;
  *bundling =
    (Bundling){ g_object_ref (self), mt_scene_ref (mt_workbench_get_revision (self->workbench)),
                g_strdup (*paths), NULL };
  mt_activity_start (self->window, _ ("Copying parts…"), &task, bundling);
}

static void
save_with_parts (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MtSaving *self = data;

  mt_choose_files (self->window, MT_CHOOSE_FOLDER_NAME, get_nearby_file (self), on_folder_chosen,
                   self);
}

static void
on_picture_chosen (gpointer owner, const char *const *paths)
{
  MtSaving *self = owner;
  g_autoptr (GError) error = NULL;

  if (!*paths)
    return;

  g_autoptr (GBytes) png = mt_viewport_take_picture (self->viewport, &error);
  g_autofree char *name = g_filename_display_basename (*paths);

  if (png && mt_file_write (*paths, png, &error))
    mt_workbench_tell (self->workbench, _ ("Saved “%s”"), name);
  else
    mt_workbench_tell (self->workbench, "%s", error->message);
}

static void
save_picture (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MtSaving *self = data;

  mt_choose_files (self->window, MT_CHOOSE_PICTURE_NAME, get_nearby_file (self), on_picture_chosen,
                   self);
}

void
mt_saving_set_template (MtSaving *self, const char *path)
{
  g_free (self->template_name);
  self->template_name = path ? g_path_get_basename (path) : NULL;
}

char *
mt_saving_get_title (MtSaving *self)
{
  const char *path = get_nearby_file (self);

  return path ? g_filename_display_basename (path) : g_strdup (_ ("New Assembly"));
}

MtSaving *
mt_saving_new (GtkWindow *window, MtViewport *viewport)
{
  static const GActionEntry entries[] = {
    { .name = "now", .activate = save },
    { .name = "as", .activate = save },
    { .name = "with-parts", .activate = save_with_parts },
    { .name = "picture", .activate = save_picture },
  };
  MtSaving *self = g_object_new (MT_TYPE_SAVING, NULL);

  self->window = window;
  self->viewport = viewport;
  self->workbench = mt_panel_get_workbench (viewport);
  self->document = mt_workbench_get_document (self->workbench);
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self->workbench, "changed", G_CALLBACK (catch_up), self,
                           G_CONNECT_SWAPPED);

  return self;
}

static void
mt_saving_finalize (GObject *object)
{
  g_free (MT_SAVING (object)->template_name);

  G_OBJECT_CLASS (mt_saving_parent_class)->finalize (object);
}

static void
mt_saving_class_init (MtSavingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mt_saving_finalize;

  may_close_signal = g_signal_new ("may-close", MT_TYPE_SAVING, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
}

static void
mt_saving_init (MtSaving *self)
{
}

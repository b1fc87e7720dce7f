#include "editor/files/sharing.h"

#include "base/user.h"
#include "document/load.h"
#include "editor/widgets/activity.h"
#include "editor/widgets/question.h"
#include "editor/window/share-window.h"
#include "ops/lab-calls.h"

struct _MtSharing {
  GSimpleActionGroup parent_instance;

  GtkWindow *window;
  MtWorkbench *workbench;
  MtSaving *saving;
  GSettings *settings;
  GtkWindow *controls; /* A weak pointer. */
};

G_DEFINE_FINAL_TYPE (MtSharing, mt_sharing, G_TYPE_SIMPLE_ACTION_GROUP)

static guint joined_signal;

/* A lab to enter in the background, and what came of it. */
typedef struct {
  MtSharing *self;
  char *name;
  char *path; /* Of the assembly to share, or else */
  char *invitation;

  MtHost *host;
  MtGuest *guest;
  MtWarnings *warnings;
  GError *error;
} Entering;

static void
entering_free (gpointer data)
{
  Entering *entering = data;

  g_clear_pointer (&entering->guest, mt_guest_unref);
  g_clear_pointer (&entering->host, mt_host_free);
  g_free (entering->name);
  g_free (entering->path);
  g_free (entering->invitation);
  g_ptr_array_unref (entering->warnings);
  g_clear_error (&entering->error);
  g_free (entering);
}

/* Each window is a person of its own. */
static void
run_entering (gpointer data, const MtProgress *progress)
{
  Entering *entering = data;
  g_autofree char *identity = mt_secret_new ();
  MtInvitation invitation;

  if (entering->path)
    entering->host = mt_host_start (entering->path, (MtHostOptions){ .run = mt_lab_run_commands },
                                    entering->warnings, &entering->error);
  else
    mt_invitation_parse (entering->invitation, &invitation, &entering->error);
  if (entering->error)
    return;

  if (entering->host)
    invitation = mt_host_get_own_invitation (entering->host);
  entering->guest = mt_guest_join (&invitation,
                                   (MtGuestOptions){ entering->name, identity, entering->path,
                                                     progress->cancellable, .keeps_up = TRUE },
                                   &entering->error);

  g_autoptr (MtLabView) view = entering->guest ? mt_guest_look (entering->guest) : NULL;

  if (view)
    mt_load_prepare (view->scene, progress);
}

static void
show_controls (MtSharing *self)
{
  if (!self->controls)
    g_set_weak_pointer (&self->controls, mt_share_window_new (self->window, self->workbench));
  gtk_window_present (self->controls);
}

static void
finish_sharing (gpointer data)
{
  Entering *entering = data;
  MtWorkbench *workbench = entering->self->workbench;
  MtDocument *document = mt_workbench_get_document (workbench);
  g_autofree char *warnings = mt_warnings_join (entering->warnings);

  if (entering->error || mt_document_is_modified (document) ||
      g_strcmp0 (mt_document_get_path (document), entering->path) != 0) {
    mt_workbench_tell (workbench, "%s",
                       entering->error ? entering->error->message
                                       : _ ("The assembly was edited meanwhile. Share it again."));
    return;
  }

  g_autoptr (MtLabView) view = mt_guest_look (entering->guest);

  mt_workbench_start_over (workbench, view->scene, (MtDocumentSource){ .path = entering->path });
  mt_lab_session_enter (mt_workbench_get_lab (workbench), g_steal_pointer (&entering->guest),
                        g_steal_pointer (&entering->host));
  if (*warnings)
    mt_workbench_tell (workbench, "%s", warnings);
  show_controls (entering->self);
}

static void ask_to_join (MtSharing *self, const char *invitation, const char *problem);

static void
finish_joining (gpointer data)
{
  const Entering *entering = data;

  if (entering->error)
    ask_to_join (entering->self, entering->invitation, entering->error->message);
  else
    g_signal_emit (entering->self, joined_signal, 0, entering->guest);
}

static char *
get_name (MtSharing *self)
{
  g_autofree char *name = g_settings_get_string (self->settings, "name");

  return *name ? g_steal_pointer (&name) : mt_user_get_name ();
}

static void
start_entering (MtSharing *self, const char *path, const char *invitation)
{
  static const MtActivityTask sharing = { run_entering, finish_sharing, entering_free, NULL };
  static const MtActivityTask joining = { run_entering, finish_joining, entering_free, NULL };
  const Entering entering = { self, get_name (self), g_strdup (path), g_strdup (invitation),
                              .warnings = mt_warnings_new () };

  mt_activity_start (self->window, path ? _ ("Opening the lab…") : _ ("Joining…"),
                     path ? &sharing : &joining, g_memdup2 (&entering, sizeof entering));
}

static void
remember_name (MtSharing *self, AdwMessageDialog *dialog)
{
  g_autofree char *name = g_strstrip (g_strdup (mt_question_read_field (dialog, "name")));

  g_settings_set_string (self->settings, "name", name);
}

static void
add_name_field (MtSharing *self, AdwMessageDialog *dialog)
{
  g_autofree char *name = get_name (self);

  gtk_entry_set_max_length (
    GTK_ENTRY (mt_question_add_field (dialog, "name", _ ("Your name"), name)), MT_MAX_NAME_LENGTH);
}

static void
share_saved (gpointer data)
{
  MtSharing *self = data;

  start_entering (self, mt_document_get_path (mt_workbench_get_document (self->workbench)), NULL);
}

static void
on_share_answered (MtSharing *self, const char *answer, AdwMessageDialog *dialog)
{
  MtDocument *document = mt_workbench_get_document (self->workbench);

  if (!g_str_equal (answer, "share"))
    return;

  remember_name (self, dialog);
  if (mt_document_get_path (document) && !mt_document_is_modified (document))
    share_saved (self);
  else
    mt_saving_save_then (self->saving, share_saved, self);
}

static void
share (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MtSharing *self = data;
  MtDocument *document = mt_workbench_get_document (self->workbench);
  MtLabSession *lab = mt_workbench_get_lab (self->workbench);
  const gboolean is_saved = mt_document_get_path (document) && !mt_document_is_modified (document);
  const MtAnswer answers[] = {
    { "cancel", _ ("_Cancel"), ADW_RESPONSE_DEFAULT },
    { "share", is_saved ? _ ("_Share") : _ ("Save and _Share"), ADW_RESPONSE_SUGGESTED },
    { 0 },
  };

  if (mt_lab_session_get_host (lab))
    show_controls (self);
  else if (mt_lab_session_get_view (lab))
    mt_workbench_tell (self->workbench, "%s", _ ("Only the host can invite others."));
  else
    add_name_field (
      self,
      mt_question_ask (
        self->window, _ ("Share This Assembly?"),
        _ (
          "Those whom you invite work on it with you, and every edit is saved to its file at once."),
        answers, G_CALLBACK (on_share_answered), self));
}

static void
on_join_answered (MtSharing *self, const char *answer, AdwMessageDialog *dialog)
{
  if (!g_str_equal (answer, "join"))
    return;

  remember_name (self, dialog);
  start_entering (self, NULL, mt_question_read_field (dialog, "invitation"));
}

/* Even a file that holds an invitation is followed only once the user has agreed. */
static void
ask_to_join (MtSharing *self, const char *invitation, const char *problem)
{
  const MtAnswer answers[] = {
    { "cancel", _ ("_Cancel"), ADW_RESPONSE_DEFAULT },
    { "join", _ ("_Join"), ADW_RESPONSE_SUGGESTED },
    { 0 },
  };
  AdwMessageDialog *dialog =
    mt_question_ask (self->window, _ ("Join a Lab"),
                     problem ? problem : _ ("Paste the invitation that the host has sent you."),
                     answers, G_CALLBACK (on_join_answered), self);

  mt_question_add_field (dialog, "invitation", _ ("Invitation"), invitation);
  add_name_field (self, dialog);
}

static void
join (GSimpleAction *action, GVariant *invitation, gpointer self)
{
  ask_to_join (self, g_variant_get_string (invitation, NULL), NULL);
}

static void
leave (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const MtSharing *self = data;
  MtLabSession *lab = mt_workbench_get_lab (self->workbench);
  const gboolean is_host = mt_lab_session_get_host (lab) != NULL;

  if (!mt_lab_session_get_view (lab))
    return;

  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.escape", NULL);
  mt_workbench_select (self->workbench, MT_NO_PART);
  mt_lab_session_leave (lab);
  mt_workbench_tell (self->workbench, "%s",
                     is_host ? _ ("Sharing has stopped. The file has every edit.")
                             : _ ("You have left the lab. This is now your own copy."));
}

MtSharing *
mt_sharing_new (GtkWindow *window, MtWorkbench *workbench, MtSaving *saving, GSettings *settings)
{
  static const GActionEntry entries[] = {
    { .name = "share", .activate = share },
    { .name = "join", .activate = join, .parameter_type = "s" },
    { .name = "leave", .activate = leave },
  };
  MtSharing *self = g_object_new (MT_TYPE_SHARING, NULL);

  self->window = window;
  self->workbench = workbench;
  self->saving = saving;
  self->settings = settings;
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  return self;
}

static void
mt_sharing_finalize (GObject *object)
{
  g_clear_weak_pointer (&MT_SHARING (object)->controls);

  G_OBJECT_CLASS (mt_sharing_parent_class)->finalize (object);
}

static void
mt_sharing_class_init (MtSharingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mt_sharing_finalize;

  joined_signal = g_signal_new ("joined", MT_TYPE_SHARING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
mt_sharing_init (MtSharing *self)
{
}

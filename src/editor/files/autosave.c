#include "editor/files/autosave.h"

#include "document/load.h"
#include "editor/widgets/activity.h"

#include "editor/widgets/question.h"

/* The most work that a crash can lose. */
#define DELAY_MS 1000

struct _MtAutosave {
  GObject parent_instance;

  GtkWindow *window;
  MtWorkbench *workbench;
  MtDocument *document;

  MtRecovery *recovery;
  MtScene *stored; /* What the copy holds, or NULL if there is none. */
  guint timer;
  gboolean has_complained;

  MtRecovery *offered;
};

G_DEFINE_FINAL_TYPE (MtAutosave, mt_autosave, G_TYPE_OBJECT)

static gboolean
store (gpointer data)
{
  MtAutosave *self = data;
  const MtScene *scene = mt_document_get_revision (self->document);
  g_autofree char *failure = mt_recovery_take_failure (self->recovery);

  if (failure && !self->has_complained)
    mt_workbench_tell (self->workbench, _ ("Autosave is not working, so save often. %s"), failure);
  self->has_complained |= failure != NULL;

  if (scene == self->stored) {
    self->timer = 0;
    return G_SOURCE_REMOVE;
  }

  mt_scene_advance (&self->stored, mt_scene_ref (scene));
  mt_recovery_store (self->recovery, scene, mt_document_get_path (self->document),
                     mt_document_get_fingerprint (self->document));

  /* One more round, to learn how it went. */
  return G_SOURCE_CONTINUE;
}

static void
discard (MtAutosave *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);

  if (self->stored)
    mt_recovery_discard (self->recovery);
  g_clear_pointer (&self->stored, mt_scene_unref);
}

static void
on_changed (MtAutosave *self)
{
  if (!mt_document_is_modified (self->document))
    discard (self);
  else if (!self->timer && self->stored != mt_document_get_revision (self->document))
    self->timer = g_timeout_add (DELAY_MS, store, self);
}

typedef struct {
  MtAutosave *self;
  MtRecovery *recovery;
  MtLoad *load;
} Restoring;

static void
run_restore (gpointer data, const MtProgress *progress)
{
  Restoring *restoring = data;

  restoring->load = mt_load_files (
    (const char *[]){ mt_recovery_get_file (restoring->recovery), NULL }, 0, progress);
}

/* The copy becomes this window's own, so that there is no moment without one. */
static void
finish_restore (gpointer data)
{
  Restoring *restoring = data;
  MtAutosave *self = restoring->self;
  g_autofree char *report = mt_warnings_join (restoring->load->report);

  if (*report)
    mt_workbench_tell (self->workbench, "%s", report);
  if (!restoring->load->assembly_path || mt_document_is_modified (self->document))
    return;

  mt_recovery_free (self->recovery);
  self->recovery = g_steal_pointer (&restoring->recovery);
  self->stored = mt_scene_ref (restoring->load->scene);

  mt_workbench_start_over (
    self->workbench, restoring->load->scene,
    (MtDocumentSource){ .path = mt_recovery_get_path (self->recovery),
                        .fingerprint = mt_recovery_get_fingerprint (self->recovery),
                        .is_recovered = TRUE });
  mt_workbench_fit (self->workbench, TRUE);
}

static void
restoring_free (gpointer data)
{
  Restoring *restoring = data;

  g_clear_pointer (&restoring->recovery, mt_recovery_free);
  g_clear_pointer (&restoring->load, mt_load_free);
  g_free (restoring);
}

/* "Later" keeps hold of the copy, so that it is offered again only at the next start. */
static void
on_answered (MtAutosave *self, const char *answer)
{
  static const MtActivityTask task = { run_restore, finish_restore, restoring_free, NULL };

  if (g_str_equal (answer, "discard"))
    mt_recovery_discard (self->offered);

  if (g_str_equal (answer, "recover")) {
    Restoring *restoring = g_new (Restoring, 1);

    *restoring = (Restoring){ self, g_steal_pointer (&self->offered), NULL };
    mt_activity_start (self->window, _ ("Loading…"), &task, restoring);
  }
}

/* A dialog takes its size and place from its window, so it waits until that has them. */
static gboolean
ask_when_shown (GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
  MtAutosave *self = data;

  if (gtk_widget_get_width (window) == 0)
    return G_SOURCE_CONTINUE;

  const MtAnswer answers[] = {
    { "later", _ ("_Later"), ADW_RESPONSE_DEFAULT },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "recover", _ ("_Recover"), ADW_RESPONSE_SUGGESTED },
    { 0 },
  };
  const char *path = mt_recovery_get_path (self->offered);
  g_autofree char *name = path ? g_filename_display_basename (path) : g_strdup (_ ("New Assembly"));
  g_autofree char *body =
    g_strdup_printf (_ ("Mortise ended before the changes to “%s” were saved."), name);

  mt_question_ask (self->window, _ ("Recover Unsaved Work?"), body, answers,
                   G_CALLBACK (on_answered), self);
  return G_SOURCE_REMOVE;
}

void
mt_autosave_offer_recovery (MtAutosave *self, MtRecovery *recovery)
{
  self->offered = recovery;
  gtk_widget_add_tick_callback (GTK_WIDGET (self->window), ask_when_shown, self, NULL);
}

void
mt_autosave_finish (MtAutosave *self)
{
  g_signal_handlers_disconnect_by_data (self->document, self);
  discard (self);

  /* This waits for the copy to be gone, since the program may be about to end. */
  g_clear_pointer (&self->recovery, mt_recovery_free);
}

MtAutosave *
mt_autosave_new (GtkWindow *window, MtWorkbench *workbench)
{
  MtAutosave *self = g_object_new (MT_TYPE_AUTOSAVE, NULL);

  self->window = window;
  self->workbench = workbench;
  self->document = mt_workbench_get_document (workbench);
  self->recovery = mt_recovery_new ();
  g_signal_connect_object (self->document, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);

  return self;
}

static void
mt_autosave_finalize (GObject *object)
{
  MtAutosave *self = MT_AUTOSAVE (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->recovery, mt_recovery_free);
  g_clear_pointer (&self->offered, mt_recovery_free);
  g_clear_pointer (&self->stored, mt_scene_unref);

  G_OBJECT_CLASS (mt_autosave_parent_class)->finalize (object);
}

static void
mt_autosave_class_init (MtAutosaveClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mt_autosave_finalize;
}

static void
mt_autosave_init (MtAutosave *self)
{
}

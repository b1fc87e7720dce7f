#include "editor/widgets/activity.h"

#include "editor/panels/panel.h"

/* The bar is brought up to date this often, and so stays hidden for a job that is quicker. */
#define TICK_MS 150

typedef struct {
  MtActivity *activity; /* NULL once it has been cancelled. */
  char *title;
  const MtActivityTask *task;
  gpointer data;
  GCancellable *cancellable;
  int thousandths; /* Atomic. */
} Entry;

struct _MtActivity {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkProgressBar *bar;

  GQueue entries; /* The first is running. */
  guint tick;
  gboolean is_finishing;
};

G_DEFINE_FINAL_TYPE (MtActivity, mt_activity, GTK_TYPE_BOX)

static void start_next (MtActivity *self);

static void
entry_free (Entry *entry)
{
  entry->task->free (entry->data);
  g_object_unref (entry->cancellable);
  g_free (entry->title);
  g_free (entry);
}

static void
report (double share, gpointer data)
{
  Entry *entry = data;

  g_atomic_int_set (&entry->thousandths, (int) (1000 * share));
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Entry *entry = data;
  const MtProgress progress = { .cancellable = entry->cancellable,
                                .report = report,
                                .data = entry };

  entry->task->run (entry->data, &progress);
  g_task_return_boolean (task, TRUE);
}

static void
finish (GObject *source, GAsyncResult *result, gpointer data)
{
  Entry *entry = data;

  if (entry->activity) {
    g_autoptr (MtActivity) self = g_object_ref (entry->activity);

    /* The next begins with what this one has done. */
    g_queue_pop_head (&self->entries);
    g_clear_handle_id (&self->tick, g_source_remove);
    self->is_finishing = TRUE;
    entry->task->done (entry->data);
    self->is_finishing = FALSE;
    start_next (self);
  }

  entry_free (entry);
}

static gboolean
on_tick (gpointer data)
{
  MtActivity *self = data;
  Entry *entry = g_queue_peek_head (&self->entries);
  const int thousandths = g_atomic_int_get (&entry->thousandths);

  gtk_label_set_label (self->title, entry->title);
  gtk_widget_show (GTK_WIDGET (self));

  if (thousandths > 0)
    gtk_progress_bar_set_fraction (self->bar, thousandths / 1000.0);
  else
    gtk_progress_bar_pulse (self->bar);

  return G_SOURCE_CONTINUE;
}

static void
start_next (MtActivity *self)
{
  Entry *entry = g_queue_peek_head (&self->entries);

  /* Between two jobs it stays, so that Cancel does not slip from under a click. */
  g_clear_handle_id (&self->tick, g_source_remove);
  if (!entry) {
    gtk_widget_hide (GTK_WIDGET (self));
    return;
  }

  g_autoptr (GTask) task = g_task_new (NULL, NULL, finish, entry);

  if (entry->task->begin)
    entry->task->begin (entry->data);

  self->tick = g_timeout_add (TICK_MS, on_tick, self);
  g_task_set_task_data (task, entry, NULL);
  g_task_run_in_thread (task, run_in_thread);
}

void
mt_activity_start (gpointer widget, const char *title, const MtActivityTask *task, gpointer data)
{
  MtActivity *self = g_object_get_data (G_OBJECT (gtk_widget_get_root (widget)), "activity");
  Entry *entry = g_new (Entry, 1);

  *entry = (Entry){ self, g_strdup (title), task, data, g_cancellable_new (), 0 };
  (self->is_finishing ? g_queue_push_head : g_queue_push_tail) (&self->entries, entry);

  if (self->entries.length == 1 && !self->is_finishing)
    start_next (self);
}

/* A library that is reading one large file cannot be stopped, so the job is left to end unseen. */
static void
on_cancel (MtActivity *self)
{
  Entry *running = g_queue_pop_head (&self->entries);

  if (running) {
    running->activity = NULL;
    g_cancellable_cancel (running->cancellable);
  }

  g_queue_clear_full (&self->entries, (GDestroyNotify) entry_free);
  start_next (self);
}

static void
mt_activity_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (mt_activity_parent_class)->root (widget);

  g_object_set_data (G_OBJECT (gtk_widget_get_root (widget)), "activity", widget);
}

static void
mt_activity_unroot (GtkWidget *widget)
{
  on_cancel (MT_ACTIVITY (widget));

  GTK_WIDGET_CLASS (mt_activity_parent_class)->unroot (widget);
}

static void
mt_activity_class_init (MtActivityClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->root = mt_activity_root;
  widget_class->unroot = mt_activity_unroot;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("activity"));
  gtk_widget_class_bind_template_child (widget_class, MtActivity, title);
  gtk_widget_class_bind_template_child (widget_class, MtActivity, bar);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
}

static void
mt_activity_init (MtActivity *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

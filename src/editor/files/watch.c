#include "editor/files/watch.h"

#include "formats/mesh-files.h"

#include <gio/gio.h>

/* An exporter writes a file in several goes. */
#define QUIET_MS 700

struct _MtWatch {
  GObject parent_instance;

  MtDocument *document;
  MtScene *watched;
  GHashTable *monitors; /* By path. */
  GHashTable *changed;  /* Paths. */
  guint timer;
};

G_DEFINE_FINAL_TYPE (MtWatch, mt_watch, G_TYPE_OBJECT)

static guint stale_signal;

static gboolean
announce (gpointer data)
{
  MtWatch *self = data;
  g_autofree gpointer *paths = g_hash_table_get_keys_as_array (self->changed, NULL);

  self->timer = 0;
  g_signal_emit (self, stale_signal, 0, paths);
  g_hash_table_remove_all (self->changed);

  return G_SOURCE_REMOVE;
}

static void
on_file_changed (MtWatch *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT && event != G_FILE_MONITOR_EVENT_CREATED)
    return;

  g_hash_table_add (self->changed, g_file_get_path (file));
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add (QUIET_MS, announce, self);
}

static GFileMonitor *
start_monitor (MtWatch *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor)
    g_signal_connect_object (monitor, "changed", G_CALLBACK (on_file_changed), self,
                             G_CONNECT_SWAPPED);

  return monitor;
}

static GHashTable *
monitors_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
}

static void
on_document_changed (MtWatch *self)
{
  const MtScene *scene = mt_document_get_revision (self->document);

  if (scene == self->watched)
    return;

  g_autoptr (GPtrArray) paths = mt_scene_list_files (scene);
  g_autoptr (GHashTable) before = self->monitors;

  mt_scene_advance (&self->watched, mt_scene_ref (scene));
  self->monitors = monitors_new ();

  for (guint i = 0; i < paths->len; i++) {
    const char *path = g_ptr_array_index (paths, i);
    GFileMonitor *kept = g_hash_table_lookup (before, path);
    GFileMonitor *monitor = kept ? g_object_ref (kept) : start_monitor (self, path);

    if (monitor)
      g_hash_table_insert (self->monitors, g_strdup (path), monitor);
  }
}

MtWatch *
mt_watch_new (MtDocument *document)
{
  MtWatch *self = g_object_new (MT_TYPE_WATCH, NULL);

  self->document = document;
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);

  return self;
}

static void
mt_watch_finalize (GObject *object)
{
  MtWatch *self = MT_WATCH (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->watched, mt_scene_unref);
  g_hash_table_unref (self->monitors);
  g_hash_table_unref (self->changed);

  G_OBJECT_CLASS (mt_watch_parent_class)->finalize (object);
}

static void
mt_watch_class_init (MtWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mt_watch_finalize;

  stale_signal = g_signal_new ("stale", MT_TYPE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_STRV);
}

static void
mt_watch_init (MtWatch *self)
{
  self->monitors = monitors_new ();
  self->changed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

#include "editor/files/exporting.h"

#include "base/file.h"
#include "editor/files/chooser.h"
#include "editor/widgets/activity.h"
#include "export/export.h"
#include "export/findings.h"

struct _MtExporting {
  GSimpleActionGroup parent_instance;

  GtkWindow *window;
  MtWorkbench *workbench;
  MtSaving *saving;

  const MtExporter *exporter; /* That the dialog is open for. */
  char *last_path;
};

G_DEFINE_FINAL_TYPE (MtExporting, mt_exporting, G_TYPE_SIMPLE_ACTION_GROUP)

typedef struct {
  MtWorkbench *workbench;
  MtScene *scene;
  char *path;
  const MtExporter *exporter;
  MtExport *export;
  GError *error;
} Order;

static void
order_free (gpointer data)
{
  Order *order = data;

  mt_scene_unref (order->scene);
  g_free (order->path);
  g_clear_pointer (&order->export, mt_export_free);
  g_clear_error (&order->error);
  g_free (order);
}

static void
run_export (gpointer data, const MtProgress *progress)
{
  Order *order = data;

  order->export = mt_export (order->scene, order->path,
                             (MtExportOptions){ .exporter = order->exporter, .progress = progress },
                             &order->error);
}

/* The findings of the readiness check are on the page already; the check's are new. */
static void
finish_export (gpointer data)
{
  const Order *order = data;
  const MtExport *export = order->export;

  if (!export) {
    mt_workbench_tell (order->workbench, "%s", order->error->message);
    return;
  }

  g_autofree char *name = g_filename_display_basename (order->path);
  g_autofree char *check = mt_export_describe_check (export);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, _ ("Exported “%s”."), name);
  g_string_append_printf (text, " %s", check);
  for (guint i = export->n_foreseen; i < export->findings->len; i++)
    g_string_append_printf (text, "\n%s", g_array_index (export->findings, MtFinding, i).text);

  mt_workbench_tell (order->workbench, "%s", text->str);
}

static void
on_chosen (gpointer owner, const char *const *paths)
{
  static const MtActivityTask exporting = { run_export, finish_export, order_free, NULL };
  MtExporting *self = owner;
  const char *own = mt_document_get_path (mt_workbench_get_document (self->workbench));

  if (!*paths)
    return;
  if (own && mt_file_is_same (own, *paths)) {
    mt_workbench_tell (self->workbench, "%s",
                       _ ("That is the assembly's own file. Export under another name."));
    return;
  }

  Order *order = g_new (Order, 1);

  g_free (self->last_path);
  self->last_path = g_strdup (*paths);
  *order = (Order){ .workbench = self->workbench,
                    .scene = mt_scene_ref (mt_workbench_get_revision (self->workbench)),
                    .path = g_strdup (*paths),
                    .exporter = self->exporter };
  mt_activity_start (self->window, _ ("Exporting…"), &exporting, order);
}

static void
export_as (GSimpleAction *action, GVariant *format, gpointer data)
{

  MtExporting *self = data;
  const char *path = mt_document_get_path (mt_workbench_get_document (self->workbench));
  g_autofree char *title = mt_saving_get_title (self->saving);

  self->exporter = mt_exporter_find (g_variant_get_string (format, NULL));
  if (!self->exporter)
    return;

  if (self->last_path)
    path = self->last_path;
  mt_choose_export_name (self->window, self->exporter, path ? path : title, on_chosen, self);
}

MtExporting *
mt_exporting_new (GtkWindow *window, MtWorkbench *workbench, MtSaving *saving)
{
  static const GActionEntry entry = { .name = "as", .activate = export_as, .parameter_type = "s" };
  MtExporting *self = g_object_new (MT_TYPE_EXPORTING, NULL);

  self->window = window;
  self->workbench = workbench;
  self->saving = saving;
  g_action_map_add_action_entries (G_ACTION_MAP (self), &entry, 1, self);

  return self;
}

static void
mt_exporting_finalize (GObject *object)
{
  g_free (MT_EXPORTING (object)->last_path);

  G_OBJECT_CLASS (mt_exporting_parent_class)->finalize (object);
}

static void
mt_exporting_class_init (MtExportingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mt_exporting_finalize;
}

static void
mt_exporting_init (MtExporting *self)
{
}

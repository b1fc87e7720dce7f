#include "editor/panels/record-panel.h"

#include "edit/path.h"
#include "editor/jobs/slow-edit.h"
#include "ops/recording.h"

struct _MtRecordPanel {
  MtPanel parent_instance;

  GtkWidget *idle;
  GtkWidget *busy;
  GtkLabel *advice;
  GtkWidget *forget;

  gboolean puts_in;
};

G_DEFINE_FINAL_TYPE (MtRecordPanel, mt_record_panel, MT_TYPE_PANEL)

static MtPathRecorder *
get_recorder (MtRecordPanel *self)
{
  return mt_workbench_get_recorder (mt_panel_get_workbench (self));
}

static void
refresh (MtPanel *panel)
{
  MtRecordPanel *self = MT_RECORD_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtPart *active = mt_workbench_get_active (workbench);
  const MtPathRecorder *recorder = get_recorder (self);

  gtk_widget_set_visible (self->idle, !recorder->way);
  gtk_widget_set_visible (self->busy, recorder->way != NULL);
  gtk_widget_set_visible (self->forget, active && active->path);

  if (recorder->way) {
    g_autofree char *advice = g_strdup_printf (
      self->puts_in ? _ ("Move and turn “%s” into its place.")
                    : _ ("Move and turn “%s” until it is out. It will go back to its place."),
      mt_scene_get_part (mt_workbench_get_scene (workbench), recorder->recorded)->name);

    gtk_label_set_label (self->advice, advice);
  }
}

static void
record (MtRecordPanel *self, MtPartId id)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);

  mt_path_recorder_record (get_recorder (self), mt_workbench_get_revision (workbench), id);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.start", "s",
                              id == MT_NO_PART ? "select" : "move");
  mt_workbench_notify (workbench);
}

static void
start (MtRecordPanel *self, gboolean puts_in)
{
  const MtPart *active = mt_workbench_get_active (mt_panel_get_workbench (self));

  if (!active) {
    mt_workbench_tell (mt_panel_get_workbench (self), "%s",
                       _ ("First select the part that is to move."));
    return;
  }

  if (!get_recorder (self)->is_solid)
    gtk_widget_activate_action (GTK_WIDGET (self), "view.solid", NULL);

  self->puts_in = puts_in;
  record (self, active->id);
}

static void
on_take_out (MtRecordPanel *self)
{
  start (self, FALSE);
}

static void
on_put_in (MtRecordPanel *self)
{
  start (self, TRUE);
}

static void
on_cancel (MtRecordPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtPathRecorder *recorder = get_recorder (self);
  g_autoptr (GError) error = NULL;

  if (recorder->way && recorder->way->len > 1)
    mt_workbench_pose (workbench,
                       mt_edit_put_back (mt_workbench_get_revision (workbench), recorder->start,
                                         recorder->recorded, &error),
                       &error, NULL);

  record (self, MT_NO_PART);
}

static void
on_finish (MtRecordPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtPathRecorder *recorder = get_recorder (self);
  g_autoptr (MtScript) script = mt_script_new ();
  g_autoptr (GError) error = NULL;

  if (!recorder->way)
    return;

  if (!mt_record_path (script, mt_workbench_get_revision (workbench), recorder->start,
                       recorder->recorded, recorder->way, self->puts_in, &error))
    mt_workbench_tell (workbench, "%s", error->message);
  else if (mt_workbench_run (workbench, script, NULL))
    record (self, MT_NO_PART);
}

static void
on_plan (MtRecordPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  g_autoptr (MtScript) script = mt_script_new ();

  if (!mt_workbench_get_active (workbench)) {
    mt_workbench_tell (workbench, "%s", _ ("First select the part that is to move."));
    return;
  }

  mt_script_add (script, mt_workbench_get_revision (workbench), "path %P --plan",
                 mt_workbench_get_active (workbench)->id);
  mt_slow_edit_start (self, workbench, _ ("Planning…"), mt_run_new (script, 0), NULL);
}

static void
on_forget (MtRecordPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);

  if (mt_workbench_get_active (workbench))
    mt_workbench_do (workbench, "path %P --forget", mt_workbench_get_active (workbench)->id);
}

static void
mt_record_panel_class_init (MtRecordPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("record-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtRecordPanel, idle);
  gtk_widget_class_bind_template_child (widget_class, MtRecordPanel, busy);
  gtk_widget_class_bind_template_child (widget_class, MtRecordPanel, advice);
  gtk_widget_class_bind_template_child (widget_class, MtRecordPanel, forget);
  gtk_widget_class_bind_template_callback (widget_class, on_take_out);
  gtk_widget_class_bind_template_callback (widget_class, on_put_in);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
  gtk_widget_class_bind_template_callback (widget_class, on_finish);
  gtk_widget_class_bind_template_callback (widget_class, on_forget);
  gtk_widget_class_bind_template_callback (widget_class, on_plan);
}

static void
mt_record_panel_init (MtRecordPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

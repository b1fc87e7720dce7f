#include "editor/panels/export-panel.h"

#include "editor/jobs/job.h"
#include "editor/jobs/slow-edit.h"
#include "editor/panels/groups-panel.h"
#include "editor/state/editing.h"
#include "editor/widgets/accessible.h"
#include "editor/widgets/fold.h"
#include "export/readiness.h"
#include "ops/recording.h"

static const char *const kind_titles[] = {
  [MT_FINDING_IMPOSSIBLE_INERTIA] = N_ ("Impossible inertias"),
  [MT_FINDING_MISSING_INERTIA] = N_ ("Missing inertias"),
  [MT_FINDING_ESTIMATE] = N_ ("Estimated masses"),
  [MT_FINDING_MISSING_MESH] = N_ ("Missing meshes"),
  [MT_FINDING_UNLIKELY_SIZE] = N_ ("Unlikely sizes"),
  [MT_FINDING_LOOSE] = N_ ("Loose parts"),
  [MT_FINDING_OVERLAP] = N_ ("Overlaps at rest"),
  [MT_FINDING_HEAVY] = N_ ("Heavy meshes"),
  [MT_FINDING_UNCOVERED] = N_ ("Collision shapes that are too small"),
  [MT_FINDING_STALE] = N_ ("Names that are gone"),
  [MT_FINDING_NAME_CLASH] = N_ ("Names that clash"),
  [MT_FINDING_RENAMED] = N_ ("Renamed"),
  [MT_FINDING_FILLED_IN] = N_ ("Filled in"),
  [MT_FINDING_LEFT_OUT] = N_ ("Left out"),
};

struct _MtExportPanel {
  MtPanel parent_instance;

  GtkDropDown *format;
  GtkLabel *purpose;
  GtkLabel *verdict;
  GtkBox *list;
  GtkWidget *collisions;
  AdwBin *groups;
  MtFold *folds[G_N_ELEMENTS (kind_titles)];

  MtJob *job;
  MtScene *asked;
  const MtExporter *asked_format;
  struct Report *report; /* The one that is listed. */
};

G_DEFINE_FINAL_TYPE (MtExportPanel, mt_export_panel, MT_TYPE_PANEL)

typedef struct Report {
  MtScene *scene;
  const MtExporter *format;
  GArray *findings;
} Report;

static void
report_free (gpointer data)
{
  Report *report = data;

  mt_scene_unref (report->scene);
  g_clear_pointer (&report->findings, g_array_unref);
  g_free (report);
}

static void
run_report (gpointer data, GCancellable *cancellable)
{
  Report *report = data;

  report->findings = mt_readiness_check (report->scene, report->format);
}

/* NULL while the list lags behind the assembly. */
static const MtFinding *
finding_of (MtExportPanel *self, GtkWidget *button)
{
  const guint index = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (button), "index"));

  return self->report->scene == mt_workbench_get_revision (mt_panel_get_workbench (self))
           ? &g_array_index (self->report->findings, MtFinding, index)
           : NULL;
}

static void
on_select (MtExportPanel *self, GtkWidget *button)
{
  const MtFinding *finding = finding_of (self, button);

  if (finding)
    mt_workbench_set_selection (mt_panel_get_workbench (self),
                                (const MtPartId[]){ finding->part, finding->other },
                                (finding->part != MT_NO_PART) + (finding->other != MT_NO_PART));
}

/* It is not left to a job: a finding's number means nothing after another edit. */
static void
apply_fix (MtExportPanel *self, const MtFinding *finding)
{
  const gboolean resizes =
    finding->fix == MT_FIX_USE_METRES || finding->fix == MT_FIX_USE_MILLIMETRES;

  mt_workbench_do (mt_panel_get_workbench (self), "readiness --to=%s --fix=%u",
                   self->report->format->name,
                   (guint) (finding - (const MtFinding *) self->report->findings->data) + 1);

  /* At a thousand times the size, or a thousandth, the part is lost from view. */
  if (resizes)
    gtk_widget_activate_action (GTK_WIDGET (self), "view.home", NULL);
}

/* It is not run again after another edit, for the same reason. */
static void
start_fix (MtExportPanel *self, const MtFinding *finding)
{
  g_autoptr (MtScript) script = mt_script_new ();

  mt_script_add (script, NULL, "readiness --to=%s --fix=%u", self->report->format->name,
                 (guint) (finding - (const MtFinding *) self->report->findings->data) + 1);
  mt_slow_edit_start (self, mt_panel_get_workbench (self), _ ("Simplifying…"),
                      mt_run_new (script, MT_RUN_ANSWERS), NULL);
}

static void
on_fix (MtExportPanel *self, GtkWidget *button)
{
  const MtFinding *finding = finding_of (self, button);

  if (!finding)
    return;

  on_select (self, button);
  if (finding->fix == MT_FIX_ATTACH)
    gtk_widget_activate_action (button, "win.start", "s", "attach");
  else if (finding->fix == MT_FIX_LOCATE)
    gtk_widget_activate_action (button, "open.replace", NULL);
  else if (finding->fix == MT_FIX_TYPE_MASS)
    gtk_widget_activate_action (button, "win.focus-page", "s", "mass");
  else if (finding->fix == MT_FIX_SIMPLIFY || finding->fix == MT_FIX_DECIMATE)
    start_fix (self, finding);
  else
    apply_fix (self, finding);
}

static GtkWidget *
add_button (MtExportPanel *self, GtkWidget *row, guint index, GCallback clicked)
{
  GtkWidget *button = gtk_button_new ();

  g_object_set_data (G_OBJECT (button), "index", GUINT_TO_POINTER (index));
  g_signal_connect_swapped (button, "clicked", clicked, self);
  gtk_box_append (GTK_BOX (row), button);
  return button;
}

/* The findings of one kind follow each other. */
typedef struct {
  MtExportPanel *self;
  guint first;
} Run;

static GtkWidget *
row_new (gpointer run, guint offset)
{
  MtExportPanel *self = ((Run *) run)->self;
  const guint index = ((Run *) run)->first + offset;
  const MtFinding *finding = &g_array_index (self->report->findings, MtFinding, index);
  const char *state = finding->kind >= MT_FINDING_RENAMED ? "note" : "near";
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "spacing", 4, "css-classes",
                                 (const char *[]){ "finding", "small-buttons", NULL }, NULL);
  GtkWidget *line = add_button (self, row, index, G_CALLBACK (on_select));
  GtkBox *words = g_object_new (GTK_TYPE_BOX, "spacing", 8, NULL);

  gtk_box_append (
    words,
    g_object_new (
      GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, "css-classes",
      (const char *[]){
        "state-light", finding->kind == MT_FINDING_IMPOSSIBLE_INERTIA ? "colliding" : state, NULL },
      NULL));
  gtk_box_append (words, g_object_new (GTK_TYPE_LABEL, "label", finding->text, "xalign", 0.0F,
                                       "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
  g_object_set (line, "child", words, "has-frame", FALSE, "hexpand", TRUE, NULL);
  mt_accessible_name (line, finding->text);

  if (finding->fix != MT_FIX_NONE)
    g_object_set (add_button (self, row, index, G_CALLBACK (on_fix)), "label",
                  _ (mt_fix_labels[finding->fix]), "valign", GTK_ALIGN_CENTER, NULL);
  return row;
}

static void
on_allow_all (MtExportPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const GArray *findings = self->report->findings;
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  g_autoptr (MtScript) script = mt_script_new ();

  if (self->report->scene != mt_workbench_get_revision (workbench))
    return;

  for (guint i = 0; i < findings->len; i++) {
    const MtFinding *finding = &g_array_index (findings, MtFinding, i);

    if (finding->fix == MT_FIX_ALLOW)
      g_array_append_vals (pairs, (MtPartPair[]){ mt_part_pair (finding->part, finding->other) },
                           1);
  }

  mt_record_allowed (script, self->report->scene, pairs);
  mt_workbench_run (workbench, script, NULL);
}

static void
show_report (gpointer owner, gpointer data)
{
  MtExportPanel *self = owner;
  const GArray *findings = ((Report *) data)->findings;
  const char *verdict =
    findings->len > 0 ? _ ("It can be exported, but note:") : _ ("It is ready.");

  g_clear_pointer (&self->report, report_free);
  self->report = data;

  for (guint kind = 0, end = 0; kind < G_N_ELEMENTS (self->folds); kind++) {
    Run run = { self, end };

    while (end < findings->len && g_array_index (findings, MtFinding, end).kind == kind)
      end++;

    mt_fold_show (self->folds[kind], (MtFoldContent){ .title = _ (kind_titles[kind]),
                                                      .count = end - run.first,
                                                      .row_new = row_new,
                                                      .data = &run,
                                                      .heir = GTK_WIDGET (self->format) });
  }

  gtk_label_set_label (self->verdict, verdict);
  gtk_widget_set_visible (GTK_WIDGET (self->list), findings->len > 0);
}

static void
refresh (MtPanel *panel)
{

  MtExportPanel *self = MT_EXPORT_PANEL (panel);
  const MtScene *scene = mt_workbench_get_revision (mt_panel_get_workbench (self));
  const MtExporter *format = &mt_exporters[gtk_drop_down_get_selected (self->format)];

  if (scene == self->asked && format == self->asked_format)
    return;

  Report *report = g_new (Report, 1);

  *report = (Report){ mt_scene_ref (scene), format, NULL };
  mt_scene_advance (&self->asked, mt_scene_ref (scene));
  self->asked_format = format;
  gtk_label_set_label (self->purpose, _ (format->purpose));
  gtk_widget_set_visible (self->collisions, mt_exporter_is_physical (format));
  gtk_widget_set_visible (GTK_WIDGET (self->groups), format->has_groups);
  mt_job_request (self->job, report);
}

static void
on_export (MtExportPanel *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "export.as", "s",
                              mt_exporters[gtk_drop_down_get_selected (self->format)].name);
}

static void
mt_export_panel_constructed (GObject *object)
{
  G_OBJECT_CLASS (mt_export_panel_parent_class)->constructed (object);
  mt_panel_nest (object, MT_EXPORT_PANEL (object)->groups, MT_TYPE_GROUPS_PANEL);
}

static void
mt_export_panel_finalize (GObject *object)
{
  MtExportPanel *self = MT_EXPORT_PANEL (object);

  mt_job_free (self->job);
  g_clear_pointer (&self->asked, mt_scene_unref);
  g_clear_pointer (&self->report, report_free);

  G_OBJECT_CLASS (mt_export_panel_parent_class)->finalize (object);
}

static void
mt_export_panel_class_init (MtExportPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = mt_export_panel_constructed;
  G_OBJECT_CLASS (klass)->finalize = mt_export_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("export-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtExportPanel, format);
  gtk_widget_class_bind_template_child (widget_class, MtExportPanel, purpose);
  gtk_widget_class_bind_template_child (widget_class, MtExportPanel, verdict);
  gtk_widget_class_bind_template_child (widget_class, MtExportPanel, list);
  gtk_widget_class_bind_template_child (widget_class, MtExportPanel, collisions);
  gtk_widget_class_bind_template_child (widget_class, MtExportPanel, groups);
  gtk_widget_class_bind_template_callback (widget_class, mt_panel_refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_export);
}

static void
mt_export_panel_init (MtExportPanel *self)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  for (const MtExporter *exporter = mt_exporters; exporter->name; exporter++)
    gtk_string_list_append (titles, _ (exporter->title));

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_down_set_model (self->format, G_LIST_MODEL (titles));
  mt_panel_set_first_focus (self, GTK_WIDGET (self->format));
  self->job = mt_job_new (self, run_report, show_report, report_free);

  for (gsize kind = 0; kind < G_N_ELEMENTS (self->folds); kind++) {
    self->folds[kind] = g_object_new (MT_TYPE_FOLD, NULL);
    gtk_box_append (self->list, GTK_WIDGET (self->folds[kind]));
  }

  g_signal_connect_swapped (mt_fold_add_button (self->folds[MT_FINDING_OVERLAP], _ ("Allow All")),
                            "clicked", G_CALLBACK (on_allow_all), self);
}

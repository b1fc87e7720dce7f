#include "editor/panels/exercise-panel.h"

#include "editor/state/editing.h"
#include "exercise/record.h"

struct _MtExercisePanel {
  MtPanel parent_instance;

  GtkWidget *box;
  GtkLabel *task;
  GtkProgressBar *progress;
  GtkLabel *score;

  MtScene *judged;
};

G_DEFINE_FINAL_TYPE (MtExercisePanel, mt_exercise_panel, MT_TYPE_PANEL)

static void
refresh (MtPanel *panel)
{
  MtExercisePanel *self = MT_EXERCISE_PANEL (panel);
  const MtScene *scene = mt_workbench_get_revision (mt_panel_get_workbench (self));
  const MtExerciseGoal *goal = mt_scene_get_goal (scene);

  gtk_widget_set_visible (self->box, goal != NULL);
  if (!goal || scene == self->judged)
    return;

  g_autoptr (GArray) records = mt_records_new ();

  mt_scene_advance (&self->judged, mt_scene_ref (scene));
  mt_records_add (records, 0, scene);

  const MtGroupRecord *record = &g_array_index (records, MtGroupRecord, 0);
  const guint count = mt_scene_get_attempts (scene)->len;
  g_autofree char *made =
    record->solved ? g_strdup (_ ("Solved"))
                   : g_strdup_printf (_ ("%u of %u joined"), record->n_made, record->n_joins);
  g_autofree char *attempts =
    g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u attempt", "%u attempts", count), count);
  g_autofree char *score = g_strjoin ("\n", made, attempts, NULL);

  gtk_label_set_text (
    self->task, goal->task ? goal->task : _ ("Put the parts together. Not all may be needed."));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->task), goal->task);
  gtk_label_set_text (self->score, score);
  gtk_progress_bar_set_fraction (self->progress,
                                 (double) record->n_made / MAX (record->n_joins, 1));
}

static void
on_submit (MtExercisePanel *self)
{
  g_autoptr (MtScript) script = mt_script_new ();

  mt_script_add (script, NULL, MT_SUBMIT);
  mt_workbench_announce (mt_panel_get_workbench (self), script);
}

static void
mt_exercise_panel_finalize (GObject *object)
{
  g_clear_pointer (&MT_EXERCISE_PANEL (object)->judged, mt_scene_unref);

  G_OBJECT_CLASS (mt_exercise_panel_parent_class)->finalize (object);
}

static void
mt_exercise_panel_class_init (MtExercisePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_exercise_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("exercise-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtExercisePanel, box);
  gtk_widget_class_bind_template_child (widget_class, MtExercisePanel, task);
  gtk_widget_class_bind_template_child (widget_class, MtExercisePanel, progress);
  gtk_widget_class_bind_template_child (widget_class, MtExercisePanel, score);
  gtk_widget_class_bind_template_callback (widget_class, on_submit);
}

static void
mt_exercise_panel_init (MtExercisePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

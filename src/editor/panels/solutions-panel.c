#include "editor/panels/solutions-panel.h"

#include "base/number.h"
#include "editor/jobs/job.h"
#include "editor/state/editing.h"
#include "editor/widgets/table.h"
#include "reach/self-motion.h"
#include "reach/solutions.h"

/* In pixels. */
#define COLUMN_GAP 22

/* A question for the job, with its answer. */
typedef struct {
  MtJointGroup *arm;
  MtGoal goal;
  gboolean keeps_solutions; /* Only the swing is asked for. */

  MtSolutions *solutions;
  MtSwing swing;
} Study;

struct _MtSolutionsPanel {
  MtPanel parent_instance;

  GtkGrid *values;
  GtkLabel *position;
  GtkWidget *previous;
  GtkWidget *next;
  GtkRange *elbow;

  MtJob *job;
  Study *answer;   /* Or NULL. */
  guint chosen;    /* Among its solutions. */
  gboolean is_own; /* The present edit is the panel's. */

  /* What was last asked about. */
  MtScene *scene;
  MtPartId tip;
  guint n_joints;
  MtAim aim;
};

G_DEFINE_FINAL_TYPE (MtSolutionsPanel, mt_solutions_panel, MT_TYPE_PANEL)

static void
study_free (gpointer data)
{
  Study *study = data;

  mt_joint_group_free (study->arm);
  g_clear_pointer (&study->solutions, g_array_unref);
  mt_swing_clear (&study->swing);
  g_free (study);
}

static void
study_run (gpointer data, GCancellable *cancellable)
{
  Study *study = data;
  g_autoptr (MtRobotState) state = mt_robot_state_new (study->arm);

  study->solutions = study->keeps_solutions ? NULL : mt_ik_find_all (state, &study->goal);
  study->swing = mt_swing_trace (state, &study->goal, study->arm->saved);
}

static void
show_answer (MtSolutionsPanel *self)
{
  const MtSolutions *solutions = self->answer ? self->answer->solutions : NULL;
  const guint count = solutions ? solutions->len : 0;
  g_autofree char *position =
    count == 0 ? g_strdup ("")
               : g_strdup_printf (mt_solutions_at (solutions, self->chosen)->is_free
                                    ? _ ("Solution %u of %u")
                                    : _ ("Solution %u of %u: it collides"),
                                  self->chosen + 1, count);

  gtk_label_set_label (self->position, position);
  gtk_widget_set_sensitive (self->previous, count > 1);
  gtk_widget_set_sensitive (self->next, count > 1);
  gtk_widget_set_sensitive (GTK_WIDGET (self->elbow),
                            self->answer && self->answer->swing.n_steps > 1);
}

static void
take_answer (gpointer owner, gpointer data)
{
  MtSolutionsPanel *self = owner;
  Study *study = data;

  if (study->keeps_solutions && self->answer)
    study->solutions = g_steal_pointer (&self->answer->solutions);
  else
    self->chosen = 0;

  g_clear_pointer (&self->answer, study_free);
  gtk_range_set_range (self->elbow, 0, MAX (study->swing.n_steps - 1, 1));
  gtk_range_set_value (self->elbow, study->swing.own);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->elbow)),
                          study->swing.n_steps > 1);
  self->answer = study;
  show_answer (self);
}

static void
ask (MtSolutionsPanel *self, gboolean keeps_solutions)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtAnalysisState *analysis = mt_workbench_get_analysis (workbench);
  Study study = { mt_analysis_state_make_arm (analysis, mt_workbench_get_revision (workbench),
                                              NULL),
                  .keeps_solutions = keeps_solutions };

  mt_job_cancel (self->job);
  if (!keeps_solutions)
    g_clear_pointer (&self->answer, study_free);
  if (!study.arm)
    return;

  study.goal = mt_analysis_state_get_present_goal (analysis, study.arm);
  mt_job_request (self->job, g_memdup2 (&study, sizeof study));
}

/* Two joints to a line. */
static void
show_values (MtSolutionsPanel *self, const MtJointGroup *arm)
{
  const guint count = arm ? arm->n_joints : 0;

  mt_table_keep_rows (self->values, (count + 1) / 2);

  for (guint k = 0; k < count + count % 2; k++) {
    const MtJoint *joint = k < count ? &arm->joints[k].part->joint : NULL;
    g_autofree char *value =
      joint ? g_strdup_printf (
                mt_joint_type_turns (joint->type) ? "%s°" : _ ("%s mm"),
                mt_number_rounded (mt_joint_type_to_user (joint->type, arm->saved[k]), 2).text)
            : g_strdup ("");

    gtk_widget_set_margin_start (
      mt_table_set_name (self->values, 2 * (int) (k % 2), k / 2, joint ? joint->name : ""),
      k % 2 ? COLUMN_GAP : 0);
    mt_table_set_figure (self->values, 2 * (int) (k % 2) + 1, k / 2, value);
  }
}

static void
refresh (MtPanel *panel)
{
  MtSolutionsPanel *self = MT_SOLUTIONS_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtAnalysisState *analysis = mt_workbench_get_analysis (workbench);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  g_autoptr (MtJointGroup) arm =
    mt_analysis_state_make_arm (analysis, mt_workbench_get_scene (workbench), NULL);
  const MtAim aim = arm ? mt_analysis_state_get_present_goal (analysis, arm).aim : MT_AIM_POSITION;

  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->values)), arm != NULL);
  show_values (self, arm);

  if (arm && !self->is_own &&
      (scene != self->scene || arm->tip != self->tip || arm->n_joints != self->n_joints ||
       aim != self->aim)) {
    self->tip = arm->tip;
    self->n_joints = arm->n_joints;
    self->aim = aim;
    ask (self, FALSE);
  }

  mt_scene_advance (&self->scene, mt_scene_ref (scene));
  show_answer (self);
}

static void
take_pose (MtSolutionsPanel *self, const double *pose, gconstpointer gesture)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  g_autoptr (GError) error = NULL;

  self->is_own = TRUE;
  mt_workbench_pose (workbench,
                     mt_joint_group_take_pose (self->answer->arm,
                                               mt_workbench_get_revision (workbench), pose, &error),
                     &error, gesture);
  self->is_own = FALSE;
}

static void
step (MtSolutionsPanel *self, int way)
{
  const MtSolutions *solutions = self->answer ? self->answer->solutions : NULL;

  if (!solutions || solutions->len == 0 || !mt_panel_is_shown (self))
    return;

  self->chosen = (self->chosen + solutions->len + (guint) way) % solutions->len;
  take_pose (self, mt_solutions_at (solutions, self->chosen)->pose, NULL);
  ask (self, TRUE);
}

static void
on_previous (MtSolutionsPanel *self)
{
  step (self, -1);
}

static void
on_next (MtSolutionsPanel *self)
{
  step (self, 1);
}

/* The slider counts the steps of the swing. */
static void
on_elbow (MtSolutionsPanel *self)
{
  if (self->answer && !mt_panel_is_refreshing (self))
    take_pose (
      self,
      mt_swing_get_step (&self->answer->swing, (guint) round (gtk_range_get_value (self->elbow))),
      self->answer);
}

static void
mt_solutions_panel_finalize (GObject *object)
{
  MtSolutionsPanel *self = MT_SOLUTIONS_PANEL (object);

  mt_job_free (self->job);
  g_clear_pointer (&self->answer, study_free);
  g_clear_pointer (&self->scene, mt_scene_unref);

  G_OBJECT_CLASS (mt_solutions_panel_parent_class)->finalize (object);
}

static void
mt_solutions_panel_class_init (MtSolutionsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_solutions_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("solutions-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtSolutionsPanel, values);
  gtk_widget_class_bind_template_child (widget_class, MtSolutionsPanel, position);
  gtk_widget_class_bind_template_child (widget_class, MtSolutionsPanel, previous);
  gtk_widget_class_bind_template_child (widget_class, MtSolutionsPanel, next);
  gtk_widget_class_bind_template_child (widget_class, MtSolutionsPanel, elbow);
  gtk_widget_class_bind_template_callback (widget_class, on_previous);
  gtk_widget_class_bind_template_callback (widget_class, on_next);
  gtk_widget_class_bind_template_callback (widget_class, on_elbow);
}

static void
mt_solutions_panel_init (MtSolutionsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->job = mt_job_new (self, study_run, take_answer, study_free);
  gtk_range_set_increments (self->elbow, 2, 20);
  gtk_widget_hide (gtk_widget_get_parent (GTK_WIDGET (self->elbow)));
}

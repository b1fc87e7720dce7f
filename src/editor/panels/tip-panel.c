#include "editor/panels/tip-panel.h"

#include "base/number.h"
#include "editor/jobs/job.h"
#include "editor/state/editing.h"
#include "editor/widgets/vector-field.h"
#include "kinematics/dh.h"

struct _MtTipPanel {
  MtPanel parent_instance;

  MtVectorField *position;
  MtVectorField *rotation;
  GtkCheckButton *holds_turn;
  GtkGrid *jacobian;
  GtkGrid *dh;
  GtkLabel *dh_note;

  MtJob *job;
};

G_DEFINE_FINAL_TYPE (MtTipPanel, mt_tip_panel, MT_TYPE_PANEL)

/* A question for the job, with its answer. */
typedef struct {
  MtJointGroup *arm;
  MtGoal goal;
  double *pose;
  MtMiss miss;
} Search;

/* Labels are kept from one pose to the next. The first column holds names. */
static void
set_cell (GtkGrid *grid, int column, guint row, const char *text)
{
  GtkWidget *label = gtk_grid_get_child_at (grid, column, (int) row);

  if (!label) {
    label =
      g_object_new (GTK_TYPE_LABEL, "xalign", column > 0 ? 1.0F : 0.0F, "hexpand", TRUE,
                    "ellipsize", column > 0 ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, NULL);
    gtk_grid_attach (grid, label, column, (int) row, 1, 1);
    if (row == 0)
      gtk_widget_add_css_class (label, "dim-label");
  }

  gtk_label_set_label (GTK_LABEL (label), text);
}

static void
start_table (GtkGrid *grid, const char *const *headings, guint n_rows)
{
  while (gtk_grid_get_child_at (grid, 0, (int) n_rows + 1))
    gtk_grid_remove_row (grid, (int) n_rows + 1);

  for (int i = 0; headings[i]; i++)
    set_cell (grid, i + 1, 0, headings[i]);
}

static void
show_jacobian (MtTipPanel *self, const MtJointGroup *arm)
{
  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);
  const MtTwist *columns = mt_robot_state_get_jacobian (state);

  start_table (self->jacobian, (const char *[]){ "x", "y", "z", "ωx", "ωy", "ωz", NULL },
               arm->n_joints);

  for (guint k = 0; k < arm->n_joints; k++) {
    const int decimals =
      mt_joint_type_turns (arm->joints[k].part->joint.type) && arm->size > 100 ? 0 : 2;

    set_cell (self->jacobian, 0, k + 1, arm->joints[k].part->joint.name);

    for (int i = 0; i < 3; i++) {
      set_cell (self->jacobian, i + 1, k + 1,
                mt_number_rounded (mt_vec3_get (columns[k].linear, i), decimals).text);
      set_cell (self->jacobian, i + 4, k + 1,
                mt_number_rounded (mt_vec3_get (columns[k].angular, i), 2).text);
    }
  }
}

static void
show_dh_table (MtTipPanel *self, const MtJointGroup *arm)
{
  g_auto (MtDhTable) table = { 0 };
  g_autoptr (GError) error = NULL;
  const guint count =
    mt_dh_table_find (arm->tree->scene, arm->tip, &table, &error) ? table.rows->len : 0;
  g_autofree char *ends = error ? NULL : mt_dh_table_describe_ends (&table);

  start_table (self->dh, (const char *[]){ "θ", "d", "a", "α", NULL }, count);
  gtk_label_set_label (self->dh_note, error ? error->message : ends);

  for (guint k = 0; k < count; k++) {
    const MtDhRow *row = &g_array_index (table.rows, MtDhRow, k);
    const double values[] = { mt_degrees (row->theta), row->d, row->a, mt_degrees (row->alpha) };
    const int variable = mt_joint_type_turns (row->part->joint.type) ? 0 : 1;

    set_cell (self->dh, 0, k + 1, row->part->joint.name);

    for (int i = 0; i < 4; i++) {
      const MtNumberText number = mt_number_rounded (values[i], 1);
      g_autofree char *text =
        g_strconcat (i == variable ? "q" : "", i == variable && *number.text != '-' ? "+" : "",
                     number.text, NULL);

      set_cell (self->dh, i + 1, k + 1, g_str_equal (text, "q+0") ? "q" : text);
    }
  }
}

static void
refresh (MtPanel *panel)
{
  MtTipPanel *self = MT_TIP_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_scene (workbench);
  g_autoptr (MtJointGroup) arm =
    mt_analysis_state_make_arm (mt_workbench_get_analysis (workbench), scene, NULL);

  gtk_widget_set_sensitive (GTK_WIDGET (self), arm != NULL);
  gtk_check_button_set_active (self->holds_turn, mt_workbench_get_analysis (workbench)->holds_turn);

  if (!arm)
    return;

  const MtPlacement placement = mt_scene_get_placement (scene, arm->tip);

  mt_vector_field_set_value (self->position, placement.at);
  mt_vector_field_set_value (self->rotation, mt_vec3_scale (placement.rotate, mt_degrees (1)));
  show_jacobian (self, arm);
  show_dh_table (self, arm);
}

static void
search_free (gpointer data)
{
  Search *search = data;

  mt_joint_group_free (search->arm);
  g_free (search->pose);
  g_free (search);
}

static void
search_run (gpointer data, GCancellable *cancellable)
{
  Search *search = data;
  g_autoptr (MtRobotState) state = mt_robot_state_new (search->arm);

  search->miss = mt_ik_solve (state, &search->goal, search->pose);
}

static void
take_answer (gpointer owner, gpointer data)
{
  MtWorkbench *workbench = mt_panel_get_workbench (owner);
  Search *search = data;
  const MtScene *scene = search->arm->tree->scene;
  g_autoptr (GError) error = NULL;

  if (isinf (search->miss.distance))
    mt_refuse (&error, _ ("No pose without a collision was found."));

  if (scene == mt_workbench_get_revision (workbench)) {
    MtScene *posed =
      error ? NULL : mt_joint_group_take_pose (search->arm, scene, search->pose, &error);

    if (mt_workbench_pose (workbench, posed, &error, NULL)) {
      mt_analysis_state_note_result (mt_workbench_get_analysis (workbench),
                                     mt_workbench_get_revision (workbench), &search->goal,
                                     search->miss);
      mt_workbench_notify (workbench);
    }
  }

  search_free (search);
}

static void
on_entered (MtTipPanel *self, const MtVec3 *value, MtVectorField *field)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtAnalysisState *analysis = mt_workbench_get_analysis (workbench);
  MtJointGroup *arm =
    mt_analysis_state_make_arm (analysis, mt_workbench_get_revision (workbench), NULL);

  if (!arm)
    return;

  const MtGoal goal = {
    field == self->rotation || analysis->holds_turn ? MT_AIM_FRAME : MT_AIM_POSITION,
    mt_transform_from_angles (
      mt_vector_field_get_value (self->position),
      mt_vec3_scale (mt_vector_field_get_value (self->rotation), mt_radians (1)))
  };
  const Search search = { arm, goal,
                          .pose = g_memdup2 (arm->saved, arm->n_joints * sizeof (double)) };

  mt_job_request (self->job, g_memdup2 (&search, sizeof search));
}

static void
on_holds_turn (MtTipPanel *self)
{
  if (mt_panel_is_refreshing (self))
    return;

  mt_workbench_get_analysis (mt_panel_get_workbench (self))->holds_turn =
    gtk_check_button_get_active (self->holds_turn);
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
mt_tip_panel_finalize (GObject *object)
{
  MtTipPanel *self = MT_TIP_PANEL (object);

  mt_job_free (self->job);

  G_OBJECT_CLASS (mt_tip_panel_parent_class)->finalize (object);
}

static void
mt_tip_panel_class_init (MtTipPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_tip_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("tip-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, position);
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, rotation);
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, holds_turn);
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, jacobian);
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, dh);
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, dh_note);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_holds_turn);
}

static void
mt_tip_panel_init (MtTipPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->job = mt_job_new (self, search_run, take_answer, search_free);
  mt_vector_field_set_quantity (self->position, MT_QUANTITY_LENGTH);
  mt_vector_field_set_quantity (self->rotation, MT_QUANTITY_ANGLE);
}

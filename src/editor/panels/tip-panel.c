#include "editor/panels/tip-panel.h"

#include "base/number.h"
#include "base/tolerance.h"
#include "editor/jobs/job.h"
#include "editor/panels/plan-panel.h"
#include "editor/panels/solutions-panel.h"
#include "editor/state/editing.h"
#include "editor/widgets/table.h"
#include "editor/widgets/vector-field.h"
#include "kinematics/dh.h"
#include "reach/manipulability.h"
#include "reach/solutions.h"
#include "render/overlays.h"

/* The ellipsoid shows how far the tip gets in this time. */
#define ELLIPSOID_SECONDS 0.25

struct _MtTipPanel {
  MtPanel parent_instance;

  MtVectorField *position;
  MtVectorField *rotation;
  GtkCheckButton *holds_turn;
  AdwBin *solutions;
  AdwBin *plan;
  GtkExpander *jacobian_fold;
  GtkLabel *manipulability;
  GtkGrid *jacobian;
  GtkGrid *dh;
  GtkLabel *dh_note;

  MtJob *job;
  MtTransform ellipsoid;
};

G_DEFINE_FINAL_TYPE (MtTipPanel, mt_tip_panel, MT_TYPE_PANEL)

/* A question for the job, with its answer. */
typedef struct {
  MtJointGroup *arm;
  MtGoal goal;
  double *pose;
  MtMiss miss;
} Search;

static void
start_table (GtkGrid *grid, const char *const *headings, guint n_rows)
{
  mt_table_keep_rows (grid, n_rows + 1);

  for (int i = 0; headings[i]; i++)
    gtk_widget_add_css_class (mt_table_set_figure (grid, i + 1, 0, headings[i]), "dim-label");
}

static void
show_manipulability (MtTipPanel *self, const MtJointGroup *arm)
{
  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);
  const guint rank = mt_robot_state_find_rank (state, FALSE);
  const double greatest = mt_manipulability_find_greatest (state, rank);

  mt_robot_state_move (state, arm->saved);

  const double own = mt_manipulability_measure (state, rank);
  g_autofree char *text =
    g_strdup_printf (_ ("Manipulability of the position: %s%% of the arm’s greatest"),
                     mt_number_rounded (own > 0 ? 100 * own / mt_max (greatest, own) : 0, 0).text);

  gtk_label_set_label (self->manipulability, text);
  self->ellipsoid = mt_manipulability_find_ellipsoid (state);

  for (int i = 0; i < 3; i++)
    self->ellipsoid.axes[i] = mt_vec3_scale (self->ellipsoid.axes[i], ELLIPSOID_SECONDS);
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

    mt_table_set_name (self->jacobian, 0, k + 1, arm->joints[k].part->joint.name);

    for (int i = 0; i < 3; i++) {
      mt_table_set_figure (self->jacobian, i + 1, k + 1,
                           mt_number_rounded (mt_vec3_get (columns[k].linear, i), decimals).text);
      mt_table_set_figure (self->jacobian, i + 4, k + 1,
                           mt_number_rounded (mt_vec3_get (columns[k].angular, i), 2).text);
    }
  }
}

/* An arm that was made from a table ends at its last row, and gives that back. */
static gboolean
find_dh_table (const MtJointGroup *arm, MtDhTable *table, GError **error)
{
  const MtScene *scene = arm->tree->scene;

  if (mt_dh_table_read (scene, arm->tip, FALSE, table) ||
      (mt_dh_table_read (scene, arm->tip, TRUE, table) &&
       mt_transform_is_near (&table->tool, &MT_TRANSFORM_IDENTITY, MT_SAVED_EPSILON)))
    return TRUE;

  mt_dh_table_clear (table);
  *table = (MtDhTable){ 0 };
  return mt_dh_table_find (scene, arm->tip, table, error);
}

static void
show_dh_table (MtTipPanel *self, const MtJointGroup *arm)
{
  g_auto (MtDhTable) table = { 0 };
  g_autoptr (GError) error = NULL;
  const gboolean is_found = find_dh_table (arm, &table, &error);
  const guint count = is_found ? table.rows->len : 0;
  g_autofree char *ends = is_found ? mt_dh_table_describe_ends (&table) : g_strdup (error->message);
  g_autofree char *note = table.is_modified
                            ? g_strjoin ("\n", _ ("It has the modified form."), ends, NULL)
                            : g_strdup (ends);

  start_table (self->dh, (const char *[]){ "θ", "d", "a", "α", NULL }, count);
  gtk_label_set_label (self->dh_note, note);

  for (guint k = 0; k < count; k++) {
    const MtDhRow *row = &g_array_index (table.rows, MtDhRow, k);
    const double values[] = { mt_degrees (row->theta), row->d, row->a, mt_degrees (row->alpha) };
    const int variable = mt_joint_type_turns (row->part->joint.type) ? 0 : 1;

    mt_table_set_name (self->dh, 0, k + 1, row->part->joint.name);

    for (int i = 0; i < 4; i++) {
      const MtNumberText number = mt_number_rounded (values[i], 3);
      g_autofree char *text =
        g_strconcat (i == variable ? "q" : "", i == variable && *number.text != '-' ? "+" : "",
                     number.text, NULL);

      mt_table_set_figure (self->dh, i + 1, k + 1, g_str_equal (text, "q+0") ? "q" : text);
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
  if (gtk_expander_get_expanded (self->jacobian_fold))
    show_manipulability (self, arm);
}

static void
draw (MtPanel *panel, MtDrawing *drawing)
{
  const MtTipPanel *self = MT_TIP_PANEL (panel);

  if (gtk_expander_get_expanded (self->jacobian_fold) &&
      gtk_widget_get_sensitive (GTK_WIDGET (panel)))
    mt_overlay_add_ellipsoid (drawing, self->ellipsoid);
}

static void
on_unfolded (MtTipPanel *self)
{
  mt_workbench_notify (mt_panel_get_workbench (self));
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
  g_autoptr (MtSolutions) solutions = mt_ik_find_all (state, &search->goal);

  search->miss = mt_ik_choose (state, &search->goal, solutions, search->pose);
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
mt_tip_panel_constructed (GObject *object)
{
  G_OBJECT_CLASS (mt_tip_panel_parent_class)->constructed (object);

  mt_panel_nest (object, MT_TIP_PANEL (object)->solutions, MT_TYPE_SOLUTIONS_PANEL);
  mt_panel_nest (object, MT_TIP_PANEL (object)->plan, MT_TYPE_PLAN_PANEL);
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
  G_OBJECT_CLASS (klass)->constructed = mt_tip_panel_constructed;
  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->draw = draw;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("tip-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, position);
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, rotation);
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, holds_turn);
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, solutions);
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, plan);
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, jacobian_fold);
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, manipulability);
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, jacobian);
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, dh);
  gtk_widget_class_bind_template_child (widget_class, MtTipPanel, dh_note);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_holds_turn);
  gtk_widget_class_bind_template_callback (widget_class, on_unfolded);
}

static void
mt_tip_panel_init (MtTipPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->job = mt_job_new (self, search_run, take_answer, search_free);
  mt_vector_field_set_quantity (self->position, MT_QUANTITY_LENGTH);
  mt_vector_field_set_quantity (self->rotation, MT_QUANTITY_ANGLE);
}

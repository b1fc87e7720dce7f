#include "editor/panels/torque-panel.h"

#include "base/limits.h"
#include "base/number.h"
#include "dynamics/footprint.h"
#include "dynamics/worst-poses.h"
#include "editor/jobs/job.h"
#include "editor/state/editing.h"
#include "editor/widgets/activity.h"
#include "editor/widgets/number-field.h"
#include "editor/widgets/table.h"
#include "render/overlays.h"

#define STABLE_COLOUR ((MtColour){ 38, 162, 105, 255 })

/* A question for the job, with its answer. */
typedef struct {
  MtKinematicTree *tree;
  MtPayload payload;

  double *torques;
  MtGroundLoad load;
  MtFootprint footprint;
  double margin;
} Weighing;

/* A search for the worst poses. */
typedef struct {
  MtWorkbench *workbench;
  MtKinematicTree *tree;
  MtPayload payload;
  gboolean is_for_balance;
  GArray *worst;
} Search;

struct _MtTorquePanel {
  MtPanel parent_instance;

  MtNumberField *payload;
  GtkGrid *torques;
  GtkLabel *balance;

  MtJob *job;
  MtScene *asked;
  MtPayload asked_payload;
  Weighing *answer; /* Or NULL. */
};

G_DEFINE_FINAL_TYPE (MtTorquePanel, mt_torque_panel, MT_TYPE_PANEL)

static void
weighing_free (gpointer data)
{
  Weighing *weighing = data;

  mt_kinematic_tree_free (weighing->tree);
  g_free (weighing->torques);
  mt_footprint_clear (&weighing->footprint);
  g_free (weighing);
}

static void
weighing_run (gpointer data, GCancellable *cancellable)
{
  Weighing *weighing = data;
  const MtKinematicTree *tree = weighing->tree;
  g_autoptr (MtInverseDynamics) dynamics = mt_inverse_dynamics_new (tree, weighing->payload);

  weighing->torques = g_new0 (double, tree->n_variables + 1);
  weighing->load = mt_inverse_dynamics_solve (dynamics, tree->scene, NULL, NULL, weighing->torques);
  weighing->footprint = mt_footprint_find (tree->scene, mt_inverse_dynamics_get_root (dynamics));
  weighing->margin = mt_footprint_measure_margin (&weighing->footprint, &weighing->load);
}

static void
show_torque (MtTorquePanel *self, guint row, const MtJoint *joint, double torque)
{
  g_autofree char *amount = mt_joint_describe_torque (joint, torque);
  g_autofree char *share =
    joint->effort > 0
      ? g_strdup_printf ("%s%%", mt_number_rounded (100 * fabs (torque) / joint->effort, 0).text)
      : g_strdup ("");

  mt_table_set_name (self->torques, 0, row, joint->name);
  mt_table_set_figure (self->torques, 1, row, amount);

  GtkWidget *label = mt_table_set_figure (self->torques, 2, row, share);

  gtk_widget_set_tooltip_text (label, _ ("Of the Joint’s Effort"));
  gtk_widget_set_css_classes (
    label, (const char *[]){ fabs (torque) > joint->effort ? "error" : "dim-label", NULL });
}

static void
take_answer (gpointer owner, gpointer data)
{
  MtTorquePanel *self = owner;
  const Weighing *weighing = data;
  g_autofree char *balance =
    isnan (weighing->margin) ? g_strdup ("") : mt_footprint_describe_margin (weighing->margin, "");

  g_clear_pointer (&self->answer, weighing_free);
  self->answer = data;

  mt_table_keep_rows (self->torques, weighing->tree->n_variables);
  for (guint k = 0; k < weighing->tree->n_variables; k++)
    show_torque (self, k, mt_kinematic_tree_get_joint (weighing->tree, k), weighing->torques[k]);

  gtk_label_set_label (self->balance, balance);
  mt_workbench_redraw (mt_panel_get_workbench (self));
}

static void
refresh (MtPanel *panel)
{
  MtTorquePanel *self = MT_TORQUE_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_scene (workbench);
  const MtPayload payload =
    mt_analysis_state_get_payload (mt_workbench_get_analysis (workbench), scene);

  mt_number_field_set_value (self->payload, payload.mass);
  if (payload.part == MT_NO_PART ||
      (scene == self->asked && payload.mass == self->asked_payload.mass &&
       payload.part == self->asked_payload.part))
    return;

  const Weighing question = { mt_kinematic_tree_new (scene), .payload = payload };

  mt_scene_advance (&self->asked, mt_scene_ref (scene));
  self->asked_payload = payload;
  mt_job_request (self->job, g_memdup2 (&question, sizeof question));
}

/* The footprint, and a plumb line from the centre of mass. */
static void
draw (MtPanel *panel, MtDrawing *drawing)
{
  const Weighing *weighing = MT_TORQUE_PANEL (panel)->answer;

  if (!weighing || isnan (weighing->margin))
    return;

  const GArray *corners = weighing->footprint.corners;
  const MtPen pen = { weighing->margin < 0 ? MT_COLOUR_COLLIDING : STABLE_COLOUR, 2.5,
                      MT_LAYER_ON_TOP };
  const MtVec3 centre = weighing->load.centre;

  for (guint i = 0; i < corners->len; i++)
    mt_drawing_add_line (drawing, pen, g_array_index (corners, MtVec3, i),
                         g_array_index (corners, MtVec3, (i + 1) % corners->len));

  mt_overlay_add_gap (
    drawing,
    (MtGap){ .points = { centre, mt_vec3 (centre.x, centre.y, weighing->footprint.ground) } },
    pen.colour);
  mt_overlay_add_centre (drawing, centre, 14);
}

static void
on_payload (MtTorquePanel *self, double mass)
{
  mt_workbench_get_analysis (mt_panel_get_workbench (self))->payload =
    CLAMP (mass, 0, MT_MAX_MAGNITUDE);
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
search_free (gpointer data)
{
  Search *search = data;

  g_object_unref (search->workbench);
  mt_kinematic_tree_free (search->tree);
  g_clear_pointer (&search->worst, g_array_unref);
  g_free (search);
}

static void
search_run (gpointer data, const MtProgress *progress)
{
  Search *search = data;

  search->worst = mt_worst_poses_find (search->tree, search->payload, progress);
}

static void
search_done (gpointer data)
{
  const Search *search = data;
  const guint index = search->is_for_balance ? search->tree->n_variables
                                             : mt_worst_poses_choose (search->worst, search->tree);
  const MtScene *posed = g_array_index (search->worst, MtWorstPose, index).posed;

  if (!posed)
    mt_workbench_tell (search->workbench, "%s", _ ("No pose without a collision was found."));
  else if (search->tree->scene == mt_workbench_get_revision (search->workbench) &&
           mt_workbench_pose (search->workbench, mt_scene_ref (posed), NULL, NULL) &&
           !search->is_for_balance)
    mt_workbench_tell_with_undo (search->workbench, _ ("This pose is the hardest on “%s”"),
                                 mt_kinematic_tree_get_joint (search->tree, index)->name);
}

static void
start_search (MtTorquePanel *self, gboolean is_for_balance)
{
  static const MtActivityTask task = { search_run, search_done, search_free, NULL };
  MtWorkbench *workbench = mt_panel_get_workbench (self);

  mt_confirm_typing (self);
  if (mt_joint_group_guess_tip (mt_workbench_get_revision (workbench)) == MT_NO_PART)
    return;

  const MtScene *scene = mt_workbench_get_revision (workbench);
  const Search search = { g_object_ref (workbench), mt_kinematic_tree_new (scene),
                          mt_analysis_state_get_payload (mt_workbench_get_analysis (workbench),
                                                         scene),
                          is_for_balance, NULL };

  mt_activity_start (self, _ ("Working…"), &task, g_memdup2 (&search, sizeof search));
}

static void
on_worst (MtTorquePanel *self)
{
  start_search (self, FALSE);
}

static void
on_least_stable (MtTorquePanel *self)
{
  start_search (self, TRUE);
}

static void
on_shown_or_hidden (MtTorquePanel *self)
{
  mt_workbench_redraw (mt_panel_get_workbench (self));
}

static void
mt_torque_panel_finalize (GObject *object)
{
  MtTorquePanel *self = MT_TORQUE_PANEL (object);

  mt_job_free (self->job);
  g_clear_pointer (&self->asked, mt_scene_unref);
  g_clear_pointer (&self->answer, weighing_free);

  G_OBJECT_CLASS (mt_torque_panel_parent_class)->finalize (object);
}

static void
mt_torque_panel_class_init (MtTorquePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_torque_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->draw = draw;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("torque-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtTorquePanel, payload);
  gtk_widget_class_bind_template_child (widget_class, MtTorquePanel, torques);
  gtk_widget_class_bind_template_child (widget_class, MtTorquePanel, balance);
  gtk_widget_class_bind_template_callback (widget_class, on_payload);
  gtk_widget_class_bind_template_callback (widget_class, on_worst);
  gtk_widget_class_bind_template_callback (widget_class, on_least_stable);
}

static void
mt_torque_panel_init (MtTorquePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->job = mt_job_new (self, weighing_run, take_answer, weighing_free);
  mt_number_field_set_quantity (self->payload, MT_QUANTITY_MASS);
  g_signal_connect (self, "map", G_CALLBACK (on_shown_or_hidden), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (on_shown_or_hidden), NULL);
}

#include "editor/panels/plan-panel.h"

#include "edit/timeline.h"
#include "editor/jobs/slow-edit.h"
#include "model/scene-timeline.h"
#include "ops/recording.h"

#define START_COLOUR ((MtColour){ 38, 162, 105, 255 })

struct _MtPlanPanel {
  MtPanel parent_instance;

  GtkCheckButton *straight;

  MtTimeline *start; /* One pose, or NULL. */
  guint generation;
};

G_DEFINE_FINAL_TYPE (MtPlanPanel, mt_plan_panel, MT_TYPE_PANEL)

static void
start_here (MtPlanPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  g_autoptr (MtTimeline) none = mt_timeline_new ();

  g_clear_pointer (&self->start, mt_timeline_unref);
  self->start = mt_timeline_put (none, mt_workbench_get_revision (workbench), 0);
  self->generation = mt_workbench_get_generation (workbench);
}

static void
refresh (MtPanel *panel)
{
  MtPlanPanel *self = MT_PLAN_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  guint n_joints = 0;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    n_joints += mt_part_is_driven (mt_scene_part_at (scene, i));

  if (!self->start || self->generation != mt_workbench_get_generation (workbench) ||
      self->start->joints->len != n_joints)
    start_here (self);
}

/* NULL if a linkage cannot get there. */
static MtScene *
get_start (MtPlanPanel *self)
{
  const MtScene *scene = mt_workbench_get_revision (mt_panel_get_workbench (self));
  const MtTimeline *timeline =
    mt_scene_get_timeline (scene)->times->len > 0 ? mt_scene_get_timeline (scene) : self->start;

  return timeline ? mt_timeline_pose (timeline, scene, mt_timeline_get_span (timeline).to, NULL)
                  : NULL;
}

static void
draw (MtPanel *panel, MtDrawing *drawing)
{
  MtWorkbench *workbench = mt_panel_get_workbench (panel);
  g_autoptr (MtScene) start = get_start (MT_PLAN_PANEL (panel));
  const MtPartId tip =
    start ? mt_analysis_state_get_spec (mt_workbench_get_analysis (workbench), start).tip
          : MT_NO_PART;

  if (tip != MT_NO_PART && !mt_view_displaces (mt_workbench_get_view (workbench)))
    mt_drawing_add_dot (drawing, (MtPen){ START_COLOUR, 11, MT_LAYER_ON_TOP },
                        mt_scene_get_frame (start, tip).origin);
}

static void
play (gpointer widget, MtWorkbench *workbench, MtRun *run)
{
  const double from = mt_timeline_get_span (mt_scene_get_timeline (run->start)).to;

  if (!mt_workbench_commit (workbench, run, NULL))
    return;

  if (mt_timeline_get_span (mt_scene_get_timeline (run->scene)).to == from) {
    mt_workbench_tell (workbench, "%s", _ ("The robot is there already. Move it first."));
    return;
  }

  mt_workbench_get_analysis (workbench)->plays_from = from;
  gtk_widget_activate_action (widget, "win.show-poses", NULL);
  mt_workbench_notify (workbench);
}

void
mt_plan_and_play (MtPanel *panel, const MtScript *script)
{
  mt_slow_edit_start (panel, mt_panel_get_workbench (panel), _ ("Planning…"),
                      mt_run_new (script, 0), play);
}

/* A tip that was stopped short of where it was wanted goes there by another way. */
static void
add_goal (MtScript *script, const MtAnalysisState *analysis, const MtJointGroup *arm,
          gboolean is_straight)
{
  const MtScene *scene = arm->tree->scene;
  const MtGoal goal =
    analysis->missed == scene ? analysis->goal : mt_analysis_state_get_present_goal (analysis, arm);

  if (analysis->missed == scene || is_straight)
    mt_script_extend (script, scene, "--tip=%P --at=%V", arm->tip, goal.frame.origin);
  if ((analysis->missed == scene || is_straight) && goal.aim == MT_AIM_FRAME)
    mt_script_extend (script, scene, "--rotate=%R", mt_transform_to_angles (&goal.frame));
  if (is_straight)
    mt_script_extend (script, scene, "--straight");

  for (guint i = 0; i < analysis->locked->len; i++)
    mt_script_extend (script, scene, "--lock=%J", g_array_index (analysis->locked, MtPartId, i));
}

static void
on_plan (MtPlanPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtAnalysisState *analysis = mt_workbench_get_analysis (workbench);
  g_autoptr (GError) error = NULL;
  g_autoptr (MtScript) script = mt_script_new ();

  mt_confirm_typing (self);

  const MtScene *present = mt_workbench_get_revision (workbench);
  g_autoptr (MtJointGroup) arm = mt_analysis_state_make_arm (analysis, present, &error);
  g_autoptr (MtScene) start = get_start (self);

  if (!arm) {
    mt_workbench_tell (workbench, "%s", error->message);
    return;
  }

  if (start && mt_scene_get_timeline (present)->times->len == 0) {
    mt_record_pose (script, present, start);
    mt_script_add (script, present, "timeline --put=0");
    mt_record_pose (script, start, present);
  }

  mt_script_add (script, present, "plan --append");
  add_goal (script, analysis, arm, gtk_check_button_get_active (self->straight));
  mt_plan_and_play (MT_PANEL (self), script);
}

static void
on_start_here (MtPlanPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);

  start_here (self);
  if (mt_scene_get_timeline (mt_workbench_get_revision (workbench))->times->len > 0 &&
      mt_workbench_do (workbench, "timeline --forget"))
    mt_workbench_tell_with_undo (workbench, "%s", _ ("The motion so far was removed"));
  mt_workbench_notify (workbench);
}

static void
on_unmap (MtPlanPanel *self)
{
  g_clear_pointer (&self->start, mt_timeline_unref);
}

static void
mt_plan_panel_class_init (MtPlanPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->draw = draw;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("plan-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtPlanPanel, straight);
  gtk_widget_class_bind_template_callback (widget_class, on_plan);
  gtk_widget_class_bind_template_callback (widget_class, on_start_here);
}

static void
mt_plan_panel_init (MtPlanPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "unmap", G_CALLBACK (on_unmap), NULL);
}

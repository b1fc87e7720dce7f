#include "editor/panels/timeline-panel.h"

#include "base/number.h"
#include "base/tolerance.h"
#include "edit/timeline.h"
#include "editor/files/chooser.h"
#include "editor/files/results.h"
#include "editor/jobs/job.h"
#include "editor/panels/plan-panel.h"
#include "editor/panels/swept-panel.h"
#include "editor/state/editing.h"
#include "editor/widgets/player.h"
#include "editor/widgets/plot.h"
#include "formats/csv/timeline.h"
#include "model/compare.h"
#include "model/scene-timeline.h"
#include "motion/timeline-check.h"

#define SECONDS_APART 2
#define MOST_MARKS 40

/* A question for the job, with its answer. */
typedef struct {
  MtScene *scene;
  MtTimeline *timeline;
  MtPartId tip;
  MtPartId obstacle;
  double payload;

  GArray *trace;
  GPtrArray *diagrams;
  GError *error;
} Tracing;

struct _MtTimelinePanel {
  MtPanel parent_instance;

  GtkWidget *hint;
  GtkWidget *details;
  GtkWidget *save;
  GtkWidget *remove;
  MtPlayer *player;
  GtkLabel *position;
  GtkWidget *plan;
  GtkDropDown *plotted;
  MtPlot *plot;
  GtkLabel *verdict;
  AdwBin *swept;

  MtJob *job;
  Tracing asked;
  GArray *trace;       /* MtTimelineSample, or NULL. */
  GPtrArray *diagrams; /* Or NULL. */
};

G_DEFINE_FINAL_TYPE (MtTimelinePanel, mt_timeline_panel, MT_TYPE_PANEL)

static void
tracing_clear (Tracing *tracing)
{
  g_clear_pointer (&tracing->scene, mt_scene_unref);
  g_clear_pointer (&tracing->timeline, mt_timeline_unref);
  g_clear_pointer (&tracing->trace, g_array_unref);
  g_clear_pointer (&tracing->diagrams, g_ptr_array_unref);
  g_clear_error (&tracing->error);
}

static void
tracing_free (gpointer data)
{
  tracing_clear (data);
  g_free (data);
}

static void
tracing_run (gpointer data, GCancellable *cancellable)
{
  Tracing *tracing = data;
  const MtProgress progress = { .cancellable = cancellable };
  g_autoptr (MtMotionLoads) loads =
    tracing->timeline->times->len > 1
      ? mt_motion_loads_new (tracing->scene, tracing->timeline,
                             (MtPayload){ tracing->payload, tracing->tip }, &progress, NULL)
      : NULL;

  tracing->trace = mt_timeline_check (tracing->scene, tracing->timeline, tracing->tip,
                                      tracing->obstacle, &progress, &tracing->error);
  tracing->diagrams = mt_diagrams_new ();

  if (loads)
    mt_diagrams_add_loads (tracing->diagrams, tracing->scene, loads);
  if (tracing->trace)
    mt_diagrams_add_gaps (tracing->diagrams, tracing->trace,
                          mt_scene_get_part (tracing->scene, tracing->obstacle));
}

static void
show_plots (MtTimelinePanel *self)
{
  mt_plot_show (self->plot, self->diagrams,
                1U << gtk_drop_down_get_selected (self->plotted) | 1U << MT_PLOTTED_GAP);
}

static void
take_trace (gpointer owner, gpointer data)
{
  MtTimelinePanel *self = owner;
  Tracing *tracing = data;
  g_autofree char *verdict = tracing->trace ? mt_timeline_check_describe (tracing->trace)
                                            : g_strdup (tracing->error->message);

  g_clear_pointer (&self->diagrams, g_ptr_array_unref);
  self->diagrams = g_steal_pointer (&tracing->diagrams);
  self->trace = g_steal_pointer (&tracing->trace);
  gtk_label_set_label (self->verdict, verdict);
  show_plots (self);

  tracing_free (tracing);
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static const MtTimeline *
get_timeline (MtTimelinePanel *self)
{
  return mt_scene_get_timeline (mt_workbench_get_revision (mt_panel_get_workbench (self)));
}

/* @question borrows its scene and its timeline. */
static void
show_motion (MtTimelinePanel *self, Tracing question)
{
  const MtScene *scene = mt_scene_ref (question.scene);
  const MtTimeline *timeline = mt_timeline_ref (question.timeline);

  tracing_clear (&self->asked);
  self->asked = question;
  question.scene = mt_scene_ref (scene);
  question.timeline = mt_timeline_ref (timeline);
  g_clear_pointer (&self->trace, g_array_unref);
  mt_job_cancel (self->job);
  mt_job_request (self->job, g_memdup2 (&question, sizeof question));

  mt_player_set_span (self->player, mt_timeline_get_span (timeline));
  mt_player_set_time (self->player, mt_player_get_time (self->player));
  mt_player_clear_marks (self->player);
  for (guint row = 0; timeline->times->len <= MOST_MARKS && row < timeline->times->len; row++)
    mt_player_add_mark (self->player, mt_timeline_get_time (timeline, row));

  gtk_label_set_label (self->verdict, "");
  mt_swept_panel_set_motion (MT_SWEPT_PANEL (adw_bin_get_child (self->swept)), scene, timeline,
                             NULL);
}

/* The row at the present time, or the number of rows. */
static guint
find_present_row (MtTimelinePanel *self)
{
  const MtTimeline *timeline = get_timeline (self);
  const double time = mt_player_get_time (self->player);
  const guint row = mt_timeline_find_row (timeline, time - MT_SAVED_EPSILON);

  return row < timeline->times->len &&
             mt_timeline_get_time (timeline, row) <= time + MT_SAVED_EPSILON
           ? row
           : timeline->times->len;
}

static void
refresh (MtPanel *panel)
{
  MtTimelinePanel *self = MT_TIMELINE_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  const MtTimeline *timeline = get_timeline (self);
  MtAnalysisState *analysis = mt_workbench_get_analysis (workbench);
  const MtPart *active = mt_workbench_get_active (workbench);
  const Tracing question = { (MtScene *) scene, (MtTimeline *) timeline,
                             mt_analysis_state_get_spec (analysis, scene).tip,
                             active && active->solid ? active->id : MT_NO_PART,
                             .payload = analysis->payload };
  const guint count = timeline->times->len;
  const guint row = find_present_row (self);
  g_autofree char *position = g_strdup_printf (_ ("Pose %u of %u"), row + 1, count);

  if (timeline != self->asked.timeline || question.tip != self->asked.tip ||
      question.obstacle != self->asked.obstacle || question.payload != self->asked.payload ||
      !mt_scene_is_posed_from (scene, self->asked.scene, timeline->joints))
    show_motion (self, question);

  if (!isnan (analysis->plays_from)) {
    mt_player_set_time (self->player, analysis->plays_from);
    mt_player_play (self->player, FALSE);
    analysis->plays_from = NAN;
  }

  gtk_widget_set_visible (self->hint, count < 2);
  gtk_widget_set_visible (self->details, count > 0);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->plot)), count > 1);
  gtk_widget_set_sensitive (self->plan, count > 0);
  gtk_widget_set_sensitive (self->save, count > 0);
  gtk_widget_set_sensitive (self->remove, row < count);
  gtk_label_set_label (self->position, row < count ? position : "");
  mt_plot_set_cursor (self->plot, mt_player_get_time (self->player));
}

static void
draw (MtPanel *panel, MtDrawing *drawing)
{
  const MtTimelinePanel *self = MT_TIMELINE_PANEL (panel);

  for (guint i = 1; self->trace && self->asked.tip != MT_NO_PART && i < self->trace->len; i++) {
    const MtTimelineSample *point = &g_array_index (self->trace, MtTimelineSample, i);

    mt_drawing_add_line (
      drawing,
      (MtPen){ point->collides ? MT_COLOUR_COLLIDING : MT_COLOUR_GUIDE, 2.5, MT_LAYER_AMONG },
      point[-1].point, point->point);
  }
}

static void
on_sought (MtTimelinePanel *self, double time)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  g_autoptr (GError) error = NULL;

  if (!mt_workbench_pose (
        workbench,
        mt_timeline_pose (get_timeline (self), mt_workbench_get_revision (workbench), time, &error),
        &error, self))
    mt_player_pause (self->player);
}

static void
on_settled (MtTimelinePanel *self)
{
  mt_document_end_gesture (mt_workbench_get_document (mt_panel_get_workbench (self)));
}

static void
on_plot_sought (MtTimelinePanel *self, double time)
{
  mt_player_seek (self->player, time);
}

static void
put_pose (MtTimelinePanel *self, double time)
{
  mt_player_pause (self->player);
  mt_player_set_time (self->player, time);
  mt_workbench_do (mt_panel_get_workbench (self), "timeline --put=%f", time);
}

static void
on_add (MtTimelinePanel *self)
{
  put_pose (self, get_timeline (self)->times->len > 0
                    ? mt_timeline_get_span (get_timeline (self)).to + SECONDS_APART
                    : 0);
}

static void
on_set (MtTimelinePanel *self)
{
  put_pose (self, mt_player_get_time (self->player));
}

static void
on_remove (MtTimelinePanel *self)
{
  mt_player_pause (self->player);
  if (find_present_row (self) < get_timeline (self)->times->len)
    mt_workbench_do (mt_panel_get_workbench (self), "timeline --remove=%u",
                     find_present_row (self) + 1);
}

static void
step (MtTimelinePanel *self, int way)
{
  const MtTimeline *timeline = get_timeline (self);
  const guint row =
    mt_timeline_find_row (timeline, mt_player_get_time (self->player) + way * MT_SAVED_EPSILON);

  if (timeline->times->len > 0)
    mt_player_seek (self->player,
                    mt_timeline_get_time (timeline, way < 0 ? MAX (row, 1) - 1
                                                            : MIN (row, timeline->times->len - 1)));
}

static void
on_previous (MtTimelinePanel *self)
{
  step (self, -1);
}

static void
on_next (MtTimelinePanel *self)
{
  step (self, 1);
}

static void
on_table_chosen (gpointer self, const char *const *paths)
{
  MtPlayer *player = MT_TIMELINE_PANEL (self)->player;

  mt_player_pause (player);
  if (*paths && mt_workbench_do (mt_panel_get_workbench (self), "timeline --poses=%s", *paths))
    mt_player_set_time (player, mt_timeline_get_span (get_timeline (self)).from);
  mt_panel_refresh (self);
}

static void
on_load (MtTimelinePanel *self)
{
  g_autofree char *near = mt_results_get_nearby_file (MT_PANEL (self), _ ("motion"));

  mt_choose_files (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), MT_CHOOSE_TABLE, near,
                   on_table_chosen, self);
}

static void
on_save (MtTimelinePanel *self)
{
  mt_results_save_table (
    MT_PANEL (self), _ ("motion"),
    mt_timeline_to_csv (get_timeline (self),
                        mt_workbench_get_revision (mt_panel_get_workbench (self))));
}

static void
on_plan (MtTimelinePanel *self)
{
  g_autoptr (MtScript) script = mt_script_new ();

  mt_player_pause (self->player);
  mt_script_add (script, mt_workbench_get_revision (mt_panel_get_workbench (self)),
                 "plan --append");
  mt_plan_and_play (MT_PANEL (self), script);
}

static void
on_clear (MtTimelinePanel *self)
{
  mt_player_pause (self->player);
  if (mt_workbench_do (mt_panel_get_workbench (self), "timeline --forget"))
    mt_workbench_tell_with_undo (mt_panel_get_workbench (self), "%s",
                                 _ ("The motion so far was removed"));
}

static void
on_figure (MtTimelinePanel *self)
{
  mt_results_show_plots (MT_PANEL (self), self->trace ? self->diagrams : NULL,
                         _ ("The joints in motion"), _ ("motion"));
}

static void
on_animation (MtTimelinePanel *self)
{
  mt_player_pause (self->player);
  mt_results_save_animation (MT_PANEL (self), _ ("motion"));
}

static void
mt_timeline_panel_constructed (GObject *object)
{
  G_OBJECT_CLASS (mt_timeline_panel_parent_class)->constructed (object);

  mt_panel_nest (object, MT_TIMELINE_PANEL (object)->swept, MT_TYPE_SWEPT_PANEL);
}

static void
mt_timeline_panel_finalize (GObject *object)
{
  MtTimelinePanel *self = MT_TIMELINE_PANEL (object);

  mt_job_free (self->job);
  tracing_clear (&self->asked);
  g_clear_pointer (&self->trace, g_array_unref);
  g_clear_pointer (&self->diagrams, g_ptr_array_unref);

  G_OBJECT_CLASS (mt_timeline_panel_parent_class)->finalize (object);
}

static void
mt_timeline_panel_class_init (MtTimelinePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_timeline_panel_finalize;
  G_OBJECT_CLASS (klass)->constructed = mt_timeline_panel_constructed;
  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->draw = draw;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("timeline-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtTimelinePanel, hint);
  gtk_widget_class_bind_template_child (widget_class, MtTimelinePanel, details);
  gtk_widget_class_bind_template_child (widget_class, MtTimelinePanel, save);
  gtk_widget_class_bind_template_child (widget_class, MtTimelinePanel, remove);
  gtk_widget_class_bind_template_child (widget_class, MtTimelinePanel, player);
  gtk_widget_class_bind_template_child (widget_class, MtTimelinePanel, position);
  gtk_widget_class_bind_template_child (widget_class, MtTimelinePanel, plan);
  gtk_widget_class_bind_template_child (widget_class, MtTimelinePanel, plotted);
  gtk_widget_class_bind_template_child (widget_class, MtTimelinePanel, plot);
  gtk_widget_class_bind_template_child (widget_class, MtTimelinePanel, verdict);
  gtk_widget_class_bind_template_child (widget_class, MtTimelinePanel, swept);
  gtk_widget_class_bind_template_callback (widget_class, on_sought);
  gtk_widget_class_bind_template_callback (widget_class, on_settled);
  gtk_widget_class_bind_template_callback (widget_class, on_plot_sought);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
  gtk_widget_class_bind_template_callback (widget_class, on_set);
  gtk_widget_class_bind_template_callback (widget_class, on_remove);
  gtk_widget_class_bind_template_callback (widget_class, on_previous);
  gtk_widget_class_bind_template_callback (widget_class, on_next);
  gtk_widget_class_bind_template_callback (widget_class, on_load);
  gtk_widget_class_bind_template_callback (widget_class, on_save);
  gtk_widget_class_bind_template_callback (widget_class, show_plots);
  gtk_widget_class_bind_template_callback (widget_class, on_plan);
  gtk_widget_class_bind_template_callback (widget_class, on_clear);
  gtk_widget_class_bind_template_callback (widget_class, on_figure);
  gtk_widget_class_bind_template_callback (widget_class, on_animation);
}

static void
mt_timeline_panel_init (MtTimelinePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->job = mt_job_new (self, tracing_run, take_trace, tracing_free);
}

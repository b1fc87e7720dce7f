#include "editor/panels/timeline-panel.h"

#include "base/number.h"
#include "base/tolerance.h"
#include "edit/timeline.h"
#include "editor/files/chooser.h"
#include "editor/files/results.h"
#include "editor/jobs/job.h"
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
#define MOST_PLOTTED 2000

/* A question for the job, with its answer. */
typedef struct {
  MtScene *scene;
  MtTimeline *timeline;
  MtPartId tip;

  GArray *trace;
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
  MtPlot *values;
  MtPlot *clearance;
  GtkLabel *verdict;
  AdwBin *swept;

  MtJob *job;
  Tracing asked;
  GArray *trace; /* MtTimelineSample, or NULL. */
};

G_DEFINE_FINAL_TYPE (MtTimelinePanel, mt_timeline_panel, MT_TYPE_PANEL)

static void
tracing_clear (Tracing *tracing)
{
  g_clear_pointer (&tracing->scene, mt_scene_unref);
  g_clear_pointer (&tracing->timeline, mt_timeline_unref);
  g_clear_pointer (&tracing->trace, g_array_unref);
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

  tracing->trace = mt_timeline_check (tracing->scene, tracing->timeline, tracing->tip,
                                      &(MtProgress){ .cancellable = cancellable }, &tracing->error);
}

static void
take_trace (gpointer owner, gpointer data)
{
  MtTimelinePanel *self = owner;
  Tracing *tracing = data;
  g_autofree char *verdict = tracing->trace ? mt_timeline_check_describe (tracing->trace)
                                            : g_strdup (tracing->error->message);

  self->trace = g_steal_pointer (&tracing->trace);
  gtk_label_set_label (self->verdict, verdict);
  mt_plot_add_curve (self->clearance, NULL);
  mt_plot_include_value (self->clearance, 0);

  for (guint i = 0; self->trace && i < self->trace->len; i += self->trace->len / MOST_PLOTTED + 1)
    mt_plot_add_point (self->clearance, g_array_index (self->trace, MtTimelineSample, i).time,
                       g_array_index (self->trace, MtTimelineSample, i).clearance);

  tracing_free (tracing);
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static const MtTimeline *
get_timeline (MtTimelinePanel *self)
{
  return mt_scene_get_timeline (mt_workbench_get_revision (mt_panel_get_workbench (self)));
}

/* Only the joints that move are plotted. */
static void
plot_values (MtTimelinePanel *self, const MtScene *scene, const MtTimeline *timeline)
{
  const guint stride = timeline->times->len / MOST_PLOTTED + 1;

  mt_plot_clear (self->values);

  for (guint i = 0; i < timeline->joints->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (timeline->joints, MtPartId, i));
    const gboolean moves = part && mt_timeline_moves (timeline, i);

    if (moves)
      mt_plot_add_curve (self->values, part->joint.name);

    for (guint row = 0; moves && row < timeline->times->len; row += stride)
      mt_plot_add_point (
        self->values, mt_timeline_get_time (timeline, row),
        mt_joint_type_to_user (part->joint.type, mt_timeline_get_value (timeline, row, i)));
  }
}

static void
show_motion (MtTimelinePanel *self, const MtScene *scene, const MtTimeline *timeline, MtPartId tip)
{
  const Tracing question = { mt_scene_ref (scene), mt_timeline_ref (timeline), .tip = tip };

  tracing_clear (&self->asked);
  self->asked = (Tracing){ mt_scene_ref (scene), mt_timeline_ref (timeline), .tip = tip };
  g_clear_pointer (&self->trace, g_array_unref);
  mt_job_cancel (self->job);
  mt_job_request (self->job, g_memdup2 (&question, sizeof question));

  mt_player_set_span (self->player, mt_timeline_get_span (timeline));
  mt_player_set_time (self->player, mt_player_get_time (self->player));
  mt_player_clear_marks (self->player);
  for (guint row = 0; timeline->times->len <= MOST_MARKS && row < timeline->times->len; row++)
    mt_player_add_mark (self->player, mt_timeline_get_time (timeline, row));

  plot_values (self, scene, timeline);
  mt_plot_clear (self->clearance);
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
  const MtPartId tip =
    mt_analysis_state_get_spec (mt_workbench_get_analysis (workbench), scene).tip;
  const guint count = timeline->times->len;
  const guint row = find_present_row (self);
  g_autofree char *position = g_strdup_printf (_ ("Pose %u of %u"), row + 1, count);

  if (timeline != self->asked.timeline || tip != self->asked.tip ||
      !mt_scene_is_posed_from (scene, self->asked.scene, timeline->joints))
    show_motion (self, scene, timeline, tip);

  gtk_widget_set_visible (self->hint, count < 2);
  gtk_widget_set_visible (self->details, count > 0);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->values)), count > 1);
  gtk_widget_set_sensitive (self->save, count > 0);
  gtk_widget_set_sensitive (self->remove, row < count);
  gtk_label_set_label (self->position, row < count ? position : "");
  mt_plot_set_cursor (self->values, mt_player_get_time (self->player));
  mt_plot_set_cursor (self->clearance, mt_player_get_time (self->player));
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
  gtk_widget_class_bind_template_child (widget_class, MtTimelinePanel, values);
  gtk_widget_class_bind_template_child (widget_class, MtTimelinePanel, clearance);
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
}

static void
mt_timeline_panel_init (MtTimelinePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->job = mt_job_new (self, tracing_run, take_trace, tracing_free);
}

#include "editor/panels/sequence-panel.h"

#include "editor/jobs/job.h"
#include "editor/panels/record-panel.h"
#include "editor/panels/swept-panel.h"
#include "editor/widgets/player.h"
#include "model/ids.h"
#include "motion/assembly-sequence.h"
#include "render/overlays.h"

struct _MtSequencePanel {
  MtPanel parent_instance;

  AdwBin *record;
  GtkWidget *details;
  GtkLabel *note;
  MtPlayer *player;
  GtkLabel *title;
  GtkLabel *gap;
  AdwBin *swept;

  MtJob *job;
  MtScene *scene;
  GArray *sequence; /* NULL until it is found. */
  MtPartId selected;
  double end;         /* Of the player's span. */
  guint described;    /* The index of a step. */
  gboolean is_sought; /* The parts are shown as they are at the player's time. */
};

G_DEFINE_FINAL_TYPE (MtSequencePanel, mt_sequence_panel, MT_TYPE_PANEL)

#define NO_STEP G_MAXUINT

/* A question for the job, with its answer. It finds the sequence or, given one, describes a step.
 */
typedef struct {
  MtScene *scene;
  GArray *sequence;
  guint index;

  char *text;
} Inquiry;

static void
inquiry_free (gpointer data)
{
  Inquiry *inquiry = data;

  mt_scene_unref (inquiry->scene);
  g_clear_pointer (&inquiry->sequence, g_array_unref);
  g_free (inquiry->text);
  g_free (inquiry);
}

static void
inquiry_run (gpointer data, GCancellable *cancellable)
{
  Inquiry *inquiry = data;

  if (!inquiry->sequence)
    inquiry->sequence =
      mt_assembly_sequence_find (inquiry->scene, &(MtProgress){ .cancellable = cancellable });
  else
    inquiry->text = mt_assembly_sequence_describe_tightest (
      &g_array_index (inquiry->sequence, MtAssemblyStep, inquiry->index), inquiry->scene,
      mt_assembly_sequence_find_tightest (inquiry->sequence, inquiry->scene, inquiry->index));
}

static void
ask (MtSequencePanel *self, guint index)
{
  const Inquiry inquiry = { mt_scene_ref (self->scene),
                            self->sequence ? g_array_ref (self->sequence) : NULL, .index = index };

  self->described = index;
  mt_job_cancel (self->job);
  mt_job_request (self->job, g_memdup2 (&inquiry, sizeof inquiry));
}

static guint
find_selected_step (const MtSequencePanel *self)
{
  for (guint i = 0; i < self->sequence->len; i++)
    if (mt_ids_contain (g_array_index (self->sequence, MtAssemblyStep, i).parts, self->selected))
      return i;

  return NO_STEP;
}

/* A step takes a second. The player spans the selected part's, or else all. */
static void
rewind_player (MtSequencePanel *self)
{
  self->is_sought = FALSE;
  mt_player_pause (self->player);

  if (self->sequence) {
    const guint index = find_selected_step (self);
    const MtSpan span =
      index == NO_STEP ? (MtSpan){ 0, self->sequence->len } : (MtSpan){ index, index + 1 };

    self->end = span.to;
    mt_player_set_span (self->player, span);
    mt_player_set_time (self->player, span.to);
  }
}

static void
take_answer (gpointer owner, gpointer data)
{
  MtSequencePanel *self = owner;
  Inquiry *inquiry = data;

  if (inquiry->text) {
    gtk_label_set_label (self->gap, inquiry->text);
  } else {
    self->sequence = g_steal_pointer (&inquiry->sequence);
    rewind_player (self);
  }

  inquiry_free (inquiry);
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
describe_step (MtSequencePanel *self)
{
  const guint selected = find_selected_step (self);
  const guint index =
    selected != NO_STEP
      ? selected
      : (guint) CLAMP (ceil (mt_player_get_time (self->player)) - 1, 0, self->sequence->len - 1);
  const MtAssemblyStep *step = &g_array_index (self->sequence, MtAssemblyStep, index);

  if (index == self->described)
    return;

  g_autoptr (GArray) trajectories = mt_assembly_step_get_trajectories (step, self->scene);
  g_autofree char *title = g_strdup_printf (_ ("Step %u of %u: %s"), index + 1, self->sequence->len,
                                            mt_scene_get_part (self->scene, step->id)->name);

  gtk_label_set_label (self->title, title);
  gtk_label_set_label (self->gap, _ ("Measuring the gap…"));
  mt_swept_panel_set_motion (MT_SWEPT_PANEL (adw_bin_get_child (self->swept)), NULL, NULL,
                             trajectories);
  ask (self, index);
}

static void
refresh (MtPanel *panel)
{
  MtSequencePanel *self = MT_SEQUENCE_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtPart *active = mt_workbench_get_active (workbench);
  const gboolean records = mt_workbench_get_recorder (workbench)->way != NULL;

  if (!records && self->scene != mt_workbench_get_revision (workbench)) {
    mt_scene_advance (&self->scene, mt_scene_ref (mt_workbench_get_revision (workbench)));
    g_clear_pointer (&self->sequence, g_array_unref);
    ask (self, NO_STEP);
  }

  const gboolean has_steps = !records && self->sequence && self->sequence->len > 0;

  if (!has_steps || self->selected != (active ? active->id : MT_NO_PART)) {
    self->selected = active ? active->id : MT_NO_PART;
    rewind_player (self);
  }

  gtk_widget_set_visible (self->details, has_steps);
  gtk_widget_set_visible (GTK_WIDGET (self->note), !has_steps && !records);
  gtk_label_set_label (self->note, self->sequence ? _ ("There is nothing to put in.")
                                                  : _ ("Finding the order…"));

  if (has_steps)
    describe_step (self);

  g_autoptr (GArray) frames =
    self->is_sought
      ? mt_assembly_sequence_pose (self->sequence, self->scene, mt_player_get_time (self->player))
      : NULL;

  mt_workbench_show_frames (workbench, self, frames);
}

static void
draw (MtPanel *panel, MtDrawing *drawing)
{
  const MtSequencePanel *self = MT_SEQUENCE_PANEL (panel);

  if (gtk_widget_get_visible (self->details)) {
    const MtAssemblyStep *step = &g_array_index (self->sequence, MtAssemblyStep, self->described);

    mt_overlay_add_way (drawing, step->motions, mt_scene_get_frame (self->scene, step->id).origin);
  }
}

static void
on_sought (MtSequencePanel *self, double time)
{
  self->is_sought = self->sequence && time < self->end;
  mt_panel_refresh (self);
}

static void
play_all (MtSequencePanel *self, gboolean apart)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);

  if (!self->sequence || !mt_panel_is_shown (self))
    return;

  mt_workbench_select (workbench, MT_NO_PART);
  mt_player_seek (self->player, 0);
  mt_workbench_fit (workbench, TRUE);
  mt_player_play (self->player, apart);
  mt_panel_refresh (self);
}

static void
on_together (MtSequencePanel *self)
{
  play_all (self, FALSE);
}

static void
on_apart (MtSequencePanel *self)
{
  play_all (self, TRUE);
}

static void
on_unmap (MtSequencePanel *self)
{
  mt_player_pause (self->player);
  mt_workbench_show_frames (mt_panel_get_workbench (self), self, NULL);
}

static void
mt_sequence_panel_constructed (GObject *object)
{
  G_OBJECT_CLASS (mt_sequence_panel_parent_class)->constructed (object);

  mt_panel_nest (object, MT_SEQUENCE_PANEL (object)->record, MT_TYPE_RECORD_PANEL);
  mt_panel_nest (object, MT_SEQUENCE_PANEL (object)->swept, MT_TYPE_SWEPT_PANEL);
}

static void
mt_sequence_panel_finalize (GObject *object)
{
  MtSequencePanel *self = MT_SEQUENCE_PANEL (object);

  mt_job_free (self->job);
  g_clear_pointer (&self->scene, mt_scene_unref);
  g_clear_pointer (&self->sequence, g_array_unref);

  G_OBJECT_CLASS (mt_sequence_panel_parent_class)->finalize (object);
}

static void
mt_sequence_panel_class_init (MtSequencePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_sequence_panel_finalize;
  G_OBJECT_CLASS (klass)->constructed = mt_sequence_panel_constructed;
  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->draw = draw;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("sequence-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtSequencePanel, record);
  gtk_widget_class_bind_template_child (widget_class, MtSequencePanel, details);
  gtk_widget_class_bind_template_child (widget_class, MtSequencePanel, note);
  gtk_widget_class_bind_template_child (widget_class, MtSequencePanel, player);
  gtk_widget_class_bind_template_child (widget_class, MtSequencePanel, title);
  gtk_widget_class_bind_template_child (widget_class, MtSequencePanel, gap);
  gtk_widget_class_bind_template_child (widget_class, MtSequencePanel, swept);
  gtk_widget_class_bind_template_callback (widget_class, on_sought);
  gtk_widget_class_bind_template_callback (widget_class, on_together);
  gtk_widget_class_bind_template_callback (widget_class, on_apart);
}

static void
mt_sequence_panel_init (MtSequencePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->job = mt_job_new (self, inquiry_run, take_answer, inquiry_free);
  g_signal_connect (self, "unmap", G_CALLBACK (on_unmap), NULL);
}

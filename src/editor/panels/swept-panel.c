#include "editor/panels/swept-panel.h"

#include "editor/files/results.h"
#include "editor/jobs/job.h"
#include "motion/body-trajectory.h"
#include "motion/swept-volume.h"

/* A question for the job, with its answer. */
typedef struct {
  MtScene *scene;
  MtTimeline *timeline;
  GArray *trajectories;

  MtMesh *surface;
  char *text;
} Sweep;

struct _MtSweptPanel {
  MtPanel parent_instance;

  GtkCheckButton *shown;
  GtkWidget *row;
  GtkSpinner *spinner;
  GtkLabel *result;
  GtkWidget *save;

  MtJob *job;
  Sweep motion; /* Only the question. */
  Sweep *answer;
  gboolean is_asked;
};

G_DEFINE_FINAL_TYPE (MtSweptPanel, mt_swept_panel, MT_TYPE_PANEL)

static void
sweep_clear (Sweep *sweep)
{
  g_clear_pointer (&sweep->scene, mt_scene_unref);
  g_clear_pointer (&sweep->timeline, mt_timeline_unref);
  g_clear_pointer (&sweep->trajectories, g_array_unref);
  g_clear_pointer (&sweep->surface, mt_mesh_unref);
  g_clear_pointer (&sweep->text, g_free);
}

static void
sweep_free (gpointer data)
{
  sweep_clear (data);
  g_free (data);
}

static Sweep
sweep_of (const MtScene *scene, const MtTimeline *timeline, GArray *trajectories)
{
  return trajectories
           ? (Sweep){ .trajectories = g_array_ref (trajectories) }
           : (Sweep){ .scene = mt_scene_ref (scene), .timeline = mt_timeline_ref (timeline) };
}

static void
sweep_run (gpointer data, GCancellable *cancellable)
{
  Sweep *sweep = data;
  const MtProgress progress = { .cancellable = cancellable };
  g_autoptr (GError) error = NULL;
  double doubt;

  if (!sweep->trajectories)
    sweep->trajectories =
      mt_body_trajectories_follow (sweep->scene, sweep->timeline, &progress, &error);

  g_autoptr (MtVoxelGrid) region =
    sweep->trajectories ? mt_swept_find (sweep->trajectories, 0, &progress, &error) : NULL;

  if (!region) {
    sweep->text = g_strdup (error->message);
    return;
  }

  const double volume = mt_voxel_grid_measure (region, &doubt);
  g_autofree char *figure = mt_voxel_grid_describe_measure (region, volume, doubt);

  sweep->text = g_strdup_printf (_ ("Volume: %s"), figure);
  sweep->surface = mt_surface_of_swept (region);
}

static void
take_answer (gpointer owner, gpointer data)
{
  MtSweptPanel *self = owner;

  self->answer = data;
  mt_panel_refresh (self);
}

/* The page that takes this one's place may have shown its own region already. */
static void
on_unmap (MtSweptPanel *self)
{
  mt_workbench_show_region (mt_panel_get_workbench (self), (MtVoxelView){ 0 });
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
forget (MtSweptPanel *self)
{
  if (mt_panel_is_shown (self))
    mt_workbench_show_region (mt_panel_get_workbench (self), (MtVoxelView){ 0 });

  mt_job_cancel (self->job);
  g_clear_pointer (&self->answer, sweep_free);
  self->is_asked = FALSE;
}

void
mt_swept_panel_set_motion (MtSweptPanel *self, const MtScene *scene, const MtTimeline *timeline,
                           GArray *trajectories)
{
  sweep_clear (&self->motion);
  self->motion = sweep_of (scene, timeline, trajectories);
  forget (self);
  mt_panel_refresh (self);
}

static void
refresh (MtPanel *panel)
{
  MtSweptPanel *self = MT_SWEPT_PANEL (panel);
  const gboolean is_wanted = gtk_check_button_get_active (self->shown) &&
                             (self->motion.timeline || self->motion.trajectories);

  if (is_wanted && !self->is_asked) {
    const Sweep question =
      sweep_of (self->motion.scene, self->motion.timeline, self->motion.trajectories);

    self->is_asked = TRUE;
    mt_job_request (self->job, g_memdup2 (&question, sizeof question));
  }

  gtk_widget_set_visible (self->row, is_wanted);
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), !self->answer);
  gtk_spinner_set_spinning (self->spinner, is_wanted && !self->answer);
  gtk_widget_set_visible (self->save, self->answer && self->answer->surface);
  gtk_label_set_label (self->result, self->answer ? self->answer->text : _ ("Sweeping…"));
  mt_workbench_show_region (
    mt_panel_get_workbench (self),
    (MtVoxelView){ .surface = self->answer ? self->answer->surface : NULL });
}

static void
on_shown (MtSweptPanel *self)
{
  forget (self);
  mt_panel_refresh (self);
}

static void
on_save (MtSweptPanel *self)
{
  if (self->answer && self->answer->surface)
    mt_results_save_mesh (MT_PANEL (self), _ ("swept volume"), self->answer->surface);
}

static void
mt_swept_panel_finalize (GObject *object)
{
  MtSweptPanel *self = MT_SWEPT_PANEL (object);

  mt_job_free (self->job);
  sweep_clear (&self->motion);
  g_clear_pointer (&self->answer, sweep_free);

  G_OBJECT_CLASS (mt_swept_panel_parent_class)->finalize (object);
}

static void
mt_swept_panel_class_init (MtSweptPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_swept_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("swept-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtSweptPanel, shown);
  gtk_widget_class_bind_template_child (widget_class, MtSweptPanel, row);
  gtk_widget_class_bind_template_child (widget_class, MtSweptPanel, spinner);
  gtk_widget_class_bind_template_child (widget_class, MtSweptPanel, result);
  gtk_widget_class_bind_template_child (widget_class, MtSweptPanel, save);
  gtk_widget_class_bind_template_callback (widget_class, on_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_save);
}

static void
mt_swept_panel_init (MtSweptPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->job = mt_job_new (self, sweep_run, take_answer, sweep_free);
  g_signal_connect (self, "unmap", G_CALLBACK (on_unmap), NULL);
}

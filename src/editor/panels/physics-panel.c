#include "editor/panels/physics-panel.h"

#include "editor/files/results.h"
#include "editor/jobs/simulator.h"
#include "editor/state/editing.h"
#include "editor/widgets/joint-slider.h"
#include "editor/widgets/plot.h"
#include "editor/widgets/vector-field.h"
#include "model/mass-properties.h"
#include "model/scene-timeline.h"
#include "render/overlays.h"

struct _MtPhysicsPanel {
  MtPanel parent_instance;

  GtkButton *play;
  GtkWidget *reset;
  GtkWidget *keep;
  GtkLabel *clock;
  GtkLabel *note;
  GtkWidget *floor;
  GtkDropDown *drive;
  GtkBox *sliders;
  MtVectorField *force;
  GtkWidget *results;
  GtkDropDown *plotted;
  MtPlot *plot;
  GtkWidget *save;

  MtSimulator *simulator;
  guint generation;    /* Of the workbench, when the drive was guessed… */
  gboolean had_poses;  /* …and whether there were poses then. */
  GPtrArray *diagrams; /* Or NULL. */
  double plotted_time; /* Up to which they go. */
  MtPartId plotted_part;
};

G_DEFINE_FINAL_TYPE (MtPhysicsPanel, mt_physics_panel, MT_TYPE_PANEL)

/* In the order of the list. */
typedef enum {
  DRIVE_SLIDERS,
  DRIVE_POSES,
  DRIVE_NONE,
} Drive;

#define MOST_POINTS 400
#define SECONDS_BETWEEN_PLOTS 0.2

/* Of the assembly's size. */
#define ARROW_LENGTH 0.2

static Drive
guess_drive (const MtScene *scene, const MtTimeline *timeline)
{
  if (timeline->times->len > 1)
    return DRIVE_POSES;

  return mt_scene_has_forces (scene) ? DRIVE_NONE : DRIVE_SLIDERS;
}

static void
on_moved (MtPhysicsPanel *self, double value, MtJointSlider *slider)
{
  if (mt_panel_is_refreshing (self))
    return;

  mt_simulator_play (self->simulator);
  mt_simulator_aim (self->simulator, mt_joint_slider_get_part (slider), value);
  mt_panel_refresh (self);
}

static void
list_sliders (MtPhysicsPanel *self, const MtScene *scene, Drive drive)
{
  while (gtk_widget_get_first_child (GTK_WIDGET (self->sliders)))
    gtk_box_remove (self->sliders, gtk_widget_get_first_child (GTK_WIDGET (self->sliders)));

  gtk_widget_set_visible (GTK_WIDGET (self->drive), FALSE);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (mt_part_is_driven (part))
      gtk_widget_set_visible (GTK_WIDGET (self->drive), TRUE);
    if (!mt_part_is_driven (part) || drive != DRIVE_SLIDERS)
      continue;

    MtJointSlider *slider = mt_joint_slider_new (part);

    g_signal_connect_swapped (slider, "moved", G_CALLBACK (on_moved), self);
    gtk_box_append (self->sliders, GTK_WIDGET (slider));
  }

  gtk_widget_set_visible (
    gtk_widget_get_ancestor (GTK_WIDGET (self->sliders), GTK_TYPE_SCROLLED_WINDOW),
    gtk_widget_get_first_child (GTK_WIDGET (self->sliders)) != NULL);
}

static Drive
set_up (MtPhysicsPanel *self, const MtScene *scene, const MtTimeline *timeline)
{
  const guint generation = mt_workbench_get_generation (mt_panel_get_workbench (self));

  if (self->generation != generation || self->had_poses != (timeline->times->len > 1))
    gtk_drop_down_set_selected (self->drive, guess_drive (scene, timeline));

  self->generation = generation;
  self->had_poses = timeline->times->len > 1;

  const Drive drive = gtk_drop_down_get_selected (self->drive);

  if (mt_simulator_set_up (
        self->simulator, scene,
        (MtSimulationOptions){ .timeline = drive == DRIVE_POSES ? timeline : NULL,
                               .holds = drive == DRIVE_SLIDERS }))
    list_sliders (self, scene, drive);

  for (GtkWidget *slider = gtk_widget_get_first_child (GTK_WIDGET (self->sliders)); slider;
       slider = gtk_widget_get_next_sibling (slider))
    mt_joint_slider_set_value (
      MT_JOINT_SLIDER (slider),
      mt_simulator_get_aim (self->simulator, mt_joint_slider_get_part (MT_JOINT_SLIDER (slider))));

  return drive;
}

static void
show_plots (MtPhysicsPanel *self)
{
  mt_plot_show (self->plot, self->diagrams, 1U << gtk_drop_down_get_selected (self->plotted));
}

static void
plot (MtPhysicsPanel *self, const MtLog *log, MtPartId selected)
{
  g_clear_pointer (&self->diagrams, g_ptr_array_unref);
  self->diagrams = mt_diagrams_new ();
  mt_diagrams_add_log (self->diagrams, log, selected, MOST_POINTS);
  show_plots (self);
}

static const char *
advise (const MtSimulatorState *state, Drive drive, const MtTimeline *timeline)
{
  if (state->problem)
    return state->problem;
  if (state->is_preparing)
    return _ ("Splitting the parts into convex pieces…");
  if (drive == DRIVE_POSES && timeline->times->len == 0)
    return _ ("There are no poses yet. Add or load them under Poses.");

  if (state->instant)
    return state->remark ? state->remark : "";

  return _ (
    "Loose parts fall, and joints bear their loads. Select a part to put a force on it, or to plot it alone.");
}

static void
show_results (MtPhysicsPanel *self, const MtSimulatorState *state, MtPartId selected)
{
  const double time = state->instant ? state->instant->time : 0;
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *clock =
    g_strdup_printf (_ ("Time: %s s"), g_ascii_formatd (seconds, sizeof seconds, "%.2f", time));
  const double age = fabs (time - self->plotted_time);

  gtk_label_set_label (self->clock, clock);
  gtk_widget_set_visible (self->results, state->instant != NULL);
  gtk_widget_set_sensitive (self->save, state->log && !state->is_playing);

  if (!state->instant) {
    self->plotted_time = INFINITY;
  } else if (state->log && (selected != self->plotted_part ||
                            age > (state->is_playing ? SECONDS_BETWEEN_PLOTS : 0))) {
    self->plotted_time = time;
    self->plotted_part = selected;
    plot (self, state->log, selected);
  }
}

static void
refresh (MtPanel *panel)
{
  MtPhysicsPanel *self = MT_PHYSICS_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtTimeline *timeline = mt_scene_get_timeline (mt_workbench_get_revision (workbench));
  const MtPart *active = mt_workbench_get_active (workbench);
  const Drive drive = set_up (self, mt_workbench_get_revision (workbench), timeline);
  const MtSimulatorState state = mt_simulator_get_state (self->simulator);
  const char *note = advise (&state, drive, timeline);

  gtk_button_set_label (self->play, state.is_playing ? _ ("Pause") : _ ("Play"));
  gtk_widget_set_sensitive (self->reset, state.instant || state.problem || state.is_preparing);
  gtk_widget_set_sensitive (self->keep, state.instant != NULL);
  gtk_label_set_label (self->note, note);
  gtk_widget_set_visible (GTK_WIDGET (self->note), *note != '\0');
  gtk_widget_set_css_classes (GTK_WIDGET (self->note),
                              (const char *[]){ state.problem ? "error" : "dim-label", NULL });
  gtk_widget_set_visible (self->floor,
                          !mt_scene_get_settings (mt_workbench_get_revision (workbench)).has_floor);
  gtk_widget_set_visible (GTK_WIDGET (self->force), active != NULL);

  if (active) {
    g_autofree char *title = g_strdup_printf (_ ("Force on “%s”, in newtons"), active->name);

    g_object_set (self->force, "title", title, NULL);
    mt_vector_field_set_value (self->force, active->force);
  }

  show_results (self, &state, active ? active->id : MT_NO_PART);
  mt_workbench_show_frames (workbench, self, state.instant ? state.instant->frames : NULL);
}

static void
draw (MtPanel *panel, MtDrawing *drawing)
{
  const MtScene *scene = mt_workbench_get_revision (mt_panel_get_workbench (panel));
  const MtInstant *instant = mt_simulator_get_state (MT_PHYSICS_PANEL (panel)->simulator).instant;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const MtTransform frame = instant ? g_array_index (instant->frames, MtTransform, i)
                                      : mt_scene_get_frame (scene, part->id);

    if (!mt_vec3_equal (part->force, MT_VEC3_ZERO))
      mt_overlay_add_push (
        drawing, mt_transform_point (&frame, mt_part_get_mass (part).centre),
        mt_vec3_scale (part->force, ARROW_LENGTH *
                                      mt_box_diagonal (mt_scene_get_bounds (scene, MT_NO_PART)) /
                                      mt_vec3_length (part->force)));
  }
}

static void
on_play (MtPhysicsPanel *self)
{
  if (mt_simulator_get_state (self->simulator).is_playing)
    mt_simulator_pause (self->simulator);
  else
    mt_simulator_play (self->simulator);

  mt_panel_refresh (self);
}

static void
on_step (MtPhysicsPanel *self)
{
  mt_simulator_step (self->simulator);
  mt_panel_refresh (self);
}

static void
on_reset (MtPhysicsPanel *self)
{
  mt_simulator_reset (self->simulator);
  mt_panel_refresh (self);
}

static void
on_keep (MtPhysicsPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtInstant *instant = mt_simulator_get_state (self->simulator).instant;
  g_autoptr (GError) error = NULL;

  if (!instant || !mt_panel_is_shown (self) ||
      !mt_workbench_pose (
        workbench, mt_edit_take_instant (mt_workbench_get_revision (workbench), instant, &error),
        &error, NULL))
    return;

  /* The poses would take the joints back to where they began. */
  if (gtk_drop_down_get_selected (self->drive) == DRIVE_POSES)
    gtk_drop_down_set_selected (self->drive, DRIVE_SLIDERS);
}

static void
on_drive (MtPhysicsPanel *self)
{
  if (!mt_panel_is_refreshing (self))
    mt_panel_refresh (self);
}

static void
on_force (MtPhysicsPanel *self, const MtVec3 *force)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);

  if (mt_workbench_get_active (workbench))
    mt_workbench_do (workbench, "set %P --force=%V", mt_workbench_get_active (workbench)->id,
                     *force);
}

static void
on_floor (MtPhysicsPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);

  mt_workbench_do (
    workbench, "settings --floor=%f",
    mt_min (0, mt_scene_get_bounds (mt_workbench_get_revision (workbench), MT_NO_PART).min.z));
}

static void
on_save (MtPhysicsPanel *self)
{
  const MtLog *log = mt_simulator_get_state (self->simulator).log;

  if (log)
    mt_results_save_table (MT_PANEL (self), _ ("simulation"), mt_log_to_csv (log));
}

static void
on_figure (MtPhysicsPanel *self)
{
  mt_simulator_pause (self->simulator);
  mt_panel_refresh (self);

  const MtLog *log = mt_simulator_get_state (self->simulator).log;
  g_autoptr (GPtrArray) diagrams =
    self->diagrams && !log ? g_ptr_array_ref (self->diagrams) : mt_diagrams_new ();

  if (log)
    mt_diagrams_add_log (diagrams, log, self->plotted_part, G_MAXUINT);
  mt_results_show_plots (MT_PANEL (self), diagrams, _ ("Simulation"), _ ("simulation"));
}

static void
on_unmap (MtPhysicsPanel *self)
{
  mt_simulator_pause (self->simulator);
  mt_workbench_show_frames (mt_panel_get_workbench (self), self, NULL);
}

static void
mt_physics_panel_finalize (GObject *object)
{
  MtPhysicsPanel *self = MT_PHYSICS_PANEL (object);

  mt_simulator_free (self->simulator);
  g_clear_pointer (&self->diagrams, g_ptr_array_unref);

  G_OBJECT_CLASS (mt_physics_panel_parent_class)->finalize (object);
}

static void
mt_physics_panel_class_init (MtPhysicsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_physics_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->draw = draw;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("physics-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtPhysicsPanel, play);
  gtk_widget_class_bind_template_child (widget_class, MtPhysicsPanel, reset);
  gtk_widget_class_bind_template_child (widget_class, MtPhysicsPanel, keep);
  gtk_widget_class_bind_template_child (widget_class, MtPhysicsPanel, clock);
  gtk_widget_class_bind_template_child (widget_class, MtPhysicsPanel, note);
  gtk_widget_class_bind_template_child (widget_class, MtPhysicsPanel, floor);
  gtk_widget_class_bind_template_child (widget_class, MtPhysicsPanel, drive);
  gtk_widget_class_bind_template_child (widget_class, MtPhysicsPanel, sliders);
  gtk_widget_class_bind_template_child (widget_class, MtPhysicsPanel, force);
  gtk_widget_class_bind_template_child (widget_class, MtPhysicsPanel, results);
  gtk_widget_class_bind_template_child (widget_class, MtPhysicsPanel, plotted);
  gtk_widget_class_bind_template_child (widget_class, MtPhysicsPanel, plot);
  gtk_widget_class_bind_template_child (widget_class, MtPhysicsPanel, save);
  gtk_widget_class_bind_template_callback (widget_class, on_play);
  gtk_widget_class_bind_template_callback (widget_class, on_step);
  gtk_widget_class_bind_template_callback (widget_class, on_reset);
  gtk_widget_class_bind_template_callback (widget_class, on_keep);
  gtk_widget_class_bind_template_callback (widget_class, on_drive);
  gtk_widget_class_bind_template_callback (widget_class, on_force);
  gtk_widget_class_bind_template_callback (widget_class, on_floor);
  gtk_widget_class_bind_template_callback (widget_class, on_save);
  gtk_widget_class_bind_template_callback (widget_class, show_plots);
  gtk_widget_class_bind_template_callback (widget_class, on_figure);
}

static void
mt_physics_panel_init (MtPhysicsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->simulator = mt_simulator_new (mt_panel_refresh, self);
  mt_vector_field_set_quantity (self->force, MT_QUANTITY_FACTOR);
  g_signal_connect (self, "unmap", G_CALLBACK (on_unmap), NULL);
}

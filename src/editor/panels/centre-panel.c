#include "editor/panels/centre-panel.h"

#include "base/number.h"
#include "editor/jobs/job.h"
#include "editor/state/editing.h"
#include "editor/widgets/part-chooser.h"
#include "mating/centre.h"

/* After x, y and z among the axis buttons. */
#define ALL_AXES 3

/* A centring, with its answer. */
typedef struct {
  MtScene *scene;
  MtCentring centring;
  int axes; /* An MtAxis, or ALL_AXES. */

  MtCentringStep steps[3];
  int n_steps;
  MtScene *centred; /* NULL if no probe found a centre. */
  GError *error;
} Trial;

struct _MtCentrePanel {
  MtPanel parent_instance;

  GtkLabel *title;
  MtPartChooser *target;
  GtkBox *axes;
  GtkDropDown *from;
  GtkLabel *verdict;
  GtkGrid *figures;
  GtkLabel *sum;
  GtkWidget *apply;

  MtJob *job;
  Trial asked; /* Only the question. */
  Trial *answer;
  gboolean apply_when_answered;
};

G_DEFINE_FINAL_TYPE (MtCentrePanel, mt_centre_panel, MT_TYPE_PANEL)

static void
trial_free (gpointer data)
{
  Trial *trial = data;

  mt_scene_unref (trial->scene);
  g_clear_pointer (&trial->centred, mt_scene_unref);
  g_clear_error (&trial->error);
  g_free (trial);
}

static void
trial_run (gpointer data, GCancellable *cancellable)
{
  Trial *trial = data;
  MtCentringStep *steps = trial->steps;

  if (trial->axes == ALL_AXES) {
    trial->centred = mt_centre_all (trial->scene, trial->centring, steps, &trial->error);
    trial->n_steps = trial->centred ? 3 : 0;

    if (!steps[0].applied && !steps[1].applied && !steps[2].applied)
      g_clear_pointer (&trial->centred, mt_scene_unref);
    return;
  }

  steps->axis = trial->centring.axis = (MtAxis) trial->axes;
  steps->start = mt_scene_get_frame (trial->scene, trial->centring.part);
  trial->n_steps = mt_centre_probe (trial->scene, trial->centring, &steps->probe, &trial->error);
  steps->applied = trial->n_steps > 0 && steps->probe.outcome == MT_PROBE_CENTRED;

  if (steps->applied)
    trial->centred =
      mt_centre_apply (trial->scene, trial->centring.part, &steps->probe, &trial->error);
}

static const char *
name_of (const Trial *trial, MtPartId id)
{
  return mt_scene_get_part (trial->scene, id)->name;
}

static const char *
describe_from (const MtProbe *probe)
{
  return probe->from == MT_PROBE_FROM_INSIDE ? _ ("Probed from inside") : _ ("Probed from outside");
}

static char *
describe_steps (const Trial *trial)
{
  GString *text = g_string_new (NULL);

  for (const MtCentringStep *step = trial->steps; step < trial->steps + trial->n_steps; step++) {
    g_autofree char *sum = mt_probe_describe_sum (&step->probe);
    const char *from =
      step->probe.from == MT_PROBE_FROM_INSIDE ? _ ("from inside") : _ ("from outside");

    g_string_append_printf (text, "%s%c: ", text->len > 0 ? "\n" : "", 'X' + (int) step->axis);

    if (step->applied)
      g_string_append_printf (text, "%s, %s", sum, from);
    else
      g_string_append (text, step->probe.outcome == MT_PROBE_CENTRED
                               ? _ ("left alone, as it would collide")
                               : _ ("left alone, as no centre was found"));
  }

  return g_string_free (text, FALSE);
}

static void
show_figures (MtCentrePanel *self, const MtProbe *probe)
{
  const MtProbeSide sides[] = { probe->plus, probe->minus };
  g_autofree char *sum = mt_probe_describe_sum (probe);

  for (int side = 0; side < 2; side++) {
    gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (self->figures, 1, 1 + side)),
                        mt_number_rounded (sides[side].trigger, 3).text);
    gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (self->figures, 2, 1 + side)),
                        mt_number_rounded (sides[side].contact, 3).text);
  }

  gtk_label_set_text (self->sum, sum);
}

static char *
describe_verdict (const Trial *trial)
{
  if (trial->error)
    return g_strdup (trial->error->message);
  if (trial->n_steps > 1)
    return describe_steps (trial);
  if (trial->centred)
    return g_strdup (describe_from (&trial->steps->probe));

  return mt_probe_describe_miss (&trial->steps->probe, name_of (trial, trial->centring.part),
                                 name_of (trial, trial->centring.target));
}

static gboolean
is_current (const MtCentrePanel *self, const Trial *trial)
{
  const Trial *asked = &self->asked;

  return trial && trial->scene == asked->scene && trial->axes == asked->axes &&
         trial->centring.part == asked->centring.part &&
         trial->centring.target == asked->centring.target &&
         trial->centring.from == asked->centring.from;
}

static void
on_apply (MtCentrePanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtCentring *centring = &self->asked.centring;

  if (!mt_panel_is_shown (self))
    return;

  /* A quick hand may be ahead of the probe. */
  self->apply_when_answered = !is_current (self, self->answer);

  if (self->apply_when_answered || !self->answer->centred)
    return;

  mt_workbench_remember_partner (workbench, centring->target);
  mt_workbench_do (workbench,
                   centring->from == MT_PROBE_FROM_EITHER ? "centre %P --on=%P --axis=%s"
                                                          : "centre %P --on=%P --axis=%s --from=%s",
                   centring->part, centring->target,
                   self->asked.axes == ALL_AXES ? "all" : mt_axis_names[self->asked.axes],
                   mt_probe_from_names[centring->from]);
}

static void
take_answer (gpointer owner, gpointer data)
{
  MtCentrePanel *self = owner;
  Trial *trial = data;
  g_autofree char *verdict = describe_verdict (trial);
  const gboolean has_figures = trial->centred && trial->n_steps == 1;

  g_clear_pointer (&self->answer, trial_free);
  self->answer = trial;

  gtk_label_set_text (self->verdict, verdict);
  gtk_widget_set_visible (GTK_WIDGET (self->figures), has_figures);
  gtk_widget_set_visible (GTK_WIDGET (self->sum), has_figures);
  gtk_widget_set_sensitive (self->apply, trial->centred || !is_current (self, trial));
  if (has_figures)
    show_figures (self, &trial->steps->probe);

  mt_workbench_reveal_ghosts (mt_panel_get_workbench (self));
  if (self->apply_when_answered)
    on_apply (self);
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static int
get_axes (MtCentrePanel *self)
{
  GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->axes));
  int index = 0;

  for (; index < ALL_AXES && !gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button)); index++)
    button = gtk_widget_get_next_sibling (button);

  return index;
}

static void
ask (MtCentrePanel *self, const MtScene *scene, MtPartId part, MtPartId target)
{
  const Trial question = {
    .scene = (MtScene *) scene,
    .centring = { part, target, MT_AXIS_X, (MtProbeFrom) gtk_drop_down_get_selected (self->from),
                  mt_scene_get_settings (scene).threshold },
    .axes = get_axes (self),
  };

  if (is_current (self, &question))
    return;

  mt_scene_advance (&self->asked.scene, mt_scene_ref (scene));
  self->asked = question;
  self->apply_when_answered = FALSE;
  gtk_widget_set_sensitive (self->apply, TRUE);

  mt_scene_ref (scene);
  mt_job_request (self->job, g_memdup2 (&question, sizeof question));
}

static void
refresh (MtPanel *panel)
{
  MtCentrePanel *self = MT_CENTRE_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  const MtPart *part = mt_workbench_get_active (workbench);
  MtPartId target = mt_part_chooser_get_chosen (self->target);

  if (part && (part->id != self->asked.centring.part || !mt_scene_get_part (scene, target) ||
               mt_scene_is_carried_by (scene, target, part->id)))
    target = mt_workbench_suggest_partner (workbench);

  if (!part || target == MT_NO_PART) {
    gtk_widget_activate_action (GTK_WIDGET (self), "win.close-task", NULL);
    return;
  }

  g_autofree char *title = g_strdup_printf (_ ("Centre “%s”"), part->name);

  gtk_label_set_label (self->title, title);
  mt_part_chooser_show (self->target, scene, part->id, target);

  ask (self, scene, part->id, target);
}

static void
draw_step (MtDrawing *drawing, const MtCentringStep *step, const MtMesh *mesh)
{
  const MtBody start = { mesh, step->start };
  const MtVec3 middle = mt_transform_point (&step->start, mt_box_centre (mesh->bounds));
  const MtPen pen = { mt_axis_colour (step->axis), 2, MT_LAYER_ON_TOP };
  const double contacts[] = { step->probe.plus.contact, step->probe.minus.contact };
  const MtVec3 centre = mt_vec3_step (middle, step->probe.axis, step->probe.offset);

  for (int side = 0; side < 2; side++) {
    mt_drawing_add_ghost (drawing, mesh,
                          mt_body_moved (&start, step->probe.axis, contacts[side]).frame,
                          MT_COLOUR_ACCENT);
    mt_drawing_add_arrow (drawing, pen, centre,
                          mt_vec3_step (middle, step->probe.axis, contacts[side]),
                          (contacts[0] - contacts[1]) / 16);
  }

  mt_drawing_add_dot (drawing, (MtPen){ pen.colour, 9, MT_LAYER_ON_TOP }, centre);
}

static void
draw (MtPanel *panel, MtDrawing *drawing)
{
  MtCentrePanel *self = MT_CENTRE_PANEL (panel);
  const Trial *trial = self->answer;

  if (!is_current (self, trial) || !trial->centred)
    return;

  for (int i = 0; i < trial->n_steps; i++)
    if (trial->steps[i].applied)
      draw_step (drawing, &trial->steps[i],
                 mt_scene_get_part (trial->scene, trial->centring.part)->solid);
}

static gboolean
picked (MtPanel *panel, const MtPick *pick)
{
  MtCentrePanel *self = MT_CENTRE_PANEL (panel);

  mt_part_chooser_show (self->target, self->asked.scene, self->asked.centring.part, pick->part);
  mt_panel_refresh (self);
  return TRUE;
}

static void
on_align (MtCentrePanel *self)
{
  const MtCentring *centring = &self->asked.centring;

  if (mt_panel_is_shown (self))
    mt_workbench_do (mt_panel_get_workbench (self), "align %P --to=%P", centring->part,
                     centring->target);
}

static void
mt_centre_panel_unmap (GtkWidget *widget)
{
  MtCentrePanel *self = MT_CENTRE_PANEL (widget);

  GTK_WIDGET_CLASS (mt_centre_panel_parent_class)->unmap (widget);

  mt_job_cancel (self->job);
  self->asked.centring.part = MT_NO_PART;
  self->apply_when_answered = FALSE;
}

static void
mt_centre_panel_finalize (GObject *object)
{
  MtCentrePanel *self = MT_CENTRE_PANEL (object);

  mt_job_free (self->job);
  g_clear_pointer (&self->asked.scene, mt_scene_unref);
  g_clear_pointer (&self->answer, trial_free);

  G_OBJECT_CLASS (mt_centre_panel_parent_class)->finalize (object);
}

static void
mt_centre_panel_class_init (MtCentrePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_centre_panel_finalize;
  widget_class->unmap = mt_centre_panel_unmap;

  MT_PANEL_CLASS (klass)->needs = MT_NEEDS_PARTNER;
  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->draw = draw;
  MT_PANEL_CLASS (klass)->picked = picked;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("centre-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtCentrePanel, title);
  gtk_widget_class_bind_template_child (widget_class, MtCentrePanel, target);
  gtk_widget_class_bind_template_child (widget_class, MtCentrePanel, axes);
  gtk_widget_class_bind_template_child (widget_class, MtCentrePanel, from);
  gtk_widget_class_bind_template_child (widget_class, MtCentrePanel, verdict);
  gtk_widget_class_bind_template_child (widget_class, MtCentrePanel, figures);
  gtk_widget_class_bind_template_child (widget_class, MtCentrePanel, sum);
  gtk_widget_class_bind_template_child (widget_class, MtCentrePanel, apply);
  gtk_widget_class_bind_template_callback (widget_class, mt_panel_refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_align);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
}

static void
mt_centre_panel_init (MtCentrePanel *self)
{
  self->job = mt_job_new (self, trial_run, take_answer, trial_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  mt_panel_set_first_focus (self, self->apply);
  mt_part_chooser_set_title (self->target, _ ("Target"));
}

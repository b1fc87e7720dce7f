#include "editor/panels/adapter-panel.h"

#include "editor/jobs/slow-edit.h"
#include "editor/panels/words.h"
#include "editor/widgets/formula-row.h"
#include "mating/flange.h"
#include "ops/call.h"
#include "render/overlays.h"

typedef struct {
  GtkWidget *card;
  GtkLabel *state;
  MtFormulaRow *circle;
  GtkWidget *screw_box;
  GtkDropDown *screw;

  MtFlange flange;   /* With no holes at all until a part has been picked. */
  gboolean is_typed; /* Its mesh shows no holes, so those that it has were typed. */
  gboolean has_near;
  MtVec3 near; /* In the part's frame. */
} Side;

struct _MtAdapterPanel {
  MtPanel parent_instance;

  Side sides[2];
  GtkWidget *make;
};

G_DEFINE_FINAL_TYPE (MtAdapterPanel, mt_adapter_panel, MT_TYPE_PANEL)

static gboolean
is_picked (const Side *side)
{
  return side->flange.holes != NULL;
}

static gboolean
is_ready (const Side *side)
{
  return is_picked (side) && side->flange.holes->len > 0;
}

static void
show_side (const Side *side, const MtScene *scene, const char *request)
{
  g_autofree char *text =
    is_picked (side) ? mt_flange_describe (scene, &side->flange) : g_strdup (request);
  g_autofree char *asking =
    g_strjoin (" ", text, _ ("Type their number and the diameter of their circle."), NULL);

  gtk_label_set_label (side->state, is_picked (side) && !is_ready (side) ? asking : text);
  gtk_widget_set_visible (GTK_WIDGET (side->circle), is_picked (side) && side->is_typed);
  gtk_widget_set_visible (side->screw_box, is_picked (side));
}

static void
refresh (MtPanel *panel)
{
  MtAdapterPanel *self = MT_ADAPTER_PANEL (panel);
  const MtScene *scene = mt_workbench_get_scene (mt_panel_get_workbench (self));

  for (Side *side = self->sides; side < self->sides + 2; side++)
    if (!mt_scene_get_part (scene, side->flange.part))
      mt_flange_clear (&side->flange);

  show_side (&self->sides[0], scene,
             _ ("Click the face that the plate is to lie on, near its holes."));
  show_side (&self->sides[1], scene,
             _ ("Click the face that is to stand on the plate. Drag to look from below."));
  gtk_widget_set_sensitive (self->sides[1].card, is_picked (&self->sides[0]));
  gtk_widget_set_sensitive (self->make, is_picked (&self->sides[0]) && is_picked (&self->sides[1]));
}

static void
draw (MtPanel *panel, MtDrawing *drawing)
{
  MtAdapterPanel *self = MT_ADAPTER_PANEL (panel);

  for (const Side *side = self->sides; side < self->sides + 2; side++) {
    const MtFlange *flange = &side->flange;

    for (guint i = 0; is_picked (side) && i < flange->holes->len; i++) {
      const MtTransform frame = mt_transform_compose (
        mt_scene_get_frame (mt_workbench_get_scene (mt_panel_get_workbench (self)), flange->part),
        flange->frame);
      const MtSlot ring = { .centre = g_array_index (flange->holes, MtVec3, i),
                            .axis = { 0, 0, 1 },
                            .across = { 1, 0, 0 },
                            .diameter = flange->screw->counterbore };

      mt_overlay_add_slot (drawing, (const MtSlot[]){ mt_slot_move (ring, &frame) });
    }
  }
}

/* Another click on the lower part picks anew there; any other is on the upper one. */
static gboolean
picked (MtPanel *panel, const MtPick *pick)
{
  MtAdapterPanel *self = MT_ADAPTER_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_scene (workbench);
  const gboolean is_upper = is_picked (&self->sides[0]) && pick->part != self->sides[0].flange.part;
  const MtFlangeHint hint = { isfinite (pick->distance) ? &pick->point : NULL,
                              { 0, 0, is_upper ? -1 : 1 },
                              TRUE };
  Side *side = &self->sides[is_upper];
  g_autoptr (GError) error = NULL;

  if (pick->part == MT_NO_PART)
    return TRUE;

  mt_flange_clear (&side->flange);
  if (mt_flange_find (scene, pick->part, hint, &side->flange, &error)) {
    const MtTransform frame = mt_scene_get_frame (scene, side->flange.part);

    side->has_near = hint.near != NULL;
    side->near = mt_transform_local_point (&frame, pick->point);
    side->is_typed = side->flange.holes->len == 0;
    mt_formula_row_set_text (side->circle, "4");
    gtk_drop_down_set_selected (side->screw, 0);
  } else {
    mt_workbench_tell (workbench, "%s", error->message);
  }

  mt_workbench_notify (workbench);
  if (is_picked (side) && side->is_typed)
    mt_formula_row_focus (side->circle, 1);
  return TRUE;
}

static const MtScrew *
get_screw (const Side *side)
{
  return gtk_drop_down_get_selected (side->screw) > 0
           ? &mt_screws[gtk_drop_down_get_selected (side->screw) - 1]
           : NULL;
}

/* What is wrong with the numbers is left for the command to say. */
static void
on_changed (MtAdapterPanel *self)
{
  for (Side *side = self->sides; side < self->sides + 2; side++) {
    g_autofree char *text = mt_formula_row_get_text (side->circle);
    double circle[MT_MOST_NUMBERS];

    if (is_picked (side) && side->is_typed && mt_parameter_read_numbers (text, circle) == 2 &&
        circle[0] >= 2 && circle[0] <= MT_MOST_BOLTS)
      mt_flange_set_circle (&side->flange, (guint) circle[0], circle[1]);
    if (is_ready (side) && get_screw (side))
      side->flange.screw = get_screw (side);
  }

  if (!mt_panel_is_refreshing (self))
    mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
record_side (MtScript *script, const MtScene *scene, const Side *side, const char *letter)
{
  const MtTransform frame = mt_scene_get_frame (scene, side->flange.part);
  g_autofree char *circle = mt_formula_row_get_text (side->circle);

  if (side->has_near)
    mt_script_extend (script, scene, "--near-%s=%V", letter,
                      mt_transform_point (&frame, side->near));
  if (side->is_typed)
    mt_script_extend (script, scene, "--circle-%s=%s", letter, circle);
  if (get_screw (side))
    mt_script_extend (script, scene, "--screw-%s=%s", letter, get_screw (side)->name);
}

/* The new plate's features are shown next. */
static void
finish (gpointer panel, MtWorkbench *workbench, MtRun *run)
{
  if (!mt_workbench_commit (workbench, run, NULL))
    return;

  mt_workbench_select_from (workbench, mt_scene_count_parts (run->start));
  mt_workbench_fit (workbench, TRUE);
  gtk_widget_activate_action (panel, "win.start", "s", "features");
}

static void
on_make (MtAdapterPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  g_autoptr (MtScript) script = mt_script_new ();

  mt_confirm_typing (self);
  if (mt_workbench_is_busy (workbench) || !is_picked (&self->sides[0]) ||
      !is_picked (&self->sides[1]))
    return;

  for (const Side *side = self->sides; side < self->sides + 2; side++) {
    if (!is_ready (side)) {
      mt_workbench_tell (workbench, "%s", gtk_label_get_label (side->state));
      mt_formula_row_focus (side->circle, 1);
      return;
    }
  }

  mt_script_add (script, scene, "adapter %P %P", self->sides[0].flange.part,
                 self->sides[1].flange.part);
  record_side (script, scene, &self->sides[0], "a");
  record_side (script, scene, &self->sides[1], "b");
  mt_slow_edit_build (self, workbench, script, finish);
}

static void
start_over (MtAdapterPanel *self)
{
  mt_flange_clear (&self->sides[0].flange);
  mt_flange_clear (&self->sides[1].flange);
}

static void
mt_adapter_panel_class_init (MtAdapterPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MT_PANEL_CLASS (klass)->tool = "pick";
  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->draw = draw;
  MT_PANEL_CLASS (klass)->picked = picked;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("adapter-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtAdapterPanel, make);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_make);
  gtk_widget_class_bind_template_child_full (widget_class, "side_a", FALSE,
                                             G_STRUCT_OFFSET (MtAdapterPanel, sides[0].card));
  gtk_widget_class_bind_template_child_full (widget_class, "state_a", FALSE,
                                             G_STRUCT_OFFSET (MtAdapterPanel, sides[0].state));
  gtk_widget_class_bind_template_child_full (widget_class, "circle_a", FALSE,
                                             G_STRUCT_OFFSET (MtAdapterPanel, sides[0].circle));
  gtk_widget_class_bind_template_child_full (widget_class, "screw_box_a", FALSE,
                                             G_STRUCT_OFFSET (MtAdapterPanel, sides[0].screw_box));
  gtk_widget_class_bind_template_child_full (widget_class, "screw_a", FALSE,
                                             G_STRUCT_OFFSET (MtAdapterPanel, sides[0].screw));
  gtk_widget_class_bind_template_child_full (widget_class, "side_b", FALSE,
                                             G_STRUCT_OFFSET (MtAdapterPanel, sides[1].card));
  gtk_widget_class_bind_template_child_full (widget_class, "state_b", FALSE,
                                             G_STRUCT_OFFSET (MtAdapterPanel, sides[1].state));
  gtk_widget_class_bind_template_child_full (widget_class, "circle_b", FALSE,
                                             G_STRUCT_OFFSET (MtAdapterPanel, sides[1].circle));
  gtk_widget_class_bind_template_child_full (widget_class, "screw_box_b", FALSE,
                                             G_STRUCT_OFFSET (MtAdapterPanel, sides[1].screw_box));
  gtk_widget_class_bind_template_child_full (widget_class, "screw_b", FALSE,
                                             G_STRUCT_OFFSET (MtAdapterPanel, sides[1].screw));
}

static void
mt_adapter_panel_init (MtAdapterPanel *self)
{
  g_autoptr (GListModel) screws = mt_words_list_screws (_ ("To suit the holes"));

  gtk_widget_init_template (GTK_WIDGET (self));
  mt_panel_set_first_focus (self, GTK_WIDGET (self));
  g_signal_connect (self, "unmap", G_CALLBACK (start_over), NULL);

  for (const Side *side = self->sides; side < self->sides + 2; side++) {
    gtk_drop_down_set_model (side->screw, screws);
    mt_formula_row_set_placeholder (side->circle, 0, _ ("Count"));
    mt_formula_row_set_placeholder (side->circle, 1, _ ("Diameter"));
  }
}

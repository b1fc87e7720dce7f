#include "editor/panels/attach-panel.h"

#include "edit/joint.h"
#include "edit/pose.h"
#include "editor/panels/words.h"
#include "editor/state/editing.h"
#include "editor/widgets/accessible.h"
#include "editor/widgets/joint-slider.h"
#include "editor/widgets/number-field.h"
#include "editor/widgets/part-chooser.h"
#include "editor/widgets/vector-field.h"
#include "model/compound.h"
#include "model/ids.h"
#include "ops/recording.h"

struct _MtAttachPanel {
  MtPanel parent_instance;

  GtkLabel *title;
  GtkCheckButton *as_one;
  MtPartChooser *parent;
  GtkDropDown *type;
  GtkEditable *name;
  GtkWidget *motion_box;
  MtVectorField *axis;
  MtVectorField *pivot;
  GtkToggleButton *pick_axis;
  GtkToggleButton *pick_pivot;
  GtkWidget *limits_box;
  GtkLabel *limits_unit;
  MtNumberField *lower;
  MtNumberField *upper;
  MtJointSlider *slider;
  GtkLabel *problem;
  GtkButton *confirm;

  /* The joint that is being drafted, for a part of one revision. */
  MtScene *base;
  MtPartId part;
  MtJointSpec spec;
  int compound; /* An MtCompoundType, which then stands for the type; or -1. */
  double trial; /* Where the slider is, or NaN while the part stands where it stood. */
  gboolean outdated;

  MtJointType last_type; /* Of the joint that was made before: the next is likely to be the same. */
};

G_DEFINE_FINAL_TYPE (MtAttachPanel, mt_attach_panel, MT_TYPE_PANEL)

/* In the list of types. */
#define FIRST_COMPOUND (MT_JOINT_PRISMATIC + 1)

static gboolean
is_new_joint (const MtAttachPanel *self)
{
  return mt_part_is_root (mt_scene_get_part (self->base, self->part));
}

/* The other selected parts that are loose, which go with the part onto its new joint. */
static GArray *
list_riders (MtAttachPanel *self)
{
  const GArray *selection = mt_workbench_get_selection (mt_panel_get_workbench (self));
  GArray *riders = mt_ids_new ();

  for (guint i = 0; is_new_joint (self) && i < selection->len; i++) {
    const MtPartId id = g_array_index (selection, MtPartId, i);

    if (id != self->part && mt_part_is_root (mt_scene_get_part (self->base, id)) &&
        !mt_scene_is_carried_by (self->base, self->spec.parent, id))
      g_array_append_val (riders, id);
  }

  return riders;
}

/* A preview does not merge: that would take parts out of the selection. */
static void
record_riders (MtAttachPanel *self, MtScript *script, gboolean may_merge)
{
  g_autoptr (GArray) riders = list_riders (self);

  if (riders->len == 0)
    return;

  if (may_merge && gtk_check_button_get_active (self->as_one)) {
    g_autofree char *name =
      mt_words_name_link (self->base, g_array_prepend_val (riders, self->part));

    mt_script_add (script, self->base, "merge %L --name=%s", riders, name);
  } else {
    mt_script_add (script, self->base, "reparent %L --to=%P", riders, self->part);
  }
}

static MtRun *
try_joint (MtAttachPanel *self, gboolean is_final)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->name)));
  g_autoptr (MtScript) script = mt_script_new ();
  MtJointSpec spec = self->spec;

  spec.name = *name ? name : NULL;
  if (self->compound >= 0 ||
      mt_scene_get_compound (self->base, mt_scene_get_part (self->base, self->part)).count > 0)
    mt_record_new_joint (script, self->base, self->part, spec,
                         self->compound >= 0 ? mt_compound_type_names[self->compound]
                                             : mt_joint_type_names[spec.type]);
  else
    mt_record_joint (script, self->base, self->part, spec);
  record_riders (self, script, is_final);

  MtRun *run = mt_run_new (script, 0);

  mt_run_execute (run, self->base, NULL, NULL);
  return run;
}

static void
start_over (MtAttachPanel *self, const MtScene *scene, const MtPart *part, MtPartId partner)
{
  g_autofree char *placeholder = g_strdup_printf ("%s_joint", part->name);

  mt_scene_advance (&self->base, mt_scene_ref (scene));
  self->part = part->id;
  self->spec = mt_part_is_root (part)
                 ? mt_joint_spec_default (scene, part->id, partner, self->last_type)
                 : mt_joint_spec_current (scene, part->id);
  self->trial = NAN;
  self->outdated = TRUE;

  const MtCompound compound = mt_scene_get_compound (scene, part);

  self->compound = compound.count > 0 ? (int) part->joint.compound : -1;
  if (compound.count > 0) {
    self->spec.name = part->joint.compound_name;
    self->spec.parent = compound.steps[0]->joint.parent;
  }

  gtk_editable_set_text (self->name, self->spec.name ? self->spec.name : "");
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->name), placeholder);
  gtk_button_set_label (self->confirm, mt_part_is_root (part) ? _ ("_Attach") : _ ("_Apply"));
  mt_accessible_fix_names (GTK_WIDGET (self->confirm));
  gtk_toggle_button_set_active (self->pick_axis, FALSE);
  gtk_toggle_button_set_active (self->pick_pivot, FALSE);
}

static void
show_title (MtAttachPanel *self)
{
  g_autoptr (GArray) riders = list_riders (self);
  const guint count = riders->len + 1;
  g_autofree char *title =
    count > 1 ? g_strdup_printf (
                  g_dngettext (GETTEXT_PACKAGE, "Attach %u Part", "Attach %u Parts", count), count)
              : g_strdup_printf (is_new_joint (self) ? _ ("Attach “%s”") : _ ("Joint of “%s”"),
                                 mt_scene_get_part (self->base, self->part)->name);

  gtk_label_set_label (self->title, title);
  gtk_widget_set_visible (GTK_WIDGET (self->as_one), count > 1);
}

static void
show_spec (MtAttachPanel *self)
{
  const MtJointSpec *spec = &self->spec;
  const MtQuantity quantity =
    mt_joint_type_turns (spec->type) ? MT_QUANTITY_ANGLE : MT_QUANTITY_LENGTH;

  mt_part_chooser_show (self->parent, self->base, self->part, spec->parent);
  gtk_drop_down_set_selected (
    self->type, self->compound >= 0 ? FIRST_COMPOUND + (guint) self->compound : spec->type);
  gtk_widget_set_visible (self->motion_box, spec->type != MT_JOINT_FIXED);
  mt_vector_field_set_value (self->axis, spec->line.axis);
  mt_vector_field_set_value (self->pivot, spec->line.pivot);

  gtk_widget_set_visible (self->limits_box, mt_joint_type_has_limits (spec->type));
  gtk_label_set_label (self->limits_unit,
                       mt_joint_type_turns (spec->type) ? _ ("degrees") : _ ("mm"));
  mt_number_field_set_quantity (self->lower, quantity);
  mt_number_field_set_quantity (self->upper, quantity);
  mt_number_field_set_value (self->lower, mt_joint_type_to_user (spec->type, spec->limits.from));
  mt_number_field_set_value (self->upper, mt_joint_type_to_user (spec->type, spec->limits.to));
}

static void
show_preview (MtAttachPanel *self)
{
  g_autoptr (MtRun) run = try_joint (self, FALSE);
  const GError *error = run->error;
  g_autoptr (MtScene) preview = error ? NULL : mt_scene_ref (run->scene);

  gtk_label_set_label (self->problem, error ? error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), error != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->confirm), error == NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->slider), error == NULL);

  if (preview) {
    const MtJoint *joint = &mt_scene_get_part (preview, self->part)->joint;

    mt_joint_slider_set_joint (self->slider, _ ("Try it"), joint->type, joint->limits);
    if (!isnan (self->trial))
      mt_scene_advance (
        &preview, mt_edit_drive (preview, self->part, mt_joint_clamp (joint, self->trial), NULL));
    mt_joint_slider_set_value (self->slider, mt_scene_get_value (preview, self->part));
  }

  mt_document_preview (mt_workbench_get_document (mt_panel_get_workbench (self)), preview);
}

static void
close_panel (MtAttachPanel *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.close-task", NULL);
}

static void
refresh (MtPanel *panel)
{
  MtAttachPanel *self = MT_ATTACH_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  const MtPart *active = mt_workbench_get_active (workbench);

  if (!active || scene != self->base || active->id != self->part) {
    const MtPartId partner = active ? mt_workbench_suggest_partner (workbench) : MT_NO_PART;

    if (partner == MT_NO_PART) {
      close_panel (self);
      return;
    }

    start_over (self, scene, mt_scene_get_part (scene, active->id), partner);
  }

  if (self->outdated) {
    self->outdated = FALSE;
    show_title (self);
    show_spec (self);
    show_preview (self);
  }
}

/* The user has changed the draft. */
static void
update (MtAttachPanel *self)
{
  if (mt_panel_is_refreshing (self))
    return;

  self->outdated = TRUE;
  mt_panel_refresh (self);
}

static void
on_parent (MtAttachPanel *self)
{
  self->spec.parent = mt_part_chooser_get_chosen (self->parent);
  update (self);
}

static void
on_type (MtAttachPanel *self)
{
  const int type = (int) gtk_drop_down_get_selected (self->type);

  self->compound = MAX (type - FIRST_COMPOUND, -1);
  mt_joint_spec_set_type (&self->spec,
                          self->compound < 0 ? (MtJointType) type : MT_JOINT_CONTINUOUS);
  self->trial = NAN;
  update (self);
}

static void
on_line (MtAttachPanel *self)
{
  self->spec.line = (MtJointLine){ mt_vector_field_get_value (self->pivot),
                                   mt_vector_field_get_value (self->axis) };
  update (self);
}

/* The buttons are named "x", "y" and "z". */
static void
on_own_axis (MtAttachPanel *self, GtkWidget *button)
{
  if (!mt_panel_is_shown (self))
    return;

  self->spec.line.axis =
    mt_scene_get_frame (self->base, self->part).axes[gtk_widget_get_name (button)[0] - 'x'];
  update (self);
}

static void
on_limit (MtAttachPanel *self, double value, MtNumberField *field)
{
  *(field == self->lower ? &self->spec.limits.from : &self->spec.limits.to) =
    mt_joint_type_from_user (self->spec.type, value);
  update (self);
}

static void
on_trial (MtAttachPanel *self, double value)
{
  self->trial = value;
  update (self);
}

/* What is clicked must be where it really stands, so picking ends the trial. */
static void
on_pick_toggled (MtAttachPanel *self, GtkToggleButton *button)
{
  if (!gtk_toggle_button_get_active (button))
    return;

  gtk_toggle_button_set_active (button == self->pick_axis ? self->pick_pivot : self->pick_axis,
                                FALSE);
  on_trial (self, NAN);
}

static gboolean
picked (MtPanel *panel, const MtPick *pick)
{
  MtAttachPanel *self = MT_ATTACH_PANEL (panel);
  const gboolean for_axis = gtk_toggle_button_get_active (self->pick_axis);

  if (pick->part == MT_NO_PART)
    return TRUE;

  if (isfinite (pick->distance) && (for_axis || gtk_toggle_button_get_active (self->pick_pivot))) {
    const MtJointLine line = mt_pick_joint_line (self->base, pick);

    self->spec.line = (MtJointLine){ line.pivot, for_axis ? line.axis : self->spec.line.axis };
    gtk_toggle_button_set_active (for_axis ? self->pick_axis : self->pick_pivot, FALSE);
  } else if (!mt_scene_is_carried_by (self->base, pick->part, self->part)) {
    self->spec.parent = pick->part;
  }

  update (self);
  return TRUE;
}

static void
on_confirm (MtAttachPanel *self)
{
  if (!mt_panel_is_shown (self))
    return;

  mt_confirm_typing (self);

  g_autoptr (MtRun) run = try_joint (self, TRUE);

  if (!run->error && is_new_joint (self))
    self->last_type = self->spec.type;
  if (!run->error)
    close_panel (self);
  mt_workbench_commit (mt_panel_get_workbench (self), run, NULL);
}

static void
mt_attach_panel_unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (mt_attach_panel_parent_class)->unmap (widget);

  MT_ATTACH_PANEL (widget)->part = MT_NO_PART;
  mt_document_preview (mt_workbench_get_document (mt_panel_get_workbench (widget)), NULL);
}

static void
mt_attach_panel_finalize (GObject *object)
{
  g_clear_pointer (&MT_ATTACH_PANEL (object)->base, mt_scene_unref);

  G_OBJECT_CLASS (mt_attach_panel_parent_class)->finalize (object);
}

static void
mt_attach_panel_class_init (MtAttachPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_attach_panel_finalize;
  widget_class->unmap = mt_attach_panel_unmap;

  MT_PANEL_CLASS (klass)->needs = MT_NEEDS_PARTNER;
  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->picked = picked;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("attach-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, title);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, as_one);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, parent);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, type);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, name);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, motion_box);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, axis);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, pivot);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, pick_axis);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, pick_pivot);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, limits_box);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, limits_unit);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, lower);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, upper);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, slider);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, problem);
  gtk_widget_class_bind_template_child (widget_class, MtAttachPanel, confirm);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_parent);
  gtk_widget_class_bind_template_callback (widget_class, on_type);
  gtk_widget_class_bind_template_callback (widget_class, on_line);
  gtk_widget_class_bind_template_callback (widget_class, on_own_axis);
  gtk_widget_class_bind_template_callback (widget_class, on_limit);
  gtk_widget_class_bind_template_callback (widget_class, on_trial);
  gtk_widget_class_bind_template_callback (widget_class, on_pick_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_confirm);
}

static void
mt_attach_panel_init (MtAttachPanel *self)
{
  g_autoptr (GtkStringList) types = gtk_string_list_new (NULL);

  self->last_type = MT_JOINT_REVOLUTE;
  gtk_widget_init_template (GTK_WIDGET (self));
  mt_panel_set_first_focus (self, GTK_WIDGET (self->confirm));

  for (int type = 0; mt_joint_type_names[type]; type++)
    gtk_string_list_append (types, mt_words_joint_type ((MtJointType) type));
  for (int type = 0; mt_compound_type_names[type]; type++)
    gtk_string_list_append (types, mt_words_compound_type ((MtCompoundType) type));

  gtk_drop_down_set_model (self->type, G_LIST_MODEL (types));
  mt_part_chooser_set_title (self->parent, _ ("Parent"));
  mt_vector_field_set_quantity (self->axis, MT_QUANTITY_FACTOR);
}

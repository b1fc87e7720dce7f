#include "editor/panels/arm-panel.h"

#include "editor/state/editing.h"
#include "editor/widgets/accessible.h"
#include "editor/widgets/number-field.h"
#include "editor/widgets/part-chooser.h"
#include "model/compare.h"
#include "model/ids.h"
#include "model/mass-properties.h"

struct _MtArmPanel {
  MtPanel parent_instance;

  GtkFlowBox *joints;
  GtkCheckButton *is_shared;
  MtPartChooser *partner;
  GtkCheckButton *is_obstacle;
  GtkCheckButton *has_floor;
  MtNumberField *floor;

  MtScene *listed;
  MtPartId listed_tip;
  GHashTable *checks; /* From each GtkCheckButton to its MtPartId. */
};

G_DEFINE_FINAL_TYPE (MtArmPanel, mt_arm_panel, MT_TYPE_PANEL)

static MtAnalysisState *
study_of (MtArmPanel *self)
{
  return mt_workbench_get_analysis (mt_panel_get_workbench (self));
}

static void
on_locked (MtArmPanel *self, GtkCheckButton *check)
{
  const MtPartId id = GPOINTER_TO_UINT (g_hash_table_lookup (self->checks, check));

  if (mt_panel_is_refreshing (self))
    return;

  if (gtk_check_button_get_active (check))
    mt_ids_add (study_of (self)->locked, id);
  else
    mt_ids_remove (study_of (self)->locked, id);

  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
list_joints (MtArmPanel *self, const MtScene *scene, MtPartId tip)
{
  g_autoptr (MtJointGroup) arm =
    tip != MT_NO_PART ? mt_joint_group_new (scene, (MtJointGroupSpec){ .tip = tip }, NULL) : NULL;

  g_hash_table_remove_all (self->checks);
  while (gtk_flow_box_get_child_at_index (self->joints, 0))
    gtk_flow_box_remove (self->joints,
                         GTK_WIDGET (gtk_flow_box_get_child_at_index (self->joints, 0)));

  for (guint i = 0; arm && i < arm->n_joints; i++) {
    const MtPart *part = arm->joints[i].part;
    g_autofree char *name = g_strdup_printf (_ ("Lock %s"), part->joint.name);
    GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", part->joint.name, "ellipsize",
                                     PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 14, NULL);
    GtkWidget *check =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, "tooltip-text", name, NULL);

    mt_accessible_name (check, name);
    g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_locked), self);
    g_hash_table_insert (self->checks, check, GUINT_TO_POINTER (part->id));
    gtk_flow_box_append (self->joints, check);
    gtk_widget_set_focusable (gtk_widget_get_parent (check), FALSE);
  }
}

static void
show_locks (MtArmPanel *self)
{
  GHashTableIter iter;
  gpointer check;
  gpointer id;

  g_hash_table_iter_init (&iter, self->checks);
  while (g_hash_table_iter_next (&iter, &check, &id))
    gtk_check_button_set_active (check,
                                 mt_ids_contain (study_of (self)->locked, GPOINTER_TO_UINT (id)));
}

static void
refresh (MtPanel *panel)
{
  MtArmPanel *self = MT_ARM_PANEL (panel);
  const MtScene *scene = mt_workbench_get_revision (mt_panel_get_workbench (self));
  const MtPart *active = mt_workbench_get_active (mt_panel_get_workbench (self));
  const MtJointGroupSpec spec = mt_analysis_state_get_spec (study_of (self), scene);
  const MtSettings settings = mt_scene_get_settings (scene);

  if (!self->listed || spec.tip != self->listed_tip ||
      !mt_scene_has_same_structure (scene, self->listed))
    list_joints (self, scene, spec.tip);

  mt_scene_advance (&self->listed, mt_scene_ref (scene));
  self->listed_tip = spec.tip;
  show_locks (self);

  gtk_check_button_set_active (self->is_shared, spec.partner != MT_NO_PART);
  gtk_widget_set_visible (GTK_WIDGET (self->partner), spec.partner != MT_NO_PART);
  mt_part_chooser_show (self->partner, scene, MT_NO_PART, spec.partner);

  gtk_widget_set_sensitive (GTK_WIDGET (self->is_obstacle),
                            active && spec.tip != MT_NO_PART &&
                              mt_scene_get_root (scene, active->id) !=
                                mt_scene_get_root (scene, spec.tip));
  gtk_check_button_set_active (self->is_obstacle,
                               active && !mt_scene_is_in_robot (scene, active->id));
  gtk_check_button_set_active (self->has_floor, settings.has_floor);
  gtk_widget_set_sensitive (GTK_WIDGET (self->floor), settings.has_floor);
  mt_number_field_set_value (self->floor, settings.floor);
}

static void
on_partner (MtArmPanel *self)
{
  study_of (self)->partner = mt_part_chooser_get_chosen (self->partner);
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
on_shared (MtArmPanel *self)
{
  const MtScene *scene = mt_workbench_get_revision (mt_panel_get_workbench (self));

  if (mt_panel_is_refreshing (self))
    return;

  study_of (self)->partner = gtk_check_button_get_active (self->is_shared)
                               ? mt_joint_group_guess_partner (
                                   scene, mt_analysis_state_get_spec (study_of (self), scene).tip)
                               : MT_NO_PART;
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
on_obstacle (MtArmPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  const MtRole role =
    gtk_check_button_get_active (self->is_obstacle) ? MT_ROLE_ENVIRONMENT : MT_ROLE_FLOATING;

  if (!mt_panel_is_refreshing (self))
    mt_workbench_do (workbench, "set %P --role=%s",
                     mt_scene_get_root (scene, mt_workbench_get_active (workbench)->id),
                     mt_role_names[role]);
}

static void
on_floor (MtArmPanel *self, double height)
{
  mt_workbench_set_floor (mt_panel_get_workbench (self),
                          gtk_check_button_get_active (self->has_floor), height);
}

static void
on_has_floor (MtArmPanel *self)
{
  if (!mt_panel_is_refreshing (self))
    on_floor (
      self,
      mt_scene_get_settings (mt_workbench_get_revision (mt_panel_get_workbench (self))).floor);
}

static void
mt_arm_panel_finalize (GObject *object)
{
  MtArmPanel *self = MT_ARM_PANEL (object);

  g_clear_pointer (&self->listed, mt_scene_unref);
  g_hash_table_unref (self->checks);

  G_OBJECT_CLASS (mt_arm_panel_parent_class)->finalize (object);
}

static void
mt_arm_panel_class_init (MtArmPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_arm_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("arm-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtArmPanel, joints);
  gtk_widget_class_bind_template_child (widget_class, MtArmPanel, is_shared);
  gtk_widget_class_bind_template_child (widget_class, MtArmPanel, partner);
  gtk_widget_class_bind_template_child (widget_class, MtArmPanel, is_obstacle);
  gtk_widget_class_bind_template_child (widget_class, MtArmPanel, has_floor);
  gtk_widget_class_bind_template_child (widget_class, MtArmPanel, floor);
  gtk_widget_class_bind_template_callback (widget_class, on_partner);
  gtk_widget_class_bind_template_callback (widget_class, on_shared);
  gtk_widget_class_bind_template_callback (widget_class, on_obstacle);
  gtk_widget_class_bind_template_callback (widget_class, on_floor);
  gtk_widget_class_bind_template_callback (widget_class, on_has_floor);
}

static void
mt_arm_panel_init (MtArmPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->checks = g_hash_table_new (NULL, NULL);
  mt_part_chooser_set_title (self->partner, _ ("Second tip"));
}

#include "editor/panels/couple-panel.h"

#include "editor/state/editing.h"
#include "editor/widgets/number-field.h"
#include "editor/widgets/part-chooser.h"
#include "model/coupling.h"
#include "model/loop.h"

struct _MtCouplePanel {
  MtPanel parent_instance;

  GtkLabel *title;
  MtPartChooser *other;
  MtNumberField *ratio;
  MtNumberField *offset;
  GtkLabel *sum;
  GtkWidget *mesh;
  GtkButton *loop;
};

G_DEFINE_FINAL_TYPE (MtCouplePanel, mt_couple_panel, MT_TYPE_PANEL)

typedef struct {
  MtWorkbench *workbench;
  const MtScene *scene;
  const MtPart *part;
  const MtPart *other;
} Pair;

/* FALSE if there is none to edit. */
static gboolean
get_pair (MtCouplePanel *self, Pair *pair)
{
  pair->workbench = mt_panel_get_workbench (self);
  pair->scene = mt_workbench_get_revision (pair->workbench);
  pair->part = mt_workbench_get_active (pair->workbench);
  pair->other = mt_scene_get_part (pair->scene, mt_part_chooser_get_chosen (self->other));

  return pair->part && pair->other && mt_panel_is_shown (self);
}

static double
get_ratio (const Pair *pair)
{
  const MtJoint *joint = &pair->part->joint;

  for (guint i = 0; i < mt_joint_count_leaders (joint); i++)
    if (mt_joint_leader (joint, i).leader == pair->other->id)
      return mt_joint_leader (joint, i).ratio /
             mt_coupling_unit (joint->type, pair->other->joint.type);

  return 0;
}

static char *
describe (const Pair *pair)
{
  const MtJoint *joint = &pair->part->joint;
  g_autofree char *sum = joint->leaders ? mt_coupling_describe (pair->scene, pair->part->id) : NULL;

  if (sum)
    return g_strjoin (" = ", joint->name, sum, NULL);
  if (joint->passive)
    return g_strdup (_ ("Its joint follows a loop."));
  return g_strdup (mt_part_moves (pair->part) && mt_part_moves (pair->other)
                     ? _ ("Type a ratio to make its joint follow the other part's.")
                     : _ ("A ratio needs two parts that hang on moving joints."));
}

static void
show_pair (MtCouplePanel *self, const Pair *pair)
{
  const MtJoint *joint = &pair->part->joint;
  g_autofree char *title = g_strdup_printf (_ ("Couple “%s” to"), pair->part->name);
  g_autofree char *sum = describe (pair);

  gtk_label_set_label (self->title, title);
  gtk_label_set_label (self->sum, sum);
  gtk_button_set_label (self->loop, mt_scene_has_loop (pair->scene, pair->part->id, pair->other->id)
                                      ? _ ("Open Loop")
                                      : _ ("Close Loop"));

  mt_number_field_set_value (self->ratio, get_ratio (pair));
  mt_number_field_set_quantity (
    self->offset, mt_joint_type_turns (joint->type) ? MT_QUANTITY_ANGLE : MT_QUANTITY_LENGTH);
  mt_number_field_set_value (
    self->offset, joint->leaders ? mt_joint_type_to_user (joint->type, joint->offset) : 0);

  gtk_widget_set_sensitive (GTK_WIDGET (self->ratio),
                            mt_part_moves (pair->part) && mt_part_moves (pair->other));
  gtk_widget_set_sensitive (GTK_WIDGET (self->offset), joint->leaders != NULL);
}

static void
refresh (MtPanel *panel)
{
  MtCouplePanel *self = MT_COUPLE_PANEL (panel);
  Pair pair;

  if (!get_pair (self, &pair) || mt_scene_is_carried_by (pair.scene, pair.other->id, pair.part->id))
    pair.other = pair.part
                   ? mt_scene_get_part (pair.scene, mt_workbench_suggest_partner (pair.workbench))
                   : NULL;

  if (!pair.part || !pair.other) {
    gtk_widget_activate_action (GTK_WIDGET (self), "win.close-task", NULL);
    return;
  }

  mt_part_chooser_show (self->other, pair.scene, pair.part->id, pair.other->id);
  show_pair (self, &pair);
}

static gboolean
picked (MtPanel *panel, const MtPick *pick)
{
  MtCouplePanel *self = MT_COUPLE_PANEL (panel);
  Pair pair;

  if (get_pair (self, &pair))
    mt_part_chooser_show (self->other, pair.scene, pair.part->id, pick->part);
  mt_panel_refresh (self);
  return TRUE;
}

static void
on_ratio (MtCouplePanel *self, double ratio)
{
  Pair pair;

  if (get_pair (self, &pair))
    mt_workbench_do (pair.workbench, "couple %J --to=%J --ratio=%f --keep", pair.part->id,
                     pair.other->id, ratio);
}

static void
on_offset (MtCouplePanel *self, double offset)
{
  Pair pair;

  if (get_pair (self, &pair) && pair.part->joint.leaders)
    mt_workbench_do (pair.workbench, "couple %J --offset=%f", pair.part->id, offset);
}

static void
on_mesh (MtCouplePanel *self)
{
  g_autoptr (MtScript) script = mt_script_new ();
  Pair pair;

  if (!get_pair (self, &pair))
    return;

  mt_script_add (script, pair.scene, "gears %P %P", pair.other->id, pair.part->id);
  mt_workbench_announce (pair.workbench, script);
}

static void
on_loop (MtCouplePanel *self)
{
  g_autoptr (MtScript) script = mt_script_new ();
  Pair pair;

  if (!get_pair (self, &pair))
    return;

  mt_script_add (script, pair.scene, "close %P %P", pair.part->id, pair.other->id);
  if (mt_scene_has_loop (pair.scene, pair.part->id, pair.other->id))
    mt_workbench_do (pair.workbench, "close %P %P --open", pair.part->id, pair.other->id);
  else
    mt_workbench_announce (pair.workbench, script);
}

static void
mt_couple_panel_class_init (MtCouplePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MT_PANEL_CLASS (klass)->needs = MT_NEEDS_PARTNER;
  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->picked = picked;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("couple-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtCouplePanel, title);
  gtk_widget_class_bind_template_child (widget_class, MtCouplePanel, other);
  gtk_widget_class_bind_template_child (widget_class, MtCouplePanel, ratio);
  gtk_widget_class_bind_template_child (widget_class, MtCouplePanel, offset);
  gtk_widget_class_bind_template_child (widget_class, MtCouplePanel, sum);
  gtk_widget_class_bind_template_child (widget_class, MtCouplePanel, mesh);
  gtk_widget_class_bind_template_child (widget_class, MtCouplePanel, loop);
  gtk_widget_class_bind_template_callback (widget_class, mt_panel_refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_ratio);
  gtk_widget_class_bind_template_callback (widget_class, on_offset);
  gtk_widget_class_bind_template_callback (widget_class, on_mesh);
  gtk_widget_class_bind_template_callback (widget_class, on_loop);
}

static void
mt_couple_panel_init (MtCouplePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  mt_panel_set_first_focus (self, self->mesh);
  mt_part_chooser_set_title (self->other, _ ("Other part"));
  mt_number_field_set_quantity (self->ratio, MT_QUANTITY_FACTOR);
}

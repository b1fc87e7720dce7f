#include "editor/panels/tree-row.h"

#include "editor/panels/panel.h"
#include "editor/panels/words.h"
#include "editor/widgets/accessible.h"

#define ARROW_WIDTH 21
#define INDENT 9
#define DEEPEST_INDENT 12

struct _MtTreeRow {
  GtkListBoxRow parent_instance;

  GtkButton *arrow;
  GtkImage *icon;
  GtkLabel *name;
  GtkWidget *warning;
  GtkWidget *light;
  GtkWidget *show;

  MtPartId id;
  gboolean loose;
};

G_DEFINE_FINAL_TYPE (MtTreeRow, mt_tree_row, GTK_TYPE_LIST_BOX_ROW)

static guint folded_signal;

MtTreeRow *
mt_tree_row_new (MtOutlineRow row, gboolean has_children)
{
  MtTreeRow *self = g_object_new (MT_TYPE_TREE_ROW, NULL);
  const MtPart *part = row.part;
  g_autofree char *icon = g_strdup_printf (
    "mortise-%s-symbolic", mt_part_is_root (part) ? "part" : mt_joint_type_names[part->joint.type]);

  self->id = part->id;
  self->loose = mt_part_is_root (part) && part->role == MT_ROLE_FLOATING && !has_children;

  gtk_widget_set_margin_start (gtk_list_box_row_get_child (GTK_LIST_BOX_ROW (self)),
                               INDENT * (int) MIN (row.depth, DEEPEST_INDENT) +
                                 (has_children ? 0 : ARROW_WIDTH));
  gtk_widget_set_visible (GTK_WIDGET (self->arrow), has_children);
  gtk_image_set_from_icon_name (self->icon, icon);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->icon), mt_part_is_root (part)
                                                          ? NULL
                                                          : mt_words_joint_type (part->joint.type));
  gtk_label_set_text (self->name, part->name);

  gtk_widget_set_visible (self->warning, mt_part_get_problem (part) != NULL);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->show), "u", part->id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->show), "view.show-part");
  mt_accessible_name (GTK_WIDGET (self), part->name);

  return self;
}

MtPartId
mt_tree_row_get_id (MtTreeRow *self)
{
  return self->id;
}

gboolean
mt_tree_row_is_loose (MtTreeRow *self)
{
  return self->loose;
}

void
mt_tree_row_set_folded (MtTreeRow *self, gboolean folded)
{
  gtk_button_set_icon_name (self->arrow, folded ? "pan-end-symbolic" : "pan-down-symbolic");
  mt_accessible_name (GTK_WIDGET (self->arrow), folded ? _ ("Expand") : _ ("Collapse"));
}

void
mt_tree_row_set_state (MtTreeRow *self, MtContactState state, gboolean hidden)
{
  gtk_widget_set_visible (self->light, state != MT_CONTACT_CLEAR);
  gtk_widget_set_css_classes (
    self->light, (const char *[]){ "state-light", mt_contact_state_name (state), NULL });
  gtk_widget_set_visible (self->show, hidden);
  gtk_widget_set_opacity (GTK_WIDGET (self->name), hidden ? 0.5 : 1);
}

static void
on_arrow (MtTreeRow *self)
{
  g_signal_emit (self, folded_signal, 0);
}

static void
mt_tree_row_class_init (MtTreeRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  folded_signal = g_signal_new ("folded", MT_TYPE_TREE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("tree-row"));
  gtk_widget_class_bind_template_child (widget_class, MtTreeRow, arrow);
  gtk_widget_class_bind_template_child (widget_class, MtTreeRow, icon);
  gtk_widget_class_bind_template_child (widget_class, MtTreeRow, name);
  gtk_widget_class_bind_template_child (widget_class, MtTreeRow, warning);
  gtk_widget_class_bind_template_child (widget_class, MtTreeRow, light);
  gtk_widget_class_bind_template_child (widget_class, MtTreeRow, show);
  gtk_widget_class_bind_template_callback (widget_class, on_arrow);
}

static void
mt_tree_row_init (MtTreeRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

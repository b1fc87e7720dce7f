#include "editor/panels/tree-row.h"

#include "editor/panels/panel.h"
#include "editor/panels/words.h"
#include "editor/widgets/accessible.h"

#define ARROW_WIDTH 21

/* In pixels. Below the first levels a step is only hinted at, so that names keep their room. */
#define INDENT 9
#define N_FULL_INDENTS 4U
#define DEEP_INDENT 2
#define DEEPEST_INDENT 16U

struct _MtTreeRow {
  GtkListBoxRow parent_instance;

  GtkButton *arrow;
  GtkImage *icon;
  GtkLabel *name;
  GtkLabel *count;
  GtkWidget *warning;
  GtkWidget *light;
  GtkWidget *show;

  const MtTreeEntry *entry;
};

G_DEFINE_FINAL_TYPE (MtTreeRow, mt_tree_row, GTK_TYPE_LIST_BOX_ROW)

static guint folded_signal;

static int
measure_indent (const MtTreeEntry *entry)
{
  const guint full = MIN (entry->depth, N_FULL_INDENTS);
  const guint deep = MIN (entry->depth, DEEPEST_INDENT) - full;

  return (int) (INDENT * full + DEEP_INDENT * deep) + (entry->has_children ? 0 : ARROW_WIDTH);
}

static void
show_part (MtTreeRow *self, const MtScene *scene, const MtPart *part)
{
  g_autofree char *icon = g_strdup_printf (
    "mortise-%s-symbolic", mt_part_is_root (part) ? "part" : mt_joint_type_names[part->joint.type]);
  g_autofree char *path =
    part->group ? g_strjoin ("/", part->group, part->name, NULL) : g_strdup (part->name);

  gtk_image_set_from_icon_name (self->icon, icon);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->icon),
                               mt_part_is_root (part) ? NULL : mt_words_joint_of (scene, part));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name), path);
  gtk_widget_set_visible (self->warning, mt_part_get_problem (part) != NULL);
}

static void
show_group (MtTreeRow *self)
{
  gtk_image_set_from_icon_name (self->icon, "mortise-group-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name), strchr (self->entry->key, '/') + 1);
  gtk_widget_hide (self->warning);
}

/* Names from CAD have underscores for spaces, so a line may break after one. */
static void
show_name (MtTreeRow *self, const char *name)
{
  g_autoptr (GString) text = g_string_new (name);

  g_string_replace (text, "_", "_\u200B", 0);
  gtk_label_set_text (self->name, text->str);
  mt_accessible_name (GTK_WIDGET (self), name);
}

static void
show_count (MtTreeRow *self, guint count)
{
  g_autofree char *number = g_strdup_printf ("%u", count);
  g_autofree char *words = mt_words_bodies (count);

  gtk_label_set_text (self->count, number);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->count), words);
  gtk_widget_set_visible (GTK_WIDGET (self->count), count > 1);
}

MtTreeRow *
mt_tree_row_new (const MtScene *scene, const MtTreeEntry *entry)
{
  MtTreeRow *self = g_object_new (MT_TYPE_TREE_ROW, NULL);
  const MtPart *part = mt_scene_get_part (scene, entry->id);

  self->entry = entry;
  if (part)
    show_part (self, scene, part);
  else
    show_group (self);
  show_count (self, part ? mt_part_count_members (part) : entry->parts->len);

  gtk_widget_set_margin_start (gtk_list_box_row_get_child (GTK_LIST_BOX_ROW (self)),
                               measure_indent (entry));
  gtk_widget_set_visible (GTK_WIDGET (self->arrow), entry->has_children);
  show_name (self, entry->name);
  gtk_actionable_set_action_target_value (
    GTK_ACTIONABLE (self->show),
    g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, entry->parts->data, entry->parts->len,
                               sizeof (MtPartId)));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->show), "view.show-parts");

  return self;
}

const MtTreeEntry *
mt_tree_row_get_entry (gpointer row)
{
  return MT_TREE_ROW (row)->entry;
}

const MtTreeEntry *
mt_tree_row_find_entry (GtkListBox *list, double y)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y (list, (int) y);

  return row ? mt_tree_row_get_entry (row) : NULL;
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
  gtk_widget_class_bind_template_child (widget_class, MtTreeRow, count);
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

#include "editor/panels/dimensions-panel.h"

#include "base/number.h"
#include "editor/state/editing.h"
#include "editor/widgets/formula-row.h"
#include "model/dimensions.h"
#include "model/measures.h"

struct _MtDimensionsPanel {
  MtPanel parent_instance;

  GtkBox *rows; /* Each is named after its dimension. */
  GtkEditable *definition;
  GtkWidget *origin;
  MtFormulaRow *at;
  MtFormulaRow *rotate;

  MtPartId part;
};

G_DEFINE_FINAL_TYPE (MtDimensionsPanel, mt_dimensions_panel, MT_TYPE_PANEL)

static void
on_value (MtDimensionsPanel *self, const char *text, GtkWidget *row)
{
  if (!mt_panel_is_refreshing (self))
    mt_workbench_queue (mt_panel_get_workbench (self), "dimension %s=%s", gtk_widget_get_name (row),
                        text);
}

static void
on_remove (MtDimensionsPanel *self, GtkWidget *button)
{
  mt_workbench_queue (mt_panel_get_workbench (self), "dimension --remove=%s",
                      gtk_widget_get_name (gtk_widget_get_parent (button)));
}

static GtkWidget *
add_row (MtDimensionsPanel *self, const char *name)
{
  GtkWidget *row = mt_formula_row_new (name);
  g_autofree char *tip = g_strdup_printf (_ ("Remove “%s”"), name);
  GtkWidget *remove = g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic",
                                    "tooltip-text", tip, "has-frame", FALSE, NULL);

  gtk_widget_set_name (row, name);
  gtk_widget_add_css_class (remove, "tiny");
  gtk_accessible_update_property (GTK_ACCESSIBLE (remove), GTK_ACCESSIBLE_PROPERTY_LABEL, tip, -1);
  g_signal_connect_swapped (row, "entered", G_CALLBACK (on_value), self);
  g_signal_connect_swapped (remove, "clicked", G_CALLBACK (on_remove), self);
  gtk_box_append (GTK_BOX (row), remove);
  gtk_box_append (self->rows, row);
  return row;
}

static void
remove_from (MtDimensionsPanel *self, GtkWidget *row)
{
  while (row) {
    GtkWidget *next = gtk_widget_get_next_sibling (row);

    gtk_box_remove (self->rows, row);
    row = next;
  }
}

static void
show_dimensions (MtDimensionsPanel *self, const GArray *dimensions)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->rows));

  for (guint i = 0; i < mt_dimensions_count (dimensions);
       i++, row = gtk_widget_get_next_sibling (row)) {
    const MtDimension *dimension = &g_array_index (dimensions, MtDimension, i);
    g_autofree char *tip =
      g_strjoin (" = ", dimension->name, mt_number (dimension->value).text, NULL);

    if (!row || !g_str_equal (gtk_widget_get_name (row), dimension->name)) {
      remove_from (self, row);
      row = add_row (self, dimension->name);
    }

    mt_formula_row_set_text (MT_FORMULA_ROW (row), dimension->formula);
    gtk_widget_set_tooltip_text (row, tip);
  }

  remove_from (self, row);
}

/* While an edit is in the background, the fields keep what was typed. */
static void
refresh (MtPanel *panel)
{
  MtDimensionsPanel *self = MT_DIMENSIONS_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtPart *part = mt_workbench_get_active (workbench);

  if (!mt_workbench_is_busy (workbench))
    show_dimensions (self, mt_scene_get_dimensions (mt_workbench_get_scene (workbench)));

  self->part = part && !mt_part_is_root (part) ? part->id : MT_NO_PART;
  gtk_widget_set_visible (self->origin, self->part != MT_NO_PART);
  if (!part)
    return;

  g_autofree char *at = mt_part_spell_origin (part, MT_MEASURE_AT, 3, ",");
  g_autofree char *rotate = mt_part_spell_origin (part, MT_MEASURE_ROTATE, 3, ",");

  mt_formula_row_set_text (self->at, at);
  mt_formula_row_set_text (self->rotate, rotate);
}

static void
on_add (MtDimensionsPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *before = mt_workbench_get_revision (workbench);

  mt_workbench_queue (workbench, "dimension %s", gtk_editable_get_text (self->definition));
  if (mt_workbench_is_busy (workbench) || mt_workbench_get_revision (workbench) != before)
    gtk_editable_set_text (self->definition, "");
}

static void
on_origin (MtDimensionsPanel *self, const char *text, MtFormulaRow *row)
{
  if (!mt_panel_is_refreshing (self) && self->part != MT_NO_PART)
    mt_workbench_queue (mt_panel_get_workbench (self), "place %P --in-parent --%s=%s", self->part,
                        row == self->at ? "at" : "rotate", text);
}

static void
mt_dimensions_panel_class_init (MtDimensionsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("dimensions-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtDimensionsPanel, rows);
  gtk_widget_class_bind_template_child (widget_class, MtDimensionsPanel, definition);
  gtk_widget_class_bind_template_child (widget_class, MtDimensionsPanel, origin);
  gtk_widget_class_bind_template_child (widget_class, MtDimensionsPanel, at);
  gtk_widget_class_bind_template_child (widget_class, MtDimensionsPanel, rotate);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
  gtk_widget_class_bind_template_callback (widget_class, on_origin);
}

static void
mt_dimensions_panel_init (MtDimensionsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  mt_formula_row_set_quantity (self->rotate, MT_QUANTITY_ANGLE);
}

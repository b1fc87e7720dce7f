#include "editor/panels/shape-panel.h"

#include "base/number.h"
#include "edit/split.h"
#include "editor/state/editing.h"
#include "editor/widgets/property-rows.h"
#include "editor/widgets/vector-field.h"
#include "formats/format.h"
#include "render/overlays.h"

struct _MtShapePanel {
  MtPanel parent_instance;

  GtkWidget *content;
  GtkLabel *title;
  GtkLabel *size;
  GtkLabel *problem;
  GtkWidget *file_box;
  GtkWidget *locate;
  GtkBox *units;
  GtkBox *ups;
  GtkBox *finenesses;
  GtkButton *split;
  MtVectorField *sizes;
  GtkSpinButton *number;
  MtPropertyRows *rows;

  MtPartId part;
  guint index; /* Of the shape of that part that is shown. */
};

G_DEFINE_FINAL_TYPE (MtShapePanel, mt_shape_panel, MT_TYPE_PANEL)

static const MtShape *
get_shape (MtShapePanel *self)
{
  const MtPart *part = mt_workbench_get_active (mt_panel_get_workbench (self));

  return part && part->id == self->part && self->index < part->shapes->len
           ? &g_array_index (part->shapes, MtShape, self->index)
           : NULL;
}

/* The buttons are named by the words of the file format. */
static void
press_named (GtkBox *box, const char *name)
{
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (box)); child;
       child = gtk_widget_get_next_sibling (child))
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (child),
                                  g_strcmp0 (gtk_widget_get_name (child), name) == 0);
}

static char *
describe_size (const MtMesh *mesh)
{
  if (!mesh)
    return g_strdup ("");

  const MtVec3 size = mt_box_size (mesh->bounds);

  return g_strdup_printf (_ ("%s × %s × %s mm"), mt_number_rounded (size.x, 1).text,
                          mt_number_rounded (size.y, 1).text, mt_number_rounded (size.z, 1).text);
}

static void
show_bodies (MtShapePanel *self, const MtPart *part)
{
  const guint count = mt_part_count_bodies (part);
  g_autofree char *label = g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "Split into %u Body", "Split into %u Bodies", count), count);

  gtk_button_set_label (self->split, label);
  gtk_widget_set_visible (GTK_WIDGET (self->split), count > 1);
}

static const MtShape *
choose_shape (MtShapePanel *self, const MtPart *part)
{
  if (!part || part->shapes->len == 0)
    return NULL;

  if (part->id != self->part || self->index >= part->shapes->len)
    self->index = mt_part_main_shape (part);
  self->part = part->id;

  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->number)), part->shapes->len > 1);
  gtk_spin_button_set_range (self->number, 1, part->shapes->len);
  gtk_spin_button_set_value (self->number, self->index + 1);
  return get_shape (self);
}

static void
refresh (MtPanel *panel)
{
  MtShapePanel *self = MT_SHAPE_PANEL (panel);
  const MtShape *shape =
    choose_shape (self, mt_workbench_get_active (mt_panel_get_workbench (self)));

  gtk_widget_set_visible (self->content, shape != NULL);
  if (!shape)
    return;

  g_autofree char *title = shape->path ? g_filename_display_basename (shape->path)
                                       : g_strdup (_ (mt_shape_kinds[shape->kind].label));
  g_autofree char *size = describe_size (
    mt_part_get_shown_mesh (mt_workbench_get_active (mt_panel_get_workbench (self))));

  gtk_label_set_label (self->title, title);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), shape->path);
  gtk_label_set_label (self->size, size);
  gtk_label_set_label (self->problem, shape->problem ? shape->problem : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), shape->problem != NULL);

  gtk_widget_set_visible (self->locate, shape->problem != NULL);

  gtk_widget_set_visible (self->file_box, shape->source != NULL);
  press_named (self->units, mt_unit_name (shape->unit));
  press_named (self->ups, mt_axis_names[shape->up]);

  gtk_widget_set_visible (GTK_WIDGET (self->finenesses),
                          shape->source && mt_format_is_cad (mt_format_from_path (shape->path)));
  press_named (self->finenesses, mt_fineness_names[shape->fineness]);
  show_bodies (self, mt_workbench_get_active (mt_panel_get_workbench (self)));

  gtk_widget_set_visible (GTK_WIDGET (self->sizes),
                          mt_shape_kind_is_primitive (shape->kind) && !shape->formulas);
  gtk_widget_set_visible (GTK_WIDGET (self->rows), mt_shape_is_solid (shape));
  mt_vector_field_set_value (self->sizes, shape->size);
  mt_property_rows_show (self->rows, mt_panel_get_workbench (self),
                         (MtOwner){ MT_OWNER_SHAPE, self->part, self->index });
}

/* A shape that only collides would be edited unseen. */
static void
draw (MtPanel *panel, MtDrawing *drawing)
{
  MtShapePanel *self = MT_SHAPE_PANEL (panel);
  const MtScene *scene = mt_workbench_get_scene (mt_panel_get_workbench (self));
  const MtShape *shape = get_shape (self);

  if (shape && shape->use == MT_SHAPE_FOR_COLLISION)
    mt_overlay_add_solid (drawing, mt_scene_get_part (scene, self->part),
                          mt_scene_get_frame (scene, self->part));
}

static void
on_number (MtShapePanel *self)
{
  if (mt_panel_is_refreshing (self))
    return;

  self->index = (guint) gtk_spin_button_get_value_as_int (self->number) - 1;
  mt_panel_refresh (self);
  mt_workbench_redraw (mt_panel_get_workbench (self));
}

/* Parts that were dropped together are selected together, and share their guessed unit. */
static void
on_unit (MtShapePanel *self, GtkWidget *button)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);

  if (mt_workbench_do (workbench, "unit %L --unit=%s", mt_workbench_get_selection (workbench),
                       gtk_widget_get_name (button)))
    mt_workbench_fit (workbench, TRUE);
}

/* The bodies of one file must turn together, in a link and in the selection. */
static void
on_up (MtShapePanel *self, GtkWidget *button)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  const GArray *selection = mt_workbench_get_selection (workbench);
  const MtShape *shown = get_shape (self);
  g_autoptr (MtScript) script = mt_script_new ();

  for (guint i = 0; shown && i < selection->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (selection, MtPartId, i));

    for (guint k = 0; k < part->shapes->len; k++) {
      const MtShape *shape = &g_array_index (part->shapes, MtShape, k);

      if (shape->source && (part->id != self->part || k == self->index || shape->body))
        mt_script_add (script, scene, "shape %P --edit=%u --up=%s", part->id, k + 1,
                       gtk_widget_get_name (button));
    }
  }

  mt_workbench_run (workbench, script, NULL);
}

/* The buttons show the new fineness only once the file has been converted. */
static void
on_fineness (MtShapePanel *self, GtkWidget *button)
{
  gtk_widget_activate_action (button, "open.fineness", "s", gtk_widget_get_name (button));
  mt_panel_refresh (self);
}

static void
on_sizes (MtShapePanel *self, const MtVec3 *size)
{
  static const char *const commands[] = {
    "shape %P --edit=%u --size=%f",
    "shape %P --edit=%u --size=%f,%f",
    "shape %P --edit=%u --size=%f,%f,%f",
  };

  if (mt_panel_is_refreshing (self) || !get_shape (self))
    return;

  MtShape shape = *get_shape (self);

  mt_shape_resize (&shape, *size);

  const MtVec3 numbers = mt_shape_size_to_numbers (shape.kind, shape.size);

  mt_workbench_do (mt_panel_get_workbench (self),
                   commands[mt_shape_kind_count_sizes (shape.kind) - 1], self->part,
                   self->index + 1, numbers.x, numbers.y, numbers.z);
}

static void
mt_shape_panel_class_init (MtShapePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->draw = draw;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("shape-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtShapePanel, content);
  gtk_widget_class_bind_template_child (widget_class, MtShapePanel, title);
  gtk_widget_class_bind_template_child (widget_class, MtShapePanel, size);
  gtk_widget_class_bind_template_child (widget_class, MtShapePanel, problem);
  gtk_widget_class_bind_template_child (widget_class, MtShapePanel, locate);
  gtk_widget_class_bind_template_child (widget_class, MtShapePanel, file_box);
  gtk_widget_class_bind_template_child (widget_class, MtShapePanel, units);
  gtk_widget_class_bind_template_child (widget_class, MtShapePanel, ups);
  gtk_widget_class_bind_template_child (widget_class, MtShapePanel, finenesses);
  gtk_widget_class_bind_template_child (widget_class, MtShapePanel, split);
  gtk_widget_class_bind_template_child (widget_class, MtShapePanel, sizes);
  gtk_widget_class_bind_template_child (widget_class, MtShapePanel, number);
  gtk_widget_class_bind_template_child (widget_class, MtShapePanel, rows);
  gtk_widget_class_bind_template_callback (widget_class, on_number);
  gtk_widget_class_bind_template_callback (widget_class, on_unit);
  gtk_widget_class_bind_template_callback (widget_class, on_up);
  gtk_widget_class_bind_template_callback (widget_class, on_fineness);
  gtk_widget_class_bind_template_callback (widget_class, on_sizes);
}

static void
mt_shape_panel_init (MtShapePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

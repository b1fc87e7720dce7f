#include "editor/panels/slots-panel.h"

#include "editor/state/editing.h"
#include "editor/widgets/number-field.h"
#include "editor/widgets/vector-field.h"
#include "ops/recording.h"
#include "render/overlays.h"

struct _MtSlotsPanel {
  MtPanel parent_instance;

  GtkLabel *title;
  GtkCheckButton *ranked;
  MtNumberField *rank;
  GtkWidget *scroller;
  GtkWidget *list;
  GtkSingleSelection *selection;
  GtkStringList *rows;
  GtkWidget *card;
  GtkLabel *state;
  MtVectorField *centre;
  MtVectorField *axis;
  MtVectorField *across;
  GtkGrid *sizes;
  GtkButton *hide;
  GtkDropDown *type;

  MtPartId listed;
  guint index; /* Among that part's slots. */
  MtSlot slot; /* The one that is shown, in the part's frame. */
  gboolean has_slot;
};

G_DEFINE_FINAL_TYPE (MtSlotsPanel, mt_slots_panel, MT_TYPE_PANEL)

/* The rows of the grid of sizes. */
typedef enum {
  ROW_DIAMETER,
  ROW_WIDTH,
  ROW_HEIGHT,
  ROW_LENGTH,
  ROW_TEETH,
  ROW_MODULE,
  N_ROWS,
} Row;

static MtNumberField *
field_of (MtSlotsPanel *self, Row row)
{
  return MT_NUMBER_FIELD (gtk_grid_get_child_at (self->sizes, 1, (int) row));
}

/* NULL if there is none to edit. */
static const MtPart *
get_part (MtSlotsPanel *self)
{
  return mt_panel_is_refreshing (self) ? NULL
                                       : mt_workbench_get_active (mt_panel_get_workbench (self));
}

static void
show_sizes (MtSlotsPanel *self, const MtSlot *slot)
{
  const gboolean is_gear = mt_slot_is_gear (slot);
  const gboolean is_rectangular = mt_slot_is_rectangular (slot);
  const double values[] = { slot->diameter, slot->diameter, slot->height,
                            slot->length,   slot->teeth,    slot->module };
  const gboolean shown[] = { !is_gear && !is_rectangular, is_rectangular, is_rectangular,
                             slot->type != MT_SLOT_FACE,  is_gear,        is_gear };

  for (Row row = 0; row < N_ROWS; row++) {
    mt_number_field_set_value (field_of (self, row), values[row]);
    for (int column = 0; column < 2; column++)
      gtk_widget_set_visible (gtk_grid_get_child_at (self->sizes, column, (int) row), shown[row]);
  }

  gtk_widget_set_visible (GTK_WIDGET (self->across), is_gear || is_rectangular);
}

static void
show_slot (MtSlotsPanel *self, const MtScene *scene, MtPartId id)
{
  const MtSlot *slot = &self->slot;
  g_autofree char *what = mt_slot_describe (slot);
  g_autofree char *state = mt_slot_describe_state (scene, id, slot);
  g_autofree char *text = g_strjoin ("\n", what, state, NULL);
  const char *removal =
    mt_part_finds_slot (mt_scene_get_part (scene, id), slot) ? _ ("Hide Slot") : _ ("Remove Slot");

  gtk_label_set_label (self->state, text);
  gtk_button_set_label (self->hide, slot->hidden ? _ ("Show Slot") : removal);
  mt_vector_field_set_value (self->centre, slot->centre);
  mt_vector_field_set_value (self->axis, slot->axis);
  mt_vector_field_set_value (self->across, slot->across);
  show_sizes (self, slot);
}

/* Rows that stay the same are left alone, so that the list keeps its focus and its place. */
static void
show_rows (MtSlotsPanel *self, const GArray *slots, const GArray *order)
{
  const guint before = g_list_model_get_n_items (G_LIST_MODEL (self->rows));
  g_autoptr (GPtrArray) changed = g_ptr_array_new_with_free_func (g_free);
  guint kept = 0;

  for (guint row = 0; row < order->len; row++) {
    const guint index = g_array_index (order, guint, row);
    g_autofree char *what = mt_slot_describe (&g_array_index (slots, MtSlot, index));
    g_autofree char *text = g_strdup_printf ("%u: %s", index + 1, what);

    if (kept == row && g_strcmp0 (text, gtk_string_list_get_string (self->rows, row)) == 0)
      kept++;
    else
      g_ptr_array_add (changed, g_steal_pointer (&text));
  }

  g_ptr_array_add (changed, NULL);
  gtk_string_list_splice (self->rows, kept, before - kept, (const char *const *) changed->pdata);
}

static void
show_list (MtSlotsPanel *self, MtPartId id, const GArray *slots)
{
  g_autoptr (GArray) order = mt_slots_order (slots);
  guint row = 0;

  self->index =
    id == self->listed ? MIN (self->index, slots->len - 1) : g_array_index (order, guint, 0);
  self->listed = id;
  while (g_array_index (order, guint, row) != self->index)
    row++;

  show_rows (self, slots, order);
  if (row != gtk_single_selection_get_selected (self->selection)) {
    gtk_single_selection_set_selected (self->selection, row);
    gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", row);
  }
}

static void
refresh (MtPanel *panel)
{
  MtSlotsPanel *self = MT_SLOTS_PANEL (panel);
  const MtPart *part = mt_workbench_get_active (mt_panel_get_workbench (self));

  if (!part) {
    gtk_widget_activate_action (GTK_WIDGET (self), "win.close-task", NULL);
    return;
  }

  g_autoptr (GArray) slots = mt_part_list_slots (part);
  g_autofree char *title = g_strdup_printf (_ ("Slots of “%s”"), part->name);

  gtk_label_set_label (self->title, title);
  gtk_check_button_set_active (self->ranked, part->has_rank);
  gtk_widget_set_sensitive (GTK_WIDGET (self->rank), part->has_rank);
  mt_number_field_set_value (self->rank, part->rank);

  self->has_slot = slots->len > 0;
  gtk_widget_set_visible (self->scroller, self->has_slot);
  gtk_widget_set_visible (self->card, self->has_slot);
  if (self->has_slot) {
    show_list (self, part->id, slots);
    self->slot = g_array_index (slots, MtSlot, self->index);
    show_slot (self, mt_workbench_get_scene (mt_panel_get_workbench (self)), part->id);
  }
}

static void
draw (MtPanel *panel, MtDrawing *drawing)
{
  MtSlotsPanel *self = MT_SLOTS_PANEL (panel);
  const MtPart *part = get_part (self);

  if (!part || !self->has_slot)
    return;

  const MtTransform frame =
    mt_scene_get_frame (mt_workbench_get_scene (mt_panel_get_workbench (self)), part->id);
  const MtSlot slot = mt_slot_move (self->slot, &frame);

  mt_overlay_add_slot (drawing, &slot);
}

/* A slot that is not listed stands for the last, which is where a changed one goes. */
static void
turn_to (MtSlotsPanel *self, const MtSlot *slot)
{
  g_autoptr (GArray) slots = mt_part_list_slots (get_part (self));

  self->index = mt_slots_find (slots, slot);
  mt_panel_refresh (self);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  const char *text = gtk_string_object_get_string (gtk_list_item_get_item (item));

  gtk_list_item_set_child (item,
                           g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                         PANGO_ELLIPSIZE_END, "margin-start", 6, NULL));
}

static void
on_chosen (MtSlotsPanel *self)
{
  const guint row = gtk_single_selection_get_selected (self->selection);

  if (!get_part (self))
    return;

  g_autoptr (GArray) slots = mt_part_list_slots (get_part (self));
  g_autoptr (GArray) order = mt_slots_order (slots);

  if (row < order->len)
    self->index = g_array_index (order, guint, row);
  mt_panel_refresh (self);
}

static gboolean
picked (MtPanel *panel, const MtPick *pick)
{
  MtSlotsPanel *self = MT_SLOTS_PANEL (panel);
  const MtScene *scene = mt_workbench_get_scene (mt_panel_get_workbench (self));
  const MtPart *part = get_part (self);
  MtSlot slot;

  if (!part || pick->part != part->id || !isfinite (pick->distance) ||
      !mt_pick_slot (scene, pick, &slot))
    return FALSE;

  const MtTransform back = mt_transform_invert (mt_scene_get_frame (scene, part->id));

  slot = mt_slot_move (slot, &back);
  turn_to (self, &slot);
  return TRUE;
}

/* See mt_edit_slot (). */
static void
replace (MtSlotsPanel *self, const MtSlot *old, const MtSlot *slot)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  g_autoptr (MtScript) script = mt_script_new ();

  if (!get_part (self))
    return;

  mt_record_slot (script, mt_workbench_get_revision (workbench), get_part (self)->id, old, slot);
  if (mt_workbench_run (workbench, script, NULL) && slot)
    turn_to (self, slot);
}

static void
on_place (MtSlotsPanel *self)
{
  MtSlot slot = self->slot;

  slot.centre = mt_vector_field_get_value (self->centre);
  slot.axis = mt_vector_field_get_value (self->axis);
  slot.across = mt_vector_field_get_value (self->across);
  replace (self, &self->slot, &slot);
}

static void
on_size (MtSlotsPanel *self, double value, MtNumberField *field)
{
  MtSlot slot = self->slot;
  double teeth = slot.teeth;
  double *const sizes[] = { &slot.diameter, &slot.diameter, &slot.height,
                            &slot.length,   &teeth,         &slot.module };

  for (Row row = 0; row < N_ROWS; row++)
    if (field == field_of (self, row))
      *sizes[row] = value;

  slot.teeth = (guint) CLAMP (round (teeth), 0, G_MAXINT);
  replace (self, &self->slot, &slot);
}

static void
on_hide (MtSlotsPanel *self)
{
  MtSlot shown = self->slot;

  shown.hidden = FALSE;
  replace (self, &self->slot, self->slot.hidden ? &shown : NULL);
}

/* One of the same type would take the shown slot's place, so that starts at the origin. */
static void
on_add (MtSlotsPanel *self)
{
  const MtSlotType type = (MtSlotType) gtk_drop_down_get_selected (self->type);
  const MtSlot slot =
    mt_slot_new (type, self->has_slot && self->slot.type != type ? &self->slot : NULL);

  replace (self, NULL, &slot);
}

static void
on_rank (MtSlotsPanel *self, double rank)
{
  if (get_part (self))
    mt_workbench_do (mt_panel_get_workbench (self), "set %P --rank=%u", get_part (self)->id,
                     (guint) CLAMP (round (rank), 0, MT_MAX_RANK));
}

static void
on_ranked (MtSlotsPanel *self)
{
  if (get_part (self))
    mt_workbench_do (mt_panel_get_workbench (self), "set %P --rank=%s", get_part (self)->id,
                     gtk_check_button_get_active (self->ranked) ? "1" : "none");
}

static void
mt_slots_panel_class_init (MtSlotsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MT_PANEL_CLASS (klass)->needs = MT_NEEDS_PART;
  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->draw = draw;
  MT_PANEL_CLASS (klass)->picked = picked;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("slots-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, title);
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, ranked);
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, rank);
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, list);
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, selection);
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, rows);
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, card);
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, state);
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, centre);
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, axis);
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, across);
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, sizes);
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, hide);
  gtk_widget_class_bind_template_child (widget_class, MtSlotsPanel, type);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_place);
  gtk_widget_class_bind_template_callback (widget_class, on_size);
  gtk_widget_class_bind_template_callback (widget_class, on_hide);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
  gtk_widget_class_bind_template_callback (widget_class, on_rank);
  gtk_widget_class_bind_template_callback (widget_class, on_ranked);
}

static void
mt_slots_panel_init (MtSlotsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  mt_panel_set_first_focus (self, GTK_WIDGET (self->type));

  mt_number_field_set_quantity (self->rank, MT_QUANTITY_FACTOR);
  mt_number_field_set_quantity (field_of (self, ROW_TEETH), MT_QUANTITY_FACTOR);
  mt_vector_field_set_quantity (self->axis, MT_QUANTITY_FACTOR);
  mt_vector_field_set_quantity (self->across, MT_QUANTITY_FACTOR);
}

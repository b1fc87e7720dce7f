#include "editor/widgets/number-field.h"

#include "base/number.h"

struct _MtNumberField {
  GtkEntry parent_instance;

  MtQuantity quantity;
  double value;
  MtNumberText shown;
};

G_DEFINE_FINAL_TYPE (MtNumberField, mt_number_field, GTK_TYPE_ENTRY)

static guint entered_signal;

static gboolean
is_edited (MtNumberField *self)
{
  return !g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self)), self->shown.text);
}

static void
show_value (MtNumberField *self)
{
  const gboolean is_fine =
    self->quantity == MT_QUANTITY_FACTOR || self->quantity == MT_QUANTITY_MASS;

  self->shown = self->quantity == MT_QUANTITY_INERTIA
                  ? mt_number_significant (self->value, 5)
                  : mt_number_rounded (self->value, is_fine ? 6 : 3);
  gtk_widget_remove_css_class (GTK_WIDGET (self), "error");

  if (is_edited (self)) {
    gtk_editable_set_text (GTK_EDITABLE (self), self->shown.text);
    gtk_editable_set_position (GTK_EDITABLE (self), -1);
  }
}

static void
enter (MtNumberField *self, double value)
{
  self->value = value;
  show_value (self);
  g_signal_emit (self, entered_signal, 0, value);
}

static void
confirm (MtNumberField *self)
{
  g_autoptr (GError) error = NULL;
  double value;

  if (!is_edited (self))
    return;

  if (mt_quantity_parse (self->quantity, gtk_editable_get_text (GTK_EDITABLE (self)), &value,
                         &error)) {
    enter (self, value);
  } else {
    gtk_widget_add_css_class (GTK_WIDGET (self), "error");
    gtk_widget_activate_action (GTK_WIDGET (self), "win.tell", "s", error->message);
  }
}

static gboolean
select_all (gpointer self)
{
  gtk_editable_select_region (self, 0, -1);
  return G_SOURCE_REMOVE;
}

/* The click that gave the focus has yet to place the cursor. */
void
mt_select_for_typing (GtkEditable *field)
{
  g_idle_add_full (G_PRIORITY_HIGH, select_all, g_object_ref (field), g_object_unref);
}

static void
on_leave (MtNumberField *self)
{
  confirm (self);
  show_value (self);
  gtk_editable_select_region (GTK_EDITABLE (self), 0, 0);
}

static gboolean
is_all_selected (MtNumberField *self)
{
  int start;
  int end;

  return gtk_editable_get_selection_bounds (GTK_EDITABLE (self), &start, &end) &&
         end - start == gtk_entry_get_text_length (GTK_ENTRY (self));
}

static void
on_activate (MtNumberField *self)
{
  confirm (self);
  select_all (self);
}

static gboolean
on_key (MtNumberField *self, guint key, guint code, GdkModifierType modifiers,
        GtkEventControllerKey *controller)
{
  /* No number starts with a letter, so that is the key of a tool. */
  if (g_unichar_isalpha (gdk_keyval_to_unicode (key)) &&
      !(modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) && is_all_selected (self)) {
    gtk_event_controller_key_forward (controller,
                                      GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))));
    return TRUE;
  }

  double step = self->quantity == MT_QUANTITY_FACTOR ? 0.1 : 1;

  if (key == GDK_KEY_Escape && is_edited (self)) {
    show_value (self);
    return TRUE;
  }

  if (key != GDK_KEY_Up && key != GDK_KEY_Down)
    return FALSE;

  step *= modifiers & GDK_SHIFT_MASK ? 10 : 1;
  step /= modifiers & GDK_CONTROL_MASK ? 10 : 1;
  confirm (self);
  enter (self, self->value + (key == GDK_KEY_Up ? step : -step));

  return TRUE;
}

void
mt_number_field_set_quantity (MtNumberField *self, MtQuantity quantity)
{
  self->quantity = quantity;
}

void
mt_number_field_set_value (MtNumberField *self, double value)
{
  const gboolean typing = is_edited (self) && gtk_widget_get_state_flags (GTK_WIDGET (self)) &
                                                GTK_STATE_FLAG_FOCUS_WITHIN;

  self->value = value;
  if (!typing)
    show_value (self);
}

static void
mt_number_field_class_init (MtNumberFieldClass *klass)
{
  entered_signal = g_signal_new ("entered", MT_TYPE_NUMBER_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
}

static void
mt_number_field_init (MtNumberField *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_widget_add_css_class (GTK_WIDGET (self), "numeric");
  gtk_editable_set_width_chars (GTK_EDITABLE (self), 3);
  gtk_editable_set_max_width_chars (GTK_EDITABLE (self), 7);
  gtk_editable_set_alignment (GTK_EDITABLE (self), 1);
  gtk_editable_set_enable_undo (GTK_EDITABLE (self), FALSE);
  show_value (self);

  g_signal_connect (self, "activate", G_CALLBACK (on_activate), NULL);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (mt_select_for_typing), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

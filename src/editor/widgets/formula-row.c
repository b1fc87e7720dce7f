#include "editor/widgets/formula-row.h"

#include "base/formula.h"
#include "base/number.h"
#include "editor/widgets/number-field.h"

#define MOST_FIELDS 3
#define TITLE_WIDTH 92
#define DECIMALS 9
#define NARROWEST 3

typedef struct {
  GtkEditable *entry;
  char *value; /* As it was last set or entered; a number has all of its decimals. */
} Field;

struct _MtFormulaRow {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkBox *box;
  Field fields[MOST_FIELDS];
  guint count;
  MtQuantity quantity;
  gboolean is_text;
};

G_DEFINE_FINAL_TYPE (MtFormulaRow, mt_formula_row, GTK_TYPE_BOX)

enum {
  PROP_TITLE = 1,
  PROP_NAMES,
};

static guint entered_signal;

static char *
get_shown (const MtFormulaRow *self, const Field *field)
{
  double number;

  return g_strdup (!self->is_text && mt_number_parse (field->value, &number)
                     ? mt_number_rounded (number, 3).text
                     : field->value);
}

static gboolean
is_edited (const MtFormulaRow *self, const Field *field)
{
  g_autofree char *shown = get_shown (self, field);

  return !g_str_equal (gtk_editable_get_text (field->entry), shown);
}

static void
show_value (const MtFormulaRow *self, const Field *field)
{
  g_autofree char *shown = get_shown (self, field);

  if (is_edited (self, field))
    gtk_editable_set_text (field->entry, shown);

  /* A formula that is cut off can pass for another, so it takes room from its neighbours. */
  gtk_editable_set_max_width_chars (field->entry, MAX ((int) g_utf8_strlen (shown, -1), NARROWEST));
  gtk_widget_set_tooltip_text (GTK_WIDGET (field->entry),
                               g_utf8_strlen (shown, -1) > 7 ? shown : NULL);
}

char *
mt_formula_row_get_text (MtFormulaRow *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->count; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "," : "", self->fields[i].value);
  return g_string_free (text, FALSE);
}

static void
confirm (MtFormulaRow *self)
{
  gboolean has_changed = FALSE;
  double number;

  for (Field *field = self->fields; field < self->fields + self->count; field++) {
    const char *typed = gtk_editable_get_text (field->entry);

    if (!is_edited (self, field))
      continue;

    g_free (field->value);
    field->value = !self->is_text && mt_quantity_parse (self->quantity, typed, &number, NULL)
                     ? g_strdup (mt_number_rounded (number, DECIMALS).text)
                     : g_strstrip (g_strdup (typed));
    show_value (self, field);
    has_changed = TRUE;
  }

  g_autofree char *text = mt_formula_row_get_text (self);

  if (has_changed)
    g_signal_emit (self, entered_signal, 0, text);
}

static void
on_leave (MtFormulaRow *self, GtkEventController *focus)
{
  gtk_editable_select_region (GTK_EDITABLE (gtk_event_controller_get_widget (focus)), 0, 0);
  confirm (self);
}

static gboolean
on_key (MtFormulaRow *self, guint key)
{
  for (guint i = 0; key == GDK_KEY_Escape && i < self->count; i++) {
    if (is_edited (self, &self->fields[i])) {
      show_value (self, &self->fields[i]);
      return TRUE;
    }
  }

  return FALSE;
}

static void
name_field (const Field *field, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (field->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
}

static void
add_field (MtFormulaRow *self, const char *name)
{
  GtkWidget *entry =
    g_object_new (GTK_TYPE_ENTRY, "width-chars", NARROWEST, "max-width-chars", NARROWEST, "xalign",
                  1.0F, "hexpand", TRUE, "enable-undo", FALSE, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->fields[self->count] = (Field){ GTK_EDITABLE (entry), g_strdup ("") };
  name_field (&self->fields[self->count++], name);
  gtk_widget_add_css_class (entry, "numeric");

  g_signal_connect_swapped (entry, "activate", G_CALLBACK (confirm), self);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (mt_select_for_typing), entry);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_leave), self);
  gtk_widget_add_controller (entry, focus);
  gtk_box_append (self->box, entry);
}

GtkWidget *
mt_formula_row_new (const char *title)
{
  MtFormulaRow *self = g_object_new (MT_TYPE_FORMULA_ROW, "title", title, NULL);

  add_field (self, title);
  return GTK_WIDGET (self);
}

void
mt_formula_row_set_title (MtFormulaRow *self, const char *title)
{
  gtk_label_set_label (self->title, title);
  name_field (self->fields, title);
}

void
mt_formula_row_set_quantity (MtFormulaRow *self, MtQuantity quantity)
{
  self->quantity = quantity;
}

void
mt_formula_row_take_text (MtFormulaRow *self)
{
  self->is_text = TRUE;
  gtk_editable_set_alignment (self->fields[0].entry, 0);
}

void
mt_formula_row_set_text (MtFormulaRow *self, const char *text)
{
  g_auto (GStrv) values = mt_formula_split (text, self->is_text ? '\0' : ',');

  for (guint i = 0; i < self->count; i++) {
    Field *field = &self->fields[i];
    const gboolean is_typing =
      is_edited (self, field) &&
      gtk_widget_get_state_flags (GTK_WIDGET (field->entry)) & GTK_STATE_FLAG_FOCUS_WITHIN;

    g_free (field->value);
    field->value = g_strdup (i < g_strv_length (values) ? values[i] : "");
    if (!is_typing)
      show_value (self, field);
  }
}

void
mt_formula_row_set_placeholder (MtFormulaRow *self, guint index, const char *text)
{
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->fields[index].entry), text);
}

void
mt_formula_row_focus (MtFormulaRow *self, guint index)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->fields[index].entry));
}

static void
mt_formula_row_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  MtFormulaRow *self = MT_FORMULA_ROW (object);
  g_auto (GStrv) names =
    id == PROP_NAMES ? g_strsplit (g_value_get_string (value), "|", MOST_FIELDS) : NULL;

  if (id == PROP_TITLE)
    gtk_label_set_label (self->title, g_value_get_string (value));
  for (char **name = names; name && *name; name++)
    add_field (self, *name);
}

static void
mt_formula_row_finalize (GObject *object)
{
  for (guint i = 0; i < MOST_FIELDS; i++)
    g_free (MT_FORMULA_ROW (object)->fields[i].value);

  G_OBJECT_CLASS (mt_formula_row_parent_class)->finalize (object);
}

static void
mt_formula_row_class_init (MtFormulaRowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = mt_formula_row_set_property;
  object_class->finalize = mt_formula_row_finalize;

  g_object_class_install_property (
    object_class, PROP_TITLE, g_param_spec_string ("title", NULL, NULL, NULL, G_PARAM_WRITABLE));
  g_object_class_install_property (
    object_class, PROP_NAMES, g_param_spec_string ("names", NULL, NULL, NULL, G_PARAM_WRITABLE));
  entered_signal = g_signal_new ("entered", MT_TYPE_FORMULA_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
mt_formula_row_init (MtFormulaRow *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->title =
    g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "width-request", TITLE_WIDTH, "max-width-chars",
                  1, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  self->box = g_object_new (GTK_TYPE_BOX, "spacing", 4, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "formula-row");
  gtk_box_set_spacing (GTK_BOX (self), 4);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->title));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->box));

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

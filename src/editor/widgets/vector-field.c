#include "editor/widgets/vector-field.h"

#include "editor/panels/panel.h"
#include "editor/widgets/number-field.h"

struct _MtVectorField {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkLabel *unit;
  GtkBox *row;
  MtNumberField *fields[3];
  double values[3];
};

G_DEFINE_FINAL_TYPE (MtVectorField, mt_vector_field, GTK_TYPE_BOX)

enum {
  PROP_TITLE = 1,
};

static const char *const letters[] = { "X", "Y", "Z" };
static guint entered_signal;

static void
on_entered (MtVectorField *self, double value, MtNumberField *field)
{
  for (int axis = 0; axis < 3; axis++)
    if (self->fields[axis] == field)
      self->values[axis] = value;

  const MtVec3 vector = mt_vector_field_get_value (self);

  g_signal_emit (self, entered_signal, 0, &vector);
}

void
mt_vector_field_set_quantity (MtVectorField *self, MtQuantity quantity)
{
  const char *const units[] = {
    [MT_QUANTITY_LENGTH] = _ ("mm"), [MT_QUANTITY_ANGLE] = _ ("degrees"), [MT_QUANTITY_FACTOR] = ""
  };

  gtk_label_set_text (self->unit, units[quantity]);
  for (int axis = 0; axis < 3; axis++)
    mt_number_field_set_quantity (self->fields[axis], quantity);
}

void
mt_vector_field_set_value (MtVectorField *self, MtVec3 value)
{
  for (int axis = 0; axis < 3; axis++) {
    self->values[axis] = mt_vec3_get (value, axis);
    mt_number_field_set_value (self->fields[axis], self->values[axis]);
  }
}

MtVec3
mt_vector_field_get_value (MtVectorField *self)
{
  return mt_vec3 (self->values[0], self->values[1], self->values[2]);
}

static void
mt_vector_field_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  MtVectorField *self = MT_VECTOR_FIELD (object);

  gtk_label_set_text (self->title, g_value_get_string (value));
  for (int axis = 0; axis < 3; axis++) {
    g_autofree char *label = g_strjoin (" ", g_value_get_string (value), letters[axis], NULL);

    gtk_accessible_update_property (GTK_ACCESSIBLE (self->fields[axis]),
                                    GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  }
}

static void
mt_vector_field_class_init (MtVectorFieldClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = mt_vector_field_set_property;
  g_object_class_install_property (
    G_OBJECT_CLASS (klass), PROP_TITLE,
    g_param_spec_string ("title", NULL, NULL, "", G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  entered_signal = g_signal_new ("entered", MT_TYPE_VECTOR_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("vector-field"));
  gtk_widget_class_bind_template_child (widget_class, MtVectorField, title);
  gtk_widget_class_bind_template_child (widget_class, MtVectorField, unit);
  gtk_widget_class_bind_template_child (widget_class, MtVectorField, row);
}

static void
mt_vector_field_init (MtVectorField *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  for (int axis = 0; axis < 3; axis++) {
    GtkWidget *cell = gtk_overlay_new ();
    GtkWidget *letter = g_object_new (GTK_TYPE_LABEL, "label", letters[axis], "halign",
                                      GTK_ALIGN_START, "can-target", FALSE, NULL);

    self->fields[axis] = g_object_new (MT_TYPE_NUMBER_FIELD, "hexpand", TRUE, NULL);
    g_signal_connect_swapped (self->fields[axis], "entered", G_CALLBACK (on_entered), self);

    gtk_widget_add_css_class (letter, "axis-letter");
    gtk_widget_add_css_class (letter, mt_axis_names[axis]);
    gtk_overlay_set_child (GTK_OVERLAY (cell), GTK_WIDGET (self->fields[axis]));
    gtk_overlay_add_overlay (GTK_OVERLAY (cell), letter);
    gtk_box_append (self->row, cell);
  }

  mt_vector_field_set_quantity (self, MT_QUANTITY_LENGTH);
}

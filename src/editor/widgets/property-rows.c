#include "editor/widgets/property-rows.h"

#include "editor/state/editing.h"
#include "editor/widgets/accessible.h"
#include "editor/widgets/number-field.h"
#include "editor/widgets/vector-field.h"
#include "model/property.h"
#include "ops/recording.h"

struct _MtPropertyRows {
  GtkGrid parent_instance;

  MtWorkbench *workbench;
  MtOwner owner;
  gboolean is_showing;
};

G_DEFINE_FINAL_TYPE (MtPropertyRows, mt_property_rows, GTK_TYPE_GRID)

enum {
  LABELS,
  FIELDS,
  UNITS,
};

static const MtProperty *
property_of (gpointer field)
{
  return g_object_get_data (field, "property");
}

/* Whether a value for the owner that is shown means the same for that of the part @id. */
static gboolean
is_alike (const MtScene *scene, MtOwner shown, MtPartId id)
{
  const MtPart *own = mt_scene_get_part (scene, shown.part);
  const MtPart *other = mt_scene_get_part (scene, id);

  if (!own || own == other || shown.kind == MT_OWNER_SENSOR)
    return FALSE;
  if (shown.kind == MT_OWNER_SHAPE)
    return own->shapes->len == 1 && other->shapes->len == 1;

  return shown.kind != MT_OWNER_JOINT ||
         (mt_part_moves (other) &&
          mt_joint_type_turns (other->joint.type) == mt_joint_type_turns (own->joint.type));
}

/* For all the selected parts. @format takes the value that follows it. */
static void
set (MtPropertyRows *self, gpointer field, const char *format, ...)
{
  if (self->is_showing || !gtk_widget_get_mapped (field))
    return;

  const MtScene *scene = mt_workbench_get_revision (self->workbench);
  const GArray *selection = mt_workbench_get_selection (self->workbench);
  g_autoptr (MtScript) script = mt_script_new ();
  g_autofree char *option = g_strconcat ("--", property_of (field)->name, "=", format, NULL);

  for (guint i = 0; i <= selection->len; i++) {
    MtOwner owner = self->owner;
    va_list arguments;

    if (i < selection->len)
      owner.part = g_array_index (selection, MtPartId, i);
    if (i < selection->len && !is_alike (scene, self->owner, owner.part))
      continue;

    va_start (arguments, format);
    mt_record_owner (script, scene, owner);
    mt_script_extend_valist (script, NULL, option, arguments);
    va_end (arguments);
  }

  mt_workbench_run (self->workbench, script, NULL);
}

static void
on_number (MtPropertyRows *self, double value, MtNumberField *field)
{
  set (self, field, "%f", value);
}

static void
on_vector (MtPropertyRows *self, const MtVec3 *value, MtVectorField *field)
{
  set (self, field, "%V", *value);
}

static void
on_choice (MtPropertyRows *self, GParamSpec *spec, GtkDropDown *field)
{
  set (self, field, "%s", property_of (field)->choices[gtk_drop_down_get_selected (field)]);
}

static GtkWidget *
field_new (MtPropertyRows *self, const MtProperty *property)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  GtkWidget *field;

  switch (property->type) {
  case MT_PROPERTY_CHOICE:
    for (int i = 0; property->choices[i]; i++)
      gtk_string_list_append (labels, _ (property->choice_labels[i]));
    field = g_object_new (GTK_TYPE_DROP_DOWN, "model", labels, NULL);
    g_signal_connect_swapped (field, "notify::selected", G_CALLBACK (on_choice), self);
    return field;
  case MT_PROPERTY_VECTOR:
    field = g_object_new (MT_TYPE_VECTOR_FIELD, "title", _ (property->label), NULL);
    mt_vector_field_set_quantity (MT_VECTOR_FIELD (field), MT_QUANTITY_FACTOR);
    g_signal_connect_swapped (field, "entered", G_CALLBACK (on_vector), self);
    return field;
  default:
    field = g_object_new (MT_TYPE_NUMBER_FIELD, NULL);
    mt_number_field_set_quantity (MT_NUMBER_FIELD (field), MT_QUANTITY_FACTOR);
    g_signal_connect_swapped (field, "entered", G_CALLBACK (on_number), self);
    return field;
  }
}

static void
add_row (MtPropertyRows *self, const MtProperty *property, int row)
{
  GtkGrid *grid = GTK_GRID (self);
  GtkWidget *field = field_new (self, property);
  const int first = property->type == MT_PROPERTY_VECTOR ? LABELS : FIELDS;

  g_object_set_data (G_OBJECT (field), "property", (gpointer) property);
  g_object_set (field, "hexpand", TRUE, "tooltip-text", _ (property->help), NULL);
  mt_accessible_name (field, _ (property->label));

  if (first == FIELDS)
    gtk_grid_attach (
      grid, g_object_new (GTK_TYPE_LABEL, "label", _ (property->label), "xalign", 0.0F, NULL),
      LABELS, row, 1, 1);
  gtk_grid_attach (grid, field, first, row, UNITS - first + !property->unit, 1);
  if (property->unit)
    gtk_grid_attach (grid,
                     g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "css-classes",
                                   (const char *[]){ "unit", NULL }, NULL),
                     UNITS, row, 1, 1);
}

static void
show_row (GtkGrid *grid, const MtProperty *property, gconstpointer owner, int row)
{
  GtkWidget *field = gtk_grid_get_child_at (grid, FIELDS, row);
  const MtVec3 value = mt_property_get (property, owner);

  if (property->type == MT_PROPERTY_CHOICE)
    gtk_drop_down_set_selected (GTK_DROP_DOWN (field), (guint) value.x);
  else if (property->type == MT_PROPERTY_VECTOR)
    mt_vector_field_set_value (MT_VECTOR_FIELD (field), value);
  else
    mt_number_field_set_value (MT_NUMBER_FIELD (field), value.x);

  for (int column = LABELS; column <= UNITS && property->owner == MT_OWNER_SENSOR; column++)
    gtk_widget_set_visible (gtk_grid_get_child_at (grid, column, row),
                            mt_sensor_has_property (owner, property->name));

  if (property->is_joint_speed)
    mt_number_field_set_quantity (MT_NUMBER_FIELD (field),
                                  mt_joint_type_turns (((const MtJoint *) owner)->type)
                                    ? MT_QUANTITY_TURNING_SPEED
                                    : MT_QUANTITY_SLIDING_SPEED);
  if (property->unit)
    gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (grid, UNITS, row)),
                        mt_property_get_unit (property, owner));
}

void
mt_property_rows_show (MtPropertyRows *self, MtWorkbench *workbench, MtOwner owner)
{
  const gboolean is_new = !self->workbench;
  int row = 0;

  self->workbench = workbench;
  self->owner = owner;
  self->is_showing = TRUE;

  MT_EACH_PROPERTY (property, owner.kind) {
    if (property->has_own_widget)
      continue;
    if (is_new)
      add_row (self, property, row);
    show_row (GTK_GRID (self), property, mt_owner_find (mt_workbench_get_scene (workbench), owner),
              row++);
  }

  self->is_showing = FALSE;
  if (row == 0)
    gtk_widget_hide (GTK_WIDGET (self));
}

static void
mt_property_rows_class_init (MtPropertyRowsClass *klass)
{
}

static void
mt_property_rows_init (MtPropertyRows *self)
{
  g_object_set (self, "row-spacing", 6, "column-spacing", 8, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "compact-page");
}

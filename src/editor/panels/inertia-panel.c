#include "editor/panels/inertia-panel.h"

#include "editor/state/editing.h"
#include "editor/widgets/accessible.h"
#include "editor/widgets/number-field.h"
#include "editor/widgets/vector-field.h"
#include "model/mass-properties.h"

#define N_ELEMENTS 6

struct _MtInertiaPanel {
  MtPanel parent_instance;

  MtVectorField *centre;
  GtkGrid *tensor;
  GtkWidget *reset;

  double shown[N_ELEMENTS]; /* The moments, and then the products. */
};

G_DEFINE_FINAL_TYPE (MtInertiaPanel, mt_inertia_panel, MT_TYPE_PANEL)

/* Each has its label to the left. */
static gpointer
get_cell (MtInertiaPanel *self, int element, gboolean is_field)
{
  return gtk_grid_get_child_at (self->tensor, 2 * (element / 3) + is_field, element % 3);
}

/* NULL if there is none to edit. */
static const MtPart *
get_part (MtInertiaPanel *self)
{
  return mt_panel_is_refreshing (self) ? NULL
                                       : mt_workbench_get_active (mt_panel_get_workbench (self));
}

static void
refresh (MtPanel *panel)
{
  MtInertiaPanel *self = MT_INERTIA_PANEL (panel);
  const MtPart *part = mt_workbench_get_active (mt_panel_get_workbench (self));

  if (!part)
    return;

  const MtMass mass = mt_part_get_mass (part);
  const MtTensor tensor = mt_tensor_scale (mass.inertia, 1 / MT_SQUARE_METRE);
  const double noise = 1e-12 * mt_vec3_largest (tensor.moments);

  for (int i = 0; i < N_ELEMENTS; i++) {
    const double value = mt_vec3_get (i < 3 ? tensor.moments : tensor.products, i % 3);

    self->shown[i] = fabs (value) > noise ? value : 0;
    mt_number_field_set_value (get_cell (self, i, TRUE), self->shown[i]);
  }

  mt_vector_field_set_value (self->centre, mass.centre);
  gtk_widget_set_sensitive (self->reset,
                            part->mass.source == MT_MASS_GIVEN && part->shapes->len > 0);
}

static void
on_centre (MtInertiaPanel *self, const MtVec3 *centre)
{
  if (get_part (self))
    mt_workbench_do (mt_panel_get_workbench (self), "set %P --centre=%V", get_part (self)->id,
                     *centre);
}

static void
on_inertia (MtInertiaPanel *self, double value, MtNumberField *field)
{
  double n[N_ELEMENTS];

  for (int i = 0; i < N_ELEMENTS; i++)
    n[i] = field == get_cell (self, i, TRUE) ? value : self->shown[i];

  if (get_part (self))
    mt_workbench_do (mt_panel_get_workbench (self), "set %P --inertia=%f,%f,%f,%f,%f,%f",
                     get_part (self)->id, n[0], n[1], n[2], n[3], n[4], n[5]);
}

static void
on_reset (MtInertiaPanel *self)
{
  if (get_part (self))
    mt_workbench_do (mt_panel_get_workbench (self), "set %P --inertia=shapes", get_part (self)->id);
}

static void
mt_inertia_panel_class_init (MtInertiaPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("inertia-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtInertiaPanel, centre);
  gtk_widget_class_bind_template_child (widget_class, MtInertiaPanel, tensor);
  gtk_widget_class_bind_template_child (widget_class, MtInertiaPanel, reset);
  gtk_widget_class_bind_template_callback (widget_class, on_centre);
  gtk_widget_class_bind_template_callback (widget_class, on_inertia);
  gtk_widget_class_bind_template_callback (widget_class, on_reset);
}

static void
mt_inertia_panel_init (MtInertiaPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  for (int i = 0; i < N_ELEMENTS; i++) {
    mt_number_field_set_quantity (get_cell (self, i, TRUE), MT_QUANTITY_INERTIA);
    mt_accessible_name (get_cell (self, i, TRUE), gtk_label_get_text (get_cell (self, i, FALSE)));
  }
}

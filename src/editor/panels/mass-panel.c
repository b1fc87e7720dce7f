#include "editor/panels/mass-panel.h"

#include "base/number.h"
#include "editor/panels/inertia-panel.h"
#include "editor/state/editing.h"
#include "editor/widgets/number-field.h"
#include "model/ids.h"
#include "model/mass-properties.h"
#include "render/overlays.h"

/* In pixels. */
#define PART_CENTRE 10
#define ROBOT_CENTRE 18

struct _MtMassPanel {
  MtPanel parent_instance;

  GtkWidget *hint;
  GtkWidget *part_box;
  GtkLabel *title;
  GtkDropDown *material;
  MtNumberField *density;
  MtNumberField *mass;
  MtNumberField *friction;
  GtkDropDown *role;
  GtkLabel *volume;
  GtkLabel *centre;
  GtkLabel *moments;
  GtkLabel *note;
  AdwBin *inertia;
  GtkLabel *total;
  GtkLabel *total_centre;
  GtkLabel *total_moments;
  GtkSwitch *show_centres;
  GtkSwitch *show_inertia;
};

G_DEFINE_FINAL_TYPE (MtMassPanel, mt_mass_panel, MT_TYPE_PANEL)

static void
show_triple (GtkLabel *label, MtVec3 v, gboolean is_length)
{
  MtNumberText texts[3];

  for (int i = 0; i < 3; i++)
    texts[i] = is_length ? mt_number_rounded (mt_vec3_get (v, i), 1)
                         : mt_number_significant (mt_vec3_get (v, i) / MT_SQUARE_METRE, 3);

  g_autofree char *text = g_strjoin (", ", texts[0].text, texts[1].text, texts[2].text, NULL);

  gtk_label_set_label (label, text);
}

/* The list starts with an entry for any other. */
static guint
find_material (const MtPart *part)
{
  for (guint i = 0; mt_materials[i].word && part->mass.source == MT_MASS_BY_DENSITY; i++)
    if (mt_materials[i].density == mt_part_get_density (part))
      return i + 1;

  return 0;
}

static char *
make_note (const MtPart *part)
{
  g_autofree char *estimate = mt_part_describe_estimate (part);
  const char *const sources[] = {
    [MT_MASS_BY_DENSITY] = _ ("The mass follows from the density."),
    [MT_MASS_TYPED] = _ ("The mass stays as it was typed."),
    [MT_MASS_GIVEN] = _ (
      "Mass and inertia were given, and stay as they are. A material or a density replaces them."),
  };

  if (mt_part_is_weightless (part))
    return g_strdup (_ ("It came with no mass. Type one, or choose a material."));

  return g_strjoin (" ", sources[part->mass.source], estimate, NULL);
}

/* Their centre and inertia together; and their volume in *@volume. */
static MtMass
add_up (const MtScene *scene, const GArray *ids, double *volume)
{
  MtMass total = { 0 };

  *volume = 0;
  for (guint i = 0; i < ids->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (ids, MtPartId, i));
    const MtMass mass = mt_scene_get_mass (scene, part->id);

    total = i == 0 ? mass : mt_mass_join (total, mass);
    *volume += mt_part_get_volume (part).body.mass;
  }

  return total;
}

static void
show_part (MtMassPanel *self, const MtScene *scene, const MtPart *part)
{
  const GArray *selection = mt_workbench_get_selection (mt_panel_get_workbench (self));
  const guint count = selection->len;
  double volume;
  const MtMass mass = add_up (scene, selection, &volume);
  g_autofree char *title = count > 1 ? g_strdup_printf (_ ("%s and %u more"), part->name, count - 1)
                                     : g_strdup (part->name);
  g_autofree char *note =
    count > 1
      ? g_strdup (_ ("The mass is their total. One that is typed is shared out among them."))
      : make_note (part);

  /* A plain frame has no volume for a density to fill. */
  gtk_widget_set_sensitive (GTK_WIDGET (self->material), count > 1 || part->shapes->len > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->density), count > 1 || part->shapes->len > 0);

  gtk_label_set_label (self->title, title);
  gtk_drop_down_set_selected (self->material, find_material (part));
  mt_number_field_set_value (self->density, round (mt_part_get_density (part) * 1000) / 1000);
  mt_number_field_set_value (self->mass, mass.mass);
  mt_number_field_set_value (self->friction, mt_part_get_friction (part));
  gtk_drop_down_set_selected (self->role,
                              mt_scene_get_part (scene, mt_scene_get_root (scene, part->id))->role);

  gtk_label_set_label (self->volume, mt_number_significant (volume / 1000, 6).text);
  show_triple (self->centre, mass.centre, TRUE);
  show_triple (self->moments, mt_tensor_principal (mass.inertia, NULL), FALSE);
  gtk_label_set_label (self->note, note);
}

static void
refresh (MtPanel *panel)
{
  MtMassPanel *self = MT_MASS_PANEL (panel);
  const MtScene *scene = mt_workbench_get_scene (mt_panel_get_workbench (self));
  const MtPart *part = mt_workbench_get_active (mt_panel_get_workbench (self));
  const MtMass whole = mt_scene_get_mass (scene, MT_NO_PART);

  gtk_widget_set_visible (self->hint, !part);
  gtk_widget_set_visible (self->part_box, part != NULL);
  if (part)
    show_part (self, scene, part);

  gtk_label_set_label (self->total, mt_number_significant (whole.mass, 6).text);
  show_triple (self->total_centre, whole.centre, TRUE);
  show_triple (self->total_moments, mt_tensor_principal (whole.inertia, NULL), FALSE);
}

/* Of the selected parts, or else of all; and the robot's own centre, larger. */
static void
draw (MtPanel *panel, MtDrawing *drawing)
{
  MtMassPanel *self = MT_MASS_PANEL (panel);
  const MtView *view = mt_workbench_get_view (mt_panel_get_workbench (self));
  const MtScene *scene = mt_workbench_get_scene (mt_panel_get_workbench (self));
  const MtMass whole = mt_scene_get_mass (scene, MT_NO_PART);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPartId id = mt_scene_part_at (scene, i)->id;
    const MtMass mass = mt_scene_get_mass (scene, id);

    if (mass.mass <= 0 || mt_ids_contain (view->hidden, id) ||
        (view->selected->len > 0 && !mt_ids_contain (view->selected, id)))
      continue;

    if (gtk_switch_get_active (self->show_inertia))
      mt_overlay_add_inertia (drawing, &mass);
    if (gtk_switch_get_active (self->show_centres))
      mt_overlay_add_centre (drawing, mass.centre, PART_CENTRE);
  }

  if (gtk_switch_get_active (self->show_centres) && whole.mass > 0)
    mt_overlay_add_centre (drawing, whole.centre, ROBOT_CENTRE);
}

static void
set (MtMassPanel *self, const char *option, const char *value)
{
  if (!mt_panel_is_refreshing (self))
    mt_workbench_set_selected (mt_panel_get_workbench (self), option, value);
}

static void
on_number (MtMassPanel *self, double value, MtNumberField *field)
{
  const char *other = field == self->mass ? "mass" : "friction";

  set (self, field == self->density ? "density" : other, mt_number_significant (value, 15).text);
}

static void
on_material (MtMassPanel *self)
{
  const guint index = gtk_drop_down_get_selected (self->material);

  if (index > 0 && index != GTK_INVALID_LIST_POSITION)
    set (self, "material", mt_materials[index - 1].word);
}

static void
on_role (MtMassPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  const GArray *selection = mt_workbench_get_selection (workbench);
  g_autoptr (MtScript) script = mt_script_new ();

  if (mt_panel_is_refreshing (self))
    return;

  for (guint i = 0; i < selection->len; i++)
    mt_script_add (script, scene, "set %P --role=%s",
                   mt_scene_get_root (scene, g_array_index (selection, MtPartId, i)),
                   mt_role_names[gtk_drop_down_get_selected (self->role)]);

  mt_workbench_run (workbench, script, NULL);
}

/* What it draws comes and goes with the page. */
static void
redraw (MtMassPanel *self)
{
  if (mt_panel_get_workbench (self))
    mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
mt_mass_panel_constructed (GObject *object)
{
  G_OBJECT_CLASS (mt_mass_panel_parent_class)->constructed (object);

  mt_panel_nest (object, MT_MASS_PANEL (object)->inertia, MT_TYPE_INERTIA_PANEL);
}

static void
mt_mass_panel_class_init (MtMassPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = mt_mass_panel_constructed;
  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->draw = draw;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("mass-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, hint);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, part_box);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, title);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, material);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, density);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, mass);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, friction);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, role);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, volume);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, centre);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, moments);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, note);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, inertia);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, total);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, total_centre);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, total_moments);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, show_centres);
  gtk_widget_class_bind_template_child (widget_class, MtMassPanel, show_inertia);
  gtk_widget_class_bind_template_callback (widget_class, on_number);
  gtk_widget_class_bind_template_callback (widget_class, on_material);
  gtk_widget_class_bind_template_callback (widget_class, on_role);
  gtk_widget_class_bind_template_callback (widget_class, redraw);
}

static void
mt_mass_panel_init (MtMassPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  g_autoptr (GtkStringList) materials = gtk_string_list_new ((const char *[]){ _ ("Other"), NULL });

  for (const MtMaterial *material = mt_materials; material->word; material++)
    gtk_string_list_append (materials, _ (material->name));
  gtk_drop_down_set_model (self->material, G_LIST_MODEL (materials));

  mt_number_field_set_quantity (self->density, MT_QUANTITY_FACTOR);
  mt_number_field_set_quantity (self->mass, MT_QUANTITY_MASS);
  mt_number_field_set_quantity (self->friction, MT_QUANTITY_FACTOR);

  g_signal_connect_after (self, "map", G_CALLBACK (redraw), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (redraw), NULL);
}

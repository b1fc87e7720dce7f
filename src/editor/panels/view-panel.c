#include "editor/panels/view-panel.h"

#include "device/arm.h"
#include "editor/panels/force-panel.h"
#include "editor/panels/pieces-panel.h"
#include "editor/widgets/number-field.h"

struct _MtViewPanel {
  MtPanel parent_instance;

  GtkDropDown *stereo;
  GtkSwitch *section;
  GtkToggleButton *x;
  GtkToggleButton *y;
  GtkToggleButton *flip;
  GtkRange *place;
  MtNumberField *place_field;
  GtkRange *explosion;
  AdwBin *pieces;
  AdwBin *force;
};

G_DEFINE_FINAL_TYPE (MtViewPanel, mt_view_panel, MT_TYPE_PANEL)

static MtView *
view_of (MtViewPanel *self)
{
  return mt_workbench_get_view (mt_panel_get_workbench (self));
}

static void
refresh (MtPanel *panel)
{
  MtViewPanel *self = MT_VIEW_PANEL (panel);
  const MtSection *section = &view_of (self)->section;
  const MtBox box = mt_box_include (
    mt_scene_get_bounds (mt_workbench_get_scene (mt_panel_get_workbench (self)), MT_NO_PART),
    MT_VEC3_ZERO);
  const MtSpan range = mt_span_include (
    (MtSpan){ mt_vec3_get (box.min, section->axis), mt_vec3_get (box.max, section->axis) },
    section->place);

  gtk_range_set_range (self->place, range.from, range.to);
  gtk_range_set_increments (self->place, (range.to - range.from) / 100,
                            (range.to - range.from) / 10);
  gtk_range_set_value (self->place, section->place);
  mt_number_field_set_value (self->place_field, section->place);
}

static void
on_place (MtViewPanel *self, double place)
{
  if (mt_panel_is_refreshing (self))
    return;

  view_of (self)->section.place = place;
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
on_slid (MtViewPanel *self)
{
  on_place (self, gtk_range_get_value (self->place));
}

/* A new plane goes through the active part, or else through the first, which is usually the base.
 */
static void
on_plane (MtViewPanel *self)
{
  if (mt_panel_is_refreshing (self))
    return;

  const MtScene *scene = mt_workbench_get_scene (mt_panel_get_workbench (self));
  const MtPart *part = mt_workbench_get_active (mt_panel_get_workbench (self));
  MtSection *section = &view_of (self)->section;

  if (!part && mt_scene_count_parts (scene) > 0)
    part = mt_scene_part_at (scene, 0);

  section->shown = gtk_switch_get_active (self->section);
  section->axis = MT_AXIS_Z;
  if (gtk_toggle_button_get_active (self->x))
    section->axis = MT_AXIS_X;
  if (gtk_toggle_button_get_active (self->y))
    section->axis = MT_AXIS_Y;

  on_place (
    self,
    part ? mt_vec3_get (mt_box_centre (mt_scene_get_bounds (scene, part->id)), section->axis) : 0);
}

static void
on_flip (MtViewPanel *self)
{
  view_of (self)->section.flipped = gtk_toggle_button_get_active (self->flip);
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
on_explosion (MtViewPanel *self)
{
  if (mt_panel_is_refreshing (self))
    return;

  view_of (self)->explosion = gtk_range_get_value (self->explosion);
  mt_workbench_fit (mt_panel_get_workbench (self), TRUE);
}

static void
on_stereo (MtViewPanel *self)
{
  view_of (self)->stereo = (MtStereo) gtk_drop_down_get_selected (self->stereo);
  if (view_of (self)->stereo == MT_STEREO_SIDE_BY_SIDE)
    mt_workbench_fit (mt_panel_get_workbench (self), TRUE);
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
mt_view_panel_constructed (GObject *object)
{
  MtViewPanel *self = MT_VIEW_PANEL (object);

  G_OBJECT_CLASS (mt_view_panel_parent_class)->constructed (object);
  mt_panel_nest (self, self->pieces, MT_TYPE_PIECES_PANEL);
  mt_panel_nest (self, self->force, MT_TYPE_FORCE_PANEL);
  gtk_widget_set_visible (GTK_WIDGET (self->force), mt_force_dimension_is_installed ());
}

static void
mt_view_panel_class_init (MtViewPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = mt_view_panel_constructed;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("view-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, stereo);
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, section);
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, x);
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, y);
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, flip);
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, place);
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, place_field);
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, explosion);
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, pieces);
  gtk_widget_class_bind_template_child (widget_class, MtViewPanel, force);
  gtk_widget_class_bind_template_callback (widget_class, on_stereo);
  gtk_widget_class_bind_template_callback (widget_class, on_place);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
  gtk_widget_class_bind_template_callback (widget_class, on_plane);
  gtk_widget_class_bind_template_callback (widget_class, on_flip);
  gtk_widget_class_bind_template_callback (widget_class, on_explosion);
}

static void
mt_view_panel_init (MtViewPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

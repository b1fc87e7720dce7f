#include "editor/panels/part-panel.h"

#include "base/tolerance.h"
#include "edit/part.h"
#include "editor/actions/part-menu.h"
#include "editor/panels/sensors-panel.h"
#include "editor/panels/shape-panel.h"
#include "editor/panels/words.h"
#include "editor/state/editing.h"
#include "editor/widgets/joint-slider.h"
#include "editor/widgets/property-rows.h"
#include "editor/widgets/vector-field.h"
#include "model/compound.h"
#include "model/coupling.h"
#include "model/property.h"
#include "ops/recording.h"

struct _MtPartPanel {
  MtPanel parent_instance;

  GtkStack *stack;
  GtkEditable *robot_name;
  MtPropertyRows *assembly_rows;
  GtkWidget *invitation;
  GtkEditable *name;
  GtkColorChooser *colour;
  GtkMenuButton *menu;
  GtkLabel *others;
  GtkCheckButton *in_parent;
  MtVectorField *position;
  MtVectorField *rotation;
  MtVectorField *scale;
  GtkButton *attach;
  GtkWidget *joint_box;
  GtkLabel *joint_summary;
  GtkLabel *coupling;
  MtJointSlider *slider;
  GtkWidget *motor;
  MtPropertyRows *joint_rows;
  MtPropertyRows *part_rows;
  AdwBin *shape_slot;
  AdwBin *sensors_slot;

  MtPart *shown;
  char *shown_name; /* The robot's. */
};

G_DEFINE_FINAL_TYPE (MtPartPanel, mt_part_panel, MT_TYPE_PANEL)

static gboolean
is_in_parent (MtPartPanel *self, const MtPart *part)
{
  return gtk_check_button_get_active (self->in_parent) && !mt_part_is_root (part);
}

/* Several triples of angles give the same turn; the one that was typed stays while it is right. */
static void
show_place (MtPartPanel *self, const MtScene *scene, const MtPart *part, gboolean same_part)
{
  const gboolean is_own = mt_part_is_root (part) || is_in_parent (self, part);
  const MtPlacement placement = is_own ? part->placement : mt_scene_get_placement (scene, part->id);
  const MtTransform frame = mt_scene_get_frame (scene, part->id);
  const MtTransform typed = mt_transform_from_angles (
    frame.origin, mt_vec3_scale (mt_vector_field_get_value (self->rotation), mt_radians (1)));

  gtk_widget_set_visible (GTK_WIDGET (self->in_parent), !mt_part_is_root (part));
  mt_vector_field_set_value (self->position, placement.at);
  if (is_own || !same_part || !mt_transform_is_near (&typed, &frame, MT_EPSILON))
    mt_vector_field_set_value (self->rotation, mt_vec3_scale (placement.rotate, mt_degrees (1)));
}

static void
show_joint (MtPartPanel *self, const MtScene *scene, const MtPart *part)
{
  const MtJoint *joint = &part->joint;
  const MtCompound compound = mt_scene_get_compound (scene, part);

  gtk_button_set_label (self->attach,
                        mt_part_is_root (part) ? _ ("Attach To…") : _ ("Edit Joint…"));
  gtk_widget_set_visible (self->joint_box, !mt_part_is_root (part));
  gtk_widget_set_visible (GTK_WIDGET (self->slider), mt_part_moves (part) && compound.count == 0);
  gtk_widget_set_visible (self->motor, mt_part_moves (part) && compound.count == 0);

  if (mt_part_is_root (part))
    return;

  /* Translators: a joint's type and its parent part, as in "Revolute, on upper arm". */
  g_autofree char *summary = g_strdup_printf (
    _ ("%s, on %s"), mt_words_joint_of (scene, part),
    mt_scene_get_part (scene, (compound.count > 0 ? compound.steps[0] : part)->joint.parent)->name);

  g_autofree char *sum = mt_coupling_describe (scene, part->id);
  g_autofree char *follows = g_strdup_printf (_ ("Follows %s"), sum);

  gtk_label_set_label (self->joint_summary, summary);
  gtk_label_set_label (self->coupling, follows);
  gtk_widget_set_visible (GTK_WIDGET (self->coupling), joint->leaders != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->slider), mt_part_is_driven (part));
  if (part != self->shown)
    mt_joint_slider_set_joint (self->slider, joint->name, joint->type, joint->limits);
  mt_joint_slider_set_value (self->slider, mt_scene_get_value (scene, part->id));
  mt_property_rows_show (self->joint_rows, mt_panel_get_workbench (self),
                         (MtOwner){ MT_OWNER_JOINT, part->id, 0 });
}

static void
show_colour (MtPartPanel *self, const MtPart *part)
{
  const MtMesh *mesh = mt_part_get_shown_mesh (part);
  const MtColour own = mesh ? mesh->faces[0].corners[0].colour : MT_COLOUR_DEFAULT;
  const MtColour colour = part->colour.alpha > 0 ? part->colour : own;

  gtk_color_chooser_set_rgba (self->colour, &(const GdkRGBA){ (float) colour.red / 255,
                                                              (float) colour.green / 255,
                                                              (float) colour.blue / 255, 1 });
}

static void
show_others (MtPartPanel *self, guint count)
{
  g_autofree char *text = g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "and %u more selected part", "and %u more selected parts", count),
    count);

  gtk_label_set_label (self->others, text);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->others)), count > 0);
}

static const char *
get_robot_name (const MtScene *scene)
{
  return mt_scene_get_name (scene) ? mt_scene_get_name (scene) : "";
}

/* Whether several bodies of files are loose, and nothing moves yet. */
static gboolean
is_fresh_from_cad (const MtScene *scene)
{
  guint n_loose = 0;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (mt_part_moves (part))
      return FALSE;
    n_loose += mt_part_is_root (part) && part->shapes->len > 0 &&
               g_array_index (part->shapes, MtShape, 0).body;
  }

  return n_loose > 1;
}

static void
show_assembly (MtPartPanel *self, const MtScene *scene)
{
  gtk_widget_set_visible (self->invitation, is_fresh_from_cad (scene));

  if (g_strcmp0 (get_robot_name (scene), self->shown_name) != 0) {
    g_free (self->shown_name);
    self->shown_name = g_strdup (get_robot_name (scene));
    gtk_editable_set_text (self->robot_name, self->shown_name);
  }

  mt_property_rows_show (self->assembly_rows, mt_panel_get_workbench (self),
                         (MtOwner){ .kind = MT_OWNER_ASSEMBLY });
}

static void
refresh (MtPanel *panel)
{
  MtPartPanel *self = MT_PART_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_scene (workbench);
  const MtPart *part = mt_workbench_get_active (workbench);
  const gboolean same_part = part && self->shown && part->id == self->shown->id;

  gtk_stack_set_visible_child_name (self->stack, part ? "part" : "nothing");

  if (part) {
    if (!same_part || !g_str_equal (part->name, self->shown->name))
      gtk_editable_set_text (self->name, part->name);

    mt_vector_field_set_value (self->scale, part->scale);
    show_place (self, scene, part, same_part);
    mt_property_rows_show (self->part_rows, workbench, (MtOwner){ MT_OWNER_PART, part->id, 0 });
    show_joint (self, scene, part);
    show_others (self, mt_workbench_get_selection (workbench)->len - 1);
    if (part != self->shown)
      show_colour (self, part);
  } else {
    show_assembly (self, scene);
  }

  g_clear_pointer (&self->shown, mt_part_unref);
  self->shown = part ? mt_part_ref (part) : NULL;
}

static void
on_robot_name (MtPartPanel *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->robot_name)));

  if (self->shown_name && !g_str_equal (name, self->shown_name) &&
      !mt_workbench_do (mt_panel_get_workbench (self), "settings --name=%s", name))
    gtk_editable_set_text (self->robot_name, self->shown_name);
}

static void
on_name (MtPartPanel *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->name)));

  if (mt_panel_is_refreshing (self) || !self->shown || g_str_equal (name, self->shown->name))
    return;

  if (!mt_workbench_do (mt_panel_get_workbench (self), "rename %P %s", self->shown->id, name))
    gtk_editable_set_text (self->name, self->shown->name);
}

static void
on_colour (MtPartPanel *self)
{
  GdkRGBA rgba;

  gtk_color_chooser_get_rgba (self->colour, &rgba);

  g_autofree char *colour =
    mt_colour_format (mt_colour_from_shares (rgba.red, rgba.green, rgba.blue, 1));

  mt_workbench_set_selected (mt_panel_get_workbench (self), "colour", colour);
}

/* The other selected parts keep their places to the one that is shown. */
static void
record_followers (MtScript *script, const MtScene *scene, const GArray *selection, MtPartId id)
{
  g_autoptr (MtRun) run = mt_run_new (script, 0);

  mt_run_execute (run, scene, NULL, NULL);
  if (run->error)
    return;

  const MtTransform motion = mt_transform_compose (
    mt_scene_get_frame (run->scene, id), mt_transform_invert (mt_scene_get_frame (scene, id)));
  g_autoptr (MtScene) moved = mt_edit_move_all (scene, selection, motion, NULL);

  if (moved)
    mt_record_pose (script, run->scene, moved);
}

static void
on_vector (MtPartPanel *self, const MtVec3 *value, MtVectorField *field)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  const GArray *selection = mt_workbench_get_selection (workbench);
  g_autoptr (MtScript) script = mt_script_new ();

  if (mt_panel_is_refreshing (self) || !self->shown)
    return;

  if (field == self->scale) {
    for (guint i = 0; i < selection->len; i++)
      mt_script_add (script, scene, "place %P --scale=%V", g_array_index (selection, MtPartId, i),
                     *value);
  } else {
    mt_script_add (script, scene,
                   is_in_parent (self, self->shown) ? "place %P --%s=%V --in-parent"
                                                    : "place %P --%s=%V",
                   self->shown->id, field == self->position ? "at" : "rotate", *value);
    if (selection->len > 1)
      record_followers (script, scene, selection, self->shown->id);
  }

  mt_workbench_run (workbench, script, NULL);
}

static void
on_moved (MtPartPanel *self, double value)
{
  if (!mt_panel_is_refreshing (self) && self->shown)
    mt_workbench_drive (mt_panel_get_workbench (self), self->shown->id, value, self->slider);
}

static void
on_settled (MtPartPanel *self)
{
  mt_document_end_gesture (mt_workbench_get_document (mt_panel_get_workbench (self)));
}

static void
mt_part_panel_constructed (GObject *object)
{
  MtPartPanel *self = MT_PART_PANEL (object);

  G_OBJECT_CLASS (mt_part_panel_parent_class)->constructed (object);
  mt_panel_nest (self, self->shape_slot, MT_TYPE_SHAPE_PANEL);
  mt_panel_nest (self, self->sensors_slot, MT_TYPE_SENSORS_PANEL);
}

static void
mt_part_panel_finalize (GObject *object)
{
  g_clear_pointer (&MT_PART_PANEL (object)->shown, mt_part_unref);
  g_free (MT_PART_PANEL (object)->shown_name);

  G_OBJECT_CLASS (mt_part_panel_parent_class)->finalize (object);
}

static void
mt_part_panel_class_init (MtPartPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = mt_part_panel_constructed;
  G_OBJECT_CLASS (klass)->finalize = mt_part_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("part-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, name);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, colour);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, menu);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, others);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, position);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, rotation);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, scale);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, attach);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, joint_box);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, joint_summary);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, coupling);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, slider);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, motor);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, joint_rows);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, part_rows);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, in_parent);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, robot_name);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, assembly_rows);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, invitation);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, shape_slot);
  gtk_widget_class_bind_template_child (widget_class, MtPartPanel, sensors_slot);
  gtk_widget_class_bind_template_callback (widget_class, mt_panel_refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_robot_name);
  gtk_widget_class_bind_template_callback (widget_class, on_name);
  gtk_widget_class_bind_template_callback (widget_class, on_colour);
  gtk_widget_class_bind_template_callback (widget_class, on_vector);
  gtk_widget_class_bind_template_callback (widget_class, on_moved);
  gtk_widget_class_bind_template_callback (widget_class, on_settled);
}

static void
mt_part_panel_init (MtPartPanel *self)
{
  g_autoptr (GMenuModel) menu = mt_part_menu_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_menu_model (self->menu, menu);
  mt_vector_field_set_quantity (self->rotation, MT_QUANTITY_ANGLE);
  mt_vector_field_set_quantity (self->scale, MT_QUANTITY_FACTOR);
}

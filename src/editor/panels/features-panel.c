#include "editor/panels/features-panel.h"

#include "base/number.h"
#include "base/text.h"
#include "edit/feature-drag.h"
#include "editor/files/results.h"
#include "editor/panels/dimensions-panel.h"
#include "editor/panels/feature-card.h"
#include "editor/state/editing.h"
#include "formats/xml/library.h"
#include "model/feature-steps.h"
#include "ops/recording.h"

/* In millimetres: the size of a part's first solid. */
#define FIRST_SIZE 50

#define ROWS_IN_SIGHT 6

struct _MtFeaturesPanel {
  MtPanel parent_instance;

  GtkLabel *title;
  GtkMenuButton *add;
  GtkWidget *save;
  GtkWidget *hint;
  GtkWidget *scroller;
  GtkListBox *list;
  AdwBin *card;
  AdwBin *dimensions;
  GtkPopover *saving;
  GtkEditable *saved_name;
  GtkCheckButton *with_later;

  MtPart *listed;
  gboolean is_renumbering; /* An edit in the background will give the features other numbers. */
};

G_DEFINE_FINAL_TYPE (MtFeaturesPanel, mt_features_panel, MT_TYPE_PANEL)

static MtFeatureFocus *
focus_of (gpointer self)
{
  return mt_workbench_get_feature_focus (mt_panel_get_workbench (self));
}

static guint
get_index (MtFeaturesPanel *self)
{
  return mt_feature_focus_get_index (focus_of (self), self->listed);
}

/* As on a drawing. */
static const char *
get_sign (const char *size)
{
  if (g_str_has_suffix (size, "radius"))
    return "R";
  return g_str_has_suffix (size, "diameter") ? "Ø" : "";
}

static char *
describe (const MtShape *shape)
{
  g_autofree char *file = shape->path ? g_filename_display_basename (shape->path) : NULL;
  GString *text = g_string_new (shape->name ? shape->name
                                : file      ? file
                                            : _ (mt_shape_kinds[shape->kind].label));

  if (shape->screw)
    g_string_append_printf (text, "  %s", shape->screw);
  for (int i = 0; !shape->screw && i < mt_shape_kind_count_sizes (shape->kind); i++)
    if (mt_shape_get_size (shape, (guint) i) != mt_shape_kinds[shape->kind].sizes[i].usual)
      g_string_append_printf (text, "%s%s%s", i > 0 ? " × " : "  ",
                              get_sign (mt_shape_kinds[shape->kind].sizes[i].name),
                              mt_number_rounded (mt_shape_get_size (shape, (guint) i), 2).text);

  if (mt_shape_count_copies (shape) > 1)
    g_string_append_printf (text, "  (%.0f)", mt_shape_count_copies (shape));
  if (shape->is_void && mt_shape_kinds[shape->kind].effect == MT_EFFECT_ADDS)
    g_string_append_printf (text, "  · %s", _ ("void"));
  return g_string_free (text, FALSE);
}

static void
on_switched (MtFeaturesPanel *self, GtkCheckButton *button)
{
  GtkListBoxRow *row =
    GTK_LIST_BOX_ROW (gtk_widget_get_ancestor (GTK_WIDGET (button), GTK_TYPE_LIST_BOX_ROW));

  if (!mt_panel_is_refreshing (self))
    mt_workbench_queue (mt_panel_get_workbench (self), "shape %P --edit=%u --%s", self->listed->id,
                        gtk_list_box_row_get_index (row) + 1,
                        gtk_check_button_get_active (button) ? "on" : "off");
}

static GtkListBoxRow *
add_row (MtFeaturesPanel *self, guint index)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  g_autofree char *tip = g_strdup_printf (_ ("Feature %u Is On"), index + 1);
  GtkWidget *button = g_object_new (GTK_TYPE_CHECK_BUTTON, "tooltip-text", tip, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, tip, -1);
  g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_switched), self);
  gtk_box_append (GTK_BOX (box), button);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_list_box_append (self->list, box);
  return gtk_list_box_get_row_at_index (self->list, (int) index);
}

/* Those from a feature that has failed on are not in the solid. */
static void
show_row (MtFeaturesPanel *self, guint index)
{
  GtkListBoxRow *known = gtk_list_box_get_row_at_index (self->list, (int) index);
  GtkListBoxRow *row = known ? known : add_row (self, index);
  GtkWidget *label = gtk_widget_get_last_child (gtk_list_box_row_get_child (row));
  const MtShape *shape = &g_array_index (self->listed->shapes, MtShape, index);
  const gboolean is_unbuilt = self->listed->failure && index >= self->listed->failed_feature;
  g_autofree char *what = describe (shape);
  g_autofree char *text = g_strdup_printf ("%u. %s", index + 1, what);

  gtk_check_button_set_active (GTK_CHECK_BUTTON (gtk_widget_get_prev_sibling (label)),
                               !shape->is_off);
  gtk_label_set_label (GTK_LABEL (label), text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  gtk_widget_set_css_classes (
    label, (const char *[]){ is_unbuilt && index == self->listed->failed_feature ? "error"
                             : is_unbuilt || shape->is_off                       ? "dim-label"
                                                                                 : NULL,
                             NULL });
}

static int
measure_list (MtFeaturesPanel *self)
{
  int height = 0;

  gtk_widget_measure (GTK_WIDGET (self->list), GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL,
                      NULL);
  return height;
}

static void
scroll_to (MtFeaturesPanel *self, guint index, guint count)
{
  GtkAdjustment *adjustment =
    gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller));
  const int height = measure_list (self);

  gtk_adjustment_set_upper (adjustment, height);
  gtk_adjustment_clamp_page (adjustment, (double) height * index / count,
                             (double) height * (index + 1) / count);
}

static void
show_list (MtFeaturesPanel *self, const MtPart *part)
{
  const guint count = part ? part->shapes->len : 0;
  const gboolean is_outdated =
    part != self->listed || !mt_workbench_is_busy (mt_panel_get_workbench (self));
  g_autoptr (MtPart) before = self->listed;
  GtkListBoxRow *row;

  self->listed = part ? mt_part_ref (part) : NULL;
  while ((row = gtk_list_box_get_row_at_index (self->list, (int) count)))
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; is_outdated && i < count; i++)
    show_row (self, i);
  if (is_outdated && count > 0)
    gtk_scrolled_window_set_min_content_height (GTK_SCROLLED_WINDOW (self->scroller),
                                                measure_list (self) *
                                                  (int) MIN (count, ROWS_IN_SIGHT) / (int) count);

  row = count > 0 ? gtk_list_box_get_row_at_index (self->list, (int) get_index (self)) : NULL;
  if (row && row != gtk_list_box_get_selected_row (self->list)) {
    gtk_list_box_select_row (self->list, row);
    scroll_to (self, get_index (self), count);
  }
}

static void
refresh (MtPanel *panel)
{
  MtFeaturesPanel *self = MT_FEATURES_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtPart *part = mt_workbench_get_active (workbench);
  const gboolean has_shapes = part && part->shapes->len > 0;
  g_autofree char *title =
    part ? g_strdup_printf (_ ("Features of “%s”"), part->name) : g_strdup (_ ("Features"));

  self->is_renumbering &= mt_workbench_is_busy (workbench);
  gtk_label_set_label (self->title, title);
  show_list (self, part);

  gtk_widget_set_visible (self->hint, !has_shapes);
  gtk_widget_set_visible (self->scroller, has_shapes);
  gtk_widget_set_sensitive (self->scroller, !self->is_renumbering);
  gtk_widget_set_sensitive (GTK_WIDGET (self->card), !self->is_renumbering);
  gtk_widget_set_sensitive (self->save, has_shapes);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "feature.move",
                                 has_shapes && !self->is_renumbering);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "feature.remove",
                                 has_shapes && !self->is_renumbering);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "feature.export", has_shapes);
}

static void
turn_to (MtFeaturesPanel *self, guint index)
{
  focus_of (self)->part = self->listed->id;
  focus_of (self)->index = index;
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
on_chosen (MtFeaturesPanel *self, GtkListBoxRow *row)
{
  if (row && !mt_panel_is_refreshing (self)) {
    const guint index = (guint) gtk_list_box_row_get_index (row);

    mt_confirm_typing (self);
    turn_to (self, index);
  }
}

static void
move (GtkWidget *widget, const char *action, GVariant *step)
{
  MtFeaturesPanel *self = MT_FEATURES_PANEL (widget);
  const guint from = get_index (self);
  const guint to = from + (guint) g_variant_get_int32 (step);

  if (to >= self->listed->shapes->len)
    return;

  self->is_renumbering = TRUE;
  mt_workbench_queue (mt_panel_get_workbench (self), "shape %P --edit=%u --move-to=%u",
                      self->listed->id, from + 1, to + 1);
  turn_to (self, to);
}

static void
remove_feature (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MtFeaturesPanel *self = MT_FEATURES_PANEL (widget);

  self->is_renumbering = TRUE;
  mt_workbench_queue (mt_panel_get_workbench (self), "shape %P --remove=%u", self->listed->id,
                      get_index (self) + 1);
}

/* With nothing to click on, it goes at the origin of the active part, or of a new one. */
static void
start_part (MtFeaturesPanel *self, MtShapeKind kind)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  const MtBox others = mt_scene_get_bounds (scene, MT_NO_PART);
  const guint count = mt_scene_count_parts (scene);
  g_auto (MtShape) shape = mt_feature_new (kind, FIRST_SIZE);
  g_autofree char *name =
    self->listed ? g_strdup (self->listed->name) : mt_scene_free_part_name (scene, _ ("part"));
  g_autoptr (MtScript) script = mt_script_new ();

  if (!self->listed && mt_workbench_do (workbench, "frame %s --at=%f,0,0", name,
                                        count > 0 ? ceil (others.max.x) + FIRST_SIZE : 0))
    mt_workbench_select_from (workbench, count);

  mt_record_feature (script, name, &shape);
  mt_workbench_queue_script (workbench, script);
  mt_workbench_fit (workbench, TRUE);
}

/* The target is the kind's name, or a name in the library. */
static void
add (GtkWidget *widget, const char *action, GVariant *target)
{
  MtFeaturesPanel *self = MT_FEATURES_PANEL (widget);
  MtFeatureFocus *focus = focus_of (self);
  const char *name = g_variant_get_string (target, NULL);

  mt_feature_focus_stop_placing (focus);
  if (g_str_equal (action, "feature.insert"))
    focus->saved = g_strdup (name);
  else
    focus->kind = (MtShapeKind) mt_text_index (mt_shape_kind_names, name);

  focus->is_void = g_str_equal (action, "feature.add-void");
  focus->is_placing = focus->saved || focus->is_void ||
                      mt_shape_kinds[focus->kind].effect != MT_EFFECT_ADDS ||
                      (self->listed && mt_part_get_shown_mesh (self->listed));
  if (!focus->is_placing)
    start_part (self, focus->kind);
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
append_item (GMenu *menu, const char *label, const char *action, const char *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "s", target);
  g_menu_append_item (menu, item);
}

static GMenuModel *
list_kinds (MtEffect effect, const char *action)
{
  GMenu *menu = g_menu_new ();

  for (MtShapeKind kind = 0; mt_shape_kind_names[kind]; kind++)
    if (mt_shape_kinds[kind].effect == effect && !mt_shape_kind_is_imported (kind))
      append_item (menu, _ (mt_shape_kinds[kind].label), action, mt_shape_kind_names[kind]);

  return G_MENU_MODEL (menu);
}

/* An underscore would mark a mnemonic. */
static GMenuModel *
list_saved (void)
{
  g_auto (GStrv) names = mt_library_list ();
  GMenu *menu = g_menu_new ();

  for (char **name = names; *name; name++) {
    g_autoptr (GString) label = g_string_new (*name);

    g_string_replace (label, "_", "__", 0);
    append_item (menu, label->str, "feature.insert", *name);
  }

  return G_MENU_MODEL (menu);
}

/* With nothing to cut, it has only the solids. */
static void
build_menu (GtkMenuButton *button, gpointer self)
{
  const gboolean is_empty =
    mt_scene_count_parts (mt_workbench_get_scene (mt_panel_get_workbench (self))) == 0;
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenuModel) cuts = list_kinds (MT_EFFECT_CUTS, "feature.add");
  g_autoptr (GMenuModel) blends = list_kinds (MT_EFFECT_BLENDS, "feature.add");
  g_autoptr (GMenuModel) solids = list_kinds (MT_EFFECT_ADDS, "feature.add");
  g_autoptr (GMenuModel) voids = list_kinds (MT_EFFECT_ADDS, "feature.add-void");
  g_autoptr (GMenuModel) saved = list_saved ();
  g_autoptr (GMenu) more = g_menu_new ();

  g_menu_append_submenu (more, _ ("Solid"), solids);
  g_menu_append_submenu (more, _ ("Void"), voids);
  if (g_menu_model_get_n_items (saved) > 0)
    g_menu_append_submenu (more, _ ("Saved"), saved);

  g_menu_append_section (menu, NULL, cuts);
  g_menu_append_section (menu, NULL, blends);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (more));
  gtk_menu_button_set_menu_model (button, is_empty ? solids : G_MENU_MODEL (menu));
}

static void
on_save (MtFeaturesPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  g_autoptr (MtScript) script = mt_script_new ();

  if (!self->listed)
    return;

  mt_script_add (script, mt_workbench_get_revision (workbench), "remember %P %s", self->listed->id,
                 gtk_editable_get_text (self->saved_name));
  for (guint i = get_index (self);
       i < (gtk_check_button_get_active (self->with_later) ? self->listed->shapes->len
                                                           : get_index (self) + 1);
       i++)
    mt_script_extend (script, NULL, "--shape=%u", i + 1);

  if (mt_workbench_announce (workbench, script))
    gtk_popover_popdown (self->saving);
}

static void
save_part (GtkWidget *widget, const char *action, GVariant *parameter)
{
  mt_results_save_part (MT_PANEL (widget), MT_FEATURES_PANEL (widget)->listed);
}

static void
mt_features_panel_finalize (GObject *object)
{
  g_clear_pointer (&MT_FEATURES_PANEL (object)->listed, mt_part_unref);

  G_OBJECT_CLASS (mt_features_panel_parent_class)->finalize (object);
}

static void
mt_features_panel_constructed (GObject *object)
{
  G_OBJECT_CLASS (mt_features_panel_parent_class)->constructed (object);

  mt_panel_nest (object, MT_FEATURES_PANEL (object)->card, MT_TYPE_FEATURE_CARD);
  mt_panel_nest (object, MT_FEATURES_PANEL (object)->dimensions, MT_TYPE_DIMENSIONS_PANEL);
}

static void
mt_features_panel_class_init (MtFeaturesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = mt_features_panel_constructed;
  G_OBJECT_CLASS (klass)->finalize = mt_features_panel_finalize;
  MT_PANEL_CLASS (klass)->tool = "features";
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("features-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtFeaturesPanel, title);
  gtk_widget_class_bind_template_child (widget_class, MtFeaturesPanel, add);
  gtk_widget_class_bind_template_child (widget_class, MtFeaturesPanel, save);
  gtk_widget_class_bind_template_child (widget_class, MtFeaturesPanel, hint);
  gtk_widget_class_bind_template_child (widget_class, MtFeaturesPanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, MtFeaturesPanel, list);
  gtk_widget_class_bind_template_child (widget_class, MtFeaturesPanel, card);
  gtk_widget_class_bind_template_child (widget_class, MtFeaturesPanel, dimensions);
  gtk_widget_class_bind_template_child (widget_class, MtFeaturesPanel, saving);
  gtk_widget_class_bind_template_child (widget_class, MtFeaturesPanel, saved_name);
  gtk_widget_class_bind_template_child (widget_class, MtFeaturesPanel, with_later);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_save);
  gtk_widget_class_install_action (widget_class, "feature.add", "s", add);
  gtk_widget_class_install_action (widget_class, "feature.add-void", "s", add);
  gtk_widget_class_install_action (widget_class, "feature.insert", "s", add);
  gtk_widget_class_install_action (widget_class, "feature.move", "i", move);
  gtk_widget_class_install_action (widget_class, "feature.remove", NULL, remove_feature);
  gtk_widget_class_install_action (widget_class, "feature.export", NULL, save_part);
}

static void
mt_features_panel_init (MtFeaturesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  mt_panel_set_first_focus (self, GTK_WIDGET (self->add));
  gtk_menu_button_set_create_popup_func (self->add, build_menu, self, NULL);
}

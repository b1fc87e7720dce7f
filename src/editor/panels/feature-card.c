#include "editor/panels/feature-card.h"

#include "editor/panels/words.h"
#include "editor/state/editing.h"
#include "editor/widgets/formula-row.h"
#include "model/measures.h"
#include "model/screws.h"

/* In millimetres: the spacing or the diameter that copies start with. */
#define USUAL_SPACING "20"

struct _MtFeatureCard {
  MtPanel parent_instance;

  GtkWidget *card;
  GtkLabel *failure;
  GtkWidget *screw_box;
  GtkDropDown *screw;
  GtkDropDown *fit;
  GtkWidget *edges_box;
  GtkDropDown *edges;
  MtFormulaRow *outline;
  GtkBox *sizes;
  MtFormulaRow *tolerance;
  MtFormulaRow *at;
  MtFormulaRow *rotate;
  GtkCheckButton *is_void;
  GtkExpander *copies;
  MtFormulaRow *row;
  MtFormulaRow *second_row;
  MtFormulaRow *circle;
  MtFormulaRow *size_rows[MT_MOST_SIZES];

  /* What is shown. */
  MtPartId part;
  guint index;
  MtShapeKind kind;
};

G_DEFINE_FINAL_TYPE (MtFeatureCard, mt_feature_card, MT_TYPE_PANEL)

static void
show_measures (MtFormulaRow *row, const MtShape *shape, guint first, guint count, gboolean is_set)
{
  g_autofree char *text = is_set ? mt_shape_spell_measures (shape, first, count, ",") : NULL;

  mt_formula_row_set_text (row, text ? text : "");
}

/* Takes @text, which may be NULL. */
static void
show_text (MtFormulaRow *row, char *text, gboolean applies)
{
  g_autofree char *taken = text;

  gtk_widget_set_visible (GTK_WIDGET (row), applies);
  mt_formula_row_set_text (row, taken ? taken : "");
}

static void
show_sizes (MtFeatureCard *self, const MtShape *shape)
{
  for (guint i = 0; i < MT_MOST_SIZES; i++) {
    const MtSizeRow *size = &mt_shape_kinds[shape->kind].sizes[i];
    const gboolean may_go_through =
      mt_shape_kind_is_hole (shape->kind) && g_strcmp0 (size->name, "depth") == 0;

    gtk_widget_set_visible (GTK_WIDGET (self->size_rows[i]), size->name != NULL);
    if (!size->name)
      continue;

    mt_formula_row_set_title (self->size_rows[i], _ (size->label));
    mt_formula_row_set_quantity (self->size_rows[i], g_str_equal (size->name, "angle")
                                                       ? MT_QUANTITY_ANGLE
                                                       : MT_QUANTITY_LENGTH);
    mt_formula_row_set_placeholder (self->size_rows[i], 0, may_go_through ? _ ("Through") : NULL);
    show_measures (self->size_rows[i], shape, MT_MEASURE_SIZE + i, 1,
                   !may_go_through || shape->sizes[i] > 0 ||
                     mt_formulas_get (shape->formulas, MT_MEASURE_SIZE + i));
  }
}

static void
show_screw (MtFeatureCard *self, const MtShape *shape)
{
  MtScrewFit fit = MT_SCREW_NORMAL;
  const MtScrew *screw = shape->screw ? mt_screw_parse (shape->screw, &fit, NULL) : NULL;

  gtk_widget_set_visible (self->screw_box, mt_shape_kind_is_hole (shape->kind));
  gtk_widget_set_sensitive (GTK_WIDGET (self->fit), screw != NULL);
  gtk_drop_down_set_selected (self->screw, screw ? 1 + (guint) (screw - mt_screws) : 0);
  gtk_drop_down_set_selected (self->fit, fit);
}

/* While an edit is in the background, the fields keep what was typed. */
static void
refresh (MtPanel *panel)
{
  MtFeatureCard *self = MT_FEATURE_CARD (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtPart *part = mt_workbench_get_active (workbench);
  const MtShape *shape =
    mt_feature_focus_get_shape (mt_workbench_get_feature_focus (workbench), part);

  gtk_widget_set_visible (self->card, shape != NULL);
  if (!shape)
    return;

  const guint index = mt_feature_focus_get_index (mt_workbench_get_feature_focus (workbench), part);
  const gboolean is_same =
    part->id == self->part && index == self->index && shape->kind == self->kind;

  if (is_same && mt_workbench_is_busy (workbench))
    return;

  self->part = part->id;
  self->index = index;
  self->kind = shape->kind;
  gtk_label_set_label (self->failure, part->failure ? part->failure : "");
  gtk_widget_set_visible (GTK_WIDGET (self->failure), part->failure != NULL);

  show_screw (self, shape);
  show_sizes (self, shape);
  show_text (self->outline, mt_shape_spell_outline (shape),
             mt_shape_kind_has_outline (shape->kind));
  show_text (self->tolerance, mt_size_tolerance_spell (&shape->tolerance),
             mt_shape_kind_has_diameter (shape->kind));
  mt_formula_row_set_placeholder (
    self->tolerance, 0, shape->is_void ? _ ("Such as H7, or ±0.1") : _ ("Such as g6, or ±0.1"));
  gtk_widget_set_visible (self->edges_box, mt_shape_kinds[shape->kind].effect == MT_EFFECT_BLENDS);
  gtk_drop_down_set_selected (self->edges, shape->edges);
  gtk_widget_set_visible (GTK_WIDGET (self->is_void),
                          mt_shape_kinds[shape->kind].effect == MT_EFFECT_ADDS &&
                            (index > 0 || shape->is_void));
  gtk_check_button_set_active (self->is_void, shape->is_void);

  show_measures (self->at, shape, MT_MEASURE_AT, 3, TRUE);
  show_measures (self->rotate, shape, MT_MEASURE_ROTATE, 3, TRUE);
  show_measures (self->row, shape, MT_MEASURE_ROW, 2, shape->row[0] > 0);
  show_measures (self->second_row, shape, MT_MEASURE_ROW + 2, 2, shape->row[2] > 0);
  show_measures (self->circle, shape, MT_MEASURE_CIRCLE, 2, shape->circle[0] > 0);
  if (!is_same)
    gtk_expander_set_expanded (self->copies, mt_shape_is_repeated (shape));
}

/* Without a @value, the option is a switch. */
static void
change (MtFeatureCard *self, const char *option, const char *value)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);

  if (!mt_panel_is_refreshing (self) &&
      mt_scene_get_part (mt_workbench_get_revision (workbench), self->part))
    mt_workbench_queue (workbench, value ? "shape %P --edit=%u --%s=%s" : "shape %P --edit=%u --%s",
                        self->part, self->index + 1, option, value);
}

static void
on_size (MtFeatureCard *self)
{
  g_autoptr (GString) sizes = g_string_new (NULL);

  for (int i = 0; i < mt_shape_kind_count_sizes (self->kind); i++) {
    g_autofree char *text = mt_formula_row_get_text (self->size_rows[i]);

    g_string_append_printf (sizes, "%s%s", i > 0 ? "," : "", *text ? text : "0");
  }

  change (self, "size", sizes->str);
}

static void
on_entered (MtFeatureCard *self, const char *text, MtFormulaRow *row)
{
  change (self, row == self->at ? "at" : "rotate", text);
}

static void
on_text (MtFeatureCard *self, const char *text, MtFormulaRow *row)
{
  change (self, row == self->outline ? "outline" : "tolerance",
          *text || row == self->outline ? text : "none");
}

/* A count and a length, of which either may have been typed first; NULL if the count was taken out.
 */
static char *
complete (MtFormulaRow *row, gboolean was_set)
{
  g_autofree char *text = mt_formula_row_get_text (row);

  if (*text == ',')
    return was_set || !text[1] ? NULL : g_strconcat ("2", text, NULL);
  return g_str_has_prefix (text, "0,")
           ? NULL
           : g_strconcat (text, g_str_has_suffix (text, ",") ? USUAL_SPACING : NULL, NULL);
}

static const MtShape *
get_shape (MtFeatureCard *self)
{
  const MtPart *part =
    mt_scene_get_part (mt_workbench_get_revision (mt_panel_get_workbench (self)), self->part);

  return part && self->index < part->shapes->len
           ? &g_array_index (part->shapes, MtShape, self->index)
           : NULL;
}

static void
on_row (MtFeatureCard *self)
{
  const MtShape *shape = get_shape (self);
  g_autofree char *along = complete (self->row, shape && shape->row[0] > 0);
  g_autofree char *across = complete (self->second_row, shape && shape->row[2] > 0);
  g_autofree char *both = g_strjoin (",", along ? along : "1,0", across, NULL);

  change (self, "row", along || across ? both : "none");
}

static void
on_circle (MtFeatureCard *self)
{
  const MtShape *shape = get_shape (self);
  g_autofree char *circle = complete (self->circle, shape && shape->circle[0] > 0);

  change (self, "circle", circle ? circle : "none");
}

static void
on_screw (MtFeatureCard *self)
{
  const guint size = gtk_drop_down_get_selected (self->screw);

  if (mt_panel_is_refreshing (self))
    return;

  g_autofree char *name =
    size > 0
      ? mt_screw_spell (&mt_screws[size - 1], (MtScrewFit) gtk_drop_down_get_selected (self->fit))
      : NULL;

  change (self, "screw", name ? name : "none");
}

static void
on_edges (MtFeatureCard *self)
{
  if (!mt_panel_is_refreshing (self))
    change (self, "edges", mt_edges_names[gtk_drop_down_get_selected (self->edges)]);
}

static void
on_void (MtFeatureCard *self)
{
  change (self, gtk_check_button_get_active (self->is_void) ? "void" : "solid", NULL);
}

static void
mt_feature_card_class_init (MtFeatureCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("feature-card"));
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, card);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, failure);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, screw_box);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, screw);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, fit);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, edges_box);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, edges);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, outline);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, sizes);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, tolerance);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, at);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, rotate);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, is_void);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, copies);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, row);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, second_row);
  gtk_widget_class_bind_template_child (widget_class, MtFeatureCard, circle);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_text);
  gtk_widget_class_bind_template_callback (widget_class, on_row);
  gtk_widget_class_bind_template_callback (widget_class, on_circle);
  gtk_widget_class_bind_template_callback (widget_class, on_screw);
  gtk_widget_class_bind_template_callback (widget_class, on_edges);
  gtk_widget_class_bind_template_callback (widget_class, on_void);
}

static void
mt_feature_card_init (MtFeatureCard *self)
{
  g_autoptr (GListModel) screws = mt_words_list_screws (_ ("None"));

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_down_set_model (self->screw, screws);
  mt_formula_row_take_text (self->outline);
  mt_formula_row_take_text (self->tolerance);
  mt_formula_row_set_quantity (self->rotate, MT_QUANTITY_ANGLE);

  MtFormulaRow *const repeats[] = { self->row, self->second_row, self->circle };

  for (gsize i = 0; i < G_N_ELEMENTS (repeats); i++) {
    mt_formula_row_set_placeholder (repeats[i], 0, _ ("Count"));
    mt_formula_row_set_placeholder (repeats[i], 1,
                                    repeats[i] == self->circle ? _ ("Diameter") : _ ("Spacing"));
  }

  for (guint i = 0; i < MT_MOST_SIZES; i++) {
    self->size_rows[i] = MT_FORMULA_ROW (mt_formula_row_new (_ ("Size")));
    g_signal_connect_swapped (self->size_rows[i], "entered", G_CALLBACK (on_size), self);
    gtk_box_append (self->sizes, GTK_WIDGET (self->size_rows[i]));
  }
}

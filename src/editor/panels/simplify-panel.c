#include "editor/panels/simplify-panel.h"

#include "base/number.h"
#include "base/quantity.h"
#include "editor/jobs/job.h"
#include "editor/jobs/slow-edit.h"
#include "editor/widgets/fold.h"
#include "model/ids.h"
#include "model/proxies.h"
#include "render/overlays.h"
#include "simplify/simplify.h"

/* In pixels. */
#define WORST_DOT 14

struct _MtSimplifyPanel {
  MtPanel parent_instance;

  GtkDropDown *kind;
  GtkEditable *within;
  GtkLabel *summary;
  GtkLabel *worst;
  GtkLabel *looks;
  MtFold *parts;
  GtkButton *simplify;

  MtJob *job;
  gboolean is_busy;
  GHashTable *excesses; /* MtExcess by the solid, which it holds, of a part that is simplified. */
  char *listed;
};

G_DEFINE_FINAL_TYPE (MtSimplifyPanel, mt_simplify_panel, MT_TYPE_PANEL)

typedef struct {
  MtPart *part;
  MtExcess excess;
} Measuring;

static void
measuring_free (gpointer data)
{
  mt_part_unref (((Measuring *) data)->part);
  g_free (data);
}

static void
run_measuring (gpointer data, GCancellable *cancellable)
{
  Measuring *measuring = data;

  measuring->excess = mt_simplify_measure (measuring->part);
}

static void
finish_measuring (gpointer owner, gpointer data)
{
  MtSimplifyPanel *self = owner;
  const Measuring *measuring = data;

  g_hash_table_insert (self->excesses, mt_mesh_ref (measuring->part->solid),
                       g_memdup2 (&measuring->excess, sizeof (MtExcess)));
  measuring_free (data);
  self->is_busy = FALSE;
  mt_workbench_notify (mt_panel_get_workbench (self));
}

/* NULL while it is not known, and for a part that is not simplified. */
static const MtExcess *
get_excess (MtSimplifyPanel *self, const MtPart *part)
{
  return g_hash_table_lookup (self->excesses, part->solid);
}

/* Among the parts that are selected, if any is. */
static const MtPart *
find_worst (MtSimplifyPanel *self, const MtScene *scene)
{
  const GArray *selection = mt_workbench_get_selection (mt_panel_get_workbench (self));
  const MtPart *worst = NULL;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (get_excess (self, part) && (selection->len == 0 || mt_ids_contain (selection, part->id)) &&
        (!worst || get_excess (self, part)->distance > get_excess (self, worst)->distance))
      worst = part;
  }

  return worst;
}

static GtkWidget *
row_new (gpointer rows, guint index)
{
  g_auto (GStrv) texts = g_strsplit (((char **) rows)[index], "\t", 2);
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 8, "margin-start", 10, "margin-end", 10,
                              "margin-top", 3, "margin-bottom", 3, NULL);

  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", texts[0], "xalign", 0.0F, "hexpand",
                                     TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", texts[1], "css-classes",
                                     (const char *[]){ "unit", NULL }, NULL));
  return GTK_WIDGET (row);
}

static char *
describe_part (MtSimplifyPanel *self, const MtPart *part)
{
  const MtExcess *excess = get_excess (self, part);
  const guint count = mt_fit_count_triangles (part);
  g_autofree char *triangles =
    g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u triangle", "%u triangles", count), count);

  return excess ? g_strdup_printf ("%s\t%s, %s mm", part->name, triangles,
                                   mt_number_rounded (excess->distance, 1).text)
                : g_strjoin ("\t", part->name, triangles, NULL);
}

static void
show_parts (MtSimplifyPanel *self, const MtScene *scene)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->solid)
      g_ptr_array_add (rows, describe_part (self, mt_scene_part_at (scene, i)));

  g_autofree char *before = self->listed;

  self->listed = g_strjoinv ("\n", (char **) rows->pdata);
  if (g_strcmp0 (before, self->listed) != 0)
    mt_fold_show (self->parts, (MtFoldContent){ .title = _ ("Parts"),
                                                .count = rows->len,
                                                .row_new = row_new,
                                                .data = rows->pdata,
                                                .heir = GTK_WIDGET (self->kind) });
}

/* One part at a time, so that each figure appears when it is ready. */
static void
measure_next (MtSimplifyPanel *self, const MtScene *scene)
{
  for (guint i = 0; i < mt_scene_count_parts (scene) && !self->is_busy; i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    self->is_busy = part->solid && mt_part_is_simplified (part) && !get_excess (self, part);
    if (self->is_busy)
      mt_job_request (self->job,
                      g_memdup2 (&(Measuring){ .part = mt_part_ref (part) }, sizeof (Measuring)));
  }
}

static void
refresh (MtPanel *panel)
{
  MtSimplifyPanel *self = MT_SIMPLIFY_PANEL (panel);
  const MtScene *scene = mt_workbench_get_revision (mt_panel_get_workbench (self));
  const MtPart *worst = find_worst (self, scene);
  g_autofree char *summary = g_strdup_printf (
    _ ("Triangles that collide: %u"), mt_simplify_count_triangles (scene, MT_SHAPE_FOR_COLLISION));
  g_autofree char *looks = g_strdup_printf (
    _ ("Triangles that are seen: %u"), mt_simplify_count_triangles (scene, MT_SHAPE_FOR_LOOKS));
  g_autofree char *excess =
    worst ? g_strdup_printf (_ ("“%s” stands out the most: by %s mm, at the red dot."), worst->name,
                             mt_number_rounded (get_excess (self, worst)->distance, 1).text)
          : NULL;

  gtk_label_set_label (self->summary, summary);
  gtk_label_set_label (self->looks, looks);
  gtk_label_set_label (self->worst, excess ? excess : "");
  gtk_widget_set_visible (GTK_WIDGET (self->worst), excess != NULL);
  gtk_button_set_label (self->simplify, mt_workbench_get_active (mt_panel_get_workbench (self))
                                          ? _ ("Simplify Selected")
                                          : _ ("Simplify All"));
  show_parts (self, scene);
  measure_next (self, scene);
}

static void
draw (MtPanel *panel, MtDrawing *drawing)
{
  MtSimplifyPanel *self = MT_SIMPLIFY_PANEL (panel);
  const MtScene *scene = mt_workbench_get_scene (mt_panel_get_workbench (self));
  const MtView *view = mt_workbench_get_view (mt_panel_get_workbench (self));
  const MtPart *worst = find_worst (self, scene);

  for (guint i = 0; i < mt_scene_count_parts (scene) && !mt_view_displaces (view); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const MtTransform frame = mt_scene_get_frame (scene, part->id);

    if (!mt_ids_contain (view->hidden, part->id))
      mt_overlay_add_solid (drawing, part, frame);
    if (part == worst)
      mt_drawing_add_dot (drawing, (MtPen){ MT_COLOUR_COLLIDING, WORST_DOT, MT_LAYER_ON_TOP },
                          mt_transform_point (&frame, get_excess (self, part)->point));
  }
}

static void
on_simplify (MtSimplifyPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const char *text = gtk_editable_get_text (self->within);
  g_autoptr (MtScript) script = mt_script_new ();
  double within;

  mt_script_add (script, mt_workbench_get_revision (workbench), "simplify %L --as=%s",
                 mt_workbench_get_selection (workbench),
                 mt_fit_kind_names[gtk_drop_down_get_selected (self->kind)]);
  if (mt_quantity_parse (MT_QUANTITY_LENGTH, text, &within, NULL))
    mt_script_extend (script, NULL, "--within=%f", within);
  else if (*text)
    mt_script_extend (script, NULL, "--within=%s", text);

  mt_slow_edit_start (self, workbench, _ ("Simplifying…"), mt_run_new (script, 0), NULL);
}

static void
on_decimate (MtSimplifyPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  g_autoptr (MtScript) script = mt_script_new ();

  mt_script_add (script, mt_workbench_get_revision (workbench), "simplify %L --looks",
                 mt_workbench_get_selection (workbench));
  mt_slow_edit_start (self, workbench, _ ("Simplifying…"), mt_run_new (script, 0), NULL);
}

static void
forget_excesses (MtSimplifyPanel *self)
{
  g_hash_table_remove_all (self->excesses);
}

static void
mt_simplify_panel_finalize (GObject *object)
{
  MtSimplifyPanel *self = MT_SIMPLIFY_PANEL (object);

  mt_job_free (self->job);
  g_hash_table_unref (self->excesses);
  g_free (self->listed);

  G_OBJECT_CLASS (mt_simplify_panel_parent_class)->finalize (object);
}

static void
mt_simplify_panel_class_init (MtSimplifyPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_simplify_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->draw = draw;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("simplify-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtSimplifyPanel, kind);
  gtk_widget_class_bind_template_child (widget_class, MtSimplifyPanel, within);
  gtk_widget_class_bind_template_child (widget_class, MtSimplifyPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, MtSimplifyPanel, worst);
  gtk_widget_class_bind_template_child (widget_class, MtSimplifyPanel, looks);
  gtk_widget_class_bind_template_child (widget_class, MtSimplifyPanel, parts);
  gtk_widget_class_bind_template_child (widget_class, MtSimplifyPanel, simplify);
  gtk_widget_class_bind_template_callback (widget_class, on_simplify);
  gtk_widget_class_bind_template_callback (widget_class, on_decimate);
}

static void
mt_simplify_panel_init (MtSimplifyPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  mt_panel_set_first_focus (self, GTK_WIDGET (self->kind));
  self->job = mt_job_new (self, run_measuring, finish_measuring, measuring_free);
  self->excesses = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) mt_mesh_unref, g_free);
  g_signal_connect (self, "unmap", G_CALLBACK (forget_excesses), NULL);
}

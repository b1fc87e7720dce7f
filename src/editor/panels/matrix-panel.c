#include "editor/panels/matrix-panel.h"

#include "base/number.h"
#include "contact/collision-world.h"
#include "editor/jobs/job.h"
#include "editor/state/editing.h"
#include "editor/widgets/matrix-grid.h"
#include "model/allowed.h"

/* A drawing area has no room for more. */
#define MOST_PARTS_DRAWN 200

typedef struct {
  MtScene *scene;
  MtCollisionMatrix *matrix;
  GError *error;
} Sampling;

struct _MtMatrixPanel {
  MtPanel parent_instance;

  GtkLabel *note;
  MtMatrixGrid *grid;
  GtkLabel *legend;
  GtkLabel *verdict;
  GtkButton *toggle;

  MtJob *job;
  MtScene *asked;
  Sampling *shown; /* Or NULL. */
};

G_DEFINE_FINAL_TYPE (MtMatrixPanel, mt_matrix_panel, MT_TYPE_PANEL)

static void
sampling_free (gpointer data)
{
  Sampling *sampling = data;

  mt_scene_unref (sampling->scene);
  g_clear_pointer (&sampling->matrix, mt_collision_matrix_free);
  g_clear_error (&sampling->error);
  g_free (sampling);
}

static void
run_sampling (gpointer data, GCancellable *cancellable)
{
  Sampling *sampling = data;
  guint count = 0;

  for (guint i = 0; i < mt_scene_count_parts (sampling->scene); i++)
    count += mt_scene_part_at (sampling->scene, i)->solid != NULL;

  if (count > MOST_PARTS_DRAWN)
    mt_refuse (&sampling->error,
               _ ("A matrix holds at most %u solid parts. Merge them into links first."),
               MOST_PARTS_DRAWN);
  else
    sampling->matrix =
      mt_collision_matrix_new (sampling->scene, MT_MATRIX_POSES,
                               &(MtProgress){ .cancellable = cancellable }, &sampling->error);
}

/* The matrix lags behind the assembly, and may name parts that it has lost. */
static const MtMatrixEntry *
get_chosen (MtMatrixPanel *self)
{
  const MtScene *scene = mt_workbench_get_revision (mt_panel_get_workbench (self));
  const MtMatrixEntry *entry = mt_matrix_grid_get_chosen (self->grid);

  return entry && mt_scene_get_part (scene, entry->pair.first) &&
             mt_scene_get_part (scene, entry->pair.second)
           ? entry
           : NULL;
}

static gboolean
is_allowed (MtMatrixPanel *self, const MtMatrixEntry *entry)
{
  return entry && mt_scene_allows (mt_workbench_get_revision (mt_panel_get_workbench (self)),
                                   entry->pair.first, entry->pair.second);
}

static void
show_chosen (MtMatrixPanel *self)
{
  const char *const verdicts[] = {
    [MT_PAIR_SOMETIMES] = _ ("%s come near, and collide in %s%% of the poses."),
    [MT_PAIR_ADJACENT] = _ ("%s are joined, and are not tested."),
    [MT_PAIR_ALWAYS] = _ ("%s collide in nearly every pose."),
    [MT_PAIR_NEVER] = _ ("%s never came near. MoveIt is told to skip them."),
    [MT_PAIR_ALLOWED] = _ ("%s may overlap."),
  };
  const MtMatrixEntry *entry = get_chosen (self);
  g_autofree char *names = entry ? mt_collision_describe (self->shown->scene, entry->pair) : NULL;
  g_autofree char *text = entry
                            ? g_strdup_printf (verdicts[entry->state], names,
                                               mt_number_significant (100 * entry->share, 2).text)
                            : NULL;

  gtk_label_set_label (self->verdict, text ? text : _ ("Choose a cell to see its two parts."));
  gtk_button_set_label (self->toggle, is_allowed (self, entry) ? _ ("Test Again") : _ ("Allow"));
  gtk_widget_set_sensitive (GTK_WIDGET (self->toggle), entry != NULL);
}

static void
finish_sampling (gpointer owner, gpointer data)
{
  MtMatrixPanel *self = owner;
  Sampling *sampling = data;
  g_autofree char *note =
    sampling->matrix
      ? g_strdup_printf (
          _ ("“Always” and “never” are from a sample of %u poses, and “near” is within %s mm."),
          sampling->matrix->n_poses, mt_number_significant (sampling->matrix->margin, 2).text)
      : g_strdup (sampling->error->message);

  mt_matrix_grid_show (self->grid, sampling->matrix, sampling->scene);
  g_clear_pointer (&self->shown, sampling_free);
  self->shown = sampling;
  gtk_label_set_label (self->note, note);
  show_chosen (self);
}

static void
refresh (MtPanel *panel)
{
  MtMatrixPanel *self = MT_MATRIX_PANEL (panel);
  const MtScene *scene = mt_workbench_get_revision (mt_panel_get_workbench (self));

  show_chosen (self);
  if (scene == self->asked)
    return;

  mt_scene_advance (&self->asked, mt_scene_ref (scene));
  gtk_label_set_label (self->note, _ ("Checking…"));
  mt_job_cancel (self->job);
  mt_job_request (self->job,
                  g_memdup2 (&(Sampling){ .scene = mt_scene_ref (scene) }, sizeof (Sampling)));
}

static void
on_chosen (MtMatrixPanel *self)
{
  const MtMatrixEntry *entry = get_chosen (self);

  if (entry)
    mt_workbench_set_selection (mt_panel_get_workbench (self),
                                (const MtPartId[]){ entry->pair.first, entry->pair.second }, 2);
  show_chosen (self);
}

static void
on_toggle (MtMatrixPanel *self)
{
  const MtMatrixEntry *entry = get_chosen (self);

  if (entry)
    mt_workbench_do (mt_panel_get_workbench (self),
                     is_allowed (self, entry) ? "allow %P %P --remove" : "allow %P %P",
                     entry->pair.first, entry->pair.second);
}

static void
mt_matrix_panel_finalize (GObject *object)
{
  MtMatrixPanel *self = MT_MATRIX_PANEL (object);

  mt_job_free (self->job);
  g_clear_pointer (&self->asked, mt_scene_unref);
  g_clear_pointer (&self->shown, sampling_free);

  G_OBJECT_CLASS (mt_matrix_panel_parent_class)->finalize (object);
}

static void
mt_matrix_panel_class_init (MtMatrixPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_matrix_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("matrix-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtMatrixPanel, note);
  gtk_widget_class_bind_template_child (widget_class, MtMatrixPanel, grid);
  gtk_widget_class_bind_template_child (widget_class, MtMatrixPanel, legend);
  gtk_widget_class_bind_template_child (widget_class, MtMatrixPanel, verdict);
  gtk_widget_class_bind_template_child (widget_class, MtMatrixPanel, toggle);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_toggle);
}

static void
mt_matrix_panel_init (MtMatrixPanel *self)
{
  g_autofree char *legend = mt_matrix_grid_describe_legend ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_label_set_label (self->legend, legend);
  mt_panel_set_first_focus (self, GTK_WIDGET (self->grid));
  self->job = mt_job_new (self, run_sampling, finish_sampling, sampling_free);
}

#include "editor/panels/pieces-panel.h"

#include "editor/jobs/job.h"
#include "geometry/convex-decomposition.h"
#include "model/ids.h"
#include "render/overlays.h"

struct _MtPiecesPanel {
  MtPanel parent_instance;

  GtkSwitch *shown;
  GtkSpinButton *most;
  GtkWidget *details;
  GtkSpinner *spinner;

  MtJob *job;
  gboolean busy;
};

G_DEFINE_FINAL_TYPE (MtPiecesPanel, mt_pieces_panel, MT_TYPE_PANEL)

/* A solid to split, with the answer. */
typedef struct {
  MtMesh *solid;
  guint most;
  MtMesh *pieces;
} Splitting;

static void
splitting_free (gpointer data)
{
  Splitting *splitting = data;

  mt_mesh_unref (splitting->solid);
  g_clear_pointer (&splitting->pieces, mt_mesh_unref);
  g_free (splitting);
}

static void
run_splitting (gpointer data, GCancellable *cancellable)
{
  Splitting *splitting = data;
  g_autoptr (GPtrArray) pieces = mt_convex_decompose (splitting->solid, splitting->most,
                                                      &(MtProgress){ .cancellable = cancellable });

  splitting->pieces = pieces ? mt_overlay_colour_pieces (pieces) : NULL;
}

static GHashTable *
stand_ins_of (MtPiecesPanel *self)
{
  return mt_workbench_get_view (mt_panel_get_workbench (self))->stand_ins;
}

static gboolean
is_wanted (MtPiecesPanel *self, const MtPart *part)
{
  const GArray *selection = mt_workbench_get_selection (mt_panel_get_workbench (self));

  return part->solid && gtk_switch_get_active (self->shown) &&
         (selection->len == 0 || mt_ids_contain (selection, part->id));
}

/* Scaling a part by hand leaves a trail of solids behind. */
static gboolean
is_gone (gpointer solid, gpointer pieces, gpointer scene)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->solid == solid)
      return FALSE;

  return TRUE;
}

/* One solid at a time, so that each appears when it is ready. */
static void
ask_for_next (MtPiecesPanel *self)
{
  const MtScene *scene = mt_workbench_get_scene (mt_panel_get_workbench (self));

  for (guint i = 0; i < mt_scene_count_parts (scene) && !self->busy; i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (is_wanted (self, part) && !g_hash_table_contains (stand_ins_of (self), part->solid)) {
      Splitting *splitting = g_new (Splitting, 1);

      *splitting = (Splitting){ mt_mesh_ref (part->solid),
                                (guint) gtk_spin_button_get_value_as_int (self->most), NULL };
      self->busy = TRUE;
      mt_job_request (self->job, splitting);
    }
  }

  gtk_spinner_set_spinning (self->spinner, self->busy);
}

static void
finish_splitting (gpointer owner, gpointer data)
{
  MtPiecesPanel *self = owner;
  Splitting *splitting = data;

  g_hash_table_foreach_remove (stand_ins_of (self), is_gone,
                               (gpointer) mt_workbench_get_scene (mt_panel_get_workbench (self)));
  g_hash_table_insert (stand_ins_of (self), mt_mesh_ref (splitting->solid),
                       mt_mesh_ref (splitting->pieces ? splitting->pieces : splitting->solid));
  self->busy = FALSE;
  splitting_free (splitting);

  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
start_over (MtPiecesPanel *self)
{
  gtk_widget_set_visible (self->details, gtk_switch_get_active (self->shown));

  mt_job_cancel (self->job);
  self->busy = FALSE;
  g_hash_table_remove_all (stand_ins_of (self));
  mt_workbench_notify (mt_panel_get_workbench (self));
}

/* The pieces follow edits on the other pages too, where a panel is not refreshed. */
static void
mt_pieces_panel_constructed (GObject *object)
{
  G_OBJECT_CLASS (mt_pieces_panel_parent_class)->constructed (object);

  g_signal_connect_object (mt_panel_get_workbench (object), "changed", G_CALLBACK (ask_for_next),
                           object, G_CONNECT_SWAPPED);
}

static void
mt_pieces_panel_finalize (GObject *object)
{
  MtPiecesPanel *self = MT_PIECES_PANEL (object);

  mt_job_free (self->job);

  G_OBJECT_CLASS (mt_pieces_panel_parent_class)->finalize (object);
}

static void
mt_pieces_panel_class_init (MtPiecesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = mt_pieces_panel_constructed;
  G_OBJECT_CLASS (klass)->finalize = mt_pieces_panel_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("pieces-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtPiecesPanel, shown);
  gtk_widget_class_bind_template_child (widget_class, MtPiecesPanel, most);
  gtk_widget_class_bind_template_child (widget_class, MtPiecesPanel, details);
  gtk_widget_class_bind_template_child (widget_class, MtPiecesPanel, spinner);
  gtk_widget_class_bind_template_callback (widget_class, start_over);
}

static void
mt_pieces_panel_init (MtPiecesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->job = mt_job_new (self, run_splitting, finish_splitting, splitting_free);
}

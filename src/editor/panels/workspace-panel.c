#include "editor/panels/workspace-panel.h"

#include "base/limits.h"
#include "editor/files/results.h"
#include "editor/jobs/workspace-job.h"
#include "editor/state/editing.h"
#include "editor/widgets/canvas.h"
#include "editor/widgets/number-field.h"
#include "editor/widgets/slice-map.h"
#include "editor/window/figure-window.h"
#include "ops/recording.h"
#include "render/workspace-figure.h"

struct _MtWorkspacePanel {
  MtPanel parent_instance;

  GtkWidget *show;
  GtkWidget *card;
  GtkLabel *result;
  GtkWidget *busy;
  GtkProgressBar *bar;
  GtkWidget *allow;
  GtkWidget *details;
  GtkDropDown *colouring;
  GtkWidget *legend;
  GtkDrawingArea *ramp;
  GtkWidget *axes;
  GtkWidget *slicing;
  GtkRange *place;
  MtNumberField *place_field;
  MtNumberField *cell_field;
  MtSliceMap *map;
  GtkWidget *figure;

  MtWorkspaceJob *job;
  guint generation; /* In which it was asked for, from 1; or 0. */
  gboolean is_framed;
  double slice_place;
  double cell; /* 0 for one that suits. */
};

G_DEFINE_FINAL_TYPE (MtWorkspacePanel, mt_workspace_panel, MT_TYPE_PANEL)

static MtVoxelView *
view_of (MtWorkspacePanel *self)
{
  return &mt_workbench_get_view (mt_panel_get_workbench (self))->region;
}

static MtJointGroupSpec
get_spec (MtWorkspacePanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);

  return mt_analysis_state_get_spec (mt_workbench_get_analysis (workbench),
                                     mt_workbench_get_revision (workbench));
}

static MtVec3
get_tip (MtWorkspacePanel *self)
{
  return mt_scene_get_frame (mt_workbench_get_scene (mt_panel_get_workbench (self)),
                             get_spec (self).tip)
    .origin;
}

/* The buttons are Off, X, Y and Z. */
static int
get_slice_axis (MtWorkspacePanel *self)
{
  int axis = -1;

  for (GtkWidget *button = gtk_widget_get_first_child (self->axes); button;
       button = gtk_widget_get_next_sibling (button), axis++)
    if (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button)))
      return axis;

  return -1;
}

static void
show_slice (MtWorkspacePanel *self, MtVoxelView *view)
{
  const MtVoxelGrid *region = view->reach->region;
  const gboolean is_flat = region->lattice.is_flat;
  const int axis = is_flat ? MT_AXIS_Z : get_slice_axis (self);

  view->has_slice = axis >= 0;
  gtk_widget_set_visible (gtk_widget_get_parent (self->axes), !is_flat);
  gtk_widget_set_visible (self->slicing, view->has_slice && !is_flat);
  gtk_widget_set_visible (GTK_WIDGET (self->map), view->has_slice);

  if (!view->has_slice)
    return;

  view->slice = (MtSlice){ (MtAxis) axis, is_flat ? 0 : self->slice_place };

  gtk_range_set_range (self->place, mt_vec3_get (region->bounds.min, axis),
                       mt_vec3_get (region->bounds.max, axis));
  gtk_range_set_increments (self->place, region->lattice.cell, 5 * region->lattice.cell);
  gtk_range_set_value (self->place, self->slice_place);
  mt_number_field_set_value (self->place_field, self->slice_place);
  mt_slice_map_show (self->map, view, mt_workbench_get_scene (mt_panel_get_workbench (self)));
}

static void
show_legend (MtWorkspacePanel *self, const MtVoxelView *view)
{
  g_autofree char *meaning = mt_workspace_describe_colours (view);

  gtk_widget_set_visible (self->legend, meaning != NULL);
  gtk_widget_set_tooltip_text (self->legend, meaning);
}

static char *
describe_state (MtWorkspacePanel *self, const MtWorkspaceJobState *state)
{
  if (!state->reach)
    return g_strdup (state->is_busy ? _ ("Sampling…") : _ ("Cancelled."));

  g_autofree char *measure =
    state->is_busy ? mt_reach_describe (state->reach) : mt_reach_describe_final (state->reach);
  const gboolean lacks_directions =
    gtk_drop_down_get_selected (self->colouring) == MT_COLOURING_DIRECTIONS &&
    !state->reach->has_directions;

  return g_strjoin (
    "\n", measure, lacks_directions ? _ ("The colours show only the directions met so far.") : NULL,
    NULL);
}

static void
show_result (MtWorkspacePanel *self, const MtWorkspaceJobState *state)
{
  const GArray *faults =
    state->reach && state->reach->faults.pairs->len > 0 ? state->reach->faults.pairs : NULL;
  g_autofree char *measure = describe_state (self, state);
  g_autofree char *blame =
    faults ? mt_faults_describe (mt_workbench_get_revision (mt_panel_get_workbench (self)),
                                 &state->reach->faults)
           : NULL;
  g_autofree char *text = g_strjoin ("\n", state->failure ? state->failure : measure, blame, NULL);

  gtk_label_set_label (self->result, text);
  gtk_widget_set_visible (
    self->allow, faults && g_array_index (faults, MtPartPair, faults->len - 1).first != MT_NO_PART);
  gtk_widget_set_visible (self->busy, state->is_busy);
  gtk_widget_set_sensitive (self->figure, !state->is_busy);
  gtk_widget_set_visible (self->details, state->surface != NULL);
  gtk_progress_bar_set_fraction (self->bar, state->progress);
}

/* The view is drawn again only if what it shows has changed, since this also runs for each tick of
 * the progress bar. */
static void
refresh (MtPanel *panel)
{
  MtWorkspacePanel *self = MT_WORKSPACE_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtWorkspaceJobState *state = mt_workspace_job_get_state (self->job);
  const gboolean is_wanted = self->generation == mt_workbench_get_generation (workbench) + 1 &&
                             get_spec (self).tip != MT_NO_PART;
  MtVoxelView view = { .colouring = (MtColouring) gtk_drop_down_get_selected (self->colouring) };

  if (is_wanted)
    mt_workspace_job_ask (self->job, mt_workbench_get_revision (workbench), get_spec (self),
                          self->cell, view.colouring);
  else
    mt_workspace_job_forget (self->job);

  gtk_widget_set_visible (self->show, !is_wanted);
  gtk_widget_set_visible (self->card, is_wanted);
  show_result (self, state);

  mt_number_field_set_value (self->cell_field, self->cell > 0 || !state->reach
                                                 ? self->cell
                                                 : state->reach->region->lattice.cell);

  if (state->surface) {
    view.surface = state->surface;
    view.reach = state->reach;
    show_legend (self, &view);
    show_slice (self, &view);
  }

  mt_workbench_show_region (workbench, view);

  if (state->surface && !self->is_framed) {
    self->is_framed = TRUE;
    mt_workbench_fit (workbench, TRUE);
  }
}

static void
on_show (MtWorkspacePanel *self)
{
  self->generation = mt_workbench_get_generation (mt_panel_get_workbench (self)) + 1;
  self->is_framed = FALSE;
  self->cell = 0;
  mt_panel_refresh (self);
  gtk_widget_child_focus (self->card, GTK_DIR_TAB_FORWARD);
}

static void
on_hide (MtWorkspacePanel *self)
{
  self->generation = 0;
  mt_panel_refresh (self);
  gtk_widget_grab_focus (self->show);
}

static void
on_cancel (MtWorkspacePanel *self)
{
  mt_workspace_job_stop (self->job);
  mt_panel_refresh (self);
}

/* Work that nobody sees is given up, and starts again with the page. */
static void
on_unmap (MtWorkspacePanel *self)
{
  mt_workbench_show_region (mt_panel_get_workbench (self), (MtVoxelView){ 0 });

  if (mt_workspace_job_get_state (self->job)->is_busy)
    mt_workspace_job_forget (self->job);
}

static void
on_allow (MtWorkspacePanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtReach *reach = mt_workspace_job_get_state (self->job)->reach;
  g_autoptr (MtScript) script = mt_script_new ();

  if (reach)
    mt_record_allowed (script, mt_workbench_get_revision (workbench), reach->faults.pairs);
  mt_workbench_run (workbench, script, NULL);
}

/* A new slice goes through the tip. */
static void
on_slice (MtWorkspacePanel *self)
{
  const int axis = get_slice_axis (self);

  if (axis >= 0)
    self->slice_place = round (mt_vec3_get (get_tip (self), axis));

  mt_panel_refresh (self);
}

static void
on_slid (MtWorkspacePanel *self)
{
  if (mt_panel_is_refreshing (self))
    return;

  self->slice_place = round (10 * gtk_range_get_value (self->place)) / 10;
  mt_panel_refresh (self);
}

static void
on_place (MtWorkspacePanel *self, double place)
{
  self->slice_place = CLAMP (place, -MT_MAX_MAGNITUDE, MT_MAX_MAGNITUDE);
  mt_panel_refresh (self);
}

static void
on_cell (MtWorkspacePanel *self, double cell)
{
  self->cell = mt_max (cell, 0);
  mt_panel_refresh (self);
}

static void
go_to (MtWorkspacePanel *self, const MtVec3 *point)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  g_autoptr (GError) error = NULL;

  mt_workbench_pose (workbench,
                     mt_reach_go_to (view_of (self)->reach, mt_workbench_get_revision (workbench),
                                     get_spec (self), *point, &error),
                     &error, NULL);
}

/* A part is picked through the surface, but not through the slice. */
static gboolean
picked (MtPanel *panel, const MtPick *pick)
{
  MtWorkspacePanel *self = MT_WORKSPACE_PANEL (panel);
  const MtVoxelView *view = view_of (self);
  const double distance =
    mt_vec3_length (pick->ray.direction) > 0 ? mt_voxel_view_pick (view, pick->ray) : INFINITY;
  const MtVec3 point = mt_vec3_step (pick->ray.origin, pick->ray.direction, distance);

  if (isinf (distance) ||
      (pick->part != MT_NO_PART &&
       (!view->has_slice || mt_vec3_distance (pick->point, pick->ray.origin) < distance)))
    return FALSE;

  go_to (self, &point);
  return TRUE;
}

static void
on_save_table (MtWorkspacePanel *self)
{
  if (view_of (self)->reach)
    mt_results_save_table (
      MT_PANEL (self), _ ("workspace"),
      mt_reach_to_csv (view_of (self)->reach,
                       mt_workbench_get_revision (mt_panel_get_workbench (self))));
}

static void
on_save_mesh (MtWorkspacePanel *self)
{
  if (view_of (self)->surface)
    mt_results_save_mesh (MT_PANEL (self), _ ("workspace"), view_of (self)->surface);
}

static void
on_figure (MtWorkspacePanel *self)
{
  if (view_of (self)->reach)
    mt_figure_window_show (
      MT_PANEL (self),
      mt_workspace_figure_new (*view_of (self),
                               mt_workbench_get_revision (mt_panel_get_workbench (self))),
      mt_results_get_nearby_file (MT_PANEL (self), _ ("workspace")));
}

static void
draw_ramp (GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
  const MtCanvas canvas = mt_canvas_for_widget (GTK_WIDGET (area), cairo);

  for (int x = 0; x < width; x++) {
    mt_canvas_set_colour (&canvas, mt_colour_on_scale ((double) x / width));
    cairo_rectangle (cairo, x, 0, 1, height);
    cairo_fill (cairo);
  }
}

static void
mt_workspace_panel_finalize (GObject *object)
{
  MtWorkspacePanel *self = MT_WORKSPACE_PANEL (object);

  mt_workspace_job_free (self->job);

  G_OBJECT_CLASS (mt_workspace_panel_parent_class)->finalize (object);
}

static void
mt_workspace_panel_class_init (MtWorkspacePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_workspace_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;
  MT_PANEL_CLASS (klass)->picked = picked;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("workspace-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, show);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, card);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, result);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, busy);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, bar);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, allow);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, details);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, colouring);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, legend);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, ramp);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, axes);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, slicing);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, place);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, map);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, place_field);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, cell_field);
  gtk_widget_class_bind_template_child (widget_class, MtWorkspacePanel, figure);
  gtk_widget_class_bind_template_callback (widget_class, mt_panel_refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_show);
  gtk_widget_class_bind_template_callback (widget_class, on_hide);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
  gtk_widget_class_bind_template_callback (widget_class, on_allow);
  gtk_widget_class_bind_template_callback (widget_class, on_slice);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
  gtk_widget_class_bind_template_callback (widget_class, on_place);
  gtk_widget_class_bind_template_callback (widget_class, on_cell);
  gtk_widget_class_bind_template_callback (widget_class, on_figure);
  gtk_widget_class_bind_template_callback (widget_class, go_to);
  gtk_widget_class_bind_template_callback (widget_class, on_save_table);
  gtk_widget_class_bind_template_callback (widget_class, on_save_mesh);
}

static void
mt_workspace_panel_init (MtWorkspacePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->job = mt_workspace_job_new (mt_panel_refresh, self);
  gtk_drawing_area_set_draw_func (self->ramp, draw_ramp, NULL, NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (on_unmap), NULL);
}

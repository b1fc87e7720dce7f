#include "editor/panels/review-panel.h"

#include "editor/jobs/articulating.h"
#include "editor/panels/review-row.h"
#include "editor/panels/words.h"
#include "render/proposal-view.h"

#define SECONDS_A_SWING 1.8

struct _MtReviewPanel {
  MtPanel parent_instance;

  GtkLabel *summary;
  GtkListBox *list;
  GtkButton *strays;
  GtkLabel *loops;
  GtkWidget *split;
  GtkToggleButton *pick_axis;
  GtkWidget *accept;

  guint listed; /* The review's serial, or 0. */

  guint rocked; /* The link, or 0. */
  gint64 rocked_since;
  guint tick;
};

G_DEFINE_FINAL_TYPE (MtReviewPanel, mt_review_panel, MT_TYPE_PANEL)

static MtReview *
review_of (gpointer self)
{
  return mt_workbench_get_review (mt_panel_get_workbench (self));
}

static const MtProposal *
proposal_of (gpointer self)
{
  return mt_review_get_proposal (review_of (self));
}

static guint
link_of (gpointer row)
{
  return (guint) gtk_list_box_row_get_index (row);
}

static MtReviewRow *
row_of (MtReviewPanel *self, guint link)
{
  return (MtReviewRow *) gtk_list_box_get_row_at_index (self->list, (int) link);
}

static void
close_panel (MtReviewPanel *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.close-task", NULL);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  MtReviewPanel *self = MT_REVIEW_PANEL (widget);
  const double seconds = (double) (g_get_monotonic_time () - self->rocked_since) / G_USEC_PER_SEC;
  g_autoptr (GArray) frames =
    mt_proposal_view_rock (proposal_of (self), review_of (self)->scene, self->rocked,
                           2 * G_PI * seconds / SECONDS_A_SWING);

  mt_workbench_show_frames (mt_panel_get_workbench (self), self, frames);
  return G_SOURCE_CONTINUE;
}

static void
rock (MtReviewPanel *self, guint link)
{
  if (link == self->rocked)
    return;

  if (self->rocked != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);

  self->rocked = link;
  self->rocked_since = g_get_monotonic_time ();
  if (link != 0)
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
  else
    mt_workbench_show_frames (mt_panel_get_workbench (self), self, NULL);
}

static void
on_pointed (MtReviewPanel *self, gboolean is_pointed, MtReviewRow *row)
{
  MtReview *review = review_of (self);

  if (mt_panel_is_refreshing (self) || (!is_pointed && review->pointed != link_of (row)))
    return;

  review->pointed = is_pointed ? link_of (row) : 0;
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
correct (MtReviewPanel *self, MtCorrectionKind kind, guint link)
{
  if (mt_panel_is_shown (self))
    mt_articulating_correct (self, mt_panel_get_workbench (self),
                             (MtCorrection){ .kind = kind, .link = link });
}

/* If the focus went with its button, no key would reach the window any more. */
static void
on_corrected (MtReviewPanel *self, guint kind, MtReviewRow *row)
{
  if (kind != MT_CORRECT_NEXT_AXIS)
    mt_panel_take_focus (self);
  correct (self, (MtCorrectionKind) kind, link_of (row));
}

/* Rows are used again, so that the one under the pointer stays so. */
static void
list_links (MtReviewPanel *self, const MtProposal *proposal)
{
  while (row_of (self, proposal->links->len)) {
    GtkWidget *row = GTK_WIDGET (row_of (self, proposal->links->len));

    if (gtk_widget_get_focus_child (GTK_WIDGET (self->list)) == row)
      mt_panel_take_focus (self);
    gtk_list_box_remove (self->list, row);
  }

  for (guint link = 0; link < proposal->links->len; link++) {
    if (!row_of (self, link)) {
      GtkWidget *row = g_object_new (MT_TYPE_REVIEW_ROW, NULL);

      g_signal_connect_swapped (row, "pointed", G_CALLBACK (on_pointed), self);
      g_signal_connect_swapped (row, "corrected", G_CALLBACK (on_corrected), self);
      gtk_list_box_append (self->list, row);
    }

    mt_review_row_show (row_of (self, link), proposal, link);
  }
}

/* It takes @paints. */
static void
set_paints (MtReviewPanel *self, GArray *paints)
{
  MtView *view = mt_workbench_get_view (mt_panel_get_workbench (self));

  g_clear_pointer (&view->paints, g_array_unref);
  view->paints = paints;
  mt_workbench_redraw (mt_panel_get_workbench (self));
}

static void
show_proposal (MtReviewPanel *self, const MtProposal *proposal)
{
  const guint n_strays = proposal->strays->len;
  g_autofree char *summary = mt_words_proposal (proposal);
  g_autofree char *strays = g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "%u body is in no link", "%u bodies are in no link", n_strays),
    n_strays);
  g_autofree char *loops = mt_proposal_describe_loops (proposal);

  gtk_label_set_label (self->summary, summary);
  gtk_label_set_label (self->loops, loops ? loops : "");
  gtk_widget_set_visible (GTK_WIDGET (self->loops), loops != NULL);
  gtk_button_set_label (self->strays, strays);
  gtk_widget_set_visible (GTK_WIDGET (self->strays), n_strays > 0);
  list_links (self, proposal);
  set_paints (self, mt_proposal_view_paint (proposal, review_of (self)->scene));
}

static void
show_selection (MtReviewPanel *self, const MtProposal *proposal)
{
  const GArray *selection = mt_workbench_get_selection (mt_panel_get_workbench (self));
  const gboolean may_move = !review_of (self)->wants_axis;
  g_autofree guint *counts = g_new0 (guint, proposal->links->len);

  for (guint i = 0; i < selection->len; i++) {
    const guint link = mt_proposal_find_link (proposal, g_array_index (selection, MtPartId, i));

    if (link != MT_NO_LINK)
      counts[link]++;
  }

  for (guint link = 0; link < proposal->links->len; link++)
    mt_review_row_show_selection (row_of (self, link), counts[link] > 0,
                                  may_move && counts[link] < selection->len);
  gtk_widget_set_sensitive (self->split, may_move && selection->len > 0);
}

static void
refresh (MtPanel *panel)
{
  MtReviewPanel *self = MT_REVIEW_PANEL (panel);
  MtReview *review = review_of (self);

  /* A proposal says nothing of another revision. */
  if (review->scene != mt_workbench_get_revision (mt_panel_get_workbench (self))) {
    close_panel (self);
    return;
  }

  if (self->listed != review->serial)
    show_proposal (self, proposal_of (self));

  self->listed = review->serial;
  show_selection (self, proposal_of (self));
  gtk_toggle_button_set_active (self->pick_axis, review->wants_axis);
  gtk_widget_set_can_target (GTK_WIDGET (self->list), !review->is_busy);
  gtk_widget_set_sensitive (self->accept, !review->is_busy);
  rock (self, review->pointed);
}

static void
select_parts (MtReviewPanel *self, const GArray *parts)
{
  mt_workbench_set_selection (mt_panel_get_workbench (self), (const MtPartId *) parts->data,
                              parts->len);
}

/* While an axis is wanted, a row names one of the two links. */
static void
on_row_activated (MtReviewPanel *self, GtkListBoxRow *row)
{
  const GArray *parts = mt_proposal_get_link (proposal_of (self), link_of (row))->parts;

  if (review_of (self)->wants_axis)
    mt_workbench_select_more (mt_panel_get_workbench (self), parts);
  else
    select_parts (self, parts);
}

static void
on_strays (MtReviewPanel *self)
{
  if (mt_panel_is_shown (self))
    select_parts (self, proposal_of (self)->strays);
}

static void
on_split (MtReviewPanel *self)
{
  mt_panel_take_focus (self);
  correct (self, MT_CORRECT_SPLIT, 0);
}

static void
on_pick_axis (MtReviewPanel *self)
{
  if (mt_panel_is_refreshing (self))
    return;

  review_of (self)->wants_axis = gtk_toggle_button_get_active (self->pick_axis);
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
on_discard (MtReviewPanel *self)
{
  close_panel (self);
  mt_review_clear (review_of (self));
}

static void
on_accept (MtReviewPanel *self)
{
  if (!mt_panel_is_shown (self))
    return;

  mt_articulating_accept (self, mt_panel_get_workbench (self));
  close_panel (self);
}

static void
set_open (MtReviewPanel *self, gboolean is_open)
{
  MtReview *review = review_of (self);

  review->is_open = is_open;
  review->wants_axis = FALSE;
  review->pointed = 0;
  mt_workbench_notify (mt_panel_get_workbench (self));
}

static void
mt_review_panel_map (GtkWidget *widget)
{
  set_open (MT_REVIEW_PANEL (widget), TRUE);

  GTK_WIDGET_CLASS (mt_review_panel_parent_class)->map (widget);
}

static void
mt_review_panel_unmap (GtkWidget *widget)
{
  MtReviewPanel *self = MT_REVIEW_PANEL (widget);

  GTK_WIDGET_CLASS (mt_review_panel_parent_class)->unmap (widget);

  self->listed = 0;
  rock (self, 0);
  set_paints (self, NULL);
  set_open (self, FALSE);
}

static void
mt_review_panel_class_init (MtReviewPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = mt_review_panel_map;
  widget_class->unmap = mt_review_panel_unmap;
  MT_PANEL_CLASS (klass)->tool = "review";
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("review-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtReviewPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, MtReviewPanel, list);
  gtk_widget_class_bind_template_child (widget_class, MtReviewPanel, strays);
  gtk_widget_class_bind_template_child (widget_class, MtReviewPanel, loops);
  gtk_widget_class_bind_template_child (widget_class, MtReviewPanel, split);
  gtk_widget_class_bind_template_child (widget_class, MtReviewPanel, pick_axis);
  gtk_widget_class_bind_template_child (widget_class, MtReviewPanel, accept);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_strays);
  gtk_widget_class_bind_template_callback (widget_class, on_split);
  gtk_widget_class_bind_template_callback (widget_class, on_pick_axis);
  gtk_widget_class_bind_template_callback (widget_class, on_discard);
  gtk_widget_class_bind_template_callback (widget_class, on_accept);
}

static void
mt_review_panel_init (MtReviewPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  mt_panel_set_first_focus (self, self->accept);
}

#include "editor/panels/review-row.h"

#include "editor/jobs/articulating.h"
#include "editor/panels/panel.h"
#include "editor/panels/words.h"
#include "editor/widgets/accessible.h"
#include "render/proposal-view.h"

/* A joint that is less sure than this is marked, to be looked at. */
#define DOUBTFUL 0.6

struct _MtReviewRow {
  GtkListBoxRow parent_instance;

  GtkDrawingArea *swatch;
  GtkLabel *name;
  GtkLabel *bodies;
  GtkWidget *move;
  GtkWidget *next;
  GtkLabel *place;
  GtkWidget *base;
  GtkWidget *reject;
  GtkLabel *joint;
  GtkLabel *confidence;
  GtkLabel *evidence;

  MtColour colour;
};

G_DEFINE_FINAL_TYPE (MtReviewRow, mt_review_row, GTK_TYPE_LIST_BOX_ROW)

enum {
  POINTED,
  CORRECTED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const MtColour colour = MT_REVIEW_ROW (data)->colour;

  cairo_set_source_rgb (cr, colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0);
  cairo_paint (cr);
}

/* @format takes @name. */
static void
explain (GtkWidget *button, const char *format, const char *name)
{
  g_autofree char *text = g_strdup_printf (format, name);

  gtk_widget_set_tooltip_text (button, text);
  mt_accessible_name (button, text);
}

static char *
describe_joint (const MtProposal *proposal, const MtProposedJoint *joint)
{
  const MtJointType type = mt_proposed_joint_get_chosen (joint)->type;
  g_autofree char *summary = g_strdup_printf (_ ("%s, on %s"), mt_words_joint_type (type),
                                              mt_proposal_get_link (proposal, joint->parent)->name);

  if (!mt_joint_type_has_limits (type))
    return g_steal_pointer (&summary);

  const MtSpan limits = { ceil (mt_joint_type_to_user (type, joint->limits.from) - 1e-6),
                          floor (mt_joint_type_to_user (type, joint->limits.to) + 1e-6) };
  g_autofree char *from = mt_joint_type_format (type, mt_joint_type_from_user (type, limits.from));
  g_autofree char *to = mt_joint_type_format (type, mt_joint_type_from_user (type, limits.to));

  /* Translators: a joint and its limits, as in "Revolute, on base, -90° to 45°". */
  return g_strdup_printf (_ ("%s, %s to %s"), summary, from, to);
}

static void
show_joint (MtReviewRow *self, const MtProposal *proposal, const MtProposedJoint *joint)
{
  const MtJointCandidate *chosen = mt_proposed_joint_get_chosen (joint);
  g_autofree char *text = describe_joint (proposal, joint);
  g_autofree char *sureness =
    g_strdup_printf (_ ("%d%% sure"), (int) round (100 * chosen->confidence));
  g_autofree char *place = g_strdup_printf ("%u/%u", joint->chosen + 1, joint->candidates->len);

  gtk_label_set_label (self->joint, text);
  gtk_label_set_label (self->confidence, sureness);
  gtk_widget_set_css_classes (
    GTK_WIDGET (self->confidence),
    (const char *[]){ "confidence", chosen->confidence < DOUBTFUL ? "warning" : "success", NULL });
  gtk_label_set_label (self->evidence, chosen->evidence);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->evidence), chosen->evidence);

  gtk_label_set_label (self->place, place);
  explain (self->next, _ ("Next Axis for %s"), joint->name);
  explain (self->reject, _ ("Reject %s"), joint->name);
  gtk_widget_set_visible (self->next, joint->candidates->len > 1);
}

void
mt_review_row_show (MtReviewRow *self, const MtProposal *proposal, guint link)
{
  const MtProposedLink *own = mt_proposal_get_link (proposal, link);
  g_autofree char *bodies = mt_words_bodies (own->parts->len);
  GtkWidget *const of_joint[] = { self->next, self->base, self->reject,
                                  GTK_WIDGET (self->confidence), GTK_WIDGET (self->evidence) };

  self->colour = mt_proposal_view_colour (proposal, link);
  gtk_widget_queue_draw (GTK_WIDGET (self->swatch));
  gtk_label_set_label (self->name, own->name);
  gtk_label_set_label (self->bodies, bodies);
  mt_accessible_name (GTK_WIDGET (self), own->name);
  explain (self->move, _ ("Move the Selection to %s"), own->name);
  explain (self->base, _ ("Make %s the Base"), own->name);

  for (gsize i = 0; i < G_N_ELEMENTS (of_joint); i++)
    gtk_widget_set_visible (of_joint[i], link > 0);

  if (link > 0)
    show_joint (self, proposal, mt_proposal_get_joint (proposal, link - 1));
  else
    gtk_label_set_label (self->joint, proposal->is_mobile ? _ ("The base, free to move")
                                                          : _ ("The base, which stands firm"));
}

void
mt_review_row_show_selection (MtReviewRow *self, gboolean has_some, gboolean lacks_some)
{
  (has_some ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self),
                                                                       "holds-selection");
  gtk_widget_set_visible (self->move, lacks_some);
  gtk_widget_set_visible (GTK_WIDGET (self->bodies), !lacks_some);
}

static void
on_enter (MtReviewRow *self)
{
  g_signal_emit (self, signals[POINTED], 0, TRUE);
}

static void
on_leave (MtReviewRow *self)
{
  g_signal_emit (self, signals[POINTED], 0, FALSE);
}

static void
on_button (MtReviewRow *self, GtkWidget *button)
{
  GtkWidget *const buttons[] = { [MT_CORRECT_REJECT] = self->reject,
                                 [MT_CORRECT_NEXT_AXIS] = self->next,
                                 [MT_CORRECT_BASE] = self->base,
                                 [MT_CORRECT_MOVE] = self->move };

  for (guint kind = 0; kind < G_N_ELEMENTS (buttons); kind++)
    if (buttons[kind] == button)
      g_signal_emit (self, signals[CORRECTED], 0, kind);
}

static void
mt_review_row_class_init (MtReviewRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  signals[POINTED] = g_signal_new ("pointed", MT_TYPE_REVIEW_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  signals[CORRECTED] = g_signal_new ("corrected", MT_TYPE_REVIEW_ROW, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("review-row"));
  gtk_widget_class_bind_template_child (widget_class, MtReviewRow, swatch);
  gtk_widget_class_bind_template_child (widget_class, MtReviewRow, name);
  gtk_widget_class_bind_template_child (widget_class, MtReviewRow, bodies);
  gtk_widget_class_bind_template_child (widget_class, MtReviewRow, move);
  gtk_widget_class_bind_template_child (widget_class, MtReviewRow, next);
  gtk_widget_class_bind_template_child (widget_class, MtReviewRow, place);
  gtk_widget_class_bind_template_child (widget_class, MtReviewRow, base);
  gtk_widget_class_bind_template_child (widget_class, MtReviewRow, reject);
  gtk_widget_class_bind_template_child (widget_class, MtReviewRow, joint);
  gtk_widget_class_bind_template_child (widget_class, MtReviewRow, confidence);
  gtk_widget_class_bind_template_child (widget_class, MtReviewRow, evidence);
  gtk_widget_class_bind_template_callback (widget_class, on_enter);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_button);
}

static void
mt_review_row_init (MtReviewRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->swatch, draw_swatch, self, NULL);
}

#include "editor/panels/joints-panel.h"

#include "editor/panels/collisions-panel.h"
#include "editor/panels/poses-panel.h"
#include "editor/panels/words.h"
#include "editor/state/editing.h"
#include "editor/widgets/joint-slider.h"
#include "model/chains.h"
#include "model/compare.h"
#include "model/compound.h"

struct _MtJointsPanel {
  MtPanel parent_instance;

  GtkStack *stack;
  GtkBox *chains;
  GtkPopover *poses;
  AdwBin *collisions;

  MtScene *listed;
  GPtrArray *sliders;
};

G_DEFINE_FINAL_TYPE (MtJointsPanel, mt_joints_panel, MT_TYPE_PANEL)

static void
on_moved (MtJointsPanel *self, double value, MtJointSlider *slider)
{
  const MtPartId id = mt_joint_slider_get_part (slider);

  if (mt_panel_is_refreshing (self))
    return;

  /* The link that is driven is the one whose limits and contacts are shown. */
  mt_workbench_select (mt_panel_get_workbench (self), id);
  mt_workbench_drive (mt_panel_get_workbench (self), id, value, slider);
}

static void
on_settled (MtJointsPanel *self)
{
  mt_document_end_gesture (mt_workbench_get_document (mt_panel_get_workbench (self)));
}

/* If one begins at that place in the chain. */
static void
add_compound_title (GtkBox *card, const MtScene *scene, const MtChain *chain, guint index)
{
  for (guint i = index; i < MIN (chain->parts->len, index + MT_MOST_STEPS); i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (chain->parts, MtPartId, i));
    g_autofree char *title =
      mt_scene_get_compound (scene, part).count == i - index + 1
        ? g_strjoin (" · ", part->joint.compound_name, mt_words_joint_of (scene, part), NULL)
        : NULL;

    if (title)
      gtk_box_append (card,
                      g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0F, "margin-start",
                                    10, "margin-top", 6, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                    "css-classes", (const char *[]){ "heading", NULL }, NULL));
  }
}

static void
add_chain (MtJointsPanel *self, const MtScene *scene, const MtChain *chain)
{
  GtkWidget *heading = g_object_new (GTK_TYPE_LABEL, "label", chain->title, "xalign", 0.0F,
                                     "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  GtkWidget *card = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_add_css_class (heading, "section-title");
  gtk_widget_add_css_class (card, "card");
  gtk_box_append (self->chains, heading);
  gtk_box_append (self->chains, card);

  for (guint i = 0; i < chain->parts->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (chain->parts, MtPartId, i));
    MtJointSlider *slider = mt_joint_slider_new (part);

    add_compound_title (GTK_BOX (card), scene, chain, i);
    g_signal_connect_swapped (slider, "moved", G_CALLBACK (on_moved), self);
    g_signal_connect_swapped (slider, "settled", G_CALLBACK (on_settled), self);
    g_ptr_array_add (self->sliders, slider);
    gtk_box_append (GTK_BOX (card), GTK_WIDGET (slider));
  }
}

static void
list_chains (MtJointsPanel *self, const MtScene *scene)
{
  g_autoptr (GPtrArray) chains = mt_scene_list_chains (scene);

  g_ptr_array_set_size (self->sliders, 0);
  while (gtk_widget_get_first_child (GTK_WIDGET (self->chains)))
    gtk_box_remove (self->chains, gtk_widget_get_first_child (GTK_WIDGET (self->chains)));

  for (guint i = 0; i < chains->len; i++)
    add_chain (self, scene, g_ptr_array_index (chains, i));

  gtk_stack_set_visible_child_name (self->stack, chains->len > 0 ? "joints" : "nothing");
}

static void
refresh (MtPanel *panel)
{
  MtJointsPanel *self = MT_JOINTS_PANEL (panel);
  const MtScene *scene = mt_workbench_get_scene (mt_panel_get_workbench (self));

  if (!self->listed || !mt_scene_has_same_structure (scene, self->listed))
    list_chains (self, scene);
  mt_scene_advance (&self->listed, mt_scene_ref (scene));

  for (guint i = 0; i < self->sliders->len; i++)
    mt_joint_slider_set_value (
      self->sliders->pdata[i],
      mt_scene_get_value (scene, mt_joint_slider_get_part (self->sliders->pdata[i])));
}

static void
mt_joints_panel_constructed (GObject *object)
{
  MtJointsPanel *self = MT_JOINTS_PANEL (object);

  G_OBJECT_CLASS (mt_joints_panel_parent_class)->constructed (object);
  gtk_popover_set_child (self->poses, g_object_new (MT_TYPE_POSES_PANEL, "workbench",
                                                    mt_panel_get_workbench (self), NULL));
  mt_panel_nest (self, self->collisions, MT_TYPE_COLLISIONS_PANEL);
}

static void
mt_joints_panel_finalize (GObject *object)
{
  MtJointsPanel *self = MT_JOINTS_PANEL (object);

  g_clear_pointer (&self->listed, mt_scene_unref);
  g_ptr_array_unref (self->sliders);

  G_OBJECT_CLASS (mt_joints_panel_parent_class)->finalize (object);
}

static void
mt_joints_panel_class_init (MtJointsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = mt_joints_panel_constructed;
  G_OBJECT_CLASS (klass)->finalize = mt_joints_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("joints-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtJointsPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, MtJointsPanel, chains);
  gtk_widget_class_bind_template_child (widget_class, MtJointsPanel, poses);
  gtk_widget_class_bind_template_child (widget_class, MtJointsPanel, collisions);
}

static void
mt_joints_panel_init (MtJointsPanel *self)
{
  self->sliders = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

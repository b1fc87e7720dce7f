#include "editor/panels/collisions-panel.h"

#include "contact/contacts.h"
#include "editor/jobs/slow-edit.h"
#include "editor/state/editing.h"
#include "editor/widgets/accessible.h"
#include "editor/widgets/number-field.h"
#include "model/allowed.h"
#include "model/solids.h"

#define MOST_ROWS 100

struct _MtCollisionsPanel {
  MtPanel parent_instance;

  GtkWidget *light;
  GtkLabel *summary;
  GtkLabel *note;
  GtkWidget *options;
  GtkWidget *scroller;
  GtkBox *colliding;
  GtkCheckButton *adjacent;
  GtkCheckButton *has_floor;
  MtNumberField *floor;
  GtkWidget *allowed_box;
  GtkBox *allowed;

  char *listed[2]; /* What each list says, so that it is rebuilt only when that changes. */
};

G_DEFINE_FINAL_TYPE (MtCollisionsPanel, mt_collisions_panel, MT_TYPE_PANEL)

static MtCheckFlags
get_flags (MtCollisionsPanel *self)
{
  return gtk_check_button_get_active (self->adjacent) ? MT_CHECK_ADJACENT : 0;
}

static GtkWidget *
row_new (const MtScene *scene, MtPartPair pair, gboolean allowed)
{
  g_autofree char *names = mt_collision_describe (scene, pair);
  g_autofree char *purpose =
    g_strdup_printf (allowed ? _ ("Test %s again") : _ ("Allow %s to overlap"), names);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *button = g_object_new (
    GTK_TYPE_BUTTON, "label", allowed ? _ ("Test Again") : _ ("Allow"), "tooltip-text", purpose,
    "valign", GTK_ALIGN_CENTER, "visible", pair.first != MT_NO_PART, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "(uu)", pair.first, pair.second);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button),
                                  allowed ? "edit.disallow" : "edit.allow");
  mt_accessible_name (button, purpose);

  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", names, "xalign", 0.0F,
                                               "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                                               PANGO_WRAP_WORD_CHAR, "max-width-chars", 30, NULL));
  gtk_box_append (GTK_BOX (row), button);
  return row;
}

static void
show_pairs (MtCollisionsPanel *self, const MtScene *scene, const GArray *pairs, gboolean allowed)
{
  GtkBox *list = allowed ? self->allowed : self->colliding;
  const guint count = MIN (pairs->len, MOST_ROWS);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < count; i++) {
    const MtPartPair pair = g_array_index (pairs, MtPartPair, i);
    g_autofree char *names = mt_collision_describe (scene, pair);

    g_string_append_printf (text, "%u %u %s\n", pair.first, pair.second, names);
  }

  if (g_strcmp0 (text->str, self->listed[allowed]) == 0)
    return;

  g_free (self->listed[allowed]);
  self->listed[allowed] = g_strdup (text->str);

  /* If the focus went with a row, no key would reach the window any more. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (list)))
    gtk_widget_grab_focus (allowed ? GTK_WIDGET (self->adjacent) : self->options);

  while (gtk_widget_get_first_child (GTK_WIDGET (list)))
    gtk_box_remove (list, gtk_widget_get_first_child (GTK_WIDGET (list)));
  for (guint i = 0; i < count; i++)
    gtk_box_append (list, row_new (scene, g_array_index (pairs, MtPartPair, i), allowed));
}

/* The contacts lag behind the scene, and may name parts that it has lost. */
static GArray *
list_colliding (const MtScene *scene, const GArray *contacts)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));

  for (guint i = 0; contacts && i < contacts->len; i++) {
    const MtPartContact *found = &g_array_index (contacts, MtPartContact, i);
    const MtPartPair pair = mt_part_pair (found->moving, found->other);

    if (found->contact.state == MT_CONTACT_COLLIDING && mt_scene_get_part (scene, pair.second) &&
        (pair.first == MT_NO_PART || mt_scene_get_part (scene, pair.first)))
      g_array_append_val (pairs, pair);
  }

  return pairs;
}

static void
show_summary (MtCollisionsPanel *self, const MtScene *scene, guint count)
{
  const gboolean whole = mt_scene_check_solids (scene, NULL);
  const char *otherwise = whole ? _ ("No collisions") : _ ("Missing meshes are not tested");
  const char *state = whole ? "clear" : "near";
  g_autofree char *found =
    g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u collision", "%u collisions", count), count);
  g_autofree char *note = mt_scene_describe_solids (scene);

  gtk_label_set_label (self->note, note ? note : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->note), note);
  gtk_widget_set_visible (GTK_WIDGET (self->note), note != NULL);
  gtk_label_set_label (self->summary, count > 0 ? found : otherwise);
  gtk_widget_set_css_classes (
    self->light, (const char *[]){ "state-light", count > 0 ? "colliding" : state, NULL });
}

static void
refresh (MtPanel *panel)
{
  MtCollisionsPanel *self = MT_COLLISIONS_PANEL (panel);
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_scene (workbench);
  g_autoptr (GArray) pairs = list_colliding (scene, mt_workbench_get_view (workbench)->contacts);
  const MtSettings settings = mt_scene_get_settings (scene);

  gtk_check_button_set_active (self->has_floor, settings.has_floor);
  gtk_widget_set_sensitive (GTK_WIDGET (self->floor), settings.has_floor);
  mt_number_field_set_value (self->floor, settings.floor);

  show_summary (self, scene, pairs->len);
  show_pairs (self, scene, pairs, FALSE);
  show_pairs (self, scene, mt_scene_get_allowed (scene), TRUE);
  gtk_widget_set_visible (self->scroller, pairs->len > 0);
  gtk_widget_set_visible (self->allowed_box, mt_scene_get_allowed (scene)->len > 0);
}

static void
update_scope (MtCollisionsPanel *self)
{
  mt_workbench_set_scope (mt_panel_get_workbench (self),
                          (MtContactScope){ TRUE, get_flags (self) });
}

static void
on_floor (MtCollisionsPanel *self, double height)
{
  mt_workbench_set_floor (mt_panel_get_workbench (self),
                          gtk_check_button_get_active (self->has_floor), height);
}

static void
on_has_floor (MtCollisionsPanel *self)
{
  const MtScene *scene = mt_workbench_get_revision (mt_panel_get_workbench (self));

  if (!mt_panel_is_refreshing (self))
    on_floor (self, mt_scene_get_settings (scene).floor);
}

static void
allow_all (gpointer self, MtWorkbench *workbench, MtRun *run)
{
  if (!mt_workbench_commit (workbench, run, NULL))
    return;

  const guint count =
    json_array_get_length (json_object_get_array_member (run->last->json, "pairs"));

  if (count == 0)
    mt_workbench_tell (workbench, "%s", _ ("No pair collides in nearly every pose."));
  else
    mt_workbench_tell_with_undo (
      workbench, g_dngettext (GETTEXT_PACKAGE, "Allowed %u pair", "Allowed %u pairs", count),
      count);
}

static void
on_suggest (MtCollisionsPanel *self)
{
  g_autoptr (MtScript) script = mt_script_new ();

  mt_script_add (script, NULL,
                 get_flags (self) ? "allow --suggest --save --adjacent" : "allow --suggest --save");
  gtk_menu_button_popdown (GTK_MENU_BUTTON (self->options));
  mt_slow_edit_start (self, mt_panel_get_workbench (self), _ ("Working…"), mt_run_new (script, 0),
                      allow_all);
}

static void
on_unmap (MtCollisionsPanel *self)
{
  mt_workbench_set_scope (mt_panel_get_workbench (self), (MtContactScope){ 0 });
}

static void
mt_collisions_panel_finalize (GObject *object)
{
  MtCollisionsPanel *self = MT_COLLISIONS_PANEL (object);

  g_free (self->listed[0]);
  g_free (self->listed[1]);

  G_OBJECT_CLASS (mt_collisions_panel_parent_class)->finalize (object);
}

static void
mt_collisions_panel_class_init (MtCollisionsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_collisions_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("collisions-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtCollisionsPanel, light);
  gtk_widget_class_bind_template_child (widget_class, MtCollisionsPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, MtCollisionsPanel, note);
  gtk_widget_class_bind_template_child (widget_class, MtCollisionsPanel, options);
  gtk_widget_class_bind_template_child (widget_class, MtCollisionsPanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, MtCollisionsPanel, colliding);
  gtk_widget_class_bind_template_child (widget_class, MtCollisionsPanel, adjacent);
  gtk_widget_class_bind_template_child (widget_class, MtCollisionsPanel, has_floor);
  gtk_widget_class_bind_template_child (widget_class, MtCollisionsPanel, floor);
  gtk_widget_class_bind_template_child (widget_class, MtCollisionsPanel, allowed_box);
  gtk_widget_class_bind_template_child (widget_class, MtCollisionsPanel, allowed);
  gtk_widget_class_bind_template_callback (widget_class, update_scope);
  gtk_widget_class_bind_template_callback (widget_class, on_floor);
  gtk_widget_class_bind_template_callback (widget_class, on_has_floor);
  gtk_widget_class_bind_template_callback (widget_class, on_suggest);
}

static void
mt_collisions_panel_init (MtCollisionsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  g_signal_connect_after (self, "map", G_CALLBACK (update_scope), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (on_unmap), NULL);
}

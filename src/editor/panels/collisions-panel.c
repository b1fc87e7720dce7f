#include "editor/panels/collisions-panel.h"

#include "contact/contacts.h"
#include "editor/jobs/slow-edit.h"
#include "editor/state/editing.h"
#include "editor/widgets/accessible.h"
#include "editor/widgets/fold.h"
#include "editor/widgets/number-field.h"
#include "model/allowed.h"
#include "model/solids.h"
#include "ops/recording.h"

typedef enum {
  LIST_CAUSED,
  LIST_DESIGNED,
  LIST_ALLOWED,
  N_LISTS,
} ListKind;

typedef struct {
  MtPartPair pair;
  double depth; /* 0 if it is not known. */
} Overlap;

typedef struct {
  const MtScene *scene;
  ListKind kind;
  GArray *overlaps;
} List;

struct _MtCollisionsPanel {
  MtPanel parent_instance;

  GtkWidget *light;
  GtkLabel *summary;
  GtkLabel *note;
  GtkWidget *options;
  GtkWidget *scroller;
  MtFold *caused;
  MtFold *designed;
  GtkCheckButton *adjacent;
  GtkCheckButton *has_floor;
  MtNumberField *floor;
  GtkWidget *allowed_box;
  MtFold *allowed;

  char *listed[N_LISTS]; /* What each list says, so that it is rebuilt only when that changes. */
};

G_DEFINE_FINAL_TYPE (MtCollisionsPanel, mt_collisions_panel, MT_TYPE_PANEL)

static MtCheckFlags
get_flags (MtCollisionsPanel *self)
{
  return gtk_check_button_get_active (self->adjacent) ? MT_CHECK_ADJACENT : 0;
}

static GtkWidget *
row_new (gpointer data, guint index)
{
  const List *list = data;
  const gboolean allowed = list->kind == LIST_ALLOWED;
  const MtPartPair pair = mt_part_pair_at (list->overlaps, index);
  g_autofree char *names = mt_collision_describe (list->scene, pair);
  g_autofree char *text =
    mt_overlap_describe (list->scene, pair, g_array_index (list->overlaps, Overlap, index).depth);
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

  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F,
                                               "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                                               PANGO_WRAP_WORD_CHAR, "max-width-chars", 30, NULL));
  gtk_box_append (GTK_BOX (row), button);
  return row;
}

/* The contacts lag behind the scene, and may name parts that it has lost. */
static GArray *
list_overlaps (MtCollisionsPanel *self, const MtScene *scene, ListKind kind)
{
  const GArray *contacts = mt_workbench_get_view (mt_panel_get_workbench (self))->contacts;
  const GArray *allowed = mt_scene_get_allowed (scene);
  GArray *overlaps = g_array_new (FALSE, FALSE, sizeof (Overlap));

  for (guint i = 0; kind == LIST_ALLOWED && i < allowed->len; i++)
    g_array_append_vals (overlaps, &(Overlap){ mt_part_pair_at (allowed, i), 0 }, 1);

  for (guint i = 0; kind != LIST_ALLOWED && contacts && i < contacts->len; i++) {
    const MtPartContact *found = &g_array_index (contacts, MtPartContact, i);
    const MtPartPair pair = mt_part_pair (found->moving, found->other);

    if (found->contact.state == MT_CONTACT_COLLIDING &&
        found->is_designed == (kind == LIST_DESIGNED) && mt_scene_get_part (scene, pair.second) &&
        (pair.first == MT_NO_PART || mt_scene_get_part (scene, pair.first)))
      g_array_append_vals (overlaps, &(Overlap){ pair, found->contact.depth }, 1);
  }

  return overlaps;
}

/* Returns how many pairs it has. */
static guint
show_list (MtCollisionsPanel *self, const MtScene *scene, ListKind kind)
{
  MtFold *const folds[] = { self->caused, self->designed, self->allowed };
  const char *const titles[] = { _ ("Pairs that collide"), _ ("Overlaps as designed"),
                                 _ ("Allowed pairs") };
  g_autoptr (GArray) overlaps = list_overlaps (self, scene, kind);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < overlaps->len; i++) {
    const Overlap overlap = g_array_index (overlaps, Overlap, i);
    g_autofree char *line = mt_overlap_describe (scene, overlap.pair, overlap.depth);

    g_string_append_printf (text, "%u %u %s\n", overlap.pair.first, overlap.pair.second, line);
  }

  if (g_strcmp0 (text->str, self->listed[kind]) != 0)
    mt_fold_show (folds[kind],
                  (MtFoldContent){
                    .title = titles[kind],
                    .always_folded = kind == LIST_DESIGNED,
                    .count = overlaps->len,
                    .row_new = row_new,
                    .data = &(List){ scene, kind, overlaps },
                    .heir = kind == LIST_ALLOWED ? GTK_WIDGET (self->adjacent) : self->options,
                  });

  g_free (self->listed[kind]);
  self->listed[kind] = g_strdup (text->str);
  return overlaps->len;
}

static void
show_summary (MtCollisionsPanel *self, const MtScene *scene, guint count, guint n_designed)
{
  const gboolean whole = mt_scene_check_solids (scene, NULL);
  const char *none = n_designed > 0 ? _ ("No new collisions") : _ ("No collisions");
  const char *otherwise = whole ? none : _ ("Missing meshes are not tested");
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
  const guint n_caused = show_list (self, scene, LIST_CAUSED);
  const guint n_designed = show_list (self, scene, LIST_DESIGNED);
  const MtSettings settings = mt_scene_get_settings (scene);

  gtk_check_button_set_active (self->has_floor, settings.has_floor);
  gtk_widget_set_sensitive (GTK_WIDGET (self->floor), settings.has_floor);
  mt_number_field_set_value (self->floor, settings.floor);

  show_summary (self, scene, n_caused, n_designed);
  gtk_widget_set_visible (self->scroller, n_caused + n_designed > 0);
  gtk_widget_set_visible (self->allowed_box, show_list (self, scene, LIST_ALLOWED) > 0);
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
on_allow_designed (MtCollisionsPanel *self)
{
  MtWorkbench *workbench = mt_panel_get_workbench (self);
  const MtScene *scene = mt_workbench_get_revision (workbench);
  g_autoptr (GArray) overlaps = list_overlaps (self, scene, LIST_DESIGNED);
  g_autoptr (MtScript) script = mt_script_new ();

  mt_record_allowed (script, scene, overlaps);
  mt_workbench_run (workbench, script, NULL);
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

  for (int kind = 0; kind < N_LISTS; kind++)
    g_free (self->listed[kind]);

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
  gtk_widget_class_bind_template_child (widget_class, MtCollisionsPanel, caused);
  gtk_widget_class_bind_template_child (widget_class, MtCollisionsPanel, designed);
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

  g_signal_connect_swapped (mt_fold_add_button (self->designed, _ ("Allow All")), "clicked",
                            G_CALLBACK (on_allow_designed), self);
  g_signal_connect_after (self, "map", G_CALLBACK (update_scope), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (on_unmap), NULL);
}

#include "editor/panels/groups-panel.h"

#include "editor/state/editing.h"
#include "editor/widgets/accessible.h"
#include "kinematics/planning-groups.h"
#include "model/ids.h"

struct _MtGroupsPanel {
  MtPanel parent_instance;

  GtkBox *list;
  GtkWidget *make;

  MtScene *listed;
  GArray *groups;
};

G_DEFINE_FINAL_TYPE (MtGroupsPanel, mt_groups_panel, MT_TYPE_PANEL)

/* A row is named as its group. */
static const MtPlanningGroup *
group_of (MtGroupsPanel *self, GtkWidget *widget)
{
  return mt_planning_groups_get (self->groups,
                                 gtk_widget_get_name (gtk_widget_get_parent (widget)));
}

static void
on_rename (MtGroupsPanel *self, GtkWidget *entry)
{
  mt_workbench_do (mt_panel_get_workbench (self), "limb %s --rename=%s",
                   group_of (self, entry)->name, gtk_editable_get_text (GTK_EDITABLE (entry)));
}

static void
on_select (MtGroupsPanel *self, GtkWidget *button)
{
  const MtPlanningGroup *group = group_of (self, button);
  g_autoptr (GArray) ids = g_array_copy (group->joints);

  if (group->tip != MT_NO_PART)
    mt_ids_add (ids, group->tip);
  mt_workbench_set_selection (mt_panel_get_workbench (self), (const MtPartId *) ids->data,
                              ids->len);
}

static void
on_remove (MtGroupsPanel *self, GtkWidget *button)
{
  mt_workbench_do (mt_panel_get_workbench (self), "limb %s --remove",
                   group_of (self, button)->name);
}

static void
add_to_row (MtGroupsPanel *self, GtkWidget *row, GtkWidget *widget, const char *purpose,
            GCallback act)
{
  g_autofree char *name = g_strdup_printf (purpose, gtk_widget_get_name (row));

  gtk_widget_set_tooltip_text (widget, name);
  mt_accessible_name (widget, name);
  g_signal_connect_swapped (widget, GTK_IS_ENTRY (widget) ? "activate" : "clicked", act, self);
  gtk_box_append (GTK_BOX (row), widget);
}

static GtkWidget *
row_new (MtGroupsPanel *self, const MtPlanningGroup *group)
{
  const guint count = group->joints->len;
  g_autofree char *joints =
    g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u joint", "%u joints", count), count);
  g_autofree char *text =
    group->tip != MT_NO_PART
      ? g_strjoin (" → ", joints, mt_scene_get_part (self->listed, group->tip)->name, NULL)
      : g_strdup (joints);
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "name", group->name, "spacing", 4, NULL);
  GtkWidget *label =
    g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END,
                  "css-classes", (const char *[]){ "unit", NULL }, NULL);

  add_to_row (self, row,
              g_object_new (GTK_TYPE_ENTRY, "text", group->name, "width-chars", 10,
                            "max-width-chars", 10, NULL),
              _ ("Name of %s"), G_CALLBACK (on_rename));
  add_to_row (
    self, row,
    g_object_new (GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, "hexpand", TRUE, NULL),
    _ ("Select %s"), G_CALLBACK (on_select));
  add_to_row (
    self, row,
    g_object_new (GTK_TYPE_BUTTON, "icon-name", "list-remove-symbolic", "has-frame", FALSE, NULL),
    _ ("Remove %s"), G_CALLBACK (on_remove));
  return row;
}

static void
refresh (MtPanel *panel)
{
  MtGroupsPanel *self = MT_GROUPS_PANEL (panel);
  const MtScene *scene = mt_workbench_get_revision (mt_panel_get_workbench (self));

  gtk_widget_set_sensitive (self->make,
                            mt_workbench_get_active (mt_panel_get_workbench (self)) != NULL);
  if (scene == self->listed)
    return;

  mt_scene_advance (&self->listed, mt_scene_ref (scene));
  g_clear_pointer (&self->groups, g_array_unref);
  self->groups = mt_planning_groups_find (scene);

  while (gtk_widget_get_first_child (GTK_WIDGET (self->list)))
    gtk_box_remove (self->list, gtk_widget_get_first_child (GTK_WIDGET (self->list)));
  for (guint i = 0; i < self->groups->len; i++)
    gtk_box_append (self->list, row_new (self, &g_array_index (self->groups, MtPlanningGroup, i)));
}

/* A group of which the whole is selected keeps its name, as when it is given another tip. */
static char *
name_selection (MtGroupsPanel *self, const GArray *selection)
{
  char *name = g_strdup ("group");

  for (guint number = 2; mt_planning_groups_get (self->groups, name); number++) {
    g_free (name);
    name = g_strdup_printf ("group_%u", number);
  }

  for (guint i = self->groups->len; i-- > 0;) {
    const MtPlanningGroup *group = &g_array_index (self->groups, MtPlanningGroup, i);
    gboolean is_whole = TRUE;

    for (guint k = 0; k < group->joints->len; k++)
      is_whole &= mt_ids_contain (selection, g_array_index (group->joints, MtPartId, k));
    if (is_whole) {
      g_free (name);
      name = g_strdup (group->name);
    }
  }

  return name;
}

static void
on_make (MtGroupsPanel *self)
{
  const GArray *selection = mt_workbench_get_selection (mt_panel_get_workbench (self));
  g_autofree char *name = name_selection (self, selection);

  mt_workbench_do (mt_panel_get_workbench (self), "limb %s %L", name, selection);
}

static void
on_reset (MtGroupsPanel *self)
{
  mt_workbench_do (mt_panel_get_workbench (self), "limb --reset");
}

static void
mt_groups_panel_finalize (GObject *object)
{
  MtGroupsPanel *self = MT_GROUPS_PANEL (object);

  g_clear_pointer (&self->listed, mt_scene_unref);
  g_clear_pointer (&self->groups, g_array_unref);

  G_OBJECT_CLASS (mt_groups_panel_parent_class)->finalize (object);
}

static void
mt_groups_panel_class_init (MtGroupsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_groups_panel_finalize;
  MT_PANEL_CLASS (klass)->refresh = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("groups-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtGroupsPanel, list);
  gtk_widget_class_bind_template_child (widget_class, MtGroupsPanel, make);
  gtk_widget_class_bind_template_callback (widget_class, on_make);
  gtk_widget_class_bind_template_callback (widget_class, on_reset);
}

static void
mt_groups_panel_init (MtGroupsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

#include "editor/panels/lab-panel.h"

struct _MtLabPanel {
  MtPanel parent_instance;

  GtkWidget *box;
  GtkLabel *title;
  GtkWidget *invite;
  GtkWidget *leave;
  GtkLabel *problem;
  GtkBox *people;
  GtkScrolledWindow *scroller;
  GtkLabel *chat;
  GtkEditable *line;

  /* What is shown. */
  char *roll;
  GPtrArray *lines;
};

G_DEFINE_FINAL_TYPE (MtLabPanel, mt_lab_panel, MT_TYPE_PANEL)

static MtLabSession *
get_lab (MtLabPanel *self)
{
  return mt_workbench_get_lab (mt_panel_get_workbench (self));
}

/* Markup for @text in a person's colour. */
static char *
paint (guint colour, const char *text)
{
  const MtColour own = mt_person_colour (colour);

  return g_markup_printf_escaped ("<span weight='bold' foreground='#%02x%02x%02x'>%s</span>",
                                  own.red, own.green, own.blue, text);
}

static void
on_follow (MtLabPanel *self, GtkToggleButton *button)
{
  const guint number = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (button), "number"));

  mt_lab_session_follow (get_lab (self), gtk_toggle_button_get_active (button) ? number : 0);
}

static GtkWidget *
follow_button_new (MtLabPanel *self, const MtPerson *person)
{
  g_autofree char *purpose = g_strdup_printf (_ ("Follow the View of %s"), person->name);
  GtkWidget *button = g_object_new (
    GTK_TYPE_TOGGLE_BUTTON, "icon-name", "view-reveal-symbolic", "tooltip-text", purpose, "active",
    person->number == mt_lab_session_get_followed (get_lab (self)), "focus-on-click", FALSE, NULL);

  gtk_widget_add_css_class (button, "flat");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, purpose,
                                  -1);
  g_object_set_data (G_OBJECT (button), "number", GUINT_TO_POINTER (person->number));
  g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_follow), self);
  return button;
}

static GtkWidget *
row_new (MtLabPanel *self, const MtLabView *view, const MtPerson *person)
{
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 6, "height-request", 26, NULL);
  g_autofree char *dot = paint (person->colour, "●");
  const gboolean is_user = person->number == view->number;

  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", dot, "use-markup", TRUE, NULL));
  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", person->name, "ellipsize",
                                     PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (row,
                  g_object_new (GTK_TYPE_LABEL, "label",
                                person->only_watches ? _ ("watching") : (is_user ? _ ("you") : ""),
                                "hexpand", TRUE, "xalign", 0.0F, "css-classes",
                                (const char *[]){ "unit", NULL }, NULL));
  if (!is_user && person->presence.viewpoint.distance > 0)
    gtk_box_append (row, follow_button_new (self, person));
  return GTK_WIDGET (row);
}

/* Their pointers move all the time, so the rows are made only when they would differ. */
static void
show_people (MtLabPanel *self, const MtLabView *view)
{
  g_autoptr (GString) roll = g_string_new (NULL);

  g_string_printf (roll, "%u", mt_lab_session_get_followed (get_lab (self)));
  for (guint i = 0; i < view->people->len; i++) {
    const MtPerson *person = view->people->pdata[i];

    g_string_append_printf (roll, " %u %d %s", person->number,
                            person->presence.viewpoint.distance > 0, person->name);
  }

  if (g_strcmp0 (roll->str, self->roll) == 0)
    return;

  g_free (self->roll);
  self->roll = g_strdup (roll->str);
  while (gtk_widget_get_first_child (GTK_WIDGET (self->people)))
    gtk_box_remove (self->people, gtk_widget_get_first_child (GTK_WIDGET (self->people)));
  for (guint i = 0; i < view->people->len; i++)
    gtk_box_append (self->people, row_new (self, view, view->people->pdata[i]));
}

static void
show_chat (MtLabPanel *self, GPtrArray *lines)
{
  if (lines == self->lines)
    return;

  g_autoptr (GString) markup = g_string_new (NULL);

  for (guint i = 0; i < lines->len; i++) {
    const MtChatLine *line = lines->pdata[i];
    g_autofree char *name = paint (line->colour, line->name);
    g_autofree char *text = g_markup_escape_text (line->text, -1);

    g_string_append_printf (markup, "%s%s %s", i > 0 ? "\n" : "", name, text);
  }

  g_clear_pointer (&self->lines, g_ptr_array_unref);
  self->lines = g_ptr_array_ref (lines);
  gtk_label_set_markup (self->chat, markup->str);
  gtk_widget_set_visible (GTK_WIDGET (self->scroller), lines->len > 0);
}

static void
show_lab (MtLabPanel *self)
{
  const MtLabView *view = mt_lab_session_get_view (get_lab (self));

  gtk_widget_set_visible (self->box, view != NULL);
  if (!view)
    return;

  g_autofree char *title =
    view->group > 0 ? g_strdup_printf (_ ("Group %u"), view->group) : g_strdup (_ ("Lab"));
  g_autofree char *problem = g_strjoin (" ", view->problem, _ ("Trying again…"), NULL);

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->problem, problem);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), view->problem != NULL);
  gtk_widget_set_visible (self->invite, view->right == MT_RIGHT_OWN);
  gtk_widget_set_visible (self->leave, view->right != MT_RIGHT_OWN);
  show_people (self, view);
  show_chat (self, view->chat);
}

static void
on_say (MtLabPanel *self)
{
  g_autofree char *line = g_strstrip (g_strdup (gtk_editable_get_text (self->line)));
  const MtLabView *view = mt_lab_session_get_view (get_lab (self));

  if (!*line || !view || view->problem)
    return;

  mt_lab_session_say (get_lab (self), line);
  gtk_editable_set_text (self->line, "");
}

static gboolean
scroll_down (gpointer adjustment)
{
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
  return G_SOURCE_REMOVE;
}

/* It changes while the label is laid out, when a new value would not be heeded. */
static void
on_chat_grown (GtkAdjustment *adjustment)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, scroll_down, g_object_ref (adjustment), g_object_unref);
}

static void
mt_lab_panel_constructed (GObject *object)
{
  MtLabPanel *self = MT_LAB_PANEL (object);

  G_OBJECT_CLASS (mt_lab_panel_parent_class)->constructed (object);
  g_signal_connect_object (get_lab (self), "changed", G_CALLBACK (show_lab), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (gtk_scrolled_window_get_vadjustment (self->scroller), "notify::upper",
                    G_CALLBACK (on_chat_grown), NULL);
}

static void
mt_lab_panel_finalize (GObject *object)
{
  g_free (MT_LAB_PANEL (object)->roll);
  g_clear_pointer (&MT_LAB_PANEL (object)->lines, g_ptr_array_unref);

  G_OBJECT_CLASS (mt_lab_panel_parent_class)->finalize (object);
}

static void
mt_lab_panel_class_init (MtLabPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = mt_lab_panel_constructed;
  G_OBJECT_CLASS (klass)->finalize = mt_lab_panel_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("lab-panel"));
  gtk_widget_class_bind_template_child (widget_class, MtLabPanel, box);
  gtk_widget_class_bind_template_child (widget_class, MtLabPanel, title);
  gtk_widget_class_bind_template_child (widget_class, MtLabPanel, invite);
  gtk_widget_class_bind_template_child (widget_class, MtLabPanel, leave);
  gtk_widget_class_bind_template_child (widget_class, MtLabPanel, problem);
  gtk_widget_class_bind_template_child (widget_class, MtLabPanel, people);
  gtk_widget_class_bind_template_child (widget_class, MtLabPanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, MtLabPanel, chat);
  gtk_widget_class_bind_template_child (widget_class, MtLabPanel, line);
  gtk_widget_class_bind_template_callback (widget_class, on_say);
}

static void
mt_lab_panel_init (MtLabPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

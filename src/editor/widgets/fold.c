#include "editor/widgets/fold.h"

#include "base/error.h"
#include "editor/panels/panel.h"
#include "editor/widgets/accessible.h"

#define FEW_ROWS 3
#define MOST_ROWS 200

struct _MtFold {
  GtkBox parent_instance;

  GtkBox *heading;
  GtkExpander *expander;
  GtkLabel *title;
  GtkBox *rows;
};

G_DEFINE_FINAL_TYPE (MtFold, mt_fold, GTK_TYPE_BOX)

static void
update_rows (MtFold *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->rows),
                          !gtk_widget_get_visible (GTK_WIDGET (self->heading)) ||
                            gtk_expander_get_expanded (self->expander));
}

static GtkWidget *
rest_new (guint count)
{
  g_autofree char *text = g_strdup_printf (_ ("Not listed: %u more"), count);

  return g_object_new (GTK_TYPE_LABEL, "label", text, "css-classes",
                       (const char *[]){ "finding", "unit", NULL }, NULL);
}

void
mt_fold_show (MtFold *self, MtFoldContent content)
{
  const gboolean is_folded = content.count > (content.always_folded ? 0 : FEW_ROWS);

  /* Translators: a kind of thing and how many there are, as in "Loose parts (50)". */
  g_autofree char *title = g_strdup_printf (_ ("%s (%u)"), content.title, content.count);

  /* If the focus went with a row, no key would reach the window any more. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (is_folded ? self->rows : GTK_BOX (self))))
    gtk_widget_grab_focus (content.heir);

  while (gtk_widget_get_first_child (GTK_WIDGET (self->rows)))
    gtk_box_remove (self->rows, gtk_widget_get_first_child (GTK_WIDGET (self->rows)));
  for (guint i = 0; i < MIN (content.count, MOST_ROWS); i++)
    gtk_box_append (self->rows, content.row_new (content.data, i));
  if (content.count > MOST_ROWS)
    gtk_box_append (self->rows, rest_new (content.count - MOST_ROWS));

  gtk_label_set_label (self->title, title);
  mt_accessible_name (GTK_WIDGET (self->expander), title);
  gtk_widget_set_visible (GTK_WIDGET (self->heading), is_folded);
  gtk_widget_set_visible (GTK_WIDGET (self), content.count > 0);
  update_rows (self);
}

GtkWidget *
mt_fold_add_button (MtFold *self, const char *label)
{
  GtkWidget *button =
    g_object_new (GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_box_append (self->heading, button);
  return button;
}

static void
mt_fold_class_init (MtFoldClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("fold"));
  gtk_widget_class_bind_template_child (widget_class, MtFold, heading);
  gtk_widget_class_bind_template_child (widget_class, MtFold, expander);
  gtk_widget_class_bind_template_child (widget_class, MtFold, title);
  gtk_widget_class_bind_template_child (widget_class, MtFold, rows);
  gtk_widget_class_bind_template_callback (widget_class, update_rows);
}

static void
mt_fold_init (MtFold *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

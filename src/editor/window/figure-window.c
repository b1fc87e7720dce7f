#include "editor/window/figure-window.h"

#include "editor/files/chooser.h"
#include "editor/widgets/question.h"
#include "formats/mesh-files.h"

struct _MtFigureWindow {
  AdwWindow parent_instance;

  GtkWidget *save;
  GtkEditable *title;
  GtkDrawingArea *paper;

  MtWorkbench *workbench;
  MtFigure *figure;
  char *near;
};

G_DEFINE_FINAL_TYPE (MtFigureWindow, mt_figure_window, ADW_TYPE_WINDOW)

static void
draw (GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
  const MtFigure *figure = MT_FIGURE_WINDOW (data)->figure;
  const double scale = mt_min (width / figure->width, height / figure->height);

  cairo_set_source_rgb (cairo, 1, 1, 1);
  cairo_paint (cairo);
  cairo_translate (cairo, (width - scale * figure->width) / 2,
                   (height - scale * figure->height) / 2);
  cairo_scale (cairo, scale, scale);
  mt_figure_draw (figure, cairo);
}

static void
on_title (MtFigureWindow *self)
{
  mt_figure_set_title (self->figure, gtk_editable_get_text (self->title));
  gtk_widget_queue_draw (GTK_WIDGET (self->paper));
}

static void
on_chosen (gpointer owner, const char *const *paths)
{
  MtFigureWindow *self = owner;
  g_autoptr (GError) error = NULL;

  if (!*paths)
    return;

  g_autofree char *name = g_filename_display_basename (*paths);

  if (mt_scene_check_not_a_source (mt_workbench_get_revision (self->workbench), *paths, &error) &&
      mt_figure_save (self->figure, *paths, &error)) {
    mt_workbench_tell (self->workbench, _ ("Saved “%s”"), name);
    gtk_window_close (GTK_WINDOW (self));
  } else {
    mt_question_show (GTK_WINDOW (self), _ ("The Figure Was Not Saved"), error->message);
  }
}

static void
on_save (MtFigureWindow *self)
{
  mt_choose_files (GTK_WINDOW (self), MT_CHOOSE_FIGURE_NAME, self->near, on_chosen, self);
}

void
mt_figure_window_show (MtPanel *panel, MtFigure *figure, char *near)
{
  MtFigureWindow *self = g_object_new (MT_TYPE_FIGURE_WINDOW, "transient-for",
                                       gtk_widget_get_root (GTK_WIDGET (panel)), NULL);
  g_autofree char *title = g_strdup (figure->title);

  self->workbench = g_object_ref (mt_panel_get_workbench (panel));
  self->figure = figure;
  self->near = near;
  gtk_editable_set_text (self->title, title);
  gtk_window_set_focus (GTK_WINDOW (self), self->save);
  gtk_window_present (GTK_WINDOW (self));
}

static void
mt_figure_window_finalize (GObject *object)
{
  MtFigureWindow *self = MT_FIGURE_WINDOW (object);

  g_object_unref (self->workbench);
  mt_figure_free (self->figure);
  g_free (self->near);

  G_OBJECT_CLASS (mt_figure_window_parent_class)->finalize (object);
}

static void
mt_figure_window_class_init (MtFigureWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mt_figure_window_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, MT_TEMPLATE ("figure-window"));
  gtk_widget_class_bind_template_child (widget_class, MtFigureWindow, save);
  gtk_widget_class_bind_template_child (widget_class, MtFigureWindow, title);
  gtk_widget_class_bind_template_child (widget_class, MtFigureWindow, paper);
  gtk_widget_class_bind_template_callback (widget_class, on_title);
  gtk_widget_class_bind_template_callback (widget_class, on_save);
}

static void
mt_figure_window_init (MtFigureWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->paper, draw, self, NULL);
}

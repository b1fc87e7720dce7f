/* A figure for a report, on white paper: a title over a chart or several. It needs no display. */
#pragma once

#include "render/chart.h"

typedef struct MtFigure MtFigure;

/* Each kind of figure puts this first in a struct of its own. */
struct MtFigure {
  char *title;
  char *remark; /* Under the title; or NULL. */
  double width; /* In pixels, of which a PNG has twice as many. */
  double height;

  /* @area is what the title leaves. */
  void (*draw) (const MtFigure *figure, const MtCanvas *canvas, MtArea area);
  void (*tabulate) (const MtFigure *figure, GString *table);
  void (*clear) (MtFigure *figure);
};

void mt_figure_free (MtFigure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtFigure, mt_figure_free)

/* NULL leaves it as it is. */
void mt_figure_set_title (MtFigure *figure, const char *title);

void mt_figure_draw (const MtFigure *figure, cairo_t *cairo);

/* Refuses a name that ends in none of .png, .svg and .csv. */
gboolean mt_figure_check_name (const char *path, GError **error);

/* As a picture, or as the table of its numbers, by the ending of @path. */
gboolean mt_figure_save (const MtFigure *figure, const char *path, GError **error);

/* With the lettering of figures. Unreference its text. */
MtCanvas mt_figure_canvas_new (cairo_t *cairo);

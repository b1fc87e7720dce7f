/* A workspace for a report. Each function takes a view that has a reach. */
#pragma once

#include "render/figure.h"
#include "render/picture.h"
#include "render/voxel-view.h"

/* The view's slice or, if it has none, one that suits; with the arm as @scene has it. */
MtFigure *mt_workspace_figure_new (MtVoxelView view, const MtScene *scene);

/* Writes a title, which may be NULL for the usual, the measure, a legend and a scale on a picture
 * of the view. */
void mt_workspace_caption (MtPicture *picture, const MtVoxelView *view, const MtScene *scene,
                           const MtCamera *camera, const char *title);

/* What the colours stand for, translated; NULL if they are plain. */
char *mt_workspace_describe_colours (const MtVoxelView *view);

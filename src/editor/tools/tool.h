/* What the pointer and the keys do in the viewport. */
#pragma once

#include "editor/state/workbench.h"
#include "mating/fit.h"
#include "render/gizmo.h"

#include <gtk/gtk.h>

/* What the viewport lends to its tool. */
typedef struct {
  GtkWidget *widget;
  MtWorkbench *workbench;
  const MtCamera *camera;
  gboolean snap;
  gboolean part_axes; /* Rather than the world's. */
  MtMateKind mate_kind;
} MtToolContext;

typedef struct {
  MtPixel pixel;
  MtRay ray;
  GdkModifierType modifiers;
} MtPointer;

typedef struct MtTool MtTool;

/* Each is optional. The viewport draws again after any that returns TRUE, and after a drag's. */
typedef struct {
  /* A drag starts. FALSE leaves it to the camera. */
  gboolean (*press) (MtTool *tool, const MtPointer *pointer);
  void (*motion) (MtTool *tool, const MtPointer *pointer);
  void (*release) (MtTool *tool);

  /* Escape. FALSE if there was nothing to give up. */
  gboolean (*cancel) (MtTool *tool);

  /* FALSE leaves the click to the selection, and the key to the window. */
  gboolean (*click) (MtTool *tool, const MtPointer *pointer);
  gboolean (*key) (MtTool *tool, guint key);

  gboolean (*hover) (MtTool *tool, const MtPointer *pointer);

  /* The workbench has changed. */
  void (*refresh) (MtTool *tool);

  void (*draw) (MtTool *tool, MtDrawing *drawing);

  /* A line for the foot of the view, or NULL. */
  char *(*describe) (MtTool *tool);

  /* Frees what the tool holds, but not the tool. */
  void (*clear) (MtTool *tool);
} MtToolClass;

/* A tool puts this first in a struct of its own. */
struct MtTool {
  const MtToolClass *klass;
  const MtToolContext *context;
};

/* Selects, and drives a link that is dragged. */
MtTool *mt_select_tool_new (const MtToolContext *context);

MtTool *mt_feature_tool_new (const MtToolContext *context);
MtTool *mt_gizmo_tool_new (const MtToolContext *context, MtGizmoKind kind);
MtTool *mt_hinge_tool_new (const MtToolContext *context);
MtTool *mt_measure_tool_new (const MtToolContext *context);
MtTool *mt_mate_tool_new (const MtToolContext *context);
MtTool *mt_pick_tool_new (const MtToolContext *context);
MtTool *mt_reach_tool_new (const MtToolContext *context);
MtTool *mt_review_tool_new (const MtToolContext *context);

MtPick mt_tool_pick (const MtTool *tool, const MtPointer *pointer);

/* Parts are then not where they are drawn. */
gboolean mt_tool_is_exploded (const MtTool *tool);

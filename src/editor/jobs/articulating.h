/* Finds joints, corrects the proposal and carries it out, each in the background of the window of
 * @widget. The proposal is in the workbench's review. */
#pragma once

#include "editor/state/workbench.h"

#include <gtk/gtk.h>

typedef enum {
  MT_CORRECT_REJECT,    /* The joint that @link hangs on. */
  MT_CORRECT_NEXT_AXIS, /* The same. */
  MT_CORRECT_BASE,
  MT_CORRECT_MOVE,  /* The selected parts, to @link. */
  MT_CORRECT_SPLIT, /* The selected parts become a link. */
  MT_CORRECT_JOIN,  /* @link and @other, about @line. */
} MtCorrectionKind;

typedef struct {
  MtCorrectionKind kind;
  guint link;
  guint other;
  MtJointLine line;
} MtCorrection;

/* Opens the review, or says why there is none. One of the same revision is taken up again. */
void mt_articulating_find (gpointer widget, MtWorkbench *workbench);

/* Nothing comes of it while the review is busy with another. */
void mt_articulating_correct (gpointer widget, MtWorkbench *workbench, MtCorrection correction);

/* As one step of Undo. */
void mt_articulating_accept (gpointer widget, MtWorkbench *workbench);

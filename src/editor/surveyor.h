/* Finds a workspace in the background: first roughly, and then ever more exactly. */
#pragma once

#include "render/region-view.h"

typedef struct MtSurveyor MtSurveyor;

typedef struct {
  MtReach *reach; /* The best so far, or NULL. */
  MtMesh *surface;
  char *failure;
  gboolean is_busy;
  double progress;
} MtSurveyorState;

/* Calls @changed (@owner) in the main loop whenever the state has changed. */
MtSurveyor *mt_surveyor_new (void (*changed) (gpointer owner), gpointer owner);
void mt_surveyor_free (MtSurveyor *self);

const MtSurveyorState *mt_surveyor_get_state (const MtSurveyor *self);

/* Starts anew, unless only the arm's own joints have moved since it was last asked. */
void mt_surveyor_ask (MtSurveyor *self, const MtScene *scene, MtArmSpec spec,
                      MtColouring colouring);

/* Keeps what has been found so far. */
void mt_surveyor_stop (MtSurveyor *self);
void mt_surveyor_forget (MtSurveyor *self);

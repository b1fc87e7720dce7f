/* Finds a workspace in the background: first roughly, and then ever more exactly. */
#pragma once

#include "render/voxel-view.h"

typedef struct MtWorkspaceJob MtWorkspaceJob;

typedef struct {
  MtReach *reach; /* The best so far, or NULL. */
  MtMesh *surface;
  char *failure;
  gboolean is_busy;
  double progress;
} MtWorkspaceJobState;

/* Calls @changed (@owner) in the main loop whenever the state has changed. */
MtWorkspaceJob *mt_workspace_job_new (void (*changed) (gpointer owner), gpointer owner);
void mt_workspace_job_free (MtWorkspaceJob *self);

const MtWorkspaceJobState *mt_workspace_job_get_state (const MtWorkspaceJob *self);

/* Starts anew, unless only the arm's own joints have moved since it was last asked. A @cell of 0 is
 * one that suits. */
void mt_workspace_job_ask (MtWorkspaceJob *self, const MtScene *scene, MtJointGroupSpec spec,
                           double cell, MtColouring colouring);

/* Keeps what has been found so far. */
void mt_workspace_job_stop (MtWorkspaceJob *self);
void mt_workspace_job_forget (MtWorkspaceJob *self);

/* The way that one solid goes: frames so close together that the way between two is nearly
 * straight. */
#pragma once

#include "base/progress.h"
#include "model/scene.h"
#include "model/timeline.h"

typedef struct {
  MtMesh *mesh;
  GArray *frames; /* MtTransform: at least one. */
} MtBodyTrajectory;

/* An array of MtBodyTrajectory that clears them. */
GArray *mt_body_trajectories_new (void);

/* The trajectory starts at @frame. It may be changed until the next is added. */
MtBodyTrajectory *mt_body_trajectories_add (GArray *trajectories, const MtMesh *mesh,
                                            MtTransform frame);

/* Goes on to @frame, as a screw. */
void mt_body_trajectory_extend (MtBodyTrajectory *trajectory, MtTransform frame);

/* The trajectories of the solids that move in @timeline. Refuses one in which none does. */
GArray *mt_body_trajectories_follow (const MtScene *scene, const MtTimeline *timeline,
                                     const MtProgress *progress, GError **error);

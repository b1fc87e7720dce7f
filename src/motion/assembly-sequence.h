/* The order in which an assembly goes together, and the way that each part takes. Thread-safe. */
#pragma once

#include "base/progress.h"
#include "model/scene.h"

typedef struct {
  MtPartId id;
  GArray *parts;   /* MtPartId: that one, and those that go along with it. */
  GArray *motions; /* MtTransform, in the world: none at the seat, and on to where it starts. */
  gboolean is_recorded;
  gboolean is_free; /* It runs into nothing that is in place by then. */
  MtPartId blocker; /* If a recorded path does: that part, or MT_NO_PART for the floor. */
} MtAssemblyStep;

/* MtAssemblyStep, which the array clears. It is found by taking the assembly apart: a part goes by
 * its own path, or else straight along an axis. Obstacles and the last part stay. NULL if
 * cancelled. */
GArray *mt_assembly_sequence_find (const MtScene *scene, const MtProgress *progress);

/* The frames (MtTransform) of the scene's parts, in their order, after so many steps. */
GArray *mt_assembly_sequence_pose (const GArray *sequence, const MtScene *scene, double steps);

/* The MtBodyTrajectory of a step's solids. */
GArray *mt_assembly_step_get_trajectories (const MtAssemblyStep *step, const MtScene *scene);

typedef struct {
  double distance; /* INFINITY if the gap only widens from the seat on. */
  MtPartId other;
  double travel; /* From the seat. */
} MtTightest;

/* The tightest gap of the step @index to what is in place by then, once it has left its seat. */
MtTightest mt_assembly_sequence_find_tightest (const GArray *sequence, const MtScene *scene,
                                               guint index);

/* That gap in a sentence or, if the step is not free, that. */
char *mt_assembly_sequence_describe_tightest (const MtAssemblyStep *step, const MtScene *scene,
                                              MtTightest tightest);

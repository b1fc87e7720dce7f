/* Gravity, friction and contact in MuJoCo, on the model that an MJCF export holds. One thread at a
 * time may use a simulation. */
#pragma once

#include "base/progress.h"
#include "model/scene.h"
#include "model/timeline.h"

typedef struct MtSimulation MtSimulation;

/* All zero will do. */
typedef struct {
  const MtTimeline *timeline; /* Its joints follow it, from time 0. */
  gboolean holds;             /* The other joints that can be set are held, rather than free. */
  guint pieces;
} MtSimulationOptions;

/* Everything starts at rest, in the scene's pose or in the timeline's first. Being cancelled is an
 * error. */
MtSimulation *mt_simulation_new (const MtScene *scene, MtSimulationOptions options,
                                 const MtProgress *progress, GError **error);
void mt_simulation_free (MtSimulation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtSimulation, mt_simulation_free)

/* A line for each way in which it is not the assembly: masses that had to be filled in, and links
 * that pass through each other because they overlap at the start. NULL if there is none. */
char *mt_simulation_describe_changes (const MtSimulation *self);

/* Goes back to the start. */
void mt_simulation_reset (MtSimulation *self);

/* Where the part's joint is to go, if it is held. */
void mt_simulation_aim (MtSimulation *self, MtPartId id, double value);

/* Goes on to @time, in seconds. After an error it must be reset. */
gboolean mt_simulation_run (MtSimulation *self, double time, GError **error);

/* How things stand at one time. The arrays have an element for each part of the scene, in its
 * order. */
typedef struct {
  double time;
  GArray *frames; /* MtTransform. */
  GArray *values; /* Doubles, of their joints. */
  GArray *forces; /* Doubles: what drives each joint, in N or N·m. */
} MtInstant;

MtInstant mt_simulation_look (const MtSimulation *self);
void mt_instant_clear (MtInstant *instant);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtInstant, mt_instant_clear)

/* Works as the edits of edit/part.h do: loose parts and joints stand as they do at @instant. */
MtScene *mt_edit_take_instant (const MtScene *scene, const MtInstant *instant, GError **error);

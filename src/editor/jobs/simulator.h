/* Plays a simulation in a thread, at the pace of the clock if it can keep up. */
#pragma once

#include "dynamics/log.h"

typedef struct MtSimulator MtSimulator;

/* @changed is called in the main loop whenever there is something new to show. */
MtSimulator *mt_simulator_new (void (*changed) (gpointer owner), gpointer owner);
void mt_simulator_free (MtSimulator *self);

/* What to simulate. Returns whether that is new; all that has happened is then forgotten. */
gboolean mt_simulator_set_up (MtSimulator *self, const MtScene *scene, MtSimulationOptions options);

void mt_simulator_play (MtSimulator *self);
void mt_simulator_pause (MtSimulator *self);

/* Pauses after one more row of the log. */
void mt_simulator_step (MtSimulator *self);
void mt_simulator_reset (MtSimulator *self);

/* Where a held joint is to go. */
void mt_simulator_aim (MtSimulator *self, MtPartId id, double value);
double mt_simulator_get_aim (const MtSimulator *self, MtPartId id);

typedef struct {
  gboolean is_playing;
  gboolean is_preparing;
  const MtInstant *instant; /* NULL until it has started. */
  const MtLog *log;         /* NULL also while the thread is adding to it. */
  const char *problem;      /* Why it has stopped, or NULL. */
  const char *remark;       /* What it leaves out, or NULL. */
} MtSimulatorState;

MtSimulatorState mt_simulator_get_state (const MtSimulator *self);

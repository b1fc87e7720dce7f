/* How far a joint moves before something is in the way, its own parent included. Pairs that the
 * scene allows do not count, nor do those that overlap at the start. Thread-safe. */
#pragma once

#include "base/progress.h"
#include "model/allowed.h"

typedef struct {
  double value;
  gboolean is_blocked;
  MtPartId moving;  /* The part that runs into… */
  MtPartId blocker; /* …this one, or with MT_NO_PART the floor. */
} MtStop;

typedef struct {
  MtStop lower;
  MtStop upper;
  GArray *skipped; /* MtPartPair: those that overlap at the start. */
} MtStops;

/* On the way from the present value to @target, for a joint that can be set. A linkage also stops,
 * unblocked, at the end of its travel. */
MtStop mt_stop_find (const MtScene *scene, MtPartId id, double target);

/* Both ways, to the joint's limits. One without limits is tried for a whole turn each way, and gets
 * half a turn if nothing is met. If cancelled, the result means nothing. */
gboolean mt_stops_find (const MtScene *scene, MtPartId id, MtStops *stops,
                        const MtProgress *progress, GError **error);
void mt_stops_clear (MtStops *stops);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtStops, mt_stops_clear)

/* A line for each way, translated. */
char *mt_stops_describe (const MtStops *stops, const MtScene *scene, MtPartId id);

/* Works as the edits of edit.h do: the stops become the joint's limits. */
MtScene *mt_edit_limit_to_stops (const MtScene *scene, MtPartId id, const MtStops *stops,
                                 GError **error);

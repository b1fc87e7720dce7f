/* What the wearer's two hands make of an assembly, reading by reading. It changes no document: each
 * hand that lets go gives the commands for that. It has no threads, and serves one. */
#pragma once

#include "document/script.h"
#include "immersive/headset.h"
#include "immersive/hold.h"
#include "immersive/stage.h"
#include "model/slot.h"

/* What the hands are given. It borrows all. */
typedef struct {
  const MtScene *revision;
  MtHoldRules rules;
  gboolean is_frozen; /* Nothing may be taken. */

  /* Each time that this number changes, all is let go and the stage is set anew, as these say. */
  guint staging;
  MtStageSize size;
  double yaw;
} MtHandlingTerms;

typedef struct {
  MtHold hold; /* What it has or, if it is open, would get. */
  gboolean is_holding;
  double vibration; /* From 0 to 1. */

  /* If it let go now, its part would be mated to this one, by that slot in the world. */
  MtPartId mate;
  MtSlot slot;
} MtHandState;

/* What has come of the readings so far. It has references to its scenes, which are NULL at first.
 */
typedef struct {
  MtStage stage;
  guint staging;   /* Of the terms that it was set by. */
  MtAvatar wearer; /* In the world. */
  MtHandState hands[MT_N_SIDES];
  MtPartId tip; /* That which can be pulled, if any. */
  MtScene *start;
  MtScene *scene;
} MtHandled;

MtHandled mt_handled_copy (const MtHandled *handled);
void mt_handled_clear (MtHandled *handled);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtHandled, mt_handled_clear)

static inline gboolean
mt_handled_is_holding (const MtHandled *handled)
{
  return handled->hands[MT_SIDE_LEFT].is_holding || handled->hands[MT_SIDE_RIGHT].is_holding;
}

typedef struct MtHandling MtHandling;

MtHandling *mt_handling_new (void);
void mt_handling_free (MtHandling *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtHandling, mt_handling_free)

/* Returns the commands that a hand's letting go comes to, for the revision in @terms; or NULL. The
 * next call then starts from the revision that it is given, whether they were run or not. */
MtScript *mt_handling_follow (MtHandling *self, const MtHandlingTerms *terms,
                              const MtHeadsetReading *reading);

const MtHandled *mt_handling_get_state (const MtHandling *self);

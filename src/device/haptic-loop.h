/* Runs an arm in three threads. One updates its force at 1 kHz and waits for nothing; one takes the
 * held part after the hand, as fast as collisions allow; and one cuts the force if the first
 * stalls. There is a force only while a part is held, and a hold ends when the button is let go. */
#pragma once

#include "device/grasp.h"

typedef struct MtHapticLoop MtHapticLoop;

typedef struct {
  gboolean is_lost; /* The arm has gone, for good. */
  gboolean is_pressed;
  guint n_presses;

  /* Of the part in the latest hold, also once that is over. */
  gboolean is_holding;
  MtTransform frame;
} MtHapticNews;

/* Takes @arm. */
MtHapticLoop *mt_haptic_loop_new (MtArm *arm);
void mt_haptic_loop_free (MtHapticLoop *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtHapticLoop, mt_haptic_loop_free)

void mt_haptic_loop_hold (MtHapticLoop *self, const MtScene *scene, MtPartId id,
                          MtHoldOptions options);
void mt_haptic_loop_let_go (MtHapticLoop *self);

MtHapticNews mt_haptic_loop_get_news (MtHapticLoop *self);

/* A hand that the headset sees. It takes hold between the tips of its thumb and forefinger. */
#pragma once

#include "immersive/openxr/runtime.h"

typedef struct {
  const MtXrRuntime *runtime;
  XrHandTrackerEXT tracker; /* Null if the system tracks no hands. */
  PFN_xrLocateHandJointsEXT locate;

  MtAvatarHand hand;
  MtBone bones[MT_N_HAND_BONES];
} MtXrBareHand;

void mt_xr_bare_hand_init (MtXrBareHand *self, const MtXrRuntime *runtime, MtSide side);

/* Sets its hand and its bones. */
void mt_xr_bare_hand_read (MtXrBareHand *self, XrTime time);

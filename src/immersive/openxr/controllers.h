/* The controllers in the wearer's hands, as OpenXR's actions. */
#pragma once

#include "immersive/openxr/runtime.h"

typedef enum {
  MT_XR_ACTION_AIM,
  MT_XR_ACTION_GRAB,
  MT_XR_ACTION_UNDO,
  MT_XR_ACTION_RESIZE,
  MT_XR_ACTION_VIBRATE,
  MT_XR_N_ACTIONS,
} MtXrAction;

typedef struct {
  const MtXrRuntime *runtime;
  XrActionSet set;
  XrAction actions[MT_XR_N_ACTIONS];
  XrPath sides[MT_N_SIDES];
  XrSpace spaces[MT_N_SIDES];
} MtXrControllers;

gboolean mt_xr_controllers_init (MtXrControllers *self, const MtXrRuntime *runtime, GError **error);

/* Sets the hands and the buttons. */
gboolean mt_xr_controllers_read (const MtXrControllers *self, XrTime time,
                                 MtHeadsetReading *reading, GError **error);

void mt_xr_controllers_vibrate (const MtXrControllers *self, MtSide side, double strength);

/* What a 6-DOF device does in a window: it holds a part, or else flies the camera. */
#pragma once

#include "editor/state/workbench.h"

typedef struct {
  MtWorkbench *workbench;
  MtCamera *camera;
  MtPartId held;
  guint generation; /* Of the workbench, when it took hold. */
} MtDeviceController;

/* The vectors are an MtDeviceListener's, times seconds. */
void mt_device_controller_move (MtDeviceController *controller, MtVec3 shift, MtVec3 turn);

/* The first button grabs the selected part or releases it; the others release. */
void mt_device_controller_press (MtDeviceController *controller, guint button);
void mt_device_controller_release (MtDeviceController *controller);

/* NULL if it holds nothing, or while parts are not seen where they stand. */
const MtPart *mt_device_controller_get_held (const MtDeviceController *controller);

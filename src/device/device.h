/* An input device with six degrees of freedom. It reports in the main loop, and may come and go. */
#pragma once

#include "math/vec3.h"

/* Vectors have x to the user's right, y up, and z towards the user. */
typedef struct {
  /* Since the last call, in seconds at full deflection. A device that is led by hand, rather than
   * pushed, reports its travel so that 1 is about a hand's breadth or a radian. */
  void (*moved) (gpointer owner, MtVec3 shift, MtVec3 turn);

  void (*pressed) (gpointer owner, guint button);
  void (*plugged) (gpointer owner, gboolean is_there);
} MtDeviceListener;

typedef struct MtDevice MtDevice;

typedef struct {
  /* For a device that returns force; otherwise NULL. A length of 1 is a firm stop. */
  void (*push) (MtDevice *device, MtVec3 force);

  void (*free) (MtDevice *device);
} MtDeviceClass;

/* A kind of device puts this first in a struct of its own. */
struct MtDevice {
  const MtDeviceClass *klass;
};

/* A SpaceMouse, through spacenavd. libspnav has one connection, so there may be only one of these.
 */
MtDevice *mt_spacenav_new (const MtDeviceListener *listener, gpointer owner);

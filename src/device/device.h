/* An input device with six degrees of freedom. It reports in the main loop, and may come and go. */
#pragma once

#include "math/vec3.h"

/* Vectors have x to the user's right, y up, and z towards the user. */
typedef struct {
  /* How it is pushed and twisted, until the next call. 1 is about as far as it goes. */
  void (*deflected) (gpointer owner, MtVec3 shift, MtVec3 turn);

  void (*pressed) (gpointer owner, guint button);
  void (*plugged) (gpointer owner, gboolean is_there);
} MtDeviceListener;

typedef struct MtDevice MtDevice;

typedef struct {
  void (*free) (MtDevice *device);
} MtDeviceClass;

/* A kind of device puts this first in a struct of its own. */
struct MtDevice {
  const MtDeviceClass *klass;
};

/* A SpaceMouse, through spacenavd. libspnav has one connection, so there may be only one of these.
 */
MtDevice *mt_spacenav_new (const MtDeviceListener *listener, gpointer owner);

/* Where spacenavd listens, if its settings are in the file at @settings. */
char *mt_spacenav_find_socket (const char *settings);

/* A robot's link, as a part file describes it beside its geometry, in raw coordinates. */
#pragma once

#include "geometry/mass.h"
#include "model/joint.h"

typedef struct {
  char *name;       /* NULL if the file gives none. */
  char *joint_name; /* The same. */
  guint line;
  guint parent;      /* Links count from 1, as the bodies that they declare do; 0 for a root. */
  MtTransform frame; /* Rigid. */

  gboolean is_free; /* Not held to its parent or to the world at all. */
  MtJointType type;
  MtVec3 axis;
  MtVec3 pivot;
  gboolean has_limits;
  MtSpan limits;
  double speed; /* The greatest, or 0. */

  MtMass mass; /* In the link's frame. */
} MtLinkDescription;

/* A force-feedback arm. Its frame has x to the user's right, y up, and z towards the user, in
 * millimetres. */
#pragma once

#include "math/transform.h"

#include <glib.h>

typedef struct {
  MtVec3 force;  /* In newtons. */
  MtVec3 torque; /* In newton metres, about the handle. */
} MtWrench;

typedef struct {
  MtTransform frame;
  gboolean is_pressed; /* Its button, or its gripper. */
} MtArmReading;

typedef struct MtArm MtArm;

typedef struct {
  /* Each returns FALSE once the arm has gone. It keeps up a wrench until the next. */
  gboolean (*read) (MtArm *arm, MtArmReading *handle);
  gboolean (*exert) (MtArm *arm, MtWrench wrench);

  void (*free) (MtArm *arm);
} MtArmClass;

/* A kind of arm puts this first in a struct of its own. Two threads may call it at once. */
struct MtArm {
  const MtArmClass *klass;
};

/* An arm of Force Dimension, or a Novint Falcon, through the maker's library if that is installed.
 */
gboolean mt_force_dimension_is_installed (void);
MtArm *mt_force_dimension_open (GError **error);

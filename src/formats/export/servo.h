/* Sizes a drive for each joint from what it carries, for the worst pose. In SI units. */
#pragma once

#include "formats/export/export-model.h"

/* In seconds: the longest step that the gains are stable with. */
#define MT_TIME_STEP 0.001

typedef struct {
  double load;    /* No torque or force of gravity on the joint is greater. */
  double inertia; /* The same for the inertia or mass that it moves. Both include its followers'. */

  double effort; /* A round figure well above the load. */
  double stiffness;
  double damping;
  double armature;
} MtServo;

/* One for each link of the export model's kinematic tree. Free them with g_free (). */
MtServo *mt_servos_size (const MtExportModel *robot);

/* The joint's limits, parted by a trifle if they are the same: simulators refuse that. */
MtSpan mt_servo_get_limits (const MtJoint *joint);

/* The joint's own or, where none is known, half a turn or half a metre in a second. */
double mt_servo_get_speed (const MtJoint *joint);

/* The servos of a simulation. Each is the friction of a tendon on its joint: a soft constraint with
 * a bound on its force. Half way through a step, its aim and its softness are made those of a
 * servo, which MuJoCo then solves together with the contacts, and never lets exceed the effort. */
#pragma once

#include "formats/export/servo.h"

#include <mujoco/mujoco.h>

/* In SI units. */
typedef struct {
  int joint; /* By MuJoCo's numbers. */
  int tendon;
  MtServo servo;
  double speed; /* The greatest, or INFINITY. */

  double aim; /* Where the joint is to be, and how fast that moves. */
  double pace;
  double force; /* In the last step. */
} MtDrive;

/* Switches on the drive of the body's joint. */
MtDrive mt_drive_start (mjModel *model, const MtExportBody *body, MtServo servo);

/* Before and after the second half of a step. */
void mt_drive_steer (const MtDrive *self, const mjModel *model, mjData *data);
void mt_drive_read_force (MtDrive *self, const mjData *data);

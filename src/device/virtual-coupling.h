/* The spring and damper between an arm's handle and the part that it holds, all in the arm's frame.
 *
 * News of the part comes late and in jumps, and a spring whose end jumps away gains energy. So the
 * spring ends at an anchor, which follows the part at once only as far as that slackens it, and
 * otherwise creeps. */
#pragma once

#include "device/arm.h"

/* In N/mm and N·m/rad. */
#define MT_COUPLING_STIFFNESS 0.5
#define MT_COUPLING_TORSION 0.2

#define MT_MAX_FORCE 6.0
#define MT_MAX_TORQUE 0.1

/* In seconds: forces take so long to come on; and are off after such a gap between two updates, or
 * while the part is so late. */
#define MT_RAMP_SECONDS 0.5
#define MT_STALL_SECONDS 0.02
#define MT_LATEST_SECONDS 2.0

typedef struct {
  MtTransform anchor;
  MtTransform hand;
  MtVec3 velocity;
  MtVec3 spin;
  double gain;
} MtVirtualCoupling;

/* What the collision step has last found. */
typedef struct {
  MtTransform frame; /* The handle's, if it were where the part is. */
  MtVec3 weight;
  double age; /* In seconds. */
} MtHeldState;

MtVirtualCoupling mt_virtual_coupling_new (MtTransform hand);

/* What the arm is to exert, @seconds after the last call. */
MtWrench mt_virtual_coupling_update (MtVirtualCoupling *self, MtTransform hand,
                                     const MtHeldState *held, double seconds);

/* What the drives exert so that a robot moves as it is told to, by Newton and Euler. Its roots
 * stand firm, and nothing rubs or touches. It serves one thread. */
#pragma once

#include "kinematics/kinematic-tree.h"

typedef struct MtInverseDynamics MtInverseDynamics;

/* A mass at a part's origin; or all zero. */
typedef struct {
  double mass;
  MtPartId part;
} MtPayload;

/* Of the robot's main tree, with the payload. */
typedef struct {
  double mass;
  MtVec3 centre;

  /* What the ground exerts: in newtons, and in newton-millimetres about the world's origin. */
  MtVec3 force;
  MtVec3 moment;
} MtGroundLoad;

/* It borrows @tree. */
MtInverseDynamics *mt_inverse_dynamics_new (const MtKinematicTree *tree, MtPayload payload);
void mt_inverse_dynamics_free (MtInverseDynamics *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtInverseDynamics, mt_inverse_dynamics_free)

/* The root of the main tree: the one with the payload, or else the heaviest that has joints. */
MtPartId mt_inverse_dynamics_get_root (const MtInverseDynamics *self);

/* @posed is the tree's scene in some pose. @rates and @accelerations are those of each link's
 * joint, or NULL at rest. It fills @torques for each variable, in N·m or N: a leader drives its
 * followers and its linkage too. One is NAN where a linkage cannot move. */
MtGroundLoad mt_inverse_dynamics_solve (MtInverseDynamics *self, const MtScene *posed,
                                        const double *rates, const double *accelerations,
                                        double *torques);

/* "1.5 N·m" or "20 N". */
char *mt_joint_describe_torque (const MtJoint *joint, double torque);

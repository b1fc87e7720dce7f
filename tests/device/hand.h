/* A simulated hand on a simulated arm, in steps of 1 ms and with no threads. The two are one mass,
 * which the hand's own spring draws to where it means to be. */
#pragma once

#include "device/grasp.h"

#define MT_HAND_TICK 0.001
#define MT_HAND_STIFFNESS 0.3 /* In N/mm. */
#define MT_HAND_TORSION 0.5   /* In N·m/rad. */

typedef struct {
  MtGrasp *grasp;
  MtVirtualCoupling coupling;
  guint lateness; /* The ticks that a collision step takes. */
  guint n_ticks;
  MtHeldState known;
  MtHeldState coming;

  MtTransform frame;
  MtVec3 velocity;
  MtVec3 spin;
  MtWrench wrench;

  /* The processor's microseconds (double) for each update of the force, and each collision step. */
  GArray *update_times;
  GArray *step_times;
} MtHand;

/* It starts at the origin. With no view and no scale in @options, the arm's frame is the world's.
 */
MtHand mt_hand_new (const MtScene *scene, const char *part, guint lateness, MtHoldOptions options);
void mt_hand_clear (MtHand *hand);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtHand, mt_hand_clear)

/* Means to be at @aim for so long. Returns the box of all the places that it has been at. */
MtBox mt_hand_aim (MtHand *hand, MtTransform aim, double seconds);

/* An OBJ file of a tube about z that is 30 mm long, as mt_test_write () makes files. */
void mt_hand_write_tube (const char *name, double bore, double radius, guint sides);

/* A "pin" of 9.95 by 30 mm whose middle is at @height, and a bore of 10 mm down from z = 0. */
MtScene *mt_hand_make_pin_and_bore (guint sides, double height);

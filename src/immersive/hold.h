/* What one hand does to an assembly: it carries a part, pulls a tip or turns a joint. Whatever it
 * moves is solid. A hold is a plain value, and all here is in the world. */
#pragma once

#include "kinematics/joint-group.h"

typedef enum {
  MT_HOLD_NONE,
  MT_HOLD_PART,  /* It goes with all that hangs together with it. */
  MT_HOLD_JOINT, /* The nearest at or above the part. */
  MT_HOLD_TIP,
} MtHoldKind;

typedef struct {
  MtHoldKind kind;
  MtPartId part;    /* That which is touched. */
  MtPartId moved;   /* The root, the part on the joint, or the tip. */
  MtTransform grip; /* The hand, in the frame of the touched part. */
  double scale;     /* As in MtAvatar. */
} MtHold;

/* What hands may take. It borrows the arrays of MtPartId, which may be NULL. */
typedef struct {
  const GArray *hidden;
  const GArray *barred; /* Nothing is taken that would move one of these. */
  MtJointGroupSpec arm; /* With no tip, none is pulled. */
} MtHoldRules;

/* What @hand would get if it closed now. */
MtHold mt_hold_find (const MtScene *scene, const MtHoldRules *rules, MtTransform hand,
                     double scale);

/* Whether it still means the same in another revision, and is allowed. */
gboolean mt_hold_is_valid (const MtHold *hold, const MtScene *scene, const MtHoldRules *rules);

/* Where the touched part would be if it were fixed to @hand. */
MtTransform mt_hold_aim (const MtHold *hold, MtTransform hand);

/* Takes the touched part towards @wanted; a carried one takes the root @rider along, if any.
 * Returns how far short of that something has stopped it. */
double mt_hold_follow (const MtHold *hold, MtScene **scene, const MtHoldRules *rules,
                       MtTransform wanted, MtPartId rider);

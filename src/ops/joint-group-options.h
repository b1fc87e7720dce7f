/* What the operations that take ROBOT TIP share. */
#pragma once

#include "base/error.h"
#include "ops/operation.h"
#include "reach/ik.h"

#define MT_LOCK_OPTION                                                                             \
  MT_OPTION ("lock", JOINT, N_ ("A joint that stays as it is saved"), .flags = MT_REPEATED)

/* From TIP and --with. @spec borrows @locked, the parts of --lock. */
gboolean mt_call_get_arm (const MtCall *call, MtJointGroupSpec *spec, const GArray *locked,
                          GError **error);

/* From --at and --rotate. */
MtGoal mt_call_get_goal (const MtCall *call);

/* Names the pairs at fault, if there are any, and how to allow them: as the answer if @is_fatal,
 * and otherwise as a warning. */
void mt_call_say_faults (MtCall *call, const MtFaults *faults, gboolean is_fatal);

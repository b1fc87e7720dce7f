/* What the commands that take ROBOT TIP share. */
#pragma once

#include "cli/command.h"
#include "reach/robot-state.h"

#define MT_LOCK_OPTION                                                                             \
  {                                                                                                \
    "lock", "JOINT", N_ ("A joint that stays as it is saved"), MT_OPTION_REPEATED                  \
  }

/* From TIP, --lock and --with. It fills @locked, which @spec then borrows. */
gboolean mt_call_get_arm (const MtCall *call, MtJointGroupSpec *spec, GArray *locked,
                          GError **error);

/* Names the pairs at fault, if there are any, and how to allow them: as the answer if @is_fatal,
 * and otherwise as a warning. */
void mt_call_say_faults (MtCall *call, const MtFaults *faults, gboolean is_fatal);

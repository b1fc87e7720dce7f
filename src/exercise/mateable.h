/* Whether students can find a goal's joins by mating, or have to be told where the parts go. */
#pragma once

#include "base/error.h"
#include "model/exercise.h"

/* Names the parts that no mate joins as @goal wants. @placed has the part of each of its places,
 * and in @loose they lie apart. */
void mt_goal_warn_of_unmateable (const MtExerciseGoal *goal, const GPtrArray *placed,
                                 const MtScene *loose, MtWarnings *warnings);

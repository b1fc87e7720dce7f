/* Motion that collides nowhere. Thread-safe. The result depends on the seed, and not on the number
 * of threads; nor on the time limit, unless that is reached. */
#pragma once

#include "planning/plan.h"
#include "reach/ik.h"

/* Each fills @plan, which is all zero, and fails only on what cannot be planned at all. */

/* Through the rows of @poses, with a stop at each. Their times do not count. */
gboolean mt_plan_through (const MtScene *scene, const MtTimeline *poses, MtPlanOptions options,
                          MtPlan *plan, GError **error);

/* From the scene's pose to any that has @tip at @goal. With @is_straight, the tip goes along a
 * straight line, and turns evenly. */
gboolean mt_plan_to (const MtScene *scene, MtPartId tip, const MtGoal *goal, gboolean is_straight,
                     MtPlanOptions options, MtPlan *plan, GError **error);

/* Motion that collides nowhere. Thread-safe. The result depends on the seed, and not on the number
 * of threads; nor on the time limit, unless that is reached. */
#pragma once

#include "model/timeline.h"
#include "planning/deadline.h"
#include "reach/ik.h"

/* Zero stands for the default in each. */
typedef struct {
  guint seed;
  guint threads;
  double time_limit;    /* In seconds, for the search between any two poses. */
  double clearance;     /* By default the scene's threshold, or less if that leaves no way. */
  double speed_share;   /* Of the joints' own speeds. */
  const GArray *locked; /* MtPartId: the parts whose joints stay. */
  const MtProgress *progress;
} MtPlanOptions;

typedef enum {
  MT_PLAN_FOUND,
  MT_PLAN_BAD_START,
  MT_PLAN_BAD_GOAL,
  MT_PLAN_OUT_OF_TIME,
  MT_PLAN_BAD_LINE,
} MtPlanVerdict;

extern const char *const mt_plan_verdict_names[];

typedef struct {
  MtPlanVerdict verdict;
  char *reason; /* Translated, unless it is found. */

  MtTimeline
    *motion;      /* From the time 0. The straight way between any two neighbouring rows is free. */
  double seconds; /* That the search took to its first path, once the meshes were prepared. */
} MtPlan;

void mt_plan_clear (MtPlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtPlan, mt_plan_clear)

/* Each fills @plan, which is all zero, and fails only on what cannot be planned at all. */

/* Through the rows of @poses, with a stop at each. Their times do not count. */
gboolean mt_plan_through (const MtScene *scene, const MtTimeline *poses, MtPlanOptions options,
                          MtPlan *plan, GError **error);

/* From the scene's pose to any that has @tip at @goal. With @is_straight, the tip goes along a
 * straight line, and turns evenly. */
gboolean mt_plan_to (const MtScene *scene, MtPartId tip, const MtGoal *goal, gboolean is_straight,
                     MtPlanOptions options, MtPlan *plan, GError **error);

/* The length of its path in joint space, in degrees and millimetres. */
double mt_plan_measure (const MtPlan *plan, const MtScene *scene);

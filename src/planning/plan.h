/* What a planner is asked to keep to, and what it comes to. */
#pragma once

#include "model/scene.h"
#include "model/timeline.h"
#include "planning/deadline.h"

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

/* The length of its path in joint space, in degrees and millimetres. */
double mt_plan_measure (const MtPlan *plan, const MtScene *scene);

/* Takes @reason. */
void mt_plan_give_up (MtPlan *plan, MtPlanVerdict verdict, char *reason);

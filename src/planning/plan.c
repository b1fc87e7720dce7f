#include "planning/plan.h"

const char *const mt_plan_verdict_names[] = { "found", "start", "goal", "time", "line", NULL };

void
mt_plan_clear (MtPlan *plan)
{
  g_clear_pointer (&plan->reason, g_free);
  g_clear_pointer (&plan->motion, mt_timeline_unref);
}

void
mt_plan_give_up (MtPlan *plan, MtPlanVerdict verdict, char *reason)
{
  plan->verdict = verdict;
  plan->reason = reason;
}

double
mt_plan_measure (const MtPlan *plan, const MtScene *scene)
{
  const MtTimeline *motion = plan->motion;
  double length = 0;

  for (guint row = 1; row < motion->times->len; row++) {
    double square = 0;

    for (guint i = 0; i < motion->joints->len; i++)
      square +=
        pow (mt_joint_type_to_user (
               mt_scene_get_part (scene, g_array_index (motion->joints, MtPartId, i))->joint.type,
               mt_timeline_get_value (motion, row, i) - mt_timeline_get_value (motion, row - 1, i)),
             2);

    length += sqrt (square);
  }

  return length;
}

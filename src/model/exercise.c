#include "model/exercise.h"

#include "model/scene-private.h"

const MtExerciseGoal *
mt_scene_get_goal (const MtScene *scene)
{
  return scene->goal;
}

const GPtrArray *
mt_scene_get_attempts (const MtScene *scene)
{
  return scene->attempts;
}

void
mt_draft_set_exercise (MtScene *draft, const MtExerciseGoal *goal, const GPtrArray *attempts)
{
  g_autoptr (MtExerciseGoal) old_goal = draft->goal;
  g_autoptr (GPtrArray) old_attempts = draft->attempts;

  draft->goal = mt_exercise_goal_ref (goal);
  draft->attempts = g_ptr_array_ref ((GPtrArray *) attempts);
}

#include "model/goal.h"

#include "base/text.h"

const char *const mt_join_type_names[] = { "fixed", "turning", "sliding", "free", "gears", NULL };

MtExerciseGoal *
mt_exercise_goal_new (void)
{
  MtExerciseGoal *goal = g_atomic_rc_box_new (MtExerciseGoal);

  *goal =
    (MtExerciseGoal){ .tolerance = MT_DEFAULT_GOAL_TOLERANCE,
                      .kinds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                      .places = g_ptr_array_new_with_free_func (g_free),
                      .joins = g_array_new (FALSE, FALSE, sizeof (MtJoin)) };
  return goal;
}

MtExerciseGoal *
mt_exercise_goal_ref (const MtExerciseGoal *goal)
{
  return g_atomic_rc_box_acquire ((MtExerciseGoal *) goal);
}

static void
clear_goal (gpointer data)
{
  MtExerciseGoal *goal = data;

  g_free (goal->task);
  g_hash_table_unref (goal->kinds);
  g_ptr_array_unref (goal->places);
  g_array_unref (goal->joins);
}

void
mt_exercise_goal_unref (MtExerciseGoal *goal)
{
  g_atomic_rc_box_release_full (goal, clear_goal);
}

static void
clear_attempt (gpointer data)
{
  MtAttempt *attempt = data;

  g_free (attempt->when);
  g_free (attempt->who);
  g_free (attempt->command);
  g_free (attempt->reason);
}

static void
release_attempt (gpointer attempt)
{
  g_atomic_rc_box_release_full (attempt, clear_attempt);
}

GPtrArray *
mt_attempts_new (const GPtrArray *earlier)
{
  GPtrArray *attempts = g_ptr_array_new_with_free_func (release_attempt);

  for (guint i = 0; earlier && i < earlier->len; i++)
    g_ptr_array_add (attempts, g_atomic_rc_box_acquire (earlier->pdata[i]));
  return attempts;
}

void
mt_attempts_add (GPtrArray *attempts, MtAttempt attempt)
{
  MtAttempt *copy = g_atomic_rc_box_new (MtAttempt);

  *copy = (MtAttempt){ mt_text_tidy (attempt.when), mt_text_tidy (attempt.who),
                       mt_text_tidy (attempt.command),
                       attempt.reason ? mt_text_tidy (attempt.reason) : NULL };
  g_ptr_array_add (attempts, copy);
}

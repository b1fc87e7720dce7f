#include "planning/leg.h"

#include "base/error.h"
#include "base/number.h"
#include "base/random.h"
#include "base/threads.h"
#include "contact/collision-world.h"
#include "planning/shortcut.h"
#include "planning/timing.h"

/* In millimetres: what is kept where the usual clearance leaves no way. */
#define LEAST_CLEARANCE 0.01

/* The samples of the first try. Each round of tries has twice as many as the last. */
#define FIRST_SAMPLES 20000U

/* A search may end up on the wrong side of an obstacle, so there are several. Each has a few times
 * the samples that the first took. */
#define N_RIVALS 8
#define RIVAL_SAMPLES 1000U
#define RIVAL_TRIES 60
#define FINAL_TRIES 400

/* What a search may do. */
typedef struct {
  const MtJointSpace *space;
  double clearance;
  MtWaypoints *goals;
} Scope;

typedef struct {
  const Scope *scope;
  guint seed;
  guint samples;
  const MtDeadline *deadline;
  MtWaypoints *paths[N_RIVALS];
} Rivalry;

static MtJointSpace *
space_new (const MtLeg *leg, const GArray *parts)
{
  return mt_joint_space_new (leg->tree, parts, mt_waypoints_at (leg->goals, 0), leg->goals->len);
}

static MtWaypoints *
locate_goals (const MtLeg *leg, const MtJointSpace *space)
{
  MtWaypoints *points = mt_waypoints_new (space->n_coordinates);

  for (guint i = 0; i < leg->goals->len; i++)
    mt_joint_space_locate (space, mt_waypoints_at (leg->goals, i), mt_waypoints_add (points));
  return points;
}

static double
get_clearance (const MtLeg *leg)
{
  return leg->options.clearance > 0
           ? leg->options.clearance
           : mt_max (mt_scene_get_settings (leg->tree->scene).threshold, LEAST_CLEARANCE);
}

static char *
name_culprits (const MtMotionValidator *validator)
{
  return mt_collision_describe (mt_motion_validator_get_space (validator)->tree->scene,
                                mt_motion_validator_get_culprits (validator));
}

/* NULL if an end collides, which it tells @plan unless that is NULL. */
static MtMotionValidator *
validator_new (const Scope *scope, MtPlan *plan)
{
  g_autoptr (MtMotionValidator) validator =
    mt_motion_validator_new (scope->space, scope->clearance);
  const gboolean can_start = mt_motion_validator_admit (validator, scope->space->saved);
  gboolean can_end = can_start;

  for (guint i = 0; can_end && i < scope->goals->len; i++)
    can_end = mt_motion_validator_admit (validator, mt_waypoints_at (scope->goals, i));

  if (can_end)
    return g_steal_pointer (&validator);

  g_autofree char *names = name_culprits (validator);

  if (plan)
    mt_plan_give_up (
      plan, can_start ? MT_PLAN_BAD_GOAL : MT_PLAN_BAD_START,
      g_strdup_printf (can_start ? _ ("The goal collides: %s.") : _ ("The start collides: %s."),
                       names));
  return NULL;
}

static MtWaypoints *
list_clear (MtMotionValidator *validator, const MtWaypoints *points)
{
  MtWaypoints *clear = mt_waypoints_new (mt_waypoints_count_coordinates (points));

  for (guint i = 0; i < points->len; i++)
    if (mt_motion_validator_is_clear (validator, mt_waypoints_at (points, i)))
      g_array_append_vals (clear, mt_waypoints_at (points, i), 1);
  return clear;
}

/* A tight goal lessens its pair's margin all the way, so it counts only if there is no other. */
static MtWaypoints *
choose_goals (const MtLeg *leg, const MtJointSpace *space, double clearance)
{
  g_autoptr (MtWaypoints) all = locate_goals (leg, space);
  g_autoptr (MtMotionValidator) validator =
    all->len > 1 ? mt_motion_validator_new (space, clearance) : NULL;
  const double *const ends[] = { space->saved, mt_waypoints_at (all, 0) };

  for (int i = 0; validator && i < 2 && mt_motion_validator_admit (validator, ends[i]); i++) {
    g_autoptr (MtWaypoints) clear = list_clear (validator, all);

    if (clear->len > 0)
      return g_steal_pointer (&clear);
  }

  return g_steal_pointer (&all);
}

static void
run_rivals (MtShares *shares, gpointer data)
{
  Rivalry *rivalry = data;
  gsize number;
  gsize end;

  while (mt_shares_take (shares, &number, &end)) {
    g_autoptr (MtMotionValidator) validator = validator_new (rivalry->scope, NULL);
    guint64 random = mt_random_seed (rivalry->seed, number + 1);
    guint samples = rivalry->samples;
    MtWaypoints **path = &rivalry->paths[number];

    if (!*path)
      *path =
        mt_rrt_connect (validator, rivalry->scope->goals, &random, &samples, rivalry->deadline);
    if (*path)
      mt_path_shorten (*path, validator, &random, RIVAL_TRIES, rivalry->deadline);
  }
}

/* Takes @first, and returns the shortest of it and its rivals. */
static MtWaypoints *
improve (const MtLeg *leg, const Scope *scope, MtWaypoints *first, guint samples,
         const MtDeadline *deadline)
{
  Rivalry rivalry = { scope, leg->options.seed, 2 * samples + RIVAL_SAMPLES, deadline, { first } };

  if (first->len > 2)
    mt_threads_share (leg->options.threads, N_RIVALS, 1, run_rivals, &rivalry, NULL);

  for (int i = 1; i < N_RIVALS; i++) {
    g_autoptr (MtWaypoints) other = rivalry.paths[i];

    if (other && mt_waypoints_measure (other) < mt_waypoints_measure (first)) {
      g_array_unref (first);
      first = g_steal_pointer (&other);
    }
  }

  return first;
}

/* FALSE if the search should go on, with another scope. */
static gboolean
try_scope (const MtLeg *leg, const Scope *scope, guint round, const MtDeadline *deadline,
           MtPlan *plan)
{
  g_autoptr (MtMotionValidator) validator = validator_new (scope, round == 0 ? plan : NULL);
  guint64 random = mt_random_seed (leg->options.seed, N_RIVALS + 1 + round);
  const guint allowed = FIRST_SAMPLES << MIN (round / 4, 8);
  guint samples = allowed;
  g_autoptr (MtWaypoints) path =
    validator ? mt_rrt_connect (validator, scope->goals, &random, &samples, deadline) : NULL;

  if (!path && plan->verdict == MT_PLAN_FOUND && mt_deadline_has_passed (deadline))
    mt_plan_give_up (
      plan, MT_PLAN_OUT_OF_TIME,
      g_strdup_printf (_ ("No way was found within the time limit of %s s. Both ends are "
                          "free, but there may be none between them."),
                       mt_number (leg->options.time_limit).text));
  if (!path)
    return plan->verdict != MT_PLAN_FOUND;

  plan->seconds +=
    leg->options.time_limit - (double) (deadline->time - g_get_monotonic_time ()) / G_USEC_PER_SEC;
  path = improve (leg, scope, path, allowed - samples, deadline);
  mt_path_shorten (path, validator, &random, FINAL_TRIES, deadline);

  g_autoptr (MtWaypoints) rounded = mt_path_round_corners (path, validator);

  mt_path_time (rounded, scope->space, leg->options.speed_share, plan->motion);
  return TRUE;
}

/* The tries take turns: with the joints that are needed, and with the spare ones too; and then both
 * again with the least clearance, unless one was asked for. */
void
mt_leg_search (const MtLeg *leg, MtPlan *plan)
{
  const MtDeadline deadline = mt_deadline_after (leg->options.time_limit, leg->options.progress);
  gboolean is_over = FALSE;

  for (guint round = 0; !is_over; round++) {
    g_autoptr (MtJointSpace) space = space_new (leg, round % 2 ? leg->spare : leg->needed);
    const gboolean is_tight = round % 4 >= 2 && leg->options.clearance == 0;
    const double clearance = is_tight ? LEAST_CLEARANCE : get_clearance (leg);
    g_autoptr (MtWaypoints) goals = choose_goals (leg, space, clearance);

    is_over = try_scope (leg, &(Scope){ space, clearance, goals }, round, &deadline, plan);
  }
}

/* A line has no way round, so it keeps only the least clearance, unless one was asked for. */
void
mt_leg_follow (const MtLeg *leg, MtPlan *plan)
{
  g_autoptr (MtJointSpace) space = space_new (leg, leg->needed);
  g_autoptr (MtWaypoints) path = locate_goals (leg, space);
  g_autoptr (MtWaypoints) end = g_array_append_vals (mt_waypoints_new (space->n_coordinates),
                                                     mt_waypoints_at (path, path->len - 1), 1);
  g_autoptr (MtMotionValidator) validator = validator_new (
    &(Scope){ space, leg->options.clearance > 0 ? leg->options.clearance : LEAST_CLEARANCE, end },
    plan);

  if (!validator)
    return;

  g_array_prepend_vals (path, space->saved, 1);

  for (guint i = 1; i < path->len; i++) {
    if (!mt_motion_validator_is_free (validator, mt_waypoints_at (path, i - 1),
                                      mt_waypoints_at (path, i))) {
      g_autofree char *names = name_culprits (validator);

      mt_plan_give_up (plan, MT_PLAN_BAD_LINE,
                       g_strdup_printf (_ ("The straight line is blocked: %s."), names));
      return;
    }
  }

  mt_path_time (path, space, leg->options.speed_share, plan->motion);
}

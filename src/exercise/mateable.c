#include "exercise/mateable.h"

#include "exercise/joins.h"
#include "mating/fit-search.h"
#include "mating/mate.h"

/* Of each kind of mate, for one pair. */
#define MOST_FITS 24U

/* After so many, the teacher knows enough. */
#define MOST_NAMES 5U

/* The only join of @mated, from the part @from. */
static gboolean
is_wanted (const MtScene *mated, MtPartId from, const MtJoin *wanted, double tolerance)
{
  g_autoptr (GArray) joins = mated ? mt_joins_list (mated) : NULL;

  if (!joins || joins->len == 0)
    return FALSE;

  MtJoin made = g_array_index (joins, MtJoin, 0);

  if (mt_scene_part_at (mated, made.ends[0])->id != from)
    made = mt_join_reverse (made);
  return mt_join_fulfils (&made, wanted, tolerance);
}

static gboolean
can_mate (const MtScene *loose, const MtPartId *ids, const MtJoin *wanted, double tolerance)
{
  for (MtMateKind kind = 0; mt_mate_kind_names[kind]; kind++) {
    g_autoptr (GArray) fits = mt_fit_find (loose, ids[0], ids[1], kind, NULL, NULL);

    for (guint i = 0; fits && i < 2 * MIN (fits->len, MOST_FITS); i++) {
      const MtFit *fit = &g_array_index (fits, MtFit, i / 2);
      const MtMatePlace place = mt_mate_place (loose, fit, (MtMateOptions){ .flip = i % 2 == 1 });
      g_autoptr (MtScene) mated = mt_edit_mate (loose, fit, &place, NULL);

      if (is_wanted (mated, ids[0], wanted, tolerance))
        return TRUE;
    }
  }

  return FALSE;
}

void
mt_goal_warn_of_unmateable (const MtExerciseGoal *goal, const GPtrArray *placed,
                            const MtScene *loose, MtWarnings *warnings)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint n_places = 1;
  guint count = 0;

  /* A join to a place that an earlier one has reached closes a loop, and is no mate. */
  for (guint i = 0; i < goal->joins->len && count < MOST_NAMES; i++) {
    const MtJoin *join = &g_array_index (goal->joins, MtJoin, i);
    const MtPart *parts[] = { placed->pdata[join->ends[0]], placed->pdata[join->ends[1]] };

    if (join->ends[1] >= n_places &&
        !can_mate (loose, (MtPartId[]){ parts[0]->id, parts[1]->id }, join, goal->tolerance))
      g_string_append_printf (names, "%s%s", count++ > 0 ? ", " : "", parts[1]->name);
    n_places = MAX (n_places, join->ends[1] + 1);
  }

  if (count > 0)
    mt_warn_at (
      warnings, NULL, 0,
      _ (
        "Mating alone does not join these as in the solution, so the task should say where they go: %s%s"),
      names->str, count == MOST_NAMES ? "…" : ".");
}

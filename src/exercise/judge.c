/* The places of a goal form trees. Each place gets the part that fills most of its subtree. Gears
 * and loops tie places across those trees, and may need like parts to change places. */
#include "exercise/judge.h"

#include "base/error.h"
#include "exercise/joins.h"

#define NONE G_MAXUINT

/* The parts that are tried in a place, in one pass. Only many like parts can use them up. */
#define MOST_STEPS 20000

typedef struct {
  const MtJoin *join; /* To its parent, or NULL. */
  GArray *children;   /* The indices of places, those that carry most first. */
  guint size;         /* Of its subtree. */
  guint part;         /* The index of the one that fills it, or NONE. */
  gboolean is_tied;   /* By a gear or a loop, or one in its subtree is. */
} Place;

typedef struct {
  GArray *joins; /* MtJoin, each from this part. */
  gboolean is_used;
} Part;

typedef struct {
  const MtScene *scene;
  const MtExerciseGoal *goal;
  Place *places;
  Part *parts;
  guint steps; /* That are left. */
} Judge;

static const char *
get_name (const Judge *self, guint part)
{
  return mt_scene_part_at (self->scene, part)->name;
}

static gboolean
suits (const Judge *self, guint place, guint part)
{
  return !self->parts[part].is_used &&
         g_strcmp0 (g_hash_table_lookup (self->goal->kinds, get_name (self, part)),
                    self->goal->places->pdata[place]) == 0;
}

static void
vacate (Judge *self, guint place)
{
  Place *own = &self->places[place];

  if (own->part == NONE)
    return;

  self->parts[own->part].is_used = FALSE;
  own->part = NONE;
  for (guint i = 0; i < own->children->len; i++)
    vacate (self, g_array_index (own->children, guint, i));
}

/* The parts that could fill a place, once its parent is filled. */
static GArray *
list_candidates (const Judge *self, guint place)
{
  const MtJoin *wanted = self->places[place].join;
  const GArray *joins = wanted ? self->parts[self->places[wanted->ends[0]].part].joins : NULL;
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < (joins ? joins->len : mt_scene_count_parts (self->scene)); i++) {
    const MtJoin *made = joins ? &g_array_index (joins, MtJoin, i) : NULL;
    const guint part = made ? made->ends[1] : i;

    if (suits (self, place, part) &&
        (!made || mt_join_fulfils (made, wanted, self->goal->tolerance)))
      g_array_append_val (candidates, part);
  }

  return candidates;
}

static void
occupy (Judge *self, guint place, guint part)
{
  self->places[place].part = part;
  self->parts[part].is_used = TRUE;
}

static guint fill (Judge *self, guint place, guint part);

/* Returns how many places the best candidate has filled. */
static guint
fill_with_best (Judge *self, guint place)
{
  g_autoptr (GArray) candidates = list_candidates (self, place);
  guint best = NONE;
  guint most = 0;

  for (guint i = 0; i < candidates->len && self->steps > 0; i++, self->steps -= self->steps > 0) {
    const guint count = fill (self, place, g_array_index (candidates, guint, i));

    if (count == self->places[place].size || candidates->len == 1)
      return count;

    vacate (self, place);
    best = count > most ? g_array_index (candidates, guint, i) : best;
    most = MAX (most, count);
  }

  return best != NONE ? fill (self, place, best) : 0;
}

static guint
fill (Judge *self, guint place, guint part)
{
  const GArray *children = self->places[place].children;
  guint count = 1;

  occupy (self, place, part);
  for (guint i = 0; i < children->len; i++)
    count += fill_with_best (self, g_array_index (children, guint, i));

  return count;
}

static int
compare_largest_first (gconstpointer a, gconstpointer b, gpointer places)
{
  return (int) ((const Place *) places)[*(const guint *) b].size -
         (int) ((const Place *) places)[*(const guint *) a].size;
}

static Place *
list_places (const MtExerciseGoal *goal)
{
  Place *places = g_new0 (Place, goal->places->len + 1);

  for (guint i = 0; i < goal->places->len; i++)
    places[i] = (Place){ NULL, g_array_new (FALSE, FALSE, sizeof (guint)), 1, NONE, FALSE };

  for (guint i = 0; i < goal->joins->len; i++) {
    const MtJoin *join = &g_array_index (goal->joins, MtJoin, i);

    if (join->type != MT_JOIN_GEARS && join->ends[0] < join->ends[1] &&
        !places[join->ends[1]].join) {
      places[join->ends[1]].join = join;
      g_array_append_val (places[join->ends[0]].children, join->ends[1]);
    } else {
      places[join->ends[0]].is_tied = places[join->ends[1]].is_tied = TRUE;
    }
  }

  for (guint i = goal->places->len; i-- > 0;) {
    g_array_sort_with_data (places[i].children, compare_largest_first, places);
    if (places[i].join) {
      places[places[i].join->ends[0]].size += places[i].size;
      places[places[i].join->ends[0]].is_tied |= places[i].is_tied;
    }
  }

  return places;
}

static Part *
list_parts (const MtScene *scene)
{
  g_autoptr (GArray) joins = mt_joins_list (scene);
  Part *parts = g_new0 (Part, mt_scene_count_parts (scene) + 1);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    parts[i].joins = g_array_new (FALSE, FALSE, sizeof (MtJoin));

  for (guint i = 0; i < joins->len; i++) {
    const MtJoin ways[] = { g_array_index (joins, MtJoin, i),
                            mt_join_reverse (g_array_index (joins, MtJoin, i)) };

    for (int k = 0; k < 2; k++)
      g_array_append_val (parts[ways[k].ends[0]].joins, ways[k]);
  }

  return parts;
}

/* Returns how many places are filled. */
static guint
fill_trees (Judge *self)
{
  guint count = 0;

  self->steps = MOST_STEPS;
  for (guint place = 0; place < self->goal->places->len; place++)
    count += self->places[place].join ? 0 : fill_with_best (self, place);
  return count;
}

/* Of a join whose first place is filled, and its second not. */
static gboolean
explain_gap (const Judge *self, const MtJoin *wanted, GError **error)
{
  const guint holder = self->places[wanted->ends[0]].part;
  const GArray *joins = self->parts[holder].joins;

  for (guint i = 0; i < joins->len; i++) {
    const MtJoin *made = &g_array_index (joins, MtJoin, i);

    if (suits (self, wanted->ends[1], made->ends[1]))
      return mt_refuse (error,
                        made->type == wanted->type ? _ ("“%s” is not in its place on “%s”.")
                                                   : _ ("“%s” does not move on “%s” as it should."),
                        get_name (self, made->ends[1]), get_name (self, holder));
  }

  return mt_refuse (error, _ ("A part is missing on “%s”."), get_name (self, holder));
}

static gboolean
check_join (const Judge *self, const MtJoin *wanted, GError **error)
{
  const guint a = self->places[wanted->ends[0]].part;
  const guint b = self->places[wanted->ends[1]].part;

  if (a == NONE)
    return mt_refuse (error, _ ("There is no “%s”."),
                      (const char *) self->goal->places->pdata[wanted->ends[0]]);
  if (b == NONE)
    return explain_gap (self, wanted, error);
  if (wanted->type == MT_JOIN_GEARS)
    return mt_joins_check_mesh (self->scene, mt_scene_part_at (self->scene, a),
                                mt_scene_part_at (self->scene, b), error);

  for (guint i = 0; i < self->parts[a].joins->len; i++) {
    const MtJoin *made = &g_array_index (self->parts[a].joins, MtJoin, i);

    if (made->ends[1] == b && mt_join_fulfils (made, wanted, self->goal->tolerance))
      return TRUE;
  }

  return mt_refuse (error, _ ("“%s” and “%s” are not joined as they should be."),
                    get_name (self, a), get_name (self, b));
}

/* Those of the place, to others that are filled. */
static gboolean
has_its_ties (const Judge *self, guint place)
{
  for (guint i = 0; self->places[place].is_tied && i < self->goal->joins->len; i++) {
    const MtJoin *join = &g_array_index (self->goal->joins, MtJoin, i);

    if ((join->ends[0] == place || join->ends[1] == place) &&
        self->places[join->ends[0]].part != NONE && self->places[join->ends[1]].part != NONE &&
        !check_join (self, join, NULL))
      return FALSE;
  }

  return TRUE;
}

/* Fills the places from @turn on so that every join is made, or else leaves them empty. Each place
 * has two turns, and the tied ones take their first: they are what fails. */
static gboolean
search (Judge *self, guint turn)
{
  const guint count = self->goal->places->len;

  if (turn == 2 * count)
    return TRUE;

  const guint place = turn % count;

  if (self->places[place].is_tied != (turn < count))
    return search (self, turn + 1);

  g_autoptr (GArray) candidates = list_candidates (self, place);

  for (guint i = 0; i < candidates->len && self->steps > 0; i++) {
    self->steps--;
    occupy (self, place, g_array_index (candidates, guint, i));
    if (has_its_ties (self, place) && search (self, turn + 1))
      return TRUE;
    vacate (self, place);
  }

  return FALSE;
}

static void
fill_places (Judge *self)
{
  const guint count = self->goal->places->len;

  if (fill_trees (self) < count)
    return;

  for (guint place = 0; place < count; place++)
    vacate (self, place);
  self->steps = MOST_STEPS;
  if (!search (self, 0))
    fill_trees (self);
}

static gboolean
check_nothing_else (const Judge *self, GError **error)
{
  for (guint i = 0; i < mt_scene_count_parts (self->scene); i++) {
    for (guint k = 0; self->parts[i].is_used && k < self->parts[i].joins->len; k++) {
      const guint other = g_array_index (self->parts[i].joins, MtJoin, k).ends[1];

      if (!self->parts[other].is_used)
        return mt_refuse (error, _ ("“%s” does not belong on “%s”."), get_name (self, other),
                          get_name (self, i));
    }
  }

  return TRUE;
}

MtScore
mt_exercise_judge (const MtScene *scene)
{
  const MtExerciseGoal *goal = mt_scene_get_goal (scene);
  Judge self = { scene, goal, list_places (goal), list_parts (scene), MOST_STEPS };
  MtScore score = { .n_joins = goal->joins->len };
  g_autoptr (GError) first = NULL;

  fill_places (&self);
  for (guint i = 0; i < goal->joins->len; i++)
    score.n_made +=
      check_join (&self, &g_array_index (goal->joins, MtJoin, i), first ? NULL : &first);
  if (!first)
    check_nothing_else (&self, &first);
  score.reason = first ? g_strdup (first->message) : NULL;

  for (guint i = 0; i < goal->places->len; i++)
    g_array_unref (self.places[i].children);
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    g_array_unref (self.parts[i].joins);
  g_free (self.places);
  g_free (self.parts);
  return score;
}

void
mt_score_clear (MtScore *score)
{
  g_clear_pointer (&score->reason, g_free);
}

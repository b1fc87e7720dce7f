/* The places of a goal form trees. Each place gets the part that fills most of its subtree. */
#include "exercise/judge.h"

#include "base/error.h"
#include "exercise/joins.h"

#define NONE G_MAXUINT

typedef struct {
  const MtJoin *join; /* To its parent, or NULL. */
  GArray *children;   /* The indices of places, those that carry most first. */
  guint size;         /* Of its subtree. */
  guint part;         /* The index of the one that fills it, or NONE. */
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
  guint steps; /* That are left. Only loops of like parts can use them up. */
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

static guint fill (Judge *self, guint place, guint part);

/* Returns how many places the best of the @candidates has filled. */
static guint
fill_with_best (Judge *self, guint place, const GArray *candidates)
{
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
  const GArray *joins = self->parts[part].joins;
  guint count = 1;

  self->places[place].part = part;
  self->parts[part].is_used = TRUE;

  for (guint i = 0; i < children->len; i++) {
    const guint child = g_array_index (children, guint, i);
    g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (guint));

    for (guint k = 0; k < joins->len; k++) {
      const MtJoin *made = &g_array_index (joins, MtJoin, k);

      if (suits (self, child, made->ends[1]) &&
          mt_join_fulfils (made, self->places[child].join, self->goal->tolerance))
        g_array_append_val (candidates, made->ends[1]);
    }
    count += fill_with_best (self, child, candidates);
  }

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
    places[i] = (Place){ NULL, g_array_new (FALSE, FALSE, sizeof (guint)), 1, NONE };

  for (guint i = 0; i < goal->joins->len; i++) {
    const MtJoin *join = &g_array_index (goal->joins, MtJoin, i);

    if (join->type != MT_JOIN_GEARS && join->ends[0] < join->ends[1] &&
        !places[join->ends[1]].join) {
      places[join->ends[1]].join = join;
      g_array_append_val (places[join->ends[0]].children, join->ends[1]);
    }
  }

  for (guint i = goal->places->len; i-- > 0;) {
    g_array_sort_with_data (places[i].children, compare_largest_first, places);
    if (places[i].join)
      places[places[i].join->ends[0]].size += places[i].size;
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

static void
fill_trees (Judge *self)
{
  for (guint place = 0; place < self->goal->places->len; place++) {
    g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (guint));

    for (guint i = 0; !self->places[place].join && i < mt_scene_count_parts (self->scene); i++)
      if (suits (self, place, i))
        g_array_append_val (candidates, i);
    fill_with_best (self, place, candidates);
  }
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
  Judge self = { scene, goal, list_places (goal), list_parts (scene), .steps = 100000 };
  MtScore score = { .n_joins = goal->joins->len };
  g_autoptr (GError) first = NULL;

  fill_trees (&self);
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

#include "geometry/convex-decomposition/merge.h"

#include "geometry/convex-decomposition/sketch.h"

#define SKETCH_VERTICES 256

/* A merger that adds less than this share of volume is made even if there are few enough clouds. */
#define NEGLIGIBLE 5e-5

/* Clouds are neighbours at first if their boxes are within this share of the size of them all. */
#define FIRST_REACH 1e-3

typedef struct {
  GArray *points; /* NULL once it has joined another. */
  MtSketch sketch;
  MtBox box;
} Group;

typedef struct {
  guint a, b;
  double cost;
} Pair;

typedef struct {
  Group *groups;
  guint n_groups;
  GArray *pairs;
  double reach;
} Merging;

static Group
group_new (GArray *points)
{
  Group group = { g_array_ref (points), mt_sketch_make (points, SKETCH_VERTICES), MT_BOX_EMPTY };

  for (guint i = 0; i < points->len; i++)
    group.box = mt_box_include (group.box, g_array_index (points, MtVec3, i));

  return group;
}

static void
group_clear (Group *group)
{
  g_clear_pointer (&group->points, g_array_unref);
  mt_sketch_clear (&group->sketch);
}

/* With no limit on its vertices, since falling short would make a merger look cheap. */
static MtSketch
sketch_both (const Group *a, const Group *b)
{
  g_autoptr (GArray) points = g_array_copy (a->sketch.vertices);

  g_array_append_vals (points, b->sketch.vertices->data, b->sketch.vertices->len);
  return mt_sketch_make (points, G_MAXUINT);
}

/* Pairs the group @index with its neighbours among those before @end. */
static void
add_pairs (Merging *merging, guint index, guint end)
{
  const Group *group = &merging->groups[index];

  for (guint i = 0; i < end && group->points; i++) {
    const Group *other = &merging->groups[i];

    if (i == index || !other->points || mt_box_gap (group->box, other->box) > merging->reach)
      continue;

    g_auto (MtSketch) both = sketch_both (group, other);
    const Pair pair = { i, index, both.volume - group->sketch.volume - other->sketch.volume };

    g_array_append_val (merging->pairs, pair);
  }
}

/* There must be two groups left. The reach widens until some are neighbours. */
static Pair
find_cheapest (Merging *merging)
{
  while (merging->pairs->len == 0) {
    merging->reach *= 2;
    for (guint i = 0; i < merging->n_groups; i++)
      add_pairs (merging, i, i);
  }

  const Pair *pairs = (const Pair *) merging->pairs->data;
  Pair cheapest = pairs[0];

  for (guint i = 1; i < merging->pairs->len; i++)
    if (pairs[i].cost < cheapest.cost)
      cheapest = pairs[i];

  return cheapest;
}

static gboolean
is_free (const Merging *merging, Pair pair)
{
  return pair.cost <= NEGLIGIBLE * (merging->groups[pair.a].sketch.volume +
                                    merging->groups[pair.b].sketch.volume);
}

static void
join (Merging *merging, Pair pair)
{
  Group *a = &merging->groups[pair.a];
  Group *b = &merging->groups[pair.b];
  const MtSketch both = sketch_both (a, b);

  g_array_append_vals (a->points, b->points->data, b->points->len);
  mt_sketch_clear (&a->sketch);
  a->sketch = both;
  a->box = mt_box_join (a->box, b->box);
  group_clear (b);

  for (guint i = merging->pairs->len; i-- > 0;) {
    const Pair old = g_array_index (merging->pairs, Pair, i);

    if (old.a == pair.a || old.a == pair.b || old.b == pair.a || old.b == pair.b)
      g_array_remove_index_fast (merging->pairs, i);
  }

  add_pairs (merging, pair.a, merging->n_groups);
}

static gboolean
merge (Merging *merging, guint most, const MtProgress *progress)
{
  for (guint left = merging->n_groups; left > 1; left--) {
    if (!mt_progress_report (progress, merging->n_groups - left, merging->n_groups))
      return FALSE;

    const Pair pair = find_cheapest (merging);

    if (left <= most && !is_free (merging, pair))
      break;

    join (merging, pair);
  }

  return mt_progress_report (progress, 1, 1);
}

gboolean
mt_clouds_merge (GPtrArray *clouds, guint most, const MtProgress *progress)
{
  g_autofree Group *groups = g_new0 (Group, clouds->len);
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (Pair));
  Merging merging = { groups, clouds->len, pairs, 0 };
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < merging.n_groups; i++) {
    groups[i] = group_new (clouds->pdata[i]);
    box = mt_box_join (box, groups[i].box);
  }

  merging.reach = FIRST_REACH * mt_box_diagonal (box);

  const gboolean finished = merge (&merging, most, progress);

  g_ptr_array_set_size (clouds, 0);
  for (guint i = 0; i < merging.n_groups; i++) {
    if (groups[i].points)
      g_ptr_array_add (clouds, g_array_ref (groups[i].points));
    group_clear (&groups[i]);
  }

  return finished;
}

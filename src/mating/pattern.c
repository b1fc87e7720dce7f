/* Each pair of holes is laid mouth to mouth in its four ways. The other pairs at the same height
 * and radius each ask for one turn about it, and the turns that several agree on are the patterns.
 * One hole of a pattern, laid on every hole of the other part, is enough to find it. So the work
 * goes by such anchors, and parts with hundreds of holes get only a few.
 */
#include "mating/pattern.h"

#include "base/tolerance.h"
#include "collision/query.h"
#include "mating/hole-pairs.h"

/* Once so many holes and hole pairs have been looked at, no further hole is taken for an anchor. */
#define MOST_WORK 30000000
#define SORTING_WORK 10

/* So many turns are tried for one way of laying two holes together, from the nearest holes on. */
#define MOST_TURNS 16
#define SAME_TURN 1e-3

#define MOST_PLACINGS 64

/* Two placings are one if their axes differ by less. */
#define ALIKE 0.1

/* So many points under the moved part's skin tell whether it is buried in the other. */
#define SOUNDINGS 96

typedef struct {
  const MtSlot *hole;
  double distance;
} Anchor;

typedef struct {
  MtFit fit;
  MtTransform relative; /* The moved part's frame in the other's. */
  double turn;
  guint buried;
} Placing;

typedef struct {
  const MtScene *scene;
  const GArray *moved_holes;
  const GArray *still_holes;
  const MtVec3 *near; /* In the frame of the part that stays. */
  GArray *placings;
  guint64 work;
} Search;

/* With z along the hole's axis times @sign, at the end that @end times z points to. */
static MtTransform
mouth_of (const MtSlot *hole, double sign, double end)
{
  const MtVec3 z = mt_vec3_scale (hole->axis, sign);

  return (MtTransform){ { hole->across, mt_vec3_cross (z, hole->across), z },
                        mt_vec3_step (hole->centre, z, end * hole->length / 2) };
}

/* Moves the two mouths to the middles of the holes that line up, and turns the first so that the
 * squares of their misses add up to the least. */
static void
centre_on_pattern (const MtHoleMatch *match, MtTransform *moved, MtTransform *still)
{
  const MtVec3 z = mt_vec3_unit (MT_AXIS_Z);
  const double share = 1.0 / match->count;
  const double best = atan2 (match->sine - mt_vec3_cross (match->moved, match->still).z * share,
                             match->cosine - mt_vec3_dot (match->moved, match->still) * share);

  moved->origin = mt_transform_point (moved, mt_vec3_scale (match->moved, share));
  still->origin = mt_transform_point (still, mt_vec3_scale (match->still, share));

  /* The first axis then points from the middle to the seed, which a flip keeps in line. */
  const double bearing = atan2 (match->still.y, match->still.x);

  *moved = mt_transform_compose (*moved, mt_transform_rotation (z, bearing - best));
  *still = mt_transform_compose (*still, mt_transform_rotation (z, bearing));
}

static MtSlot
slot_at (const MtTransform *frame, const MtSlot *hole)
{
  return (MtSlot){ .type = MT_SLOT_HOLE,
                   .centre = frame->origin,
                   .axis = frame->axes[2],
                   .across = frame->axes[0],
                   .diameter = hole->diameter };
}

static void
add_placing (const Search *self, const MtFit *seed, MtTransform moved, MtTransform still,
             const MtHoleMatch *match)
{
  const MtTransform frames[] = { mt_scene_get_frame (self->scene, seed->moved),
                                 mt_scene_get_frame (self->scene, seed->still) };
  const MtTransform now = mt_transform_relative (&frames[1], &frames[0]);
  Placing placing = { .fit = *seed };

  centre_on_pattern (match, &moved, &still);
  placing.fit.n_holes = match->count;
  placing.fit.moved_slot = slot_at (&moved, &seed->moved_slot);
  placing.fit.still_slot = slot_at (&still, &seed->still_slot);
  placing.fit.distance = self->near ? mt_vec3_distance (*self->near, seed->still_slot.centre) : 0;
  placing.relative = mt_transform_compose (still, mt_transform_invert (moved));

  /* Of placings that turn alike, the one that is nearer counts as less. */
  placing.turn = MT_SAVED_EPSILON * mt_vec3_distance (placing.relative.origin, now.origin);
  for (int i = 0; i < 3; i++)
    placing.turn += 1 - mt_vec3_dot (placing.relative.axes[i], now.axes[i]);

  g_array_append_val (self->placings, placing);
}

static gboolean
is_among (double angle, const double *angles, guint count)
{
  for (guint i = 0; i < count; i++)
    if (fabs (angle - angles[i]) < SAME_TURN)
      return TRUE;

  return FALSE;
}

static void
try_turns (Search *self, const MtFit *seed, const GArray *pairs, MtTransform moved,
           MtTransform still)
{
  g_autoptr (GArray) hole_pairs = mt_hole_pairs_list (pairs, &moved, &still);
  double turns[MOST_TURNS];
  guint n_turns = 0;

  for (guint i = 0; i < hole_pairs->len && n_turns < MOST_TURNS; i++) {
    const MtHolePair *pair = &g_array_index (hole_pairs, MtHolePair, i);
    const double angle = mt_hole_pair_get_angle (pair);

    if (mt_vec3_length (pair->still) <= seed->still_slot.diameter / 2 ||
        is_among (angle, turns, n_turns))
      continue;

    const MtHoleMatch match = mt_hole_pairs_match (hole_pairs, angle);

    turns[n_turns++] = angle;
    self->work += hole_pairs->len + MOST_PLACINGS;
    if (match.count >= 2)
      add_placing (self, seed, moved, still, &match);
  }
}

static void
try_seed (Search *self, const MtFit *seed)
{
  g_autoptr (GArray) pairs = mt_hole_pairs_find (seed, self->moved_holes, self->still_holes);

  self->work += (guint64) SORTING_WORK * (self->moved_holes->len + self->still_holes->len);

  for (int end = -1; end <= 1; end += 2)
    for (int sign = -1; sign <= 1; sign += 2)
      try_turns (self, seed, pairs, mouth_of (&seed->moved_slot, sign, -end),
                 mouth_of (&seed->still_slot, 1, end));
}

static int
compare_nearer_first (gconstpointer a, gconstpointer b)
{
  const double first = ((const Anchor *) a)->distance;
  const double second = ((const Anchor *) b)->distance;

  return (first > second) - (first < second);
}

/* The nearest to @near first, unless that is NULL. */
static GArray *
list_anchors (const GArray *holes, const MtVec3 *near)
{
  GArray *anchors = g_array_new (FALSE, FALSE, sizeof (Anchor));

  for (guint i = 0; i < holes->len; i++) {
    const MtSlot *hole = &g_array_index (holes, MtSlot, i);
    const Anchor anchor = { hole, near ? mt_vec3_distance (*near, hole->centre) : 0 };

    g_array_append_val (anchors, anchor);
  }

  g_array_sort (anchors, compare_nearer_first);
  return anchors;
}

/* A hole of the part with fewer is the likelier to belong to the pattern. */
static void
try_anchors (Search *self, MtFit seed)
{
  const gboolean on_still = self->near || self->still_holes->len < self->moved_holes->len;
  const GArray *others = on_still ? self->moved_holes : self->still_holes;
  g_autoptr (GArray) anchors =
    list_anchors (on_still ? self->still_holes : self->moved_holes, self->near);

  for (guint i = 0; i < anchors->len && self->work < MOST_WORK; i++) {
    const MtSlot *anchor = g_array_index (anchors, Anchor, i).hole;

    for (guint k = 0; k < others->len; k++) {
      const MtSlot *other = &g_array_index (others, MtSlot, k);

      seed.moved_slot = on_still ? *other : *anchor;
      seed.still_slot = on_still ? *anchor : *other;
      if (mt_fit_sizes_match (MT_MATE_PATTERN, anchor, other))
        try_seed (self, &seed);
    }
  }
}

static guint
count_buried (const MtScene *scene, const Placing *placing)
{
  const MtMesh *mesh = mt_scene_get_part (scene, placing->fit.moved)->solid;
  const MtBody other = { mt_scene_get_part (scene, placing->fit.still)->solid,
                         MT_TRANSFORM_IDENTITY };

  if (!mesh || !other.mesh)
    return 0;

  const double stride = mt_mesh_area (mesh) / SOUNDINGS;
  double area = stride / 2;
  guint count = 0;

  for (guint i = 0; stride > 0 && i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);

    area += mt_triangle_area (&triangle);
    if (area < stride)
      continue;

    const MtVec3 point =
      mt_vec3_step (mt_triangle_centre (&triangle), mt_triangle_normal (&triangle),
                    -placing->fit.moved_slot.diameter / 2);

    count += mt_query_contains (&other, mt_transform_point (&placing->relative, point));
    area = fmod (area, stride);
  }

  return count;
}

static int
compare_better_first (gconstpointer a, gconstpointer b)
{
  const Placing *first = a;
  const Placing *second = b;

  if (first->buried != second->buried)
    return first->buried < second->buried ? -1 : 1;
  if (first->fit.distance != second->fit.distance)
    return first->fit.distance < second->fit.distance ? -1 : 1;
  if (first->fit.n_holes != second->fit.n_holes)
    return first->fit.n_holes > second->fit.n_holes ? -1 : 1;

  return (first->turn > second->turn) - (first->turn < second->turn);
}

static gboolean
is_alike (const Placing *a, const Placing *b)
{
  const MtSlot first = mt_slot_move (a->fit.moved_slot, &a->relative);
  const MtSlot second = mt_slot_move (a->fit.moved_slot, &b->relative);

  return mt_vec3_distance (first.centre, second.centre) < first.diameter / 2 &&
         mt_vec3_distance (first.axis, second.axis) +
             mt_vec3_distance (first.across, second.across) <
           ALIKE;
}

/* Every hole of a pattern finds it again, but one that is a little off may find less of it. */
static void
keep_distinct (GArray *placings)
{
  Placing *all = (Placing *) placings->data;
  guint count = 0;

  for (guint i = 0; i < placings->len; i++) {
    Placing *same = all;

    while (same < all + count && !is_alike (same, &all[i]))
      same++;

    if (same < all + count && all[i].fit.n_holes > same->fit.n_holes) {
      all[i].fit.distance = same->fit.distance;
      *same = all[i];
    } else if (same == all + count && count < MOST_PLACINGS) {
      all[count++] = all[i];
    }
  }

  g_array_set_size (placings, count);
}

static GArray *
list_free_holes (const MtScene *scene, MtPartId id)
{
  g_autoptr (GArray) slots = mt_part_list_slots (mt_scene_get_part (scene, id));
  GArray *holes = g_array_new (FALSE, FALSE, sizeof (MtSlot));

  for (guint i = 0; i < slots->len; i++) {
    const MtSlot *slot = &g_array_index (slots, MtSlot, i);

    if (slot->type == MT_SLOT_HOLE && !slot->hidden &&
        mt_slot_get_taker (scene, id, slot) == MT_NO_PART)
      g_array_append_vals (holes, slot, 1);
  }

  return holes;
}

GArray *
mt_pattern_find (const MtScene *scene, MtPartId moved, MtPartId still, const MtVec3 *near)
{
  const MtTransform frame = mt_scene_get_frame (scene, still);
  const MtVec3 local = mt_transform_local_point (&frame, near ? *near : MT_VEC3_ZERO);
  g_autoptr (GArray) moved_holes = list_free_holes (scene, moved);
  g_autoptr (GArray) still_holes = list_free_holes (scene, still);
  g_autoptr (GArray) placings = g_array_new (FALSE, FALSE, sizeof (Placing));
  Search self = { scene, moved_holes, still_holes, near ? &local : NULL, placings, 0 };
  GArray *fits = g_array_new (FALSE, FALSE, sizeof (MtFit));

  try_anchors (&self, (MtFit){ .kind = MT_MATE_PATTERN, .moved = moved, .still = still });
  g_array_sort (placings, compare_better_first);
  keep_distinct (placings);

  for (guint i = 0; i < placings->len; i++) {
    Placing *placing = &g_array_index (placings, Placing, i);

    placing->buried = count_buried (scene, placing);
    placing->fit.is_buried = placing->buried > 0;
  }

  g_array_sort (placings, compare_better_first);
  for (guint i = 0; i < placings->len; i++)
    if (g_array_index (placings, Placing, i).fit.is_buried ==
        g_array_index (placings, Placing, 0).fit.is_buried)
      g_array_append_val (fits, g_array_index (placings, Placing, i).fit);

  return fits;
}

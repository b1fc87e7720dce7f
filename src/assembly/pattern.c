/* Each pair of holes is laid mouth to mouth in its four ways. The other pairs at the same height
 * and radius each ask for one turn about it, and the turns that several agree on are the patterns.
 */
#include "assembly/pattern.h"

#include "base/tolerance.h"
#include "collision/query.h"

/* Of the pairs of holes, so many of the nearest are laid together, and so many looked at. */
#define MOST_SEEDS 512
#define MOST_PAIRS 4096
#define MOST_PLACINGS 64

/* Holes line up within this share of a diameter, beside what the wider one leaves. */
#define SLACK 0.1
#define PARALLEL 0.01

/* So many points under the moved part's skin tell whether it is buried in the other. */
#define SOUNDINGS 96

/* A pair of holes, seen from the mouths of the pair that is laid together. */
typedef struct {
  MtVec3 moved;
  MtVec3 still;
  double slack;
} Spoke;

typedef struct {
  MtFit fit;
  MtTransform relative; /* The moved part's frame in the other's. */
  double turn;
  guint buried;
} Placing;

typedef struct {
  const MtScene *scene;
  const MtFit *pairs;
  guint n_pairs;
  const MtVec3 *near;
  GArray *spokes;
  GArray *placings;
} Search;

static double
slack_of (const MtSlot *a, const MtSlot *b)
{
  return fabs (a->diameter - b->diameter) / 2 + SLACK * mt_min (a->diameter, b->diameter);
}

gboolean
mt_pattern_lines_up (const MtSlot *a, const MtSlot *b)
{
  return mt_fit_sizes_match (MT_MATE_PATTERN, a, b) &&
         mt_vec3_length (mt_vec3_cross (a->axis, b->axis)) < PARALLEL &&
         mt_vec3_length (mt_vec3_cross (mt_vec3_sub (b->centre, a->centre), a->axis)) <=
           slack_of (a, b);
}

/* With z along the hole's axis times @sign, at the end that @end times z points to. */
static MtTransform
mouth_of (const MtSlot *hole, double sign, double end)
{
  const MtVec3 z = mt_vec3_scale (hole->axis, sign);

  return (MtTransform){ { hole->across, mt_vec3_cross (z, hole->across), z },
                        mt_vec3_step (hole->centre, z, end * hole->length / 2) };
}

static double
radius_of (MtVec3 v)
{
  return hypot (v.x, v.y);
}

static void
list_spokes (const Search *self, const MtTransform *moved, const MtTransform *still)
{
  g_array_set_size (self->spokes, 0);

  for (const MtFit *pair = self->pairs; pair < self->pairs + self->n_pairs; pair++) {
    const MtSlot *a = &pair->moved_slot;
    const MtSlot *b = &pair->still_slot;
    const Spoke spoke = { mt_transform_local_point (moved, a->centre),
                          mt_transform_local_point (still, b->centre), slack_of (a, b) };
    const double gap = fabs (spoke.moved.z - spoke.still.z) - (a->length + b->length) / 2;

    if (fabs (gap) <= spoke.slack &&
        fabs (radius_of (spoke.moved) - radius_of (spoke.still)) <= spoke.slack &&
        radius_of (mt_transform_local_direction (moved, a->axis)) < PARALLEL &&
        radius_of (mt_transform_local_direction (still, b->axis)) < PARALLEL)
      g_array_append_val (self->spokes, spoke);
  }
}

static double
angle_of (const Spoke *spoke)
{
  return atan2 (mt_vec3_cross (spoke->moved, spoke->still).z,
                spoke->moved.x * spoke->still.x + spoke->moved.y * spoke->still.y);
}

/* Moves the two mouths to the middles of the holes that line up at @angle, and turns the first so
 * that the squares of their misses add up to the least. Returns how many holes those are. */
static guint
centre_on_pattern (const GArray *spokes, double angle, MtTransform *moved, MtTransform *still)
{
  const MtTransform turn = mt_transform_rotation (mt_vec3_unit (MT_AXIS_Z), angle);
  MtVec3 sums[] = { MT_VEC3_ZERO, MT_VEC3_ZERO };
  double sine = 0;
  double cosine = 0;
  guint count = 0;

  for (guint i = 0; i < spokes->len; i++) {
    const Spoke *spoke = &g_array_index (spokes, Spoke, i);
    const MtVec3 a = { spoke->moved.x, spoke->moved.y, 0 };
    const MtVec3 b = { spoke->still.x, spoke->still.y, 0 };

    if (mt_vec3_distance (mt_transform_direction (&turn, a), b) <= spoke->slack) {
      sums[0] = mt_vec3_add (sums[0], a);
      sums[1] = mt_vec3_add (sums[1], b);
      sine += mt_vec3_cross (a, b).z;
      cosine += mt_vec3_dot (a, b);
      count++;
    }
  }

  const double share = 1.0 / MAX (count, 1);
  const double best = atan2 (sine - mt_vec3_cross (sums[0], sums[1]).z * share,
                             cosine - mt_vec3_dot (sums[0], sums[1]) * share);

  moved->origin = mt_transform_point (moved, mt_vec3_scale (sums[0], share));
  still->origin = mt_transform_point (still, mt_vec3_scale (sums[1], share));

  /* The first axis then points from the middle to the seed, which a flip keeps in line. */
  const double bearing = atan2 (sums[1].y, sums[1].x);

  *moved = mt_transform_compose (*moved, mt_transform_rotation (turn.axes[2], bearing - best));
  *still = mt_transform_compose (*still, mt_transform_rotation (turn.axes[2], bearing));
  return count;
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
             double angle)
{
  const MtTransform frames[] = { mt_scene_get_frame (self->scene, seed->moved),
                                 mt_scene_get_frame (self->scene, seed->still) };
  const MtTransform now = mt_transform_relative (&frames[1], &frames[0]);
  Placing placing = { .fit = *seed };

  placing.fit.n_holes = centre_on_pattern (self->spokes, angle, &moved, &still);
  placing.fit.moved_slot = slot_at (&moved, &seed->moved_slot);
  placing.fit.still_slot = slot_at (&still, &seed->still_slot);
  placing.fit.distance =
    self->near
      ? mt_vec3_distance (*self->near, mt_transform_point (&frames[1], seed->still_slot.centre))
      : 0;
  placing.relative = mt_transform_compose (still, mt_transform_invert (moved));

  /* Of placings that turn alike, the one that is nearer counts as less. */
  placing.turn = MT_SAVED_EPSILON * mt_vec3_distance (placing.relative.origin, now.origin);
  for (int i = 0; i < 3; i++)
    placing.turn += 1 - mt_vec3_dot (placing.relative.axes[i], now.axes[i]);

  g_array_append_val (self->placings, placing);
}

static void
try_seed (const Search *self, const MtFit *seed)
{
  for (int way = 0; way < 4; way++) {
    const double end = way & 1 ? 1 : -1;
    const MtTransform moved = mouth_of (&seed->moved_slot, way & 2 ? 1 : -1, -end);
    const MtTransform still = mouth_of (&seed->still_slot, 1, end);

    list_spokes (self, &moved, &still);

    for (guint i = 0; i < self->spokes->len; i++) {
      const Spoke *spoke = &g_array_index (self->spokes, Spoke, i);

      if (radius_of (spoke->still) > seed->still_slot.diameter / 2)
        add_placing (self, seed, moved, still, angle_of (spoke));
    }
  }
}

static guint
count_buried (const MtScene *scene, const Placing *placing)
{
  const MtMesh *mesh = mt_scene_get_part (scene, placing->fit.moved)->solid;
  const MtBody other = { mt_scene_get_part (scene, placing->fit.still)->solid,
                         MT_TRANSFORM_IDENTITY };
  const double stride = mesh && other.mesh ? mt_mesh_area (mesh) / SOUNDINGS : 0;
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
           SLACK;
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

GArray *
mt_pattern_find (const MtScene *scene, const GArray *pairs, const MtVec3 *near)
{
  g_autoptr (GArray) spokes = g_array_new (FALSE, FALSE, sizeof (Spoke));
  g_autoptr (GArray) placings = g_array_new (FALSE, FALSE, sizeof (Placing));
  const Search self = {
    scene, (const MtFit *) pairs->data, MIN (pairs->len, MOST_PAIRS), near, spokes, placings
  };
  GArray *fits = g_array_new (FALSE, FALSE, sizeof (MtFit));

  for (guint i = 0; i < MIN (pairs->len, MOST_SEEDS); i++)
    try_seed (&self, &self.pairs[i]);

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

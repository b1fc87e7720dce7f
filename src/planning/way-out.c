/* A random tree of guided moves. A seated part has no gap to plan in, and openings that are hardly
 * wider than it is; but pushed along a wall, it falls into them. */
#include "planning/way-out.h"

#include "base/random.h"
#include "contact/body-cast.h"
#include "edit/part.h"
#include "model/ids.h"
#include "motion/collide-and-slide.h"
#include "planning/search-tree.h"

/* As shares of the part's size: how far outside it ends, and how far a new node must be from all.
 */
#define MARGIN 0.25
#define NOVELTY 0.01

/* The first moves do not turn the part, as most ways need no turn. */
#define MOVES_UNTURNED 300
#define TURNING_SHARE 0.4

/* The centre, and where the ends of two axes point. */
#define N_COORDINATES 9

typedef struct {
  const MtScene *scene;
  const GArray *ids;
  MtTransform seat;
  MtVec3 centre;
  double size;
  MtBox own;
  MtBox others;

  guint64 random;
  MtSearchTree tree;
  GPtrArray *ways; /* For each node, the motions (MtTransform) from its parent to it. */
} Search;

static MtTransform
get_last (const GArray *motions)
{
  return g_array_index (motions, MtTransform, motions->len - 1);
}

static void
locate (const Search *self, MtTransform motion, double *point)
{
  const MtVec3 marks[] = { mt_transform_point (&motion, self->centre),
                           mt_vec3_scale (motion.axes[0], self->size / 2),
                           mt_vec3_scale (motion.axes[1], self->size / 2) };

  for (int i = 0; i < N_COORDINATES; i++)
    point[i] = mt_vec3_get (marks[i / 3], i % 3);
}

/* Appends to @way, whose last motion it starts from. */
static void
guide (const Search *self, GArray *way, MtTransform wanted)
{
  const MtTransform from = get_last (way);
  g_autoptr (MtScene) moved = mt_edit_move_all (self->scene, self->ids, from, NULL);

  if (!moved)
    return;

  g_auto (MtGuidedMove) guided =
    mt_guided_move (moved, self->ids, wanted, mt_transform_point (&from, self->centre));

  mt_guided_record (&guided, way);
}

static GArray *
way_new (MtTransform from)
{
  return g_array_append_val (g_array_new (FALSE, FALSE, sizeof (MtTransform)), from);
}

/* Those of the part first, and then the world's; each way in turn. */
static MtVec3
get_axis (const Search *self, MtTransform motion, guint number)
{
  const MtVec3 axis = number < 6 ? mt_transform_direction (&motion, self->seat.axes[2 - number / 2])
                                 : mt_vec3_unit ((int) (5 - number / 2));

  return mt_vec3_scale (axis, number % 2 ? -1 : 1);
}

/* How far @box must go along @direction to be clear of all the others. */
static double
measure_exit (const Search *self, MtBox box, MtVec3 direction)
{
  const MtBox others = mt_box_widen (self->others, MARGIN * self->size);
  MtSpan meeting = { 0, INFINITY };

  for (int axis = 0; axis < 3; axis++)
    meeting = mt_span_narrow (meeting,
                              (MtSpan){ mt_vec3_get (mt_vec3_sub (others.min, box.max), axis),
                                        mt_vec3_get (mt_vec3_sub (others.max, box.min), axis) },
                              mt_vec3_get (direction, axis));

  return mt_span_is_empty (meeting) ? MARGIN * self->size : meeting.to;
}

static gboolean
can_slide (const Search *self, MtTransform from, MtVec3 shift)
{
  const double length = mt_vec3_length (shift);
  g_autoptr (MtScene) moved = mt_edit_move_all (self->scene, self->ids, from, NULL);
  g_autoptr (MtBodyCast) cast = moved ? mt_body_cast_new (moved, self->ids, length) : NULL;
  MtTransform gone = MT_TRANSFORM_IDENTITY;
  MtPress press = { 0 };

  /* It also stops where it has come free of what it overlapped. */
  for (int i = 0; cast && i < 100 && mt_vec3_length (press.normal) == 0; i++) {
    const double left = length - mt_vec3_length (gone.origin);

    if (left < 1e-9)
      return TRUE;

    gone.origin =
      mt_vec3_step (gone.origin, mt_vec3_normalize (shift),
                    mt_body_cast_slide (cast, &gone, mt_vec3_normalize (shift), left, &press));
  }

  return FALSE;
}

/* Appends the shortest straight way out along an axis, if there is one. */
static gboolean
leave (const Search *self, GArray *way)
{
  const MtTransform from = get_last (way);
  MtVec3 best = mt_vec3_scale (MT_VEC3_ONE, INFINITY);

  for (guint i = 0; i < 12; i++) {
    const MtVec3 direction = get_axis (self, from, i);
    const MtVec3 shift = mt_vec3_scale (
      direction, measure_exit (self, mt_box_transform (self->own, &from), direction));

    if (mt_vec3_length (shift) < 0.99 * mt_vec3_length (best) && can_slide (self, from, shift))
      best = shift;
  }

  return isfinite (best.x) &&
         g_array_append_vals (
           way, (MtTransform[]){ mt_transform_compose (mt_transform_translation (best), from) }, 1);
}

static double
draw (Search *self, double from, double to)
{
  return mt_random_between (&self->random, from, to);
}

static MtVec3
draw_axis (Search *self, MtTransform from)
{
  return get_axis (self, from, (guint) (mt_random_next (&self->random) % 12));
}

/* Along an axis, perhaps leaning on another, or any way at all; or a turn about an axis. */
static MtTransform
draw_move (Search *self, MtTransform from, gboolean may_turn)
{
  const double length = self->size * pow (4, draw (self, -1.5, 1.5));
  const double kind = draw (self, 0, 3);
  MtVec3 direction = draw_axis (self, from);

  if (may_turn && draw (self, 0, 1) < TURNING_SHARE)
    return mt_transform_rotation_about (mt_transform_point (&from, self->centre), direction,
                                        G_PI / 2 * (kind < 1 ? 1 : draw (self, 0, 1)));

  if (kind > 1)
    direction = mt_vec3_step (direction, draw_axis (self, from), 0.5);
  for (int i = 0; kind > 2 && i < 3; i++)
    direction = mt_vec3_step (direction, mt_vec3_unit (i), draw (self, -1, 1));

  return mt_transform_translation (mt_vec3_scale (mt_vec3_normalize (direction), length));
}

/* One at the rim of the tree, or else any. */
static guint
draw_node (Search *self)
{
  const guint node = (guint) (mt_random_next (&self->random) % self->ways->len);
  double point[N_COORDINATES];
  double distance;

  for (int i = 0; i < N_COORDINATES; i++)
    point[i] = mt_waypoints_at (self->tree.points, node)[i] + self->size * draw (self, -2, 2);

  return draw (self, 0, 1) < 0.7 ? mt_search_tree_find_nearest (&self->tree, point, &distance)
                                 : node;
}

/* Returns the node from which it gets out, whose way then goes on to the end; or MT_NO_NODE. */
static guint
grow (Search *self, const MtDeadline *deadline)
{
  double point[N_COORDINATES];
  double distance;

  locate (self, MT_TRANSFORM_IDENTITY, point);
  mt_search_tree_add (&self->tree, point, MT_NO_NODE);
  g_ptr_array_add (self->ways, way_new (MT_TRANSFORM_IDENTITY));
  if (leave (self, self->ways->pdata[0]))
    return 0;

  for (guint i = 0; !mt_deadline_has_passed (deadline); i++) {
    const guint parent = draw_node (self);
    g_autoptr (GArray) way = way_new (get_last (self->ways->pdata[parent]));

    guide (self, way, draw_move (self, get_last (way), i >= MOVES_UNTURNED));
    locate (self, get_last (way), point);
    mt_search_tree_find_nearest (&self->tree, point, &distance);
    if (distance < NOVELTY * self->size)
      continue;

    g_ptr_array_add (self->ways, g_array_ref (way));
    mt_search_tree_add (&self->tree, point, parent);
    if (leave (self, way))
      return self->ways->len - 1;
  }

  return MT_NO_NODE;
}

/* Drops the corners between two places that a straight slide joins, and ends as early as it can. */
static void
shorten (const Search *self, GArray *way)
{
  for (guint i = 0; i + 2 < way->len; i++) {
    const MtTransform from = g_array_index (way, MtTransform, i);
    g_autoptr (GArray) exit = way_new (from);

    if (leave (self, exit)) {
      g_array_append_vals (g_array_set_size (way, i), exit->data, exit->len);
      return;
    }

    for (guint k = way->len - 2; k > i + 1; k--) {
      const MtTransform to = g_array_index (way, MtTransform, k);

      if (mt_vec3_length (mt_turn_between (&from, &to)) < 1e-12 &&
          can_slide (self, from, mt_vec3_sub (to.origin, from.origin))) {
        g_array_remove_range (way, i + 1, k - i - 1);
        break;
      }
    }
  }
}

GArray *
mt_way_out_find (const MtScene *scene, MtPartId id, guint seed, const MtDeadline *deadline)
{
  g_autoptr (GArray) ids = g_array_append_val (mt_ids_new (), id);
  g_autoptr (GPtrArray) ways = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  Search self = { .scene = scene,
                  .ids = ids,
                  .seat = mt_scene_get_frame (scene, id),
                  .own = MT_BOX_EMPTY,
                  .others = MT_BOX_EMPTY,
                  .random = mt_random_seed (seed, 0),
                  .tree = mt_search_tree_new (N_COORDINATES),
                  .ways = ways };

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPartId other = mt_scene_part_at (scene, i)->id;
    MtBox *box = mt_scene_is_carried_by (scene, other, id) ? &self.own : &self.others;

    *box = mt_box_join (*box, mt_scene_get_bounds (scene, other));
  }

  self.others = mt_box_is_empty (self.others) ? self.own : self.others;
  self.centre = mt_box_centre (self.own);
  self.size = mt_max (mt_box_diagonal (self.own), 1);

  guint node = grow (&self, deadline);
  GArray *way = node != MT_NO_NODE ? way_new (MT_TRANSFORM_IDENTITY) : NULL;

  for (; node != MT_NO_NODE; node = mt_search_tree_get_node (&self.tree, node)->parent) {
    const GArray *piece = ways->pdata[node];

    g_array_insert_vals (way, 1, piece->data + sizeof (MtTransform), piece->len - 1);
  }

  if (way)
    shorten (&self, way);
  for (guint i = 0; way && i < way->len; i++)
    g_array_index (way, MtTransform, i) =
      mt_transform_compose (g_array_index (way, MtTransform, i), self.seat);

  mt_search_tree_clear (&self.tree);
  return way;
}

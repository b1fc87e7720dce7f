/* The smaller tree is the one that grows, as it is the one that is hemmed in. It does so in turn
 * towards a random point, and by shifting the end of an arm without turning it: that is how a hand
 * gets out of a shelf, and random points seldom lead that way. */
#include "planning/rrt-connect.h"

#include "base/random.h"
#include "planning/search-tree.h"

/* In the space's units. */
#define LONGEST_STEP 1.2
#define LONGEST_SHIFT 1.0

/* A node from which a step has failed is tried only towards points within this share of the space's
 * diagonal, after Yershova's dynamic domain. Each point that it passes over widens that. */
#define NEAR_SHARE 0.25
#define WIDENING 1.005

#define SHIFTED_SHARE 0.3
#define SHORT_SHARE 0.25

typedef struct {
  MtMotionValidator *validator;
  const MtJointSpace *space;
  guint count; /* Of coordinates. */
  guint64 *random;
  double diagonal;

  MtSearchTree trees[2];
  double *sample;
  double *step;
} Search;

/* Most steps are long. Some are short, for passages that bend. */
static double
draw_share (const Search *self)
{
  return mt_random_between (self->random, 0, 1) < SHORT_SHARE
           ? pow (mt_random_between (self->random, 0.2, 1), 2)
           : 1;
}

/* These each return the new node, which is at the search's step, or MT_NO_NODE. */

static guint
try_step (const Search *self, MtSearchTree *tree, guint from)
{
  return mt_motion_validator_is_free (self->validator, mt_waypoints_at (tree->points, from),
                                      self->step)
           ? mt_search_tree_add (tree, self->step, from)
           : MT_NO_NODE;
}

static guint
extend (const Search *self, MtSearchTree *tree)
{
  double distance;

  for (guint k = 0; k < self->count; k++)
    self->sample[k] = mt_random_between (self->random, self->space->coordinates[k].range.from,
                                         self->space->coordinates[k].range.to);

  const guint nearest = mt_search_tree_find_nearest (tree, self->sample, &distance);
  double *domain = &mt_search_tree_get_node (tree, nearest)->domain;

  if (distance > *domain) {
    *domain *= WIDENING;
    return MT_NO_NODE;
  }

  mt_point_mix (mt_waypoints_at (tree->points, nearest), self->sample,
                mt_min (draw_share (self) * LONGEST_STEP / distance, 1), self->count, self->step);

  const guint added = try_step (self, tree, nearest);

  if (added == MT_NO_NODE)
    *domain = NEAR_SHARE * self->diagonal;
  return added;
}

static guint
shift (const Search *self, MtSearchTree *tree)
{
  const GArray *ends = self->space->ends;

  if (ends->len == 0 || tree->nodes->len == 0)
    return MT_NO_NODE;

  const guint node = (guint) (mt_random_next (self->random) % tree->nodes->len);
  const guint end = g_array_index (ends, guint, mt_random_next (self->random) % ends->len);
  double way[3];

  for (int i = 0; i < 3; i++)
    way[i] = mt_random_between (self->random, -1, 1);

  mt_joint_space_shift (self->space, mt_waypoints_at (tree->points, node), end,
                        mt_vec3_scale (mt_vec3_normalize (mt_vec3 (way[0], way[1], way[2])),
                                       draw_share (self) * LONGEST_SHIFT),
                        self->step);
  return try_step (self, tree, node);
}

/* Goes towards the other tree's new node, in steps that it keeps. Returns the node from which the
 * rest of the way is free, or MT_NO_NODE. */
static guint
connect (const Search *self, MtSearchTree *tree, const double *target)
{
  double distance;
  guint node = mt_search_tree_find_nearest (tree, target, &distance);

  for (int left = (int) ceil (distance / LONGEST_STEP); left > 1 && node != MT_NO_NODE; left--) {
    mt_point_mix (mt_waypoints_at (tree->points, node), target, 1.0 / left, self->count,
                  self->step);
    node = try_step (self, tree, node);
  }

  return node != MT_NO_NODE && mt_motion_validator_is_free (
                                 self->validator, mt_waypoints_at (tree->points, node), target)
           ? node
           : MT_NO_NODE;
}

static MtWaypoints *
trace (const Search *self, const guint meeting[2])
{
  MtWaypoints *path = mt_waypoints_new (self->count);

  for (int side = 0; side < 2; side++)
    for (guint node = meeting[side]; node != MT_NO_NODE;
         node = mt_search_tree_get_node (&self->trees[side], node)->parent)
      g_array_insert_vals (path, side == 0 ? 0 : path->len,
                           mt_waypoints_at (self->trees[side].points, node), 1);

  return path;
}

static MtWaypoints *
grow (Search *self, guint *samples, const MtDeadline *deadline)
{
  guint meeting[2] = { 0, 0 };

  for (; meeting[1] < self->trees[1].nodes->len; meeting[1]++)
    if (mt_motion_validator_is_free (self->validator, mt_waypoints_at (self->trees[0].points, 0),
                                     mt_waypoints_at (self->trees[1].points, meeting[1])))
      return trace (self, meeting);

  for (; *samples > 0 && self->count > 0 && !mt_deadline_has_passed (deadline); (*samples)--) {
    const int side = self->trees[1].nodes->len <= self->trees[0].nodes->len;
    MtSearchTree *tree = &self->trees[side];

    meeting[side] = mt_random_between (self->random, 0, 1) < SHIFTED_SHARE ? shift (self, tree)
                                                                           : extend (self, tree);
    if (meeting[side] == MT_NO_NODE)
      continue;

    meeting[!side] =
      connect (self, &self->trees[!side], mt_waypoints_at (tree->points, meeting[side]));
    if (meeting[!side] != MT_NO_NODE)
      return trace (self, meeting);
  }

  return NULL;
}

MtWaypoints *
mt_rrt_connect (MtMotionValidator *validator, const MtWaypoints *goals, guint64 *random,
                guint *samples, const MtDeadline *deadline)
{
  const MtJointSpace *space = mt_motion_validator_get_space (validator);
  const guint count = space->n_coordinates;
  g_autofree double *room = g_new0 (double, 2 * (gsize) count + 1);
  Search self = {
    .validator = validator,
    .space = space,
    .count = count,
    .random = random,
    .trees = { mt_search_tree_new (count), mt_search_tree_new (count) },
    .sample = room,
    .step = room + count,
  };

  for (guint k = 0; k < count; k++)
    self.diagonal =
      hypot (self.diagonal, space->coordinates[k].range.to - space->coordinates[k].range.from);

  mt_search_tree_add (&self.trees[0], space->saved, MT_NO_NODE);
  for (guint i = 0; i < goals->len; i++)
    mt_search_tree_add (&self.trees[1], mt_waypoints_at (goals, i), MT_NO_NODE);

  MtWaypoints *path = grow (&self, samples, deadline);

  mt_search_tree_clear (&self.trees[0]);
  mt_search_tree_clear (&self.trees[1]);
  return path;
}

/* The broad phase is sweep and prune, along x, over the parts' boxes in the world. */
#include "contact/collision-checker.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "collision/contact.h"
#include "collision/envelopes.h"
#include "collision/query.h"
#include "geometry/polytope.h"

#define MEMOS_TO_A_SOLID 16

/* An envelope needs its mesh's hull, which a few poses would not repay. */
#define TESTS_BEFORE_ENVELOPES 1000

/* What is known of a pair, while it stands as it did. */
typedef struct {
  MtPartPair pair;
  guint epoch;
  MtTransform relative;

  gboolean is_judged;
  gboolean collides;
  MtVec3 where; /* In the second's frame. */

  double least_gap;
  gboolean is_measured; /* That is the gap itself. */
} Memo;

typedef struct {
  const MtSolid *solids[2];
  double least_gap;
} Candidate;

struct MtCollisionChecker {
  const MtKinematicTree *tree;
  MtCollisionWorld *world;

  MtSolid *solids; /* The world's. */
  MtSolid **order; /* By where their boxes begin. */
  guint n_solids;
  GArray *candidates;
  const MtSolid *culprits[2]; /* The pair that collided last, if one has. */

  Memo *memos; /* A pair's place follows from its hash, and it pushes out any other. */
  guint memo_mask;
  guint epoch;
  guint64 n_tests;
};

MtCollisionChecker *
mt_collision_checker_new (const MtKinematicTree *tree, MtCheckFlags flags)
{
  return mt_collision_checker_new_for_groups (tree, flags, NULL);
}

MtCollisionChecker *
mt_collision_checker_new_for_groups (const MtKinematicTree *tree, MtCheckFlags flags,
                                     const guint *groups)
{
  MtCollisionWorld *world = mt_collision_world_new (
    tree->scene, (MtPairFilter){ .tree = tree, .flags = flags, .groups = groups });
  MtCollisionChecker *self = g_new (MtCollisionChecker, 1);

  *self = (MtCollisionChecker){
    .tree = tree,
    .world = world,
    .solids = world->solids,
    .n_solids = world->n_solids,
    .order = g_new0 (MtSolid *, world->n_solids + 1),
    .candidates = g_array_new (FALSE, FALSE, sizeof (Candidate)),
  };

  self->memo_mask = (1U << g_bit_storage ((gulong) MEMOS_TO_A_SOLID * self->n_solids)) - 1;
  self->memos = g_new0 (Memo, self->memo_mask + 1);
  mt_collision_checker_forget (self);

  return self;
}

void
mt_collision_checker_free (MtCollisionChecker *self)
{
  mt_collision_world_free (self->world);
  g_free (self->order);
  g_array_unref (self->candidates);
  g_free (self->memos);
  g_free (self);
}

void
mt_collision_checker_forget (MtCollisionChecker *self)
{
  self->epoch++;
  self->culprits[0] = NULL;
  for (guint i = 0; i < self->n_solids; i++)
    self->order[i] = &self->solids[i];
}

void
mt_collision_checker_inherit (MtCollisionChecker *self, MtCollisionChecker *other)
{
  gboolean same = self->n_solids == other->n_solids;
  Memo *unused = self->memos;

  for (guint i = 0; same && i < self->n_solids; i++)
    same = self->solids[i].id == other->solids[i].id &&
           self->solids[i].body.mesh == other->solids[i].body.mesh;

  if (same) {
    self->memos = other->memos;
    self->epoch = other->epoch;
    other->memos = unused;
    other->epoch++;
  }
}

guint64
mt_collision_checker_count_tests (const MtCollisionChecker *self)
{
  return self->n_tests;
}

/* Also sorts them by insertion, since one pose is mostly like the last. */
static void
place (MtCollisionChecker *self, const MtTransform *frames)
{
  for (guint i = 0; i < self->n_solids; i++) {
    MtSolid *solid = self->order[i];
    guint k = i;

    if (solid->group != MT_GROUP_STILL) {
      const MtTransform frame = mt_kinematic_tree_get_frame (self->tree, frames, solid->id);

      solid->body.frame = frame;
      solid->box = mt_box_transform (solid->body.mesh->bounds, &frame);
    }

    for (; k > 0 && self->order[k - 1]->box.min.x > solid->box.min.x; k--)
      self->order[k] = self->order[k - 1];
    self->order[k] = solid;
  }
}

static gboolean
stands_as (const MtTransform *a, const MtTransform *b)
{
  return fabs (a->origin.x - b->origin.x) <= MT_EPSILON && mt_transform_is_near (a, b, MT_EPSILON);
}

/* @a has the lower id. */
static Memo *
recall (MtCollisionChecker *self, const MtSolid *a, const MtSolid *b)
{
  Memo *memo = &self->memos[((a->id * 0x9E3779B1U >> 12) + b->id) & self->memo_mask];
  const MtTransform relative = mt_transform_relative (&b->body.frame, &a->body.frame);

  if (memo->epoch != self->epoch || memo->pair.first != a->id || memo->pair.second != b->id ||
      !stands_as (&memo->relative, &relative))
    *memo = (Memo){ .pair = { a->id, b->id }, .epoch = self->epoch, .relative = relative };

  return memo;
}

static gboolean
report (GArray *collisions, MtPartPair pair, const MtTransform *frame, MtVec3 where)
{
  if (collisions)
    g_array_append_vals (collisions, &(MtCollision){ pair, mt_transform_point (frame, where) }, 1);
  return TRUE;
}

static gboolean
are_envelopes_apart (const MtMesh *moving, const MtMesh *still, const MtTransform *frame)
{
  if (mt_box_separation (mt_box_transform (moving->bounds, frame), still->bounds) > 0)
    return TRUE;

  MtSeparation query = { mt_mesh_get_envelope (moving), mt_mesh_get_envelope (still),
                         .frames = { frame } };

  query.axis = mt_vec3_sub (mt_transform_point (frame, query.moving->middle), query.still->middle);
  return mt_envelopes_are_apart (&query);
}

static gboolean
judge (MtCollisionChecker *self, const MtSolid *a, const MtSolid *b, GArray *collisions)
{
  Memo *memo = recall (self, a, b);

  if (!memo->is_judged) {
    memo->collides =
      (self->n_tests < TESTS_BEFORE_ENVELOPES ||
       !are_envelopes_apart (a->body.mesh, b->body.mesh, &memo->relative)) &&
      mt_contact_collides (&(MtBody){ a->body.mesh, memo->relative },
                           &(MtBody){ b->body.mesh, MT_TRANSFORM_IDENTITY }, &memo->where);
    memo->is_judged = TRUE;
    self->n_tests++;
  }

  if (memo->collides) {
    self->culprits[0] = a;
    self->culprits[1] = b;
  }

  return memo->collides && report (collisions, memo->pair, &b->body.frame, memo->where);
}

/* Without a list it stops at the first, and tries the last culprits before all others. */
static gboolean
search (MtCollisionChecker *self, const MtTransform *frames, GArray *collisions)
{
  gboolean found = FALSE;

  place (self, frames);

  if (!collisions && self->culprits[0] &&
      mt_box_separation (self->culprits[0]->box, self->culprits[1]->box) <= 0 &&
      judge (self, self->culprits[0], self->culprits[1], NULL))
    return TRUE;

  for (guint i = 0; i < self->n_solids && (collisions || !found); i++) {
    const MtSolid *a = self->order[i];
    MtVec3 lowest;

    if (mt_collision_world_measure_height (self->world, a, -MT_TOUCH_TOLERANCE, &lowest) <
        -MT_TOUCH_TOLERANCE)
      found = report (collisions, mt_part_pair (MT_NO_PART, a->id), &a->body.frame, lowest);

    for (guint k = i + 1;
         k < self->n_solids && self->order[k]->box.min.x <= a->box.max.x && (collisions || !found);
         k++) {
      const MtSolid *b = self->order[k];

      if (mt_box_separation (a->box, b->box) <= 0 && mt_collision_world_tests (self->world, a, b))
        found |= judge (self, MIN (a, b), MAX (a, b), collisions);
    }
  }

  return found;
}

gboolean
mt_collision_checker_collides (MtCollisionChecker *self, const MtTransform *frames)
{
  return search (self, frames, NULL);
}

GArray *
mt_collision_checker_list (MtCollisionChecker *self, const MtTransform *frames)
{
  GArray *collisions = g_array_new (FALSE, FALSE, sizeof (MtCollision));

  search (self, frames, collisions);
  g_array_sort (collisions, mt_part_pair_compare);
  return collisions;
}

GArray *
mt_collision_checker_list_at (MtCollisionChecker *self, const double *settings)
{
  g_autofree MtTransform *frames = g_new0 (MtTransform, self->tree->n_links + 1);

  return mt_kinematic_tree_pose (self->tree, settings, 1, frames) == 1
           ? mt_collision_checker_list (self, frames)
           : NULL;
}

static double
narrow_gap (MtCollisionChecker *self, const Candidate *candidate, double least)
{
  Memo *memo = recall (self, candidate->solids[0], candidate->solids[1]);

  if (!memo->is_measured && memo->least_gap < least) {
    const double gap =
      mt_query_quick_gap (&candidate->solids[0]->body, &candidate->solids[1]->body, least).distance;

    memo->is_measured = isfinite (gap);
    memo->least_gap = mt_min (gap, least);
    self->n_tests++;
  }

  return mt_min (least, memo->least_gap);
}

static int
compare_nearer_first (gconstpointer a, gconstpointer b)
{
  const double first = ((const Candidate *) a)->least_gap;
  const double second = ((const Candidate *) b)->least_gap;

  return (first > second) - (first < second);
}

/* Lists the pairs whose boxes are closer than @limit, the nearest first; or else only that one. */
static void
list_candidates (MtCollisionChecker *self, double limit, gboolean only_nearest)
{
  const MtSolid *end = self->solids + self->n_solids;

  g_array_set_size (self->candidates, 0);

  for (const MtSolid *a = self->solids; a < end; a++) {
    for (const MtSolid *b = a + 1; b < end; b++) {
      const Candidate candidate = { { a, b }, mt_box_gap (a->box, b->box) };

      if (candidate.least_gap >= limit || !mt_collision_world_tests (self->world, a, b))
        continue;

      if (only_nearest) {
        g_array_set_size (self->candidates, 0);
        limit = candidate.least_gap;
      }
      g_array_append_val (self->candidates, candidate);
    }
  }

  g_array_sort (self->candidates, compare_nearer_first);
}

static double
measure_candidates (MtCollisionChecker *self, double least)
{
  const Candidate *candidates = (const Candidate *) self->candidates->data;

  for (guint i = 0; i < self->candidates->len && candidates[i].least_gap < least; i++)
    least = narrow_gap (self, &candidates[i], least);

  return least;
}

double
mt_collision_checker_measure (MtCollisionChecker *self, const MtTransform *frames)
{
  double least = INFINITY;
  MtVec3 lowest;

  place (self, frames);
  for (guint i = 0; i < self->n_solids; i++)
    least = mt_min (least, mt_max (mt_collision_world_measure_height (self->world, &self->solids[i],
                                                                      least, &lowest),
                                   0));

  /* One pair's gap keeps most of the others off the list, which could hold millions. */
  list_candidates (self, least, TRUE);
  least = measure_candidates (self, least);

  list_candidates (self, least, FALSE);
  return measure_candidates (self, least);
}

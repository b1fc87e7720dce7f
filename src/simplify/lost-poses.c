#include "simplify/lost-poses.h"

#include "contact/collision-checker.h"
#include "model/ids.h"

#define POSES 3000
#define MOST_LOST 0.04

struct MtLostPoses {
  GArray *at_rest; /* MtCollision. Pairs that collide anyway do not count. */
  GArray *free;    /* The variables of the other free poses, one after another. */
  guint n_free;
};

static gboolean
is_new (const MtLostPoses *self, MtPartPair pair)
{
  return !g_array_binary_search (self->at_rest, &pair, mt_part_pair_compare, NULL);
}

MtLostPoses *
mt_lost_poses_new (const MtScene *exact)
{
  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (exact);
  g_autoptr (MtCollisionChecker) checker = mt_collision_checker_new (tree, 0);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *variables = g_new0 (double, tree->n_variables + 1);
  MtLostPoses *self = g_new0 (MtLostPoses, 1);

  self->at_rest = mt_collision_checker_list_at (checker, tree->saved);
  self->free = g_array_new (FALSE, FALSE, sizeof (double));

  for (int i = 0; tree->n_variables > 0 && i < POSES; i++) {
    mt_kinematic_tree_sample (tree, random, variables);

    g_autoptr (GArray) collisions = mt_collision_checker_list_at (checker, variables);
    gboolean is_free = collisions != NULL;

    for (guint k = 0; is_free && k < collisions->len; k++)
      is_free = !is_new (self, mt_part_pair_at (collisions, k));
    if (is_free)
      g_array_append_vals (self->free, variables, tree->n_variables);
    self->n_free += (guint) is_free;
  }

  return self;
}

void
mt_lost_poses_free (MtLostPoses *self)
{
  g_array_unref (self->at_rest);
  g_array_unref (self->free);
  g_free (self);
}

/* Adds one to the count of each suspect in a new collision, and returns whether there is any. */
static gboolean
count_pose (const MtLostPoses *self, MtCollisionChecker *checker, const double *variables,
            const GArray *suspects, guint *counts)
{
  g_autoptr (GArray) collisions = mt_collision_checker_list_at (checker, variables);
  g_autoptr (GArray) parts = mt_ids_new ();
  gboolean is_lost = FALSE;

  for (guint i = 0; collisions && i < collisions->len; i++) {
    const MtPartPair pair = mt_part_pair_at (collisions, i);

    if (is_new (self, pair))
      g_array_append_vals (parts, (const MtPartId[]){ pair.first, pair.second }, 2);
  }

  for (guint i = 0; parts->len > 0 && i < suspects->len; i++) {
    const gboolean is_in = mt_ids_contain (parts, g_array_index (suspects, MtPartId, i));

    counts[i] += (guint) is_in;
    is_lost |= is_in;
  }

  return is_lost;
}

GArray *
mt_lost_poses_blame (const MtLostPoses *self, const MtScene *simplified, const GArray *suspects)
{
  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (simplified);
  g_autoptr (MtCollisionChecker) checker = mt_collision_checker_new (tree, 0);
  g_autofree guint *counts = g_new0 (guint, suspects->len + 1);
  GArray *blamed = mt_ids_new ();
  guint n_lost = 0;
  guint most = 0;

  if (!count_pose (self, checker, tree->saved, suspects, counts)) {
    for (gsize i = 0; i < self->n_free; i++)
      n_lost += (guint) count_pose (self, checker,
                                    &g_array_index (self->free, double, i * tree->n_variables),
                                    suspects, counts);
    if (n_lost <= MOST_LOST * self->n_free)
      return blamed;
  }

  for (guint i = 0; i < suspects->len; i++)
    most = MAX (most, counts[i]);
  for (guint i = 0; i < suspects->len; i++)
    if (2 * counts[i] > most)
      mt_ids_add (blamed, g_array_index (suspects, MtPartId, i));

  return blamed;
}

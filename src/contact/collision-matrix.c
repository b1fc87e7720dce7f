#include "contact/collision-matrix.h"

#include "base/error.h"
#include "collision/query.h"
#include "contact/batch-check.h"
#include "contact/collision-checker.h"
#include "edit/seal.h"
#include "model/allowed.h"
#include "model/draft.h"
#include "model/ids.h"
#include "model/mass-properties.h"
#include "model/poses.h"
#include "model/proxies.h"

/* A sample misses rare poses. So a pair is said never to collide only if it keeps this share of the
 * robot's size apart. */
#define MARGIN_SHARE 0.01

#define CONFIRMING_POSES 1000U

const char *const mt_pair_state_names[] = { "sometimes", "adjacent", "always",
                                            "never",     "allowed",  NULL };

typedef struct {
  MtCollisionMatrix *matrix;
  const MtKinematicTree *tree;
  MtCollisionWorld *world;
  MtCollisionChecker *checker;
  GPtrArray *apart; /* The entries whose parts have not come near yet. */
  MtTransform *frames;
} Sampling;

MtMatrixEntry *
mt_collision_matrix_find (const MtCollisionMatrix *self, MtPartPair pair)
{
  guint index;

  return g_array_binary_search (self->entries, &pair, mt_part_pair_compare, &index)
           ? &g_array_index (self->entries, MtMatrixEntry, index)
           : NULL;
}

static MtPairState
judge_unsampled (const MtCollisionWorld *world, MtPartPair pair)
{
  if (mt_scene_allows (world->scene, pair.first, pair.second))
    return MT_PAIR_ALLOWED;
  return !mt_collision_world_tests_parts (world, pair.first, pair.second) ||
             mt_collision_world_is_pinned (world, pair)
           ? MT_PAIR_ADJACENT
           : MT_PAIR_NEVER;
}

static void
list_entries (const Sampling *self)
{
  MtCollisionMatrix *matrix = self->matrix;
  const MtPartId *ids = (const MtPartId *) matrix->parts->data;
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < matrix->parts->len; i++) {
    box = mt_box_join (box, self->world->by_id[ids[i]]->box);
    for (guint k = 0; k < i; k++) {
      const MtPartPair pair = mt_part_pair (ids[i], ids[k]);

      g_array_append_vals (matrix->entries,
                           &(MtMatrixEntry){ pair, judge_unsampled (self->world, pair), 0 }, 1);
    }
  }

  matrix->margin = matrix->parts->len > 0 ? MARGIN_SHARE * mt_box_diagonal (box) : 0;
  g_array_sort (matrix->entries, mt_part_pair_compare);
  for (guint i = 0; i < matrix->entries->len; i++)
    if (g_array_index (matrix->entries, MtMatrixEntry, i).state == MT_PAIR_NEVER)
      g_ptr_array_add (self->apart, &g_array_index (matrix->entries, MtMatrixEntry, i));
}

static gboolean
has_come_near (const Sampling *self, const MtMatrixEntry *entry)
{
  const MtSolid *a = self->world->by_id[entry->pair.first];
  const MtSolid *b = self->world->by_id[entry->pair.second];

  return entry->share > 0 || (mt_box_separation (a->box, b->box) < self->matrix->margin &&
                              mt_query_within (&a->body, &b->body, self->matrix->margin));
}

/* Until the end, an entry's share is a count. */
static void
try_pose (const Sampling *self, const double *variables)
{
  if (mt_kinematic_tree_pose (self->tree, variables, 1, self->frames) == 0)
    return;

  g_autoptr (GArray) collisions = mt_collision_checker_list (self->checker, self->frames);

  self->matrix->n_poses++;
  for (guint i = 0; i < collisions->len; i++) {
    MtMatrixEntry *entry = mt_collision_matrix_find (self->matrix, mt_part_pair_at (collisions, i));

    if (entry && entry->state != MT_PAIR_ADJACENT)
      entry->share++;
  }

  for (MtSolid *solid = self->world->solids; solid < self->world->solids + self->world->n_solids;
       solid++) {
    solid->body.frame = mt_kinematic_tree_get_frame (self->tree, self->frames, solid->id);
    solid->box = mt_box_transform (solid->body.mesh->bounds, &solid->body.frame);
  }

  for (guint i = self->apart->len; i-- > 0;)
    if (has_come_near (self, self->apart->pdata[i]))
      ((MtMatrixEntry *) g_ptr_array_remove_index_fast (self->apart, i))->state = MT_PAIR_SOMETIMES;
}

/* Pairs often meet only at the ends of their joints' travel, which an even sample seldom reaches.
 */
static void
push_to_limits (const MtKinematicTree *tree, GRand *random, double *variables)
{
  for (guint i = 0; i < tree->n_variables; i++) {
    const MtSpan range = mt_kinematic_tree_get_range (tree, i);

    if (g_rand_boolean (random))
      variables[i] = g_rand_boolean (random) ? range.from : range.to;
  }
}

static gboolean
sample (const Sampling *self, guint n_random, const MtProgress *progress)
{
  const MtKinematicTree *tree = self->tree;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *variables = g_new0 (double, tree->n_variables + 1);

  try_pose (self, tree->saved);
  for (guint i = 0; i < mt_scene_count_poses (tree->scene); i++) {
    for (guint k = 0; k < tree->n_variables; k++)
      variables[k] = mt_scene_get_pose_value (tree->scene, mt_scene_pose_name (tree->scene, i),
                                              tree->links[tree->driven[k]].part);
    try_pose (self, variables);
  }

  for (guint i = 0; tree->n_variables > 0 && i < n_random; i++) {
    if (!mt_progress_report (progress, i, n_random))
      return FALSE;

    mt_kinematic_tree_sample (tree, random, variables);
    if (i % 10 == 9)
      push_to_limits (tree, random, variables);
    try_pose (self, variables);
  }

  return TRUE;
}

static GArray *
list_parts (const MtScene *scene)
{
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  GArray *ids = mt_ids_new ();

  for (guint i = 0; i < outline->len; i++) {
    const MtPart *part = g_array_index (outline, MtOutlineRow, i).part;

    if (part->solid && mt_scene_is_in_robot (scene, part->id))
      g_array_append_val (ids, part->id);
  }

  return ids;
}

/* Proxies may overlap where their parts seldom do, and a planner must go on testing those. */
static gboolean
confirm_always (MtCollisionMatrix *matrix, const MtScene *scene, guint n_random, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  gboolean is_in_doubt = FALSE;

  for (guint i = 0; i < 2 * matrix->entries->len; i++) {
    const MtMatrixEntry *entry = &g_array_index (matrix->entries, MtMatrixEntry, i / 2);
    const MtPartId id = i % 2 ? entry->pair.second : entry->pair.first;

    if (entry->state == MT_PAIR_ALWAYS && mt_part_is_simplified (mt_scene_get_part (draft, id))) {
      is_in_doubt = TRUE;
      mt_part_drop_proxies (mt_draft_edit_part (draft, id));
      if (!mt_draft_bake (draft, mt_draft_edit_part (draft, id), error))
        return FALSE;
    }
  }

  if (!is_in_doubt)
    return TRUE;

  g_autoptr (MtScene) exact = mt_draft_seal (draft, error);
  g_autoptr (MtCollisionMatrix) truth =
    exact ? mt_collision_matrix_new (exact, MIN (n_random, CONFIRMING_POSES), NULL, error) : NULL;

  for (guint i = 0; truth && i < matrix->entries->len; i++) {
    MtMatrixEntry *entry = &g_array_index (matrix->entries, MtMatrixEntry, i);
    const MtMatrixEntry *own = mt_collision_matrix_find (truth, entry->pair);

    if (entry->state == MT_PAIR_ALWAYS && !(own && own->state == MT_PAIR_ALWAYS))
      entry->state = MT_PAIR_SOMETIMES;
  }

  return truth != NULL;
}

MtCollisionMatrix *
mt_collision_matrix_new (const MtScene *scene, guint n_random, const MtProgress *progress,
                         GError **error)
{
  if (!mt_scene_check_solids (scene, error))
    return NULL;

  g_autoptr (MtCollisionMatrix) matrix = g_new0 (MtCollisionMatrix, 1);

  matrix->parts = list_parts (scene);
  matrix->entries = g_array_new (FALSE, FALSE, sizeof (MtMatrixEntry));
  if (matrix->parts->len > MT_MAX_MATRIX_PARTS) {
    mt_refuse (error, _ ("A matrix holds at most %u solid parts. Merge them into links first."),
               MT_MAX_MATRIX_PARTS);
    return NULL;
  }

  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);
  g_autoptr (MtCollisionWorld) world =
    mt_collision_world_new (scene, (MtPairFilter){ .tree = tree });
  g_autoptr (MtCollisionChecker) checker = mt_collision_checker_new (tree, 0);
  g_autoptr (GPtrArray) apart = g_ptr_array_new ();
  g_autofree MtTransform *frames = g_new0 (MtTransform, tree->n_links + 1);
  const Sampling self = { matrix, tree, world, checker, apart, frames };

  list_entries (&self);
  if (!sample (&self, n_random, progress)) {
    mt_refuse (error, _ ("It was cancelled."));
    return NULL;
  }

  for (guint i = 0; i < matrix->entries->len; i++) {
    MtMatrixEntry *entry = &g_array_index (matrix->entries, MtMatrixEntry, i);

    entry->share /= MAX (matrix->n_poses, 1);
    if (100 * entry->share >= MT_NEARLY_ALL_PERCENT)
      entry->state = MT_PAIR_ALWAYS;
  }

  return confirm_always (matrix, scene, n_random, error) ? g_steal_pointer (&matrix) : NULL;
}

void
mt_collision_matrix_free (MtCollisionMatrix *self)
{
  g_array_unref (self->parts);
  g_array_unref (self->entries);
  g_free (self);
}

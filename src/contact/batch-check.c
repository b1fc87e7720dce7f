#include "contact/batch-check.h"

#include "base/error.h"
#include "base/threads.h"
#include "contact/collision-checker.h"

/* Poses go to the threads in runs of this many. Each run starts afresh, so it is of no account
 * which thread takes it. */
#define RUN 256

#define SUGGESTION_POSES 1000

typedef struct {
  const MtKinematicTree *tree;
  MtBatchCheckOptions options;

  GMutex lock; /* For all below. */
  MtPoseSourceFunc read;
  gpointer source;
  GError *error;
  MtBatchCheck *batch;
  guint first_colliding;
  guint first_unreachable;
} Shared;

typedef struct {
  guint start;
  guint count;
  double *variables;
  guint8 collides[RUN];
  double gaps[RUN];
} Run;

static void
hand_in (Shared *shared, const Run *run)
{
  MtBatchCheck *batch = shared->batch;
  const gsize size = shared->tree->n_variables;

  for (guint i = 0; i < run->count; i++) {
    batch->collides->data[run->start + i] = run->collides[i];
    if (batch->gaps)
      g_array_index (batch->gaps, double, run->start + i) = run->gaps[i];

    if (run->collides[i] && run->start + i < shared->first_colliding) {
      shared->first_colliding = run->start + i;
      g_free (batch->first);
      batch->first = g_memdup2 (run->variables + i * size, (size + 1) * sizeof (double));
    }
  }
}

/* Hands in the run that is done, and takes the next. */
static gboolean
exchange (Shared *shared, Run *run)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&shared->lock);
  MtBatchCheck *batch = shared->batch;

  hand_in (shared, run);
  run->start = batch->collides->len;
  run->count = RUN;
  if (shared->error || !shared->read (shared->source, run->variables, &run->count, &shared->error))
    return FALSE;

  g_byte_array_set_size (batch->collides, run->start + run->count);
  if (batch->gaps)
    g_array_set_size (batch->gaps, run->start + run->count);
  return locker && run->count > 0;
}

/* Of several such poses the first is named, whichever thread meets it. */
static void
refuse_pose (Shared *shared, guint number)
{
  g_mutex_lock (&shared->lock);
  if (number < shared->first_unreachable) {
    shared->first_unreachable = number;
    g_clear_error (&shared->error);
    mt_refuse (&shared->error,
               _ ("The linkage cannot reach pose %u of the table: a loop would open."), number + 1);
  }
  g_mutex_unlock (&shared->lock);
}

static gpointer
work (gpointer data)
{
  Shared *shared = data;
  const MtKinematicTree *tree = shared->tree;
  g_autoptr (MtCollisionChecker) checker = mt_collision_checker_new (tree, shared->options.flags);
  g_autofree double *variables = g_new0 (double, RUN * tree->n_variables + 1);
  g_autofree MtTransform *frames = g_new0 (MtTransform, MT_POSE_BATCH * tree->n_links + 1);
  Run run = { .variables = variables };

  while (exchange (shared, &run)) {
    mt_collision_checker_forget (checker);

    for (gsize i = 0; i < run.count; i++) {
      const MtTransform *pose = frames + i % MT_POSE_BATCH * tree->n_links;
      const guint size = (guint) MIN (run.count - i, MT_POSE_BATCH);
      const guint posed =
        pose == frames
          ? mt_kinematic_tree_pose (tree, variables + i * tree->n_variables, size, frames)
          : size;

      if (posed < size) {
        refuse_pose (shared, run.start + (guint) i + posed);
        return NULL;
      }

      run.collides[i] = (guint8) mt_collision_checker_collides (checker, pose);
      run.gaps[i] = shared->options.measure && !run.collides[i]
                      ? mt_collision_checker_measure (checker, pose)
                      : 0;
    }
  }

  return NULL;
}

MtBatchCheck *
mt_batch_check_run (const MtKinematicTree *tree, MtBatchCheckOptions options, MtPoseSourceFunc read,
                    gpointer source, GError **error)
{
  g_autoptr (MtBatchCheck) batch = g_new0 (MtBatchCheck, 1);
  Shared shared = { .tree = tree,
                    .options = options,
                    .read = read,
                    .source = source,
                    .batch = batch,
                    .first_colliding = G_MAXUINT,
                    .first_unreachable = G_MAXUINT };

  batch->collides = g_byte_array_new ();
  batch->gaps = options.measure ? g_array_new (FALSE, FALSE, sizeof (double)) : NULL;

  g_mutex_init (&shared.lock);
  mt_threads_run (options.threads, work, &shared);
  g_mutex_clear (&shared.lock);

  if (!shared.error)
    return g_steal_pointer (&batch);

  g_propagate_error (error, shared.error);
  return NULL;
}

void
mt_batch_check_free (MtBatchCheck *batch)
{
  g_byte_array_unref (batch->collides);
  g_clear_pointer (&batch->gaps, g_array_unref);
  g_free (batch->first);
  g_free (batch);
}

GArray *
mt_batch_check_suggest_allowed (const MtKinematicTree *tree, MtCheckFlags flags,
                                const MtProgress *progress)
{
  g_autoptr (MtCollisionChecker) checker = mt_collision_checker_new (tree, flags);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *variables = g_new0 (double, tree->n_variables + 1);
  g_autoptr (GArray) met = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  guint reached = 0;

  for (guint i = 0; i < SUGGESTION_POSES && mt_progress_report (progress, i, SUGGESTION_POSES);
       i++) {
    mt_kinematic_tree_sample (tree, random, variables);

    g_autoptr (GArray) collisions = mt_collision_checker_list_at (checker, variables);

    reached += collisions != NULL;
    for (guint k = 0; collisions && k < collisions->len; k++)
      if (g_array_index (collisions, MtCollision, k).pair.first != MT_NO_PART)
        g_array_append_val (met, g_array_index (collisions, MtCollision, k).pair);
  }

  return mt_part_pairs_find_frequent (met, (reached * MT_NEARLY_ALL_PERCENT + 99) / 100);
}

#include "analysis/survey.h"

#include "base/error.h"
#include "base/threads.h"

/* Poses go to the threads in runs of this many. Each run starts afresh, so it is of no account
 * which thread takes it. */
#define RUN 256

#define SUGGESTION_POSES 1000
#define NEARLY_ALL_PERCENT 95

typedef struct {
  const MtRig *rig;
  MtSurveyOptions options;

  GMutex lock; /* For all below. */
  MtPoseSourceFunc read;
  gpointer source;
  GError *error;
  MtSurvey *survey;
  guint first_colliding;
  guint first_unreachable;
} Shared;

typedef struct {
  guint start;
  guint count;
  double *settings;
  guint8 collides[RUN];
  double gaps[RUN];
} Run;

static void
hand_in (Shared *shared, const Run *run)
{
  MtSurvey *survey = shared->survey;
  const gsize size = shared->rig->n_settings;

  for (guint i = 0; i < run->count; i++) {
    survey->collides->data[run->start + i] = run->collides[i];
    if (survey->gaps)
      g_array_index (survey->gaps, double, run->start + i) = run->gaps[i];

    if (run->collides[i] && run->start + i < shared->first_colliding) {
      shared->first_colliding = run->start + i;
      g_free (survey->first);
      survey->first = g_memdup2 (run->settings + i * size, (size + 1) * sizeof (double));
    }
  }
}

/* Hands in the run that is done, and takes the next. */
static gboolean
exchange (Shared *shared, Run *run)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&shared->lock);
  MtSurvey *survey = shared->survey;

  hand_in (shared, run);
  run->start = survey->collides->len;
  run->count = RUN;
  if (shared->error || !shared->read (shared->source, run->settings, &run->count, &shared->error))
    return FALSE;

  g_byte_array_set_size (survey->collides, run->start + run->count);
  if (survey->gaps)
    g_array_set_size (survey->gaps, run->start + run->count);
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
  const MtRig *rig = shared->rig;
  g_autoptr (MtChecker) checker = mt_checker_new (rig, shared->options.flags);
  g_autofree double *settings = g_new0 (double, RUN * rig->n_settings + 1);
  g_autofree MtTransform *frames = g_new0 (MtTransform, MT_RIG_BATCH * rig->n_links + 1);
  Run run = { .settings = settings };

  while (exchange (shared, &run)) {
    mt_checker_forget (checker);

    for (gsize i = 0; i < run.count; i++) {
      const MtTransform *pose = frames + i % MT_RIG_BATCH * rig->n_links;
      const guint size = (guint) MIN (run.count - i, MT_RIG_BATCH);
      const guint posed =
        pose == frames ? mt_rig_pose (rig, settings + i * rig->n_settings, size, frames) : size;

      if (posed < size) {
        refuse_pose (shared, run.start + (guint) i + posed);
        return NULL;
      }

      run.collides[i] = (guint8) mt_checker_collides (checker, pose);
      run.gaps[i] =
        shared->options.measure && !run.collides[i] ? mt_checker_measure (checker, pose) : 0;
    }
  }

  return NULL;
}

MtSurvey *
mt_survey_poses (const MtRig *rig, MtSurveyOptions options, MtPoseSourceFunc read, gpointer source,
                 GError **error)
{
  g_autoptr (MtSurvey) survey = g_new0 (MtSurvey, 1);
  Shared shared = { .rig = rig,
                    .options = options,
                    .read = read,
                    .source = source,
                    .survey = survey,
                    .first_colliding = G_MAXUINT,
                    .first_unreachable = G_MAXUINT };

  survey->collides = g_byte_array_new ();
  survey->gaps = options.measure ? g_array_new (FALSE, FALSE, sizeof (double)) : NULL;

  g_mutex_init (&shared.lock);
  mt_threads_run (options.threads, work, &shared);
  g_mutex_clear (&shared.lock);

  if (!shared.error)
    return g_steal_pointer (&survey);

  g_propagate_error (error, shared.error);
  return NULL;
}

void
mt_survey_free (MtSurvey *survey)
{
  g_byte_array_unref (survey->collides);
  g_clear_pointer (&survey->gaps, g_array_unref);
  g_free (survey->first);
  g_free (survey);
}

GArray *
mt_survey_suggest_allowed (const MtRig *rig, MtCheckFlags flags, const MtProgress *progress)
{
  g_autoptr (MtChecker) checker = mt_checker_new (rig, flags);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *settings = g_new0 (double, rig->n_settings + 1);
  g_autoptr (GArray) met = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  guint reached = 0;

  for (guint i = 0; i < SUGGESTION_POSES && mt_progress_report (progress, i, SUGGESTION_POSES);
       i++) {
    mt_rig_draw_settings (rig, random, settings);

    g_autoptr (GArray) collisions = mt_checker_list_at (checker, settings);

    reached += collisions != NULL;
    for (guint k = 0; collisions && k < collisions->len; k++)
      if (g_array_index (collisions, MtCollision, k).pair.first != MT_NO_PART)
        g_array_append_val (met, g_array_index (collisions, MtCollision, k).pair);
  }

  return mt_part_pairs_find_frequent (met, (reached * NEARLY_ALL_PERCENT + 99) / 100);
}

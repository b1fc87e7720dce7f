/* The questions about many poses at once. */
#include "api/robot.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/tolerance.h"
#include "contact/batch-check.h"

/* How many poses' frames are worked out together. */
#define RUN 64

/* The caller's values, as a source of poses. */
typedef struct {
  const MtKinematicTree *tree;
  const double *values;
  size_t count;
  size_t next;
} Rows;

static gboolean
refuse_value (const Rows *rows, const MtJoint *joint, double value, size_t row, GError **error)
{
  if (isfinite (value))
    mt_joint_check_value (joint, mt_joint_type_from_user (joint->type, value), error);
  else
    mt_refuse (error, _ ("The value for the joint “%s” is not a finite number."), joint->name);

  if (rows->count > 1)
    g_prefix_error (error, _ ("Row %u, counted from 0: "), (guint) row);
  return FALSE;
}

static gboolean
read_rows (gpointer source, double *variables, guint *count, GError **error)
{
  Rows *rows = source;
  const gsize size = rows->tree->n_variables;

  *count = (guint) MIN (*count, rows->count - rows->next);

  for (guint k = 0; k < size; k++) {
    const MtJoint *joint = mt_kinematic_tree_get_joint (rows->tree, k);
    const MtSpan range = mt_joint_range (joint);
    const double unit = mt_joint_type_from_user (joint->type, 1);

    for (gsize i = 0; i < *count; i++) {
      const double given = rows->values[(rows->next + i) * size + k];
      const double value = CLAMP (given * unit, range.from, range.to);

      if (!(fabs (value - given * unit) <= MT_LIMIT_ROUNDING * unit))
        return refuse_value (rows, joint, given, rows->next + i, error);
      variables[i * size + k] = value;
    }
  }

  rows->next += *count;
  return TRUE;
}

static gboolean
check_rows (const MortiseRobot *robot, const double *values, size_t count, gconstpointer results)
{
  GError *error = NULL;

  if (!mt_library_check_given (robot) || !mt_library_check_given (values) ||
      !mt_library_check_given (results))
    return FALSE;
  if (count > G_MAXINT &&
      !mt_refuse (&error, _ ("There are more poses than the limit of %d."), G_MAXINT))
    mt_library_fail (error);
  return count <= G_MAXINT;
}

static gboolean
find_frames (Rows *rows, double *numbers, GError **error)
{
  const MtKinematicTree *tree = rows->tree;
  const guint n_parts = mt_scene_count_parts (tree->scene);
  g_autofree double *variables = g_new0 (double, RUN * tree->n_variables + 1);
  g_autofree MtTransform *links = g_new0 (MtTransform, RUN * tree->n_links + 1);

  while (rows->next < rows->count) {
    guint count = RUN;

    if (!read_rows (rows, variables, &count, error))
      return FALSE;

    const guint posed = mt_kinematic_tree_pose (tree, variables, count, links);

    if (posed < count)
      return mt_refuse (error,
                        _ ("The linkage cannot reach pose %u of the table: a loop would open."),
                        (guint) rows->next - count + posed + 1);

    for (gsize i = 0; i < count; i++)
      for (guint k = 0; k < n_parts; k++, numbers += 7)
        mt_transform_to_numbers (
          mt_kinematic_tree_get_frame (tree, links + i * tree->n_links,
                                       mt_scene_part_at (tree->scene, k)->id),
          numbers);
  }

  return TRUE;
}

int
mortise_frames (const MortiseRobot *robot, const double *values, size_t count, double *frames)
{
  GError *error = NULL;

  if (!check_rows (robot, values, count, frames))
    return -1;

  return find_frames (&(Rows){ robot->tree, values, count, 0 }, frames, &error)
           ? 0
           : mt_library_fail (error);
}

/* NULL if it has failed. */
static MtBatchCheck *
check (const MortiseRobot *robot, const double *values, size_t count, int flags, gboolean measure)
{
  const MtBatchCheckOptions options = { (MtCheckFlags) flags, measure, count < RUN ? 1 : 0 };
  GError *error = NULL;

  if (!mt_library_check_flags (robot, flags))
    return NULL;

  MtBatchCheck *batch = mt_batch_check_run (robot->tree, options, read_rows,
                                            &(Rows){ robot->tree, values, count, 0 }, &error);

  if (!batch)
    mt_library_fail (error);
  return batch;
}

int
mortise_collides (const MortiseRobot *robot, const double *values, size_t count, int flags,
                  unsigned char *collides)
{
  g_autoptr (MtBatchCheck) batch =
    check_rows (robot, values, count, collides) ? check (robot, values, count, flags, FALSE) : NULL;

  for (size_t i = 0; batch && i < count; i++)
    collides[i] = batch->collides->data[i];

  return batch ? 0 : -1;
}

int
mortise_distances (const MortiseRobot *robot, const double *values, size_t count, int flags,
                   double *distances)
{
  g_autoptr (MtBatchCheck) batch =
    check_rows (robot, values, count, distances) ? check (robot, values, count, flags, TRUE) : NULL;

  for (size_t i = 0; batch && i < count; i++)
    distances[i] = g_array_index (batch->gaps, double, i);

  return batch ? 0 : -1;
}

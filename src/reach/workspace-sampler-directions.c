/* In which directions the tip can point, in each cell. A direction is searched for in every few
 * cells of a row. Once found, it is carried on to both sides, which takes a step or two a cell. */
#include "reach/workspace-sampler.h"

#include "base/random.h"
#include "reach/ik.h"

/* In cells: a direction counts if the tip stays so near the place that it started from. */
#define TOLERANCE 0.5

#define CELLS_TO_A_SEARCH 6

typedef struct {
  const MtWorkspaceSampler *sampler;
  MtRobotState *state;
  gsize number;
  MtCell *cells;
  int length;
  MtVec3 *points; /* Of the tip, in each cell's own pose. */
  double *latest; /* For each cell, the pose that last got somewhere new. */

  int direction;
  double *found;
  double *carried;
} Row;

static gboolean
is_reached (const Row *row, int x)
{
  return x >= 0 && x < row->length && row->cells[x].is_reached;
}

static double *
get_latest (const Row *row, int x)
{
  return row->latest + (gsize) x * row->sampler->arm->n_joints;
}

/* Goes on from @pose. Another direction that it ends in counts too, but the answer is then no. */
static gboolean
point (const Row *row, int x, double *pose)
{
  const MtWorkspaceSampler *sampler = row->sampler;
  const double tolerance = TOLERANCE * sampler->region->lattice.cell;
  MtCell *cell = &row->cells[x];
  MtGoal goal = { MT_AIM_DIRECTION, .frame.origin = row->points[x] };

  goal.frame.axes[2] = sampler->directions[row->direction];
  mt_ik_descend (row->state, &goal, tolerance, pose);
  goal.aim = MT_AIM_POSITION;
  if (mt_ik_descend (row->state, &goal, tolerance, pose).distance > tolerance)
    return FALSE;

  const MtWorkspaceSample sample = mt_workspace_sampler_measure (sampler, row->state);

  if (!(cell->directions & sample.directions)) {
    if (!mt_robot_state_is_free (row->state, pose))
      return FALSE;

    cell->directions |= sample.directions;
    cell->manipulability = MAX (cell->manipulability, sample.manipulability);
    mt_joint_group_copy_pose (sampler->arm, pose, get_latest (row, x));
  }

  return sample.directions == 1U << row->direction;
}

/* From the cell's own pose, and then from near its latest. */
static gboolean
search (const Row *row, int x)
{
  const MtJointGroup *arm = row->sampler->arm;

  for (guint i = 0; i < 2; i++) {
    mt_robot_state_rewind (row->state);
    mt_joint_group_copy_pose (arm,
                              i > 0
                                ? get_latest (row, x)
                                : mt_workspace_sampler_get_pose (row->sampler, row->cells[x].pose),
                              row->found);
    if (i > 0)
      mt_joint_group_shake (
        arm, mt_random_seed (row->number, (guint) (x * MT_N_DIRECTIONS + row->direction)),
        row->found);
    if (point (row, x, row->found))
      return TRUE;
  }

  return FALSE;
}

/* Returns the last cell that it gets to. */
static int
carry (const Row *row, int x, int step, int end)
{
  mt_joint_group_copy_pose (row->sampler->arm, row->found, row->carried);
  while (x != end && is_reached (row, x + step) && point (row, x + step, row->carried))
    x += step;
  return x;
}

/* Also searched are short rows, the cell in which carrying failed, and those that are sure to
 * succeed. */
static void
spread (const Row *row)
{
  int done = -1;

  for (int x = 0; x < row->length; x++) {
    const gboolean is_due = ((gsize) (x + row->direction) + row->number) % CELLS_TO_A_SEARCH == 0 ||
                            x == done + 1 ||
                            (!is_reached (row, x - 3) && !is_reached (row, x + 3)) ||
                            row->cells[x].directions >> row->direction & 1;

    if (x > done && is_reached (row, x) && is_due && search (row, x)) {
      carry (row, x, -1, done + 1);
      done = carry (row, x, 1, row->length);
    }
  }
}

static void
point_every_way (const MtWorkspaceSampler *self, MtRobotState *state, gsize number, gpointer data)
{
  const int length = self->region->size[0];
  g_autofree MtVec3 *points = g_new0 (MtVec3, length);
  g_autofree double *poses = g_new0 (double, (gsize) (length + 2) * self->arm->n_joints);
  Row row = { .sampler = self,
              .state = state,
              .number = number,
              .cells = self->region->cells + number * (gsize) length,
              .length = length,
              .points = points,
              .latest = poses };

  row.found = get_latest (&row, length);
  row.carried = get_latest (&row, length + 1);

  for (int x = 0; x < length; x++) {
    if (!is_reached (&row, x))
      continue;

    mt_joint_group_copy_pose (self->arm, mt_workspace_sampler_get_pose (self, row.cells[x].pose),
                              get_latest (&row, x));
    mt_robot_state_rewind (state);
    points[x] = mt_robot_state_move (state, get_latest (&row, x))
                  ? mt_robot_state_get_tip (state).origin
                  : mt_lattice_get_centre (
                      &self->region->lattice,
                      mt_voxel_grid_get_place (self->region, number * (gsize) length + (gsize) x));
  }

  for (; row.direction < MT_N_DIRECTIONS; row.direction++)
    spread (&row);
}

gboolean
mt_workspace_sampler_try_directions (MtWorkspaceSampler *self, const MtProgress *progress)
{
  return mt_workspace_sampler_share (self,
                                     (gsize) self->region->size[1] * (gsize) self->region->size[2],
                                     point_every_way, NULL, progress);
}

/* Forward kinematics, with a pose in each element of a vector. */
#include "kinematics/kinematic-tree.h"

#include "model/loop.h"

/* Kinematic trees up to this size need no memory from the heap. */
#define FEW_LINKS 48

typedef double Batch __attribute__ ((vector_size (MT_POSE_BATCH * sizeof (double))));

typedef struct {
  Batch value;
  Batch columns[4][3]; /* Three axes and the origin. */
} Posed;

/* Taylor's series at a quarter of the angle, doubled twice: it needs no branch, and errs by 2e-15.
 */
static inline void
sine_and_cosine (const Batch *angle, Batch *sine, Batch *cosine)
{
  /* 2π in two parts, the first short enough to be multiplied exactly. */
  static const double turn[] = { 6.28318530321121216, 3.968374318722162e-09 };
  static const double rounder = 6755399441055744.0;

  const Batch turns = *angle * (1 / (2 * G_PI)) + rounder - rounder;
  const Batch x = (*angle - turns * turn[0] - turns * turn[1]) * 0.25;
  const Batch square = x * x;
  Batch s = 1 - square * (1.0 / (14 * 15));
  Batch c = 1 - square * (1.0 / (15 * 16));

#pragma GCC unroll 8
  for (int n = 12; n > 0; n -= 2) {
    s = 1 - s * (square * (1.0 / (n * (n + 1))));
    c = 1 - c * (square * (1.0 / ((n + 1) * (n + 2))));
  }
  s *= x;
  c = 1 - c * square * 0.5;

  const Batch half_sine = 2 * s * c;

  *sine = 2 * half_sine * (1 - 2 * s * s);
  *cosine = 1 - 2 * half_sine * half_sine;
}

static inline void
place (Posed *link, const Posed *parent, const MtTransform *rest)
{
#pragma GCC unroll 4
  for (int column = 0; column < 4; column++) {
    const MtVec3 v = column < 3 ? rest->axes[column] : rest->origin;

#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
      link->columns[column][i] =
        parent->columns[0][i] * v.x + parent->columns[1][i] * v.y + parent->columns[2][i] * v.z;
  }

  for (int i = 0; i < 3; i++)
    link->columns[3][i] += parent->columns[3][i];
}

static inline void
turn (Posed *link)
{
  Batch sine;
  Batch cosine;

  sine_and_cosine (&link->value, &sine, &cosine);
  for (int i = 0; i < 3; i++) {
    const Batch x = link->columns[0][i];

    link->columns[0][i] = x * cosine + link->columns[1][i] * sine;
    link->columns[1][i] = link->columns[1][i] * cosine - x * sine;
  }
}

static void
set_values (const MtKinematicTree *tree, const double *variables, guint count, double *values,
            Posed *posed)
{
  for (guint k = 0; k < MT_POSE_BATCH; k++) {
    for (guint i = 0; i < tree->n_variables; i++)
      values[tree->driven[i]] = variables[MIN (k, count - 1) * tree->n_variables + i];
    if (tree->followers->len > 0)
      mt_kinematic_tree_apply_couplings (tree, values, FALSE);

    for (guint i = 0; i < tree->n_links; i++)
      posed[i].value[k] = values[i];
  }
}

G_STATIC_ASSERT (MT_POSE_BATCH == 2);
static const Posed world = { .columns = {
                               { { 1, 1 } }, { { 0 }, { 1, 1 } }, { { 0 }, { 0 }, { 1, 1 } } } };

G_ALWAYS_INLINE static inline void
pose_link (const MtLink *link, const Posed *parent, Posed *posed)
{
  place (posed, parent, &link->rest);

  if (link->part->joint.type == MT_JOINT_PRISMATIC)
    for (int axis = 0; axis < 3; axis++)
      posed->columns[3][axis] += posed->columns[2][axis] * posed->value;
  else if (link->parent != MT_NO_LINK)
    turn (posed);
}

static inline MtTransform
get_frame (const Posed *posed, guint k)
{
  const Batch (*c)[3] = posed->columns;

  return (MtTransform){ { { c[0][0][k], c[0][1][k], c[0][2][k] },
                          { c[1][0][k], c[1][1][k], c[1][2][k] },
                          { c[2][0][k], c[2][1][k], c[2][2][k] } },
                        { c[3][0][k], c[3][1][k], c[3][2][k] } };
}

static void
pose_batch (const MtKinematicTree *tree, guint count, Posed *posed, MtTransform *frames)
{
  for (guint i = 0; i < tree->n_links; i++) {
    const MtLink *link = &tree->links[i];

    pose_link (link, link->parent == MT_NO_LINK ? &world : &posed[link->parent], &posed[i]);
    for (guint k = 0; k < count; k++)
      frames[k * tree->n_links + i] = get_frame (&posed[i], k);
  }
}

void
mt_kinematic_tree_pose_path (const MtKinematicTree *tree, const guint *path, const double *values,
                             guint count, MtTransform *frames)
{
  MtTransform frame = tree->links[path[0]].rest;
  Batch sines = { 0 };
  Batch cosines = { 0 };

  frames[path[0]] = frame;

  /* Here the lanes hold two joints of one pose. */
  for (guint i = 1; i < count; i++) {
    const MtLink *link = &tree->links[path[i]];
    const guint lane = 1 - i % 2;

    if (lane == 0)
      sine_and_cosine (&(Batch){ values[i], values[MIN (i + 1, count - 1)] }, &sines, &cosines);

    frame = mt_transform_compose (frame, link->rest);
    frame = link->part->joint.type == MT_JOINT_PRISMATIC
              ? mt_link_move (link, frame, values[i])
              : mt_link_turn (frame, sines[lane], cosines[lane]);
    frames[path[i]] = frame;
  }
}

void
mt_kinematic_tree_read_frames (const MtKinematicTree *tree, const MtScene *posed,
                               MtTransform *frames)
{
  for (guint i = 0; i < tree->n_links; i++) {
    const MtPartId id = tree->links[i].part->id;

    frames[i] = mt_transform_compose (mt_scene_get_frame (posed, id),
                                      mt_transform_invert (tree->seats[id].offset));
  }
}

static guint
pose_linkage (const MtKinematicTree *tree, const double *variables, guint count,
              MtTransform *frames)
{
  for (gsize i = 0; i < count; i++) {
    g_autoptr (MtScene) posed =
      mt_kinematic_tree_take_pose (tree, variables + i * tree->n_variables, NULL);

    if (!posed)
      return (guint) i;

    mt_kinematic_tree_read_frames (tree, posed, frames + i * tree->n_links);
  }

  return count;
}

void
mt_kinematic_tree_pose_open (const MtKinematicTree *tree, const double *variables, guint count,
                             MtTransform *frames)
{
  Posed few[FEW_LINKS];
  g_autofree Posed *many = tree->n_links > FEW_LINKS ? g_new (Posed, tree->n_links) : NULL;
  Posed *posed = many ? many : few;
  double few_values[FEW_LINKS];
  g_autofree double *many_values = many ? g_new (double, tree->n_links) : NULL;
  double *values = many ? many_values : few_values;

  for (guint i = 0; i < tree->n_links; i++)
    values[i] = tree->links[i].value;

  for (gsize first = 0; first < count; first += MT_POSE_BATCH) {
    const guint size = (guint) MIN (count - first, MT_POSE_BATCH);

    set_values (tree, variables + first * tree->n_variables, size, values, posed);
    pose_batch (tree, size, posed, frames + first * tree->n_links);
  }
}

guint
mt_kinematic_tree_pose (const MtKinematicTree *tree, const double *variables, guint count,
                        MtTransform *frames)
{
  if (mt_scene_get_loops (tree->scene)->len > 0)
    return pose_linkage (tree, variables, count, frames);

  mt_kinematic_tree_pose_open (tree, variables, count, frames);
  return count;
}

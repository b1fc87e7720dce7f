#include "planning/joint-space.h"

#include "math/solve.h"

/* Of a shift: what a radian counts for, and how shy it is of singular poses. */
#define TURN_WEIGHT 0.8
#define DAMPING 0.03

/* How far a radian takes things, roughly: a third of the longest chain. */
static double
measure_size (const MtKinematicTree *tree)
{
  g_autofree double *ways = g_new0 (double, tree->n_links + 1);
  double longest = 1;

  for (guint i = 0; i < tree->n_links; i++) {
    const MtLink *link = &tree->links[i];
    const gboolean slides = link->part->joint.type == MT_JOINT_PRISMATIC;

    if (link->parent != MT_NO_LINK)
      ways[i] = ways[link->parent] + mt_vec3_length (link->rest.origin) +
                (slides ? link->part->joint.limits.to - link->part->joint.limits.from : 0);
    longest = mt_max (longest, ways[i]);
  }

  return longest / 3;
}

/* The variable's own, as far as the joints that follow it stay within theirs. */
static MtSpan
find_limits (const MtKinematicTree *tree, guint variable)
{
  g_autofree double *gains = g_new0 (double, tree->n_links + 1);
  MtSpan limits = mt_joint_range (mt_kinematic_tree_get_joint (tree, variable));

  mt_kinematic_tree_find_gains (tree, variable, gains);

  for (guint i = 0; i < tree->followers->len; i++) {
    const guint link = g_array_index (tree->followers, guint, i);
    const MtSpan own = mt_joint_range (&tree->links[link].part->joint);

    if (gains[link] == 0)
      continue;

    const double a = tree->saved[variable] + (own.from - tree->links[link].value) / gains[link];
    const double b = tree->saved[variable] + (own.to - tree->links[link].value) / gains[link];

    limits = (MtSpan){ mt_max (limits.from, mt_min (a, b)), mt_min (limits.to, mt_max (a, b)) };
  }

  return limits;
}

/* A joint that turns needs no more than a turn beyond its ends, whatever its limits allow. */
static MtSpan
find_range (const MtJoint *joint, MtSpan limits, MtSpan ends)
{
  const double beyond = !mt_joint_type_turns (joint->type)     ? INFINITY
                        : limits.to - limits.from > 2.5 * G_PI ? G_PI
                                                               : 2 * G_PI;

  return (MtSpan){ mt_min (ends.from, mt_max (limits.from, ends.from - beyond)),
                   mt_max (ends.to, mt_min (limits.to, ends.to + beyond)) };
}

static int
compare_links (gconstpointer a, gconstpointer b)
{
  return (int) ((const MtGain *) a)->link - (int) ((const MtGain *) b)->link;
}

static void
find_gains (MtJointSpace *self)
{
  const MtKinematicTree *tree = self->tree;
  g_autofree double *gains = g_new0 (double, tree->n_links + 1);
  g_autofree double *moved = g_new0 (double, tree->n_links + 1);

  for (guint k = 0; k < self->n_coordinates; k++) {
    mt_kinematic_tree_find_gains (
      tree, mt_kinematic_tree_get_variable (tree, self->coordinates[k].part->id), gains);

    for (guint link = 0; link < tree->n_links; link++) {
      if (gains[link] != 0) {
        g_array_append_vals (self->gains,
                             &(MtGain){ link, k, gains[link] * self->coordinates[k].unit }, 1);
        moved[link] = 1;
      }
    }
  }

  g_array_sort (self->gains, compare_links);
  self->groups = mt_kinematic_tree_group (tree, moved);
  for (guint link = 0; link < tree->n_links; link++)
    if (self->groups[link] != MT_GROUP_STILL)
      g_array_append_val (self->moving, link);
}

static void
find_ends (MtJointSpace *self)
{
  g_autofree gboolean *is_passed = g_new0 (gboolean, self->tree->n_links + 1);

  for (guint i = self->moving->len; i-- > 0;) {
    const guint link = g_array_index (self->moving, guint, i);

    if (self->groups[link] == link && !is_passed[link])
      g_array_append_val (self->ends, link);
    is_passed[self->tree->links[link].parent] |= is_passed[link] || self->groups[link] == link;
  }
}

MtJointSpace *
mt_joint_space_new (const MtKinematicTree *tree, const GArray *parts, const double *goals,
                    guint n_goals)
{
  MtJointSpace *self = g_new (MtJointSpace, 1);

  *self = (MtJointSpace){
    .tree = tree,
    .coordinates = g_new0 (MtCoordinate, parts->len + 1),
    .n_coordinates = parts->len,
    .saved = g_new0 (double, parts->len + 1),
    .frames = g_new0 (MtTransform, tree->n_links + 1),
    .size = measure_size (tree),
    .ends = g_array_new (FALSE, FALSE, sizeof (guint)),
    .gains = g_array_new (FALSE, FALSE, sizeof (MtGain)),
    .moving = g_array_new (FALSE, FALSE, sizeof (guint)),
  };

  for (guint k = 0; k < parts->len; k++) {
    const MtPart *part = mt_scene_get_part (tree->scene, g_array_index (parts, MtPartId, k));
    const guint variable = mt_kinematic_tree_get_variable (tree, part->id);
    const double unit = mt_joint_type_turns (part->joint.type) ? 1 : self->size;
    MtSpan ends = { tree->saved[variable], tree->saved[variable] };

    for (gsize i = 0; i < n_goals; i++)
      ends = mt_span_include (ends, goals[i * tree->n_variables + variable]);

    const MtSpan range = find_range (&part->joint, find_limits (tree, variable), ends);

    self->coordinates[k] = (MtCoordinate){ part, unit, { range.from / unit, range.to / unit } };
  }

  mt_joint_space_locate (self, tree->saved, self->saved);
  mt_kinematic_tree_read_frames (tree, tree->scene, self->frames);
  find_gains (self);
  find_ends (self);
  return self;
}

void
mt_joint_space_free (MtJointSpace *self)
{
  g_free (self->coordinates);
  g_free (self->saved);
  g_free (self->frames);
  g_array_unref (self->ends);
  g_array_unref (self->gains);
  g_array_unref (self->moving);
  g_free (self->groups);
  g_free (self);
}

void
mt_joint_space_locate (const MtJointSpace *self, const double *variables, double *point)
{
  for (guint k = 0; k < self->n_coordinates; k++)
    point[k] =
      variables[mt_kinematic_tree_get_variable (self->tree, self->coordinates[k].part->id)] /
      self->coordinates[k].unit;
}

void
mt_joint_space_find_changes (const MtJointSpace *self, const double *from, const double *to,
                             double *changes)
{
  const MtGain *gains = (const MtGain *) self->gains->data;

  for (guint i = 0; i < self->gains->len; i++)
    changes[gains[i].link] = 0;
  for (guint i = 0; i < self->gains->len; i++)
    changes[gains[i].link] += gains[i].gain * (to[gains[i].coordinate] - from[gains[i].coordinate]);
}

MtSpan
mt_joint_space_get_values (const MtJointSpace *self, guint link)
{
  MtSpan values = { self->tree->links[link].value, self->tree->links[link].value };

  for (guint i = 0; i < self->gains->len; i++) {
    const MtGain gain = g_array_index (self->gains, MtGain, i);
    const MtSpan range = self->coordinates[gain.coordinate].range;
    const double a = gain.gain * (range.from - self->saved[gain.coordinate]);
    const double b = gain.gain * (range.to - self->saved[gain.coordinate]);

    if (gain.link == link)
      values = (MtSpan){ values.from + mt_min (a, b), values.to + mt_max (a, b) };
  }

  return values;
}

void
mt_joint_space_place (const MtJointSpace *self, const double *point, MtTransform *frames)
{
  const MtGain *gain = (const MtGain *) self->gains->data;
  const MtGain *end = gain + self->gains->len;

  for (guint i = 0; i < self->moving->len; i++) {
    const guint index = g_array_index (self->moving, guint, i);
    const MtLink *link = &self->tree->links[index];
    double value = link->value;

    for (; gain < end && gain->link == index; gain++)
      value += gain->gain * (point[gain->coordinate] - self->saved[gain->coordinate]);

    frames[index] =
      mt_link_move (link, mt_transform_compose (frames[link->parent], link->rest), value);
  }
}

static gboolean
carries (const MtKinematicTree *tree, guint carrier, guint link)
{
  while (link != MT_NO_LINK && link > carrier)
    link = tree->links[link].parent;
  return link == carrier;
}

void
mt_joint_space_shift (const MtJointSpace *self, const double *point, guint link, MtVec3 way,
                      double *shifted)
{
  const MtKinematicTree *tree = self->tree;
  g_autofree MtTransform *frames = g_memdup2 (self->frames, tree->n_links * sizeof (MtTransform));
  g_autofree double *columns = g_new0 (double, 6 * (gsize) self->n_coordinates);

  mt_joint_space_place (self, point, frames);

  for (guint i = 0; i < self->gains->len; i++) {
    const MtGain gain = g_array_index (self->gains, MtGain, i);
    const MtTwist twist =
      mt_link_get_twist (&tree->links[gain.link], &frames[gain.link], frames[link].origin);
    double *column = columns + 6 * (gsize) gain.coordinate;

    for (int k = 0; k < 3 && carries (tree, gain.link, link); k++) {
      column[k] += gain.gain * mt_vec3_get (twist.linear, k) / self->size;
      column[k + 3] += gain.gain * mt_vec3_get (twist.angular, k) * TURN_WEIGHT;
    }
  }

  mt_solve_damped (columns, (const double[6]){ way.x, way.y, way.z }, 6, self->n_coordinates,
                   DAMPING, shifted);
  for (guint k = 0; k < self->n_coordinates; k++)
    shifted[k] =
      CLAMP (point[k] + shifted[k], self->coordinates[k].range.from, self->coordinates[k].range.to);
}

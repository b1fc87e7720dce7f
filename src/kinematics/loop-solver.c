/* Continuation: each step is predicted along the secant of the last, which carries a linkage
 * straight through a singular pose, and corrected by the Gauss-Newton method. A step that needs a
 * large correction may have met another branch, and is halved. */
#include "kinematics/loop-solver.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "kinematics/couplings.h"
#include "math/solve.h"
#include "model/scene-private.h"

/* In millimetres. An angle counts as its arc at this radius, and a hinge as two points this far
 * apart. */
#define LEVER 50.0
#define LONGEST_STEP 2.0
#define FIRST_STEP 0.25
#define SHORTEST_STEP 1e-6
#define LARGEST_CORRECTION 1.0
#define NUDGE 1e-5
#define PUSH 2.0

/* In radians: how far two axes that were found in meshes may lean, and still make one hinge. */
#define MOST_TILT 1e-3

#define ASSEMBLY_STARTS 12
#define MOST_ITERATIONS 30
#define MOST_STEPS 200000

typedef enum {
  START_GIVEN,
  START_LAST,
  START_REST,
} Start;

typedef struct {
  MtSceneEntry *entry;
  double from; /* Of a driven joint its start; of a passive one, where the last step left it. */
  double to;
  double slope; /* Of a passive one, over the share of the way. */
} Variable;

typedef struct {
  MtScene *draft;
  const GArray *followers;
  GArray *driven;
  GArray *passive;

  guint n_rows;
  double *gaps;
  double *jacobian;
  double *change;

  gboolean slides; /* The last hinge's pivots may lie apart along its axis. */
} Linkage;

static Variable *
variable_at (const GArray *list, guint index)
{
  return &g_array_index (list, Variable, index);
}

static double
lever_of (const Variable *variable)
{
  return mt_joint_type_turns (variable->entry->part->joint.type) ? LEVER : 1;
}

/* At the joints' present values, which the draft's own frames do not follow. */
static MtTransform
find_frame (const MtScene *draft, MtPartId id)
{
  MtTransform frame = MT_TRANSFORM_IDENTITY;

  while (id != MT_NO_PART) {
    const MtSceneEntry *entry = mt_scene_get_entry (draft, id);

    frame = mt_transform_compose (mt_part_get_local_frame (entry->part, entry->value), frame);
    id = entry->part->joint.parent;
  }

  return frame;
}

static MtJointLine
place_hinge (const MtScene *draft, MtPartId id, MtJointLine line)
{
  const MtTransform frame = find_frame (draft, id);

  return (MtJointLine){ mt_transform_point (&frame, line.pivot),
                        mt_transform_direction (&frame, line.axis) };
}

/* Fills six numbers for each loop, and returns how wide all stand open together. */
static double
measure (const Linkage *self, double *gaps)
{
  double sum = 0;

  mt_scene_apply_couplings (self->draft, self->followers);

  for (gsize i = 0; i < self->draft->loops->len; i++) {
    const MtLoop *loop = &g_array_index (self->draft->loops, MtLoop, i);
    const MtJointLine a = place_hinge (self->draft, loop->parts[0], loop->lines[0]);
    const MtJointLine b = place_hinge (self->draft, loop->parts[1], loop->lines[1]);
    MtVec3 apart = mt_vec3_sub (a.pivot, b.pivot);

    if (self->slides && i + 1 == self->draft->loops->len)
      apart = mt_vec3_step (apart, b.axis, -mt_vec3_dot (apart, b.axis));

    for (int k = 0; k < 3; k++) {
      gaps[6 * i + k] = mt_vec3_get (apart, k);
      gaps[6 * i + k + 3] = LEVER * mt_vec3_get (mt_vec3_sub (a.axis, b.axis), k);
    }
  }

  for (guint i = 0; i < self->n_rows; i++)
    sum += gaps[i] * gaps[i];
  return sqrt (sum);
}

static void
differentiate (const Linkage *self)
{
  for (guint i = 0; i < self->passive->len; i++) {
    const Variable *variable = variable_at (self->passive, i);
    double *column = self->jacobian + (gsize) i * self->n_rows;
    const double value = variable->entry->value;

    variable->entry->value += NUDGE / lever_of (variable);
    measure (self, column);
    variable->entry->value = value;

    for (guint k = 0; k < self->n_rows; k++)
      column[k] = (column[k] - self->gaps[k]) / NUDGE;
  }
}

/* Fails if the loops stay open, or the joints would have to go further than @reach. */
static gboolean
correct (const Linkage *self, double reach)
{
  double gap = measure (self, self->gaps);
  double stride = INFINITY;

  for (int i = 0; i < MOST_ITERATIONS && gap > MT_EPSILON && stride > MT_EPSILON; i++) {
    differentiate (self);
    mt_solve_least_squares (self->jacobian, self->gaps, self->n_rows, self->passive->len,
                            self->change);

    stride = 0;
    for (guint k = 0; k < self->passive->len; k++)
      stride = mt_max (stride, fabs (self->change[k]));

    const double share = mt_min (1, LEVER / 4 / stride);

    reach -= stride * share;
    if (!(reach >= 0))
      return FALSE;

    for (guint k = 0; k < self->passive->len; k++)
      variable_at (self->passive, k)->entry->value -=
        share * self->change[k] / lever_of (variable_at (self->passive, k));
    gap = measure (self, self->gaps);
  }

  return gap <= MT_TOUCH_TOLERANCE;
}

static void
predict (const Linkage *self, double share, double step)
{
  for (guint i = 0; i < self->driven->len; i++) {
    const Variable *variable = variable_at (self->driven, i);

    variable->entry->value =
      share < 1 ? variable->from + share * (variable->to - variable->from) : variable->to;
  }

  for (guint i = 0; i < self->passive->len; i++)
    variable_at (self->passive, i)->entry->value =
      variable_at (self->passive, i)->from + step * variable_at (self->passive, i)->slope;
}

static void
accept (const Linkage *self, double step)
{
  for (guint i = 0; i < self->passive->len; i++) {
    Variable *variable = variable_at (self->passive, i);

    variable->slope = step > 0 ? (variable->entry->value - variable->from) / step : 0;
    variable->from = variable->entry->value;
  }
}

static double
measure_way (const Linkage *self)
{
  double length = 0;

  for (guint i = 0; i < self->driven->len; i++)
    length = mt_max (
      length, fabs (variable_at (self->driven, i)->to - variable_at (self->driven, i)->from) *
                lever_of (variable_at (self->driven, i)));

  return length;
}

/* At a dead centre no branch is the nearer, so the passive joints are given a push. */
static gboolean
push_off (const Linkage *self, double share)
{
  predict (self, share, 0);
  for (guint i = 0; i < self->passive->len; i++)
    variable_at (self->passive, i)->entry->value +=
      PUSH / lever_of (variable_at (self->passive, i));

  if (!correct (self, LEVER))
    return FALSE;

  accept (self, 0);
  return TRUE;
}

/* Returns the share of the way that it has got to. */
static double
go_on (const Linkage *self, double done, double length)
{
  double stride = FIRST_STEP;

  for (int i = 0; i < MOST_STEPS && done < 1 && stride > SHORTEST_STEP; i++) {
    const double next = mt_min (done + stride / length, 1);

    predict (self, next, next - done);
    if (correct (self, LARGEST_CORRECTION)) {
      accept (self, next - done);
      done = next;
      stride = mt_min (2 * stride, LONGEST_STEP);
    } else {
      stride /= 2;
    }
  }

  return done;
}

static gboolean
travel (const Linkage *self)
{
  const double length = measure_way (self);

  if (length == 0)
    return TRUE;

  const double done = go_on (self, 0, length);
  const double first = mt_min (FIRST_STEP / length, 1);

  return done == 1 || (done < first && push_off (self, first) && go_on (self, first, length) == 1);
}

static gboolean
starts_closed (const Linkage *self)
{
  predict (self, 0, 0);
  return measure (self, self->gaps) <= MT_TOUCH_TOLERANCE;
}

static void
start_from (const Linkage *self, Start start)
{
  const GArray *lists[] = { self->driven, self->passive };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++) {
    for (guint k = 0; k < lists[i]->len; k++) {
      Variable *variable = variable_at (lists[i], k);
      const MtSceneEntry *entry = variable->entry;

      variable->from = start == START_GIVEN || entry->edited ? variable->to : entry->settled;
      if (start == START_REST)
        variable->from = mt_joint_clamp (&entry->part->joint, 0);
    }
  }
}

/* As they are by a named pose, which thus keeps its branch. */
static gboolean
are_passive_given (const Linkage *self)
{
  for (guint i = 0; i < self->passive->len; i++)
    if (variable_at (self->passive, i)->to != variable_at (self->passive, i)->entry->settled)
      return TRUE;

  return FALSE;
}

/* A file may leave out the passive joints' values, and an edit may have moved a link. */
static gboolean
find_start (const Linkage *self)
{
  for (Start start = are_passive_given (self) ? START_GIVEN : START_LAST; start <= START_REST;
       start++) {
    start_from (self, start);
    if (starts_closed (self))
      return TRUE;
  }

  start_from (self, START_LAST);
  predict (self, 0, 0);
  if (!correct (self, INFINITY))
    return FALSE;

  accept (self, 0);
  return TRUE;
}

static const MtLoop *
find_widest (const Linkage *self)
{
  guint widest = 0;

  measure (self, self->gaps);
  for (guint i = 0; i < self->n_rows; i++)
    widest = fabs (self->gaps[i]) > fabs (self->gaps[widest]) ? i : widest;

  return &g_array_index (self->draft->loops, MtLoop, widest / 6);
}

static Linkage
linkage_new (MtScene *draft, const GArray *followers)
{
  Linkage self = { .draft = draft,
                   .followers = followers,
                   .driven = g_array_new (FALSE, FALSE, sizeof (Variable)),
                   .passive = g_array_new (FALSE, FALSE, sizeof (Variable)),
                   .n_rows = 6 * draft->loops->len };

  for (guint i = 0; i < draft->entries->len; i++) {
    MtSceneEntry *entry = &g_array_index (draft->entries, MtSceneEntry, i);

    if (entry->part->joint.passive || mt_part_is_driven (entry->part))
      g_array_append_vals (entry->part->joint.passive ? self.passive : self.driven,
                           &(Variable){ .entry = entry, .to = entry->value }, 1);
  }

  self.gaps = g_new0 (double, self.n_rows);
  self.jacobian = g_new0 (double, (gsize) self.n_rows *self.passive->len + 1);
  self.change = g_new0 (double, self.passive->len + 1);
  return self;
}

static void
linkage_clear (Linkage *self)
{
  g_array_unref (self->driven);
  g_array_unref (self->passive);
  g_free (self->gaps);
  g_free (self->jacobian);
  g_free (self->change);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Linkage, linkage_clear)

/* The first start is where the joints stand. The others turn those of the new loop every which way,
 * which gets them off a dead centre, and onto other branches. */
static gboolean
meets_from (const Linkage *self, guint start)
{
  const double *tilt = self->gaps + self->n_rows - 3;
  guint n_turned = 0;

  for (guint i = 0; i < self->passive->len; i++) {
    const Variable *variable = variable_at (self->passive, i);

    variable->entry->value = variable->to;
    if (variable->entry->edited && mt_joint_type_turns (variable->entry->part->joint.type))
      variable->entry->value += remainder (start * sqrt (++n_turned), 2 * G_PI);
  }

  correct (self, INFINITY);

  for (const double *gap = self->gaps; gap < self->gaps + self->n_rows; gap++)
    if (!(fabs (*gap) <= (gap < tilt ? MT_TOUCH_TOLERANCE / 2 : LEVER * MOST_TILT)))
      return FALSE;

  return TRUE;
}

static gboolean
keeps_limits (const Linkage *self)
{
  for (guint i = 0; i < self->passive->len; i++) {
    const MtSceneEntry *entry = variable_at (self->passive, i)->entry;

    if (entry->edited && !mt_joint_check_value (&entry->part->joint, entry->value, NULL))
      return FALSE;
  }

  return TRUE;
}

/* Limits only warn, but a branch that keeps them is the one that is meant. */
static gboolean
meet (const Linkage *self)
{
  guint first = ASSEMBLY_STARTS;

  for (guint start = 0; start < ASSEMBLY_STARTS; start++) {
    if (!meets_from (self, start))
      continue;
    if (keeps_limits (self))
      return TRUE;
    first = MIN (first, start);
  }

  return first < ASSEMBLY_STARTS && meets_from (self, first);
}

gboolean
mt_loops_assemble (MtScene *draft, const GArray *followers)
{
  g_auto (Linkage) self = linkage_new (draft, followers);
  MtLoop *loop = &g_array_index (draft->loops, MtLoop, draft->loops->len - 1);

  self.slides = TRUE;
  if (!meet (&self))
    return FALSE;

  const MtTransform frame = find_frame (draft, loop->parts[0]);
  const MtJointLine line = place_hinge (draft, loop->parts[1], loop->lines[1]);

  loop->lines[0] = (MtJointLine){ mt_transform_local_point (&frame, line.pivot),
                                  mt_transform_local_direction (&frame, line.axis) };
  return TRUE;
}

gboolean
mt_loops_solve (MtScene *draft, const GArray *followers, GError **error)
{
  g_auto (Linkage) self = linkage_new (draft, followers);
  const gboolean started = find_start (&self);

  if (started && travel (&self))
    return TRUE;

  const MtLoop *loop = find_widest (&self);

  return mt_refuse (
    error,
    started ? _ ("The linkage cannot reach that pose: the loop between “%s” and “%s” would open.")
            : _ ("The loop between “%s” and “%s” cannot be closed with its parts placed so."),
    mt_scene_get_part (draft, loop->parts[0])->name,
    mt_scene_get_part (draft, loop->parts[1])->name);
}

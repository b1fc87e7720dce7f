#include "motion/timeline-check.h"

#include "base/error.h"
#include "base/number.h"
#include "collision/contact.h"
#include "collision/query.h"
#include "contact/collision-checker.h"
#include "contact/continuous-checker.h"
#include "edit/timeline.h"

#define STEPS 300
#define MOST_HALVINGS 12

typedef struct {
  const MtTimeline *timeline;
  MtPartId tip;
  const MtKinematicTree *tree;
  MtCollisionChecker *checker;
  MtContinuousChecker *continuous;
  MtTransform *frames;
  GArray *trace;
  guint row; /* That it is on the way to. */
  const MtCollisionWorld *world;
  MtPartId obstacle;
} Tracing;

/* A place on the timeline is a row and a share of the way to it, as two rows may have one time. */
static double
get_time (const MtTimeline *timeline, guint row, double share)
{
  const double to = mt_timeline_get_time (timeline, row);

  return to - (1 - share) * (to - mt_timeline_get_time (timeline, row - (row > 0)));
}

static guint
count_steps (const MtTimeline *timeline, guint row)
{
  const MtSpan span = mt_timeline_get_span (timeline);
  const double length = get_time (timeline, row, 1) - get_time (timeline, row, 0);

  return length > 0 ? (guint) ceil (STEPS * length / (span.to - span.from)) : 1;
}

/* Wheels that stand on the floor all the while would hide every other gap. */
static guint *
group_links (const MtKinematicTree *tree, const MtTimeline *timeline)
{
  g_autofree double *gains = g_new0 (double, tree->n_links + 1);
  g_autofree double *moved = g_new0 (double, tree->n_links + 1);

  for (guint i = 0; i < timeline->joints->len; i++) {
    const MtPart *part =
      mt_scene_get_part (tree->scene, g_array_index (timeline->joints, MtPartId, i));

    if (!part || !mt_part_is_driven (part) || !mt_timeline_moves (timeline, i))
      continue;

    mt_kinematic_tree_find_gains (tree, mt_kinematic_tree_get_variable (tree, part->id), gains);
    for (guint link = 0; link < tree->n_links; link++)
      moved[link] += gains[link] != 0;
  }

  return mt_kinematic_tree_group (tree, moved);
}

/* Sets *@share to where something first meets on the way from @before to @after, which are at the
 * ends of @shares, if it does. The way is halved until each piece is a stride. */
static gboolean
find_meeting (const Tracing *self, const MtScene *before, const MtScene *after, MtSpan shares,
              int depth, double *share)
{
  const double middle = mt_span_middle (shares);
  MtPartId met[2];

  if (mt_continuous_checker_place (self->continuous, before, after) <=
        mt_radians (MT_LONGEST_TURN) ||
      depth == MOST_HALVINGS) {
    const double gone = mt_continuous_checker_try (self->continuous, met);

    *share = shares.from + gone * (shares.to - shares.from);
    return gone < 1;
  }

  g_autoptr (MtScene) between =
    mt_timeline_pose_between (self->timeline, before, self->row, middle, NULL);

  return between &&
         (find_meeting (self, before, between, (MtSpan){ shares.from, middle }, depth + 1, share) ||
          find_meeting (self, between, after, (MtSpan){ middle, shares.to }, depth + 1, share));
}

static double
measure_obstacle_gap (const Tracing *self, const MtScene *posed)
{
  const MtCollisionWorld *world = self->world;
  const MtSolid *obstacle = self->obstacle != MT_NO_PART ? world->by_id[self->obstacle] : NULL;
  double least = INFINITY;
  MtVec3 where;

  for (const MtSolid *other = world->solids; obstacle && other < world->solids + world->n_solids;
       other++) {
    if (other->id == MT_NO_PART || !mt_collision_world_tests (world, obstacle, other))
      continue;

    const MtBody a = { obstacle->body.mesh, mt_scene_get_frame (posed, obstacle->id) };
    const MtBody b = { other->body.mesh, mt_scene_get_frame (posed, other->id) };

    least = mt_contact_collides (&a, &b, &where)
              ? 0
              : mt_min (least, mt_query_quick_gap (&a, &b, least).distance);
  }

  return least;
}

static void
add_point (const Tracing *self, const MtScene *posed, double time)
{
  MtTimelineSample point = { .time = time, .point = mt_scene_get_frame (posed, self->tip).origin };

  mt_kinematic_tree_read_frames (self->tree, posed, self->frames);
  point.collides = mt_collision_checker_collides (self->checker, self->frames);
  point.clearance = point.collides ? 0 : mt_collision_checker_measure (self->checker, self->frames);
  point.obstacle_gap = measure_obstacle_gap (self, posed);
  g_array_append_val (self->trace, point);
}

/* A collision that begins and ends between two points gets one of its own. */
static void
add_stretch (const Tracing *self, const MtScene *before, const MtScene *after, MtSpan shares)
{
  const GArray *trace = self->trace;
  double meeting;

  if (trace->len > 0 && !g_array_index (trace, MtTimelineSample, trace->len - 1).collides &&
      find_meeting (self, before, after, shares, 0, &meeting)) {
    g_autoptr (MtScene) posed =
      mt_timeline_pose_between (self->timeline, before, self->row, meeting, NULL);
    const MtTimelineSample point = { get_time (self->timeline, self->row, meeting),
                                     mt_scene_get_frame (posed ? posed : after, self->tip).origin,
                                     0, TRUE, measure_obstacle_gap (self, posed ? posed : after) };

    g_array_append_val (self->trace, point);
  }

  add_point (self, after, get_time (self->timeline, self->row, shares.to));
}

/* How far slides can take a part. Turns keep it near the robot. */
static double
measure_travel (const MtKinematicTree *tree)
{
  double travel = 0;

  for (guint i = 0; i < tree->n_links; i++) {
    const MtJoint *joint = &tree->links[i].part->joint;

    travel += joint->type == MT_JOINT_PRISMATIC ? joint->limits.to - joint->limits.from : 0;
  }

  return mt_min (travel, 100 * MT_METRE);
}

GArray *
mt_timeline_check (const MtScene *scene, const MtTimeline *timeline, MtPartId tip,
                   MtPartId obstacle, const MtProgress *progress, GError **error)
{
  const guint n_rows = timeline->times->len;
  g_autoptr (GArray) trace = g_array_new (FALSE, FALSE, sizeof (MtTimelineSample));
  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);
  g_autofree guint *groups = group_links (tree, timeline);
  g_autoptr (MtCollisionChecker) checker = mt_collision_checker_new_for_groups (tree, 0, groups);
  g_autoptr (MtCollisionWorld) world =
    mt_collision_world_new (scene, (MtPairFilter){ .tree = tree, .groups = groups });
  g_autoptr (MtContinuousChecker) continuous =
    mt_continuous_checker_new (world, measure_travel (tree));
  g_autofree MtTransform *frames = g_new0 (MtTransform, tree->n_links + 1);
  g_autoptr (MtScene) before = mt_scene_ref (scene);
  Tracing self = { timeline, tip, tree, checker, continuous, frames, trace, 0, world, obstacle };

  for (; self.row < n_rows; self.row++) {
    const guint count = count_steps (timeline, self.row);

    for (guint i = 0; i < count && mt_progress_report (progress, MIN (trace->len, STEPS + n_rows),
                                                       STEPS + n_rows);
         i++) {
      const MtSpan shares = { (double) i / count, (double) (i + 1) / count };
      MtScene *after = mt_timeline_pose_between (timeline, before, self.row, shares.to, error);

      if (!after)
        return NULL;

      add_stretch (&self, before, after, shares);
      mt_scene_advance (&before, after);
    }
  }

  return g_steal_pointer (&trace);
}

char *
mt_timeline_check_describe (const GArray *trace)
{
  const MtTimelineSample *points = (const MtTimelineSample *) trace->data;
  MtTimelineSample least = { .clearance = INFINITY };

  for (guint i = 0; i < trace->len; i++) {
    if (points[i].collides)
      return g_strdup_printf (_ ("It first collides at %s s."),
                              mt_number_rounded (points[i].time, 2).text);

    least = points[i].clearance < least.clearance ? points[i] : least;
  }

  if (isinf (least.clearance))
    return g_strdup (_ ("There is nothing to collide with."));

  return g_strdup_printf (_ ("The smallest gap is %s mm, at %s s."),
                          mt_number_rounded (least.clearance, 2).text,
                          mt_number_rounded (least.time, 2).text);
}

/* Workspace samples and inverse kinematics beside KDL and FCL, on one thread. It fails if they
 * disagree on which poses are free.
 *
 * Usage: bench-reach [ROBOT TIP]. The tip must hang on a serial chain of joints that can be set. */
#include "base/random.h"
#include "bench/kdl-peer.h"
#include "bench/race.h"
#include "contact/batch-check.h"
#include "edit/allowed.h"
#include "edit/property.h"
#include "formats/robot-file.h"
#include "math/screw.h"
#include "model/property.h"
#include "reach/ik.h"
#include "reach/workspace-sampler.h"

#include <stdio.h>

#define OUR_SAMPLES 200000
#define THEIR_SAMPLES 10000
#define GOALS 1000

typedef struct {
  int joint;          /* The last of the arm's that moves it, or -1. */
  MtTransform offset; /* From that joint's frame, or the world's. */
} Seat;

typedef struct {
  const MtJointGroup *arm;
  MtRobotState *state;
  KdlChain *chain;

  GArray *seats;
  GPtrArray *models;
  GArray *pairs;
  MtTransform *joint_frames;
  MtTransform *part_frames;
  gboolean collides[THEIR_SAMPLES];

  MtTransform goals[GOALS];
  double *answers;
} Race;

static KdlChain *
chain_new (const MtJointGroup *arm)
{
  const MtKinematicTree *tree = arm->tree;
  g_autofree MtTransform *rests = g_new0 (MtTransform, arm->n_path);
  g_autofree gboolean *slides = g_new0 (gboolean, arm->n_path);

  g_assert_cmpuint (arm->n_joints + 1, ==, arm->n_path);

  for (guint i = 1; i < arm->n_path; i++) {
    rests[i - 1] = tree->links[arm->path[i]].rest;
    slides[i - 1] = tree->links[arm->path[i]].part->joint.type == MT_JOINT_PRISMATIC;
  }

  rests[0] = mt_transform_compose (tree->links[arm->path[0]].rest, rests[0]);
  rests[arm->n_joints] = tree->seats[arm->tip].offset;
  return kdl_chain_new ((const double *) rests, slides, arm->n_joints);
}

/* FCL gets the pairs that Mortise tests. */
static void
seat_parts (Race *race)
{
  const MtJointGroup *arm = race->arm;
  const MtScene *scene = arm->tree->scene;
  g_autoptr (MtCollisionWorld) world =
    mt_collision_world_new (arm->tree->scene, (MtPairFilter){ .tree = arm->tree });
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  kdl_chain_pose (race->chain, arm->saved, (double *) race->joint_frames);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    Seat seat = { -1, mt_scene_get_frame (scene, part->id) };

    if (!part->solid)
      continue;

    for (guint k = 0; k < arm->n_joints; k++)
      seat.joint =
        arm->groups[arm->tree->seats[part->id].link] == arm->path[k + 1] ? (int) k : seat.joint;

    if (seat.joint >= 0)
      seat.offset = mt_transform_relative (&race->joint_frames[seat.joint], &seat.offset);

    for (guint k = 0; k < parts->len; k++)
      if (g_array_index (race->seats, Seat, k).joint != seat.joint &&
          mt_collision_world_tests_parts (world, ((const MtPart *) parts->pdata[k])->id, part->id))
        g_array_append_vals (race->pairs, (guint[]){ k, parts->len }, 2);

    g_ptr_array_add (parts, (gpointer) part);
    g_array_append_val (race->seats, seat);
    g_ptr_array_add (race->models, race_model_new (part->solid));
  }
}

static void
draw_pose (const Race *race, guint number)
{
  guint64 random = mt_random_seed (1, number);

  mt_joint_group_draw_pose (race->arm, &random, race->answers);
}

static void
they_sample (gpointer data, guint number)
{
  Race *race = data;

  draw_pose (race, number);
  kdl_chain_pose (race->chain, race->answers, (double *) race->joint_frames);

  for (guint i = 0; i < race->seats->len; i++) {
    const Seat *seat = &g_array_index (race->seats, Seat, i);

    race->part_frames[i] = seat->joint < 0
                             ? seat->offset
                             : mt_transform_compose (race->joint_frames[seat->joint], seat->offset);
  }

  race->collides[number] =
    fcl_any_collides ((FclModel *const *) race->models->pdata, (const double *) race->part_frames,
                      race->seats->len, (const guint *) race->pairs->data, race->pairs->len / 2);
}

static void
we_sample (gpointer sampler, guint number)
{
  mt_workspace_sampler_sample (sampler, OUR_SAMPLES, NULL);
}

/* FCL sees only surfaces that cross, and so passes a few poses in which a part is buried. */
static gboolean
race_samples (Race *race)
{
  const MtJointGroup *arm = race->arm;
  const double theirs = race_time (they_sample, race, THEIR_SAMPLES);
  MtWorkspaceSampler sampler;
  guint differences = 0;

  for (guint i = 0; i < THEIR_SAMPLES; i++) {
    draw_pose (race, i);
    differences += mt_robot_state_is_free (race->state, race->answers) == race->collides[i];
  }

  mt_workspace_sampler_init (
    &sampler, mt_joint_group_new (arm->tree->scene, (MtJointGroupSpec){ .tip = arm->tip }, NULL),
    (MtLattice){ .frame = MT_TRANSFORM_IDENTITY, .cell = arm->size / 25 }, 1);

  const double ours = race_time (we_sample, &sampler, 1) / OUR_SAMPLES;

  mt_workspace_sampler_clear (&sampler);
  printf ("%u of %u poses are judged otherwise by FCL\n", differences, THEIR_SAMPLES);
  return race_print ("workspace: a sample (KDL and FCL)", ours, theirs, 15,
                     differences > THEIR_SAMPLES / 200 ? differences : 0);
}

static double *
start_answer (const Race *race, guint number)
{
  double *answer = race->answers + (gsize) number * race->arm->n_joints;

  for (guint i = 0; i < race->arm->n_joints; i++)
    answer[i] = mt_span_middle (race->arm->joints[i].range);

  return answer;
}

static void
we_solve (gpointer data, guint number)
{
  Race *race = data;

  mt_ik_solve (race->state, &(MtGoal){ MT_AIM_FRAME, race->goals[number] },
               start_answer (race, number));
}

static void
they_solve (gpointer data, guint number)
{
  Race *race = data;

  kdl_chain_solve (race->chain, (const double *) &race->goals[number], start_answer (race, number));
}

/* Judged by KDL's forward kinematics. Whole turns are taken off to bring a value within its limits.
 */
static void
print_score (const Race *race, const char *name)
{
  const MtJointGroup *arm = race->arm;
  guint counts[3] = { 0 };

  for (gsize i = 0; i < GOALS; i++) {
    double *answer = race->answers + i * arm->n_joints;
    const MtTransform *tip = &race->joint_frames[arm->n_joints];
    gboolean is_within = TRUE;

    for (guint k = 0; k < arm->n_joints; k++) {
      const double middle = mt_span_middle (arm->joints[k].range);

      if (mt_joint_type_turns (arm->joints[k].part->joint.type))
        answer[k] = middle + remainder (answer[k] - middle, 2 * G_PI);

      is_within &= mt_joint_check_value (&arm->joints[k].part->joint, answer[k], NULL);
    }

    kdl_chain_pose (race->chain, answer, (double *) race->joint_frames);

    const gboolean is_there =
      mt_vec3_distance (tip->origin, race->goals[i].origin) <= 0.01 &&
      mt_degrees (mt_vec3_length (mt_turn_between (tip, &race->goals[i]))) <= 0.01;

    counts[0] += is_there;
    counts[1] += is_there && is_within;
    counts[2] += is_there && is_within && mt_robot_state_is_free (race->state, answer);
  }

  printf ("%-8s reaches %u of %u goals, %u within the limits, %u also free\n", name, counts[0],
          GOALS, counts[1], counts[2]);
}

static void
race_goals (Race *race)
{
  for (guint i = 0, number = 0; i < GOALS; number++) {
    draw_pose (race, number);
    if (mt_robot_state_is_free (race->state, race->answers))
      race->goals[i++] = mt_robot_state_get_tip (race->state);
  }

  const double ours = race_time (we_solve, race, GOALS);

  print_score (race, "Mortise");

  const double theirs = race_time (they_solve, race, GOALS);

  print_score (race, "KDL");
  race_print ("inverse kinematics: a goal (KDL)", ours, theirs, 2, 0);
}

/* Without a floor, which FCL is not given; and with the pairs allowed that always collide. */
static MtJointGroup *
load_arm (const char *path, const char *tip_name, GError **error)
{
  g_autoptr (MtScene) scene = mt_robot_load (path, (MtRobotReading){ 0 }, error);
  const MtPart *tip = scene ? mt_scene_find_part (scene, tip_name, error) : NULL;

  if (!tip)
    return NULL;

  const MtJointGroupSpec spec = { .tip = tip->id };
  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);
  g_autoptr (GArray) pairs = mt_batch_check_suggest_allowed (tree, 0, NULL);

  return mt_scene_advance (&scene, mt_edit_allow (scene, pairs, TRUE, error)) &&
             mt_scene_advance (&scene,
                               mt_edit_set_property (scene, (MtOwner){ .kind = MT_OWNER_ASSEMBLY },
                                                     mt_property_find (MT_OWNER_ASSEMBLY, "floor"),
                                                     NULL, error))
           ? mt_joint_group_new (scene, spec, error)
           : NULL;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MtJointGroup) arm =
    load_arm (argc == 3 ? argv[1] : MT_SAMPLE, argc == 3 ? argv[2] : "tool point", &error);

  if (!arm) {
    g_printerr ("%s\n", error->message);
    return 2;
  }

  g_autoptr (MtRobotState) state = mt_robot_state_new (arm);
  g_autoptr (GArray) seats = g_array_new (FALSE, FALSE, sizeof (Seat));
  g_autoptr (GPtrArray) models = g_ptr_array_new_with_free_func ((GDestroyNotify) fcl_model_free);
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree MtTransform *joint_frames = g_new0 (MtTransform, arm->n_path);
  g_autofree MtTransform *part_frames =
    g_new0 (MtTransform, mt_scene_count_parts (arm->tree->scene));
  g_autofree double *answers = g_new0 (double, (gsize) GOALS * arm->n_joints);
  Race race = { arm,          state,       chain_new (arm),   seats, models, pairs,
                joint_frames, part_frames, .answers = answers };

  seat_parts (&race);
  race_print_heading ();

  const gboolean agreed = race_samples (&race);

  race_goals (&race);
  kdl_chain_free (race.chain);
  return agreed ? 0 : 1;
}

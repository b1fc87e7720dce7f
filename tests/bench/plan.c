/* Planning beside OMPL's RRT-Connect with FCL, on one thread and the same meshes. FCL then checks
 * the paths of both at every 0.1°. It fails if one of ours is not found, or collides.
 *
 * Usage: bench-plan ROBOT PROBLEMS.json [SEEDS [RESOLUTION]]
 *
 * The file has "allowed", a list of pairs of links, and "problems". Each has a "name", a "start"
 * and a "goal" in degrees, and "obstacles": a "box" or a "cylinder", with "at" and "rotate". */
#include "bench/ompl-peer.h"
#include "bench/race.h"
#include "contact/collision-world.h"
#include "edit/allowed.h"
#include "edit/mass.h"
#include "edit/part.h"
#include "formats/robot-file.h"
#include "planning/planner.h"
#include "support/scenes.h"

#include <json-glib/json-glib.h>
#include <stdio.h>

/* MoveIt's, as a share of the joint space's diagonal. */
#define USUAL_RESOLUTION 0.005

#define CHECKED_DEGREES 0.1
#define TIME_LIMIT 30

/* A scene as FCL has it. */
typedef struct {
  MtKinematicTree *tree;
  GArray *ids;
  GPtrArray *models;
  GArray *pairs;
  MtTransform *links;
  MtTransform *frames;
} Peer;

typedef struct {
  GArray *seconds;
  double length;
  guint n_lost;
  guint n_colliding;
} Score;

static MtVec3
read_vec3 (JsonObject *object, const char *key)
{
  JsonArray *list = json_object_get_array_member (object, key);

  return mt_vec3 (json_array_get_double_element (list, 0), json_array_get_double_element (list, 1),
                  json_array_get_length (list) > 2 ? json_array_get_double_element (list, 2) : 0);
}

static MtScene *
add_obstacles (const MtScene *robot, JsonArray *obstacles)
{
  MtScene *scene = mt_scene_ref (robot);

  for (guint i = 0; i < json_array_get_length (obstacles); i++) {
    JsonObject *obstacle = json_array_get_object_element (obstacles, i);
    const MtShapeKind kind =
      json_object_has_member (obstacle, "box") ? MT_SHAPE_BOX : MT_SHAPE_CYLINDER;
    g_auto (MtShape) shape = mt_shape_default (kind);
    g_autofree char *name = g_strdup_printf ("obstacle %u", i);

    shape.size = mt_shape_size_from_numbers (kind, read_vec3 (obstacle, mt_shape_kind_names[kind]));
    mt_test_edit (scene, mt_edit_add, name, &shape);
    mt_test_edit (
      scene, mt_edit_place, mt_test_part (scene, name)->id,
      ((MtPlacement){ read_vec3 (obstacle, "at"),
                      mt_vec3_scale (read_vec3 (obstacle, "rotate"), mt_radians (1)) }));
    mt_test_edit (scene, mt_edit_set_role, mt_test_part (scene, name)->id, MT_ROLE_ENVIRONMENT);
  }

  return scene;
}

static Peer
peer_new (const MtScene *scene)
{
  MtKinematicTree *tree = mt_kinematic_tree_new (scene);
  g_autofree double *gains = g_new0 (double, tree->n_links + 1);

  for (guint i = 0; i < tree->n_variables; i++)
    gains[tree->driven[i]] = 1;

  g_autofree guint *groups = mt_kinematic_tree_group (tree, gains);
  g_autoptr (MtCollisionWorld) world =
    mt_collision_world_new (scene, (MtPairFilter){ .tree = tree, .groups = groups });
  const Peer peer = { tree,
                      g_array_new (FALSE, FALSE, sizeof (MtPartId)),
                      g_ptr_array_new_with_free_func ((GDestroyNotify) fcl_model_free),
                      g_array_new (FALSE, FALSE, sizeof (guint)),
                      g_new0 (MtTransform, tree->n_links + 1),
                      g_new0 (MtTransform, world->n_solids + 1) };

  for (guint i = 0; i < world->n_solids; i++) {
    g_array_append_val (peer.ids, world->solids[i].id);
    g_ptr_array_add (peer.models, race_model_new (world->solids[i].body.mesh));

    for (guint k = 0; k < i; k++)
      if (mt_collision_world_tests (world, &world->solids[i], &world->solids[k]))
        g_array_append_vals (peer.pairs, (guint[]){ k, i }, 2);
  }

  return peer;
}

static void
peer_clear (Peer *peer)
{
  mt_kinematic_tree_free (peer->tree);
  g_array_unref (peer->ids);
  g_ptr_array_unref (peer->models);
  g_array_unref (peer->pairs);
  g_free (peer->links);
  g_free (peer->frames);
}

static gboolean
is_free (const double *pose, gpointer data)
{
  const Peer *peer = data;

  mt_kinematic_tree_pose_open (peer->tree, pose, 1, peer->links);
  for (guint i = 0; i < peer->ids->len; i++)
    peer->frames[i] =
      mt_kinematic_tree_get_frame (peer->tree, peer->links, g_array_index (peer->ids, MtPartId, i));

  return !fcl_any_collides ((FclModel *const *) peer->models->pdata, (const double *) peer->frames,
                            peer->ids->len, (const guint *) peer->pairs->data,
                            peer->pairs->len / 2);
}

/* @path is empty if none was found. */
static void
enter (Score *score, Peer *peer, double seconds, const GArray *path)
{
  const guint count = peer->tree->n_variables;
  g_autofree double *pose = g_new0 (double, count + 1);
  gboolean collides = FALSE;

  for (guint row = count; row < path->len; row += count) {
    const double *to = &g_array_index (path, double, row);
    const double *from = to - count;
    double square = 0;

    for (guint k = 0; k < count; k++)
      square += pow (to[k] - from[k], 2);

    const int steps = 1 + (int) (mt_degrees (sqrt (square)) / CHECKED_DEGREES);

    for (int i = 0; i <= steps && !collides; i++) {
      for (guint k = 0; k < count; k++)
        pose[k] = from[k] + (to[k] - from[k]) * i / steps;
      collides = !is_free (pose, peer);
    }

    score->length += sqrt (square);
  }

  g_array_append_val (score->seconds, seconds);
  score->n_lost += path->len == 0;
  score->n_colliding += (guint) collides;
}

static MtTimeline *
read_ends (const MtKinematicTree *tree, JsonObject *problem)
{
  MtTimeline *ends = mt_timeline_new ();

  for (guint k = 0; k < tree->n_variables; k++)
    g_array_append_val (ends->joints, tree->links[tree->driven[k]].part->id);

  for (int row = 0; row < 2; row++) {
    JsonArray *values = json_object_get_array_member (problem, row == 0 ? "start" : "goal");

    g_array_append_vals (ends->times, &(double){ row }, 1);
    for (guint k = 0; k < tree->n_variables; k++)
      g_array_append_vals (ends->values,
                           &(double){ mt_radians (json_array_get_double_element (values, k)) }, 1);
  }

  return ends;
}

/* Returns the seconds that the whole plan took. */
static double
we_plan (Peer *peer, const MtTimeline *ends, guint seed, Score *score)
{
  const double began = race_clock ();
  g_auto (MtPlan) plan = { 0 };
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (double));
  const gboolean is_found =
    mt_plan_through (peer->tree->scene, ends,
                     (MtPlanOptions){ .seed = seed, .threads = 1, .time_limit = TIME_LIMIT }, &plan,
                     NULL) &&
    plan.verdict == MT_PLAN_FOUND;
  const double seconds = (race_clock () - began) / 1e6;

  enter (score, peer, is_found ? plan.seconds : INFINITY, is_found ? plan.motion->values : none);
  return seconds;
}

static void
they_plan (Peer *peer, const MtTimeline *ends, double resolution, Score *score)
{
  const guint count = peer->tree->n_variables;
  g_autofree double *limits = g_new0 (double, 2 * (gsize) count + 1);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (double));
  const double *start = (const double *) ends->values->data;

  for (guint k = 0; k < count; k++) {
    limits[k] = mt_kinematic_tree_get_range (peer->tree, k).from;
    limits[count + k] = mt_kinematic_tree_get_range (peer->tree, k).to;
  }

  const OmplProblem problem = { count,         limits,     limits + count, start,
                                start + count, resolution, is_free,        peer };

  enter (score, peer, ompl_solve (&problem, TIME_LIMIT, path), path);
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* In milliseconds. */
static double
get_quantile (GArray *seconds, double share)
{
  g_array_sort (seconds, compare_doubles);
  return 1000 * g_array_index (seconds, double, (guint) (share * (seconds->len - 1)));
}

static void
print_score (const char *name, const Score *score)
{
  const guint n_found = score->seconds->len - score->n_lost;

  printf ("%-8s %6u %10.3f %10.3f %10.1f %10.2f %10u\n", name, n_found,
          get_quantile (score->seconds, 0.5), get_quantile (score->seconds, 0.95),
          get_quantile (score->seconds, 1), score->length / n_found, score->n_colliding);
}

static MtScene *
load_robot (const char *path, JsonArray *allowed, GError **error)
{
  g_autoptr (MtScene) scene = mt_robot_load (path, (MtRobotReading){ 0 }, error);
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));

  for (guint i = 0; scene && i < json_array_get_length (allowed); i++) {
    JsonArray *names = json_array_get_array_element (allowed, i);
    const MtPartPair pair =
      mt_part_pair (mt_test_part (scene, json_array_get_string_element (names, 0))->id,
                    mt_test_part (scene, json_array_get_string_element (names, 1))->id);

    g_array_append_val (pairs, pair);
  }

  return scene ? mt_edit_allow (scene, pairs, TRUE, error) : NULL;
}

static gboolean
race (const MtScene *robot, JsonArray *problems, guint n_seeds, double resolution)
{
  g_autoptr (GArray) our_seconds = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) their_seconds = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) whole_seconds = g_array_new (FALSE, FALSE, sizeof (double));
  Score ours = { .seconds = our_seconds };
  Score theirs = { .seconds = their_seconds };
  guint n_shorter = 0;

  for (guint i = 0; i < json_array_get_length (problems); i++) {
    JsonObject *problem = json_array_get_object_element (problems, i);
    g_autoptr (MtScene) scene =
      add_obstacles (robot, json_object_get_array_member (problem, "obstacles"));
    Peer peer = peer_new (scene);
    g_autoptr (MtTimeline) ends = read_ends (peer.tree, problem);
    const double lead = theirs.length - ours.length;

    for (guint seed = 0; seed < n_seeds; seed++) {
      g_array_append_vals (whole_seconds, &(double){ we_plan (&peer, ends, seed, &ours) }, 1);
      they_plan (&peer, ends, resolution, &theirs);
    }

    n_shorter += theirs.length - ours.length >= lead - 1e-9;
    peer_clear (&peer);
  }

  printf ("%-8s %6s %10s %10s %10s %10s %10s\n", "", "found", "median ms", "95% ms", "most ms",
          "radians", "colliding");
  print_score ("Mortise", &ours);
  print_score ("OMPL", &theirs);
  printf ("The median is %.1f times as short. With shortening and timing, ours is %.0f ms.\n"
          "Our mean path is no longer in %u of %u problems.\n",
          get_quantile (their_seconds, 0.5) / get_quantile (our_seconds, 0.5),
          get_quantile (whole_seconds, 0.5), n_shorter, json_array_get_length (problems));
  return ours.n_lost == 0 && ours.n_colliding == 0;
}

int
main (int argc, char **argv)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) error = NULL;
  JsonObject *root = argc >= 3 && json_parser_load_from_file (parser, argv[2], &error)
                       ? json_node_get_object (json_parser_get_root (parser))
                       : NULL;
  g_autoptr (MtScene) robot =
    root ? load_robot (argv[1], json_object_get_array_member (root, "allowed"), &error) : NULL;

  if (!robot) {
    g_printerr ("%s\n", error ? error->message
                              : "Usage: bench-plan ROBOT PROBLEMS.json [SEEDS [RESOLUTION]]");
    return 2;
  }

  return race (robot, json_object_get_array_member (root, "problems"),
               argc > 3 ? (guint) g_ascii_strtoull (argv[3], NULL, 10) : 5,
               argc > 4 ? g_ascii_strtod (argv[4], NULL) : USUAL_RESOLUTION)
           ? 0
           : 1;
}

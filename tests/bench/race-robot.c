/* A robot's self-collision in random poses: "mortise-cli check", with its reading and posing,
 * against FCL, which is handed the frames. */
#include "bench/race.h"
#include "contact/collision-world.h"

#include "base/number.h"
#include "collision/query.h"
#include "formats/robot-file.h"

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>
#include <stdio.h>
#include <sys/resource.h>

#define OUR_POSES 1000000
#define THEIR_POSES 20000
#define ROUNDS 3

typedef struct {
  GArray *parts; /* MtPartId, of those with a solid. */
  GPtrArray *models;
  GArray *pairs;
  MtTransform *frames; /* Of those parts, pose after pose. */
  gboolean collides[THEIR_POSES];
} Peer;

typedef struct {
  double processor;
  double wall;
} Times;

static void
they_check (gpointer data, guint i)
{
  Peer *peer = data;

  peer->collides[i] =
    fcl_any_collides ((FclModel *const *) peer->models->pdata,
                      (const double *) &peer->frames[(gsize) i * peer->parts->len],
                      peer->parts->len, (const guint *) peer->pairs->data, peer->pairs->len / 2);
}

static Peer *
peer_new (const MtKinematicTree *tree)
{
  g_autoptr (MtCollisionWorld) world =
    mt_collision_world_new (tree->scene, (MtPairFilter){ .tree = tree });
  Peer *peer = g_new0 (Peer, 1);

  peer->parts = g_array_new (FALSE, FALSE, sizeof (MtPartId));
  peer->models = g_ptr_array_new_with_free_func ((GDestroyNotify) fcl_model_free);
  peer->pairs = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < mt_scene_count_parts (tree->scene); i++) {
    const MtPart *part = mt_scene_part_at (tree->scene, i);

    if (!part->solid)
      continue;

    for (guint k = 0; k < peer->parts->len; k++)
      if (mt_collision_world_tests_parts (world, g_array_index (peer->parts, MtPartId, k),
                                          part->id))
        g_array_append_vals (peer->pairs, (guint[]){ k, peer->parts->len }, 2);

    g_array_append_val (peer->parts, part->id);
    g_ptr_array_add (peer->models, race_model_new (part->solid));
  }

  peer->frames = g_new0 (MtTransform, (gsize) THEIR_POSES * peer->parts->len);
  return peer;
}

static void
peer_free (Peer *peer)
{
  g_array_unref (peer->parts);
  g_ptr_array_unref (peer->models);
  g_array_unref (peer->pairs);
  g_free (peer->frames);
  g_free (peer);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Peer, peer_free)

/* Gives the peer the first of the poses. */
static char *
write_poses (const MtKinematicTree *tree, guint count, Peer *peer)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree double *settings = g_new0 (double, tree->n_variables);
  g_autofree MtTransform *frames = g_new0 (MtTransform, tree->n_links);
  char *path = NULL;

  for (guint k = 0; k < tree->n_variables; k++)
    g_string_append_printf (text, "\"%s\"%c", mt_kinematic_tree_get_joint (tree, k)->name,
                            k + 1 < tree->n_variables ? ',' : '\n');

  for (gsize i = 0; i < count; i++) {
    mt_kinematic_tree_sample (tree, random, settings);
    for (guint k = 0; k < tree->n_variables; k++)
      g_string_append_printf (
        text, "%.6f%c",
        mt_joint_type_to_user (mt_kinematic_tree_get_joint (tree, k)->type, settings[k]),
        k + 1 < tree->n_variables ? ',' : '\n');

    mt_kinematic_tree_pose (tree, settings, 1, frames);
    for (guint k = 0; i < THEIR_POSES && k < peer->parts->len; k++)
      peer->frames[i * peer->parts->len + k] =
        mt_kinematic_tree_get_frame (tree, frames, g_array_index (peer->parts, MtPartId, k));
  }

  g_close (g_file_open_tmp ("poses-XXXXXX.csv", &path, NULL), NULL);
  g_file_set_contents (path, text->str, (gssize) text->len, NULL);
  return path;
}

static double
children_time (void)
{
  struct rusage usage;

  getrusage (RUSAGE_CHILDREN, &usage);
  return (double) (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e6 +
         (double) (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static Times
time_check (const char *program, const char *robot, const char *poses, const char *threads,
            char **answer)
{
  const char *words[] = { program,     "check", robot,    "--poses", poses,
                          "--threads", threads, "--json", NULL };
  Times least = { INFINITY, INFINITY };

  for (int round = 0; round < ROUNDS; round++) {
    const Times start = { children_time (), (double) g_get_monotonic_time () };

    g_clear_pointer (answer, g_free);
    g_spawn_sync (NULL, (char **) words, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, answer, NULL,
                  NULL, NULL);
    least = (Times){ mt_min (least.processor, children_time () - start.processor),
                     mt_min (least.wall, (double) g_get_monotonic_time () - start.wall) };
  }

  return least;
}

static gboolean
surfaces_meet (const MtKinematicTree *tree, const Peer *peer, gsize pose)
{
  for (guint i = 0; i < peer->pairs->len; i += 2) {
    MtBody bodies[2];

    for (guint k = 0; k < 2; k++) {
      const guint index = g_array_index (peer->pairs, guint, i + k);

      bodies[k] = (MtBody){
        mt_scene_get_part (tree->scene, g_array_index (peer->parts, MtPartId, index))->solid,
        peer->frames[pose * peer->parts->len + index]
      };
    }
    if (mt_query_within (&bodies[0], &bodies[1], 1e-9))
      return TRUE;
  }

  return FALSE;
}

/* FCL asks only whether surfaces meet. Where that differs from a collision, it is held to that. */
static guint
count_disagreements (const MtKinematicTree *tree, const Peer *peer, const char *answer)
{
  g_autoptr (JsonNode) root = json_from_string (answer, NULL);
  JsonArray *rows = json_object_get_array_member (json_node_get_object (root), "colliding");
  guint disagreements = 0;
  guint excused = 0;

  for (guint pose = 0, next = 0; pose < THEIR_POSES; pose++) {
    const gboolean collides =
      next < json_array_get_length (rows) && json_array_get_int_element (rows, next) == pose;

    next += collides;
    if (collides != peer->collides[pose])
      *(surfaces_meet (tree, peer, pose) == peer->collides[pose] ? &excused : &disagreements) += 1;
  }

  printf (
    "%.1f%% of the poses collide; FCL misjudges %u of %u, where parts only touch or are buried\n",
    100.0 * json_array_get_length (rows) / OUR_POSES, excused, THEIR_POSES);
  return disagreements;
}

/* Loading is taken off, as timed with a table just long enough to build every tree. */
gboolean
race_robot (const char *program, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MtScene) scene = mt_robot_load (path, (MtRobotReading){ 0 }, &error);

  g_assert_no_error (error);

  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (scene);
  g_autoptr (Peer) peer = peer_new (tree);
  g_autofree char *few = write_poses (tree, THEIR_POSES, peer);
  g_autofree char *many = write_poses (tree, OUR_POSES, peer);
  g_autofree char *answer = NULL;
  g_autofree char *other_answer = NULL;

  const Times loading[] = { time_check (program, path, few, "1", &answer),
                            time_check (program, path, few, "2", &answer) };
  const Times all[] = { time_check (program, path, many, "1", &answer),
                        time_check (program, path, many, "2", &other_answer) };
  const double theirs = race_time (they_check, peer, THEIR_POSES);
  const guint disagreements =
    count_disagreements (tree, peer, answer) + !g_str_equal (answer, other_answer);

  (void) g_remove (few);
  (void) g_remove (many);
  printf ("loading takes %.2f s; two threads are %.2f times as fast as one (target 1.7)\n",
          loading[0].wall / 1e6, (all[0].wall - loading[0].wall) / (all[1].wall - loading[1].wall));

  return race_print ("robot: self-collision for each pose",
                     (all[0].processor - loading[0].processor) / (OUR_POSES - THEIR_POSES), theirs,
                     15, disagreements);
}

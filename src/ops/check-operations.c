/* The operations about the collisions of a whole robot. */
#include "base/number.h"
#include "base/threads.h"
#include "contact/batch-check.h"
#include "contact/collision-checker.h"
#include "contact/contacts.h"
#include "edit/allowed.h"
#include "formats/csv/poses.h"
#include "model/allowed.h"
#include "model/solids.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"

#define MOST_ROWS_SAID 20

static void
say_pairs (MtCall *call, const GArray *list)
{
  for (gsize i = 0; i < list->len; i++) {
    g_autofree char *names = mt_collision_describe (call->scene, mt_part_pair_at (list, i));

    mt_call_say (call, "  %s", names);
  }

  json_object_set_array_member (call->json, "pairs", mt_json_pairs (call->scene, list));
}

/* The @collisions of the pose @settings. */
static void
say_depths (MtCall *call, const MtKinematicTree *tree, const double *settings,
            const GArray *collisions)
{
  g_autofree MtTransform *links = g_new0 (MtTransform, tree->n_links + 1);
  JsonArray *depths = json_array_sized_new (collisions->len);

  mt_kinematic_tree_pose (tree, settings, 1, links);

  for (gsize i = 0; i < collisions->len; i++) {
    const MtPartPair pair = mt_part_pair_at (collisions, i);
    const double depth = mt_contacts_measure_depth (
      call->scene, pair,
      pair.first != MT_NO_PART ? mt_kinematic_tree_get_frame (tree, links, pair.first)
                               : MT_TRANSFORM_IDENTITY,
      mt_kinematic_tree_get_frame (tree, links, pair.second));
    g_autofree char *text = mt_overlap_describe (call->scene, pair, depth);

    mt_call_say (call, "  %s", text);
    json_array_add_double_element (depths, depth);
  }

  json_object_set_array_member (call->json, "depths", depths);
}

static MtCheckFlags
get_flags (const MtCall *call)
{
  return mt_call_has (call, "adjacent") ? MT_CHECK_ADJACENT : 0;
}

static gboolean
read_table (gpointer table, double *settings, guint *count, GError **error)
{
  return mt_pose_table_read (table, settings, count, error);
}

/* Gives the saved pose, and then forgets the kinematic tree. */
static gboolean
read_saved (gpointer source, double *settings, guint *count, GError **error)
{
  const MtKinematicTree *tree = g_steal_pointer ((const MtKinematicTree **) source);

  *count = tree != NULL;
  for (guint i = 0; tree && i < tree->n_variables; i++)
    settings[i] = tree->saved[i];
  return TRUE;
}

static MtBatchCheck *
run_batch_check (MtCall *call, const MtKinematicTree *tree, GError **error)
{
  MtBatchCheckOptions options = { get_flags (call), mt_call_has (call, "distance"),
                                  (guint) mt_call_number (call, "threads", 0) };

  if (!mt_scene_check_solids (call->scene, error))
    return NULL;
  if (!mt_call_has (call, "poses"))
    return mt_batch_check_run (tree, options, read_saved, &tree, error);

  g_autoptr (MtPoseTable) table =
    mt_pose_table_open (mt_call_text (call, "poses"), tree, call->warnings, error);

  return table ? mt_batch_check_run (tree, options, read_table, table, error) : NULL;
}

static void
say_rows (MtCall *call, const GByteArray *collides)
{
  JsonArray *rows = json_array_new ();
  g_autoptr (GString) list = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < collides->len; i++) {
    if (!collides->data[i])
      continue;

    json_array_add_int_element (rows, i);
    if (count++ < MOST_ROWS_SAID)
      g_string_append_printf (list, "%s%u", count > 1 ? ", " : "", i);
  }

  json_object_set_int_member (call->json, "poses", collides->len);
  json_object_set_array_member (call->json, "colliding", rows);

  if (!mt_call_has (call, "poses")) {
    mt_call_say (call, "%s", count > 0 ? _ ("These collide:") : _ ("Nothing collides."));
    return;
  }

  mt_call_say (call, _ ("Poses that collide: %u of %u"), count, collides->len);
  if (count > 0)
    mt_call_say (call, _ ("Counted from 0, they are: %s%s\nIn the first of them, these collide:"),
                 list->str, count > MOST_ROWS_SAID ? ", …" : "");
}

static void
say_gaps (MtCall *call, const GArray *gaps)
{
  JsonArray *list = json_array_sized_new (gaps->len);
  const double *all = (const double *) gaps->data;
  guint least = 0;

  for (guint i = 0; i < gaps->len; i++) {
    if (isfinite (all[i]))
      json_array_add_double_element (list, all[i]);
    else
      json_array_add_null_element (list);
    least = all[i] < all[least] ? i : least;
  }

  json_object_set_array_member (call->json, "distances", list);
  if (gaps->len == 1 && isfinite (all[0]))
    mt_call_say (call, _ ("Smallest gap: %s mm"), mt_number_rounded (all[0], 3).text);
  else if (gaps->len > 1 && isfinite (all[least]))
    mt_call_say (call, _ ("Smallest gap: %s mm, in pose %u"),
                 mt_number_rounded (all[least], 3).text, least);
}

/* It takes @names. */
static void
list_names (MtCall *call, const char *key, GPtrArray *names)
{
  if (names->len > 0)
    json_object_set_array_member (call->json, key, mt_json_texts (names));
  g_ptr_array_unref (names);
}

static gboolean
run_check (MtCall *call, GError **error)
{
  g_autoptr (MtKinematicTree) tree =
    mt_call_apply_pose (call, error) ? mt_kinematic_tree_new (call->scene) : NULL;
  g_autoptr (MtBatchCheck) batch = tree ? run_batch_check (call, tree, error) : NULL;

  if (!batch)
    return FALSE;

  g_autoptr (MtCollisionChecker) checker = mt_collision_checker_new (tree, get_flags (call));
  g_autoptr (GArray) collisions = batch->first
                                    ? mt_collision_checker_list_at (checker, batch->first)
                                    : g_array_new (FALSE, FALSE, sizeof (MtCollision));

  say_rows (call, batch->collides);
  json_object_set_array_member (call->json, "pairs", mt_json_pairs (call->scene, collisions));
  if (batch->first)
    say_depths (call, tree, batch->first, collisions);
  list_names (call, "by_looks", mt_scene_list_solid_looks (call->scene));
  list_names (call, "untested", mt_scene_list_untested (call->scene));
  if (batch->gaps)
    say_gaps (call, batch->gaps);

  return batch->first ? mt_call_answer_no (call) : TRUE;
}

static gboolean
run_suggest (MtCall *call, GError **error)
{
  if (!mt_scene_check_solids (call->scene, error))
    return FALSE;

  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (call->scene);
  g_autoptr (GArray) pairs =
    mt_batch_check_suggest_allowed (tree, get_flags (call), &call->progress);
  const gboolean saves = pairs->len > 0 && mt_call_has (call, "save");

  if (!mt_call_go_on (call, 1, error))
    return FALSE;

  mt_call_say (call, "%s",
               pairs->len > 0 ? _ ("These collide in nearly every pose:")
                              : _ ("No pair collides in nearly every pose."));
  say_pairs (call, pairs);
  if (pairs->len > 0)
    mt_call_say (call, "%s",
                 saves ? _ ("They may overlap from now on.")
                       : _ ("Add --save to let them overlap."));

  return !saves || mt_call_edit (call, mt_edit_allow (call->scene, pairs, TRUE, error));
}

static gboolean
allow_named (MtCall *call, GError **error)
{
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  const MtPartPair pair = mt_part_pair (mt_call_part (call, "A"), mt_call_part (call, "B"));

  return mt_call_edit (call, mt_edit_allow (call->scene, g_array_append_val (pairs, pair),
                                            !mt_call_text (call, "remove"), error));
}

static gboolean
run_allow (MtCall *call, GError **error)
{
  const guint n_parts = mt_call_count_given (call, "A B");

  if (mt_call_has (call, "suggest") && n_parts == 0 && !mt_call_has (call, "remove"))
    return run_suggest (call, error);

  if (mt_call_has (call, "suggest") || (n_parts == 0 && mt_call_has (call, "save")) ||
      (n_parts != 2 && (n_parts > 0 || mt_call_has (call, "remove"))))
    return mt_refuse (error, _ ("Name two parts, or give --suggest."));
  if (!mt_call_check_absent (call, "save adjacent", _ ("It goes with --suggest."), error) ||
      (n_parts == 2 && !allow_named (call, error)))
    return FALSE;
  if (call->is_quiet)
    return TRUE;

  mt_call_say (call, "%s",
               mt_scene_get_allowed (call->scene)->len > 0 ? _ ("These may overlap:")
                                                           : _ ("No pair may overlap."));
  say_pairs (call, mt_scene_get_allowed (call->scene));
  return TRUE;
}

#define ADJACENT_OPTION                                                                            \
  MT_OPTION ("adjacent", SWITCH, N_ ("Also test parts that a joint joins directly"))

const MtOperation mt_check_operations[] = {
  {
    .name = "check",
    .summary = N_ ("Look for collisions in the saved pose, or in a table of poses"),
    .example = "arm.xml --poses motion.csv --distance",
    .keys =
      "`poses`, `colliding`: rows from 0, `pairs` and `depths` of the first such row, `by_looks`, `untested`; with `--distance`, `distances`",
    MT_PARAMETERS (MT_POSE_ARGUMENTS,
                   MT_OPTION ("poses", INPUT,
                              N_ ("A table with a pose in each row, under the joints' names"),
                              .form = "CSV"),
                   MT_OPTION ("distance", SWITCH, N_ ("Also measure each pose's smallest gap")),
                   ADJACENT_OPTION, MT_THREADS_OPTION, ),
    .run = run_check,
    .robot = MT_ROBOT_READ,
    .tests_collisions = TRUE,
    .is_slow = TRUE,
  },
  {
    .name = "allow",
    .summary = N_ ("Edit or list the self-collision matrix: the pairs of parts that may overlap"),
    .label = N_ ("Allow"),
    .example = "arm.xml cable forearm",
    .keys = "`pairs`",
    MT_PARAMETERS (
      MT_ARGUMENT ("A", PART, 0), MT_ARGUMENT ("B", PART, 0),
      MT_OPTION ("remove", SWITCH, N_ ("Test the pair again")),
      MT_OPTION ("suggest", SWITCH, N_ ("List the pairs that collide in nearly every pose")),
      MT_OPTION ("save", SWITCH, N_ ("Allow the pairs that are suggested")), ADJACENT_OPTION, ),
    .run = run_allow,
    .is_slow = TRUE,
    .robot = MT_ROBOT_EDITED,
  },
  { 0 },
};

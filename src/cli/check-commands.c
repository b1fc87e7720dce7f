/* The commands about the collisions of a whole robot. */
#include "base/number.h"
#include "base/threads.h"
#include "cli/call.h"
#include "cli/describe.h"
#include "contact/batch-check.h"
#include "contact/collision-checker.h"
#include "edit/allowed.h"
#include "formats/csv/poses.h"
#include "model/allowed.h"
#include "model/solids.h"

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

static MtCheckFlags
get_flags (const MtCall *call)
{
  return mt_call_option (call, "adjacent") ? MT_CHECK_ADJACENT : 0;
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
  MtBatchCheckOptions options = { get_flags (call), mt_call_option (call, "distance") != NULL, 0 };

  if (!mt_call_get_count (call, "threads", MT_MAX_THREADS, &options.threads, error) ||
      !mt_scene_check_solids (call->scene, error))
    return NULL;
  if (!mt_call_option (call, "poses"))
    return mt_batch_check_run (tree, options, read_saved, &tree, error);

  g_autoptr (MtPoseTable) table =
    mt_pose_table_open (mt_call_option (call, "poses"), tree, call->warnings, error);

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

  if (!mt_call_option (call, "poses")) {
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
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < names->len; i++)
    json_array_add_string_element (list, names->pdata[i]);

  if (names->len > 0)
    json_object_set_array_member (call->json, key, json_array_ref (list));
  json_array_unref (list);
  g_ptr_array_unref (names);
}

static MtExit
run_check (MtCall *call, GError **error)
{
  g_autoptr (MtKinematicTree) tree =
    mt_call_apply_pose (call, 1, error) ? mt_kinematic_tree_new (call->scene) : NULL;
  g_autoptr (MtBatchCheck) batch = tree ? run_batch_check (call, tree, error) : NULL;

  if (!batch)
    return MT_EXIT_BAD;

  g_autoptr (MtCollisionChecker) checker = mt_collision_checker_new (tree, get_flags (call));
  g_autoptr (GArray) collisions = batch->first
                                    ? mt_collision_checker_list_at (checker, batch->first)
                                    : g_array_new (FALSE, FALSE, sizeof (MtCollision));

  say_rows (call, batch->collides);
  say_pairs (call, collisions);
  list_names (call, "by_looks", mt_scene_list_solid_looks (call->scene));
  list_names (call, "untested", mt_scene_list_untested (call->scene));
  if (batch->gaps)
    say_gaps (call, batch->gaps);

  return batch->first ? MT_EXIT_NO : MT_EXIT_DONE;
}

static MtExit
run_suggest (MtCall *call, GError **error)
{
  if (!mt_scene_check_solids (call->scene, error))
    return MT_EXIT_BAD;

  g_autoptr (MtKinematicTree) tree = mt_kinematic_tree_new (call->scene);
  g_autoptr (GArray) pairs =
    mt_batch_check_suggest_allowed (tree, get_flags (call), &call->progress);
  const gboolean saves = pairs->len > 0 && mt_call_option (call, "save");

  mt_call_say (call, "%s",
               pairs->len > 0 ? _ ("These collide in nearly every pose:")
                              : _ ("No pair collides in nearly every pose."));
  say_pairs (call, pairs);
  if (pairs->len > 0)
    mt_call_say (call, "%s",
                 saves ? _ ("They may overlap from now on.")
                       : _ ("Add --save to let them overlap."));

  return !saves || mt_call_edit (call, mt_edit_allow (call->scene, pairs, TRUE, error))
           ? MT_EXIT_DONE
           : MT_EXIT_BAD;
}

static gboolean
allow_named (MtCall *call, GError **error)
{
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  MtPartId a;
  MtPartId b;

  if (!mt_call_find_part (call, 1, &a, error) || !mt_call_find_part (call, 2, &b, error))
    return FALSE;

  const MtPartPair pair = mt_part_pair (a, b);

  return mt_call_edit (call, mt_edit_allow (call->scene, g_array_append_val (pairs, pair),
                                            !mt_call_option (call, "remove"), error));
}

static MtExit
run_allow (MtCall *call, GError **error)
{
  const guint n_parts = call->arguments->len - 1;

  if (mt_call_option (call, "suggest") && n_parts == 0 && !mt_call_option (call, "remove"))
    return run_suggest (call, error);

  if (mt_call_option (call, "suggest") || (n_parts == 0 && mt_call_option (call, "save")) ||
      (n_parts != 2 && (n_parts > 0 || mt_call_option (call, "remove")))) {
    mt_refuse (error, _ ("Name two parts, or give --suggest."));
    return MT_EXIT_BAD;
  }
  if (!mt_call_check_absent (call, (const char *[]){ "save", "adjacent", NULL },
                             _ ("It goes with --suggest."), error) ||
      (n_parts == 2 && !allow_named (call, error)))
    return MT_EXIT_BAD;

  mt_call_say (call, "%s",
               mt_scene_get_allowed (call->scene)->len > 0 ? _ ("These may overlap:")
                                                           : _ ("No pair may overlap."));
  say_pairs (call, mt_scene_get_allowed (call->scene));
  return MT_EXIT_DONE;
}

#define ADJACENT_OPTION                                                                            \
  {                                                                                                \
    "adjacent", NULL, N_ ("Also test parts that a joint joins directly"), MT_OPTION_ONCE           \
  }

static const MtOption check_options[] = {
  { "poses", "CSV", N_ ("A table with a pose in each row, under the joints' names"),
    MT_OPTION_ONCE },
  { "distance", NULL, N_ ("Also measure each pose's smallest gap"), MT_OPTION_ONCE },
  ADJACENT_OPTION,
  { "threads", "N", N_ ("By default one for each processor"), MT_OPTION_ONCE },
  { 0 },
};

static const MtOption allow_options[] = {
  { "remove", NULL, N_ ("Test the pair again"), MT_OPTION_ONCE },
  { "suggest", NULL, N_ ("List the pairs that collide in nearly every pose"), MT_OPTION_ONCE },
  { "save", NULL, N_ ("Allow the pairs that are suggested"), MT_OPTION_ONCE },
  ADJACENT_OPTION,
  { 0 },
};

const MtCommand mt_check_commands[] = {
  {
    .name = "check",
    .arguments = "ROBOT [JOINT=VALUE...]",
    .summary = N_ ("Look for collisions in the saved pose, or in a table of poses"),
    .example = "arm.xml --poses motion.csv --distance",
    .robot = MT_ROBOT_READ,
    .tests_collisions = TRUE,
    .options = check_options,
    .run = run_check,
  },
  {
    .name = "allow",
    .arguments = "ROBOT [PART...]",
    .summary = N_ ("Let two parts overlap, or list the pairs that may"),
    .example = "arm.xml cable forearm",
    .robot = MT_ROBOT_EDITED,
    .options = allow_options,
    .run = run_allow,
  },
  { 0 },
};

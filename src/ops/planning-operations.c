/* The operations on what a motion planner is told: its groups, and the pairs that it may skip. */
#include "base/number.h"
#include "contact/collision-matrix.h"
#include "edit/planning-group.h"
#include "kinematics/planning-groups.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/groups.h"

/* For each MtPairState. */
static const char signs[] = "x+#.a";

static const char *
name_of (const MtCall *call, MtPartId id)
{
  return id != MT_NO_PART ? mt_scene_get_part (call->scene, id)->name : NULL;
}

/* A row has a sign for each part above it. */
static void
draw_matrix (MtCall *call, const MtCollisionMatrix *matrix)
{
  const MtPartId *ids = (const MtPartId *) matrix->parts->data;

  for (guint row = 0; row < matrix->parts->len; row++) {
    for (guint column = 0; column < row; column++)
      g_string_append_printf (
        call->text, "%c ",
        signs[mt_collision_matrix_find (matrix, mt_part_pair (ids[row], ids[column]))->state]);
    mt_call_say (call, "%s", name_of (call, ids[row]));
  }

  mt_call_say (call, "\n%s",
               _ ("+ adjacent   x can collide   # always collide   . never come near   a allowed"));
  mt_call_say (
    call, _ ("“Always” and “never” are from a sample of %u poses, and “near” is within %s mm."),
    matrix->n_poses, mt_number_significant (matrix->margin, 2).text);
}

static gboolean
run_matrix (MtCall *call, GError **error)
{
  g_autoptr (MtCollisionMatrix) matrix = mt_collision_matrix_new (
    call->scene, (guint) mt_call_number (call, "samples", MT_MATRIX_POSES), &call->progress, error);

  if (!matrix)
    return FALSE;

  JsonArray *list = json_array_sized_new (matrix->entries->len);

  for (guint i = 0; i < matrix->entries->len; i++) {
    const MtMatrixEntry *entry = &g_array_index (matrix->entries, MtMatrixEntry, i);
    JsonObject *object = json_object_new ();

    json_object_set_string_member (object, "a", name_of (call, entry->pair.first));
    json_object_set_string_member (object, "b", name_of (call, entry->pair.second));
    json_object_set_string_member (object, "state", mt_pair_state_names[entry->state]);
    json_object_set_double_member (object, "share", entry->share);
    json_array_add_object_element (list, object);
  }

  draw_matrix (call, matrix);
  json_object_set_array_member (call->json, "pairs", list);
  json_object_set_int_member (call->json, "poses", matrix->n_poses);
  json_object_set_double_member (call->json, "margin", matrix->margin);
  return TRUE;
}

static JsonObject *
say_group (MtCall *call, const MtPlanningGroup *group)
{
  JsonObject *object = json_object_new ();
  JsonArray *joints = json_array_new ();

  if (group->is_gripper)
    mt_call_say (call, _ ("%s: a gripper on %s"), group->name, name_of (call, group->base));
  else if (group->tip != MT_NO_PART)
    mt_call_say (call, _ ("%s: a chain from %s to %s"), group->name, name_of (call, group->base),
                 name_of (call, group->tip));
  else
    mt_call_say (call, "%s:", group->name);

  for (guint i = 0; i < group->joints->len; i++) {
    const char *name =
      mt_scene_get_part (call->scene, g_array_index (group->joints, MtPartId, i))->joint.name;

    mt_call_say (call, "  %s", name);
    json_array_add_string_element (joints, name);
  }

  json_object_set_string_member (object, "name", group->name);
  json_object_set_string_member (object, "kind", group->is_gripper ? "gripper" : "arm");
  json_object_set_array_member (object, "joints", joints);
  json_object_set_string_member (object, "base", name_of (call, group->base));
  json_object_set_string_member (object, "tip", name_of (call, group->tip));
  return object;
}

static gboolean
edit_groups (MtCall *call, GError **error)
{
  const char *name = mt_call_text (call, "NAME");
  g_autoptr (GArray) parts = mt_call_parts (call, "PART");

  if (mt_call_count_given (call, "PART remove rename") != (name != NULL) ||
      (name && mt_call_has (call, "reset")))
    return mt_refuse (error, _ ("Give a name with parts, --remove or --rename; or --reset alone."));
  if (mt_call_has (call, "reset"))
    return mt_call_edit (call, mt_edit_forget_planning_groups (call->scene, error));
  if (mt_call_has (call, "rename"))
    return mt_call_edit (call, mt_edit_rename_planning_group (
                                 call->scene, name, mt_call_text (call, "rename"), error));
  return !name || mt_call_edit (call, mt_edit_set_planning_group (call->scene, name, parts, error));
}

static gboolean
run_limb (MtCall *call, GError **error)
{
  if (!edit_groups (call, error))
    return FALSE;

  g_autoptr (GArray) groups = mt_planning_groups_find (call->scene);
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < groups->len; i++)
    json_array_add_object_element (list,
                                   say_group (call, &g_array_index (groups, MtPlanningGroup, i)));
  if (groups->len == 0)
    mt_call_say (call, "%s", _ ("The robot has no arm or gripper."));

  json_object_set_array_member (call->json, "groups", list);
  return TRUE;
}

const MtOperation mt_planning_operations[] = {
  {
    .name = "matrix",
    .summary = N_ (
      "Show the self-collision matrix: which pairs are adjacent, allowed, or always or never collide"),
    .example = "arm.xml",
    .keys =
      "`pairs`: a list of `a`, `b`, `state`, and the `share` of poses in which they collide; `poses`, `margin`",
    MT_PARAMETERS (MT_OPTION ("samples", COUNT,
                              N_ ("How many random poses to try; by default 10000"),
                              .range = { 1, 1e7 }), ),
    .run = run_matrix,
    .robot = MT_ROBOT_READ,
    .tests_collisions = TRUE,
    .is_slow = TRUE,
  },
  {
    .name = "limb",
    .summary =
      N_ ("List the planning groups, which are the arms and grippers, or make one of parts"),
    .label = N_ ("Change Planning Group"),
    .example = "arm.xml wrist forearm hand tool",
    .keys = "`groups`: a list of `name`, `kind`, `joints`, `base`, `tip`",
    MT_PARAMETERS (MT_ARGUMENT ("NAME", TEXT, 0), MT_ARGUMENT ("PART", PART, MT_REPEATED),
                   MT_OPTION ("rename", TEXT, N_ ("A new name for the group"), .form = "NAME"),
                   MT_OPTION ("remove", SWITCH, N_ ("Leave the group's joints in none")),
                   MT_OPTION ("reset", SWITCH, N_ ("Find all groups from the tree again")), ),
    .run = run_limb,
    .robot = MT_ROBOT_EDITED,
  },
  { 0 },
};

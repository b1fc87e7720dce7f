#include "ops/table.h"

#include "base/text.h"
#include "model/property.h"
#include "ops/call.h"
#include "ops/groups.h"

static JsonObject *
describe_parameter (const MtParameter *parameter)
{
  g_autofree const char **words = mt_parameter_list_words (parameter);
  g_autofree char *form = mt_parameter_describe_value (parameter);
  g_autofree char *keyword = mt_parameter_get_keyword (parameter);
  JsonObject *object = json_object_new ();
  JsonArray *choices = json_array_new ();

  for (const char **word = words; *word; word++)
    json_array_add_string_element (choices, *word);

  json_object_set_string_member (object, "name", parameter->name);
  json_object_set_string_member (object, "keyword", keyword);
  json_object_set_string_member (object, "type", mt_parameter_get_type_name (parameter));
  json_object_set_string_member (object, "form", form);
  json_object_set_string_member (object, "unit", mt_parameter_get_unit (parameter));
  json_object_set_array_member (object, "words", choices);
  json_object_set_boolean_member (object, "positional", (parameter->flags & MT_POSITIONAL) != 0);
  json_object_set_boolean_member (object, "required", (parameter->flags & MT_REQUIRED) != 0);
  json_object_set_boolean_member (object, "repeated", (parameter->flags & MT_REPEATED) != 0);
  json_object_set_boolean_member (object, "formulas", (parameter->flags & MT_FORMULAS) != 0);
  json_object_set_string_member (object, "help", parameter->help);
  return object;
}

static JsonObject *
describe_operation (const MtOperation *operation)
{
  static const char *const uses[] = { NULL, "created", "read", "read", "edited" };
  g_autofree char *usage = mt_operation_describe_usage (operation);
  JsonObject *object = json_object_new ();
  JsonArray *parameters = json_array_new ();

  for (const MtParameter *parameter = operation->parameters; parameter->name; parameter++)
    json_array_add_object_element (parameters, describe_parameter (parameter));

  json_object_set_string_member (object, "name", operation->name);
  json_object_set_string_member (object, "summary", operation->summary);
  json_object_set_string_member (object, "usage", usage);
  json_object_set_string_member (object, "robot", uses[operation->robot]);
  json_object_set_array_member (object, "parameters", parameters);
  json_object_set_string_member (object, "example", operation->example);
  json_object_set_string_member (object, "keys", operation->keys);
  return object;
}

static gboolean
run_commands (MtCall *call, GError **error)
{
  JsonArray *list = json_array_new ();

  for (const MtOperation *operation = mt_operations_get (); operation->name; operation++) {
    mt_call_say (call, "  %-10s %s", operation->name, _ (operation->summary));
    json_array_add_object_element (list, describe_operation (operation));
  }

  json_object_set_array_member (call->json, "commands", list);
  return TRUE;
}

static const MtOperation own_operations[] = {
  {
    .name = "commands",
    .summary = N_ ("List every command, with its parameters"),
    .example = "--json",
    .keys =
      "`commands`: a list of `name`, `summary`, `usage`, `robot`, `example`, `keys` and `parameters`. Each of those has `name`, `keyword` in Python, `type`, `form`, `unit`, `words`, `positional`, `required`, `repeated`, `formulas` and `help`",
    .run = run_commands,
  },
  { 0 },
};

static const MtParameter *
complete_parameters (const MtOperation *operation)
{
  static const MtParameter dry_run =
    MT_OPTION ("dry-run", SWITCH, N_ ("Only report, and change nothing"));
  GArray *all = g_array_new (TRUE, FALSE, sizeof (MtParameter));

  for (const MtParameter *own = operation->parameters; own && own->name; own++)
    g_array_append_vals (all, own, 1);

  MT_EACH_PROPERTY (property, operation->properties)
    g_array_append_vals (all, (const MtParameter[]){ mt_parameter_for_property (property) }, 1);

  if (operation->robot == MT_ROBOT_CREATED || operation->robot == MT_ROBOT_EDITED)
    g_array_append_vals (all, &dry_run, 1);

  return (const MtParameter *) g_array_free (all, FALSE);
}

static gpointer
join_groups (gpointer unused)
{
  static const MtOperation *const groups[] = {
    mt_file_operations,       mt_features_operations,  mt_new_operations,
    mt_part_operations,       mt_copy_operations,      mt_shape_operations,
    mt_dimension_operations,  mt_library_operations,   mt_adapter_operations,
    mt_part_file_operations,  mt_include_operations,   mt_update_operations,
    mt_probe_operations,      mt_joint_operations,     mt_mate_operations,
    mt_articulate_operations, mt_slot_operations,      mt_sensor_operations,
    mt_robot_operations,      mt_pose_operations,      mt_check_operations,
    mt_reach_operations,      mt_workspace_operations, mt_timeline_operations,
    mt_plan_operations,       mt_torque_operations,    mt_plot_operations,
    mt_motion_operations,     mt_move_operations,      mt_simulate_operations,
    mt_mass_operations,       mt_simplify_operations,  mt_planning_operations,
    mt_convert_operations,    mt_render_operations,    mt_lab_operations,
    mt_exercise_operations,   own_operations
  };
  GArray *all = g_array_new (TRUE, FALSE, sizeof (MtOperation));

  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++) {
    for (const MtOperation *row = groups[i]; row->name; row++) {
      MtOperation operation = *row;

      operation.parameters = complete_parameters (row);
      g_array_append_val (all, operation);
    }
  }

  return g_array_free (all, FALSE);
}

const MtOperation *
mt_operations_get (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, join_groups, NULL);
}

const MtOperation *
mt_operation_find (const char *name, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (const MtOperation *operation = mt_operations_get (); operation->name; operation++) {
    if (g_str_equal (operation->name, g_str_equal (name, "center") ? "centre" : name))
      return operation;
    g_ptr_array_add (names, (gpointer) operation->name);
  }

  g_autofree char *hint = mt_text_suggest (g_str_equal (name, "export") ? "convert" : name,
                                           (const char *const *) names->pdata);

  mt_refuse (error, _ ("There is no command “%s”.%s"), name, hint);
  return NULL;
}

#include "ops/operation.h"

#include "base/error.h"

char *
mt_operation_describe_usage (const MtOperation *operation)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "mortise-cli %s%s", operation->name, operation->robot ? " ROBOT" : "");
  for (const MtParameter *parameter = operation->parameters; parameter->name; parameter++) {
    const gboolean is_option = !(parameter->flags & MT_POSITIONAL);
    g_autofree char *word = mt_parameter_spell (parameter);
    g_autofree char *value = is_option ? mt_parameter_describe_value (parameter) : NULL;
    g_autofree char *use = g_strjoin (" ", word, value, NULL);

    g_string_append_printf (text, parameter->flags & MT_REQUIRED ? " %s%s" : " [%s%s]", use,
                            parameter->flags & MT_REPEATED && !is_option ? "..." : "");
  }

  return g_string_free (text, FALSE);
}

gboolean
mt_operation_matches (const MtOperation *operation, const char *words)
{
  g_autofree char *usage = mt_operation_describe_usage (operation);
  g_autofree char *all =
    g_strjoin (" ", usage + strlen ("mortise-cli"), _ (operation->summary), NULL);

  return g_str_match_string (words, all, TRUE);
}

const MtParameter *
mt_operation_get_typed_options (const MtOperation *operation)
{
  static const MtParameter all[] = { MT_OPENING_PARAMETERS,
                                     MT_OPTION ("json", SWITCH, N_ ("Print one JSON object")),
                                     { 0 } };

  return operation->robot >= MT_ROBOT_JUDGED && !operation->opens_another ? all : all + 2;
}

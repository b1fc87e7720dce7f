/* GOption is not used: it converts words to and from the locale's character set, which in the C
 * locale loses every name that is not ASCII, and it cannot suggest the option that was meant. */
#include "ops/parse.h"

#include "base/text.h"
#include "ops/call.h"
#include "ops/table.h"

static const MtParameter *
find_option (const MtCall *call, const char *word, GError **error)
{
  const MtParameter *lists[] = { call->operation->parameters,
                                 mt_operation_get_typed_options (call->operation) };
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (int i = 0; i <= call->is_typed; i++) {
    for (const MtParameter *option = lists[i]; option->name; option++) {
      if (option->flags & MT_POSITIONAL)
        continue;

      g_ptr_array_add (names, mt_parameter_spell (option));
      if (g_str_equal (names->pdata[names->len - 1], word))
        return option;
    }
  }

  g_autofree char *hint = mt_text_suggest (word, (const char *const *) names->pdata);

  mt_refuse (error, _ ("“%s” has no option “%s”.%s"), call->operation->name, word, hint);
  return NULL;
}

/* Reads "--name", "--name VALUE" or "--name=VALUE", and leaves *@words on the last word used. */
static gboolean
parse_option (MtCall *call, const char *const **words, GError **error)
{
  g_auto (GStrv) halves = g_strsplit (**words, "=", 2);
  const MtParameter *option = find_option (call, halves[0], error);
  const char *value = halves[1];

  if (!option)
    return FALSE;

  g_autofree char *form = mt_parameter_describe_value (option);

  if (!form && value)
    return mt_refuse (error, _ ("%s takes no value."), halves[0]);
  if (form && !value) {
    value = *++*words;
    if (!value || g_str_has_prefix (value, "--"))
      return mt_refuse (error, _ ("%s needs a value: %s."), halves[0], form);
  }
  if (value && mt_call_has (call, option->name) && !(option->flags & MT_REPEATED))
    return mt_refuse (error, _ ("%s is given twice."), halves[0]);

  mt_call_add_value (call, option, value ? value : "");
  return TRUE;
}

static gboolean
lacks_path (const MtCall *call)
{
  return call->is_typed && call->operation->robot && !call->path;
}

static gboolean
parse_argument (MtCall *call, const char *word, GError **error)
{
  if (lacks_path (call)) {
    call->path = g_strdup (word);
    return TRUE;
  }

  for (const MtParameter *next = call->operation->parameters; next->flags & MT_POSITIONAL; next++) {
    if (next->flags & MT_REPEATED || !mt_call_has (call, next->name)) {
      mt_call_add_value (call, next, word);
      return TRUE;
    }
  }

  g_autofree char *usage = mt_operation_describe_usage (call->operation);

  return mt_refuse (error, _ ("“%s” is one argument too many. Usage: %s"), word, usage);
}

static gboolean
check_complete (const MtCall *call, GError **error)
{
  const MtParameter *missing = call->operation->parameters;

  while (missing->name && (!(missing->flags & MT_REQUIRED) || mt_call_has (call, missing->name)))
    missing++;
  if (!missing->name && !lacks_path (call))
    return TRUE;

  g_autofree char *word = lacks_path (call) ? g_strdup ("ROBOT") : mt_parameter_spell (missing);
  g_autofree char *usage = mt_operation_describe_usage (call->operation);

  return mt_refuse (error, _ ("%s is missing. Usage: %s"), word, usage);
}

MtCall *
mt_call_parse (const char *const *words, gboolean are_typed, GError **error)
{
  const MtOperation *operation = mt_operation_find (*words, error);
  g_autoptr (MtCall) call = operation ? mt_call_new (operation) : NULL;
  gboolean options_ended = FALSE;

  if (!call)
    return NULL;

  call->is_typed = are_typed;
  while (*++words) {
    if (!options_ended && g_str_equal (*words, "--"))
      options_ended = TRUE;
    else if (options_ended || **words != '-' ? !parse_argument (call, *words, error)
                                             : !parse_option (call, &words, error))
      return NULL;
  }

  return check_complete (call, error) ? g_steal_pointer (&call) : NULL;
}

#include "formats/xacro/functions.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/xacro/arguments.h"
#include "formats/xacro/operators.h"
#include "math/vec3.h"

static double
to_radians (double degrees)
{
  return degrees * (G_PI / 180);
}

static double
to_degrees (double radians)
{
  return radians * (180 / G_PI);
}

static const struct {
  const char *name;
  double (*of_one) (double x);
  double (*of_two) (double x, double y);
} mathematics[] = {
  { "acos", acos, NULL },
  { "acosh", acosh, NULL },
  { "asin", asin, NULL },
  { "asinh", asinh, NULL },
  { "atan", atan, NULL },
  { "atan2", NULL, atan2 },
  { "atanh", atanh, NULL },
  { "cbrt", cbrt, NULL },
  { "ceil", ceil, NULL },
  { "copysign", NULL, copysign },
  { "cos", cos, NULL },
  { "cosh", cosh, NULL },
  { "degrees", to_degrees, NULL },
  { "exp", exp, NULL },
  { "fabs", fabs, NULL },
  { "floor", floor, NULL },
  { "fmod", NULL, fmod },
  { "hypot", NULL, hypot },
  { "log", log, NULL },
  { "log10", log10, NULL },
  { "log2", log2, NULL },
  { "pow", NULL, pow },
  { "radians", to_radians, NULL },
  { "sin", sin, NULL },
  { "sinh", sinh, NULL },
  { "sqrt", sqrt, NULL },
  { "tan", tan, NULL },
  { "tanh", tanh, NULL },
  { "trunc", trunc, NULL },
};

static int
find_mathematics (const char *name)
{
  for (int i = 0; i < (int) G_N_ELEMENTS (mathematics); i++)
    if (g_str_equal (mathematics[i].name, name))
      return i;

  return -1;
}

static double
number_at (const MtInvocation *call, guint index, double usual)
{
  return mt_invocation_get (call, index) ? mt_invocation_get (call, index)->number : usual;
}

static MtValue *
call_mathematics (const MtInvocation *call, int index)
{
  double (*of_one) (double x) = mathematics[index].of_one;

  if (!mt_invocation_check (call, of_one == log ? "n|n" : of_one ? "n" : "nn"))
    return NULL;

  const double x = number_at (call, 0, 0);
  const double result = of_one ? of_one (x) / log (number_at (call, 1, G_E))
                               : mathematics[index].of_two (x, number_at (call, 1, 0));

  if (isnan (result) && !mt_invocation_check (call, ""))
    return NULL;
  return mt_value_new_number (
    call->expansion,
    of_one == ceil || of_one == floor || of_one == trunc ? MT_VALUE_INT : MT_VALUE_FLOAT, result);
}

static MtValue *
call_abs (const MtInvocation *call)
{
  return mt_value_new_number (call->expansion,
                              MAX (mt_invocation_get (call, 0)->type, MT_VALUE_INT),
                              fabs (number_at (call, 0, 0)));
}

/* Halves go to the even side. Printing rounds the exact value, as Python does. */
static MtValue *
call_round (const MtInvocation *call)
{
  const double number = number_at (call, 0, 0);
  const double places = mt_min (number_at (call, 1, 0), 30);
  g_autofree char *format = g_strdup_printf ("%%.%df", places > 0 ? (int) places : 0);
  char digits[512];

  return mt_value_new_number (
    call->expansion, mt_invocation_get (call, 1) ? mt_invocation_get (call, 0)->type : MT_VALUE_INT,
    places > 0 ? g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, format, number), NULL)
               : nearbyint (number * pow (10, places)) / pow (10, places));
}

static MtValue *
call_number (const MtInvocation *call)
{
  const MtValue *given = mt_invocation_get (call, 0);
  const MtValue *value =
    given->type == MT_VALUE_TEXT ? mt_value_parse_number (call->expansion, given->text) : given;

  if (!value || !mt_value_is_number (value))
    return mt_expansion_fail (call->expansion, _ ("%.100s is not a number."),
                              mt_value_spell (call->expansion, given));
  return mt_value_new_number (call->expansion, *call->name == 'i' ? MT_VALUE_INT : MT_VALUE_FLOAT,
                              value->number);
}

static MtValue *
call_bool (const MtInvocation *call)
{
  return mt_value_new_bool (call->expansion, mt_value_is_true (mt_invocation_get (call, 0)));
}

static MtValue *
call_str (const MtInvocation *call)
{
  return mt_value_new_text (call->expansion,
                            (*call->name == 's' ? mt_value_to_text : mt_value_spell) (
                              call->expansion, mt_invocation_get (call, 0)));
}

static MtValue *
call_len (const MtInvocation *call)
{
  const GPtrArray *items = mt_value_iterate (call->expansion, mt_invocation_get (call, 0));

  return items ? mt_value_new_number (call->expansion, MT_VALUE_INT, items->len) : NULL;
}

static int
compare_items (gconstpointer a, gconstpointer b, gpointer expansion)
{
  return mt_operator_compare (expansion, *(const MtValue *const *) a, *(const MtValue *const *) b);
}

/* list, tuple, sorted and reversed. */
static MtValue *
call_list (const MtInvocation *call)
{
  MtValue *list =
    mt_value_new (call->expansion, *call->name == 't' ? MT_VALUE_TUPLE : MT_VALUE_LIST);
  const GPtrArray *items = mt_invocation_get (call, 0)
                             ? mt_value_iterate (call->expansion, mt_invocation_get (call, 0))
                             : NULL;

  for (guint i = 0; items && i < items->len; i++)
    mt_value_append (call->expansion, list,
                     items->pdata[*call->name == 'r' ? items->len - 1 - i : i]);
  if (*call->name == 's')
    g_ptr_array_sort_with_data (list->items, compare_items, call->expansion);
  return list;
}

static MtValue *
call_dict (const MtInvocation *call)
{
  MtValue *dict = mt_value_new (call->expansion, MT_VALUE_DICT);
  const MtValue *sources[] = { mt_invocation_get (call, 0), call->keywords };

  for (int k = 0; k < 2; k++) {
    const GPtrArray *items = sources[k] ? mt_value_iterate (call->expansion, sources[k]) : NULL;

    for (guint i = 0; items && i < items->len; i++) {
      MtValue *item = items->pdata[i];

      if (sources[k]->type == MT_VALUE_DICT)
        mt_value_put (call->expansion, dict, item,
                      mt_value_look_up (call->expansion, sources[k], item));
      else if (mt_value_is_sequence (item) && item->items->len == 2)
        mt_value_put (call->expansion, dict, mt_value_at (item, 0), mt_value_at (item, 1));
      else
        mt_invocation_check (call, "");
    }
  }

  return dict;
}

static MtValue *
call_range (const MtInvocation *call)
{
  const gboolean has_start = mt_invocation_get (call, 1) != NULL;
  const double start = has_start ? number_at (call, 0, 0) : 0;
  const double step = number_at (call, 2, 1);
  const double count =
    step != 0 ? ceil ((number_at (call, has_start ? 1 : 0, 0) - start) / step) : 0;
  MtValue *list = mt_value_new (call->expansion, MT_VALUE_LIST);

  for (guint i = 0; i < count && mt_expansion_spend (call->expansion, i == 0 ? count : 0); i++)
    mt_value_append (call->expansion, list,
                     mt_value_new_number (call->expansion, MT_VALUE_INT, start + i * step));
  return list;
}

/* min, max, sum, any and all. */
static MtValue *
call_fold (const MtInvocation *call)
{
  MtExpansion *expansion = call->expansion;
  const char kind = call->name[2];
  const GPtrArray *items = mt_value_iterate (
    expansion, call->arguments->items->len == 1 ? mt_invocation_get (call, 0) : call->arguments);
  MtValue *result =
    *call->name == 'm'
      ? NULL
      : mt_value_new_number (expansion, kind == 'm' ? MT_VALUE_INT : MT_VALUE_BOOL, kind == 'l');

  for (guint i = 0; items && i < items->len && !expansion->error; i++) {
    MtValue *item = items->pdata[i];

    if (*call->name == 's')
      result = mt_operator_apply (expansion, "+", result, item);
    else if (*call->name == 'a' && mt_value_is_true (item) == (kind == 'y'))
      return mt_value_new_bool (expansion, kind == 'y');
    else if (*call->name == 'm' &&
             (!result ||
              mt_operator_compare (expansion, item, result) * (kind == 'x' ? 1 : -1) > 0))
      result = item;
  }

  return result ? result
                : mt_expansion_fail (expansion, _ ("“%s” does not take %.200s."), call->name, "[]");
}

/* zip and enumerate. */
static MtValue *
call_zip (const MtInvocation *call)
{
  MtExpansion *expansion = call->expansion;
  const GPtrArray *last =
    mt_value_iterate (expansion, mt_invocation_get (call, call->arguments->items->len - 1));
  const GPtrArray *first = mt_value_iterate (expansion, mt_invocation_get (call, 0));
  MtValue *list = mt_value_new (expansion, MT_VALUE_LIST);

  for (guint i = 0; first && last && i < MIN (first->len, last->len) && !expansion->error; i++) {
    MtValue *pair = mt_value_new (expansion, MT_VALUE_TUPLE);

    mt_value_append (expansion, pair,
                     *call->name == 'z' ? first->pdata[i]
                                        : mt_value_new_number (expansion, MT_VALUE_INT, i));
    mt_value_append (expansion, pair, last->pdata[i]);
    mt_value_append (expansion, list, pair);
  }

  return list;
}

static MtValue *
call_map (const MtInvocation *call)
{
  MtExpansion *expansion = call->expansion;
  const MtValue *function = mt_invocation_get (call, 0);
  const GPtrArray *items = mt_value_iterate (expansion, mt_invocation_get (call, 1));
  MtValue *list = mt_value_new (expansion, MT_VALUE_LIST);

  if (function->type != MT_VALUE_NAME)
    mt_invocation_check (call, "");

  for (guint i = 0; items && i < items->len && !expansion->error; i++) {
    const MtValue *arguments = mt_value_new (expansion, MT_VALUE_LIST);

    mt_value_append (expansion, arguments, items->pdata[i]);
    mt_value_append (expansion, list,
                     mt_function_call (&(MtInvocation){ expansion, call->evaluate, function->text,
                                                        arguments, NULL }));
  }

  return list;
}

static MtValue *
call_isinstance (const MtInvocation *call)
{
  const MtValue *types = mt_invocation_get (call, 1);
  const char *name = mt_value_get_type_name (mt_invocation_get (call, 0));
  gboolean is_one = g_strcmp0 (types->text, name) == 0;

  for (guint i = 0; mt_value_is_sequence (types) && i < types->items->len &&
                    mt_expansion_spend (call->expansion, 8);
       i++)
    is_one |= g_strcmp0 (mt_value_at (types, i)->text, name) == 0;
  return mt_value_new_bool (call->expansion, is_one);
}

static MtValue *
call_type (const MtInvocation *call)
{
  MtValue *type = mt_value_new (call->expansion, MT_VALUE_NAME);

  type->text = mt_value_get_type_name (mt_invocation_get (call, 0));
  return type;
}

/* load_yaml and abs_filename. */
static MtValue *
call_on_file (const MtInvocation *call)
{
  const char *path = mt_expansion_locate (call->expansion, mt_invocation_get (call, 0)->text);

  if (!path)
    return NULL;
  return *call->name == 'l' ? mt_yaml_load (call->expansion, path, call->evaluate)
                            : mt_value_new_text (call->expansion, path);
}

static MtValue *
call_dotify (const MtInvocation *call)
{
  return mt_invocation_get (call, 0);
}

static MtValue *
call_tokenize (const MtInvocation *call)
{
  if (!mt_expansion_spend (call->expansion,
                           40.0 * (double) strlen (mt_invocation_get (call, 0)->text)))
    return NULL;

  g_auto (GStrv) words =
    g_strsplit_set (mt_invocation_get (call, 0)->text,
                    mt_invocation_get (call, 1) ? mt_invocation_get (call, 1)->text : ",; ", -1);
  MtValue *list = mt_value_new (call->expansion, MT_VALUE_LIST);

  for (char **word = words; *word && !call->expansion->error; word++)
    if (**word)
      mt_value_append (call->expansion, list, mt_value_new_text (call->expansion, *word));
  return list;
}

/* arg, env, optenv and find, as in $(…). */
static MtValue *
call_substitution (const MtInvocation *call)
{
  const char *text =
    mt_argument_substitute (call->expansion, call->name, mt_invocation_get (call, 0)->text,
                            mt_invocation_get (call, 1) ? mt_invocation_get (call, 1)->text : "");

  return text ? mt_value_new_text (call->expansion, text) : NULL;
}

/* message, warning, error and fatal. */
static MtValue *
call_say (const MtInvocation *call)
{
  MtExpansion *expansion = call->expansion;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < call->arguments->items->len; i++)
    g_string_append_printf (text, i > 0 ? " %.1000s" : "%.1000s",
                            mt_value_to_text (expansion, mt_invocation_get (call, i)));

  if (*call->name == 'f')
    return mt_expansion_fail (expansion, "%s", text->str);
  if (strchr ("we", *call->name) && mt_expansion_spend (expansion, 1e5))
    mt_warn_at (expansion->warnings, mt_xml_get_file (expansion->current, expansion->root_path),
                mt_xml_line (expansion->current), "%s", text->str);
  return mt_value_new_text (expansion, "");
}

typedef struct {
  const char *name;
  const char *types; /* See mt_invocation_check (); NULL for any. */
  MtValue *(*call) (const MtInvocation *call);
} Function;

static const Function functions[] = {
  { "abs", "n", call_abs },
  { "abs_filename", "s", call_on_file },
  { "all", "*", call_fold },
  { "any", "*", call_fold },
  { "arg", "s", call_substitution },
  { "bool", "*", call_bool },
  { "dict", NULL, call_dict },
  { "dotify", "*", call_dotify },
  { "enumerate", "*", call_zip },
  { "env", "s", call_substitution },
  { "error", NULL, call_say },
  { "fatal", NULL, call_say },
  { "find", "s", call_substitution },
  { "float", "*", call_number },
  { "int", "*", call_number },
  { "isinstance", "**", call_isinstance },
  { "len", "*", call_len },
  { "list", "|*", call_list },
  { "load_yaml", "s", call_on_file },
  { "map", "**", call_map },
  { "max", NULL, call_fold },
  { "message", NULL, call_say },
  { "min", NULL, call_fold },
  { "optenv", "s|s", call_substitution },
  { "print_location", NULL, call_say },
  { "range", "n|nn", call_range },
  { "repr", "*", call_str },
  { "reversed", "*", call_list },
  { "round", "n|n", call_round },
  { "sorted", "*", call_list },
  { "str", "*", call_str },
  { "sum", "*", call_fold },
  { "tokenize", "s|s", call_tokenize },
  { "tuple", "|*", call_list },
  { "type", "*", call_type },
  { "warning", NULL, call_say },
  { "zip", "**", call_zip },
};

static const Function *
find_function (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (functions); i++)
    if (g_str_equal (functions[i].name, name))
      return &functions[i];

  return NULL;
}

MtValue *
mt_function_find (MtExpansion *expansion, const char *name)
{
  static const char *const modules[] = { "math", "python", "xacro", NULL };
  static const char *const constants[] = { "pi", "e", "tau", "inf", "nan", NULL };
  const double numbers[] = { G_PI, G_E, 2 * G_PI, INFINITY, NAN };

  if (mt_text_index (constants, name) >= 0)
    return mt_value_new_number (expansion, MT_VALUE_FLOAT,
                                numbers[mt_text_index (constants, name)]);
  if (mt_text_index (modules, name) < 0 && find_mathematics (name) < 0 && !find_function (name))
    return NULL;

  MtValue *value = mt_value_new (expansion, MT_VALUE_NAME);

  value->text = name;
  return value;
}

MtValue *
mt_function_call (const MtInvocation *call)
{
  const Function *function = find_function (call->name);

  if (call->expansion->error)
    return NULL;
  if (find_mathematics (call->name) >= 0)
    return call_mathematics (call, find_mathematics (call->name));
  if (!function)
    return mt_expansion_fail (call->expansion, _ ("“%s” is not a function."), call->name);
  return !function->types || mt_invocation_check (call, function->types) ? function->call (call)
                                                                         : NULL;
}

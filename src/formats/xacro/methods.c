/* The methods of texts, lists and dicts. */
#include "formats/xacro/functions.h"
#include "formats/xacro/operators.h"

#define SPACE " \t\r\n"

static const char *
text_at (const MtInvocation *call, guint index, const char *usual)
{
  return mt_invocation_get (call, index) ? mt_invocation_get (call, index)->text : usual;
}

static MtValue *
call_split (const MtInvocation *call)
{
  const char *separator = text_at (call, 1, "");
  const double most = mt_invocation_get (call, 2) ? mt_invocation_get (call, 2)->number : -1;
  g_auto (GStrv) words = *separator ? g_strsplit (text_at (call, 0, ""), separator,
                                                  most >= 0 && most < 1e9 ? (int) most + 1 : -1)
                                    : g_strsplit_set (text_at (call, 0, ""), SPACE, -1);
  MtValue *list = mt_value_new (call->expansion, MT_VALUE_LIST);

  for (char **word = words; *word && !call->expansion->error; word++)
    if (**word || *separator)
      mt_value_append (call->expansion, list, mt_value_new_text (call->expansion, *word));
  if (!*words && *separator)
    mt_value_append (call->expansion, list, mt_invocation_get (call, 0));
  return list;
}

static MtValue *
call_strip (const MtInvocation *call)
{
  const char *unwanted = text_at (call, 1, SPACE);
  const char *start = text_at (call, 0, "");

  if (!mt_expansion_spend (call->expansion,
                           (double) strlen (start) * (double) strlen (unwanted) / 16))
    return NULL;

  start += *call->name == 'r' ? 0 : strspn (start, unwanted);

  gsize length = strlen (start);

  while (*call->name != 'l' && length > 0 && strchr (unwanted, start[length - 1]))
    length--;
  return mt_value_take_text (call->expansion, g_utf8_make_valid (start, (gssize) length));
}

static MtValue *
call_case (const MtInvocation *call)
{
  char *text = (*call->name == 'u' ? g_utf8_strup : g_utf8_strdown) (text_at (call, 0, ""), -1);

  if (*call->name == 'c')
    *text = g_ascii_toupper (*text);
  return mt_value_take_text (call->expansion, text);
}

static MtValue *
call_affix (const MtInvocation *call)
{
  MtValue *affixes = mt_invocation_get (call, 1);
  const double length = (double) strlen (text_at (call, 0, ""));
  gboolean has_one = FALSE;

  for (guint i = 0; i < (mt_value_is_sequence (affixes) ? affixes->items->len : 1) &&
                    mt_expansion_spend (call->expansion, 16 + length);
       i++) {
    const char *affix = mt_value_to_text (
      call->expansion, mt_value_is_sequence (affixes) ? mt_value_at (affixes, i) : affixes);

    mt_expansion_spend (call->expansion, (double) strlen (affix));
    has_one |= *call->name == 's' ? g_str_has_prefix (text_at (call, 0, ""), affix)
                                  : g_str_has_suffix (text_at (call, 0, ""), affix);
  }

  return mt_value_new_bool (call->expansion, has_one);
}

static MtValue *
call_find (const MtInvocation *call)
{
  const char *text = text_at (call, 0, "");
  const char *found = strstr (text, text_at (call, 1, ""));

  return mt_value_new_number (call->expansion, MT_VALUE_INT,
                              found ? (double) g_utf8_pointer_to_offset (text, found) : -1);
}

static MtValue *
join (MtExpansion *expansion, const char *separator, const GPtrArray *items)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; items && i < items->len; i++) {
    const char *item = mt_value_to_text (expansion, items->pdata[i]);

    if (mt_expansion_spend (expansion, (double) (strlen (item) + strlen (separator))))
      g_string_append (g_string_append (text, i > 0 ? separator : ""), item);
  }

  return mt_value_new_text (expansion, text->str);
}

static MtValue *
call_join (const MtInvocation *call)
{
  return join (call->expansion, text_at (call, 0, ""),
               mt_value_iterate (call->expansion, mt_invocation_get (call, 1)));
}

static MtValue *
call_replace (const MtInvocation *call)
{
  MtInvocation splitting = *call;

  splitting.arguments = mt_value_new (call->expansion, MT_VALUE_LIST);
  mt_value_append (call->expansion, splitting.arguments, mt_invocation_get (call, 0));
  mt_value_append (call->expansion, splitting.arguments, mt_invocation_get (call, 1));
  return *text_at (call, 1, "")
           ? join (call->expansion, text_at (call, 2, ""), call_split (&splitting)->items)
           : mt_invocation_get (call, 0);
}

static MtValue *
call_get (const MtInvocation *call)
{
  MtValue *found =
    mt_value_look_up (call->expansion, mt_invocation_get (call, 0), mt_invocation_get (call, 1));
  MtValue *item = found ? found : mt_invocation_get (call, 2);

  return item ? item : mt_value_new (call->expansion, MT_VALUE_NONE);
}

/* keys, values and items. */
static MtValue *
call_view (const MtInvocation *call)
{
  MtExpansion *expansion = call->expansion;
  const MtValue *dict = mt_invocation_get (call, 0);
  MtValue *list = mt_value_new (expansion, MT_VALUE_LIST);

  for (guint i = 0; i < dict->items->len && !expansion->error; i++) {
    MtValue *pair = mt_value_new (expansion, MT_VALUE_TUPLE);
    MtValue *item = mt_value_look_up (expansion, dict, mt_value_at (dict, i));

    mt_value_append (expansion, pair, mt_value_at (dict, i));
    mt_value_append (expansion, pair, item);
    mt_value_append (expansion, list,
                     *call->name == 'i'   ? pair
                     : *call->name == 'v' ? item
                                          : mt_value_at (dict, i));
  }

  return list;
}

static MtValue *
call_update (const MtInvocation *call)
{
  const MtValue *other = mt_invocation_get (call, 1);

  if (other->type != MT_VALUE_DICT)
    mt_invocation_check (call, "");
  for (guint i = 0; !call->expansion->error && i < other->items->len; i++)
    mt_value_put (call->expansion, mt_invocation_get (call, 0), mt_value_at (other, i),
                  mt_value_look_up (call->expansion, other, mt_value_at (other, i)));
  return mt_value_new (call->expansion, MT_VALUE_NONE);
}

static MtValue *
call_append (const MtInvocation *call)
{
  mt_value_append (call->expansion, mt_invocation_get (call, 0), mt_invocation_get (call, 1));
  return mt_value_new (call->expansion, MT_VALUE_NONE);
}

/* Loops in xacro are macros that call themselves with what is left of a list. */
static MtValue *
call_pop (const MtInvocation *call)
{
  const MtValue *list = mt_invocation_get (call, 0);
  const MtValue *given = mt_invocation_get (call, 1);
  const MtValue *index = given ? given : mt_value_new_number (call->expansion, MT_VALUE_INT, -1);
  MtValue *item = mt_operator_index (call->expansion, list, index);

  if (item)
    g_ptr_array_remove_index (list->items,
                              (guint) (index->number + (index->number < 0 ? list->items->len : 0)));
  return item;
}

/* index and count. */
static MtValue *
call_search (const MtInvocation *call)
{
  const MtValue *list = mt_invocation_get (call, 0);
  guint count = 0;

  for (guint i = 0; i < list->items->len; i++) {
    count +=
      (guint) mt_value_equal (call->expansion, mt_value_at (list, i), mt_invocation_get (call, 1));
    if (count > 0 && *call->name == 'i')
      return mt_value_new_number (call->expansion, MT_VALUE_INT, i);
  }

  return *call->name == 'c' || mt_invocation_check (call, "")
           ? mt_value_new_number (call->expansion, MT_VALUE_INT, count)
           : NULL;
}

static const struct {
  MtValueType type;
  const char *name;
  const char *types;
  MtValue *(*call) (const MtInvocation *call);
} methods[] = {
  { MT_VALUE_TEXT, "capitalize", "s", call_case },
  { MT_VALUE_TEXT, "endswith", "s*", call_affix },
  { MT_VALUE_TEXT, "find", "ss", call_find },
  { MT_VALUE_TEXT, "join", "s*", call_join },
  { MT_VALUE_TEXT, "lower", "s", call_case },
  { MT_VALUE_TEXT, "lstrip", "s|s", call_strip },
  { MT_VALUE_TEXT, "replace", "sss", call_replace },
  { MT_VALUE_TEXT, "rstrip", "s|s", call_strip },
  { MT_VALUE_TEXT, "split", "s|sn", call_split },
  { MT_VALUE_TEXT, "startswith", "s*", call_affix },
  { MT_VALUE_TEXT, "strip", "s|s", call_strip },
  { MT_VALUE_TEXT, "upper", "s", call_case },
  { MT_VALUE_DICT, "get", "**|*", call_get },
  { MT_VALUE_DICT, "items", "*", call_view },
  { MT_VALUE_DICT, "keys", "*", call_view },
  { MT_VALUE_DICT, "update", "**", call_update },
  { MT_VALUE_DICT, "values", "*", call_view },
  { MT_VALUE_LIST, "append", "**", call_append },
  { MT_VALUE_LIST, "count", "**", call_search },
  { MT_VALUE_LIST, "index", "**", call_search },
  { MT_VALUE_LIST, "pop", "*|n", call_pop },
};

MtValue *
mt_method_call (const MtInvocation *call)
{
  const MtValue *object = mt_invocation_get (call, 0);

  /* Splitting makes a string of each piece before any is counted. */
  if (!object || !mt_expansion_spend (call->expansion,
                                      object->text ? 40.0 * (double) strlen (object->text) : 0))
    return NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (methods); i++)
    if (methods[i].type == object->type && g_str_equal (methods[i].name, call->name))
      return mt_invocation_check (call, methods[i].types) ? methods[i].call (call) : NULL;

  return mt_expansion_fail (call->expansion, _ ("The %s has no item %.100s."),
                            mt_value_get_type_name (object), call->name);
}

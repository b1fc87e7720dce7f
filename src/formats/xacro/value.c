#include "formats/xacro/value.h"

#include <math.h>

/* Up to here a double holds every whole number. */
#define LARGEST_INT 9007199254740992.0

MtValue *
mt_value_new (MtExpansion *expansion, MtValueType type)
{
  MtValue *value = mt_expansion_own (expansion, g_new0 (MtValue, 1), g_free);

  value->type = type;
  if (type >= MT_VALUE_LIST && type <= MT_VALUE_DICT)
    value->items = mt_expansion_new_array (expansion);
  if (type == MT_VALUE_DICT && mt_expansion_spend (expansion, 300))
    value->pointer = mt_expansion_own (expansion, g_hash_table_new (g_str_hash, g_str_equal),
                                       (GDestroyNotify) g_hash_table_unref);
  return value;
}

MtValue *
mt_value_new_number (MtExpansion *expansion, MtValueType type, double number)
{
  const gboolean is_whole = type != MT_VALUE_FLOAT && fabs (number) <= LARGEST_INT;
  MtValue *value = mt_value_new (expansion, is_whole ? type : MT_VALUE_FLOAT);

  value->number = is_whole ? trunc (number) + 0.0 : number;
  return value;
}

MtValue *
mt_value_new_bool (MtExpansion *expansion, gboolean truth)
{
  return mt_value_new_number (expansion, MT_VALUE_BOOL, truth ? 1 : 0);
}

MtValue *
mt_value_new_text (MtExpansion *expansion, const char *text)
{
  MtValue *value = mt_value_new (expansion, MT_VALUE_TEXT);

  value->text = mt_expansion_keep_text (expansion, text);
  return value;
}

MtValue *
mt_value_take_text (MtExpansion *expansion, char *text)
{
  g_autofree char *taken = text;

  return mt_value_new_text (expansion, taken);
}

const char *
mt_value_get_type_name (const MtValue *value)
{
  static const char *const names[] = { "None",  "bool", "int",      "float",     "str",  "list",
                                       "tuple", "dict", "function", "namespace", "block" };

  return names[value->type];
}

gboolean
mt_value_is_true (const MtValue *value)
{
  if (value->type <= MT_VALUE_FLOAT)
    return value->number != 0;
  if (value->type == MT_VALUE_TEXT)
    return *value->text != '\0';
  return value->type > MT_VALUE_DICT || value->items->len > 0;
}

static gboolean
have_equal_items (MtExpansion *expansion, const MtValue *a, const MtValue *b)
{
  gboolean is_equal = a->items->len == b->items->len;

  for (guint i = 0; is_equal && i < a->items->len; i++) {
    const gboolean is_dict = a->type == MT_VALUE_DICT;
    const MtValue *own = mt_value_at (a, i);
    const MtValue *other = is_dict ? mt_value_look_up (expansion, b, own) : mt_value_at (b, i);

    is_equal = other && mt_value_equal (
                          expansion, is_dict ? mt_value_look_up (expansion, a, own) : own, other);
  }

  return is_equal;
}

gboolean
mt_value_equal (MtExpansion *expansion, const MtValue *a, const MtValue *b)
{
  if (!a || !b || !mt_expansion_spend (expansion, 4))
    return FALSE;
  if (mt_value_is_number (a) && mt_value_is_number (b))
    return a->number == b->number;
  if (a->type != b->type)
    return FALSE;
  if (a->text)
    return mt_expansion_spend (expansion, (double) strlen (a->text) / 16) &&
           g_str_equal (a->text, b->text);
  if (!a->items || !mt_expansion_enter (expansion))
    return a->pointer == b->pointer;

  const gboolean is_equal = have_equal_items (expansion, a, b);

  mt_expansion_leave (expansion);
  return is_equal;
}

/* With the fewest digits that give the number back. */
static void
append_float (GString *text, double number)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  char digits[G_ASCII_DTOSTR_BUF_SIZE] = "";

  for (gsize i = 0;
       i < G_N_ELEMENTS (formats) && (i == 0 || g_ascii_strtod (digits, NULL) != number); i++)
    g_ascii_formatd (digits, sizeof digits, formats[i], number);

  g_string_append (text, digits);
  if (!strpbrk (digits, ".en"))
    g_string_append (text, ".0");
}

static void append_spelling (MtExpansion *expansion, GString *text, const MtValue *value);

static void
append_items (MtExpansion *expansion, GString *text, const MtValue *value)
{
  const char *brackets = &"[](){}"[(gsize) 2 * (value->type - MT_VALUE_LIST)];

  g_string_append_c (text, brackets[0]);
  for (guint i = 0; i < value->items->len && !expansion->error; i++) {
    const MtValue *item = mt_value_at (value, i);

    g_string_append (text, i > 0 ? ", " : "");
    append_spelling (expansion, text, item);
    if (value->type == MT_VALUE_DICT)
      append_spelling (expansion, g_string_append (text, ": "),
                       mt_value_look_up (expansion, value, item));
  }

  g_string_append (text, value->type == MT_VALUE_TUPLE && value->items->len == 1 ? "," : "");
  g_string_append_c (text, brackets[1]);
}

static void
append_spelling (MtExpansion *expansion, GString *text, const MtValue *value)
{
  if (!value || !mt_expansion_spend (expansion, value->text ? (double) strlen (value->text) : 24) ||
      !mt_expansion_enter (expansion))
    return;

  if (value->type == MT_VALUE_BOOL)
    g_string_append (text, value->number != 0 ? "True" : "False");
  else if (value->type == MT_VALUE_INT)
    g_string_append_printf (text, "%" G_GINT64_FORMAT, (gint64) value->number);
  else if (value->type == MT_VALUE_FLOAT)
    append_float (text, value->number);
  else if (value->type == MT_VALUE_TEXT)
    g_string_append_printf (text, "'%s'", value->text);
  else if (value->type >= MT_VALUE_LIST && value->type <= MT_VALUE_DICT)
    append_items (expansion, text, value);
  else
    g_string_append (text, mt_value_get_type_name (value));

  mt_expansion_leave (expansion);
}

const char *
mt_value_spell (MtExpansion *expansion, const MtValue *value)
{
  g_autoptr (GString) text = g_string_new (NULL);

  append_spelling (expansion, text, value);
  return mt_expansion_keep_text (expansion, text->str);
}

const char *
mt_value_to_text (MtExpansion *expansion, const MtValue *value)
{
  return value->type == MT_VALUE_TEXT ? value->text : mt_value_spell (expansion, value);
}

MtValue *
mt_value_parse_number (MtExpansion *expansion, const char *text)
{
  char *end;
  const double number = g_ascii_strtod (text, &end);

  if (end == text || end[strspn (end, " \t\n")] || strpbrk (text, "xX("))
    return NULL;
  return mt_value_new_number (expansion, strpbrk (text, ".eEnN") ? MT_VALUE_FLOAT : MT_VALUE_INT,
                              number);
}

void
mt_value_append (MtExpansion *expansion, const MtValue *list, MtValue *item)
{
  if (item && mt_expansion_spend (expansion, 2 * sizeof (gpointer)))
    g_ptr_array_add (list->items, item);
}

const GPtrArray *
mt_value_iterate (MtExpansion *expansion, const MtValue *value)
{
  if (value->type >= MT_VALUE_LIST && value->type <= MT_VALUE_DICT)
    return mt_expansion_spend (expansion, value->items->len) ? value->items : NULL;
  if (value->type != MT_VALUE_TEXT)
    return mt_expansion_fail (expansion, _ ("A value of the type %s has no items."),
                              mt_value_get_type_name (value));

  const MtValue *list = mt_value_new (expansion, MT_VALUE_LIST);

  for (const char *at = value->text; *at && !expansion->error; at = g_utf8_next_char (at))
    mt_value_append (
      expansion, list,
      mt_value_take_text (expansion, g_strndup (at, (gsize) (g_utf8_next_char (at) - at))));
  return expansion->error ? NULL : list->items;
}

/* 1, 1.0 and True are one key. */
static const char *
get_key (MtExpansion *expansion, const MtValue *key)
{
  return mt_value_spell (expansion, mt_value_is_number (key)
                                      ? &(MtValue){ .type = MT_VALUE_FLOAT, .number = key->number }
                                      : key);
}

MtValue *
mt_value_look_up (MtExpansion *expansion, const MtValue *dict, const MtValue *key)
{
  return dict->pointer ? g_hash_table_lookup (dict->pointer, get_key (expansion, key)) : NULL;
}

void
mt_value_put (MtExpansion *expansion, const MtValue *dict, MtValue *key, MtValue *item)
{
  if (item && mt_expansion_spend (expansion, 64) &&
      g_hash_table_insert (dict->pointer, (gpointer) get_key (expansion, key), item))
    g_ptr_array_add (dict->items, key);
}

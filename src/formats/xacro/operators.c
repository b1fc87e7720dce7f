#include "formats/xacro/operators.h"

#include <math.h>

static gpointer
fail_types (MtExpansion *expansion, const char *word, const MtValue *a, const MtValue *b)
{
  return mt_expansion_fail (expansion, _ ("“%s” cannot be applied to %s and %s."), word,
                            mt_value_get_type_name (a), mt_value_get_type_name (b));
}

static gboolean
is_whole (const MtValue *value)
{
  return value->type == MT_VALUE_INT || value->type == MT_VALUE_BOOL;
}

static double
combine_bits (char letter, double a, double b)
{
  const guint64 first = (guint64) (gint64) a;
  const guint64 second = (guint64) (gint64) b;

  if (letter == '<' || letter == '>')
    return floor (a * pow (2, letter == '<' ? b : -b));
  return (double) (gint64) (letter == '&'   ? first & second
                            : letter == '|' ? first | second
                                            : first ^ second);
}

/* It has the sign of @y. */
static double
find_remainder (double x, double y)
{
  return fmod (x, y) + (fmod (x, y) * y < 0 ? y : 0);
}

static MtValue *
calculate (MtExpansion *expansion, const char *word, const MtValue *a, const MtValue *b)
{
  const MtValueType type = is_whole (a) && is_whole (b) ? MT_VALUE_INT : MT_VALUE_FLOAT;
  const double x = a->number;
  const double y = b->number;

  if (strchr ("/%", *word) && y == 0)
    return mt_expansion_fail (expansion, _ ("This divides by zero."));

  switch (*word) {
  case '+':
    return mt_value_new_number (expansion, type, x + y);
  case '-':
    return mt_value_new_number (expansion, type, x - y);
  case '*':
    return word[1] ? mt_value_new_number (expansion, y < 0 ? MT_VALUE_FLOAT : type, pow (x, y))
                   : mt_value_new_number (expansion, type, x * y);
  case '/':
    return mt_value_new_number (expansion, word[1] ? type : MT_VALUE_FLOAT,
                                word[1] ? round ((x - find_remainder (x, y)) / y) : x / y);
  case '%':
    return mt_value_new_number (expansion, type, find_remainder (x, y));
  default:
    if (type != MT_VALUE_INT)
      return fail_types (expansion, word, a, b);
    return mt_value_new_number (expansion, MAX (a->type, b->type), combine_bits (*word, x, y));
  }
}

/* @a so many times, and then @b if that is given. */
static MtValue *
join (MtExpansion *expansion, const MtValue *a, double times, const MtValue *b)
{
  const double length = a->text ? (double) strlen (a->text) : 16.0 * a->items->len;
  g_autoptr (GString) text = g_string_new (NULL);
  MtValue *list = mt_value_new (expansion, a->text ? MT_VALUE_LIST : a->type);

  if (!mt_expansion_spend (expansion, (length + 1) * times))
    return NULL;

  for (gint64 i = 0; i < (gint64) times + (b != NULL); i++) {
    const MtValue *piece = i < (gint64) times ? a : b;

    if (a->text)
      g_string_append (text, piece->text);
    for (guint k = 0; !a->text && k < piece->items->len; k++)
      mt_value_append (expansion, list, mt_value_at (piece, k));
  }

  return a->text ? mt_value_new_text (expansion, text->str) : list;
}

static gboolean
append_converted (MtExpansion *expansion, GString *text, const char *flags, char letter,
                  const MtValue *value)
{
  g_autofree char *format =
    g_strdup_printf (strchr ("di", letter) ? "%%%s.0f" : "%%%s%c", flags, letter);
  char digits[512];

  if (letter == 's') {
    g_string_append (text, mt_value_to_text (expansion, value));
    return mt_expansion_spend (expansion, (double) strlen (mt_value_to_text (expansion, value)));
  }

  if (!mt_value_is_number (value) || (strchr ("di", letter) && strchr (flags, '.')))
    return FALSE;

  g_string_append (text,
                   g_ascii_formatd (digits, sizeof digits, format,
                                    strchr ("di", letter) ? trunc (value->number) : value->number));
  return TRUE;
}

static MtValue *
format_text (MtExpansion *expansion, const MtValue *pattern, MtValue *values)
{
  const guint count = values->type == MT_VALUE_TUPLE ? values->items->len : 1;
  g_autoptr (GString) text = g_string_new (NULL);
  guint used = 0;

  if (!mt_expansion_spend (expansion, (double) strlen (pattern->text)))
    return NULL;

  for (const char *at = pattern->text; *at; at++) {
    const gboolean is_plain = *at != '%';

    at += !is_plain;
    if (is_plain || *at == '%') {
      g_string_append_c (text, *at);
      continue;
    }

    g_autofree char *flags = g_strndup (at, strspn (at, "+- 0123456789."));

    at += strlen (flags);
    if (!*at || !strchr ("sdifeg", *at) || used == count || !mt_expansion_spend (expansion, 2000) ||
        !g_regex_match_simple ("^[-+ 0]?[0-9]{0,2}(\\.[0-9]{1,2})?$", flags, 0, 0) ||
        !append_converted (expansion, text, flags, *at,
                           values->type == MT_VALUE_TUPLE ? mt_value_at (values, used) : values))
      return fail_types (expansion, "%", pattern, values);
    used++;
  }

  return used == count ? mt_value_new_text (expansion, text->str)
                       : fail_types (expansion, "%", pattern, values);
}

int
mt_operator_compare (MtExpansion *expansion, const MtValue *a, const MtValue *b)
{
  if (mt_value_is_number (a) && mt_value_is_number (b))
    return (a->number > b->number) - (a->number < b->number);
  if (a->type == MT_VALUE_TEXT && b->type == MT_VALUE_TEXT)
    return mt_expansion_spend (expansion, (double) strlen (a->text) / 16)
             ? strcmp (a->text, b->text)
             : 0;

  fail_types (expansion, "<", a, b);
  return 0;
}

static gboolean
contains (MtExpansion *expansion, const MtValue *whole, const MtValue *item)
{
  if (whole->type == MT_VALUE_TEXT && item->type == MT_VALUE_TEXT)
    return mt_expansion_spend (expansion, (double) strlen (whole->text)) &&
           strstr (whole->text, item->text);
  if (whole->type == MT_VALUE_DICT)
    return mt_value_look_up (expansion, whole, item) != NULL;
  if (!mt_value_is_sequence (whole))
    return fail_types (expansion, "in", item, whole) != NULL;

  for (guint i = 0; i < whole->items->len && !expansion->error; i++)
    if (mt_value_equal (expansion, mt_value_at (whole, i), item))
      return TRUE;

  return FALSE;
}

static gboolean
holds (MtExpansion *expansion, const char *word, const MtValue *a, const MtValue *b)
{
  if (g_str_has_suffix (word, "in"))
    return contains (expansion, b, a) == (*word == 'i');
  if (*word == 'i')
    return (a->type == b->type && mt_value_equal (expansion, a, b)) == (word[2] == '\0');
  if (*word == '=' || *word == '!')
    return mt_value_equal (expansion, a, b) == (*word == '=');

  const int order = mt_operator_compare (expansion, a, b);

  return order == 0 ? word[1] == '=' && !isnan (a->number) && !isnan (b->number)
                    : (order < 0) == (*word == '<');
}

static gboolean
is_repeatable (const MtValue *value)
{
  return value->type == MT_VALUE_TEXT || mt_value_is_sequence (value);
}

MtValue *
mt_operator_apply (MtExpansion *expansion, const char *word, MtValue *a, MtValue *b)
{
  if (!b && *word == 'n')
    return mt_value_new_bool (expansion, !mt_value_is_true (a));
  if (!b)
    return mt_value_is_number (a) ? mt_value_new_number (expansion, MAX (a->type, MT_VALUE_INT),
                                                         *word == '-' ? -a->number : a->number)
                                  : fail_types (expansion, word, a, a);

  if (strchr ("=!in", *word) || (strchr ("<>", *word) && word[1] != *word))
    return mt_value_new_bool (expansion, holds (expansion, word, a, b));
  if (mt_value_is_number (a) && mt_value_is_number (b))
    return calculate (expansion, word, a, b);

  if (*word == '+' && a->type == b->type && is_repeatable (a))
    return join (expansion, a, 1, b);
  if (g_str_equal (word, "*") && is_repeatable (a) && is_whole (b))
    return join (expansion, a, MAX (b->number, 0), NULL);
  if (g_str_equal (word, "*") && is_repeatable (b) && is_whole (a))
    return join (expansion, b, MAX (a->number, 0), NULL);
  if (*word == '%' && a->type == MT_VALUE_TEXT)
    return format_text (expansion, a, b);
  return fail_types (expansion, word, a, b);
}

MtValue *
mt_operator_index (MtExpansion *expansion, const MtValue *object, const MtValue *index)
{
  const gboolean is_dict = object->type == MT_VALUE_DICT;
  const GPtrArray *items = is_dict ? NULL : mt_value_iterate (expansion, object);
  MtValue *item = is_dict ? mt_value_look_up (expansion, object, index) : NULL;

  if (items && is_whole (index) && index->number >= -(double) items->len &&
      index->number < items->len)
    item = items->pdata[(guint) (index->number + (index->number < 0 ? items->len : 0))];

  return item
           ? item
           : mt_expansion_fail (expansion, _ ("The %s has no item %.100s."),
                                mt_value_get_type_name (object), mt_value_spell (expansion, index));
}

static gint64
get_bound (const MtValue *given, gint64 count, gint64 step, gboolean is_end)
{
  const gint64 least = step > 0 ? 0 : -1;

  if (!given || given->type == MT_VALUE_NONE)
    return least + (is_end == (step > 0) ? count : 0);
  return CLAMP ((gint64) given->number + (given->number < 0 ? count : 0), least, least + count);
}

MtValue *
mt_operator_slice (MtExpansion *expansion, const MtValue *object, MtValue *const *parts)
{
  const GPtrArray *items = mt_value_iterate (expansion, object);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 3; i++)
    if (object->type == MT_VALUE_DICT ||
        (parts[i] && parts[i]->type != MT_VALUE_NONE &&
         (!is_whole (parts[i]) || (i == 2 && parts[i]->number == 0))))
      return fail_types (expansion, "[:]", object, parts[i] ? parts[i] : object);
  if (!items)
    return NULL;

  MtValue *list = mt_value_new (expansion, object->text ? MT_VALUE_LIST : object->type);
  const gint64 step = parts[2] && is_whole (parts[2]) ? (gint64) parts[2]->number : 1;
  const gint64 end = get_bound (parts[1], items->len, step, TRUE);

  for (gint64 i = get_bound (parts[0], items->len, step, FALSE); step > 0 ? i < end : i > end;
       i += step) {
    mt_value_append (expansion, list, items->pdata[i]);
    g_string_append (text, object->text ? ((const MtValue *) items->pdata[i])->text : "");
  }

  return object->text ? mt_value_new_text (expansion, text->str) : list;
}

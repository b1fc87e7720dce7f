#include "formats/usd/text.h"

#include "base/number.h"
#include "formats/export/output.h"
#include "geometry/mass.h"

#define DIGITS 12

static void
add_numbers (GString *text, int count, const double *values)
{
  for (int i = 0; i < count; i++)
    g_string_append_printf (text, i > 0 ? ", %s" : "(%s",
                            mt_number_significant (values[i], DIGITS).text);
  g_string_append_c (text, ')');
}

static void
add_vec3 (GString *text, MtVec3 v, double unit)
{
  add_numbers (text, 3, (const double[]){ v.x / unit, v.y / unit, v.z / unit });
}

static void
add_rotation (GString *text, const MtTransform *frame)
{
  const MtQuaternion q = mt_transform_to_quaternion (frame);

  add_numbers (text, 4, (const double[]){ q.w, q.x, q.y, q.z });
}

static void
add_quoted (GString *text, const char *words)
{
  g_string_append_c (text, '"');
  for (; *words; words++)
    g_string_append_printf (text, strchr ("\"\\", *words) ? "\\%c" : "%c", *words);
  g_string_append_c (text, '"');
}

static void
indent (const MtUsdText *self)
{
  g_string_append_printf (self->text, "%*s", 4 * (int) self->depth, "");
}

void
mt_usd_say (MtUsdText *self, const char *format, ...)
{
  va_list arguments;

  indent (self);
  va_start (arguments, format);
  for (const char *c = format; *c; c++) {
    if (*c != '%')
      g_string_append_c (self->text, *c);
    else if (*++c == 's')
      g_string_append (self->text, va_arg (arguments, const char *));
    else if (*c == 'q')
      add_quoted (self->text, va_arg (arguments, const char *));
    else if (*c == 'f')
      g_string_append (self->text, mt_number_significant (va_arg (arguments, double), DIGITS).text);
    else if (*c == 'r')
      add_rotation (self->text, va_arg (arguments, const MtTransform *));
    else
      add_vec3 (self->text, va_arg (arguments, MtVec3), *c == 'p' ? MT_METRE : 1);
  }
  va_end (arguments);
  g_string_append_c (self->text, '\n');
}

void
mt_usd_begin (MtUsdText *self, const char *type, const char *name, const char *schemas,
              const char *title)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (schemas));
  g_autoptr (GString) list = g_string_new (trimmed);
  const gboolean has_title = title && !g_str_equal (title, name);

  mt_usd_say (self, list->len > 0 || has_title ? "def %s %q (" : "def %s %q", type, name);
  g_string_replace (list, " ", "\", \"", 0);
  if (list->len > 0)
    mt_usd_say (self, "    prepend apiSchemas = [\"%s\"]", list->str);
  if (has_title)
    mt_usd_say (self, "    displayName = %q", title);
  if (list->len > 0 || has_title)
    mt_usd_say (self, ")");

  mt_usd_say (self, "{");
  self->depth++;
}

void
mt_usd_end (MtUsdText *self)
{
  self->depth--;
  mt_usd_say (self, "}");
}

void
mt_usd_place (MtUsdText *self, MtTransform frame, const MtVec3 *scale)
{
  mt_usd_say (self, "double3 xformOp:translate = %p", frame.origin);
  mt_usd_say (self, "quatd xformOp:orient = %r", &frame);
  mt_usd_say (self, "double3 xformOp:scale = %v", scale ? *scale : MT_VEC3_ONE);
  mt_usd_say (
    self,
    "uniform token[] xformOpOrder = [\"xformOp:translate\", \"xformOp:orient\", \"xformOp:scale\"]");
}

void
mt_usd_begin_array (MtUsdText *self, const char *declaration)
{
  indent (self);
  g_string_append_printf (self->text, "%s = [", declaration);
}

static GString *
begin_item (const MtUsdText *self)
{
  return self->text->str[self->text->len - 1] == '[' ? self->text
                                                     : g_string_append_c (self->text, ',');
}

/* There are millions of these, and printf would take most of an export's time. */
static void
add_fixed (GString *text, double value, int decimals)
{
  char digits[40];
  char *first = digits + sizeof digits;
  guint64 rest = (guint64) llround (fabs (value) * pow (10, decimals));

  for (; decimals > 0 && rest % 10 == 0; decimals--)
    rest /= 10;
  for (int place = 0; rest > 0 || place <= decimals; place++, rest /= 10) {
    if (place == decimals && place > 0)
      *--first = '.';
    *--first = (char) ('0' + rest % 10);
  }

  g_string_append_len (value < 0 ? g_string_append_c (text, '-') : text, first,
                       digits + sizeof digits - first);
}

void
mt_usd_add_index (MtUsdText *self, guint index)
{
  add_fixed (begin_item (self), index, 0);
}

void
mt_usd_add_tuple (MtUsdText *self, int count, const double *values, int decimals)
{
  GString *text = begin_item (self);

  for (int i = 0; i < count; i++)
    add_fixed (g_string_append_c (text, i > 0 ? ',' : '('), CLAMP (values[i], -1e9, 1e9), decimals);
  g_string_append_c (text, ')');
}

void
mt_usd_end_array (MtUsdText *self, const char *interpolation)
{
  g_string_append_printf (self->text, interpolation ? "] (interpolation = \"%s\")\n" : "]\n",
                          interpolation);
}

gboolean
mt_usd_is_identifier (const char *name)
{
  return g_regex_match_simple ("^[A-Za-z_][A-Za-z0-9_]*\\z", name, G_REGEX_RAW, 0);
}

const char *
mt_usd_take_name (GHashTable *taken, const char *wanted)
{
  g_autofree char *plain =
    mt_usd_is_identifier (wanted) ? g_strdup (wanted) : mt_output_plain_name (wanted, "part");
  const char *lead = g_ascii_isdigit (*plain) ? "_" : "";
  char *name = g_strconcat (lead, plain, NULL);

  for (guint number = 2; g_hash_table_contains (taken, name); number++) {
    g_free (name);
    name = g_strdup_printf ("%s%s_%u", lead, plain, number);
  }

  g_hash_table_add (taken, name);
  return name;
}

#include "base/formula.h"

#include "base/error.h"
#include "base/number.h"
#include "base/tolerance.h"

#include <math.h>

#define DEEPEST 20
#define DEGREE (G_PI / 180)
#define DECIMALS 9

typedef struct {
  const char *text;
  const char *at;
  guint depth;
  MtLookUpFunc look_up;
  gpointer data;
  GError *error;
} Parser;

typedef struct {
  const char *name;
  double (*of_one) (double);
  double (*of_two) (double, double);
  double unit_in;
  double unit_out;
} Function;

static const Function functions[] = {
  { "abs", fabs, NULL, 1, 1 },       { "acos", acos, NULL, 1, DEGREE },
  { "asin", asin, NULL, 1, DEGREE }, { "atan", atan, NULL, 1, DEGREE },
  { "ceil", ceil, NULL, 1, 1 },      { "cos", cos, NULL, DEGREE, 1 },
  { "floor", floor, NULL, 1, 1 },    { "max", NULL, fmax, 1, 1 },
  { "min", NULL, fmin, 1, 1 },       { "round", round, NULL, 1, 1 },
  { "sin", sin, NULL, DEGREE, 1 },   { "sqrt", sqrt, NULL, 1, 1 },
  { "tan", tan, NULL, DEGREE, 1 },
};

static const Function *
find_function (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (functions); i++)
    if (g_str_equal (functions[i].name, name))
      return &functions[i];

  return NULL;
}

/* Of the name that @text starts with, or 0. */
static gsize
measure_name (const char *text)
{
  const char *end = text;

  while (*end == '_' || (end > text && g_ascii_isdigit (*end)) ||
         g_unichar_isalpha (g_utf8_get_char_validated (end, -1)))
    end = g_utf8_next_char (end);
  return (gsize) (end - text);
}

static gboolean
take (Parser *self, char symbol)
{
  while (g_ascii_isspace (*self->at))
    self->at++;
  if (*self->at != symbol || self->error)
    return FALSE;

  self->at += symbol != '\0';
  return TRUE;
}

static double
stumble (Parser *self)
{
  if (!self->error)
    mt_refuse (&self->error,
               _ ("“%s” is not a number such as 1.5, or a formula such as length/2-10."),
               self->text);
  return 0;
}

static double
expect (Parser *self, char symbol, double value)
{
  return take (self, symbol) ? value : stumble (self);
}

/* fmin () and the like would hide a value that is none. */
static double
check_finite (Parser *self, double value)
{
  if (!self->error && !isfinite (value))
    mt_refuse (&self->error, _ ("“%s” has no finite value."), self->text);
  return value;
}

static double read_sum (Parser *self);

static double
read_name (Parser *self)
{
  g_autofree char *name = g_strndup (self->at, measure_name (self->at));
  const Function *function = find_function (name);
  double value = G_PI;

  self->at += strlen (name);
  if (!function) {
    if (!g_str_equal (name, "pi"))
      self->look_up (name, self->data, &value, &self->error);
    return value;
  }

  value = take (self, '(') ? read_sum (self) * function->unit_in : stumble (self);
  if (function->of_one)
    return expect (self, ')', function->of_one (value) / function->unit_out);
  return expect (self, ')',
                 take (self, ',') ? function->of_two (value, read_sum (self)) : stumble (self));
}

static double
read_atom (Parser *self)
{
  double value;

  if (take (self, '('))
    return expect (self, ')', read_sum (self));
  if (self->error)
    return 0;
  if (measure_name (self->at) > 0)
    return read_name (self);

  const char *end = mt_number_scan (self->at, '.', &value);

  if (!end)
    return stumble (self);

  self->at = end;
  return value;
}

/* As in mathematics, -2^2 is -4 and 2^3^2 is 2^9. */
static double
read_power (Parser *self)
{
  double value;

  if (++self->depth > DEEPEST)
    value = stumble (self);
  else if (take (self, '-'))
    value = -read_power (self);
  else if (take (self, '+'))
    value = read_power (self);
  else
    value = read_atom (self);

  if (take (self, '^'))
    value = pow (value, read_power (self));

  self->depth--;
  return check_finite (self, value);
}

static double
read_product (Parser *self)
{
  for (double value = read_power (self);;) {
    if (take (self, '*'))
      value *= read_power (self);
    else if (take (self, '/'))
      value /= read_power (self);
    else
      return value;
  }
}

static double
read_sum (Parser *self)
{
  for (double value = read_product (self);;) {
    if (take (self, '+'))
      value += read_product (self);
    else if (take (self, '-'))
      value -= read_product (self);
    else
      return check_finite (self, value);
  }
}

gboolean
mt_formula_evaluate (const char *text, MtLookUpFunc look_up, gpointer data, double *value,
                     GError **error)
{
  Parser self = { .text = text, .at = text, .look_up = look_up, .data = data };

  if (strlen (text) > MT_MAX_FORMULA_LENGTH)
    return mt_refuse (error, _ ("A formula is longer than the limit of %u characters."),
                      MT_MAX_FORMULA_LENGTH);

  *value = expect (&self, '\0', read_sum (&self));
  if (self.error)
    g_propagate_error (error, self.error);
  return !self.error;
}

gboolean
mt_formula_is_name (const char *text)
{
  return *text && measure_name (text) == strlen (text) && !find_function (text) &&
         !g_str_equal (text, "pi");
}

gboolean
mt_formula_mentions (const char *text, const char *name)
{
  while (*text) {
    const gsize length = measure_name (text);
    double number;
    const char *end = length > 0 ? text + length : mt_number_scan (text, '.', &number);

    if (length == strlen (name) && strncmp (text, name, length) == 0)
      return TRUE;
    text = end ? end : text + 1;
  }

  return FALSE;
}

/* Whether the space from @space up to @next lies between two formulas. */
static gboolean
parts_formulas (const char *space, const char *next)
{
  if (strchr ("+-*/^", space[-1]) || strchr ("*/^", *next))
    return FALSE;
  return !strchr ("+-", *next) || !g_ascii_isspace (next[1]);
}

GStrv
mt_formula_split (const char *text, char separator)
{
  g_autoptr (GStrvBuilder) formulas = g_strv_builder_new ();
  g_autofree char *list = g_strstrip (g_strdup (text));
  char *start = list;
  int depth = 0;

  for (char *at = list; *at;) {
    const gsize spaces = strspn (at, " \t\r\n");
    char *next = at + MAX (spaces, 1);

    depth += (*at == '(') - (*at == ')');
    if (depth == 0 &&
        (separator == ' ' ? spaces > 0 && parts_formulas (at, next) : *at == separator)) {
      *at = '\0';
      g_strv_builder_add (formulas, start);
      start = next;
    }
    at = next;
  }

  g_strv_builder_add (formulas, start);
  return g_strv_builder_end (formulas);
}

char *
mt_formula_tidy (const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \t\r\n\f\v", -1);

  return g_strjoinv ("", words);
}

void
mt_formula_add_term (GString *sum, double factor, const char *formula)
{
  const gboolean is_whole = fabs (fabs (factor) - 1) < MT_EPSILON;
  const gboolean is_bare = !strpbrk (formula, "+-") || (is_whole && factor > 0 && sum->len == 0);

  if (fabs (factor) < MT_EPSILON)
    return;

  if (factor < 0 || sum->len > 0)
    g_string_append_c (sum, factor < 0 ? '-' : '+');
  if (!is_whole)
    g_string_append_printf (sum, "%s*", mt_number_rounded (fabs (factor), 12).text);
  g_string_append_printf (sum, is_bare ? "%s" : "(%s)", formula);
}

char *
mt_formula_shift (const char *formula, double amount)
{
  g_auto (GStrv) pieces =
    g_regex_split_simple ("(?<=[^-+*/^])(?<![0-9.][eE])([-+][0-9.]+)$", formula, 0, 0);
  const double constant = amount + (pieces[1] ? g_ascii_strtod (pieces[1], NULL) : 0);

  if (fabs (constant) < MT_SAVED_EPSILON)
    return g_strdup (pieces[0]);
  return g_strconcat (pieces[0], constant > 0 ? "+" : "",
                      mt_number_rounded (constant, DECIMALS).text, NULL);
}

#include "base/error.h"
#include "base/formula.h"
#include "support/check.h"

static gboolean
look_up (const char *name, G_GNUC_UNUSED gpointer data, double *value, GError **error)
{
  *value = g_str_equal (name, "a") ? 3 : 4;
  return g_str_equal (name, "a") || g_str_equal (name, "länge_2") || mt_refuse (error, "%s", name);
}

static double
evaluate (const char *text)
{
  g_autoptr (GError) error = NULL;
  double value = NAN;

  mt_formula_evaluate (text, look_up, NULL, &value, &error);
  g_assert_no_error (error);
  return value;
}

static void
test_values (void)
{
  static const struct {
    const char *text;
    double value;
  } cases[] = {
    { "1+2*a", 7 },
    { " ( 1 + 2 ) * a ", 9 },
    { "12/a/2", 2 },
    { "10-a-2", 5 },
    { "-a^2", -9 },
    { "2^a^2", 512 },
    { "2^-1", 0.5 },
    { "2*-a", -6 },
    { "sqrt(a^2+länge_2^2)", 5 },
    { "sin(30)", 0.5 },
    { "atan(1)", 45 },
    { "max(a,1)+min(a,1)", 4 },
    { "1e2*pi", 100 * G_PI },
    { "abs(floor(-2.5))", 3 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    mt_assert_near (evaluate (cases[i].text), cases[i].value, 1e-12);
}

static void
check_refused (const char *text)
{
  g_autoptr (GError) error = NULL;
  double value;

  g_assert_false (mt_formula_evaluate (text, look_up, NULL, &value, &error));
  g_assert_error (error, MT_ERROR, MT_ERROR_REFUSED);
}

static void
test_refusals (void)
{
  static const char *const texts[] = { "",     "a+",  "(a",       "a)",      "a a",   "2a",
                                       "b",    "1/0", "sqrt(-1)", "asin(2)", "9^9^9", "sqrt",
                                       "a(2)", "a,5", "min(1)",   "nan",     "0x10" };
  g_autofree char *opening = g_strnfill (100, '(');
  g_autofree char *closing = g_strnfill (100, ')');
  g_autofree char *deep = g_strconcat (opening, "1", closing, NULL);
  g_autofree char *endless = g_strnfill (MT_MAX_FORMULA_LENGTH + 1, '0');

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    check_refused (texts[i]);
  check_refused (deep);
  check_refused (endless);
}

static void
test_lists (void)
{
  g_auto (GStrv) spaced = mt_formula_split (" a - 1 -2\tmax( a, 1 ) * 2 ", ' ');
  g_auto (GStrv) typed = mt_formula_split ("max(a,1),-2", ',');

  g_assert_cmpuint (g_strv_length (spaced), ==, 3);
  mt_assert_near (evaluate (spaced[0]), 2, 0);
  mt_assert_near (evaluate (spaced[1]), -2, 0);
  mt_assert_near (evaluate (spaced[2]), 6, 0);
  g_assert_cmpstrv (typed, ((const char *const[]){ "max(a,1)", "-2", NULL }));
}

static void
test_shifting (void)
{
  static const char *const texts[] = { "a", "a+1", "a-5", "a*-2", "a^-2", "a+2*3", "a+1e-3" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autofree char *shifted = mt_formula_shift (texts[i], 5);

    mt_assert_near (evaluate (shifted), evaluate (texts[i]) + 5, 1e-9);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formula/values", test_values);
  g_test_add_func ("/formula/refusals", test_refusals);
  g_test_add_func ("/formula/lists", test_lists);
  g_test_add_func ("/formula/shifting", test_shifting);
  return g_test_run ();
}

#include "base/number.h"
#include "support/check.h"
#include "support/random.h"

static void
test_rounding (void)
{
  g_assert_cmpstr (mt_number_rounded (140.5, 3).text, ==, "140.5");
  g_assert_cmpstr (mt_number_rounded (70.70710678, 3).text, ==, "70.707");
  g_assert_cmpstr (mt_number_rounded (29.9999999, 3).text, ==, "30");
  g_assert_cmpstr (mt_number_rounded (100, 0).text, ==, "100");
  g_assert_cmpstr (mt_number_rounded (-0.0001, 3).text, ==, "0");
  g_assert_cmpstr (mt_number_rounded (-1e9, 9).text, ==, "-1000000000");
  g_assert_cmpstr (mt_number (2.0 / 3).text, ==, "0.6667");
}

static void
test_significant_digits (void)
{
  g_assert_cmpstr (mt_number_significant (1234.5678, 6).text, ==, "1234.57");
  g_assert_cmpstr (mt_number_significant (-1234.5678, 2).text, ==, "-1200");
  mt_assert_near (g_ascii_strtod (mt_number_significant (1.23456e-11, 3).text, NULL), 1.23e-11, 0);
}

static void
test_parse (void)
{
  static const char *const bad[] = { "", " ", "nan", "inf", "-inf", "1e999", "1,5", "1 2", "3mm" };
  double value;

  g_assert_true (mt_number_parse (" -1.5e2 ", &value));
  mt_assert_near (value, -150, 0);
  g_assert_true (mt_number_parse ("+.25", &value));
  mt_assert_near (value, 0.25, 0);

  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_false (mt_number_parse (bad[i], &value));
}

static void
test_parse_list (void)
{
  double values[3];

  g_assert_cmpint (mt_number_parse_list (" 1, -2 ,,3 ", " ,", values, 3), ==, 3);
  mt_assert_vec3 (mt_vec3 (values[0], values[1], values[2]), mt_vec3 (1, -2, 3), 0);

  g_assert_cmpint (mt_number_parse_list ("", " ", values, 3), ==, 0);
  g_assert_cmpint (mt_number_parse_list ("1 2 3 4", " ", values, 3), ==, -1);
  g_assert_cmpint (mt_number_parse_list ("1 nan", " ", values, 3), ==, -1);
  g_assert_cmpint (mt_number_parse_list ("1-2", " ", values, 3), ==, -1);
}

static void
check_scan (const char *text)
{
  g_autofree char *with_comma = g_strdelimit (g_strdup (text), ".", ',');
  char *end;
  const double expected = g_ascii_strtod (text, &end);
  double value = NAN;

  g_assert_true (mt_number_scan (text, '.', &value) == end);
  if (value != expected || !signbit (value) != !signbit (expected))
    g_error ("“%s” gave %a, not %a", text, value, expected);

  g_assert_true (mt_number_scan (with_comma, ',', &value) == with_comma + (end - text));
  g_assert_cmpfloat (value, ==, expected);
}

static void
test_scan_edges (void)
{
  static const char *const numbers[] = {
    "0",
    "-0",
    "+.5",
    "5.",
    "1e",
    "1e+",
    "1.5.2",
    "2-3",
    "1E5x",
    "1e22",
    "1e23",
    "1e999",
    "-1e-999",
    "0e99999999999999999999",
    "4.9e-324",
    "9007199254740993",
    "9007199254740995",
    "4503599627370496.5",
    "4503599627370497.5",
    "4503599627370496.501",
    "9999999999999999999",
    "18446744073709551616",
    "0.000000000000000000000001",
    "00000000000000000000000012.5",
  };
  static const char *const others[] = { "", " 1", "-", ".", "-.e1", "e1", "nan", "inf", ",5" };
  double value;

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    check_scan (numbers[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_null (mt_number_scan (others[i], '.', &value));

  g_assert_cmpstr (mt_number_scan ("1,5", '.', &value), ==, ",5");
  g_assert_cmpstr (mt_number_scan ("1.5", ',', &value), ==, ".5");
}

static void
test_scan_agrees_with_strtod (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 200000; i++) {
    const int digits = g_rand_int_range (random, 1, 23);
    const int point = g_rand_int_range (random, -3, digits);

    g_string_assign (text, g_rand_boolean (random) ? "-" : "");
    for (int k = 0; k < digits; k++) {
      if (k == point)
        g_string_append_c (text, '.');
      g_string_append_c (text, (char) ('0' + g_rand_int_range (random, 0, 10)));
    }
    if (g_rand_boolean (random))
      g_string_append_printf (text, "e%+d", g_rand_int_range (random, -30, 30));

    check_scan (text->str);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/number/rounding", test_rounding);
  g_test_add_func ("/number/significant-digits", test_significant_digits);
  g_test_add_func ("/number/parse", test_parse);
  g_test_add_func ("/number/parse-list", test_parse_list);
  g_test_add_func ("/number/scan-edges", test_scan_edges);
  g_test_add_func ("/number/scan-agrees-with-strtod", test_scan_agrees_with_strtod);

  return g_test_run ();
}

#include "base/number.h"
#include "support/check.h"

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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/number/rounding", test_rounding);
  g_test_add_func ("/number/significant-digits", test_significant_digits);
  g_test_add_func ("/number/parse", test_parse);
  g_test_add_func ("/number/parse-list", test_parse_list);

  return g_test_run ();
}

#include "base/error.h"
#include "base/quantity.h"
#include "support/check.h"

static double
parse (MtQuantity quantity, const char *text)
{
  g_autoptr (GError) error = NULL;
  double value = NAN;

  mt_quantity_parse (quantity, text, &value, &error);
  g_assert_no_error (error);
  return value;
}

static void
test_spellings (void)
{
  static const char *const texts[] = { "-1.5",  "-1,5",   " −1.5 ", "－１．５",    "－１，５",
                                       "-1。5", "-15e-1", "-1.5mm", "-1,5\u00a0MM" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    mt_assert_near (parse (MT_QUANTITY_LENGTH, texts[i]), -1.5, 0);
}

static void
test_units (void)
{
  mt_assert_near (parse (MT_QUANTITY_LENGTH, "2 in"), 50.8, 1e-12);
  mt_assert_near (parse (MT_QUANTITY_LENGTH, "2\""), 50.8, 1e-12);
  mt_assert_near (parse (MT_QUANTITY_LENGTH, "0,25 m"), 250, 1e-12);
  mt_assert_near (parse (MT_QUANTITY_LENGTH, "5 \u00b5m"), 0.005, 1e-12);
  mt_assert_near (parse (MT_QUANTITY_ANGLE, "30°"), 30, 0);
  mt_assert_near (parse (MT_QUANTITY_ANGLE, "1 rad"), 57.295779513, 1e-9);
  mt_assert_near (parse (MT_QUANTITY_FACTOR, "150 %"), 1.5, 1e-12);
}

static void
test_refusals (void)
{
  static const char *const texts[] = { "",    "mm",      "1 2",  "1,000.5", "3 deg", "nan",
                                       "inf", "1e308 m", "2 yd", "1½",      "10²",   "0x10" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (GError) error = NULL;
    double value = 7;

    mt_quantity_parse (MT_QUANTITY_LENGTH, texts[i], &value, &error);
    mt_assert_near (value, 7, 0);
    g_assert_error (error, MT_ERROR, MT_ERROR_REFUSED);
    mt_assert_contains (error->message, texts[i]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/quantity/spellings", test_spellings);
  g_test_add_func ("/quantity/units", test_units);
  g_test_add_func ("/quantity/refusals", test_refusals);

  return g_test_run ();
}

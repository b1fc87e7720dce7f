#include "base/quantity.h"

#include "base/error.h"

#include <math.h>

typedef struct {
  MtQuantity quantity;
  double size;
  const char *symbols[4];
  const char *words[3]; /* These may take an "s". */
} Unit;

static const Unit units[] = {
  { MT_QUANTITY_LENGTH, 1, { "mm" }, { "millimetre", "millimeter" } },
  { MT_QUANTITY_LENGTH, 10, { "cm" }, { "centimetre", "centimeter" } },
  { MT_QUANTITY_LENGTH, 1000, { "m" }, { "metre", "meter" } },
  { MT_QUANTITY_LENGTH, 0.001, { "um", "μm" }, { "micrometre", "micrometer", "micron" } },
  { MT_QUANTITY_LENGTH, 25.4, { "in", "\"", "inch", "inches" }, { NULL } },
  { MT_QUANTITY_LENGTH, 304.8, { "ft", "foot", "feet" }, { NULL } },
  { MT_QUANTITY_ANGLE, 1, { "°" }, { "deg", "degree" } },
  { MT_QUANTITY_ANGLE, 180 / G_PI, { NULL }, { "rad", "radian" } },
  { MT_QUANTITY_ANGLE, 0.18 / G_PI, { "mrad" }, { "milliradian" } },
  { MT_QUANTITY_ANGLE, 360, { NULL }, { "rev", "revolution", "turn" } },
  { MT_QUANTITY_FACTOR, 0.01, { "%" }, { NULL } },
  { MT_QUANTITY_MASS, 1, { "kg" }, { "kilogram" } },
  { MT_QUANTITY_MASS, 0.001, { "g" }, { "gram" } },
  { MT_QUANTITY_MASS, 0.45359237, { NULL }, { "lb", "pound" } },
  { MT_QUANTITY_TURNING_SPEED, 1, { "°/s", "deg/s" }, { NULL } },
  { MT_QUANTITY_TURNING_SPEED, 180 / G_PI, { "rad/s" }, { NULL } },
  { MT_QUANTITY_TURNING_SPEED, 6, { "rpm" }, { NULL } },
  { MT_QUANTITY_SLIDING_SPEED, 1, { "mm/s" }, { NULL } },
  { MT_QUANTITY_SLIDING_SPEED, 1000, { "m/s" }, { NULL } },
  { MT_QUANTITY_TIME, 1, { "s" }, { "sec", "second" } },
  { MT_QUANTITY_TIME, 1e-3, { "ms" }, { "msec", "millisecond" } },
  { MT_QUANTITY_TIME, 1e-6, { "us", "μs" }, { "usec", "microsecond" } },
  { MT_QUANTITY_TIME, 1e-9, { "ns" }, { "nsec", "nanosecond" } },
  { MT_QUANTITY_TIME, 60, { NULL }, { "min", "minute" } },
  { MT_QUANTITY_TIME, 3600, { "h" }, { "hour" } },
};

static gboolean
is_named (const Unit *unit, const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (unit->symbols); i++)
    if (g_strcmp0 (name, unit->symbols[i]) == 0)
      return TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (unit->words) && unit->words[i]; i++) {
    const gsize length = strlen (unit->words[i]);

    if (strncmp (name, unit->words[i], length) == 0 &&
        (!name[length] || g_str_equal (name + length, "s")))
      return TRUE;
  }

  return FALSE;
}

/* Folds full-width digits, the typographic minus and the decimal comma into what strtod reads. */
static char *
to_plain (const char *text)
{
  g_autofree char *folded = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  GString *plain = g_string_new (folded);

  g_string_replace (plain, "−", "-", 0);
  g_string_replace (plain, "。", ".", 0);
  g_string_replace (plain, ",", ".", 0);

  return g_string_free (g_string_ascii_down (plain), FALSE);
}

gboolean
mt_quantity_parse (MtQuantity quantity, const char *text, double *value, GError **error)
{
  static const char *const complaints[] = {
    [MT_QUANTITY_LENGTH] =
      N_ ("“%s” is not a length. Type a number of millimetres, or add cm, m or in."),
    [MT_QUANTITY_ANGLE] = N_ ("“%s” is not an angle. Type a number of degrees, or add rad."),
    [MT_QUANTITY_FACTOR] = N_ ("“%s” is not a number."),
    [MT_QUANTITY_MASS] = N_ ("“%s” is not a mass. Type a number of kilograms, or add g or lb."),
    [MT_QUANTITY_TIME] = N_ ("“%s” is not a time. Type a number of seconds, or add ms or min."),
    [MT_QUANTITY_INERTIA] = N_ ("“%s” is not a number."),
    [MT_QUANTITY_TURNING_SPEED] =
      N_ ("“%s” is not a speed. Type degrees a second, or add rad/s or rpm."),
    [MT_QUANTITY_SLIDING_SPEED] =
      N_ ("“%s” is not a speed. Type millimetres a second, or add m/s."),
  };
  g_autofree char *plain = to_plain (text);
  char *unit;
  const double number = g_ascii_strtod (plain, &unit);

  /* "10²" has been folded into 102, and strtod reads "0x10" as 16. */
  const gboolean has_number =
    unit != plain && !strchr (plain, 'x') && !g_regex_match_simple ("\\p{No}", text, 0, 0);
  double size = *g_strstrip (unit) ? NAN : 1;

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (units[i].quantity == quantity && is_named (&units[i], unit))
      size = units[i].size;

  if (!has_number || !isfinite (number * size))
    return mt_refuse (error, _ (complaints[quantity]), text);

  *value = number * size;
  return TRUE;
}

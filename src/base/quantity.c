#include "base/quantity.h"

#include "base/error.h"

#include <math.h>

typedef struct {
  MtQuantity quantity;
  const char *name;
  double size;
} Unit;

static const Unit units[] = {
  { MT_QUANTITY_LENGTH, "mm", 1 },
  { MT_QUANTITY_LENGTH, "cm", 10 },
  { MT_QUANTITY_LENGTH, "m", 1000 },
  { MT_QUANTITY_LENGTH, "um", 0.001 },
  { MT_QUANTITY_LENGTH, "μm", 0.001 },
  { MT_QUANTITY_LENGTH, "in", 25.4 },
  { MT_QUANTITY_LENGTH, "\"", 25.4 },
  { MT_QUANTITY_LENGTH, "ft", 304.8 },
  { MT_QUANTITY_ANGLE, "°", 1 },
  { MT_QUANTITY_ANGLE, "deg", 1 },
  { MT_QUANTITY_ANGLE, "rad", 180 / G_PI },
  { MT_QUANTITY_FACTOR, "%", 0.01 },
  { MT_QUANTITY_MASS, "kg", 1 },
  { MT_QUANTITY_MASS, "g", 0.001 },
  { MT_QUANTITY_MASS, "lb", 0.45359237 },
};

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
  };
  g_autofree char *plain = to_plain (text);
  char *unit;
  const double number = g_ascii_strtod (plain, &unit);

  /* "10²" has been folded into 102, and strtod reads "0x10" as 16. */
  const gboolean has_number =
    unit != plain && !strchr (plain, 'x') && !g_regex_match_simple ("\\p{No}", text, 0, 0);
  double size = *g_strstrip (unit) ? NAN : 1;

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (units[i].quantity == quantity && g_str_equal (unit, units[i].name))
      size = units[i].size;

  if (!has_number || !isfinite (number * size))
    return mt_refuse (error, _ (complaints[quantity]), text);

  *value = number * size;
  return TRUE;
}

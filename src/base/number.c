#include "base/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* As many digits as always fit 64 bits. */
#define MOST_DIGITS 19

/* The largest power of ten that a double holds exactly. */
#define MOST_POWER 22

static const double powers_of_ten[MOST_POWER + 1] = {
  1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
  1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

MtNumberText
mt_number_significant (double value, int digits)
{
  MtNumberText number;
  char format[16];

  g_snprintf (format, sizeof format, "%%.%dg", digits);
  g_ascii_formatd (number.text, sizeof number.text, format, value == 0 ? 0 : value);

  /* 500, and not 5e+02. */
  return fabs (value) > 1 && fabs (value) < 1e6 && strchr (number.text, 'e')
           ? mt_number_rounded (g_ascii_strtod (number.text, NULL), 0)
           : number;
}

MtNumberText
mt_number_rounded (double value, int decimals)
{
  MtNumberText number;
  char format[16];

  /* Beyond 15 digits, decimal text no longer survives the trip through a double. */
  if (!(fabs (value) < pow (10, 15 - decimals)))
    return mt_number_significant (value, 15);

  g_snprintf (format, sizeof format, "%%.%df", decimals);
  g_ascii_formatd (number.text, sizeof number.text, format, value);

  if (decimals > 0) {
    char *last = number.text + strlen (number.text) - 1;

    while (*last == '0')
      *last-- = '\0';
    if (*last == '.')
      *last = '\0';
  }

  return g_str_equal (number.text, "-0") ? (MtNumberText){ "0" } : number;
}

MtNumberText
mt_number (double value)
{
  return mt_number_rounded (value, 4);
}

int
mt_number_parse_list (const char *text, const char *separators, double *values, int capacity)
{
  int count = 0;

  for (text += strspn (text, separators); *text; text += strspn (text, separators)) {
    char *end;
    const double value = g_ascii_strtod (text, &end);

    if (end == text || !isfinite (value) || count == capacity || !strchr (separators, *end))
      return -1;

    values[count++] = value;
    text = end;
  }

  return count;
}

gboolean
mt_number_parse (const char *text, double *value)
{
  return mt_number_parse_list (text, " \t\r\n", value, 1) == 1;
}

static inline gboolean
is_digit (char c)
{
  return c >= '0' && c <= '9';
}

/* Appends the digits at @text to @digits, which may wrap round. */
static inline const char *
scan_digits (const char *text, guint64 *digits)
{
  guint64 sum = *digits;

  for (; is_digit (*text); text++)
    sum = 10 * sum + (guint64) (*text - '0');

  *digits = sum;
  return text;
}

/* Adds the exponent that follows the "e" at @text, if one does, to @power. */
static const char *
scan_exponent (const char *text, gint64 *power)
{
  const char *next = text + 1 + (text[1] == '-' || text[1] == '+');
  gint64 size = 0;

  if (!is_digit (*next))
    return text;

  for (; is_digit (*next); next++)
    size = MIN (10 * size + (*next - '0'), G_MAXINT);

  *power += text[1] == '-' ? -size : size;
  return next;
}

/* @digits / 10^@places, for more digits than a double holds. The quotient has ten bits to spare,
 * and its last bit notes any remainder, so that the one rounding is the right one. */
static gboolean
divide_exactly (guint64 digits, gint64 places, double *value)
{
#ifdef __SIZEOF_INT128__
  const guint64 fives = (guint64) ldexp (powers_of_ten[places], (int) -places);
  const int digits_shift = __builtin_clzll (digits);
  const int fives_shift = __builtin_clzll (fives);
  const __uint128_t dividend = (__uint128_t) (digits << digits_shift) << 63;
  const guint64 divisor = fives << fives_shift;
  const guint64 quotient = (guint64) (dividend / divisor);
  const guint64 has_remainder = (__uint128_t) quotient * divisor != dividend;

  *value =
    ldexp ((double) (quotient | has_remainder), fives_shift - digits_shift - 63 - (int) places);
  return TRUE;
#else
  return FALSE;
#endif
}

/* Clinger's fast path: where both operands are exact, so is the rounding of one operation. */
static inline gboolean
scale_exactly (guint64 digits, gint64 power, double *value)
{
  if (FLT_EVAL_METHOD != 0 || power < -MOST_POWER || power > MOST_POWER)
    return FALSE;
  if (digits >> DBL_MANT_DIG != 0)
    return power <= 0 && divide_exactly (digits, -power, value);

  const double exact = (double) (gint64) digits;

  *value = power < 0 ? exact / powers_of_ten[-power] : exact * powers_of_ten[power];
  return TRUE;
}

G_GNUC_NO_INLINE static double
convert_slowly (const char *start, const char *end)
{
  g_autofree char *copy = g_strndup (start, (gsize) (end - start));

  return g_ascii_strtod (g_strdelimit (copy, ",", '.'), NULL);
}

const char *
mt_number_scan (const char *text, char point, double *value)
{
  const char *start = text + (*text == '-' || *text == '+');
  guint64 digits = 0;
  gint64 power = 0;
  const char *end = scan_digits (start, &digits);
  gint64 count = end - start;
  double size;

  if (*end == point) {
    const char *fraction = end + 1;

    end = scan_digits (fraction, &digits);
    power = fraction - end;
    count -= power;
  }

  if (count == 0)
    return NULL;
  if (*end == 'e' || *end == 'E')
    end = scan_exponent (end, &power);

  /* Zeros in front take no room. */
  for (const char *at = start; count > MOST_DIGITS && (*at == '0' || *at == point); at++)
    count -= *at == '0';

  if (count > MOST_DIGITS || !scale_exactly (digits, power, &size))
    size = convert_slowly (start, end);

  *value = *text == '-' ? -size : size;
  return end;
}

const char *
mt_number_scan_single (const char *text, float *value)
{
  double exact = 0;
  const char *end = mt_number_scan (text, '.', &exact);

  if (!end || *end == ',')
    end = mt_number_scan (text, ',', &exact);

  *value = (float) exact;
  return end;
}

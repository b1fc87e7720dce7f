#include "base/number.h"

#include <math.h>
#include <string.h>

MtNumberText
mt_number_significant (double value, int digits)
{
  MtNumberText number;
  char format[16];

  g_snprintf (format, sizeof format, "%%.%dg", digits);
  g_ascii_formatd (number.text, sizeof number.text, format, value == 0 ? 0 : value);
  return number;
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

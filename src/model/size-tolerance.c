#include "model/size-tolerance.h"

#include "base/error.h"
#include "base/number.h"
#include "model/iso-286.h"

#define DECIMALS 6

/* A number above half of the size is no deviation. */
static MtSpan
take_deviations (const double *numbers, int count, double diameter)
{
  const double other = count == 2 ? numbers[1] : -numbers[0];
  const double size = mt_min (numbers[0], other) > diameter / 2 ? diameter : 0;

  return (MtSpan){ mt_min (numbers[0], other) - size, mt_max (numbers[0], other) - size };
}

gboolean
mt_size_tolerance_parse (const char *text, gboolean is_hole, double diameter,
                         MtSizeTolerance *tolerance, GError **error)
{
  g_auto (GStrv) fit =
    g_regex_split_simple ("^\\s*([A-Za-z]{1,2}[0-9]{1,2})(?:\\s*/\\s*([a-z]{1,2}[0-9]{1,2}))?\\s*$",
                          text, G_REGEX_RAW, 0);
  double numbers[2];
  const int count = mt_number_parse_list (text + (g_str_has_prefix (text, "±") ? strlen ("±") : 0),
                                          " ,/", numbers, 2);

  *tolerance = (MtSizeTolerance){ 0 };
  if (g_strv_length (fit) > 2)
    g_strlcpy (tolerance->iso_class, *fit[2] && !is_hole ? fit[2] : fit[1],
               sizeof tolerance->iso_class);
  else if (count > 0)
    tolerance->deviations = take_deviations (numbers, count, diameter);
  else if (!g_str_equal (text, "none"))
    return mt_refuse (
      error, _ ("The tolerance “%s” must be written like H7, H7/g6, ±0.05 or -0.01,0.02."), text);

  return mt_size_tolerance_check (tolerance, is_hole, diameter, error);
}

gboolean
mt_size_tolerance_check (const MtSizeTolerance *tolerance, gboolean is_hole, double diameter,
                         GError **error)
{
  MtSpan deviations = tolerance->deviations;

  if (!mt_size_tolerance_is_set (tolerance))
    return TRUE;
  if (*tolerance->iso_class &&
      !mt_iso_286_get_deviations (tolerance->iso_class, diameter, &deviations, error))
    return FALSE;
  if (*tolerance->iso_class && !g_ascii_isupper (*tolerance->iso_class) != !is_hole)
    return mt_refuse (
      error,
      is_hole ? _ ("“%s” is a tolerance for a shaft. That of a hole has capitals, as H7 has.")
              : _ ("“%s” is a tolerance for a hole. That of a shaft has no capitals, as in g6."),
      tolerance->iso_class);

  return mt_max (-deviations.from, deviations.to) <= diameter / 10 ||
         mt_refuse (error, _ ("A tolerance may not exceed a tenth of the diameter, %s mm."),
                    mt_number (diameter).text);
}

char *
mt_size_tolerance_spell (const MtSizeTolerance *tolerance)
{
  if (*tolerance->iso_class || !mt_size_tolerance_is_set (tolerance))
    return *tolerance->iso_class ? g_strdup (tolerance->iso_class) : NULL;

  return g_strjoin (" ", mt_number_rounded (tolerance->deviations.from, DECIMALS).text,
                    mt_number_rounded (tolerance->deviations.to, DECIMALS).text, NULL);
}

MtSpan
mt_size_tolerance_get_limits (const MtSizeTolerance *tolerance, double diameter)
{
  MtSpan deviations = tolerance->deviations;

  if (*tolerance->iso_class)
    mt_iso_286_get_deviations (tolerance->iso_class, diameter, &deviations, NULL);
  return (MtSpan){ diameter + deviations.from, diameter + deviations.to };
}

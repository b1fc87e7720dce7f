#include "model/screws.h"

#include "base/error.h"
#include "base/text.h"
#include "model/measures.h"

/* In millimetres: how far a hole that was found in a mesh may be from a size in the table. */
#define SLACK 0.06

/* Clearances are those of ISO 273, and tap drills those for the coarse thread. Counterbores follow
 * DIN 974-1, for socket heads. Countersinks take the heads of ISO 10642, and below M3 of ISO 7046.
 */
const MtScrew mt_screws[] = {
  { "M1.6", 1.6, { 1.8, 1.7, 2, 1.25 }, 3.5, 2, 3.6 },
  { "M2", 2, { 2.4, 2.2, 2.6, 1.6 }, 4.4, 2.4, 4.4 },
  { "M2.5", 2.5, { 2.9, 2.7, 3.1, 2.05 }, 5.5, 2.9, 5.5 },
  { "M3", 3, { 3.4, 3.2, 3.6, 2.5 }, 6.5, 3.4, 6.72 },
  { "M4", 4, { 4.5, 4.3, 4.8, 3.3 }, 8, 4.4, 8.96 },
  { "M5", 5, { 5.5, 5.3, 5.8, 4.2 }, 10, 5.4, 11.2 },
  { "M6", 6, { 6.6, 6.4, 7, 5 }, 11, 6.4, 13.44 },
  { "M8", 8, { 9, 8.4, 10, 6.8 }, 15, 8.6, 17.92 },
  { "M10", 10, { 11, 10.5, 12, 8.5 }, 18, 10.6, 22.4 },
  { "M12", 12, { 13.5, 13, 14.5, 10.2 }, 20, 12.6, 26.88 },
  { "M16", 16, { 17.5, 17, 18.5, 14 }, 26, 16.6, 33.6 },
  { "M20", 20, { 22, 21, 24, 17.5 }, 33, 20.6, 40.32 },
  { 0 },
};

static const char *const suffixes[] = { "", "-close", "-loose", "-tap", NULL };

static void
take_sizes (MtShape *shape, const MtScrew *screw, MtScrewFit fit)
{
  mt_shape_put_measure (shape, MT_MEASURE_SIZE, screw->holes[fit]);
  if (shape->kind != MT_SHAPE_HOLE)
    mt_shape_put_measure (shape, MT_MEASURE_SIZE + 1,
                          shape->kind == MT_SHAPE_COUNTERBORE ? screw->counterbore
                                                              : screw->countersink);
  if (shape->kind == MT_SHAPE_COUNTERBORE)
    mt_shape_put_measure (shape, MT_MEASURE_SIZE + 2, screw->counterbore_depth);
}

const MtScrew *
mt_screw_find (const char *name, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (const MtScrew *screw = mt_screws; screw->name; screw++) {
    if (g_ascii_strcasecmp (screw->name, name) == 0)
      return screw;
    g_string_append_printf (known, "%s%s", screw > mt_screws ? ", " : "", screw->name);
  }

  mt_refuse (error, _ ("The screw “%s” is not one of %s."), name, known->str);
  return NULL;
}

const MtScrew *
mt_screw_parse (const char *name, MtScrewFit *fit, GError **error)
{
  g_autofree char *size = g_strndup (name, strcspn (name, "-"));
  const int index = mt_text_index (suffixes, name + strlen (size));

  if (index < 0) {
    mt_refuse (error, _ ("Only -close, -loose or -tap may follow the size in “%s”."), name);
    return NULL;
  }

  *fit = (MtScrewFit) index;
  return mt_screw_find (size, error);
}

char *
mt_screw_spell (const MtScrew *screw, MtScrewFit fit)
{
  return g_strconcat (screw->name, suffixes[fit], NULL);
}

gboolean
mt_shape_set_screw (MtShape *shape, const char *name, GError **error)
{
  MtScrewFit fit = MT_SCREW_NORMAL;
  const MtScrew *screw = mt_screw_parse (name, &fit, error);

  if (!screw)
    return FALSE;

  g_autofree char *whole = mt_screw_spell (screw, fit);

  g_clear_pointer (&shape->screw, g_ref_string_release);
  shape->screw = g_ref_string_new (whole);
  take_sizes (shape, screw, fit);
  return TRUE;
}

MtShape
mt_shape_get_standard (const MtShape *shape)
{
  MtShape standard = mt_shape_default (shape->kind);

  if (shape->screw)
    mt_shape_set_screw (&standard, shape->screw, NULL);
  return standard;
}

/* CAD draws a thread at its full size or at that of its tap drill. */
const MtScrew *
mt_screw_for_hole (double diameter, gboolean is_blind)
{
  const MtScrew *passing = NULL;
  const MtScrew *tapped = NULL;

  for (const MtScrew *screw = mt_screws; screw->name; screw++) {
    if (screw->thread <= diameter + SLACK)
      passing = screw;
    if (fabs (screw->holes[MT_SCREW_TAP] - diameter) <= SLACK)
      tapped = screw;
  }

  if (!passing || diameter > 1.5 * passing->thread)
    return tapped;

  const gboolean is_full_size = diameter <= passing->thread + SLACK;
  const gboolean is_clearance = !is_blind && diameter >= passing->holes[MT_SCREW_CLOSE] - SLACK;

  return is_full_size || is_clearance || !tapped ? passing : tapped;
}

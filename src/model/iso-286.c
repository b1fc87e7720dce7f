/* The tables are those of ISO 286-1, in micrometres. */
#include "model/iso-286.h"

#include "base/error.h"

#define COARSEST_GRADE 18

/* Each range of sizes goes up to one of these, and includes it. */
static const double main_ranges[] = { 3, 6, 10, 18, 30, 50, 80, 120, 180, 250, 315, 400, 500 };
static const double fine_ranges[] = { 3,   6,   10,  14,  18,  24,  30,  40,  50,
                                      65,  80,  100, 120, 140, 160, 180, 200, 225,
                                      250, 280, 315, 355, 400, 450, 500 };

/* From IT1 on. Five grades further, a tolerance is ten times as wide. */
static const double grades[][G_N_ELEMENTS (main_ranges)] = {
  { 0.8, 1, 1, 1.2, 1.5, 1.5, 2, 2.5, 3.5, 4.5, 6, 7, 8 },
  { 1.2, 1.5, 1.5, 2, 2.5, 2.5, 3, 4, 5, 7, 8, 9, 10 },
  { 2, 2.5, 2.5, 3, 4, 4, 5, 6, 8, 10, 12, 13, 15 },
  { 3, 4, 4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 20 },
  { 4, 5, 6, 8, 9, 11, 13, 15, 18, 20, 23, 25, 27 },
  { 6, 8, 9, 11, 13, 16, 19, 22, 25, 29, 32, 36, 40 },
  { 10, 12, 15, 18, 21, 25, 30, 35, 40, 46, 52, 57, 63 },
  { 14, 18, 22, 27, 33, 39, 46, 54, 63, 72, 81, 89, 97 },
  { 25, 30, 36, 43, 52, 62, 74, 87, 100, 115, 130, 140, 155 },
  { 40, 48, 58, 70, 84, 100, 120, 140, 160, 185, 210, 230, 250 },
  { 60, 75, 90, 110, 130, 160, 190, 220, 250, 290, 320, 360, 400 },
};

typedef struct {
  const char *name;
  const double *ranges;
  double values[G_N_ELEMENTS (fine_ranges)];
} Row;

/* How far the zone of a shaft lies from its size: below it up to h, and above it from k on. The
 * zones j and J lie across the size, and reach so far into the matter. */
static const Row rows[] = {
  { "a", fine_ranges, { 270, 270, 280, 290, 290, 300, 300, 310,  320,  340,  360,  380, 410,
                        460, 520, 580, 660, 740, 820, 920, 1050, 1200, 1350, 1500, 1650 } },
  { "b", fine_ranges, { 140, 140, 150, 150, 150, 160, 160, 170, 180, 190, 200, 220, 240,
                        260, 280, 310, 340, 380, 420, 480, 540, 600, 680, 760, 840 } },
  { "c", fine_ranges, { 60,  70,  80,  95,  95,  110, 110, 120, 130, 140, 150, 170, 180,
                        200, 210, 230, 240, 260, 280, 300, 330, 360, 400, 440, 480 } },
  { "d", main_ranges, { 20, 30, 40, 50, 65, 80, 100, 120, 145, 170, 190, 210, 230 } },
  { "e", main_ranges, { 14, 20, 25, 32, 40, 50, 60, 72, 85, 100, 110, 125, 135 } },
  { "f", main_ranges, { 6, 10, 13, 16, 20, 25, 30, 36, 43, 50, 56, 62, 68 } },
  { "g", main_ranges, { 2, 4, 5, 6, 7, 9, 10, 12, 14, 15, 17, 18, 20 } },
  { "h", main_ranges, { 0 } },
  { "k", main_ranges, { 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 5 } },
  { "m", main_ranges, { 2, 4, 6, 7, 8, 9, 11, 13, 15, 17, 20, 21, 23 } },
  { "n", main_ranges, { 4, 8, 10, 12, 15, 17, 20, 23, 27, 31, 34, 37, 40 } },
  { "p", main_ranges, { 6, 12, 15, 18, 22, 26, 32, 37, 43, 50, 56, 62, 68 } },
  { "r", fine_ranges, { 10, 15, 19, 23, 23, 28, 28, 34, 34,  41,  43,  51, 54,
                        63, 65, 68, 77, 80, 84, 94, 98, 108, 114, 126, 132 } },
  { "s", fine_ranges, { 14, 19,  23,  28,  28,  35,  35,  43,  43,  53,  59,  71, 79,
                        92, 100, 108, 122, 130, 140, 158, 170, 190, 208, 232, 252 } },
  { "u", fine_ranges, { 18,  23,  28,  33,  33,  41,  48,  60,  70,  87,  102, 124, 144,
                        170, 190, 210, 236, 258, 284, 315, 350, 390, 435, 490, 540 } },
  { "x", fine_ranges, { 20,  28,  34,  40,  45,  54,  64,  80,  97,  122, 146, 178, 210,
                        248, 280, 310, 350, 385, 425, 475, 525, 590, 660, 740, 820 } },
  { "j5", main_ranges, { 2, 2, 2, 3, 4, 5, 7, 9, 11, 13, 16, 18, 20 } },
  { "j6", main_ranges, { 2, 2, 2, 3, 4, 5, 7, 9, 11, 13, 16, 18, 20 } },
  { "j7", main_ranges, { 4, 4, 5, 6, 8, 10, 12, 15, 18, 21, 26, 28, 32 } },
  { "J6", main_ranges, { 2, 5, 5, 6, 8, 10, 13, 16, 18, 22, 25, 29, 33 } },
  { "J7", main_ranges, { 4, 6, 8, 10, 12, 14, 18, 22, 26, 30, 36, 39, 43 } },
  { "J8", main_ranges, { 6, 10, 12, 15, 20, 24, 28, 34, 41, 47, 55, 60, 66 } },
};

static guint
find_range (const double *ranges, double diameter)
{
  guint index = 0;

  while (diameter > ranges[index])
    index++;
  return index;
}

static double
get_width (guint grade, double diameter)
{
  return grade > G_N_ELEMENTS (grades) ? 10 * get_width (grade - 5, diameter)
                                       : grades[grade - 1][find_range (main_ranges, diameter)];
}

/* NAN if there is no such row. */
static double
look_up (const char *name, double diameter)
{
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    if (g_str_equal (rows[i].name, name))
      return rows[i].values[find_range (rows[i].ranges, diameter)];

  return NAN;
}

/* The upper deviation of a hole from K on. It mirrors the shaft's zone, but in the finer grades it
 * is raised so that P7/h6 is the same fit as H7/p6. */
static double
get_tight_hole (char letter, guint grade, double diameter)
{
  const double mirrored = -look_up ((const char[]){ letter, '\0' }, diameter);

  if (diameter <= 3 || grade < 3)
    return mirrored;
  if (grade > (letter <= 'n' ? 8 : 7))
    return letter == 'k' || letter == 'n' ? 0 : mirrored;
  if (letter == 'm' && grade == 6 && diameter > 250 && diameter <= 315)
    return -9;
  return mirrored + get_width (grade, diameter) - get_width (grade - 1, diameter);
}

/* NAN for a zone that is not known. */
static double
get_lower (const char *tolerance_class, const char *letters, guint grade, double diameter)
{
  const gboolean is_hole = g_ascii_isupper (*tolerance_class);
  const double width = get_width (grade, diameter);
  const double distance = look_up (letters, diameter);

  if (g_str_equal (letters, "js"))
    return -width / 2;
  if (g_str_equal (letters, "j"))
    return is_hole ? look_up (tolerance_class, diameter) - width
                   : -look_up (tolerance_class, diameter);
  if (isnan (distance) || *letters <= 'h')
    return is_hole ? distance : -distance - width;
  if (is_hole)
    return get_tight_hole (*letters, grade, diameter) - width;
  return *letters == 'k' && (grade < 4 || grade > 7) ? 0 : distance;
}

gboolean
mt_iso_286_get_deviations (const char *tolerance_class, double diameter, MtSpan *deviations,
                           GError **error)
{
  const gsize length = strcspn (tolerance_class, G_CSET_DIGITS);
  g_autofree char *letters = g_ascii_strdown (tolerance_class, (gssize) length);
  const double largest = main_ranges[G_N_ELEMENTS (main_ranges) - 1];
  guint64 grade = 0;

  if (!(diameter <= largest))
    return mt_refuse (
      error, _ ("ISO fits are known up to %.0f mm. Give the limits in their place."), largest);

  const double lower =
    g_ascii_string_to_unsigned (tolerance_class + length, 10, 1, COARSEST_GRADE, &grade, NULL)
      ? get_lower (tolerance_class, letters, (guint) grade, diameter)
      : NAN;

  if (isnan (lower))
    return mt_refuse (
      error,
      _ (
        "The tolerance “%s” is not known. It takes one of a to h, js, j, k, m, n, p, r, s, u and x, with capitals for a hole, and a grade from 1 to 18."),
      tolerance_class);

  *deviations = (MtSpan){ lower / 1000, (lower + get_width ((guint) grade, diameter)) / 1000 };
  return TRUE;
}

#include "support/soups.h"

#include "support/solids.h"

/* Enough for a triangle cut by each side of a drill. */
#define MOST_CORNERS 80

typedef struct {
  MtVec3 corners[MOST_CORNERS];
  guint count;
} Polygon;

GArray *
mt_soup_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (MtVec3));
}

static void
add_triangle (GArray *soup, MtVec3 a, MtVec3 b, MtVec3 c)
{
  const MtVec3 corners[] = { a, b, c };

  if (!mt_vec3_equal (a, b) && !mt_vec3_equal (b, c) && !mt_vec3_equal (c, a))
    g_array_append_vals (soup, corners, 3);
}

void
mt_soup_add_turned (GArray *soup, const MtStation *profile, guint count, MtTurning turning,
                    GRand *random)
{
  const guint sides = turning.sides;
  g_autofree MtVec3 *points = g_new0 (MtVec3, (gsize) count * sides);

  for (guint i = 0; i < count * sides; i++) {
    const MtStation station = profile[i / sides];
    const double jitter = turning.jitter > 0 ? g_rand_double_range (random, -1, 1) : 0;
    const guint odd = i / sides % 2;
    const double angle =
      (i % sides + turning.twist * odd + turning.jitter * jitter) * 2 * G_PI / sides;

    points[i] = mt_vec3 (station.radius * cos (angle), station.radius * sin (angle), station.z);
  }

  /* A profile that ends where it began is closed. */
  const gboolean closed =
    profile[0].radius == profile[count - 1].radius && profile[0].z == profile[count - 1].z;

  for (gsize ring = 0; ring + 1 < count; ring++) {
    const MtVec3 *low = &points[ring * sides];
    const MtVec3 *high = closed && ring + 2 == count ? points : low + sides;

    for (guint i = 0; i < (turning.used ? turning.used : sides); i++) {
      const guint k = (i + 1) % sides;

      add_triangle (soup, low[i], low[k], ring % 2 ? high[k] : high[i]);
      add_triangle (soup, high[k], high[i], ring % 2 ? low[i] : low[k]);
    }
  }
}

void
mt_soup_add_prism (GArray *soup, const MtVec3 *outline, guint count, double height)
{
  const MtVec3 up = { 0, 0, height };

  for (guint i = 0; i < count; i++) {
    const MtVec3 a = outline[i];
    const MtVec3 b = outline[(i + 1) % count];

    add_triangle (soup, a, b, mt_vec3_add (b, up));
    add_triangle (soup, a, mt_vec3_add (b, up), mt_vec3_add (a, up));
  }
}

/* Leaves in @polygon what is behind the plane, and adds the rest to @soup. */
static void
cut (Polygon *polygon, MtVec3 normal, double offset, GArray *soup)
{
  Polygon sides[2] = { 0 };

  for (guint i = 0; i < polygon->count; i++) {
    const MtVec3 a = polygon->corners[i];
    const MtVec3 b = polygon->corners[(i + 1) % polygon->count];
    const double from = mt_vec3_dot (a, normal) - offset;
    const double to = mt_vec3_dot (b, normal) - offset;
    Polygon *side = &sides[from > 0];

    side->corners[side->count++] = a;
    if ((from > 0) != (to > 0))
      for (int k = 0; k < 2; k++)
        sides[k].corners[sides[k].count++] =
          from > 0 ? mt_vec3_mix (a, b, from / (from - to)) : mt_vec3_mix (b, a, to / (to - from));
  }

  for (guint i = 2; i < sides[1].count; i++)
    add_triangle (soup, sides[1].corners[0], sides[1].corners[i - 1], sides[1].corners[i]);
  *polygon = sides[0];
}

void
mt_soup_drill (GArray *soup, double radius, guint sides)
{
  g_autoptr (GArray) whole = g_array_copy (soup);

  g_assert_cmpuint (sides + 4, <=, MOST_CORNERS);
  g_array_set_size (soup, 0);

  for (guint i = 0; i < whole->len; i += 3) {
    const MtVec3 *corners = &g_array_index (whole, MtVec3, i);
    const guint before = soup->len;
    Polygon polygon = { { corners[0], corners[1], corners[2] }, 3 };

    for (guint k = 0; k < sides; k++) {
      const double angle = (k + 0.5) * 2 * G_PI / sides;

      cut (&polygon, mt_vec3 (0, cos (angle), sin (angle)), radius * cos (G_PI / sides), soup);
    }

    /* One that the drill missed stays in one piece. */
    if (polygon.count == 0)
      g_array_append_vals (g_array_set_size (soup, before), corners, 3);
  }
}

/* Volatile, so that no optimiser drops the rounding. */
static double
round_to_single (double value)
{
  const volatile float single = (float) value;

  return single;
}

MtMesh *
mt_soup_finish (const GArray *soup, MtTransform transform)
{
  g_autoptr (GArray) corners = mt_soup_new ();

  for (guint i = 0; i < soup->len; i++) {
    const MtVec3 p = mt_transform_point (&transform, g_array_index (soup, MtVec3, i));
    const MtVec3 rounded = { round_to_single (p.x), round_to_single (p.y), round_to_single (p.z) };

    g_array_append_val (corners, rounded);
  }

  return mt_solid_soup (corners);
}

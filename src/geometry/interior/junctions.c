/* Side 2p is the front of patch p, and side 2p + 1 its back. A room is a set of sides. */
#include "geometry/interior/junctions.h"

#include "base/sets.h"

/* In radians. */
#define SAME_ANGLE 1e-4

/* Angles are counted from this far off the first face, so that no tie straddles the turn. */
#define ANGLE_OFFSET 0.1234

/* A room whose walls face into it by this share of their area was meant to be empty. */
#define FACING_IN 0.75

typedef struct {
  guint32 patch;
  gboolean rises; /* Then its front faces the larger angles. */
  double angle;
} Blade;

typedef struct {
  MtExtent extent; /* With its walls facing away from it. */
  gboolean borders_outside;
} Room;

typedef struct {
  const MtSoup *soup;
  MtWall *walls;
  guint32 *groups;
  guint32 *sides;
  Room *rooms;       /* By their first side. */
  guint32 *outsides; /* For each group, the room around it. */
} Plan;

/* Of two in one plane, the later patch is taken to lie in front of the earlier at every edge. */
static int
compare_blades (gconstpointer a, gconstpointer b)
{
  const Blade *first = a;
  const Blade *second = b;

  if (fabs (first->angle - second->angle) > SAME_ANGLE)
    return first->angle < second->angle ? -1 : 1;
  if (first->patch <= second->patch)
    return first->rises ? -1 : 1;
  return second->rises ? 1 : -1;
}

static void
list_blades (const MtSoup *soup, guint32 start, GArray *blades)
{
  const guint32 a = mt_soup_corner (soup, start, 0);
  const guint32 b = mt_soup_corner (soup, start, 1);
  const MtVec3 axis = mt_vec3_normalize (
    mt_vec3_sub (mt_soup_point (soup, MAX (a, b)), mt_soup_point (soup, MIN (a, b))));
  const MtVec3 first = mt_soup_inward (soup, start);
  const MtVec3 x = mt_vec3_step (first, mt_vec3_cross (axis, first), ANGLE_OFFSET);
  const MtVec3 y = mt_vec3_cross (axis, x);
  guint32 half = start;

  g_array_set_size (blades, 0);
  do {
    const MtVec3 inward = mt_soup_inward (soup, half);
    const Blade blade = { soup->patch_of[half / 3], mt_soup_rises (soup, half),
                          atan2 (mt_vec3_dot (inward, y), mt_vec3_dot (inward, x)) };

    g_array_append_val (blades, blade);
    half = soup->ring[half];
  } while (half != start);

  g_array_sort (blades, compare_blades);
}

static void
join_sides (Plan *plan)
{
  const MtSoup *soup = plan->soup;
  g_autoptr (GArray) blades = g_array_new (FALSE, FALSE, sizeof (Blade));

  for (guint32 half = 0; half < 3 * soup->faces->len; half++) {
    if (soup->ring[half] > half || !mt_soup_is_rim (soup, half))
      continue;

    list_blades (soup, half, blades);
    for (guint i = 0; i < blades->len; i++) {
      const Blade *here = &g_array_index (blades, Blade, i);
      const Blade *next = &g_array_index (blades, Blade, (i + 1) % blades->len);

      mt_sets_unite (plan->groups, here->patch, next->patch);
      mt_sets_unite (plan->sides, 2 * here->patch + !here->rises,
                     2 * next->patch + (guint32) next->rises);
      if (next != here && fabs (next->angle - here->angle) <= SAME_ANGLE)
        plan->walls[here->patch].tied = TRUE;
    }
  }
}

static Room *
room_of (const Plan *plan, guint32 side)
{
  return &plan->rooms[mt_sets_find (plan->sides, side)];
}

static void
measure_rooms (Plan *plan)
{
  for (guint32 patch = 0; patch < plan->soup->patches->len; patch++) {
    MtWall *wall = &plan->walls[patch];

    wall->group = mt_sets_find (plan->groups, patch);
    wall->loose = room_of (plan, 2 * patch) == room_of (plan, 2 * patch + 1);
    wall->extent =
      mt_soup_measure_patch (plan->soup, patch, mt_soup_locate_patch (plan->soup, wall->group));

    for (guint32 back = 0; back < 2 && !wall->loose; back++) {
      MtExtent *extent = &room_of (plan, 2 * patch + back)->extent;

      extent->area += wall->extent.area;
      extent->votes += back ? wall->extent.votes : -wall->extent.votes;
      extent->volume += back ? wall->extent.volume : -wall->extent.volume;
    }
  }
}

/* Seen from the room around a group, its walls enclose a negative volume. */
static void
find_outsides (Plan *plan)
{
  const guint32 n_sides = 2 * plan->soup->patches->len;

  for (guint32 side = 0; side < n_sides; side++) {
    const guint32 group = plan->walls[side / 2].group;

    if (side == 2 * group ||
        room_of (plan, side)->extent.volume < room_of (plan, plan->outsides[group])->extent.volume)
      plan->outsides[group] = side;
  }

  for (guint32 side = 0; side < n_sides; side++)
    if (room_of (plan, side) == room_of (plan, plan->outsides[plan->walls[side / 2].group]))
      room_of (plan, side ^ 1)->borders_outside = TRUE;
}

/* 0 for the outside, and for a void that solids shut in between them. */
static int
weigh_room (const Plan *plan, guint32 side)
{
  const Room *room = room_of (plan, side);
  const Room *outside = room_of (plan, plan->outsides[plan->walls[side / 2].group]);
  const double facing_in = outside->extent.votes > 0 ? room->extent.votes : -room->extent.votes;

  if (room == outside || (!room->borders_outside && facing_in > FACING_IN * room->extent.area))
    return 0;
  return room->extent.volume < 0 ? -1 : 1;
}

MtWall *
mt_soup_find_walls (const MtSoup *soup)
{
  const guint count = soup->patches->len;
  g_autofree guint32 *groups = mt_sets_new (count);
  g_autofree guint32 *sides = mt_sets_new (2 * count);
  g_autofree Room *rooms = g_new0 (Room, (gsize) 2 * count);
  g_autofree guint32 *outsides = g_new0 (guint32, count);
  Plan plan = { soup, g_new0 (MtWall, count), groups, sides, rooms, outsides };

  join_sides (&plan);
  measure_rooms (&plan);
  find_outsides (&plan);

  for (guint32 patch = 0; patch < count; patch++)
    plan.walls[patch].weight = weigh_room (&plan, 2 * patch + 1) - weigh_room (&plan, 2 * patch);

  return plan.walls;
}

#include "geometry/interior/holes.h"

#include "geometry/interior/tears.h"
#include "geometry/mass.h"

/* A hole is an opening if it takes up a share of the body's outline, seen through it. That share is
 * larger for a hole that a few of the faces beside it would fill. */
#define WIDE_OPENING 0.45
#define WIDE_AMONG_LARGE_FACES 0.6
#define FEW_FACES 4

/* A mouth is a hole whose faces go on in its plane, to within 60°, along less than a share of its
 * rim. */
#define MOUTH_RIM 0.1
#define IN_PLANE 0.5

/* A mouth of about the body's mean chord or more is an opening if it comes to a share of the faces;
 * or if it may be an end of a bent pipe: no wider than that, and one of several mouths that are
 * most of what is missing. */
#define LARGE_MOUTH 0.1
#define NARROWEST_MOUTH 0.75
#define WIDEST_PIPE 1.5

/* A neck is a hole of many edges at which the walls end squarely, to within 25°. It is no slit, and
 * nearly all that is missing. It is narrower than the body's mean chord, but a share of it. */
#define NECK_EDGES 8
#define SQUARELY 0.9
#define NECK_ROUNDNESS 0.5
#define NARROWEST_NECK (1.0 / 3)
#define NECK_SHARE 0.9

typedef struct {
  guint first, count; /* Of the faces that cap it. */
  double area;
  double perimeter;
  double largest_face; /* The area of the largest on its rim. */
  double level_rim;    /* The length along which the faces go on in its plane. */
  double rise;         /* The sine at which the faces rise to it, summed along its rim. */
  MtTensor normals;    /* The sum of the caps' normals as points, each with its area for a mass. */
} Hole;

typedef struct {
  const MtSoup *soup;
  GArray *faces;
  GArray *holes; /* Hole: all but the tears. */
} Capping;

/* A corner of the hole that is still open. */
typedef struct Ear {
  guint32 point;
  double chord; /* Between its neighbours. */
  struct Ear *before, *after;
  GSequenceIter *place;
} Ear;

void
mt_soup_list_rims (const MtSoup *soup, guint patch, gboolean reversed, GArray *rims)
{
  const MtPatch *own = mt_soup_patch (soup, patch);

  for (guint i = 0; i < 3 * own->count; i++) {
    const guint32 face = soup->members[own->first + i / 3];
    const guint32 half = 3 * face + i % 3;
    const guint32 turn = mt_soup_face (soup, face)->turned != reversed;

    if (mt_soup_is_rim (soup, half))
      g_array_append_vals (rims,
                           &(MtRim){ mt_soup_corner (soup, half, turn),
                                     mt_soup_corner (soup, half, !turn), face, reversed },
                           1);
  }
}

static guint64
edge_key (const MtRim *rim)
{
  return (guint64) MIN (rim->from, rim->to) << 32 | MAX (rim->from, rim->to);
}

static int
compare_edges (gconstpointer a, gconstpointer b)
{
  return (edge_key (a) > edge_key (b)) - (edge_key (a) < edge_key (b));
}

/* Rims that run both ways along one edge bound no hole. */
static void
cancel_rims (GArray *rims)
{
  guint kept = 0;

  g_array_sort (rims, compare_edges);
  for (guint i = 0; i < rims->len; i++) {
    const MtRim rim = g_array_index (rims, MtRim, i);
    const MtRim *last = kept > 0 ? &g_array_index (rims, MtRim, kept - 1) : NULL;

    if (last && last->from == rim.to && last->to == rim.from)
      kept--;
    else
      g_array_index (rims, MtRim, kept++) = rim;
  }

  g_array_set_size (rims, kept);
}

static int
compare_ears (gconstpointer a, gconstpointer b, gpointer data)
{
  const Ear *first = a;
  const Ear *second = b;

  if (first->chord != second->chord)
    return first->chord < second->chord ? -1 : 1;
  return (first > second) - (first < second);
}

static void
queue_ear (const MtSoup *soup, GSequence *queue, Ear *ear)
{
  if (ear->place)
    g_sequence_remove (ear->place);

  ear->chord = mt_vec3_distance (mt_soup_point (soup, ear->before->point),
                                 mt_soup_point (soup, ear->after->point));
  ear->place = g_sequence_insert_sorted (queue, ear, compare_ears, NULL);
}

/* Clips the ear with the shortest chord first, which closes a slit along its length. */
static void
add_caps (const Capping *self, const MtRim *loop, guint count)
{
  g_autoptr (GSequence) queue = g_sequence_new (NULL);
  g_autofree Ear *ears = g_new0 (Ear, count);

  for (guint i = 0; i < count; i++)
    ears[i] =
      (Ear){ loop[i].from, 0, &ears[(i + count - 1) % count], &ears[(i + 1) % count], NULL };
  for (guint i = 0; i < count; i++)
    queue_ear (self->soup, queue, &ears[i]);

  for (guint left = count; left >= 3; left--) {
    const Ear *ear = g_sequence_get (g_sequence_get_begin_iter (queue));
    const MtSoupFace cap = { .at = { ear->after->point, ear->point, ear->before->point } };

    g_array_append_val (self->faces, cap);
    g_sequence_remove (ear->place);
    ear->before->after = ear->after;
    ear->after->before = ear->before;
    queue_ear (self->soup, queue, ear->before);
    queue_ear (self->soup, queue, ear->after);
  }
}

/* The normal, as long as the area. */
static MtVec3
get_area (const Capping *self, guint face)
{
  const MtTriangle triangle =
    mt_soup_triangle (self->soup, &g_array_index (self->faces, MtSoupFace, face));

  return mt_vec3_scale (mt_triangle_cross (&triangle), 0.5);
}

static void
add_hole (const Capping *self, const MtRim *loop, guint count)
{
  Hole hole = { .first = self->faces->len, .count = count - 2 };
  MtVec3 normal = MT_VEC3_ZERO;

  if (mt_soup_fill_tear (self->soup, loop, count, self->faces))
    return;

  add_caps (self, loop, count);
  for (guint i = hole.first; i < self->faces->len; i++) {
    const MtVec3 area = get_area (self, i);

    normal = mt_vec3_add (normal, area);
    hole.area += mt_vec3_length (area);
    hole.normals =
      mt_tensor_add (hole.normals, mt_tensor_scale (mt_tensor_of_point (mt_vec3_normalize (area)),
                                                    mt_vec3_length (area)));
  }

  for (guint i = 0; i < count; i++) {
    const MtSoupFace face = mt_soup_orient (self->soup, loop[i].face, loop[i].reversed);
    const MtTriangle triangle = mt_soup_triangle (self->soup, &face);
    const MtVec3 edge = mt_vec3_sub (mt_soup_point (self->soup, loop[i].to),
                                     mt_soup_point (self->soup, loop[i].from));
    const MtVec3 onward = mt_vec3_cross (edge, mt_triangle_normal (&triangle));
    const double length = mt_vec3_length (edge);

    hole.perimeter += length;
    hole.rise += mt_vec3_dot (onward, mt_vec3_normalize (normal));
    hole.largest_face = mt_max (hole.largest_face, mt_triangle_area (&triangle));
    if (mt_vec3_dot (mt_triangle_normal (&triangle), mt_vec3_normalize (normal)) > IN_PLANE)
      hole.level_rim += length;
  }

  g_array_append_val (self->holes, hole);
}

static guint
look_up (GHashTable *table, guint32 point)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (table, GUINT_TO_POINTER (point)));
}

static void
store (GHashTable *table, guint32 point, guint value)
{
  g_hash_table_insert (table, GUINT_TO_POINTER (point), GUINT_TO_POINTER (value));
}

/* Walks along the rims, and cuts off a loop whenever the walk meets itself. As many rims leave a
 * point as reach it, so the walk can only end where it began. Places count from 1. */
static void
trace_holes (const Capping *self, const GArray *rims)
{
  const MtRim *all = (const MtRim *) rims->data;
  g_autoptr (GHashTable) leaving = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) passed = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) walk = g_array_new (FALSE, FALSE, sizeof (MtRim));
  g_autofree guint *next_leaving = g_new0 (guint, rims->len);

  for (guint i = 0; i < rims->len; i++) {
    next_leaving[i] = look_up (leaving, all[i].from);
    store (leaving, all[i].from, i + 1);
  }

  for (guint i = 0; i < rims->len; i++) {
    for (guint32 point = all[i].from; look_up (leaving, point) > 0;) {
      const guint rim = look_up (leaving, point) - 1;

      store (leaving, point, next_leaving[rim]);
      store (passed, point, g_array_append_val (walk, all[rim])->len);
      point = all[rim].to;

      const guint met = look_up (passed, point);

      if (met == 0)
        continue;

      add_hole (self, &g_array_index (walk, MtRim, met - 1), walk->len - met + 1);
      for (guint k = met - 1; k < walk->len; k++)
        store (passed, g_array_index (walk, MtRim, k).from, 0);
      g_array_set_size (walk, met - 1);
    }
  }
}

/* The areas of some faces as seen along @axis, added up. It stops once they exceed @limit. */
static double
project (const Capping *self, guint first, guint count, MtVec3 axis, double limit)
{
  double sum = 0;

  for (guint i = first; i < first + count && sum <= limit; i++)
    sum += fabs (mt_vec3_dot (get_area (self, i), axis));

  return sum;
}

/* Its hydraulic diameter. */
static double
get_width (const Hole *hole)
{
  return 4 * hole->area / hole->perimeter;
}

static gboolean
is_mouth (const Hole *hole)
{
  return hole->count > 1 && hole->area > 0 && hole->level_rim < MOUTH_RIM * hole->perimeter;
}

static gboolean
has_open_mouth (const GArray *holes, double area, double missing, double mean_chord)
{
  gboolean pipe = FALSE;
  guint mouths = 0;
  double in_mouths = 0;

  for (guint i = 0; i < holes->len; i++) {
    const Hole *hole = &g_array_index (holes, Hole, i);

    if (!is_mouth (hole))
      continue;

    const double width = get_width (hole);

    if (width > NARROWEST_MOUTH * mean_chord && hole->area > LARGE_MOUTH * area)
      return TRUE;

    pipe |= width > NARROWEST_MOUTH * mean_chord && width < WIDEST_PIPE * mean_chord;
    in_mouths += hole->area;
    mouths += width > NARROWEST_MOUTH * mean_chord / 2;
  }

  return pipe && mouths > 1 && in_mouths > missing / 2;
}

/* @mean_chord is negative if the faces point inward. A bore that lacks its floor is no neck, as its
 * walls sink to the hole. */
static gboolean
is_neck (const Hole *hole, double missing, double mean_chord)
{
  const double width = get_width (hole);

  return hole->count + 2 >= NECK_EDGES && hole->area > NECK_SHARE * missing &&
         (mean_chord < 0 ? -hole->rise : hole->rise) > SQUARELY * hole->perimeter &&
         G_PI * width > NECK_ROUNDNESS * hole->perimeter &&
         width > NARROWEST_NECK * fabs (mean_chord) && width < fabs (mean_chord);
}

static gboolean
is_wide (const Capping *self, const Hole *hole)
{
  const double share =
    hole->area > FEW_FACES * hole->largest_face ? WIDE_OPENING : WIDE_AMONG_LARGE_FACES;
  MtTransform views;

  if (hole->count == 1)
    return FALSE;

  /* A closed surface covers its outline twice. */
  mt_tensor_principal (hole->normals, &views);
  for (int i = 0; i < 3; i++) {
    const double limit =
      2 * project (self, hole->first, hole->count, views.axes[i], INFINITY) / share;

    if (project (self, 0, self->faces->len, views.axes[i], limit) < limit)
      return TRUE;
  }

  return FALSE;
}

gboolean
mt_soup_cap_holes (const MtSoup *soup, GArray *rims, GArray *faces)
{
  g_autoptr (GArray) holes = g_array_new (FALSE, FALSE, sizeof (Hole));
  const Capping self = { soup, faces, holes };
  const MtVec3 apex = mt_soup_point (soup, g_array_index (faces, MtSoupFace, 0).at[0]);
  double whole = 0;
  double missing = 0;
  double volume = 0;

  cancel_rims (rims);
  trace_holes (&self, rims);

  for (guint i = 0; i < faces->len; i++) {
    const MtVec3 area = get_area (&self, i);
    const MtVec3 corner = mt_soup_point (soup, g_array_index (faces, MtSoupFace, i).at[0]);

    whole += mt_vec3_length (area);
    volume += mt_vec3_dot (mt_vec3_sub (corner, apex), area) / 3;
  }

  for (guint i = 0; i < holes->len; i++)
    missing += g_array_index (holes, Hole, i).area;

  const double own = whole - missing;
  const double mean_chord = 4 * volume / whole; /* By Cauchy's formula. */

  if (missing >= MT_MOST_MISSING * own || has_open_mouth (holes, own, missing, fabs (mean_chord)))
    return FALSE;

  for (guint i = 0; i < holes->len; i++) {
    const Hole *hole = &g_array_index (holes, Hole, i);

    if (is_neck (hole, missing, mean_chord) || is_wide (&self, hole))
      return FALSE;
  }

  return TRUE;
}

#include "simplify/wrap.h"

#include "base/tolerance.h"
#include "geometry/section.h"
#include "simplify/bounding.h"

/* A piece that needs more is better cut in two. A hull alone may have many. */
#define MOST_CLOSE_FACES 64
#define MOST_HULL_FACES 128

/* A cut must take off this share of the limit. */
#define LEAST_GAIN 0.05

/* To a millimetre. Finer figures would only lengthen the file. */
#define GRAINS 1e4

typedef struct {
  GArray *corners; /* MtVec3. */
  gboolean is_close;
} Face;

typedef struct {
  const GArray *points;
  MtPolytope *sketch;
  MtShape box;
  MtBox room;
  GArray *planes; /* MtHalfSpace. */
  GArray *faces;  /* One for each. */
} Wrap;

typedef struct {
  MtVec3 point;
  double height; /* Above the sketch. */
} Corner;

static void
face_clear (gpointer data)
{
  g_array_unref (((Face *) data)->corners);
}

static void
wrap_clear (Wrap *wrap)
{
  mt_polytope_free (wrap->sketch);
  g_array_unref (wrap->planes);
  g_array_unref (wrap->faces);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Wrap, wrap_clear)

static MtHalfSpace
find_support (const Wrap *wrap, MtVec3 normal)
{
  double top = -INFINITY;

  for (guint i = 0; i < wrap->points->len; i++)
    top = mt_max (top, mt_vec3_dot (normal, g_array_index (wrap->points, MtVec3, i)));

  return (MtHalfSpace){ normal, -top - MT_BOUNDING_PAD };
}

static void
add_plane (const Wrap *wrap, MtHalfSpace plane)
{
  for (guint i = 0; i < wrap->faces->len; i++) {
    Face *face = &g_array_index (wrap->faces, Face, i);

    face->corners = mt_section_clip (face->corners, plane);
  }

  g_array_append_vals (wrap->faces,
                       &(Face){ mt_section_new (plane, wrap->planes, wrap->room), FALSE }, 1);
  g_array_append_val (wrap->planes, plane);
}

static Wrap
wrap_new (const GArray *points)
{
  Wrap wrap = { .points = points,
                .sketch = mt_bounding_sketch (points),
                .planes = g_array_new (FALSE, FALSE, sizeof (MtHalfSpace)),
                .faces = g_array_new (FALSE, FALSE, sizeof (Face)) };

  g_array_set_clear_func (wrap.faces, face_clear);
  wrap.box = mt_bounding_box (points, wrap.sketch);
  wrap.room = mt_box_widen ((MtBox){ wrap.box.placement.at, wrap.box.placement.at },
                            mt_vec3_length (wrap.box.size));

  const MtTransform frame = mt_placement_to_frame (wrap.box.placement);

  for (int side = 0; side < 6; side++)
    add_plane (&wrap,
               find_support (&wrap, mt_vec3_scale (frame.axes[side / 2], side % 2 ? 1 : -1)));

  return wrap;
}

/* The face of the sketch that @point is highest above. */
static MtHalfSpace
find_facing (const Wrap *wrap, MtVec3 point)
{
  const MtHalfSpace *planes = (const MtHalfSpace *) wrap->sketch->planes->data;
  MtHalfSpace facing = planes[0];
  double top = -INFINITY;

  for (guint i = 0; i < wrap->sketch->planes->len; i++) {
    if (mt_half_space_height (planes[i], point) > top) {
      facing = planes[i];
      top = mt_half_space_height (facing, point);
    }
  }

  return facing;
}

/* FALSE if that would take off less than @least. */
static gboolean
cut_off (const Wrap *wrap, MtVec3 point, double least)
{
  const MtHalfSpace plane = find_support (wrap, find_facing (wrap, point).normal);
  const gboolean gains = mt_half_space_height (plane, point) > least;

  if (gains)
    add_plane (wrap, plane);
  return gains;
}

static int
compare_highest_first (gconstpointer a, gconstpointer b)
{
  const double first = ((const Corner *) a)->height;
  const double second = ((const Corner *) b)->height;

  return (first < second) - (first > second);
}

/* Corner, the highest first. */
static GArray *
list_corners (const Wrap *wrap)
{
  GArray *corners = g_array_new (FALSE, FALSE, sizeof (Corner));

  for (guint i = 0; i < wrap->faces->len; i++) {
    const Face *face = &g_array_index (wrap->faces, Face, i);

    for (guint k = 0; !face->is_close && k < face->corners->len; k++) {
      const MtVec3 point = g_array_index (face->corners, MtVec3, k);

      g_array_append_vals (
        corners, &(Corner){ point, mt_half_space_height (find_facing (wrap, point), point) }, 1);
    }
  }

  g_array_sort (corners, compare_highest_first);
  return corners;
}

/* A face that is close stays so, since cuts only make it smaller. */
static gboolean
find_far_point (const Wrap *wrap, const MtTrueSurface *surface, double within, MtVec3 *point)
{
  g_autoptr (GArray) corners = list_corners (wrap);

  for (guint i = 0; i < corners->len; i++) {
    *point = g_array_index (corners, Corner, i).point;
    if (mt_true_surface_is_far (surface, *point, MT_EXCESS_DOUBT * within))
      return TRUE;
  }

  for (guint i = 0; i < wrap->faces->len; i++) {
    Face *face = &g_array_index (wrap->faces, Face, i);
    const MtVec3 *at = (const MtVec3 *) face->corners->data;

    for (guint k = 2; !face->is_close && k < face->corners->len; k++)
      if (!mt_excess_is_within (surface, &(MtTriangle){ { at[0], at[k - 1], at[k] } }, within,
                                point))
        return TRUE;
    face->is_close = TRUE;
  }

  return FALSE;
}

static MtShape
make_shape (const Wrap *wrap)
{
  if (wrap->planes->len == 6)
    return wrap->box;

  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  MtShape shape = mt_shape_default (MT_SHAPE_HULL);

  for (guint i = 0; i < wrap->faces->len; i++) {
    const GArray *corners = g_array_index (wrap->faces, Face, i).corners;

    for (guint k = 0; k < corners->len; k++) {
      const MtVec3 p = mt_vec3_scale (g_array_index (corners, MtVec3, k), GRAINS);
      const MtVec3 rounded = { round (p.x) / GRAINS, round (p.y) / GRAINS, round (p.z) / GRAINS };

      g_array_append_val (points, rounded);
    }
  }

  g_autoptr (MtPolytope) polytope = mt_polytope_new (points, MT_TOUCH_TOLERANCE);

  shape.surface = mt_polytope_to_mesh (polytope, MT_COLOUR_DEFAULT);
  return shape.surface ? shape : wrap->box;
}

gboolean
mt_wrap_closely (const GArray *points, const MtTrueSurface *surface, double within, MtShape *shape)
{
  g_auto (Wrap) wrap = wrap_new (points);
  MtVec3 far;

  while (find_far_point (&wrap, surface, within, &far))
    if (wrap.planes->len == MOST_CLOSE_FACES || !cut_off (&wrap, far, LEAST_GAIN * within))
      return FALSE;

  *shape = make_shape (&wrap);
  return TRUE;
}

MtShape
mt_wrap_hull (const GArray *points, double slack)
{
  g_auto (Wrap) wrap = wrap_new (points);

  for (gboolean has_cut = TRUE; has_cut && wrap.planes->len < MOST_HULL_FACES;) {
    g_autoptr (GArray) corners = list_corners (&wrap);

    has_cut = FALSE;
    for (guint i = 0;
         !has_cut && i < corners->len && g_array_index (corners, Corner, i).height > slack; i++)
      has_cut = cut_off (&wrap, g_array_index (corners, Corner, i).point, slack);
  }

  return make_shape (&wrap);
}

/* Extrusion and ElevationGrid: both are grids of points, and are handed on as face sets. */
#include "formats/vrml/face-set.h"

#include "base/error.h"
#include "base/tolerance.h"

/* Rows of points, joined by quads. */
typedef struct {
  GArray *points;  /* MtVec3. */
  GArray *indices; /* double, as in a field. */
} Grid;

typedef struct {
  MtVrmlList section;
  MtVrmlList spine;
  MtVrmlList scales;
  MtVrmlList orientations;
  gboolean begin_cap;
  gboolean end_cap;
} Extrusion;

static void
grid_clear (Grid *grid)
{
  g_array_unref (grid->points);
  g_array_unref (grid->indices);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Grid, grid_clear)

static Grid
grid_new (void)
{
  return (Grid){ g_array_new (FALSE, FALSE, sizeof (MtVec3)),
                 g_array_new (FALSE, FALSE, sizeof (double)) };
}

static void
add_index (Grid *grid, double index)
{
  g_array_append_val (grid->indices, index);
}

static void
add_quad (Grid *grid, guint a, guint b, guint c, guint d)
{
  g_array_append_vals (grid->indices, (const double[]){ a, b, c, d, -1 }, 5);
}

static gboolean
add_grid (const MtVrmlNode *node, const Grid *grid, const MtVrmlPatch *patch, GError **error)
{
  MtVrmlFaceSet set;

  if (!mt_vrml_face_set_read (node, &set, error))
    return FALSE;

  set.points =
    (MtVrmlList){ (const double *) grid->points->data, grid->points->len, node->line, "point" };
  set.indices = (MtVrmlList){ (const double *) grid->indices->data, grid->indices->len, node->line,
                              "coordIndex" };
  return mt_vrml_face_set_add (&set, patch, error);
}

gboolean
mt_vrml_add_elevation_grid (const MtVrmlNode *node, const MtVrmlPatch *patch, GError **error)
{
  static const char *const names[] = { "xDimension", "zDimension", "xSpacing", "zSpacing" };
  g_auto (Grid) grid = grid_new ();
  double values[] = { 0, 0, 1, 1 };
  MtVrmlList heights;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (!mt_vrml_node_get_numbers (node, names[i], 1, &values[i], error))
      return FALSE;

  if (!mt_vrml_node_get_list (node, "height", 1, &heights, error))
    return FALSE;
  if (values[0] < 2 || values[1] < 2)
    return TRUE;
  if (values[0] * values[1] > heights.count)
    return mt_fail_at (error, node->file->path, node->line,
                       _ ("The grid has more points than heights."));

  const guint columns = (guint) values[0];

  if (mt_vrml_patch_count (patch, 2 * (guint64) (columns - 1) * ((guint) values[1] - 1)))
    return TRUE;

  for (guint row = 0; row < (guint) values[1]; row++) {
    for (guint column = 0; column < columns; column++) {
      const guint at = row * columns + column;
      const MtVec3 point = { column * values[2], heights.values[at], row * values[3] };

      g_array_append_val (grid.points, point);
      if (row > 0 && column > 0)
        add_quad (&grid, at - columns - 1, at - 1, at, at - columns);
    }
  }

  return add_grid (node, &grid, patch, error);
}

static gboolean
get_list_or (const MtVrmlNode *node, const char *name, guint size, MtVrmlList fallback,
             MtVrmlList *list, GError **error)
{
  const gboolean read = mt_vrml_node_get_list (node, name, size, list, error);

  if (list->count == 0)
    *list = fallback;

  return read;
}

static gboolean
read_extrusion (const MtVrmlNode *node, Extrusion *extrusion, GError **error)
{
  static const double square[] = { 1, 1, 1, -1, -1, -1, -1, 1, 1, 1 };
  static const double upward[] = { 0, 0, 0, 0, 1, 0 };
  static const double unturned[] = { 0, 0, 1, 0 };

  *extrusion = (Extrusion){ .begin_cap = TRUE, .end_cap = TRUE };

  return get_list_or (node, "crossSection", 2, (MtVrmlList){ .values = square, .count = 5 },
                      &extrusion->section, error) &&
         get_list_or (node, "spine", 3, (MtVrmlList){ .values = upward, .count = 2 },
                      &extrusion->spine, error) &&
         get_list_or (node, "scale", 2, (MtVrmlList){ .values = square, .count = 1 },
                      &extrusion->scales, error) &&
         get_list_or (node, "orientation", 4, (MtVrmlList){ .values = unturned, .count = 1 },
                      &extrusion->orientations, error) &&
         mt_vrml_node_get_flag (node, "beginCap", &extrusion->begin_cap, error) &&
         mt_vrml_node_get_flag (node, "endCap", &extrusion->end_cap, error);
}

/* The last entry of a list stands for all that follow. */
static const double *
entry_at (const MtVrmlList *list, gsize size, guint index)
{
  return &list->values[size * MIN (index, list->count - 1)];
}

static MtVec3
spine_point (const Extrusion *extrusion, guint index)
{
  const double *p = entry_at (&extrusion->spine, 3, index);

  return mt_vec3 (p[0], p[1], p[2]);
}

static gboolean
has_closed_spine (const GArray *stations)
{
  return stations->len > 3 && mt_vec3_equal (g_array_index (stations, MtVec3, 0),
                                             g_array_index (stations, MtVec3, stations->len - 1));
}

/* The y and z of the cross-section's plane at a point of the spine; z is zero where that is
 * straight. */
static MtTransform
raw_plane (const GArray *stations, guint index)
{
  const MtVec3 *p = (const MtVec3 *) stations->data;
  const guint last = stations->len - 1;
  const gboolean wraps = has_closed_spine (stations) && (index == 0 || index == last);
  const MtVec3 back = mt_vec3_sub (p[wraps ? last - 1 : MAX (index, 1) - 1], p[index]);
  const MtVec3 ahead = mt_vec3_sub (p[wraps ? 1 : MIN (index + 1, last)], p[index]);
  const MtVec3 bend = mt_vec3_cross (mt_vec3_normalize (ahead), mt_vec3_normalize (back));

  return (MtTransform){
    { MT_VEC3_ZERO, mt_vec3_normalize (mt_vec3_sub (ahead, back)),
      mt_vec3_length (bend) > MT_SAVED_EPSILON ? mt_vec3_normalize (bend) : MT_VEC3_ZERO },
    p[index],
  };
}

/* That of the first bend or, for a straight spine, where the turn from y onto it takes z. */
static MtVec3
first_z (const GArray *stations)
{
  for (guint i = 0; i < stations->len; i++)
    if (!mt_vec3_equal (raw_plane (stations, i).axes[2], MT_VEC3_ZERO))
      return raw_plane (stations, i).axes[2];

  const MtVec3 y = raw_plane (stations, 0).axes[1];
  const MtVec3 across = mt_vec3_cross (mt_vec3_unit (MT_AXIS_Y), y);
  const double sine = mt_vec3_length (across);

  return mt_transform_rotation (sine > MT_EPSILON ? across : mt_vec3_unit (MT_AXIS_X),
                                atan2 (sine, y.y))
    .axes[2];
}

static void
add_section (Grid *grid, const Extrusion *extrusion, guint index, MtTransform plane)
{
  const double *scale = entry_at (&extrusion->scales, 2, index);
  const double *turn = entry_at (&extrusion->orientations, 4, index);
  const MtTransform turned = mt_transform_compose (
    plane, mt_transform_rotation (mt_vec3 (turn[0], turn[1], turn[2]), turn[3]));
  const guint count = extrusion->section.count;

  for (guint k = 0; k < count; k++) {
    const double *flat = entry_at (&extrusion->section, 2, k);
    const MtVec3 point =
      mt_transform_point (&turned, mt_vec3 (flat[0] * scale[0], 0, flat[1] * scale[1]));
    const guint at = index * count + k;

    g_array_append_val (grid->points, point);
    if (index > 0 && k > 0)
      add_quad (grid, at - count - 1, at - count, at, at - 1);
  }
}

/* The spine-aligned planes of ISO/IEC 14772-1, 6.18. Points that coincide share one. */
static void
sweep (Grid *grid, const Extrusion *extrusion)
{
  g_autoptr (GArray) stations = g_array_new (FALSE, FALSE, sizeof (MtVec3));

  for (guint i = 0; i < extrusion->spine.count; i++) {
    const MtVec3 point = spine_point (extrusion, i);

    if (i == 0 || !mt_vec3_equal (point, spine_point (extrusion, i - 1)))
      g_array_append_val (stations, point);
  }

  MtVec3 z = first_z (stations);

  for (guint i = 0, station = 0; i < extrusion->spine.count; i++) {
    station +=
      !mt_vec3_equal (spine_point (extrusion, i), g_array_index (stations, MtVec3, station));

    MtTransform plane = raw_plane (stations, station);

    if (stations->len == 1)
      plane.axes[1] = mt_vec3_unit (MT_AXIS_Y);
    if (!mt_vec3_equal (plane.axes[2], MT_VEC3_ZERO))
      z = mt_vec3_scale (plane.axes[2], mt_vec3_dot (plane.axes[2], z) < 0 ? -1 : 1);

    plane.axes[0] = mt_vec3_cross (plane.axes[1], z);
    plane.axes[2] = z;
    add_section (grid, extrusion, i, plane);
  }
}

gboolean
mt_vrml_add_extrusion (const MtVrmlNode *node, const MtVrmlPatch *patch, GError **error)
{
  g_auto (Grid) grid = grid_new ();
  Extrusion extrusion;

  if (!read_extrusion (node, &extrusion, error))
    return FALSE;
  if (mt_vrml_patch_count (patch, 2 * (guint64) extrusion.section.count * extrusion.spine.count))
    return TRUE;

  const guint count = extrusion.section.count;
  const double *first = entry_at (&extrusion.section, 2, 0);
  const double *last = entry_at (&extrusion.section, 2, count - 1);
  const guint corners = count - (first[0] == last[0] && first[1] == last[1]);

  sweep (&grid, &extrusion);

  for (guint k = corners; extrusion.begin_cap && k-- > 0;)
    add_index (&grid, k);
  add_index (&grid, -1);
  for (guint k = 0; extrusion.end_cap && k < corners; k++)
    add_index (&grid, grid.points->len - count + k);

  return add_grid (node, &grid, patch, error);
}

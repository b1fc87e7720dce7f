#include "formats/jt/shape.h"

#include "base/gzip.h"
#include "base/limits.h"
#include "formats/format.h"
#include "formats/jt/packet.h"
#include "formats/jt/topology.h"

#define TRIANGLE_STRIPS 0x10dd10ab
#define POLYGONS 0x10dd109f

#define COLOUR_BINDINGS 0x30

/* The even steps in which a coordinate is stored. */
typedef struct {
  double least, greatest;
  guint n_bits; /* 0 if it is stored as it is. */
} Quantiser;

#define QUANTISER_BYTES 9

static Quantiser
read_quantiser (MtJtCursor *cursor)
{
  Quantiser quantiser;

  quantiser.least = mt_jt_read_float (cursor);
  quantiser.greatest = mt_jt_read_float (cursor);
  quantiser.n_bits = mt_jt_read_u8 (cursor);
  return quantiser;
}

/* JT 9 keeps the exponents of exact ones apart from their mantissas. */
static void
read_coordinates (MtJtCursor *cursor, Quantiser quantiser, int axis, GArray *points)
{
  const gboolean is_split = quantiser.n_bits == 0 && cursor->state->version == 9;
  g_autoptr (GArray) codes = mt_jt_read_packet (cursor, MT_JT_PREDICT_LAG);
  g_autoptr (GArray) mantissas = is_split ? mt_jt_read_packet (cursor, MT_JT_PREDICT_LAG) : NULL;
  const double step =
    (quantiser.greatest - quantiser.least) / (ldexp (1, (int) MAX (quantiser.n_bits, 1)) - 1);

  if (axis == 0)
    g_array_set_size (points, codes->len);
  if (!mt_jt_expect (cursor->state,
                     codes->len == points->len && (!mantissas || mantissas->len == points->len)))
    return;

  for (guint i = 0; i < points->len; i++) {
    const guint32 code = mt_jt_word (codes, i);
    const guint32 bits = mantissas ? code << 23 | (mt_jt_word (mantissas, i) & 0x7fffff) : code;
    MtVec3 *point = &g_array_index (points, MtVec3, i);
    double *const coordinates[] = { &point->x, &point->y, &point->z };

    *coordinates[axis] =
      quantiser.n_bits > 0 ? quantiser.least + code * step : mt_format_float_from_bits (bits);
  }
}

static void
read_points (MtJtCursor *cursor, GArray *points)
{
  Quantiser quantisers[3];

  for (int axis = 0; axis < 3; axis++)
    quantisers[axis] = read_quantiser (cursor);
  mt_jt_take (cursor, cursor->state->version == 8 ? 4 : 0); /* Their count. */
  for (int axis = 0; axis < 3; axis++)
    read_coordinates (cursor, quantisers[axis], axis, points);
}

/* From JT 9 on. */
static void
read_grown (MtJtCursor *cursor, MtJtSurface *surface)
{
  mt_jt_take (cursor, 4); /* The element's number. */
  mt_jt_skip_version (cursor);
  mt_jt_skip_version (cursor);
  surface->has_colours = (mt_jt_read_u64 (cursor) & COLOUR_BINDINGS) != 0;

  /* JT 10 has the head of an inner element here. Then comes the number of the vertex records. */
  mt_jt_take (cursor, cursor->state->version == 10 ? 25 : 0);
  mt_jt_skip_version (cursor);
  mt_jt_take (cursor, 4);
  mt_jt_skip_version (cursor);

  surface->polygons = mt_jt_read_topology (cursor);
  if (surface->polygons->len == 0)
    return;

  /* The bindings and precisions again, three counts, and the number of coordinates of a point. */
  mt_jt_take (cursor, 8 + 4 + 12 + 1);
  read_points (cursor, surface->points);
}

/* What each vertex of JT 8 has besides its position. 1 is one for each vertex. */
typedef struct {
  guint normals, textures, colours;
} Bindings;

/* One row of floats for each corner, which ends in its position. */
static void
read_exact_corners (MtJtCursor *cursor, Bindings bindings, GArray *points)
{
  const guint32 size = mt_jt_read_u32 (cursor);
  const gboolean is_packed = (gint32) mt_jt_read_u32 (cursor) > 0;
  const gsize before =
    4 * (gsize) (3 * bindings.normals + 2 * bindings.textures + 3 * bindings.colours);
  g_autoptr (GBytes) packed = g_bytes_new_static (cursor->at, cursor->left);
  g_autoptr (GBytes) plain =
    is_packed && size <= MT_MAX_UNPACKED_BYTES ? mt_zlib_unpack (packed, size) : NULL;
  MtJtCursor all = plain ? mt_jt_cursor (cursor->state, plain) : *cursor;
  MtJtCursor rows = mt_jt_take (&all, size);

  if (MAX (bindings.normals, MAX (bindings.textures, bindings.colours)) > 1)
    mt_jt_decline (cursor->state, "binding",
                   MAX (bindings.normals, MAX (bindings.textures, bindings.colours)));
  mt_jt_expect (cursor->state, is_packed == (plain != NULL));

  while (rows.left > 0 && mt_jt_spend (cursor->state, 3)) {
    MtVec3 point;

    mt_jt_take (&rows, before);
    point.x = mt_jt_read_float (&rows);
    point.y = mt_jt_read_float (&rows);
    point.z = mt_jt_read_float (&rows);
    g_array_append_val (points, point);
  }
}

static void
skip_appearance (MtJtCursor *cursor, Bindings bindings)
{
  if (bindings.normals > 0) {
    mt_jt_take (cursor, 5);
    mt_jt_skip_packets (cursor, 4);
  }

  if (bindings.textures > 0) {
    mt_jt_take (cursor, 2 * QUANTISER_BYTES + 1);
    mt_jt_skip_packets (cursor, 2);
  }

  if (bindings.colours > 0) {
    const gboolean is_hsv = mt_jt_read_u8 (cursor) != 0;

    mt_jt_take (cursor, (is_hsv ? 4 : 4 * QUANTISER_BYTES) + 2);
    mt_jt_skip_packets (cursor, mt_jt_read_u8 (cursor) != 0 ? 4 : 1);
  }
}

/* Every other triangle of a strip is wound the other way. With no @corners, each is a point. */
static void
unfold_strip (const GArray *corners, guint first, guint end, GArray *polygons)
{
  for (guint i = first; end - i > 2; i++) {
    const guint odd = (i - first) % 2;
    guint32 triangle[] = { 3, i, i + 1 + odd, i + 2 - odd };

    for (int k = 1; corners && k <= 3; k++)
      triangle[k] = mt_jt_word (corners, triangle[k]);
    g_array_append_vals (polygons, triangle, 4);
  }
}

/* JT 8. */
static void
read_strips (MtJtCursor *cursor, MtJtSurface *surface)
{
  Bindings bindings;
  g_autoptr (GArray) corners = NULL;

  mt_jt_take (cursor, 14); /* Versions, and what follows in another form. */
  bindings.normals = mt_jt_read_u8 (cursor);
  bindings.textures = mt_jt_read_u8 (cursor);
  bindings.colours = mt_jt_read_u8 (cursor);

  MtJtCursor precisions = mt_jt_take (cursor, 4);
  g_autoptr (GArray) starts = mt_jt_read_packet (cursor, MT_JT_PREDICT_STRIDE);

  if (mt_jt_read_u8 (&precisions) == 0) {
    read_exact_corners (cursor, bindings, surface->points);
  } else {
    read_points (cursor, surface->points);
    skip_appearance (cursor, bindings);
    corners = mt_jt_read_packet (cursor, MT_JT_PREDICT_STRIP);
  }

  surface->has_colours = bindings.colours > 0;
  surface->polygons = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 1; i < starts->len; i++)
    if (mt_jt_expect (cursor->state,
                      mt_jt_word (starts, i - 1) <= mt_jt_word (starts, i) &&
                        mt_jt_word (starts, i) <= (corners ? corners : surface->points)->len))
      unfold_strip (corners, mt_jt_word (starts, i - 1), mt_jt_word (starts, i), surface->polygons);
}

static gboolean
names_only_points (const MtJtSurface *surface)
{
  for (guint at = 0; at < surface->polygons->len; at += 1 + mt_jt_word (surface->polygons, at))
    for (guint k = 1; k <= mt_jt_word (surface->polygons, at); k++)
      if (mt_jt_word (surface->polygons, at + k) >= surface->points->len)
        return FALSE;

  return TRUE;
}

MtJtSurface *
mt_jt_read_shape (MtJtCursor *cursor)
{
  MtJtCursor element = mt_jt_take (cursor, mt_jt_read_u32 (cursor));
  const guint32 type = mt_jt_read_type (&element);
  const gboolean is_early = cursor->state->version == 8;
  MtJtSurface *surface = g_new0 (MtJtSurface, 1);

  if (type != TRIANGLE_STRIPS && (type != POLYGONS || is_early))
    mt_jt_decline (cursor->state, "shape", type);

  mt_jt_take (&element, 1); /* Its base type. */
  surface->points = g_array_new (FALSE, TRUE, sizeof (MtVec3));
  (is_early ? read_strips : read_grown) (&element, surface);
  if (mt_jt_expect (cursor->state, names_only_points (surface)))
    return surface;

  mt_jt_surface_free (surface);
  return NULL;
}

void
mt_jt_surface_free (MtJtSurface *surface)
{
  g_array_unref (surface->points);
  g_array_unref (surface->polygons);
  g_free (surface);
}

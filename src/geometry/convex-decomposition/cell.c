#include "geometry/convex-decomposition/cell.h"

#include "geometry/section.h"
#include "geometry/topology.h"

#define CLUSTERS_ACROSS 48

typedef struct {
  const MtCell *whole;
  MtCell **halves;
  double *heights;  /* For each point of the whole. */
  guint32 *numbers; /* Each one's index in its half. */
} Split;

static MtCell *
cell_new_empty (const MtDecomposedSolid *solid)
{
  MtCell *cell = g_new0 (MtCell, 1);

  cell->solid = solid;
  cell->walls = g_array_new (FALSE, FALSE, sizeof (MtHalfSpace));
  cell->points = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  cell->shards = g_array_new (FALSE, FALSE, sizeof (MtShard));
  return cell;
}

static guint32
add_point (GArray *points, MtVec3 point)
{
  g_array_append_val (points, point);
  return points->len - 1;
}

MtCell *
mt_cell_new (const MtDecomposedSolid *solid)
{
  const MtMesh *mesh = solid->mesh;
  const MtTopology *topology = mt_mesh_get_topology (mesh);
  g_autofree guint32 *numbers = g_new0 (guint32, mesh->n_vertices);
  MtCell *cell = cell_new_empty (solid);

  for (guint i = 0; i < mesh->n_vertices; i++)
    if (topology->fan_starts[i + 1] > topology->fan_starts[i])
      numbers[i] = add_point (cell->points, mesh->vertices[i]);

  for (guint32 face = 0; face < mesh->n_faces; face++) {
    MtShard shard = { .face = face };

    for (int k = 0; k < 3; k++)
      shard.corners[k] = numbers[mt_topology_vertex (topology, mesh, face, k)];
    g_array_append_val (cell->shards, shard);
  }

  return cell;
}

void
mt_cell_free (MtCell *cell)
{
  g_array_unref (cell->walls);
  g_array_unref (cell->points);
  g_array_unref (cell->shards);
  g_clear_pointer (&cell->gaps, g_array_unref);
  mt_sketch_clear (&cell->sketch);
  g_free (cell);
}

MtTriangle
mt_cell_triangle (const MtCell *cell, guint shard)
{
  const MtVec3 *points = (const MtVec3 *) cell->points->data;
  const guint32 *corners = g_array_index (cell->shards, MtShard, shard).corners;

  return (MtTriangle){ { points[corners[0]], points[corners[1]], points[corners[2]] } };
}

/* The points of the section that both halves need, and that no shard gives them. */
static void
add_section (const MtCell *cell, MtHalfSpace plane, MtCell *halves[2])
{
  g_autoptr (GArray) section = mt_section_new (plane, cell->walls, cell->solid->mesh->bounds);
  g_autoptr (GArray) shared = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  const MtVec3 *corners = (const MtVec3 *) section->data;

  for (guint i = 0; i < section->len; i++)
    if (mt_solid_contains (cell->solid, corners[i]))
      add_point (shared, corners[i]);

  for (int side = 0; side < 2; side++)
    g_array_append_vals (halves[side]->points, shared->data, shared->len);
}

/* Adds what lies of @shard on one side: nothing, or a triangle, or two. */
static void
clip_shard (const Split *split, const MtShard *shard, int side)
{
  const MtVec3 *points = (const MtVec3 *) split->whole->points->data;
  const double *heights = split->heights;
  MtCell *half = split->halves[side];
  guint32 kept[4];
  int count = 0;

  for (int k = 0; k < 3; k++) {
    const guint32 a = shard->corners[k];
    const guint32 b = shard->corners[(k + 1) % 3];

    if ((heights[a] > 0) == side)
      kept[count++] = split->numbers[a];
    if ((heights[a] > 0) != (heights[b] > 0))
      kept[count++] = add_point (
        half->points, mt_section_find_crossing (points[a], heights[a], points[b], heights[b]));
  }

  for (int k = 2; k < count; k++) {
    const MtShard part = { { kept[0], kept[k - 1], kept[k] }, shard->face };

    g_array_append_val (half->shards, part);
  }
}

void
mt_cell_split (const MtCell *cell, MtHalfSpace plane, MtCell *halves[2])
{
  const MtHalfSpace walls[2] = { plane, { mt_vec3_scale (plane.normal, -1), -plane.offset } };
  g_autofree double *heights = g_new0 (double, cell->points->len);
  g_autofree guint32 *numbers = g_new0 (guint32, cell->points->len);
  const Split split = { cell, halves, heights, numbers };

  for (int side = 0; side < 2; side++) {
    halves[side] = cell_new_empty (cell->solid);
    g_array_append_vals (halves[side]->walls, cell->walls->data, cell->walls->len);
    g_array_append_val (halves[side]->walls, walls[side]);
  }

  for (guint i = 0; i < cell->points->len; i++) {
    const MtVec3 point = g_array_index (cell->points, MtVec3, i);

    heights[i] = mt_half_space_height (plane, point);
    numbers[i] = add_point (halves[heights[i] > 0]->points, point);
  }

  for (guint i = 0; i < cell->shards->len; i++)
    for (int side = 0; side < 2; side++)
      clip_shard (&split, &g_array_index (cell->shards, MtShard, i), side);

  add_section (cell, plane, halves);
}

void
mt_cell_preview_split (const MtCell *cell, MtHalfSpace plane, GArray *halves[2])
{
  const MtVec3 *points = (const MtVec3 *) cell->points->data;
  g_autofree double *heights = g_new (double, cell->points->len);
  g_autoptr (GArray) section = mt_section_new (plane, cell->walls, cell->solid->mesh->bounds);
  g_autoptr (GArray) shared = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  guint counts[2] = { 0, 0 };

  g_array_set_size (halves[0], cell->points->len);
  g_array_set_size (halves[1], cell->points->len);
  for (guint i = 0; i < cell->points->len; i++) {
    heights[i] = mt_half_space_height (plane, points[i]);
    g_array_index (halves[heights[i] > 0], MtVec3, counts[heights[i] > 0]++) = points[i];
  }

  for (guint i = 0; i < cell->shards->len; i++) {
    const guint32 *corners = g_array_index (cell->shards, MtShard, i).corners;

    for (int k = 0; k < 3; k++) {
      const guint32 a = corners[k];
      const guint32 b = corners[(k + 1) % 3];

      if ((heights[a] > 0) != (heights[b] > 0))
        add_point (shared, mt_section_find_crossing (points[a], heights[a], points[b], heights[b]));
    }
  }

  for (guint i = 0; i < section->len; i++) {
    const MtVec3 corner = g_array_index (section, MtVec3, i);

    if (mt_sketch_contains (&cell->sketch, corner) && mt_solid_contains (cell->solid, corner))
      add_point (shared, corner);
  }

  for (int side = 0; side < 2; side++) {
    g_array_set_size (halves[side], counts[side]);
    g_array_append_vals (halves[side], shared->data, shared->len);
  }
}

static guint
locate (MtBox box, MtVec3 point)
{
  const double step = mt_vec3_largest (mt_box_size (box)) / (CLUSTERS_ACROSS - 0.5);
  const MtVec3 at = mt_vec3_scale (mt_vec3_sub (point, box.min), step > 0 ? 1 / step : 0);

  return ((guint) at.x * CLUSTERS_ACROSS + (guint) at.y) * CLUSTERS_ACROSS + (guint) at.z;
}

/* Of the points in each box of a grid, the outermost stands for all. */
MtCell *
mt_cell_coarsen (const MtCell *cell)
{
  const MtVec3 *points = (const MtVec3 *) cell->points->data;
  g_autofree guint32 *clusters =
    g_new0 (guint32, (gsize) CLUSTERS_ACROSS * CLUSTERS_ACROSS * CLUSTERS_ACROSS);
  g_autofree guint32 *numbers = g_new0 (guint32, cell->points->len);
  MtCell *coarse = cell_new_empty (cell->solid);
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < cell->points->len; i++)
    box = mt_box_include (box, points[i]);

  for (guint i = 0; i < cell->points->len; i++) {
    guint32 *cluster = &clusters[locate (box, points[i])];

    if (*cluster == 0)
      *cluster = add_point (coarse->points, points[i]) + 1;
    numbers[i] = *cluster - 1;

    MtVec3 *chosen = &g_array_index (coarse->points, MtVec3, numbers[i]);

    if (mt_vec3_distance (points[i], mt_box_centre (box)) >
        mt_vec3_distance (*chosen, mt_box_centre (box)))
      *chosen = points[i];
  }

  for (guint i = 0; i < cell->shards->len; i++) {
    const MtShard *shard = &g_array_index (cell->shards, MtShard, i);
    const MtShard rough = { { numbers[shard->corners[0]], numbers[shard->corners[1]],
                              numbers[shard->corners[2]] },
                            shard->face };

    if (rough.corners[0] != rough.corners[1] && rough.corners[1] != rough.corners[2] &&
        rough.corners[2] != rough.corners[0])
      g_array_append_val (coarse->shards, rough);
  }

  g_array_append_vals (coarse->walls, cell->walls->data, cell->walls->len);
  coarse->sketch =
    (MtSketch){ g_array_ref (cell->sketch.vertices), g_array_ref (cell->sketch.planes),
                cell->sketch.volume, cell->sketch.blur };
  return coarse;
}

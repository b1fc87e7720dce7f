/* Surface nets: a vertex at each corner of the lattice that has cells both inside and outside, and
 * a quad for each wall between such cells. */
#include "geometry/contour.h"

#include "geometry/builder.h"

#define THIN_SHARE 0.8
#define SLAB_CELLS 0.05
#define SMOOTHING_ROUNDS 4

typedef struct {
  const MtVoxelGrid *region;
  MtPaintFunc paint;
  gconstpointer data;

  float *shares;    /* By cell. */
  guint32 *numbers; /* By corner: that of its vertex, from 1. */
  GArray *vertices; /* MtVec3, in cells. */
  GArray *quads;    /* Four MtCorner each. */
  GArray *colours;
} Net;

double
mt_contour_get_share (const MtVoxelGrid *region, MtPlace place)
{
  const MtCell *cell = mt_voxel_grid_get_cell (region, place);
  const double share = mt_cell_get_share (cell);
  gboolean is_thin = cell && cell->is_reached && share < 0.5;

  for (int k = 0; is_thin && k < 27; k++) {
    const MtPlace near = { { place.at[0] + k % 3 - 1, place.at[1] + k / 3 % 3 - 1,
                             place.at[2] + k / 9 - 1 } };

    is_thin = mt_cell_get_share (mt_voxel_grid_get_cell (region, near)) < 0.5;
  }

  return is_thin ? THIN_SHARE : share;
}

static float *
find_shares (const MtVoxelGrid *region)
{
  float *shares = g_new0 (float, mt_voxel_grid_count_cells (region) + 1);

  for (gsize i = 0; i < mt_voxel_grid_count_cells (region); i++)
    shares[i] = (float) mt_contour_get_share (region, mt_voxel_grid_get_place (region, i));

  return shares;
}

static double
share_at (const Net *net, MtPlace place)
{
  const MtCell *cell = mt_voxel_grid_get_cell (net->region, place);

  return cell ? net->shares[cell - net->region->cells] : 0;
}

/* One of the eight cells around the lowest corner of the cell at @corner. */
static MtPlace
cell_around (MtPlace corner, int index)
{
  return (MtPlace){ { corner.at[0] - (index & 1), corner.at[1] - (index >> 1 & 1),
                      corner.at[2] - (index >> 2) } };
}

/* The mean of the points where the surface passes between two cells' middles. If it is square to
 * that line, their two shares say exactly where. */
static MtVec3
place_vertex (const Net *net, MtPlace corner, MtPlace *fullest)
{
  const gboolean is_flat = net->region->lattice.is_flat;
  MtVec3 sum = MT_VEC3_ZERO;
  int count = 0;

  *fullest = corner;

  for (int i = 0; i < 8; i++) {
    const MtPlace place = cell_around (corner, i);
    const double inner = share_at (net, place);
    const MtVec3 middle = { place.at[0] + 0.5, place.at[1] + 0.5, place.at[2] + 0.5 };

    *fullest = inner > share_at (net, *fullest) ? place : *fullest;

    for (int axis = 0; inner >= 0.5 && axis < (is_flat ? 2 : 3); axis++) {
      const double outer = share_at (net, cell_around (corner, i ^ 1 << axis));

      if (outer < 0.5) {
        sum = mt_vec3_add (sum, mt_vec3_step (middle, mt_vec3_unit (axis),
                                              (i >> axis & 1 ? 1 : -1) * (inner + outer - 0.5)));
        count++;
      }
    }
  }

  MtVec3 vertex =
    count > 0 ? mt_vec3_scale (sum, 1.0 / count) : mt_vec3 (corner.at[0], corner.at[1], 0);

  vertex.z = is_flat ? SLAB_CELLS * (corner.at[2] - 0.5) : vertex.z;
  return vertex;
}

static MtCorner
get_corner (const Net *net, MtPlace corner)
{
  const MtVoxelGrid *region = net->region;
  gsize index = 0;

  for (int i = 2; i >= 0; i--)
    index = index * (gsize) (region->size[i] + 1) + (gsize) (corner.at[i] - region->first.at[i]);

  if (net->numbers[index] == 0) {
    MtPlace fullest;
    const MtVec3 vertex = place_vertex (net, corner, &fullest);
    const MtColour colour = net->paint (fullest, net->data);

    g_array_append_val (net->colours, colour);
    net->numbers[index] = g_array_append_val (net->vertices, vertex)->len;
  }

  return (MtCorner){ .vertex = net->numbers[index] - 1,
                     .colour = g_array_index (net->colours, MtColour, net->numbers[index] - 1) };
}

static void
add_wall (const Net *net, MtPlace place, int side)
{
  const int axis = side / 2;
  const int outward = side % 2;

  for (int i = 0; i < 4; i++) {
    MtPlace corner = place;

    corner.at[axis] += outward;
    corner.at[(axis + 2 - outward) % 3] += i == 1 || i == 2;
    corner.at[(axis + 1 + outward) % 3] += i >= 2;
    g_array_append_vals (net->quads, (const MtCorner[]){ get_corner (net, corner) }, 1);
  }
}

/* Taubin's method: a step towards the neighbours' mean and a slightly longer one back, which takes
 * out the probes' noise and keeps the volume. */
static void
smooth (const Net *net)
{
  MtVec3 *vertices = (MtVec3 *) net->vertices->data;
  const MtCorner *corners = (const MtCorner *) net->quads->data;

  for (int round = 0; round < 2 * SMOOTHING_ROUNDS; round++) {
    g_autofree MtVec3 *sums = g_new0 (MtVec3, net->vertices->len);
    g_autofree guint8 *counts = g_new0 (guint8, net->vertices->len);

    for (guint i = 0; i < net->quads->len; i++) {
      const guint32 vertex = corners[i].vertex;

      sums[vertex] = mt_vec3_add (sums[vertex], vertices[corners[i - i % 4 + (i + 1) % 4].vertex]);
      counts[vertex]++;
    }

    for (guint i = 0; i < net->vertices->len; i++)
      vertices[i] = mt_vec3_mix (vertices[i], mt_vec3_scale (sums[i], 1.0 / counts[i]),
                                 round % 2 ? -0.68 : 0.65);
  }
}

static MtMesh *
build (const Net *net)
{
  const MtLattice *lattice = &net->region->lattice;
  const MtCorner *corners = (const MtCorner *) net->quads->data;
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();

  mt_mesh_builder_begin (builder,
                         mt_transform_compose (lattice->frame, mt_transform_scaling (mt_vec3_scale (
                                                                 MT_VEC3_ONE, lattice->cell))),
                         lattice->is_flat ? G_PI / 3 : G_PI);

  for (guint i = 0; i < net->vertices->len; i++)
    mt_mesh_builder_add_vertex (builder, g_array_index (net->vertices, MtVec3, i));

  for (guint i = 0; i < net->quads->len; i += 4) {
    mt_mesh_builder_add_face (builder, corners[i], corners[i + 1], corners[i + 2]);
    mt_mesh_builder_add_face (builder, corners[i], corners[i + 2], corners[i + 3]);
  }

  return mt_mesh_builder_finish (builder, NULL, NULL);
}

MtMesh *
mt_contour_new (const MtVoxelGrid *region, MtPaintFunc paint, gconstpointer data)
{
  g_autofree float *shares = find_shares (region);
  g_autofree guint32 *numbers =
    g_new0 (guint32, (gsize) (region->size[0] + 1) * (gsize) (region->size[1] + 1) *
                       (gsize) (region->size[2] + 1));
  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  g_autoptr (GArray) quads = g_array_new (FALSE, FALSE, sizeof (MtCorner));
  g_autoptr (GArray) colours = g_array_new (FALSE, FALSE, sizeof (MtColour));
  const Net net = { region, paint, data, shares, numbers, vertices, quads, colours };

  for (gsize i = 0; i < mt_voxel_grid_count_cells (region); i++)
    for (int side = 0; shares[i] >= 0.5 && side < 6; side++)
      if (share_at (&net, mt_place_beside (mt_voxel_grid_get_place (region, i), side)) < 0.5)
        add_wall (&net, mt_voxel_grid_get_place (region, i), side);

  if (!region->lattice.is_flat)
    smooth (&net);

  return build (&net);
}

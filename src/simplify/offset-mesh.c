/* Decimating the part itself would cut into it. So the surface half way to the limit is found on a
 * grid, and that is decimated for as long as it touches neither the part nor the limit. */
#include "simplify/offset-mesh.h"

#include "base/limits.h"
#include "base/tolerance.h"
#include "collision/query.h"
#include "geometry/contour.h"
#include "geometry/decimate.h"
#include "geometry/topology.h"

#define MOST_CELLS_ACROSS 120
#define TRIES 8

static MtColour
paint (MtPlace place, gconstpointer data)
{
  return MT_COLOUR_DEFAULT;
}

/* The hits of a cell tell how much of it is within @offset, which is its size too. */
static void
fill_row (const MtTrueSurface *surface, MtVoxelGrid *grid, gsize first, double offset)
{
  gboolean is_inside = FALSE;
  gboolean was_near = FALSE;

  for (gsize i = first; i < first + (gsize) grid->size[0]; i++) {
    const MtVec3 centre = mt_lattice_get_centre (&grid->lattice, mt_voxel_grid_get_place (grid, i));
    guint face;
    const double distance = mt_query_nearest (&surface->body, centre, 1.5 * offset, &face);

    if (was_near || isfinite (distance))
      is_inside = mt_true_surface_contains (surface, centre);
    was_near = isfinite (distance);

    const double share = is_inside ? 1 : CLAMP (1.5 - distance / offset, 0, 1);

    grid->cells[i].tried = MT_ALL_PROBES;
    grid->cells[i].hits = (guint8) ((1U << lround (MT_N_PROBES * share)) - 1);
  }
}

static MtMesh *
find_contour (const MtTrueSurface *surface, double offset, const MtProgress *progress)
{
  const MtLattice lattice = { .frame = MT_TRANSFORM_IDENTITY, .cell = offset };
  const MtBox room = mt_box_widen (surface->body.mesh->bounds, 2 * offset);
  g_autoptr (MtVoxelGrid) grid = mt_voxel_grid_new (lattice);

  if (!mt_voxel_grid_make_room (grid, mt_lattice_locate (&lattice, room.min),
                                mt_lattice_locate (&lattice, room.max)))
    return NULL;

  const gsize count = mt_voxel_grid_count_cells (grid);

  for (gsize first = 0; first < count; first += (gsize) grid->size[0]) {
    if (!mt_progress_report (progress, (guint) first, (guint) count))
      return NULL;
    fill_row (surface, grid, first, offset);
  }

  return mt_contour_new (grid, paint, NULL);
}

static gboolean
encloses (const MtMesh *mesh, const MtBody *part)
{
  const MtBody body = { mesh, MT_TRANSFORM_IDENTITY };
  const GArray *shells = mt_mesh_get_topology (part->mesh)->shell_faces;

  for (guint i = 0; i < shells->len; i++)
    if (!mt_query_contains (
          &body, mt_mesh_triangle (part->mesh, g_array_index (shells, guint32, i)).corners[0]))
      return FALSE;

  return !mt_query_within (&body, part, MT_TOUCH_TOLERANCE);
}

static void
round_vertices (MtMesh *mesh)
{
  for (MtVec3 *v = mesh->vertices; v < mesh->vertices + mesh->n_vertices; v++)
    *v = mt_vec3 (round (v->x * 1e4) / 1e4, round (v->y * 1e4) / 1e4, round (v->z * 1e4) / 1e4);
}

gboolean
mt_offset_mesh_can_stay (const MtTrueSurface *surface, double within)
{
  return within / 2 >= surface->solid->size / MOST_CELLS_ACROSS;
}

MtMesh *
mt_offset_mesh_new (const MtTrueSurface *surface, double within, const MtProgress *progress)
{
  const double offset = mt_max (within / 2, surface->solid->size / MOST_CELLS_ACROSS);
  g_autoptr (MtMesh) contour = find_contour (surface, offset, progress);

  if (contour)
    round_vertices (contour);

  for (int i = 0; contour && i < TRIES; i++) {
    g_autoptr (MtMesh) mesh = mt_mesh_decimate (contour, 0.7 * offset * pow (0.75, i));

    if (mesh->n_vertices <= MT_MAX_HULL_POINTS && encloses (mesh, &surface->body) &&
        mt_excess_is_mesh_within (surface, mesh, 2 * offset))
      return g_steal_pointer (&mesh);
  }

  return NULL;
}

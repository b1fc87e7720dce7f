#include "geometry/pieces/patches.h"

#include "geometry/topology.h"

typedef struct {
  const MtMesh *mesh;
  const MtTopology *topology;
  MtPatchFace *faces;
  guint8 *reached;
  GArray *patch; /* The faces of the one in hand, as guint32. */
} Flood;

/* @agrees says whether the neighbour is wound the same way round. */
static guint32
find_neighbour (const Flood *flood, guint32 face, int corner, gboolean *agrees)
{
  const MtTopology *topology = flood->topology;
  const guint32 from = mt_topology_vertex (topology, flood->mesh, face, corner);
  const guint32 to = mt_topology_vertex (topology, flood->mesh, face, corner + 1);
  const guint32 end = mt_topology_quieter_end (topology, from, to);
  guint32 found = MT_NO_FACE;

  for (guint32 i = topology->fan_starts[end]; i < topology->fan_starts[end + 1]; i++) {
    const guint32 other = topology->fan_faces[i];
    const int direction = mt_topology_edge_direction (topology, flood->mesh, other, from, to);

    if (other == face || direction == 0)
      continue;
    if (found != MT_NO_FACE)
      return MT_NO_FACE;

    found = other;
    *agrees = direction < 0;
  }

  return found;
}

/* Gathers the patch of @start, wound like it. Returns whether it is sealed. */
static gboolean
flood_patch (Flood *flood, guint32 start)
{
  gboolean sealed = TRUE;

  g_array_set_size (flood->patch, 0);
  g_array_append_val (flood->patch, start);
  flood->reached[start] = TRUE;

  for (guint i = 0; i < flood->patch->len; i++) {
    const guint32 face = g_array_index (flood->patch, guint32, i);

    for (int k = 0; k < 3; k++) {
      gboolean agrees = TRUE;
      const guint32 next = find_neighbour (flood, face, k, &agrees);

      flood->faces[face].neighbours[k] = next;
      sealed = sealed && next != MT_NO_FACE;
      if (next == MT_NO_FACE || flood->reached[next])
        continue;

      flood->reached[next] = TRUE;
      flood->faces[next].reversed = flood->faces[face].reversed ^ !agrees;
      g_array_append_val (flood->patch, next);
    }
  }

  return sealed;
}

/* Turns a sealed patch outward, and any other the way that most of its area was. Returns six times
 * the volume of the cone from the mesh's middle. */
static double
turn_patch (Flood *flood, gboolean sealed)
{
  const guint32 *patch = (const guint32 *) flood->patch->data;
  const MtVec3 apex = mt_box_centre (flood->mesh->bounds);
  double volume = 0;
  double area = 0;

  for (guint i = 0; i < flood->patch->len; i++) {
    const MtTriangle triangle = mt_mesh_triangle (flood->mesh, patch[i]);
    const double sign = flood->faces[patch[i]].reversed ? -1 : 1;

    area += sign * mt_triangle_area (&triangle);
    volume +=
      sign * mt_vec3_dot (mt_triangle_cross (&triangle), mt_vec3_sub (triangle.corners[0], apex));
  }

  const gboolean turn = (sealed ? volume : area) < 0;

  for (guint i = 0; i < flood->patch->len; i++) {
    flood->faces[patch[i]].reversed ^= turn;
    flood->faces[patch[i]].sealed = sealed;
  }

  return turn ? -volume : volume;
}

MtPatchFace *
mt_patches_find (const MtMesh *mesh)
{
  g_autofree guint8 *reached = g_new0 (guint8, mesh->n_faces);
  g_autoptr (GArray) patch = g_array_new (FALSE, FALSE, sizeof (guint32));
  MtPatchFace *faces = g_new0 (MtPatchFace, mesh->n_faces);
  Flood flood = { mesh, mt_mesh_get_topology (mesh), faces, reached, patch };
  double open_volume = 0;

  for (guint32 face = 0; face < mesh->n_faces; face++) {
    if (reached[face])
      continue;

    const gboolean sealed = flood_patch (&flood, face);
    const double volume = turn_patch (&flood, sealed);

    open_volume += sealed ? 0 : volume;
  }

  /* Open patches enclose something only together, so they turn together. */
  for (guint32 face = 0; face < mesh->n_faces; face++)
    faces[face].reversed ^= !faces[face].sealed && open_volume < 0;

  return faces;
}

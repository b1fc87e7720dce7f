/* Sums the signed tetrahedra between each face and one point. */
#include "geometry/volume.h"

#include "base/sets.h"
#include "geometry/topology.h"

/* An open mesh that encloses less than this, in millimetres times its area, is a sheet. */
#define THINNEST 0.01

/* About @origin. */
typedef struct {
  MtVec3 origin;
  double volume;
  MtVec3 moment;
  MtTensor inertia;
} Sums;

typedef struct {
  const MtMesh *mesh;
  guint first;
  guint end;
} Faces;

/* An edge with no face on its other side. */
typedef struct {
  guint32 from;
  guint32 to;
  double weight;
} Rim;

/* Adds the tetrahedron with the origin or, with three @corners, the triangle itself. */
static void
add_simplex (Sums *sums, const MtTriangle *triangle, double volume, int corners)
{
  MtVec3 total = MT_VEC3_ZERO;
  MtTensor spread = { 0 };

  for (int i = 0; i < 3; i++) {
    const MtVec3 corner = mt_vec3_sub (triangle->corners[i], sums->origin);

    total = mt_vec3_add (total, corner);
    spread = mt_tensor_add (spread, mt_tensor_of_point (corner));
  }

  sums->volume += volume;
  sums->moment = mt_vec3_step (sums->moment, total, volume / corners);
  sums->inertia = mt_tensor_add (
    sums->inertia, mt_tensor_scale (mt_tensor_add (spread, mt_tensor_of_point (total)),
                                    volume / (corners * (corners + 1))));
}

static void
add_cone (Sums *sums, const MtTriangle *triangle, double weight)
{
  add_simplex (
    sums, triangle,
    weight *
      mt_vec3_dot (mt_vec3_sub (triangle->corners[0], sums->origin), mt_triangle_cross (triangle)) /
      6,
    4);
}

static void
add_sheet (Sums *sums, const MtTriangle *triangle)
{
  const double volume = mt_triangle_area (triangle) * MT_SHEET_THICKNESS;

  add_simplex (sums, triangle, volume, 3);
  sums->inertia = mt_tensor_add (
    sums->inertia, mt_tensor_scale (mt_tensor_of_point (mt_triangle_normal (triangle)),
                                    volume * MT_SHEET_THICKNESS * MT_SHEET_THICKNESS / 12));
}

static MtMass
finish (const Sums *sums)
{
  if (sums->volume == 0)
    return (MtMass){ .centre = sums->origin };

  const MtVec3 offset = mt_vec3_scale (sums->moment, 1 / sums->volume);
  const MtTensor inertia =
    mt_tensor_add (sums->inertia, mt_tensor_scale (mt_tensor_of_point (offset), -sums->volume));

  return (MtMass){ fabs (sums->volume), mt_vec3_add (sums->origin, offset),
                   mt_tensor_scale (inertia, copysign (1, sums->volume)) };
}

/* Where several faces run the same way along an edge, they share its excess among them. */
static void
offer_rim (GArray *rims, Faces faces, const MtTopology *topology, guint32 from, guint32 to)
{
  const guint32 end = mt_topology_quieter_end (topology, from, to);
  int along = 0;
  int against = 0;

  for (guint32 i = topology->fan_starts[end]; i < topology->fan_starts[end + 1]; i++) {
    const guint32 face = topology->fan_faces[i];
    const int direction = face >= faces.first && face < faces.end
                            ? mt_topology_edge_direction (topology, faces.mesh, face, from, to)
                            : 0;

    along += direction > 0;
    against += direction < 0;
  }

  if (along > against)
    g_array_append_vals (rims, &(Rim){ from, to, (double) (along - against) / along }, 1);
}

static GArray *
list_rims (Faces faces)
{
  const MtTopology *topology = mt_mesh_get_topology (faces.mesh);
  GArray *rims = g_array_new (FALSE, FALSE, sizeof (Rim));

  for (guint face = faces.first; face < faces.end && !topology->closed; face++) {
    const guint32 v[] = { mt_topology_vertex (topology, faces.mesh, face, 0),
                          mt_topology_vertex (topology, faces.mesh, face, 1),
                          mt_topology_vertex (topology, faces.mesh, face, 2) };

    for (int k = 0; k < 3 && v[0] != v[1] && v[1] != v[2] && v[2] != v[0]; k++)
      offer_rim (rims, faces, topology, v[k], v[(k + 1) % 3]);
  }

  return rims;
}

/* Rims that share a vertex belong to one hole. */
static void
add_caps (Sums *sums, const MtMesh *mesh, const GArray *rims)
{
  const Rim *all = (const Rim *) rims->data;
  g_autofree guint32 *leaders = mt_sets_new (mesh->n_vertices);
  g_autofree MtMass *holes = g_new0 (MtMass, mesh->n_vertices);

  for (guint i = 0; i < rims->len; i++)
    mt_sets_unite (leaders, all[i].from, all[i].to);

  for (guint i = 0; i < rims->len; i++) {
    const MtVec3 from = mesh->vertices[all[i].from];
    const MtVec3 to = mesh->vertices[all[i].to];
    MtMass *hole = &holes[mt_sets_find (leaders, all[i].from)];

    *hole = mt_mass_join (*hole, (MtMass){ .mass = mt_vec3_distance (from, to),
                                           .centre = mt_vec3_mix (from, to, 0.5) });
  }

  for (guint i = 0; i < rims->len; i++)
    add_cone (sums,
              &(MtTriangle){ { mesh->vertices[all[i].to], mesh->vertices[all[i].from],
                               holes[mt_sets_find (leaders, all[i].from)].centre } },
              all[i].weight);
}

static MtVolume
measure (Faces faces)
{
  g_autoptr (GArray) rims = list_rims (faces);
  Sums solid = { .origin = mt_box_centre (faces.mesh->bounds) };
  Sums sheet = solid;

  for (guint face = faces.first; face < faces.end; face++) {
    const MtTriangle triangle = mt_mesh_triangle (faces.mesh, face);

    add_cone (&solid, &triangle, 1);
    add_sheet (&sheet, &triangle);
  }
  if (rims->len > 0)
    add_caps (&solid, faces.mesh, rims);

  const MtMass body = finish (&solid);

  if (body.mass > (rims->len > 0 ? THINNEST : 1e-9) * sheet.volume / MT_SHEET_THICKNESS &&
      mt_tensor_is_possible (body.inertia))
    return (MtVolume){ body, rims->len > 0 ? MT_VOLUME_CAPPED : MT_VOLUME_EXACT };
  return (MtVolume){ finish (&sheet), MT_VOLUME_SHEET };
}

static gpointer
volumes_new (const MtMesh *mesh)
{
  const MtMeshRun *runs = (const MtMeshRun *) mesh->runs->data;
  MtVolume *volumes = g_new0 (MtVolume, mesh->runs->len);

  for (guint i = 0; i < mesh->runs->len; i++)
    volumes[i] = measure ((Faces){
      mesh, runs[i].first_face, i + 1 < mesh->runs->len ? runs[i + 1].first_face : mesh->n_faces });

  return volumes;
}

const MtVolume *
mt_mesh_get_volumes (const MtMesh *mesh)
{
  return mt_mesh_derive (mesh, MT_MESH_SLOT_VOLUMES, volumes_new, g_free);
}

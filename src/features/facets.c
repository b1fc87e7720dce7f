#include "features/facets.h"

#include "base/memory.h"
#include "geometry/topology.h"

/* Single precision and text of seven digits both keep a coordinate to this share of its size. */
#define PRECISION 1e-6

/* A decimal grid coarser than this share of the mesh's size is the designer's, not rounding. */
#define COARSEST_GRID 3e-4

/* Normals this close are the same, however exact the triangles. */
#define FLAT_ANGLE 5e-4

/* A triangle whose normal may be off by this angle is a sliver. */
#define SLIVER_DOUBT 0.25

/* How many faces around a vertex are searched, so that a pile of copies takes linear time. */
#define WIDEST_FAN 256

#define N_GRADES 24
#define NO_FACE G_MAXUINT32

typedef struct {
  guint32 corners[3]; /* Welded. */
  guint32 beyond[3];  /* The face across the edge from each corner to the next, or NO_FACE. */
  float normal[3];
  float doubt; /* The angle by which rounding may have turned the normal, up to 2. */
} Face;

static gboolean
lies_on_grid (const MtMesh *mesh, double step)
{
  for (guint i = 0; i < mesh->n_vertices; i++)
    for (int k = 0; k < 3; k++) {
      const double steps = mt_vec3_get (mesh->vertices[i], k) / step;

      if (fabs (steps - rint (steps)) > 0.1)
        return FALSE;
    }

  return TRUE;
}

/* Text formats often keep a fixed number of decimals, which shows as a grid. */
static double
find_noise (const MtMesh *mesh)
{
  const MtVec3 reach = mt_vec3_max (mt_vec3_abs (mesh->bounds.min), mt_vec3_abs (mesh->bounds.max));
  const double least = PRECISION * mt_vec3_largest (reach);
  double step = pow (10, floor (log10 (COARSEST_GRID * mt_box_diagonal (mesh->bounds))));

  while (step > least && !lies_on_grid (mesh, step))
    step /= 10;

  return mt_max (step, least);
}

static inline MtVec3
normal_of (const Face *face)
{
  return mt_vec3 (face->normal[0], face->normal[1], face->normal[2]);
}

static inline gboolean
is_collapsed (const Face *face)
{
  const guint32 *at = face->corners;

  return at[0] == at[1] || at[1] == at[2] || at[2] == at[0];
}

static inline MtTriangle
triangle_of (const Face *face, const MtMesh *mesh)
{
  return (MtTriangle){ { mesh->vertices[face->corners[0]], mesh->vertices[face->corners[1]],
                         mesh->vertices[face->corners[2]] } };
}

static Face *
list_faces (const MtMesh *mesh, const MtTopology *topology, double noise)
{
  Face *faces = mt_new_large (Face, mesh->n_faces);

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);
    const MtVec3 cross = mt_triangle_cross (&triangle);
    const MtVec3 normal = mt_vec3_normalize (cross);
    const double size = mt_vec3_length (cross);
    double longest = 0;

    for (int k = 0; k < 3; k++) {
      const MtVec3 edge = mt_triangle_edge (&triangle, k);

      longest = mt_max (longest, mt_vec3_dot (edge, edge));
      faces[i].corners[k] = mt_topology_vertex (topology, mesh, i, k);
      faces[i].beyond[k] = NO_FACE;
      faces[i].normal[k] = (float) mt_vec3_get (normal, k);
    }

    faces[i].doubt = size > 0 ? (float) mt_min (2 * noise * sqrt (longest) / size, 2) : 2;
  }

  return faces;
}

/* The corner from which @face runs along the edge, or -1. */
static inline int
find_edge (const Face *face, guint32 from, guint32 to)
{
  const guint32 *at = face->corners;

  return at[0] == from && at[1] == to   ? 0
         : at[1] == from && at[2] == to ? 1
         : at[2] == from && at[0] == to ? 2
                                        : -1;
}

/* Where bodies touch, an edge has several faces: the one that goes on straightest is taken. */
static void
link_edge (Face *faces, const MtTopology *topology, guint32 index, int corner)
{
  Face *face = &faces[index];
  const guint32 from = face->corners[corner];
  const guint32 to = face->corners[(corner + 1) % 3];
  const guint32 end = mt_topology_quieter_end (topology, from, to);
  const guint32 first = topology->fan_starts[end];
  guint32 *way_back = NULL;
  double straightest = -2;
  guint count = 0;

  for (guint32 i = first; i < MIN (topology->fan_starts[end + 1], first + WIDEST_FAN); i++) {
    Face *other = &faces[topology->fan_faces[i]];
    const int edge = find_edge (other, to, from);

    if (edge < 0 || is_collapsed (other))
      continue;

    const double cosine = mt_vec3_dot (normal_of (face), normal_of (other));

    if (cosine > straightest) {
      straightest = cosine;
      face->beyond[corner] = topology->fan_faces[i];
      way_back = &other->beyond[edge];
    }

    count++;
  }

  if (count == 1 && way_back && *way_back == NO_FACE)
    *way_back = index;
}

/* A face with an edge that starts at the welded vertex @end, or if not @leaving stops there, and
 * lies along the way from there to @far. */
static guint32
find_overlap (const MtFacets *facets, const Face *faces, guint32 end, guint32 far, gboolean leaving)
{
  const MtTopology *topology = mt_mesh_get_topology (facets->mesh);
  const MtVec3 *vertices = facets->mesh->vertices;
  const MtVec3 way = mt_vec3_sub (vertices[far], vertices[end]);
  const guint32 first = topology->fan_starts[end];

  for (guint32 i = first; i < MIN (topology->fan_starts[end + 1], first + WIDEST_FAN); i++) {
    const Face *face = &faces[topology->fan_faces[i]];
    const int at = face->corners[0] == end ? 0 : face->corners[1] == end ? 1 : 2;
    const MtVec3 edge =
      mt_vec3_sub (vertices[face->corners[(at + (leaving ? 1 : 2)) % 3]], vertices[end]);

    if (face->doubt < SLIVER_DOUBT && mt_vec3_dot (edge, way) > 0 &&
        mt_vec3_length (mt_vec3_cross (edge, way)) <
          facets->noise * mt_max (mt_vec3_length (edge), mt_vec3_length (way)))
      return topology->fan_faces[i];
  }

  return NO_FACE;
}

/* Some programs cut an edge on one side only, so that it has no partner but shares an end. */
static void
link_cut_edge (const MtFacets *facets, Face *faces, guint32 index, int corner)
{
  const guint32 from = faces[index].corners[corner];
  const guint32 to = faces[index].corners[(corner + 1) % 3];
  const guint32 other = find_overlap (facets, faces, to, from, TRUE);

  faces[index].beyond[corner] =
    other != NO_FACE ? other : find_overlap (facets, faces, from, to, FALSE);
}

static void
link_faces (const MtFacets *facets, Face *faces, const MtTopology *topology)
{
  for (guint32 i = 0; i < facets->mesh->n_faces; i++)
    for (int k = 0; k < 3 && !is_collapsed (&faces[i]); k++) {
      if (faces[i].beyond[k] == NO_FACE)
        link_edge (faces, topology, i, k);
      if (faces[i].beyond[k] == NO_FACE)
        link_cut_edge (facets, faces, i, k);
    }
}

static inline int
grade (const Face *face)
{
  return CLAMP (ilogbf (face->doubt), 2 - N_GRADES, 1) + N_GRADES - 2;
}

/* A counting sort, with the surest normals first. */
static guint32 *
sort_faces (const Face *faces, guint count)
{
  guint32 *order = mt_new_large (guint32, count);
  guint starts[N_GRADES + 1] = { 0 };

  for (guint i = 0; i < count; i++)
    starts[grade (&faces[i]) + 1]++;
  for (int i = 0; i < N_GRADES; i++)
    starts[i + 1] += starts[i];
  for (guint32 i = 0; i < count; i++)
    order[starts[grade (&faces[i])]++] = i;

  return order;
}

static inline gboolean
is_coplanar (const Face *seed, const Face *face)
{
  const MtVec3 turn = mt_vec3_sub (normal_of (seed), normal_of (face));
  const double limit = FLAT_ANGLE + seed->doubt + face->doubt;

  return mt_vec3_dot (turn, turn) <= limit * limit;
}

/* Adds the facet around @seed, whose borders start at @borders and for now name faces. Each face is
 * compared with the seed, so that a slow curve cannot creep in. @queue is room to work in. */
static const MtFacet *
add_facet (MtFacets *facets, const Face *faces, guint32 seed, MtBorder *borders, guint32 *queue)
{
  const guint32 index = facets->count++;
  MtFacet *facet = &facets->items[index];
  MtVec3 cross = MT_VEC3_ZERO;
  guint length = 0;

  facets->of_face[queue[length++] = seed] = index;
  for (guint i = 0; i < length; i++) {
    const Face *face = &faces[queue[i]];
    const MtTriangle triangle = triangle_of (face, facets->mesh);

    cross = mt_vec3_add (cross, mt_triangle_cross (&triangle));
    for (int k = 0; k < 3; k++) {
      const guint32 other = face->beyond[k];

      if (other != NO_FACE && facets->of_face[other] == MT_NO_FACET &&
          is_coplanar (&faces[seed], &faces[other]))
        facets->of_face[queue[length++] = other] = index;
      else if (other == NO_FACE || facets->of_face[other] != index)
        borders[facet->n_borders++] =
          (MtBorder){ face->corners[k], face->corners[(k + 1) % 3], other, -1 };
    }
  }

  facet->normal = mt_vec3_normalize (cross);
  facet->area = mt_vec3_length (cross) / 2;
  facet->borders = borders;
  facet->sliver = faces[seed].doubt > SLIVER_DOUBT;
  return facet;
}

static void
gather_facets (MtFacets *facets, const Face *faces)
{
  const guint count = facets->mesh->n_faces;
  g_autofree guint32 *order = sort_faces (faces, count);
  g_autofree guint32 *queue = g_new (guint32, count);
  MtBorder *borders = facets->borders;

  for (guint i = 0; i < count; i++)
    facets->of_face[i] = MT_NO_FACET;

  for (guint i = 0; i < count; i++)
    if (facets->of_face[order[i]] == MT_NO_FACET && !is_collapsed (&faces[order[i]]))
      borders += add_facet (facets, faces, order[i], borders, queue)->n_borders;
}

static void
link_facets (MtFacets *facets)
{
  MtBorder *border = facets->borders;

  for (guint i = 0; i < facets->count; i++)
    for (guint k = 0; k < facets->items[i].n_borders; k++, border++)
      if (border->beyond != NO_FACE) {
        border->beyond = facets->of_face[border->beyond];
        border->cosine =
          (float) mt_vec3_dot (facets->items[i].normal, facets->items[border->beyond].normal);
      }
}

MtFacets *
mt_facets_new (const MtMesh *mesh)
{
  const MtTopology *topology = mt_mesh_get_topology (mesh);
  MtFacets *facets = g_new (MtFacets, 1);

  *facets = (MtFacets){ .mesh = mesh,
                        .noise = find_noise (mesh),
                        .items = mt_new_large (MtFacet, mesh->n_faces),
                        .of_face = mt_new_large (guint32, mesh->n_faces),
                        .borders = mt_new_large (MtBorder, (gsize) 3 * mesh->n_faces) };

  g_autofree Face *faces = list_faces (mesh, topology, facets->noise);

  link_faces (facets, faces, topology);
  gather_facets (facets, faces);
  link_facets (facets);

  if (topology->closed && mt_mesh_volume (mesh) < 0)
    for (guint i = 0; i < facets->count; i++)
      facets->items[i].normal = mt_vec3_scale (facets->items[i].normal, -1);

  return facets;
}

void
mt_facets_free (MtFacets *facets)
{
  g_free (facets->items);
  g_free (facets->of_face);
  g_free (facets->borders);
  g_free (facets);
}

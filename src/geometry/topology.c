#include "geometry/topology.h"

#include "base/memory.h"
#include "geometry/hash.h"

/* How many vertices ahead welding asks for a slot of its table, which is too large for a cache. */
#define LOOK_AHEAD 16

static inline guint64
to_bits (double value)
{
  /* Adding zero turns -0 into +0. */
  const union {
    double value;
    guint64 bits;
  } both = { value + 0.0 };

  return both.bits;
}

static inline guint32
hash_position (MtVec3 p)
{
  return (guint32) mt_hash_mix (mt_hash_mix (mt_hash_mix (to_bits (p.x)) ^ to_bits (p.y)) ^
                                to_bits (p.z));
}

/* Open addressing. A slot holds a vertex, from 1, and in the bits above that some of its hash, so
 * that a vertex is seldom fetched in vain. */
static guint32 *
weld (const MtMesh *mesh)
{
  const guint count = mesh->n_vertices;
  const guint32 mask = G_MAXUINT32 >> (32 - g_bit_storage (count + count / 2));
  g_autofree guint32 *slots = mt_new_large (guint32, (gsize) mask + 1);
  guint32 *welded = mt_new_large (guint32, count);

  /* Until its turn comes, a vertex's entry holds its hash. */
  for (guint i = 0; i < count; i++)
    welded[i] = hash_position (mesh->vertices[i]);

  for (guint i = 0; i < count; i++) {
    const guint32 tag = welded[i] & ~mask;
    guint32 at = welded[i] & mask;

    __builtin_prefetch (&slots[welded[MIN (i + LOOK_AHEAD, count - 1)] & mask]);
    while (slots[at] != 0 &&
           ((slots[at] & ~mask) != tag ||
            !mt_vec3_equal (mesh->vertices[(slots[at] & mask) - 1], mesh->vertices[i])))
      at = (at + 1) & mask;

    if (slots[at] == 0)
      slots[at] = tag | (i + 1);
    welded[i] = (slots[at] & mask) - 1;
  }

  return welded;
}

/* A face's welded vertices. The passes below read these, which are a fifth of the faces' size. */
typedef struct {
  guint32 at[3];
} Triple;

static Triple *
list_triples (const MtTopology *topology, const MtMesh *mesh)
{
  Triple *triples = mt_new_large (Triple, mesh->n_faces);

  for (guint face = 0; face < mesh->n_faces; face++)
    for (int k = 0; k < 3; k++)
      triples[face].at[k] = topology->welded[mesh->faces[face].corners[k].vertex];

  return triples;
}

/* A counting sort of the corners by their vertex. */
static void
gather_fans (MtTopology *topology, const MtMesh *mesh, const Triple *triples)
{
  guint32 *starts = topology->fan_starts = mt_new_large (guint32, mesh->n_vertices + 1);
  guint32 *faces = topology->fan_faces = mt_new_large (guint32, (gsize) 3 * mesh->n_faces);

  for (guint face = 0; face < mesh->n_faces; face++)
    for (int k = 0; k < 3; k++)
      starts[triples[face].at[k]]++;

  for (guint i = 0; i < mesh->n_vertices; i++)
    starts[i + 1] += starts[i];

  for (guint face = 0; face < mesh->n_faces; face++)
    for (int k = 0; k < 3; k++)
      faces[--starts[triples[face].at[k]]] = face;
}

int
mt_topology_edge_direction (const MtTopology *topology, const MtMesh *mesh, guint face,
                            guint32 from, guint32 to)
{
  int direction = 0;

  for (int k = 0; k < 3; k++) {
    const guint32 a = mt_topology_vertex (topology, mesh, face, k);
    const guint32 b = mt_topology_vertex (topology, mesh, face, k + 1);

    direction += (a == from && b == to) - (a == to && b == from);
  }

  return direction;
}

/* This needs no search for an edge's partner. An open mesh balances by a chance of 1 in 2^64. */
static gboolean
is_closed (const Triple *triples, guint count)
{
  guint64 balance = 0;

  for (guint face = 0; face < count; face++) {
    const guint32 *at = triples[face].at;

    balance +=
      mt_hash_edge (at[0], at[1]) + mt_hash_edge (at[1], at[2]) + mt_hash_edge (at[2], at[0]);
  }

  return balance == 0;
}

static inline guint32
find_leader (guint32 *leaders, guint32 vertex)
{
  while (leaders[vertex] != vertex)
    vertex = leaders[vertex] = leaders[leaders[vertex]];

  return vertex;
}

/* Disjoint sets of the vertices that faces join, each led by its lowest. */
static guint32 *
join_vertices (const MtMesh *mesh, const Triple *triples)
{
  guint32 *leaders = mt_new_large (guint32, mesh->n_vertices);

  for (guint i = 0; i < mesh->n_vertices; i++)
    leaders[i] = i;

  for (guint face = 0; face < mesh->n_faces; face++) {
    const guint32 a = find_leader (leaders, triples[face].at[0]);
    const guint32 b = find_leader (leaders, triples[face].at[1]);
    const guint32 c = find_leader (leaders, triples[face].at[2]);

    leaders[a] = leaders[b] = leaders[c] = MIN (a, MIN (b, c));
  }

  return leaders;
}

static GArray *
find_shell_faces (const MtMesh *mesh, const Triple *triples)
{
  g_autofree guint32 *leaders = join_vertices (mesh, triples);
  g_autofree guint32 *shells = mt_new_large (guint32, mesh->n_vertices); /* By leader, from 1. */
  g_autoptr (GArray) areas = g_array_new (FALSE, FALSE, sizeof (double));
  GArray *faces = g_array_new (FALSE, FALSE, sizeof (guint32));
  const MtVec3 *points = mesh->vertices;

  for (guint32 face = 0; face < mesh->n_faces; face++) {
    const guint32 *at = triples[face].at;
    const double area =
      mt_triangle_area (&(MtTriangle){ { points[at[0]], points[at[1]], points[at[2]] } });
    guint32 *shell = &shells[find_leader (leaders, at[0])];

    if (*shell == 0) {
      g_array_append_val (areas, area);
      *shell = g_array_append_val (faces, face)->len;
    } else if (area > g_array_index (areas, double, *shell - 1)) {
      g_array_index (areas, double, *shell - 1) = area;
      g_array_index (faces, guint32, *shell - 1) = face;
    }
  }

  return faces;
}

static gpointer
topology_new (const MtMesh *mesh)
{
  MtTopology *topology = g_new0 (MtTopology, 1);

  topology->welded = weld (mesh);

  g_autofree Triple *triples = list_triples (topology, mesh);

  topology->shell_faces = find_shell_faces (mesh, triples);
  topology->closed = is_closed (triples, mesh->n_faces);
  gather_fans (topology, mesh, triples);

  return topology;
}

static void
topology_free (gpointer data)
{
  MtTopology *topology = data;

  g_free (topology->welded);
  g_free (topology->fan_starts);
  g_free (topology->fan_faces);
  g_array_unref (topology->shell_faces);
  g_free (topology);
}

const MtTopology *
mt_mesh_get_topology (const MtMesh *mesh)
{
  return mt_mesh_derive (mesh, MT_MESH_SLOT_TOPOLOGY, topology_new, topology_free);
}

GArray *
mt_mesh_list_points (const MtMesh *mesh)
{
  const MtTopology *topology = mt_mesh_get_topology (mesh);
  GArray *points = g_array_new (FALSE, FALSE, sizeof (MtVec3));

  for (guint i = 0; i < mesh->n_vertices; i++)
    if (topology->fan_starts[i + 1] > topology->fan_starts[i])
      g_array_append_val (points, mesh->vertices[i]);

  return points;
}

#include "geometry/topology.h"

static guint
hash_position (gconstpointer key)
{
  guint64 hash = 0;

  for (int i = 0; i < 3; i++) {
    /* Adding zero turns -0 into +0. */
    const union {
      double value;
      guint64 bits;
    } component = { mt_vec3_get (*(const MtVec3 *) key, i) + 0.0 };

    hash = (hash ^ component.bits ^ component.bits >> 32) * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15);
  }

  return (guint) (hash >> 32);
}

static gboolean
positions_equal (gconstpointer a, gconstpointer b)
{
  return mt_vec3_equal (*(const MtVec3 *) a, *(const MtVec3 *) b);
}

static void
weld (MtTopology *topology, const MtMesh *mesh)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (hash_position, positions_equal);

  topology->welded = g_new0 (guint32, mesh->n_vertices);
  for (guint i = 0; i < mesh->n_vertices; i++) {
    const MtVec3 *first = g_hash_table_lookup (seen, &mesh->vertices[i]);

    if (!first)
      g_hash_table_add (seen, &mesh->vertices[i]);
    topology->welded[i] = first ? (guint32) (first - mesh->vertices) : i;
  }
}

/* A counting sort of the corners by their vertex. */
static void
gather_fans (MtTopology *topology, const MtMesh *mesh)
{
  topology->fan_starts = g_new0 (guint32, mesh->n_vertices + 1);
  topology->fan_faces = g_new0 (guint32, (gsize) 3 * mesh->n_faces);

  for (guint face = 0; face < mesh->n_faces; face++)
    for (int k = 0; k < 3; k++)
      topology->fan_starts[mt_topology_vertex (topology, mesh, face, k)]++;

  for (guint i = 0; i < mesh->n_vertices; i++)
    topology->fan_starts[i + 1] += topology->fan_starts[i];

  for (guint face = 0; face < mesh->n_faces; face++)
    for (int k = 0; k < 3; k++)
      topology->fan_faces[--topology->fan_starts[mt_topology_vertex (topology, mesh, face, k)]] =
        face;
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

static gboolean
is_closed (const MtTopology *topology, const MtMesh *mesh)
{
  for (guint face = 0; face < mesh->n_faces; face++) {
    for (int k = 0; k < 3; k++) {
      const guint32 from = mt_topology_vertex (topology, mesh, face, k);
      const guint32 to = mt_topology_vertex (topology, mesh, face, k + 1);
      const guint32 end = mt_topology_quieter_end (topology, from, to);
      int balance = 0;

      for (guint32 i = topology->fan_starts[end]; i < topology->fan_starts[end + 1]; i++)
        balance += mt_topology_edge_direction (topology, mesh, topology->fan_faces[i], from, to);

      if (balance != 0)
        return FALSE;
    }
  }

  return TRUE;
}

/* Floods the shell of @start, marking its vertices in @reached, and returns its largest face. */
static guint32
flood_shell (const MtTopology *topology, const MtMesh *mesh, guint32 start, guint8 *reached,
             guint32 *stack)
{
  guint32 largest = topology->fan_faces[topology->fan_starts[start]];
  double largest_area = 0;
  guint depth = 0;

  reached[start] = TRUE;
  stack[depth++] = start;

  while (depth > 0) {
    const guint32 vertex = stack[--depth];

    for (guint32 i = topology->fan_starts[vertex]; i < topology->fan_starts[vertex + 1]; i++) {
      const guint32 face = topology->fan_faces[i];
      const MtTriangle triangle = mt_mesh_triangle (mesh, face);
      const double area = mt_triangle_area (&triangle);

      if (area > largest_area) {
        largest_area = area;
        largest = face;
      }

      for (int k = 0; k < 3; k++) {
        const guint32 next = mt_topology_vertex (topology, mesh, face, k);

        if (!reached[next])
          stack[depth++] = next;
        reached[next] = TRUE;
      }
    }
  }

  return largest;
}

static void
find_shells (MtTopology *topology, const MtMesh *mesh)
{
  g_autofree guint8 *reached = g_new0 (guint8, mesh->n_vertices);
  g_autofree guint32 *stack = g_new (guint32, mesh->n_vertices);

  topology->shell_faces = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint face = 0; face < mesh->n_faces; face++) {
    const guint32 start = mt_topology_vertex (topology, mesh, face, 0);

    if (!reached[start]) {
      const guint32 largest = flood_shell (topology, mesh, start, reached, stack);

      g_array_append_val (topology->shell_faces, largest);
    }
  }
}

static gpointer
topology_new (const MtMesh *mesh)
{
  MtTopology *topology = g_new0 (MtTopology, 1);

  weld (topology, mesh);
  gather_fans (topology, mesh);
  find_shells (topology, mesh);
  topology->closed = is_closed (topology, mesh);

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

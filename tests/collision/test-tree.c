/* What the builder promises, and searches of trees too deep to check pair by pair. */
#include "collision/kernel/kernel.h"
#include "collision/query.h"
#include "support/awkward.h"
#include "support/check.h"
#include "support/random.h"
#include "support/solids.h"

#define FACES 3000
#define MOST_BYTES_A_TRIANGLE 100
#define MOST_DEPTH 30

typedef struct {
  const MtMesh *mesh;
  const MtTree *tree;
  MtTreeSlot path[MOST_DEPTH];
  guint8 *met; /* How often, for each face. */
} Tour;

/* A box may use up half of the noise that the searches allow for. */
static void
check_holds (const MtTree *tree, MtTreeSlot slot, MtVec3 point)
{
  const MtTreeNode *node = &tree->nodes[slot / MT_LANES];
  const int lane = (int) (slot % MT_LANES);
  const MtVec3 apart =
    mt_vec3_sub (mt_vec3_sub (point, tree->middle), mt_lanes3_get (&node->centre, lane));

  for (int i = 0; i < 3; i++)
    g_assert_cmpfloat (fabs (mt_vec3_dot (apart, mt_lanes3_get (&node->axes[i], lane))), <=,
                       node->half_size[i][lane] + 5e-7 * tree->radius);
}

static void
visit (Tour *tour, MtTreeSlot slot, int depth)
{
  const gint32 child = mt_tree_child (tour->tree, slot);

  g_assert_cmpint (depth, <, MOST_DEPTH);
  tour->path[depth] = slot;

  if (child >= 0) {
    for (MtLaneSet used = mt_tree_node_used (&tour->tree->nodes[child]); used;)
      visit (tour, (MtTreeSlot) (child * MT_LANES + mt_lanes_take (&used)), depth + 1);
    return;
  }

  for (int i = 0; i < mt_tree_leaf_count (&tour->tree->leaves[~child]); i++) {
    const guint32 face = tour->tree->leaves[~child].faces[i];

    tour->met[face]++;
    for (int k = 0; k < 3 * (depth + 1); k++)
      check_holds (tour->tree, tour->path[k / 3],
                   mt_mesh_triangle (tour->mesh, face).corners[k % 3]);
  }
}

static void
check_tree (const MtMesh *mesh)
{
  g_autoptr (MtTree) portable = mt_kernel_portable.build (mesh);
  g_autofree guint8 *met = g_new0 (guint8, mesh->n_faces);
  const MtTree *tree = mt_mesh_get_tree (mesh);

  visit (&(Tour){ .mesh = mesh, .tree = tree, .met = met }, 0, 0);
  for (guint i = 0; i < mesh->n_faces; i++)
    g_assert_cmpint (met[i], ==, 1);

  g_assert_cmpmem (tree->nodes, tree->n_nodes * sizeof (MtTreeNode), portable->nodes,
                   portable->n_nodes * sizeof (MtTreeNode));
  g_assert_cmpmem (tree->leaves, tree->n_leaves * sizeof (MtTreeLeaf), portable->leaves,
                   portable->n_leaves * sizeof (MtTreeLeaf));

  if (mesh->n_faces >= 100) {
    g_test_message ("%.1f bytes a triangle", (double) mt_tree_count_bytes (tree) / mesh->n_faces);
    g_assert_cmpuint (mt_tree_count_bytes (tree), <=,
                      (gsize) MOST_BYTES_A_TRIANGLE * mesh->n_faces);
  }
}

static void
test_kind (gconstpointer data)
{
  const MtAwkwardKind kind = (MtAwkwardKind) ((const char *const *) data - mt_awkward_names);
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (MtMesh) mesh = mt_awkward_new (kind, random, FACES, 100, mt_vec3 (1e5, 0, 0));

  check_tree (mesh);
}

/* Round the sizes of a leaf and of a node, and from a nanometre to the largest coordinate. */
static void
test_counts_and_sizes (void)
{
  g_autoptr (GRand) random = mt_random_new ();

  for (guint count = 1; count < 70; count++) {
    g_autoptr (MtMesh) mesh =
      mt_awkward_new (MT_AWKWARD_SLIVERS, random, count, pow (10, count % 16 - 6.0), MT_VEC3_ZERO);

    check_tree (mesh);
  }
}

/* Each clump is smaller and nearer the origin than the last, so that splits peel them off singly.
 */
static void
test_lopsided (void)
{
  g_autoptr (GRand) random = mt_random_new ();
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (MtVec3));

  for (int clump = 0; clump < 200; clump++) {
    const double size = 1e4 * pow (0.9, clump);

    for (int i = 0; i < 3 * 12; i++)
      g_array_append_vals (
        corners,
        (MtVec3[]){ mt_vec3_step (mt_random_point (random, size / 50), MT_VEC3_ONE, size) }, 1);
  }

  g_autoptr (MtMesh) mesh = mt_solid_soup (corners);

  check_tree (mesh);
}

/* Thousands of pairs tie, which outgrows the agenda's first block. The gap is between the flats. */
static void
test_pin_in_bore (void)
{
  g_autoptr (MtMesh) pin = mt_solid_tube (0, 10, 60, 400);
  g_autoptr (MtMesh) bush = mt_solid_tube (10.05, 20, 40, 400);
  const MtBody a = { pin, MT_TRANSFORM_IDENTITY };
  const MtBody b = { bush, MT_TRANSFORM_IDENTITY };
  const double gap = 0.05 * cos (G_PI / 400);

  mt_assert_near (mt_query_gap (&a, &b, INFINITY).distance, gap, 1e-9);
  mt_assert_near (mt_query_quick_gap (&a, &b, INFINITY).distance, gap, 0.001);
  mt_assert_near (mt_query_passing_gap (&a, &b, mt_vec3 (0, 0, 1)), gap, 1e-9);
  mt_assert_near (
    mt_query_approach (&a, &b, mt_vec3 (1, 0, 0), 0, (MtSpan){ 0, 1 }, MT_APPROACH_ANY), 0.05,
    1e-7);
}

/* The squares of its axes overflow a float. */
static void
test_largest (void)
{
  g_autoptr (MtMesh) cube = mt_solid_box (mt_vec3 (-1e9, -1e9, -1e9), mt_vec3 (1e9, 1e9, 1e9));
  const MtBody a = { cube, mt_transform_translation (mt_vec3 (2e9 + 5, 1e8, 3e8)) };
  const MtBody b = { cube, MT_TRANSFORM_IDENTITY };

  mt_assert_near (mt_query_gap (&a, &b, INFINITY).distance, 5, 0.001);
  g_assert_true (mt_query_within (&a, &b, 5.001));
  mt_assert_near (mt_query_approach (&a, &b, mt_vec3 (-1, 0, 0), 1, MT_SPAN_ALL, MT_APPROACH_ANY),
                  4, 0.001);
  mt_assert_near (mt_query_passing_gap (&a, &b, mt_vec3 (0, 1, 0)), 5, 0.001);
}

static void
test_choice (void)
{
  gboolean tuned = FALSE;

#ifdef __x86_64__
  tuned = __builtin_cpu_supports ("avx2") && !g_getenv ("MORTISE_PORTABLE");
#endif
  g_assert_cmpstr (mt_kernel_get ()->name, ==, tuned ? "avx2" : "portable");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (int kind = 0; kind < MT_AWKWARD_N_KINDS; kind++)
    mt_test_add_case ("/tree", mt_awkward_names[kind], &mt_awkward_names[kind], test_kind);
  g_test_add_func ("/tree/counts-and-sizes", test_counts_and_sizes);
  g_test_add_func ("/tree/lopsided", test_lopsided);
  g_test_add_func ("/tree/pin-in-bore", test_pin_in_bore);
  g_test_add_func ("/tree/largest", test_largest);
  g_test_add_func ("/tree/choice", test_choice);

  return g_test_run ();
}

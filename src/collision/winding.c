/* A closed mesh's number is a count of the faces that a ray passes through. An open one's is a sum
 * of solid angles, by Barill's fast winding number to first order. */
#include "collision/winding.h"

#include "base/tolerance.h"
#include "collision/kernel/kernel.h"
#include "collision/shells.h"
#include "geometry/polytope.h"

/* A box this many radii away counts as one small patch. */
#define FAR_RADII 4.0

/* A sum that is roughly this close to a half is worked out in full. */
#define DOUBT 0.3

/* The hull of a larger mesh takes longer to make than it saves. */
#define MOST_HULL_FACES 20000

typedef struct {
  MtRaySearch search; /* It is ended where the ray grazes an edge. */
  int count;
} Crossings;

typedef struct {
  const MtMesh *mesh;
  const MtTree *tree;
  const MtVec3 *areas;
  MtVec3 point;
  double far_radii;
} Sum;

static void
count_crossing (MtRaySearch *search, guint face)
{
  const MtTriangle triangle = mt_mesh_triangle (search->mesh, face);
  MtSpan sides = MT_SPAN_EMPTY;
  MtVec3 corners[3];
  double noise = 0;

  for (int i = 0; i < 3; i++) {
    corners[i] = mt_vec3_sub (triangle.corners[i], search->ray.origin);
    noise += 1e-14 * mt_vec3_dot (corners[i], corners[i]);
  }
  for (int i = 0; i < 3; i++)
    sides = mt_span_include (
      sides, mt_vec3_dot (search->ray.direction, mt_vec3_cross (corners[i], corners[(i + 1) % 3])));

  if (sides.from < -noise && sides.to > noise)
    return;

  if (sides.from <= noise && sides.to >= -noise)
    search->length = -1;
  else if (sides.from * mt_vec3_dot (corners[0], mt_triangle_cross (&triangle)) > 0)
    ((Crossings *) search)->count += sides.from > 0 ? 1 : -1;
}

/* For each box, the sum of its faces' normals, each as long as its face's area. */
static gpointer
areas_new (const MtMesh *mesh)
{
  const MtTree *tree = mt_mesh_get_tree (mesh);
  MtVec3 *areas = g_new0 (MtVec3, (gsize) tree->n_nodes * MT_LANES);

  for (MtTreeSlot slot = tree->n_nodes * MT_LANES; slot-- > 0;) {
    const gint32 child = mt_tree_child (tree, slot);

    for (int i = 0; child > 0 && i < MT_LANES; i++)
      areas[slot] = mt_vec3_add (areas[slot], areas[child * MT_LANES + i]);

    for (int i = 0; child < 0 && i < mt_tree_leaf_count (&tree->leaves[~child]); i++) {
      const MtTriangle triangle = mt_mesh_triangle (mesh, tree->leaves[~child].faces[i]);

      areas[slot] = mt_vec3_step (areas[slot], mt_triangle_cross (&triangle), 0.5);
    }
  }

  return areas;
}

/* Van Oosterom and Strackee's formula. */
static double
solid_angle_of_face (const Sum *sum, guint32 face)
{
  const MtTriangle triangle = mt_mesh_triangle (sum->mesh, face);
  const MtVec3 a = mt_vec3_normalize (mt_vec3_sub (triangle.corners[0], sum->point));
  const MtVec3 b = mt_vec3_normalize (mt_vec3_sub (triangle.corners[1], sum->point));
  const MtVec3 c = mt_vec3_normalize (mt_vec3_sub (triangle.corners[2], sum->point));

  return 2 * atan2 (mt_vec3_dot (a, mt_vec3_cross (b, c)),
                    1 + mt_vec3_dot (a, b) + mt_vec3_dot (b, c) + mt_vec3_dot (c, a));
}

static double
solid_angle (const Sum *sum, MtTreeSlot slot)
{
  const MtTreeNode *node = &sum->tree->nodes[slot / MT_LANES];
  const int lane = (int) (slot % MT_LANES);
  const gint32 child = node->children[lane];
  const MtVec3 towards =
    mt_vec3_sub (mt_vec3_add (mt_lanes3_get (&node->centre, lane), sum->tree->middle), sum->point);
  const double distance = mt_vec3_length (towards);
  double angle = 0;

  if (distance >
      sum->far_radii * mt_vec3_length (mt_vec3 (node->half_size[0][lane], node->half_size[1][lane],
                                                node->half_size[2][lane])))
    return mt_vec3_dot (sum->areas[slot], towards) / (distance * distance * distance);

  for (int i = 0; child > 0 && i < MT_LANES && sum->tree->nodes[child].children[i] != 0; i++)
    angle += solid_angle (sum, (MtTreeSlot) (child * MT_LANES + i));
  for (int i = 0; child < 0 && i < mt_tree_leaf_count (&sum->tree->leaves[~child]); i++)
    angle += solid_angle_of_face (sum, sum->tree->leaves[~child].faces[i]);

  return angle;
}

static double
sum_solid_angles (const MtMesh *mesh, MtVec3 point)
{
  Sum sum = { mesh, mt_mesh_get_tree (mesh),
              mt_mesh_derive (mesh, MT_MESH_SLOT_AREAS, areas_new, g_free), point, FAR_RADII };
  const double rough = solid_angle (&sum, 0) / (4 * G_PI);

  sum.far_radii = INFINITY;
  return fabs (fabs (rough) - 0.5) < DOUBT ? solid_angle (&sum, 0) / (4 * G_PI) : rough;
}

/* Only layers of loose faces can wind half way round such a point, and they do not enclose it. */
static gboolean
is_outside_hull (const MtMesh *mesh, MtVec3 point)
{
  const GArray *planes =
    mesh->n_faces <= MOST_HULL_FACES ? mt_mesh_get_polytope (mesh)->planes : NULL;

  for (guint i = 0; planes && i < planes->len; i++)
    if (mt_half_space_height (g_array_index (planes, MtHalfSpace, i), point) > MT_TOUCH_TOLERANCE)
      return TRUE;

  return FALSE;
}

double
mt_winding_number (const MtMesh *mesh, MtVec3 point)
{
  /* Directions that no designer would draw. */
  static const MtVec3 directions[] = { { 0.5377, 0.8339, -0.1245 }, { -0.3188, 0.4336, 0.8428 } };

  for (gsize i = 0; i < G_N_ELEMENTS (directions) && mt_mesh_get_shells (mesh)->closed; i++) {
    Crossings crossings = { .search = { .mesh = mesh,
                                        .ray = { point, mt_vec3_normalize (directions[i]) },
                                        .length = INFINITY,
                                        .visit = count_crossing } };

    mt_kernel_get ()->along (&crossings.search);
    if (crossings.search.length > 0)
      return crossings.count;
  }

  return is_outside_hull (mesh, point) ? 0 : sum_solid_angles (mesh, point);
}

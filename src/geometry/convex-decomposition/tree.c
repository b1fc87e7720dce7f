#include "geometry/convex-decomposition/tree.h"

#include "geometry/box-tree.h"

#define LEAF_SIZE 4

/* Below this depth nodes are halved by count, which bounds the recursion. */
#define SPATIAL_DEPTH 48

/* From this many of its radii away, a node looks like one small flat face. */
#define FAR 3

typedef struct {
  MtBox box;
  MtVec3 cross;  /* The sum of its triangles'. */
  MtVec3 centre; /* Of its area. */
  double area;
  double far_squared;
  guint first, count;
  guint second_child; /* The first follows the node itself. 0 in a leaf. */
} Node;

struct MtWindingTree {
  GArray *triangles;
  GArray *nodes;
};

/* Parts the triangles at the middle of their centres' box, and returns how many come first. */
static guint
partition (MtTriangle *triangles, guint count)
{
  MtBox box = MT_BOX_EMPTY;
  guint low = 0;

  for (guint i = 0; i < count; i++)
    box = mt_box_include (box, mt_triangle_centre (&triangles[i]));

  const MtVec3 size = mt_box_size (box);
  const int across = size.y > size.z ? MT_AXIS_Y : MT_AXIS_Z;
  const MtVec3 axis = mt_vec3_unit (size.x == mt_vec3_largest (size) ? MT_AXIS_X : across);
  const double middle = mt_vec3_dot (mt_box_centre (box), axis);

  for (guint i = 0; i < count; i++) {
    const MtTriangle triangle = triangles[i];

    if (mt_vec3_dot (mt_triangle_centre (&triangle), axis) < middle) {
      triangles[i] = triangles[low];
      triangles[low++] = triangle;
    }
  }

  return low > 0 && low < count ? low : count / 2;
}

static void
include (Node *node, MtBox box, MtVec3 cross, MtVec3 centre, double area)
{
  node->box = mt_box_join (node->box, box);
  node->cross = mt_vec3_add (node->cross, cross);
  node->area += area;
  node->centre = node->area > area ? mt_vec3_mix (node->centre, centre, area / node->area) : centre;
}

static Node
build (MtWindingTree *tree, guint first, guint count, guint depth)
{
  MtTriangle *triangles = &g_array_index (tree->triangles, MtTriangle, first);
  const guint index = tree->nodes->len;
  Node node = { .box = MT_BOX_EMPTY, .first = first, .count = count };

  g_array_set_size (tree->nodes, index + 1);
  if (count <= LEAF_SIZE) {
    for (const MtTriangle *t = triangles; t < triangles + count; t++)
      include (&node, mt_triangle_bounds (t), mt_triangle_cross (t), mt_triangle_centre (t),
               mt_triangle_area (t));
  } else {
    const guint low = depth < SPATIAL_DEPTH ? partition (triangles, count) : count / 2;
    const Node a = build (tree, first, low, depth + 1);

    node.second_child = tree->nodes->len;

    const Node b = build (tree, first + low, count - low, depth + 1);

    include (&node, a.box, a.cross, a.centre, a.area);
    include (&node, b.box, b.cross, b.centre, b.area);
  }

  const MtVec3 reach =
    mt_vec3_max (mt_vec3_sub (node.box.max, node.centre), mt_vec3_sub (node.centre, node.box.min));

  node.far_squared = FAR * FAR * mt_vec3_dot (reach, reach);
  g_array_index (tree->nodes, Node, index) = node;
  return node;
}

MtWindingTree *
mt_winding_tree_new (GArray *triangles)
{
  MtWindingTree *tree = g_new0 (MtWindingTree, 1);

  tree->triangles = triangles;
  tree->nodes = g_array_new (FALSE, FALSE, sizeof (Node));
  if (triangles->len > 0)
    build (tree, 0, triangles->len, 0);

  return tree;
}

void
mt_winding_tree_free (MtWindingTree *tree)
{
  g_array_unref (tree->triangles);
  g_array_unref (tree->nodes);
  g_free (tree);
}

/* Van Oosterom and Strackee's formula. */
static double
triangle_angle (const MtTriangle *triangle, MtVec3 point)
{
  const MtVec3 a = mt_vec3_sub (triangle->corners[0], point);
  const MtVec3 b = mt_vec3_sub (triangle->corners[1], point);
  const MtVec3 c = mt_vec3_sub (triangle->corners[2], point);
  const double la = mt_vec3_length (a);
  const double lb = mt_vec3_length (b);
  const double lc = mt_vec3_length (c);

  return 2 * atan2 (mt_vec3_dot (a, mt_vec3_cross (b, c)), la * lb * lc + mt_vec3_dot (a, b) * lc +
                                                             mt_vec3_dot (b, c) * la +
                                                             mt_vec3_dot (c, a) * lb);
}

static double
solid_angle (const MtWindingTree *tree, guint index, MtVec3 point)
{
  const Node *node = &g_array_index (tree->nodes, Node, index);
  const MtVec3 away = mt_vec3_sub (node->centre, point);
  const double squared = mt_vec3_dot (away, away);
  double angle = 0;

  if (squared > node->far_squared)
    return mt_vec3_dot (away, node->cross) / (2 * squared * sqrt (squared));
  if (node->second_child)
    return solid_angle (tree, index + 1, point) + solid_angle (tree, node->second_child, point);

  for (guint i = node->first; i < node->first + node->count; i++)
    angle += triangle_angle (&g_array_index (tree->triangles, MtTriangle, i), point);

  return angle;
}

double
mt_winding_tree_number (const MtWindingTree *tree, MtVec3 point)
{
  return tree->nodes->len > 0 ? solid_angle (tree, 0, point) / (4 * G_PI) : 0;
}

/* Möller and Trumbore's test. */
static void
hit_triangle (const MtTriangle *triangle, const MtRay *ray, MtWindingHit *hit)
{
  const MtVec3 ab = mt_vec3_sub (triangle->corners[1], triangle->corners[0]);
  const MtVec3 ac = mt_vec3_sub (triangle->corners[2], triangle->corners[0]);
  const MtVec3 start = mt_vec3_sub (ray->origin, triangle->corners[0]);
  const MtVec3 p = mt_vec3_cross (ray->direction, ac);
  const MtVec3 q = mt_vec3_cross (start, ab);
  const double determinant = mt_vec3_dot (ab, p);

  if (determinant == 0)
    return;

  const double scale = 1 / determinant;
  const double u = mt_vec3_dot (start, p) * scale;
  const double v = mt_vec3_dot (ray->direction, q) * scale;
  const double distance = mt_vec3_dot (ac, q) * scale;

  if (u >= 0 && v >= 0 && u + v <= 1 && distance > 0 && distance < hit->distance)
    *hit = (MtWindingHit){ distance, determinant < 0 };
}

static void
cast (const MtWindingTree *tree, guint index, const MtRay *ray, const MtVec3 *pace,
      MtWindingHit *hit)
{
  const Node *node = &g_array_index (tree->nodes, Node, index);

  if (!mt_box_meets_ray (&node->box, ray->origin, *pace, (MtSpan){ 0, hit->distance }))
    return;

  if (node->second_child) {
    const gboolean forward =
      mt_vec3_dot (mt_vec3_sub (node->centre, node[1].centre), ray->direction) > 0;

    cast (tree, forward ? index + 1 : node->second_child, ray, pace, hit);
    cast (tree, forward ? node->second_child : index + 1, ray, pace, hit);
    return;
  }

  for (guint i = node->first; i < node->first + node->count; i++)
    hit_triangle (&g_array_index (tree->triangles, MtTriangle, i), ray, hit);
}

void
mt_winding_tree_cast (const MtWindingTree *tree, MtRay ray, MtWindingHit *hit)
{
  const MtVec3 pace = mt_ray_get_pace (ray);

  if (tree->nodes->len > 0)
    cast (tree, 0, &ray, &pace, hit);
}

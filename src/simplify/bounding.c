#include "simplify/bounding.h"

#include "base/tolerance.h"
#include "geometry/convex-decomposition/sketch.h"
#include "geometry/mass.h"
#include "geometry/primitive.h"

#define SKETCH_VERTICES 128
#define MOST_DIRECTIONS 20
#define MOST_PIVOTS 100
#define PARALLEL 0.99999

/* A later choice must be this much smaller, so that the part's own axes win a tie. */
#define WORTH 0.995

/* How much of its radius a round primitive has in the middle of a facet. */
#define FACET_SHARE cos (G_PI / MT_ROUND_SIDES)

typedef struct {
  MtVec3 centre;
  double radius;
} Ball;

typedef struct {
  MtVec3 normal;
  double area;
} Facing;

static MtVec3
point_at (const GArray *points, guint index)
{
  return g_array_index (points, MtVec3, index);
}

MtPolytope *
mt_bounding_sketch (const GArray *points)
{
  g_auto (MtSketch) sketch = mt_sketch_make (points, SKETCH_VERTICES);

  return mt_polytope_new (sketch.vertices, MT_TOUCH_TOLERANCE);
}

static int
compare_larger_first (gconstpointer a, gconstpointer b)
{
  const double first = ((const Facing *) a)->area;
  const double second = ((const Facing *) b)->area;

  return (first < second) - (first > second);
}

static void
add_facing (GArray *facings, MtVec3 normal, double area)
{
  for (guint i = 0; i < facings->len; i++) {
    if (fabs (mt_vec3_dot (g_array_index (facings, Facing, i).normal, normal)) > PARALLEL) {
      g_array_index (facings, Facing, i).area += area;
      return;
    }
  }

  g_array_append_vals (facings, &(Facing){ normal, area }, 1);
}

/* Facing: the part's own axes, the principal ones of the surface, and the normals of the largest
 * faces. */
static GArray *
list_directions (const MtPolytope *sketch)
{
  GArray *directions = g_array_new (FALSE, FALSE, sizeof (Facing));
  g_autoptr (GArray) faces = g_array_new (FALSE, FALSE, sizeof (Facing));
  MtMass shell = { 0 };
  MtTransform principal;

  for (guint i = 0; i < sketch->triangles->len; i++) {
    const MtTriangle triangle = mt_polytope_triangle (sketch, i);
    const double area = mt_triangle_area (&triangle);

    for (int k = 0; area > 0 && k < 3; k++)
      shell = mt_mass_join (
        shell, (MtMass){ .mass = area,
                         .centre =
                           mt_vec3_mix (triangle.corners[k], triangle.corners[(k + 1) % 3], 0.5) });
    if (area > 0)
      add_facing (faces, mt_triangle_normal (&triangle), area);
  }

  g_array_sort (faces, compare_larger_first);
  mt_tensor_principal (shell.inertia, &principal);
  for (int i = 0; i < 3; i++)
    add_facing (directions, mt_vec3_unit (i), 0);
  for (guint i = 0; i < MIN (faces->len, MOST_DIRECTIONS); i++)
    add_facing (directions, g_array_index (faces, Facing, i).normal, 0);
  for (int i = 0; i < 3; i++)
    add_facing (directions, principal.axes[i], 0);

  return directions;
}

/* Its x is as near to @side as can be. */
static MtTransform
make_axes (MtVec3 z, MtVec3 side)
{
  const MtVec3 across = mt_vec3_cross (z, side);
  const MtVec3 y = mt_vec3_length (across) > MT_SAVED_EPSILON ? mt_vec3_normalize (across)
                                                              : mt_vec3_perpendicular (z);

  return (MtTransform){ { mt_vec3_cross (y, z), y, z }, MT_VEC3_ZERO };
}

static MtBox
bound_in (const GArray *points, const MtTransform *axes)
{
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < points->len; i++)
    box = mt_box_include (box, mt_transform_local_point (axes, point_at (points, i)));

  return mt_box_widen (box, MT_BOUNDING_PAD);
}

static MtShape
make_shape (MtShapeKind kind, MtTransform axes, MtVec3 middle, MtVec3 size)
{
  MtShape shape = mt_shape_default (kind);

  axes.origin = mt_transform_point (&axes, middle);
  shape.placement = mt_placement_from_frame (axes);
  shape.size = size;
  return shape;
}

MtShape
mt_bounding_box (const GArray *points, const MtPolytope *sketch)
{
  g_autoptr (GArray) directions = list_directions (sketch);
  const Facing *all = (const Facing *) directions->data;
  MtTransform best = MT_TRANSFORM_IDENTITY;
  double least = INFINITY;

  for (guint i = 0; i < directions->len; i++) {
    for (guint k = 0; k < directions->len; k++) {
      const MtTransform axes = i + k > 0 ? make_axes (all[i].normal, all[k].normal) : best;
      const MtVec3 size = mt_box_size (bound_in (sketch->vertices, &axes));

      if (size.x * size.y * size.z < WORTH * least) {
        least = size.x * size.y * size.z;
        best = axes;
      }
    }
  }

  const MtBox box = bound_in (points, &best);

  return make_shape (MT_SHAPE_BOX, best, mt_box_centre (box), mt_box_size (box));
}

/* The middle of the least ball through one to four points. It is not finite if there is none. */
static MtVec3
find_middle (const MtVec3 *points, int count)
{
  if (count <= 2)
    return mt_vec3_mix (points[0], points[count - 1], 0.5);

  const MtVec3 a = mt_vec3_sub (points[1], points[0]);
  const MtVec3 b = mt_vec3_sub (points[2], points[0]);
  const MtVec3 c = count == 4 ? mt_vec3_sub (points[3], points[0]) : mt_vec3_cross (a, b);
  MtVec3 sum = mt_vec3_scale (mt_vec3_cross (a, b), count == 4 ? mt_vec3_dot (c, c) : 0);

  sum = mt_vec3_step (sum, mt_vec3_cross (b, c), mt_vec3_dot (a, a));
  sum = mt_vec3_step (sum, mt_vec3_cross (c, a), mt_vec3_dot (b, b));
  return mt_vec3_step (points[0], sum, 0.5 / mt_vec3_dot (a, mt_vec3_cross (b, c)));
}

/* The least ball that holds the @count points of @rim and has @outer on its surface. It leaves in
 * @rim those that it rests on. */
static Ball
pivot (MtVec3 *rim, int *count, MtVec3 outer)
{
  Ball least = { outer, INFINITY };
  MtVec3 best[5] = { outer };
  int n_best = 1;

  for (guint choice = 1; choice < 1U << *count; choice++) {
    MtVec3 chosen[5] = { outer };
    int n_chosen = 1;

    for (int i = 0; i < *count; i++)
      if (choice >> i & 1)
        chosen[n_chosen++] = rim[i];

    Ball ball = { find_middle (chosen, MIN (n_chosen, 4)), 0 };

    ball.radius = mt_vec3_distance (ball.centre, outer);
    for (int i = 0; i < *count; i++)
      ball.radius = mt_max (ball.radius, mt_vec3_distance (ball.centre, rim[i]));

    if (n_chosen <= 4 && mt_vec3_is_within (ball.centre, G_MAXFLOAT) &&
        ball.radius < least.radius) {
      least = ball;
      n_best = n_chosen;
      memcpy (best, chosen, sizeof best);
    }
  }

  for (*count = 0; *count < n_best; ++*count)
    rim[*count] = best[*count];
  return least;
}

/* Gärtner's pivoting: it takes in the furthest point until none is outside. */
static Ball
enclose (const GArray *points)
{
  MtVec3 rim[4] = { point_at (points, 0) };
  Ball ball = { rim[0], 0 };
  int count = 1;

  for (int round = 0;; round++) {
    MtVec3 outer = ball.centre;
    double reach = 0;

    for (guint i = 0; i < points->len; i++) {
      if (mt_vec3_distance (point_at (points, i), ball.centre) > reach) {
        outer = point_at (points, i);
        reach = mt_vec3_distance (outer, ball.centre);
      }
    }

    if (reach <= ball.radius + MT_SAVED_EPSILON || round == MOST_PIVOTS)
      return (Ball){ ball.centre, reach };
    ball = pivot (rim, &count, outer);
  }
}

MtShape
mt_bounding_sphere (const GArray *points)
{
  const Ball ball = enclose (points);
  const double radius = ball.radius / (FACET_SHARE * FACET_SHARE) + MT_BOUNDING_PAD;

  return make_shape (MT_SHAPE_SPHERE, MT_TRANSFORM_IDENTITY, ball.centre,
                     mt_vec3_scale (MT_VEC3_ONE, 2 * radius));
}

/* The line along @axis that no point is far from. */
static MtJointLine
find_axle (const GArray *points, MtVec3 axis)
{
  g_autoptr (GArray) flat = g_array_copy ((GArray *) points);

  for (guint i = 0; i < flat->len; i++)
    g_array_index (flat, MtVec3, i) =
      mt_vec3_step (point_at (points, i), axis, -mt_vec3_dot (point_at (points, i), axis));

  return (MtJointLine){ enclose (flat).centre, axis };
}

/* Its origin and its z are the axle's, and its x points to the furthest point. */
static MtTransform
make_axle_frame (const GArray *points, MtJointLine axle, double *reach)
{
  MtVec3 furthest = MT_VEC3_ZERO;

  *reach = 0;
  for (guint i = 0; i < points->len; i++) {
    const MtVec3 spoke = mt_vec3_sub (point_at (points, i), axle.pivot);
    const double distance = mt_vec3_length (mt_vec3_cross (spoke, axle.axis));

    furthest = distance > *reach ? spoke : furthest;
    *reach = mt_max (*reach, distance);
  }

  MtTransform frame = make_axes (axle.axis, furthest);

  frame.origin = axle.pivot;
  return frame;
}

/* A wheel whose facets match the cylinder's keeps its very radius. */
MtShape
mt_bounding_cylinder_about (const GArray *points, MtJointLine axle)
{
  const double facet = 2 * G_PI / MT_ROUND_SIDES;
  double radius;
  const MtTransform frame = make_axle_frame (points, axle, &radius);
  const MtBox box = bound_in (points, &frame);

  for (guint i = 0; i < points->len; i++) {
    const MtVec3 p = mt_transform_local_point (&frame, point_at (points, i));

    radius = mt_max (radius, hypot (p.x, p.y) / FACET_SHARE *
                               cos (remainder (atan2 (p.y, p.x) - facet / 2, facet)));
  }

  radius += MT_BOUNDING_PAD;
  return make_shape (MT_SHAPE_CYLINDER, frame, mt_vec3 (0, 0, mt_box_centre (box).z),
                     mt_vec3 (2 * radius, 2 * radius, mt_box_size (box).z));
}

static MtShape
bound_capsule_about (const GArray *points, MtJointLine axle, double widening)
{
  double radius;
  const MtTransform frame = make_axle_frame (points, axle, &radius);
  MtSpan ends = MT_SPAN_EMPTY;

  radius *= widening;
  for (guint i = 0; i < points->len; i++) {
    const MtVec3 p = mt_transform_local_point (&frame, point_at (points, i));
    const double slack = sqrt (mt_max (0, radius * radius - p.x * p.x - p.y * p.y));

    ends = (MtSpan){ mt_min (ends.from, p.z + slack), mt_max (ends.to, p.z - slack) };
  }

  radius = radius / (FACET_SHARE * FACET_SHARE) + MT_BOUNDING_PAD;
  return make_shape (
    MT_SHAPE_CAPSULE, frame, mt_vec3 (0, 0, mt_span_middle (ends)),
    mt_vec3 (2 * radius, 2 * radius, mt_max (ends.to - ends.from, MT_TOUCH_TOLERANCE)));
}

static MtShape
bound_about (MtShapeKind kind, const GArray *points, MtVec3 axis, double widening)
{
  const MtJointLine axle = find_axle (points, axis);

  return kind == MT_SHAPE_CAPSULE ? bound_capsule_about (points, axle, widening)
                                  : mt_bounding_cylinder_about (points, axle);
}

/* A wider capsule may be shorter. */
static MtShape
bound_round (MtShapeKind kind, const GArray *points, const MtPolytope *sketch)
{
  static const double widenings[] = { 1, 1.03, 1.1 };
  g_autoptr (GArray) directions = list_directions (sketch);
  MtVec3 best = MT_VEC3_ZERO;
  double widening = 1;
  double least = INFINITY;

  for (guint i = 0; i < directions->len; i++) {
    for (gsize k = 0; k < (kind == MT_SHAPE_CAPSULE ? G_N_ELEMENTS (widenings) : 1); k++) {
      const MtVec3 axis = g_array_index (directions, Facing, i).normal;
      const MtVec3 size = bound_about (kind, sketch->vertices, axis, widenings[k]).size;
      const double volume =
        size.x * size.x * (size.z + (kind == MT_SHAPE_CAPSULE ? size.x * 2 / 3 : 0));

      if (volume < WORTH * least) {
        least = volume;
        best = axis;
        widening = widenings[k];
      }
    }
  }

  return bound_about (kind, points, best, widening);
}

MtShape
mt_bounding_cylinder (const GArray *points, const MtPolytope *sketch)
{
  return bound_round (MT_SHAPE_CYLINDER, points, sketch);
}

MtShape
mt_bounding_capsule (const GArray *points, const MtPolytope *sketch)
{
  return bound_round (MT_SHAPE_CAPSULE, points, sketch);
}

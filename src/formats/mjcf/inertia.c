/* The inertia of a geom as MuJoCo reckons it, which for a mesh is not always that of its solid. */
#include "formats/mjcf/reading.h"

#include "geometry/polytope.h"

static MtMass
measure_primitive (const MtShape *shape)
{
  const MtVec3 size = shape->size;
  const MtVec3 squares = { size.x * size.x, size.y * size.y, size.z * size.z };
  const double ball = G_PI / 6 * size.x * squares.x;
  double volume = size.x * size.y * size.z;
  MtVec3 spread = mt_vec3_scale (squares, 1 / 12.0); /* The mean square of each coordinate. */

  if (shape->kind == MT_SHAPE_SPHERE || shape->kind == MT_SHAPE_ELLIPSOID) {
    volume *= G_PI / 6;
    spread = mt_vec3_scale (squares, 1 / 20.0);
  } else if (shape->kind != MT_SHAPE_BOX) {
    volume *= G_PI / 4;
    spread = mt_vec3 (squares.x / 16, squares.y / 16, squares.z / 12);
  }

  if (shape->kind == MT_SHAPE_CAPSULE) {
    const MtVec3 ends = { squares.x / 20, squares.x / 20,
                          squares.z / 4 + 3 * size.x * size.z / 16 + squares.x / 20 };

    spread = mt_vec3_mix (spread, ends, ball / (volume + ball));
    volume += ball;
  }

  return (
    MtMass){ .mass = volume,
             .inertia.moments = mt_vec3_scale (
               mt_vec3 (spread.y + spread.z, spread.x + spread.z, spread.x + spread.y), volume) };
}

typedef enum {
  METHOD_LEGACY, /* Each face's pyramid counts as matter, whichever way it faces. */
  METHOD_EXACT,
  METHOD_SHELL, /* The density is then for a square metre. */
} Method;

/* The mass, the centre, and the inertia about @apex, of what lies between that and the faces. */
static MtMass
sum_faces (const MtMesh *mesh, MtVec3 apex, Method method)
{
  MtMass sum = { 0 };

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);
    const double pyramid =
      mt_vec3_dot (mt_vec3_sub (triangle.corners[0], apex), mt_triangle_cross (&triangle)) / 6;
    const double weight = method == METHOD_SHELL   ? MT_METRE * mt_triangle_area (&triangle)
                          : method == METHOD_EXACT ? pyramid
                                                   : fabs (pyramid);
    MtVec3 total = MT_VEC3_ZERO;
    MtTensor squares = { 0 };

    for (int k = 0; k < 3; k++) {
      total = mt_vec3_add (total, mt_vec3_sub (triangle.corners[k], apex));
      squares =
        mt_tensor_add (squares, mt_tensor_of_point (mt_vec3_sub (triangle.corners[k], apex)));
    }

    sum.mass += weight;
    sum.centre = mt_vec3_step (sum.centre, total, weight / (method == METHOD_SHELL ? 3 : 4));
    sum.inertia = mt_tensor_add (
      sum.inertia, mt_tensor_scale (mt_tensor_add (squares, mt_tensor_of_point (total)),
                                    weight / (method == METHOD_SHELL ? 12 : 20)));
  }

  sum.centre = sum.mass > 0 ? mt_vec3_step (apex, sum.centre, 1 / sum.mass) : apex;
  return sum;
}

static MtMass
measure_mesh (const MtMesh *mesh, Method method)
{
  const MtVec3 middle = sum_faces (mesh, MT_VEC3_ZERO, METHOD_SHELL).centre;
  const MtVec3 centre = sum_faces (mesh, middle, method).centre;
  MtMass mass = sum_faces (mesh, centre, method);

  mass.centre = centre;
  return mass;
}

MtMass
mt_mjcf_measure (const MtShape *shape, const xmlNode *mesh)
{
  const MtTransform frame = mt_placement_to_frame (shape->placement);

  if (mt_shape_kind_is_primitive (shape->kind))
    return mt_mass_move (measure_primitive (shape), &frame);

  g_autoptr (GArray) alone = mt_shapes_new ();
  g_autoptr (MtMesh) baked = NULL;

  mt_shapes_add_copy (alone, shape);
  if (!mt_shapes_bake (alone, shape->use, MT_VEC3_ONE, &baked, NULL) || !baked)
    return (MtMass){ 0 };
  if (mt_mjcf_says (mesh, "inertia", "shell"))
    return measure_mesh (baked, METHOD_SHELL);

  g_autoptr (MtMesh) hull =
    mt_mjcf_says (mesh, "inertia", "convex")
      ? mt_polytope_to_mesh (mt_mesh_get_polytope (baked), MT_COLOUR_DEFAULT)
      : NULL;

  return measure_mesh (hull ? hull : baked,
                       mt_mjcf_says (mesh, "inertia", "exact") ? METHOD_EXACT : METHOD_LEGACY);
}

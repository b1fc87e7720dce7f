#include "geometry/signature.h"

#include "base/tolerance.h"
#include "geometry/moments.h"

/* As shares of a body's size: what another tessellation changes, and what rounding does. */
#define LIKENESS 3e-3
#define SAMENESS 1e-5

/* Single precision, as a share of the distance from the origin. */
#define PLACE_NOISE 3e-7

/* Principal axes whose radii are closer than this share have no definite direction. */
#define ROUNDNESS 1e-2

MtSignature
mt_signature (double area, MtVec3 centre, MtTensor spread, MtVec3 skew)
{
  const MtVec3 squares = mt_vec3_max (mt_tensor_principal (spread, NULL), MT_VEC3_ZERO);

  return (MtSignature){
    area, centre, spread, skew, { sqrt (squares.x), sqrt (squares.y), sqrt (squares.z) }
  };
}

static MtVec3
add_cube (MtVec3 sum, MtVec3 r, double weight)
{
  return mt_vec3_step (sum, r, weight * mt_vec3_dot (r, r));
}

/* The corners, the middles of the edges and the centroid integrate a cubic exactly. */
static MtVec3
integrate_skew (const MtTriangle *triangle, MtVec3 centre)
{
  MtVec3 sum = MT_VEC3_ZERO;
  MtVec3 centroid = MT_VEC3_ZERO;

  for (int k = 0; k < 3; k++) {
    const MtVec3 corner = mt_vec3_sub (triangle->corners[k], centre);
    const MtVec3 next = mt_vec3_sub (triangle->corners[(k + 1) % 3], centre);

    sum = add_cube (add_cube (sum, corner, 1.0 / 20), mt_vec3_mix (corner, next, 0.5), 2.0 / 15);
    centroid = mt_vec3_step (centroid, corner, 1.0 / 3);
  }

  return mt_vec3_scale (add_cube (sum, centroid, 9.0 / 20), mt_triangle_area (triangle));
}

static gpointer
signature_new (const MtMesh *mesh)
{
  MtMoments sums = { .origin = mt_box_centre (mesh->bounds) };
  MtVec3 skew = MT_VEC3_ZERO;

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);

    mt_moments_add_simplex (&sums, triangle.corners, 3, 3, mt_triangle_area (&triangle));
  }

  const double area = sums.volume;
  const double share = area > 0 ? 1 / area : 0;
  const MtVec3 offset = mt_vec3_scale (sums.first, share);
  const MtVec3 centre = mt_vec3_add (sums.origin, offset);

  mt_moments_add_square (&sums, offset, -area);
  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);

    skew = mt_vec3_step (skew, integrate_skew (&triangle, centre), share);
  }

  const MtSignature signature = mt_signature (
    area, centre, mt_tensor_scale ((MtTensor){ sums.squares, sums.products }, share), skew);

  return g_memdup2 (&signature, sizeof signature);
}

MtSignature
mt_mesh_get_signature (const MtMesh *mesh)
{
  return *(const MtSignature *) mt_mesh_derive (mesh, MT_MESH_SLOT_SIGNATURE, signature_new,
                                                g_free);
}

MtSignature
mt_signature_move (MtSignature signature, const MtTransform *motion)
{
  const MtMass moved = mt_mass_move ((MtMass){ 1, signature.centre, signature.spread }, motion);

  signature.centre = moved.centre;
  signature.spread = moved.inertia;
  signature.skew = mt_transform_direction (motion, signature.skew);
  return signature;
}

double
mt_signature_get_size (MtSignature signature)
{
  return mt_vec3_length (signature.radii);
}

gboolean
mt_signature_is_like (MtSignature a, MtSignature b)
{
  return fabs (a.area - b.area) <= 2 * LIKENESS * mt_max (a.area, b.area) &&
         mt_vec3_distance (a.radii, b.radii) <= LIKENESS * mt_max (a.radii.z, b.radii.z);
}

/* Whether the spread and the skew agree as closely as lengths do that differ by @slack. */
static gboolean
is_turned_alike (MtSignature a, MtSignature b, double slack)
{
  const double size = mt_signature_get_size (a);

  return mt_vec3_distance (a.spread.moments, b.spread.moments) +
             mt_vec3_distance (a.spread.products, b.spread.products) <=
           2 * size * slack &&
         mt_vec3_distance (a.skew, b.skew) <= 3 * size * size * slack;
}

gboolean
mt_signature_is_aligned (MtSignature a, MtSignature b)
{
  return is_turned_alike (a, b, LIKENESS * mt_signature_get_size (a));
}

static double
get_noise (MtSignature a, MtSignature b)
{
  return SAMENESS * mt_signature_get_size (a) +
         PLACE_NOISE * mt_max (mt_vec3_length (a.centre), mt_vec3_length (b.centre));
}

gboolean
mt_signature_is_congruent (MtSignature a, MtSignature b)
{
  const double size = mt_signature_get_size (a);
  const double noise = get_noise (a, b);

  return mt_vec3_distance (a.radii, b.radii) <= noise &&
         fabs (a.area - b.area) * a.radii.y <= 2 * noise * a.area &&
         fabs (mt_vec3_length (a.skew) - mt_vec3_length (b.skew)) <= 3 * size * size * noise;
}

gboolean
mt_signature_is_same (MtSignature a, MtSignature b)
{
  return mt_vec3_distance (a.centre, b.centre) <= get_noise (a, b) &&
         mt_signature_is_congruent (a, b) && is_turned_alike (a, b, get_noise (a, b));
}

/* The least turn that takes one unit vector to another. */
static MtTransform
turn_onto (MtVec3 from, MtVec3 to)
{
  const MtVec3 axis = mt_vec3_cross (from, to);
  const double sine = mt_vec3_length (axis);

  return mt_transform_rotation (sine > MT_EPSILON ? axis : mt_vec3_perpendicular (from),
                                atan2 (sine, mt_vec3_dot (from, to)));
}

/* Fills @turns with those that take the principal axes of @from to those of @to, and counts them.
 */
static int
list_turns (MtSignature from, MtSignature to, MtTransform *turns)
{
  const gboolean is_rod = from.radii.y - from.radii.x <= ROUNDNESS * from.radii.y;
  const gboolean is_disc = from.radii.z - from.radii.y <= ROUNDNESS * from.radii.z;
  MtTransform before;
  MtTransform after;

  mt_tensor_principal (from.spread, &before);
  mt_tensor_principal (to.spread, &after);

  if (is_rod && is_disc) {
    turns[0] = turn_onto (mt_vec3_normalize (from.skew), mt_vec3_normalize (to.skew));
    return 1;
  }

  if (is_rod || is_disc) {
    const MtAxis axis = is_rod ? MT_AXIS_Z : MT_AXIS_X;

    turns[0] = turn_onto (before.axes[axis], after.axes[axis]);
    turns[1] = turn_onto (before.axes[axis], mt_vec3_scale (after.axes[axis], -1));
    return 2;
  }

  turns[3] = mt_transform_compose (after, mt_transform_invert (before));
  for (int i = 0; i < 3; i++)
    turns[i] = mt_transform_compose (mt_transform_rotation (after.axes[i], G_PI), turns[3]);
  return 4;
}

static MtTransform
find_turn (MtSignature from, MtSignature to)
{
  const double cube = pow (mt_signature_get_size (from), 3);
  MtTransform turns[4];
  MtTransform best = MT_TRANSFORM_IDENTITY;
  double least = INFINITY;

  for (int i = list_turns (from, to, turns); i-- > 0;) {
    const double miss = mt_vec3_distance (mt_transform_direction (&turns[i], from.skew), to.skew);
    const double trace = turns[i].axes[0].x + turns[i].axes[1].y + turns[i].axes[2].z;
    const double cost = miss - trace * LIKENESS * cube / 4;

    if (cost < least) {
      best = turns[i];
      least = cost;
    }
  }

  return best;
}

MtTransform
mt_signature_find_motion (MtSignature from, MtSignature to)
{
  /* Other triangles shift the centre and the axes a little, though the body has stayed. */
  const double slack = mt_signature_is_congruent (from, to)
                         ? get_noise (from, to)
                         : LIKENESS * mt_signature_get_size (from);
  const gboolean is_turned = !is_turned_alike (from, to, slack);
  MtTransform motion = is_turned ? find_turn (from, to) : MT_TRANSFORM_IDENTITY;

  if (is_turned || mt_vec3_distance (from.centre, to.centre) > slack)
    motion.origin = mt_vec3_sub (to.centre, mt_transform_direction (&motion, from.centre));
  return motion;
}

guint
mt_signature_list_motions (MtSignature from, MtSignature to, MtTransform *motions)
{
  MtTransform axes;
  guint count = 1;

  motions[0] = mt_signature_find_motion (from, to);
  mt_tensor_principal (to.spread, &axes);

  for (int i = 0; i < 3; i++) {
    const MtTransform half = mt_transform_rotation_about (to.centre, axes.axes[i], G_PI);

    if (mt_signature_is_aligned (mt_signature_move (to, &half), to))
      motions[count++] = mt_transform_compose (half, motions[0]);
  }

  return count;
}

MtVec3
mt_signature_stretch (MtSignature from, MtSignature to, MtVec3 point)
{
  MtTransform axes;
  MtVec3 stretched = to.centre;

  mt_tensor_principal (from.spread, &axes);
  for (int i = 0; i < 3; i++) {
    const double radius = mt_vec3_get (from.radii, i);
    const MtVec3 a = axes.axes[i];
    const double square =
      mt_vec3_dot (to.spread.moments, mt_vec3 (a.x * a.x, a.y * a.y, a.z * a.z)) +
      2 * mt_vec3_dot (to.spread.products, mt_vec3 (a.x * a.y, a.x * a.z, a.y * a.z));
    const double growth = radius > 0 ? sqrt (mt_max (square, 0)) / radius : 1;

    stretched =
      mt_vec3_step (stretched, a, growth * mt_vec3_dot (mt_vec3_sub (point, from.centre), a));
  }

  return stretched;
}

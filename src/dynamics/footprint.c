#include "dynamics/footprint.h"

#include "base/error.h"
#include "base/number.h"
#include "geometry/polytope.h"
#include "model/control.h"
#include "model/ids.h"

/* As shares of the robot's diagonal. Casters are often drawn a little above the ground, which the
 * robot rocks onto; within one part, only what is as low as its lowest counts. */
#define ROCKING 0.004
#define FLATNESS 5e-5

/* NULL if the part is not one that the robot can stand on. A fixed one with no wheels stands on its
 * base, however low its arm hangs. */
static const GArray *
get_hull (const MtScene *scene, MtPartId root, const MtPart *part)
{
  const MtMesh *mesh = part->solid ? part->solid : part->looks;
  const gboolean is_on_base = mt_scene_get_part (scene, root)->role == MT_ROLE_FIXED &&
                              isnan (mt_scene_find_ground (scene, root));

  for (; !mt_part_is_root (part); part = mt_scene_get_part (scene, part->joint.parent))
    if (is_on_base && mt_part_moves (part))
      return NULL;

  return mesh && part->id == root ? mt_mesh_get_polytope (mesh)->vertices : NULL;
}

static double
find_bottom (const MtScene *scene, const MtPart *part, const GArray *hull)
{
  const MtTransform frame = mt_scene_get_frame (scene, part->id);
  double bottom = INFINITY;

  for (guint i = 0; hull && i < hull->len; i++)
    bottom = mt_min (bottom, mt_transform_point (&frame, g_array_index (hull, MtVec3, i)).z);
  return bottom;
}

/* A wheel touches under its axle, whichever of its facets is down. */
static MtVec3
roll (const MtScene *scene, const MtPart *part, MtVec3 point)
{
  while (!mt_part_is_root (part) && !mt_part_moves (part))
    part = mt_scene_get_part (scene, part->joint.parent);
  if (mt_scene_get_wheel_radius (scene, part) == 0)
    return point;

  const MtJointLine axle = mt_scene_get_joint_line (scene, part->id);
  const MtVec3 ahead = mt_vec3_normalize (mt_vec3_cross (axle.axis, mt_vec3_unit (MT_AXIS_Z)));

  return mt_vec3_step (point, ahead, mt_vec3_dot (ahead, mt_vec3_sub (axle.pivot, point)));
}

static int
compare_points (gconstpointer first, gconstpointer second)
{
  const MtVec3 *a = first;
  const MtVec3 *b = second;

  return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static double
measure_left (MtVec3 from, MtVec3 to, MtVec3 point)
{
  return mt_vec3_cross (mt_vec3_sub (to, from), mt_vec3_sub (point, from)).z;
}

/* Andrew's monotone chain, which also takes points on one line, as two wheels give. */
static GArray *
outline (GArray *points)
{
  GArray *corners = g_array_new (FALSE, FALSE, sizeof (MtVec3));

  g_array_sort (points, compare_points);

  for (guint side = 0; side < 2 && points->len > 0; side++) {
    const guint first = corners->len;

    for (guint i = 0; i < points->len; i++) {
      const MtVec3 point = g_array_index (points, MtVec3, side == 0 ? i : points->len - 1 - i);

      while (corners->len >= first + 2 &&
             measure_left (g_array_index (corners, MtVec3, corners->len - 2),
                           g_array_index (corners, MtVec3, corners->len - 1), point) <= 1e-9)
        g_array_set_size (corners, corners->len - 1);
      g_array_append_val (corners, point);
    }

    g_array_set_size (corners, MAX (corners->len - 1, 1));
  }

  return corners;
}

MtFootprint
mt_footprint_find (const MtScene *scene, MtPartId root)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  MtFootprint footprint = { .feet = mt_ids_new (), .ground = INFINITY };
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const GArray *hull = get_hull (scene, root, part);

    footprint.ground = mt_min (footprint.ground, find_bottom (scene, part, hull));
    box = hull ? mt_box_join (box, mt_scene_get_bounds (scene, part->id)) : box;
  }

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const GArray *hull = get_hull (scene, root, part);
    const MtTransform frame = mt_scene_get_frame (scene, part->id);
    const double bottom = find_bottom (scene, part, hull);

    if (!hull || bottom > footprint.ground + ROCKING * mt_box_diagonal (box))
      continue;

    g_array_append_val (footprint.feet, part->id);

    for (guint k = 0; k < hull->len; k++) {
      const MtVec3 point =
        roll (scene, part, mt_transform_point (&frame, g_array_index (hull, MtVec3, k)));

      if (point.z <= bottom + FLATNESS * mt_box_diagonal (box))
        g_array_append_vals (points, &(MtVec3){ point.x, point.y, footprint.ground }, 1);
    }
  }

  footprint.corners = outline (points);
  return footprint;
}

void
mt_footprint_clear (MtFootprint *footprint)
{
  g_clear_pointer (&footprint->corners, g_array_unref);
  g_clear_pointer (&footprint->feet, g_array_unref);
}

double
mt_footprint_measure_margin (const MtFootprint *footprint, const MtGroundLoad *load)
{
  const GArray *corners = footprint->corners;
  const double z = footprint->ground;
  gboolean is_inside = corners->len > 2;
  double least = INFINITY;

  if (corners->len == 0 || !(load->force.z > 0))
    return NAN;

  const MtVec3 point = mt_vec3 ((z * load->force.x - load->moment.y) / load->force.z,
                                (z * load->force.y + load->moment.x) / load->force.z, z);

  for (guint i = 0; i < corners->len; i++) {
    const MtVec3 from = g_array_index (corners, MtVec3, i);
    const MtVec3 to = g_array_index (corners, MtVec3, (i + 1) % corners->len);
    const MtVec3 edge = mt_vec3_sub (to, from);
    const double share = mt_vec3_dot (mt_vec3_sub (point, from), edge) /
                         mt_max (mt_vec3_dot (edge, edge), G_MINDOUBLE);

    is_inside &= measure_left (from, to, point) >= 0;
    least =
      mt_min (least, mt_vec3_distance (point, mt_vec3_step (from, edge, CLAMP (share, 0, 1))));
  }

  return is_inside ? least : -least;
}

char *
mt_footprint_describe_margin (double margin, const char *remark)
{
  return g_strdup_printf (
    margin < 0
      ? _ ("Unless it is bolted down it tips: its weight falls %s mm outside its footprint%s.")
      : _ ("It stands: its weight falls %s mm inside its footprint%s."),
    mt_number_rounded (fabs (margin), 1).text, remark);
}

#include "edit/follow-faces.h"

#include "base/tolerance.h"
#include "model/feature-steps.h"
#include "model/measures.h"

/* A face of a solid, seen from a point. */
typedef struct {
  MtVec3 normal;
  double depth; /* Of the point under it. */
  double shift; /* How far it has moved along its normal. */
} Face;

static MtShape *
shape_at (const GArray *shapes, guint index)
{
  return &g_array_index (shapes, MtShape, index);
}

static gboolean
has_moved_faces (const MtShape *was, const MtShape *is)
{
  return (is->kind == MT_SHAPE_BOX || is->kind == MT_SHAPE_CYLINDER) && was->kind == is->kind &&
         !is->is_void && !is->is_off && !is->is_proxy && !mt_shape_is_repeated (is) &&
         mt_vec3_distance (is->scale, MT_VEC3_ONE) == 0 &&
         mt_vec3_distance (was->placement.rotate, is->placement.rotate) == 0 &&
         (mt_vec3_distance (was->size, is->size) > 0 ||
          mt_vec3_distance (was->placement.at, is->placement.at) > 0);
}

static int
compare_depths (const void *a, const void *b)
{
  return (((const Face *) a)->depth > ((const Face *) b)->depth) -
         (((const Face *) a)->depth < ((const Face *) b)->depth);
}

/* The nearest face across each axis, from the nearest on. A cylinder has two. */
static void
find_faces (const MtShape *was, const MtShape *is, MtVec3 point, Face faces[3])
{
  const MtTransform frame = mt_placement_to_frame (was->placement);
  const MtVec3 local = mt_transform_local_point (&frame, point);

  for (int k = 0; k < 3; k++) {
    const gboolean is_round = was->kind == MT_SHAPE_CYLINDER && k != MT_AXIS_Z;
    const MtVec3 out = is_round ? mt_vec3 (local.x, local.y, 0)
                                : mt_vec3_scale (mt_vec3_unit (k), mt_vec3_get (local, k));
    const double length = mt_vec3_length (out);
    const MtVec3 normal =
      mt_transform_direction (&frame, mt_vec3_scale (out, 1 / mt_max (length, MT_EPSILON)));

    faces[k] = (Face){
      normal,
      is_round && k == MT_AXIS_Y ? INFINITY : mt_vec3_get (was->size, k) / 2 - length,
      mt_vec3_get (mt_vec3_sub (is->size, was->size), k) / 2 +
        mt_vec3_dot (mt_vec3_sub (is->placement.at, was->placement.at), normal),
    };
  }

  qsort (faces, 3, sizeof *faces, compare_depths);
}

/* Whether a blend at @index means the edge of the @solid that is so @far away, and not that of a
 * feature between the two. */
static gboolean
means_edge (const GArray *old, guint solid, guint index, double far)
{
  const MtVec3 at = shape_at (old, index)->placement.at;
  const MtBox reach = mt_box_widen ((MtBox){ at, at }, far);

  if (shape_at (old, index)->edges != MT_CAD_EDGES_NEAREST)
    return FALSE;

  for (guint i = index; --i > solid;)
    if (!shape_at (old, i)->is_off &&
        mt_shape_kinds[shape_at (old, i)->kind].effect != MT_EFFECT_BLENDS &&
        mt_box_gap (mt_shape_measure_reach (shape_at (old, i), reach), (MtBox){ at, at }) < far)
      return FALSE;

  return TRUE;
}

static void
follow (MtShape *shape, const Face *face)
{
  for (int k = 0; k < 3; k++)
    if (fabs (mt_vec3_get (face->normal, k)) > MT_EPSILON &&
        mt_formulas_get (shape->formulas, MT_MEASURE_AT + k))
      return;

  shape->placement.at = mt_vec3_step (shape->placement.at, face->normal, face->shift);
}

/* Returns whether the feature at @index lay on that solid. */
static gboolean
follow_solid (GArray *shapes, const GArray *old, guint solid, guint index)
{
  MtShape *shape = shape_at (shapes, index);
  Face faces[3];

  find_faces (shape_at (old, solid), shape_at (shapes, solid), shape_at (old, index)->placement.at,
              faces);
  if (shape->member != shape_at (old, solid)->member || fabs (faces[0].depth) > MT_TOUCH_TOLERANCE)
    return FALSE;

  for (int k = 0; k < 3; k++)
    if (faces[k].depth <= MT_TOUCH_TOLERANCE ||
        (k == 1 && !shape->is_void && means_edge (old, solid, index, faces[k].depth)))
      follow (shape, &faces[k]);

  return TRUE;
}

void
mt_shapes_follow_faces (GArray *shapes, const GArray *old)
{
  g_autoptr (GArray) moved = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < shapes->len; i++) {
    const MtShape *shape = shape_at (shapes, i);
    const gboolean has_spot =
      mt_shape_kinds[shape->kind].effect != MT_EFFECT_ADDS && shape->edges <= MT_CAD_EDGES_FACE;

    for (guint k = moved->len; has_spot && k-- > 0;)
      if (follow_solid (shapes, old, g_array_index (moved, guint, k), i))
        break;
    if (has_moved_faces (shape_at (old, i), shape))
      g_array_append_val (moved, i);
  }
}

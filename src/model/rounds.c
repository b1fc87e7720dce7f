#include "model/rounds.h"

#include "base/tolerance.h"
#include "geometry/circle.h"
#include "model/feature-steps.h"

/* What is found in triangles lies this near to its round: in radians, and as a share of its size.
 */
#define SAMENESS 2e-3

/* Adds it for each copy. @round is in the feature's own frame. */
static void
add_copies (GArray *rounds, const MtPart *part, MtRound round)
{
  const MtShape *shape = &g_array_index (part->shapes, MtShape, round.feature);

  for (guint copy = 0; copy < mt_shape_count_copies (shape); copy++) {
    const MtTransform map = mt_transform_compose (mt_transform_scaling (part->scale),
                                                  mt_shape_get_copy_transform (shape, copy));
    const double stretch = mt_vec3_length (map.axes[MT_AXIS_Z]);
    const MtVec3 x = mt_vec3_normalize (map.axes[MT_AXIS_X]);
    const MtVec3 z = mt_vec3_normalize (map.axes[MT_AXIS_Z]);
    MtCircle circle = { .axis = { 0, 0, 1 }, .radius = round.diameter / 2 };
    MtRound placed = round;

    if (!mt_circle_map (&circle, &map))
      continue;

    placed.copy = copy;
    placed.frame = (MtTransform){ { x, mt_vec3_cross (z, x), z }, map.origin };
    placed.span = (MtSpan){ round.span.from * stretch, round.span.to * stretch };
    placed.diameter =
      fabs (2 * circle.radius - round.diameter) < MT_EPSILON ? round.diameter : 2 * circle.radius;
    g_array_append_val (rounds, placed);
  }
}

static MtSpan
get_span (const MtShape *shape)
{
  const double depth = shape->sizes[shape->kind == MT_SHAPE_HOLE ? 1 : 3];

  if (shape->kind == MT_SHAPE_CYLINDER)
    return (MtSpan){ -shape->size.z / 2, shape->size.z / 2 };
  if (depth > 0)
    return (MtSpan){ -depth, 0 };
  return (MtSpan){ -INFINITY, shape->kind == MT_SHAPE_HOLE ? INFINITY : 0 };
}

static void
add_revolved (GArray *rounds, const MtPart *part, guint feature)
{
  g_autoptr (GArray) outline =
    mt_shape_copy_outline (&g_array_index (part->shapes, MtShape, feature));

  for (guint i = 0; i < outline->len; i++) {
    const MtCadCorner from = g_array_index (outline, MtCadCorner, i);
    const MtCadCorner to = g_array_index (outline, MtCadCorner, (i + 1) % outline->len);

    if (from.x == to.x && from.x > 0)
      add_copies (rounds, part,
                  (MtRound){ .feature = feature,
                             .side = i,
                             .span = { mt_min (from.y, to.y), mt_max (from.y, to.y) },
                             .diameter = 2 * from.x });
  }
}

GArray *
mt_part_list_rounds (const MtPart *part)
{
  GArray *rounds = g_array_new (FALSE, FALSE, sizeof (MtRound));

  for (guint i = 0; i < part->shapes->len; i++) {
    const MtShape *shape = &g_array_index (part->shapes, MtShape, i);

    if (shape->is_off || shape->is_proxy)
      continue;

    if (mt_shape_kind_has_diameter (shape->kind))
      add_copies (rounds, part,
                  (MtRound){ .feature = i,
                             .span = get_span (shape),
                             .diameter = mt_shape_get_diameter (shape),
                             .tolerance = shape->tolerance });
    if (shape->kind == MT_SHAPE_COUNTERBORE)
      add_copies (
        rounds, part,
        (MtRound){
          .feature = i, .side = 1, .span = { -shape->sizes[2], 0 }, .diameter = shape->sizes[1] });
    if (shape->kind == MT_SHAPE_REVOLUTION)
      add_revolved (rounds, part, i);
  }

  return rounds;
}

/* A mesh has the middle of a tolerance, and a slot that is stored has the size. */
static gboolean
has_diameter (const MtRound *round, double diameter)
{
  const double mean =
    mt_span_middle (mt_size_tolerance_get_limits (&round->tolerance, round->diameter));

  return diameter == 0 ||
         mt_min (fabs (diameter - mean), fabs (diameter - round->diameter)) <= SAMENESS * diameter;
}

/* Of two that coincide, the later has made the surface. */
const MtRound *
mt_rounds_find (const GArray *rounds, MtVec3 centre, MtVec3 axis, double diameter)
{
  const MtRound *nearest = NULL;
  double least = INFINITY;

  for (guint i = 0; i < rounds->len; i++) {
    const MtRound *round = &g_array_index (rounds, MtRound, i);
    const MtVec3 local = mt_transform_local_point (&round->frame, centre);
    const double beyond = mt_max (mt_max (round->span.from - local.z, local.z - round->span.to), 0);

    if (hypot (local.x, local.y) <= SAMENESS * round->diameter && beyond <= least &&
        mt_vec3_length (mt_vec3_cross (axis, round->frame.axes[MT_AXIS_Z])) <= SAMENESS &&
        has_diameter (round, diameter)) {
      nearest = round;
      least = beyond;
    }
  }

  return nearest;
}

const MtRound *
mt_rounds_find_again (const GArray *rounds, const MtRound *round)
{
  for (guint i = 0; round && i < rounds->len; i++) {
    const MtRound *other = &g_array_index (rounds, MtRound, i);

    if (other->feature == round->feature && other->copy == round->copy &&
        other->side == round->side)
      return other;
  }

  return NULL;
}

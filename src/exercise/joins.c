#include "exercise/joins.h"

#include "geometry/signature.h"
#include "mating/gears.h"
#include "model/loop.h"

static MtSignature
get_signature (const MtScene *scene, const MtPart *part)
{
  const MtTransform frame = mt_scene_get_frame (scene, part->id);

  return mt_signature_move (mt_mesh_get_signature (mt_part_get_shown_mesh (part)), &frame);
}

static double
multiply (MtTensor a, MtTensor b)
{
  return mt_vec3_dot (a.moments, b.moments) + 2 * mt_vec3_dot (a.products, b.products);
}

/* From 0 for a flat part that lies square to @way, up to the length of that for a rod along it. */
static double
measure_along (MtTensor spread, MtVec3 way)
{
  const MtTensor square = { { way.x * way.x, way.y * way.y, way.z * way.z },
                            { way.x * way.y, way.x * way.z, way.y * way.z } };

  return sqrt (fmax (multiply (spread, square), 0) /
               (spread.moments.x + spread.moments.y + spread.moments.z));
}

static double
measure_across (MtVec3 axis, MtVec3 from, MtVec3 to)
{
  return mt_vec3_length (mt_vec3_cross (axis, mt_vec3_sub (to, from)));
}

static MtJoin
measure (const MtScene *scene, const MtPart *first, const MtPart *second, MtJoinType type,
         MtJointLine line)
{
  const MtSignature a = get_signature (scene, first);
  const MtSignature b = get_signature (scene, second);
  const MtVec3 way = mt_vec3_sub (b.centre, a.centre);
  const guint from = mt_scene_index_of (scene, first->id);
  const guint to = mt_scene_index_of (scene, second->id);
  const double likeness = multiply (a.spread, b.spread) /
                          sqrt (multiply (a.spread, a.spread) * multiply (b.spread, b.spread));

  if (type == MT_JOIN_FIXED)
    return (MtJoin){ { from, to },
                     type,
                     4,
                     { mt_vec3_length (way), measure_along (a.spread, way),
                       measure_along (b.spread, way),
                       likeness * fmin (mt_signature_get_size (a), mt_signature_get_size (b)) } };
  if (type == MT_JOIN_TURNING)
    return (MtJoin){ { from, to },
                     type,
                     3,
                     { fabs (mt_vec3_dot (way, line.axis)),
                       measure_across (line.axis, line.pivot, a.centre),
                       measure_across (line.axis, line.pivot, b.centre) } };

  return (MtJoin){
    { from, to }, type, type == MT_JOIN_SLIDING, { measure_across (line.axis, a.centre, b.centre) }
  };
}

const MtPart *
mt_joins_find_carrier (const MtScene *scene, const MtPart *part)
{
  do
    part = mt_scene_get_part (scene, part->joint.parent);
  while (part && !mt_part_get_shown_mesh (part));

  return part;
}

static MtJoin
measure_joint (const MtScene *scene, const MtPart *carrier, const MtPart *part)
{
  MtJoinType type = MT_JOIN_FIXED;
  MtJointLine line = { 0 };

  for (const MtPart *step = part; step != carrier;
       step = mt_scene_get_part (scene, step->joint.parent)) {
    if (!mt_part_moves (step))
      continue;

    line = mt_scene_get_joint_line (scene, step->id);
    if (type != MT_JOIN_FIXED)
      type = MT_JOIN_FREE;
    else
      type = mt_joint_type_turns (step->joint.type) ? MT_JOIN_TURNING : MT_JOIN_SLIDING;
  }

  return measure (scene, carrier, part, type, line);
}

GArray *
mt_joins_list (const MtScene *scene)
{
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  const GArray *loops = mt_scene_get_loops (scene);
  GArray *joins = g_array_new (FALSE, FALSE, sizeof (MtJoin));

  for (guint i = 0; i < outline->len; i++) {
    const MtPart *part = g_array_index (outline, MtOutlineRow, i).part;
    const MtPart *carrier = mt_joins_find_carrier (scene, part);

    if (carrier && mt_part_get_shown_mesh (part))
      g_array_append_vals (joins, (MtJoin[]){ measure_joint (scene, carrier, part) }, 1);
  }

  for (guint i = 0; i < loops->len; i++) {
    const MtLoop *loop = &g_array_index (loops, MtLoop, i);
    const MtPart *a = mt_scene_get_part (scene, loop->parts[0]);
    const MtPart *b = mt_scene_get_part (scene, loop->parts[1]);
    const MtTransform frame = mt_scene_get_frame (scene, a->id);
    MtJointLine line = mt_joint_line_move (loop->lines[0], &frame);

    line.axis = mt_vec3_normalize (line.axis);
    if (mt_part_get_shown_mesh (a) && mt_part_get_shown_mesh (b))
      g_array_append_vals (joins, (MtJoin[]){ measure (scene, a, b, MT_JOIN_TURNING, line) }, 1);
  }

  return joins;
}

MtJoin
mt_join_reverse (MtJoin join)
{
  const double *measures = join.measures;

  return (MtJoin){ { join.ends[1], join.ends[0] },
                   join.type,
                   join.n_measures,
                   { measures[0], measures[2], measures[1], measures[3] } };
}

gboolean
mt_join_fulfils (const MtJoin *made, const MtJoin *wanted, double tolerance)
{
  for (guint i = 0; i < wanted->n_measures; i++)
    if (!(fabs (made->measures[i] - wanted->measures[i]) <= tolerance))
      return FALSE;

  return made->type == wanted->type;
}

gboolean
mt_joins_check_mesh (const MtScene *scene, const MtPart *a, const MtPart *b, GError **error)
{
  MtPartId follower;
  g_autoptr (MtScene) meshed = mt_edit_mesh_gears (scene, a->id, b->id, &follower, error);

  if (!meshed)
    g_prefix_error (error, "%s, %s: ", a->name, b->name);
  return meshed && (follower == MT_NO_PART ||
                    mt_refuse (error, _ ("“%s” and “%s” are not meshed yet."), a->name, b->name));
}

#include "model/control.h"

#include "model/scene-private.h"

/* Of the sine of an axle's slope, and as shares of a wheel's radius. */
#define STEEPEST_AXLE 0.35
#define ROUNDNESS 0.12
#define HEIGHT_SLACK 0.25
#define LEAST_TRAIL 0.05

/* One for each part, in their order. */
typedef struct {
  MtControl control;
  double ground; /* Of a root. */
  double radius; /* Of a wheel, or else 0. */
} Verdict;

typedef struct {
  const MtPart *part;
  double radius;
  double bottom;
} Wheel;

/* How far the part reaches along a direction of the world. */
static MtSpan
project (const MtScene *scene, const MtPart *part, MtVec3 direction)
{
  const MtMesh *mesh = mt_part_get_weighed_mesh (part);
  const MtTransform frame = mt_scene_get_frame (scene, part->id);
  const double shift = mt_vec3_dot (frame.origin, direction);
  const MtSpan span =
    mesh ? mt_mesh_project (mesh, mt_transform_local_direction (&frame, direction)) : MT_SPAN_EMPTY;

  return (MtSpan){ span.from + shift, span.to + shift };
}

/* The same for the first of @rows, and what is fixed to it. */
static MtSpan
project_link (const MtScene *scene, const MtOutlineRow *rows, const MtOutlineRow *end,
              MtVec3 direction)
{
  MtSpan whole = project (scene, rows->part, direction);

  for (const MtOutlineRow *row = rows + 1;
       row < end && row->depth > rows->depth && !mt_part_moves (row->part); row++) {
    const MtSpan span = project (scene, row->part, direction);

    whole = (MtSpan){ mt_min (whole.from, span.from), mt_max (whole.to, span.to) };
  }

  return whole;
}

/* Round about a level axle. Gears and the links of a loop turn each other, and are no wheels. */
static gboolean
measure_wheel (const MtScene *scene, const MtOutlineRow *row, const MtOutlineRow *end, Wheel *wheel)
{
  const MtJointLine axle = mt_scene_get_joint_line (scene, row->part->id);
  const MtVec3 ahead = mt_vec3_normalize (mt_vec3_cross (axle.axis, mt_vec3_unit (MT_AXIS_Z)));
  const MtVec3 up = mt_vec3_cross (ahead, axle.axis);
  MtSpan radii = MT_SPAN_EMPTY;

  if (row->part->joint.type != MT_JOINT_CONTINUOUS || !mt_part_is_driven (row->part) ||
      fabs (axle.axis.z) > STEEPEST_AXLE)
    return FALSE;

  for (int i = 0; i < 4; i++) {
    const MtVec3 direction =
      mt_vec3_step (mt_vec3_scale (ahead, cos (i * G_PI / 4)), up, sin (i * G_PI / 4));
    const MtSpan span = project_link (scene, row, end, direction);
    const double centre = mt_vec3_dot (axle.pivot, direction);

    if (mt_span_is_empty (span))
      return FALSE;
    radii = mt_span_include (mt_span_include (radii, centre - span.from), span.to - centre);
  }

  *wheel =
    (Wheel){ row->part, radii.to, project_link (scene, row, end, mt_vec3_unit (MT_AXIS_Z)).from };
  return radii.from >= (1 - ROUNDNESS) * radii.to;
}

/* The upright joint that the wheel trails behind, or NULL. */
static const MtPart *
find_swivel (const MtScene *scene, const Wheel *wheel)
{
  const MtPart *above = mt_scene_get_part (scene, wheel->part->joint.parent);

  while (!mt_part_is_root (above) && !mt_part_moves (above))
    above = mt_scene_get_part (scene, above->joint.parent);
  if (above->joint.type != MT_JOINT_CONTINUOUS)
    return NULL;

  const MtJointLine axle = mt_scene_get_joint_line (scene, wheel->part->id);
  const MtJointLine swivel = mt_scene_get_joint_line (scene, above->id);
  const double trail =
    mt_vec3_dot (mt_vec3_sub (axle.pivot, swivel.pivot), mt_vec3_cross (axle.axis, swivel.axis));

  return fabs (swivel.axis.z) > 1 - STEEPEST_AXLE && fabs (trail) > LEAST_TRAIL * wheel->radius
           ? above
           : NULL;
}

static void
judge_tree (const MtScene *scene, const MtOutlineRow *rows, const MtOutlineRow *end,
            Verdict *verdicts)
{
  g_autoptr (GArray) wheels = g_array_new (FALSE, FALSE, sizeof (Wheel));
  double ground = INFINITY;
  Wheel wheel;

  for (const MtOutlineRow *row = rows + 1; row < end; row++)
    if (row->part->joint.type == MT_JOINT_CONTINUOUS && measure_wheel (scene, row, end, &wheel))
      g_array_append_val (wheels, wheel);

  for (const MtOutlineRow *row = rows; row < end && wheels->len > 1; row++)
    ground = mt_min (ground, project (scene, row->part, mt_vec3_unit (MT_AXIS_Z)).from);
  for (guint i = wheels->len; i-- > 0;)
    if (g_array_index (wheels, Wheel, i).bottom - ground >
        HEIGHT_SLACK * g_array_index (wheels, Wheel, i).radius)
      g_array_remove_index_fast (wheels, i);

  for (guint i = 0; wheels->len > 1 && i < wheels->len; i++) {
    const Wheel *found = &g_array_index (wheels, Wheel, i);
    const MtPart *swivel = find_swivel (scene, found);

    verdicts[mt_scene_index_of (scene, rows->part->id)].ground = ground;
    verdicts[mt_scene_index_of (scene, found->part->id)] =
      (Verdict){ swivel ? MT_CONTROL_NONE : MT_CONTROL_VELOCITY, NAN, found->radius };
    if (swivel)
      verdicts[mt_scene_index_of (scene, swivel->id)].control = MT_CONTROL_NONE;
  }
}

static Verdict *
judge (const MtScene *scene)
{
  g_autoptr (GArray) outline = mt_scene_outline (scene);
  const MtOutlineRow *rows = (const MtOutlineRow *) outline->data;
  Verdict *verdicts = g_new (Verdict, outline->len + 1);

  for (guint i = 0; i < outline->len; i++)
    verdicts[i] = (Verdict){ MT_CONTROL_POSITION, NAN, 0 };

  for (guint end = outline->len, i = end; i-- > 0;) {
    if (rows[i].depth == 0) {
      judge_tree (scene, rows + i, rows + end, verdicts);
      end = i;
    }
  }

  return verdicts;
}

static Verdict
get_verdict (const MtScene *scene, MtPartId id)
{
  gpointer *controls = (gpointer *) &scene->controls;

  if (g_once_init_enter (controls))
    g_once_init_leave (controls, judge (scene));
  return ((const Verdict *) *controls)[mt_scene_index_of (scene, id)];
}

MtControl
mt_scene_get_control (const MtScene *scene, const MtPart *part)
{
  if (part->joint.control != MT_CONTROL_AUTO)
    return part->joint.control;
  return part->joint.type == MT_JOINT_CONTINUOUS ? get_verdict (scene, part->id).control
                                                 : MT_CONTROL_POSITION;
}

double
mt_scene_find_ground (const MtScene *scene, MtPartId root)
{
  return get_verdict (scene, root).ground;
}

double
mt_scene_get_wheel_radius (const MtScene *scene, const MtPart *part)
{
  return part->joint.type == MT_JOINT_CONTINUOUS ? get_verdict (scene, part->id).radius : 0;
}

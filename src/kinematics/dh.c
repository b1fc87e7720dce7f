#include "kinematics/dh.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "math/screw.h"
#include "model/ids.h"

/* URDFs round a right angle to 1.5708. Axes that lean less than this count as parallel, or their
 * common normal would be kilometres away. */
#define PARALLEL 1e-4

static MtTransform
frame_on (MtVec3 origin, MtVec3 x, MtVec3 z)
{
  x = mt_vec3_normalize (mt_vec3_step (x, z, -mt_vec3_dot (x, z)));
  return (MtTransform){ { x, mt_vec3_cross (z, x), z }, origin };
}

/* Moves @frame along the common normal onto @next. Of the normal's two senses, it takes the one
 * that makes a positive or, if the axes meet, the one nearer to the last x. */
static MtDhRow
step_to (MtTransform *frame, MtJointLine next)
{
  const MtVec3 pivot = mt_transform_local_point (frame, next.pivot);
  const MtVec3 axis = mt_transform_local_direction (frame, next.axis);
  const double lean = hypot (axis.x, axis.y);
  const MtVec3 foot =
    lean > PARALLEL
      ? mt_vec3_step (pivot, axis, -(pivot.x * axis.x + pivot.y * axis.y) / (lean * lean))
      : mt_vec3 (pivot.x, pivot.y, 0);
  MtDhRow row = { .d = foot.z, .a = hypot (foot.x, foot.y) };

  if (row.a > MT_TOUCH_TOLERANCE / 10) {
    row.theta = atan2 (foot.y, foot.x);
  } else {
    row.a = 0;
    row.theta = lean > PARALLEL ? remainder (atan2 (axis.x, -axis.y), G_PI) : 0;
  }

  row.alpha = atan2 (axis.x * sin (row.theta) - axis.y * cos (row.theta), axis.z);
  *frame = mt_transform_compose (
    *frame,
    mt_transform_from_angles (mt_vec3 (row.a * cos (row.theta), row.a * sin (row.theta), row.d),
                              mt_vec3 (row.alpha, 0, row.theta)));
  return row;
}

gboolean
mt_dh_table_find (const MtScene *scene, MtPartId tip, MtDhTable *table, GError **error)
{
  const MtTransform end = mt_scene_get_frame (scene, tip);
  g_autoptr (GArray) chain = mt_ids_new ();

  for (const MtPart *part = mt_scene_get_part (scene, tip); part;
       part = mt_scene_get_part (scene, part->joint.parent)) {
    if (part->joint.passive)
      return mt_refuse (
        error,
        _ ("The joint “%s” is in a loop, and only a serial chain has a Denavit-Hartenberg table."),
        part->joint.name);
    if (mt_part_moves (part))
      g_array_prepend_val (chain, part->id);
  }

  const MtPartId *ids = (const MtPartId *) chain->data;
  MtTransform frame = MT_TRANSFORM_IDENTITY;

  if (chain->len > 0) {
    const MtJointLine first = mt_scene_get_joint_line (scene, ids[0]);
    const MtPart *part = mt_scene_get_part (scene, ids[0]);
    const double slid =
      part->joint.type == MT_JOINT_PRISMATIC ? mt_scene_get_value (scene, ids[0]) : 0;

    frame = frame_on (mt_vec3_step (first.pivot, first.axis, -slid),
                      mt_vec3_unit (fabs (first.axis.x) < 0.9 ? MT_AXIS_X : MT_AXIS_Y), first.axis);
  }

  *table = (MtDhTable){ .base = frame, .rows = g_array_new (FALSE, FALSE, sizeof (MtDhRow)) };

  for (guint i = 0; i < chain->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, ids[i]);
    const double value = mt_scene_get_value (scene, ids[i]);
    const gboolean turns = mt_joint_type_turns (part->joint.type);
    const MtScrew motion = { frame.origin, frame.axes[2], turns ? value : 0, turns ? 0 : value };
    const MtJointLine next = i + 1 < chain->len ? mt_scene_get_joint_line (scene, ids[i + 1])
                                                : (MtJointLine){ end.origin, end.axes[2] };

    /* The joint's own motion is taken first, so that the row is the same in every pose. */
    frame = mt_screw_apply (&motion, &frame, 1);

    MtDhRow row = step_to (&frame, next);

    /* Along an axis that is parallel to the last, the last row can go all the way to the tip. */
    if (i + 1 == chain->len && fabs (sin (row.alpha)) <= PARALLEL) {
      const double rest = mt_transform_local_point (&frame, end.origin).z;

      row.d += rest * cos (row.alpha);
      frame.origin = mt_vec3_step (frame.origin, frame.axes[2], rest);
    }

    row.part = part;
    g_array_append_val (table->rows, row);
  }

  table->tool = mt_transform_relative (&frame, &end);
  return TRUE;
}

void
mt_dh_table_clear (MtDhTable *table)
{
  g_clear_pointer (&table->rows, g_array_unref);
}

char *
mt_dh_table_describe_ends (const MtDhTable *table)
{
  g_autofree char *base =
    mt_placement_describe (_ ("Before the first row"), mt_placement_from_frame (table->base));
  g_autofree char *tool =
    mt_placement_describe (_ ("After the last row"), mt_placement_from_frame (table->tool));

  return g_strjoin ("\n", base, tool, NULL);
}

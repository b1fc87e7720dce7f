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

MtTransform
mt_dh_row_to_frame (MtDhRow row, gboolean is_modified)
{
  const MtTransform about_z =
    mt_transform_from_angles (mt_vec3 (0, 0, row.d), mt_vec3 (0, 0, row.theta));
  const MtTransform about_x =
    mt_transform_from_angles (mt_vec3 (row.a, 0, 0), mt_vec3 (row.alpha, 0, 0));

  return is_modified ? mt_transform_compose (about_x, about_z)
                     : mt_transform_compose (about_z, about_x);
}

/* The parts on the joints that move, from the root outward. */
static GArray *
list_chain (const MtScene *scene, MtPartId tip, GError **error)
{
  g_autoptr (GArray) chain = mt_ids_new ();

  for (const MtPart *part = mt_scene_get_part (scene, tip); part;
       part = mt_scene_get_part (scene, part->joint.parent)) {
    if (part->joint.passive) {
      mt_refuse (
        error,
        _ ("The joint “%s” is in a loop, and only a serial chain has a Denavit-Hartenberg table."),
        part->joint.name);
      return NULL;
    }

    if (mt_part_moves (part))
      g_array_prepend_val (chain, part->id);
  }

  return g_steal_pointer (&chain);
}

/* @angle by whole turns nearest to @typed, if that is the same; or else with half a turn positive.
 */
static double
spell_angle (double angle, double typed)
{
  if (fabs (remainder (angle - typed, 2 * G_PI)) < MT_SAVED_EPSILON)
    return typed;
  return angle < MT_SAVED_EPSILON - G_PI ? G_PI : angle;
}

/* FALSE unless the part's origin is a row, and its joint is on that row's z axis. */
static gboolean
read_row (const MtPart *part, gboolean is_modified, MtDhRow *row)
{
  const MtTransform origin = part->origin;
  const MtTransform classic = is_modified ? mt_transform_invert (origin) : origin;
  const double sign = is_modified ? -1 : 1;
  const MtJointLine own = { part->joint.pivot, mt_vec3_normalize (part->joint.axis) };
  const MtJointLine line = is_modified ? own : mt_joint_line_move (own, &origin);

  *row = (MtDhRow){
    part,
    spell_angle (sign * atan2 (classic.axes[0].y, classic.axes[0].x), part->placement.rotate.z),
    sign * classic.origin.z,
    sign * mt_vec3_dot (classic.origin, classic.axes[0]),
    spell_angle (sign * atan2 (classic.axes[1].z, classic.axes[2].z), part->placement.rotate.x),
  };

  const MtTransform frame = mt_dh_row_to_frame (*row, is_modified);

  return mt_transform_is_near (&frame, &origin, 10 * MT_SAVED_EPSILON) &&
         mt_vec3_distance (line.axis, mt_vec3_unit (MT_AXIS_Z)) < MT_SAVED_EPSILON &&
         hypot (line.pivot.x, line.pivot.y) < 10 * MT_SAVED_EPSILON;
}

gboolean
mt_dh_table_read (const MtScene *scene, MtPartId tip, gboolean is_modified, MtDhTable *table)
{
  g_autoptr (GArray) chain = list_chain (scene, tip, NULL);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (MtDhRow));

  if (!chain || chain->len == 0)
    return FALSE;

  const MtPartId *ids = (const MtPartId *) chain->data;
  const MtTransform last = mt_scene_get_frame (scene, ids[chain->len - 1]);
  const MtTransform end = mt_scene_get_frame (scene, tip);
  const MtTransform tool = mt_transform_relative (&last, &end);

  for (guint i = 0; i < chain->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, ids[i]);
    MtDhRow row;

    if ((i > 0 && part->joint.parent != ids[i - 1]) || !read_row (part, is_modified, &row))
      return FALSE;
    g_array_append_val (rows, row);
  }

  /* A classic table can reach further, with a last row that goes all the way to the tip. */
  if (!is_modified && !mt_transform_is_near (&tool, &MT_TRANSFORM_IDENTITY, MT_SAVED_EPSILON))
    return FALSE;

  *table = (MtDhTable){ mt_scene_get_frame (scene, mt_scene_get_part (scene, ids[0])->joint.parent),
                        g_steal_pointer (&rows), tool, is_modified };
  return TRUE;
}

gboolean
mt_dh_table_find (const MtScene *scene, MtPartId tip, MtDhTable *table, GError **error)
{
  const MtTransform end = mt_scene_get_frame (scene, tip);
  g_autoptr (GArray) chain = list_chain (scene, tip, error);

  if (!chain || mt_dh_table_read (scene, tip, FALSE, table))
    return chain != NULL;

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

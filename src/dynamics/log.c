#include "dynamics/log.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "formats/csv/csv.h"

#define MOST_CELLS 50000000U

static void
clear_column (gpointer data)
{
  g_free (((MtLogColumn *) data)->title);
}

static void
add_column (MtLog *log, MtLogKind kind, guint part, int component, const char *name,
            const char *suffix)
{
  g_array_append_vals (
    log->columns, &(MtLogColumn){ kind, part, component, g_strjoin (" ", name, suffix, NULL) }, 1);
}

MtLog *
mt_log_new (const MtScene *scene)
{
  static const char *const components[] = { "x", "y", "z", "qx", "qy", "qz", "qw" };
  MtLog *log = g_new (MtLog, 1);

  *log = (MtLog){ mt_scene_ref (scene), g_array_new (FALSE, FALSE, sizeof (MtLogColumn)),
                  g_array_new (FALSE, FALSE, sizeof (double)) };
  g_array_set_clear_func (log->columns, clear_column);
  add_column (log, MT_LOG_TIME, 0, 0, "time",
              mt_scene_find_joint (scene, "time", NULL) ? "(s)" : NULL);

  for (MtLogKind kind = MT_LOG_VALUE; kind <= MT_LOG_POSITION; kind++) {
    for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
      const MtPart *part = mt_scene_part_at (scene, i);

      if ((kind == MT_LOG_VALUE && mt_part_moves (part)) ||
          (kind == MT_LOG_FORCE && mt_part_is_driven (part)))
        add_column (log, kind, i, 0, part->joint.name, kind == MT_LOG_FORCE ? "force" : NULL);

      for (int k = 0; kind == MT_LOG_POSITION && mt_part_is_root (part) &&
                      part->role == MT_ROLE_FLOATING && k < 7;
           k++)
        add_column (log, k < 3 ? MT_LOG_POSITION : MT_LOG_TURN, i, k, part->name, components[k]);
    }
  }

  return log;
}

void
mt_log_free (MtLog *log)
{
  mt_scene_unref (log->scene);
  g_array_unref (log->columns);
  g_array_unref (log->cells);
  g_free (log);
}

/* A stop gives a little, and a table with a value past it could not be played. */
static double
read_value (const MtPart *part, double value)
{
  const MtJoint *joint = &part->joint;
  const gboolean is_limited = mt_part_is_driven (part) && joint->type != MT_JOINT_CONTINUOUS;

  return mt_joint_type_to_user (
    joint->type, is_limited ? CLAMP (value, joint->limits.from, joint->limits.to) : value);
}

static double
read_cell (const MtLog *log, const MtLogColumn *column, const MtInstant *instant)
{
  const MtTransform *frame = &g_array_index (instant->frames, MtTransform, column->part);
  const MtQuaternion q = mt_transform_to_quaternion (frame);
  const double place[] = { frame->origin.x, frame->origin.y, frame->origin.z, q.x, q.y, q.z, q.w };

  switch (column->kind) {
  case MT_LOG_TIME:
    return instant->time;
  case MT_LOG_VALUE:
    return read_value (mt_scene_part_at (log->scene, column->part),
                       g_array_index (instant->values, double, column->part));
  case MT_LOG_FORCE:
    return g_array_index (instant->forces, double, column->part);
  default:
    return place[column->component];
  }
}

gboolean
mt_log_run (MtLog *log, MtSimulation *simulation, double time, GError **error)
{
  if (!log)
    return mt_simulation_run (simulation, time, error);

  for (gboolean is_last = FALSE; !is_last;) {
    const guint rows = mt_log_count_rows (log);
    const double next = rows > 0 ? mt_log_get (log, rows - 1, 0) + MT_LOG_INTERVAL : 0;

    if (log->cells->len >= MOST_CELLS)
      return mt_refuse (error, _ ("The table has more values than the limit of %u."), MOST_CELLS);
    if (!mt_simulation_run (simulation, mt_min (next, time), error))
      return FALSE;

    g_auto (MtInstant) instant = mt_simulation_look (simulation);

    for (guint i = 0;
         (rows == 0 || instant.time > mt_log_get (log, rows - 1, 0)) && i < log->columns->len; i++)
      g_array_append_vals (log->cells,
                           (const double[]){ read_cell (
                             log, &g_array_index (log->columns, MtLogColumn, i), &instant) },
                           1);

    is_last = next >= time - MT_EPSILON;
  }

  return TRUE;
}

GBytes *
mt_log_to_csv (const MtLog *log)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < log->columns->len; i++)
    mt_csv_append_text (text, g_array_index (log->columns, MtLogColumn, i).title);

  for (guint i = 0; i < log->cells->len; i += log->columns->len) {
    g_string_append_c (text, '\n');
    for (guint k = 0; k < log->columns->len; k++)
      mt_csv_append_number (text, g_array_index (log->cells, double, i + k));
  }

  return g_string_free_to_bytes (g_string_append_c (text, '\n'));
}

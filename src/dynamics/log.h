/* The course of a simulation, as a table: the time, each moving joint's value, the force of each
 * that can be set, and the frame of each loose part. Values are in degrees and millimetres. */
#pragma once

#include "dynamics/simulation.h"

/* In seconds, from one row to the next. */
#define MT_LOG_INTERVAL 0.01
#define MT_LONGEST_SIMULATION 3600

typedef enum {
  MT_LOG_TIME,
  MT_LOG_VALUE,
  MT_LOG_FORCE,
  MT_LOG_POSITION,
  MT_LOG_TURN,
} MtLogKind;

typedef struct {
  MtLogKind kind;
  guint part; /* Its index in the scene. */
  int component;
  char *title;
} MtLogColumn;

typedef struct {
  MtScene *scene;
  GArray *columns; /* MtLogColumn. */
  GArray *cells;   /* Doubles, row after row. */
} MtLog;

MtLog *mt_log_new (const MtScene *scene);
void mt_log_free (MtLog *log);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtLog, mt_log_free)

static inline guint
mt_log_count_rows (const MtLog *log)
{
  return log->cells->len / log->columns->len;
}

static inline double
mt_log_get (const MtLog *log, guint row, guint column)
{
  return g_array_index (log->cells, double, (gsize) row * log->columns->len + column);
}

/* Runs @simulation on to @time, and adds a row at every interval and at the end. @log may be NULL.
 */
gboolean mt_log_run (MtLog *log, MtSimulation *simulation, double time, GError **error);

GBytes *mt_log_to_csv (const MtLog *log);

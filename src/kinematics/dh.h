/* The Denavit-Hartenberg table of a serial chain, in the classic form:
 * tip = base · row 1 · … · row n · tool, where a row is Rz (θ) · Tz (d) · Tx (a) · Rx (α); or in
 * Craig's modified form, where it is Rx (α) · Tx (a) · Rz (θ) · Tz (d). */
#pragma once

#include "model/scene.h"

/* With its joint at zero. The joint's value adds to θ, or if it slides to d. */
typedef struct {
  const MtPart *part;
  double theta;
  double d;
  double a;
  double alpha;
} MtDhRow;

typedef struct {
  MtTransform base;
  GArray *rows; /* MtDhRow, from the root outward. They borrow from the scene. */
  MtTransform tool;
  gboolean is_modified;
} MtDhTable;

MtTransform mt_dh_row_to_frame (MtDhRow row, gboolean is_modified);

/* The table that the frames of the chain's own parts follow. FALSE if they are not laid out so. */
gboolean mt_dh_table_read (const MtScene *scene, MtPartId tip, gboolean is_modified,
                           MtDhTable *table);

/* A classic table: that one, or else one with frames of its own. Fails if the chain to @tip is part
 * of a loop. */
gboolean mt_dh_table_find (const MtScene *scene, MtPartId tip, MtDhTable *table, GError **error);
void mt_dh_table_clear (MtDhTable *table);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtDhTable, mt_dh_table_clear)

/* The base and the tool, a line each, translated. */
char *mt_dh_table_describe_ends (const MtDhTable *table);

/* The Denavit-Hartenberg table of a serial chain, in the classic form:
 * tip = base · row 1 · … · row n · tool, where a row is Rz (θ) · Tz (d) · Tx (a) · Rx (α). */
#pragma once

#include "model/scene.h"

/* With its joint at zero. The joint's value adds to θ, or if it slides to d. */
typedef struct {
  const MtPart *part;
  double theta;
  double d;
  double a;
  double alpha;
} MtDenavitRow;

typedef struct {
  MtTransform base;
  GArray *rows; /* MtDenavitRow, from the root outward. They borrow from the scene. */
  MtTransform tool;
} MtDenavit;

/* Fails if the chain to @tip is part of a loop. */
gboolean mt_denavit_find (const MtScene *scene, MtPartId tip, MtDenavit *table, GError **error);
void mt_denavit_clear (MtDenavit *table);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtDenavit, mt_denavit_clear)

/* The base and the tool, a line each, translated. */
char *mt_denavit_describe_ends (const MtDenavit *table);

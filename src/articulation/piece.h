/* A part as the search for joints sees it: a surface in the world, with its size and its circles.
 */
#pragma once

#include "features/circles.h"
#include "model/scene.h"

/* A point of a surface, in the world. */
typedef struct {
  MtVec3 point;
  MtVec3 normal;
} MtSample;

typedef struct {
  MtPartId part;
  MtPartId root; /* The loose part that it is, or hangs on. */
  MtBody body;

  /* What mt_piece_measure () sets, all in the world. */
  MtBox bounds;
  MtVec3 centre; /* Of its surface. */
  double size;   /* The diameter of the ball about that which holds it. */
  double area;
  double volume;
  gboolean is_inside_out;
  GArray *circles; /* MtCircle */

  /* Whether its outline is round about some axis, as that of a screw, a bearing or a wheel is; and
   * if so, the cylinder that holds it. */
  gboolean is_round;
  MtJointLine line;
  double radius;
  MtSpan heights;

  /* What the survey adds. */
  gboolean is_repeated;  /* Another piece has its shape. */
  GPtrArray *interfaces; /* Borrowed. */
} MtPiece;

void mt_piece_measure (MtPiece *self);
void mt_piece_clear (MtPiece *self);

/* The outward normal of a face, in the world. */
MtVec3 mt_piece_get_normal (const MtPiece *self, guint face);

/* @count of MtSample, spread evenly by area and the same on every run. */
GArray *mt_piece_sample (const MtPiece *self, guint count);

/* How far it reaches along @line from the pivot, and away from it. */
void mt_piece_measure_about (const MtPiece *self, MtJointLine line, MtSpan *heights,
                             double *radius);

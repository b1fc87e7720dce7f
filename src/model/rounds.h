/* The cylinders that a part's features declare. They make the holes and shafts that are found in
 * its triangles exact, and say where each has gone when a feature changes. */
#pragma once

#include "model/part.h"

typedef struct {
  /* What tells it from the part's others. */
  guint feature;
  guint copy;
  guint side;

  MtTransform frame; /* Of that copy, in the part's frame: rigid, with z as the axis. */
  MtSpan span;       /* Along that. It may be endless. */
  double diameter;
  MtSizeTolerance tolerance;
} MtRound;

/* MtRound. One that a scale makes oval is left out. */
GArray *mt_part_list_rounds (const MtPart *part);

/* The one that a hole or a shaft with that middle, unit @axis and @diameter is part of, or NULL.
 * With a @diameter of 0, the nearest on that line. */
const MtRound *mt_rounds_find (const GArray *rounds, MtVec3 centre, MtVec3 axis, double diameter);

/* The same round in a list of the part after a change, or NULL. */
const MtRound *mt_rounds_find_again (const GArray *rounds, const MtRound *round);

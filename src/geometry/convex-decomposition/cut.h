/* Chooses where to cut a cell. */
#pragma once

#include "geometry/convex-decomposition/gaps.h"

/* The cell's gaps must have been found. FALSE if no plane was found that parts its points. */
gboolean mt_cell_choose_cut (const MtCell *cell, GRand *random, MtHalfSpace *plane);

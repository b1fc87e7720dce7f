/* Which link of a skeleton is its base, and whether that stands still. */
#pragma once

#include "articulation/graph.h"

/* Of the largest tree: the link that carries like limbs, or else the larger and lower end of the
 * chain. NULL if there are no joints. */
const MtGroup *mt_graph_guess_base (const MtGraph *graph);

/* Whether @base stands on wheels or legs. */
gboolean mt_group_is_mobile (const MtGroup *base);

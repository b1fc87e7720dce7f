/* Merges what is plainly one link: what is bolted, what fits snugly, and pins and bearings. */
#pragma once

#include "articulation/graph.h"

/* @base is the index of a piece that is no mere pin, or G_MAXUINT. FALSE if it is cancelled. */
gboolean mt_graph_group (MtGraph *graph, guint base, const MtProgress *progress);

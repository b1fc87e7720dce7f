/* Chooses the tree of joints, and merges the groups that are no links of it. */
#pragma once

#include "articulation/graph.h"

/* Afterwards the bonds that are in the tree all have a likely motion, and close no loop. @base is
 * as in grouping.h. FALSE if it is cancelled. */
gboolean mt_graph_find_skeleton (MtGraph *graph, guint base, GCancellable *cancellable);

/* The sure joints that the tree leaves out. */
guint mt_graph_count_loops (const MtGraph *graph);

/* The group's bonds that are in the tree. */
GPtrArray *mt_group_list_joints (const MtGroup *group);

/* Whether it is a disc that turns about its own axis, and carries nothing. */
gboolean mt_group_is_disc (const MtGroup *group);

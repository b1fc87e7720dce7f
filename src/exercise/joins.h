/* How the parts of a scene hang together, whichever is the other's parent. Plain frames between two
 * parts count as their joint. */
#pragma once

#include "model/exercise.h"

/* MtJoin for each joint and loop, between the indices of parts. Those of joints come first, in the
 * order of the outline and with the parent first. */
GArray *mt_joins_list (const MtScene *scene);

/* The nearest part above @part that can be seen, or NULL. */
const MtPart *mt_joins_find_carrier (const MtScene *scene, const MtPart *part);

/* The same join, from its other end. */
MtJoin mt_join_reverse (MtJoin join);

/* Whether @made has the type and the measures of @wanted. */
gboolean mt_join_fulfils (const MtJoin *made, const MtJoin *wanted, double tolerance);

/* Says why, unless the two parts are gears that turn in mesh. */
gboolean mt_joins_check_mesh (const MtScene *scene, const MtPart *a, const MtPart *b,
                              GError **error);

/* Builds a part's features into solids. What needs no building stays as it is, so that a simulator
 * gets a primitive for a primitive. */
#pragma once

#include "cad/csg.h"
#include "model/part.h"

/* Sets what a draft's part is built of. It keeps those of the solids @known, a list of that kind or
 * NULL, that are still right. A feature that cannot be built is an error; or if the part @may_fail,
 * it becomes the part's failure, and the part is built as far as that. See cad/build.h for
 * cancelling.
 */
gboolean mt_part_construct (MtPart *part, const GArray *known, gboolean may_fail, GError **error);

/* What is seen of the part, for making it: a GArray of MtCsgStep for each solid, in the part's
 * frame, with its scale once @stretch has been applied to the result. They borrow from the part.
 * Primitives are in one solid even where they are plain.
 */
GPtrArray *mt_part_list_recipes (const MtPart *part, MtTransform *stretch);

/* The edits of couplings. They work as those of edit/part.h do, and take the part that hangs on the
 * follower. */
#pragma once

#include "model/scene.h"

/* @terms holds MtCouplingTerm. The follower moves to where its leaders put it. */
MtScene *mt_edit_couple (const MtScene *scene, MtPartId id, const GArray *terms, double offset,
                         GError **error);

/* The joint stays where it is, as far as its limits allow, and can be set again. */
MtScene *mt_edit_uncouple (const MtScene *scene, MtPartId id, GError **error);

/* Changes one term of the sum, and keeps the others. A ratio of zero takes it out. */
MtScene *mt_edit_set_leader (const MtScene *scene, MtPartId id, MtCouplingTerm term,
                             GError **error);

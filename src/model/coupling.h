/* Joints that follow others: value = the sum of ratio · leader, plus an offset. A follower may lead
 * in its turn. Its limits only warn, since real robots break them. */
#pragma once

#include "base/error.h"
#include "model/poses.h"

/* The edits work as those of edit.h do, and take the part that hangs on the follower. */

/* @terms holds MtCouplingTerm. The follower moves to where its leaders put it. */
MtScene *mt_edit_couple (const MtScene *scene, MtPartId id, const GArray *terms, double offset,
                         GError **error);

/* Changes one term of the sum, and keeps the others. A ratio of zero takes it out. */
MtScene *mt_edit_set_leader (const MtScene *scene, MtPartId id, MtCouplingTerm term,
                             GError **error);

/* The joint stays where it is, as far as its limits allow, and can be set again. */
MtScene *mt_edit_uncouple (const MtScene *scene, MtPartId id, GError **error);

/* What a ratio of 1 in degrees and millimetres is inside. */
double mt_coupling_unit (MtJointType follower, MtJointType leader);

/* "2 × elbow − 0.5 × wrist + 10°". */
char *mt_coupling_describe (const MtScene *scene, MtPartId id);

/* Warns of each follower that stands past its limits. */
void mt_couplings_warn (const MtScene *scene, MtWarnings *warnings);

/* The followers as MtPartId, each after those that lead it; or NULL if they form a cycle. */
GArray *mt_couplings_order (const MtScene *scene, GError **error);

/* For drafts: keeps every coupling's effect while the part's joint is remapped from its present
 * value. With a factor of zero, the joint stops following and leading. */
void mt_draft_remap_couplings (MtScene *draft, MtPartId id, MtRemap remap);

/* Joints that follow others: value = the sum of ratio · leader, plus an offset. A follower may lead
 * in its turn. Its limits only warn, since real robots break them. */
#pragma once

#include "base/error.h"
#include "model/scene.h"

/* "2 × elbow − 0.5 × wrist + 10°". */
char *mt_coupling_describe (const MtScene *scene, MtPartId id);

/* Warns of each follower that stands past its limits. */
void mt_couplings_warn (const MtScene *scene, MtWarnings *warnings);

/* The followers as MtPartId, each after those that lead it; or NULL if they form a cycle. */
GArray *mt_couplings_order (const MtScene *scene, GError **error);

/* For drafts: keeps every coupling's effect while the part's joint is remapped from its present
 * value. With a factor of zero, the joint stops following and leading. */
void mt_draft_remap_couplings (MtScene *draft, MtPartId id, MtRemap remap);

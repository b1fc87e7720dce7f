/* Keeps what is fastened to a part's holes and shafts on them, as its features change. */
#pragma once

#include "base/error.h"
#include "model/scene.h"

/* The draft's part, which has been baked, was @old. Its stored slots go where their features have
 * gone, and so do the hinges of loops and the parts that are mated there, unless their joints have
 * formulas of their own. A slot that is no longer found is dropped. Unless the list @keeps_order,
 * no feature has moved. */
void mt_draft_follow_features (MtScene *draft, const MtPart *old, gboolean keeps_order);

/* Of those whose hole or shaft has gone, or has another clearance. */
void mt_scene_warn_of_broken_mates (const MtScene *before, const MtScene *after,
                                    MtWarnings *warnings);

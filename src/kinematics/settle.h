/* Works out a draft's pose from the values of the joints that can be set. */
#pragma once

#include "model/scene.h"

/* Clamps the joints that can be set, and works out those that follow couplings and loops. */
gboolean mt_draft_solve_values (MtScene *draft, GError **error);

/* Works out the frames of the parts that have moved. */
void mt_draft_place_parts (MtScene *draft);

/* Both, in place of mt_draft_seal () for a draft in which only values were set. */
MtScene *mt_draft_settle (MtScene *draft, GError **error);

/* The last step of every edit, and of every reader of robots. */
#pragma once

#include "model/scene.h"

/* Checks the parts that were added or edited, clamps the values, applies couplings and loops, and
 * works out the frames. Returns a new reference to @draft, which must not be changed again, or
 * NULL. */
MtScene *mt_draft_seal (MtScene *draft, GError **error);

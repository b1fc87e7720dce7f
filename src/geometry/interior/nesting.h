/* Which shells line a cavity in another. */
#pragma once

#include "geometry/interior/shells.h"

/* Drops the copies of shells, sorts the others, and sets their cavity_of. Shells nest only within
 * one body of @runs, an array of MtMeshRun that may be NULL. */
void mt_interior_nest_shells (MtInterior *interior, const GArray *runs);

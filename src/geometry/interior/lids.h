/* Vessels that other surfaces shut: the halves of a housing, or a tube between two blocks. */
#pragma once

#include "geometry/interior/shells.h"

/* Makes solids of them. Only shells of the same body shut each other. */
void mt_interior_find_lids (MtInterior *interior, const GArray *runs);

/* Surfaces that a mesh has more than once, either way round. */
#pragma once

#include "geometry/interior/soup.h"

/* Keeps one of each, with the votes of all. The soup need not be connected, and is so afterwards.
 */
void mt_soup_drop_doubles (MtSoup *soup);

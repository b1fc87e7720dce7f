/* Where three or more faces share an edge, their order round it tells which patches bound the same
 * room, however they are wound. */
#pragma once

#include "geometry/interior/soup.h"

typedef struct {
  guint32 group;   /* The first of the patches that junctions join it to. */
  int weight;      /* How often the surface of the group's rooms has it; negative if reversed. */
  gboolean loose;  /* It parts no two rooms. */
  gboolean tied;   /* It leaves a junction in the plane of another patch. */
  MtExtent extent; /* From a point of the group. */
} MtWall;

/* One for each patch of a connected soup. */
MtWall *mt_soup_find_walls (const MtSoup *soup);

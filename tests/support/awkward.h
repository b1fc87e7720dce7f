/* Meshes that are hard on single precision and on trees. Each is about one unit across. */
#pragma once

#include "geometry/mesh.h"

typedef enum {
  MT_AWKWARD_RING,
  MT_AWKWARD_SLIVERS,
  MT_AWKWARD_NO_AREA, /* Points, lines, and a few true triangles. */
  MT_AWKWARD_COPLANAR,
  MT_AWKWARD_IDENTICAL,
  MT_AWKWARD_BLOCKS, /* Several shells, with faces in common planes. */
  MT_AWKWARD_HOLLOW,
  MT_AWKWARD_INSIDE_OUT,
  MT_AWKWARD_OPEN,
  MT_AWKWARD_N_KINDS,
} MtAwkwardKind;

extern const char *const mt_awkward_names[MT_AWKWARD_N_KINDS];

/* Of roughly @count triangles, scaled by @size and then moved to @middle. */
MtMesh *mt_awkward_new (MtAwkwardKind kind, GRand *random, guint count, double size, MtVec3 middle);

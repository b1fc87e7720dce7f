/* One of the solids of a union. */
#pragma once

#include "math/transform.h"

typedef enum {
  MT_LUMP_SHELL,
  MT_LUMP_BOX,
  MT_LUMP_CYLINDER, /* About z. */
  MT_LUMP_SPHERE,
  MT_LUMP_CAPSULE, /* Along z. */
} MtLumpKind;

/* One solid: a shell less its cavities, or a true primitive. */
typedef struct {
  MtLumpKind kind;
  guint shell;
  MtTransform map; /* Of a primitive, from one that is 1 across and centred on the origin. */
  double cap;      /* Of a capsule: the share of its height that each end takes. */
} MtLump;

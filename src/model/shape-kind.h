/* The kinds of shape, and the sizes of each. */
#pragma once

#include "math/vec3.h"

#define MT_MOST_SIZES 4

typedef enum {
  MT_SHAPE_MESH,
  MT_SHAPE_BOX,
  MT_SHAPE_CYLINDER,
  MT_SHAPE_SPHERE,
  MT_SHAPE_CAPSULE,
  MT_SHAPE_ELLIPSOID,

  /* These are saved with the assembly: points, and points with triangles. */
  MT_SHAPE_HULL,
  MT_SHAPE_POLYHEDRON,

  /* The rest have to be built. */
  MT_SHAPE_CONE,
  MT_SHAPE_TORUS,
  MT_SHAPE_WEDGE,
  MT_SHAPE_EXTRUSION,
  MT_SHAPE_REVOLUTION,

  /* The origin of these lies on a face, and they cut along -z. */
  MT_SHAPE_HOLE,
  MT_SHAPE_COUNTERBORE,
  MT_SHAPE_COUNTERSINK,
  MT_SHAPE_POCKET,
  MT_SHAPE_STEP,
  MT_SHAPE_OPEN_SLOT,
  MT_SHAPE_BLIND_SLOT,

  MT_SHAPE_CHAMFER,
  MT_SHAPE_FILLET,
} MtShapeKind;

typedef enum {
  MT_EFFECT_ADDS, /* Unless it is made a void. */
  MT_EFFECT_CUTS,
  MT_EFFECT_BLENDS,
} MtEffect;

typedef struct {
  const char *name;  /* Its attribute in a file; NULL past the last. */
  const char *label; /* Untranslated. */
  double share;      /* In a new feature, of that feature's overall size. */
  MtVec3 handle; /* Where it ends in the shape's frame, for each millimetre; zero for an angle. */
  gboolean is_optional;
  double usual; /* If it is left out. */
} MtSizeRow;

typedef struct {
  const char *label; /* Untranslated. */
  MtEffect effect;
  MtSizeRow sizes[MT_MOST_SIZES];
} MtShapeKindRow;

/* Both by MtShapeKind. The names are the words of the file format and the command line. */
extern const char *const mt_shape_kind_names[];
extern const MtShapeKindRow mt_shape_kinds[];

/* Those that simulators have. */
static inline gboolean
mt_shape_kind_is_primitive (MtShapeKind kind)
{
  return kind != MT_SHAPE_MESH && kind < MT_SHAPE_HULL;
}

/* Whether it is made of triangles that came from elsewhere. */
static inline gboolean
mt_shape_kind_is_imported (MtShapeKind kind)
{
  return !mt_shape_kind_is_primitive (kind) && kind <= MT_SHAPE_POLYHEDRON;
}

static inline gboolean
mt_shape_kind_has_outline (MtShapeKind kind)
{
  return kind == MT_SHAPE_EXTRUSION || kind == MT_SHAPE_REVOLUTION;
}

static inline gboolean
mt_shape_kind_is_hole (MtShapeKind kind)
{
  return kind >= MT_SHAPE_HOLE && kind <= MT_SHAPE_COUNTERSINK;
}

static inline gboolean
mt_shape_kind_has_diameter (MtShapeKind kind)
{
  return kind == MT_SHAPE_CYLINDER || mt_shape_kind_is_hole (kind);
}

int mt_shape_kind_count_sizes (MtShapeKind kind);

/* The index of the size of that name, or -1. */
int mt_shape_kind_find_size (MtShapeKind kind, const char *name);

/* Such as "DIAMETER[,DEPTH]". */
char *mt_shape_kind_spell_sizes (MtShapeKind kind);

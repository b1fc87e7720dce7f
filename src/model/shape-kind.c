#include "model/shape-kind.h"

#include "base/error.h"

const char *const mt_shape_kind_names[] = {
  "mesh",       "box",        "cylinder",    "sphere",      "capsule", "ellipsoid",
  "hull",       "polyhedron", "cone",        "torus",       "wedge",   "extrusion",
  "revolution", "hole",       "counterbore", "countersink", "pocket",  "step",
  "open-slot",  "blind-slot", "chamfer",     "fillet",      NULL,
};

#define SIZE(word, title, fraction, ...)                                                           \
  {                                                                                                \
    .name = (word), .label = (title), .share = (fraction), .handle = { __VA_ARGS__ }               \
  }
#define OPTIONAL(word, title, value, ...)                                                          \
  {                                                                                                \
    .name = (word), .label = (title), .handle = { __VA_ARGS__ }, .is_optional = TRUE,              \
    .usual = (value)                                                                               \
  }

#define EXTENTS                                                                                    \
  SIZE ("x", N_ ("Length"), 1, 0.5, 0, 0), SIZE ("y", N_ ("Width"), 1, 0, 0.5, 0),                 \
    SIZE ("z", N_ ("Height"), 1, 0, 0, 0.5)
#define RADIUS SIZE ("radius", N_ ("Radius"), 0.5, 1, 0, 0)
#define LENGTH SIZE ("length", N_ ("Length"), 1, 0, 0, 0.5)
#define DIAMETER SIZE ("diameter", N_ ("Diameter"), 0.5, 0.5, 0, 0)
#define HEAD SIZE ("head-diameter", N_ ("Head diameter"), 0.9, 0, 0.5, 0)
#define WIDTH SIZE ("width", N_ ("Width"), 1, 0, 0.5, 0)
#define DEPTH SIZE ("depth", N_ ("Depth"), 0.3, 0, 0, -1)

/* With a depth of 0 it goes through. */
#define ANY_DEPTH OPTIONAL ("depth", N_ ("Depth"), 0, 0, 0, -1)

const MtShapeKindRow mt_shape_kinds[] = {
  [MT_SHAPE_MESH] = { .label = N_ ("Mesh") },
  [MT_SHAPE_BOX] = { N_ ("Box"), MT_EFFECT_ADDS, { EXTENTS } },
  [MT_SHAPE_CYLINDER] = { N_ ("Cylinder"), MT_EFFECT_ADDS, { RADIUS, LENGTH } },
  [MT_SHAPE_SPHERE] = { N_ ("Sphere"), MT_EFFECT_ADDS, { RADIUS } },
  [MT_SHAPE_CAPSULE] = { N_ ("Capsule"), MT_EFFECT_ADDS, { RADIUS, LENGTH } },
  [MT_SHAPE_ELLIPSOID] = { N_ ("Ellipsoid"), MT_EFFECT_ADDS, { EXTENTS } },
  [MT_SHAPE_HULL] = { .label = N_ ("Convex hull") },
  [MT_SHAPE_POLYHEDRON] = { .label = N_ ("Polyhedron") },
  [MT_SHAPE_CONE] = { N_ ("Cone"),
                      MT_EFFECT_ADDS,
                      { SIZE ("bottom-radius", N_ ("Bottom radius"), 0.5, 1, 0, 0),
                        SIZE ("top-radius", N_ ("Top radius"), 0.25, 0, 1, 0), LENGTH } },
  [MT_SHAPE_TORUS] = { N_ ("Torus"),
                       MT_EFFECT_ADDS,
                       { SIZE ("ring-radius", N_ ("Ring radius"), 0.5, 1, 0, 0),
                         SIZE ("tube-radius", N_ ("Tube radius"), 0.1, 0, 0, 1) } },
  [MT_SHAPE_WEDGE] = { N_ ("Wedge"), MT_EFFECT_ADDS, { EXTENTS } },
  [MT_SHAPE_EXTRUSION] = { N_ ("Extrusion"), MT_EFFECT_ADDS, { LENGTH } },
  [MT_SHAPE_REVOLUTION] = { N_ ("Revolution"),
                            MT_EFFECT_ADDS,
                            { OPTIONAL ("angle", N_ ("Angle"), 360, 0, 0, 0) } },
  [MT_SHAPE_HOLE] = { N_ ("Hole"), MT_EFFECT_CUTS, { DIAMETER, ANY_DEPTH } },
  [MT_SHAPE_COUNTERBORE] = { N_ ("Counterbore"),
                             MT_EFFECT_CUTS,
                             { DIAMETER, HEAD,
                               SIZE ("head-depth", N_ ("Head depth"), 0.3, 0, 0, -1), ANY_DEPTH } },
  [MT_SHAPE_COUNTERSINK] = { N_ ("Countersink"),
                             MT_EFFECT_CUTS,
                             { DIAMETER, HEAD, OPTIONAL ("angle", N_ ("Angle"), 90, 0, 0, 0),
                               ANY_DEPTH } },
  [MT_SHAPE_POCKET] = { N_ ("Pocket"),
                        MT_EFFECT_CUTS,
                        { SIZE ("length", N_ ("Length"), 1.5, 0.5, 0, 0), WIDTH, DEPTH,
                          OPTIONAL ("radius", N_ ("Corner radius"), 0, 0, 0, 0) } },
  [MT_SHAPE_STEP] = { N_ ("Step"),
                      MT_EFFECT_CUTS,
                      { SIZE ("width", N_ ("Width"), 0.5, -1, 0, 0), DEPTH } },
  [MT_SHAPE_OPEN_SLOT] = { N_ ("Open slot"), MT_EFFECT_CUTS, { WIDTH, DEPTH } },
  [MT_SHAPE_BLIND_SLOT] = { N_ ("Blind slot"), MT_EFFECT_CUTS, { WIDTH, DEPTH } },
  [MT_SHAPE_CHAMFER] = { N_ ("Chamfer"),
                         MT_EFFECT_BLENDS,
                         { SIZE ("distance", N_ ("Distance"), 0.1, 1, 0, 0) } },
  [MT_SHAPE_FILLET] = { N_ ("Fillet"),
                        MT_EFFECT_BLENDS,
                        { SIZE ("radius", N_ ("Radius"), 0.1, 1, 0, 0) } },
};

int
mt_shape_kind_count_sizes (MtShapeKind kind)
{
  int count = 0;

  while (count < MT_MOST_SIZES && mt_shape_kinds[kind].sizes[count].name)
    count++;
  return count;
}

int
mt_shape_kind_find_size (MtShapeKind kind, const char *name)
{
  int index = mt_shape_kind_count_sizes (kind) - 1;

  while (index >= 0 && !g_str_equal (mt_shape_kinds[kind].sizes[index].name, name))
    index--;
  return index;
}

char *
mt_shape_kind_spell_sizes (MtShapeKind kind)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < mt_shape_kind_count_sizes (kind); i++) {
    const MtSizeRow *size = &mt_shape_kinds[kind].sizes[i];

    g_string_append_printf (text, size->is_optional ? "[%s%s]" : "%s%s", i > 0 ? "," : "",
                            size->name);
  }

  return g_strdelimit (g_ascii_strup (text->str, -1), "-", '_');
}

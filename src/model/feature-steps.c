#include "model/feature-steps.h"

#include "base/tolerance.h"

/* In millimetres: how far above a mesh's face a cut starts, so that it leaves no skin. */
#define LIP 0.01

/* The bulge of a quarter circle. */
#define QUARTER (G_SQRT2 - 1)

#define OUTLINE(...)                                                                               \
  make_outline ((const MtCadCorner[]){ __VA_ARGS__ },                                              \
                sizeof ((const MtCadCorner[]){ __VA_ARGS__ }) / sizeof (MtCadCorner))

/* A corner that coincides with the next is left out. */
static GArray *
make_outline (const MtCadCorner *corners, guint count)
{
  GArray *outline = g_array_new (FALSE, FALSE, sizeof (MtCadCorner));

  for (guint i = 0; i < count; i++)
    if (hypot (corners[(i + 1) % count].x - corners[i].x,
               corners[(i + 1) % count].y - corners[i].y) > MT_SAVED_EPSILON)
      g_array_append_vals (outline, &corners[i], 1);

  return outline;
}

GArray *
mt_shape_copy_outline (const MtShape *shape)
{
  const guint count = shape->outline ? shape->outline->len / 2 : 0;
  g_autofree MtCadCorner *corners = g_new (MtCadCorner, count);

  for (gsize i = 0; i < count; i++)
    corners[i] = (MtCadCorner){ g_array_index (shape->outline, double, 2 * i),
                                g_array_index (shape->outline, double, 2 * i + 1), 0 };
  return make_outline (corners, count);
}

static GArray *
make_rectangle (MtSpan x, MtSpan y, double r)
{
  return OUTLINE ({ x.from + r, y.from, 0 }, { x.to - r, y.from, QUARTER }, { x.to, y.from + r, 0 },
                  { x.to, y.to - r, QUARTER }, { x.to - r, y.to, 0 }, { x.from + r, y.to, QUARTER },
                  { x.from, y.to - r, 0 }, { x.from, y.from + r, QUARTER });
}

static MtSpan
centred (double length)
{
  return (MtSpan){ -length / 2, length / 2 };
}

static MtCsgStep
extrude (GArray *outline, MtSpan z)
{
  return (MtCsgStep){ .kind = MT_CAD_EXTRUSION,
                      .map = MT_TRANSFORM_IDENTITY,
                      .sizes = { z.from, z.to },
                      .outline = outline };
}

static MtCsgStep
revolve (GArray *outline, double angle)
{
  return (MtCsgStep){
    .kind = MT_CAD_REVOLUTION, .map = MT_TRANSFORM_IDENTITY, .sizes = { angle }, .outline = outline
  };
}

static MtCsgStep
make_cone (double bottom, double top, MtSpan z)
{
  return revolve (
    OUTLINE ({ 0, z.from, 0 }, { bottom, z.from, 0 }, { top, z.to, 0 }, { 0, z.to, 0 }), 2 * G_PI);
}

static MtCsgStep
make_capsule (double radius, MtSpan z)
{
  return revolve (OUTLINE ({ 0, z.from - radius, QUARTER }, { radius, z.from, 0 },
                           { radius, z.to, QUARTER }, { 0, z.to + radius, 0 }),
                  2 * G_PI);
}

static MtCsgStep
make_wedge (MtSpan x, MtSpan y, MtSpan z)
{
  MtCsgStep step =
    extrude (OUTLINE ({ x.from, z.from, 0 }, { x.to, z.from, 0 }, { x.from, z.to, 0 }), y);

  step.map = (MtTransform){ .axes = { { 1, 0, 0 }, { 0, 0, 1 }, { 0, -1, 0 } } };
  return step;
}

static MtCsgStep
make_import (const MtShape *shape)
{
  MtShape unplaced = *shape;

  unplaced.placement = (MtPlacement){ 0 };
  unplaced.scale = MT_VEC3_ONE;
  return (MtCsgStep){ .kind = MT_CAD_IMPORT,
                      .map = mt_shape_get_file_transform (&unplaced, MT_VEC3_ONE),
                      .mesh = shape->surface ? shape->surface : shape->source,
                      .path = shape->path,
                      .fineness = mt_fineness_names[shape->fineness] };
}

static MtCsgStep
make_solid (const MtShape *shape, double radius)
{
  const double *sizes = shape->sizes;
  const MtVec3 size = shape->size;

  switch (shape->kind) {
  case MT_SHAPE_BOX:
    return extrude (make_rectangle (centred (size.x), centred (size.y), 0), centred (size.z));
  case MT_SHAPE_CYLINDER:
    return make_cone (radius, radius, centred (size.z));
  case MT_SHAPE_SPHERE:
    return (
      MtCsgStep){ .kind = MT_CAD_SPHERE, .map = MT_TRANSFORM_IDENTITY, .sizes = { size.x / 2 } };
  case MT_SHAPE_CAPSULE:
    return make_capsule (size.x / 2, centred (size.z));
  case MT_SHAPE_ELLIPSOID:
    return (
      MtCsgStep){ .kind = MT_CAD_SPHERE, .map = mt_transform_scaling (size), .sizes = { 0.5 } };
  case MT_SHAPE_CONE:
    return make_cone (sizes[0], sizes[1], centred (sizes[2]));
  case MT_SHAPE_TORUS:
    return (MtCsgStep){ .kind = MT_CAD_TORUS,
                        .map = MT_TRANSFORM_IDENTITY,
                        .sizes = { sizes[0], sizes[1] } };
  case MT_SHAPE_WEDGE:
    return make_wedge (centred (sizes[0]), centred (sizes[1]), centred (sizes[2]));
  case MT_SHAPE_EXTRUSION:
    return extrude (mt_shape_copy_outline (shape), centred (sizes[0]));
  case MT_SHAPE_REVOLUTION:
    return revolve (mt_shape_copy_outline (shape),
                    sizes[0] == 360 ? 2 * G_PI : mt_radians (sizes[0]));
  default:
    return make_import (shape);
  }
}

double
mt_shape_get_head_depth (const MtShape *shape)
{
  const double *sizes = shape->sizes;

  return shape->kind == MT_SHAPE_COUNTERBORE
           ? sizes[2]
           : (sizes[1] - sizes[0]) / 2 / tan (mt_radians (sizes[2] / 2));
}

static MtCsgStep
make_headed_hole (const MtShape *shape, double radius, MtBox reach, double lip)
{
  const double head = shape->sizes[1] / 2;
  const double shoulder = -mt_shape_get_head_depth (shape);
  const double bottom = shape->sizes[3] > 0 ? -shape->sizes[3] : mt_min (reach.min.z, shoulder - 1);

  return revolve (OUTLINE ({ 0, bottom, 0 }, { radius, bottom, 0 }, { radius, shoulder, 0 },
                           { head, shape->kind == MT_SHAPE_COUNTERBORE ? shoulder : 0, 0 },
                           { head, lip, 0 }, { 0, lip, 0 }),
                  2 * G_PI);
}

/* @reach is in its own frame. */
static MtCsgStep
make_cut (const MtShape *shape, double radius, MtBox reach, double lip)
{
  const double *sizes = shape->sizes;
  const MtSpan down = { -sizes[shape->kind == MT_SHAPE_POCKET ? 2 : 1], lip };
  const double far = mt_max (reach.max.x, 1);

  switch (shape->kind) {
  case MT_SHAPE_HOLE:
    return make_cone (radius, radius, sizes[1] > 0 ? down : (MtSpan){ reach.min.z, reach.max.z });
  case MT_SHAPE_POCKET:
    return extrude (make_rectangle (centred (sizes[0]), centred (sizes[1]), sizes[3]), down);
  case MT_SHAPE_STEP:
    return extrude (
      make_rectangle ((MtSpan){ -sizes[0], far }, (MtSpan){ reach.min.y, reach.max.y }, 0), down);
  case MT_SHAPE_OPEN_SLOT:
    return extrude (make_rectangle ((MtSpan){ reach.min.x, reach.max.x }, centred (sizes[0]), 0),
                    down);
  case MT_SHAPE_BLIND_SLOT:
    return extrude (
      OUTLINE ({ 0, -radius, 0 }, { far, -radius, 0 }, { far, radius, 0 }, { 0, radius, 1 }), down);
  default:
    return make_headed_hole (shape, radius, reach, lip);
  }
}

double
mt_shape_count_copies (const MtShape *shape)
{
  return mt_max (round (shape->row[0]), 1) * mt_max (round (shape->row[2]), 1) *
         mt_max (round (shape->circle[0]), 1);
}

/* Each place on the circle has the whole row. */
MtTransform
mt_shape_get_copy_transform (const MtShape *shape, guint copy)
{
  const guint along = (guint) mt_max (round (shape->row[0]), 1);
  const guint across = (guint) mt_max (round (shape->row[2]), 1);
  const guint line = copy / along % across;
  const guint spoke = copy / along / across;
  const MtVec3 shift = { shape->circle[1] / 2 + copy % along * shape->row[1], line * shape->row[3],
                         0 };
  const MtTransform turn = mt_transform_rotation (
    mt_vec3_unit (MT_AXIS_Z), 2 * G_PI * spoke / mt_max (round (shape->circle[0]), 1));

  return mt_transform_compose (mt_shape_get_transform (shape, MT_VEC3_ONE),
                               mt_transform_compose (turn, mt_transform_translation (shift)));
}

/* With room to spare, in whole millimetres, so that noise in the places changes no step. */
static MtBox
see_reach (MtBox reach, MtTransform map)
{
  const MtTransform back = mt_transform_invert_affine (map);
  const MtBox box =
    mt_box_widen (mt_box_transform (reach, &back), G_PI_2 + mt_box_diagonal (reach) / 100);

  return (MtBox){ { floor (box.min.x), floor (box.min.y), floor (box.min.z) },
                  { ceil (box.max.x), ceil (box.max.y), ceil (box.max.z) } };
}

static MtCsgStep
make_step (const MtShape *shape, MtTransform map, const MtFeatureSetting *setting)
{
  const double radius =
    (setting->is_nominal ? mt_shape_get_diameter : mt_shape_get_mean_diameter) (shape) / 2;

  switch (mt_shape_kinds[shape->kind].effect) {
  case MT_EFFECT_ADDS:
    return make_solid (shape, radius);
  case MT_EFFECT_CUTS:
    return make_cut (shape, radius, see_reach (setting->reach, map), setting->has_mesh ? LIP : 0);
  default:
    return (
      MtCsgStep){ .kind = shape->kind == MT_SHAPE_FILLET ? MT_CAD_FILLET : MT_CAD_CHAMFER,
                  .map = MT_TRANSFORM_IDENTITY,
                  .sizes = { shape->sizes[0] * cbrt (fabs (mt_transform_determinant (&map))) },
                  .edges = shape->edges };
  }
}

void
mt_shape_add_steps (const MtShape *shape, guint feature, MtFeatureSetting *setting, GArray *steps)
{
  for (guint copy = 0; copy < mt_shape_count_copies (shape); copy++) {
    const MtTransform map =
      mt_transform_compose (setting->map, mt_shape_get_copy_transform (shape, copy));
    MtCsgStep step = make_step (shape, map, setting);

    step.map = mt_transform_compose (map, step.map);
    step.is_void = shape->is_void;
    step.feature = feature;
    g_array_append_val (steps, step);

    if (mt_shape_is_solid (shape))
      setting->reach = mt_box_join (setting->reach, mt_csg_step_get_bounds (&step));
  }
}

MtMesh *
mt_shape_sketch (const MtShape *shape, MtVec3 part_scale, MtBox reach)
{
  MtFeatureSetting setting = { .map = mt_transform_scaling (part_scale), .reach = reach };
  g_autoptr (GArray) steps = mt_csg_new ();

  if (!mt_shape_kind_is_imported (shape->kind))
    mt_shape_add_steps (shape, 0, &setting, steps);
  return mt_csg_sketch (steps);
}

MtBox
mt_shape_measure_reach (const MtShape *shape, MtBox reach)
{
  MtFeatureSetting setting = { .map = MT_TRANSFORM_IDENTITY, .reach = reach };
  g_autoptr (GArray) steps = mt_csg_new ();
  MtBox bounds = MT_BOX_EMPTY;

  mt_shape_add_steps (shape, 0, &setting, steps);
  for (guint i = 0; i < steps->len; i++)
    bounds = mt_box_join (bounds, mt_csg_step_get_bounds (&g_array_index (steps, MtCsgStep, i)));
  return bounds;
}

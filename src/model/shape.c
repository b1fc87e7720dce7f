#include "model/shape.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "base/tolerance.h"
#include "geometry/builder.h"
#include "geometry/inventory.h"
#include "geometry/polytope.h"

const char *const mt_shape_use_names[] = { "both", "looks", "collision", "mass", NULL };
const char *const mt_axis_names[] = { "x", "y", "z", NULL };
const char *const mt_fineness_names[] = { "normal", "coarse", "fine", NULL };
const char *const mt_edges_names[] = { "nearest", "face", "x", "y", "z", "all", NULL };

static const char *const unit_names[] = { "mm", "cm", "m", "in", NULL };
static const double unit_sizes[] = { 1, 10, 1000, 25.4 };

MtTransform
mt_placement_to_frame (MtPlacement placement)
{
  return mt_transform_from_angles (placement.at, placement.rotate);
}

MtPlacement
mt_placement_from_frame (MtTransform frame)
{
  return (MtPlacement){ frame.origin, mt_transform_to_angles (&frame) };
}

MtShape
mt_shape_default (MtShapeKind kind)
{
  MtShape shape = { .kind = kind, .scale = MT_VEC3_ONE, .unit = 1, .up = MT_AXIS_Z };

  shape.is_void = mt_shape_kinds[kind].effect == MT_EFFECT_CUTS;
  for (int i = 0; i < MT_MOST_SIZES; i++)
    shape.sizes[i] = mt_shape_kinds[kind].sizes[i].usual;
  return shape;
}

MtVec3
mt_shape_size_from_numbers (MtShapeKind kind, MtVec3 numbers)
{
  const double diameter = 2 * numbers.x;

  return mt_shape_kind_count_sizes (kind) == 3
           ? numbers
           : mt_vec3 (diameter, diameter, kind == MT_SHAPE_SPHERE ? diameter : numbers.y);
}

MtVec3
mt_shape_size_to_numbers (MtShapeKind kind, MtVec3 size)
{
  return mt_shape_kind_count_sizes (kind) == 3 ? size : mt_vec3 (size.x / 2, size.z, 0);
}

double
mt_shape_get_size (const MtShape *shape, guint index)
{
  return mt_shape_kind_is_primitive (shape->kind) && index < 3
           ? mt_vec3_get (mt_shape_size_to_numbers (shape->kind, shape->size), (int) index)
           : shape->sizes[index];
}

double
mt_shape_get_diameter (const MtShape *shape)
{
  return shape->kind == MT_SHAPE_CYLINDER ? shape->size.x : shape->sizes[0];
}

double
mt_shape_get_mean_diameter (const MtShape *shape)
{
  return mt_span_middle (
    mt_size_tolerance_get_limits (&shape->tolerance, mt_shape_get_diameter (shape)));
}

void
mt_shape_resize (MtShape *shape, MtVec3 size)
{
  double diameter = size.x;

  if (size.y != shape->size.y)
    diameter = size.y;
  if (size.z != shape->size.z && shape->kind == MT_SHAPE_SPHERE)
    diameter = size.z;

  shape->size = mt_shape_kind_count_sizes (shape->kind) == 3
                  ? size
                  : mt_shape_size_from_numbers (shape->kind, mt_vec3 (diameter / 2, size.z, 0));
}

/* MtVec3, of every three numbers. It is empty if they are too many, or anything else is wrong. */
static GArray *
parse_triples (const char *text, double unit, guint most_triples)
{
  const int most = (int) MIN (strlen (text) / 2 + 1, 3 * (gsize) most_triples);
  g_autofree double *numbers = g_new (double, most);
  const int count = mt_number_parse_list (text, " \t\r\n", numbers, most);
  GArray *triples = g_array_new (FALSE, FALSE, sizeof (MtVec3));

  for (int i = 0; i + 2 < count; i += 3) {
    const MtVec3 point = mt_vec3_scale (mt_vec3 (numbers[i], numbers[i + 1], numbers[i + 2]), unit);

    if (mt_vec3_is_within (point, MT_MAX_MAGNITUDE))
      g_array_append_val (triples, point);
  }

  return 3 * (int) triples->len == count ? triples : g_array_set_size (triples, 0);
}

gboolean
mt_shape_set_polyhedron (MtShape *shape, const char *coordinates, const char *triangles,
                         GError **error)
{
  g_autoptr (GArray) points = parse_triples (coordinates, 1, MT_MAX_HULL_POINTS);
  g_autoptr (GArray) faces = parse_triples (triangles, 1, 2 * MT_MAX_HULL_POINTS);
  g_autoptr (MtMeshBuilder) builder = mt_mesh_builder_new ();
  gboolean is_sound = faces->len > 0;

  mt_mesh_builder_begin (builder, MT_TRANSFORM_IDENTITY, MT_DEFAULT_CREASE);
  for (guint i = 0; i < points->len; i++)
    mt_mesh_builder_add_vertex (builder, g_array_index (points, MtVec3, i));

  for (guint i = 0; is_sound && i < faces->len; i++) {
    MtCorner corners[3];

    for (int k = 0; k < 3; k++) {
      const double index = mt_vec3_get (g_array_index (faces, MtVec3, i), k);

      is_sound &= index >= 0 && index < points->len && index == floor (index);
      corners[k] =
        (MtCorner){ .vertex = is_sound ? (guint32) index : 0, .colour = MT_COLOUR_DEFAULT };
    }
    if (is_sound)
      mt_mesh_builder_add_face (builder, corners[0], corners[1], corners[2]);
  }

  if (!is_sound)
    return mt_refuse (
      error,
      _ (
        "A polyhedron takes up to %u points, each of three finite numbers, and triangles that count them from 0."),
      MT_MAX_HULL_POINTS);

  g_clear_pointer (&shape->surface, mt_mesh_unref);
  shape->surface = mt_mesh_builder_finish (builder, NULL, error);
  return shape->surface != NULL;
}

gboolean
mt_shape_set_hull (MtShape *shape, const char *coordinates, double unit, GError **error)
{
  g_autoptr (GArray) points = parse_triples (coordinates, unit, MT_MAX_HULL_POINTS);

  if (points->len < 4)
    return mt_refuse (error, _ ("A hull takes from 4 to %u points, each of three finite numbers."),
                      MT_MAX_HULL_POINTS);

  g_autoptr (MtPolytope) polytope = mt_polytope_new (points, MT_TOUCH_TOLERANCE);

  g_clear_pointer (&shape->surface, mt_mesh_unref);
  shape->surface = mt_polytope_to_mesh (polytope, MT_COLOUR_DEFAULT);
  return shape->surface || mt_refuse (error, _ ("The points of the hull enclose nothing."));
}

MtShape
mt_shape_copy (const MtShape *shape)
{
  MtShape copy = *shape;

  mt_text_share (copy.name);
  mt_text_share (copy.material);
  mt_text_share (copy.foreign);
  mt_text_share (copy.mjcf);
  mt_text_share (copy.texture);
  mt_image_ref (copy.image);
  mt_text_share (copy.path);
  mt_text_share (copy.body);
  mt_text_share (copy.problem);
  mt_text_share (copy.screw);
  mt_text_share (copy.digest);
  copy.outline = shape->outline ? g_array_ref (shape->outline) : NULL;
  copy.formulas = shape->formulas ? g_ptr_array_ref (shape->formulas) : NULL;
  copy.inventory = shape->inventory ? g_array_ref (shape->inventory) : NULL;
  copy.surface = shape->surface ? mt_mesh_ref (shape->surface) : NULL;
  copy.source = shape->source ? mt_mesh_ref (shape->source) : NULL;

  return copy;
}

void
mt_shape_clear (MtShape *shape)
{
  g_clear_pointer (&shape->name, g_ref_string_release);
  g_clear_pointer (&shape->material, g_ref_string_release);
  g_clear_pointer (&shape->foreign, g_ref_string_release);
  g_clear_pointer (&shape->mjcf, g_ref_string_release);
  g_clear_pointer (&shape->texture, g_ref_string_release);
  g_clear_pointer (&shape->image, mt_image_unref);
  g_clear_pointer (&shape->surface, mt_mesh_unref);
  g_clear_pointer (&shape->path, g_ref_string_release);
  g_clear_pointer (&shape->body, g_ref_string_release);
  g_clear_pointer (&shape->inventory, g_array_unref);
  g_clear_pointer (&shape->screw, g_ref_string_release);
  g_clear_pointer (&shape->digest, g_ref_string_release);
  g_clear_pointer (&shape->outline, g_array_unref);
  g_clear_pointer (&shape->formulas, g_ptr_array_unref);
  mt_shape_set_problem (shape, NULL);
}

void
mt_shape_set_body (MtShape *shape, const char *name, const MtMesh *whole)
{
  g_autoptr (GRefString) old_name = shape->body;
  g_autoptr (GArray) old_inventory = shape->inventory;

  shape->body = name ? g_ref_string_new (name) : NULL;
  shape->inventory = mt_mesh_take_inventory (whole, name != NULL);
  shape->is_doubted = shape->is_assumed = FALSE;
}

void
mt_shape_set_problem (MtShape *shape, const char *problem)
{
  g_clear_pointer (&shape->source, mt_mesh_unref);
  g_clear_pointer (&shape->problem, g_ref_string_release);
  shape->problem = problem ? g_ref_string_new (problem) : NULL;
}

GArray *
mt_shapes_new (void)
{
  GArray *shapes = g_array_new (FALSE, FALSE, sizeof (MtShape));

  g_array_set_clear_func (shapes, (GDestroyNotify) mt_shape_clear);
  return shapes;
}

GArray *
mt_shapes_copy (const GArray *shapes)
{
  GArray *copies = mt_shapes_new ();

  for (guint i = 0; i < shapes->len; i++)
    mt_shapes_add_copy (copies, &g_array_index (shapes, MtShape, i));

  return copies;
}

GArray *
mt_shapes_copy_member (const GArray *shapes, guint number)
{
  GArray *copies = mt_shapes_new ();

  for (guint i = 0; i < shapes->len; i++) {
    const MtShape *shape = &g_array_index (shapes, MtShape, i);

    if (shape->member == number)
      mt_shapes_add_copy (copies, shape)->member = 0;
  }

  return copies;
}

MtShape *
mt_shapes_add (GArray *shapes, MtShapeKind kind)
{
  const MtShape shape = mt_shape_default (kind);

  g_array_append_val (shapes, shape);
  return &g_array_index (shapes, MtShape, shapes->len - 1);
}

MtShape *
mt_shapes_add_copy (GArray *shapes, const MtShape *shape)
{
  MtShape *copy = mt_shapes_add (shapes, shape->kind);

  *copy = mt_shape_copy (shape);
  return copy;
}

static gboolean
are_equal (gconstpointer a, gconstpointer b, gsize count)
{
  for (gsize i = 0; i < count; i++)
    if (((const double *) a)[i] != ((const double *) b)[i])
      return FALSE;

  return TRUE;
}

static gboolean
is_same_feature (const MtShape *a, const MtShape *b)
{
  return a->kind == b->kind && a->is_void == b->is_void && a->is_off == b->is_off &&
         a->edges == b->edges && are_equal (a->sizes, b->sizes, MT_MOST_SIZES) &&
         are_equal (a->row, b->row, 4) && are_equal (a->circle, b->circle, 2) &&
         mt_shape_get_mean_diameter (a) == mt_shape_get_mean_diameter (b) &&
         (a->outline == b->outline ||
          (a->outline && b->outline && a->outline->len == b->outline->len &&
           are_equal (a->outline->data, b->outline->data, a->outline->len)));
}

gboolean
mt_shape_is_congruent (const MtShape *a, const MtShape *b)
{
  return a->source == b->source && a->surface == b->surface && g_strcmp0 (a->path, b->path) == 0 &&
         a->unit == b->unit && a->up == b->up && mt_vec3_equal (a->placement.at, b->placement.at) &&
         mt_vec3_equal (a->placement.rotate, b->placement.rotate) &&
         mt_vec3_equal (a->scale, b->scale) && mt_vec3_equal (a->size, b->size) &&
         is_same_feature (a, b);
}

static gboolean
shape_equal (const MtShape *a, const MtShape *b)
{
  return mt_shape_is_congruent (a, b) && a->use == b->use && a->member == b->member &&
         a->is_proxy == b->is_proxy && a->is_replaced == b->is_replaced &&
         a->decimation == b->decimation && a->image == b->image &&
         mt_colour_equal (a->colour, b->colour);
}

gboolean
mt_shapes_equal (const GArray *a, const GArray *b)
{
  if (a->len != b->len)
    return FALSE;

  for (guint i = 0; i < a->len; i++)
    if (!shape_equal (&g_array_index (a, MtShape, i), &g_array_index (b, MtShape, i)))
      return FALSE;

  return TRUE;
}

/* From a file's raw coordinates to millimetres with z up, by a quarter turn. */
static MtTransform
file_transform (const MtShape *shape)
{
  static const MtTransform uprights[] = {
    [MT_AXIS_X] = { .axes = { { 0, 0, 1 }, { -1, 0, 0 }, { 0, -1, 0 } } },
    [MT_AXIS_Y] = { .axes = { { 1, 0, 0 }, { 0, 0, 1 }, { 0, -1, 0 } } },
    [MT_AXIS_Z] = { .axes = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } },
  };

  return mt_transform_compose (uprights[shape->up],
                               mt_transform_scaling (mt_vec3_scale (MT_VEC3_ONE, shape->unit)));
}

static char *
format_vec3 (MtVec3 v)
{
  return g_strjoin (", ", mt_number (v.x).text, mt_number (v.y).text, mt_number (v.z).text, NULL);
}

char *
mt_placement_describe (const char *name, MtPlacement placement)
{
  g_autofree char *at = format_vec3 (placement.at);
  g_autofree char *angles = format_vec3 (mt_vec3_scale (placement.rotate, mt_degrees (1)));

  return g_strdup_printf (_ ("%s: at %s mm, rotated %s°"), name, at, angles);
}

MtTransform
mt_shape_get_transform (const MtShape *shape, MtVec3 part_scale)
{
  const MtTransform own = mt_transform_compose (mt_placement_to_frame (shape->placement),
                                                mt_transform_scaling (shape->scale));

  return mt_transform_compose (mt_transform_scaling (part_scale), own);
}

gboolean
mt_shape_set_transform (MtShape *shape, MtTransform transform)
{
  double factors[3];

  /* A mirror stays on the axis that has it. */
  for (int i = 0; i < 3; i++) {
    const double old = mt_vec3_get (shape->scale, i);
    const double length = mt_vec3_length (transform.axes[i]);

    factors[i] = fabs (length - fabs (old)) <= MT_EPSILON * length ? old : copysign (length, old);
    transform.axes[i] = mt_vec3_scale (transform.axes[i], 1 / factors[i]);
  }

  if (mt_transform_determinant (&transform) < 0) {
    factors[0] = -factors[0];
    transform.axes[0] = mt_vec3_scale (transform.axes[0], -1);
  }

  for (int i = 0; i < 3; i++)
    if (fabs (mt_vec3_dot (transform.axes[i], transform.axes[(i + 1) % 3])) > MT_SAVED_EPSILON)
      return FALSE;

  shape->scale = mt_vec3 (factors[0], factors[1], factors[2]);
  shape->placement = mt_placement_from_frame (transform);
  return TRUE;
}

MtTransform
mt_shape_get_file_transform (const MtShape *shape, MtVec3 part_scale)
{
  return mt_transform_compose (mt_shape_get_transform (shape, part_scale), file_transform (shape));
}

gboolean
mt_unit_parse (const char *text, double *unit)
{
  const int index = mt_text_index (unit_names, text);

  if (index < 0)
    return mt_number_parse (text, unit) && *unit >= MT_MIN_SCALE && *unit <= MT_MAX_MAGNITUDE;

  *unit = unit_sizes[index];
  return TRUE;
}

const char *
mt_unit_name (double unit)
{
  for (gsize i = 0; i < G_N_ELEMENTS (unit_sizes); i++)
    if (unit == unit_sizes[i])
      return unit_names[i];

  return NULL;
}

void
mt_shape_take_scale_as_unit (MtShape *shape, double unit)
{
  const MtVec3 scale = shape->scale;
  const gboolean is_unit =
    mt_unit_name (unit * scale.x) && scale.x == scale.y && scale.x == scale.z;

  shape->unit = is_unit ? unit * scale.x : unit;
  shape->scale = is_unit ? MT_VEC3_ONE : scale;
}
